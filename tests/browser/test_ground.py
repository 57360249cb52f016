"""High ground, Stairs and edits of the map. What needs no Foundry geometry is in `tests/rules/test_footing.py`."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import level, region, token, uid

SAMPLE = json.loads((Path(__file__).parents[2] / "foundry-module/sample/scene.json").read_text())
HILL = region("Hill", (5, 0, 6, 8), "piton.ground", top=30)
CLIFF = region("Cliff", (5, 0, 1, 6), "piton.climb", bottom=0, top=30)


def on_the_sample_scene(table, place, **world):
    regions = [one | {"_id": uid(one["name"])} for one in SAMPLE["regions"]]
    return table(tokens=[token("Ada", place)], regions=regions, **world)


def climb(t):
    t.dice(1)
    t.alice.press("Creep", t.alice.dialog)


@pytest.mark.parametrize("version", [13, 14], ids=["high-ground-13", "high-ground-14"])
def test_a_hill_is_climbed_walked_on_and_fallen_off(table, version):
    t = table(version=version, tokens=[token("Ada", (2, 2), hp=90)], regions=[HILL])
    t.alice.drag("Ada", (7, 2))
    assert t.position("Ada")[2] == 0
    climb(t)
    assert t.position("Ada") == (7, 2, 30)
    sent = len(t.calls("act"))
    t.alice.drag("Ada", (9, 5))
    assert (len(t.calls("act")), t.position("Ada")) == (sent, (9, 5, 30))
    t.gm.shove("Ada", (11, 5))
    assert t.position("Ada") == (11, 5, 0)
    assert t.hp("Ada") < 90


@pytest.mark.parametrize("version", [13, 14], ids=["stair-drag-13", "stair-drag-14"])
def test_the_sample_scenes_stairs_lead_up_and_down(table, version):
    t = on_the_sample_scene(table, (11, 6), version=version)
    t.alice.drag("Ada", (18, 6))
    assert t.position("Ada") == (18, 6, 30)
    t.alice.drag("Ada", (11, 6))
    assert t.position("Ada") == (11, 6, 0)
    heights = []
    for _ in range(5):
        t.alice.step("Ada", dx=1)
        heights.append(t.position("Ada")[2])
    assert (heights, t.messages, t.alice.dialogs.count()) == ([0, 5, 15, 25, 30], [], 0)


def test_a_newcomer_meets_the_sample_scenes_stair_from_every_side(table):
    t = on_the_sample_scene(table, (13, 8))
    for column, row, height in [(13, 6, 5), (15, 6, 25), (15, 4, 30), (15, 5, 30), (14, 6, 15), (13, 7, 0), (15, 7, 0)]:
        t.alice.drag("Ada", (column, row))
        assert (t.position("Ada"), t.messages, t.alice.dialogs.count()) == ((column, row, height), [], 0)
    t.alice.drag("Ada", (15, 6))
    assert t.position("Ada") == (15, 7, 0)
    climb(t)
    t.alice.step("Ada", dy=1)
    assert t.position("Ada") == (15, 6, 25)
    t.alice.press("Step back", t.alice.dialog)
    t.alice.drag("Ada", (14, 6), (14, 3))
    assert t.position("Ada") == (14, 6, 15)
    climb(t)
    assert (t.position("Ada"), t.hp("Ada")) == ((14, 3, 30), 20)


def test_the_sample_scenes_cave_is_entered_by_its_passages_alone(table):
    t = on_the_sample_scene(table, (12, 6), walls=SAMPLE["walls"])
    t.alice.drag("Ada", (15, 9))
    assert t.position("Ada")[1] < 7
    t.gm.configure("Ada", (4, 9))
    t.alice.drag("Ada", (15, 9))
    for _passage in range(3):
        t.gm.select("Ada")
        t.gm.key("Alt+KeyC")
        t.gm.press("Wave through")
    assert t.position("Ada") == (15, 9, 0)


@pytest.mark.parametrize("grid", ["hex", "hex-columns", "gridless"])
def test_stairs_have_ends_and_sides_on_any_grid(table, grid):
    stairs = region("Stairs", (3, 2, 4, 2), "piton.stairs", top=30)
    t = table(
        grid=grid, tokens=[token("Ada", (1, 2.5))], regions=[stairs, region("Hill", (7, 0, 4, 8), "piton.ground")]
    )
    t.alice.drag("Ada", (9, 2.5))
    assert (t.position("Ada")[2], t.alice.dialogs.count()) == (30, 0)
    t.alice.drag("Ada", (5, 2.5), (5, 6))
    assert (t.position("Ada")[2] > 10, t.alice.dialogs.count()) == (True, 1)
    climb(t)
    assert (t.position("Ada"), t.hp("Ada")) == ((5, 6, 0), 20)


def test_the_sample_scenes_border_is_not_a_cliff(table):
    t = on_the_sample_scene(table, (19, 5, 30), scene={side: SAMPLE[side] for side in ("width", "height")})
    t.alice.press("Climb", t.alice.hud("Ada"))
    expect(t.alice.dialog).not_to_contain_text("plateau")
    climb(t)
    assert t.position("Ada") == (18, 5, -60)


@pytest.mark.parametrize(("start", "top"), [((3, 2), (3, 2)), ((5, 2), (4, 2))], ids=["overhead", "beside"])
def test_a_described_climb_ends_on_the_surface_above(table, start, top):
    tower = region("Tower", (1, 1, 4, 4), "defineSurface", heights=(40, 60))
    t = table(version=14, tokens=[token("Ada", start), token("Bo", (start[0], 3))], regions=[tower])
    for name, expected in [("Ada", (*top, 40)), ("Bo", (top[0], 3, 40)), ("Ada", (*start, 0))]:
        t.gm.press("Climb", t.gm.hud(name))
        expect(t.gm.dialog).to_contain_text("40 ft")
        t.dice(1)
        t.gm.press("Creep", t.gm.dialog)
        assert (t.position(name), t.hp(name)) == (expected, 20)


def test_those_further_from_a_surface_follow_onto_it(table):
    tower = region("Tower", (1, 1, 4, 4), "defineSurface", heights=(40, 60))
    t = table(version=14, tokens=[token("Ada", (5, 2)), token("Bo", (7, 2)), token("Cy", (6, 3))], regions=[tower])
    for names in (["Ada", "Bo"], ["Cy"]):
        t.gm.select(*names)
        t.gm.key("Alt+KeyC")
        t.dice(*[1] * len(names))
        t.gm.press("Creep", t.gm.dialog)
    places = [t.position(name) for name in ("Ada", "Bo", "Cy")]
    assert all(column < 5 and height == 40 for column, _row, height in places), places


def test_deleting_the_sample_scenes_plateau_asks_about_those_on_it(table):
    t = on_the_sample_scene(table, (17, 3, 30))
    t.gm.run("void region('PITON.Sample.plateau').delete()")
    t.skip(0.1)
    t.gm.press("Fall", t.gm.card)
    assert t.position("Ada") == (17, 3, 0)


def test_step_back_does_not_lead_into_a_pit_that_was_deleted(table):
    pit, tunnel = region("Pit", (2, 0, 3, 5), "piton.drop", depth=20), region("Tunnel", (5, 2, 4, 1), "piton.passage")
    t = table(tokens=[token("Ada", (3, 2, -20))], regions=[pit, tunnel])
    t.alice.drag("Ada", (5, 2))
    t.gm.run("void region('Pit').delete()")
    t.skip(0.3)
    t.alice.press("Step back", t.alice.dialog)
    assert (t.position("Ada"), t.hp("Ada")) == ((4, 2, 0), 20)


def test_a_slanting_cliff_knows_its_sides(table):
    slant = {"shapes": [{"type": "polygon", "points": [200, 1000, 300, 1100, 1100, 300, 1000, 200]}]}
    cliff = region("Cliff", (0, 0, 1, 1), "piton.climb", top=30, data=slant)
    t = table(tokens=[token("Ada", (3, 6))], regions=[cliff])
    t.alice.drag("Ada", (9, 6))
    box = t.calls("act")[-1]["params"]["situation"]["regions"].popitem()[1]["box"]
    assert (box["angle"], sorted(round(box[side] / 100) for side in ("width", "height"))) == (45, [1, 12])


@pytest.mark.parametrize("name", ["pit-on-cliff"])
def test_a_pit_on_a_cliff_top_needs_no_rim(table, name):
    t = table(
        tokens=[token("Ada", (7, 2, 30), hp=90)], regions=[CLIFF, region("Pit", (9, 2, 1, 1), "piton.drop", depth=20)]
    )
    t.alice.drag("Ada", (12, 2))
    assert t.position("Ada") == (9, 2, 10)


@pytest.mark.parametrize("name", ["left-by-the-ramp"])
def test_somebody_who_walks_round_a_cliff_comes_down(table, name):
    t = table(tokens=[token("Ada", (3, 2))], regions=[CLIFF])
    t.alice.drag("Ada", (7, 2))
    climb(t)
    t.alice.drag("Ada", (7, 8), (3, 8), (3, 3))
    assert (t.position("Ada"), t.hp("Ada")) == ((3, 3, 0), 20)


@pytest.mark.parametrize("then", ["Fall", "Leave them"], ids=["cut-bridge-fall", "cut-bridge-left"])
def test_the_gm_is_asked_about_somebody_whose_bridge_is_deleted(table, then):
    chasm = region("Chasm", (4, 0, 5, 9), "piton.drop", depth=60)
    bridge = region("Bridge", (4, 2, 5, 1), "defineSurface", heights=(0, None))
    t = table(tokens=[token("Ada", (5, 2), hp=200)], regions=[chasm, bridge])
    t.gm.run("void region('Bridge').delete()")
    t.skip(0.1)
    assert (t.position("Ada"), t.hp("Ada")) == ((5, 2, 0), 200)
    t.gm.press(then, t.gm.card)
    if then != "Fall":
        t.alice.drag("Ada", (12, 2))
    assert (t.position("Ada")[2], t.hp("Ada") < 200) == (-60, True)


def test_a_hill_that_is_raised_lifts_those_on_it(table):
    t = table(tokens=[token("Ada", (7, 2, 30)), token("Bob", (1, 1))], regions=[HILL])
    t.gm.run("void region('Hill').behaviors.contents[0].update({'system.top': 50})")
    t.skip(0.1)
    assert (t.position("Ada"), t.position("Bob"), t.hp("Ada")) == ((7, 2, 50), (1, 1, 0), 20)


def test_a_token_that_is_placed_on_a_hill_stands_on_it(table):
    t = table(tokens=[token("Orc", (1, 1), owner=None, linked=False)], regions=[HILL])
    t.gm.copy("Orc", (7, 2), "Orc 2")
    assert t.gm.run("game.scenes.active.tokens.map((one) => one.elevation)") == [0, 30]


def test_a_giant_that_shrinks_over_a_pit_falls_in(table):
    t = table(
        tokens=[token("Ada", (5, 2), squares=2, hp=90)], regions=[region("Pit", (5, 2, 1, 1), "piton.drop", depth=20)]
    )
    t.gm.resize("Ada", 1)
    assert (t.position("Ada"), t.hp("Ada") < 90) == ((5, 2, -20), True)


@pytest.mark.parametrize("name", ["hole-in-floor"])
def test_a_hole_in_an_upper_floor_leads_to_the_level_below(table, name):
    hole = {"type": "rectangle", "x": 500, "y": 200, "width": 100, "height": 100, "hole": True}
    floor = region("Floor", (0, 0, 12, 8), "defineSurface", heights=(10, 20), on=["Upper"])
    floor["shapes"].append(hole)
    levels = [level("Lower", 0, 10), level("Upper", 10, 20)]
    t = table(levels=levels, tokens=[token("Ada", (3, 2, 10), on="Upper")], regions=[floor])
    t.alice.drag("Ada", (5, 2))
    assert (t.position("Ada"), t.token("Ada")["level"], t.hp("Ada") < 20) == ((5, 2, 0), uid("Lower"), True)


def test_a_flier_that_is_knocked_out_beside_a_gallery_falls_to_the_level_below(table):
    gallery = region("Gallery", (0, 0, 3, 8), "defineSurface", heights=(20, 40), on=["Upper"])
    flier = token("Ada", (6, 2, 30), on="Upper", hp=90, speeds={"fly": 30})
    t = table(levels=[level("Lower", 0, 20), level("Upper", 20, 40)], tokens=[flier], regions=[gallery])
    t.gm.set_status("Ada", "unconscious")
    assert (t.position("Ada"), t.token("Ada")["level"]) == ((6, 2, 0), uid("Lower"))


@pytest.mark.parametrize("name", ["under-the-map"])
def test_a_token_at_the_foot_of_a_ravine_is_drawn_above_the_map(table, name):
    ravine = region("Ravine", (5, 0, 1, 9), "piton.climb", bottom=-30, top=0)
    t = table(tokens=[token("Ada", (3, 2))], regions=[ravine])
    t.alice.drag("Ada", (8, 2))
    climb(t)
    assert (t.position("Ada"), t.alice.run("token('Ada').object.mesh.elevation")) == ((8, 2, -30), 0)


@pytest.mark.parametrize(
    ("kind", "fields", "told"),
    [
        ("piton.ground", {"top": 30}, "Its top is at elevation 30, and the ground round it at 0."),
        ("piton.ground", {"top": -10}, "is not above the ground round it"),
        ("piton.stairs", {"top": 20}, "goes up or down 20 ft"),
        ("piton.stairs", {"top": 20, "ladder": True}, "A ladder of 20 ft"),
    ],
)
def test_the_sheet_says_how_it_is_read(table, kind, fields, told):
    t = table(regions=[region("Rise", (5, 0, 2, 2), kind, **fields)])
    expect(t.gm.sheet("Rise")).to_contain_text(told)
