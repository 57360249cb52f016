"""A Drop's sides are climbed as a Climb with the same fields would be."""

import pytest

from piton_rules.model.place import Drop
from piton_rules.model.situation import Settings
from tests.rules.world import World


def in_a_pit(rules, /, **sides):
    world = World(settings=Settings(rules=rules))
    world.region("pit", 0, drop=Drop(20, **sides))
    world.token("ada", 0, elevation=-20)
    world.move({"ada": (1, 0)})
    return world


@pytest.mark.parametrize(
    ("rules", "sides", "shown"),
    [
        ("progress", {}, "DC 5"),
        ("progress", {"traits": "constructed-wall, slippery x2"}, "DC 15"),
        ("in-six", {"rules": "progress", "opposed": True, "base": 3}, "1d20+7"),
        ("in-six", {}, "4 in 6"),
    ],
    ids=[f"pit-sides-{case}" for case in ("plain-rock", "traits", "own-rules", "plain-wall")],
)
def test_the_dialog_and_the_sheet_show_the_sides(rules, sides, shown):
    world = in_a_pit(rules, **sides)
    assert shown in repr(world.offer("ada"))
    assert shown.replace("4 in 6", "creep 4") in repr(world.offer(kind="region", option="pit"))


@pytest.mark.parametrize(
    ("modifiers", "succeeds"), [("", True), ("slick", False)], ids=["pit-sides-dry", "pit-sides-slick"]
)
def test_a_slick_pit_is_harder_to_leave(modifiers, succeeds):
    world = in_a_pit("in-six", modifiers=modifiers)
    world.act("go", "ada", option="creep", dice=[4, 1])
    assert ("1d20" not in world.rolled()) == succeeds
