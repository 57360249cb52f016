"""A press that makes many of the game system's checks: what it leaves in the chat, and a hero point spent on one."""

from playwright.sync_api import expect

from tests.browser.climbers import height
from tests.browser.test_own_rules import PARTY, at_the_tower, press, prone

ROLLS = "game.messages.filter((one) => one.flags.pf2e?.context?.dc && one.speaker.alias === name)"


def climbs(table, *dice, names=("Rogue",)):
    """The rogue succeeds on a 13 and slips on a 3, and the cleric on an 11 and a 1. A 20 is 10 ft of the 20."""
    t = at_the_tower(table, "pf2e", names)
    t.alice.drag(list(names), (6, 1))
    press(t, "Keep climbing", *dice)
    return t


def hero_point(t, which, *dice, name="Rogue"):
    t.dice(*dice)
    script = f"([name, n]) => game.pf2e.Check.rerollFromMessage({ROLLS}.at(n), {{resource: 'hero-points'}})"
    t.alice.run(script, [name, which])
    t.quiet()
    assert t.dice_left == []


def unhurt(t, name="Rogue"):
    return t.hp(name) == PARTY[name][2] and not prone(t, name)


def test_a_long_climb_shows_one_line_and_one_roll(table):
    t = climbs(table, *[12] * 10, 13, 13, 20)
    for _load in range(2):
        expect(t.alice.cards.filter(visible=True)).to_have_count(2)
        lines = t.alice.locator(".piton-card .piton-line:visible")
        expect(lines).to_have_count(1)
        expect(lines).to_contain_text("Climbs 20 ft in 13 checks.")
        t.alice.reload()
    t.alice.click(t.alice.locator("summary").filter(has_text="12 earlier checks"))
    expect(t.alice.cards.filter(visible=True)).to_have_count(14)


def test_a_slip_that_starts_a_new_card_leaves_no_stale_one(table):
    t = climbs(table, 13, 13, 3)
    expect(t.alice.locator(".piton-card:visible")).to_contain_text(["Climbs 10 ft, and then slips."])
    expect(t.alice.cards.filter(visible=True)).to_have_count(2)


def test_a_party_has_one_card_with_every_open_question(table):
    t = climbs(table, 20, 10, 3, *[13] * 4, *[10] * 6, 20, 1, 2, names=("Rogue", "Fighter", "Cleric", "Wizard"))
    for still_open in (2, 1):
        expect(t.alice.locator(".piton-card:visible")).to_have_count(1)
        expect(t.alice.buttons("No reaction")).to_have_count(still_open)
        t.alice.click(t.alice.buttons("No reaction").first)
    expect(t.alice.locator(".piton-card:visible .piton-person:visible")).to_have_count(4)


def test_one_undo_takes_back_the_press_and_a_redo_has_all_its_dice(table):
    t = climbs(table, 13, 12, 13, 20)
    expect(t.gm.buttons("Undo")).to_have_count(1)
    t.gm.press("Redo with the same dice")
    assert height(t, "Rogue") == 0
    t.dice(3)
    t.gm.press("Keep climbing", t.gm.dialog)
    assert (height(t, "Rogue"), t.dice_left) == (20, [3])


def test_a_hero_point_counts_after_the_damage_has_landed(table):
    t = climbs(table, 20, 3)
    t.alice.press("No reaction")
    assert not unhurt(t)
    hero_point(t, -1, 20)
    assert (height(t, "Rogue"), unhurt(t)) == (20, True)


def test_a_hero_point_counts_after_the_rest_of_the_party_has_gone_on(table):
    t = climbs(table, 20, 3, 11, 11, 20, names=("Rogue", "Cleric"))
    assert (height(t, "Rogue"), height(t, "Cleric")) == (0, 20)
    hero_point(t, -1, 13, 13)
    assert (height(t, "Rogue"), height(t, "Cleric"), unhurt(t)) == (20, 20, True)
    expect(t.alice.buttons("No reaction")).to_have_count(0)


def test_a_hero_point_on_the_very_first_check_leaves_the_others_where_they_are(table):
    t = climbs(table, 3, 20, 20, names=("Rogue", "Cleric"))
    hero_point(t, -1, 20, 20)
    assert (height(t, "Rogue"), height(t, "Cleric")) == (20, 20)


def test_a_hero_point_on_an_earlier_check_keeps_the_dice_that_came_after(table):
    t = climbs(table, 12, 20, 3)
    hero_point(t, 0, 20)
    assert (height(t, "Rogue"), unhurt(t)) == (20, True)


def test_a_reroll_that_is_no_better_asks_nothing_again(table):
    t = climbs(table, 20, 3)
    t.alice.press("No reaction")
    hero_point(t, -1, 2)
    expect(t.alice.locator("#chat-log")).to_contain_text("It changes nothing.")
    assert (t.hp("Rogue"), t.alice.buttons("No reaction").count()) == (33, 0)


def test_a_player_who_has_walked_off_is_told_that_the_reroll_is_late(table):
    t = climbs(table, 20, 3)
    t.alice.press("No reaction")
    t.alice.drag("Rogue", (1, 1))
    hero_point(t, -1, 20)
    expect(t.alice.card).to_contain_text("A reroll came too late")
    assert t.hp("Rogue") == 33


def test_closing_the_roll_window_stops_a_run_of_checks(table):
    t = at_the_tower(table, "pf2e", ["Rogue"])
    t.alice.set_setting("piton.rollDialog", True)
    t.alice.drag("Rogue", (6, 1))
    press(t, "Keep climbing")
    press(t, "Save", 13)
    t.alice.click(t.alice.dialog.locator("button").first)
    expect(t.alice.dialog).to_contain_text("5 ft covered")
    expect(t.gm.buttons("Roll the rest")).to_have_count(0)


def test_standing_up_to_climb_is_undone_with_the_climb(table):
    t = at_the_tower(table, "pf2e", ["Rogue"])
    t.gm.set_status("Rogue", "prone")
    t.alice.drag("Rogue", (6, 1))
    press(t, "Keep climbing", 20, 20)
    assert (height(t, "Rogue"), prone(t, "Rogue")) == (20, False)
    t.gm.press("Undo")
    assert (height(t, "Rogue"), prone(t, "Rogue")) == (0, True)
