"""Falls and regions on maps of every kind. What needs no Foundry geometry is in `tests/rules/test_moves.py`."""

import json
import math
import random

import pytest
from playwright.sync_api import expect

from tests.browser.harness import actor, level, region, token, uid
from tests.browser.test_scenarios_maps import BALCONY, GROUND, LEVELS, pit, rolled

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
GRIDS = ["square", "hex", "hex-columns", "gridless"]
both_versions = pytest.mark.parametrize("version", [13, 14])


def log_of(t):
    lines = "(await import(new URL('modules/piton/scripts/lib/log.mjs', document.baseURI))).log.lines"
    return " ".join(t.gm.run(f"async () => {lines}.map((line) => line.text)"))


def drag_each(seat, ends):
    """Drag several tokens at once, each to its own place, snapped to the grid."""
    script = """(ends) => void Object.entries(ends).map(([name, [x, y]]) =>
      gestures.drag([token(name)], [token(name).getSnappedPosition({x: x * 100, y: y * 100})]))"""
    seat.run(script, ends)


def snap_all(t):
    t.gm.run(
        "Promise.all(canvas.scene.tokens.map((one) => gestures.configure(one, one.getSnappedPosition(one._source))))"
    )


def inside(t, name, place):
    """Whether a token's centre is within a region's outline."""
    script = "([name, place]) => region(place).polygonTree.testPoint(token(name).getCenterPoint(token(name)._source))"
    return t.gm.run(script, [name, place])


@both_versions
@pytest.mark.parametrize("grid", GRIDS)
def test_a_pit_is_fallen_into_and_climbed_out_of_from_every_side(table, version, grid):
    starts = {f"From {dx} {dy}": (10 + 5 * dx, 10 + 5 * dy) for dx, dy in AROUND}
    hole = pit((9, 9, 3, 3))
    tokens = [token(name, start, speeds={"climb": 20}) for name, start in starts.items()]
    t = table(version=version, grid=grid, tokens=tokens, regions=[hole])
    snap_all(t)
    t.dice(*[5] * 8)
    drag_each(t.alice, {name: (20 - x, 20 - y) for name, (x, y) in starts.items()})
    for name, (x, y) in starts.items():
        column, row, elevation = t.position(name)
        assert (t.hp(name), elevation, inside(t, name, hole["name"])) == (15, -20, True)
        assert (column - 10) * (x - 10) + (row - 10) * (y - 10) > 0, "it fell on the far side"
    drag_each(t.alice, starts)
    for name, start in starts.items():
        *place, elevation = t.position(name)
        assert (t.hp(name), elevation, math.dist(place, start) < 0.7) == (15, 0, True)


@pytest.mark.parametrize("grid", GRIDS)
def test_the_climb_button_finds_the_way_up_a_cliff_and_out_of_a_pit(table, grid):
    cliff, hole = region("Cliff", (5, 0, 1, 12), "piton.climb", top=30), pit((12, 4, 3, 3))
    t = table(grid=grid, tokens=[token("Ada", (4, 4)), token("Bo", (13, 5, -20))], regions=[cliff, hole])
    snap_all(t)
    for name in ("Ada", "Bo"):
        t.dice(1)
        t.alice.press("Climb", t.alice.hud(name))
        t.alice.press("Creep")
    assert (5.4 < t.position("Ada")[0] < 7, t.position("Ada")[2]) == (True, 30)
    assert (inside(t, "Bo", hole["name"]), t.position("Bo")[2]) == (False, 0)


@both_versions
def test_a_diagonal_past_a_pits_corner_is_no_fall(table, version):
    sides = [(4, 5), (5, 4), (6, 5), (5, 6), (4, 5)]
    t = table(version=version, tokens=[token("Ada", sides[0]), token("Bo", (2, 7))], regions=[pit((5, 5, 1, 1))])
    t.alice.drag("Ada", *sides[1:])
    t.alice.drag("Ada", *sides[-2::-1])
    for dx, dy in [(1, -1), (1, 1), (-1, 1), (-1, -1)]:
        t.alice.step("Ada", dx, dy)
    t.alice.drag("Bo", (7, 2), (3, 2), (8, 7))
    assert (t.position("Ada"), t.position("Bo"), t.messages) == ((4, 5, 0), (8, 7, 0), [])


