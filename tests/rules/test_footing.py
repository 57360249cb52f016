"""Nobody is left in the air, or in the rock."""

from dataclasses import replace

import pytest

from piton_rules.model.forms import Movement
from piton_rules.model.place import Drop, Face, Level, Passage, Spot, Stairs
from piton_rules.model.situation import Earlier, Scene
from piton_rules.model.state import Climber
from tests.rules.world import World


def cliff(column=0, elevation=0, top=60, **sheet):
    """A strip in column 2, with its top to the east."""
    world = World()
    world.region("cliff", 2, -3, 1, 7, climb=Face(top=top))
    world.token("a", column, elevation=elevation, **sheet)
    return world


def hill(column=0, elevation=0, top=30, facts=None, **sheet):
    """High ground in columns 2 to 7."""
    world = World()
    world.region("hill", 2, -3, 6, 7, high_ground=Face(top=top), **facts or {})
    world.token("a", column, elevation=elevation, **sheet)
    return world


def climb(world, *tokens):
    return world.act("go", *tokens or "a", option="creep", dice=(1,) * 3)


def fallen(world):
    return [result.values["feet"] for result in world.last.results if result.kind == "fall"]


def edit(world, key, option="", **facts):
    """Change a region or, with no facts, delete it."""
    before = world.facts()
    regions = dict(world.situation.regions)
    old = regions.pop(key)
    world.change(regions=regions | ({key: replace(old, **facts)} if facts else {}))
    world.change(earlier=Earlier(before.tokens, before.regions))
    world.act("edited", *world.situation.tokens, option=option)
    world.change(earlier=None)


def test_high_ground_is_climbed_from_any_side_and_walked_on():
    world = hill()
    assert world.move({"a": (4, 0)}).prompts == ("a",)
    climb(world)
    assert world.at("a") == (4, 0, 30)
    assert world.move({"a": (6, 2)}).cards == ()
    assert world.move({"a": (6, 6)}).prompts == ("a",)
    climb(world)
    assert (world.at("a"), world.hurt) == ((6, 6, 0), {})


@pytest.mark.parametrize(("start", "end"), [((1, 0), (2, 0, 30)), ((2, 30), (1, 0, 0))])
def test_high_ground_is_climbed_from_the_hud(start, end):
    world = hill(*start)
    climb(world)
    assert world.at("a") == end


@pytest.mark.parametrize(("method", "action"), [("api", "walk"), ("dragging", "jump")])
def test_whoever_is_pushed_or_jumps_off_high_ground_falls(method, action):
    world = hill(3, 30)
    world.move({"a": (1, 0)}, method, action)
    assert (fallen(world), world.at("a")) == ([30], (1, 0, 0))


@pytest.mark.parametrize(("action", "sheet"), [("fly", {}), ("walk", {"fly": True}), ("displace", {})])
def test_whoever_flies_or_teleports_into_high_ground_rises(action, sheet):
    world = hill(**sheet)
    world.move({"a": (4, 0)}, action=action)
    assert (world.at("a"), world.last.cards) == ((4, 0, 30), ())


@pytest.mark.parametrize("action", ["jump", "swim", "climb", "crawl"])
def test_no_movement_action_takes_a_token_into_high_ground(action):
    world = hill()
    world.move({"a": (4, 0)}, action=action)
    assert world.at("a")[0] < 2 or world.at("a")[2] == 30


def test_low_high_ground_is_an_easy_step_both_ways():
    world = hill(top=2)
    assert (world.move({"a": (4, 0)}).cards, world.at("a")) == ((), (4, 0, 2))
    assert (world.move({"a": (9, 0)}).cards, world.at("a")) == ((), (9, 0, 0))


def test_a_roof_and_a_tunnel_are_no_rock():
    house, mine = hill(facts={"hollow": True}), hill()
    mine.region("adit", 2, 0, 6, passage=Passage(width="2 m"))
    for world in (house, mine):
        world.move({"a": (4, 0)})
        assert world.at("a") == (4, 0, 0)


def test_a_token_is_not_lowered_through_high_ground():
    world = hill(4, 30)
    world.move({"a": (4, 0, 0)}, "hud")
    assert (world.at("a"), world.hurt) == ((4, 0, 30), {})


def test_a_terrace_is_climbed_from_the_hill_that_it_is_on():
    world = hill(3, 30)
    world.region("tower", 5, 0, high_ground=Face(top=50))
    world.move({"a": (5, 0)})
    assert world.trip("a").course.feet == 20


