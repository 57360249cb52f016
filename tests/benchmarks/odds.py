"""Exact odds, against icepool on the same questions. Neither side keeps an answer between runs."""

from math import isclose
from statistics import geometric_mean
from time import perf_counter

import icepool

from piton_engine.packs import core_pack
from piton_rules.core.rolls.dice import parse_formula
from piton_rules.core.rolls.distribution import distribution, margins
from piton_rules.core.rolls.falling_chart import fall_formula
from piton_rules.core.rolls.race import race

CHECK = parse_formula("1d20+1d6+8")
SURFACE = parse_formula("1d20+1d8+1d6+4")
FELL = -1


def judge(margin):
    return None if margin <= -5 else max(0, margin)


def fresh_die(formula):
    """icepool remembers sums on its shared dice, so these are made anew."""
    return sum(count @ icepool.Die(range(1, faces + 1)) for count, faces in formula.pools) + formula.bonus


def icepool_top(feet):
    gain = (fresh_die(CHECK) - fresh_die(SURFACE)).map(lambda margin: FELL if judge(margin) is None else judge(margin))

    def step(done, gained):
        if done in (FELL, feet):
            return done
        return FELL if gained == FELL else min(feet, done + gained)

    return icepool.Die([0]).map(step, gain, repeat="inf").probability(feet)


def fastest(work, runs):
    times = []
    for _ in range(runs):
        start = perf_counter()
        answer = work()
        times.append(perf_counter() - start)
    return min(times), answer


def time_fall(feet):
    formula = fall_formula(core_pack().falling, feet)
    ours, answer = fastest(lambda: distribution(formula), 20)
    theirs, die = fastest(lambda: fresh_die(formula), 20)
    assert dict(answer.items()) == dict(die.items())
    return ours, theirs


def time_climb(feet):
    ours, answer = fastest(lambda: race(feet, margins(CHECK, SURFACE), judge), 20)
    theirs, top = fastest(lambda: icepool_top(feet), 3)
    assert isclose(answer.top, top, rel_tol=1e-9)
    return ours, theirs


def measure():
    times = {f"fall_{feet}_ft": time_fall(feet) for feet in (50, 500, 1000)}
    times |= {f"climb_{feet}_ft": time_climb(feet) for feet in (30, 100)}
    figures = {"odds_vs_icepool": round(geometric_mean(theirs / ours for ours, theirs in times.values()), 1)}
    for name, (ours, theirs) in times.items():
        figures[f"odds_{name}_ms"] = round(ours * 1000, 3)
        figures[f"icepool_{name}_ms"] = round(theirs * 1000, 3)
    return figures


if __name__ == "__main__":
    print(measure())
