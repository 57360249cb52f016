"""Breath and flames in a flooded passage."""

from dataclasses import replace

import pytest

from piton_engine.packs import core_pack
from piton_engine.planner.legs import leg_of
from piton_engine.planner.plan import PlanStretch
from piton_rules.model.character import Character, Gear
from piton_rules.model.place import Passage
from piton_rules.model.situation import Settings
from tests.rules.world import SCORES, World, only_fails


def sump(spaces=6, size="crawl", rules="in-six", game="", clock=True, width="", **sheet):
    """Ada waits at the mouth. With CON 12 she has 36 s of breath, and creeps 15 ft in 6 s."""
    pack = core_pack()
    w = World(replace(pack, skill=replace(pack.skill, game=game)), settings=Settings(rules=rules, clock=clock))
    w.region("Sump", 5, 2, spaces, 1, passage=Passage(size, width, flooded=True))
    w.token("Ada", 4, 2, **sheet)
    w.move({"Ada": (6 + spaces, 2)})
    return w


def said(w):
    return " ".join(f"{line.text} {line.working}" for line in w.offer("Ada").lines)


def wait(w, seconds):
    w.change(time=w.situation.time + seconds)
    w.act("tick")


def test_each_pace_shows_what_it_leaves_of_a_breath():
    w = sump(48)
    hints = {one.option: one.hint.splitlines()[-1] for one in w.offer("Ada").buttons if one.kind == "go"}
    assert hints == {
        "creep": "Passes out",
        "half": "Out of breath",
        "full": "12 s of air left",
        "double": "24 s of air left",
    }


@pytest.mark.parametrize(
    ("rules", "game", "con", "breath", "then"),
    [
        ("in-six", "", 12, "36 s", "12 s later"),
        ("progress", "", 3, "12 s", "12 s later"),
        ("skill", "dnd5e", 16, "4 min", "18 s later"),
        ("skill", "dnd5e", 6, "30 s", "6 s later"),
        ("skill", "pf2e", 14, "42 s", "at once"),
    ],
)
def test_breath_is_the_rule_sets_own(rules, game, con, breath, then):
    text = said(sump(rules=rules, game=game, scores=SCORES | {"con": con}))
    assert f"Breath lasts {breath}." in text
    assert f"passes out {then}." in text


@pytest.mark.parametrize(("spaces", "gasps"), [(18, False), (19, True), (24, True)])
def test_somebody_who_gets_through_in_time_is_none_the_worse(spaces, gasps):
    w = sump(spaces)
    w.act("go", "Ada", option="creep")
    assert (w.at("Ada")[0], w.conditions("Ada"), "gasping" in w.text()) == (6 + spaces, [], gasps)


def test_too_slow_a_pace_ends_where_the_air_does_and_being_pulled_out_ends_the_drowning():
    w = sump(48)
    assert w.act("go", "Ada", option="creep").seconds == 48
    assert (w.trip("Ada").done, w.conditions("Ada")) == (120, ["drowning", "unconscious"])
    w.move({"Ada": (3, 2)})
    assert w.conditions("Ada") == ["unconscious"]


def test_the_games_own_squeeze_takes_breath_too():
    w = sump(size="squeeze", rules="skill", game="pf2e")
    w.act("go", "Ada", option="keep", dice=[18])
    assert (w.conditions("Ada"), w.last.seconds) == (["drowning", "unconscious"], 36)


@pytest.mark.parametrize("clock", [True, False])
def test_breath_counts_down_while_stuck(clock):
    w = sump(size="choke", clock=clock, scores=only_fails("int") | {"con": 12})
    w.act("go", "Ada", option="creep", dice=[6, 10])
    assert "Holding breath (30 s left)" in said(w)
    wait(w, 33)
    assert "Out of breath (9 s left)" in said(w)
    wait(w, 9)
    assert {"drowning", "unconscious"} <= set(w.conditions("Ada"))


