"""A fight at the top of a tower, with real clicks."""

import pytest
from playwright.sync_api import expect

from tests.browser.climbers import open_dialog
from tests.browser.harness import item, region, token
from tests.naming import named


@pytest.fixture
def belayed(table):
    """Ada is 15 ft up, on Cy's belay. A lurker hides at the top."""
    tokens = [
        token("Ada", (5, 2)),
        token("Cy", (6, 2, 40), hp=60, items=[item("Rope")]),
        token("Lurker", (6, 3, 40), owner=None, data={"hidden": True}),
    ]
    tower = region("Tower", (6, 1, 4, 6), "piton.ground", top=40)
    t = table(tokens=tokens, regions=[tower], settings={"piton.rules": "skill"})
    t.gm.start_combat("Ada", "Cy", "Lurker")
    t.alice.drag("Ada", (6, 2))
    t.gm.press("Belay Ada", open_dialog(t.gm, "Cy"))
    t.dice(15)
    t.alice.press("One check")
    assert "piton-belayed" in t.statuses("Ada")
    return t


@named("cut-rope")
def test_a_hidden_foe_cuts_a_belay_and_undo_mends_it(belayed):
    t = belayed
    t.gm.press("Cut the rope", open_dialog(t.gm, "Lurker"))
    assert (t.statuses("Ada"), t.position("Ada")[2]) == ({"piton-climbing"}, 15)
    expect(t.alice.card).to_contain_text("Is no longer belayed.")
    expect(t.alice.cards.filter(has_text="Lurker")).to_have_count(0)
    t.gm.press("Undo")
    assert "piton-belayed" in t.statuses("Ada")


def test_a_belayers_fall_is_titled_as_a_fall(belayed):
    t = belayed
    t.gm.shove("Cy", (5, 5))
    expect(t.alice.card).to_contain_text("Falls 40 ft")
    assert "Belay" not in t.alice.card.inner_text()
