"""The odds of a climb made check by check: does the top come before a fall?"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil, fsum, nextafter
from operator import mul
from sys import float_info, maxsize
from typing import NamedTuple

from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rolls.distribution import Distribution, check_odds_feet
from piton_rules.text.lengths import EPSILON

Judge = Callable[[int], int | None]
"""The progress that a margin gains, or None for a fall."""


class Roped(NamedTuple):
    """What comes of a climb with a belay or pitons, besides reaching the top."""

    wounds: Mapping[tuple[Formula, ...], Fraction]
    """The damage rolls of the first fall that hurts, each with its probability."""
    down: Fraction | None
    pulled: float
    """The chance that a fall takes the belayer too."""


class Strides(NamedTuple):
    """The results of one check: each distance that it may gain, in feet, with its probability, and that of a slip."""

    gains: tuple[tuple[float, float], ...]
    slips: float
    free: bool = False
    """It is a move with no check, which stops where checks begin."""


def strides_of(margins: Distribution, judge: Judge, point_feet: float) -> Strides:
    check = _judged(margins, judge, maxsize)
    gains = [(gain * point_feet, weight / check.ways) for gain, weight in ({0: check.idle} | check.gains).items()]
    return Strides(tuple([one for one in gains if one[1]]), check.falls / check.ways)


class Race(NamedTuple):
    """How a climb ends. The chances add up to less than 1 only where checks can neither gain nor fall."""

    top: float
    """The chance to finish before any fall. It is 0 or 1 only when exactly so."""
    rounds: float | None
    """The expected checks of a climb that reaches the top. None if none does."""
    falls: list[float]
    """For each amount of progress, the chance that the climb ends in a fall from there."""
    start: float = 0
    """The feet that are climbed with no check, before that progress is counted."""
    roped: Roped | None = None
    """With a belay or pitons, this replaces `falls`."""


class _Check(NamedTuple):
    """The weights of one check's results. Progress past the distance counts as the distance."""

    gains: dict[int, int]
    falls: int
    idle: int
    ways: int


def _judged(margins: Distribution, judge: Judge, distance: int) -> _Check:
    gains: dict[int, int] = {}
    falls = idle = 0
    for margin, weight in margins.items():
        gain = judge(margin)
        if gain is None:
            falls += weight
        elif gain <= 0:
            idle += weight
        else:
            gain = min(gain, distance)
            gains[gain] = gains.get(gain, 0) + weight
    return _Check(gains, falls, idle, margins.ways)


def _recur(shares: dict[int, float], before: float, seeds: list[float]) -> list[float]:
    """Solve x[k] = seeds[k] + sum(share * x[k - gain]), where x is `before` at every negative k."""
    if not shares:
        return seeds
    longest = max(shares)
    taps = [shares.get(gain, 0.0) for gain in range(longest, min(shares) - 1, -1)]
    width = len(taps)
    values = [before] * longest
    for k, seed in enumerate(seeds):
        values.append(fsum(map(mul, taps, values[k : k + width])) + seed)
    return values[longest:]


def race(distance: float, margins: Distribution, judge: Judge, first: Distribution | None = None) -> Race:
    """Solve a climb of a distance, in points of progress. `first` has the first check's margins, if they differ."""
    check_odds_feet(distance)
    left = ceil(distance - EPSILON)
    if left <= 0:
        return Race(1.0, 0.0, [])
    check = _judged(margins, judge, left)
    opening = check if first is None else _judged(first, judge, left)
    # A check that gains nothing is simply made again, so the recurrences count only the others.
    deciding = check.ways - check.idle
    shares = {gain: weight / deciding for gain, weight in check.gains.items()}
    starts = [0.0] * (left + 1)
    for gain, weight in ((0, opening.idle), *opening.gains.items()):
        starts[gain] = weight / opening.ways
    at_once = starts.pop()
    reached = _recur(shares, 0.0, starts)
    finishes = _recur(shares, 1.0, [0.0] * left)[::-1]
    top = fsum(map(mul, starts, finishes)) + at_once
    waits = check.ways / deciding if deciding else 0.0
    rounds = 1 + waits * fsum(map(mul, reached, finishes)) / top if top >= float_info.min else None
    slip = check.falls / deciding if deciding else 0.0
    falls = [slip * chance for chance in reached]
    falls[0] += opening.falls / opening.ways

    goes_on = opening.ways > opening.falls + opening.gains.get(left, 0)
    if not opening.falls and not (goes_on and (check.falls or not check.gains)):
        top = 1.0
    elif at_once or (goes_on and check.gains):
        top = min(max(top, float_info.min), nextafter(1, 0))
    return Race(top, rounds, falls)


class Stage(NamedTuple):
    """The check that is made on one part of a climb."""

    margins: Distribution
    judge: Judge


def race_in_two(
    distance: float, change: float, near: Stage, far: Stage | float, first: Distribution | None = None
) -> Race:
    """Solve a climb whose check changes once it has got so far, as at the end of a short rope. All is in points.

    If the far part needs no check, `far` is the progress made there in the time of one.
    """
    check_odds_feet(distance)
    left, turn = ceil(distance - EPSILON), ceil(change - EPSILON)
    before, after = _judged(*near, left), _judged(*far, left) if isinstance(far, Stage) else None
    opening = _judged(first or near.margins, near.judge, left)
    # For each amount of progress: the chance of getting there, and that chance times the checks made so far.
    reached, falls = [0.0] * (left + 1), [0.0] * left
    for gain, weight in ((0, opening.idle), *opening.gains.items()):
        reached[gain] = weight / opening.ways
    checks, falls[0], certain = list(reached), opening.falls / opening.ways, not opening.falls
    for point in range(left):
        check, chance = before if point < turn else after, reached[point]
        if check is None:
            reached[left] += chance
            checks[left] += checks[point] + (chance * (distance - point) / far if not isinstance(far, Stage) else 0)
        elif chance:
            deciding = check.ways - check.idle
            certain = certain and bool(deciding) and not check.falls
            falls[point] += chance * check.falls / deciding if deciding else 0
            for gain, weight in check.gains.items():
                there, share = min(left, point + gain), weight / deciding
                reached[there] += chance * share
                checks[there] += (checks[point] + chance * check.ways / deciding) * share
    top = reached[left]
    rounds = checks[left] / top if top >= float_info.min else None
    return Race(1.0 if certain else min(top, nextafter(1, 0)), rounds, falls)