@pytest.mark.parametrize("side", ["east", ""])
def test_a_tokens_height_follows_stairs_both_ways(side):
    world = hill(-4)
    world.region("stair", -2, 0, 4, stairs=Stairs(0, 30), top_side=side)
    heights = []
    for column in (-1, 4, 0, -4):
        assert world.move({"a": (column, 0)}).cards == ()
        heights.append(world.at("a")[2])
    assert heights == [pytest.approx(11.2, abs=0.1), 30, pytest.approx(18.8, abs=0.1), 0]


def test_stairs_lead_to_another_level():
    world = World(scene=Scene(levels=(Level("low", 0, 10), Level("high", 10, 20))))
    world.region("stair", 1, 0, 2, stairs=Stairs(0, 10), levels=("low",))
    world.token("a", 0, level="low")
    world.move({"a": (4, 0)})
    assert (world.at("a"), world.situation.tokens["a"].at.level) == ((4, 0, 10), "high")


def test_stairs_that_are_a_ladder_take_time_in_combat_and_can_be_fallen_from():
    world = World()
    world.region("ladder", 1, stairs=Stairs(0, 50, ladder=True))
    world.token("a", 0, speed=30)
    world.token("b", 0, speed=30)
    assert (world.move({"b": (2, 0)}).cards, world.at("b")) == ((), (2, 0, 50))
    world.fight(1, "a")
    world.move({"a": (2, 0)})
    assert world.at("a") == (1, 0, 30)
    world.act("let-go", "a")
    assert fallen(world) == [30]


@pytest.mark.parametrize("name", ["jump-off"])
def test_a_jump_from_the_top_of_a_cliff_is_a_fall(name):
    world = cliff(4, 60)
    world.move({"a": (0, 0)}, action="jump")
    assert (fallen(world), world.at("a")) == ([60], (0, 0, 0))


@pytest.mark.parametrize("name", ["foot-of-strip"])
def test_the_top_side_is_rock_to_somebody_at_the_foot(name):
    world = cliff(1)
    world.move({"a": (2, 0)})
    climb(world)
    climb(world)
    assert world.at("a") == (2, 0, 0)
    assert world.move({"a": (4, 0)}).prompts == ("a",)
    climb(world)
    assert world.at("a") == (4, 0, 60)


def test_a_flier_rises_over_a_cliff():
    world = cliff(fly=True)
    world.move({"a": (5, 0)}, action="fly")
    assert world.at("a") == (5, 0, 60)


@pytest.mark.parametrize("name", ["hilltop-flier"])
@pytest.mark.parametrize("world", [cliff, hill])
def test_a_flier_that_stands_on_a_top_does_not_fall_through_it(name, world):
    world = world(5, 60, top=60, fly=True, postures={"prone": "held"})
    assert (world.act("changed", "a", option="prone").cards, world.at("a")) == ((), (5, 0, 60))


@pytest.mark.parametrize("name", ["under-the-map"])
def test_a_flier_in_a_ravine_falls_to_its_floor(name):
    world = World()
    world.region("side", 2, -3, 1, 7, climb=Face(bottom=-30, top=0))
    world.token("a", 5, elevation=-10, fly=True, postures={"unconscious": "out"})
    world.act("changed", "a", option="unconscious")
    assert (fallen(world), world.at("a")) == ([20], (5, 0, -30))


@pytest.mark.parametrize("name", ["pit-on-cliff"])
@pytest.mark.parametrize("ground", ["cliff", "hill", "ravine", "ravine as a Drop"])
def test_a_drop_takes_its_rim_from_the_ground_round_it(name, ground):
    rim = -30 if "ravine" in ground else 20
    world = World()
    facts = {
        "cliff": ((2, -3, 1, 7), {"climb": Face(top=20)}),
        "hill": ((2, -3, 9, 7), {"high_ground": Face(top=20)}),
        "ravine": ((2, -3, 1, 7), {"climb": Face(bottom=-30, top=0)}),
        "ravine as a Drop": ((2, -3, 9, 7), {"drop": Drop(30)}),
    }[ground]
    world.region("ground", *facts[0], **facts[1])
    world.region("pit", 6, 0, 2, drop=Drop(20))
    world.token("a", 4, elevation=rim)
    world.move({"a": (9, 0)})
    assert (fallen(world), world.at("a")) == ([20], (6, 0, rim - 20))
    assert world.move({"a": (7, 0)}).cards == ()
    world.move({"a": (9, 0)})
    climb(world)
    assert world.at("a") == (9, 0, rim)


