"""Faults that a careless party found."""

from dataclasses import replace

import pytest

from piton_rules.model.character import Gear
from piton_rules.model.place import Drop, Face, Passage
from piton_rules.model.situation import Earlier, Scene, Settings
from tests.rules.world import World

ROPE = (Gear("rope", "Rope"),)


def edit(world, change, *tokens, option=""):
    before = world.facts()
    change()
    world.change(earlier=Earlier(before.tokens, before.regions))
    world.act("edited", *tokens, option=option)
    world.change(earlier=None)


@pytest.mark.parametrize(("leader", "follower"), [(2, 1), (1, 2), (3, 1), (3, 2)])
def test_a_follower_of_another_size_ends_on_the_hill(leader, follower):
    world = World()
    world.region("hill", 6, 0, 6, 9, high_ground=Face(top=10))
    world.token("first", 6 - leader, 3, squares=leader, climb=True)
    world.token("second", 3 - leader, 3, squares=follower, climb=True)
    world.act("go", "first", "second", option="creep", dice=(1, 1))
    column, _row, height = world.at("second")
    assert (column + follower / 2 >= 6, height) == (True, 10)


@pytest.mark.parametrize(("width", "offered"), [(1, False), (2, True)])
def test_a_load_is_lowered_only_where_it_has_room(width, offered):
    world = World(targets=("ox",))
    world.region("pit", 3, 0, width, 6, drop=Drop(20, found=True))
    world.token("a", 2, 2, gear=ROPE)
    world.token("ox", 1, 3, squares=2)
    assert ("lower" in [one.kind for one in world.offer("a").buttons]) == offered


def over_a_pit():
    world = World(settings=Settings(falls="ask"))
    world.region("pit", 3, 0, 4, 6, drop=Drop(20))
    world.token("a", 2, 2)
    return world


def test_a_fall_that_waits_for_the_gm_follows_an_edit_of_its_pit():
    world = over_a_pit()
    world.move({"a": (4, 2)})
    edit(world, lambda: world.region("pit", 3, 0, 4, 6, drop=Drop(10)), "a")
    world.answer("fall", "fall")
    assert world.at("a")[2] == -10


def test_it_is_called_off_when_the_pit_is_deleted():
    world = over_a_pit()
    world.move({"a": (4, 2)})
    edit(world, lambda: world.change(regions={}), "a")
    assert (world.asked(), world.at("a")[2]) == ([], 0)


def test_a_rider_who_is_dragged_off_a_mount_in_the_air_is_not_left_there():
    world = over_a_pit()
    world.token("b", 2, 3)
    world.act("carry", "a", option="b")
    world.move({"a": (4, 2)})
    world.move({"b": (5, 4)})
    assert ("fall", "b") in world.asked()


def test_a_climber_who_is_waved_up_a_giant_holds_on_there():
    world = World(targets=("giant",))
    world.token("giant", 1, squares=3, npc=True)
    world.token("a", 0, speed=10)
    world.fight(token="a")
    world.act("go", "a", option="check", dice=(5, 1, 1, 1))
    world.act("wave", "a")
    assert world.trip("a").done == world.trip("a").course.feet
    assert "wave" not in [one.kind for one in world.offer("a").buttons]


def test_a_token_that_is_resized_at_the_foot_of_a_hill_waits_there_no_longer():
    world = World()
    world.region("hill", 6, 0, 6, 9, high_ground=Face(top=10))
    world.token("a", 3, 3, squares=2)
    world.move({"a": (8, 3)})
    assert world.trip("a")
    small = replace(world.situation.tokens["a"], width=100, height=100, points=1)
    edit(world, lambda: world.change(tokens={"a": small}), "a", option="token")
    assert not world.trip("a")


@pytest.mark.parametrize(("found", "title"), [(False, "Climb"), (True, "Climb: Oubliette")])
def test_a_rope_that_the_gm_fixes_does_not_name_a_secret_pit(found, title):
    world = World()
    world.region("Oubliette", 3, 0, 4, 6, drop=Drop(20, found=found))
    world.token("a", 2, 2, gear=ROPE)
    assert [card.title for card in world.act("rope", "a", option="Oubliette").cards] == [title]


@pytest.mark.parametrize("kind", ["climb", "high_ground"])
def test_the_gm_who_drags_a_climber_off_into_the_air_is_asked(kind):
    world = World()
    world.region("wall", 3, height=5, width=1 if kind == "climb" else 3, **{kind: Face(top=60)})
    world.token("a", 2, 2, speed=30)
    world.fight(token="a")
    world.move({"a": (5, 2)})
    world.act("go", "a", option="half", dice=[1])
    world.move({"a": (0, 2)})
    assert (world.at("a"), world.asked()) == ((0, 2, 15), [("fall", "a")])
    world.answer("fall", "fall", dice=[4])
    assert (world.at("a"), world.hurt) == ((0, 2, 0), {"a": 4})


