"""The steps of Stairs: how high each is, and from where one can walk onto it."""

from math import dist

from piton_rules.core.action.game import Game
from piton_rules.core.world.top_side import Point, centre_of, slope_of
from piton_rules.model.place import Region, Spot, Stairs

# In grid spaces. It takes in a diagonal step, and leaves out a jump.
ONE_STEP = 1.5


def steps_of(game: Game, route: str) -> Stairs | None:
    return game.situation.regions.get(route, Region()).steps


def height_at(game: Game, route: str, point: Point, uphill: float = 0) -> float | None:
    """The height of Stairs abreast of a point, or some pixels uphill of it. None while their sides are not known."""
    steps, slope = steps_of(game, route), slope_of(game, route)
    if not steps or not slope:
        return None
    share = slope.share((point[0] + slope.uphill[0] * uphill, point[1] + slope.uphill[1] * uphill))
    return steps.top if share == 1 else steps.bottom + round((steps.top - steps.bottom) * share, 1)


def heights_passed(game: Game, token: str, route: str, on: Spot, off: Spot) -> list[float]:
    """The heights of the steps that a token passes between a spot on Stairs and one off them. Elsewhere, none."""
    slope = slope_of(game, route) if steps_of(game, route) else None
    if not slope:
        return []
    inside, outside = centre_of(game, token, on), centre_of(game, token, off)
    along_them = slope.faces(outside) or dist(inside, outside) <= ONE_STEP * game.situation.scene.grid_size
    half = max(game.token(token).width, game.token(token).height, game.situation.scene.grid_size) / 2
    points = (inside, outside) if along_them else (inside,)
    heights = [height_at(game, route, point, uphill) for point in points for uphill in (-half, half)]
    return [height for height in heights if height is not None]
