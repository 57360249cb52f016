"""What the module's raw geometry means: which regions a token is in, what it stands on, and who is near."""

from collections.abc import Container, Iterator
from dataclasses import replace
from math import hypot, inf

from piton_rules.core.game import Game
from piton_rules.model.place import Drop, Face, Region, Spot

SLACK = 0.01
# Surfaces that cover this share of a Drop are the floor in which it is a hole. Any fewer are a bridge over it.
FLOORED = 0.8


def level_with(one: float, other: float) -> bool:
    return abs(one - other) <= SLACK


def _between(bottom: float | None, top: float | None, elevation: float) -> bool:
    return (bottom is None or elevation >= bottom - SLACK) and (top is None or elevation <= top + SLACK)


def applies_at(game: Game, region: Region, spot: Spot) -> bool:
    """Whether a region matters on a spot's level. Floors, the ends of a Climb and the depths of a Drop join levels."""
    if not region.levels or not spot.level or spot.level in region.levels or region.floor is not None:
        return True
    if region.climb:
        return level_with(region.climb.bottom, spot.elevation) or level_with(region.climb.top, spot.elevation)
    if not region.drop:
        return False
    below_rim = rim_of(game, region, region.drop) - spot.elevation
    floors = [level.bottom for level in game.situation.scene.levels if level.id == spot.level]
    sunk = not all(_between(floor, None, spot.elevation) for floor in floors)
    return below_rim > SLACK and (sunk or below_rim <= region.drop.depth + SLACK)


def regions_at(game: Game, spot: Spot) -> Iterator[tuple[str, Region]]:
    """The regions whose outline a spot is in, on its level, at whatever elevation."""
    for key in spot.cover:
        region = game.situation.regions.get(key)
        if region and applies_at(game, region, spot):
            yield key, region


def passages_at(game: Game, spot: Spot) -> list[str]:
    """A token level with a passage's top is on the floor above it."""
    return [
        key
        for key, region in regions_at(game, spot)
        if region.passage
        and _between(region.bottom, region.top, spot.elevation)
        and (region.top is None or region.top == region.bottom or not level_with(region.top, spot.elevation))
    ]


def drops_at(game: Game, spot: Spot) -> set[str]:
    """The Drops whose outline a spot is in, at whatever elevation or level."""
    regions = game.situation.regions
    return {key for key in spot.cover if key in regions and regions[key].drop}


def without(spot: Spot, keys: Container[str]) -> Spot:
    """A spot as if some regions were not there."""
    return replace(spot, cover={key: points for key, points in spot.cover.items() if key not in keys})


def spans(face: Face, elevation: float) -> bool:
    return _between(face.bottom, face.top, elevation)


def climbs_at(game: Game, spot: Spot) -> list[str]:
    return [key for key, region in regions_at(game, spot) if region.climb and spans(region.climb, spot.elevation)]


def is_safe(game: Game, spot: Spot) -> bool:
    return any(
        region.safe and _between(region.bottom, region.top, spot.elevation) for _, region in regions_at(game, spot)
    )


def rim_of(game: Game, region: Region, drop: Drop) -> float:
    """A Drop's rim: as set, else the floor of its highest level, else a raised surface that it is a hole in, else 0.

    A region whose own elevation leaves out 0 has its rim at the nearer bound.
    """
    if drop.rim is not None:
        return drop.rim
    levels = [level.bottom for level in game.situation.scene.levels if level.id in region.levels]
    if floors := [floor for floor in levels if floor is not None and _between(region.bottom, region.top, floor)]:
        return max(floors)
    floors = [one.elevation for one in region.floored if one.share >= FLOORED]
    rims = [floor for floor in floors if _between(region.bottom, region.top, floor) and floor > 0]
    if rims and not any(floor <= 0 for floor in floors):
        return min(rims)
    if _between(region.bottom, region.top, 0):
        return 0
    return min((bound for bound in (region.bottom, region.top) if bound is not None), key=abs)


def face_of(game: Game, route: str) -> Face | None:
    """What there is to climb on a route. A Drop has its sides."""
    region = game.situation.regions.get(route)
    if region is None:
        return game.route(route).face
    if region.drop:
        return region.drop.sides(rim_of(game, region, region.drop))
    return region.climb


def enough(game: Game, token: str, points: int) -> bool:
    """Whether a token can stand on this many points of its footprint."""
    return points >= game.token(token).points * game.pack.falling.support - 1e-9


def _bridged(game: Game, spot: Spot, pit: Region) -> set[int]:
    """The points of a footprint that are on a bridge over a Drop."""
    if any(level_with(one.elevation, spot.elevation) and one.share >= FLOORED for one in pit.floored):
        return set()
    return {
        point
        for key, region in regions_at(game, spot)
        if region.floor is not None and level_with(region.floor, spot.elevation)
        for point in spot.cover[key]
    }


