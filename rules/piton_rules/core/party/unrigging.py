"""Pulling up and cutting a rope, and who is then left to hold on. No die is rolled here, so the odds can try it out."""

from collections.abc import Callable

from piton_rules.core.action import conditions, turns
from piton_rules.core.action.game import Game
from piton_rules.core.climber import left_items
from piton_rules.core.party import hauling
from piton_rules.core.rope import belays, rigging, ropes
from piton_rules.core.travel import coming_off, holding_on, trips
from piton_rules.core.world import secrets
from piton_rules.core.world.ground import level_with
from piton_rules.model.record import replace
from piton_rules.model.state import Course
from piton_rules.text.messages import _, listed, with_note

Removal = Callable[[Game, str, Course], list[str]]
"""A token takes away the rope at the top of a course. It gives those who were climbing or slung on that rope."""


def _climbers_on(game: Game, course: Course, rope: ropes.Rope) -> list[str]:
    """Those who hang on a rope, highest first."""
    found = []
    for other, trip in game.trips().items():
        theirs = ropes.rope_on(game, trip.course) if holding_on.is_climbing(game, other) else None
        same = theirs and (theirs.keys == rope.keys if rope.keys else trip.course.route == course.route)
        if same and (ropes.reaches_climber(game, other) or conditions.is_slung(game, other)):
            found.append(other)
    return sorted(found, key=lambda other: -game.at(other).elevation)


def on_held_ropes(game: Game, token: str, course: Course) -> list[str]:
    """Those whose rope runs over the top where a token stands, though it is not fixed: loads, and belayed foes."""
    found, own = [], game.token(token)
    for other, trip in game.trips().items():
        if not (holding_on.is_climbing(game, other) and secrets.may_offer(game, other)):
            continue
        belayer, foe = belays.belayer_of(game, other), own.disposition * game.token(other).disposition == -1
        from_here = belayer in game.situation.tokens and level_with(game.at(belayer).elevation, own.at.elevation)
        if (conditions.is_slung(game, other) or (foe and from_here)) and ropes.same_stretch(game, course, trip.course):
            found.append(other)
    return found


def _untie(game: Game, course: Course, rope: ropes.Rope) -> list[str]:
    """Take away the GM's rope, if it is that. Returns those who were on it."""
    climbers = _climbers_on(game, course, rope)
    game.need(climbers)
    if game.route(course.route).rope:
        game.set_route(course.route, replace(game.route(course.route), rope=False))
    return climbers


def pull_up(game: Game, token: str, course: Course) -> list[str]:
    if not (rope := rigging.own_rope(game, course)):
        return []
    climbers, friends, returned = _untie(game, course, rope), rigging.standing_by(game, token), []
    for key in rope.keys:
        left = game.items()[key]
        taker = left.owner if left.owner in friends else token
        returned += [with_note(left.name, "" if taker == token else game.name(taker))] if left.item else []
        left_items.hand_over(game, key, taker)
    game.say(token, _("Pulls up the rope."))
    game.add(token, _("Back in the pack: {ropes}.", ropes=listed(returned)) if returned else "")
    turns.spend(game, token, game.pack.equipment.rope_round)
    rigging.take_time(game, token)
    return climbers


def _drop_held_rope(game: Game, other: str, course: Course) -> None:
    """Drop the ropes from people's packs that hold a load, or else a climber's belay, beyond any that is fixed."""
    own, belay = trips.own_trip(game, other).course, belays.belay_on(game, other)
    if conditions.is_slung(game, other):
        holders, feet = hauling.hangs_from(game, other), ropes.feet_down(game, course, game.at(other).elevation)
    else:
        holders, feet = [belay.source, other, *belay.team] if belay and not belay.granted else [], own.feet
    rigging.drop_held(game, holders, own, feet - ropes.hanging_feet(game, course))


def _say_cut(game: Game, token: str, *, lying: bool) -> None:
    game.say(token, _("Cuts the rope."), "bad")
    game.add(token, _("It lies at the foot.") if lying or game.losses else "")
    left_items.clear_away(game, token)


def _belayed_at(game: Game, course: Course) -> dict[str, Course]:
    """Those who are belayed at or on a climb, each with their own course over it."""
    found: dict[str, Course] = {}
    for other in belays.all_belayed(game):
        if trip := game.trip(other):
            found |= {other: trip.course} if ropes.same_stretch(game, course, trip.course) else {}
        elif belays.in_place(game, belays.belayer_of(game, other), other, course):
            found[other] = course
    return found


def _end_belay(game: Game, other: str) -> None:
    belays.end(game, other)
    game.say(other, _("Is no longer belayed."), "bad")


def _end_short_belays(game: Game, belayed: dict[str, Course]) -> None:
    """A belay outlasts a cut only if the ropes that are left are enough for it."""
    for other, course in belayed.items():
        if not (belay := belays.belay_on(game, other)):
            continue
        holders = [one for one in dict.fromkeys([other, belay.source, *belay.team]) if one in game.situation.tokens]
        game.need(holders)
        if belays.lacks_rope(game, holders, course, in_use=True):
            _end_belay(game, other)
        else:
            game.say(other, _("Is still belayed, on another rope."), "note")


def _cut_held_ropes(game: Game, token: str, course: Course) -> list[str]:
    """Somebody on belay who has hold of the rock loses only the belay. So may the rest of their roped party."""
    held = on_held_ropes(game, token, course)
    game.need(held)
    party = {one for other in held if (belay := belays.belay_on(game, other)) for one in belay.team}
    for other in held:
        _drop_held_rope(game, other, course)
    _say_cut(game, token, lying=False)
    for other in [other for other in held if belays.belay_on(game, other)]:
        _end_belay(game, other)
    _end_short_belays(game, {other: own for other, own in _belayed_at(game, course).items() if other in party})
    return [other for other in held if conditions.is_slung(game, other)]


def cut(game: Game, token: str, course: Course) -> list[str]:
    """The rope that is fixed there or, with none, those that are held."""
    if not (rope := rigging.own_rope(game, course)):
        return _cut_held_ropes(game, token, course)
    for load in [one for one in _climbers_on(game, course, rope) if conditions.is_slung(game, one)]:
        _drop_held_rope(game, load, course)
    climbers, items = _untie(game, course, rope), game.items()
    for key in rope.keys:
        game.changes.items[key] = replace(items[key], tied=None, route="") if items[key].item else None
    _say_cut(game, token, lying=any(items[key].item for key in rope.keys))
    _end_short_belays(game, _belayed_at(game, course))
    return climbers


def take_away(game: Game, token: str, course: Course, removal: Removal) -> list[str]:
    """Returns all who must now hold on, highest first: those on the rope, and any whose fall it had stopped."""
    hung = [other for other in game.trips() if coming_off.hangs_on_rope(game, other)]
    climbers = removal(game, token, course)
    for climber in climbers:
        conditions.unsling(game, climber)
    climbers += [other for other in hung if other not in climbers and not coming_off.hangs_on_rope(game, other)]
    return sorted(climbers, key=lambda other: -game.at(other).elevation)
