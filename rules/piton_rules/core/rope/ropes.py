"""The ropes that hang on a scene, and how far each reaches.

A real rope is one or more items, tied end to end at one place. A route's `rope` is one that the GM gave: it is no
item, serves the whole route and reaches all the way.
"""

from math import fsum, inf
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.world.ground import SLACK, level_with, spaces_between
from piton_rules.model.place import Spot
from piton_rules.model.state import Course
from piton_rules.text.lengths import EPSILON


class Rope(NamedTuple):
    """A rope as it hangs over one course."""

    feet: float
    """How far it reaches below the top of the course's face."""
    keys: tuple[str, ...] = ()
    """Its items in the state, from the top down."""


def ends_of(course: Course) -> tuple[Spot, Spot]:
    """The higher end of a course, and the lower."""
    return (course.end, course.back) if course.direction == "up" else (course.back, course.end)


def feet_down(game: Game, course: Course, elevation: float) -> float:
    """The rope that it takes to reach an elevation from the top of a course's face. A slope takes more."""
    face = course.face
    if face is None:
        return 0
    stretch = face.length / (face.top - face.bottom) if face.length and face.top > face.bottom else 1
    return max(0, face.top - elevation) * stretch * game.unit_feet


def _serves(game: Game, course: Course, route: str, tied: Spot, foot: Spot) -> bool:
    """A Climb's rope serves all of it. The sides of a Drop or of High ground go all round, so there a rope serves only
    the stretch where it hangs, unless that is a narrow shaft. It also serves a ledge that it hangs past."""
    (top, low), region = ends_of(course), game.situation.regions.get(course.route)
    scene, sway = game.situation.scene, game.pack.equipment.rope_sway
    if route == course.route and not (region and region.solid):
        return True
    space = scene.grid_distance * game.unit_feet
    near = min(spaces_between(game, tied, top), spaces_between(game, foot, top)) * space <= sway + EPSILON
    if route != course.route:
        return near and bool(course.face and foot.elevation - SLACK <= course.face.top < tied.elevation - SLACK)
    box = region.box if region else None
    if box and max(box.width, box.height) / scene.grid_size * space <= sway + EPSILON:
        return True
    opposite = (foot.x - tied.x) * (low.x - top.x) + (foot.y - tied.y) * (low.y - top.y) < 0
    return near and not opposite


def same_stretch(game: Game, course: Course, other: Course) -> bool:
    """Whether a rope that runs over another course is to hand on this one."""
    return other.route == course.route and _serves(game, course, other.route, *ends_of(other))


def rope_on(game: Game, course: Course, *, from_above: bool = True) -> Rope | None:
    """The longest rope that hangs over a course, with or without those that are tied higher up."""
    face, given = course.face, game.route(course.route).rope
    if face is None or not (game.state.items or game.changes.items):
        return Rope(inf) if given else None
    lines: dict[tuple[str, float, float, float], list[str]] = {}
    items = game.items()
    for key, one in items.items():
        if one.tied and _serves(game, course, one.route, one.tied, one.at):
            lines.setdefault((one.route, one.tied.x, one.tied.y, one.tied.elevation), []).append(key)
    found = []
    for (route, _x, _y, elevation), keys in lines.items():
        region = game.situation.regions.get(route)
        follows_top = route == course.route and not (region and region.drop and elevation > face.top + SLACK)
        above = 0 if follows_top or level_with(elevation, face.top) else (elevation - face.top) * game.unit_feet
        if not above or (from_above and not given):
            found.append(Rope(fsum([items[key].feet for key in keys]) - above, tuple(keys)))
    longest = max([one for one in found if one.feet > EPSILON], default=None)
    return Rope(inf, longest.keys if longest else ()) if given else longest


def hanging_feet(game: Game, course: Course) -> float:
    """How far below the top of a course's face a rope reaches: 0 with none, and infinity for one that the GM gave."""
    rope = rope_on(game, course)
    return rope.feet if rope else 0


def reaches(game: Game, course: Course, elevation: float) -> bool:
    """Whether somebody at an elevation on a course has a rope to hand."""
    feet = hanging_feet(game, course)
    return feet == inf or (feet > 0 and feet_down(game, course, elevation) <= feet + EPSILON)


def reaches_all(game: Game, course: Course) -> bool:
    """Whether a rope runs the whole of a course."""
    return reaches(game, course, ends_of(course)[1].elevation)


def reaches_climber(game: Game, token: str) -> bool:
    """Whether a token that is at or on a climb has a rope to hand where it is now."""
    trip = game.trip(token)
    return trip is not None and reaches(game, trip.course, game.at(token).elevation)


def change_at(game: Game, course: Course, done: float) -> float | None:
    """How far along a course a short rope begins or ends, if that is still ahead of somebody who has done some feet."""
    feet = hanging_feet(game, course)
    if not feet or course.direction == "across" or reaches_all(game, course):
        return None
    start = feet_down(game, course, course.back.elevation)
    change = feet - start if course.direction == "down" else start - feet
    return change if done + EPSILON < change < course.feet - EPSILON else None


def serves_next(game: Game, course: Course, done: float) -> bool:
    """Whether the next feet of a course are along a rope."""
    if reaches_all(game, course):
        return True
    ahead = change_at(game, course, done) is not None
    if course.direction == "down":
        return ahead
    return course.direction == "up" and not ahead and hanging_feet(game, course) > 0