def test_a_long_wait_goes_through_both_stages():
    w = sump(size="choke", scores=only_fails("int"))
    w.act("go", "Ada", option="creep", dice=[6, 10])
    wait(w, 600)
    assert {"drowning", "unconscious"} <= set(w.conditions("Ada"))


def test_a_hold_that_passes_at_once_uses_breath():
    w = sump(18, scores=only_fails("dex") | {"con": 12})
    w.act("go", "Ada", option="half", dice=[6, 10, 20])
    assert "gasping" in w.text()


def test_in_combat_the_rounds_use_it():
    w = sump(48)
    w.fight()
    w.act("go", "Ada", option="creep")
    w.fight(3)
    assert "Holding breath (24 s left)" in said(w)


def test_a_passage_wide_enough_to_walk_still_takes_breath():
    w = sump(60, width="2 m")
    assert "Breath lasts 36 s. The way takes 30 s." in said(w)
    w.act("go", "Ada")
    assert (w.at("Ada")[0], w.last.seconds) == (66, 30)


def test_whoever_stops_inside_goes_on_holding_their_breath():
    w = sump()
    w.act("cancel", "Ada")
    w.move({"Ada": (8, 2)})
    w.act("go", "Ada", option="creep")
    assert (w.trip("Ada"), w.conditions("Ada")) == (None, ["holding-breath"])
    w.move({"Ada": (12, 2)})
    w.act("go", "Ada", option="creep")
    assert w.conditions("Ada") == []


def stopped_inside(column, **sheet):
    w = sump(**sheet)
    w.act("cancel", "Ada")
    w.move({"Ada": (column, 2)})
    w.act("go", "Ada", option="creep")
    return w


@pytest.mark.parametrize("choke", [False, True])
def test_swimming_back_out_takes_a_pace_time_and_breath(choke):
    w = stopped_inside(10)
    if choke:
        w.region("Choke", 11, 2, passage=Passage("choke"))
        w.move({"Ada": (11, 2)})
        w.act("cancel", "Ada")
    assert (w.move({"Ada": (3, 2)}).prompts, w.at("Ada")) == (("Ada",), (10, 2, 0))
    assert "Breath lasts 24 s." in said(w)
    assert w.act("go", "Ada", option="creep").seconds >= 10
    assert (w.at("Ada"), w.conditions("Ada")) == ((3, 2, 0), [])


def test_the_step_out_of_the_last_space_is_free():
    w = stopped_inside(10)
    w.move({"Ada": (12, 2)})
    assert (w.at("Ada"), w.trip("Ada"), w.conditions("Ada")) == ((12, 2, 0), None, [])


def test_somebody_who_has_passed_out_while_resting_is_pulled_out_unasked():
    w = stopped_inside(10)
    wait(w, 600)
    w.move({"Ada": (3, 2)})
    assert (w.at("Ada"), w.asked(), w.conditions("Ada")) == ((3, 2, 0), [], ["unconscious"])


def bearing(spaces, con=12):
    """Ada carries Bo, and is outside."""
    w = sump(spaces)
    w.act("cancel", "Ada")
    w.token("Bo", 3, 2, scores=SCORES | {"con": con})
    w.act("carry", "Ada", option="Bo")
    return w


def test_a_passenger_is_under_water_for_as_long_as_the_carrier():
    w = bearing(1)
    w.region("Choke", 4, 2, passage=Passage("choke"))
    w.move({"Ada": (5, 2)})
    w.act("go", "Ada", option="creep", dice=[1])
    assert w.conditions("Ada") == w.conditions("Bo") == ["holding-breath"]
    w.move({"Ada": (2, 2)})
    assert (w.at("Bo"), w.trip("Ada").course.route) == ((4, 2, 0), "Choke")
    assert w.conditions("Ada") == w.conditions("Bo") == ["holding-breath"]
    w.act("wave", "Ada")
    assert w.conditions("Ada") == w.conditions("Bo") == []


