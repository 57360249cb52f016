"""What a redraw must not lose: focus, the caret, half-typed text, folds, scrolling and a click in progress."""

from playwright.sync_api import expect

from tests.browser.caves import answer, go
from tests.browser.test_house_rules import WALL_AT_HALF, Window, cliff, open_climb, pace
from tests.browser.test_party import marching

CARDS = "modules/piton/scripts/ui/card-buttons.mjs"


def change_house_rules(t):
    """Redraw every open dialog, by an edit made in another tab."""
    t.gm.set_setting("piton.house", {"format": 1, "overlay": WALL_AT_HALF})
    expect(pace(t, "half")).to_contain_text("5 in 6")


def test_a_dialog_keeps_its_text_caret_and_folds(table):
    t = cliff(table)
    open_climb(t)
    box, fold = t.alice.dialog.get_by_label("Anything else"), t.alice.dialog.locator("details")
    box.fill("chalk +0 ")
    box.press("Home")
    box.press("ArrowRight")
    change_house_rules(t)
    t.page.keyboard.type("X")
    expect(box).to_have_value("cXhalk +0 ")
    t.alice.click(fold.locator("summary"))
    t.gm.set_setting("piton.house", None)
    expect(pace(t, "half")).to_contain_text("3 in 6")
    expect(box).to_be_hidden()


def test_a_bad_place_in_line_keeps_its_fold_and_the_focus(table):
    t = marching(table, ["Ada", "Bram"], ["squeeze"])
    bram = t.alice.dialog.locator("details", has_text="Bram")
    t.alice.click(bram.locator("summary"))
    bram.get_by_label("Place in line").fill("x")
    expect(t.alice.dialog).to_contain_text('"x" is not a number')
    expect(bram.get_by_label("Place in line")).to_be_focused()


def test_a_bad_distance_to_fall_is_named_in_the_form_and_keeps_the_focus(table):
    t = cliff(table, seats=["gm"])
    t.gm.press("Fall", t.gm.hud("Ada"))
    distance = t.gm.dialog.get_by_label("Distance")
    distance.fill("far")
    expect(t.gm.dialog).to_contain_text("is not a length")
    expect(distance).to_be_focused()
    expect(t.gm.dialog.locator("[data-kind=fall]")).to_have_count(0)


def test_a_card_keeps_a_typed_idea_when_it_is_rewritten(table):
    t = marching(table, ["Ada"], ["choke"])
    go(t, "creep", 6, 10)
    t.alice.card.get_by_label("Or your own").fill("Breathe out")
    t.gm.run("() => game.messages.forEach((card) => card.update({content: `${card.content}<p>More</p>`}))")
    expect(t.alice.card).to_contain_text("More")
    expect(t.alice.card.get_by_label("Or your own")).to_have_value("Breathe out")
    answer(t, t.alice, "Propose")
    expect(t.gm.card).to_contain_text("Breathe out")


def test_a_click_that_spans_a_redraw_counts(table):
    t = cliff(table)
    open_climb(t)
    t.dice(1)
    pace(t, "half").hover()
    t.page.mouse.down()
    change_house_rules(t)
    t.page.mouse.up()
    expect(t.alice.card).to_contain_text("Succeeds.")


def test_a_card_keeps_a_half_typed_number_and_uses_it(table):
    t = cliff(table, seats=["gm"])
    t.gm.configure("Ada", (1, 1, 30))
    t.dice(12)
    t.gm.set_elevation("Ada", 0)
    fall = t.gm.cards.first
    fall.get_by_label("Hit points to reduce").fill("5")
    t.gm.run("async () => (await import(new URL(arg, document.baseURI))).refreshCards(canvas.scene)", CARDS)
    t.page.keyboard.press("Enter")
    t.quiet()
    assert t.hp("Ada") == 50 - 12 + 5


def test_the_house_rules_stay_scrolled_until_the_tab_changes(table):
    house = Window(cliff(table, seats=["gm"]).gm)
    house.press("Rows")
    house.type("Ceiling, CHA", "Comes off quietly.")
    expect(house.box("Ceiling, CHA")).to_be_in_viewport()
    house.press("Rulings")
    expect(house.box("Speed that the paces assume")).to_be_in_viewport()


def test_edits_that_wait_their_turn_are_saved_though_the_window_closes(table):
    t = cliff(table, seats=["gm"])
    house = Window(t.gm)
    t.delay(400)
    with t.at_once():
        for label in ("Slope, Half", "Wall, Half", "Ceiling, Half"):
            house.box(label).fill("5")
        house.box("Ceiling, Half").blur()
        t.gm.run("void foundry.applications.instances.get('piton-house').close({animate: false})")
    t.quiet()
    assert house.overlay["climb"]["terrains"].keys() == {"slope", "wall", "ceiling"}