@pytest.mark.parametrize("name", ["left-by-the-ramp"])
def test_whoever_comes_round_the_end_of_a_cliff_has_left_its_top(name):
    world = cliff(top=30)
    world.move({"a": (4, 0)})
    climb(world)
    world.move({"a": (4, 6)})
    world.move({"a": (0, 6)})
    assert world.asked() == [("height", "a")]
    world.answer("height", "lower")
    assert (world.at("a"), world.hurt) == ((0, 6, 0), {})


@pytest.mark.parametrize("name", ["nearly-ten"])
def test_rounding_takes_nothing_off_a_fall(name):
    world = World()
    world.region("floor", 0, floor=10)
    world.token("a", 0, elevation=9.999)
    world.move({"a": (1, 0)})
    assert world.rolled() == ["1d6"]


@pytest.mark.parametrize("name", ["passing-height"])
def test_a_waypoint_far_below_is_only_passed(name):
    world = World()
    world.token("a", 0, elevation=10)
    corners = [Spot(0, 0, 10), Spot(100, 0, -50000), Spot(200, 0, 10)]
    world.put("a", corners[-1])
    world.act("moved", "a", moves=(Movement("a", world.trail("a", corners)),))
    assert (world.at("a"), world.hurt) == ((2, 0, 10), {})


@pytest.mark.parametrize("name", ["spider-off-balcony"])
@pytest.mark.parametrize(("method", "falls"), [("dragging", []), ("api", [20])])
def test_a_climb_speed_takes_a_walker_down_from_a_balcony(name, method, falls):
    world = World()
    world.region("balcony", 0, floor=20)
    world.token("a", 0, elevation=20, climb=True)
    world.move({"a": (1, 0)}, method)
    assert (fallen(world), world.at("a")) == (falls, (1, 0, 0))


@pytest.mark.parametrize("name", ["fall-button"])
def test_the_fall_form_starts_as_the_real_drop(name):
    world = cliff(5, 60)
    world.region("pit", -3, drop=Drop(60, landing="soft"))
    world.token("b", -3)
    world.act("fall", "b")
    assert (fallen(world), world.at("b"), world.rolled()) == ([60], (-3, 0, -60), ["1d20+1d12"])
    world.act("fall", "a")
    assert (fallen(world), world.at("a")) == ([10], (5, 0, 60))


@pytest.mark.parametrize("name", ["party-pile"])
@pytest.mark.parametrize("start", [0, -20])
def test_each_of_a_file_ends_in_a_space_of_their_own(name, start):
    world = World()
    facts = {"drop": Drop(20)} if start else {"climb": Face(top=20)}
    world.region("way", *((-1, 2, 3, 3) if start else (2, 0, 1, 7)), **facts)
    for column, token in zip((1, 0, -1), "abc", strict=True):
        world.token(token, column, 3, start)
    climb(world, *"abc")
    places = {world.at(token) for token in "abc"}
    assert len(places) == 3
    assert {place[2] for place in places} == {start + 20}
    assert not any(one.at.cover for one in world.facts().tokens.values())


@pytest.mark.parametrize("name", ["top-raised"])
@pytest.mark.parametrize("rules", ["in-six", "progress"])
def test_a_climb_follows_its_region(name, rules):
    world = cliff(top=30, skill=99)
    edit(world, "cliff", climb=Face(rules, top=30))
    world.move({"a": (4, 0)})
    edit(world, "cliff", climb=Face(rules, top=60))
    world.act("go", "a", dice=(1,))
    assert world.at("a") == (4, 0, 60)


@pytest.mark.parametrize("name", ["cut-bridge"])
@pytest.mark.parametrize("answer", ["fall", "no", None])
def test_the_gm_is_asked_about_somebody_whose_bridge_is_deleted(name, answer):
    world = World()
    world.region("chasm", 1, -3, 5, 7, drop=Drop(60))
    world.region("bridge", 0, 0, 7, floor=0)
    world.token("a", 2)
    edit(world, "bridge")
    assert (world.asked(), world.at("a")) == ([("fall", "a")], (2, 0, 0))
    if answer:
        world.answer("fall", answer)
    if answer != "fall":
        world.move({"a": (8, 0)})
    assert (fallen(world), world.at("a")[2], world.asked(), world.state.climbers) == ([60], -60, [], {})


