"""The part of the Climb dialog that picks a route and a direction, or describes a surface that has no region."""

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.world import secrets
from piton_rules.core.world.climb_ends import heading, ways_open
from piton_rules.core.world.courses import ON_THE_SPOT, aimed, directions, face_on, route_on_the_spot, show_sides
from piton_rules.core.world.fitting import fitted_course
from piton_rules.core.world.floors import ground_at
from piton_rules.core.world.ground import level_with
from piton_rules.core.world.nearby_climbs import climbs_near
from piton_rules.core.world.surfaces import described_course, surface_at_hand
from piton_rules.dialogs import creature_picker
from piton_rules.model.place import Face
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Direction, Trip
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import for_a_box, parse_feet
from piton_rules.text.messages import N_, _, listed

DIRECTIONS: dict[Direction, str] = {"up": N_("Up"), "down": N_("Down"), "across": N_("Across")}
DISTANCES = {"up": N_("{distance} up"), "down": N_("{distance} down"), "across": N_("{distance} across")}
ELSEWHERE = "elsewhere"
# Surfaces described on the spot are remembered for those who follow, up to this many on a scene.
REMEMBERED = 20


def _direction(form: Form, open_to: list[Direction]) -> Direction:
    chosen = form.select("direction", _("Direction"), {one: _(DIRECTIONS[one]) for one in open_to})
    return next(one for one in open_to if one == chosen)


def _length(typed: str, scale: float) -> float:
    if feet := parse_feet(typed, N_("Distance"), scale):
        return feet
    raise BadInputError(N_("Distance"), _("must be more than 0"))


def _usual_distance(game: Game, token: str, direction: Direction) -> float:
    """In the scene's units: up to the lowest surface overhead or in the next space, or down to 0."""
    height = game.at(token).elevation
    if direction == "up" and (above := surface_at_hand(game, token)):
        return above.elevation - height
    return height if direction == "down" and height > 0 else 30 / game.unit_feet


def _after_the_leader(game: Game, courses: dict[str, Course]) -> dict[str, Course]:
    """Where the first climbs onto a surface, those in line who would end in the air take the same way."""

    def lands(token: str) -> bool:
        end = courses[token].end
        return level_with(ground_at(game, token, end).elevation, end.elevation)

    first, lead = next(iter(courses.items()))
    if lead.direction != "up" or not lands(first):
        return courses
    level = [token for token, course in courses.items() if level_with(course.back.elevation, lead.back.elevation)]
    behind = [token for token in level if not lands(token) and _in_line(game, token, lead)]
    return courses | {token: fitted_course(game, token, first, lead) or courses[token] for token in behind}


def _described(game: Game, form: Form, tokens: list[str]) -> dict[str, Course]:
    """The climb that the form describes, where there is no region."""
    here, scale = game.at(tokens[0]), game.unit_feet
    face, words = game.rules_for(Face()).describe_face(game, form, Face())
    direction = _direction(form, ["up", "down", "across"] if here.elevation > 0 else ["up", "down"])
    usual = _usual_distance(game, tokens[0], direction)
    typed = form.text("height", _("Distance ({unit})", unit=game.situation.scene.units), for_a_box(usual))
    length = form.attempt(lambda: _length(typed, scale)) or usual * scale
    if direction == "across":
        face = replace(face, bottom=0, top=here.elevation, length=length / scale)
    else:
        bottom = here.elevation - length / scale * (direction == "down")
        face = replace(face, bottom=bottom, top=bottom + length / scale)
    form.approvals.append(listed([words, _(DISTANCES[direction], distance=game.show(length))]))
    route = route_on_the_spot(here, face)
    courses = {
        token: described_course(game, token, route, face, direction)
        for token in tokens
        if face.bottom - 1e-3 <= game.at(token).elevation <= face.top + 1e-3
    }
    return _after_the_leader(game, courses)


