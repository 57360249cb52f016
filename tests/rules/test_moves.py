"""Which moves are falls, and which stop at an obstacle."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from piton_rules.model.forms import Movement
from piton_rules.model.place import Drop, Face, Level, Passage, Spot
from piton_rules.model.situation import Scene, Settings
from tests.rules.world import World


def perched(elevation=40, facts=None, **sheet):
    world = World(**(facts or {}))
    world.token("a", 0, elevation=elevation, **sheet)
    return world


def test_lowering_by_hand_is_a_fall_that_the_owner_may_undo():
    world = perched()
    outcome = world.move({"a": (0, 0, 0)}, "hud", dice=(7, 2))
    assert (world.rolled(), world.hurt, outcome.owner_undo) == (["1d20+1d6"], {"a": 9}, True)


@pytest.mark.parametrize(
    ("to", "method", "action", "sheet"),
    [
        ((0, 0, 31), "hud", "walk", {}),
        ((8, 0, 0), "dragging", "walk", {}),
        ((0, 0, 0), "keyboard", "walk", {}),
        ((0, 0, 0), "api", "walk", {}),
        ((0, 0, 0), "undo", "walk", {}),
        ((0, 0, 0), "config", "displace", {}),
        ((0, 0, 0), "hud", "climb", {}),
        ((0, 0, 0), "hud", "swim", {}),
        ((0, 0, 0), "api", "fall", {}),
        ((0, 0, 0), "hud", "walk", {"fly": True}),
        ((0, 0, 0), "hud", "walk", {"postures": {"flying": "flying"}}),
        ((0, 0, 0), "hud", "walk", {"creature": False}),
    ],
)
def test_lowering_without_evidence_is_nothing(to, method, action, sheet):
    world = perched(**sheet)
    outcome = world.move({"a": to}, method, action)
    assert (outcome.damage, outcome.cards, outcome.moves) == ((), (), ())


def test_feather_fall_drops_unhurt():
    world = perched(feather_fall=True)
    world.move({"a": (0, 0, 0)}, "hud")
    assert (world.hurt, world.text()) == ({}, "a: Drifts down 40 ft unhurt.")


def test_ask_first_and_very_long_falls_wait_for_the_gm():
    for world in (perched(facts={"settings": Settings(falls="ask")}), perched(1010)):
        world.move({"a": (0, 0, 0)}, "hud")
        assert (world.hurt, world.asked()) == ({}, [("fall", "a")])
        world.answer("fall", "fall")
        assert world.hurt["a"] > 0


def test_an_unknown_unit_is_asked_about_once():
    world = perched(6, {"scene": Scene("sq", 100, 1)})
    world.move({"a": (0, 0, 2)}, "hud")
    world.move({"a": (0, 0, 0)}, "hud")
    assert (world.hurt, world.asked()) == ({}, [("unit", "a")])
    world.answer("unit", "roll", form={"length": "5 ft"})
    assert world.rolled() == ["1d12", "1d6"]


def test_a_metric_drop():
    world = perched(0, {"scene": Scene("m", 100, 1.5)})
    world.region("pit", 2, drop=Drop(6))
    world.move({"a": (4, 0)})
    assert (world.rolled(), world.at("a")) == (["1d12"], (2, 0, -6))
    assert "6 m" in world.text()


@pytest.mark.parametrize(("elevation", "action", "falls"), [(0, "walk", True), (10, "walk", False), (0, "jump", False)])
def test_crossing_a_drop(elevation, action, falls):
    world = perched(elevation)
    world.region("pit", 2, drop=Drop(20))
    world.put("a", replace(world.situation.tokens["a"].at, x=-100))
    world.move({"a": (4, 0)}, action=action)
    assert world.at("a") == ((2, 0, -20) if falls else (4, 0, elevation))


def test_a_fall_from_above_goes_on_into_the_drop_as_one():
    world = perched(30)
    world.region("pit", 0, drop=Drop(20, extra="1d4"))
    world.move({"a": (0, 0, 0)}, "hud")
    assert (world.rolled(), world.at("a")) == (["1d20+1d12", "1d4"], (0, 0, -20))


def test_a_fall_into_water_ends_at_the_surface():
    world = perched(50)
    world.region("lake", 0, drop=Drop(0, landing="water"))
    world.move({"a": (0, 0, -30)}, "hud")
    assert (world.rolled(), world.at("a")) == (["1d20"], (0, 0, 0))
    assert world.move({"a": (0, 0, -30)}, "hud").cards == ()


def test_a_small_surface_is_a_bridge_and_a_large_one_has_a_hole():
    for bounds, falls in (((2, 0, 1, 1), False), ((-5, -5, 20, 20), True)):
        world = perched(0)
        world.region("pit", 2, -1, 1, 3, drop=Drop(20))
        world.region("floor", *bounds, floor=0)
        world.move({"a": (4, 0)})
        assert bool(world.hurt) == falls


def test_a_large_token_stands_while_half_is_supported():
    world = perched(0, squares=2)
    world.region("east", 2, 0, 3, 4, drop=Drop(20))
    world.region("south", 0, 2, 2, 2, drop=Drop(20))
    world.move({"a": (1, 0)})
    assert world.hurt == {}
    world.move({"a": (1, 1)})
    assert world.at("a") == (1, 1, -20)


def test_stepping_off_a_balcony_changes_level_too():
    world = World(scene=Scene(levels=(Level("low", 0, 20), Level("high", 20, 40))))
    world.token("a", 0, elevation=20, level="high")
    world.region("balcony", 0, width=2, floor=20)
    world.region("far", 4, width=2, floor=20)
    world.region("ground", 0, width=9, floor=0)
    world.move({"a": (5, 0)})
    assert (world.rolled(), world.at("a"), world.situation.tokens["a"].at.level) == (["1d12"], (2, 0, 0), "low")


def test_a_covered_drop_may_hold_and_stays_open_once_sprung():
    world = perched(0)
    world.token("b", 0)
    world.region("trap", 2, drop=Drop(10, chance=50))
    assert world.move({"a": (4, 0)}, dice=(51,)).cards == ()
    world.move({"a": (0, 0)}, dice=(50,))
    world.move({"b": (4, 0)}, dice=(6,))
    assert set(world.hurt) == {"a", "b"}


def test_a_found_drop_stops_a_walker_but_not_a_shove():
    world = perched(0)
    world.token("b", 0)
    world.region("pit", 2, drop=Drop(20, found=True))
    assert world.move({"a": (4, 0)}).prompts == ("a",)
    world.move({"b": (2, 0)}, "api")
    assert list(world.hurt) == ["b"]


def test_climbing_out_of_a_pit():
    world = perched(0)
    world.region("pit", 2, drop=Drop(20))
    world.move({"a": (2, 0)})
    assert world.move({"a": (5, 0)}).prompts == ("a",)
    assert world.at("a") == (2, 0, -20)
    world.act("go", "a", option="creep", dice=(1,))
    assert (world.at("a"), world.state.climbers) == ((5, 0, 0), {})


def test_a_cliff_from_below_and_from_above():
    world = perched(0)
    world.region("cliff", 2, climb=Face())
    world.move({"a": (5, 0)})
    world.act("go", "a", option="half", dice=(1,))
    assert world.at("a") == (5, 0, 30)
    world.move({"a": (0, 0)})
    assert {"Jump down", "Fall", "Creep"} <= {button.label for button in world.offer("a").buttons}
    world.act("jump", "a", option="cliff")
    assert (world.rolled(), world.at("a")) == (["1d20"], (0, 0, 0))


def test_a_climb_speed_needs_no_roll_and_no_dialog():
    world = perched(0, climb=True)
    world.region("cliff", 2, climb=Face())
    outcome = world.move({"a": (5, 0)})
    assert (outcome.prompts, outcome.cards, world.at("a")) == ((), (), (5, 0, 30))


def test_cancelling_steps_back_out_of_a_passage():
    world = perched(0)
    world.region("tube", 2, width=2, passage=Passage("squeeze"))
    world.move({"a": (6, 0)})
    assert world.at("a") == (2, 0, 0)
    world.act("cancel", "a")
    assert (world.at("a"), world.state.climbers) == ((1, 0, 0), {})


def test_a_passage_whose_width_cannot_be_read_is_played_by_its_size():
    world = perched(0)
    world.region("tube", 2, passage=Passage(width="narrow"))
    world.move({"a": (6, 0)})
    assert world.trip("a").stage == "waiting"
    assert "narrow" in world.text(secret=True)


@pytest.mark.parametrize(("hover", "rolled"), [(False, ["1d20"]), (True, [])])
def test_a_knocked_out_flier(hover, rolled):
    world = perched(30, fly=True, hover=hover)
    world.characters["a"] = replace(world.characters["a"], postures={"unconscious": "out"})
    world.act("changed", "a", option="unconscious")
    assert world.rolled() == rolled


def test_a_helpless_flier_is_not_held_up_by_its_movement_action():
    world = perched(0, fly=True, postures={"unconscious": "out"})
    world.region("pit", 2, drop=Drop(20))
    world.move({"a": (2, 0)}, "api", "fly")
    assert world.at("a") == (2, 0, -20)


@pytest.mark.parametrize(("method", "action"), [("hud", "walk"), ("keyboard", "walk"), ("api", "displace")])
def test_being_lifted_to_the_rim_of_ones_pit_is_no_second_fall(method, action):
    world = perched(-20)
    world.region("pit", 0, drop=Drop(20))
    world.move({"a": (0, 0, 0)}, method, action)
    world.move({"a": (1, 0)})
    assert (world.hurt, world.at("a")) == ({}, (1, 0, 0))


@pytest.mark.parametrize("overlapping", [False, True])
def test_from_a_shallow_pit_into_a_deep_one_and_back(overlapping):
    world = perched(0)
    world.region("shallow", 1, width=4 if overlapping else 2, drop=Drop(10))
    world.region("deep", 3, width=2, drop=Drop(40))
    world.move({"a": (4, 0)})
    assert (world.rolled(), world.at("a")) == (["1d6"], (1, 0, -10))
    world.move({"a": (4, 0)})
    assert (world.rolled(), world.at("a")) == (["1d20"], (3, 0, -40))
    world.move({"a": (1, 0)})
    world.act("go", "a", option="creep", dice=(1,))
    assert world.at("a") == (1, 0, -10)


def test_drops_of_one_depth_are_one_pit():
    world = perched(0)
    world.region("west", 1, width=2, drop=Drop(20))
    world.region("again", 1, width=2, drop=Drop(20))
    world.region("east", 3, width=2, drop=Drop(20))
    world.move({"a": (4, 0)})
    assert world.rolled() == ["1d12"]
    assert (world.move({"a": (4, 0)}).cards, world.at("a")) == ((), (4, 0, -20))


def test_a_cover_that_holds_does_not_hide_another_drop():
    world = perched(0)
    world.region("never", 1, width=4, drop=Drop(50, chance=0))
    world.region("pit", 3, drop=Drop(10))
    world.move({"a": (6, 0)})
    assert (world.rolled(), world.at("a")) == (["1d6"], (3, 0, -10))


def test_a_cover_is_tried_once_for_each_crossing():
    world = perched(0)
    world.region("trap", 1, width=4, drop=Drop(10, chance=50))
    assert world.move({"a": (3, 0)}, dice=(51, 1, 1)).dice_used == 1
    assert world.move({"a": (6, 0)}, dice=(1,)).dice_used == 0
    assert world.hurt == {}


@pytest.mark.parametrize(
    ("facts", "rim"),
    [
        ({"drop": Drop(20, 30)}, 30),
        ({"drop": Drop(20), "heights": (30, 60)}, 30),
        ({"drop": Drop(20), "heights": (-60, -10)}, -10),
        ({"drop": Drop(20, 2.5)}, 2.5),
    ],
)
def test_a_pit_on_a_plateau_catches_only_those_at_its_rim(facts, rim):
    world = perched(rim)
    world.token("b", 0, elevation=rim + 10)
    world.region("pit", 2, **facts)
    outcome = world.move({"a": (4, 0), "b": (4, 0)})
    assert (world.at("a"), world.at("b")) == ((2, 0, rim - 20), (4, 0, rim + 10))
    assert outcome.reasons == (f"b: no fall into pit, as it is not at the rim's elevation, {rim}.",)


def test_a_pit_in_a_raised_surface_takes_its_rim_from_that():
    world = perched(30)
    world.region("plateau", 0, width=9, floor=30)
    world.region("pit", 2, drop=Drop(20))
    world.move({"a": (4, 0)})
    assert world.at("a") == (2, 0, 10)


def test_a_drop_under_a_climb_is_one_longer_fall():
    world = perched(30)
    world.region("cliff", 1, climb=Face())
    world.region("pit", 1, width=2, drop=Drop(20))
    world.move({"a": (2, 0)}, "api")
    assert (world.rolled(), world.at("a")) == (["1d20+1d12"], (2, 0, -20))


def test_a_safe_descent_does_not_cancel_a_fall_from_above():
    world = perched(40)
    world.region("stairs", 0, safe=True, heights=(0, 10))
    world.move({"a": (0, 0, 0)}, "hud")
    assert world.rolled() == ["1d20+1d6"]


@pytest.mark.parametrize(
    ("landing", "top", "rolled"), [("water", None, ["1d20"]), ("hard", -10, ["1d20+1d12"]), ("hard", 0, [])]
)
def test_only_stairs_that_reach_the_rim_lead_safely_into_a_drop(landing, top, rolled):
    world = perched(0)
    world.region("pit", 2, drop=Drop(50, landing=landing))
    world.region("safe", 2, safe=True, heights=(None, top))
    world.move({"a": (2, 0)})
    assert world.rolled() == rolled


@pytest.mark.parametrize(
    ("units", "top", "foot", "rolled"),
    [
        ("ft", 12.5, 2.5, ["1d6"]),
        ("ft", 9.99, 0, []),
        ("m", 4.1, 1.1, ["1d6"]),
        ("Meter", 2.9, 0, []),
        ("yd", -1, -11, ["1d20"]),
        ("FT.", 0.3, -19.7, ["1d12"]),
    ],
)
def test_fractional_and_negative_heights_in_any_unit(units, top, foot, rolled):
    world = perched(top, {"scene": Scene(units)})
    world.move({"a": (0, 0, foot)}, "hud")
    assert world.rolled() == rolled


@pytest.mark.parametrize(
    ("height", "hurt", "asked"),
    [(1000, True, False), (1001, False, True), (100_000, False, True), (100_001, False, False)],
)
@pytest.mark.parametrize("by_drop", [False, True])
def test_the_limits_of_a_fall(height, hurt, asked, by_drop):
    world = perched(0 if by_drop else height)
    world.region("pit", 2, drop=Drop(height))
    world.move({"a": (4, 0)} if by_drop else {"a": (0, 0, 0)})
    assert (bool(world.hurt), bool(world.asked())) == (hurt, asked)
    if not hurt and not asked:
        assert "limit of 100,000 ft" in world.text(secret=True)
        assert world.at("a") == (4 * by_drop, 0, 0)


def test_a_question_about_a_fall_is_answered_by_the_fall():
    world = perched(0, {"settings": Settings(falls="ask")})
    world.region("pit", 2, drop=Drop(20))
    for column in (2, 0, 2):
        world.move({"a": (column, 0)})
    assert world.asked() == [("fall", "a")]
    world.act("fall", "a", form={"distance": "20"})
    assert world.asked() == []


def test_a_token_that_walked_on_is_not_pulled_back_by_a_late_answer():
    world = perched(20, {"settings": Settings(falls="ask")})
    world.move({"a": (0, 0, 0)}, "hud")
    world.move({"a": (5, 0)})
    world.answer("fall", "fall")
    assert (world.rolled(), world.at("a")) == (["1d12"], (5, 0, 0))


def late(world, *legs, method="dragging"):
    """Judge moves, each a pair of places, that were made some time ago."""
    paths = [world.trail("a", [Spot(x * 100, y * 100, z) for x, y, z in leg]) for leg in legs]
    return world.act("moved", "a", moves=tuple(Movement("a", path, method) for path in paths))


def test_moves_made_after_a_fall_from_ground_that_was_lost_count_for_nothing():
    world = perched(0)
    world.put("a", Spot(900, 0))
    world.region("first", 4, drop=Drop(20))
    world.region("second", 7, drop=Drop(30))
    second = ((6, 0, 0), (9, 0, 0))
    late(world, ((0, 0, 0), (6, 0, 0)), second)
    assert (world.rolled(), world.at("a")) == (["1d12"], (4, 0, -20))
    assert (late(world, second).cards, world.at("a")) == ((), (4, 0, -20))


def test_a_lowering_that_is_judged_late_leaves_the_token_where_it_is():
    world = perched(0)
    world.put("a", Spot(900, 0))
    late(world, ((0, 0, 40), (0, 0, 20)), ((0, 0, 20), (0, 0, 0)), method="hud")
    assert (world.rolled(), world.at("a")) == (["1d12", "1d12"], (9, 0, 0))


def balcony(height=20, **scene):
    world = World(scene=Scene(levels=(Level("low", 0, height), Level("high", height, 99)), **scene))
    world.token("a", 0, elevation=height, level="high")
    world.region("balcony", 0, width=2, floor=height, levels=("high",))
    world.region("far", 4, width=2, floor=height, levels=("high",))
    world.region("ground", 0, width=9, floor=0, levels=("low",))
    return world


@pytest.mark.parametrize(("column", "falls"), [(4, False), (3, True)])
def test_a_jump_must_end_on_solid_ground(column, falls):
    world = balcony()
    world.looks_for_gaps = True
    if world.move({"a": (column, 0)}, action="jump").prompts:
        world.act("jump-across", "a", dice=(1,))
    assert world.at("a") == (column, 0, 0 if falls else 20)


def test_a_jump_does_not_skip_a_passage():
    world = perched(0)
    world.region("tube", 2, passage=Passage("squeeze"))
    assert world.move({"a": (4, 0)}, action="jump").prompts == ("a",)


def test_a_short_step_down_goes_on_along_the_lower_floor():
    world = balcony(5)
    assert (world.move({"a": (3, 0)}).cards, world.at("a")) == ((), (3, 0, 0))


def test_stepping_off_in_an_unknown_unit_keeps_the_fall_for_the_answer():
    world = balcony(4, units="sq")
    world.move({"a": (5, 0)})
    assert (world.hurt, world.at("a")) == ({}, (2, 0, 0))
    world.answer("unit", "roll", form={"length": "5 ft"})
    assert world.rolled() == ["1d12"]


def test_picking_a_level_on_the_hud_is_no_fall():
    world = balcony()
    path = world.trail("a", [world.situation.tokens["a"].at, Spot(0, 0, 0, "low")])
    world.put("a", path[-1])
    assert world.act("moved", "a", moves=(Movement("a", path, "hud"),)).cards == ()


@pytest.mark.parametrize(
    ("method", "action"), list(product(["dragging", "keyboard", "api"], ["walk", "crawl", "displace"]))
)
def test_a_drop_is_entered_by_any_means(method, action):
    world = perched(0)
    world.region("pit", 1, drop=Drop(20))
    world.move({"a": (1, 0)}, method, action)
    assert world.rolled() == ["1d12"]


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ({"drop": Drop(20, extra="2d6")}, "falls 20 ft, for 1d12 and 2d6 damage"),
        ({"drop": Drop(0)}, "its depth is 0"),
        ({"drop": Drop(0, landing="water")}, "Falls from above land on it"),
        ({"drop": Drop(chance=0)}, "its chance is 0"),
        ({"drop": Drop(200_000)}, "limit of 100,000 ft"),
        ({"climb": Face(top=200_000)}, "limit of 100,000 ft"),
        ({"climb": Face(top=-5)}, "below the bottom"),
        ({"safe": True, "heights": (0, 20)}, "from 0 up to 20"),
    ],
)
def test_a_regions_form_says_what_it_will_do(facts, said):
    world = World()
    world.region("it", 0, **facts)
    assert said in " ".join(line.text for line in world.offer(kind="region", option="it").lines)


@pytest.mark.parametrize(
    ("to", "stops"), [((1, 0), True), ((1, 1), True), ((3, 0), False), ((3, 1), False), ((2, 1), False)]
)
def test_whoever_stands_on_a_climbs_own_top_cannot_walk_back_into_the_air(to, stops):
    world = perched(0)
    world.region("cliff", 2, -3, 1, 7, climb=Face())
    world.move({"a": (2, 0)})
    world.act("go", "a", option="creep", dice=(1,))
    assert bool(world.move({"a": to}, "keyboard").prompts) == stops
    if stops:
        world.act("go", "a", option="creep", dice=(1,))
    assert world.at("a") == (*to, 0 if stops else 30)


def test_a_pit_that_reaches_into_the_level_below_can_be_climbed_out_of():
    world = balcony()
    world.region("pit", 1, drop=Drop(10), levels=("high",))
    world.move({"a": (1, 0)})
    assert (world.at("a"), world.situation.tokens["a"].at.level) == ((1, 0, 10), "low")
    world.move({"a": (0, 0)})
    world.act("go", "a", option="creep", dice=(1,))
    assert (world.at("a"), world.situation.tokens["a"].at.level) == ((0, 0, 20), "high")


def test_a_fall_from_an_upper_level_ends_in_the_lower_levels_lake():
    world = balcony(50)
    world.put("a", Spot(2000, 0, 50, "high"))
    world.region("lake", 20, drop=Drop(0, landing="water"), levels=("low",))
    world.move({"a": (20, 0, -10)}, "hud")
    assert (world.rolled(), world.at("a"), world.situation.tokens["a"].at.level) == (["1d20"], (20, 0, 0), "low")


@pytest.mark.parametrize(("column", "rolled"), [(0, []), (5, ["1d12"])])
def test_a_climb_speed_holds_a_lowered_token_only_on_a_climb(column, rolled):
    world = perched(20, climb=True)
    world.region("wall", column, climb=Face())
    world.move({"a": (0, 0, 0)}, "hud")
    assert world.rolled() == rolled


def test_the_roof_of_the_level_below_is_not_the_only_floor_of_this_one():
    world = balcony()
    world.put("a", Spot(700, 0, 20, "high"))
    world.region("roof", 7, floor=20, levels=("low",))
    assert (world.move({"a": (8, 0)}).cards, world.at("a")) == ((), (8, 0, 20))


@pytest.mark.parametrize("seed", range(40))
def test_on_any_row_of_pits_a_move_is_one_fall_exactly_when_the_ground_gives_way(seed):
    random, world, floor = Random(seed), perched(0, hp=None), dict.fromkeys(range(16), 0)
    for name in "pqrs":
        left, width, depth = random.randrange(1, 12), random.randint(1, 4), random.choice([10, 20, 40])
        world.region(name, left, width=width, drop=Drop(depth))
        floor |= {column: min(floor[column], -depth) for column in range(left, left + width)}
    for _ in range(12):
        start, end = int(world.at("a")[0]), random.randrange(16)
        if start == end:
            continue
        way = range(start, end + 1) if start < end else range(start, end - 1, -1)
        change = next((column for column in way if floor[column] != floor[start]), None)
        outcome = world.move({"a": (end, 0)}, random.choice(["dragging", "api"]))
        falls = [result.values["feet"] for result in outcome.results]
        if change is None:
            assert (falls, outcome.prompts, world.at("a")) == ([], (), (end, 0, floor[start]))
        elif floor[change] < floor[start]:
            assert (falls, world.at("a")) == ([floor[start] - floor[change]], (change, 0, floor[change]))
        else:
            assert (falls, outcome.prompts, world.trip("a").course.end.elevation) == ([], ("a",), floor[change])
            world.act("cancel", "a")


@pytest.mark.parametrize("column", [2, 3, 6])
@pytest.mark.parametrize(("start", "rim"), [(0, 30), (30, 0)])
def test_a_climb_that_ends_over_a_drop_ends_in_it(start, rim, column):
    world = perched(start)
    world.region("cliff", 1, climb=Face())
    world.region("pit", 2, drop=Drop(20, rim))
    world.move({"a": (column, 0)})
    world.act("go", "a", option="creep", dice=(1, 7))
    assert (world.hurt, world.at("a")) == ({"a": 7}, (2, 0, rim - 20))


def test_a_jump_from_a_cliff_into_a_pit_at_its_foot_is_one_fall():
    world = perched(30)
    world.region("cliff", 1, climb=Face())
    world.region("pit", 2, drop=Drop(20))
    world.move({"a": (5, 0)})
    world.act("jump", "a", option="cliff")
    assert (world.rolled(), world.at("a")) == (["1d20+1d12"], (2, 0, -20))


def test_a_traverse_leads_over_the_drop_beneath_it():
    world = perched(0)
    world.region("ledge", 1, width=3, climb=Face(top=0))
    world.region("chasm", 1, width=3, drop=Drop(50))
    world.move({"a": (6, 0)})
    world.act("go", "a", option="creep", dice=(1,))
    assert (world.hurt, world.at("a")) == ({}, (6, 0, 0))


@pytest.mark.parametrize(("column", "rolls"), [(1, False), (3, True)])
def test_a_pit_in_a_passage_is_not_crawled_over(column, rolls):
    world = perched(0)
    world.region("tube", 1, width=5, passage=Passage("squeeze"))
    world.region("pit", column, drop=Drop(20))
    if world.move({"a": (8, 0)}).prompts:
        assert rolls
        world.act("go", "a", option="creep", dice=(1,))
    assert (world.rolled(), world.at("a")) == (["1d6"] * rolls + ["1d12"], (column, 0, -20))


def test_a_passage_leads_out_of_the_bottom_of_a_pit():
    world = perched(-20)
    world.region("pit", 0, drop=Drop(20))
    world.region("tube", 1, width=2, passage=Passage("squeeze"), heights=(-20, -15))
    world.move({"a": (4, 0)})
    world.act("go", "a", option="creep", dice=(1,))
    assert world.at("a") == (4, 0, -20)


def test_players_are_offered_the_way_down_only_once_they_know_of_a_pit():
    world = perched(0)
    world.token("b", 0)
    world.region("Oubliette", 1, drop=Drop(20))
    assert "Oubliette" not in world.offer("a", gm=False).title
    assert "Oubliette" in world.offer("a").title
    world.move({"b": (1, 0)})
    assert "Oubliette" in world.offer("a", gm=False).title
