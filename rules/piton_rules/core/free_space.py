"""Finds a token a space of its own at the end of a climb."""

from math import cos, radians, sin

from piton_rules.core.game import Game
from piton_rules.core.ground import gap, level_with
from piton_rules.core.top_side import centre_of, holds, slope_of
from piton_rules.model.place import Spot
from piton_rules.model.record import replace

_SQUARE = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
_HEX_TURN = {"hex-rows": 0, "hex-columns": 30}
# Spaces from the end of a climb within which one is looked for.
FURTHEST = 2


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


def _lie_of_the_land(game: Game, token: str, spot: Spot) -> list[tuple[bool, int | None]]:
    """For each region, whether a spot is in its box and on which side. Spots that agree in this have one ground."""
    point = centre_of(game, token, spot)
    return [
        (holds(region.box, point), (slope := slope_of(game, key)) and slope.side(point))
        for key, region in game.situation.regions.items()
        if region.box
    ]


def free_space(game: Game, token: str, spot: Spot) -> Spot:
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
                and _lie_of_the_land(game, token, beside) == land
                and not _taken(game, token, beside)
            ):
                return beside
    return spot
