"""A reroll counts for as long as its own token has done nothing else, whatever the others have."""

from playwright.sync_api import expect

from tests.browser.climbers import height, open_dialog
from tests.browser.harness import region, token
from tests.browser.test_jumping import chasm, jump_button
from tests.browser.test_long_climbs import climbs, hero_point, unhurt
from tests.browser.test_own_rules import PARTY, at_the_tower, fifth_edition, pathfinder, press

OWN_RULES = {"piton.rules": "skill"}


def jumpers(table, *dice, names=("Rogue",), spaces=3):
    """The rogue has +7 and the fighter +13, and a jump goes as many feet as the total, in fives."""
    tokens = [token(name, (2, row), of=pathfinder(name, *PARTY[name])) for row, name in enumerate(names, 1)]
    t = table(system="pf2e", tokens=tokens, regions=[chasm(spaces)], settings=OWN_RULES)
    t.alice.drag(list(names), (12, 1))
    t.dice(*dice)
    t.alice.click(jump_button(t.alice))
    t.quiet()
    return t


def test_a_hero_point_counts_though_a_fellow_jumper_has_walked_on(table):
    t = jumpers(table, 5, 2, 15, names=("Rogue", "Fighter"))
    assert (height(t, "Rogue"), t.position("Fighter"), unhurt(t)) == (-30, (12, 2, 0), False)
    t.alice.drag("Fighter", (14, 4))
    hero_point(t, 0, 19)
    assert (t.position("Rogue"), t.position("Fighter"), unhurt(t)) == ((12, 1, 0), (14, 4, 0), True)
    expect(t.alice.locator("#chat-log")).not_to_contain_text("Comes up short")
    t.gm.click(t.gm.buttons("Undo").first)
    assert (t.position("Rogue"), unhurt(t)) == ((12, 1, 0), True)


def test_a_longer_jump_counts_though_its_degree_is_the_same(table):
    t = jumpers(table, 8, 2, spaces=4)
    assert height(t, "Rogue") == -30
    hero_point(t, 0, 14)
    assert (t.position("Rogue"), unhurt(t)) == ((12, 1, 0), True)


def test_a_hero_point_counts_though_a_friend_has_offered_help_since(table):
    t = at_the_tower(table, "pf2e", ["Rogue", "Cleric"])
    t.alice.drag("Cleric", (4, 2))
    t.alice.drag("Rogue", (6, 1))
    press(t, "One check", 12)
    t.alice.press("Help Rogue", open_dialog(t.alice, "Cleric"))
    hero_point(t, -1, 20)
    expect(t.alice.locator("#chat-log")).not_to_contain_text("too late")
    assert height(t, "Rogue") == 10


def test_a_reroll_that_changes_nothing_is_never_late(table):
    t = climbs(table, 20, 3)
    t.alice.press("No reaction")
    t.alice.drag("Rogue", (1, 1))
    hero_point(t, -1, 2)
    expect(t.alice.locator("#chat-log")).to_contain_text("It changes nothing.")
    expect(t.gm.buttons("Use the reroll")).to_have_count(0)


def test_inspiration_rolls_again_a_check_that_was_part_of_a_move(table):
    hero = fifth_edition("Fighter", *PARTY["Fighter"]) | {"system.attributes.inspiration": True}
    pool = region("Pool", (4, 0, 2, 4), "piton.drop", depth=20, landing="water")
    t = table(tokens=[token("Fighter", (2, 1), of=hero)], regions=[pool], settings=OWN_RULES)
    t.dice(2, 6, 6)
    t.alice.drag("Fighter", (4, 1))
    t.quiet()
    assert t.hp("Fighter") == 49 - 12
    t.dice(19)
    t.alice.press("Spend inspiration and roll again")
    t.quiet()
    assert (t.position("Fighter"), t.hp("Fighter")) == ((4, 1, -20), 49 - 6)
    t.gm.press("Undo")
    assert (t.position("Fighter"), t.hp("Fighter")) == ((2, 1, 0), 49)
