"""Checks that the game system rolls. Most are the WIS save, at DC 12, that a failure on a slope calls for."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, answer, failing, go, obstacle, open_dialog
from tests.browser.harness import actor, token, uid
from tests.profiles.actors import thief, thing

SAVED, FAILED = "Saves against sliding", "Fails to save against sliding"
SCORES = failing("wis")
"""WIS 5, so the save is at -3."""


def pathfinder(*items):
    """Will is +6: -3, level 5 and expert."""
    system = {
        "abilities": {stat: {"mod": score // 2 - 5} for stat, score in SCORES.items()},
        "attributes": {"hp": {"value": 60, "max": 60, "temp": 0}, "speed": {"value": 25}},
        "details": {"level": {"value": 5}},
        "saves": {"will": {"rank": 2}},
        "resources": {"heroPoints": {"value": 1}},
    }
    return {"of": actor("Ada", system=system, items=items)}


def asked_to_save(table, system="dnd5e", seats=("gm", "alice"), seat="alice", **sheet):
    ada = token("Ada", FOOT, **(sheet if "of" in sheet else {"scores": SCORES, "hp": 60} | sheet))
    t = table(tokens=[ada], regions=[obstacle("slope")], seats=seats, system=system)
    t.gm.set_setting("piton.gameSaves", True)
    go(t, "double", 6, 10, seat=getattr(t, seat))
    return t


def with_dialog(table, **more):
    """Alice has the game system's window open."""
    t = asked_to_save(table, **more)
    t.alice.set_setting("piton.rollDialog", True)
    answer(t, t.alice, "Roll the save")
    expect(t.alice.locator(".roll-dialog")).to_have_count(1)
    return t


def submit(t, *dice):
    t.dice(*dice)
    t.alice.click(t.alice.locator(".roll-dialog button[type=submit]"))


def system_rolls(t):
    """Who posted each of the game system's own messages, and its total."""
    return t.gm.run(
        "game.messages.filter((one) => one.speaker.actor && one.isRoll)"
        ".map((one) => [one.author.name, one.rolls[0].total])"
    )


def in_force(seat):
    return seat.locator("#chat-log .piton-card section:not(.piton-undone)").last


def waiting_cards(t):
    return t.gm.run("game.messages.filter(({flags}) => flags.piton?.missed || flags.piton?.owed).length")


def reroll(t, die):
    t.dice(die)
    last = "game.messages.contents.findLast((one) => one.flags.pf2e)"
    t.alice.run(f"game.pf2e.Check.rerollFromMessage({last}, {{resource: 'hero-points'}})")
    t.quiet()


def test_the_owners_tab_makes_the_save_with_advantage_and_bless(table):
    bless = {
        "name": "Bless",
        "system": {"changes": [{"key": "system.bonuses.abilities.save", "type": "add", "value": "+1d4"}]},
    }
    t = asked_to_save(table, effects=[bless], **{"system.abilities.wis.save.roll.mode": 1})
    answer(t, t.alice, "Roll the save (-3 against DC 12)", 2, 13, 2)
    expect(in_force(t.alice)).to_contain_text(SAVED)
    assert (system_rolls(t), waiting_cards(t)) == ([["alice", 12]], 0)


def test_with_the_setting_off_piton_rolls_with_the_sheets_bonus(table):
    t = asked_to_save(table)
    t.gm.set_setting("piton.gameRolls", False)
    answer(t, t.alice, "Roll the save", 14)
    expect(in_force(t.alice)).to_contain_text("14 - 3 against DC 12")
    assert system_rolls(t) == []


@pytest.mark.parametrize("call", ["undefined", "() => { throw new Error('broken'); }"], ids=["missing", "throws"])
def test_a_call_that_does_not_work_falls_back_and_says_so(table, call):
    t = asked_to_save(table)
    t.alice.run(f"() => {{ CONFIG.Actor.documentClass.prototype.rollSavingThrow = {call}; }}")
    answer(t, t.alice, "Roll the save", 15)
    expect(in_force(t.alice)).to_contain_text(SAVED)
    expect(in_force(t.alice)).to_contain_text("the game system could not roll, so Piton did")


def test_a_cancelled_window_can_be_opened_again_and_advantage_taken_there(table):
    t = with_dialog(table)
    t.alice.click(t.alice.locator(".roll-dialog [data-action=close]"))
    t.alice.click(t.alice.locator("#chat-log .piton-card").get_by_role("button", name="Roll", exact=True))
    t.alice.locator(".roll-dialog [name=dice]").select_option("2d20kh")
    submit(t, 1, 19)
    expect(in_force(t.alice)).to_contain_text(SAVED)
    assert (system_rolls(t), waiting_cards(t)) == ([["alice", 16]], 0)


