"""A belay, or a rope that a party shares, on a jump across a gap."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from piton_engine.planner.forecast import forecast
from piton_engine.planner.legs import leg_of
from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_engine.planner.rule_sets import as_played
from piton_rules.model.place import Face
from piton_rules.text.errors import RefusedError
from piton_rules.text.lengths import show_seconds
from tests.rules.test_belay import ROPE, cliff, labels, lift, save, sheet
from tests.rules.test_jumping import JUMP, button, chasm, empty, odds

ROLLED = ["in-six", "progress", "pf2e"]
SHEET = {"checks": {"athletics": 7}, "speed": 25}


def belayed(rules="in-six", column=4, spaces=3, **drop):
    world = chasm(spaces, rules, drop, at=0, **SHEET)
    world.token("b", column, 1, gear=(ROPE,), **SHEET)
    world.move({"a": (12, 0)}, action="jump")
    world.act("belay", "b", option="a", gm=False)
    return world


def miss(rules, *saves):
    """The dice of a jump that falls short, and of the saves that follow."""
    return [6 if rules == "in-six" else 1, *[save(rules, passes) for passes in saves]]


@pytest.mark.parametrize("rules", ROLLED)
@pytest.mark.parametrize(("column", "hangs", "top"), [(4, 5, 4), (9, 7, 8)])
def test_a_jumper_who_is_held_hangs_on_the_belayers_side_and_faces_up(rules, column, hangs, top):
    world = belayed(rules, column, depth=500)
    world.act(JUMP, "a", dice=miss(rules, False, True))
    trip = world.trip("a")
    assert (world.at("a"), world.hurt, world.conditions("a")) == ((hangs, 0, -10), {}, ["belayed"])
    assert (trip.dangling, trip.course.direction, trip.course.feet - trip.done) == (True, "up", 10)
    world.act("wave", "a")
    assert (world.at("a"), world.conditions("a")) == ((top, 0, 0), [])


@pytest.mark.parametrize("rules", ROLLED)
@pytest.mark.parametrize("lets_go", [True, False])
def test_a_belayer_who_cannot_hold_lets_go_or_goes_too(rules, lets_go):
    world = belayed(rules)
    world.act(JUMP, "a", dice=miss(rules, False, False, lets_go))
    assert (world.at("a")[2], set(world.hurt), world.state.climbers) == (-30, {"a"} if lets_go else {"a", "b"}, {})


def test_the_belay_ends_on_the_far_side_and_lasts_for_somebody_who_hangs_from_it():
    cleared, hanging = belayed(spaces=4), belayed(spaces=4)
    cleared.act(JUMP, "a", dice=[1])
    hanging.act(JUMP, "a", dice=[6, 1])
    assert (cleared.conditions("a"), hanging.conditions("a"), hanging.at("a")) == ([], ["belayed"], (8, 0, -5))
    hanging.move({"b": (0, 1)})
    assert hanging.conditions("a") == []


def test_it_holds_between_two_floors_that_have_no_sides():
    world = empty()
    world.region("near", 0, -2, 5, 5, floor=40)
    world.region("far", 7, -2, 5, 5, high_ground=Face(top=40))
    world.token("a", 4, elevation=40)
    world.token("b", 3, 1, elevation=40, gear=(ROPE,))
    world.move({"a": (9, 0)}, action="jump")
    world.act("belay", "b", option="a")
    world.act(JUMP, "a", dice=miss("in-six", False, True))
    assert (world.at("a"), world.hurt) == ((5, 0, 30), {})


@pytest.mark.parametrize("rules", ROLLED)
def test_the_odds_are_those_of_every_save_and_the_planners(rules):
    world = belayed(rules)
    shown, start, facts, endings = odds(world), world.situation, world.facts(), Counter()
    world.facts = lambda: facts
    for dice in product(range(1, 21), repeat=2):
        world.situation = start
        world.act(JUMP, "a", dice=[*miss(rules), *dice])
        trip = world.trip("a")
        endings["short" if not trip else "held" if trip.dangling else "hang"] += (1 - shown["clear"]) / 400
    assert endings == {key: shown[key] for key in ("hang", "held", "short")}
    assert 0 < shown["pulled"] < shown["short"]
    stretch = as_played(PlanStretch("gap", length="15 ft", belayed=True), world.situation.settings.rules)
    outlook = leg_of(world.pack, stretch, world.characters["a"], False, behind=[world.characters["b"]]).at_pace("")
    assert (outlook.grief, Fraction(outlook.details[0].exact)) == (shown["short"], shown["held"])


@pytest.mark.parametrize("action", ["jump", "walk"])
def test_a_party_ropes_together_and_waits_for_whoever_is_held(action):
    world, roped = chasm(3, gear=(ROPE,)), {"roped": True}
    world.token("b", 4, 1)
    world.token("c", 4, 2)
    world.move({"a": (12, 0), "b": (12, 1), "c": (12, 2)}, action=action)
    offer = world.offer("a", "b", "c", form=roped)
    jump = next(one for one in offer.buttons if one.kind == JUMP)
    assert "roped" in [one.name for one in offer.fields]
    assert ("held" in [one.key for one in jump.odds], "held" in odds(world, "a", "b", "c")) == (True, False)
    world.act(
        JUMP, "a", "b", "c", option=jump.option, form=roped, digest=jump.digest or offer.digest, dice=[1, 6, 20, 1]
    )
    assert [world.at(one) for one in "abc"] == [(12, 0, 0), (5, 1, -10), (4, 2, 0)]
    assert "c: Stays behind. b is on the rope." in world.text()


@pytest.mark.parametrize("how", ["key", "button"])
def test_a_belay_holds_somebody_who_is_pushed_in_before_they_can_jump(how):
    world = belayed()
    if how == "key":
        world.move({"a": (5, 0)}, "pushed", dice=[1])
    else:
        world.act("plunge", "a", option="chasm", dice=[1])
    assert (world.at("a"), world.hurt, world.trip("a").dangling) == ((5, 0, -10), {}, True)


def held_in_a_party(rules="in-six", action="jump"):
    """`a` is across, `b` hangs on the rope, and `c` holds it. The only rope is `a`'s."""
    world = chasm(3, rules, at=0, gear=(ROPE,), **SHEET)
    world.token("b", 0, 1, **SHEET)
    world.token("c", 0, 2, **SHEET)
    world.move({"a": (12, 0), "b": (12, 1), "c": (12, 2)}, action=action)
    world.act(JUMP, "a", "b", "c", form={"roped": True}, dice=[save(rules, True), *miss(rules, False, True)])
    assert world.trip("b").dangling
    return world


