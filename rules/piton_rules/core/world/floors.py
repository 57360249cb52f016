"""The height of the ground: under a token, round a region, and at the two ends of what there is to climb."""

from collections.abc import Iterator
from math import hypot, inf
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.world.ground import (
    FLOORED,
    SLACK,
    applies_at,
    at_height,
    between,
    enough,
    level_with,
    own_rim,
    passages_at,
    regions_at,
    strip_of,
)
from piton_rules.core.world.stairs import height_at
from piton_rules.core.world.top_side import Point, centre_of, distance_to, holds, lies_within, slope_of, top_is_drawn
from piton_rules.model.place import Drop, Face, Region, Spot, Stairs
from piton_rules.model.record import replace


class Ground(NamedTuple):
    """What a token would come to rest on. It is above a token that is in the rock."""

    elevation: float
    route: str = ""
    """The region that it belongs to, if any."""
    sure: bool = True
    """Otherwise it is only assumed, and the map may well show something else there."""


def _area(region: Region) -> float:
    return region.box.width * region.box.height * region.box.filled if region.box else inf


def _enclosing(game: Game, region: Region) -> Iterator[tuple[str, Region]]:
    """The larger hills and Drops that a region lies in, innermost first."""
    for key, other in sorted(game.situation.regions.items(), key=lambda entry: _area(entry[1])):
        larger = (other.high_ground or other.drop) and other.box and _area(other) > _area(region)
        same_level = not (region.levels and other.levels) or set(region.levels) & set(other.levels)
        if larger and same_level and other.box and region.box and holds(other.box, (region.box.x, region.box.y)):
            yield key, other


def _cliffs_round(game: Game, point: Point) -> list[tuple[str, Face, int | None]]:
    """Each Climb, nearest first, with the side of it that a point is on. None means that its sides are not known.

    Where its top is drawn, all unmarked ground is on its low side.
    """
    found = [
        (distance_to(region.box, point), key, face)
        for key, region in game.situation.regions.items()
        if region.box and (face := strip_of(game, region)) and face.top > face.bottom
    ]
    return [(key, face, _side_of(game, key, point)) for _far, key, face in sorted(found)]


def _side_of(game: Game, route: str, point: Point) -> int | None:
    return -1 if top_is_drawn(game, route) else (slope := slope_of(game, route)) and slope.side(point)


def rim_of(game: Game, route: str, elevation: float | None = None) -> Ground:
    """A Drop's rim: as set, or else the ground round it.

    Beside a Climb, whose ground may end anywhere, the `elevation` of a token at the Drop says which ground that is.
    """
    region = game.situation.regions[route]
    drop, own = region.drop or Drop(), own_rim(game, region, region.drop or Drop())
    if drop.rim is not None or not region.box:
        return Ground(own)
    for key, other in _enclosing(game, region):
        if other.high_ground and not other.hollow and between(region.bottom, region.top, other.high_ground.top):
            return Ground(other.high_ground.top, key)
        # Of two Drops with one rim, the deeper is the floor. One that would so be lost is dug in the other's floor.
        if other.drop and 0 < drop.depth <= other.drop.depth and lies_within(region.box, other.box):
            outer = rim_of(game, key, elevation)
            if elevation is not None and not between(outer.elevation - other.drop.depth, outer.elevation, elevation):
                outer = rim_of(game, key, elevation + drop.depth)  # The token is below the outer floor.
            return Ground(outer.elevation - other.drop.depth, key)
    known, possible = [], []
    for key, face, side in _cliffs_round(game, (region.box.x, region.box.y)):
        if side:
            known.append(Ground(face.top if side > 0 else face.bottom, key))
        elif side is None and not known:  # A nearer Climb has told which ground this is.
            possible += [Ground(face.top, key), Ground(face.bottom, key)]
    if possible and elevation is not None and _leads_to_hill(game, region, elevation):
        possible = []  # The hill accounts for the token's height.
    rims = [one for one in (*known, Ground(own), *possible) if between(region.bottom, region.top, one.elevation)]
    if elevation is not None:
        at_an_end = [
            one for one in rims if any(level_with(one.elevation - down, elevation) for down in (0, drop.depth))
        ]
        rims = (
            at_an_end or [one for one in rims if between(one.elevation - drop.depth, one.elevation, elevation)] or rims
        )
    return rims[0] if rims else Ground(own)


def _foot_of_hill(game: Game, region: Region, top: float) -> float:
    for key, other in _enclosing(game, region):
        floor = other.high_ground.top if other.high_ground else (face_of(game, key) or Face()).bottom
        if floor < top:
            return floor
    return min(top, own_rim(game, replace(region, floored=()), Drop()))


def face_of(game: Game, route: str, elevation: float | None = None) -> Face | None:
    """What there is to climb on a route. A Drop and High ground have their sides."""
    region = game.situation.regions.get(route)
    if region is None:
        return game.route(route).face
    if region.drop:
        return region.drop.sides(rim_of(game, route, elevation).elevation)
    if region.high_ground:
        return replace(region.high_ground, bottom=_foot_of_hill(game, region, region.high_ground.top))
    return strip_of(game, region)


