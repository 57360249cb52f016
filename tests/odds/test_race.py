"""The recurrence for progress climbs, against icepool and against following every check."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from piton_rules.core.rolls.dice import Formula, parse_formula
from piton_rules.core.rolls.distribution import margins
from piton_rules.core.rolls.race import race
from piton_rules.text.errors import BadInputError


def judge(margin):
    return None if margin <= -5 else max(0, margin)


def against(dc, check="1d20"):
    return margins(parse_formula(check), Formula(bonus=dc))


def follow(distance, usual, first, judge):
    """Play every check until next to nobody is still climbing."""
    climbing, falls, top, rounds, count = {0: 1.0}, [0.0] * distance, 0, 0, 0
    while sum(climbing.values()) > 1e-16:
        rolled, count, after = usual if count else first, count + 1, Counter()
        for done, chance in climbing.items():
            for margin, weight in rolled.items():
                share, gain = chance * weight / rolled.ways, judge(margin)
                if gain is None:
                    falls[done] += share
                elif done + gain >= distance:
                    top, rounds = top + share, rounds + share * count
                else:
                    after[done + gain] += share
        climbing = after
    return top, rounds / top, falls


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 30), st.integers(-8, 15), st.integers(-8, 15), st.integers(1, 2))
def test_a_race_is_every_check_followed(distance, dc, first_dc, times):
    def scaled(margin):
        return judge(margin) and judge(margin) * times

    top, rounds, falls = follow(distance, against(dc), against(first_dc), scaled)
    result = race(distance, against(dc), scaled, against(first_dc))
    assert (result.top, result.rounds) == pytest.approx((top, rounds))
    assert result.falls == pytest.approx(falls)


@pytest.mark.parametrize("feet", [1, 12, 30])
def test_an_opposed_climb_agrees_with_icepool(feet):
    margin = icepool.d20 + icepool.d6 + 5 - (icepool.d20 + icepool.d8 + 4)

    def step(done, by):
        return done if done in (-1, feet) else -1 if by <= -5 else min(feet, done + max(0, by))

    expected = icepool.Die([0]).map(step, margin, repeat="inf").probability(feet)
    result = race(feet, margins(parse_formula("1d20+1d6+5"), parse_formula("1d20+1d8+4")), judge)
    assert result.top == pytest.approx(expected, rel=1e-12)


def test_one_foot_is_decided_by_the_first_check_that_counts():
    result = race(1, against(15), judge)
    assert result.top == pytest.approx(Fraction(5, 15))
    assert result.rounds == pytest.approx(Fraction(20, 15))


def test_a_part_foot_takes_a_whole_point():
    assert race(9.5, against(10), judge) == race(10, against(10), judge) != race(9, against(10), judge)


def test_checks_that_neither_gain_nor_fall_never_end():
    assert race(3, against(4, "1d4"), judge)[:3] == (0, None, [0, 0, 0])


def test_only_a_sure_climb_is_certain_and_only_a_hopeless_one_impossible():
    assert race(5000, against(5), judge).top == 1
    assert race(30, against(20), judge).top == 0
    assert 0 < race(5000, against(19), judge).top < 1e-300
    assert 0.999 < race(1, against(25, "20d20"), judge).top < 1


def test_a_longer_climb_is_refused_with_the_limit():
    with pytest.raises(BadInputError, match="limit of 5,000 ft"):
        race(5001, against(10), judge)
