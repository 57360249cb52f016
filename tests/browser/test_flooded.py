"""A flooded passage: breath, and flames."""

from playwright.sync_api import expect

from tests.browser.caves import BEYOND, FOOT, before, conditions, go, obstacle
from tests.browser.harness import token
from tests.naming import named


@named("flooded")
def test_the_dialog_shows_breath_and_the_torch_goes_out_until_undone(table):
    torch = {"light": {"bright": 20, "dim": 40, "animation": {"type": "torch"}}}
    t = table(tokens=[token("Ada", FOOT, data=torch)], regions=[obstacle("crawl", flooded=True)])
    t.alice.drag("Ada", BEYOND)
    expect(t.alice.dialog).to_contain_text("Flooded. Breath lasts 30 s. The water will put out the flame.")
    expect(t.alice.dialog.locator("[data-option=creep]")).to_contain_text("6 s of air left")
    go(t, "creep")
    assert (t.position("Ada"), conditions(t), t.token("Ada")["light"]["dim"]) == (BEYOND, [], 0)
    t.gm.press("Undo", t.gm.card)
    assert t.token("Ada")["light"] == torch["light"]


@named("flooded")
def test_somebody_stuck_runs_out_of_breath_and_passes_out(table):
    t = before(table, "choke.int", fields={"flooded": True})
    t.alice.drag("Ada", BEYOND)
    go(t, "creep", 6, 10)
    expect(t.alice.card).to_contain_text("Holding breath (30 s left)")
    t.gm.advance_time(30)
    expect(t.alice.card).to_contain_text("Passes out in 12 s")
    t.gm.advance_time(12)
    assert {"drowning", "unconscious"} <= set(conditions(t))


def test_the_gm_ticks_it_on_the_regions_form(table):
    t = before(table, "crawl.")
    sheet = t.gm.sheet("Way")
    t.gm.click(sheet.get_by_label("Flooded"))
    expect(sheet).to_contain_text("it takes breath, and puts out flames")
