"""The wall beside a fall, the edge that a faller might grab, and hanging from it."""

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import angle_for
from piton_rules.core.world.courses import (
    climb_course,
    done_at,
    on_course,
    route_on_the_spot,
    side_course,
    within_reach,
)
from piton_rules.core.world.floors import ground_at
from piton_rules.core.world.ground import at_height, climbs_at, level_with
from piton_rules.model.place import Drop, Face, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Edge, Fall, Trip
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _

HANGING_FEET = 5
"""How far below an edge somebody hangs who has gone over it."""
_ON_PURPOSE = ("let-go", "jump", "plunge")


def is_wall(game: Game, course: Course | None) -> bool:
    """Whether somebody who comes off a course stays beside it. From an underside or a creature they do not."""
    if not course or not course.face or course.face.overhang or course.route in game.situation.tokens:
        return False
    try:
        terrain = game.pack.climb.terrains.get(angle_for(game.pack, course.face.angle))
    except BadInputError:  # House rules have dropped its terrain since the climb began.
        return False
    return not (terrain and terrain.underside)


def _needs(game: Game, token: str, what: str) -> bool:
    features = [game.pack.features.get(key) for key in game.character(token).features]
    return any(feature and feature.needs == what for feature in features)


def _could_grab(game: Game, fall: Fall) -> bool:
    pushed = game.action.kind == "plunge" and game.action.gm
    on_purpose = fall.jumped or (game.action.kind in _ON_PURPOSE and not pushed)
    return not on_purpose and _needs(game, fall.token, "edge")


def _dc(game: Game, token: str, trip: Trip) -> int:
    """A ladder is climbed with no roll under any rules, so the world's say what it takes to grab one."""
    region = game.situation.regions.get(trip.course.route)
    if region and region.stairs and region.stairs.ladder:
        return game.rules_for(Face()).ladder_dc(game)
    return game.rules(trip).climb_dc(game, token, trip)


def off_climb(game: Game, fall: Fall, trip: Trip) -> Fall:
    """A fall from a climb, with the holds where the climber was."""
    if not trip.course.face or trip.anchor or game.rules(trip).own_catch or not _could_grab(game, fall):
        return fall
    return replace(fall, edge=Edge(trip, game.at(fall.token), _dc(game, fall.token, trip)))


def _way_back_up(game: Game, fall: Fall, stood: Spot) -> Course | None:
    """The climb from where a fall ends to the ground that it began on."""
    token, regions = fall.token, game.situation.regions
    for route in climbs_at(game, fall.to):
        if (face := regions[route].climb) and level_with(face.top, stood.elevation):
            return climb_course(game, route, face, fall.to, (fall.to,), (stood,))
    pit, hill = ground_at(game, token, fall.to, falling=True).route, ground_at(game, token, stood).route
    if pit in regions and regions[pit].drop:
        return side_course(game, token, pit, fall.to, (stood,), "up")
    if hill in regions and regions[hill].high_ground:
        return side_course(game, token, hill, fall.to, (stood,), "up")
    return None


def over_edge(game: Game, fall: Fall, stood: Spot) -> Fall:
    """A fall from the spot after one where the token stood, with the edge between them."""
    if not level_with(stood.elevation, fall.to.elevation + fall.height):
        return fall
    if _needs(game, fall.token, "wall"):
        fall = replace(fall, by_wall=fall.by_wall or is_wall(game, _way_back_up(game, fall, stood)))
    if not _could_grab(game, fall):
        return fall
    way, floor = _way_back_up(game, fall, stood), ground_at(game, fall.token, stood)
    beside = within_reach(game, stood, fall.to) and (stood.x, stood.y) != (fall.to.x, fall.to.y)
    if not way and beside and floor.sure and level_with(floor.elevation, stood.elevation):
        return at_edge(game, fall, stood)
    return _with_edge(game, fall, stood, way)


def at_edge(game: Game, fall: Fall, top: Spot) -> Fall:
    """A fall beside some ground, with that ground's edge. Where no region has a side there, it is a plain wall."""
    found = _with_edge(game, fall, top, _way_back_up(game, fall, top))
    if found.edge:
        return found
    foot, face = fall.to, Face(traits=Drop().traits, bottom=fall.to.elevation, top=top.elevation)
    course = climb_course(game, route_on_the_spot(foot, face), face, foot, (foot,), (top,))
    return _with_edge(game, fall, top, replace(course, landing=fall.landing, extra=fall.extra))


def _with_edge(game: Game, fall: Fall, stood: Spot, course: Course | None) -> Fall:
    if not course or course.direction != "up" or not level_with(course.end.elevation, stood.elevation):
        return fall
    at = at_height(
        game, fall.to, stood.elevation - min(HANGING_FEET / game.unit_feet, (stood.elevation - fall.to.elevation) / 2)
    )
    trip = Trip(replace(course, onward=()), done=done_at(course, at.elevation), came_from="air")
    if not on_course(game, trip, at):
        return fall
    return replace(fall, edge=Edge(trip, at, _dc(game, fall.token, trip)))


def hang(game: Game, fall: Fall) -> Fall:
    """Put a faller on the route at their edge, to go on from there. It gives the fall as far as it went."""
    if not (edge := fall.edge):
        return fall
    token, trip = fall.token, edge.trip
    game.move(token, edge.at, "displace")
    if trip.stage == "waiting":
        trip = game.rules(trip).read_member(game, Form({}, drawn=False), token, replace(trip, thread=game.thread))
    game.set_trip(token, replace(trip, stage="paused"))
    game.resting.append(token)
    height = edge.at.elevation - fall.to.elevation
    game.say(token, _("Hangs on, {distance} up.", distance=game.show(height * game.unit_feet)), "good")
    return replace(fall, height=max(0, fall.height - height), to=edge.at, landing="hard", extra="", edge=None, onto=())
