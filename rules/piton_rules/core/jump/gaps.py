"""Finds the gap along a line: where a token would take off, what it would cross, and where it would land."""

from collections.abc import Sequence
from copy import copy
from itertools import pairwise
from math import atan2, degrees, fsum, hypot
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.jump.jumps import Jump
from piton_rules.core.world import secrets
from piton_rules.core.world.floors import Ground, drop_at, face_of, ground_at, is_covered, rest_on, rim_of
from piton_rules.core.world.ground import SLACK, level_with, passages_at, spaces_between
from piton_rules.core.world.stairs import steps_of
from piton_rules.model.place import Face, Spot
from piton_rules.model.record import replace
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _


class Gap(NamedTuple):
    """Every spot has the height of the take-off."""

    approach: tuple[Spot, ...]
    """The line, up to and including the take-off."""
    verge: Spot
    """The first place over the gap."""
    brink: Spot
    """The last place over the gap. A jump that falls short ends there."""
    floor: Ground
    """What is under the brink."""
    landing: Spot
    far_side: Ground
    onward: tuple[Spot, ...]
    jump: Jump

    @property
    def takeoff(self) -> Spot:
        return self.approach[-1]

    @property
    def bearing(self) -> float:
        return bearing(self.takeoff, self.landing)


def bearing(start: Spot, end: Spot) -> float:
    """Degrees clockwise from the top of the map."""
    return degrees(atan2(end.x - start.x, start.y - end.y)) % 360


