"""The in-six roll at the table: the terrain that a token meets, its chance, and setting out."""

from dataclasses import replace

from piton_rules.core import conditions, trips
from piton_rules.core.dice import Formula
from piton_rules.core.game import Game
from piton_rules.in_six.modifiers import face_now, marks_of, source_of, standing_modifiers, with_conditions
from piton_rules.in_six.roll import CHANCE_DIE, angle_for, chance_for, settled, size_for, succeeds, tightened
from piton_rules.in_six.rows.mishaps import mishap_on
from piton_rules.in_six.rows.runner import resolve_failure
from piton_rules.model.outcome import Result
from piton_rules.model.state import Modifier, Trip
from piton_rules.progress import climb
from piton_rules.progress.approaches import needs_no_roll
from piton_rules.progress.check import barred
from piton_rules.progress.next_check import applies
from piton_rules.text.errors import BadInputError
from piton_rules.text.names import known

D6 = Formula(((1, CHANCE_DIE),))


def rubble_for(game: Game, trip: Trip) -> int:
    """How much tighter somebody ahead has left the passage."""
    route = game.route(trip.course.route)
    return route.tighter if trip.order > route.tighter_behind else 0


def terrain_for(game: Game, token: str, trip: Trip) -> str | None:
    """The column that a token rolls on. It is empty when no roll is needed, and None when the token does not fit."""
    try:
        return _terrain(game, token, trip)
    except BadInputError:
        if not trip.rolled:
            raise
        # House rules have removed the column. The roll that was made on it covers the rest of the way.
        return trip.terrain if trip.terrain in game.pack.table(trip.course.kind).terrains else ""


def _terrain(game: Game, token: str, trip: Trip) -> str | None:
    pack, course = game.pack, trip.course
    if face := face_now(game, course):
        terrain = angle_for(pack, face.angle)
        return "" if game.character(token).climb else terrain
    region = game.situation.regions.get(course.route)
    if not region or not (passage := region.passage):
        return ""
    size = size_for(pack, passage.width) if passage.width.strip() else known(passage.size, pack.cave.terrains, "size")
    fitted = tightened(pack, size, game.character(token).size if passage.scaled else 0)
    if fitted is not None:
        for _ in range(trip.tighter + rubble_for(game, trip)):
            fitted = tightened(pack, fitted, 1) or fitted
    return fitted


def needs_roll(game: Game, token: str, trip: Trip) -> bool:
    """Under either rule set, whether an obstacle is anything for a token to roll for."""
    if applies(game, trip):
        return not needs_no_roll(game, token, trip)
    return bool(terrain_for(game, token, trip))


def obstruction(game: Game, token: str, trip: Trip) -> str:
    """Why a token cannot use a route at all."""
    if game.route(trip.course.route).blocked_by not in ("", token):
        return "The route is wrecked, and impassable until the GM repairs it."
    if trip.course.face and applies(game, trip):
        return barred(game.pack.progress, trip.course.face, game.character(token))
    return "Too big to fit through." if terrain_for(game, token, trip) is None else ""


def signature(terrain: str, pace: str, standing: dict[str, Modifier]) -> str:
    """What a roll was made for. Conditions are left out: a change that a consequence forced is no cause to roll."""
    return " ".join([terrain, pace, *marks_of(standing.values())])


def prospect(game: Game, token: str, trip: Trip, terrain: str, pace: str) -> tuple[int | None, list[Modifier], str]:
    """The chance at a pace, or None if the last roll still covers it; the modifiers; and the roll's signature."""
    standing = standing_modifiers(game, token, trip)
    modifiers = with_conditions(game, token, trip, standing)
    rolling = signature(terrain, pace, standing)
    if trip.rolled and set(rolling.split()) ^ set(trip.rolled.split()) <= set(trip.excused):
        return None, modifiers, rolling
    return (
        chance_for(game.pack, trip.course.kind, terrain, trips.slowed(game, token, pace), modifiers),
        modifiers,
        rolling,
    )


def show_modifiers(modifiers: list[Modifier]) -> str:
    sources = [f" ({source})" if (source := source_of(one)) else "" for one in modifiers]
    return ", ".join([f"{one.value:+} {one.label.lower()}{why}" for one, why in zip(modifiers, sources, strict=True)])


def set_out(game: Game, token: str) -> None:
    """Send a token on its way at its trip's pace, rolling if anything has changed, unless it must wait."""
    trip = trips.own_trip(game, token)
    course = trip.course
    if why := obstruction(game, token, trip):
        game.say(token, why, "bad")
        if trips.under_way(game, token):
            game.set_trip(token, replace(trip, stage="paused"))
        else:
            trips.turn_back(game, token)
        return
    if other := trips.blocker(game, token, trip):
        game.say(token, f"Waits behind {game.name(other)}.")
        return
    if applies(game, trip):
        climb.set_out(game, token)
        return
    terrain = terrain_for(game, token, trip)
    if not terrain:
        _go_freely(game, token, trip)
        return
    pace = trip.pace if trip.pace in game.pack.in_six.paces else trips.paces(game.pack)[0]
    chance, modifiers, rolling = prospect(game, token, trip, terrain, pace)
    if rubble := rubble_for(game, trip):
        game.set_route(course.route, replace(game.route(course.route), tighter=0, tighter_behind=0))
    trip = replace(trip, stage="going", terrain=terrain, pace=pace, rolled=rolling, tighter=trip.tighter + rubble)
    game.set_trip(token, trip)
    if chance is not None:
        _roll(game, token, trip, chance, modifiers)
    trips.advance(game, token)


def _go_freely(game: Game, token: str, trip: Trip) -> None:
    """Go with no roll. In combat a climb still takes its rounds, at the character's normal speed."""
    course = trip.course
    game.results.append(Result(token, course.kind, {"chance": CHANCE_DIE, "success": True, "rows": ()}))
    if course.face and game.fighting(token):
        game.say(token, "Needs no roll.", "good")
        game.set_trip(token, replace(trip, stage="going", terrain="", pace=trips.normal_pace(game.pack)))
        trips.advance(game, token)
    else:
        game.say(token, f"{trips.finished_text(course)} with no need to roll.", "good")
        trips.finish(game, token)


def _roll(game: Game, token: str, trip: Trip, chance: int, modifiers: list[Modifier]) -> None:
    kind, pace = trip.course.kind, trips.slowed(game, token, trip.pace)
    terrain = game.pack.table(kind).terrains[trip.terrain]
    cell = f"{terrain.label} at {game.pack.in_six.paces[pace].label} pace".lower()
    parts = f"{cell} {terrain.chance[pace]}, {show_modifiers(modifiers)}" if modifiers else cell
    success, shown = settled(chance), f"No d{CHANCE_DIE} at"
    if success is None:
        d6 = game.roll(token, D6, "Chance").total
        success, shown = succeeds(chance, d6), f"d{CHANCE_DIE}: {d6} against"
    shown += f" {chance} in {CHANCE_DIE} · {parts}"
    game.say(token, "Succeeds." if success else "Fails.", "good" if success else "bad", shown)
    conditions.end(game, token, lambda _, rule: rule.ends == "roll" and rule.changes in ("", kind))
    place = len(game.results)
    rows = () if success else resolve_failure(game, mishap_on(game, token, trip))
    values = {"terrain": trip.terrain, "pace": pace}
    game.results.insert(place, Result(token, kind, {**values, "chance": chance, "success": success, "rows": rows}))
