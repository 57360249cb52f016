"""Ropes and lost gear leave real sheets and come back onto them, through Undo, crashes and copied scenes."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, before, go, open_dialog
from tests.browser.harness import item, region, token
from tests.browser.mishaps import TAKEOVER_SECONDS, decide, flags, ledger, state
from tests.naming import named

SILK = item("Silk Rope (50 ft)", description={"value": "Elven, and a gift."})


def at_the_shaft(table, *others, ada=(SILK,), **more):
    tokens = [token("Ada", (4, 2), items=ada, hp=90), token("Bo", (4, 3), items=[item("Rope", quantity=2)], hp=90)]
    shaft = region("Shaft", (5, 2, 2, 2), "piton.drop", depth=90, found=True)
    return table(tokens=[*tokens, *others], regions=[shaft], **more)


def packs(t, *names):
    """What each has, with its count."""
    return [{one["name"]: one["system"]["quantity"] for one in t.actor(name)["items"]} for name in names]


def kept(t):
    return [json.loads(text)["source"]["name"] for text in flags(t).get("items", {}).values() if text]


FULL, FIXED = [{"Silk Rope (50 ft)": 1}, {"Rope": 2}], [{}, {"Rope": 1}]


@named("real-rope")
def test_a_party_joins_two_ropes_in_one_press_and_gets_them_back_whole(table):
    t = at_the_shaft(table)
    whole = t.actor("Ada")["items"]
    t.alice.drag(["Ada", "Bo"], (5, 2))
    t.alice.press("Fix a rope", t.alice.dialog)
    assert packs(t, "Ada", "Bo") == FIXED
    expect(t.alice.card).to_contain_text("Joins ropes and fixes them: Silk Rope (50 ft), Rope (Bo).")
    go(t, "half", 4, 4)
    assert [t.position(name)[2] for name in ("Ada", "Bo")] == [-90, -90]
    t.alice.drag(["Ada", "Bo"], (4, 2))
    go(t, "half", 4, 4)
    t.alice.press("Pull up the rope", open_dialog(t.alice))
    assert packs(t, "Ada", "Bo") == FULL
    assert t.actor("Ada")["items"][0]["system"] == whole[0]["system"]
    t.gm.press("Undo", t.gm.card)
    assert (packs(t, "Ada", "Bo"), len(state(t)["items"])) == (FIXED, 2)


@named("real-rope")
def test_nobody_fixes_a_rope_that_they_lack_unless_the_gm_says_so(table):
    t = at_the_shaft(table, token("Cy", (7, 2), data={"disposition": 0}))
    refused = open_dialog(t.alice, "Cy").locator(".piton-refused")
    expect(refused).to_have_text("Fix a rope (has none)")
    expect(refused).to_be_disabled()
    t.gm.click(open_dialog(t.gm, "Cy").locator("[data-kind=rope]"))
    expect(t.alice.dialog.locator("[data-option=half]")).to_contain_text("4 in 6")
    t.alice.press("Pull up the rope", t.alice.dialog)
    assert packs(t, "Ada", "Bo", "Cy") == [*FULL, {}]


def test_having_no_rope_makes_the_dialog_no_taller(table):
    t = at_the_shaft(table, token("Cy", (7, 2), data={"disposition": 0}))
    t.alice.drag("Cy", (6, 2))
    fall, fix = (t.alice.dialog.locator(f"[data-kind='{kind}']").bounding_box() for kind in ("plunge", ""))
    assert (fix["y"], fix["height"]) == (fall["y"], fall["height"])


def test_undoing_the_fixing_undoes_all_that_became_of_the_rope(table):
    t = at_the_shaft(table)
    for label in ("Fix a rope", "Pull up the rope", "Fix a rope"):
        t.alice.press(label, open_dialog(t.alice))
    t.gm.press("Undo", t.gm.cards.first)
    assert (packs(t, "Ada", "Bo"), state(t).get("items", {}), kept(t)) == (FULL, {}, [])


@named("cut-rope")
def test_a_foe_cuts_the_rope_and_one_climber_holds_on_while_the_other_falls(table):
    t = at_the_shaft(table, token("Orc", (7, 2), owner=None))
    t.alice.press("Fix a rope", open_dialog(t.alice))
    t.gm.start_combat("Ada", "Bo", "Orc")
    for name in ("Ada", "Bo"):
        go(t, "half", 1, name=name)
        t.gm.next_turn()
    heights = [t.position(name)[2] for name in ("Ada", "Bo")]
    cut = open_dialog(t.gm, "Orc").locator("[data-kind=cut-rope]")
    expect(cut).to_contain_text("Ada falls")
    expect(cut).to_contain_text("Bo falls")
    t.dice(1, 20)
    t.gm.click(cut)
    assert [t.position(name)[2] for name in ("Ada", "Bo")] == [heights[0], -90]
    assert t.hp("Bo") < 90
    t.gm.press("Undo", t.gm.card)
    assert ([t.position(name)[2] for name in ("Ada", "Bo")], t.hp("Bo")) == (heights, 90)
    assert all(one.get("tied") for one in state(t)["items"].values())


def lose_the_diary(table):
    bag = item("Bag", "container") | {"_id": "Bag0000000000000"}
    diary = item("Diary", container=bag["_id"], description={"value": "Private."})
    t = before(table, "wall.wis", token("Bo", (1, 2), owner="bob"), items=[bag, diary], seats=("gm", "alice", "bob"))
    go(t, "double", 6, 10)
    expect(t.alice.card).to_contain_text("It lies at the foot.")
    return t


@named("gear-lies-below")
def test_somebody_else_walks_up_to_lost_gear_and_picks_it_up(table):
    t = lose_the_diary(table)
    t.bob.drag("Bo", FOOT[:2])
    t.bob.press("Pick up", t.bob.card)
    (found,) = t.actor("Bo")["items"]
    assert (found["name"], found["system"]["description"]) == ("Diary", {"value": "Private."})
    assert not found["system"].get("container")
    expect(t.gm.buttons("Give back Diary")).to_have_count(0)
    t.gm.press("Undo", t.gm.cards.first)
    assert packs(t, "Ada", "Bo") == [{"Bag": 1, "Diary": 1}, {}]


@pytest.mark.parametrize("since", ["nothing", "walked off", "given back"])
def test_undo_asks_again_about_gear_only_if_it_is_there(table, since):
    t = lose_the_diary(table)
    t.bob.drag("Bo", FOOT[:2])
    t.bob.press("Leave it" if since == "given back" else "Pick up", t.bob.card)
    if since == "walked off":
        t.bob.drag("Bo", (0, 6))
    elif since == "given back":
        t.gm.press("Give back Diary", t.gm.cards.first)
    t.gm.click(t.gm.cards.filter(has_text="Lying here").get_by_role("button", name="Undo").last)
    expect(t.bob.buttons("Leave it")).to_have_count(int(since == "nothing"))
    assert len(state(t).get("questions", {})) == (since == "nothing")


@pytest.mark.parametrize("label", ["Undo", "Give back Diary"])
def test_taking_back_a_loss_takes_back_the_offer_to_pick_it_up(table, label):
    t = lose_the_diary(table)
    t.bob.drag("Bo", FOOT[:2])
    expect(t.bob.buttons("Leave it")).to_have_count(1)
    t.gm.press(label, t.gm.cards.first)
    expect(t.bob.buttons("Leave it")).to_have_count(0)


def test_gear_that_the_gm_gives_back_no_longer_lies_below(table):
    t = lose_the_diary(table)
    t.gm.press("Give back Diary", t.gm.card)
    assert (packs(t, "Ada"), state(t).get("items", {}), kept(t)) == ([{"Bag": 1, "Diary": 1}], {}, [])


def test_a_rope_outlasts_the_ledger_and_its_owner(table):
    t = at_the_shaft(table)
    t.alice.press("Fix a rope", open_dialog(t.alice))
    emptied = {f"flags.piton.{entry['slot']}": "" for entry in ledger(t)}
    t.gm.run("(emptied) => canvas.scene.update(emptied)", emptied)
    t.gm.run("() => token('Ada').delete()")
    t.gm.reload()
    t.alice.press("Pull up the rope", open_dialog(t.alice, "Bo"))
    assert packs(t, "Bo") == [{"Rope": 2, "Silk Rope (50 ft)": 1}]


def test_a_copied_scene_gives_no_second_rope(table):
    t = at_the_shaft(table)
    t.alice.press("Fix a rope", open_dialog(t.alice))
    t.gm.duplicate_scene("Copy")
    t.gm.view("Copy")
    t.gm.press("Pull up the rope", open_dialog(t.gm, "Copy/Ada"))
    assert packs(t, "Ada", "Bo") == FIXED
    t.gm.view("Main")
    t.gm.press("Pull up the rope", open_dialog(t.gm, "Main/Ada"))
    assert packs(t, "Ada", "Bo") == FULL


@pytest.mark.parametrize("nth", [2, 3])
@pytest.mark.parametrize("label", ["Fix a rope", "Pull up the rope"])
def test_a_crash_neither_loses_nor_doubles_a_rope(table, label, nth):
    t = at_the_shaft(table)
    if label != "Fix a rope":
        t.alice.press("Fix a rope", open_dialog(t.alice))
    dialog = open_dialog(t.alice)
    t.gm.crash_at_write(nth, after=True, pulses=False)
    t.alice.press(label, dialog)
    t.skip(TAKEOVER_SECONDS)
    t.gm.disarm()
    decide(t, t.gm)
    assert packs(t, "Ada", "Bo") == (FIXED if label == "Fix a rope" else FULL)
    assert len(state(t).get("items", {})) == 2 * (label == "Fix a rope")


def test_a_rope_that_the_gm_does_not_let_reach_a_sheet_still_hangs(table):
    t = at_the_shaft(table, ada=[item("Rope (100 ft)")])
    t.alice.press("Fix a rope", open_dialog(t.alice))
    dialog = open_dialog(t.alice)
    t.gm.crash_at_write(1, after=True, pulses=False)
    t.alice.press("Pull up the rope", dialog)
    t.skip(TAKEOVER_SECONDS)
    t.gm.press("Skip", t.gm.card)
    assert (packs(t, "Ada"), len(state(t)["items"])) == ([{}], 1)
