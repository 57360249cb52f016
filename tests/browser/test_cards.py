"""Chat cards as a table reads them, in a sidebar 300 px wide."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, answer, before, failing, go, obstacle, open_dialog
from tests.browser.climbers import climber, face, press
from tests.browser.harness import item, region, token
from tests.wording import faults

FIVE = ["Maren", "Tobin", "Isolde", "Bram", "Wren"]
SIDEBAR = """() => {
  Object.assign(document.getElementById("chat-log").style, { width: "300px", boxSizing: "border-box" });
}"""
OVERFLOWING = """(card) => [...card.querySelectorAll(":not(svg *)")]
  .filter((part) => part.checkVisibility())
  .filter((part) => part.getBoundingClientRect().right > card.getBoundingClientRect().right + 1)
  .map((part) => part.outerHTML)"""
CHATTER = "void ChatMessage.create({content: 'Is there any pizza left?'})"


def at_a_glance(seat, characters=5):
    """The newest card is short, has one line for each character and nothing raw, and fits, open or shut."""
    seat.run(SIDEBAR)
    card = seat.cards.filter(has=seat.locator(".piton-person")).last
    text = card.inner_text()
    assert len(text.split()) <= 80, text
    assert (faults(text), card.locator(".piton-person > .piton-line:visible").count()) == ([], characters)
    assert card.evaluate(OVERFLOWING) == []
    card.locator("details").evaluate_all("(folds) => folds.forEach((fold) => { fold.open = true; })")
    assert (faults(card.inner_text(), folded=True), card.evaluate(OVERFLOWING)) == ([], [])
    whole = card.inner_text()
    card.locator("details").evaluate_all("(folds) => folds.forEach((fold) => { fold.open = false; })")
    return text, whole


def five(table, way, rules="in-six", **sheet):
    """Five abreast who have been dragged over an obstacle."""
    party = [token(name, (4, row), hp=60, items=[item("Lantern")], **sheet) for row, name in enumerate(FIVE)]
    t = table(tokens=party, regions=[way], settings={"piton.rules": rules})
    t.seed(3)
    t.alice.drag(FIVE, (12, 0) if way["behaviors"][0]["type"] == "piton.passage" else (6, 0))
    return t


def passage(size):
    return region("The Letterbox", (5, 0, 6, 5), "piton.passage", size=size)


@pytest.mark.quick
def test_five_who_squeeze_through_with_every_mishap_are_read_at_a_glance(table):
    t = five(table, passage("squeeze"), scores=failing("con", "dex", "int", "wis"))
    go(t, "half", *[6, 10] * 5)
    for seat in (t.alice, t.gm):
        text, whole = at_a_glance(seat)
        assert ("d20" in text, whole.count("d20: 10 fails"), whole.count("Squeeze, DEX")) == (False, 5, 5)


def test_five_who_fall_are_read_at_a_glance(table):
    t = five(table, region("Pit", (5, 0, 4, 5), "piton.drop", depth=40, extra="2d6 piercing"))
    for seat in (t.alice, t.gm):
        text, _whole = at_a_glance(seat)
        assert text.count("damage") == 5


def test_five_who_climb_check_by_check_keep_to_one_line_each(table):
    t = five(table, region("Cliff", (5, 0, 1, 5), "piton.climb", top=90, traits="natural-rock"), "progress")
    t.dice(*[16] * 6)
    for _press in range(2):
        t.alice.press("One check")
    for seat in (t.alice, t.gm):
        text, _whole = at_a_glance(seat)
        assert (text.count("Press Climb"), "1 earlier line" in text) == (5, True)


def test_five_whose_game_system_rolls_have_one_card_below_their_rolls(table):
    t = five(table, region("Cliff", (5, 0, 1, 5), "piton.climb", top=30), "skill")
    t.dice(*[16] * 10)
    t.alice.press("Keep climbing")
    expect(t.alice.locator(".piton-card")).to_have_count(1)
    shown = t.alice.cards.filter(visible=True)
    assert [shown.nth(place).locator(".piton-card").count() for place in (-2, -1)].count(1) == 1
    for seat in (t.alice, t.gm):
        assert at_a_glance(seat)[0].count("Reaches the top") == 5


def test_a_queue_behind_somebody_stuck_stays_at_one_line_each(table):
    t = five(table, passage("choke"), scores=failing("dex"))
    go(t, "creep", 6, 10)
    assert "Must save." in at_a_glance(t.gm)[0]
    answer(t, t.alice, "Roll under", 1)
    text, _whole = at_a_glance(t.alice)
    assert ("Must save." in text, "Must find a way out." in text) == (False, True)


def test_an_answered_question_shows_its_answer_until_that_is_undone(table):
    t = before(table, "choke.int")
    t.alice.drag("Ada", (12, 2))
    go(t, "creep", 6, 10)
    t.alice.card.get_by_label("Or your own").fill("<b>Breathe</b> [[1d6]]")
    answer(t, t.alice, "Propose")
    t.alice.reload()
    asking = t.alice.cards.first
    expect(asking.locator(".piton-answer")).to_have_text("<b>Breathe</b> [[1d6]]")
    expect(asking.get_by_text("Must find a way out.")).to_be_hidden()
    t.gm.press("Undo", t.gm.card)
    expect(asking.locator(".piton-answer")).to_have_count(0)
    expect(asking.get_by_text("Must find a way out.")).to_be_visible()
    answer(t, t.gm, "Dismiss")
    expect(asking.locator(".piton-answer")).to_have_text("Dismissed")


@pytest.mark.parametrize("walks_on", [False, True])
def test_a_card_says_when_undo_left_a_token_where_it_was(table, walks_on):
    t = before(table, "wall.")
    go(t, "half", 1)
    if walks_on:
        t.alice.drag("Ada", (9, 2))
    t.gm.press("Undo")
    assert (t.position("Ada") == FOOT, "Undo left the token" in t.alice.card.inner_text()) == (not walks_on, walks_on)


def test_a_new_rounds_roll_comes_to_the_foot_of_the_chat(table):
    t = table(tokens=[climber("Ada", (4, 2))], regions=[face()])
    t.gm.start_combat("Ada")
    press(t, "Ada", "One check", 10)
    expect(t.alice.card.get_by_text("Goes on next turn.")).to_be_visible()
    t.alice.run(CHATTER)
    t.gm.next_turn()
    t.dice(12)
    t.alice.press("One check")
    expect(t.alice.cards).to_contain_text(["Climbing 15", "pizza", "Climbing 17"])
    expect(t.alice.cards.first.get_by_text("Goes on next turn.")).to_be_hidden()
    t.gm.press("Undo", t.gm.cards.first)
    expect(t.alice.locator("section.piton-undone")).to_have_count(2)


def test_a_rewritten_card_keeps_the_focus_the_caret_and_its_folds(table):
    t = before(table, "choke.dex")
    t.alice.drag("Ada", (12, 2))
    go(t, "creep", 6, 10)
    t.alice.click(t.alice.card.locator("summary"))
    box = t.alice.card.get_by_label("Or your own")
    box.fill("Beathe")
    for key in ("Home", "ArrowRight"):
        box.press(key)
    t.dice(1)
    t.gm.run("[...document.querySelectorAll('.piton-card button')].find((one) => one.textContent === 'Passed').click()")
    expect(t.alice.card).to_contain_text("Saves against crushing")
    t.page.keyboard.type("r")
    expect(box).to_have_value("Breathe")
    expect(t.alice.card.get_by_text("d20: 10 fails")).to_be_visible()


def test_the_focus_stays_on_a_card_whose_button_has_gone(table):
    t = before(table, "wall.", seats=["gm"])
    go(t, "half", 1, seat=t.gm)
    t.gm.card.locator("summary").press("Tab")
    expect(t.gm.buttons("Undo")).to_be_focused()
    t.page.keyboard.press("Enter")
    expect(t.gm.card).to_contain_text("Undone")
    t.quiet()
    expect(t.gm.card.locator(".piton-card")).to_be_focused()


def test_an_action_redraws_only_the_cards_that_it_may_change(table):
    t = table(tokens=[token("Ada", (2, 2), hp=90)], seats=["gm"])
    fall = "void game.modules.get('piton').api.fall(token('Ada'), 10)"
    for _fall in range(3):
        t.gm.run(fall)
    # A redraw would take this out again.
    t.gm.run("document.querySelectorAll('.piton-tools').forEach((tools) => tools.append('untouched'))")
    t.gm.run(fall)
    expect(t.gm.cards.filter(has_text="untouched")).to_have_count(3)
    t.gm.press("Not a fall", t.gm.cards.first)
    expect(t.gm.buttons("Not a fall", t.gm.cards.first)).to_have_count(0)
    expect(t.gm.cards.filter(has_text="untouched")).to_have_count(2)


def test_the_gm_reads_the_name_of_a_creature_that_a_player_asks_to_climb(table):
    t = table(tokens=[climber("Ada", FOOT), token("Grom", (5, 2), squares=3, owner=None)], regions=[])
    t.alice.target("Grom")
    t.alice.press("One check", open_dialog(t.alice))
    assert (t.gm.card.inner_text().count("Grom"), "a creature" in t.gm.card.inner_text()) == (2, False)
    assert ("Grom" in t.alice.card.text_content(), "Grom" in t.messages[-1]["content"]) == (False, False)


def test_picking_one_is_done_with_radio_buttons_that_outlast_a_redraw(table):
    t = five(table, passage("squeeze"), scores=failing("cha"))
    go(t, "half", 6, 10, 1)
    t.alice.click(t.alice.card.get_by_role("radio", name="Bram"))
    t.gm.run("void game.modules.get('piton').api.fall(token('Wren'), 0)")
    t.quiet()
    expect(t.alice.locator("#chat-log label:has(:checked)")).to_contain_text(["Bram"])
    expect(t.alice.locator("#chat-log :checked")).to_have_count(1)
    t.alice.press("Pick", t.alice.locator("#chat-log .piton-question"))
    expect(t.alice.locator(".piton-answer")).to_have_text("Bram")


def test_the_gm_reads_a_creatures_name_on_its_progress_bar(table):
    t = table(tokens=[climber("Grom", FOOT, owner=None)], regions=[face()])
    t.dice(10)
    t.gm.press("One check", open_dialog(t.gm, "Grom"))
    expect(t.gm.locator(".piton-meter")).to_have_text("Grom: 5 ft of 30 ft")
    expect(t.alice.locator(".piton-meter")).to_have_text("A creature: 5 ft of 30 ft")


def test_damage_that_is_folded_away_is_totalled_on_the_characters_last_line(table):
    party = [token(name, (4 - place, 4), hp=60) for place, name in enumerate(FIVE)]
    t = table(tokens=party, regions=[obstacle("wall", rules="skill", dc="15", top=200)], system="dnd5e")
    t.alice.select(*FIVE)
    open_dialog(t.alice, FIVE[0])
    t.dice(16, 1, 6, *[16, 1, 6, 1] * 4)
    t.alice.press("Keep climbing")
    card = t.alice.locator(".piton-card").last
    expect(card.locator(".piton-line:visible").last).to_have_text(
        "Maren Gets out from under Wren. Took 6 damage in all."
    )
    assert card.inner_text().count("in all") == 1
    expect(card.locator(".piton-meter:visible")).to_have_count(4)
    expect(card.locator(".piton-tools small")).to_have_text(FIVE)
    reducing = card.locator(".piton-tools").first
    reducing.locator("input").fill("2")
    t.alice.press("Reduce", reducing)
    expect(card.locator(".piton-total")).to_have_text("Took 4 damage in all.")
