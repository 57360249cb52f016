"""Who must ask before using an item, and how long leave lasts."""

import pytest

from piton_rules.model.place import Face, Passage
from piton_rules.model.situation import Settings
from piton_rules.text.errors import RefusedError
from tests.rules.world import World, only_fails

FIRST_MOVE = {"in-six": ("creep", 1), "progress": ("check", 15), "skill": ("", 15)}


def on_the_wall(rules="in-six", approval=True, **sheet):
    world = World(settings=Settings(rules=rules, approval=approval))
    world.region("cliff", 1, 0, 1, 4, climb=Face(top=200))
    world.token("a", 0, **sheet)
    world.fight(token="a")
    option, die = FIRST_MOVE[rules]
    world.act("go", "a", option=option, dice=(die,))
    return world


def may_use(world, item):
    return world.act("use-item", "a", option=item, gm=False).results[0].values["success"]


@pytest.mark.parametrize("rules", FIRST_MOVE)
def test_a_climber_needs_the_gms_leave_for_each_item_until_the_far_end(rules):
    world = on_the_wall(rules)
    assert world.state.climbers["a"].hands_busy
    assert not may_use(world, "Bow")
    with pytest.raises(RefusedError, match="for the GM"):
        world.answer("use-item", "item", gm=False)
    world.answer("use-item", "item")
    assert (may_use(world, "Bow"), may_use(world, "Axe"), may_use(world, "Pike")) == (True, False, False)
    assert world.asked() == [("use-item", "a")]
    world.act("wave", "a")
    assert (world.asked(), world.state.climbers, may_use(world, "Pike")) == ([], {}, True)


def test_with_approval_off_the_player_decides():
    world = on_the_wall(approval=False)
    may_use(world, "Bow")
    world.answer("use-item", "no", gm=False)
    assert not may_use(world, "Bow")
    world.answer("use-item", "any", gm=False)
    assert may_use(world, "Axe")


def test_whoever_walks_on_ceilings_has_free_hands():
    world = on_the_wall(climb=True, ceilings=True)
    assert world.trip("a")
    assert (may_use(world, "Bow"), world.last.cards) == (True, ())


@pytest.mark.parametrize(("dice", "allowed"), [((1,), True), ((6, 10), False)])
def test_in_a_passage_only_gear_out_of_reach_stops_anybody(dice, allowed):
    world = World()
    world.region("tube", 1, 0, 20, 1, passage=Passage("squeeze"))
    world.token("a", 0, scores=only_fails("wis"))
    world.fight(token="a")
    world.move({"a": (22, 0)})
    world.act("go", "a", option="creep", dice=dice)
    assert (world.state.climbers["a"].hands_busy, may_use(world, "Torch")) == (not allowed, allowed)
