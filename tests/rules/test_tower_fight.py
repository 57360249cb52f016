"""A fight at the top of a cliff: foes at the ropes, and what the cards say."""

from dataclasses import replace
from fractions import Fraction

import pytest

from piton_rules.model.character import Gear
from piton_rules.model.place import Face
from piton_rules.model.situation import Scene
from piton_rules.model.state import Route
from tests.rules.test_belay import ROPE, RULES, cliff, lift, save, sheet
from tests.rules.test_haul import brink
from tests.rules.world import World


def side(world, token, disposition, **facts):
    tokens = world.situation.tokens
    world.change(tokens=tokens | {token: replace(tokens[token], disposition=disposition, **facts)})


def can_cut(world, token):
    return any(one.kind == "cut-rope" for one in world.offer(token).buttons)


def orc_above(rules, *, above=True):
    world = cliff(rules, above=above)
    world.token("Orc", 3, 2, elevation=60, npc=True)
    side(world, "Orc", -1)
    side(world, "Ada", 1)
    lift(world, 40)
    return world


@pytest.mark.parametrize("shape", ["drop", "hill", "climb"])
def test_a_foe_cuts_the_rope_of_a_load_though_it_was_never_fixed(shape):
    world, top = brink(2, shape)
    world.token("Fay", 6, 4, top - 90, hp=0)
    world.token("Orc", 4, 3, top, npc=True)
    side(world, "Orc", -1)
    assert not can_cut(world, "Orc")
    for number in (1, 2):
        world.fight(number)
        world.act("haul", "Ada", option="Fay")
    world.act("cut-rope", "Orc", option="Shaft")
    assert (world.at("Fay")[2], list(world.hurt), world.trip("Fay")) == (top - 90, ["Fay"], None)


@pytest.mark.parametrize("rules", RULES)
def test_a_foe_cuts_a_belay_that_is_given_from_the_top(rules):
    world = orc_above(rules)
    assert not can_cut(world, "Bob")
    assert not can_cut(orc_above(rules, above=False), "Orc")
    world.act("cut-rope", "Orc", option="cliff")
    assert (world.conditions("Ada"), world.at("Ada")[2], world.hurt) == ([], 40, {})
    assert not can_cut(world, "Orc")


@pytest.mark.parametrize("rules", RULES)
def test_somebody_senseless_on_a_belay_falls_when_it_is_cut(rules):
    world = orc_above(rules)
    world.characters["Ada"] = replace(world.characters["Ada"], hp=0)
    world.act("changed", "Ada", dice=[save(rules, True)])
    assert world.at("Ada")[2] == 30
    world.act("cut-rope", "Orc", option="cliff")
    assert (world.at("Ada")[2], list(world.hurt)) == (0, ["Ada"])


def test_an_overruled_refusal_does_not_give_away_a_foes_name():
    world, _top = brink(2)
    world.token("Vampire", 4, 3, npc=True)
    side(world, "Vampire", -1, nameless=True)
    side(world, "Ada", 1)
    world.act("lower", "Ada", option="Vampire", form={"overrule": True})
    assert "by the GM" in world.text()
    assert "Vampire" not in world.text()


def test_a_card_is_titled_by_the_main_thing_on_it():
    world = orc_above("pf2e")
    world.act("jolted", "Ada", option="prone", dice=[20])
    assert world.last.cards[0].title == "Holding on"
    world.move({"Bob": (9, 1)})
    assert world.last.cards[0].title == "Belay"


def test_a_distant_target_is_not_mentioned_beside_a_wall():
    world = World()
    world.region("cliff", 2, height=3, climb=Face(top=60))
    world.token("Ada", 1)
    world.token("Bob", 9)
    world.token("Giant", 15, squares=3, npc=True)
    world.change(targets=("Giant",))
    told = {who: any("Giant" in line.text for line in world.offer(who).lines) for who in ("Ada", "Bob")}
    assert told == {"Ada": False, "Bob": True}


def lost(world):
    """Whose ropes the last action took, and the heights at which they lie."""
    return [(one.token, world.state.items[one.kept].at.elevation) for one in world.last.losses]


@pytest.mark.parametrize("rules", RULES)
def test_a_belay_that_is_cut_takes_the_rope_from_the_pack_to_the_foot(rules):
    world = orc_above(rules)
    world.act("cut-rope", "Orc", option="cliff")
    assert (lost(world), "It lies at the foot." in world.text()) == ([("Ada", 0)], True)
    world.token("Cy", 1, 1)
    assert [one.name for one in world.act("pick-up", "Cy").gains] == ["Rope (100 ft)"]