def test_a_jump_into_a_hill_ends_at_its_foot():
    world = World()
    world.region("hill", 4, height=5, width=3, high_ground=Face(top=40))
    world.token("a", 0, 2, speed=30)
    world.fight(token="a")
    world.move({"a": (5, 2)}, action="jump")
    world.act("go", "a", option="half", dice=[1])
    assert world.at("a") == (3, 2, 15)


def test_a_trip_that_undo_brings_back_ends_if_its_region_is_gone():
    world = World()
    world.region("wall", 3, height=5, climb=Face(top=60))
    world.token("a", 2, 2)
    world.move({"a": (5, 2)})
    assert world.trip("a")
    world.change(regions={})
    world.act("edited", "a", option="undo")
    assert not world.trip("a")


def test_somebody_who_waits_on_a_fall_and_is_pushed_along_is_still_asked_about():
    world = World(settings=Settings(falls="ask"))
    world.region("pit", 3, 0, 4, 6, drop=Drop(20, found=True))
    world.token("a", 2, 2)
    world.act("jump", "a", option="pit")
    world.move({"a": (5, 2)}, "pushed")
    assert world.asked() == [("fall", "a")]


def test_a_load_stays_with_its_carrier_when_somebody_below_falls():
    world = World()
    world.region("wall", 3, height=5, climb=Face(top=60))
    for name in ("carrier", "load", "below"):
        world.token(name, 2, 2, speed=30)
    world.act("carry", "carrier", option="load")
    world.fight(token="below")
    for name in ("below", "carrier"):
        world.act("go", name, option="half", dice=[1])
    world.move({"carrier": (*world.at("below")[:2], world.at("below")[2] + 3)}, "api")
    world.act("let-go", "below")
    assert (world.state.climbers["load"].carrier, world.at("load")) == ("carrier", world.at("carrier"))


def test_being_waved_up_a_giant_before_any_roll_is_a_hold_on_it():
    world = World(targets=("giant",))
    world.token("giant", 1, squares=3, npc=True)
    world.token("a", 0, speed=10)
    world.fight(token="a")
    world.act("go", "a", option="check", dice=(5, 1, 1, 1))
    climber = world.state.climbers["a"]
    waiting = replace(climber, trip=replace(climber.trip, stage="waiting", done=0))
    world.change(state=replace(world.state, climbers={"a": waiting}))
    world.act("wave", "a")
    assert world.trip("a").on_face


@pytest.mark.parametrize(("width", "offered"), [(1, False), (3, True)])
def test_a_load_is_hauled_only_onto_a_top_that_will_bear_it(width, offered):
    world = World(targets=("ox",))
    world.region("hill", 5, 0, width, 6, high_ground=Face(top=10))
    world.token("a", 5, 2, 10, gear=ROPE)
    world.token("ox", 2, 1, squares=3)
    assert ("haul" in [one.kind for one in world.offer("a").buttons]) == offered


def test_a_step_off_a_hill_over_a_pit_is_a_fall_whatever_cliff_is_near():
    world = World()
    world.region("hill", 6, 1, 3, 4, high_ground=Face(top=10))
    world.region("pit", 9, 1, 3, 4, drop=Drop(40))
    world.region("cliff", 13, 0, 1, 9, climb=Face(top=50))
    world.token("a", 7, 3, 10)
    world.move({"a": (10, 3)}, "api")
    assert (world.at("a")[2], "a" in world.hurt) == (-40, True)


def test_a_climber_who_grows_in_a_narrow_pit_is_taken_off_it():
    world = World()
    world.region("pit", 3, 0, 1, 6, drop=Drop(60, found=True))
    world.token("a", 2, 2, speed=30)
    world.fight(token="a")
    world.act("go", "a", option="half", dice=[1])
    large = replace(world.situation.tokens["a"], width=300, height=300, points=9)
    edit(world, lambda: world.change(tokens={"a": large}), "a", option="token")
    assert (world.trip("a"), world.at("a")[2]) == (None, 0)


def test_the_look_after_an_undo_leaves_a_queue_as_it_is():
    world = World()
    world.region("cave", 3, 0, 20, 1, passage=Passage("choke"))
    world.token("a", 2, speed=30)
    world.token("b", 1, speed=30)
    world.move({"a": (24, 0), "b": (23, 0)})
    world.act("go", "a", "b", option="creep", dice=(6, 9))
    assert world.trip("b").stage == "queued"
    world.act("edited", "a", "b", option="undo")
    assert world.trip("b").stage == "queued"


