"""The small actions of the progress rules: turning round, and the powers that belong to another game's rolls."""

from collections.abc import Callable
from dataclasses import replace

from piton_rules.core import conditions, trips
from piton_rules.core.courses import courses_at_hand
from piton_rules.core.dice import Formula
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.model.forms import Button
from piton_rules.model.outcome import Result, Tally
from piton_rules.model.state import Direction, Trip
from piton_rules.progress import next_check
from piton_rules.progress.approaches import feet_left
from piton_rules.progress.climber import carried, linked_skill, skill_of, tier_of
from piton_rules.progress.contest import total_of
from piton_rules.text.errors import BadInputError

_OPPOSITE: dict[Direction, Direction] = {"up": "down", "down": "up", "across": "across"}
# These roll a skill that Piton does not know, so the dialog asks for its bonus.
NEED_A_BONUS = ("quiet-climber", "swing-grip")


def _climb(game: Game, token: str) -> Trip | None:
    """The progress climb that a token is part of the way through."""
    trip = trips.under_way(game, token)
    return trip if trip and trip.progress else None


def _has_fixed_hold(game: Game, token: str) -> bool:
    """Something immovable is in reach: a surface that neither moves nor rolls back."""
    trip = game.trip(token)
    at_hand = [trip] if trip else [Trip(course) for course in courses_at_hand(game, token).values()]
    try:
        return any(not one.course.face or not next_check.check_on(game, token, one).surface.opposed for one in at_hand)
    except BadInputError:  # Traits that cannot be read must not take the rest of the dialog with them.
        return False


def _piton_buttons(game: Game, token: str) -> list[Button]:
    """A bow needs both hands, and is shown by an item or by the linked skill."""
    rules, character = game.pack.progress, game.character(token)
    linked = rules.powers["fired-piton"].linked
    skill = linked_skill(character, linked)
    bow = carried(character, rules.bow_keywords)
    if trips.under_way(game, token) or conditions.no_gear(game, token) or (not bow and skill is None):
        return []
    climbers = [other for other, trip in game.trips().items() if next_check.applies(game, trip)]
    hint = ", ".join(filter(None, [bow, "" if skill is None else f"{linked} {skill:+}"]))
    return [
        Button(f"Fire a piton for {game.token(other).name}", "fired-piton", other, hint)
        for other in climbers
        if other != token
        and (game.action.gm or not game.token(other).hidden)
        and token not in next_check.helping(game, other)
    ]


def _may_roll_initiative(game: Game, token: str, trip: Trip) -> bool:
    combat = game.situation.combat
    return bool(combat and game.fighting(token) and combat.round <= 1 and next_check.state_of(trip).combat != combat.id)


def feats_for(game: Game, token: str) -> list[Button]:
    """The feats that are legal now."""
    rules, own, trip = game.pack.progress, next_check.powers(game, token), _climb(game, token)
    free = not conditions.pinned(game, token)
    buttons = []
    if trip and free and not trips.halted(game, token):
        way = {"up": "Head back down", "down": "Head back up", "across": "Head back"}[trip.course.direction]
        buttons.append(Button(way, "turn-round", hint="Check by check"))
    if trip and "climbing-pace" in own and _may_roll_initiative(game, token, trip):
        buttons.append(Button("Roll Climbing for initiative", "climbing-pace"))
    if trip and "quiet-climber" in own:
        buttons += [Button(f"{skill} check", "quiet-climber", skill) for skill in rules.quiet_skills]
    if trip and "swing-grip" in own and free:
        buttons.append(Button("Jump check", "swing-grip", hint=f"Adds {tier_of(rules, game.character(token).form)}"))
    if trip and "rigging-dodge" in own and trip.course.face and trip.course.face.rigging:
        buttons.append(Button("Dodge in the rigging", "rigging-dodge"))
    if "glorious-hold" in own and _has_fixed_hold(game, token):
        linked = rules.powers["glorious-hold"].linked
        skill = linked_skill(game.character(token), linked)
        hint = f"Climbing in place of {linked}{'' if skill is None else f' {skill:+}'}"
        buttons.append(Button("Hold against wind", "glorious-hold", hint=hint))
    if "tremendous-grip" in own:
        buttons.append(Button("Resist a disarm", "tremendous-grip", hint="With Climbing"))
    if "fired-piton" in own and free:
        buttons += _piton_buttons(game, token)
    return buttons


