"""Ways into the air or the rock that random play found."""

import pytest

from tests.browser.harness import actor, region, token, uid

HILL = region("Hill", (5, 0, 4, 8), "piton.ground", top=30)
PIT = region("Pit", (5, 0, 4, 8), "piton.drop", depth=20)


@pytest.mark.parametrize("grid", ["square", "gridless"])
@pytest.mark.parametrize(
    ("ground", "start"),
    [(HILL, (2, 2, 0)), (HILL, (6, 2, 30)), (PIT, (6, 2, -20))],
    ids=["foot-of-hill", "top-of-hill", "in-pit"],
)
def test_a_second_drag_is_stopped_like_the_first(table, grid, ground, start):
    t = table(grid=grid, tokens=[token("Ada", start)], regions=[ground])
    for column in (7, 5) if start[0] < 5 else (12, 9):
        t.alice.drag("Ada", (column, 2))
        x, _y, elevation = t.position("Ada")
        assert (4.5 < x < 8.5, elevation, t.hp("Ada")) == (start[0] > 5, start[2], 20)
        assert t.alice.buttons("Creep").count() == 1


def test_a_creature_that_blinks_out_of_a_pit_stands_beside_it(table):
    t = table(tokens=[token("Ada", (6, 2, -20))], regions=[PIT])
    t.alice.drag("Ada", {"x": 1100, "y": 200, "action": "blink"})
    assert (t.position("Ada"), t.hp("Ada")) == ((11, 2, 0), 20)


@pytest.mark.parametrize("column", [2, 6], ids=["open-ground", "hill"])
def test_the_gm_is_asked_about_a_flier_that_takes_a_shape_with_no_wings(table, column):
    eagle = token("Ada", (column, 2, 50), speeds={"fly": 60})
    t = table(tokens=[eagle], actors=[actor("Bear", hp=200)], regions=[HILL])
    t.gm.run("(actorId) => void token('Ada').update({ actorId })", uid("Bear"))
    assert t.position("Ada")[2] == 50
    t.gm.press("Fall", t.gm.card)
    assert (t.position("Ada")[2], t.hp("Ada") < 200) == (30 * (column == 6), True)


def test_stairs_to_a_hill_leave_nobody_in_the_air_beside_it(table):
    hill = region("Hill", (4, 1, 3, 5), "piton.ground", top=40)
    stairs = region("Stairs", (2, 1, 2, 2), "piton.stairs", top=40, top_side="east")
    t = table(tokens=[token("Ada", (1, 2))], regions=[hill, stairs])
    t.alice.drag("Ada", (4, 0))
    t.dice(1)
    t.alice.press("Creep", t.alice.dialog)
    assert t.position("Ada") == (4, 0, 0)
    t.alice.drag("Ada", (1, 0), (1, 1), (5, 1))
    assert t.position("Ada") == (5, 1, 40)
