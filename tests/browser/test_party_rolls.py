"""A party's press that takes several actions, since each check is rolled by hand, and what happens in between."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import go, obstacle
from tests.browser.harness import token
from tests.browser.test_table_dice import by_hand, roll

PARTY = ("Ada", "Bo", "Cy", "Di")
PASS, SLIP = 20, 1
ORC_FALLS = "void token('Orc').update({elevation: 20}).then((one) => one.update({elevation: 0}))"


def in_file(table, way="keep", top=15):
    """Alice has pressed for four who stand one behind the other, and is asked for the first d20."""
    tokens = [token(name, (4 - place, 4)) for place, name in enumerate(PARTY)]
    wall = obstacle("wall", rules="skill", dc="15", top=top)
    t = table(tokens=[*tokens, token("Orc", (1, 1), owner=None)], regions=[wall], system="dnd5e")
    by_hand(t, t.alice)
    t.alice.select(*PARTY)
    go(t, way)
    return t


def rolls(t, *values):
    for value in values:
        roll(t.alice, 20, value)


def heights(t, names=PARTY):
    return [t.position(name)[2] for name in names]


def test_a_party_in_single_file_all_take_the_leaders_wall(table):
    t = in_file(table)
    rolls(t, *[PASS] * 4)
    assert (heights(t), min(t.position(name)[0] for name in PARTY) > 4) == ([15] * 4, True)


def test_another_action_meanwhile_sends_nobody_off_a_second_time(table):
    t = in_file(table)
    rolls(t, PASS)
    t.gm.run(ORC_FALLS)
    rolls(t, PASS, PASS, PASS)
    assert heights(t) == [15] * 4
    expect(t.alice.locator("#chat-log")).not_to_contain_text("Things changed")


@pytest.mark.parametrize("gone", ["Bo", "Cy"], ids=["rolling", "waiting"])
def test_the_rest_go_on_when_one_is_deleted(table, gone):
    t = in_file(table)
    rolls(t, PASS)
    t.gm.run("(name) => void token(name).delete()", gone)
    while t.alice.locator(".roll-resolver").count():
        rolls(t, PASS)
    assert heights(t, [name for name in PARTY if name != gone]) == [15] * 3


@pytest.mark.parametrize("last", [PASS, SLIP])
def test_undo_of_the_last_check_waits_for_a_press(table, last):
    t = in_file(table)
    rolls(t, PASS, PASS, PASS, last)
    t.gm.click(t.gm.buttons("Undo").last)
    t.gm.advance_time(6)
    t.gm.run(ORC_FALLS)
    expect(t.alice.locator(".roll-resolver")).to_have_count(0)
    assert heights(t) == [15, 15, 15, 0]
    go(t, "keep", name="Di")
    rolls(t, PASS)
    assert heights(t) == [15] * 4


def test_a_press_begins_no_other_climb_for_somebody_who_is_moved_away_meanwhile(table):
    t = in_file(table)
    rolls(t, PASS, PASS)
    t.gm.run("void token('Di').update({x: 100, y: 800}, {piton: true})")
    while t.alice.locator(".roll-resolver").count():
        rolls(t, PASS)
    assert (heights(t), t.position("Di")) == ([15, 15, 15, 0], (1, 8, 0))


def test_no_dialog_opens_until_the_last_has_rolled(table):
    t = in_file(table, "check", top=60)
    for _name in PARTY:
        expect(t.alice.locator(".piton-window")).to_have_count(0)
        rolls(t, PASS)
    expect(t.alice.locator(".piton-window")).to_have_count(len(PARTY))


def test_undo_closes_the_dialogs_of_those_who_had_not_yet_moved(table):
    tokens = [token(name, (4 - place, 4)) for place, name in enumerate(PARTY)]
    t = table(tokens=tokens, regions=[obstacle("wall", rules="skill", dc="15", top=60)], system="dnd5e")
    t.alice.select(*PARTY)
    t.dice(*[8] * 4)
    go(t, "check")
    expect(t.alice.locator(".piton-window").first).to_be_visible()
    while t.gm.buttons("Undo").count():
        t.gm.click(t.gm.buttons("Undo").last)
    expect(t.alice.locator(".piton-window")).to_have_count(0)
