"""One token's attempt: the terrain that it meets, its chance, and the roll."""

import re
from collections.abc import Container

from piton_rules.core.action import conditions, gists
from piton_rules.core.action.arrivals import arrival
from piton_rules.core.action.checks import Degree
from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import angle_for, size_of, tightened
from piton_rules.core.climber.grip import clings
from piton_rules.core.rolls.dice import Formula
from piton_rules.core.travel import flooding, trips
from piton_rules.in_six.modifiers import show_modifiers, signature_parts, steady_modifiers, with_conditions
from piton_rules.in_six.own_rolls import roll_own, skill_chance
from piton_rules.in_six.paces import advance, normal_pace, paces, slowed
from piton_rules.in_six.roll import CHANCE_DIE, chance_for, settled, succeeds
from piton_rules.in_six.rows.mishaps import mishap_on
from piton_rules.in_six.rows.runner import resolve_failure, resolve_shared
from piton_rules.model.outcome import Result
from piton_rules.model.record import replace
from piton_rules.model.state import Modifier, Trip
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, listed, mid_sentence

D6 = Formula(((1, CHANCE_DIE),))
_VALUE = re.compile(r"[-+][0-9]{1,9}$")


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
    if face := course.face:
        terrain = angle_for(pack, face.angle)
        return (
            ""
            if terrain and clings(game.character(token), underside=pack.climb.terrains[terrain].underside)
            else terrain
        )
    region = game.situation.regions.get(course.route)
    if not region or not (passage := region.passage):
        return ""
    fitted = tightened(pack, size_of(pack, passage), game.character(token).size if passage.scaled else 0)
    if fitted is not None:
        for _size in range(trip.tighter + rubble_for(game, trip)):
            fitted = tightened(pack, fitted, 1) or fitted
    return fitted


def signature(terrain: str, pace: str, steady: dict[str, Modifier]) -> str:
    """What a roll was made for. Conditions are left out: a change that a consequence forced is no cause to roll."""
    return " ".join([terrain, pace, *signature_parts(steady.values())])


def _worth(game: Game, trip: Trip, parts: str, counted: Container[str]) -> int | None:
    """A signature's cell of the table, plus those of its modifiers that are counted. None if the cell has gone."""
    terrain, pace, *modifiers = [*parts.split(" "), "", ""]
    column = game.pack.table(trip.course.kind).terrains.get(terrain)
    values = [int(found[0]) for part in modifiers if part in counted and (found := _VALUE.search(part))]
    return column.chance[pace] + sum(values) if column and pace in column.chance else None


def _covered(game: Game, trip: Trip, rolling: str) -> bool:
    """Whether the last roll stands: nothing has changed, or the chance at the same pace has got better."""
    changed = (set(rolling.split()) ^ set(trip.rolled.split())) - set(trip.excused)
    if not changed:
        return True
    before, now = _worth(game, trip, trip.rolled, changed), _worth(game, trip, rolling, changed)
    return before is not None and now is not None and now > before and not changed & game.pack.in_six.paces.keys()


def next_roll(game: Game, token: str, trip: Trip, terrain: str, pace: str) -> tuple[int | None, list[Modifier], str]:
    """The chance at a pace, or None if the last roll still covers it; the modifiers; and the roll's signature."""
    steady = steady_modifiers(game, token, trip)
    modifiers = with_conditions(game, token, trip, steady)
    rolling = signature(terrain, pace, steady)
    chance = chance_for(game.pack, trip.course.kind, terrain, slowed(game, token, pace), modifiers)
    # New terrain that needs no die is still told on the card.
    told = terrain != trip.terrain and settled(chance)
    if trip.rolled and not told and _covered(game, trip, rolling):
        return None, modifiers, trip.rolled
    return chance, modifiers, rolling


def own_chance(game: Game, token: str, trip: Trip) -> int | None:
    """A first roll's chance by the sheet and the map, before anything that the party does. None if there is no roll."""
    terrain = terrain_for(game, token, replace(trip, order=0))
    if not terrain or trip.rolled or trip.pace not in game.pack.in_six.paces:
        return None
    modifiers = list(steady_modifiers(game, token, trip).values())
    return chance_for(game.pack, trip.course.kind, terrain, trip.pace, modifiers)


