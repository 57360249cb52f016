"""Those who are carried, who ride, or who climb a creature go where it goes."""

from dataclasses import replace

import pytest

from piton_rules.model.place import Drop, Face
from piton_rules.text.errors import RefusedError
from tests.progress.cliffs import giant, go
from tests.rules.test_footing import cliff, climb, fallen
from tests.rules.world import World


def labels(world, token, **details):
    return [button.label for button in world.offer(token, **details).buttons]


def bearer(top=30):
    """At the foot of a cliff, "a" has picked up "b", who is at 0 hit points."""
    world = cliff(column=1, top=top)
    world.token("b", 0, hp=0)
    world.act("carry", "a", option="b", gm=False)
    return world


@pytest.mark.parametrize("name", ["carry"])
def test_somebody_is_carried_up_a_cliff_and_set_down(name):
    world = bearer()
    assert world.at("b") == world.at("a")
    world.move({"a": (4, 0)})
    ticked = [field.name for field in world.offer("a").fields if field.value is True]
    assert [name for name in ticked if "holding" in name or "heavy-armor" in name] == ticked != []
    assert len(ticked) == 2
    climb(world)
    assert world.at("a") == world.at("b") == (4, 0, 30)
    world.act("set-down", "a", option="b")
    assert (world.at("b")[2], world.at("b") != world.at("a"), world.hurt, world.state.climbers) == (30, True, {}, {})


@pytest.mark.parametrize("dragged", [["a"], ["a", "b"]])
def test_both_fall_and_each_is_charged_once(dragged):
    world = bearer()
    world.region("pit", 0, 3, 2, 2, drop=Drop(20))
    world.move(dict.fromkeys(dragged, (1, 3)))
    assert (fallen(world), world.at("a"), world.at("b")) == ([20, 20], (1, 3, -20), (1, 3, -20))


def hanging():
    world = bearer(200)
    world.fight(token="a")
    world.move({"a": (4, 0)})
    world.act("go", "a", option="half", dice=(1,))
    assert 0 < world.at("b")[2] == world.at("a")[2] < 200
    return world


def test_a_climber_can_drop_their_load():
    world = hanging()
    height = world.at("a")[2]
    assert "Drop b" in labels(world, "a")
    world.act("set-down", "a", option="b")
    assert (fallen(world), world.at("b")[2], world.at("a")[2]) == ([height], 0, height)


def test_a_load_falls_with_a_climber_who_lets_go():
    world = hanging()
    height = world.at("a")[2]
    world.act("let-go", "a")
    assert (fallen(world), world.at("b")) == ([height, height], world.at("a"))


def test_a_load_falls_when_its_carrier_is_deleted():
    world = hanging()
    world.change(tokens={"b": world.situation.tokens["b"]})
    world.act("gone", "a")
    assert (world.at("b")[2], world.state.climbers) == (0, {})


def test_a_rider_cannot_climb_and_gets_down_by_walking_off():
    world = cliff(column=0, top=30)
    world.token("horse", -2, squares=2)
    assert "Ride horse" in labels(world, "a", gm=False)
    world.act("ride", "a", option="horse", gm=False)
    world.move({"horse": (0, 2)})
    assert world.at("a") == (0.5, 2.5, 0)
    with pytest.raises(RefusedError, match="must get down"):
        world.act("go", "a", option="creep", gm=False)
    world.move({"a": (0, 6)})
    assert (world.at("a"), world.state.climbers) == ((0, 6, 0), {})


def test_a_player_cannot_pick_up_a_foe_who_could_resist():
    world = World(targets=("orc",))
    world.token("a", 0)
    world.token("orc", 1, npc=True)
    with pytest.raises(RefusedError):
        world.act("carry", "a", option="orc", gm=False)
    world.act("carry", "a", option="orc")
    assert world.at("orc") == (0, 0, 0)


