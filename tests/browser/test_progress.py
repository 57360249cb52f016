"""The progress rules at the table: the card, the forms, and climbing a creature."""

import pytest
from playwright.sync_api import expect

from tests.browser.climbers import climber, face, field, fill, flag, height, open_dialog, press, tick
from tests.browser.harness import item, token

GIANT = token("Giant", (5, 2), squares=3, owner=None, hp=50, data={"displayName": 30})


def bar(t):
    return t.alice.card.get_by_role("progressbar").evaluate("(bar) => [bar.value, bar.max]")


@pytest.mark.parametrize("version", [13, 14])
@pytest.mark.quick
def test_one_card_follows_a_climb_and_undo_takes_it_back(table, version):
    ada = climber("Ada", (2, 2), items=[item("Climber's Kit")])
    t = table(version=version, tokens=[ada], regions=[face("natural-rock, slippery x2")])
    t.alice.drag("Ada", (8, 2))
    expect(t.alice.dialog).to_contain_text("DC 15")
    expect(t.alice.buttons("Keep climbing").locator("[data-chance]")).to_have_text(["59% finish", "5.9 rounds"])
    t.dice(14, 3)
    t.alice.press("One check")
    assert (t.position("Ada"), bar(t)) == ((5, 2, 7), [7, 30])
    fill(t.alice, "Total rolled elsewhere", "20")
    t.alice.press("One check")
    t.gm.press("Approve")
    assert bar(t) == [12, 30]
    t.dice(20, 6, 20, 6)
    t.alice.press("Keep climbing")
    assert (t.position("Ada"), bar(t), len(t.messages)) == ((8, 2, 30), [30, 30], 1)
    t.gm.press("Undo")
    assert height(t, "Ada") < 30


def test_a_bad_miss_offers_the_catch_and_then_falls(table):
    t = table(tokens=[climber("Ada", (4, 2), skill=0)], regions=[face()])
    press(t, "Ada", "Keep climbing", 20, 1)
    t.dice(10)
    t.alice.press("Catch hold")
    assert height(t, "Ada") == 10
    press(t, "Ada", "One check", 1)
    t.dice(9, 5)
    t.alice.press("Catch hold")
    assert (t.position("Ada"), t.hp("Ada"), bar(t), len(t.messages)) == ((4, 2, 0), 15, [0, 30], 1)


def test_in_combat_each_turn_offers_one_check(table):
    t = table(tokens=[climber("Ada", (4, 2))], regions=[face()])
    t.gm.start_combat("Ada")
    press(t, "Ada", "One check", 10)
    expect(t.alice.dialogs).to_have_count(0)
    t.gm.next_turn()
    t.dice(10)
    t.alice.press("One check")
    assert (height(t, "Ada"), len(t.messages)) == (10, 1)


def test_the_region_form_shows_the_dc_or_the_dice(table):
    t = table(regions=[face()])
    sheet = t.gm.sheet("Cliff")
    expect(sheet).to_contain_text("DC 10")
    fill(t.gm, "Motion", "2")
    expect(sheet).to_contain_text("Opposed: 1d20+8, aid d8, tool d4")
    expect(sheet.locator('[name="system.traits"]')).to_have_value("natural-rock, slippery, motion x2")


@pytest.mark.both_engines
def test_the_climbers_form_refuses_an_unmet_tier_and_saves(table):
    t = table(tokens=[token("Ada", (4, 2), **{"system.skills.ath.value": 2})], regions=[face()])
    expect(t.alice.buttons("One check", open_dialog(t.alice, "Ada"))).to_contain_text("1d20+4")
    t.alice.press("Skill and powers")
    tick(t.alice, "Free climbing")
    expect(t.alice.dialog).to_contain_text("Free climbing needs tier 2, and this climber is tier 0.")
    expect(t.alice.buttons("Save")).to_have_count(0)
    fill(t.alice, "Climbing skill", "7")
    t.alice.dialog.locator('[data-field="tier"]').select_option("2")
    t.alice.press("Save")
    assert (flag(t, "Ada")["powers"], flag(t, "Ada")["tier"]) == (["free-climbing"], 2)
    expect(t.alice.buttons("One check")).to_contain_text("1d20+1d4+7")


def on_the_giant(table, version=14):
    t = table(version=version, tokens=[climber("Ada", (4, 2)), climber("Bo", (4, 3)), GIANT])
    t.alice.target("Giant")
    open_dialog(t.alice, "Ada")
    fill(t.alice, "Motion", "2")
    t.alice.press("One check")
    t.dice(8, 1, 1, 1)
    t.gm.press("Approve")
    assert t.position("Ada") == (5, 2, 10)
    return t


@pytest.mark.parametrize("version", [13, 14])
def test_a_giant_is_remembered_carries_its_climber_and_drops_her_when_it_dies(table, version):
    t = on_the_giant(table, version)
    expect(open_dialog(t.alice, "Bo")).to_contain_text("Opposed: 1d20, aid d8, tool d4")
    expect(field(t.alice, "Height")).to_have_value("15")
    t.gm.drag("Giant", (10, 6))
    assert t.position("Ada") == (10, 6, 10)
    t.dice(1, 4)
    t.gm.run("token('Giant').actor.update({'system.attributes.hp.value': 0})")
    assert (height(t, "Ada"), t.hp("Ada")) == (0, 16)


def test_a_climber_falls_when_the_giant_is_removed(table):
    t = on_the_giant(table)
    t.dice(6)
    t.gm.run("void token('Giant').delete()")
    assert (height(t, "Ada"), t.hp("Ada")) == (0, 14)
