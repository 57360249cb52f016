"""Climbs onto and off a surface that has no region of Piton's: a floor overhead, or a roof in the next space."""

from piton_rules.core.action.game import Game
from piton_rules.core.world.border import in_bounds
from piton_rules.core.world.courses import aimed, climb_course, directions
from piton_rules.core.world.floors import ground_at, rest_on
from piton_rules.core.world.ground import SLACK, level_with, regions_at, spaces_between
from piton_rules.model.place import Face, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Direction


def _beside(game: Game, token: str) -> list[Spot]:
    return [spot for spot in game.token(token).beside if in_bounds(game, token, game.at(token), spot)]


def _standing_places(game: Game, token: str, spot: Spot) -> list[Spot]:
    """Where a token could stand on a surface, straight above or below a spot."""
    floors = [region.floor for _key, region in regions_at(game, spot) if region.floor is not None]
    grounds = [(floor, ground_at(game, token, replace(spot, elevation=floor))) for floor in floors]
    return [rest_on(game, spot, one) for floor, one in grounds if one.route and level_with(one.elevation, floor)]


def _surfaces_above(game: Game, token: str) -> list[Spot]:
    """Where a token could come out on a surface, lowest first. At one height, overhead comes before beside."""
    here = game.at(token)
    places = [place for spot in (here, *_beside(game, token)) for place in _standing_places(game, token, spot)]
    return sorted([one for one in places if one.elevation > here.elevation + SLACK], key=lambda one: one.elevation)


def _is_a_step_away(game: Game, token: str, spot: Spot) -> bool:
    here, one = game.at(token), game.token(token)
    reach = max(one.width, one.height, game.situation.scene.grid_size) + game.situation.scene.grid_size * 0.3
    return max(abs(spot.x - here.x), abs(spot.y - here.y)) <= reach


def surface_at_hand(game: Game, token: str) -> Spot | None:
    """The lowest place to stand on a surface that is over a token, or over the next space."""
    return next((spot for spot in _surfaces_above(game, token) if _is_a_step_away(game, token, spot)), None)


def _over_the_edge(game: Game, token: str, foot: Spot) -> Spot | None:
    """The space above the foot of a climb, if that is just off the surface on which a token stands."""

    def floored(spot: Spot) -> bool:
        return any(level_with(one.elevation, spot.elevation) for one in _standing_places(game, token, spot))

    off = [spot for spot in _beside(game, token) if spaces_between(game, spot, foot) < 0.5 and not floored(spot)]
    return off[0] if off and floored(game.at(token)) else None


def described_course(game: Game, token: str, route: str, face: Face, direction: Direction | None = None) -> Course:
    """A token's way over a face that has no region. It ends on any surface at the top, and leaves one by its edge."""
    here, foot = game.at(token), game.route(route).at
    direction = direction or directions(face, here.elevation)[0]
    path, beyond = (here,), list[Spot]()
    if direction == "up":
        beyond = [one for one in _surfaces_above(game, token) if level_with(one.elevation, face.top)][:1]
        if beyond and foot and not _is_a_step_away(game, token, beyond[0]):
            path = (replace(here, x=foot.x, y=foot.y),)
    elif direction == "down" and foot and (edge := _over_the_edge(game, token, foot)):
        path = (edge,)
    return aimed(game, climb_course(game, route, face, here, path, beyond), face, direction)
