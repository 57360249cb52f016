"""Dice rolled at the table, and Redo with the same dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, TOP, answer, before, go, open_dialog
from tests.browser.climbers import climber, face
from tests.browser.harness import item, region, token


def by_hand(t, *seats):
    t.gm.set_setting("piton.tableDice", True)
    for seat in seats:
        seat.set_setting("core.diceConfiguration", {"default": "manual"})
    return t


def roll(seat, faces, *values):
    """Type what some real dice show."""
    window = seat.locator(".roll-resolver")
    expect(window).to_have_count(1)
    boxes = window.locator(f"input[max='{faces}']")
    expect(boxes).to_have_count(len(values))
    for box, value in zip(boxes.all(), values, strict=True):
        box.fill(str(value))
    seat.click(window.locator("button[type=submit]"))


def waiting(table, row="ceiling.str"):
    """Alice has chosen a pace at which she cannot succeed, and is asked for her d20."""
    t = before(table, row)
    by_hand(t, t.alice)
    go(t, "half")
    return t


def shown(t):
    return [[die["result"] for die in term["results"]] for term in t.gm.run(
        "game.messages.contents.flatMap((message) => message.rolls.flatMap((roll) => roll.toJSON().terms))"
    ) if "results" in term]  # fmt: skip


def test_the_player_rolls_each_die_by_hand_and_nothing_happens_until_the_last(table):
    t = waiting(table)
    assert "Roll 1d20 for Ada" in t.alice.notifications[-1]
    expect(t.gm.locator(".roll-resolver")).to_have_count(0)
    roll(t.alice, 20, 10)
    roll(t.alice, 20, 7, 8)
    assert (t.position("Ada"), t.hp("Ada"), t.statuses("Ada")) == (FOOT, 60, set())
    roll(t.alice, 4, 2)
    assert (t.hp("Ada"), shown(t), len(t.messages)) == (45, [[10], [7, 8], [2]], 1)
    expect(t.alice.card).to_contain_text("right arm")


def test_a_players_own_foundry_rolls_when_they_have_no_real_dice(table):
    t = by_hand(before(table, "wall."))
    t.clear_log()
    go(t, "half")
    sent = [entry["payload"] for entry in t.log if entry["kind"] == "emit" and entry["seat"] == "alice"]
    assert shown(t) == [one["data"]["values"] for one in sent if one["type"] == "rolled"] != []


def test_each_owner_rolls_their_own_and_the_gm_rolls_for_an_npc(table):
    others = [token("Bo", (4, 3), owner="bob"), token("Goblin", (4, 4), owner=None)]
    t = before(table, "wall.", *others, seats=("gm", "alice", "bob"))
    by_hand(t, t.gm, t.alice, t.bob)
    t.gm.select("Ada", "Bo", "Goblin")
    go(t, "half", seat=t.gm)
    for value, seat in enumerate((t.alice, t.bob, t.gm), 1):
        roll(seat, 6, value)
    assert (shown(t), t.position("Goblin")) == ([[1], [2], [3]], (6, 4, 60))


@pytest.mark.parametrize("result", [0, 21, 2.5])
def test_a_value_that_is_not_a_face_is_not_taken(table, result):
    t = by_hand(before(table, "ceiling.str"))
    script = "(result) => { Roll.prototype.evaluate = async () => ({dice: [{results: [{result}]}]}); }"
    t.alice.run(script, result)
    go(t, "half")
    assert (shown(t), t.position("Ada")) == ([], FOOT)
    expect(t.gm.buttons("Roll the rest")).to_be_visible()


@pytest.mark.parametrize("reloads", [False, True], ids=["rolled-for-them-steady", "rolled-for-them-referee-reloads"])
def test_the_gm_rolls_the_rest_and_the_dice_so_far_stand(table, reloads):
    t = waiting(table)
    roll(t.alice, 20, 11)
    if reloads:
        t.gm.reload()
    t.gm.press("Roll the rest")
    expect(t.alice.card).to_contain_text("Broken limb", timeout=20_000)
    first, fall, _ = shown(t)
    assert (first, t.hp("Ada"), len(t.messages)) == ([11], 60 - sum(fall), 1)
    expect(t.alice.locator(".roll-resolver")).to_have_count(0)


def test_a_player_who_reloads_is_asked_again(table):
    t = waiting(table, "ceiling.")
    t.alice.reload()
    roll(t.alice, 20, 1)
    assert t.position("Ada") == TOP


def test_a_second_action_waits_for_the_dice_and_dismiss_drops_the_first(table):
    t = waiting(table)
    go(t, "half", seat=t.gm)
    assert "still being rolled" in t.gm.notifications[-1]
    t.gm.press("Dismiss")
    expect(t.alice.locator(".roll-resolver")).to_have_count(0)
    assert (t.messages, t.hp("Ada")) == ([], 60)


def test_a_covered_pits_secret_die_never_takes_the_players(table):
    pit = region("Pit", (5, 2, 1, 1), "piton.drop", depth=40, chance=99)
    t = table(tokens=[token("Ada", FOOT, hp=60)], regions=[pit])
    by_hand(t, t.alice)
    while not t.alice.locator(".roll-resolver").count():
        t.alice.configure("Ada", FOOT)
        t.alice.drag("Ada", (5, 2))
    roll(t.alice, 20, 17)
    t.gm.press("Roll the rest")
    assert shown(t)[0] == [17]


def test_redo_with_the_same_dice_corrects_a_modifier(table):
    t = before(table, "wall.wis", items=[item("Lamp")])
    t.alice.click(open_dialog(t.alice).get_by_label("Slick"))
    go(t, "half", 3, 10)
    assert t.items("Ada") == {}
    expect(t.alice.buttons("Redo")).to_have_count(0)
    t.gm.press("Redo with the same dice")
    assert (t.items("Ada"), t.position("Ada")) == ({"Lamp": 1}, FOOT)
    expect(t.gm.dialog.locator(".piton-usual")).to_contain_text("Half")
    expect(t.gm.dialog.get_by_label("Slick")).to_be_checked()
    t.gm.click(t.gm.dialog.get_by_label("Slick"))
    go(t, "half", seat=t.gm)
    expect(t.gm.card).to_contain_text("d6: 3 against 3 in 6")
    assert (t.items("Ada"), t.position("Ada")) == ({"Lamp": 1}, TOP)


def test_redo_after_an_approval_rolls_only_the_dice_that_are_new(table):
    t = before(table, "wall.wis", items=[item("Lamp")])
    t.alice.click(open_dialog(t.alice).get_by_label("Braced"))
    go(t, "half")
    answer(t, t.gm, "Approve", 4)
    t.gm.press("Redo with the same dice")
    t.gm.click(t.gm.dialog.get_by_label("Braced"))
    go(t, "half", 10, seat=t.gm)
    expect(t.gm.card).to_contain_text("d6: 4 against 3 in 6")
    expect(t.gm.buttons("Approve")).to_have_count(0)
    assert t.items("Ada") == {}


@pytest.mark.parametrize("dice", [(15, 20, 12)], ids=["rolled-for-them-each-check-shows"])
def test_keep_climbing_shows_each_check_before_it_asks_for_the_next(table, dice):
    t = table(tokens=[climber("Ada", FOOT)], regions=[face()])
    by_hand(t, t.alice)
    t.alice.press("Keep climbing", open_dialog(t.alice))
    for value, height in zip(dice, (10, 25, 30), strict=True):
        roll(t.alice, 20, value)
        assert t.position("Ada")[2] == height
        expect(t.alice.card).to_contain_text(f"Climbing {value + 5} against 10")
    expect(t.alice.locator(".roll-resolver")).to_have_count(0)


def test_a_roll_whose_offer_changes_midway_is_explained_and_its_dice_are_kept(table):
    t = before(table, "wall.")
    by_hand(t, t.alice)
    go(t, "half")
    t.gm.run("() => game.scenes.active.regions.contents[0].behaviors.contents[0].update({'system.modifiers': 'rope'})")
    roll(t.alice, 6, 2)
    expect(t.alice.card).to_contain_text("Things changed while the dice were being rolled. The dice are kept")
    expect(t.gm.buttons("Roll the rest")).to_have_count(0)
    expect(t.alice.dialogs).to_have_count(1)
    assert t.position("Ada") == FOOT
    go(t, "half")
    expect(t.alice.card).to_contain_text("d6: 2 against 4 in 6")


@pytest.mark.parametrize("reloads", [False, True], ids=["refused-while-rolling", "refused-after-a-reload"])
def test_a_waiting_card_goes_once_the_rules_refuse_its_action(table, reloads):
    t = waiting(table)
    if reloads:
        t.gm.reload()
    t.gm.run("""async () => {
      const { Client, RefusedError } = await import("../modules/piton/scripts/engine/client.mjs");
      const { call } = Client.prototype;
      Client.prototype.call = function (method, ...rest) {
        if (method !== "act") return call.call(this, method, ...rest);
        return Promise.reject(new RefusedError({ message: "Not now.", data: { kind: "refused" } }));
      };
    }""")
    t.gm.press("Roll the rest")
    expect(t.gm.locator("#chat-log")).to_contain_text("The roll for Ada was not used. Not now.")
    expect(t.gm.buttons("Roll the rest")).to_have_count(0)
