"""What stops a walk: the mouth of a passage, a face, or the side of the pit that the token is in.

Each test takes a walk and the index of the spot that it is stepping to, and returns whether the walk ends there.
"""

from dataclasses import replace
from functools import partial

from piton_rules.core import ground
from piton_rules.core.courses import STRIP, climb_course, climb_out, last_on_grid, passage_course, split
from piton_rules.core.falls import fall_to
from piton_rules.model.place import Spot
from piton_rules.model.state import Course
from piton_rules.movement.walks import ON_FOOT, Walk


def _passes_through(walk: Walk, index: int) -> bool:
    return walk.spots[index].teleport or walk.spots[index].action == "burrow"


def _goes_over(walk: Walk, index: int) -> bool:
    spot = walk.spots[index]
    return _passes_through(walk, index) or spot.action == "jump" or bool(walk.aloft(spot))


def _within(route: str, spot: Spot) -> bool:
    return route in spot.cover


def passage(walk: Walk, index: int) -> bool:
    game, spots, last = walk.game, walk.spots, walk.last
    for route in () if _passes_through(walk, index) else ground.passages_at(game, spots[index]):
        # Where two passages overlap, coming out of one leaves the token already in the other.
        overlapped = index == 1 and last is not None and last.course.route != route and route not in game.passed
        if overlapped or route not in ground.passages_at(game, spots[index - 1]):
            return walk.stop(index, passage_course(game, walk.token, route, spots, index))
    return False


def _meet_face(walk: Walk, index: int, course: Course) -> bool:
    """Somebody who is pushed over the top has no say in the matter."""
    if course.direction != "down" or walk.method in ON_FOOT:
        return walk.stop(index, course)
    fall = fall_to(walk.game, walk.token, course.back.elevation, course.end)
    return not walk.excused(walk.spots[index]) and walk.fall(index, fall)


def face(walk: Walk, index: int) -> bool:
    game, spots = walk.game, walk.spots
    before = spots[index - 1]
    for route, region in ground.regions_at(game, spots[index]):
        entered = region.climb and route not in before.cover and ground.spans(region.climb, before.elevation)
        if region.climb and entered and not _goes_over(walk, index):
            course = climb_course(game, route, region.climb, *split(spots, index, partial(_within, route)))
            if course.direction == "up" and route in course.end.cover:
                game.set_route(route, replace(game.route(route), at=course.back))
            return _meet_face(walk, index, course)
    return False


def brink(walk: Walk, index: int) -> bool:
    """A token may stand on the top of a Climb's own region. The low side is known where somebody came up it."""
    game, spots = walk.game, walk.spots
    before, spot = spots[index - 1], spots[index]
    for route, region in ground.regions_at(game, before):
        foot = game.route(route).at
        if (
            not (region.climb and foot)
            or route in spot.cover
            or not ground.level_with(region.climb.top, spot.elevation)
        ):
            continue
        away = ground.spaces_between(game, spot, foot)
        if away <= min(STRIP, ground.spaces_between(game, before, foot)) and not _goes_over(walk, index):
            back = last_on_grid(spots, index)
            return _meet_face(walk, index, climb_course(game, route, region.climb, back, (back,), spots[index:]))
    return False


def pit_side(walk: Walk, index: int) -> bool:
    """Somebody who walks into the side of their pit is offered the climb out."""
    game, token, spots = walk.game, walk.token, walk.spots
    before, spot = spots[index - 1], spots[index]
    route = ground.pit_floor(game, token, before)
    if not route or ground.drop_under(game, token, spot, inside=True) or _goes_over(walk, index):
        return False
    walled = not ground.is_ground(game, token, spot, before.elevation) and not ground.is_safe(game, before)
    began_inside = ground.drop_under(game, token, spots[0], inside=True)
    if not walled or not began_inside or spot.elevation < before.elevation - ground.SLACK:
        return False
    return walk.stop(index, climb_out(game, token, route, last_on_grid(spots, index), spots[index:]))
