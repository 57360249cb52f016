"""Rolls, help and remembered routes, as the facts round them change."""

from dataclasses import replace

import pytest

from piton_rules.model.place import Face
from piton_rules.model.state import Route
from tests.progress import cliffs
from tests.rules.test_trips import cave, cliff
from tests.rules.world import World, only_fails


def hanging(**face):
    """Token "a" has rolled for a tall cliff at half pace, and it is the next round."""
    world = cliff("a", face=Face(top=200, **face))
    world.fight(1)
    world.act("go", "a", option="half", dice=(1,))
    world.fight(2)
    return world


def redraw(world, **face):
    world.region("cliff", 1, -5, 1, 10, climb=Face(top=200, **face))


def set_rope(world, rope):
    world.change(state=replace(world.state, routes={"cliff": Route(rope=rope)}))


@pytest.mark.parametrize(
    ("face", "change"),
    [
        pytest.param({}, lambda world: set_rope(world, True), id="rope-takes-continue"),
        pytest.param({"modifiers": "slick"}, redraw, id="rope-takes-continue-dried"),
        pytest.param({"angle": "overhang"}, redraw, id="rope-takes-continue-less-steep"),
    ],
)
def test_a_better_chance_forces_no_roll(face, change):
    world = hanging(**face)
    change(world)
    assert [button.option for button in world.offer("a").buttons if button.label == "Continue"] == ["half"]
    world.act("go", "a", option="half")
    assert (world.rolled(), world.at("a")[2]) == ([], 60)


def test_a_roll_still_covers_its_own_chance_after_a_better_one_and_no_worse():
    world = hanging()
    set_rope(world, True)
    world.act("go", "a", option="half")
    set_rope(world, False)
    world.fight(3)
    world.act("go", "a", option="half")
    assert (world.rolled(), world.at("a")[2]) == ([], 90)
    redraw(world, modifiers="slick")
    world.fight(4)
    world.act("go", "a", option="half", dice=(1,))
    assert world.rolled() == ["1d6"]


def knock_out(world):
    world.characters["a"] = replace(world.characters["a"], postures={"unconscious": "out"})
    world.act("changed", "a", option="unconscious")


def delete(world):
    world.change(tokens={"b": world.situation.tokens["b"]})
    world.act("gone", "a")


@pytest.mark.parametrize(
    ("happen", "left"),
    [
        pytest.param(lambda world: world.move({"a": (-6, 0)}), [], id="stale-help-walks-away"),
        pytest.param(lambda world: world.move({"b": (-6, 0)}), [], id="stale-help-left-behind"),
        pytest.param(knock_out, [], id="stale-help-knocked-out"),
        pytest.param(delete, [], id="stale-help-deleted"),
        pytest.param(lambda world: world.move({"a": (-1, 1)}), ["helped"], id="stale-help-still-beside"),
        pytest.param(lambda world: world.act("go", "a", dice=(1,)), ["helped"], id="stale-help-from-the-top"),
    ],
)
def test_help_lasts_while_the_helper_can_give_it(happen, left):
    world = cliff("a", "b")
    world.act("help", "a", option="b")
    happen(world)
    assert world.conditions("b") == left


def test_a_fired_piton_helps_from_afar():
    world = cliffs.cliff()
    world.token("archer", -9, form=cliffs.form("fired-piton", linked={"bow": 3}))
    cliffs.go(world, 10)
    world.act("fired-piton", "archer", option="a")
    world.move({"archer": (-12, 0)})
    assert world.conditions("a") == ["helped"]


def cleared(world, **tables):
    world.change(state=replace(world.state, **tables))
    return world.act("resume")


@pytest.mark.parametrize("kind", ["resume", "tick"], ids="left-waiting-clear-all-then-{}".format)
def test_those_in_line_go_on_once_a_stuck_leader_is_cleared(kind):
    world = cave("a", "b", sizes=("choke",), scores=only_fails("int"))
    world.act("go", "a", "b", option="creep", dice=(6, 10))
    world.change(state=replace(world.state, climbers={"b": world.state.climbers["b"]}, questions={}))
    world.act(kind, dice=(1,))
    assert world.at("b") == (19, 0, 0)


@pytest.mark.parametrize("stat", ["cha"], ids=["left-waiting-dismiss"])
def test_a_leader_whose_pick_was_dismissed_is_asked_and_the_rest_follow(stat):
    world = cave("a", "b", "c", sizes=("squeeze",), scores=only_fails(stat))
    world.act("go", "a", "b", "c", option="creep", dice=(6, 10, 1))
    assert (cleared(world, questions={}).prompts, world.trip("b").stage) == (("a",), "queued")
    world.act("go", "a", dice=(1, 1))
    assert world.state.climbers == {}


@pytest.mark.parametrize("speed", [10], ids=["left-waiting-end-combat"])
def test_when_combat_ends_each_in_a_passage_is_asked_in_turn(speed):
    world = cave("a", "b", sizes=("squeeze",), speed=speed)
    world.fight(1)
    world.act("go", "a", "b", option="creep", dice=(1, 1))
    world.change(combat=None)
    assert world.act("resume").prompts == ("a",)
    assert world.act("go", "a").prompts == ("b",)


@pytest.mark.parametrize("motion", [3], ids=["giant-motion"])
def test_all_on_a_giant_face_its_new_dice(motion):
    world = cliffs.giant()
    world.token("b", 0, 1, form=cliffs.form())
    cliffs.go(world, 10, 1, 1, 1, form={"height": "60"})
    cliffs.go(world, 10, 1, 1, 1, token="b", form={"trait.motion": str(motion)})
    assert "aid d10" in cliffs.said(world, "b")
    assert "aid d10" in cliffs.said(world, "a")


@pytest.mark.parametrize("key", ["cliff", "spot:roped"], ids="route-forgotten-{}".format)
def test_describing_a_surface_forgets_only_old_ones_that_nothing_has_happened_to(key):
    world = World()
    world.token("a", 0)
    far = replace(world.situation.tokens["a"].at, x=9000)
    kept = Route(rope=True, blocked_by="x", at=far)
    routes = {key: kept} | {f"spot:{number}": Route(face=Face(), at=far) for number in range(25)}
    world.change(state=replace(world.state, routes=routes))
    world.act("go", "a", option="creep", dice=(1,))
    assert (world.state.routes[key], "spot:0" in world.state.routes) == (kept, False)
