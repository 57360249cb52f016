"""The exact distribution of a dice formula."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, chain, repeat
from operator import sub
from typing import NamedTuple

from piton_rules.core.rolls.dice import Formula
from piton_rules.limits import MAX_ODDS_FEET
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _

MAX_WORK = 100_000
"""Operations on numbers of up to 1,000 bits that one distribution may take: a few hundredths of a second."""


class Distribution(NamedTuple):
    """Of `ways` equally likely rolls, `weights[i]` come to `low + i * step`."""

    low: int
    weights: list[int]
    ways: int
    step: int = 1

    def items(self) -> Iterator[tuple[int, int]]:
        """Each total, with its weight."""
        totals = range(self.low, self.low + len(self.weights) * self.step, self.step)
        return zip(totals, self.weights, strict=True)

    def at_least(self, total: int) -> Fraction:
        """The probability of this total or more."""
        below = max(0, -((self.low - total) // self.step))
        return Fraction(self.ways - sum(self.weights[:below]), self.ways)


def check_odds_feet(feet: float, field: str = "distance") -> None:
    """Refuse odds for a distance past the limit."""
    if feet > MAX_ODDS_FEET + EPSILON:
        problem = _("{feet:,.0f} ft is past the limit of {most:,} ft for exact odds", feet=feet, most=MAX_ODDS_FEET)
        raise BadInputError(field, problem)


def bounds(formula: Formula) -> tuple[int, int]:
    """The lowest and highest totals."""
    low = formula.bonus + sum([count for count, _ in formula.pools])
    high = formula.bonus + sum([count * faces for count, faces in formula.pools])
    return low * formula.times // formula.divisor, high * formula.times // formula.divisor


def mean(formula: Formula) -> Fraction:
    """The average total. Dice are symmetric, so it lies halfway, unless it is rounded."""
    if formula.divisor > 1:
        rolled = distribution(formula)
        return Fraction(sum([total * weight for total, weight in rolled.items()]), rolled.ways)
    return Fraction(sum(bounds(formula)), 2)


def _pool(count: int, faces: int) -> list[int]:
    """The coefficients of f = (1 + x + ... + x^(faces-1))^count.

    Equating coefficients in f' = f * (log f)' gives each from three earlier ones. The second half mirrors the first.
    """
    if count == 1:
        return [1] * faces
    span = count * (faces - 1)
    padded = [0] * faces + [1]
    weight = 1
    for k in range(span // 2):
        weight = (count + k) * weight + (k + 1 - faces - count * faces) * padded[k + 1] + (span + faces - k) * padded[k]
        weight //= k + 1
        padded.append(weight)
    half = padded[faces:]
    return half + half[: span + 1 - len(half)][::-1]


def _with_die(weights: list[int], faces: int) -> list[int]:
    """Add a die: each new weight is the sum of a window of old ones."""
    return list(accumulate(map(sub, chain(weights, repeat(0, faces - 1)), chain(repeat(0, faces), weights))))


def _divided(whole: Distribution, divisor: int) -> Distribution:
    low = whole.low // divisor
    weights = [0] * ((whole.low + (len(whole.weights) - 1) * whole.step) // divisor - low + 1)
    for total, weight in whole.items():
        weights[total // divisor - low] += weight
    return Distribution(low, weights, whole.ways)


def distribution(formula: Formula) -> Distribution:
    """Every total of a formula, with the number of ways to roll it."""
    if formula.divisor > 1:
        return _divided(distribution(formula._replace(divisor=1)), formula.divisor)
    if not formula.times or not formula.pools:
        return Distribution(formula.bonus * formula.times, [1], 1)
    (count, faces), *others = sorted(formula.pools, reverse=True)
    totals, passes, bits = count * (faces - 1) + 1, 1, count * faces.bit_length()
    for more, sides in others:
        totals, passes, bits = totals + more * (sides - 1), passes + more, bits + more * sides.bit_length()
    if totals * passes * (bits // 1000 + 1) > MAX_WORK:
        raise BadInputError(
            N_("odds"), _("{dice} is past the limit for exact odds: it has too many dice", dice=formula)
        )
    weights, ways, low = _pool(count, faces), faces**count, formula.bonus + count
    for more, sides in others:
        for _die in range(more):
            weights = _with_die(weights, sides)
        ways, low = ways * sides**more, low + more
    return Distribution(low * formula.times, weights, ways, formula.times)


def margins(check: Formula, against: Formula) -> Distribution:
    """One roll less another, neither multiplied. A die taken away is that die added, less its faces and one."""
    shift = sum([count * (faces + 1) for count, faces in against.pools])
    return distribution(Formula(check.pools + against.pools, check.bonus - against.bonus - shift))


@lru_cache(maxsize=512)
def reach(formulas: tuple[Formula, ...], total: int) -> Fraction:
    """The probability that several amounts of damage come to a total or more. None of them counts as less than 0."""
    spans = [bounds(formula) for formula in formulas]
    if sum([max(0, low) for low, _ in spans]) >= total:
        return Fraction(1)
    if sum([max(0, high) for _, high in spans]) < total:
        return Fraction(0)
    if len(formulas) == 1:
        return distribution(formulas[0]).at_least(total)
    short, ways, work = {0: 1}, 1, 0
    for formula in formulas:
        rolled = distribution(formula)
        amounts = [(max(0, amount), weight) for amount, weight in rolled.items() if amount < total]
        work += len(rolled.weights) + len(short) * len(amounts)
        if work > MAX_WORK:
            problem = _("adding {dice} is past the limit for exact odds: there are too many dice", dice=formula)
            raise BadInputError("odds", problem)
        sums: dict[int, int] = {}
        for before, paths in short.items():
            for amount, weight in amounts:
                if before + amount < total:
                    sums[before + amount] = sums.get(before + amount, 0) + paths * weight
        short, ways = sums, ways * rolled.ways
    return Fraction(ways - sum(short.values()), ways)
