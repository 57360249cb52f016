"""What climbing and squeezing share: making a check, running several, and stopping for the player."""

from piton_rules.core.action import conditions
from piton_rules.core.action.checks import Checked, Degree, roll_check
from piton_rules.core.action.game import Game
from piton_rules.core.rope.circumstances import is_help
from piton_rules.core.travel import flooding, gate, trips
from piton_rules.model.forms import Tone
from piton_rules.model.outcome import CheckNeed, Result
from piton_rules.model.record import replace
from piton_rules.model.skill import LONGEST_RUN, Run
from piton_rules.skill.task import KEEP, Task, state_of
from piton_rules.text.messages import _, labelled, listed

_DEGREES = ("critical failure", "failure", "success", "critical success")


def make_check(game: Game, token: str, task: Task, purpose: str) -> Checked:
    checked = roll_check(game, CheckNeed(token, task.label, task.name, task.dc, purpose), task.rules.degrees)
    figures = {"against": task.dc, "total": checked.total, "success": checked.degree >= Degree.SUCCESS}
    game.results.append(Result(token, "check", {**figures, "purpose": purpose, "degree": _DEGREES[checked.degree]}))
    return checked


def workings(task: Task, check: Checked) -> str:
    return " · ".join(filter(None, (_(task.label), check.working, listed(task.difficulty.reasons))))


def run_so_far(game: Game, token: str, task: Task) -> Run:
    """What earlier actions of the same press have rolled against this DC."""
    run = state_of(trips.own_trip(game, token)).run
    same = run and run.dc == task.dc and len(run.totals) < LONGEST_RUN and game.action.goes_on
    again = any(line.key == f"{game.action.id} {token}" for _token, _secret, line in game.lines)
    return run if run and same else Run(f"{game.action.id}-{task.dc}" if again else game.action.id, task.dc)


def tell_run(game: Game, token: str, task: Task, run: Run, last: Checked, told: tuple[str, Tone]) -> None:
    """Tell a press's checks in one line: a lone one in full, or else the total of each. Keep them if more will come."""
    totals = listed([str(total) for total in run.totals])
    shown = labelled(str(task), totals) if len(run.totals) > 1 else workings(task, last)
    game.say_so_far(token, *told, shown, run.began)
    trip = trips.own_trip(game, token)
    game.set_trip(token, replace(trip, skill=replace(state_of(trip), run=run if token in game.keeping_on else None)))


def waits_to_show(game: Game, token: str) -> bool:
    """When the table or the game system rolls, each check is shown before the next is asked for. A token that must
    wait for that is set to go on in the next action."""
    asked = (game.dice.by_hand or game.dice.by_the_game) and not game.dice.has_check_for(token)
    trip = trips.own_trip(game, token)
    same_press = token in game.action.tokens or trip.thread == game.thread
    if asked and any(result.kind == "check" and (same_press or result.token == token) for result in game.results):
        game.keeping_on.append(token)
        game.set_trip(token, replace(trip, awaits_dice=trip.stage == "queued"))
    return token in game.keeping_on


def goes_on(game: Game, token: str) -> bool:
    """Whether the press that is being played calls for another check."""
    trip = trips.under_way(game, token)
    return bool(trip and trip.pace == KEEP and not gate.cannot_go(game, token))


def take_time(game: Game, token: str, rounds: float, to: float | None = None) -> float:
    """Add to the time that a trip has taken, in going on `to` some feet along it, and return all of it, in seconds."""
    trip = trips.own_trip(game, token)
    state = state_of(trip)
    seconds = min(state.seconds + rounds * game.round_seconds, 1e15)
    game.set_trip(token, replace(trip, skill=replace(state, seconds=seconds)))
    flooding.take_time(game, token, rounds * game.round_seconds, to)
    return seconds


def end_press(game: Game, token: str) -> None:
    """Use up the help, which lasts for one press, and offer what is left to do."""
    if token in game.keeping_on:
        return
    if any(result.token == token and result.kind == "check" for result in game.results):
        conditions.end(game, token, is_help)
    if (trip := game.trip(token)) and not trips.perched(trip) and not gate.cannot_go(game, token):
        game.prompts.append(token)


def note_time(game: Game, token: str, rounds: float) -> None:
    """Add to a trip's time some rounds that the world's clock has already been given."""
    trip = trips.own_trip(game, token)
    seconds = min(state_of(trip).seconds + rounds * game.round_seconds, 1e15)
    game.set_trip(token, replace(trip, skill=replace(state_of(trip), seconds=seconds)))
