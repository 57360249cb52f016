"""Tokens that the GM pushes."""

import pytest

from piton_rules.model.place import Drop, Face
from piton_rules.model.situation import Settings
from tests.rules.world import World

EDGES = {
    "drop": ({"left": 1, "width": 4, "drop": Drop(30, found=True)}, 0),
    "hill": ({"left": -3, "width": 4, "high_ground": Face(top=30)}, 30),
    "cliff": ({"left": 1, "climb": Face(top=30)}, 30),
}


def at_edge(kind, **sheet):
    world, (facts, height) = World(), EDGES[kind]
    world.region("edge", top=-3, height=7, **facts)
    world.token("a", 0, elevation=height, **sheet)
    return world


@pytest.mark.parametrize("kind", EDGES)
@pytest.mark.parametrize("action", ["walk", "jump", "climb"])
@pytest.mark.parametrize("waiting", [False, True])
def test_a_pushed_token_falls_with_no_dialog(kind, action, waiting):
    world = at_edge(kind)
    if waiting:
        assert world.move({"a": (2, 0)}).prompts == ("a",)
    outcome = world.move({"a": (2, 0)}, method="pushed", action=action, dice=(7,))
    assert (outcome.prompts, world.hurt, world.trip("a")) == ((), {"a": 7}, None)
    assert "Is pushed over the edge." in world.text()


def test_a_push_is_a_fall_even_with_automatic_falls_off():
    world = at_edge("drop")
    world.change(settings=Settings(falls="off"))
    world.move({"a": (2, 0)}, method="pushed", dice=(7,))
    assert world.hurt == {"a": 7}


@pytest.mark.parametrize("kind", EDGES)
@pytest.mark.parametrize("hp", [30, 0])
def test_one_click_pushes_whoever_was_stopped_at_the_edge(kind, hp):
    world = at_edge(kind, hp=hp)
    world.move({"a": (2, 0)})
    if hp:
        world.act("plunge", "a", option="edge", dice=(7,))
    else:
        world.answer("wave", "push", dice=(7,))
    assert (world.hurt, world.at("a")[2], world.state.climbers.get("a")) == ({"a": 7}, EDGES[kind][1] - 30, None)


@pytest.mark.parametrize(("save", "height", "hurt"), [(1, 15, {}), (20, 0, {"a": 3})])
def test_a_pushed_climber_holds_on_or_falls(save, height, hurt):
    world = World()
    world.region("wall", 1, climb=Face(top=60))
    world.token("a", 0)
    world.fight(token="a")
    world.move({"a": (2, 0)})
    world.act("go", "a", option="creep", dice=(1,))
    world.move({"a": (1, 3)}, method="pushed", dice=(save, 3))
    assert (world.at("a")[1:], world.hurt, bool(world.trip("a"))) == ((0, height), hurt, not hurt)


@pytest.mark.parametrize("kind", EDGES)
@pytest.mark.parametrize("key", [True, False])
def test_a_belay_holds_somebody_who_is_pushed_off_the_top(kind, key):
    world = at_edge(kind)
    world.token("b", 0, 1, elevation=EDGES[kind][1])
    world.move({"a": (2, 0)})
    world.act("belay", "b", option="a", form={"overrule": True})
    if key:
        world.move({"a": (2, 0)}, method="pushed", dice=(1,))
    else:
        world.act("plunge", "a", option="edge", dice=(1,))
    assert (world.hurt, world.at("a")[2], world.trip("a").stage) == ({}, EDGES[kind][1] - 10, "paused")
