"""Ropes from people's packs: fixing, joining, pulling up and cutting, and what a short one is worth."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from piton_engine.packs import core_pack
from piton_rules.core.rolls.distribution import Distribution
from piton_rules.core.rolls.race import Stage, race, race_in_two
from piton_rules.model.character import Gear
from piton_rules.model.place import Drop, Face
from piton_rules.model.situation import Scene, Settings
from piton_rules.model.state import Route
from piton_rules.text.errors import RefusedError
from tests.rules.world import World

RULES = ["in-six", "progress", "skill"]


def rope(name="Rope", count=1):
    return Gear(name.lower(), name, count=count)


def shaft(*gear, rules="in-six", depth=90, width=2, game="", **facts):
    """A stands at the western rim."""
    pack = core_pack()
    world = World(replace(pack, skill=replace(pack.skill, game=game)), settings=Settings(rules=rules), **facts)
    world.region("shaft", 5, 0, width, width, drop=Drop(depth=depth, found=True))
    world.token("a", 4, gear=gear)
    return world


def buttons(world, *tokens, **details):
    return {one.label: one for one in world.offer(*tokens or "a", **details).buttons}


def lines(world, token="a"):
    return " ".join(line.text for line in world.offer(token).lines)


def fix(world, *tokens, **details):
    return world.act("rope", *tokens or "a", option="shaft", **details)


def taken(outcome):
    return [(loss.token, loss.name) for loss in outcome.losses]


def has_rope(world, token):
    return next(field.value for field in world.offer(token).fields if field.name.endswith("rope"))


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ([rope(count=3)], [rope()], [("a", "Rope")] * 2),
        ([rope()], [rope()], [("a", "Rope"), ("b", "Rope")]),
        ([], [rope(count=2)], [("b", "Rope")] * 2),
        ([rope(), rope("Rope (200 ft)"), rope("Rope, 30 m")], [], [("a", "Rope, 30 m")]),
        ([rope("Rope (10 ft)"), rope("Rope (60 ft)"), rope()], [], [("a", "Rope (60 ft)"), ("a", "Rope")]),
    ],
)
def test_one_press_takes_the_fewest_ropes_that_reach(mine, theirs, expected):
    world = shaft(*mine)
    world.token("b", 3, gear=tuple(theirs))
    assert taken(fix(world, gm=False)) == expected
    assert has_rope(world, "a")


@pytest.mark.parametrize("who", [{"npc": True}, {"hidden": True}, {"elevation": 20}, {"y": 9}], ids=str)
def test_only_a_friend_who_stands_by_lends_a_rope(who):
    world = shaft(rope())
    world.token("b", 3, gear=(rope(),), **who)
    assert "Fix a rope (50 ft of 90 ft)" in buttons(world)
    assert taken(fix(world)) == [("a", "Rope")]
    assert "40 ft short" in world.text()


def test_with_no_rope_it_is_refused_until_the_gm_overrules():
    world = shaft()
    assert buttons(world, gm=False)["Fix a rope (has none)"].refused == "Has no rope."
    for details in ({}, {"gm": False, "form": {"overrule": True}}):
        with pytest.raises(RefusedError, match="Has no rope"):
            fix(world, **details)
    assert not fix(world, form={"overrule": True}).losses
    assert has_rope(world, "a")
    assert not fix(world).gains
    assert not has_rope(world, "a")


def test_a_short_rope_adds_nothing_to_one_roll_until_more_is_tied_on():
    world = shaft(rope())
    fix(world)
    assert not has_rope(world, "a")
    assert "ends 40 ft short of the foot, so it adds nothing" in lines(world)
    world.token("a", 4, gear=(rope("Silk rope"),))
    world.act("tie-on", "a", option="shaft", gm=False)
    assert has_rope(world, "a")
    assert "Tie on more rope" not in buttons(world)
    assert [gain.name for gain in fix(world).gains] == ["Rope", "Silk rope"]


def test_a_rope_that_the_gm_lengthens_still_comes_back():
    world = shaft(rope())
    fix(world)
    world.token("a", 4)
    world.act("tie-on", "a", option="shaft", form={"overrule": True})
    assert has_rope(world, "a")
    assert [gain.name for gain in fix(world).gains] == ["Rope"]
    assert (world.state.routes, world.state.items) == ({}, {})


@pytest.mark.parametrize(("place", "takers"), [((3, 0), ["a", "b"]), ((3, 9), ["a", "a"])])
def test_ropes_go_back_to_their_owners_if_they_are_by(place, takers):
    world = shaft(rope())
    world.token("b", 3, gear=(rope(),))
    fix(world)
    world.token("b", *place)
    assert [gain.token for gain in fix(world).gains] == takers
    assert not world.state.items


@pytest.mark.parametrize(
    ("width", "place", "serves"),
    [(2, (7, 1), True), (12, (4, 4), True), (12, (4, 5), False), (12, (17, 0), False), (12, (6, -1), True)],
)
def test_on_a_drop_a_rope_serves_where_it_hangs(width, place, serves):
    world = shaft(rope(), depth=40, width=width)
    fix(world)
    world.token("b", *place)
    assert has_rope(world, "b") == serves


def test_a_rope_does_not_serve_the_far_side_of_a_narrow_chasm():
    world = shaft(rope(), depth=40)
    world.region("shaft", 5, -5, 2, 20, drop=Drop(depth=40, found=True))
    fix(world)
    world.token("b", 7)
    assert not has_rope(world, "b")


@pytest.mark.parametrize("ledge", ["high ground", "two drops"])
def test_a_rope_is_let_down_past_a_ledge_and_serves_it(ledge):
    world = shaft(rope(count=3), depth=90 if ledge == "high ground" else 40, width=3)
    if ledge == "high ground":
        world.region("ledge", 5, 0, 1, 3, high_ground=Face(top=-40))
    else:
        world.region("lower", 6, 0, 2, 3, drop=Drop(depth=50, rim=-40, found=True))
    assert len(fix(world).losses) == 2
    world.token("b", 5, 1, elevation=-40)
    route = "ledge" if ledge == "high ground" else "lower"
    offer = world.offer("b", form={"route": route})
    assert next(field.value for field in offer.fields if field.name.endswith("rope"))
    assert not [one for one in offer.buttons if one.kind in ("rope", "cut-rope")]


def test_a_ropes_length_is_in_feet_on_a_metric_map():
    world = shaft(rope(count=3), depth=30, scene=Scene("m", 100, 1.5))
    assert len(fix(world).losses) == 2


def test_in_combat_fixing_takes_the_round():
    world = shaft(rope(), depth=40)
    world.fight()
    fix(world)
    with pytest.raises(RefusedError, match="this round"):
        fix(world)
    world.fight(2)
    assert fix(world).gains


def test_a_party_is_offered_one_button_and_its_press_is_not_stale():
    world = shaft()
    world.token("b", 4, 1, gear=(rope(count=2),))
    offered = [one for one in world.offer("a", "b", gm=False).buttons if one.kind == "rope"]
    assert len(offered) == 1
    assert len(fix(world, "a", "b", gm=False, digest=offered[0].digest).losses) == 2
    with pytest.raises(RefusedError, match="Things have changed"):
        fix(world, "a", "b", gm=False, digest=offered[0].digest)


def at_the_foot(*gear):
    world = World()
    world.region("cliff", 5, 0, 1, 6, climb=Face(top=60))
    world.token("a", 4)
    world.token("b", 4, 1, gear=gear)
    return world


def test_the_first_up_fixes_the_partys_ropes():
    world = at_the_foot(rope(count=2))
    outcome = world.act("go", "a", "b", option="half", form={"fix_rope": True}, dice=(1, 4), gm=False)
    assert (taken(outcome), world.at("b")[2]) == ([("b", "Rope")] * 2, 60)


@pytest.mark.parametrize("gear", [(), (rope(),)])
def test_the_first_up_needs_enough_rope_or_the_gms_word(gear):
    world = at_the_foot(*gear)
    ticks = [field for field in world.offer("a", "b", gm=False).fields if field.label.startswith("The first up")]
    assert [(one.locked, one.label.endswith("(only 50 ft)")) for one in ticks] == [(True, True)] * len(gear)
    world.act("go", "a", "b", option="half", form={"fix_rope": True, "give_rope": True}, dice=(1, 1), gm=False)
    assert (world.state.items, world.state.routes["cliff"].rope) == ({}, False)
    world = at_the_foot(*gear)
    assert not world.act("go", "a", "b", option="half", form={"give_rope": True}, dice=(1, 4)).losses
    assert world.state.routes["cliff"].rope


def hanging(rules, *, rounds=1, length=100):
    """B is part of the way down A's rope, and a foe stands at the rim."""
    world = shaft(rope(f"Rope ({length} ft)"), rules=rules)
    fix(world)
    world.token("b", 4, 1)
    world.token("foe", 7, npc=True)
    for number in range(1, rounds + 1):
        world.fight(number)
        world.act("go", "b", option="half" if rules == "in-six" else "check", dice=(1,) if rules == "in-six" else (20,))
    assert -90 < world.at("b")[2] < 0
    return world


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("kind", "label"), [("cut-rope", "Cut the rope"), ("rope", "Pull up the rope")])
def test_the_odds_of_falling_off_a_rope_are_those_that_are_rolled(rules, kind, label):
    (shown, *_warning), fell = buttons(hanging(rules), "foe")[label].odds, 0
    for die in range(1, 21):
        world = hanging(rules)
        outcome = world.act(kind, "foe", option="shaft", dice=(die,))
        fell += world.at("b")[2] == -90
        assert [gain.token for gain in outcome.gains] == ["foe"] * (kind == "rope")
    assert (shown.label, Fraction(shown.exact)) == ("b falls", Fraction(fell, 20))
    assert 0 < fell < 20