def up_a_giant_by_a_hill(**facts):
    world = World(targets=("giant",), **facts)
    world.region("hill", 4, -3, 9, 9, high_ground=Face(top=60))
    world.token("giant", 1, squares=3, npc=True)
    world.token("a", 0, speed=10, hp=500)
    world.fight(token="a")
    world.act("go", "a", option="check", dice=(5, 1, 1, 1))
    world.act("wave", "a")
    world.change(targets=())
    return world


def test_a_fall_from_a_giant_that_is_on_a_wall_goes_to_the_ground():
    world = up_a_giant_by_a_hill()
    world.move({"giant": (6, 0)})
    world.fight(2, "giant")
    world.act("go", "giant", option="half", dice=(1,))
    assert 0 < world.at("giant")[2] < 60
    world.act("let-go", "a")
    assert world.at("a")[2] == 0


def test_a_fall_that_waits_for_the_gm_ends_where_the_giant_has_got_to():
    world = up_a_giant_by_a_hill(settings=Settings(falls="ask"))
    world.act("let-go", "a")
    world.move({"giant": (6, 0)})
    world.act("wave", "giant")
    (key,) = world.state.questions
    world.act("answer", "a", question=key, option="fall")
    assert (world.at("a")[2], world.at("giant")[2], world.at("a")[0] >= 4) == (60, 60, True)


def test_a_fall_from_a_creature_goes_past_a_top_that_is_too_small():
    world = World(targets=("giant",))
    world.region("hill", 4, 0, 2, 2, high_ground=Face(top=30))
    world.token("giant", 2, squares=2, npc=True)
    world.token("a", -1, speed=10, hp=500, squares=3)
    world.fight(token="a")
    world.act("go", "a", option="check", form={"route": "giant"}, dice=(5, 1, 1, 1))
    world.act("wave", "a")
    world.change(targets=())
    world.move({"giant": (4, 0)})
    world.act("wave", "giant")
    world.act("let-go", "a")
    assert (world.at("a")[2], world.at("giant")[2]) == (0, 30)


def test_somebody_who_is_dragged_off_a_carrier_on_a_giant_is_not_left_in_the_air():
    world = World(targets=("giant",))
    world.token("giant", 1, squares=3, npc=True)
    world.token("a", 0, speed=10, squares=1, scores=dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 20))
    world.token("b", 0, 1, hp=0, size=-1)
    world.act("carry", "a", option="b")
    world.fight(token="a")
    world.act("go", "a", option="check", dice=(5, 1, 1, 1))
    world.act("wave", "a")
    assert world.at("b")[2] == 15
    world.move({"b": (-2, 0)}, action="jump")
    assert world.at("b")[2] == 0 or ("fall", "b") in world.asked()


@pytest.mark.parametrize("names", [(f"pit{n}", f"inner{n}") for n in range(8)])
def test_the_ground_beside_a_pit_within_a_pit_is_at_the_outer_rim(names):
    world = World()
    world.region("hill", 3, 1, 3, 4, high_ground=Face(top=10))
    world.region(names[0], 6, 1, 3, 4, drop=Drop(10, found=True))
    world.region(names[1], 7, 2, 1, 1, drop=Drop(10, found=True))
    world.token("a", 4, 1, 10, squares=3)
    world.move({"a": (5, 0)})
    assert world.trip("a").course.end.elevation == 0


def test_the_floor_of_a_pit_within_a_pit_holds_beyond_a_cliff():
    world = World()
    world.region("cliff", 5, 1, 1, 3, climb=Face(top=40), top_side="east")
    world.region("pit", 9, 1, 3, 4, drop=Drop(10, found=True))
    world.region("inner", 10, 2, 1, 1, drop=Drop(10, found=True))
    world.token("a", 10, 2, -20)
    world.move({"a": (15, 2)})
    assert (world.at("a"), world.trip("a").course.end.elevation) == ((10, 2, -20), -10)


@pytest.mark.parametrize("grid", ["square", "hex-rows", "hex-columns"])
def test_a_large_follower_is_not_led_down_a_narrow_shaft(grid):
    world = World(scene=Scene(grid=grid))
    world.region("hill", 0, 0, 9, 9, high_ground=Face(top=40))
    world.region("shaft", 4, 4, drop=Drop(10, found=True))
    world.token("small", 3, 4, 40)
    world.token("large", 1, 4, 40, squares=2)
    world.move({"small": (4, 4)})
    world.act("go", "small", "large", option="creep", dice=(1, 1))
    assert (world.at("small")[2], world.at("large")[2]) == (30, 40)


