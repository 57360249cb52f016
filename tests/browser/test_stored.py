"""What release 0.1 stored opens, and play goes on from it. tests/fixtures/format-1/README.md says what is there."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.caves import answer, conditions, go, held, open_dialog
from tests.browser.climbers import press
from tests.browser.mishaps import TAKEOVER_SECONDS

STORED = Path(__file__).parents[1] / "fixtures" / "format-1"
FIGURE = re.compile(r"[<>]?\d+%|\d in 6|d6 must fail|[\d.]+ (?:checks|on average)|(?:\d+ min )?\d+ s\b|\d+d\d+|DC \d+")
pytestmark = pytest.mark.quick


def stored(name):
    return json.loads((STORED / name).read_text("utf-8"))


def lit_world():
    """Its scene has token vision and no light, which counts as dark. Its climbers set out as if by day.

    dnd5e works out a skill's total, so Eve needs a bonus behind the one that is stored.
    """
    world = stored("world.json")
    [eve] = [actor for actor in world["actors"] if actor["name"] == "Eve"]
    eve["system"]["skills"]["acr"]["bonuses"] = {"check": "7"}
    world["scenes"][0]["environment"]["globalLight"]["enabled"] = True
    return world


@pytest.fixture
def t(table):
    """The tab that was referee is long gone, and the GM's new one has taken over."""
    opened = table(stored=lit_world())
    opened.skip(TAKEOVER_SECONDS)
    return opened


def card_of(seat, text):
    return seat.cards.filter(has_text=text)


def test_opening_the_world_changes_nothing_in_play(t):
    was, now = lit_world(), t.world
    for kind in ("actors", "messages", "combats"):
        assert now[kind] == was[kind]
    assert now["scenes"][0]["tokens"] == was["scenes"][0]["tokens"]
    assert (t.gm.notifications, t.alice.notifications) == ([], [])
    expect(t.alice.cards).to_have_count(7)
    expect(card_of(t.alice, "Dov")).to_contain_text("Falls 60 ft and takes 15 damage.")
    assert conditions(t, "Dov") == ["broken-limb"]
    expect(t.alice.hud("Dov")).to_contain_text("Broken limb (left leg)")


def test_both_hanging_climbers_go_on(t):
    t.gm.next_turn()
    go(t, "half")
    assert t.position("Ada") == (5, 1, 30)
    t.gm.run("void game.combat.delete()")
    t.alice.press("Continue", open_dialog(t.alice))
    assert (t.position("Ada"), t.statuses("Ada")) == ((6, 1, 60), set())

    press(t, "Bo", "One check", 12, 2)
    assert t.position("Bo") == (15, 2, 17)
    expect(card_of(t.alice, "Climb: Chimney").last).to_contain_text("12 + 2 + 5 = 19")
    press(t, "Bo", "Keep climbing", 20, 6)
    assert (t.position("Bo"), t.statuses("Bo")) == ((16, 2, 30), set())


def test_the_open_question_is_answered_and_the_stuck_caver_gets_through(t):
    assert conditions(t, "Cy") == ["stuck", "panicking"]
    answer(t, t.alice, "Propose")
    answer(t, t.gm, "Free them")
    t.alice.press("Continue")
    assert (t.position("Cy"), t.statuses("Cy"), held(t, "Cy")["questions"]) == ((12, 10, 0), set(), [])


def test_the_rope_and_the_house_rules_count(t):
    """A wall at half pace is 3 in 6. The house rules make it 4, and the rope 5."""
    half = open_dialog(t.alice, "Nell").locator("[data-kind=go][data-option=half]")
    expect(half).to_contain_text("5 in 6")
    t.alice.click(t.alice.dialog.get_by_label("Verglas"))
    expect(half).to_contain_text("3 in 6")
    go(t, "half", 3)
    assert t.position("Nell") == (6, 5, 60)


def test_the_mapping_the_overrides_and_the_climbers_form_count(t):
    expect(t.alice.buttons("One check", open_dialog(t.alice, "Eve"))).to_contain_text("1d20+7")
    open_dialog(t.alice, "Bo")
    t.alice.press("Skill and powers")
    expect(t.alice.dialog.get_by_label("Free climbing").first).to_be_checked()
    for name, row in (("Gus", 16), ("Hal", 18)):
        t.dice(7)
        t.alice.drag(name, (4, row))
    assert [(t.position(name)[2], t.hp(name)) for name in ("Gus", "Hal")] == [(-20, 20), (-20, 13)]


def test_undo_gives_back_the_hit_points_and_takes_away_the_harm(t):
    assert (t.hp("Fay"), t.hp("Dov")) == (13, 45)
    t.gm.press("Undo", card_of(t.gm, "Fay"))
    assert (t.hp("Fay"), t.position("Fay")) == (20, (2, 14, 0))
    t.gm.press("Undo", card_of(t.gm, "Dov"))
    assert (t.hp("Dov"), t.statuses("Dov"), conditions(t, "Dov")) == (60, set(), [])


def test_the_kept_plan_shows_the_figures_that_it_did(browser, service):
    figures = stored("plan-figures.json")
    kept = {"name": "piton.plan", "value": json.dumps(stored("plan.json"))}
    storage = {"cookies": [], "origins": [{"origin": service.url.rstrip("/"), "localStorage": [kept]}]}
    with browser.new_context(storage_state=storage) as context:
        page = context.new_page()
        page.goto(service.link)
        for title, shown in figures.items():
            page.get_by_role("tab", name=title).click()
            expect(page.get_by_role("tab", name=title, selected=True)).to_be_visible()
            # 0.1 left out of the party's grief what members do to each other, and gave it as 58% or not at all.
            page.locator("tfoot .piton-figure", has_text="grief").evaluate_all("all => all.map((one) => one.remove())")
            # It also gave chances beyond either end of the die.
            shown_now = re.sub(r"\b[7-9] in 6", "6 in 6", re.sub(r"(-\d+|\b0) in 6", "d6 must fail", shown))
            # And it rounded 72.5% up.
            shown_now = shown_now.replace("73%", "72%")
            others = [figure for figure in shown_now.split(", ") if figure != "58%"]
            # What ropes and pitons are worth comes after the figures that 0.1 had.
            assert FIGURE.findall(page.get_by_role("tabpanel").inner_text())[: len(others)] == others, title
        assert not page.page_errors()