def read_bonus(form: Form) -> int:
    return form.whole_number("bonus", "Bonus for another check", None, "That skill's own, from the sheet") or 0


def _roll(game: Game, token: str, label: str, bonus: int) -> int:
    """Roll for the power that the action names."""
    total, shown = total_of(game, token, Formula(((1, game.pack.progress.die),), bonus), label, None)
    _tell(game, token, f"{label}: {total}.", total, shown)
    return total


def _tell(game: Game, token: str, text: str, total: int, shown: str = "") -> None:
    game.title = game.pack.progress.powers[game.action.kind].label
    game.say(token, text, working=shown)
    game.results.append(Result(token, game.action.kind, {"total": total}))


def _initiative(game: Game, token: str) -> None:
    trip, combat = trips.own_trip(game, token), game.situation.combat
    total = _roll(game, token, "Initiative", skill_of(game.character(token)))
    game.tallies.append(Tally(token, "initiative", total))
    game.set_trip(token, replace(trip, progress=replace(next_check.state_of(trip), combat=combat.id if combat else "")))


def _quiet(game: Game, token: str) -> None:
    _roll(game, token, game.action.option, read_bonus(Form(game.action.form, drawn=False)))


def _jump(game: Game, token: str) -> None:
    tier = tier_of(game.pack.progress, game.character(token).form)
    _roll(game, token, f"Jump, with {tier:+} for the tier", read_bonus(Form(game.action.form, drawn=False)) + tier)


def _dodge(game: Game, token: str) -> None:
    if next_check.helping(game, token):
        _tell(game, token, "Is aided already, so the rigging adds nothing to defence.", 0)
    else:
        bonus = game.pack.progress.rigging_bonus
        _tell(game, token, f"Has {bonus:+} to every defence roll while in the rigging.", bonus)


def _wind(game: Game, token: str) -> None:
    _roll(game, token, "Climbing against the wind", skill_of(game.character(token)))


def _disarm(game: Game, token: str) -> None:
    _roll(game, token, "Climbing against the disarm", skill_of(game.character(token)))


def _fire_piton(game: Game, token: str) -> None:
    other = game.action.option
    conditions.give(game, other, "helped", note=game.name(token), source=token)
    game.title = game.pack.progress.powers["fired-piton"].label
    game.say(token, f"Fires a piton to aid {game.token(other).name}.", secret=game.token(other).hidden)


def _turn_round(game: Game, token: str) -> None:
    """Face the way that one came. The distance covered becomes the distance left."""
    trip = trips.own_trip(game, token)
    course = trip.course
    game.say(token, "Turns back.")
    if not trip.done and (not next_check.state_of(trip).anchor or course.direction == "up"):
        trips.turn_back(game, token)
        return
    direction = _OPPOSITE[course.direction]
    course = replace(course, back=course.end, end=course.back, path=course.path[::-1], onward=(), direction=direction)
    trip = replace(trip, course=course, done=feet_left(trip), fix_rope=False)
    game.set_trip(token, trip)
    trips.show_progress(game, token, trip, trip.done)
    game.prompts.append(token)


FEATS: dict[str, Callable[[Game, str], None]] = {
    "turn-round": _turn_round, "climbing-pace": _initiative, "quiet-climber": _quiet, "swing-grip": _jump,
    "rigging-dodge": _dodge, "glorious-hold": _wind, "tremendous-grip": _disarm, "fired-piton": _fire_piton,
}  # fmt: skip