def test_an_edit_that_buries_somebody_lifts_them_and_one_that_takes_a_hill_away_asks():
    world = hill(4, 30)
    edit(world, "hill", high_ground=Face(top=50))
    assert (world.at("a"), world.hurt, world.asked()) == ((4, 0, 50), {}, [])
    edit(world, "hill")
    world.answer("fall", "fall")
    assert (fallen(world), world.at("a")) == ([50], (4, 0, 0))


def test_the_gm_is_asked_about_a_climber_whose_cliff_is_deleted():
    world = cliff(1)
    world.fight(1, "a")
    climb(world)
    edit(world, "cliff")
    assert (world.trip("a"), world.asked()) == (None, [("fall", "a")])
    world.answer("fall", "fall")
    assert (fallen(world), world.at("a")[2]) == ([15], 0)


@pytest.mark.parametrize("answered", [True, False])
def test_somebody_left_over_a_lowered_hill_falls_once_on_walking_on(answered):
    world = hill(4, 30)
    edit(world, "hill", high_ground=Face(top=10))
    if answered:
        world.answer("fall", "no")
    world.move({"a": (5, 0)})
    assert (fallen(world), world.at("a"), world.asked()) == ([20], (5, 0, 10), [])


def test_a_teleport_closes_the_question_about_an_edit():
    world = hill(4, 30)
    edit(world, "hill", high_ground=Face(top=10))
    world.move({"a": (0, 0, 0)}, "api", "displace")
    assert (world.asked(), world.hurt) == ([], {})


def test_high_ground_keeps_its_sides_under_a_surface():
    world = hill(3, 30)
    world.region("roof", 2, -3, 6, 7, floor=30)
    assert (world.move({"a": (0, 0)}).prompts, world.hurt) == (("a",), {})


def test_ctrl_z_leaves_nobody_under_the_floor_of_a_pit_that_was_made_shallower():
    world = World()
    world.region("pit", 2, 0, 3, drop=Drop(10))
    world.token("a", 3, elevation=-10)
    world.move({"a": (2, 0, -30)}, "undo")
    assert (world.at("a"), world.hurt) == ((2, 0, -10), {})


def test_step_back_does_not_lead_into_a_pit_that_was_deleted():
    world = World()
    world.region("pit", 0, -3, 3, 7, drop=Drop(20))
    world.region("tube", 3, 0, 9, passage=Passage("squeeze"))
    world.token("a", 1, elevation=-20)
    world.move({"a": (9, 0)})
    edit(world, "pit")
    world.act("cancel", "a")
    assert (world.at("a"), world.hurt, world.state.climbers) == ((2, 0, 0), {}, {})


def test_whoever_is_lifted_out_of_a_deleted_pit_waits_no_longer():
    world = World()
    world.region("pit", 0, -3, 6, 7, drop=Drop(20))
    world.region("tube", 3, passage=Passage("squeeze"))
    world.token("a", 1, elevation=-20)
    world.move({"a": (5, 0)})
    edit(world, "pit")
    world.act("cancel", "a")
    assert (world.at("a"), world.trip("a")) == ((3, 0, 0), None)


@pytest.mark.parametrize(
    ("top", "height", "asked"), [(None, 30, [("fall", "a")]), (10, 30, [("fall", "a")]), (50, 50, [])]
)
def test_step_back_meets_a_hill_as_it_now_is(top, height, asked):
    world = World()
    world.region("hill", 0, -3, 3, 7, high_ground=Face(top=30))
    world.region("deck", 3, 0, 9, floor=30)
    world.region("tube", 3, 0, 9, passage=Passage("squeeze"))
    world.token("a", 1, elevation=30)
    world.move({"a": (9, 0)})
    edit(world, "hill", **{"high_ground": Face(top=top)} if top else {})
    world.act("cancel", "a")
    assert (world.at("a"), world.asked()) == ((2, 0, height), asked)


@pytest.mark.parametrize(("answer", "height"), [("fall", 0), ("no", 30)])
def test_deleting_high_ground_behind_a_climb_asks_about_those_on_top(answer, height):
    world = hill(4, 30)
    world.region("cliff", 1, -3, 1, 7, climb=Face(top=30), top_side="east")
    edit(world, "hill")
    world.answer("fall", answer)
    world.move({"a": (5, 0)})
    assert (world.at("a"), bool(world.hurt)) == ((5, 0, height), not height)


