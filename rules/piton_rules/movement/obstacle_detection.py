"""What stops a walk: the mouth of a passage, a Climb, or ground that rises.

Each test takes a walk and the index of the spot that it is stepping to, and returns whether the walk ends there.
"""

from collections.abc import Iterator
from functools import partial

from piton_rules.core.action.game import NO_CLIMBER, Game
from piton_rules.core.falling.falls import fall_to
from piton_rules.core.travel import flooding, gate
from piton_rules.core.world import ground
from piton_rules.core.world.climb_ends import heading
from piton_rules.core.world.courses import (
    aimed,
    climb_course,
    first_on_grid,
    last_on_grid,
    passage_course,
    side_course,
    split,
    stairs_course,
)
from piton_rules.core.world.floors import (
    Ground,
    drop_at,
    floor_below,
    ground_at,
    open_air,
    rest_on,
    rim_of,
    water_round,
)
from piton_rules.core.world.footing import Footing, footing, kept_aloft
from piton_rules.core.world.stairs import steps_of
from piton_rules.core.world.top_side import centre_of, slope_of, top_is_drawn
from piton_rules.model.place import Face, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Direction
from piton_rules.movement.walks import ON_FOOT, Walk
from piton_rules.text.messages import _


def _passes_through(walk: Walk, index: int) -> bool:
    return walk.spots[index].teleport or walk.spots[index].action == "burrow"


def _goes_over(walk: Walk, index: int) -> bool:
    spot = walk.spots[index]
    return _passes_through(walk, index) or spot.action == "jump" or bool(kept_aloft(walk.game, walk.token, spot))


def _within(route: str, spot: Spot) -> bool:
    return route in spot.cover


def swim(walk: Walk) -> bool:
    """A token that sets out from inside a flooded passage needs a pace, since the way takes breath.

    The step out of its last space is free, and so is being pulled out: off a trip, or when helpless.
    """
    game, token, spots = walk.game, walk.token, walk.spots
    before = game.state.climbers.get(token, NO_CLIMBER).trip
    if walk.last or walk.method not in ON_FOOT or len(spots) < 2 or (before and before.under_way):
        return False
    for route in () if _passes_through(walk, 1) else flooding.waters_at(game, spots[0]):
        if route in ground.passages_at(game, spots[1]) and not gate.cannot_move(game, token):
            course = passage_course(game, token, route, spots, 1)
            if course.end.snapped or course.end.turn:
                return walk.stop(0, course)
    return False


def passage(walk: Walk, index: int) -> bool:
    game, spots, last = walk.game, walk.spots, walk.last
    for route in () if _passes_through(walk, index) else ground.passages_at(game, spots[index]):
        # Where two passages overlap, coming out of one leaves the token already in the other.
        overlapped = index == 1 and last is not None and last.course.route != route and route not in game.passed
        if overlapped or route not in ground.passages_at(game, spots[index - 1]):
            return walk.stop(index, passage_course(game, walk.token, route, spots, index))
    return False


def bank(walk: Walk, index: int) -> None:
    """A diver who comes to the edge of the water surfaces there, unless a passage or a floor leads on at that depth."""
    game, before, spot = walk.game, walk.spots[index - 1], walk.spots[index]
    surface = water_round(game, before) if walk.under.hold == "swimming" else None
    if not surface or ground.level_with(surface.elevation, before.elevation) or _passes_through(walk, index):
        return
    beyond = ground_at(game, walk.token, spot)
    opens = beyond.sure and beyond.elevation <= spot.elevation + ground.SLACK
    if opens or spot.level != before.level or water_round(game, spot) or ground.passages_at(game, spot):
        return
    walk.surface(index, surface)


def _strips_entered(game: Game, before: Spot, spot: Spot) -> Iterator[tuple[str, Face]]:
    for route, region in ground.regions_at(game, spot):
        face = ground.strip_of(game, region)
        if face and route not in before.cover and ground.spans(face, before.elevation):
            yield route, face


def _is_blocked(walk: Walk, leg: range) -> bool:
    """Whether a leg leads into the rock, or onto a Climb."""
    game, was = walk.game, walk.under.ground
    for index in leg:
        spot = walk.spots[index]
        if spot.action != "jump" and any(_strips_entered(game, walk.spots[index - 1], spot)):
            return True
        if spot.snapped or spot.turn:
            now = footing(game, walk.token, spot, was)
            if now.hold == "buried":
                return True
            was = now.ground
    return False


def slope(walk: Walk, index: int) -> None:
    """Foundry spreads a change of elevation over the whole of a leg. If the map has something in that line's way, a
    walker keeps to the ground instead, and meets it from there."""
    game, spots, start = walk.game, walk.spots, walk.spots[index - 1]
    if (index > 1 and not start.turn) or walk.under.hold != "standing":
        return
    end = next(later for later in range(index, len(spots)) if spots[later].turn or later == len(spots) - 1)
    if ground.level_with(start.elevation, spots[end].elevation) or _passes_through(walk, end):
        return
    straight = not ground.spaces_between(game, start, spots[end])
    if not kept_aloft(game, walk.token, spots[end]) and _is_blocked(walk, range(end if straight else index, end + 1)):
        walk.keep_level(index)
        if straight and end == len(spots) - 1:
            game.tell_mover(walk.token, _("Is standing on solid ground, and can go no lower."))


