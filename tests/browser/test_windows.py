"""One dialog for a token, none over a question, the keyboard's way through one, and a word for a drag that stops."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import misfits, set_screen
from tests.browser.caves import FOOT, TOP, answer, before, go, obstacle, open_dialog
from tests.browser.harness import region, token, wall
from tests.browser.test_progress import on_the_giant

OPEN = "(parties) => Promise.all(parties.map((names) => game.modules.get('piton').api.open(names.map(token))))"
IS_CLEAR = """(question) => {
  const { left, right, top, bottom } = question.getBoundingClientRect();
  return [...document.querySelectorAll(".application")].every((frame) => {
    const box = frame.getBoundingClientRect();
    return box.right <= left || box.left >= right || box.bottom <= top || box.top >= bottom;
  });
}"""


def at_the_wall(table, **world):
    cast = [token(name, (4, row)) for row, name in enumerate(["Ada", "Bo", "Cy"], 2)]
    return table(tokens=cast, regions=[obstacle("wall")], **world)


def test_a_token_has_one_dialog_however_it_is_opened(table):
    t = at_the_wall(table, seats=["gm"])
    t.gm.run("() => { window.drawn = 0; Hooks.on('renderPitonWindow', () => window.drawn++); }")
    t.gm.run(OPEN, [["Ada"], ["Ada", "Bo"], ["Bo", "Cy"]])
    expect(t.gm.dialogs.locator("summary strong")).to_have_text(["1. Bo", "2. Cy", "For the GM"])
    assert t.gm.run("window.drawn") == 1
    open_dialog(t.gm, "Ada")
    expect(t.gm.dialogs).to_have_count(2)
    t.gm.drag(["Ada", "Bo"], (7, 2))
    expect(t.gm.dialogs.locator("summary strong")).to_have_text(["1. Ada", "2. Bo", "For the GM"])
    t.gm.press("Fall", t.gm.hud("Bo"))
    expect(t.gm.dialogs).to_have_count(1)
    expect(t.gm.dialog.get_by_label("Distance")).to_be_focused()


def test_a_climb_from_the_keyboard_alone(table):
    t = at_the_wall(table)
    t.alice.select()
    t.alice.key("Alt+KeyC")
    assert t.alice.notifications == ["Select a token that has an actor first."]
    t.alice.select("Ada")
    t.alice.key("ArrowRight")
    expect(t.alice.dialog.locator(".window-content")).to_be_focused()
    t.alice.dialog.get_by_label("Anything else").fill("mud -1")
    t.skip(0.3)
    t.alice.key("Alt+KeyC")
    expect(t.alice.dialog.get_by_label("Anything else")).to_have_value("mud -1")
    expect(t.alice.dialog.locator(".piton-main:focus")).to_have_count(1)
    t.dice(1)
    t.page.keyboard.press("Enter")
    t.quiet()
    assert (t.position("Ada")[2], t.alice.dialogs.count()) == (TOP[2], 0)


def test_escape_closes_one_window_and_a_prompt_leaves_a_typist_alone(table):
    t = at_the_wall(table, seats=["gm"])
    box = open_dialog(t.gm, "Cy").get_by_label("Anything else").element_handle()
    box.focus()
    t.gm.drag("Ada", (7, 2))
    expect(t.gm.dialogs).to_have_count(2)
    assert box.evaluate("(box) => box.matches(':focus')")
    t.page.keyboard.press("Escape")
    expect(t.gm.dialogs).to_have_count(1)
    expect(t.gm.dialog).to_contain_text("Ada")
    expect(t.gm.dialog.locator(".window-content")).to_be_focused()


def test_the_focus_stays_in_a_window_when_its_button_is_drawn_away(table):
    t = at_the_wall(table)
    t.alice.select("Ada")
    t.alice.key("Alt+KeyC")
    t.gm.pause()
    expect(t.alice.dialog.locator(".piton-main")).to_have_count(0)
    expect(t.alice.dialog.locator(".window-content")).to_be_focused()
    t.page.keyboard.press("Enter")
    t.gm.pause(False)
    t.page.keyboard.press("Tab")
    expect(t.alice.dialog.locator(".piton-main:focus")).to_have_count(1)
    assert (t.messages, t.alice.run("canvas.tokens.controlled.map(({ document }) => document.name)")) == ([], ["Ada"])


@pytest.mark.parametrize("screen", [(1280, 720), (1100, 760)], ids=["chat-beside", "chat-below"])
def test_no_window_covers_an_open_question(table, screen):
    t = before(table, "overhang.dex", token("Bo", (4, 4)))
    set_screen(t.gm, *screen)
    t.gm.run("() => game.modules.get('piton').api.planner()")
    planner = t.gm.locator("#piton-planner")
    size = "({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight]"
    full = planner.evaluate(size)
    go(t, "creep", 6, 10)
    question = t.gm.locator("#chat-log .piton-question:has(button)")
    assert question.evaluate(IS_CLEAR)
    assert planner.evaluate(size) != full
    open_dialog(t.gm, "Bo")
    assert (question.evaluate(IS_CLEAR), misfits(t.gm.dialog)) == (True, [])
    t.gm.sheet("Way")
    assert question.evaluate(IS_CLEAR)
    answer(t, t.alice, "Fall", 8)
    assert planner.evaluate(size) == full


def test_a_climber_who_is_dragged_off_their_hold_is_told_why_they_are_back(table):
    t = on_the_giant(table)
    start = t.position("Ada")
    t.alice.drag("Ada", (15, 12))
    assert t.position("Ada") == start
    assert t.alice.notifications == ["Ada: There is nothing to hold there. Use the Climb button to go on or let go."]


@pytest.mark.parametrize("column", [8, 10])
def test_a_door_that_shuts_on_the_rest_of_a_drag_is_named(table, column):
    t = table(tokens=[token("Ada", FOOT)], regions=[region("Way", (5, 2, 2, 1), "piton.passage", size="squeeze")])
    t.alice.drag("Ada", (12, 2))
    t.gm.run("(wall) => void canvas.scene.createEmbeddedDocuments('Wall', [wall])", wall((column, 0), (column, 6)))
    go(t, "half", 1)
    assert t.position("Ada")[0] < column
    assert (t.alice.notifications, t.gm.notifications) == (
        ["Ada can go no further. A wall or a door is in the way."],
        [],
    )


def test_a_key_that_is_refused_again_and_again_says_why_once(table):
    t = before(table, "crawl.con")
    for _press in range(5):
        t.alice.step("Ada", dx=1)
    assert len(t.alice.notifications) == 1
