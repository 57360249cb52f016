"""Carrying and riding, with Foundry's own moves."""

import pytest
from playwright.sync_api import expect

from tests.browser.climbers import open_dialog
from tests.browser.harness import region, token, wall
from tests.browser.test_progress import on_the_giant

PIT = region("Pit", (6, 1, 3, 4), "piton.drop", depth=20)


@pytest.mark.parametrize("name", ["carry"])
def test_somebody_who_is_carried_comes_along_and_falls_too(table, name):
    t = table(
        tokens=[token("Ada", (2, 2), hp=50), token("Bob", (1, 2), hp=50, owner="bob")],
        regions=[PIT],
        seats=("gm", "alice", "bob"),
    )
    t.alice.target("Bob")
    t.alice.press("Carry Bob", open_dialog(t.alice, "Ada"))
    t.alice.drag("Ada", (4, 3))
    assert t.position("Bob") == (4, 3, 0)
    t.dice(5, 7)
    t.alice.drag("Ada", (7, 3))
    assert [(t.position(one), t.hp(one)) for one in ("Ada", "Bob")] == [((6, 3, -20), 45), ((6, 3, -20), 43)]
    t.gm.press("Undo", t.gm.card)
    assert [(t.position(one), t.hp(one)) for one in ("Ada", "Bob")] == [((4, 3, 0), 50)] * 2


@pytest.mark.parametrize(
    ("map_has", "ends"),
    [
        ({"walls": [wall((0, 3), (6, 3))]}, (2, 2, 0)),
        ({"regions": [region("Crawl", (0, 2, 6, 1), "piton.passage")]}, (3, 2, 0)),
    ],
    ids=["wall", "passage"],
)
def test_nobody_is_set_down_in_the_rock(table, map_has, ends):
    t = table(tokens=[token("Ada", (2, 2)), token("Bob", (1, 2))], **map_has)
    t.alice.target("Bob")
    t.alice.press("Carry Bob", open_dialog(t.alice, "Ada"))
    t.alice.press("Set Bob down", open_dialog(t.alice, "Ada"))
    assert t.position("Bob") == ends


@pytest.mark.parametrize("name", ["horse-and-rider"])
def test_a_rider_in_the_saddle_falls_with_the_horse(table, name):
    t = table(tokens=[token("Horse", (2, 2), squares=2, hp=50), token("Ada", (2, 2, 5), hp=50)], regions=[PIT])
    t.dice(5, 7)
    t.alice.drag("Horse", (7, 2))
    assert (t.hp("Horse"), t.hp("Ada"), t.position("Ada")[2]) == (45, 43, -15)


@pytest.mark.parametrize("name", ["giant-ctrl-z"])
def test_ctrl_z_takes_back_a_giant_and_its_climber(table, name):
    t = on_the_giant(table)
    before = [t.position(one) for one in ("Ada", "Giant")]
    assert before[0][2] > 0
    t.gm.drag("Giant", (8, 4))
    t.gm.ctrl_z()
    assert [t.position(one) for one in ("Ada", "Giant")] == before
    t.gm.drag("Giant", (before[1][0], before[1][1] + 3))
    assert t.position("Ada") == (before[0][0], before[0][1] + 3, before[0][2])


def test_a_beast_is_told_that_it_cannot_climb(table):
    mule = token("Mule", (2, 2), **{"system.details.type.value": "beast"})
    t = table(tokens=[mule], regions=[region("Cliff", (4, 0, 1, 6), "piton.climb")])
    t.alice.drag("Mule", (6, 2))
    expect(t.gm.card).to_contain_text("no hands")


def test_undoing_a_pick_up_takes_back_the_journey_too(table):
    t = table(
        tokens=[token("Ada", (2, 2)), token("Bob", (1, 2), hp=0)],
        regions=[region("Hill", (4, 0, 4, 6), "piton.ground")],
    )
    t.alice.press("Carry Bob", open_dialog(t.alice, "Ada"))
    t.alice.drag("Ada", (5, 2))
    t.dice(1)
    t.alice.press("Creep", t.alice.dialog)
    assert t.position("Bob") == (5, 2, 30)
    t.gm.press("Undo", t.gm.cards.first)
    assert [t.position(one) for one in ("Ada", "Bob")] == [(2, 2, 0), (1, 2, 0)]