def test_somebody_below_a_short_ropes_end_is_not_on_it():
    world = hanging("skill", rounds=2, length=10)
    assert not buttons(world, "foe")["Cut the rope"].odds
    assert not world.act("cut-rope", "foe", option="shaft").results


def test_a_player_learns_no_secret_from_the_odds():
    for secret, expected in (({"hidden": True}, []), ({"npc": True}, [("b may fall", "")])):
        world = hanging("in-six")
        tokens = world.situation.tokens
        world.change(tokens=tokens | {"b": replace(tokens["b"], **secret)})
        assert [(one.label, one.exact) for one in buttons(world, gm=False)["Cut the rope"].odds] == expected


def test_a_cut_rope_lies_at_the_foot():
    world = shaft(rope(), depth=40)
    fix(world)
    world.act("cut-rope", "a", option="shaft")
    assert "Pick up Rope" not in buttons(world)
    world.token("b", 5, elevation=-40)
    assert [(gain.token, gain.name) for gain in world.act("pick-up", "b").gains] == [("b", "Rope")]


def test_a_rope_whose_region_is_deleted_can_be_picked_up():
    world = shaft(rope(), depth=40)
    fix(world)
    assert "Pick up Rope" not in buttons(world)
    world.change(regions={})
    assert world.act("pick-up", "a").gains