def from_the_hud(game: Game, form: Form, tokens: list[str]) -> dict[str, Course]:
    at_hand = {token: climbs_near(game, token) for token in tokens}
    names = {route: one.name or _("The surface here") for found in at_hand.values() for route, one in found.items()}
    # In a fight somebody is always targeted, which beside a wall is no sign of wanting to climb them.
    creatures = creature_picker.within_reach(game, form, tokens, hint=not names)
    targets = {other: secrets.offered_name(game, other) for other in creatures}
    # Somebody of one's own size is more likely targeted for a fight than for a climb, so they come last.
    larger = {other: name for other, name in targets.items() if creature_picker.is_larger(game, other, tokens[0])}
    choices = {**larger, **names, ELSEWHERE: _("Something else here"), **targets}
    route = form.select("route", _("Route"), choices) if len(choices) > 1 else ELSEWHERE
    if route == ELSEWHERE:
        return _described(game, form, tokens)
    if route in targets:
        return creature_picker.courses_up(game, form, tokens, route)
    courses = {token: found[route] for token, found in at_hand.items() if route in found}
    first, lead = next(iter(courses.items()))
    for token in tokens:  # Those in line behind the leader take the same way.
        here = game.at(token)
        follows = token not in courses and abs(here.elevation - lead.back.elevation) < 1e-3
        if follows and _in_line(game, token, lead) and (course := fitted_course(game, token, first, lead)):
            courses[token] = course
    return aim(game, form, courses)


def joining(game: Game, tokens: list[str], first: str, lead: Course) -> dict[str, Course]:
    """The courses of those who are selected with somebody who waits at a climb, and stand at the same end of it."""
    if not lead.face or lead.route not in game.situation.regions:
        return {}
    level = [token for token in tokens if abs(game.at(token).elevation - lead.back.elevation) < 1e-3]
    found = {
        token: climbs_near(game, token).get(lead.route) or fitted_course(game, token, first, lead)
        for token in level
        if _in_line(game, token, lead)
    }
    return {token: course for token, course in found.items() if course and course.direction == lead.direction}


def _in_line(game: Game, token: str, lead: Course) -> bool:
    here, reach = game.at(token), (len(game.action.tokens) + 1) * game.situation.scene.grid_size
    return max(abs(here.x - lead.back.x), abs(here.y - lead.back.y)) <= reach and here.level == lead.back.level


def aim(game: Game, form: Form, courses: dict[str, Course]) -> dict[str, Course]:
    """Ask which way to go, where there is more than one."""
    first, lead = next(iter(courses.items()))
    open_to = ways_open(game, first, lead)
    if open_to == [lead.direction]:
        return courses
    direction = _direction(form, open_to)
    return {
        token: heading(game, token, course, direction)
        for token, course in courses.items()
        if direction in ways_open(game, token, course)
    }


def turned(game: Game, form: Form, token: str, trip: Trip) -> Trip:
    """A climber who can go no further across goes up or down from where they are."""
    here, face = game.at(token), face_on(trip)
    open_to: list[Direction] = [one for one in directions(face, here.elevation) if one != "across"]
    if not open_to:
        return trip
    course = replace(trip.course, back=here, path=(here,), end=here, onward=())
    return replace(trip, course=aimed(game, course, face, _direction(form, open_to)), done=0)


def redescribed(game: Game, form: Form, party: dict[str, Trip], lead: Trip) -> dict[str, Trip]:
    """A surface that was described on the spot may change part of the way up."""
    face, words = game.rules(lead).describe_face(game, form, face_on(lead))
    if face == lead.course.face:
        return party
    form.approvals.append(_("{surface} from here on", surface=words))
    return {token: replace(trip, course=replace(trip.course, face=face)) for token, trip in party.items()}


def _describe_for_all(game: Game, described: Course) -> None:
    """Those who are on a route already meet its surface as it has just been described, over their own heights."""
    for token, trip in game.trips().items():
        own = trip.course.face
        if own and described.face and trip.course.route == described.route:
            face = replace(described.face, rules=own.rules, bottom=own.bottom, top=own.top, length=own.length)
            if face != own:
                game.set_trip(token, replace(trip, course=replace(trip.course, face=face)))


def _forget_old_surfaces(game: Game) -> None:
    """Only surfaces that were described on the spot go, and none that is in use, roped or damaged."""
    in_use = {trip.course.route for trip in game.trips().values()} | {one.route for one in game.items().values()}
    for route in [route for route in game.state.routes if route.startswith(ON_THE_SPOT)][:-REMEMBERED]:
        if route not in in_use and not game.route(route).rope and not game.route(route).damaged:
            game.changes.routes.setdefault(route, None)


def remember(game: Game, token: str, course: Course) -> None:
    """Keep a surface that was described on the spot, or a creature's, for those who follow and those who are on it."""
    if course.route in game.situation.tokens:
        creature_picker.remember(game, course)
        _describe_for_all(game, course)
    elif course.route in game.situation.regions:
        show_sides(game, token, course.route, course.back)
    elif course.route.startswith(ON_THE_SPOT) and game.route(course.route).face != course.face:
        game.set_route(course.route, replace(game.route(course.route), face=course.face, at=course.back))
        _describe_for_all(game, course)
        _forget_old_surfaces(game)
