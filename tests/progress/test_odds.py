"""The odds of a progress climb, against icepool and against what the table really rolls."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from piton_engine.packs import core_pack
from tests.progress.cliffs import buttons, cliff, figures, form, go, ruled, said

FALLEN = -1


def by_icepool(margin, feet, times=1, first=None):
    def step(done, rolled):
        if done in (FALLEN, feet):
            return done
        return FALLEN if rolled <= -5 else min(feet, done + max(0, rolled) * times)

    start = icepool.map(step, 0, margin if first is None else first)
    for _ in range(60):
        start = icepool.map(step, start, margin)
    return float(start.probability(feet))


def odds(world, label, **details):
    return {one.key: Fraction(one.exact) for one in buttons(world, **details)[label].odds}


def test_a_fixed_surface():
    world = cliff(traits="natural-rock, slippery x2", form=form(tools=("climbers-kit",)))
    assert odds(world, "Keep climbing")["top"] == pytest.approx(by_icepool(d(20) + d(6) + 5 - 15, 30))


def test_an_opposed_descent_with_powers_and_helpers():
    world = cliff("rappel-line", "free-climbing", traits="tree, motion x2", top=12, elevation=12)
    top = odds(world, "Keep climbing", form={"helpers.a": 2})["top"]
    margin = d(20) + d(6) + d(4) + 5 - (d(20) + d(8) + d(4) + 4)
    assert top == pytest.approx(by_icepool(margin, 12, times=2))


def test_in_combat_a_helper_counts_for_the_first_check_alone():
    world = cliff(top=15, form=form(skill=2))
    world.token("b", 0, 1)
    world.act("help", "b", option="a")
    world.fight()
    assert odds(world, "One check")["top"] == pytest.approx(by_icepool(d(20) - 8, 15, first=d(20) + d(4) - 8))


@pytest.mark.parametrize("fall_miss", [5, 2])
def test_one_checks_odds_are_those_of_its_twenty_rolls(fall_miss):
    def world():
        return cliff(form=form(skill=1), pack=ruled(core_pack(), fall_miss=fall_miss))

    rolled = []
    for d20 in range(1, 21):
        go(played := world(), d20)
        rolled.append(figures(played))
    gain, slip = (Fraction(sum(bool(one[key]) for one in rolled), 20) for key in ("progress", "falls"))
    assert odds(world(), "One check") == {"gain": gain, "slip": slip}


def test_the_expected_rounds_count_checks_that_gain_nothing():
    assert odds(cliff(top=1, form=form(skill=5)), "Keep climbing") == pytest.approx({"top": 1, "rounds": 4 / 3})


def test_an_overhang_has_no_odds_without_underpass():
    world = cliff(face={"overhang": True})
    assert not any(button.odds for button in buttons(world).values())
    assert "Underpass" in said(world)