def has_worsened(game: Game, token: str, trip: Trip) -> bool:
    now = own_chance(game, token, trip)
    return now is not None and trip.agreed is not None and now < min(trip.agreed, CHANCE_DIE)


def unasked(game: Game, token: str, trip: Trip) -> Trip | None:
    """A token goes unasked at the fastest pace, or in a cave at its last, if it cannot fail there."""
    terrain, pace = terrain_for(game, token, trip), paces(game.pack)[-1]
    last = game.changes.paces.get(token) or game.state.paces.get(token, "")
    if terrain and trip.course.kind == "cave" and last in game.pack.in_six.paces and not game.fighting(token):
        pace = last
    sure = not terrain or settled(next_roll(game, token, trip, terrain, pace)[0] or 0)
    return replace(trip, pace=pace) if sure else None


def attempt(game: Game, token: str) -> None:
    """Go on at the trip's pace, with a roll unless the last one still covers it."""
    trip = replace(trips.own_trip(game, token), agreed=None)
    course = trip.course
    terrain = terrain_for(game, token, trip)
    if not terrain:
        _go_freely(game, token, trip)
        return
    pace = trip.pace if trip.pace in game.pack.in_six.paces else paces(game.pack)[0]
    chance, modifiers, rolling = next_roll(game, token, trip, terrain, pace)
    if rubble := rubble_for(game, trip):
        game.set_route(course.route, replace(game.route(course.route), tighter=0, tighter_behind=0))
    trip = replace(trip, stage="going", terrain=terrain, pace=pace, rolled=rolling, tighter=trip.tighter + rubble)
    game.set_trip(token, trip)
    if chance is not None:
        _roll(game, token, trip, chance, modifiers)
    advance(game, token)


def _go_freely(game: Game, token: str, trip: Trip) -> None:
    """Go with no roll. A climb in combat, or a flooded passage, still takes its time at the normal pace."""
    course = trip.course
    game.results.append(Result(token, course.kind, {"chance": CHANCE_DIE, "success": True, "rows": ()}))
    if (course.face and game.fighting(token)) or flooding.is_flooded(game, course):
        game.say(token, _("Needs no roll."), "good")
        game.set_trip(token, replace(trip, stage="going", terrain="", pace=normal_pace(game.pack)))
        advance(game, token)
    else:
        game.say(token, _(arrival(course).unrolled), "good", gist=gists.place(_(arrival(course).plain)))
        trips.reach_end(game, token)


def _roll(game: Game, token: str, trip: Trip, chance: int, modifiers: list[Modifier]) -> None:
    kind, pace = trip.course.kind, slowed(game, token, trip.pace)
    terrain, speed = game.pack.table(kind).terrains[trip.terrain], game.pack.in_six.paces[pace]
    cell = _("{terrain} at {pace} pace", terrain=mid_sentence(terrain.label), pace=mid_sentence(speed.label))
    base = f"{cell} {terrain.chance[pace]}" if terrain.chance[pace] > 0 else cell
    parts = listed([base, show_modifiers(modifiers)]) if modifiers else cell
    conditions.end(game, token, lambda _one, rule: rule.ends == "roll" and rule.changes in ("", kind))
    resolve_shared(game, token)  # The chance stays as it was shown.
    if not game.trip(token):
        return
    if (success := settled(chance)) is None:
        d6 = game.roll(token, D6, N_("Chance")).total
        success, shown = succeeds(chance, d6), _("d6: {roll} against {chance} in 6", roll=d6, chance=chance)
    else:
        shown = _("Certain, so no d6") if success else _("Sure to fail, so no d6")
    if trip.shared:
        told = _("Own roll succeeds.") if success else _("Own roll fails.")
    else:
        told = _("Succeeds.") if success else _("Fails.")
    if not success and skill_chance(game, token, trip.terrain):
        checked = roll_own(game, token, "climbing", N_("Climbing skill"))
        success, shown = checked.degree >= Degree.SUCCESS, f"{shown} · {checked.working}"
        told = _("Slips, but climbs on by skill.") if success else told
    game.say(token, told, "good" if success else "bad", f"{shown} · {parts}")
    place = len(game.results)
    rows = () if success else resolve_failure(game, mishap_on(game, token, trip))
    values = {"terrain": trip.terrain, "pace": pace}
    game.results.insert(place, Result(token, kind, {**values, "chance": chance, "success": success, "rows": rows}))
