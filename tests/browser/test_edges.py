"""Tokens at the very edge of High ground or a Drop."""

import pytest

from tests.browser.harness import region, token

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
