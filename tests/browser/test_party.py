"""Parties: one dialog and one card for a stretch, marching order, ropes, help, approval and size."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import BEYOND, FOOT, SIZES, TOP, answer, before, failing, go, held, obstacle, open_dialog
from tests.browser.harness import item, region, token

SEVEN = ["Ada", "Bram", "Cora", "Dov", "Edda", "Finn", "Gus"]


def marching(table, names, sizes, fails="int"):
    """A party in single file, dragged together through stretches of cave, and stopped at the first."""
    stretches = [region(size, (8 + 2 * n, 2, 2, 1), "piton.passage", size=size) for n, size in enumerate(sizes)]
    line = [token(name, (7 - place, 2), scores=failing(fails)) for place, name in enumerate(names)]
    t = table(tokens=line, regions=stretches)
    t.alice.drag(names, (22, 2))
    return t


def columns(t, names):
    return [t.position(name)[0] for name in names]


def named(card):
    return card.locator(".piton-person strong")


@pytest.mark.quick
def test_seven_take_one_dialog_and_one_card_for_each_stretch(table):
    t = marching(table, SEVEN, SIZES)
    for number, size in enumerate(SIZES, 1):
        expect(t.alice.dialogs).to_have_count(1)
        expect(t.alice.dialog.locator("summary strong")).to_have_text([f"{n}. {one}" for n, one in enumerate(SEVEN, 1)])
        expect(t.alice.dialog).to_contain_text(f"Passage: {size}")
        if number > 1:
            expect(t.alice.dialog.locator(".piton-usual")).to_contain_text("Half")
        go(t, "half", *[1] * 7)
        expect(t.alice.cards).to_have_count(number)
        expect(named(t.alice.card)).to_have_text(SEVEN)
    expect(t.alice.dialogs).to_have_count(0)
    assert columns(t, SEVEN) == [22, 21, 20, 19, 18, 17, 16]


def test_the_dialog_shows_each_members_odds_and_the_chance_of_any_grief(table):
    t = marching(table, SEVEN[:2], ["choke"])
    # Creep is 3 in 6, and 16 faces of the d20 fail INT 5: each is clean 60% of the time, and else stuck.
    expect(t.alice.dialog.locator("summary").first).to_contain_text("Creep 60%")
    expect(t.alice.buttons("Creep")).to_contain_text("36% all clean")
    expect(t.alice.buttons("Creep")).to_contain_text("64% anyone comes to grief")


def test_no_dialog_opens_where_the_remembered_pace_cannot_fail(table):
    t = marching(table, SEVEN[:2], ["squeeze", "crawl"])
    go(t, "creep", 1, 1)
    expect(t.alice.dialogs).to_have_count(0)
    assert (columns(t, SEVEN[:2]), len(t.messages)) == ([22, 21], 1)


def test_the_marching_order_can_be_changed(table):
    t = marching(table, SEVEN[:3], ["squeeze"])
    cora = t.alice.dialog.locator("details", has_text="Cora")
    t.alice.click(cora.locator("summary"))
    cora.get_by_label("Place in line").fill("1")
    expect(t.alice.dialog.locator("summary strong")).to_have_text(["1. Cora", "2. Ada", "3. Bram"])
    go(t, "half", 1, 1, 1)
    expect(named(t.alice.card)).to_have_text(["Cora", "Ada", "Bram"])


def test_somebody_stuck_blocks_those_behind_until_out(table):
    t = marching(table, SEVEN[:4], ["choke"])
    go(t, "creep", 1, 6, 10)
    expect(t.alice.card.get_by_text("Waits behind Bram")).to_have_count(2)
    ada, bram, *behind = columns(t, SEVEN[:4])
    assert (ada, bram, max(behind) < 8) == (22, 8, True)
    answer(t, t.alice, "Propose")
    answer(t, t.gm, "Free them")
    assert columns(t, SEVEN[2:4]) == behind
    go(t, "creep", 1, 1)
    assert columns(t, SEVEN[:4]) == [22, 21, 20, 19]


def test_a_party_waits_for_the_gms_word_on_a_swap_before_its_next_dialog(table):
    t = marching(table, SEVEN[:2], ["crawl", "squeeze"], fails="cha")
    go(t, "half", 1, 6, 10)
    expect(t.alice.dialogs).to_have_count(0)
    answer(t, t.gm, "They swap")
    expect(t.alice.dialog.locator("summary strong")).to_have_text(["1. Bram", "2. Ada"])


def test_the_gm_can_look_at_a_waiting_token_without_sending_it_back(table):
    t = marching(table, ["Ada"], ["squeeze"])
    open_dialog(t.gm)
    t.gm.press("Close")
    go(t, "half", 1)
    assert columns(t, ["Ada"]) == [22]


def test_the_first_up_fixes_a_rope_for_the_party(table):
    t = before(table, "wall.", token("Bo", (4, 3), items=[item("Rope", quantity=2)]))
    t.alice.select("Ada", "Bo")
    bo = open_dialog(t.alice).locator("summary", has_text="Bo")
    odds = bo.text_content()
    t.alice.click(t.alice.dialog.get_by_label("fixes a rope"))
    expect(bo).not_to_have_text(odds)
    go(t, "half", 3, 4)
    assert (t.position("Ada"), t.position("Bo")) == (TOP, (6, 3, 60))
    expect(t.alice.card.get_by_text("Succeeds")).to_have_count(2)


def test_a_rope_is_fixed_and_pulled_up_and_help_is_used_up_with_no_approval(table):
    t = before(
        table, "wall.", token("Bo", (4, 3), owner="bob"), items=[item("Rope (60 ft)")], seats=("gm", "alice", "bob")
    )
    go(t, "half", 1)
    half = open_dialog(t.bob, "Bo").locator("[data-option=half]")
    for label, chance in (("Fix a rope", 4), ("Pull up the rope", 3), ("Fix a rope", 4)):
        t.alice.press(label, open_dialog(t.alice))
        expect(half).to_contain_text(f"{chance} in 6")
    t.alice.press("Help Bo", open_dialog(t.alice))
    assert t.statuses("Bo") == {"piton-helped"}
    go(t, "half", 5, name="Bo", seat=t.bob)
    expect(t.bob.card).to_contain_text("+1 helped (Ada)")
    assert (t.position("Bo"), t.statuses("Bo")) == ((6, 3, 60), set())


def test_a_players_modifier_is_declined_or_approved_in_one_click(table):
    t = before(table, "wall.")
    for verdict, dice, place in (("Decline", (), FOOT), ("Approve", (4,), TOP)):
        t.alice.click(open_dialog(t.alice).get_by_label("Braced"))
        expect(t.alice.dialog).to_contain_text("The GM will be asked")
        go(t, "half")
        expect(t.gm.card).to_contain_text("Braced on a wall +1")
        answer(t, t.gm, verdict, *dice)
        assert t.position("Ada") == place


def test_a_setting_waives_approval(table):
    t = table(tokens=[token("Ada", FOOT)], settings={"piton.approval": False})
    go(t, "half", 1)
    assert t.position("Ada") == (4, 2, 30)


def test_a_pack_that_was_put_aside_stays_aside_in_the_next_stretch(table):
    stretches = [region(size, (5 + n, 2, 1, 1), "piton.passage", size=size) for n, size in enumerate(SIZES[1:])]
    t = table(tokens=[token("Ada", FOOT, items=[item("Backpack", "container")])], regions=stretches)
    t.alice.drag("Ada", BEYOND)
    t.alice.click(t.alice.dialog.get_by_label("Backpack"))
    go(t, "creep", 1)
    expect(t.alice.dialog.get_by_label("Backpack")).not_to_be_checked()


def test_creature_size_changes_a_passage_unless_the_region_says_not(table):
    sizes = {"tiny": "Crawl", "sm": "Squeeze", "lg": "Choke"}
    t = table(tokens=[token(size, FOOT, size=size) for size in sizes], regions=[obstacle("squeeze")])
    for scaled in (True, False):
        t.gm.run("(scaled) => region('Way').behaviors.contents[0].update({'system.scaled': scaled})", scaled)
        for size, terrain in sizes.items():
            t.alice.drag(size, BEYOND)
            expect(t.alice.dialog).to_contain_text(f"{terrain if scaled else 'Squeeze'}, 30 ft")
            t.alice.press("Step back")


@pytest.mark.parametrize(("seat", "label", "place"), [("gm", "Wave through", BEYOND), ("alice", "Step back", FOOT)])
def test_a_creature_that_does_not_fit(table, seat, label, place):
    t = before(table, "choke.", size="lg")
    t.alice.drag("Ada", BEYOND)
    expect(t.alice.card).to_contain_text("Too big")
    answer(t, t[seat], label)
    assert (t.position("Ada"), held(t)["trip"]) == (place, None)


def test_one_who_walks_into_a_wrecked_route_waits_for_its_repair(table):
    t = before(table, "overhang.str", token("Bo", (3, 4)))
    go(t, "half", 6, 10)
    answer(t, t.alice, "Wreck")
    t.alice.drag("Bo", (6, 4))
    answer(t, t.gm, "Repair")
    go(t, "half", 1)
    assert t.position("Bo") == (6, 4, 60)


def test_a_party_that_steps_back_forms_a_line(table):
    t = marching(table, SEVEN[:3], ["squeeze"])
    t.alice.press("Step back")
    assert columns(t, SEVEN[:3]) == [7, 6, 5]
