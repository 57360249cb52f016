"""Which side of a Climb or of Stairs is the top: as the GM says, or else as High ground or a token shows."""

from math import cos, floor, hypot, radians, sin
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.world.ground import level_with
from piton_rules.model.place import Box, Region, Spot
from piton_rules.model.record import replace

Point = tuple[float, float]
_COMPASS: dict[str, Point] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
# A region that covers less of its box than this is bent or a ring, and has no two sides.
STRAIGHT = 0.5


class Slope(NamedTuple):
    """A box seen from its foot: how far it reaches uphill and to either side of its centre, in pixels."""

    centre: Point
    uphill: Point
    reach: float
    breadth: float

    def offset(self, point: Point) -> Point:
        """How far a point is uphill of the centre, and how far to one side."""
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        return x * self.uphill[0] + y * self.uphill[1], abs(x * self.uphill[1] - y * self.uphill[0])

    def side(self, point: Point) -> int:
        """1 beyond the top edge, -1 beyond the foot, and 0 between the two."""
        along = self.offset(point)[0]
        return (along >= self.reach) - (along <= -self.reach)

    def faces(self, point: Point) -> bool:
        """Whether a point is straight above or below it, and not past one of its ends."""
        return self.offset(point)[1] <= self.breadth

    def share(self, point: Point) -> float:
        """How far up it a point is, from 0 to 1."""
        return min(1, max(0, 0.5 + self.offset(point)[0] / (2 * self.reach))) if self.reach else 0.5


def centre_of(game: Game, token: str, spot: Spot) -> Point:
    return spot.x + game.token(token).width / 2, spot.y + game.token(token).height / 2


def _slopes(box: Box) -> list[Slope]:
    """The four ways in which a box could slope."""
    x, y, centre, across, down = cos(radians(box.angle)), sin(radians(box.angle)), (box.x, box.y), box.width, box.height
    return [
        Slope(centre, (sign * dx, sign * dy), reach / 2, breadth / 2)
        for dx, dy, reach, breadth in ((x, y, across, down), (-y, x, down, across))
        for sign in (1, -1)
    ]


def _beyond(slope: Slope, point: Point) -> float:
    return slope.offset(point)[0] - slope.reach


def holds(box: Box, point: Point, margin: float = 0) -> bool:
    return all(_beyond(slope, point) <= margin for slope in _slopes(box))


def lies_within(box: Box, outer: Box | None) -> bool:
    """Whether a box is inside another, and clear of its edges."""
    edges = [(box.x + one.uphill[0] * one.reach, box.y + one.uphill[1] * one.reach) for one in _slopes(box)]
    return outer is not None and all(holds(outer, edge, -1) for edge in edges)


def distance_to(box: Box, point: Point) -> float:
    return hypot(*[max(0, _beyond(slope, point)) for slope in _slopes(box)])


def drawn_into(box: Box, point: Point, depth: float) -> Point:
    """The nearest point that is some way inside each edge of a box, or else on its middle line."""
    x, y = point
    for slope in _slopes(box):
        out = max(0, _beyond(slope, point) + min(depth, slope.reach))
        x, y = x - slope.uphill[0] * out, y - slope.uphill[1] * out
    return x, y


def _rising_to(box: Box, point: Point) -> Slope:
    """The slope whose top edge a point is furthest beyond."""
    return max(_slopes(box), key=lambda slope: _beyond(slope, point))


def _opposite(box: Box, point: Point) -> Point:
    return 2 * box.x - point[0], 2 * box.y - point[1]


def _meets_hill(game: Game, region: Region, slope: Slope, end: int = 1) -> bool:
    """Whether High ground as high as a region's top lies just beyond the top edge of a slope or, with -1, its foot."""
    ends, far = region.stairs or region.climb, end * (slope.reach + game.situation.scene.grid_size / 2)
    point = slope.centre[0] + slope.uphill[0] * far, slope.centre[1] + slope.uphill[1] * far
    return ends is not None and any(
        hill.high_ground and hill.box and level_with(hill.high_ground.top, ends.top) and holds(hill.box, point)
        for hill in game.situation.regions.values()
    )


