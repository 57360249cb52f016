"""Lays out the way over an obstacle, and finds places along it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from piton_rules.core.game import Game
from piton_rules.core.ground import (
    SLACK,
    applies_at,
    at_height,
    drop_under,
    drops_at,
    face_of,
    level_with,
    passages_at,
    spaces_between,
    spans,
    stands_on,
)
from piton_rules.model.place import Face, Spot
from piton_rules.model.state import Course, Direction, Trip
from piton_rules.text.errors import RefusedError
from piton_rules.text.lengths import check_feet

# A climb from the HUD crosses a region no deeper than this many spaces. A deeper one is taken for a whole plateau.
STRIP = 3


def _within_reach(game: Game, one: Spot, other: Spot) -> bool:
    """The margin takes in a diagonal step."""
    return spaces_between(game, one, other) <= game.pack.in_six.reach * 1.5


def resting(spots: Sequence[Spot]) -> int:
    """The index of the first spot on the grid, or else of the first."""
    return next((index for index, spot in enumerate(spots) if spot.snapped), 0)


def last_rest(spots: Sequence[Spot], index: int) -> Spot:
    """The last spot on the grid before an index, or else where the move began."""
    return next((spot for spot in spots[index - 1 :: -1] if spot.snapped), spots[0])


def split(
    spots: Sequence[Spot], start: int, inside: Callable[[Spot], bool]
) -> tuple[Spot, tuple[Spot, ...], tuple[Spot, ...]]:
    """Cut a move that enters something at `start` into the spot before it, the way through, and the rest."""
    stop = next((index for index in range(start + 1, len(spots)) if not inside(spots[index])), len(spots))
    through = tuple([spot for spot in spots[start:stop] if spot.snapped or spot.turn]) or (spots[start],)
    return last_rest(spots, start), through[resting(through) :], tuple(spots[stop:])


def feet_along(game: Game, spots: Sequence[Spot]) -> float:
    spaces = sum([spaces_between(game, one, other) for one, other in pairwise(spots)])
    return check_feet(spaces * game.situation.scene.grid_distance * game.unit_feet, "length")


def passage_course(game: Game, token: str, route: str, spots: Sequence[Spot], start: int) -> Course:
    """The course ends on the last spot inside, or before a hole in the floor, so that what is next is met in turn."""

    def footing(spot: Spot) -> tuple[str, bool]:
        return drop_under(game, token, spot), stands_on(game, token, spot) is None

    first = footing(spots[start])
    back, path, onward = split(spots, start, lambda spot: route in passages_at(game, spot) and footing(spot) == first)
    name = game.situation.regions[route].name
    return Course("cave", route, name, back, path, path[-1], feet_along(game, (back, *path)), onward)


def directions(face: Face, elevation: float) -> list[Direction]:
    """The ways that one can go from an elevation, likeliest first."""
    up, down = elevation < face.top - SLACK, elevation > face.bottom + SLACK
    if up and down:
        return ["across", "up", "down"]
    return ["up"] if up else ["down", "across"] if down else ["across"]


def aimed(game: Game, course: Course, face: Face, direction: Direction) -> Course:
    """A climb's course with its end and length set for a direction."""
    start = course.back.elevation
    elevation = {"up": face.top, "down": face.bottom, "across": start}[direction]
    if direction == "across":
        feet = face.length * game.unit_feet if face.length else feet_along(game, (course.back, *course.path))
    else:
        stretch = face.length / (face.top - face.bottom) if face.length and face.top > face.bottom else 1
        feet = abs(elevation - start) * stretch * game.unit_feet
    end = at_height(game, course.end, elevation)
    return replace(course, end=end, feet=check_feet(round(feet, 6), "height"), face=face, direction=direction)


def climb_course(
    game: Game, route: str, face: Face, back: Spot, path: tuple[Spot, ...], beyond: Sequence[Spot]
) -> Course:
    """A climb that ends on the first spot beyond it, if the move goes so far."""
    region = game.situation.regions.get(route)
    landing = resting(beyond)
    end = beyond[landing] if beyond else path[-1]
    # Where it ends over another Drop, there is always a step still to judge.
    onward = tuple(beyond[landing + 1 :]) or ((end,) if drops_at(game, end) - {route} else ())
    course = Course("climb", route, region.name if region else "", back, path, end, 0, onward)
    if region and region.drop:
        course = replace(course, landing=region.drop.landing, extra=region.drop.extra)
    return aimed(game, course, face, directions(face, back.elevation)[0])


def in_pit(game: Game, token: str, route: str, face: Face, spot: Spot) -> bool:
    """Whether a token would be in, or over, a Drop."""
    return drop_under(game, token, replace(spot, elevation=face.top, level="")) == route