def test_the_gm_rolls_for_somebody_who_is_away_and_their_late_roll_changes_nothing(table):
    t = with_dialog(table)
    t.dice(3)
    t.gm.press("Roll the rest")
    assert "you can close its window" in t.alice.notifications[-1]
    submit(t, 20)
    expect(in_force(t.alice)).to_contain_text(FAILED)
    assert (system_rolls(t), waiting_cards(t)) == ([["gm", 0], ["alice", 17]], 0)


@pytest.mark.parametrize("rolls", ["while-the-referee-is-gone", "once-it-is-back"])
def test_a_crash_never_rolls_twice(table, rolls):
    t = with_dialog(table)
    if rolls == "once-it-is-back":
        t.gm.reload()
        submit(t, 18, 1)
    else:
        t.gm.close()
        submit(t, 18, 1)
        t.gm.reload()
    expect(in_force(t.alice)).to_contain_text(SAVED, timeout=20_000)
    t.quiet()
    assert (system_rolls(t), t.dice_left, waiting_cards(t)) == ([["alice", 15]], [1], 0)


def test_a_player_who_reloads_is_asked_again(table):
    t = with_dialog(table)
    t.alice.reload()
    submit(t, 18)
    expect(in_force(t.alice)).to_contain_text(SAVED)


def test_only_the_player_who_was_asked_can_answer(table):
    t = with_dialog(table, seats=("gm", "alice", "bob"))
    sent = [entry["payload"] for entry in t.log if entry["kind"] == "emit"]
    asked = next(one["data"] for one in sent if one["type"] == "check")
    data = {"id": asked["id"], "turn": asked["turn"], "result": {"id": f"{asked['turn']}-bob", "total": 30}}
    t.bob.run("(data) => game.socket.emit('module.piton', {type: 'checked', tab: 'bob', data})", data)
    submit(t, 2)
    expect(in_force(t.alice)).to_contain_text(FAILED)


@pytest.mark.parametrize("who", [{"owner": None}, {"data": {"hidden": True}}], ids=["npc", "hidden"])
def test_a_secret_roll_is_not_posted(table, who):
    t = asked_to_save(table, seat="gm", **who)
    answer(t, t.gm, "Roll the save", 20)
    expect(t.gm.locator("#chat-log")).to_contain_text("17 against DC 12")
    expect(t.alice.locator("#chat-log")).not_to_contain_text("against DC")
    assert system_rolls(t) == []


def test_inspiration_rolls_a_failed_save_again(table):
    t = asked_to_save(table, **{"system.attributes.inspiration": True})
    answer(t, t.alice, "Roll the save", 2)
    assert t.position("Ada")[2] == 0
    t.dice(19)
    t.alice.press("Spend inspiration and roll again")
    expect(in_force(t.alice)).to_contain_text(SAVED)
    t.quiet()
    assert (t.position("Ada")[2], t.gm.run("token('Ada').actor.system.attributes.inspiration")) == (60, False)


def test_a_hero_point_replaces_the_outcome(table):
    t = asked_to_save(table, "pf2e", **pathfinder())
    answer(t, t.alice, "Roll the save (+6 against DC 12)", 2)
    assert t.position("Ada")[2] == 0
    reroll(t, 9)
    expect(in_force(t.alice)).to_contain_text(SAVED)
    expect(t.alice.locator("#chat-log")).to_contain_text("Rolled again: 15 in place of 8.")
    t.quiet()
    assert (t.position("Ada")[2], system_rolls(t)) == (60, [["alice", 15]])


def test_a_late_hero_point_waits_for_the_gm(table):
    t = asked_to_save(table, "pf2e", **pathfinder())
    answer(t, t.alice, "Roll the save", 2)
    go(t, "creep")
    reroll(t, 9)
    t.gm.press("Use the reroll")
    assert "Undo what came after" in t.gm.notifications[-1]
    t.gm.click(t.gm.buttons("Undo").last)
    t.gm.press("Use the reroll")
    expect(t.alice.locator("#chat-log")).to_contain_text(SAVED)
    expect(t.gm.buttons("Use the reroll")).to_have_count(0)


def old_school(table, system, terrain, owner="alice"):
    """Ada is before a face on which the d6 cannot succeed."""
    hero = thief(system) | {"_id": uid("Ada"), "ownership": {uid(owner): 3} if owner else {}}
    t = table(tokens=[token("Ada", FOOT, of=hero)], regions=[obstacle(terrain, modifiers="-9")], system=system)
    t.gm.set_setting("piton.gameSaves", True)
    return t


def posted_by(t):
    return t.gm.run("game.messages.filter((one) => one.speaker.actor).map((one) => one.author.name)")


