"""Lost gear lies where it fell, and whoever gets there can pick it up."""

from dataclasses import replace

import pytest

from piton_rules.model.character import Gear
from piton_rules.model.place import Drop, Face, Passage, Spot
from piton_rules.model.state import LeftItem
from piton_rules.text.errors import RefusedError
from tests.rules.world import World, only_fails

DIARY = (Gear("diary", "Diary"),)


def with_items(world, count=1, at=Spot(400, 0)):  # noqa: B008
    items = {f"k{number}": LeftItem(f"Coin {number}", "gone", "coin", at) for number in range(count)}
    world.change(state=replace(world.state, items=items))
    return world


def drop_the_diary(world):
    world.region("cliff", 5, 0, 1, 6, climb=Face(top=60))
    world.token("a", 4, scores=only_fails("wis"), gear=DIARY)
    return world.act("go", "a", option="double", dice=(6, 10))


def test_what_falls_from_a_climber_lies_at_the_foot():
    world = World()
    (loss,) = drop_the_diary(world).losses
    assert "Lost: Diary. It lies at the foot." in world.text()
    assert world.state.items[loss.kept].at == Spot(400, 0, 0)
    with pytest.raises(RefusedError):
        world.act("pick-up", "a")
    world.token("b", 3, 1)
    assert [(gain.token, gain.kept) for gain in world.act("pick-up", "b", gm=False).gains] == [("b", loss.kept)]
    assert not world.state.items


def test_what_is_scraped_off_lies_in_the_passage():
    world = World()
    world.region("way", 5, 0, 6, passage=Passage("squeeze"))
    world.token("a", 4, scores=only_fails("int"), gear=DIARY)
    world.move({"a": (12, 0)})
    world.act("go", "a", option="double", dice=(6, 10))
    assert "It lies 15 ft into the passage." in world.text()
    assert [left.at.x for left in world.state.items.values()] == [700]


def test_one_of_a_party_is_asked_and_the_question_goes_when_they_do():
    world = with_items(World(), 2)
    world.token("a", 0)
    world.token("b", 0, 1)
    world.token("foe", 9, npc=True)
    world.move({"foe": (5, 0)})
    world.move({"a": (3, 0), "b": (3, 1)})
    assert world.asked() == [("pick-up", "a")]
    world.move({"a": (0, 0)})
    assert world.asked() == []
    world.move({"a": (3, 0)})
    world.answer("pick-up", "no", gm=False)
    world.move({"a": (4, 0)})
    assert world.asked() == []
    world.move({"b": (0, 1)})
    world.move({"b": (3, 1)})
    assert len(world.answer("pick-up", "yes", gm=False).gains) == 2


def test_somebody_out_of_action_picks_nothing_up():
    world = with_items(World())
    world.token("a", 4, hp=0)
    with pytest.raises(RefusedError):
        world.act("pick-up", "a")


def test_gear_follows_a_floor_that_is_lowered():
    world = with_items(World(), at=Spot(400, 0, -10))
    world.region("pit", 4, drop=Drop(depth=30))
    world.token("a", 4, elevation=-30)
    assert world.act("pick-up", "a").gains


def test_only_so_many_things_lie_on_a_scene():
    world = with_items(World(), 30)
    drop_the_diary(world)
    assert (len(world.state.items), "k0" in world.state.items) == (30, False)
    assert "lost for good: Coin 0" in world.text(secret=True)


@pytest.mark.parametrize(("status", "posture", "stays"), [("unconscious", "out", False), ("prone", "held", True)])
def test_the_question_goes_with_a_knock_out(status, posture, stays):
    world = with_items(World())
    world.token("a", 0)
    world.move({"a": (3, 0)})
    world.characters["a"] = replace(world.characters["a"], postures={status: posture})
    world.act("changed", "a", option=status)
    assert world.asked() == [("pick-up", "a")] * stays


def test_the_offer_to_pick_up_follows_what_lies_there():
    world = World()
    world.token("a", 0)
    world.token("b", 4)
    lying = {name: LeftItem(name, "a", name, Spot(x, 0)) for name, x in (("Lamp", 100), ("Axe", 300))}
    world.change(state=replace(world.state, items=lying))
    world.token("a", -3)
    world.move({"a": (2, 0)})
    world.act("pick-up", "b")
    assert [one.text for one in world.state.questions.values()] == ["Lying here: Lamp."]
