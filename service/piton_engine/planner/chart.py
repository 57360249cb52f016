"""Lays out the damage of a fall as a histogram for each member."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import fsum
from sys import float_info

from piton_engine.planner.results import PlanBar, PlanFall, PlanHarm
from piton_rules.core.odds.damage_spread import Spread, average, chance_between
from piton_rules.core.rolls.chances import chance, exact, percent
from piton_rules.model.forms import Chance
from piton_rules.text.lengths import show_number
from piton_rules.text.messages import _

MAX_BARS = 48
UNSEEN = 1e-6
"""A tail that is less likely than this is drawn in the axis' last bar."""


def _harm(name: str, hp: int | None, spread: Spread, edges: list[int], width: int) -> PlanHarm:
    limit = len(spread) if hp is None else max(1, hp)
    bars = [
        PlanBar(
            fsum(spread[start:stop]),
            fsum(spread[max(start, limit) : stop]),
            percent(chance_between(spread, start, stop)),
            percent(chance_between(spread, start, len(spread))),
        )
        for start, stop in zip([0, *edges[1:]], [*edges[1:], len(spread)], strict=True)
    ]
    mean = average(spread)
    odds = [Chance("mean", _("on average"), exact(mean), show_number(round(mean, 1)))]
    if hp is not None:
        down = chance_between(spread, limit, len(spread))
        odds.append(chance("down", _("to 0 HP"), down, "bad" if down else "plain"))
    return PlanHarm(name, hp, None if hp is None else (limit - edges[0]) / width, tuple(odds), tuple(bars))


def fall_chart(summary: str, fallers: Sequence[tuple[str, int | None, Spread]]) -> PlanFall:
    """Histograms on one axis, for each faller's name, hit points and damage."""
    spreads = [faller[2] for faller in fallers]
    low = min(bisect_right(list(accumulate(spread)), UNSEEN) for spread in spreads)
    high = max(len(spread) - bisect_right(list(accumulate(spread[::-1])), UNSEEN) for spread in spreads)
    width = -((low - high) // MAX_BARS)
    edges = list(range(low, high, width))
    first = min(bisect_right(list(accumulate(spread)), float_info.min) for spread in spreads)
    ends = zip([first, *edges[1:]], [*edges[1:], max(len(spread) for spread in spreads)], strict=True)
    ranges = tuple(str(start) if stop == start + 1 else f"{start}\N{EN DASH}{stop - 1}" for start, stop in ends)
    harms = tuple(_harm(*faller, edges, width) for faller in fallers)
    return PlanFall(summary, tuple(edges), ranges, harms)
