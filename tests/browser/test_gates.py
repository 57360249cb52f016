"""Who may act, what a player may claim, and that what was shown is what is rolled."""

import pytest
from playwright.sync_api import expect

from tests.browser.climbers import climber, face, field, fill, height, open_dialog, tick
from tests.browser.harness import region, token

API = "game.modules.get('piton').api"


def fault(name):
    return pytest.mark.parametrize((), [pytest.param(id=name)])


def cliff(**fields):
    return region("Cliff", (5, 0, 1, 10), "piton.climb", **{"bottom": 0, "top": 60, **fields})


def at_the_cliff(table, **more):
    return table(tokens=[token("Ada", (4, 2))], regions=[cliff()], **more)


def write_flag(seat, name, value):
    seat.run("([name, value]) => void token('Ada').actor.setFlag('piton', name, value)", [name, value])


def edit_cliff(t, **fields):
    t.gm.run("(system) => void region('Cliff').behaviors.contents[0].update({system})", fields)


@fault("dead-climber")
def test_the_dead_are_told_why_until_the_gm_waves_them_through(table):
    t = at_the_cliff(table)
    dialog = open_dialog(t.alice, "Ada")
    t.gm.set_status("Ada", "dead")
    expect(dialog).to_contain_text("Is dead.")
    expect(t.alice.buttons("Creep")).to_have_count(0)
    t.gm.press("Wave through", open_dialog(t.gm, "Ada"))
    assert height(t, "Ada") == 60


@fault("paused-game")
def test_a_player_waits_out_a_pause(table):
    t = at_the_cliff(table)
    dialog = open_dialog(t.alice, "Ada")
    t.gm.pause(True)
    expect(dialog).to_contain_text("The game is paused.")
    assert "paused" in t.alice.run(f"{API}.climb(token('Ada'), 'creep').catch((error) => error.message)")
    t.gm.pause(False)
    t.dice(1)
    t.alice.press("Creep")
    assert height(t, "Ada") == 60


@fault("rewound-round-and-no-way-back")
def test_a_rewound_round_gives_no_more_and_a_climber_can_head_back(table):
    t = at_the_cliff(table)
    t.gm.start_combat("Ada")
    t.dice(1)
    t.alice.press("Half", open_dialog(t.alice, "Ada"))
    t.gm.next_round()
    t.alice.press("Continue")
    for turn in (t.gm.previous_round, t.gm.next_round):
        turn()
        expect(t.alice.buttons("Continue")).to_have_count(0)
    t.alice.press("Head back down", open_dialog(t.alice, "Ada"))
    assert height(t, "Ada") == 30
    t.gm.next_round()
    t.alice.press("Continue")
    assert height(t, "Ada") == 15


@fault("ask-first")
@pytest.mark.parametrize("answer", ["Not a fall", "Dismiss"])
def test_a_token_waits_while_the_gm_is_asked(table, answer):
    pit = region("Pit", (4, 0, 1, 4), "piton.drop", depth=20)
    t = table(tokens=[token("Ada", (2, 2))], regions=[pit], settings={"piton.falls": "ask"})
    t.alice.drag("Ada", (4, 2))
    waiting = t.position("Ada")
    t.alice.drag("Ada", (8, 2))
    assert (t.position("Ada"), t.alice.notifications[-1].endswith("Wait for the GM's answer.")) == (waiting, True)
    t.gm.press(answer)
    t.alice.drag("Ada", (8, 2))
    assert (t.position("Ada"), t.hp("Ada")) == ((8, 2, 0), 20)


@fault("gear-out-of-reach")
def test_what_is_in_hand_is_locked(table):
    scores = dict.fromkeys(("con", "str", "dex", "wis", "cha"), 18) | {"int": 3}
    flags = {"piton": {"overrides": {"holding": True}}}
    t = table(tokens=[token("Ada", (4, 2), scores=scores, flags=flags)], regions=[cliff()])
    t.gm.start_combat("Ada")
    t.dice(6, 10)
    t.alice.press("Half", open_dialog(t.alice, "Ada"))
    t.gm.next_round()
    expect(field(t.alice, "Something in hand")).to_be_checked()
    expect(field(t.alice, "Something in hand")).to_be_disabled()


