"""The part of the Climb dialog that picks a route and a direction, or describes a surface that has no region."""

from dataclasses import replace

from piton_rules.core import riding
from piton_rules.core.courses import aimed, climb_course, courses_at_hand, directions, face_on
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.in_six.roll import angle_for
from piton_rules.model.place import Face
from piton_rules.model.state import Course, Direction, Trip
from piton_rules.progress import next_check, surface_form
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet

DIRECTIONS: dict[Direction, str] = {"up": "Up", "down": "Down", "across": "Across"}
ELSEWHERE = "elsewhere"
ON_THE_SPOT = "spot:"
"""Begins the name of a route that has no region."""
# Surfaces described on the spot are remembered for those who follow, up to this many on a scene.
REMEMBERED = 20


def _direction(form: Form, ways: list[Direction]) -> Direction:
    chosen = form.select("direction", "Direction", {way: DIRECTIONS[way] for way in ways})
    return next(way for way in ways if way == chosen)


def _angled(game: Game, form: Form, usual: str = "wall") -> tuple[Face, str]:
    """The in-six surface that the form describes, and the same in words."""
    angles = {name: terrain.label for name, terrain in game.pack.climb.terrains.items()}
    typed = str(form.values.get("angle", usual))
    if typed != "wall":
        angles.setdefault(typed, typed)
    angle = form.select("angle", "Surface", angles, usual)
    angle_for(game.pack, angle)
    return Face(angle=angle), angles[angle]


def _described(game: Game, form: Form, tokens: list[str]) -> dict[str, Course]:
    """The climb that the form describes, where there is no region."""
    here, scale = game.at(tokens[0]), game.unit_feet
    face, words = surface_form.describe(game, form, Face()) if next_check.on_face(game, Face()) else _angled(game, form)
    direction = _direction(form, ["up", "down", "across"] if here.elevation > 0 else ["up", "down"])
    usual = here.elevation if direction == "down" and here.elevation > 0 else 30 / scale
    typed = form.text("height", f"Distance ({game.situation.scene.units})", f"{usual:.6g}")
    length = parse_feet(typed, "Distance", scale)
    if not length:
        raise BadInputError("Distance", "must be more than 0")
    if direction == "across":
        face = replace(face, bottom=0, top=here.elevation, length=length / scale)
    else:
        bottom = here.elevation - length / scale * (direction == "down")
        face = replace(face, bottom=bottom, top=bottom + length / scale)
    form.approvals.append(f"{words}, {game.show(length)} {direction}")
    route = f"{ON_THE_SPOT}{here.x:.0f}:{here.y:.0f}:{face.bottom:.0f}"
    return {
        token: aimed(game, climb_course(game, route, face, spot, (spot,), ()), face, direction)
        for token in tokens
        if face.bottom - 1e-3 <= (spot := game.at(token)).elevation <= face.top + 1e-3
    }


def from_the_hud(game: Game, form: Form, tokens: list[str]) -> dict[str, Course]:
    at_hand = {token: courses_at_hand(game, token) for token in tokens}
    names = {route: course.name or "The surface here" for found in at_hand.values() for route, course in found.items()}
    targets = {other: game.token(other).name for other in riding.within_reach(game, form, tokens)}
    # Somebody of one's own size is more likely targeted for a fight than for a climb, so they come last.
    larger = {other: name for other, name in targets.items() if riding.is_larger(game, other, tokens[0])}
    choices = {**larger, **names, ELSEWHERE: "Something else here", **targets}
    route = form.select("route", "Route", choices) if len(choices) > 1 else ELSEWHERE
    if route == ELSEWHERE:
        return _described(game, form, tokens)
    if route in targets:
        return riding.courses_up(game, form, tokens, route)
    courses = {token: found[route] for token, found in at_hand.items() if route in found}
    lead = next(iter(courses.values()))
    for token in tokens:  # Those in line behind the leader take the same way.
        here = game.at(token)
        if token not in courses and abs(here.elevation - lead.back.elevation) < 1e-3 and _in_line(game, token, lead):
            courses[token] = lead
    return aim(game, form, courses)


def _in_line(game: Game, token: str, lead: Course) -> bool:
    here, reach = game.at(token), (len(game.action.tokens) + 1) * game.situation.scene.grid_size
    return max(abs(here.x - lead.back.x), abs(here.y - lead.back.y)) <= reach and here.level == lead.back.level


def aim(game: Game, form: Form, courses: dict[str, Course]) -> dict[str, Course]:
    """Ask which way to go, where there is more than one."""
    lead = next(iter(courses.values()))
    ways = directions(lead.face, lead.back.elevation) if lead.face else []
    if lead.end.x == lead.back.x and lead.end.y == lead.back.y and len(ways) > 1:
        ways = [way for way in ways if way != "across"]
    region = game.situation.regions.get(lead.route)
    if not lead.face or (region and region.drop) or ways == [lead.direction]:
        return courses
    direction = _direction(form, ways)
    return {
        token: aimed(game, course, course.face, direction)
        for token, course in courses.items()
        if course.face and direction in directions(course.face, course.back.elevation)
    }


def turned(game: Game, form: Form, token: str, trip: Trip) -> Trip:
    """A climber who can go no further across goes up or down from where they are."""
    here, face = game.at(token), face_on(trip)
    ways: list[Direction] = [way for way in directions(face, here.elevation) if way != "across"]
    if not ways:
        return trip
    course = replace(trip.course, back=here, path=(here,), end=here, onward=())
    return replace(trip, course=aimed(game, course, face, _direction(form, ways)), done=0)


def redescribed(game: Game, form: Form, party: dict[str, Trip], face: Face) -> dict[str, Trip]:
    """A surface that was described on the spot may change its angle part of the way up."""
    now, words = _angled(game, form, face.angle)
    if now.angle == face.angle:
        return party
    form.approvals.append(f"{words} from here on")
    face = replace(face, angle=now.angle)
    return {token: replace(trip, course=replace(trip.course, face=face)) for token, trip in party.items()}


def remember(game: Game, course: Course) -> None:
    """Keep a surface that was described on the spot, or a creature's, for those who follow."""
    if course.route in game.situation.tokens:
        riding.remember(game, course)
    elif course.route.startswith(ON_THE_SPOT) and game.route(course.route).face != course.face:
        game.set_route(course.route, replace(game.route(course.route), face=course.face, at=course.back))
        for route in [route for route, kept in game.state.routes.items() if kept.at][:-REMEMBERED]:
            game.changes.routes.setdefault(route, None)
