"""A flooded passage: breath, and flames."""

from playwright.sync_api import expect

from tests.browser.caves import BEYOND, FOOT, before, conditions, go, obstacle
from tests.browser.harness import region, token
from tests.browser.test_undo_whole import hero_in
from tests.naming import named
from tests.profiles.actors import HEROES, thing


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


def test_a_torch_that_the_sheet_says_is_lit_goes_out_and_undo_lights_it(table):
    def burning():
        torch = next(one for one in t.actor("Ada")["items"] if one["name"] == "Torch")
        return torch["system"]["light"]["active"], t.token("Ada")["light"]["dim"]

    hero = HEROES["shadowdark"]()
    hero["items"] = [thing("Torch", "Basic", quantity=1, light={"active": True})]
    sump = region("Sump", (4, 2, 2, 1), "piton.passage", flooded=True)
    t = hero_in(table, "shadowdark", hero, 0, data={"light": {"bright": 5, "dim": 30}}, regions=[sump])
    t.gm.drag("Ada", (7, 2))
    go(t, "creep", seat=t.gm)
    assert burning() == (False, 0)
    t.gm.press("Undo", t.gm.card)
    assert burning() == (True, 30)


def test_a_swimmer_who_is_resized_swims_on_and_comes_up_for_air(table):
    t = table(tokens=[token("Ada", (4, 2))], regions=[region("Sump", (5, 2, 4, 2), "piton.passage", flooded=True)])
    t.gm.start_combat("Ada")
    t.alice.drag("Ada", (10, 2))
    t.alice.press("Creep")
    t.gm.resize("Ada", 2)
    assert t.statuses("Ada") == {"piton-caving", "piton-holding-breath"}
    t.gm.end_combat()
    t.alice.click(t.alice.dialog.locator("[data-option=creep]"))
    assert (t.position("Ada"), t.statuses("Ada")) == ((10, 2, 0), set())
