"""What a sheet's senses, climb speed, hands and conditions are worth under Piton's own rules."""

from dataclasses import replace

import pytest

from piton_rules.model.place import Face, Passage
from piton_rules.model.situation import Settings
from piton_rules.text.errors import RefusedError
from tests.rules.world import World

BOTH = pytest.mark.parametrize("rules", ["in-six", "progress"])
LIGHTS = {"day": {}, "night": {"darkness": 1}, "magic": {"darkness": 1, "magical_darkness": True}}
DWARF = {"darkvision": True, "evidence": {"darkvision": "Goggles"}}


def cliff(rules="in-six", light="day", face=None, **sheet):
    world = World(settings=Settings(rules))
    world.region("cliff", 1, height=5, climb=Face(**face or {}))
    world.token("a", 0, **sheet)
    world.change(tokens={"a": replace(world.situation.tokens["a"], **LIGHTS[light])})
    return world


def tick(world, name):
    field = next(one for one in world.offer("a").fields if one.name.endswith(name))
    return field.value, field.hint


def said(world):
    return " ".join(line.text for line in world.offer("a").lines)


@pytest.mark.parametrize("rules", ["in-six", "progress", "skill"])
@pytest.mark.parametrize(
    ("light", "sheet", "expected"),
    [
        ("night", {}, (True, "No light here")),
        ("night", DWARF, (False, "Sees in the dark (Goggles)")),
        ("magic", DWARF, (True, "Magical darkness")),
        ("magic", {"truesight": True}, (False, "Sees in magical darkness")),
        ("day", {"blind": True}, (True, "Is blind")),
        ("day", {"blind": True, "truesight": True, **DWARF}, (True, "Is blind")),
        ("magic", {"blind": True, "blindsight": True}, (False, "Needs no eyes")),
    ],
)
def test_who_cannot_see(rules, light, sheet, expected):
    assert tick(cliff(rules, light, **sheet), "darkness") == expected


@pytest.mark.parametrize(("sheet", "chance"), [({}, 3), (DWARF, 4), ({"blind": True, **DWARF}, 3)])
def test_darkness_that_the_gm_typed_spares_those_who_see_in_it(sheet, chance):
    world = cliff(face={"modifiers": "darkness"}, **sheet)
    assert world.act("go", "a", option="creep", dice=[1]).results[0].values["chance"] == chance


@pytest.mark.parametrize(
    ("traits", "sheet", "dc"),
    [("darkness", {}, 10), ("darkness", DWARF, 5), ("darkness x2", DWARF, 15), ("darkness x2", {"truesight": True}, 5)],
)
def test_darkness_that_applies_twice_is_magical(traits, sheet, dc):
    assert f"DC {dc} " in said(cliff("progress", face={"traits": f"tree, {traits}"}, **sheet))


@pytest.mark.parametrize(
    ("angle", "ceilings", "rolls"),
    [("wall", False, False), ("overhang", False, True), ("175", False, True), ("ceiling", True, False)],
)
def test_a_climb_speed_is_for_walls(angle, ceilings, rolls):
    world = cliff(face={"angle": angle}, climb=True, ceilings=ceilings)
    assert ("is no help here" in said(world)) == rolls
    world.act("go", "a", option="creep", dice=[1] * rolls)
    assert (world.rolled(), world.at("a")[2]) == (["1d6"] * rolls, 30)


def test_a_progress_overhang_is_open_to_a_spider_but_not_a_bear():
    bear, spider = (cliff("progress", face={"overhang": True}, climb=True, ceilings=one) for one in (False, True))
    assert "Underpass" in said(bear)
    spider.act("go", "a")
    assert (spider.rolled(), spider.at("a")[2]) == ([], 30)


def test_a_shield_is_in_the_way_only_in_a_fight():
    world = cliff(shield="Kite")
    assert tick(world, "holding") == (False, "")
    world.fight(token="a")
    assert tick(world, "holding") == (True, "Kite")


def test_one_hand_is_enough_for_some_on_a_wall_but_not_in_a_cave():
    sheet = {"holding": "Sword", "one_handed": True, "evidence": {"one_handed": "Combat Climber"}}
    assert tick(cliff(free_hands=1, **sheet), "holding") == (False, "Climbs with one hand (Combat Climber)")
    assert tick(cliff(free_hands=0, **sheet), "holding") == (True, "Sword")
    world = World()
    world.region("cave", 1, width=2, passage=Passage("squeeze"))
    world.token("a", 0, free_hands=1, **sheet)
    world.move({"a": (4, 0)})
    assert tick(world, "holding") == (True, "Sword")


@BOTH
@pytest.mark.parametrize(("posture", "why"), [("stunned", "Is stunned"), ("stopped", "speed of 0")])
def test_the_stunned_and_the_stopped_hang_where_they_are(rules, posture, why):
    world = cliff(rules, face={"top": 90}, speed=30)
    world.fight(token="a")
    world.act("go", "a", option="creep" if rules == "in-six" else "check", dice=[1 if rules == "in-six" else 15])
    height = world.at("a")[2]
    world.characters["a"] = replace(world.characters["a"], postures={posture: posture})
    world.act("changed", "a", option=posture)
    world.fight(2, "a")
    with pytest.raises(RefusedError, match=why):
        world.act("go", "a", gm=False)
    assert (world.at("a")[2], world.hurt) == (height, {})
    assert height > 0