def is_covered(game: Game, route: str) -> bool:
    """Whether a Drop is a trap whose cover is still on."""
    drop = game.situation.regions[route].drop
    return bool(drop and drop.depth and drop.chance < 100 and not game.route(route).sprung)


def _base(game: Game, elevation: float) -> float | None:
    """The floor of the highest level that is no higher than an elevation."""
    floors = [level.bottom for level in game.situation.scene.levels if level.bottom is not None] or [0]
    return max([floor for floor in floors if floor <= elevation + SLACK], default=None)


def lowest_base(game: Game) -> float:
    return min([level.bottom for level in game.situation.scene.levels if level.bottom is not None], default=0)


def _leads_to_hill(game: Game, region: Region, top: float) -> bool:
    """Whether High ground shows where the ground at some height beside a region ends."""
    box = region.box
    return box is not None and any(
        level_with(hill.high_ground.top, top)
        and distance_to(hill.box, (box.x, box.y)) <= hypot(box.width, box.height) / 2
        for hill in game.situation.regions.values()
        if hill.high_ground and hill.box and not hill.hollow
    )


def _beside_stairs(game: Game, route: str, steps: Stairs, point: Point, side: int) -> float:
    """The height of the unmarked ground next to Stairs."""
    region = game.situation.regions[route]
    if side > 0 and not _leads_to_hill(game, region, steps.top):
        return steps.top
    if pit := next((key for key, other in _enclosing(game, region) if other.drop), ""):
        return rim_of(game, pit, steps.top).elevation
    if any(on == 1 and level_with(face.top, steps.top) for _key, face, on in _cliffs_round(game, point)[:1]):
        return steps.top
    # Steps that lead down from the lowest floor are cut into it.
    return steps.bottom if side < 0 else max(steps.bottom, min(steps.top, lowest_base(game)))


def _outside_hill(game: Game, region: Region, face: Face) -> float:
    """The height of the open ground beside High ground. That may reach the edge of a Drop or a hill that it lies in."""
    for key, outer in reversed(list(_enclosing(game, region))):
        if sides := face_of(game, key):
            return sides.top if outer.drop else sides.bottom
    return face.bottom


def _just_left(game: Game, spot: Spot, point: Point, was: Ground, height: float) -> Ground | None:
    """What lies beyond the ground that a token at a height has just been on, or over."""
    region = game.situation.regions.get(was.route)
    if region is None:
        return None
    if region.floor is not None:
        return Ground(min(lowest_base(game), was.elevation)) if level_with(was.elevation, height) else None
    face, slope = face_of(game, was.route, height), slope_of(game, was.route)
    if region.steps:
        if not slope or not level_with(was.elevation, height):
            return None
        return Ground(_beside_stairs(game, was.route, region.steps, point, slope.side(point)))
    if face is None:
        return None
    if region.high_ground:
        return Ground(_outside_hill(game, region, face)) if level_with(was.elevation, height) else None
    if region.drop:
        floors = (0, *(level.bottom or 0 for level in game.situation.scene.levels))
        to_a_level = any(level_with(floor, height) for floor in floors) and not rim_of(game, was.route, height).route
        opens = to_a_level or passages_at(game, spot)
        return Ground(face.top) if was.sure and face.bottom - SLACK <= height < face.top - SLACK and not opens else None
    side = _side_of(game, was.route, point) or 0
    if side < 0 and level_with(face.top, height):
        return Ground(face.bottom, was.route)
    return (
        Ground(face.top, was.route)
        if side > 0 and was.sure and height < face.top - SLACK and was.elevation < face.top
        else None
    )


def _open_ground(game: Game, token: str, spot: Spot, was: Ground | None) -> Ground:
    """The ground outside every region. Beside a Climb it is taken to be at the height of that side."""
    height, point = spot.elevation, centre_of(game, token, spot)
    if was and (beyond := _just_left(game, spot, point, was, height)):
        return beyond
    base = _base(game, height)
    if base is not None and level_with(base, height):
        return Ground(base, sure=False)
    floors = [] if base is None else [Ground(base, sure=False)]
    for key, face, side in _cliffs_round(game, point):
        # Somebody who is flying shows nothing about which side is the top.
        on_top = side == 1 or (not side and level_with(face.top, height) and spot.action != "fly")
        floor = face.top if on_top and face.top <= height + SLACK else face.bottom
        if floor <= height + SLACK and applies_at(game, game.situation.regions[key], spot):
            floors.append(Ground(floor, key, sure=False))
    return max(floors, key=lambda floor: floor.elevation, default=Ground(height, sure=False))


