"""The map is edited, or a token deleted, while somebody waits in line or before an Undo."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, failing, go, obstacle, open_dialog
from tests.browser.harness import item, region, token
from tests.browser.mishaps import TAKEOVER_SECONDS

HILL = region("Hill", (5, 0, 6, 6), "piton.ground", top=30)


def edit(t, name, **fields):
    t.gm.run("([name, system]) => void region(name).behaviors.contents[0].update({system})", [name, fields])


def redraw(t, name, box):
    t.gm.run("([name, shapes]) => void region(name).update({shapes})", [name, region(name, box)["shapes"]])


def behind_a_stuck_leader(table):
    t = table(tokens=[token("Ada", FOOT, scores=failing("int")), token("Cy", (3, 2))], regions=[obstacle("choke")])
    t.alice.drag(["Ada", "Cy"], (13, 2))
    go(t, "creep", 6, 10)
    return t


def test_whoever_waits_in_line_is_shown_the_new_odds_and_does_not_roll_unasked(table):
    t = behind_a_stuck_leader(table)
    edit(t, "Way", modifiers="slime -2")
    expect(t.alice.dialog.locator("[data-option=creep]")).to_contain_text("1 in 6")
    t.dice(1)
    t.gm.drag("Ada", (12, 8))
    assert t.dice_left == [1]
    go(t, "creep", 1)
    assert t.position("Cy") == (12, 2, 0)


def test_undo_of_a_roll_that_a_deleted_token_let_through_does_not_roll_again(table):
    t = behind_a_stuck_leader(table)
    start = t.position("Cy")
    t.dice(1, 1)
    t.gm.run("void token('Ada').delete()")
    assert t.position("Cy") == (12, 2, 0)
    t.gm.press("Undo")
    t.gm.advance_time(6)
    assert (t.position("Cy"), t.dice_left) == (start, [1])
    go(t, "creep", 1, name="Cy")
    assert t.position("Cy") == (12, 2, 0)


@pytest.mark.parametrize(("top", "end", "asked"), [(50, 50, 0), (10, 30, 1)])
@pytest.mark.parametrize("reloads", [False, True])
def test_undo_meets_the_map_as_it_now_is(table, top, end, asked, reloads):
    t = table(tokens=[token("Ada", (5, 2, 30))], regions=[HILL])
    t.dice(7)
    t.gm.shove("Ada", (4, 2))
    edit(t, "Hill", top=top)
    if reloads:
        t.gm.reload()
        t.skip(TAKEOVER_SECONDS)
    t.gm.press("Undo")
    assert (t.position("Ada"), t.hp("Ada")) == ((5, 2, end), 20)
    expect(t.gm.buttons("Leave them")).to_have_count(asked)


def test_a_hill_that_is_drawn_over_its_climber_lifts_them(table):
    t = table(tokens=[token("Ada", FOOT)], regions=[HILL])
    t.gm.start_combat("Ada")
    go(t, "creep", 1)
    assert t.position("Ada") == (4, 2, 7.5)
    redraw(t, "Hill", (3, 0, 8, 6))
    assert (t.position("Ada"), t.statuses("Ada")) == ((4, 2, 30), set())


def test_a_passage_that_is_shortened_ends_sooner(table):
    t = table(tokens=[token("Ada", FOOT)], regions=[obstacle("crawl")])
    t.gm.start_combat("Ada")
    t.alice.drag("Ada", (13, 2))
    go(t, "creep")
    redraw(t, "Way", (5, 2, 3, 1))
    t.gm.next_round()
    expect(t.alice.dialog).to_contain_text("15 ft long")
    go(t, "creep")
    assert t.position("Ada") == (13, 2, 0)


@pytest.mark.parametrize("version", [13, 14])
def test_a_diver_comes_out_by_the_bank_or_the_side(table, version):
    lake = region("Lake", (2, 0, 4, 4), "piton.drop", depth=0, landing="water")
    well = region("Well", (2, 6, 4, 4), "piton.drop", depth=30, landing="water")
    t = table(version=version, tokens=[token("Ada", (3, 2, -20)), token("Cy", (3, 8, -50))], regions=[lake, well])
    t.alice.drag("Ada", (8, 2))
    t.alice.drag("Cy", (8, 8))
    assert (t.position("Ada"), t.position("Cy"), t.messages) == ((8, 2, 0), (5, 8, -30), [])
    go(t, "creep", 1)
    assert t.position("Cy") == (8, 8, 0)


def test_a_rider_is_offered_no_way_over_a_cliff_of_their_own(table):
    t = table(tokens=[token("Ada", (5, 2, 30)), token("Cy", (5, 3, 30))], regions=[HILL])
    t.gm.target("Cy")
    t.gm.press("Ride Cy", open_dialog(t.gm))
    dialog = open_dialog(t.gm)
    expect(t.gm.buttons("Get down", dialog)).to_be_visible()
    expect(dialog.locator("[data-kind=wave], [data-kind=plunge], [data-kind=jump]")).to_have_count(0)


def test_whoever_waits_in_line_and_puts_on_armour_is_asked_again(table):
    t = behind_a_stuck_leader(table)
    plate = item("Plate", "equipment", equipped=True, type={"value": "heavy"})
    t.alice.run("(plate) => void token('Cy').actor.createEmbeddedDocuments('Item', [plate])", plate)
    t.dice(1)
    t.gm.drag("Ada", (12, 8))
    assert t.dice_left == [1]
    expect(t.alice.card).to_contain_text("the odds have changed")
    expect(t.alice.dialog.locator("[data-option=creep]")).to_contain_text("2 in 6")
    go(t, "creep", 1)
    assert t.position("Cy") == (12, 2, 0)


def test_whoever_is_left_in_the_air_falls_on_walking_into_a_hill(table):
    t = table(tokens=[token("Ada", (4, 2, 20))], regions=[HILL, region("Ledge", (4, 2, 1, 1), "piton.ground", top=20)])
    t.gm.run("void region('Ledge').delete()")
    t.gm.press("Leave them")
    t.dice(7)
    t.alice.drag("Ada", (7, 2))
    assert (t.position("Ada"), t.hp("Ada")) == ((4, 2, 0), 13)