@pytest.mark.parametrize("rules", ROLLED)
@pytest.mark.parametrize("action", ["jump", "walk"])
def test_a_belay_that_was_given_before_the_drag_holds(rules, action):
    world = chasm(3, rules, at=2, **SHEET)
    world.token("b", 4, 1, gear=(ROPE,), **SHEET)
    world.act("belay", "b", option="a")
    world.move({"a": (12, 0)}, action=action)
    assert any(line.text.startswith("Belayed (b)") for line in world.offer("a").lines)
    world.act(JUMP, "a", dice=miss(rules, False, True))
    assert (world.at("a"), world.hurt) == ((5, 0, -10), {})


@pytest.mark.parametrize("rules", ROLLED)
@pytest.mark.parametrize("action", ["jump", "walk"])
def test_the_last_of_a_roped_party_is_held_when_they_jump_alone(rules, action):
    world = held_in_a_party(rules, action)
    world.act("wave", "b")
    assert "held" in odds(world, "c")
    world.act(JUMP, "c", dice=miss(rules, False, True))
    assert (world.at("c")[2], world.hurt) == (-10, {})


def test_the_last_of_a_roped_party_may_untie():
    world = held_in_a_party()
    world.act("wave", "b")
    assert [one.value for one in world.offer("c").fields if one.name == "roped"] == [True]
    world.act(JUMP, "c", form={"roped": False}, dice=miss("in-six", False))
    assert (world.at("c")[2], world.conditions("c")) == (-30, [])