@fault("free-claims")
def test_a_players_own_form_is_approved_once(table):
    t = table(tokens=[climber("Ada", (4, 2))], regions=[face(top=300)])
    write_flag(t.alice, "form", {"skill": 20})
    t.gm.run("void token('Ada').actor.setFlag('piton', 'form', {momentum: 1})")
    t.gm.reload()
    expect(open_dialog(t.alice, "Ada")).to_contain_text("asked to approve: Climbing skill +20")
    t.alice.press("One check")
    assert height(t, "Ada") == 0
    t.dice(10, 10)
    t.gm.press("Approve")
    t.gm.reload()
    t.alice.press("One check", open_dialog(t.alice, "Ada"))
    assert height(t, "Ada") == 40


@fault("free-claims")
def test_only_the_gms_overrides_count_and_they_beat_the_form(table):
    t = table(tokens=[climber("Ada", (4, 2), linked=False)], regions=[face()])
    open_dialog(t.alice, "Ada")
    write_flag(t.gm, "overrides", {"skill": 2})
    expect(t.alice.buttons("One check")).to_contain_text("1d20+2")
    write_flag(t.alice, "overrides", {"skill": 50, "climb": True})
    write_flag(t.alice, "form", {"skill": 99})
    expect(t.alice.buttons("One check")).to_contain_text("1d20+2")
    t.gm.run("void token('Ada').actor.unsetFlag('piton', 'overrides')")
    expect(t.alice.dialog).to_contain_text("asked to approve: Climbing skill +99")


@fault("approved-elsewhere")
def test_a_request_lapses_and_a_dialog_closes_when_the_token_walks_off(table):
    t = table(tokens=[token("Ada", (4, 2))])
    t.alice.press("Creep", open_dialog(t.alice, "Ada"))
    open_dialog(t.alice, "Ada")
    t.alice.drag("Ada", (9, 9))
    expect(t.alice.dialogs).to_have_count(0)
    t.gm.press("Approve")
    expect(t.alice.card).to_contain_text("the request lapses")
    expect(t.alice.dialogs).to_have_count(0)
    assert t.position("Ada") == (9, 9, 0)


def test_an_approval_of_what_has_changed_shows_the_new_offer(table):
    t = at_the_cliff(table)
    open_dialog(t.alice, "Ada")
    tick(t.alice, "Braced")
    t.alice.press("Creep")
    edit_cliff(t, angle="ceiling")
    t.gm.press("Approve")
    expect(t.alice.dialog).to_contain_text("Ceiling")
    assert height(t, "Ada") == 0


@fault("stale-dialog")
def test_an_open_dialog_follows_the_world(table):
    t = at_the_cliff(table)
    open_dialog(t.alice, "Ada")
    fill(t.alice, "Anything else", "gale -1")
    creep = t.alice.buttons("Creep")
    expect(creep).to_contain_text("3 in 6")
    edit_cliff(t, angle="overhang")
    expect(creep).to_contain_text("2 in 6")
    write_flag(t.gm, "overrides", {"trained": True})
    expect(creep).to_contain_text("3 in 6")
    t.gm.run("void token('Ada').parent.update({'environment.darknessLevel': 1})")
    expect(creep).to_contain_text("2 in 6")
    t.gm.set_setting("piton.rules", "progress")
    expect(t.alice.buttons("One check")).to_be_visible()


@fault("stale-dialog")
def test_a_press_that_crosses_a_change_rolls_nothing(table):
    t = at_the_cliff(table)
    open_dialog(t.alice, "Ada")
    t.alice.freeze()
    edit_cliff(t, angle="ceiling")
    t.alice.press("Creep")
    t.alice.thaw()
    assert (t.messages, "Things have changed" in t.alice.notifications[-1]) == ([], True)
    expect(t.alice.buttons("Creep")).to_contain_text("1 in 6")