@pytest.mark.parametrize("column", [4, -9], ids=["stays", "walks-off"])
@pytest.mark.parametrize("fixed", [False, True])
def test_the_ropes_that_a_load_hangs_on_fall_with_it_wherever_the_haulers_have_gone(fixed, column):
    world, top = brink(2, ropes=1 if fixed else 2)
    if fixed:
        world.act("rope", "Ada", option="Shaft")
        sheet(world, "Bob", gear=world.characters["Ada"].gear)
        sheet(world, "Ada", gear=())
    world.token("Fay", 6, 4, top - 90, hp=0)
    world.token("Orc", 4, 3, top, npc=True, gear=(ROPE,))
    world.fight()
    world.act("haul", "Ada", option="Fay")
    world.move({"Bob": (column, 6)})
    world.act("cut-rope", "Orc", option="Shaft")
    lying = {(one.owner, one.at.elevation, one.tied) for one in world.state.items.values()}
    assert lying == {(owner, top - 90, None) for owner in ("Ada", "Bob")}


def test_a_load_goes_on_down_on_its_own_rope_in_the_next_round():
    world, top = brink(2, ropes=0)
    world.token("Fay", 4, 3, top, hp=0, gear=(ROPE,))
    for number in (1, 2):
        world.fight(number)
        world.act("lower", "Ada", option="Fay")
    assert world.at("Fay")[2] == top - 40


@pytest.mark.parametrize(("grid", "feet"), [("hex-rows", 10), ("square", 11.547)])
def test_a_creature_can_be_climbed_whatever_its_tokens_measure(grid, feet):
    world = World(scene=Scene(grid=grid))
    world.token("Ada", 0)
    world.token("Giant", 1, squares=2, npc=True)
    side(world, "Giant", -1, height=230.94)
    world.change(targets=("Giant",))
    world.act("go", "Ada", option="check", dice=[20, 1, 1, 1])
    assert world.state.routes["Giant"].face.top == feet


def cut_odds(world, **details):
    return {one.key: one for one in next(b for b in world.offer("Orc", **details).buttons if b.kind == "cut-rope").odds}


def dangling(rules, ropes):
    """Ada hangs 30 ft up on Bob's belay. The rope is `held`, or `fixed`, or there are `both`."""
    world = orc_above(rules)
    if ropes != "held":
        sheet(world, "Bob", gear=(ROPE,))
        world.act("rope", "Bob", option="cliff")
        sheet(world, "Bob", gear=())
        sheet(world, "Ada", gear=(ROPE,) * (ropes == "both"))
    sheet(world, "Ada", hp=3)
    world.act("let-go", "Ada", dice=[save(rules, True)])
    assert world.trip("Ada").dangling
    return world


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("ropes", ["held", "fixed"])
def test_whoever_dangles_on_a_rope_that_is_cut_saves_at_the_odds_shown(rules, ropes):
    world, fell = dangling(rules, ropes), 0
    shown, start = cut_odds(world), world.situation
    for die in range(1, 21):
        world.situation = start
        world.act("cut-rope", "Orc", option="cliff", dice=[die])
        fell += world.at("Ada")[2] == 0
        assert "belayed" not in world.conditions("Ada")
    assert 0 < Fraction(shown["down"].exact) <= Fraction(shown["fall.Ada"].exact) == Fraction(fell, 20) < 1
    assert shown["damage"].shown


@pytest.mark.parametrize("rules", RULES)
def test_a_belay_on_a_rope_of_its_own_outlasts_the_cutting_of_a_fixed_one(rules):
    world = dangling(rules, "both")
    assert not any(one.label for one in cut_odds(world).values())
    world.act("cut-rope", "Orc", option="cliff")
    assert (world.trip("Ada").dangling, "Is still belayed, on another rope." in world.text()) == (True, True)
    assert cut_odds(world)["fall.Ada"].label


@pytest.mark.parametrize("left", [(), (Gear("s", "Rope (10 ft)"),)])
@pytest.mark.parametrize("waits", [True, False])
def test_a_belay_ends_with_the_fixed_rope_that_it_needed(left, waits):
    world = cliff(above=True, gear=left, belay=False)
    if not waits:
        world.act("cancel", "Ada")
        world.token("Ada", 3, 0, elevation=60, gear=left)
    world.change(state=replace(world.state, routes={"cliff": Route(rope=True)}))
    world.act("belay", "Bob", option="Ada")
    world.act("cut-rope", "Bob", option="cliff")
    assert world.conditions("Ada") == []