def test_random_drags_fall_in_the_first_pit_on_the_ruler_and_in_no_other(table):
    seeded = random.Random(4)
    pits = {(seeded.randrange(3, 27), seeded.randrange(20)) for _ in range(25)}
    # With an odd number of steps the line never runs between two spaces.
    drags = {f"T{n}": ((2, seeded.randrange(20)), (27, seeded.randrange(20))) for n in range(30)}
    tokens = [token(name, start, hp=50) for name, (start, _) in drags.items()]
    t = table(tokens=tokens, regions=[pit((*place, 1, 1)) for place in pits])
    drag_each(t.alice, {name: end for name, (_, end) in drags.items()})
    expected = {}
    for name, ((x, y), end) in drags.items():
        ruler = [(x + step, round(y + (end[1] - y) * step / 25)) for step in range(26)]
        expected[name] = next(((*place, -20) for place in ruler if place in pits), (*end, 0))
    stored = t.world["scenes"][0]["tokens"]
    assert {one["name"]: (one["x"] / 100, one["y"] / 100, one["elevation"]) for one in stored} == expected
    assert 5 < len(rolled(t)) == sum(place[2] < 0 for place in expected.values()) < 25


@both_versions
def test_a_hole_in_a_drop_is_solid_ground(table, version):
    ring = [
        {"type": "polygon", "points": [300, 100, 1000, 100, 1000, 800, 300, 800]},
        {"type": "circle", "x": 650, "y": 450, "radius": 160, "hole": True},
    ]
    t = table(version=version, tokens=[token("Ada", (1, 4))], regions=[pit((0, 0, 1, 1), data={"shapes": ring})])
    t.alice.teleport("Ada", (5, 4))
    t.alice.drag("Ada", (6, 3), (7, 4))
    assert t.messages == []
    t.alice.drag("Ada", (12, 4))
    assert (rolled(t), t.position("Ada")) == (["1d12"], (8, 4, -20))


@both_versions
def test_regions_thinner_than_a_space_are_all_met(table, version):
    regions = [
        region("Slot", (3.95, 0, 0.1, 8), "piton.passage", size="squeeze"),
        region("Wall", (6.95, 0, 0.1, 8), "piton.climb", top=30),
        pit((9.9, 0, 0.2, 8), rim=30),
    ]
    t = table(version=version, tokens=[token("Ada", (1, 2)), token("Bo", (6, 5))], regions=regions)
    t.alice.drag("Ada", (12, 2))
    t.dice(1, 1, 7, 1)
    t.alice.press("Creep")
    t.alice.press("Creep")
    assert (t.hp("Ada"), t.position("Ada")[2], inside(t, "Ada", regions[2]["name"])) == (13, 10, True)
    t.alice.press("Climb", t.alice.hud("Bo"))
    t.alice.press("Creep")
    assert t.position("Bo") == (7, 5, 30)


@pytest.mark.parametrize("grid", ["square", "gridless"])
def test_a_seam_between_two_floors_is_no_gap(table, grid):
    boards = [region(f"Board {n}", (4 + n * 1.31, 0, 1.26, 8), "defineSurface", heights=(20, 40)) for n in range(6)]
    tokens = [token(f"T{n}", (1 + (n / 20 if grid == "gridless" else 0), n, 20), on="Upper") for n in range(7)]
    t = table(grid=grid, levels=LEVELS, tokens=tokens, regions=[GROUND, BALCONY, *boards])
    drag_each(t.alice, {one["name"]: (11, n) for n, one in enumerate(tokens)})
    assert (t.messages, t.position("T3")) == ([], (11, 3, 20))


