"""Damage against hit points: one fall as a histogram, and the toll of a whole route."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, repeat
from math import nextafter
from operator import add, mul
from sys import float_info

from piton_engine.planner.results import PlanBar, PlanFall, PlanHarm
from piton_rules.core.chances import chance, exact, percent
from piton_rules.core.distribution import distribution
from piton_rules.in_six.odds import Amounts, Wounds, chance_down
from piton_rules.model.forms import Chance
from piton_rules.text.errors import BadInputError, RefusedError
from piton_rules.text.lengths import show_number

MAX_BARS = 48
MAX_EXACT_SETS = 20
"""With more sets of damage rolls than this, as on a long progress climb, fractions would be slow."""
MAX_DAMAGE = 20_000
MAX_PRODUCTS = 20_000_000
"""The multiplications that one plan may take: about a second."""
TOO_MUCH = "This plan is past the planner's limit. Take out some members or long falls."
UNSEEN = 1e-6
"""A tail that is less likely than this is drawn in the axis' last bar."""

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
            raise RefusedError(TOO_MUCH)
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
                raise BadInputError("odds", f"{amounts[0]} is past the planner's limit of {MAX_DAMAGE:,} damage")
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
        standing, down, limit = [1.0], 0.0, max(1, hp)
        for wounds in filter(None, hurting):
            spread = self.of(wounds)
            taken = self._convolved(standing, [*spread[:limit], sum(spread[limit:])])
            standing, down = taken[:limit], down + sum(taken[limit:])
        return Fraction(_within(down, sum(standing)))


def _within(share: float, rest: float) -> float:
    """A sum of rounded numbers as a probability, which is 1 only if nothing at all is left over."""
    return min(share, nextafter(1, 0)) if rest else 1.0


def _shown(spread: Spread, start: int, stop: int) -> str:
    return percent(_within(sum(spread[start:stop]), sum(spread[:start]) + sum(spread[stop:])))


def _harm(name: str, hp: int | None, spread: Spread, edges: list[int], width: int) -> PlanHarm:
    limit = len(spread) if hp is None else max(1, hp)
    bars = [
        PlanBar(
            sum(spread[start:stop]),
            sum(spread[max(start, limit) : stop]),
            _shown(spread, start, stop),
            _shown(spread, start, len(spread)),
        )
        for start, stop in zip([0, *edges[1:]], [*edges[1:], len(spread)], strict=True)
    ]
    average = sum(map(mul, spread, range(len(spread))))
    odds = [Chance("mean", "on average", exact(average), show_number(round(average, 1)))]
    if hp is not None:
        down = _within(sum(spread[limit:]), sum(spread[:limit]))
        odds.append(chance("down", "to 0 HP", down, "bad" if down else "plain"))
    return PlanHarm(name, hp, None if hp is None else (limit - edges[0]) / width, tuple(odds), tuple(bars))


def fall_chart(summary: str, fallers: Sequence[tuple[str, int | None, Spread]]) -> PlanFall:
    """Histograms on one axis, for each faller's name, hit points and damage."""
    low = min(bisect_right(list(accumulate(spread)), UNSEEN) for _, _, spread in fallers)
    high = max(len(spread) - bisect_right(list(accumulate(spread[::-1])), UNSEEN) for _, _, spread in fallers)
    width = -((low - high) // MAX_BARS)
    edges = list(range(low, high, width))
    first = min(bisect_right(list(accumulate(spread)), float_info.min) for _, _, spread in fallers)
    ends = zip([first, *edges[1:]], [*edges[1:], max(len(spread) for _, _, spread in fallers)], strict=True)
    ranges = tuple(str(start) if stop == start + 1 else f"{start}\N{EN DASH}{stop - 1}" for start, stop in ends)
    harms = tuple(_harm(*faller, edges, width) for faller in fallers)
    return PlanFall(summary, tuple(edges), ranges, harms)
