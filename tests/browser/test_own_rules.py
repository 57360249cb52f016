"""A level 5 party goes up a tower and off it, by the rules of each game, with the game system rolling."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.climbers import height, open_dialog, tick
from tests.browser.harness import actor, item, region, token
from tests.browser.test_game_rolls import system_rolls
from tests.browser.test_house_rules import Window
from tests.browser.test_self_test import results, start

# The Strength modifier, the training in Athletics and the hit points.
PARTY = {"Fighter": (4, 2, 49), "Rogue": (0, 1, 38), "Cleric": (2, 1, 43), "Wizard": (-1, 0, 32)}
NAMES = list(PARTY)
TOWER = region("Tower", (5, 0, 5, 6), "piton.ground", top=20)


def fifth_edition(name, strength, training, hp):
    """Athletics is +7, +3, +5 and -1."""
    taught = {"system.skills.ath.value": min(training, 1)}
    items = [item(name, "class", levels=5), item("Rope")]
    return actor(name, hp=hp, scores={"str": 10 + 2 * strength}, items=items, **taught)


def pathfinder(name, strength, training, hp):
    """Athletics is +13, +7, +9 and -1."""
    system = {
        "abilities": {stat: {"mod": strength * (stat == "str")} for stat in ("str", "dex", "con", "int", "wis", "cha")},
        "attributes": {"hp": {"value": hp, "max": hp, "temp": 0}, "speed": {"value": 25}},
        "details": {"level": {"value": 5}},
        "skills": {"athletics": {"rank": training}},
        "resources": {"heroPoints": {"value": 1}},
    }
    return actor(name, system=system, items=[{"name": "Rope", "type": "equipment", "system": {"quantity": 1}}])


def at_the_tower(table, game, names=NAMES, **world):
    build = {"dnd5e": fifth_edition, "pf2e": pathfinder}[game]
    tokens = [token(name, (3, row), of=build(name, *PARTY[name])) for row, name in enumerate(names, 1)]
    return table(system=game, tokens=tokens, regions=[TOWER], **{"settings": {"piton.rules": "skill"}} | world)


def drag_all(t, column):
    t.alice.drag(NAMES, (column, 1))


def press(t, label, *dice):
    t.dice(*dice)
    t.alice.press(label, t.alice.dialog)
    t.quiet()
    assert t.dice_left == []


def heights(t):
    return [height(t, name) for name in NAMES]


def lost(t):
    return [PARTY[name][2] - t.hp(name) for name in NAMES]


def prone(t, name):
    """In Pathfinder a condition is an item."""
    return "prone" in t.statuses(name) | {one["system"].get("slug") for one in t.actor(name)["items"]}


def test_dnd5e_party_up_a_tower_and_off_it(table):
    t = at_the_tower(table, "dnd5e")
    drag_all(t, 6)
    expect(t.alice.dialog).to_contain_text("Athletics +7 against DC 10")
    expect(t.alice.dialog).to_contain_text("The odds use the bonus on the sheet")
    # The rogue misses once, and the wizard falls from 15 ft for 1d6.
    press(t, "Keep climbing", 3, 12, 7, 6, 20, 5, 9, 11, 6, 4)
    assert [total for _author, total in system_rolls(t)] == [10, 19, 10, 9, 23, 10, 14, 10, 5]
    assert (heights(t), lost(t), prone(t, "Wizard")) == ([20, 20, 20, 0], [0, 0, 0, 4], True)

    t.gm.set_status("Wizard", "prone", False)
    t.alice.drag("Fighter", (5, 1))
    t.alice.press("Fix a rope", open_dialog(t.alice, "Fighter"))
    t.alice.drag("Wizard", (6, 4))
    assert (heights(t), len(system_rolls(t))) == ([20] * 4, 9)

    t.alice.press("Pull up the rope", open_dialog(t.alice, "Fighter"))
    t.alice.drag("Fighter", (6, 1))
    drag_all(t, 11)
    press(t, "Jump down", 1, 2, 3, 4, 5, 6, 1, 1)
    assert (heights(t), lost(t)) == ([0] * 4, [3, 7, 11, 6])
    assert all(prone(t, name) for name in NAMES)
    t.gm.press("Undo", t.gm.card)
    assert (heights(t), lost(t), prone(t, "Fighter")) == ([20] * 4, [0, 0, 0, 4], False)


def test_pf2e_party_up_a_tower_and_off_it(table):
    t = at_the_tower(table, "pf2e")
    drag_all(t, 6)
    expect(t.alice.dialog).to_contain_text("Athletics +13 against DC 20")
    tick(t.alice, "The first up fixes a rope for the rest")
    expect(t.alice.dialog).to_contain_text("Athletics +7 against DC 15 (rope)")
    # Each critical success is 10 ft. The wizard gets 10 ft up, and then critically fails.
    press(t, "Keep climbing", 7, 6, 17, 10, 18, 20, 16, 6, 6, 16, 17, 6)
    t.alice.press("No reaction", t.alice.card)
    assert [total for _author, total in system_rolls(t)] == [20, 19, 30, 23, 25, 27, 25, 15, 15, 15, 16, 5]
    assert (heights(t), lost(t), prone(t, "Wizard")) == ([20, 20, 20, 0], [0, 0, 0, 5], True)

    t.gm.set_status("Wizard", "prone", False)
    t.alice.drag("Wizard", (6, 4))
    press(t, "Keep climbing", 20, 20)
    assert heights(t) == [20] * 4

    drag_all(t, 11)
    press(t, "Jump down")
    assert (heights(t), lost(t)) == ([0] * 4, [10, 10, 10, 15])
    assert all(prone(t, name) for name in NAMES)


def test_pf2e_has_three_checks_to_a_turn_and_undo_gives_one_back(table):
    t = at_the_tower(table, "pf2e", ["Fighter"])
    t.gm.start_combat("Fighter")
    t.alice.drag("Fighter", (6, 1))
    press(t, "One check", 7)
    press(t, "The rest of the turn", 6, 7)
    expect(t.alice.dialogs).to_have_count(0)
    assert height(t, "Fighter") == 10
    t.gm.click(t.gm.buttons("Undo", t.gm.locator("#chat-log")).last)
    assert height(t, "Fighter") == 5
    open_dialog(t.alice, "Fighter")
    press(t, "One check", 17)
    t.gm.next_turn()
    press(t, "One check", 7)
    assert t.position("Fighter") == (6, 1, 20)


def test_a_hero_point_takes_back_a_fall(table):
    t = at_the_tower(table, "pf2e", ["Rogue"])
    t.alice.drag("Rogue", (6, 1))
    press(t, "Keep climbing", 20, 3)
    assert height(t, "Rogue") == 0
    cards = t.alice.locator("#chat-log .piton-card")
    expect(cards).to_have_text([re.compile("Climbs 10 ft"), re.compile("Slips.*Grab an Edge", re.IGNORECASE)])
    t.dice(13, 13)
    last = "game.messages.contents.findLast((one) => one.flags.pf2e?.context?.dc)"
    t.alice.run(f"game.pf2e.Check.rerollFromMessage({last}, {{resource: 'hero-points'}})")
    t.quiet()
    assert (height(t, "Rogue"), t.hp("Rogue"), prone(t, "Rogue")) == (20, 38, False)


def test_a_preset_chooses_the_rule_set_and_undo_takes_both_back(table):
    t = at_the_tower(table, "dnd5e", ["Fighter"], settings={})
    window = Window(t.gm)
    window.press("Presets and files")
    window.press("Use Pathfinder, second edition")
    assert t.gm.run("game.settings.get('piton', 'rules')") == "skill"
    window.press("Undo")
    assert t.gm.run("['rules', 'house'].map((key) => game.settings.get('piton', key))") == ["in-six", None]
    window.press("Use Pathfinder, second edition")
    window.press("Own rules")
    window.type("Wall: Bare", "18")
    t.alice.drag("Fighter", (6, 1))
    expect(t.alice.dialog).to_contain_text("Athletics +7 against DC 18")


@pytest.mark.parametrize("rules", ["skill", "in-six"])
def test_a_regions_sheet_takes_a_dc_under_the_games_own_rules(table, rules):
    t = at_the_tower(table, "pf2e", [], settings={"piton.rules": rules})
    sheet = t.gm.sheet("Tower")
    if rules == "in-six":
        expect(sheet.locator('[name="system.dc"]')).to_be_hidden()
        return
    expect(sheet).to_contain_text("Wall: DC 20.")
    sheet.locator('[name="system.dc"]').fill("Rock wall")
    sheet.locator('[name="system.dc"]').blur()
    t.skip(0.5)
    expect(sheet).to_contain_text("Wall: DC 30.")


@pytest.mark.parametrize("game", ["dnd5e", "pf2e"])
def test_the_self_test_passes_under_the_games_own_rules(table, game):
    t = table(seats=["gm"], system=game, settings={"piton.rules": "skill"})
    start(t.gm)
    assert {check: text for check, (mark, text) in results(t.gm).items() if mark == "failed"} == {}
