"""The scene's border. What is drawn up to it goes on out of sight, so the rules choose no place beyond it."""

from collections.abc import Iterable
from itertools import takewhile

from piton_rules.core.action.game import Game
from piton_rules.model.place import Spot


def _is_on_the_map(game: Game, token: str, spot: Spot) -> bool:
    """Whether the middle of each space that a token covers is inside the border, and not on it."""
    one, scene = game.token(token), game.situation.scene
    if not (border := scene.border):
        return True
    spare = min(scene.grid_size, one.width, one.height) / 2 - 2
    sides = ((spot.x - border.x, one.width, border.width), (spot.y - border.y, one.height, border.height))
    return all(start >= -spare and start + own <= whole + spare for start, own, whole in sides)


def in_bounds(game: Game, token: str, start: Spot, spot: Spot) -> bool:
    """Whether a token may be sent from one spot to another. One that starts in the scene's padding may use that."""
    return _is_on_the_map(game, token, spot) or not _is_on_the_map(game, token, start)


def up_to_border(game: Game, token: str, spots: Iterable[Spot]) -> tuple[Spot, ...]:
    """A path from where a token is, for as long as it stays on the map."""
    here = game.at(token)
    return tuple(takewhile(lambda spot: in_bounds(game, token, here, spot), spots))


def crossings_of(game: Game, token: str) -> list[tuple[Spot, ...]]:
    return [up_to_border(game, token, spots) for spots in game.token(token).crossings.values()]
