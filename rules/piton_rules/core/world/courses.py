"""Lays out the course over an obstacle, and finds spots along it."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import fsum

from piton_rules.core.action.game import Game
from piton_rules.core.world.floors import drop_at, face_of, ground_at
from piton_rules.core.world.ground import SLACK, at_height, drops_at, level_with, passages_at, spaces_between, spans
from piton_rules.core.world.top_side import centre_of, learn
from piton_rules.model.place import Drop, Face, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Direction, Trip
from piton_rules.text.errors import RefusedError
from piton_rules.text.lengths import check_feet
from piton_rules.text.messages import N_, _, labelled

# A climb from the HUD crosses a region no deeper than this many spaces. A deeper one is taken for a whole plateau.
STRIP = 3
ON_THE_SPOT = "spot:"
"""Begins the name of a route that has no region."""


def route_on_the_spot(at: Spot, face: Face) -> str:
    return f"{ON_THE_SPOT}{at.x:.0f}:{at.y:.0f}:{face.bottom:.0f}"


def within_reach(game: Game, one: Spot, other: Spot) -> bool:
    """The margin takes in a diagonal step."""
    return spaces_between(game, one, other) <= game.pack.in_six.reach * 1.5


def first_on_grid(spots: Sequence[Spot]) -> int:
    """The index of the first spot on the grid, or else of the first."""
    return next((index for index, spot in enumerate(spots) if spot.snapped), 0)


def last_on_grid(spots: Sequence[Spot], index: int) -> Spot:
    """The last spot on the grid before an index, or else where the move began."""
    return next((spot for spot in spots[index - 1 :: -1] if spot.snapped), spots[0])


def split(
    spots: Sequence[Spot], start: int, inside: Callable[[Spot], bool]
) -> tuple[Spot, tuple[Spot, ...], tuple[Spot, ...]]:
    """Cut a move that enters something at `start` into the spot before it, the way through, and the rest."""
    stop = next((index for index in range(start + 1, len(spots)) if not inside(spots[index])), len(spots))
    through = tuple([spot for spot in spots[start:stop] if spot.snapped or spot.turn]) or (spots[start],)
    return last_on_grid(spots, start), through[first_on_grid(through) :], tuple(spots[stop:])


def feet_along(game: Game, spots: Sequence[Spot]) -> float:
    spaces = fsum([spaces_between(game, one, other) for one, other in pairwise(spots)])
    return check_feet(spaces * game.situation.scene.grid_distance * game.unit_feet, N_("length"))


def passage_course(game: Game, token: str, route: str, spots: Sequence[Spot], start: int) -> Course:
    """The course ends on the last spot inside, or before a hole in the floor, so that what is next is met in turn."""

    def floor(spot: Spot) -> tuple[float, bool]:
        ground = ground_at(game, token, spot)
        return ground.elevation, drop_at(game, ground) is None and ground.sure

    first = floor(spots[start])
    back, path, onward = split(spots, start, lambda spot: route in passages_at(game, spot) and floor(spot) == first)
    name = game.situation.regions[route].public_name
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
    return replace(course, end=end, feet=check_feet(round(feet, 6), N_("height")), face=face, direction=direction)


def climb_course(
    game: Game, route: str, face: Face, back: Spot, path: tuple[Spot, ...], beyond: Sequence[Spot]
) -> Course:
    """A climb that ends on the first spot beyond it, if the move goes so far."""
    region = game.situation.regions.get(route)
    landing = first_on_grid(beyond)
    end = beyond[landing] if beyond else path[-1]
    # Where it ends over another Drop, there is always a step still to judge.
    onward = tuple(beyond[landing + 1 :]) or ((end,) if drops_at(game, end) - {route} else ())
    course = Course("climb", route, region.public_name if region else "", back, path, end, 0, onward)
    if region and region.drop:
        course = replace(course, landing=region.drop.landing, extra=region.drop.extra)
    return aimed(game, course, face, directions(face, back.elevation)[0])


def _sides(game: Game, token: str, route: str, back: Spot, end: Spot, direction: Direction) -> Face:
    """The side of a Drop or of High ground between two spots. It reaches from the lower ground to the higher."""
    face, is_drop = (
        face_of(game, route, min(back.elevation, end.elevation)) or Face(),
        game.situation.regions[route].drop,
    )
    outside = end if (direction == "up") == bool(is_drop) else back
    beside = ground_at(game, token, replace(outside, elevation=face.top, level=""), falling=True)
    if not beside.sure or beside.route == route:
        return face
    if is_drop:
        return replace(face, top=beside.elevation) if face.bottom < beside.elevation else face
    return replace(face, bottom=beside.elevation) if beside.elevation < face.top else face


def side_course(game: Game, token: str, route: str, back: Spot, beyond: Sequence[Spot], direction: Direction) -> Course:
    """The climb up or down the side of a Drop or of High ground, to the first spot beyond it."""
    end = beyond[first_on_grid(beyond)]
    face = _sides(game, token, route, back, end, direction)
    face = replace(face, bottom=back.elevation) if direction == "up" else replace(face, top=back.elevation)
    return aimed(
        game, climb_course(game, route, face, back, (back if direction == "up" else end,), beyond), face, direction
    )


def stairs_course(game: Game, route: str, back: Spot, beyond: Sequence[Spot], elevation: float) -> Course:
    """The climb up or down the side of Stairs, to the ground at an elevation."""
    bottom, top = sorted((back.elevation, elevation))
    face, up = Face(traits=Drop().traits, bottom=bottom, top=top), elevation > back.elevation
    course = climb_course(game, route, face, back, (back if up else beyond[first_on_grid(beyond)],), beyond)
    return aimed(game, course, face, "up" if up else "down")


def show_sides(game: Game, token: str, route: str, spot: Spot) -> None:
    """A token that comes to a Climb or to Stairs at the height of one end shows which side that end is on."""
    region = game.situation.regions[route]
    ends = region.stairs or region.climb
    if ends and ends.top > ends.bottom and any(level_with(end, spot.elevation) for end in (ends.bottom, ends.top)):
        learn(game, route, centre_of(game, token, spot), top=level_with(ends.top, spot.elevation))


def _cut_short(game: Game, trip: Trip) -> Trip:
    """A way through a passage that now ends sooner. The rest of it is walked."""
    course = trip.course
    inside = max([count for count, spot in enumerate(course.path, 1) if course.route in spot.cover], default=0)
    if inside in (0, len(course.path)):
        return trip
    path, onward = course.path[:inside], (*course.path[inside:], *course.onward)
    feet = feet_along(game, (course.back, *path))
    course = replace(course, path=path, end=path[-1], feet=feet, onward=onward)
    return replace(trip, course=course) if trip.done < feet else trip


def refitted(game: Game, token: str, trip: Trip) -> Trip:
    """A trip with the length, heights, name and surface that its region has now. A climber keeps their own height."""
    course, region = trip.course, game.situation.regions.get(trip.course.route)
    if region and course.kind == "cave":
        return _cut_short(game, trip)
    face = face_of(game, course.route, course.face.top) if region and course.face else None
    if not region or not face or not course.face:
        return trip
    if region.drop or region.high_ground:
        face = _sides(game, token, course.route, course.back, course.end, course.direction)
    landing, extra = (region.drop.landing, region.drop.extra) if region.drop else (course.landing, course.extra)
    now = replace(course, name=region.public_name, landing=landing, extra=extra, face=face)
    if (face.bottom, face.top, face.length) == (course.face.bottom, course.face.top, course.face.length):
        return trip if now == course else replace(trip, course=now)
    here, ends = game.at(token), {"up": face.bottom, "down": face.top, "across": course.back.elevation}
    start = ends[course.direction] if trip.done else here.elevation
    now = aimed(game, replace(now, back=at_height(game, course.back, start)), face, course.direction)
    return replace(
        trip, course=now, done=min(trip.done, now.feet) if now.direction == "across" else done_at(now, here.elevation)
    )


def title_of(course: Course) -> str:
    what = _("Passage") if course.kind == "cave" else _("Climb")
    return labelled(what, course.name) if course.name else what


def face_on(trip: Trip) -> Face:
    if trip.course.face is None:
        raise RefusedError(_("That can only be done on a climb."))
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


def over_the_top(course: Course) -> Spot:
    """The place in the air, just past the edge, from which a way down is jumped or fallen."""
    return replace(course.path[0], elevation=course.back.elevation, level=course.back.level)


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
    region = game.situation.regions.get(course.route)
    from_outside = not region or bool(region.high_ground or region.steps)
    return from_outside and any(within_reach(game, spot, one) for one in course.path)