def test_a_load_set_down_at_the_mouth_of_a_dry_passage_is_still_in_the_water():
    w = bearing(1)
    w.region("Choke", 6, 2, passage=Passage("choke"))
    w.move({"Ada": (5, 2)})
    w.act("go", "Ada", option="creep", dice=[1])
    w.move({"Ada": (8, 2)})
    w.act("set-down", "Ada", option="Bo")
    assert (w.at("Ada")[0], w.at("Bo")[0]) == (6, 5)
    assert w.conditions("Ada") == w.conditions("Bo") == ["holding-breath"]


def test_a_passenger_has_a_breath_of_their_own():
    w = bearing(15, con=3)
    w.move({"Ada": (22, 2)})
    assert next(one.hint for one in w.offer("Ada").buttons if one.option == "creep").endswith("Passes out: Bo")
    w.act("go", "Ada", option="creep", dice=[1])
    assert (w.at("Bo")[0], w.conditions("Ada"), w.conditions("Bo")) == (22, [], ["unconscious"])


def test_needing_no_air_is_a_claim():
    w = sump(48)
    w.act("go", "Ada", option="creep", form={"gills.Ada": True}, gm=False)
    w.answer("approve", "yes")
    assert (w.at("Ada")[0], w.conditions("Ada")) == (54, [])


@pytest.mark.parametrize(
    ("light", "gear", "doused"),
    [
        ("torch", (), [()]),
        ("steady", (Gear("t", "Torch", held=True),), [()]),
        ("steady", (Gear("t", "Torch"),), []),
        ("pulse", (Gear("t", "Torch", held=True),), []),
        ("torch", (Gear("t", "Everburning Torch", held=True),), []),
        ("steady", (Gear("t", "Torch", lit=True), Gear("l", "Lantern", lit=False)), [("t",)]),
        ("", (Gear("t", "Torch", held=True),), []),
    ],
)
def test_flames_go_out_and_magical_lights_do_not(light, gear, doused):
    w = sump(gear=gear)
    w.change(tokens={"Ada": replace(w.situation.tokens["Ada"], light=light)})
    assert [one.items for one in w.act("go", "Ada", option="creep").dousings] == doused


def test_the_planner_counts_a_pace_that_is_too_slow_as_grief():
    stretch = PlanStretch("passage", length="240 ft", rules="in-six", flooded=True)
    leg = leg_of(core_pack(), stretch, Character(scores=SCORES), False)
    assert (leg.outlooks["creep"].grief, leg.outlooks["half"].grief < 1) == (1, True)
    assert "breath for 36 s" in leg.note


@pytest.mark.parametrize("rules", ["in-six", "progress", "skill"])
def test_a_change_of_size_leaves_a_swimmer_on_their_way(rules):
    w = sump(12, rules=rules, speed=30)
    w.fight(1)
    w.act("go", "Ada", option="check" if rules == "skill" else "creep")
    done = w.trip("Ada").done
    w.move({"Ada": w.at("Ada")}, "config")
    assert (w.trip("Ada").done, w.conditions("Ada")) == (done, ["holding-breath"])
    w.move({"Ada": (0, 0)}, "config")
    assert (w.trip("Ada"), w.conditions("Ada")) == (None, [])


@pytest.mark.parametrize("spaces", [1, 2, 4])
@pytest.mark.parametrize(("rules", "game", "pace"), [("in-six", "", "creep"), ("skill", "dnd5e", "keep")])
def test_the_time_that_the_dialog_shows_is_what_the_clock_is_given(rules, game, pace, spaces):
    w = sump(spaces, rules=rules, game=game)
    shown = " ".join([said(w), *[one.hint for one in w.offer("Ada").buttons if one.option == pace]])
    seconds = w.act("go", "Ada", option=pace).seconds
    assert f"{36 - seconds} s of air left" in shown or f"The way takes {seconds} s." in shown
