"""What the module's raw geometry means: which regions a token is in, and who is near."""

from collections.abc import Container, Iterator
from math import hypot

from piton_rules.core.action.game import Game
from piton_rules.model.place import Drop, Face, Region, Spot
from piton_rules.model.record import replace

SLACK = 0.01
# Surfaces that cover this share of a Drop are the floor in which it is a hole. Any fewer are a bridge over it.
FLOORED = 0.8


def level_with(one: float, other: float) -> bool:
    return abs(one - other) <= SLACK


def between(bottom: float | None, top: float | None, elevation: float) -> bool:
    return (bottom is None or elevation >= bottom - SLACK) and (top is None or elevation <= top + SLACK)


def applies_at(game: Game, region: Region, spot: Spot) -> bool:
    """Whether a region matters on a spot's level. Floors, Stairs, a Climb's ends and a Drop's depths join levels."""
    if not region.levels or not spot.level or spot.level in region.levels or region.floor is not None:
        return True
    if ends := region.stairs:
        return between(ends.bottom, ends.top, spot.elevation)
    if region.climb:
        return level_with(region.climb.bottom, spot.elevation) or level_with(region.climb.top, spot.elevation)
    if not region.drop:
        return False
    below_rim = own_rim(game, region, region.drop) - spot.elevation
    floors = [level.bottom for level in game.situation.scene.levels if level.id == spot.level]
    sunk = not all(between(floor, None, spot.elevation) for floor in floors)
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
        and between(region.bottom, region.top, spot.elevation)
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
    return between(face.bottom, face.top, elevation)


def strip_of(game: Game, region: Region) -> Face | None:
    """The face of a region that is climbed across: a Climb's, or a ladder's, which is too gentle to roll for."""
    if region.stairs and region.stairs.ladder:
        return Face(next(iter(game.rule_sets)), "0", bottom=region.stairs.bottom, top=region.stairs.top)
    return region.climb


def climbs_at(game: Game, spot: Spot) -> list[str]:
    return [key for key, one in regions_at(game, spot) if (face := strip_of(game, one)) and spans(face, spot.elevation)]


def is_safe(game: Game, spot: Spot) -> bool:
    return any(
        region.safe and between(region.bottom, region.top, spot.elevation) for _, region in regions_at(game, spot)
    )


def own_rim(game: Game, region: Region, drop: Drop) -> float:
    """A Drop's rim, going by its own region alone: as set, else the floor of its highest level, else a raised surface
    that it is a hole in, else 0.

    A region whose own elevation leaves out 0 has its rim at the nearer bound.
    """
    if drop.rim is not None:
        return drop.rim
    levels = [level.bottom for level in game.situation.scene.levels if level.id in region.levels]
    if floors := [floor for floor in levels if floor is not None and between(region.bottom, region.top, floor)]:
        return max(floors)
    floors = [one.elevation for one in region.floored if one.share >= FLOORED]
    rims = [floor for floor in floors if between(region.bottom, region.top, floor) and floor > 0]
    if rims and not any(floor <= 0 for floor in floors):
        return min(rims)
    if between(region.bottom, region.top, 0):
        return 0
    return min((bound for bound in (region.bottom, region.top) if bound is not None), key=abs)


def enough(game: Game, token: str, points: int) -> bool:
    """Whether a token can stand on this many points of its footprint."""
    return points >= game.token(token).points * game.pack.falling.support - 1e-9


def at_height(game: Game, spot: Spot, elevation: float, among: tuple[str, ...] = ()) -> Spot:
    """A spot moved straight up or down, onto the one level that holds it there, if there is just one."""
    fitting = [
        level.id
        for level in game.situation.scene.levels
        if (not among or level.id in among)
        and between(level.bottom, None, elevation)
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