def test_a_floor_drawn_round_a_drop_can_have_a_bridge(table):
    shapes = [region("", box)["shapes"][0] for box in [(0, 0, 12, 8), (4, 1, 2, 6), (4, 3, 2, 1)]]
    shapes[1]["hole"] = True
    floor = region("Floor", (0, 0, 1, 1), "defineSurface", heights=(0, 20), data={"shapes": shapes})
    trap = pit((9, 3, 1, 1))
    t = table(tokens=[token("Ada", (1, 3)), token("Bo", (1, 4))], regions=[floor, pit((4, 1, 2, 6)), trap])
    t.alice.drag(["Ada", "Bo"], (11, 3))
    assert (t.position("Ada"), t.position("Bo"), rolled(t)) == ((9, 3, -20), (4, 4, -20), ["1d12", "1d12"])


@both_versions
def test_tiny_and_huge_tokens(table, version):
    tokens = [token("Rat", (2.5, 1.5), squares=0.5, size="tiny"), token("Titan", (1, 4), squares=4, size="grg", hp=99)]
    t = table(version=version, tokens=tokens, regions=[pit((6, 0, 2, 10)), pit((14, 0, 6, 10))])
    t.alice.drag("Rat", (5.5, 1.5))
    t.alice.drag("Titan", (12, 4))
    assert (t.position("Rat"), t.position("Titan"), t.messages) == ((5.5, 1.5, 0), (12, 4, 0), [])
    t.alice.drag("Rat", (9.5, 1.5))
    t.alice.drag("Titan", (22, 4))
    assert (t.position("Rat")[2], t.position("Titan"), rolled(t)) == (-20, (13, 4, -20), ["1d12", "1d12"])


@pytest.mark.parametrize("who", ["alice", "gm"])
def test_a_held_key_falls_into_one_pit_once(table, who):
    t = table(tokens=[token("Ada", (3, 2))], regions=[pit((4, 2, 1, 1)), pit((6, 2, 1, 1))])
    t.delay(30)
    t[who].run("async () => { for (let n = 0; n < 3; n++) await gestures.step(token('Ada'), {dx: 1}); }")
    assert (t.position("Ada"), rolled(t)) == ((4, 2, -20), ["1d12"])


@both_versions
def test_elevation_keys_and_other_modules_never_drop_anybody(table, version):
    t = table(version=version, tokens=[token("Ada", (2, 2, 20)), token("Bo", (4, 2))])
    for _ in range(4):
        t.alice.step("Ada", dz=-1)
    for elevation in (1e7, 0, -9999, 1e15, 0):
        t.gm.shove("Bo", (4, 2, elevation))
    t.alice.set_elevation("Bo", 40)
    t.alice.shove("Bo", (4, 2, 0))
    assert (t.position("Ada"), t.position("Bo"), t.messages) == ((2, 2, 0), (4, 2, 0), [])
    assert "Ada: no fall, as it was not lowered with the HUD or a drag." in log_of(t)


@both_versions
def test_a_drag_is_a_fall_only_if_steeper_than_45_degrees(table, version):
    t = table(version=version, tokens=[token(name, (2, row, 20)) for row, name in enumerate(("Ada", "Bo", "Cy"))])
    t.alice.drag("Ada", (6, 0, 0))
    t.alice.drag("Bo", (5, 1, 0))
    t.alice.drag("Cy", (4, 2), (4, 2, 10), (5, 2, 0), (9, 2))
    assert (t.hp("Ada"), rolled(t), t.position("Cy")) == (20, ["1d12", "1d12"], (9, 2, 0))


@both_versions
def test_a_gm_who_is_looking_elsewhere_still_referees(table, version):
    cliff = region("Cliff", (5, 0, 1, 4), "piton.climb", top=30)
    t = table(version=version, tokens=[token("Ada", (2, 2))], regions=[cliff, pit((8, 2, 1, 1), rim=30)])
    t.gm.view("Elsewhere")
    t.alice.drag("Ada", (10, 2))
    t.dice(1, 7)
    t.alice.press("Creep")
    assert (t.position("Ada"), t.hp("Ada")) == ((8, 2, 10), 13)


