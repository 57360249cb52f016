"""Distributions of dice, against plain enumeration and icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from piton_engine.packs import core_pack
from piton_rules.core.rolls.dice import Dice, Formula, parse_formula
from piton_rules.core.rolls.distribution import bounds, check_odds_feet, distribution, margins, mean, reach
from piton_rules.core.rolls.falling_chart import fall_formula
from piton_rules.model.outcome import DiceSource
from piton_rules.text.errors import BadInputError

pools = st.lists(st.tuples(st.integers(1, 2), st.integers(1, 4)), max_size=2).map(tuple)
sums = st.builds(Formula, pools, st.integers(-6, 6), st.just(1), st.just(1))
formulas = st.one_of(
    st.builds(Formula, pools, st.integers(-6, 6), st.integers(0, 10), st.just(1)),
    st.builds(Formula, pools, st.integers(-6, 6), st.just(1), st.integers(2, 4)),
)
seeded = settings(derandomize=True, max_examples=60, deadline=None)


def every_total(formula):
    faces = [range(1, faces + 1) for count, faces in formula.pools for _ in range(count)]
    return [Dice(DiceSource(values=values)).roll(formula).total for values in product(*faces)]


@seeded
@given(formulas, st.integers(-10, 60))
def test_a_distribution_is_what_the_dice_roll(formula, target):
    totals = every_total(formula)
    rolled = distribution(formula)
    assert {total: Fraction(weight, rolled.ways) for total, weight in rolled.items()} == {
        total: Fraction(count, len(totals)) for total, count in Counter(totals).items()
    }
    assert rolled.at_least(target) == Fraction(sum(total >= target for total in totals), len(totals))
    assert mean(formula) == Fraction(sum(totals), len(totals))
    assert bounds(formula) == (min(totals), max(totals))


@seeded
@given(sums, sums)
def test_margins_are_one_roll_less_another(check, against):
    expected = Counter(ours - theirs for ours in every_total(check) for theirs in every_total(against))
    assert dict(margins(check, against).items()) == expected


@seeded
@given(formulas, formulas, st.integers(1, 40))
def test_amounts_of_damage_add_up_and_never_heal(first, second, hp):
    totals = [max(0, one) + max(0, other) for one in every_total(first) for other in every_total(second)]
    assert reach((first, second), hp) == Fraction(sum(total >= hp for total in totals), len(totals))


@pytest.mark.parametrize("feet", [10, 20, 30, 40, 50, 110, 500, 1000, 2010])
def test_falls_agree_with_icepool(feet):
    formula = fall_formula(core_pack().falling, feet)
    die = sum(count @ icepool.d(faces) for count, faces in formula.pools)
    assert dict(distribution(formula).items()) == dict(die.items())
    assert mean(formula) == die.mean()
    assert reach((formula,), feet // 3) == die.probability(">=", feet // 3)


def test_the_longest_fall_counts_every_roll():
    rolled = distribution(fall_formula(core_pack().falling, 5000))
    assert sum(rolled.weights) == rolled.ways == 20**166 * 12
    assert sum(total * weight for total, weight in rolled.items()) == Fraction("1749.5") * rolled.ways


def test_a_longer_fall_is_refused_with_the_limit():
    with pytest.raises(BadInputError, match="5,001 ft is past the limit of 5,000 ft"):
        check_odds_feet(5001)


@pytest.mark.parametrize("text", ["5000d1000", "3000d2+3000d3"])
def test_a_house_chart_with_absurd_dice_is_refused(text):
    with pytest.raises(BadInputError, match="too many dice"):
        distribution(parse_formula(text))
