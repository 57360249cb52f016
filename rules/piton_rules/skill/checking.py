"""What climbing and squeezing share: making a check, running several, and stopping for the player."""

from piton_rules.core import conditions, gate, trips
from piton_rules.core.checks import Checked, Degree, roll_check
from piton_rules.core.circumstances import is_help
from piton_rules.core.game import Game
from piton_rules.model.outcome import CheckNeed, Result
from piton_rules.model.record import replace
from piton_rules.skill.task import KEEP, Task, state_of
from piton_rules.text.messages import _, labelled, listed

LONGEST_RUN = 200
"""One press makes at most this many checks for one token."""
_DEGREES = ("critical failure", "failure", "success", "critical success")


def make_check(game: Game, token: str, task: Task, purpose: str) -> Checked:
    checked = roll_check(game, CheckNeed(token, task.label, task.name, task.dc, purpose), task.rules.degrees)
    figures = {"against": task.dc, "total": checked.total, "success": checked.degree >= Degree.SUCCESS}
    game.results.append(Result(token, "check", {**figures, "purpose": purpose, "degree": _DEGREES[checked.degree]}))
    return checked


def workings(task: Task, checks: list[Checked]) -> str:
    """A lone check in full, or else the total of each."""
    if len(checks) > 1:
        return labelled(str(task), listed([str(one.total) for one in checks]))
    return " · ".join(filter(None, (_(task.label), checks[0].working, listed(task.difficulty.reasons))))


def waits_to_show(game: Game, token: str) -> bool:
    """When the table or the game system rolls, each check is shown before the next is asked for. A token that must
    wait for that is set to go on in the next action."""
    asked = game.dice.by_hand or game.dice.by_the_game
    same_press = token in game.action.tokens or trips.own_trip(game, token).thread == game.thread
    if asked and any(result.kind == "check" and (same_press or result.token == token) for result in game.results):
        game.keeping_on.append(token)
    return token in game.keeping_on


def goes_on(game: Game, token: str) -> bool:
    """Whether the press that is being played calls for another check."""
    trip = trips.under_way(game, token)
    return bool(trip and trip.pace == KEEP and not gate.cannot_go(game, token))


def take_time(game: Game, token: str, rounds: float) -> float:
    """Add to the time that a trip has taken, and return all of it, in seconds."""
    trip = trips.own_trip(game, token)
    state = state_of(trip)
    seconds = min(state.seconds + rounds * game.round_seconds, 1e15)
    game.set_trip(token, replace(trip, skill=replace(state, seconds=seconds)))
    return seconds


def end_press(game: Game, token: str) -> None:
    """Use up the help, which lasts for one press, and offer what is left to do."""
    if token in game.keeping_on:
        return
    if any(result.token == token and result.kind == "check" for result in game.results):
        conditions.end(game, token, is_help)
    if (trip := game.trip(token)) and not trips.perched(trip) and not gate.cannot_go(game, token):
        game.prompts.append(token)
