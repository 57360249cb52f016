"""Finds a token a space of its own, as at the end of a climb."""

from math import cos, radians, sin

from piton_rules.core.action.game import Game
from piton_rules.core.world.border import in_bounds
from piton_rules.core.world.floors import ground_at
from piton_rules.core.world.ground import gap, level_with
from piton_rules.core.world.stairs import height_at
from piton_rules.core.world.top_side import centre_of, holds, slope_of
from piton_rules.model.place import Spot
from piton_rules.model.record import replace

_SQUARE = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
_HEX_TURN = {"hex-rows": 0, "hex-columns": 30}
# Spaces from the end of a climb within which one is looked for.
FURTHEST = 2
# A wider token is tried at only this many places along each side.
MOST_SPACES = 4


def _steps(game: Game) -> tuple[tuple[float, float], ...]:
    """A step to each neighbouring space, in grid spaces."""
    if (turn := _HEX_TURN.get(game.situation.scene.grid)) is None:
        return _SQUARE
    return tuple((cos(radians(turn + 60 * side)), sin(radians(turn + 60 * side))) for side in range(6))


def _taken(game: Game, token: str, spot: Spot) -> bool:
    return any(
        other != token
        and one.actor
        and not one.hidden
        and level_with(game.at(other).elevation, spot.elevation)
        and gap(game, token, spot, other) < 0.7
        for other, one in game.situation.tokens.items()
    )


def _feet_along(length: float, size: float) -> list[float]:
    """A pixel or two either side of the middle of each space, so that a token on an edge counts as on both sides."""
    spaces = min(MOST_SPACES, max(1, round(length / size)))
    return [((space + 0.5) / spaces - 0.5) * length + side for space in range(spaces) for side in (-2, 2)]


def _lie_of_the_land(game: Game, token: str, spot: Spot) -> list[object]:
    """How a token at a spot lies to each region's box. Spots that agree in this have one ground."""
    one, (x, y), size = game.token(token), centre_of(game, token, spot), game.situation.scene.grid_size
    feet = [(x + dx, y + dy) for dx in _feet_along(one.width, size) for dy in _feet_along(one.height, size)]
    land: list[object] = []
    for key, region in game.situation.regions.items():
        inside = [holds(region.box, foot) for foot in feet] if region.box else []
        side = (slope := slope_of(game, key)) and slope.side((x, y))
        land += [inside, side, any(inside) and height_at(game, key, (x, y))]
    return land


def _free_space(game: Game, token: str, spot: Spot) -> Spot:
    """A spot or, if somebody is there, the nearest free one on the same ground."""
    if not _taken(game, token, spot):
        return spot
    land, size = _lie_of_the_land(game, token, spot), game.situation.scene.grid_size
    reach = max(1, round(game.token(token).width / size))
    for spaces in range(reach, reach + FURTHEST):
        for x, y in _steps(game):
            beside = replace(spot, x=round(spot.x + x * spaces * size), y=round(spot.y + y * spaces * size))
            if (
                min(beside.x, beside.y) >= 0
                and in_bounds(game, token, spot, beside)
                and _lie_of_the_land(game, token, beside) == land
                and not _taken(game, token, beside)
            ):
                return beside
    return spot


def step_aside(game: Game, token: str, spot: Spot) -> None:
    """Walk a token to a spot, or to a free space near it. The rules know of no walls, so one may stop it short."""
    game.move(token, _free_space(game, token, spot), "walk", walls=True)


def space_under(game: Game, token: str, larger: str, spot: Spot) -> Spot:
    """The part of a larger token's space that has the ground on which that one rests. Some of it may overhang."""
    size, theirs, theirs_on = game.situation.scene.grid_size, game.token(larger), ground_at(game, larger, spot)
    across, feet = max(1, round(theirs.width / size)), tuple(range(game.token(token).points))
    level = []
    for point in range(theirs.points) if game.situation.scene.grid == "square" and len(feet) == 1 else ():
        cover = {key: feet for key, points in spot.cover.items() if point in points}
        part = replace(spot, x=spot.x + point % across * size, y=spot.y + point // across * size, cover=cover)
        floor = ground_at(game, token, part)
        level += [(floor.route != theirs_on.route, part)] * level_with(floor.elevation, spot.elevation)
    return min(level, key=lambda entry: entry[0])[1] if level else spot