@pytest.mark.parametrize(
    ("system", "die", "working"),
    [
        ("ose", 87, "87 against Climb sheer surfaces, 87 or less on a d100"),
        ("basicfantasyrpg", 80, "80 against Climb Walls, 80 or less on a d100"),
        ("dcc", 7, "12 against DC 12"),
    ],
)
def test_a_thiefs_own_skill_is_rolled_by_the_game_and_redo_keeps_it(table, system, die, working):
    t = old_school(table, system, "wall")
    expect(open_dialog(t.alice)).to_contain_text("the climbing skill is rolled")
    go(t, "double", die)
    expect(in_force(t.alice)).to_contain_text(working)
    t.gm.press("Redo with the same dice")
    go(t, "half", seat=t.gm)
    expect(in_force(t.alice)).to_contain_text(working)
    assert (posted_by(t), t.position("Ada")[2]) == (["alice"], 60)


@pytest.mark.parametrize("system", ["ose", "basicfantasyrpg", "dcc"])
def test_an_old_school_monsters_roll_is_not_posted(table, system):
    t = old_school(table, system, "wall", owner=None)
    go(t, "double", 20, seat=t.gm)
    assert (posted_by(t), t.position("Ada")[2]) == ([], 60)


@pytest.mark.parametrize(
    ("system", "failure", "working"),
    [
        ("ose", (100, 11), "14 against Spells, 15 or more"),
        ("dcc", (1, 11), "15 against DC 12"),
        ("shadowdark", (11,), "14 against DC 12"),
    ],
)
def test_an_old_school_save_is_rolled_by_the_game(table, system, failure, working):
    t = old_school(table, system, "slope")
    scores = {"ose": "scores", "shadowdark": "abilities", "dcc": "abilities"}[system]
    t.gm.run("(path) => token('Ada').actor.update({[path]: 18})", f"system.{scores}.int.value")
    go(t, "double", *failure)
    answer(t, t.alice, "Roll the save", 14)
    expect(in_force(t.alice)).to_contain_text(working)
    assert posted_by(t) == ["alice"] * len(failure)


def at_a_wall(table, system="dnd5e", *others, seats=("gm", "alice"), **sheet):
    """Ada is before a wall of DC 15, to be climbed by the game's own rules."""
    wall = obstacle("wall", rules="skill", dc="15")
    return table(tokens=[token("Ada", FOOT, **sheet), *others], regions=[wall], seats=seats, system=system)


def test_a_bonus_that_the_roll_uses_up_does_not_spoil_the_roll(table):
    def effect(name, **rule):
        return thing(name, "effect", rules=[{"key": "FlatModifier", "selector": "athletics", **rule}])

    effects = effect("Guidance", value=1, removeAfterRoll=True), effect("Kit", value=2, predicate=["action:climb"])
    t = at_a_wall(table, "pf2e", **pathfinder(*effects))
    go(t, "check", 10)
    expect(in_force(t.alice)).to_contain_text("15 against DC 15")
    assert t.position("Ada")[2] > 0
    assert "Guidance" not in [one["name"] for one in t.actor("Ada")["items"]]


def test_each_player_of_a_party_rolls_once_though_one_has_two_tabs(table):
    t = at_a_wall(table, "dnd5e", token("Bo", (4, 3), owner="bob"), seats=("gm", "alice", "bob", "bob/2"))
    t.gm.select("Ada", "Bo")
    go(t, "check", 16, 17, seat=t.gm)
    assert system_rolls(t) == [["alice", 16], ["bob", 17]]


def test_roll_the_rest_goes_on_to_the_top(table):
    t = at_a_wall(table)
    t.alice.set_setting("piton.rollDialog", True)
    go(t, "keep")
    t.dice(20, 20, 20, 20)
    t.gm.press("Roll the rest")
    assert (t.position("Ada")[2], system_rolls(t)) == (60, [["gm", 20]] * 4)


@pytest.mark.parametrize("write", [1, 2, 3])
@pytest.mark.parametrize("who", ["alice", None], ids=["hero", "npc"])
def test_a_referee_killed_at_any_write_rolls_once(table, who, write):
    t = at_a_wall(table, owner=who)
    seat = t.alice if who else t.gm
    button = open_dialog(seat).locator("[data-kind=go][data-option=check]")
    t.skip(2)
    t.dice(16, 1)
    t.gm.crash_at_write(write, after=True, pulses=False)
    seat.click(button)
    expect(t.gm.locator("#chat-log")).to_contain_text("16 against DC 15", timeout=20_000)
    t.quiet()
    assert (t.dice_left, waiting_cards(t)) == ([1], 0)


def test_another_gm_takes_over_a_roll(table):
    t = with_dialog(table, seats=("gm", "alice", "gm2"))
    t.gm.close()
    submit(t, 18, 1)
    expect(in_force(t.alice)).to_contain_text(SAVED, timeout=20_000)
    assert t.dice_left == [1]


def test_a_module_that_changes_a_rolls_message_changes_the_outcome(table):
    t = at_a_wall(table)
    go(t, "check", 12)
    t.dice(18)
    t.alice.run("""async () => {
      const message = game.messages.find((one) => one.flags.dnd5e);
      await message.update({rolls: [JSON.stringify(await new Roll("1d20").evaluate())]});
    }""")
    expect(in_force(t.alice)).to_contain_text("18 against DC 15")