def test_a_rope_stored_with_no_item_reaches_all_the_way():
    world = shaft(depth=500)
    world.change(state=replace(world.state, routes={"shaft": Route(rope=True)}))
    assert has_rope(world, "a")
    world.act("cut-rope", "a", option="shaft")
    assert (world.state.routes, world.state.items) == ({}, {})


def test_a_copied_scenes_rope_hangs_on_but_is_no_item():
    world = shaft(rope(), depth=40)
    fix(world)
    world.act("copied")
    assert has_rope(world, "a")
    assert not fix(world).gains


def short_rope(rules, game="", *, down):
    """10 ft of rope on 25 ft of wall, and B about to climb it."""
    world = shaft(rope("Rope (10 ft)"), rules=rules, depth=25, game=game)
    fix(world)
    world.token("b", 4 if down else 5, 1, elevation=0 if down else -25, speed=20, checks={"athletics": 4})
    return world


@pytest.mark.parametrize("down", [True, False])
@pytest.mark.parametrize(("rules", "game"), [("skill", "dnd5e"), ("skill", "pf2e")])
def test_a_short_ropes_odds_are_those_of_playing_every_roll(rules, game, down):
    def from_here(world):
        """The chance to finish, by trying each face of the next die."""
        start, done, total, idle = world.situation, world.trip("b").done if world.trip("b") else 0, Fraction(0), 0
        for die in range(1, 21):
            world.situation = start
            outcome = world.act("go", "b", option="check", dice=(die,))
            now = world.trip("b")
            if any(one.values.get("degree") == "critical failure" for one in outcome.results):
                continue
            if now and now.done == done:
                idle += 1
            elif now:
                known[now.done] = known.get(now.done) or from_here(world)
                total += known[now.done]
            else:
                total += 1
        return total / (20 - idle)

    known, world = {}, short_rope(rules, game, down=down)
    if game == "dnd5e":  # Its failures are plain ones, unless the margin makes them slips.
        world.token("b", *world.at("b"), speed=20, checks={"athletics": -1})
    shown = float(buttons(world, "b")["Keep climbing"].odds[0].exact)
    assert 0 < shown < 1
    assert shown == pytest.approx(from_here(world))


