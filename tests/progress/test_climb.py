"""The climb, check by check."""

from dataclasses import replace

import pytest

from piton_engine.packs import core_pack
from piton_rules.model.character import Gear
from piton_rules.model.place import Drop
from piton_rules.model.situation import Scene, Settings
from piton_rules.model.state import Climber, Condition
from piton_rules.text.errors import BadInputError, RefusedError
from tests.progress.cliffs import buttons, cliff, figures, form, go, height, ruled, said
from tests.rules.world import World


def meters(world):
    return [(meter.value, meter.max) for card in world.last.cards for meter in card.meters]


def test_one_card_follows_the_climb_to_the_top():
    world = cliff()
    first = go(world, 15)
    assert (world.at("a"), meters(world), first.prompts) == ((1, 0, 10), [(10, 30)], ("a",))
    assert go(world, 20).thread == first.thread
    assert go(world, 12).thread == first.thread
    assert (world.at("a"), meters(world), world.trip("a")) == ((2, 0, 30), [(30, 30)], None)


@pytest.mark.parametrize(("total", "gain", "falls"), [(11, 1, False), (10, 0, False), (6, 0, False), (5, 0, True)])
def test_a_tie_or_near_miss_gains_nothing_and_five_is_a_fall(total, gain, falls):
    world = cliff()
    go(world, 15)
    go(world, form={"total.a": str(total)})
    assert (height(world), figures(world)["falls"], bool(world.asked()), world.rolled()) == (
        10 + gain,
        falls,
        falls,
        [],
    )
    assert world.trip("a").progress.total is None


@pytest.mark.parametrize("typed", ["1.5", "ten", "-", "5000"])
def test_a_bad_total_is_refused(typed):
    with pytest.raises(BadInputError, match="Total rolled elsewhere"):
        go(cliff(), form={"total.a": typed})


def test_keep_climbing_stops_at_the_top_or_a_decision():
    world = cliff(form=form(skill=0))
    go(world, 20, 10, 20, 20, way="keep")
    assert (height(world), len(world.last.results), len(world.last.cards)) == (30, 4, 1)
    world = cliff(form=form(skill=0))
    go(world, 20, 1, 20, way="keep")
    assert (height(world), world.asked(), world.last.dice_used) == (10, [("catch", "a")], 2)


def test_keep_climbing_is_bounded():
    world = cliff(top=100_000, form=form(skill=10))
    go(world, way="keep")
    assert (len(world.last.results), world.last.prompts) == (50, ("a",))
    assert buttons(world)["Keep climbing"].odds == ()


def test_grazing_grip_then_the_catch_then_the_fall():
    world = cliff("grazing-grip")
    thread = go(world, 20).thread
    go(world, form={"total.a": "2"})
    with pytest.raises(RefusedError, match="question"):
        go(world)
    world.answer("graze", "no")
    world.answer("catch", "catch", form={"skill": "+3"}, dice=[7])
    assert (height(world), world.asked(), world.hurt) == (15, [], {})
    go(world, form={"total.a": "2"})
    world.answer("graze", "no")
    world.answer("catch", "catch", dice=[9, 4])
    assert (world.at("a"), world.hurt, world.trip("a")) == ((0, 0, 0), {"a": 4}, None)
    assert (meters(world), world.last.thread) == ([(0, 30)], thread)


def test_a_slip_at_the_foot_asks_nothing():
    world = cliff(form=form(skill=0))
    go(world, 1)
    assert (figures(world)["falls"], world.asked(), world.trip("a"), world.at("a")) == (True, [], None, (0, 0, 0))


def test_going_down_the_height_is_the_distance_left():
    world = cliff(elevation=30)
    go(world, 13)
    assert height(world) == 22
    go(world, form={"total.a": "0"})
    world.answer("catch", "fall")
    assert (world.rolled(), height(world)) == (["1d12"], 0)


def test_a_traverse_is_lateral_and_keeps_its_height():
    world = cliff(face={"length": 20}, elevation=15)
    go(world, 20)
    assert (figures(world)["against"], height(world), world.trip("a").done) == (15, 15, 10)
    go(world, 20)
    assert world.at("a") == (0, 0, 15)


def test_heading_back_takes_checks():
    world = cliff()
    go(world, 17)
    assert "Climb back" not in buttons(world)
    world.act("turn-round", "a")
    go(world, 10)
    assert height(world) == 7
    go(world, 20)
    assert (world.at("a"), world.trip("a"), world.hurt) == ((0, 0, 0), None, {})


def test_one_check_a_round_even_after_a_fall():
    world = cliff(form=form(skill=0))
    world.fight(1)
    assert "Keep climbing" not in buttons(world)
    go(world, 1)
    with pytest.raises(RefusedError, match="this round"):
        go(world, 20)
    world.fight(2)
    go(world, 20)
    with pytest.raises(RefusedError, match="this round"):
        go(world, 20)
    world.fight(3, "a")
    assert world.act("turn").prompts == ("a",)