def _lies_as_usual(region: Region, slope: Slope) -> bool:
    """Stairs usually rise along their length, and a Climb across its strip."""
    return slope.reach >= slope.breadth if region.steps else slope.reach <= slope.breadth


def slope_of(game: Game, route: str) -> Slope | None:
    """None while it is not known."""
    region, foot = game.situation.regions[route], game.route(route).at
    if not region.box or region.box.filled < STRAIGHT or region.top_side == "none":
        return None
    if region.top_side:
        x, y = _COMPASS[region.top_side]
        return max(_slopes(region.box), key=lambda slope: slope.uphill[0] * x + slope.uphill[1] * y)
    usual = [slope for slope in _slopes(region.box) if _lies_as_usual(region, slope)]
    to_hills = [one for one in usual if _meets_hill(game, region, one) and not _meets_hill(game, region, one, -1)]
    if len(to_hills) == 1:
        return to_hills[0]
    half = game.situation.scene.grid_size / 2
    return _rising_to(region.box, _opposite(region.box, (foot.x + half, foot.y + half))) if foot else None


def top_is_drawn(game: Game, route: str) -> bool:
    """Whether the map shows where the top of a Climb ends: it stands alone, or leads onto High ground."""
    region, slope = game.situation.regions[route], slope_of(game, route)
    possible = [slope] if slope or not region.box else _slopes(region.box)
    return region.top_side == "none" or any(
        one and (slope or _lies_as_usual(region, one)) and _meets_hill(game, region, one) for one in possible
    )


def slope_shown_by(game: Game, route: str, point: Point, *, top: bool) -> Slope | None:
    """How a region would slope, if a point outside it were on its top side or its low side."""
    region, size = game.situation.regions[route], game.situation.scene.grid_size
    if not region.box or region.box.filled < STRAIGHT or holds(region.box, point):
        return None
    above = point if top else _opposite(region.box, point)
    usual = max((one for one in _slopes(region.box) if _lies_as_usual(region, one)), key=lambda s: _beyond(s, above))
    slope = _rising_to(region.box, above)
    # No flight of steps is one space long and many wide, so that token has come to its side.
    from_the_side = region.steps and 2 * slope.reach <= size < (region.steps.top - region.steps.bottom) * _scale(game)
    return usual if usual.side(above) > 0 or from_the_side else slope


def _scale(game: Game) -> float:
    """Pixels in one of the scene's units."""
    return game.situation.scene.grid_size / game.situation.scene.grid_distance


def learn(game: Game, route: str, point: Point, *, top: bool) -> None:
    """Note that a point outside a region is on its top side or its low side, unless that is known already.

    A token that contradicts an earlier one is believed, since a wall can be climbed from both sides. So is one that
    faces a Climb, if the earlier came to the end of its strip.
    """
    region, known = game.situation.regions[route], slope_of(game, route)
    shown = None if region.top_side else slope_shown_by(game, route, point, top=top)
    if not shown:
        return
    better = known and not region.steps and _lies_as_usual(region, shown) and not _lies_as_usual(region, known)
    if known and not better and known.side(point) != (-1 if top else 1):
        return
    half = game.situation.scene.grid_size / 2
    x, y = (at - way * (shown.reach + half) - half for at, way in zip(shown.centre, shown.uphill, strict=True))
    game.set_route(route, replace(game.route(route), at=Spot(round(x), round(y))))


def at_foot_of(game: Game, token: str, route: str, spot: Spot, low: Point) -> Spot:
    """The nearest space off a Climb on its low side. Where that is not known, it is the side that `low` is on."""
    box, size = game.situation.regions[route].box, game.situation.scene.grid_size
    if not box:
        return spot
    slope = slope_of(game, route) or _rising_to(box, _opposite(box, low))
    spaces = floor((slope.offset(centre_of(game, token, spot))[0] + slope.reach) / size) + 1
    x, y = (at - round(way * spaces) * size for at, way in zip((spot.x, spot.y), slope.uphill, strict=True))
    return replace(spot, x=x, y=y, cover={key: points for key, points in spot.cover.items() if key != route})