@both_versions
def test_things_that_are_not_creatures_and_moves_that_only_place_a_token(table, version):
    things = [token("Marker", (2, 1), of=None), token("Cart", (2, 2), of=actor("Cart", owner=None, type="vehicle"))]
    others = [token("Ada", (2, 3)), token("Bo", (2, 4)), token("Parked", (3, 5, -1e12))]
    t = table(version=version, tokens=[*things, *others], regions=[pit((4, 0, 2, 8))])
    t.gm.drag(["Marker", "Cart"], (8, 1))
    t.gm.paste("Ada", (4, 3))
    t.gm.configure("Bo", (4, 4))
    t.gm.run("canvas.scene.createEmbeddedDocuments('Token', [{...token('Bo').toObject(), name: 'New', y: 600}])")
    assert [t.position(name) for name in ("Marker", "Cart", "Ada", "New")] == [
        (8, 1, 0),
        (8, 2, 0),
        (4, 3, 0),
        (4, 6, 0),
    ]
    assert t.messages == []
    assert "Cart: it is not a creature." in log_of(t)


def test_regions_that_are_hidden_disabled_or_a_players_do_nothing_and_say_so(table):
    regions = [pit((4, 2, 1, 1), data={"hidden": True}), pit((6, 2, 1, 1), data={"ownership": {uid("bob"): 3}})]
    regions.append(pit((8, 2, 1, 1)))
    regions[2]["behaviors"][0]["disabled"] = True
    t = table(tokens=[token("Ada", (2, 2))], regions=regions)
    t.alice.drag("Ada", (10, 2))
    assert (t.position("Ada"), t.messages) == ((10, 2, 0), [])
    for one, warning in zip(regions, ("is hidden", "A player owns", "is disabled"), strict=True):
        expect(t.gm.sheet(one["name"])).to_contain_text(warning)
    t.gm.run("(name) => region(name).update({hidden: false})", regions[0]["name"])
    t.alice.drag("Ada", (2, 2))
    assert t.position("Ada") == (4, 2, -20)


def test_ask_first_and_off(table):
    tokens = [token(name, (2, row)) for row, name in enumerate(("Ada", "Bo", "Cy"))]
    t = table(tokens=tokens, regions=[pit((4, 0, 2, 4))], settings={"piton.falls": "ask"})
    t.alice.drag("Ada", (8, 0))
    assert (t.position("Ada"), t.hp("Ada")) == ((4, 0, 0), 20)
    t.dice(7)
    t.gm.click(t.gm.card.get_by_role("button", name="Fall", exact=True))
    t.alice.drag("Bo", (8, 1))
    t.gm.press("Not a fall")
    t.alice.drag("Bo", (8, 1))
    t.gm.set_setting("piton.falls", "off")
    t.alice.drag("Cy", (8, 2))
    assert [(t.position(name), t.hp(name)) for name in ("Ada", "Bo", "Cy")] == [
        ((4, 0, -20), 13),
        ((8, 1, 0), 20),
        ((8, 2, 0), 20),
    ]
    assert "Cy: no fall, as automatic falls are off." in log_of(t)


def test_from_the_top_of_a_cliff_one_climbs_down_jumps_or_falls(table):
    cliff = region("Cliff", (5, 0, 1, 8), "piton.climb", top=20, on=["Ground"])
    ways = {"Ada": "Creep", "Bo": "Jump down", "Cy": "Fall"}
    tokens = [token(name, (3, row, 20), on="Upper") for row, name in enumerate(ways)]
    ledge = region("Ledge", (0, 0, 5, 8), "defineSurface", heights=(20, 40), on=["Upper"])
    t = table(levels=LEVELS, tokens=tokens, regions=[GROUND, ledge, cliff])
    t.dice(1, 5, 6)
    for row, (name, way) in enumerate(ways.items()):
        t.alice.drag(name, (6, row))
        t.alice.press(way, t.alice.dialog)
        assert (t.position(name), t.token(name)["level"]) == ((6, row, 0), uid("Ground"))
    assert [t.hp(name) for name in ways] == [20, 15, 14]