def test_a_climb_onto_high_ground_puts_no_ground_beyond_it():
    world = hill(9, 30, fly=True, postures={"unconscious": "out"})
    world.region("cliff", 1, -3, 1, 7, climb=Face(top=30))
    world.region("pit", 11, drop=Drop(30))
    world.act("changed", "a", option="unconscious")
    assert fallen(world) == [30]
    world.move({"a": (11, 0)}, "api")
    assert world.at("a") == (11, 0, -30)


def test_a_climb_that_stands_alone_ends_on_itself():
    world = World()
    world.region("tree", 2, climb=Face(), top_side="none")
    world.token("a", 0)
    world.move({"a": (5, 0)})
    climb(world)
    assert world.at("a") == (2, 0, 30)
    world.move({"a": (5, 0)})
    climb(world)
    assert (world.at("a"), world.hurt) == ((5, 0, 0), {})


def directions_offered(world):
    return [one.value for field in world.offer("a").fields if field.name == "direction" for one in field.choices]


@pytest.mark.parametrize("world", [cliff, hill])
def test_nobody_goes_across_into_the_air_from_a_top(world):
    world = world(4, 30, top=30)
    world.move({"a": (0, 0)})
    assert (world.trip("a").course.direction, directions_offered(world)) == ("down", [])


@pytest.mark.parametrize("height", [15, 30])
def test_a_traverse_between_painted_ledges_is_crossed(height):
    world = World()
    world.region("wall", 1, 0, 4, climb=Face(top=30))
    world.token("a", 0, elevation=height)
    world.move({"a": (6, 0)})
    world.act("go", "a", option="creep", form={"direction": "across"}, dice=(1,))
    assert world.at("a") == (6, 0, height)


def test_a_climb_that_is_left_by_the_end_of_its_strip_ends_on_the_strip():
    world = cliff()
    edit(world, "cliff", top_side="east")
    world.put("a", Spot(200, -500))
    world.move({"a": (2, 6)})
    climb(world)
    assert world.at("a") == (2, 3, 60)


def test_a_climb_down_stops_short_of_a_known_pit_at_its_foot():
    world = cliff(4, 60)
    world.region("pit", 1, -3, 1, 7, drop=Drop(20, found=True))
    world.move({"a": (-1, 0)})
    climb(world)
    assert (world.at("a"), world.hurt) == ((2, 0, 0), {})


def test_a_jump_does_not_pass_through_a_hill():
    world = hill()
    assert (world.move({"a": (9, 0)}, action="jump").prompts, world.at("a")) == (("a",), (1, 0, 0))


@pytest.mark.parametrize("squares", [2, 3])
def test_a_large_token_stands_at_the_top_of_a_narrow_strip(squares):
    world = cliff(1 - squares, squares=squares)
    world.move({"a": (3 - squares, 0)})
    climb(world)
    assert world.move({"a": (-3, 0)}).prompts == ("a",)
    climb(world)
    assert (world.at("a"), world.hurt) == ((-3, 0, 0), {})


def test_a_jump_out_of_a_pit_in_a_pit_meets_the_nearer_wall():
    world = World()
    world.region("outer", 0, -3, 5, 7, drop=Drop(10))
    world.region("inner", 2, drop=Drop(10))
    world.token("a", 2, elevation=-20)
    world.move({"a": (7, 0)}, action="jump")
    climb(world)
    assert (world.at("a")[2], world.at("a")[0] < 5) == (-10, True)


@pytest.mark.parametrize(("column", "floored", "feet"), [(0, True, 10), (5, True, 30), (5, False, 10)])
def test_a_flier_falls_past_a_level_whose_floor_is_not_under_it(column, floored, feet):
    world = World(scene=Scene(levels=(Level("low", 0, 20), Level("high", 20, 40, floored))))
    world.region("gallery", 0, floor=20)
    world.token("a", column, elevation=30, level="high", fly=True, postures={"unconscious": "out"})
    world.act("changed", "a", option="unconscious")
    assert (fallen(world), world.at("a")[2]) == ([feet], 30 - feet)


def test_a_jump_that_ends_over_a_pit_in_a_pit_falls_to_the_bottom():
    world = World()
    world.region("outer", 1, -3, 5, 7, drop=Drop(10))
    world.region("inner", 3, drop=Drop(10))
    world.token("a", 0)
    world.move({"a": (3, 0)}, action="jump")
    assert (fallen(world), world.at("a")) == ([20], (3, 0, -20))


