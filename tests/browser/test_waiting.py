"""Nobody is left waiting, and help ends when the helper leaves."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import before, failing, go, obstacle, open_dialog
from tests.browser.harness import token


def in_line(table, size, stat, *names):
    tokens = [token(name, (4 - place, 2), scores=failing(stat)) for place, name in enumerate(names)]
    t = table(tokens=tokens, regions=[obstacle(size)])
    t.alice.drag(list(names), (16, 2))
    return t


@pytest.mark.parametrize("button", ["Clear all"], ids=["left-waiting-clear-all"])
def test_the_line_moves_up_when_a_stuck_leader_is_cleared(table, button):
    t = in_line(table, "choke", "int", "Ada", "Bo")
    go(t, "creep", 6, 10)
    t.dice(1)
    t.gm.press(button, t.gm.hud("Ada"))
    expect(t.alice.card).to_contain_text("Gets through")
    t.settle()
    assert t.position("Bo") == (15, 2, 0)


@pytest.mark.parametrize("button", ["Dismiss"], ids=["left-waiting-dismiss"])
def test_a_leader_whose_pick_is_dismissed_is_asked_to_go_on(table, button):
    t = in_line(table, "squeeze", "cha", "Ada", "Bo", "Cy")
    go(t, "creep", 6, 10, 1)
    t.gm.press(button, t.gm.card)
    t.dice(1, 1)
    t.alice.press("Continue", t.alice.dialog)
    assert [t.position(name)[0] for name in ("Ada", "Bo", "Cy")] == [16, 15, 14]


@pytest.mark.parametrize("pace", ["creep"], ids=["left-waiting-end-combat"])
def test_a_climber_is_asked_to_go_on_when_combat_ends(table, pace):
    t = before(table, "wall.")
    t.gm.start_combat("Ada")
    go(t, pace, 1)
    t.gm.end_combat()
    t.alice.press("Continue", t.alice.dialog)
    assert t.position("Ada") == (6, 2, 60)


@pytest.mark.parametrize("away", [(0, 9)], ids=["stale-help"])
def test_help_ends_when_the_helper_walks_away(table, away):
    t = before(table, "wall.", token("Bo", (3, 2)))
    t.alice.press("Help Ada", open_dialog(t.alice, "Bo"))
    t.alice.drag("Bo", (3, 3))
    assert t.statuses("Ada") == {"piton-helped"}
    t.alice.drag("Bo", away)
    assert t.statuses("Ada") == set()