@pytest.mark.parametrize("follows", [False, True], ids=["horse-and-rider", "horse-and-rider-already-moved"])
def test_a_rider_whom_another_module_keeps_on_a_horse_falls_with_it(follows):
    world = World()
    world.region("pit", 3, 0, 3, 2, drop=Drop(20))
    world.token("horse", 0, squares=2)
    world.token("a", 4 if follows else 0, elevation=5)
    world.token("bird", 0, elevation=5, fly=True)
    world.move({"horse": (4, 0)})
    assert (fallen(world), sorted(world.hurt), world.at("a")[2]) == ([20, 20], ["a", "horse"], -15)


def on_the_giant():
    world = giant()
    while not (trip := world.trip("a")) or trip.done < trip.course.feet:
        go(world, 20)
    return world


@pytest.mark.parametrize("how", ["unconscious", "prone", "fall"], ids=lambda how: f"giant-down-{how}")
def test_a_climber_falls_when_the_giant_goes_down(how):
    world = on_the_giant()
    if how == "fall":
        world.act("fall", "giant", form={"distance": "10", "lower": False})
    else:
        world.characters["giant"] = replace(
            world.characters["giant"], postures={how: "held" if how == "prone" else "out"}
        )
        world.act("changed", "giant", option=how)
    assert (world.trip("a"), world.at("a")[2], "a" in world.hurt) == (None, 0, True)


@pytest.mark.parametrize(
    ("under", "floor"),
    [({"drop": Drop(20)}, -20), ({"climb": Face(top=30)}, 0)],
    ids=["rider-lets-go-pit", "rider-lets-go-cliff"],
)
def test_a_climber_who_lets_go_of_a_giant_lands_on_what_is_below_her(under, floor):
    world = on_the_giant()
    column, row, _height = world.at("a")
    world.region("below", round(column), round(row), **under)
    world.act("let-go", "a")
    assert world.at("a")[2] == floor
    assert ("below" in world.facts().tokens["a"].at.cover) == ("drop" in under)


@pytest.mark.parametrize(
    ("angle", "speed", "may"), [("wall", False, False), ("slope", False, True), ("wall", True, True)]
)
def test_a_beast_needs_a_climb_speed_for_a_wall(angle, speed, may):
    world = World()
    world.region("cliff", 2, climb=Face(angle=angle))
    world.token("mule", 0, handless=True, climb=speed)
    world.move({"mule": (4, 0)})
    if angle == "slope":
        world.act("go", "mule", option="creep", dice=(1,))
    assert (world.at("mule")[2], world.asked()) == ((30, []) if may else (0, [("wave", "mule")]))


def test_a_load_that_the_gm_drags_off_a_climber_falls():
    world = hanging()
    height = world.at("b")[2]
    world.move({"b": (-2, 0)})
    assert (fallen(world), world.at("b")[2]) == ([height], 0)


@pytest.mark.parametrize(("method", "told"), [("hud", True), ("keyboard", True), ("config", True), ("api", False)])
def test_a_rider_whose_elevation_is_changed_is_told_why_it_goes_back(method, told):
    world = bearer()
    world.move({"b": (*world.at("b")[:2], 15)}, method)
    assert (world.at("b"), "Stays level with a" in world.text()) == (world.at("a"), told)


def last_move(world, token):
    return [move for move in world.last.moves if move.token == token][-1]


def test_a_wall_stops_whoever_is_set_down():
    world = bearer()
    world.act("set-down", "a", option="b")
    assert (last_move(world, "b").walls, last_move(world, "b").waypoints[-1].action) == (True, "walk")


def test_a_carrier_who_is_knocked_out_is_said_to_drop_their_load():
    world = bearer()
    world.characters["a"] = replace(world.characters["a"], hp=0)
    world.act("changed", "a")
    assert (world.text(), last_move(world, "b").walls) == ("a: Drops b.", True)


def test_a_wall_that_stops_a_carrier_from_rolling_aside_stops_their_load():
    world = bearer()
    world.region("pit", 0, 3, 2, 2, drop=Drop(20))
    world.token("c", 1, 3, -20)
    world.move({"a": (1, 3)})
    assert world.at("a") == world.at("b") != world.at("c")
    assert last_move(world, "b") == replace(last_move(world, "a"), token="b")
    assert last_move(world, "b").walls
