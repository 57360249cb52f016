"""Ropes, pitons and friends cost a plain climb no click, and its dialog no row."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import item, region, token

GEAR = [item("Rope (100 ft)"), item("Piton", quantity=10)]
WALL = region("Wall", (5, 0, 1, 20), "piton.climb", top=40)
# Each group's row on the map and its gear. Cy and Di each have a friend beside them.
GROUPS = {
    ("Ada",): (0, []),
    ("Bo",): (2, GEAR),
    ("Cy",): (4, []),
    ("Di",): (8, GEAR),
    ("Ed", "Fay"): (12, []),
    ("Gus", "Hal"): (16, GEAR),
}
# The rows of fields that a lone climber and a party need without belays, pitons and real ropes.
FIELD_ROWS = {"in-six": (6, 1), "progress": (5, 1), "skill": (0, 1)}


def rows(parts):
    return parts.evaluate_all("(all) => new Set(all.map((one) => Math.round(one.getBoundingClientRect().top))).size")


@pytest.mark.parametrize("rules", FIELD_ROWS)
def test_a_plain_climb_is_a_drag_and_a_press_in_a_dialog_with_no_more_rows(table, rules):
    tokens = [
        token(name, (4, row + place), items=gear, scores={"str": 30})
        for names, (row, gear) in GROUPS.items()
        for place, name in enumerate(names)
    ]
    friends = [token("Ivy", (4, 5)), token("Jo", (4, 9), items=GEAR)]
    t = table(tokens=[*tokens, *friends], regions=[WALL], settings={"piton.rules": rules})
    t.seed(3)
    for names, (row, _gear) in GROUPS.items():
        t.alice.drag(list(names), (7, row))
        dialog = t.alice.dialog
        assert rows(dialog.locator(".piton-field:visible")) <= FIELD_ROWS[rules][len(names) > 1]
        assert dialog.locator("footer .piton-buttons button").count() <= 5
        t.dice(*{"in-six": [1] * 2, "progress": [], "skill": [20] * 8}[rules])
        t.alice.click(dialog.locator(".piton-main").last)
        assert {t.position(name)[2] for name in names} == {40}


def test_a_crowd_of_buttons_for_neighbours_is_folded(table):
    friends = [token(f"Pal {n}", place) for n, place in enumerate([(4, 1), (4, 3), (3, 1), (3, 2), (3, 3)])]
    t = table(tokens=[token("Ada", (4, 2), items=GEAR), *friends], regions=[WALL])
    t.alice.drag("Ada", (7, 2))
    expect(t.alice.buttons("Help Pal")).to_have_count(0)
    t.alice.click(t.alice.dialog.get_by_text("Help, belay or carry somebody"))
    t.alice.press("Help Pal 0", t.alice.dialog)
    expect(t.alice.card).to_contain_text("Helps Pal 0")
