"""The spread of damage from falls that may or may not happen, in floating point, and what it adds up to.

Floats are added with `fsum`. The last bit of `sum` differs between Python versions, which would show at a tie.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from math import fsum, nextafter
from operator import add, mul

from piton_rules.core.odds.fall_risk import Amounts, Wounds, chance_down
from piton_rules.core.rolls.distribution import distribution
from piton_rules.text.errors import BadInputError, RefusedError
from piton_rules.text.messages import N_, _

MAX_EXACT_SETS = 20
"""With more sets of damage rolls than this, as on a long progress climb, fractions would be slow."""
MAX_DAMAGE = 20_000
MAX_PRODUCTS = 20_000_000
"""The multiplications that one plan may take: about a second."""
TOO_MUCH = N_("This plan is past the planner's limit. Take out some members or long falls.")

Spread = list[float]
"""The probability of each amount of damage, from 0."""


class Spreads:
    """Turns rolls into spreads of damage, each once."""

    def __init__(self) -> None:
        self._known: dict[Amounts, Spread] = {(): [1.0]}
        self._mixed: dict[int, tuple[Wounds, Spread]] = {}
        """Keyed by identity, so each entry keeps its wounds alive."""
        self._products = 0

    def _add(self, total: Spread, at: int, spread: Spread, share: float) -> None:
        self._products += len(spread)
        if self._products > MAX_PRODUCTS:
            raise RefusedError(_(TOO_MUCH))
        span = slice(at, at + len(spread))
        total += repeat(0.0, span.stop - len(total))
        total[span] = map(add, total[span], map(mul, spread, repeat(share)))

    def _convolved(self, first: Spread, second: Spread) -> Spread:
        short, long = sorted((first, second), key=len)
        total: Spread = []
        for amount, share in enumerate(short):
            if share:
                self._add(total, amount, long, share)
        return total

    def _of_rolls(self, amounts: Amounts) -> Spread:
        if amounts not in self._known:
            rolled = distribution(amounts[0])
            shares = [(max(0, total), weight / rolled.ways) for total, weight in rolled.items()]
            if shares[-1][0] > MAX_DAMAGE:
                problem = N_("{dice} is past the planner's limit of {most:,} damage")
                raise BadInputError("odds", _(problem, dice=amounts[0], most=MAX_DAMAGE))
            spread = [0.0] * (shares[-1][0] + 1)
            for total, share in shares:
                spread[total] += share
            self._known[amounts] = self._convolved(spread, self._of_rolls(amounts[1:]))
        return self._known[amounts]

    def of(self, wounds: Wounds) -> Spread:
        """The damage of whichever set of rolls comes about, or of none."""
        if id(wounds) in self._mixed:
            return self._mixed[id(wounds)][1]
        total = [float(1 - sum(wounds.values()))]
        for amounts, share in wounds.items():
            self._add(total, 0, self._of_rolls(amounts), float(share))
        self._mixed[id(wounds)] = wounds, total
        return total

    def route_down(self, route: Sequence[Wounds | None], hp: int | None) -> Fraction | None:
        """The chance that a route's damage adds up to some hit points, with no healing on the way."""
        hurting = [wounds for wounds in route if wounds is None or any(wounds.values())]
        if len(hurting) == 1 and len(hurting[0] or ()) <= MAX_EXACT_SETS:
            return chance_down(hurting[0], hp)
        if hp is None or None in hurting:
            return None
        upright, down, limit = [1.0], 0.0, max(1, hp)
        for wounds in filter(None, hurting):
            spread = self.of(wounds)
            taken = self._convolved(upright, [*spread[:limit], fsum(spread[limit:])])
            upright, down = taken[:limit], down + fsum(taken[limit:])
        return Fraction(_within(down, fsum(upright)))


def _within(share: float, rest: float) -> float:
    """A sum of rounded numbers as a probability, which is 1 only if nothing at all is left over."""
    return min(share, nextafter(1, 0)) if rest else 1.0


def chance_between(spread: Spread, start: int, stop: int) -> float:
    """The probability of at least `start` damage, and less than `stop`."""
    return _within(fsum(spread[start:stop]), fsum(spread[:start]) + fsum(spread[stop:]))


def average(spread: Spread) -> float:
    return fsum([share * damage for damage, share in enumerate(spread)])
