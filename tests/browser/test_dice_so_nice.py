"""With Dice So Nice, nothing gives a roll away before its dice land, and play never hangs on them."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, TOP, before, go, open_dialog
from tests.browser.climbers import climber, face, height, press
from tests.browser.harness import region, token
from tests.browser.test_own_rules import at_the_tower
from tests.browser.test_own_rules import press as press_check

# As much of Dice So Nice as Piton meets: it throws the dice that it is given, and those of any message.
DICE_SO_NICE = """() => {
  const air = (window.air = []);
  const toss = (rolls) => new Promise((land) => air.push({ land, dice: rolls.flatMap((roll) => roll.dice) }));
  const landings = new Map();
  game.dice3d = {
    showForRoll: (roll) => toss([roll]),
    waitFor3DAnimationByMessageID: (id) => landings.get(id) ?? new Promise(() => {}),
  };
  Hooks.on("createChatMessage", (message) => {
    if (!message.rolls.length) return;
    const landed = () => landings.delete(message.id) && Hooks.callAll("diceSoNiceRollComplete", message.id);
    landings.set(message.id, toss(message.rolls).then(landed));
  });
  Hooks.on("updateChatMessage", (message, update) => update.rolls && toss(message.rolls));
}"""
FACES = "({ dice }) => dice.flatMap((die) => die.results.map((one) => one.result))"


def with_dice(t):
    for seat in t.seats.values():
        seat.run(DICE_SO_NICE)
    t.clear_log()
    return t


def land(t):
    """Let the dice land in every tab, and return what they showed in all of them."""
    [first, *others] = [
        seat.run(f"window.landing = air.splice(0), landing.flatMap({FACES})") for seat in t.seats.values()
    ]
    assert all(one == first for one in others)
    for seat in t.seats.values():
        seat.run("landing.forEach(({ land }) => land(true))")
    return first


def nothing_is_written(t):
    return [one for one in t.writes if one["type"] != "Setting"] == []


@pytest.mark.quick
def test_nothing_is_written_until_each_die_has_landed_in_turn(table):
    t = with_dice(before(table, "ceiling.cha"))
    t.dice(6, 10, 7, 8)
    t.alice.press("Creep", open_dialog(t.alice))
    for thrown in ([6], [10], [7, 8]):
        assert nothing_is_written(t)
        assert land(t) == thrown
    assert (t.hp("Ada"), t.dice_left) == (45, [])
    expect(t.alice.card).to_contain_text("takes 15 damage")
    assert land(t) == []


def test_a_section_is_added_only_when_the_slowest_tab_has_seen_its_dice(table):
    t = table(tokens=[climber("Ada", (4, 2))], regions=[face()])
    press(t, "Ada", "One check", 10)
    with_dice(t).dice(12)
    t.alice.press("One check")
    t.gm.run("air.pop().land(true)")
    assert nothing_is_written(t)
    t.alice.run("air.pop().land(true)")
    assert (height(t, "Ada"), len(t.messages), land(t)) == (12, 1, [])


def test_dice_that_never_land_hold_up_play_once_and_briefly(table):
    t = with_dice(before(table, "wall.", token("Bo", (4, 3))))
    go_on = "void game.modules.get('piton').api.climb(token(arg), 'half')"
    t.dice(1)
    t.gm.run(go_on, "Ada")
    t.gm.run("air.pop().land(true)")
    t.skip(7)
    assert t.position("Ada") == TOP
    t.dice(1)
    t.gm.run(go_on, "Bo")
    assert height(t, "Bo") == 0
    t.gm.run("air.pop().land(true)")
    assert height(t, "Bo") == 60


@pytest.mark.parametrize("broken", ["() => { throw new Error('No WebGL'); }", "async () => false"])
def test_dice_that_cannot_be_shown_hold_up_nothing(table, broken):
    t = before(table, "wall.")
    t.gm.run(f"() => {{ game.dice3d = {{ showForRoll: {broken} }}; }}")
    go(t, "half", 1)
    assert t.position("Ada") == TOP


def test_others_play_on_and_the_rollers_next_move_waits_its_turn(table):
    pit = region("Pit", (5, 2, 3, 1), "piton.drop", depth=20)
    t = table(tokens=[token("Ada", FOOT), token("Bo", (1, 1))], regions=[pit])
    fall = "void game.modules.get('piton').api.fall(token(arg), 10)"
    t.dice(3)
    t.gm.run(fall, "Bo")
    with_dice(t).dice(7, 2)
    t.alice.drag("Ada", (6, 2))
    t.gm.run(fall, "Ada")
    t.gm.press("Undo")
    assert (t.hp("Bo"), t.hp("Ada"), height(t, "Ada")) == (20, 20, 0)
    assert (land(t), t.hp("Ada"), height(t, "Ada")) == ([7], 13, -20)
    assert (land(t), t.hp("Ada")) == ([2], 11)


def test_walking_off_while_the_dice_roll_does_not_lose_them(table):
    t = with_dice(before(table, "wall."))
    t.dice(1)
    t.alice.press("Half", open_dialog(t.alice))
    t.alice.drag("Ada", (4, 4))
    land(t)
    expect(t.alice.card).to_contain_text("The dice are kept")


def test_the_game_systems_own_dice_land_first(table):
    t = at_the_tower(table, "dnd5e", ["Fighter"])
    t.alice.drag("Fighter", (6, 1))
    press_check(with_dice(t), "One check", 17)
    assert (height(t, "Fighter"), t.alice.locator(".piton-person").count()) == (0, 0)
    assert land(t) == [17]
    assert height(t, "Fighter") > 0


@pytest.mark.parametrize("news", ['"diceSoNiceRollComplete", id', '"diceSoNiceMessageProcessed", id, {}'])
def test_a_check_whose_dice_are_at_rest_is_not_waited_for(table, news):
    t = at_the_tower(table, "dnd5e", ["Fighter"])
    t.alice.drag("Fighter", (6, 1))
    t.gm.run(f"""() => {{
      game.dice3d = {{ waitFor3DAnimationByMessageID: () => new Promise(() => {{}}) }};
      Hooks.on("createChatMessage", ({{ id }}) => Hooks.callAll({news}));
    }}""")
    press_check(t, "One check", 17)
    assert height(t, "Fighter") > 0