def test_a_knocked_out_climber_falls_and_is_never_marked_as_falling_by_the_system(table):
    cliff = region("Cliff", (5, 0, 1, 8), "piton.climb", top=100)
    t = table(system="dnd5e6", levels=[level("Ground", 0, 200)], tokens=[token("Ada", (4, 2), hp=99)], regions=[cliff])
    t.gm.set_setting("dnd5e.disableFalling", False)
    t.gm.start_combat("Ada")
    t.dice(1)
    t.alice.press("Climb", t.alice.hud("Ada"))
    t.alice.press("Half")
    t.gm.set_status("Ada", "poisoned")
    assert (t.position("Ada")[2] >= 10, "falling" in t.statuses("Ada")) == (True, False)
    t.gm.set_status("Ada", "unconscious")
    assert (t.position("Ada"), len(rolled(t)), "falling" in t.statuses("Ada")) == ((4, 2, 0), 2, False)


def test_only_a_fliers_last_moved_token_falls(table):
    bat = actor("Bat", speeds={"fly": 30})
    t = table(tokens=[token("Here", (2, 2, 30), of=bat), token("Old", (8, 2, 30), of=bat)])
    t.alice.drag("Here", (3, 2))
    t.gm.set_status("Here", "grappled")
    assert (t.position("Here"), t.position("Old"), rolled(t)) == ((3, 2, 0), (8, 2, 30), ["1d20"])


def test_a_flier_falls_when_a_disabled_effect_is_switched_on(table):
    t = table(tokens=[token("Bat", (2, 2, 30), speeds={"fly": 30})])
    effect = {"name": "Sleep", "statuses": ["unconscious"], "disabled": True}
    t.gm.run("(effect) => void token('Bat').actor.createEmbeddedDocuments('ActiveEffect', [effect])", effect)
    assert t.messages == []
    t.gm.run("void token('Bat').actor.effects.contents[0].update({disabled: false})")
    assert rolled(t) == ["1d20"]


def test_ctrl_z_on_a_later_move_offers_no_undo_for_an_old_fall(table):
    t = table(tokens=[token("Ada", (2, 2))], regions=[pit((4, 0, 4, 4))])
    t.alice.drag("Ada", (5, 2))
    t.alice.drag("Ada", (6, 2))
    t.alice.ctrl_z()
    assert (t.position("Ada"), len(t.messages)) == ((4, 2, -20), 1)


def test_a_move_sends_only_what_it_touches(table):
    crowd = [token(f"Extra {n}", (n, 10), owner=None) for n in range(20)]
    t = table(tokens=[token("Ada", (2, 2)), *crowd], regions=[pit((4 + 2 * n, 2 + n, 1, 1)) for n in range(8)])
    t.alice.drag("Ada", (8, 2))
    params = t.calls("act")[0]["params"]
    assert (len(params["situation"]["tokens"]), len(params["situation"]["regions"])) == (1, 1)
    assert len(json.dumps(params["action"]["moves"])) < 600


@both_versions
def test_a_found_drop_stops_a_walker_and_a_covered_one_may_hold(table, version):
    regions = [pit((4, 0, 2, 2), found=True), pit((4, 4, 2, 2), chance=50, extra="1d4", landing="soft")]
    t = table(version=version, tokens=[token("Ada", (2, 0)), token("Bo", (2, 4))], regions=regions)
    t.alice.drag("Ada", (8, 0))
    t.alice.press("Close")
    assert (t.position("Ada"), t.messages) == ((3, 0, 0), [])
    t.alice.drag("Ada", (8, 0))
    t.dice(1, 51, 50, 2, 3)
    t.alice.press("Creep")
    t.alice.drag("Bo", (8, 4))
    assert (t.position("Ada"), t.hp("Ada"), t.position("Bo")) == ((4, 0, -20), 20, (8, 4, 0))
    t.alice.drag("Bo", (2, 4))
    assert (t.position("Bo"), t.hp("Bo"), rolled(t)[1:]) == ((5, 4, -20), 15, ["1d6", "1d4"])


@pytest.mark.parametrize("grid", GRIDS)
def test_a_passage_of_another_size_is_rolled_for_again(table, grid):
    sizes = {4: "crawl", 6: "squeeze"}
    regions = [region(size, (column, 0, 2, 6), "piton.passage", size=size) for column, size in sizes.items()]
    t = table(grid=grid, tokens=[token("Ada", (1, 2))], regions=regions)
    snap_all(t)
    drag_each(t.alice, {"Ada": (11, 2)})
    t.dice(1, 1)
    for size in sizes.values():
        expect(t.alice.dialog).to_contain_text(size)
        t.alice.press("Full")
    assert (rolled(t), t.position("Ada")[0] > 10) == (["1d6", "1d6"], True)