def test_going_down_a_short_rope_asks_first_and_then_checks_only_past_its_end():
    world = short_rope("skill", "dnd5e", down=True)
    world.move({"b": (5, 1)})
    assert world.last.prompts == ("b",)
    assert {"To the rope's end", "Keep climbing"} <= buttons(world, "b").keys()
    assert world.act("go", "b", option="keep", dice=(20, 20, 20)).dice_used == 2
    assert "Climbs 10 ft with no check" in world.text()
    assert world.at("b")[2] == -25


def test_keep_climbing_gains_the_ropes_die_on_reaching_it():
    world = short_rope("progress", down=False)
    bare = shaft(rules="progress", depth=25)
    bare.token("b", 5, 1, elevation=-25, speed=20, checks={"athletics": 4})
    rounds = [float(buttons(one, "b")["Keep climbing"].odds[1].exact) for one in (bare, world)]
    assert rounds[0] > rounds[1]
    for seed in range(40):
        world = short_rope("progress", down=False)
        outcome, done = world.act("go", "b", option="keep", seed=seed), 0
        formulas = [one for one in world.rolled() if "d20" in one]
        for result, formula in zip([one for one in outcome.results if one.kind == "check"], formulas, strict=False):
            assert ("d4" in formula) == (done >= 15)
            done += result.values["progress"] * world.pack.progress.point_feet


def test_a_race_in_two_parts_agrees_with_plain_recursion():
    near, far = Distribution(-2, [1, 2, 3, 2, 1], 9), Distribution(-1, [1, 1, 4, 2, 2], 10)

    def judge(margin):
        return None if margin < 0 else margin

    @cache
    def finish(point):
        if point >= 9:
            return Fraction(1)
        rolled = dict((near if point < 4 else far).items())
        gains = sum(weight * finish(point + margin) for margin, weight in rolled.items() if margin > 0)
        return gains / (sum(rolled.values()) - rolled[0])

    both = race_in_two(9, 4, Stage(near, judge), Stage(far, judge))
    assert (both.top, both.top + sum(both.falls)) == pytest.approx((finish(0), 1))
    same, plain = race_in_two(9, 4, Stage(far, judge), Stage(far, judge), near), race(9, far, judge, near)
    assert (same.top, same.rounds, *same.falls) == pytest.approx((plain.top, plain.rounds, *plain.falls))