def pool(depth, elevation, **sheet):
    """Deep water in columns 2 to 5, with a token in it."""
    world = World()
    world.region("pool", 2, -3, 4, 7, drop=Drop(depth, landing="water"))
    world.token("a", 3, elevation=elevation, **sheet)
    return world


@pytest.mark.parametrize("action", ["walk", "swim"])
def test_a_diver_surfaces_at_the_bank(action):
    world = pool(0, -20)
    world.move({"a": (5, 0)}, action=action)
    assert world.at("a") == (5, 0, -20)
    assert world.move({"a": (8, 0)}, action=action).cards == ()
    assert world.at("a") == (8, 0, 0)


@pytest.mark.parametrize("action", ["walk", "swim"])
@pytest.mark.parametrize("elevation", [-30, -50])
def test_a_swimmer_must_climb_out_of_a_well(elevation, action):
    world = pool(30, elevation)
    assert world.move({"a": (8, 0)}, action=action).prompts == ("a",)
    assert world.at("a") == (5, 0, -30)
    climb(world)
    assert (world.at("a"), world.hurt) == ((8, 0, 0), {})


def test_a_swimmer_needs_no_roll_for_a_low_bank():
    world = pool(2, -2)
    assert (world.move({"a": (8, 0)}).prompts, world.at("a")) == ((), (8, 0, 0))


def test_a_diver_keeps_their_depth_into_more_water_and_into_a_flooded_passage():
    world = pool(0, -20)
    world.region("bay", 6, -3, 2, 7, drop=Drop(0, landing="water"))
    world.region("sump", 8, 0, 3, passage=Passage())
    assert (world.move({"a": (10, 0)}).prompts, world.at("a")[2]) == (("a",), -20)


@pytest.mark.parametrize(("facts", "end"), [({}, 0), ({"drop": Drop(10)}, -10), ({"name": "Tarn"}, -20)])
def test_a_diver_is_not_left_in_the_ground_when_the_water_goes(facts, end):
    world = pool(0, -20)
    edit(world, "pool", **facts)
    assert (world.at("a")[2], world.hurt) == (end, {})


@pytest.mark.parametrize("hollow", [False, True])
def test_a_hill_that_is_raised_lifts_whoever_is_in_a_passage_or_on_a_roof(hollow):
    world = hill(4, 30, facts={"hollow": hollow})
    if not hollow:
        world.region("gap", 4, passage=Passage())
    edit(world, "hill", high_ground=Face(top=50))
    assert (world.at("a"), world.last.cards) == ((4, 0, 50), ())


def beside_a_hill(height, *, left):
    """A token is in the air beside a 30 ft hill: left there when a ledge was deleted, or else raised by hand."""
    world = World()
    world.region("hill", 4, 0, 4, 4, high_ground=Face(top=30))
    world.token("a", 3, elevation=height)
    if left:
        world.region("ledge", 3, high_ground=Face(top=height))
        edit(world, "ledge")
        world.answer("fall", "no")
    return world


@pytest.mark.parametrize("method", ["dragging", "keyboard", "api"])
def test_whoever_was_left_in_the_air_falls_on_walking_into_a_hill(method):
    world = beside_a_hill(20, left=True)
    world.move({"a": (5, 0)}, method, dice=(7,))
    assert (world.at("a"), world.hurt, world.trip("a")) == ((3, 0, 0), {"a": 7}, None)
    assert world.move({"a": (4, 0)}).prompts == ("a",)


def test_whoever_clings_too_low_to_be_hurt_comes_down_and_climbs():
    world = beside_a_hill(5, left=False)
    world.change(state=replace(world.state, climbers={"a": Climber(left_aloft=True)}))
    assert world.move({"a": (4, 0)}).prompts == ("a",)
    assert (world.at("a"), world.trip("a").course.feet, world.hurt) == ((3, 0, 0), 30, {})


@pytest.mark.parametrize(("left", "action"), [(False, "walk"), (True, "climb")])
def test_being_in_the_air_is_no_free_way_up_a_hill(left, action):
    world = beside_a_hill(10, left=left)
    assert world.move({"a": (4, 0)}, action=action).prompts == ("a",)
    assert (world.at("a"), world.trip("a").course.feet) == ((3, 0, 10), 20)
    climb(world)
    assert (world.at("a"), world.hurt) == ((4, 0, 30), {})