def test_feather_fall_and_a_jump_are_unhurt(table):
    light = token("Ada", (2, 2), **{"system.traits.ci.value": ["falling"]})
    jumper = token("Bo", (3, 3), data={"movementAction": "jump"})
    t = table(tokens=[light, jumper], regions=[pit((4, 0, 2, 8))])
    t.alice.drag("Ada", (8, 2))
    t.alice.drag("Bo", (6, 3))
    t.dice(1)
    t.alice.click(t.alice.dialog.locator("[data-kind=jump-across]"))
    assert (t.position("Ada"), t.position("Bo"), rolled(t)) == ((4, 2, -20), (6, 3, 0), ["1d6"])
    t.alice.drag("Bo", (4, 3))
    assert (t.position("Bo"), rolled(t)) == ((4, 3, -20), ["1d6", "1d12"])


def test_a_crowd_past_the_limit_of_one_action_is_judged_in_several(table):
    crowd = actor("Bee", speeds={"fly": 30})
    t = table(seats=("gm",), tokens=[token(f"Bee {n}", (n % 20, n // 20, 30), of=crowd) for n in range(101)])
    t.gm.run("void canvas.scene.tokens.map((one) => gestures.setElevation(one, 0))")
    sent = [len(call["params"]["action"]["moves"]) for call in t.calls("act")]
    assert (sent, t.messages) == ([100, 1], [])


def test_a_climbs_sheet_shows_the_fields_of_its_own_rules(table):
    t = table(seats=("gm",), regions=[region("Cliff", (5, 0, 1, 8), "piton.climb"), pit((8, 0, 1, 1), rim=30)])
    sheet = t.gm.sheet("Cliff")
    expect(sheet.locator("[name='system.traits']")).to_be_hidden()
    sheet.locator("[name='system.rules']").select_option("progress")
    expect(sheet.locator("[name='system.traits']")).to_be_visible()
    expect(sheet.locator("[name='system.angle']")).to_be_hidden()
    sheet = t.gm.sheet("Pit at (8, 0, 1, 1)")
    expect(sheet).to_contain_text("at elevation 30 falls 20 ft")
    sheet.locator("[name='system.rim']").fill("")
    sheet.locator("[name='system.rim']").dispatch_event("change")
    expect(sheet).to_contain_text("at elevation 0 falls 20 ft")


def test_a_pit_is_climbed_down_from_its_edge_by_tokens_of_any_size(table):
    near = [token("Ada", (5, 1)), token("Ogre", (5, 3), squares=2, size="lg"), token("Titan", (2, 6), squares=4)]
    t = table(tokens=[*near, token("Far", (4, 0))], regions=[pit((6, 0, 8, 12), found=True)])
    assert "Pit" not in t.alice.run("async () => (await game.modules.get('piton').api.offer(token('Far'))).title")
    for one in near:
        t.dice(1)
        t.alice.press("Climb", t.alice.hud(one["name"]))
        t.alice.press("Creep")
    assert [t.position(one["name"]) for one in near] == [(6, 1, -20), (6, 3, -20), (5, 6, -20)]


@pytest.mark.parametrize(("support", "offered"), [(0.5, False), (0.25, True)])
def test_the_house_rule_for_support_decides_whether_a_large_token_is_offered_the_way_down(table, support, offered):
    """A quarter of the titan is on the rim. It stands beside the pit only where a quarter is enough."""
    house = {"format": 1, "overlay": {"falling": {"support": support}}}
    titan = token("Titan", (5, 3), squares=4)
    t = table(tokens=[titan], regions=[pit((6, 0, 8, 12), found=True)], settings={"piton.house": house})
    title = t.alice.run("async () => (await game.modules.get('piton').api.offer(token('Titan'))).title")
    assert ("Pit" in title) == offered
