"""The line that a load takes on a rope: from the top of a climb, past any ledges, to the floor."""

from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.falling.falls import fall_to
from piton_rules.core.world import secrets
from piton_rules.core.world.border import crossings_of
from piton_rules.core.world.courses import aimed, face_on
from piton_rules.core.world.fitting import fitted, has_room
from piton_rules.core.world.floors import drop_at, face_of, ground_at, rest_on
from piton_rules.core.world.footing import footing
from piton_rules.core.world.ground import SLACK, at_height, gap, spaces_between
from piton_rules.model.place import Region, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Trip


class Landing(NamedTuple):
    """Ground that a load can be set down on, and the route whose face is above it."""

    spot: Spot
    route: str


class Shaft(NamedTuple):
    """The spots are those of the token from which it was found."""

    token: str
    course: Course
    top: Spot
    landings: tuple[Landing, ...]
    """Highest first."""


def spaces(game: Game, feet: float) -> float:
    return feet / game.unit_feet / game.situation.scene.grid_distance


def _further_down(game: Game, token: str, first: Landing) -> list[Landing]:
    """A landing and, if that is only a ledge, those below it, straight out from the wall."""
    found, paths = [first], crossings_of(game, token)
    path = next((path for path in paths if any(spaces_between(game, one, first.spot) < 0.1 for one in path)), ())
    out = spaces_between(game, game.at(token), first.spot)
    for spot in [one for one in path if one.snapped and spaces_between(game, game.at(token), one) > out + 0.1]:
        last = found[-1].spot
        if spaces_between(game, last, spot) > spaces(game, game.pack.hauling.ledge) + 0.5:
            break
        over = at_height(game, spot, last.elevation)
        ground = ground_at(game, token, over, falling=True)
        if ground.elevation > last.elevation + SLACK:
            break
        route = ground.route if drop_at(game, ground) else ground_at(game, token, last).route
        if ground.sure and ground.elevation < last.elevation - SLACK and route in game.situation.regions:
            found.append(Landing(rest_on(game, over, ground), route))
    return found


def shaft_of(game: Game, token: str, course: Course) -> Shaft | None:
    """The shaft of a course that a token is on or beside. A creature's flank and a traverse have none."""
    if not course.face or course.direction == "across" or course.route in game.situation.tokens:
        return None
    top, low = (course.end, course.back) if course.direction == "up" else (course.back, course.end)
    known = secrets.without_traps(game, course.route)
    first = Landing(fall_to(known, token, top.elevation, low).to, course.route)
    if first.spot.elevation >= top.elevation - SLACK:
        return None
    return Shaft(
        token, course, top, tuple(_further_down(known, token, first) if course.direction == "down" else [first])
    )


def in_reach(game: Game, whose: str, spot: Spot, token: str) -> bool:
    """Whether, on the map, a token could take hold of a rope at another's spot."""
    return gap(game, whose, spot, token) <= spaces(game, game.pack.hauling.reach) + 0.55


def is_near(game: Game, shaft: Shaft, spot: Spot, token: str) -> bool:
    """Whether a token is within reach of the rope where that passes a spot, on the map, or in line for the climb."""
    if (trip := game.trip(token)) and trip.stage == "waiting" and trip.course.route == shaft.course.route:
        return True
    return in_reach(game, shaft.token, spot, token)


def place_for(game: Game, shaft: Shaft, load: str, spot: Spot) -> Spot:
    """Where a load goes, for one of the shaft's spots."""
    return fitted(game, load, shaft.token, spot)


def landings_for(game: Game, shaft: Shaft, load: str) -> list[Landing]:
    """The shaft's landings as a load would take them, less any ledge that is too small for it."""
    placed = [Landing(place_for(game, shaft, load, spot), route) for spot, route in shaft.landings]
    roomy = [
        one
        for one in placed[:-1]
        if has_room(game, load, one.spot) and footing(game, load, one.spot).hold != "unsupported"
    ]
    return [*roomy, placed[-1]]


def course_for(game: Game, shaft: Shaft, load: str, elevation: float, *, up: bool) -> Course:
    """The course of a load that hangs at an elevation: from the ground next above it to the ground next below."""
    landings, own = landings_for(game, shaft, load), shaft.course
    low, route = next((one for one in landings if one.spot.elevation < elevation), landings[-1])
    above = [one.spot for one in landings if one.spot.elevation > low.elevation]
    high, region = above[-1] if above else place_for(game, shaft, load, shaft.top), game.situation.regions.get(route)
    hangs = low if region and region.solid else place_for(game, shaft, load, own.path[0])
    face = (route != own.route and face_of(game, route, elevation)) or face_on(Trip(own))
    face = replace(face, bottom=low.elevation, top=high.elevation)
    back, end = (low, high) if up else (high, low)
    course = replace(
        own, route=route, name=(region or Region()).public_name, back=back, path=(hangs,), end=end, onward=()
    )
    return aimed(game, course, face, "up" if up else "down")
