"""A gap as a stretch of a plan."""

from fractions import Fraction

import pytest

from piton_engine.packs import core_pack
from piton_engine.planner.forecast import forecast
from piton_engine.planner.legs import leg_of
from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_engine.planner.rule_sets import as_played
from tests.odds.test_plan_editor import edit
from tests.rules.test_jumping import chasm, odds

GAP = PlanStretch("gap", length="15 ft", height="30 ft")


@pytest.mark.parametrize("rules", ["in-six", "progress", "pf2e"])
def test_the_planner_gives_the_odds_of_the_button(rules):
    world = chasm(3, rules, backpack="Pack", speed=25)
    stretch = as_played(GAP, world.situation.settings.rules)
    outlook, shown = leg_of(world.pack, stretch, world.characters["a"], False).at_pace(""), odds(world)
    assert (outlook.clean, outlook.grief) == (shown["clear"], shown["short"])


def test_no_run_up_counts_and_too_far_cannot_pass():
    character = chasm().characters["a"]
    standing, wide = (PlanStretch("gap", rules="in-six", length=feet, standing=True) for feet in ("10 ft", "25 ft"))
    assert leg_of(core_pack(), standing, character, False).at_pace("").clean == Fraction(1, 2)
    assert leg_of(core_pack(), wide, character, False)[:2] == ("Too far: can jump 20 ft at most.", {})


def test_a_gap_is_added_and_described_in_the_editor():
    added = edit(Plan(), kind="add-stretch", option="gap", units="m")
    typed = edit(added.plan, added.open, {"length": "4,5", "standing": True})
    assert typed.offer.problems == {}
    assert forecast(core_pack(), typed.plan).stretches[0].summary == "4,5 m across · 9 m deep · no run-up"


def test_a_plan_says_what_dropping_the_pack_is_worth():
    found = forecast(core_pack(), Plan((GAP,), (PlanMember("Ada", chasm(backpack="Pack").characters["a"]),)))
    view = found.stretches[0]
    assert (view.title, view.problem, len(view.tables), found.route.problem) == ("1. Gap", "", 3, "")
