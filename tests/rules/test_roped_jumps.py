"""A belay, or a rope that a party shares, on a jump across a gap."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from piton_engine.planner.legs import leg_of
from piton_engine.planner.plan import PlanStretch
from piton_engine.planner.rule_sets import as_played
from piton_rules.model.place import Face
from tests.rules.test_belay import ROPE, save
from tests.rules.test_jumping import JUMP, chasm, empty, odds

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
    button = next(one for one in offer.buttons if one.kind == JUMP)
    assert "roped" in [one.name for one in offer.fields]
    assert ("held" in [one.key for one in button.odds], "held" in odds(world, "a", "b", "c")) == (True, False)
    world.act(
        JUMP, "a", "b", "c", option=button.option, form=roped, digest=button.digest or offer.digest, dice=[1, 6, 20, 1]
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
