"""Piton's moves among the things that stop a move in Foundry: creatures, core's regions, a pause, walls and levels."""

import pytest

from tests.browser.harness import level, region, token, uid, wall
from tests.naming import named

CLIFF = region("Cliff", (5, 0, 1, 10), "piton.climb", bottom=0, top=30)
SQUEEZE = region("Letterbox", (5, 2, 2, 1), "piton.passage", size="squeeze")
PIT = region("Pit", (4, 1, 2, 3), "piton.drop", depth=20)
PARAPET = wall((6, 0), (6, 10))
both_versions = pytest.mark.parametrize("version", [13, 14])


def climb(t):
    t.dice(1)
    t.alice.press("Climb", t.alice.hud("Ada"))
    t.alice.press("Half")


def creep(t, *places):
    t.alice.drag("Ada", *places)
    t.dice(1)
    t.alice.press("Creep")


def pause_at_next_leg(t):
    t.gm.run("void Hooks.once('moveToken', () => game.togglePause(true, {broadcast: true}))")


@named("creature-in-the-way")
def test_a_foe_stops_a_drag_but_not_a_fall(table):
    t = table(tokens=[token("Ada", (2, 2, 20)), token("Bo", (0, 2)), token("Orc", (2, 2), owner=None)])
    t.alice.drag("Bo", (4, 2))
    assert t.position("Bo") == (1, 2, 0)
    t.gm.run("game.modules.get('piton').api.fall(token('Ada'), 20)")
    assert t.position("Ada")[2] == 0


@named("creature-in-the-way")
def test_a_foe_on_the_face_stops_neither_a_climb_nor_its_undo(table):
    foes = [token("Bat", (5, 2, 15), owner=None), token("Orc", (4, 6), owner=None)]
    t = table(tokens=[token("Ada", (4, 2)), *foes], regions=[CLIFF])
    climb(t)
    assert t.position("Ada") == (6, 2, 30)
    t.gm.drag("Orc", (4, 2))
    t.gm.press("Undo")
    assert t.position("Ada") == (4, 2, 0)


@named("stopped-by-another")
@pytest.mark.parametrize("order", [1, -1], ids=["other-first", "piton-first"])
@pytest.mark.parametrize("kind", ["pauseGame", "teleportToken"])
def test_a_pit_is_fallen_into_though_another_region_stops_the_move(table, kind, order):
    fields = {"destination": f"Scene.{uid('Main')}.Region.{uid('Cell')}"} if kind == "teleportToken" else {}
    regions = [region("Trap", (4, 1, 2, 3), kind, **fields), PIT][::order]
    t = table(
        tokens=[token("Ada", (2, 2))],
        regions=[*regions, region("Cell", (12, 8, 1, 1))],
    )
    t.dice(7)
    t.alice.drag("Ada", (9, 2))
    assert t.hp("Ada") == 13
    column, row, elevation = t.position("Ada")
    assert (column, row) == (12, 8) if fields else (column, row) == (4, 2) and elevation < 0


@named("stopped-by-another")
def test_a_move_that_change_level_stops_is_reported_as_far_as_it_got(table):
    regions = [region("Stair", (4, 1, 2, 3), "changeLevel"), PIT]
    t = table(tokens=[token("Ada", (2, 2))], regions=regions, levels=[level("Ground", 0, 20), level("Loft", 20, 40)])
    t.alice.drag("Ada", (9, 2))
    assert t.calls("act")[0]["params"]["action"]["moves"][0]["spots"][-1]["x"] == 350


@named("stopped-by-another")
@pytest.mark.parametrize("order", [1, -1], ids=["other-first", "piton-first"])
def test_a_drag_that_another_region_stopped_does_not_go_on(table, order):
    regions = [region("Trap", (4, 1, 2, 3), "pauseGame"), region("Lid", (4, 1, 2, 3), "piton.drop", chance=0)]
    t = table(tokens=[token("Ada", (2, 2))], regions=regions[::order])
    t.alice.drag("Ada", (9, 2))
    assert t.position("Ada")[0] <= 4


@named("rest-of-the-drag")
@both_versions
def test_a_trap_beyond_a_passage_fires_for_the_player(table, version):
    t = table(
        version=version, tokens=[token("Ada", (2, 2))], regions=[SQUEEZE, region("Trap", (10, 2, 1, 1), "pauseGame")]
    )
    creep(t, (14, 2))
    assert (t.position("Ada"), t.gm.run("game.paused")) == ((9.5, 2, 0), True)
    assert len(t.messages) == 1


@named("rest-of-the-drag")
def test_the_referee_walks_it_for_a_tab_that_is_asleep(table):
    t = table(tokens=[token("Ada", (2, 2))], regions=[SQUEEZE, region("Trap", (10, 2, 1, 1), "pauseGame")])
    t.alice.drag("Ada", (14, 2))
    t.alice.freeze()
    t.dice(1)
    t.gm.press("Climb", t.gm.hud("Ada"))
    t.gm.press("Creep")
    t.skip(2)
    t.alice.thaw()
    assert (t.position("Ada"), t.gm.run("game.paused")) == ((14, 2, 0), False)


@named("stranded")
@both_versions
def test_a_pause_does_not_leave_a_climber_halfway(table, version):
    t = table(version=version, tokens=[token("Ada", (4, 2))], regions=[CLIFF])
    pause_at_next_leg(t)
    climb(t)
    assert (t.position("Ada"), t.gm.run("game.paused")) == ((6, 2, 30), True)


@named("stranded")
def test_a_move_that_goes_on_through_a_pause_still_heeds_walls(table):
    t = table(tokens=[token("Ada", (4, 2))], regions=[CLIFF], walls=[PARAPET])
    pause_at_next_leg(t)
    climb(t)
    assert t.position("Ada")[0] < 6


@named("wall-unseen")
@pytest.mark.parametrize(("walls", "beyond"), [(PARAPET, False), (wall((9, 0), (9, 10)), True)], ids=["walled", "open"])
def test_the_step_at_the_top_meets_walls_that_the_referee_is_not_viewing(table, walls, beyond):
    t = table(tokens=[token("Ada", (4, 2))], regions=[CLIFF], walls=[walls])
    t.gm.view("Elsewhere")
    climb(t)
    assert (t.position("Ada")[0] == 6) is beyond


@named("wall-unseen")
def test_ctrl_z_after_a_step_made_in_the_players_tab_goes_back_to_the_foot(table):
    t = table(tokens=[token("Ada", (4, 2))], regions=[CLIFF], walls=[wall((9, 0), (9, 10))])
    t.gm.view("Elsewhere")
    climb(t)
    t.alice.ctrl_z()
    assert t.position("Ada") == (4, 2, 0)


@named("view-follows")
def test_a_players_view_goes_down_with_a_fall_and_up_with_its_undo(table):
    floors = [
        region("Floor", (0, 0, 30, 20), "defineSurface", heights=(0, 20), on=["Ground", "Upper"]),
        region("Balcony", (0, 0, 4, 8), "defineSurface", heights=(20, 40), on=["Upper"]),
    ]
    levels = [level("Upper", 20, 40), level("Ground", 0, 20)]
    t = table(tokens=[token("Ada", (3, 2, 20))], regions=floors, levels=levels, seats=["gm", "alice", "bob"])
    t.alice.select("Ada")
    t.alice.drag("Ada", (5, 2))
    assert [seat.run("canvas.level.name") for seat in (t.alice, t.bob, t.gm)] == ["Ground", "Upper", "Upper"]
    assert t.alice.run("token('Ada').object.controlled")
    t.gm.press("Undo")
    assert t.alice.run("canvas.level.name") == "Upper"
