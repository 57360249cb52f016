"""Situations in which automatic falls are known to go wrong. Each test's id holds its scenario's name."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import actor, level, region, token, uid

LEVELS = [level("Ground", 0, 20), level("Upper", 20, 40)]
GROUND = region("Yard", (0, 0, 30, 20), "defineSurface", heights=(0, 20), on=["Ground", "Upper"])
BALCONY = region("Balcony", (0, 0, 4, 8), "defineSurface", heights=(20, 40), on=["Upper"])


def scenario(name, versions=(13, 14)):
    return pytest.mark.parametrize("version", versions, ids=lambda version: f"{name}-v{version}")


def pit(box, depth=20, **more):
    return region(f"Pit at {box}", box, "piton.drop", depth=depth, **more)


def rolled(t):
    """The formula of every roll in the chat."""
    return t.gm.run("game.messages.contents.flatMap((one) => one.rolls.map((roll) => roll.formula))")


@scenario("painted-tower")
def test_a_raised_token_moves_about_freely(table, version):
    t = table(version=version, tokens=[token("Archer", (2, 2), owner=None)])
    t.gm.set_elevation("Archer", 20)
    t.gm.drag("Archer", (3, 2))
    t.gm.step("Archer", dy=1)
    assert (t.position("Archer"), t.hp("Archer"), t.messages) == ((3, 3, 20), 20, [])


@scenario("stairs-down")
def test_a_safe_descent_takes_a_token_down(table, version):
    stairs = region("Stairs", (3, 0, 1, 8), "piton.safe", heights=(0, 20))
    t = table(version=version, tokens=[token("Ada", (2, 2, 20)), token("Bo", (2, 4, 20))], regions=[stairs])
    t.alice.drag("Ada", (3, 2))
    t.alice.set_elevation("Ada", 0)
    t.alice.drag("Bo", (3, 4, 0))
    assert (t.position("Ada"), t.position("Bo"), t.messages) == ((3, 2, 0), (3, 4, 0), [])


@scenario("stairs-down", [14])
def test_a_change_level_region_takes_a_token_down(table, version):
    stairs = region("Stairs", (4, 2, 2, 1), "changeLevel", heights=(0, 40))
    tokens = [token("Ada", (3, 2, 20), on="Upper")]
    t = table(version=version, levels=LEVELS, tokens=tokens, regions=[GROUND, BALCONY, stairs])
    t.alice.drag("Ada", (4, 2))
    assert (t.position("Ada"), t.token("Ada")["level"]) == ((4, 2, 0), uid("Ground"))
    t.alice.drag("Ada", (8, 2))
    assert (t.position("Ada"), t.messages) == ((8, 2, 0), [])


@scenario("teleport-down")
def test_a_teleport_is_a_fall_only_over_a_drop(table, version):
    t = table(version=version, tokens=[token("Ada", (2, 2, 40)), token("Bo", (2, 4, 40))], regions=[pit((8, 2, 2, 2))])
    t.alice.teleport("Ada", (3, 2, 0))
    t.gm.configure("Bo", (3, 4, 0))
    t.alice.teleport("Ada", (12, 2))
    assert t.messages == []
    t.dice(7)
    t.alice.teleport("Ada", (9, 3))
    assert (rolled(t), t.hp("Ada"), t.position("Ada")) == (["1d12"], 13, (9, 3, -20))


@scenario("ctrl-z")
@pytest.mark.parametrize("who", ["alice", "gm"])
def test_taking_back_a_move_is_no_fall(table, version, who):
    cliff = region("Cliff", (5, 0, 1, 4), "piton.climb", bottom=0, top=30)
    t = table(version=version, tokens=[token("Ada", (2, 2)), token("Bo", (2, 6))], regions=[cliff, pit((5, 6, 2, 2))])
    seat = t[who]
    seat.drag("Ada", (7, 2))
    t.dice(1)
    seat.press("Creep")
    assert t.position("Ada") == (7, 2, 30)
    seat.ctrl_z()
    column, _, elevation = t.position("Ada")
    assert (column < 5, elevation, t.hp("Ada")) == (True, 0, 20)
    t.dice(7)
    seat.drag("Bo", (8, 6))
    seat.ctrl_z()
    assert (t.position("Bo"), t.hp("Bo")) == ((2, 6, 0), 13)
    expect(t.alice.cards).to_have_count(2)
    expect(t.gm.cards).to_have_count(3)
    t.gm.press("Undo", t.gm.card)
    assert (t.position("Bo"), t.hp("Bo")) == ((2, 6, 0), 20)


@scenario("flier")
def test_a_flier_falls_only_when_knocked_out(table, version):
    tokens = [token("Ada", (2, 2, 30)), token("Bat", (4, 2, 30), speeds={"fly": 30})]
    t = table(version=version, tokens=[*tokens, token("Ghost", (6, 2, 30), speeds={"fly": 30, "hover": True})])
    t.gm.set_status("Ada", "flying")
    t.alice.set_elevation("Ada", 0)
    t.gm.set_status("Ghost", "unconscious")
    assert t.messages == []
    t.dice(20)
    t.gm.set_status("Bat", "unconscious")
    t.gm.set_status("Bat", "prone")
    assert (rolled(t), t.hp("Bat"), t.position("Bat")) == (["1d20"], 0, (4, 2, 0))


@scenario("ogre-on-ledge")
def test_a_large_token_stands_while_half_is_supported(table, version):
    """The pit is a cross. Each ogre stands in one of its inner corners, then with one foot on that corner."""
    arms = [(10, 2, 4, 16), (2, 8, 20, 4)]
    shapes = [shape for arm in arms for shape in pit(arm)["shapes"]]
    routes = {
        "NW": [(6, 4), (9, 4), (9, 7)],
        "NE": [(16, 4), (16, 7), (13, 7)],
        "SE": [(16, 14), (13, 14), (13, 11)],
        "SW": [(6, 14), (6, 11), (9, 11)],
    }
    tokens = [token(name, route[0], squares=2, size="lg") for name, route in routes.items()]
    t = table(version=version, tokens=tokens, regions=[pit(arms[0], data={"shapes": shapes})])
    for name, (_, ledge, corner) in routes.items():
        t.alice.drag(name, ledge)
        assert (t.position(name), t.hp(name)) == ((*ledge, 0), 20)
        t.dice(7)
        t.alice.drag(name, corner)
        assert (t.position(name), t.hp(name)) == ((*corner, -20), 13)


@scenario("below-zero")
def test_a_ledge_below_zero(table, version):
    """v13 has only a Drop to say where the floor is."""
    floors = [
        region("Ledge", (0, 0, 4, 8), "defineSurface", heights=(-10, 0)),
        region("Floor", (0, 0, 12, 8), "defineSurface", heights=(-40, -10)),
    ]
    regions = floors if version == 14 else [pit((4, 0, 8, 8), 30, heights=(-40, -10))]
    t = table(version=version, tokens=[token("Ada", (2, 2, -10)), token("Bo", (6, 4, -40))], regions=regions)
    t.dice(9)
    t.alice.drag("Ada", (6, 2))
    assert (t.position("Ada"), t.hp("Ada")) == ((4, 2, -40), 11)
    t.alice.drag(["Ada", "Bo"], (7, 3))
    assert (rolled(t), t.position("Ada"), t.position("Bo")) == (["1d20"], (7, 3, -40), (9, 5, -40))


@scenario("metric-map")
def test_metres_are_known_and_shown(table, version):
    t = table(version=version, units="m", distance=1.5, tokens=[token("Ada", (2, 2))], regions=[pit((4, 2, 1, 1), 6)])
    t.alice.drag("Ada", (6, 2))
    assert (rolled(t), t.position("Ada")) == (["1d12"], (4, 2, -6))
    expect(t.alice.card).to_contain_text("Falls 6 m")


@scenario("metric-map")
def test_an_unknown_unit_is_asked_about_once(table, version):
    tokens = [token("Ada", (2, 2)), token("Bo", (2, 3)), token("Cy", (2, 4))]
    t = table(version=version, units="sq", distance=1.5, tokens=tokens, regions=[pit((4, 2, 1, 3), 6)])
    t.alice.drag("Ada", (6, 2))
    t.alice.drag("Bo", (6, 3))
    assert (t.hp("Ada"), t.hp("Bo"), len(t.messages)) == (20, 20, 1)
    expect(t.alice.cards).to_have_count(0)
    t.gm.card.get_by_label("Length").fill("1 m")
    t.dice(3, 4, 5)
    t.gm.press("Set it and roll")
    t.alice.drag("Cy", (6, 4))
    assert (rolled(t), [t.hp(name) for name in ("Ada", "Bo", "Cy")]) == (["1d12"] * 3, [17, 16, 15])


@scenario("lake")
def test_diving_is_no_fall_and_a_fall_ends_at_the_surface(table, version):
    tokens = [token("Ada", (3, 2)), token("Bo", (5, 3, 50)), token("Cy", (12, 2), data={"movementAction": "swim"})]
    t = table(version=version, tokens=tokens, regions=[pit((4, 0, 6, 6), 0, landing="water")])
    t.alice.drag("Ada", (5, 2))
    t.alice.set_elevation("Ada", -30)
    t.alice.set_elevation("Cy", -30)
    assert (t.position("Ada"), t.position("Cy"), t.messages) == ((5, 2, -30), (12, 2, -30), [])
    t.alice.set_elevation("Bo", -10)
    assert (rolled(t), t.position("Bo")) == (["1d20"], (5, 3, 0))


@scenario("two-levels", [14])
def test_a_fall_changes_level_and_a_lower_passage_is_not_met(table, version):
    crawl = region("Crawl", (1, 0, 1, 8), "piton.passage", on=["Ground"])
    tokens = [token("Ada", (0, 2, 20), on="Upper"), token("Bo", (8, 2, 20), on="Upper")]
    t = table(version=version, levels=LEVELS, tokens=tokens, regions=[GROUND, BALCONY, crawl])
    t.alice.drag("Ada", (3, 2))
    assert (t.position("Ada"), t.messages) == ((3, 2, 20), [])
    expect(t.alice.dialogs).to_have_count(0)
    t.alice.drag("Ada", (4, 2))
    t.alice.set_elevation("Bo", 0)
    assert rolled(t) == ["1d12", "1d12"]
    for name in ("Ada", "Bo"):
        assert (t.token(name)["elevation"], t.token(name)["level"]) == (0, uid("Ground"))


@scenario("chasm-drag")
def test_one_drag_across_a_gap_falls_at_the_gap(table, version):
    """v13 has no surfaces, so there the gap is a Drop."""
    far = region("Far side", (6, 0, 4, 8), "defineSurface", heights=(20, 40), on=["Upper"])
    maps = {13: {"regions": [pit((4, 0, 2, 8), rim=20)]}, 14: {"regions": [GROUND, BALCONY, far], "levels": LEVELS}}
    t = table(
        version=version, tokens=[token("Ada", (1, 2, 20), on="Upper" if version == 14 else None)], **maps[version]
    )
    t.alice.drag("Ada", (8, 2))
    assert (rolled(t), t.position("Ada")) == (["1d12"], (4, 2, 0))


@scenario("shoved-goblin")
def test_a_macro_pushes_a_goblin_into_a_drop(table, version):
    t = table(
        version=version, tokens=[token("Goblin", (3, 2), owner=None)], regions=[pit((4, 2, 3, 3), 30, found=True)]
    )
    t.dice(11)
    t.gm.shove("Goblin", (5, 2))
    assert (rolled(t), t.hp("Goblin"), t.position("Goblin")) == (["1d20"], 9, (4, 2, -30))


@scenario("straight-across")
def test_one_drag_over_a_crawl_has_one_dialog_one_roll_and_one_card(table, version):
    players = ("alice", "bob", "carol", "dave")
    hero = token("Ada", (1, 1), ownership={"default": 3})
    crawl = region("Crawl", (5, 2, 1, 1), "piton.passage", size="crawl")
    t = table(version=version, seats=("gm", *players), tokens=[hero], regions=[crawl])
    t.bob.drag("Ada", (2, 2), (8, 2), (8, 5))
    assert 4 < t.position("Ada")[0] <= 5
    assert {name: seat.dialogs.count() for name, seat in t.seats.items() if seat.dialogs.count()} == {"bob": 1}
    t.dice(1)
    t.bob.press("Full")
    assert (t.position("Ada"), rolled(t), len(t.messages)) == ((8, 5, 0), ["1d6"], 1)


@scenario("two-goblins")
def test_unlinked_copies_lose_their_own_hit_points(table, version):
    goblin = actor("Goblin", owner=None)
    tokens = [token(name, (2, row), of=goblin, linked=False) for row, name in enumerate(("One", "Two"))]
    t = table(version=version, tokens=tokens, regions=[pit((4, 0, 2, 2))])
    t.dice(3, 8)
    t.gm.drag(["One", "Two"], (7, 0))
    assert sorted([t.hp("One"), t.hp("Two")]) == [12, 17]
    assert t.world["actors"][0]["system"]["attributes"]["hp"]["value"] == 20


@scenario("system-falls", [14])
def test_each_fall_is_charged_once_beside_the_systems_own_falling(table, version):
    tokens = [token("Ada", (3, 2, 20), on="Upper"), token("Bo", (8, 2))]
    t = table(version=version, system="dnd5e6", levels=LEVELS, tokens=tokens, regions=[GROUND, BALCONY])
    t.gm.set_setting("dnd5e.disableFalling", False)
    t.dice(7)
    t.alice.drag("Ada", (5, 2))
    t.gm.run("token('Ada').plummet()")
    assert (rolled(t), t.hp("Ada"), t.statuses("Ada")) == (["1d12"], 13, set())
    t.gm.set_elevation("Bo", 15)
    assert t.statuses("Bo") == {"falling"}
    t.gm.run("token('Bo').plummet()")
    assert (rolled(t), t.hp("Bo"), t.position("Bo")) == (["1d12", "1d6"], 20, (8, 2, 0))