def drop_under(game: Game, token: str, spot: Spot, *, inside: bool = False) -> str:
    """The Drop over which a token cannot stand, at its rim or, with `inside`, anywhere down to its floor."""
    floors: dict[int, tuple[float, str]] = {}
    for key, region in regions_at(game, spot):
        if not region.drop:
            continue
        rim = rim_of(game, region, region.drop)
        floor = rim - region.drop.depth
        if _between(floor if inside else rim, rim, spot.elevation):
            for point in set(spot.cover[key]) - _bridged(game, spot, region):
                floors[point] = min(floors.get(point, (inf, "")), (floor, key))
    standing = game.token(token).points - len(floors)
    if not floors or enough(game, token, standing):
        return ""
    highest_first = sorted(floors.values(), reverse=True)
    return next(key for count, (_, key) in enumerate(highest_first, 1) if enough(game, token, standing + count))


def pit_floor(game: Game, token: str, spot: Spot) -> str:
    """The Drop on whose floor a token stands."""
    route = drop_under(game, token, spot, inside=True)
    face = face_of(game, route) if route else None
    return route if face and face.bottom < face.top and level_with(face.bottom, spot.elevation) else ""


def waters_at(game: Game, spot: Spot) -> list[float]:
    """The surfaces of the deep water at a spot."""
    return [
        rim_of(game, region, region.drop) - region.drop.depth
        for _, region in regions_at(game, spot)
        if region.drop and region.drop.landing == "water"
    ]


def is_ground(game: Game, token: str, spot: Spot, elevation: float) -> bool:
    """Whether people walk about at an elevation here, so that a Drop which ends at it opens into a room."""
    floors = (0, *(level.bottom or 0 for level in game.situation.scene.levels))
    known = stands_on(game, token, replace(spot, elevation=elevation))
    return known is not None or any(level_with(floor, elevation) for floor in floors)


def stands_on(game: Game, token: str, spot: Spot) -> Region | None:
    """The surface at a token's feet, if it has enough of one."""
    surface = surface_under(game, token, spot)
    return surface if surface and level_with(surface.floor or 0, spot.elevation) else None


def surface_under(game: Game, token: str, spot: Spot) -> Region | None:
    """The highest surface, no higher than its feet, on which a token would come to rest."""
    floors = [
        (region.floor, key, region)
        for key, region in regions_at(game, spot)
        if region.floor is not None and region.floor <= spot.elevation + SLACK
    ]
    points: set[int] = set()
    for _, key, region in sorted(floors, key=lambda floor: floor[:2], reverse=True):
        points.update(spot.cover[key])
        if enough(game, token, len(points)):
            return region
    return None


def at_height(game: Game, spot: Spot, elevation: float, among: tuple[str, ...] = ()) -> Spot:
    """A spot moved straight up or down, onto the one level that holds it there, if there is just one."""
    fitting = [
        level.id
        for level in game.situation.scene.levels
        if (not among or level.id in among)
        and _between(level.bottom, None, elevation)
        and (level.top is None or elevation < level.top - SLACK)
    ]
    level = fitting[0] if len(fitting) == 1 else spot.level
    return Spot(spot.x, spot.y, round(elevation, 6), level, spot.action, False, spot.turn, spot.snapped, spot.cover)


def spaces_between(game: Game, one: Spot, other: Spot) -> float:
    return hypot(one.x - other.x, one.y - other.y) / game.situation.scene.grid_size


def gap(game: Game, token: str, spot: Spot, other: str) -> float:
    """Grid spaces from a token at a spot to another token, on the map: 1 when they are side by side."""
    mine, theirs, there = game.token(token), game.token(other), game.at(other)
    across = max(there.x - spot.x - mine.width, spot.x - there.x - theirs.width)
    along = max(there.y - spot.y - mine.height, spot.y - there.y - theirs.height)
    return max(0, max(across, along) / game.situation.scene.grid_size + 1)


def beside(game: Game, token: str, spot: Spot, other: str) -> bool:
    """A token that was stopped at a region's edge is up to half a space off the grid."""
    return gap(game, token, spot, other) <= game.pack.in_six.reach + 0.55


def by_distance(game: Game, token: str, spot: Spot) -> list[tuple[float, str]]:
    """The other tokens that have actors, nearest first, with their distance in the scene's units."""
    space = game.situation.scene.grid_distance
    return sorted(
        (hypot(gap(game, token, spot, key) * space, game.at(key).elevation - spot.elevation), key)
        for key, other in game.situation.tokens.items()
        if key != token and other.actor
    )


def creatures(game: Game, tokens: list[str]) -> list[str]:
    """Those of the tokens that are living creatures."""
    game.need(tokens)
    return [
        token
        for token in tokens
        if game.character(token).creature and "dead" not in game.character(token).postures.values()
    ]