def angle_between(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


def as_seen(game: Game, *, aimed: bool, within: str = "") -> Game:
    """The game without the Drops that a jumper takes for floor. Only read from it.

    Somebody who has `aimed` a move over an open Drop has seen it, whether or not it is marked as found. So has
    somebody who is down `within` it.
    """

    def shows(route: str) -> bool:
        drop = game.situation.regions[route].drop
        if not drop or drop.found or route == within:
            return True
        known = not secrets.looks_solid(game, route) if aimed else secrets.drop_is_known(game, route)
        return known and not is_covered(game, route)

    seen = copy(game)
    seen.situation = replace(game.situation, regions={k: one for k, one in game.situation.regions.items() if shows(k)})
    return seen


def _levelled(spots: Sequence[Spot]) -> list[Spot]:
    """A line at the height of its start, without the places between two spaces where nothing changes."""
    first = spots[0]
    kept = [spot for before, spot in pairwise(spots) if spot.snapped or spot.turn or spot.cover != before.cover]
    return [first, *[replace(spot, elevation=first.elevation, level=first.level) for spot in kept]]


def _rise(game: Game, spot: Spot, floor: Ground) -> float:
    """The feet by which the ground is above a spot. Where the map does not say, it is taken to be level."""
    level = not floor.sure or level_with(floor.elevation, spot.elevation)
    return 0 if level else (floor.elevation - spot.elevation) * game.unit_feet


def run_up(game: Game, token: str, takeoff: Spot, landing: Spot, behind: Sequence[Spot]) -> float:
    """The feet, in the direction of the jump, that some spots give a runner. They lead back from the take-off."""
    was, most = ground_at(game, token, takeoff), 0.0
    x, y = landing.x - takeoff.x, landing.y - takeoff.y
    for spot in _levelled((takeoff, *behind))[1:]:
        floor = ground_at(game, token, spot, was, falling=True)
        if abs(_rise(game, spot, floor)) > game.pack.falling.stride or passages_at(game, spot) or spot.teleport:
            break
        most = max(most, ((takeoff.x - spot.x) * x + (takeoff.y - spot.y) * y) / (hypot(x, y) or 1))
    scene = game.situation.scene
    return round(most / scene.grid_size * scene.grid_distance * game.unit_feet)


def _feet(game: Game, spots: Sequence[Spot]) -> float:
    """The width of a gap in whole spaces, from the spots on either side and those between. Each edge is taken to be
    halfway between two spots."""
    steps = [spaces_between(game, one, other) for one, other in pairwise(spots)]
    spaces = max(1, round(fsum(steps) - (steps[0] + steps[-1]) / 2))
    return round(spaces * game.situation.scene.grid_distance * game.unit_feet, 6)


def _sides(game: Game, spot: Spot, *grounds: Ground) -> Face:
    return next(filter(None, [face_of(game, one.route, spot.elevation) for one in grounds if one.route]), Face())


def _far_side(game: Game, spots: Sequence[Spot], floors: Sequence[Ground], edge: int, *, aimed: bool) -> int | None:
    """The index at which the ground comes up again. A move may also be aimed at ground far below or above."""
    stride, rises = game.pack.falling.stride, [_rise(game, *pair) for pair in zip(spots, floors, strict=True)]
    risen = [index for index in range(edge + 1, len(spots)) if rises[index] > min(rises[edge:index]) + stride]
    found = next((index for index in risen if rises[index] >= -game.pack.jumping.lower - EPSILON), None)
    if found is None and aimed:
        found = next((index for index in risen if all(level_with(one, rises[-1]) for one in rises[index:])), None)
    return found if found is not None and (aimed or rises[found] <= stride) else None


def _edge(game: Game, token: str, spots: Sequence[Spot]) -> tuple[int, Ground] | None:
    """The index at which a line leaves the ground that it is level with, and that ground."""
    was, stride = ground_at(game, token, spots[0]), game.pack.falling.stride
    for index, spot in enumerate(spots[1:], 1):
        floor = ground_at(game, token, spot, was, falling=True)
        rise = _rise(game, spot, floor)
        if rise > stride or passages_at(game, spot) or (rise and steps_of(game, floor.route)):
            break
        if rise >= -stride:
            was = floor
            continue
        # A seam between two floors, which lies between two spaces, is no gap.
        after = spots[index if spot.snapped or drop_at(game, floor) else min(index + 1, len(spots) - 1)]
        if _rise(game, after, ground_at(game, token, after, was, falling=True)) < -stride:
            return index, was
    return None


def first_gap(game: Game, token: str, line: Sequence[Spot], behind: Sequence[Spot], *, aimed: bool) -> Gap | None:
    """The first gap on a line, if there is footing beyond it. `behind` leads back from the line's start."""
    under, height = ground_at(game, token, line[0]), line[0].elevation
    sunk = drop_at(game, under) and height < rim_of(game, under.route, height).elevation - SLACK
    game, spots = as_seen(game, aimed=aimed, within=under.route if sunk else ""), _levelled(line)
    edge, near = _edge(game, token, spots) or (0, Ground(0))
    if not edge:
        return None
    floors = [ground_at(game, token, spot, near, falling=True) for spot in spots]
    rim = rim_of(game, floors[edge].route, height) if drop_at(game, floors[edge]) else near
    stands = any(abs(one.elevation - height) <= game.pack.falling.stride / game.unit_feet for one in (near, rim))
    far = _far_side(game, spots, floors, edge, aimed=aimed) if stands else None
    if far is None or any(passages_at(game, spot) for spot in spots[edge:far]):
        return None
    start = next((index for index in range(edge - 1, 0, -1) if spots[index].snapped), 0)
    brink = next((index for index in range(far - 1, edge - 1, -1) if spots[index].snapped), far - 1)
    end = far + 1 if not spots[far].snapped and floors[far : far + 1] == floors[far + 1 : far + 2] else far
    run = run_up(game, token, spots[start], spots[end], (*spots[:start][::-1], *behind))
    jump = Jump(token, _feet(game, spots[edge - 1 : far + 1]), run, _sides(game, spots[0], floors[edge], near))
    beyond = floors[end] if floors[end].sure else Ground(height, sure=False)
    verge = next((spot for spot in spots[edge:brink] if spot.snapped), spots[brink])
    approach, onward = tuple(spots[: start + 1]), tuple(spots[end + 1 :])
    return Gap(approach, verge, spots[brink], floors[brink], spots[end], beyond, onward, jump)


def too_high(game: Game, gap: Gap) -> str:
    """Why the far side is out of reach, if it is."""
    rise = _rise(game, gap.landing, gap.far_side)
    told = N_("Too high: the far side is {distance} up.")
    return _(told, distance=game.show(rise)) if rise > game.pack.falling.stride else ""


def touchdown(game: Game, gap: Gap) -> Spot:
    """Where a jumper stands who has cleared a gap."""
    level = level_with(gap.far_side.elevation, gap.landing.elevation)
    return gap.landing if level else rest_on(game, gap.landing, gap.far_side)