@pytest.mark.parametrize("rules", ROLLED)
@pytest.mark.parametrize("action", ["jump", "walk"])
def test_a_belayer_sees_to_the_rope_and_cannot_jump_away(rules, action):
    world = held_in_a_party(rules, action)
    assert {"Haul up b", "Let b down on the belay", "Stop belaying b"} <= set(labels(world, "c"))
    assert {"haul", "pay-out"} <= {one.kind for one in world.offer("c", "a").buttons}
    with pytest.raises(RefusedError, match="b is on the rope"):
        world.act(JUMP, "c", gm=False)
    world.act("haul", "c", option="b", dice=[save(rules, True)])
    assert (world.at("b")[2], world.conditions("b"), button(world, "c").refused) == (0, [], "")


@pytest.mark.parametrize("hp", [0, 30])
def test_stop_belaying_warns_of_a_fall_if_the_one_on_the_rope_cannot_take_hold(hp):
    world = belayed(depth=60)
    world.act(JUMP, "a", dice=miss("in-six", False, True))
    sheet(world, "a", hp=hp)
    (stop,) = [one for one in world.offer("b").buttons if one.kind == "stop-belay"]
    assert [one.exact for one in stop.odds if one.key == "fall.a"] == ([] if hp else ["1"])
    world.act("stop-belay", "b", option="a", digest=stop.digest)
    assert world.at("a")[2] == (-10 if hp else -60)


def test_a_belayer_is_stopped_even_at_a_jump_that_cannot_fail():
    world = chasm(1, at=4)
    world.token("b", 1, 1, gear=(ROPE,))
    world.move({"b": (4, 1)})
    world.act("belay", "b", option="a")
    world.act("plunge", "a", option="chasm", dice=[1])
    world.move({"b": (1, 1)})
    world.move({"b": (12, 1)}, action="jump")
    assert (world.at("b"), world.trip("a").dangling) == ((4, 1, 0), True)


@pytest.mark.parametrize("rules", ROLLED)
@pytest.mark.parametrize("column", [4, 2, 9])
@pytest.mark.parametrize("owner", "ab")
def test_a_belayer_hauls_up_whoever_hangs_on_the_rope(rules, column, owner):
    world = belayed(rules, column)
    for token in "ab":
        sheet(world, token, gear=(ROPE,) * (token == owner))
    world.act(JUMP, "a", dice=miss(rules, False, True))
    assert [(one.kind, one.refused) for one in world.offer("b").buttons if one.kind in ("haul", "lower")] == [
        ("haul", "")
    ]
    world.act("haul", "b", option="a", gm=False, dice=[save(rules, True)])
    assert (world.at("a")[2], world.at("a")[0] > 7, world.hurt, world.state.climbers) == (0, column > 7, {}, {})


@pytest.mark.parametrize("saves", [(True,), (False, True)])
def test_nobody_climbs_back_to_where_they_have_not_been(saves):
    world = belayed()
    world.act(JUMP, "a", dice=miss("in-six", *saves))
    assert {"Climb back", "Head back down", "Head down"} & set(labels(world, "a")) == {"Head down"}
    world.act("turn-round", "a")
    assert "Climb back" not in labels(world, "a")


def test_turning_round_gives_no_free_way_to_the_top():
    world = cliff(belay=False)
    lift(world, 10)
    for offered in (False, True):
        world.act("turn-round", "Ada")
        assert ("Climb back" in labels(world, "Ada")) == offered


@pytest.mark.parametrize(("roped", "seconds"), [(False, 6), (True, 18)])
def test_a_roped_party_jumps_in_turn_at_the_table_and_in_the_planner(roped, seconds):
    world = chasm(3, gear=(ROPE,))
    world.change(settings=replace(world.situation.settings, clock=True))
    world.token("b", 4, 1)
    world.token("c", 4, 2)
    world.move({"a": (12, 0), "b": (12, 1), "c": (12, 2)}, action="jump")
    assert world.act(JUMP, "a", "b", "c", form={"roped": roped}, dice=[1, 1, 1]).seconds == seconds
    party = tuple(PlanMember(name, character=world.characters[name]) for name in "abc")
    plan = Plan(party=party, stretches=(PlanStretch("gap", length="15 ft", belayed=roped),))
    tables = forecast(world.pack, plan).stretches[0].tables
    assert (tables[0].party.cells[0].time, tables[-1].title) == (show_seconds(seconds), "What a belay is worth")