@pytest.mark.parametrize("grid", ["hex-rows", "hex-columns", "gridless"])
def test_a_load_is_set_on_the_hill_whose_edge_its_large_hauler_overhangs(grid):
    world = World(scene=Scene(grid=grid))
    world.region("hill", 0, 0, 6, 9, high_ground=Face(top=20))
    world.token("large", 5.2, 3, 20, squares=2, gear=ROPE)
    world.token("load", 7, 3, hp=0)
    world.act("haul", "large", option="load")
    x, _y, elevation = world.at("load")
    assert (x + 0.5 < 6, elevation) == (True, 20)


def plateau(strip):
    world = World()
    world.region("hill", 6, 0, 6, 6, high_ground=Face(top=30))
    if strip:
        world.region("cliff", 5, 0, 1, 6, climb=Face(top=30))
    return world


@pytest.mark.parametrize("strip", [False, True])
@pytest.mark.parametrize(
    ("start", "to", "direction"),
    [((10, 2, 30), (0, 2, 0), "down"), ((8, 2, 30), (4, 2, 0), "down"), ((0, 2, 0), (10, 2, 30), "up")],
    ids=["gently-down", "steeply-down", "up"],
)
def test_a_drag_that_changes_elevation_meets_the_whole_face(strip, start, to, direction):
    world = plateau(strip)
    world.token("a", *start)
    world.move({"a": to})
    course = world.trip("a").course
    assert (world.at("a")[2], course.feet, course.direction) == (start[2], 30, direction)
    world.act("wave", "a")
    assert world.at("a") == to


def test_a_drag_out_of_a_pit_starts_from_its_floor():
    world = World()
    world.region("pit", 3, 0, 3, 6, drop=Drop(20))
    world.token("a", 3, 2, -20)
    world.move({"a": (9, 2, 0)})
    assert (world.at("a"), world.trip("a").course.feet) == ((5, 2, -20), 20)


def test_a_slope_that_only_the_picture_shows_is_walked():
    world = plateau(strip=True)
    world.token("a", 0, 8)
    world.move({"a": (4, 8, 10)})
    assert (world.at("a"), world.trip("a")) == ((4, 8, 10), None)


@pytest.mark.parametrize("method", ["keyboard", "api", "hud"])
@pytest.mark.parametrize(("flies", "height"), [(False, 30), (True, 30), (True, 60)])
def test_nobody_is_lowered_into_a_hill(method, flies, height):
    world = plateau(strip=False)
    world.token("a", 8, 2, height, fly=flies)
    notices = world.move({"a": (8, 2, 25)}, method).notices
    assert (world.at("a"), world.hurt, len(notices)) == ((8, 2, 30), {}, not flies)


def test_somebody_on_a_low_hill_behind_a_higher_climb_is_not_lifted():
    world = World()
    world.region("hill", 6, 0, 2, 6, high_ground=Face(top=10))
    world.region("cliff", 5, 0, 1, 6, climb=Face(top=30), top_side="east")
    world.token("a", 6, 2, 10)
    world.move({"a": (3, 2)})
    assert world.at("a") == (6, 2, 10)


@pytest.mark.parametrize("grid", ["hex-rows", "hex-columns", "gridless"])
def test_a_large_load_is_set_down_clear_of_the_pits_side(grid):
    world = World(scene=Scene(grid=grid))
    world.region("pit", 5, 0, 3, 9, drop=Drop(20, found=True))
    world.token("hauler", 4, 4, gear=ROPE)
    world.token("load", 2, 4, squares=2, hp=0)
    world.act("lower", "hauler", option="load", form={"overrule": True})
    x, _y, elevation = world.at("load")
    assert (x, elevation) == (5, -20)


def test_a_bridge_of_high_ground_leads_onto_the_rim_of_its_pit():
    world = World()
    world.region("pit", 2, 0, 2, 6, drop=Drop(20, found=True))
    world.region("bridge", 2, 2, 2, 1, high_ground=Face(top=0), hollow=True)
    world.token("a", 1, 2)
    world.move({"a": (6, 2)})
    assert (world.at("a"), world.trip("a")) == ((6, 2, 0), None)


def test_a_jump_that_changes_elevation_takes_off_from_the_last_space():
    world = plateau(strip=False)
    world.region("pit", 12, 0, 2, 6, drop=Drop(10, found=True))
    world.region("ledge", 14, 0, 2, 6, high_ground=Face(top=20))
    world.token("a", 7, 2, 30)
    world.move({"a": (14, 2, 20)}, action="jump")
    assert (world.at("a"), bool(world.state.climbers["a"].aim)) == ((11, 2, 30), True)
