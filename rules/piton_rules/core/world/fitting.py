"""A place that was found for one token, as a token of another size would take it."""

from itertools import product

from piton_rules.core.action.game import Game
from piton_rules.core.world.border import in_bounds
from piton_rules.core.world.floors import drop_at, ground_at
from piton_rules.core.world.free_space import space_under
from piton_rules.core.world.ground import SLACK, level_with
from piton_rules.core.world.top_side import Point, centre_of, drawn_into, holds
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course

# A region that fills more of its box than this is that box.
WHOLE = 0.99


def _spread(game: Game, token: str, spot: Spot, centre: Point, keys: list[str]) -> tuple[int, Spot]:
    """A large token at a spot: how many of its points lie in other regions than a centre does, and its cover."""
    size, one = game.situation.scene.grid_size, game.token(token)
    across = max(1, round(one.width / size))
    points = [(spot.x + (n % across + 0.5) * size, spot.y + (n // across + 0.5) * size) for n in range(one.points)]
    strays = 0
    cover: dict[str, tuple[int, ...]] = {}
    for key, region in game.situation.regions.items():
        box = region.box
        if box and (box.filled > WHOLE or holds(box, centre) == (key in keys)):
            inside = tuple(n for n, (x, y) in enumerate(points) if holds(box, (x + 1, y + 1)))  # Not on both edges.
        else:  # Its box is no guide to its outline here.
            inside = tuple(range(one.points)) if key in keys else ()
        strays += one.points - len(inside) if key in keys else len(inside)
        cover |= {key: inside} if inside else {}
    return strays, replace(spot, cover=cover)


def _too_narrow(game: Game, token: str, route: str) -> bool:
    """Whether a region is a Drop that could not take half of a token."""
    region, one = game.situation.regions.get(route), game.token(token)
    box = region.box if region and region.drop else None
    return box is not None and 2 * box.width * box.height < one.width * one.height


def _on_its_ground(game: Game, token: str, other: str, route: str, centre: Point) -> Point:
    """A token's middle, for another's in a region. A larger token needs more room, and a larger other may overhang."""
    mine, region = game.token(token), game.situation.regions.get(route)
    if not region or not region.box:
        return centre
    larger = mine.points > game.token(other).points
    cramped = bool(region.drop or region.high_ground) if larger else not holds(region.box, centre, -1)
    return drawn_into(region.box, centre, min(mine.width, mine.height) / 2) if cramped else centre


def has_room(game: Game, token: str, spot: Spot) -> bool:
    """Whether a token at a spot is clear of the rock, as a large one in a narrow pit is not."""
    return ground_at(game, token, spot).elevation <= spot.elevation + SLACK


def fits(game: Game, token: str, spot: Spot, other: str, theirs: Spot) -> bool:
    """Whether a token at a spot has room, and stands as surely as another does at theirs."""
    mine, floor = ground_at(game, token, spot), ground_at(game, other, theirs)
    on_a_top = floor.sure and not drop_at(game, floor) and level_with(floor.elevation, theirs.elevation)
    return has_room(game, token, spot) and (not on_a_top or level_with(mine.elevation, spot.elevation))


def fitted(game: Game, token: str, other: str, spot: Spot) -> Spot:
    """Where a token goes, for a spot of another's. A large one takes that space, and more of the same ground."""
    mine, theirs, scene = game.token(token), game.token(other), game.situation.scene
    if (mine.width, mine.height, mine.points) == (theirs.width, theirs.height, theirs.points):
        return spot
    if mine.points == 1 and theirs.points > 1 and (part := space_under(game, token, other, spot)) is not spot:
        return part
    floor = ground_at(game, other, spot).route  # On a Climb, one foot is enough.
    keys = [key for key, points in spot.cover.items() if 2 * len(points) >= theirs.points or key == floor]
    centre = centre_of(game, other, spot)
    if scene.grid == "square" and mine.points == 1 < theirs.points and spot.cover.get(floor):
        # The other's middle may be beside the stairs that it stands on.
        across, on = max(1, round(theirs.width / scene.grid_size)), spot.cover[floor]
        column, row = sum([n % across for n in on]) / len(on), sum([n // across for n in on]) / len(on)
        centre = spot.x + (column + 0.5) * scene.grid_size, spot.y + (row + 0.5) * scene.grid_size
    if scene.grid != "square" or mine.points == 1:
        keys = [key for key in keys if mine.points <= theirs.points or not _too_narrow(game, token, key)]
        centre = _on_its_ground(game, token, other, floor, centre) if floor in keys else centre
        cover = dict.fromkeys(keys, tuple(range(mine.points)))
        return replace(spot, x=round(centre[0] - mine.width / 2), y=round(centre[1] - mine.height / 2), cover=cover)
    spare = [
        round((own - others) / scene.grid_size)
        for own, others in ((mine.width, theirs.width), (mine.height, theirs.height))
    ]
    steps = [range(min(0, spaces), max(0, spaces) + 1) for spaces in spare]
    places = [replace(spot, x=spot.x - x * scene.grid_size, y=spot.y - y * scene.grid_size) for x, y in product(*steps)]
    places = [one for one in places if min(one.x, one.y) >= 0 and in_bounds(game, token, game.at(token), one)]
    spread = [_spread(game, token, place, centre, keys) for place in places]
    return min(spread, key=lambda one: (not fits(game, token, one[1], other, spot), one[0]))[1] if spread else spot


def fitted_course(game: Game, token: str, other: str, course: Course) -> Course | None:
    """Another token's course, for one that follows it, if there is room. The rest of the other's move is left out."""
    if game.token(token).points == game.token(other).points:
        return course
    back, end, *path = (fitted(game, token, other, spot) for spot in (course.back, course.end, *course.path))
    low, own_low = min((course.back, back), (course.end, end), key=lambda pair: pair[0].elevation)
    if [(spot.x, spot.y) for spot in course.path] == [(low.x, low.y)]:  # On a side, it hangs over its own foot.
        path = [replace(path[0], x=own_low.x, y=own_low.y, cover=own_low.cover)]
    roomy = fits(game, token, back, other, course.back) and fits(game, token, end, other, course.end)
    return replace(course, back=back, end=end, path=tuple(path), onward=()) if roomy else None