def test_pack_values_change_the_climb():
    world = cliff(pack=ruled(core_pack(), checks_a_round=2, point_feet=2, trait_dc=1))
    world.fight(1)
    go(world, 1)
    go(world, 1)
    assert (height(world), "One check" in buttons(world)) == (16, False)


def test_helpers_step_the_aid_die_and_are_used_up():
    world = cliff()
    for name, y in (("b", 1), ("c", -1)):
        world.token(name, 0, y)
        world.act("help", name, option="a")
    go(world, 10, 6)
    assert (world.rolled(), world.conditions("a")) == (["1d20+1d6+5"], [])
    assert buttons(world, form={"helpers.a": "9"})["One check"].hint == "1d20+1d12+5"


@pytest.mark.parametrize(
    ("gear", "traits", "formula"),
    [
        (["Rope, Hempen (50 feet)"], "", "1d20+1d4+5"),
        (["Rope"], "rope", "1d20+5"),
        (["Rope", "Pitons (10)"], "rope", "1d20+1d4+5"),
        (["Silk rope", "CLIMBER\u2019S KIT"], "", "1d20+1d6+5"),
        (["Deed of property"], "", "1d20+5"),
    ],
)
def test_the_best_usable_tool_on_the_sheet_counts(gear, traits, formula):
    world = cliff(traits=traits, gear=tuple(Gear(name, name) for name in gear))
    assert buttons(world)["One check"].hint == formula


def test_gear_out_of_reach_gives_no_die():
    world = cliff(gear=(Gear("r", "Rope"),))
    world.change(state=replace(world.state, climbers={"a": Climber(conditions=(Condition("no-gear", "No gear"),))}))
    assert buttons(world, form={"mod.a.tool.rope": True})["One check"].hint == "1d20+5"


def test_a_tool_that_is_not_on_the_sheet_needs_approval():
    world = cliff()
    go(world, gm=False, form={"mod.a.tool.pitons": True})
    world.answer("approve", "yes", dice=[10, 4])
    assert height(world) == 9


def test_a_party_shares_a_card_and_a_rope():
    world = cliff(top=10)
    world.token("b", 0, 1, form=form())
    assert [one.label for one in world.offer("a", "b").buttons[1].odds] == ["all finish", "rounds"]
    world.act("go", "a", "b", option="keep", form={"give_rope": True}, dice=[20, 20, 1])
    assert (world.rolled(), height(world), height(world, "b")) == (["1d20+5", "1d20+1d4+5"], 10, 10)


def test_darkness_is_ticked_from_the_light():
    world = cliff()
    world.change(tokens={"a": replace(world.situation.tokens["a"], darkness=1)})
    assert "DC 15 (natural rock, slippery, darkness)" in said(world)


def test_reading_risks_nothing_and_moves_nobody():
    for d20, seen in ((1, False), (20, True)):
        world = cliff()
        go(world, d20, way="read")
        assert (figures(world)["success"], world.trip("a"), world.at("a")) == (seen, None, (0, 0, 0))


def test_a_walk_into_the_face_stops_and_goes_on_from_the_top():
    world = cliff()
    assert world.move({"a": (4, 0)}).prompts == ("a",)
    go(world, 20, 20, way="keep")
    assert world.at("a") == (4, 0, 30)


def test_a_climb_speed_needs_no_check():
    world = cliff(climb=True)
    assert world.move({"a": (4, 0)}).prompts == ()
    assert (world.at("a"), world.rolled()) == ((4, 0, 30), [])


def test_a_metric_scene_rises_by_feet():
    world = cliff(top=9)
    world.change(scene=Scene("m", 100, 1.5))
    go(world, 15)
    assert (height(world), meters(world)) == (3, [(3, 9)])


def test_climbing_out_of_water_is_wet():
    world = World(settings=Settings(rules="progress"))
    world.region("pool", 1, drop=Drop(20, landing="water"))
    world.token("a", 1, elevation=-20)
    assert "DC 10 (natural rock, wet climber)" in said(world)


def test_a_power_written_into_the_flag_is_judged_when_used():
    world = cliff(elevation=30, form=form("rappel-line", tier=0))
    assert "Rappel line needs tier 1" in said(world)
    go(world, 10)
    assert (height(world), "does not count" in world.text()) == (25, True)


@pytest.mark.parametrize("way", ["swing", "guarantee", "wall-run"])
def test_a_way_that_is_not_offered_is_refused(way):
    with pytest.raises(RefusedError, match="cannot do that"):
        go(cliff(traits="tree", form=form(skill=50)), way=way)


def test_traits_that_cannot_be_read_are_named_and_stop_nothing_else():
    world = cliff("glorious-hold", traits="slipery")
    assert "did you mean slippery" in said(world)
    assert "One check" in buttons(world)
    world.move({"a": (4, 0)})
    assert ("did you mean slippery" in world.text(secret=True), world.trip("a").stage) == (True, "waiting")
