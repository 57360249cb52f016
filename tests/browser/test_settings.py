"""A bad setting is not saved, and a change of house rules loses nothing unawares."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import region, token
from tests.browser.test_house_rules import WALL_AT_HALF, Window, cliff

CHALK = {"climb": {"modifiers": {"chalk": {"label": "Chalk", "value": 1}}}}


def with_a_pit(table, **fields):
    return table(tokens=[token("Ada", (2, 2), hp=50)], regions=[region("Pit", (4, 2, 1, 1), "piton.drop", **fields)])


def saved(t, name, field):
    return t.gm.run("([name, field]) => region(name).behaviors.contents[0].system[field]", [name, field])


@pytest.mark.parametrize("extra", ["2d6 piercing"], ids=["flagged-but-saved"])
def test_nonsense_is_not_saved_and_typed_damage_is_dealt(table, extra):
    t = with_a_pit(table, depth=20)
    sheet = t.gm.sheet("Pit")
    sheet.locator("[name='system.extra']").fill("sharp rocks")
    t.gm.press("Save", sheet)
    expect(sheet).to_contain_text("is not damage such as")
    assert (saved(t, "Pit", "extra"), t.gm.notifications[-1][:9]) == ("", "Not saved")
    sheet.locator("[name='system.extra']").fill(extra)
    t.gm.press("Save", sheet)
    expect(sheet).to_be_hidden()
    t.dice(7, 2, 3)
    t.alice.drag("Ada", (6, 2))
    expect(t.alice.card).to_contain_text("2d6: 2 + 3 (piercing)")
    assert t.hp("Ada") == 38
    t.gm.press("Not a fall")
    assert t.hp("Ada") == 50


@pytest.mark.parametrize("typed", ["slick -3"], ids=["tick-rewrites-pit-sides"])
def test_a_tick_on_a_pits_sheet_leaves_what_was_typed(table, typed):
    t = with_a_pit(table)
    sheet = t.gm.sheet("Pit")
    sheet.locator("[name='system.modifiers']").fill(typed)
    t.gm.click(sheet.get_by_label("Rope or handholds"))
    expect(sheet.locator("[name='system.modifiers']")).to_have_value("slick -3, rope")
    expect(sheet).to_contain_text("creep 2")
    t.gm.press("Save", sheet)
    expect(sheet).to_be_hidden()
    assert saved(t, "Pit", "modifiers") == "slick -3, rope"


@pytest.mark.parametrize("button", ["Remove Chalk", "Reset everything"], ids="removed-modifier-{}".format)
def test_taking_away_what_a_region_uses_warns_first_and_it_is_climbed_without_it(table, button):
    t = cliff(table, overlay=CHALK)
    t.gm.run("region('Cliff').behaviors.contents[0].update({'system.modifiers': 'chalk, slick'})")
    house = Window(t.gm)
    house.press("Modifiers" if "Chalk" in button else "Presets and files")
    t.gm.click(house.root.get_by_role("button", name=button))
    expect(house.alerts).to_contain_text("would be played without it: Cliff")
    assert house.overlay == CHALK
    house.press("Do it anyway")
    assert house.overlay is None
    t.dice(3)
    t.alice.drag("Ada", (6, 2))
    expect(t.gm.card).to_contain_text('"chalk" is not known')
    t.alice.press("Creep")
    expect(t.alice.card).to_contain_text("3 against 3 in 6")


@pytest.mark.parametrize("overlay", [WALL_AT_HALF], ids=["reset-everything"])
def test_a_reset_can_be_undone_after_a_reload(table, overlay):
    t = cliff(table, overlay=overlay)
    house = Window(t.gm)
    house.press("Presets and files")
    house.press("Reset everything")
    assert house.overlay is None
    t.gm.reload()
    house = Window(t.gm)
    house.press("Undo the last reset or import")
    assert house.overlay == overlay
