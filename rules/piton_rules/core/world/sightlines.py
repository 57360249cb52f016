"""Whether hills and floors hide a fall from somebody."""

from math import hypot, inf

from piton_rules.core.action.game import Game
from piton_rules.core.world.ground import SLACK
from piton_rules.core.world.top_side import centre_of
from piton_rules.model.sight import Screen
from piton_rules.model.state import Fall
from piton_rules.text.lengths import EPSILON

NEAR_ENOUGH = 1.5
"""In grid spaces: how far from a fall a line may end, and still tell of it."""


def _tall(game: Game, token: str) -> float:
    """A creature is taken to be as tall as its token is wide."""
    scene = game.situation.scene
    return game.token(token).width / scene.grid_size * scene.grid_distance


def _shadow(eye: float, screen: Screen) -> tuple[float, float]:
    """The lowest and highest elevations that a screen hides at the end of its line."""
    low, high = sorted(eye + (screen.elevation - eye) / max(share, EPSILON) for share in (screen.near, screen.far))
    return -inf if screen.solid else low, high


def ground_hides(game: Game, token: str, fall: Fall) -> bool:
    """Whether a token has no clear line to any part of a faller, anywhere on their way down."""
    x, y = centre_of(game, fall.token, fall.to)
    line = min(game.token(token).sightlines, key=lambda one: hypot(one.x - x, one.y - y), default=None)
    if not line or hypot(line.x - x, line.y - y) > NEAR_ENOUGH * game.situation.scene.grid_size:
        return False
    # A little under the top of the head, so that the eyes are below a ceiling that it touches.
    eye, hidden_to = game.at(token).elevation + _tall(game, token) - SLACK, fall.to.elevation
    for low, high in sorted(_shadow(eye, screen) for screen in line.screens):
        if low <= hidden_to + SLACK:
            hidden_to = max(hidden_to, high)
    return hidden_to >= fall.to.elevation + fall.height + _tall(game, fall.token)
