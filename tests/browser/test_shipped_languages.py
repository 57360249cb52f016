"""A table and the home page in a language that Piton ships."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, obstacle
from tests.browser.harness import region, token


@pytest.mark.parametrize("paired", [None, ()], ids=["service", "built-in"])
def test_a_climb_and_a_fall_in_german_on_a_metric_map(table, paired):
    regions = [obstacle("wall", top=7.5), region("Grube", (2, 4, 2, 2), "piton.drop", depth=4.5)]
    cast = [token("Ada", FOOT), token("Bo", (2, 3))]
    t = table(language="de", paired=paired, distance=1.5, units="m", tokens=cast, regions=regions)
    t.alice.press("Klettern", t.alice.hud("Ada"))
    expect(t.alice.dialog).to_contain_text("7,5 m")
    t.dice(1)
    t.alice.press("Halb", t.alice.dialog)
    assert t.position("Ada")[2] == 7.5
    t.dice(2)
    t.alice.drag("Bo", (2, 4))
    expect(t.alice.card).to_contain_text("4,5 m")
    expect(t.alice.card).to_contain_text("2 Schaden")
    assert t.hp("Bo") == 18
    t.gm.press("Rückgängig", t.gm.card)
    assert t.hp("Bo") == 20


def test_the_home_page_and_its_planner_follow_a_german_browser(browser, service):
    with browser.new_context(locale="de-AT") as context:
        page = context.new_page()
        page.goto(service.link)
        expect(page.get_by_role("heading", name="Piton läuft")).to_be_visible()
        expect(page.get_by_role("tab", name="Ganze Route")).to_be_visible()
