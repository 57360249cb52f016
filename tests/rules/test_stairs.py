"""Stairs are walked from end to end. Their sides are walls, wherever a step is well above or below the ground."""

import pytest

from piton_rules.model.place import Drop, Face, Stairs
from piton_rules.model.situation import Scene
from tests.rules.test_footing import climb, directions_offered, edit, fallen
from tests.rules.world import World


def sample(x, y, elevation=0, unit=1, side="east", **token):
    """As on the sample scene: steps at 5, 15 and 25 ft in row 6, with a cliff and a plateau north and east of them."""
    world = World(scene=Scene() if unit == 1 else Scene("m", 100, 5 * unit))
    world.region("cliff", 14, 0, 1, 6, climb=Face(top=30 * unit), top_side=side)
    world.region("stair", 13, 6, 3, stairs=Stairs(0, 30 * unit), top_side=side)
    world.region("plateau", 15, 0, 5, 6, high_ground=Face(top=30 * unit))
    world.region("landing", 16, 6, 4, high_ground=Face(top=30 * unit))
    world.token("a", x, y, elevation * unit, **token)
    return world


@pytest.mark.parametrize("side", ["east", ""])
@pytest.mark.parametrize("unit", [1, 0.3], ids=["feet", "metres"])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ((11, 6, 0), (18, 6, 30)),
        ((13, 7, 0), (13, 6, 5)),
        ((12, 5, 0), (13, 6, 5)),
        ((13, 7, 0), (14, 6, 15)),
        ((15, 6, 25), (15, 4, 30)),
        ((15, 6, 25), (16, 5, 30)),
        ((14, 6, 15), (15, 5, 30)),
        ((13, 4, 0), (13, 8, 0)),
    ],
)
def test_where_the_steps_meet_the_ground_they_are_walked_both_ways(one, other, unit, side):
    world = sample(*one, unit, side)
    for x, y, elevation in (other, one):
        outcome = world.move({"a": (x, y)})
        assert (outcome.cards, outcome.prompts, world.at("a")) == ((), (), pytest.approx((x, y, elevation * unit)))


@pytest.mark.parametrize("method", ["dragging", "keyboard"])
@pytest.mark.parametrize(
    ("low", "high"), [((14, 7, 0), (14, 6, 15)), ((15, 7, 0), (15, 6, 25)), ((16, 7, 0), (15, 6, 25))]
)
def test_a_high_side_is_climbed_both_ways(low, high, method):
    world = sample(*low)
    for start, end in ((low, high), (high, low)):
        assert (world.move({"a": end[:2]}, method).prompts, world.at("a")) == (("a",), start)
        assert (world.trip("a").course.feet, directions_offered(world)) == (high[2], [])
        climb(world)
        assert (world.at("a"), world.hurt) == (end, {})


@pytest.mark.parametrize("to", [(14, 7), (14, 5)], ids=["open-ground", "cliff"])
def test_whoever_is_pushed_off_the_side_falls(to):
    world = sample(14, 6, 15)
    world.move({"a": to}, "api")
    assert (fallen(world), world.at("a")) == ([15], (*to, 0))


def test_the_side_can_be_jumped_from():
    world = sample(15, 6, 25)
    world.move({"a": (15, 8)})
    world.act("jump", "a", option="stair")
    assert (fallen(world), world.at("a")) == ([25], (15, 8, 0))


@pytest.mark.parametrize("action", ["walk", "jump"])
@pytest.mark.parametrize(("direction", "height"), [("up", 30), ("down", 0)])
def test_from_the_steps_a_cliff_is_climbed_up_or_down_and_never_across_to_nowhere(direction, height, action):
    world = sample(14, 6, 15)
    world.move({"a": (14, 4)}, action=action)
    assert (directions_offered(world), world.at("a")) == (["up", "down"], (14, 6, 15))
    world.act("go", "a", option="creep", form={"direction": direction}, dice=(1,))
    assert (world.at("a"), world.trip("a")) == ((14, 4, height), None)


@pytest.mark.parametrize(
    ("action", "sheet"), [("fly", {}), ("walk", {"fly": True}), ("displace", {}), ("walk", {"climb": True})]
)
def test_fliers_teleports_and_climb_speeds_come_onto_the_side_unasked(action, sheet):
    world = sample(15, 7, **sheet)
    assert (world.move({"a": (15, 6)}, action=action).prompts, world.at("a")) == ((), (15, 6, 25))


def test_a_large_token_walks_up_narrow_stairs():
    world = sample(10, 6, squares=2)
    assert (world.move({"a": (17, 6)}).prompts, world.at("a")) == ((), (17, 6, 30))


def test_stairs_that_are_cut_through_a_cliff_are_walked():
    world = World()
    world.region("cliff", 2, -3, 1, 7, climb=Face(top=30))
    world.region("stair", 1, 0, 3, stairs=Stairs(0, 30))
    world.token("a", 0)
    for column, height in ((5, 30), (0, 0)):
        assert (world.move({"a": (column, 0)}).prompts, world.at("a")) == ((), (column, 0, height))


def test_a_token_that_comes_to_the_side_of_a_narrow_flight_does_not_turn_it_round():
    world = World()
    world.region("stair", 1, 0, 4, stairs=Stairs(0, 20))
    world.token("a", 1, 1)
    world.move({"a": (1, 0)})
    world.move({"a": (6, 0)})
    assert (world.at("a"), world.hurt) == ((6, 0, 20), {})


def pit_with_steps(*place):
    world = World()
    world.region("pit", 1, 0, 5, 3, drop=Drop(30))
    world.region("stair", 1, 0, 3, stairs=Stairs(-30, 0), top_side="west")
    world.token("a", *place)
    return world


def test_steps_lead_down_into_a_pit_and_have_its_wall_beside_them():
    world = pit_with_steps(0, 0)
    assert (world.move({"a": (5, 0)}).cards, world.at("a")) == ((), (5, 0, -30))
    world.move({"a": (2, 0)})
    for row, height in ((-1, 0), (0, -15), (1, -30), (0, -15)):
        assert world.move({"a": (2, row)}).prompts == ("a",)
        climb(world)
        assert (world.at("a"), world.hurt) == ((2, row, height), {})


def test_deleting_stairs_asks_about_those_on_them():
    world = sample(15, 6, 25)
    edit(world, "stair")
    world.answer("fall", "fall")
    assert (fallen(world), world.at("a")) == ([25], (15, 6, 0))


def test_a_trap_at_the_foot_of_the_stairs_is_tried():
    world = sample(14, 6, 15)
    world.region("trap", 12, 6, drop=Drop(10, chance=50))
    world.move({"a": (10, 6)}, dice=(1, 1))
    assert (fallen(world), world.at("a")) == ([10], (12, 6, -10))
