"""The climbs that a token could start from where it stands, and the direction in which it would cross each."""

from collections.abc import Sequence
from math import hypot

from piton_rules.core.action.game import Game
from piton_rules.core.world import secrets
from piton_rules.core.world.border import crossings_of
from piton_rules.core.world.climb_ends import heading
from piton_rules.core.world.courses import STRIP, climb_course, first_on_grid, side_course, split, within_reach
from piton_rules.core.world.floors import face_of, ground_at
from piton_rules.core.world.ground import applies_at, drops_at, enough, level_with, spaces_between, spans
from piton_rules.core.world.surfaces import described_course
from piton_rules.model.place import Face, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course


def _over(game: Game, token: str, route: str, spot: Spot) -> bool:
    """Whether a token is in a region. A large one may have a foot over a Drop, and yet stand beside it."""
    points = len(spot.cover.get(route, ()))
    region = game.situation.regions.get(route)
    if region and region.high_ground:
        return enough(game, token, points)
    if points and region and region.drop:
        return not enough(game, token, game.token(token).points - points)
    return points > 0


def _shortest_crossing(game: Game, token: str, route: str) -> Sequence[Spot] | None:
    """The straight path that soonest crosses a region's edge. One that leads out into another Drop comes last."""
    here = game.at(token)
    inside = _over(game, token, route, here)
    lengths: list[tuple[tuple[bool, int], Sequence[Spot]]] = []
    for spots in crossings_of(game, token):
        if edge := next((spot for spot in spots if _over(game, token, route, spot) != inside), None):
            into_drop = inside and any(_over(game, token, drop, edge) for drop in drops_at(game, edge))
            lengths.append(((into_drop, round(hypot(edge.x - here.x, edge.y - here.y))), spots))
    return min(lengths, key=lambda entry: entry[0])[1] if lengths else None


def _side_course(game: Game, token: str, route: str, spots: Sequence[Spot]) -> Course | None:
    """The climb into or out of a Drop, or onto or off High ground."""
    here, region = game.at(token), game.situation.regions[route]
    inside, face = _over(game, token, route, here), face_of(game, route, here.elevation) or Face()
    end = next((spot for spot in spots if spot.snapped and _over(game, token, route, spot) != inside), None)
    at_top = level_with(here.elevation, face.top)
    if end is None or (inside and region.high_ground and not at_top):
        return None
    if inside and region.drop:
        return None if at_top else side_course(game, token, route, here, (end,), "up")
    if spaces_between(game, here, end) > game.token(token).width / game.situation.scene.grid_size + 0.5:
        return None
    if region.drop and not secrets.drop_is_known(game, route):
        return None  # Offering the way down would give it away.
    down = ground_at(game, token, replace(end, elevation=face.top), falling=True).elevation < face.top
    if not down:
        return None if at_top or region.drop else side_course(game, token, route, here, (end,), "up")
    return side_course(game, token, route, here, (end,), "down") if at_top else None


def _crossing_course(game: Game, token: str, route: str) -> Course | None:
    """The climb that the HUD offers on a region which the token is in or next to."""
    here, region = game.at(token), game.situation.regions[route]
    face = face_of(game, route, here.elevation)
    if not face or not spans(face, here.elevation) or not applies_at(game, region, here):
        return None
    spots = _shortest_crossing(game, token, route)
    if spots is None:
        return None
    start = next((index for index, spot in enumerate((here, *spots)) if route in spot.cover), None)
    if start is None or (start and not within_reach(game, here, spots[start - 1])):
        return None
    if region.drop or region.high_ground:
        return _side_course(game, token, route, spots)
    if not start:
        return heading(game, token, climb_course(game, route, face, here, (here,), ()))
    path, beyond = split((here, *spots), start, lambda spot: route in spot.cover)[1:]
    wide = max(game.token(token).width, game.token(token).height) / game.situation.scene.grid_size
    course = climb_course(game, route, face, here, path, beyond[: first_on_grid(beyond) + 1])
    if course.direction != "across" and (not beyond or spaces_between(game, path[0], path[-1]) >= STRIP + wide - 1):
        return climb_course(game, route, face, here, path[:1], ())
    return heading(game, token, course)


def climbs_near(game: Game, token: str) -> dict[str, Course]:
    """The climbs that a token could start from where it is: regions, and surfaces that were described here."""
    here = game.at(token)
    regions = game.situation.regions if game.token(token).crossings else {}
    courses = {route: course for route in regions if (course := _crossing_course(game, token, route))}
    for route, known in game.state.routes.items():
        near = known.at and within_reach(game, here, known.at)
        if near and known.face and spans(known.face, here.elevation):
            courses[route] = described_course(game, token, route, known.face)
    return courses