def _solid(game: Game, token: str, spot: Spot, route: str, under: Ground | None, falling: bool) -> Ground | None:
    """The ground that one region gives at a point, over that of the larger regions there."""
    region, height = game.situation.regions[route], spot.elevation
    in_drop = under is not None and game.situation.regions[under.route].drop is not None
    if region.steps:
        step = height_at(game, route, centre_of(game, token, spot))
        return None if step is None or height < region.steps.bottom - SLACK else Ground(step, route)
    face = face_of(game, route, height)
    if face is None or height < face.bottom - SLACK:
        return None
    above = height >= face.top - SLACK
    if region.high_ground:
        open_below = region.hollow or passages_at(game, spot)
        return Ground(face.top, route) if above or not open_below else None
    if not region.drop:
        floor = Ground(face.top if above else face.bottom, route)
        return None if in_drop or (under and game.situation.regions[under.route].steps) else floor
    holding = above and is_covered(game, route) and not (falling and region.drop.chance)
    floor = Ground(face.top if holding else face.bottom, route)
    return under if under and in_drop and under.elevation < floor.elevation else floor


def _bears(game: Game, surface: float, under: Ground) -> bool:
    """Whether a surface is a floor over some ground. One that covers most of a Drop is what that is dug in."""
    region = game.situation.regions.get(under.route)
    dug = region and any(level_with(one.elevation, surface) and one.share >= FLOORED for one in region.floored)
    if region and region.high_ground and level_with(surface, under.elevation):
        return False  # It is the top of the hill, which also has sides to climb.
    return not dug and (surface >= under.elevation - SLACK or not region)


def ground_at(game: Game, token: str, spot: Spot, was: Ground | None = None, *, falling: bool = False) -> Ground:
    """The highest ground on which enough of a token would rest.

    `was` is its ground a step earlier, which tells what is beyond that ground's edge. Whoever is `falling` breaks
    through the cover of a trap.
    """
    if not spot.cover:
        return _open_ground(game, token, spot, was)
    here = sorted(regions_at(game, spot), key=lambda entry: -_area(entry[1]))
    points: dict[int, Ground] = {}
    for key in [key for key, region in here if region.floor is None and not region.passage and not region.safe]:
        floors = {under: _solid(game, token, spot, key, under, falling) for under in {None, *points.values()}}
        points |= {point: floor for point in spot.cover[key] if (floor := floors[points.get(point)])}
    whole = len(points) == game.token(token).points and len(floor_of_all := set(points.values())) == 1
    if whole and all(region.floor is None for _key, region in here):
        return floor_of_all.pop()
    outside = _open_ground(game, token, spot, was)
    # A floor somewhere below does not open the side of a Drop.
    lowest = spot.elevation - SLACK if outside.elevation > spot.elevation + SLACK else -inf
    for elevation, key in sorted([(region.floor, key) for key, region in here if region.floor is not None]):
        for point in spot.cover[key] if lowest <= elevation <= spot.elevation + SLACK else ():
            if point not in points or _bears(game, elevation, points[point]):
                points[point] = Ground(elevation, key)
    covered = list(points.values())
    edges = {one.route for one in covered if game.situation.regions[one.route].drop}
    if edges and not outside.sure:  # Beside a Drop, the ground is at its rim.
        outside = Ground(max([rim_of(game, edge, spot.elevation).elevation for edge in edges]), sure=False)
    # A strip is narrower than a large token, so a foot on it is enough.
    outside = next((one for one in covered if strip_of(game, game.situation.regions[one.route])), outside)
    ranked = sorted(
        [*covered, *[outside] * (game.token(token).points - len(points))],
        key=lambda one: (-one.elevation, not one.route),
    )
    return next(floor for count, floor in enumerate(ranked, 1) if enough(game, token, count))


def floor_below(game: Game, token: str, spot: Spot) -> Ground:
    """Where a token that drops out of the air comes down. It passes any level that has no surface under it."""
    floor = ground_at(game, token, spot)
    open_floors = [level.bottom for level in game.situation.scene.levels if level.floored]
    if floor.route or floor.sure or floor.elevation not in open_floors or floor.elevation <= lowest_base(game):
        return floor
    return floor_below(game, token, at_height(game, spot, floor.elevation - 3 * SLACK))


def rest_on(game: Game, spot: Spot, ground: Ground) -> Spot:
    """A spot moved straight up or down onto some ground."""
    region = game.situation.regions.get(ground.route)
    return at_height(game, spot, ground.elevation, region.levels if region and region.floor is not None else ())


def open_air(game: Game, token: str, spot: Spot, over: Ground) -> Ground:
    """Where a token comes out if it is lifted from under some ground, which may have a hill on it or a Drop in it."""
    above = ground_at(game, token, rest_on(game, spot, over))
    return above if above.sure else over


def drop_at(game: Game, ground: Ground) -> Drop | None:
    """The Drop whose floor or cover some ground is."""
    region = game.situation.regions.get(ground.route)
    return region.drop if region else None


def _waters(game: Game, spot: Spot) -> list[Ground]:
    return [
        Ground(rim_of(game, key, spot.elevation).elevation - region.drop.depth, key)
        for key, region in regions_at(game, spot)
        if region.drop and region.drop.landing == "water"
    ]


def water_over(game: Game, spot: Spot) -> list[float]:
    """The surfaces of the deep water at a spot."""
    return [surface.elevation for surface in _waters(game, spot)]


def water_round(game: Game, spot: Spot) -> Ground | None:
    """The surface of the deep water that a spot is in, if it is in any."""
    return min([one for one in _waters(game, spot) if spot.elevation <= one.elevation + SLACK], default=None)
