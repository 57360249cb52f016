"""Jumps across a gap: finding it, the odds, each way that it ends, and what stays secret."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from piton_rules.model.place import Drop, Face
from piton_rules.model.progress import ClimberForm
from piton_rules.model.situation import Scene, Settings
from piton_rules.text.errors import RefusedError
from tests.rules.world import SCORES, World
from tests.skill.towers import pack_of

JUMP = "jump-across"


def empty(rules="in-six", **facts):
    own = rules in ("dnd5e", "pf2e")
    world = World(pack_of(rules) if own else None, settings=Settings("skill" if own else rules), **facts)
    world.looks_for_gaps = True
    return world


def chasm(spaces=2, rules="in-six", drop=None, at=4, **sheet):
    """A chasm 30 ft deep that begins at column 5."""
    world = empty(rules)
    world.region("chasm", 5, -20, spaces, 40, drop=Drop(**{"depth": 30, "found": True, **(drop or {})}))
    world.token("a", at, **sheet)
    return world


def button(world, *tokens, **details):
    return next((one for one in world.offer(*tokens or "a", **details).buttons if one.kind == JUMP), None)


def odds(world, *tokens):
    return {one.key: Fraction(one.exact) for one in button(world, *tokens).odds}


def ending(world):
    return "hang" if world.trip("a") else "short" if world.at("a")[2] else "clear"


@pytest.mark.parametrize(("spaces", "sixths"), [(1, 6), (2, 5), (3, 3), (4, 1)])
def test_the_table_of_chances(spaces, sixths):
    world = chasm(spaces)
    assert (button(world).label, odds(world)["clear"]) == (f"Jump {5 * spaces} ft across", Fraction(sixths, 6))


@pytest.mark.parametrize(
    ("sheet", "drop", "sixths"),
    [
        ({"bonuses": {"str": 4}}, {}, 4),
        ({"trained": "Athletics"}, {}, 4),
        ({"heavy_armor": "Plate", "backpack": "Pack"}, {}, 1),
        ({"blind": True}, {}, 2),
        ({}, {"modifiers": "slick, rope"}, 2),
        ({"holding": "Torch", "bonuses": {"dex": 4}}, {}, 3),
    ],
)
def test_only_the_listed_modifiers_count(sheet, drop, sixths):
    assert odds(chasm(3, drop=drop, **sheet))["clear"] == Fraction(sixths, 6)


@pytest.mark.parametrize(("room", "sixths"), [(0, 3), (1, 3), (2, 5)])
def test_the_run_up_is_the_room_behind(room, sixths):
    world = chasm()
    world.region("rock", 3 - room, high_ground=Face(top=20))
    assert odds(world)["clear"] == Fraction(sixths, 6)


@pytest.mark.parametrize(("rules", "faces", "spaces"), [("in-six", 6, 3), ("progress", 20, 3), ("pf2e", 20, 4)])
def test_the_odds_are_those_of_every_roll(rules, faces, spaces):
    world = chasm(spaces, rules, checks={"athletics": 7, "dex": 3}, speed=25)
    shown, start, endings = odds(world), world.situation, Counter()
    facts = world.facts()
    world.facts = lambda: facts
    for dice in product(range(1, faces + 1), range(1, 21)):
        world.situation = start
        world.act(JUMP, "a", dice=dice)
        endings[ending(world)] += Fraction(1, faces * 20)
    assert endings == {key: shown[key] for key in ("clear", "hang", "short")}


@pytest.mark.parametrize("rules", ["in-six", "progress", "pf2e"])
def test_whoever_hangs_from_the_far_edge_can_climb_out_there(rules):
    world = chasm(3, rules, checks={"athletics": 12}, speed=25, skill=10)
    outcome = world.act(JUMP, "a", dice=(6, 1) if rules == "in-six" else (1, 20))
    assert (world.at("a"), outcome.prompts, world.hurt) == ((7, 0, -5), ("a",), {})
    way = next(one for one in world.offer("a").buttons if one.main)
    world.act("go", "a", option=way.option, dice=(1,) if rules == "in-six" else (19,))
    assert (world.at("a"), world.trip("a")) == ((8, 0, 0), None)


def test_a_miss_falls_by_the_far_side_and_a_beast_has_no_catch():
    world = chasm(3, handless=True)
    assert (odds(world)["hang"], button(world).odds[-1].shown) == (0, "1d20")
    world.act(JUMP, "a", dice=(4, 9))
    assert (world.at("a"), world.hurt) == ((7, 0, -30), {"a": 9})


def test_with_falls_on_ask_a_miss_that_is_no_fall_stays_at_the_edge():
    world = chasm(3)
    world.change(settings=Settings(falls="ask"))
    world.act(JUMP, "a", dice=(6, 20))
    world.answer("fall", "no")
    assert (world.at("a"), world.hurt) == ((4, 0, 0), {})


def test_swing_grip_adds_its_tier():
    form = ClimberForm(tier=2, powers=("swing-grip",), linked={"athletics": 3})
    assert odds(chasm(3, "progress", form=form))["clear"] == Fraction(11, 20)


def test_too_far_is_refused_and_the_gm_can_overrule():
    world = chasm(5)
    assert button(world).refused.startswith("Too far: can jump 20 ft at most.")
    for gm, form in [(True, {}), (False, {"overrule": True})]:
        with pytest.raises(RefusedError, match="Too far"):
            world.act(JUMP, "a", gm=gm, form=form)
    world.act(JUMP, "a", form={"overrule": True})
    assert (world.at("a"), world.rolled()) == ((10, 0, 0), [])


def test_a_gap_that_nobody_would_try_has_no_button_unless_somebody_does():
    world = chasm(8)
    assert button(world) is None
    assert world.move({"a": (14, 0)}, action="jump").prompts == ("a",)
    assert (world.at("a"), bool(button(world).refused)) == ((4, 0, 0), True)
    world.act("jump-not", "a")
    assert (button(world), world.state.climbers) == (None, {})


@pytest.mark.parametrize("action", ["jump", "walk"])
def test_a_drag_stops_at_the_edge_and_goes_on_after_the_jump(action):
    world = chasm(at=0)
    assert (world.move({"a": (10, 0)}, action=action).prompts, world.at("a")) == (("a",), (4, 0, 0))
    assert (world.offer("a").title == "Jump") is (action == "jump")
    world.act(JUMP, "a", dice=(5,))
    assert (world.at("a"), world.state.climbers) == ((10, 0, 0), {})


@pytest.mark.parametrize(
    ("rules", "spaces", "sheet"),
    [("in-six", 1, {}), ("in-six", 8, {"fly": True}), ("dnd5e", 3, {"scores": SCORES | {"str": 15}}), ("pf2e", 2, {})],
)
def test_a_jump_that_cannot_fail_needs_no_dialog(rules, spaces, sheet):
    world = chasm(spaces, rules, at=0, **sheet)
    outcome = world.move({"a": (14, 0)}, action="jump")
    assert (outcome.prompts, outcome.cards, world.at("a")) == ((), (), (14, 0, 0))


def test_a_second_gap_is_met_in_its_turn():
    world = chasm(1, at=0)
    world.region("wide", 9, -5, 3, 10, drop=Drop(30, found=True))
    world.move({"a": (14, 0)}, action="jump")
    assert (world.at("a"), odds(world)["clear"]) == ((8, 0, 0), Fraction(1, 2))


@pytest.mark.parametrize("kind", ["roof", "hill", "surface"])
@pytest.mark.parametrize(("dice", "at"), [((1,), (7, 0, 20)), ((6, 1), (6, 0, 15)), ((6, 20), (6, 0, 0))])
def test_between_two_roofs(kind, dice, at):
    world = empty()
    top = {"floor": 20} if kind == "surface" else {"high_ground": Face(top=20), "hollow": kind == "roof"}
    world.region("near", 0, -2, 5, 5, **top)
    world.region("far", 7, -2, 5, 5, **top)
    world.token("a", 4, elevation=20)
    world.act(JUMP, "a", dice=dice)
    assert world.at("a") == at
    if world.trip("a"):
        world.act("go", "a", option="creep", dice=(1,))
        assert world.at("a") == (7, 0, 20)


@pytest.mark.parametrize(("top", "hurt"), [(25, {}), (20, {"a": 4}), (35, None)])
def test_a_lower_roof_is_landed_on_and_a_higher_one_is_not_offered(top, hurt):
    world = empty()
    world.region("near", 0, high_ground=Face(top=30), width=5)
    world.region("far", 6, high_ground=Face(top=top), width=5)
    world.token("a", 4, elevation=30)
    if hurt is None:
        assert button(world) is None
        world.move({"a": (8, 0)}, action="jump")
        assert button(world).refused.startswith("Too high: the far side is 5 ft up.")
        world.act(JUMP, "a", form={"overrule": True})
        assert world.at("a") == (8, 0, 35)
    else:
        world.act(JUMP, "a", dice=(4,))
        assert (world.at("a"), world.hurt) == ((6, 0, top), hurt)


@pytest.mark.parametrize("gm", [True, False])
def test_a_covered_pit_is_not_given_away(gm):
    world = chasm(3, drop={"found": False, "chance": 50})
    assert button(world, gm=gm) is None
    outcome = world.move({"a": (9, 0)}, action="jump", gm=gm)
    assert (outcome.prompts, outcome.cards, world.at("a")) == ((), (), (9, 0, 0))


def test_a_trap_at_the_landing_changes_no_odds_and_is_sprung():
    world = chasm()
    before = button(world, gm=False)
    world.region("trap", 7, drop=Drop(10, chance=99))
    assert button(world, gm=False) == before
    world.act(JUMP, "a", dice=(1,), gm=False)
    assert world.at("a") == (7, 0, -10)


def test_a_covered_pit_that_is_found_can_be_jumped():
    assert odds(chasm(drop={"chance": 50}))["clear"] == Fraction(5, 6)


def test_a_party_jumps_in_one_press_and_lands_apart():
    world = chasm(2, "dnd5e")
    world.token("b", 3)
    world.token("weak", 2, scores=SCORES | {"str": 8})
    world.act(JUMP, "a", "b", "weak")
    assert (world.at("a"), world.at("weak"), world.at("b")[0] >= 7) == ((7, 0, 0), (2, 0, 0), True)
    assert world.at("b") != world.at("a")
    assert "weak: Stays behind. Too far: can jump 8 ft at most." in world.text()


def test_a_large_token_reaches_over_part_of_the_gap():
    world = chasm(3, squares=2)
    world.act(JUMP, "a", dice=(5,))
    assert (world.at("a"), world.last.results[0].values["feet"]) == ((7, 0, 0), 10)


def test_on_a_metric_map():
    world = chasm()
    world.change(scene=Scene("m", grid_distance=1.5))
    assert (button(world).label, odds(world)["clear"]) == ("Jump 3 m across", Fraction(5, 6))


def test_in_combat_it_uses_the_gap_and_the_run_up_of_the_round():
    world = chasm(speed=30)
    world.fight(token="a")
    world.act(JUMP, "a", dice=(1,))
    assert world.state.turns["a"].spent == pytest.approx(20 / 30)
    world.act(JUMP, "a", dice=(1,))
    assert (world.at("a"), button(world).refused[:29]) == ((4, 0, 0), "Has moved this round already.")


def test_a_press_whose_odds_have_changed_rolls_nothing():
    world = chasm()
    shown = button(world)
    world.characters["a"] = replace(world.characters["a"], heavy_armor="Plate")
    with pytest.raises(RefusedError, match="changed"):
        world.act(JUMP, "a", option=shown.option, digest=shown.digest)


def test_a_pillar_has_a_button_for_each_way():
    world = chasm()
    world.region("other", 3, drop=Drop(30, found=True))
    assert [one.label for one in world.offer("a").buttons if one.kind == JUMP] == ["Jump 5 ft west", "Jump 10 ft east"]


def test_nobody_jumps_from_a_pit_that_is_not_marked_as_found_into_the_rock():
    world = chasm(2)
    world.region("dip", 3, -20, 2, 40, drop=Drop(depth=10))
    world.token("a", 4, 0, -10)
    offered = button(world, gm=False)
    assert offered is None or "Too high" in offered.refused
