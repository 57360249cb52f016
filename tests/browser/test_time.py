"""Rounds, Continue, rolling again, countdowns, and the bars on moving."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import BEYOND, FOOT, TOP, before, conditions, go, open_dialog
from tests.browser.harness import item, token


def climbing(table, row="wall.", *others, **options):
    """In round 1 Ada has rolled well, and hangs 15 ft up."""
    t = before(table, row, *others, **options)
    t.gm.start_combat("Ada", *(other["name"] for other in others))
    go(t, "half", 1)
    return t


def test_a_climb_takes_its_rounds_and_the_owner_is_offered_continue_on_their_turn(table):
    t = climbing(table, "wall.", token("Goblin", (1, 1), owner=None))
    for height in (15, 30, 45):
        assert t.position("Ada") == (5, 2, height)
        t.gm.next_turn()
        expect(t.alice.dialogs).to_have_count(0)
        t.gm.next_turn()
        expect(t.gm.dialogs).to_have_count(0)
        t.alice.press("Continue")
    assert (t.position("Ada"), t.statuses("Ada")) == (TOP, set())
    assert sum(len(message["rolls"]) for message in t.messages) == 1


def test_one_round_is_one_move(table):
    t = climbing(table)
    expect(open_dialog(t.alice)).to_contain_text("Has moved this round already")
    expect(t.alice.buttons("Continue")).to_have_count(0)
    expect(t.alice.buttons("Let go")).to_be_visible()


def test_a_climb_speed_needs_no_roll_but_takes_its_rounds(table):
    t = before(table, "wall.", speeds={"climb": 30})
    t.gm.start_combat("Ada")
    t.alice.drag("Ada", (6, 2))
    assert t.position("Ada") == (5, 2, 30)
    t.gm.next_turn()
    t.alice.press("Go", t.alice.dialog.locator(".piton-paces"))
    assert (t.position("Ada"), [message["rolls"] for message in t.messages]) == (TOP, [[], []])


@pytest.mark.parametrize("change", ["pace", "modifier", "angle"])
def test_a_change_rolls_again(table, change):
    t = climbing(table)
    if change == "angle":
        t.gm.run("region('Way').behaviors.contents[0].update({'system.angle': 'overhang'})")
    t.gm.next_turn()
    if change == "modifier":
        t.alice.click(t.alice.dialog.locator("summary"))
        t.alice.click(t.alice.dialog.get_by_label("Slick"))
    go(t, "creep" if change == "pace" else "half", 1)
    expect(t.alice.card).to_contain_text("against 4 in 6" if change == "pace" else "against 2 in 6")


def test_a_change_of_size_rolls_again(table):
    t = before(table, "crawl.")
    t.gm.start_combat("Ada")
    t.alice.drag("Ada", BEYOND)
    go(t, "half", 1)
    t.gm.run("token('Ada').actor.update({'system.traits.size': 'lg'})")
    t.gm.next_turn()
    go(t, "half", 1)
    expect(t.alice.card).to_contain_text("squeeze at half pace")
    assert t.position("Ada") == BEYOND


def test_losing_the_backpack_is_no_cause_to_roll_again(table):
    t = before(table, "squeeze.int", items=[item("Backpack", "container")])
    t.gm.start_combat("Ada")
    t.alice.drag("Ada", BEYOND)
    go(t, "half", 6, 10)
    t.gm.next_turn()
    t.alice.press("Continue")
    assert (t.items("Ada"), t.position("Ada"), t.messages[-1]["rolls"]) == ({}, BEYOND, [])


def hyperventilating(table, *, fighting=False):
    t = before(table, "choke.wis")
    if fighting:
        t.gm.start_combat("Ada")
    t.alice.drag("Ada", BEYOND)
    go(t, "creep", 6, 10, 3)
    return t


def test_a_countdown_follows_rounds_and_then_world_time(table):
    t = hyperventilating(table, fighting=True)
    t.gm.next_turn()
    t.gm.next_turn()
    t.gm.run("void game.combat.delete()")
    expect(open_dialog(t.alice)).to_contain_text("Hyperventilating (6 s left)")
    t.gm.advance_time(6)
    assert conditions(t) == ["stuck", "unconscious"]
    expect(t.alice.dialog).to_contain_text("Unconscious")


def test_the_hud_shows_the_time_left_as_it_runs_down(table):
    t = hyperventilating(table)
    huds = [seat.hud("Ada") for seat in (t.gm, t.alice)]
    for left in (18, 12):
        for hud in huds:
            expect(hud).to_contain_text(f"Hyperventilating ({left} s left)")
        t.gm.advance_time(6)


@pytest.mark.parametrize(("label", "left"), [("Skip ahead", ["stuck", "unconscious"]), ("End now", ["stuck"])])
def test_the_gm_can_skip_ahead_or_end_a_countdown_from_the_hud(table, label, left):
    t = hyperventilating(table)
    players = t.alice.hud("Ada")
    expect(players).to_contain_text("Hyperventilating")
    expect(t.alice.buttons(label)).to_have_count(0)
    t.gm.press(label, t.gm.hud("Ada").locator("li", has_text="Hyperventilating"))
    assert conditions(t) == left
    expect(players).not_to_contain_text("Hyperventilating")


def test_a_hold_ends_with_the_combat_and_the_player_is_offered_continue(table):
    t = before(table, "slope.str")
    t.gm.start_combat("Ada")
    go(t, "full", 6, 10, 6)
    t.gm.run("void game.combat.delete()")
    t.alice.press("Continue")
    assert t.position("Ada") == TOP


def test_a_bar_gives_its_reason_and_never_holds_the_gm(table):
    t = hyperventilating(table)
    for move in (lambda: t.alice.drag("Ada", FOOT), lambda: t.alice.step("Ada", dx=1)):
        move()
        assert t.position("Ada") == (7, 2, 0)
        assert "Stuck. No way forward or back" in t.alice.notifications[-1]
    t.gm.drag("Ada", (7, 6))
    assert (t.position("Ada"), t.statuses("Ada")) == ((7, 6, 0), set())


def test_a_climber_cannot_raise_their_own_token(table):
    t = climbing(table)
    t.alice.set_elevation("Ada", 60)
    assert t.position("Ada") == (5, 2, 15)
    assert "Climb button" in t.alice.notifications[-1]


def test_the_odds_on_an_open_dialog_follow_a_change_of_house_rules(table):
    t = before(table, "wall.")
    half = open_dialog(t.alice).locator("[data-option=half]")
    expect(half).to_contain_text("3 in 6")
    t.gm.set_setting(
        "piton.house", {"format": 1, "overlay": {"climb": {"terrains": {"wall": {"chance": {"half": 5}}}}}}
    )
    expect(half).to_contain_text("5 in 6")