def way_out(game: Game, token: str, route: str, back: Spot, beyond: Sequence[Spot]) -> Course:
    """The climb out of a Drop: to its rim or, where a shallower one lies beyond, to the floor of that."""
    face = face_of(game, route) or Face()
    shallower = drop_under(game, token, replace(beyond[resting(beyond)], elevation=face.top, level=""))
    ledge = face_of(game, shallower) if shallower else None
    if ledge and ledge.bottom > face.bottom:
        face = replace(face, top=ledge.bottom)
    return aimed(game, climb_course(game, route, face, back, (back,), beyond), face, "up")


def crossing_course(game: Game, token: str, route: str, spots: Sequence[Spot]) -> Course | None:
    """The climb that the HUD offers on a region which the token is in or next to."""
    face, here = face_of(game, route), game.at(token)
    region = game.situation.regions.get(route)
    if not face or not region or not spans(face, here.elevation) or not applies_at(game, region, here):
        return None
    start = next((index for index, spot in enumerate((here, *spots)) if route in spot.cover), None)
    if start is None or (start and not _within_reach(game, here, spots[start - 1])):
        return None
    if region.drop:
        down = level_with(here.elevation, face.top)
        first = next((spot for spot in spots if spot.snapped and in_pit(game, token, route, face, spot) == down), None)
        if first is None or in_pit(game, token, route, face, here) == down:
            return None
        if not down:
            return way_out(game, token, route, here, (first,))
        if not (region.drop.found or game.route(route).sprung or game.action.gm):
            return None  # Offering the way down would give it away.
        return aimed(game, climb_course(game, route, face, here, (first,), (first,)), face, "down")
    if not start:
        return climb_course(game, route, face, here, (here,), ())
    _, path, beyond = split((here, *spots), start, lambda spot: route in spot.cover)
    wide = max(game.token(token).width, game.token(token).height) / game.situation.scene.grid_size
    course = climb_course(game, route, face, here, path, beyond[: resting(beyond) + 1])
    if course.direction != "across" and (not beyond or spaces_between(game, path[0], path[-1]) >= STRIP + wide - 1):
        return climb_course(game, route, face, here, path[:1], ())
    return course


def courses_at_hand(game: Game, token: str) -> dict[str, Course]:
    """The climbs that a token could start from where it is: regions, and surfaces that were described here."""
    here = game.at(token)
    courses = {
        route: course
        for route, spots in game.token(token).crossings.items()
        if (course := crossing_course(game, token, route, spots))
    }
    for route, known in game.state.routes.items():
        near = known.at and _within_reach(game, here, known.at)
        if near and known.face and spans(known.face, here.elevation):
            courses[route] = climb_course(game, route, known.face, here, (here,), ())
    return courses


def face_on(trip: Trip) -> Face:
    if trip.course.face is None:
        raise RefusedError("That can only be done on a climb.")
    return trip.course.face


def path_index(course: Course, done: float) -> int:
    share = done / course.feet if course.feet else 1
    return min(len(course.path) - 1, int(share * len(course.path) - SLACK))


def spot_at(game: Game, trip: Trip, done: float) -> Spot:
    """Where a token is after some feet of its course."""
    course = trip.course
    spot = course.path[path_index(course, done)]
    if course.face is None:
        return spot
    share = done / course.feet if course.feet else 1
    return at_height(game, spot, course.back.elevation + (course.end.elevation - course.back.elevation) * share)


def done_at(course: Course, elevation: float) -> float:
    """The feet of a rising or falling course that lead to an elevation."""
    rise = course.end.elevation - course.back.elevation
    return course.feet * min(1, max(0, (elevation - course.back.elevation) / rise)) if rise else 0


def foot_of(game: Game, trip: Trip, spot: Spot) -> Spot:
    """Where a climber who comes off at a spot reaches the floor."""
    course, bottom = trip.course, face_on(trip).bottom
    foot = next((end for end in (course.back, course.end) if level_with(end.elevation, bottom)), spot)
    return at_height(game, foot, bottom)


def on_course(game: Game, trip: Trip, spot: Spot) -> bool:
    """Whether a token at a spot can still be said to be on its trip."""
    course = trip.course
    if course.face and not spans(course.face, spot.elevation):
        return False
    if course.route in spot.cover:
        return True
    in_line = filter(None, (course.back, trip.behind)) if trip.stage in ("waiting", "queued") else ()
    if any(spaces_between(game, spot, one) <= 1 for one in in_line):
        return True
    return course.route not in game.situation.regions and any(_within_reach(game, spot, one) for one in course.path)