def meet_face(walk: Walk, index: int, course: Course) -> bool:
    """Stop at a face. Somebody who is pushed over its top has no say in the matter, and falls."""
    game, token, face = walk.game, walk.token, course.face or Face()
    if course.back.elevation <= face.bottom + ground.SLACK or walk.method in ON_FOOT:
        return walk.stop(index, heading(game, token, course))
    over_a_drop = ground.drops_at(game, course.end)
    foot = aimed(game, course, face, "down") if over_a_drop else heading(game, token, course, "down")
    fall = fall_to(game, token, course.back.elevation, foot.end)
    return not walk.excused(walk.spots[index]) and walk.fall(index, fall)


def _come_round_to_the_top(walk: Walk, index: int, route: str, face: Face) -> None:
    """Somebody low down on the side that the GM calls the top came up by a way that is not marked."""
    game, before = walk.game, walk.spots[index - 1]
    sides = slope_of(game, route) if game.situation.regions[route].top_side and not top_is_drawn(game, route) else None
    low = before.elevation < face.top - ground.SLACK and not (walk.under.hold == "standing" and walk.under.ground.sure)
    if sides and sides.side(centre_of(game, walk.token, before)) > 0 and low:
        walk.follow_ground(index - 1, Ground(face.top, route, sure=False))


def onto_strip(walk: Walk, index: int, route: str, face: Face) -> bool:
    course = climb_course(walk.game, route, face, *split(walk.spots, index, partial(_within, route)))
    return meet_face(walk, index, course)


def strip(walk: Walk, index: int) -> bool:
    """The step enters a Climb, or a ladder. Stairs that cross one, or brush past it, are walked."""
    game, spots = walk.game, walk.spots
    for route, face in _strips_entered(game, spots[index - 1], spots[index]):
        if not _goes_over(walk, index) and not steps_of(game, walk.footing_at(index).ground.route):
            _come_round_to_the_top(walk, index, route, face)
            return onto_strip(walk, index, route, face)
    return False


def _strip_on(game: Game, route: str, spot: Spot) -> str:
    """Where a Climb leads to the top of High ground, it is that ground's side. Elsewhere the route is its own."""
    hill = game.situation.regions[route].high_ground
    for key in ground.climbs_at(game, spot):
        face = ground.strip_of(game, game.situation.regions[key])
        if hill and face and ground.level_with(face.top, hill.top):
            return key
    return route


def course_over(walk: Walk, index: int, route: str, direction: Direction) -> Course:
    """The climb over the edge that the step to a spot crosses, from a token's last place on the grid."""
    game, back, beyond = walk.game, last_on_grid(walk.spots, index), walk.spots[index:]
    route = _strip_on(game, route, walk.spots[index - 1])
    if face := ground.strip_of(game, game.situation.regions[route]):
        return heading(game, walk.token, climb_course(game, route, face, back, (back,), beyond), direction)
    if steps_of(game, route):
        floor = ground_at(game, walk.token, beyond[first_on_grid(beyond)], walk.under.ground)
        return stairs_course(game, route, back, beyond, floor.elevation)
    return side_course(game, walk.token, route, back, beyond, direction)


def rock(walk: Walk, index: int, now: Footing) -> bool:
    """The step leads into the ground. The token stops to climb, unless it flies or the ground is an easy step up.

    One that was left in the air comes down first.
    """
    game, spot, was = walk.game, walk.spots[index], walk.under
    route = now.ground.route or was.ground.route
    region, before = game.situation.regions[route], walk.spots[index - 1]
    if not now.ground.route and region.drop:
        walled = drop_at(game, walk.began_on) and not ground.is_safe(game, before)
        if not walled or spot.elevation < before.elevation - ground.SLACK:
            walk.under = Footing("unknown", Ground(spot.elevation, sure=False))
            return False
    in_drop = drop_at(game, was.ground) and not region.steps
    if in_drop and now.ground.elevation <= rim_of(game, was.ground.route, before.elevation).elevation:
        route, region = was.ground.route, game.situation.regions[was.ground.route]
    afloat, rise = was.hold == "swimming", now.ground.elevation - spot.elevation
    easy = (afloat or not region.drop) and rise * game.unit_feet <= game.pack.falling.stride
    # Swimming takes nobody higher than the water.
    aloft = kept_aloft(game, walk.token, replace(spot, action="walk") if afloat and spot.action == "swim" else spot)
    in_the_air = not was.held_up and was.ground.elevation < before.elevation
    left = in_the_air and walk.sets_out_aloft(index)
    must_climb = afloat or was.hold == "standing" or left or (in_the_air and walk.method in ON_FOOT)
    if easy or spot.teleport or aloft or index in walk.steep or not must_climb:
        walk.follow_ground(index, open_air(game, walk.token, spot, now.ground))
        return False
    if left and not walk.excused(spot):
        start = walk.spots[0]
        floor = floor_below(game, walk.token, start)
        fall = fall_to(game, walk.token, start.elevation, rest_on(game, start, floor))
        if fall.height * game.unit_feet >= game.pack.falling.least or fall.extra:
            walk.go_to(0)
            return walk.fall(None, fall)
        walk.follow_ground(0, floor)
        game.set_left_aloft(walk.token, False)
    return walk.stop(index, course_over(walk, index, route, "up"))
