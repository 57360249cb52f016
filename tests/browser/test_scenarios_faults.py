"""Tabs that reload, freeze or compete, a service that dies, and people who press things twice or too late."""

import json
import re
import signal
import sys
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.caves import BEYOND, FOOT, answer, conditions, failing, go, held, obstacle, open_dialog
from tests.browser.harness import item, region, token, uid
from tests.browser.mishaps import (
    TAKEOVER_SECONDS,
    decide,
    flags,
    freeze_at_write,
    hold_from_write,
    ledger,
    referee,
    release,
    rolls,
    sprung,
    state,
)

PIT = region("Pit", (4, 1, 2, 3), "piton.drop", depth=20)
TWO_GMS = ("gm", "gm2", "alice")
FAIL = (6, 10)
"""A d6 that misses, then the d20 with which `failing` scores fail."""
ASK = """async ([name, data]) => {
  const { ask } = await import(new URL("modules/piton/scripts/lib/ask-referee.mjs", document.baseURI));
  return ask(name, data).then((result) => ({ result }), (error) => ({ error: error.message }));
}"""
PLAIN = r"could not read|Only a GM|is gone|done already|is not known|Select a token"
both_versions = pytest.mark.parametrize("version", [13, 14])


def scenario(name):
    return pytest.mark.parametrize((), [pytest.param(id=name)])


def by_the_pit(table, **options):
    return table(tokens=[token("Ada", (3, 2), hp=50), token("Bo", (3, 3), hp=50)], regions=[PIT], **options)


def fall_in(t, name="Ada", roll=7):
    """The same roll is scripted many times over, so that judging the fall twice would show as damage."""
    t.dice(*[roll] * 5)
    t.alice.drag(name, (4, t.position(name)[1]))


def with_a_choice(table, *others, name="Ada", **options):
    """Half way up 60 ft, Ada must choose between falling and hanging upside down."""
    t = table(
        tokens=[token(name, FOOT, scores=failing("int"), hp=60), *others], regions=[obstacle("overhang")], **options
    )
    go(t, "creep", *FAIL, name=name)
    assert len(state(t)["questions"]) == 1
    return t


def stuck(table, **options):
    ada = token("Ada", FOOT, scores=failing("int"))
    t = table(tokens=[ada, token("Bo", (2, 8), owner="bob")], regions=[obstacle("choke")], **options)
    t.alice.drag("Ada", BEYOND)
    go(t, "creep", *FAIL)
    assert "stuck" in conditions(t)
    return t


def intent(kind, *names, **more):
    action = {"kind": kind, "tokens": [uid(name) for name in names], **more.pop("action", {})}
    return {"id": "forged", "scene": uid("Main"), "action": action, **more}


def corner(column, row, elevation=0):
    return {"x": column * 100, "y": row * 100, "elevation": elevation, "level": "", "action": "walk"}


def everything_shown(seat):
    return seat.run("[...document.querySelectorAll('#chat-log, .application, #token-hud')].map((one) => one.outerHTML)")


@scenario("hang-and-reload")
@both_versions
def test_a_climb_outlasts_every_tab_and_the_service(table, private_service, version):
    service = private_service()
    wall = obstacle("wall", top=30)
    t = table(version=version, service=service, tokens=[token("Ada", FOOT, speeds={"walk": 60})], regions=[wall])
    t.gm.start_combat("Ada")
    go(t, "creep", 1)
    assert t.position("Ada")[2] == 15
    service.restart()
    t.gm.reload()
    t.alice.reload()
    t.skip(TAKEOVER_SECONDS)
    assert (held(t)["trip"]["done"], t.position("Ada")[2], t.hp("Ada")) == (15, 15, 20)
    open_dialog(t.alice)
    t.dice(4, 4)
    t.alice.press("Let go")
    assert (held(t)["trip"], t.position("Ada")[2], t.hp("Ada"), t.dice_left) == (None, 0, 16, [4])
    expect(t.alice.card).to_contain_text("1d6")


@scenario("second-gm")
@both_versions
def test_only_the_second_gm_is_paired_and_then_each_has_a_service(table, private_service, version):
    t = by_the_pit(table, version=version, seats=TWO_GMS, paired=["gm2"])
    fall_in(t)
    assert (referee(t), t.hp("Ada"), rolls(t)) == (t.gm2, 43, [7])
    t.gm.set_setting("piton.link", private_service().link)
    fall_in(t, "Bo", 5)
    assert (t.hp("Ada"), t.hp("Bo"), rolls(t), len(t.messages)) == (43, 45, [7, 5], 2)
    t.gm.press("Undo")
    assert t.hp("Bo") == 50


@scenario("second-gm")
@both_versions
def test_one_gm_has_two_tabs_and_closes_the_referee(table, version):
    t = by_the_pit(table, version=version, seats=("gm", "gm/2", "alice"))
    fall_in(t)
    assert (t.hp("Ada"), rolls(t)) == (43, [7])
    referee(t).close()
    fall_in(t, "Bo", 5)
    t.skip(TAKEOVER_SECONDS)
    assert (t.hp("Ada"), t.hp("Bo"), rolls(t), len(t.messages)) == (43, 45, [7, 5], 2)


@scenario("second-gm")
def test_the_gm_whose_service_lives_takes_over(table, private_service):
    doomed = private_service()
    t = by_the_pit(table, seats=TWO_GMS, paired={"gm": doomed, "gm2": True})
    assert referee(t) is t.gm
    doomed.kill()
    t.skip(1)
    fall_in(t)
    assert (referee(t), t.hp("Ada"), len(t.messages)) == (t.gm2, 43, 1)


@scenario("woken-tab")
@both_versions
def test_a_referee_that_slept_through_a_fall_applies_nothing(table, version):
    t = by_the_pit(table, version=version, seats=TWO_GMS)
    t.gm.freeze()
    fall_in(t)
    t.skip(TAKEOVER_SECONDS)
    assert t.hp("Ada") == 43
    t.clear_log()
    t.gm.thaw()
    t.skip(TAKEOVER_SECONDS)
    assert (referee(t), t.hp("Ada"), rolls(t)) == (t.gm2, 43, [7])
    assert {write["type"] for write in t.writes} <= {"Setting"}


@scenario("woken-tab")
@both_versions
@pytest.mark.parametrize("arm", [freeze_at_write, hold_from_write], ids=["frozen", "cut-off"])
def test_a_referee_is_replaced_at_each_of_its_writes_and_comes_back(table, version, arm):
    t = by_the_pit(table, version=version, seats=TWO_GMS)
    for nth in count(1):
        first, shown = referee(t), len(rolls(t))
        arm(first, nth)
        fall_in(t)
        if not sprung(t):
            assert nth > 4
            return
        t.skip(TAKEOVER_SECONDS)
        t.clear_log()
        first.thaw()
        if referee(t) is not first:
            assert {write["type"] for write in t.writes if write["seat"] == first.name} <= {"Setting", "Token"}
        release(t)
        t.skip(TAKEOVER_SECONDS)
        decide(t, t.gm)
        assert (nth, t.hp("Ada"), t.position("Ada"), rolls(t)[shown:]) == (nth, 43, (4, 2, -20), [7])
        assert not any(entry["busy"] for entry in ledger(t))
        t.gm.press("Undo")
        assert (nth, t.hp("Ada"), t.position("Ada")) == (nth, 50, (3, 2, 0))


@scenario("woken-tab")
@both_versions
def test_a_move_that_a_woken_tab_goes_on_with_is_put_back(table, version):
    t = by_the_pit(table, version=version, seats=TWO_GMS)
    t.gm.run("() => void Hooks.on('preMoveToken', () => void window.frameElement.seat.tab.freeze())")
    fall_in(t)
    t.skip(TAKEOVER_SECONDS)
    t.gm2.configure("Ada", (20, 10, 0))
    t.clear_log()
    t.gm.thaw()
    assert any((write["seat"], write["type"]) == ("gm", "Token") for write in t.writes)
    assert t.position("Ada") == (20, 10, 0)


@scenario("woken-tab")
def test_a_write_that_arrives_after_the_takeover_overwrites_nothing(table):
    t = table(
        tokens=[token("Ada", (3, 2), hp=50), token("Bo", (4, 8))],
        regions=[PIT, region("Crawl", (5, 8, 2, 1), "piton.passage", size="choke")],
        seats=TWO_GMS,
    )
    hold_from_write(t.gm, 1)
    fall_in(t)
    t.skip(TAKEOVER_SECONDS)
    t.alice.drag("Bo", (9, 8))
    written = (state(t), ledger(t))
    assert uid("Bo") in state(t)["climbers"]
    release(t)
    t.skip(TAKEOVER_SECONDS)
    assert ((state(t), ledger(t)), t.hp("Ada"), rolls(t)) == (written, 43, [7])


@scenario("woken-tab")
@pytest.mark.parametrize(("word", "hp"), [(None, 43), ("Skip", 43), ("Undo", 50)])
def test_damage_that_arrives_after_the_takeover_is_vouched_for(table, word, hp):
    t = table(tokens=[token("Ada", (3, 2, 20), hp=50)], seats=TWO_GMS)
    t.dice(7, 7)
    hold_from_write(t.gm, 3)
    t.alice.set_elevation("Ada", 0)
    t.skip(TAKEOVER_SECONDS)
    expect(t.gm2.buttons("Apply")).to_have_count(1)
    assert t.hp("Ada") == 50
    if word:
        t.gm2.press(word)
    release(t)
    t.skip(TAKEOVER_SECONDS)
    expect(t.gm2.buttons("Apply")).to_have_count(0)
    assert t.hp("Ada") == hp
    if hp < 50:
        t.gm2.press("Undo")
        assert t.hp("Ada") == 50


@scenario("woken-tab")
def test_a_lone_referee_that_wakes_too_late_leaves_the_card_to_the_gm(table):
    t = by_the_pit(table)
    t.gm.freeze()
    fall_in(t)
    t.skip(20)
    assert "did not answer" in t.alice.notifications[-1]
    t.gm.thaw()
    t.skip(TAKEOVER_SECONDS)
    assert t.hp("Ada") == 50
    t.gm.press("Resolve")
    assert (t.hp("Ada"), len(t.messages)) == (43, 1)


def test_a_slow_service_or_game_system_loses_no_action(table, private_service):
    service = private_service()
    t = by_the_pit(table, service=service, seats=TWO_GMS)
    service.process.send_signal(signal.SIGSTOP)
    with t.at_once():
        fall_in(t)
        t.skip(8, await_service=False)
        service.process.send_signal(signal.SIGCONT)
    t.skip(1)
    assert t.hp("Ada") == 43
    slow_down = """() => {
      const { actor } = token("Bo");
      const apply = actor.applyDamage.bind(actor);
      actor.applyDamage = (...args) => new Promise((go) => setTimeout(go, 22000)).then(() => apply(...args));
    }"""
    t.gm.run(slow_down)
    fall_in(t, "Bo", 5)
    t.skip(25)
    assert (referee(t), t.hp("Bo"), t.alice.notifications, len(t.messages)) == (t.gm, 45, [], 2)


def test_a_game_system_that_never_answers_holds_up_nobody_for_long(table):
    t = by_the_pit(table)
    t.gm.run("() => { token('Ada').actor.applyDamage = () => new Promise(() => {}); }")
    fall_in(t)
    fall_in(t, "Bo", 5)
    t.skip(35)
    assert (t.hp("Ada"), t.hp("Bo")) == (50, 45)
    expect(t.gm.buttons("Apply")).to_have_count(1)


@scenario("nobody-home")
@both_versions
@pytest.mark.parametrize(("missing", "why"), [("gm", "GM to be online"), ("service", "cannot reach")])
def test_play_goes_on_and_the_gm_finds_one_card(table, private_service, version, missing, why):
    service = private_service()
    t = by_the_pit(table, version=version, service=service, engine=False)
    t.gm.close() if missing == "gm" else service.kill()
    t.skip(1)
    t.alice.press("Climb", t.alice.hud("Ada"))
    assert why in t.alice.notifications[-1]
    t.alice.drag("Ada", (9, 2))
    assert t.position("Ada") == (9, 2, 0)
    t.alice.drag("Ada", (5, 2))
    t.gm.reload() if missing == "gm" else service.start()
    t.skip(60)
    assert (t.position("Ada"), t.hp("Ada"), len(t.messages)) == ((5, 2, 0), 50, 1)
    expect(t.alice.buttons("Resolve")).to_have_count(0)
    expect(t.gm.buttons("Dismiss", t.gm.card)).to_be_visible()
    t.dice(7, 7)
    t.gm.press("Resolve")
    assert (t.hp("Ada"), t.position("Ada")[2], rolls(t), len(t.messages)) == (43, -20, [7], 1)


@scenario("nobody-home")
@pytest.mark.parametrize("missing", ["gm", "service"])
def test_a_climber_who_drops_to_0_leaves_the_gm_a_card(table, private_service, missing):
    service = private_service()
    cliff = region("Cliff", (5, 0, 1, 10), "piton.climb", bottom=0, top=30)
    t = table(service=service, engine=False, tokens=[token("Ada", (4, 2))], regions=[cliff])
    t.gm.start_combat("Ada")
    t.dice(1)
    t.alice.press("Climb", t.alice.hud("Ada"))
    t.alice.press("Half")
    t.gm.close() if missing == "gm" else service.kill()
    t.skip(1)
    t.alice.run("token('Ada').actor.update({'system.attributes.hp.value': 0})")
    t.skip(60)
    t.gm.reload() if missing == "gm" else service.start()
    t.skip(60)
    assert t.position("Ada")[2] == 15
    t.gm.press("Resolve")
    assert t.position("Ada")[2] == 0
    expect(t.alice.card).to_contain_text("knocked out")


@scenario("nobody-home")
def test_the_gm_dismisses_clears_and_undoes_with_no_service(table, private_service):
    service = private_service()
    t = with_a_choice(table, token("Bo", (2, 8, 20)), service=service, engine=False)
    t.dice(5)
    t.alice.set_elevation("Bo", 0)
    service.kill()
    t.skip(1)
    t.gm.press("Undo")
    assert (t.hp("Bo"), t.position("Bo")) == (20, (2, 8, 20))
    t.gm.press("Dismiss")
    assert state(t)["questions"] == {}
    t.gm.press("Clear all", t.gm.hud("Ada"))
    assert (state(t)["climbers"], t.statuses("Ada")) == ({}, set())
    t.alice.set_elevation("Bo", 0)
    t.gm.press("Dismiss")
    expect(t.gm.buttons("Resolve")).to_have_count(0)
    assert t.hp("Bo") == 20


@scenario("killed-midway")
@both_versions
def test_the_service_dies_before_it_replies(table, private_service, version):
    service = private_service()
    t = by_the_pit(table, version=version, service=service, engine=False)
    service.process.send_signal(signal.SIGSTOP)
    with t.at_once():
        fall_in(t)
        t.skip(0, await_service=False)
        assert len(t.calls("act")) == 1
        service.kill()
    service.start()
    t.skip(TAKEOVER_SECONDS)
    assert (t.hp("Ada"), rolls(t)) == (50, [])
    t.gm.press("Resolve")
    assert (t.hp("Ada"), rolls(t)) == (43, [7])


def after_a_crash(t):
    """The GM sees to whatever cards are left."""
    t.skip(TAKEOVER_SECONDS)
    if t.gm.buttons("Resolve").count():
        t.gm.press("Resolve")
    return decide(t, t.gm)


@scenario("killed-midway")
@both_versions
def test_the_referee_reloads_between_each_two_writes_of_a_fall(table, version):
    t = by_the_pit(table, version=version)
    asked = 0
    for nth in count(1):
        shown = len(rolls(t))
        t.skip(2)
        t.gm.crash_at_write(nth, after=True)
        fall_in(t)
        if t.gm.disarm():
            break
        asked += after_a_crash(t)
        assert (nth, t.hp("Ada"), t.position("Ada"), rolls(t)[shown:]) == (nth, 43, (4, 2, -20), [7])
        t.gm.press("Undo")
        assert (nth, t.hp("Ada"), t.position("Ada"), t.statuses("Ada")) == (nth, 50, (3, 2, 0), set())
    assert 1 < asked < nth - 1


@scenario("killed-midway")
@both_versions
def test_the_referee_reloads_between_each_two_writes_of_an_undo(table, version):
    ada = token("Ada", FOOT, scores=failing("dex"), hp=60)
    t = table(version=version, tokens=[ada], regions=[obstacle("ceiling")])
    for nth in count(1):
        go(t, "creep", *FAIL)
        answer(t, t.gm, "Pass")
        harmed = t.hp("Ada")
        t.skip(2)
        t.gm.crash_at_write(nth, after=True)
        t.gm.buttons("Undo", t.gm.card).first.evaluate("(button) => void setTimeout(() => button.click(), 100)")
        t.quiet()
        crashed = not t.gm.disarm()
        after_a_crash(t)
        if not ledger(t)[-1].get("undone"):
            assert (nth, t.hp("Ada")) == (1, harmed)
            t.gm.click(t.gm.buttons("Undo", t.gm.card).first)
        assert (nth, t.hp("Ada"), t.position("Ada"), t.statuses("Ada")) == (nth, 60, FOOT, set())
        assert (harmed < 60, state(t)["questions"], state(t)["climbers"]) == (True, {}, {})
        if not crashed:
            break
    assert nth > 5


@scenario("killed-midway")
def test_a_lost_item_is_lost_once_and_comes_back_once(table):
    ada = token("Ada", FOOT, scores=failing("wis"), items=[item("Torch", quantity=3)])
    t = table(tokens=[ada], regions=[obstacle("wall")])
    t.gm.run("() => void Hooks.on('updateItem', () => window.frameElement.seat.tab.open())")
    open_dialog(t.alice)
    t.dice(*FAIL)
    t.alice.press("Creep")
    t.skip(TAKEOVER_SECONDS)
    t.gm.run("ChatMessage.deleteDocuments([], { deleteAll: true })")
    t.gm.press("Skip")
    assert t.items("Ada") == {"Torch": 2}
    t.gm.press("Undo")
    assert t.items("Ada") == {"Torch": 3}


@scenario("killed-midway")
def test_undo_says_so_when_it_cannot_tell_what_landed(table):
    t = by_the_pit(table)
    t.gm.run("() => void Hooks.on('updateActor', () => window.frameElement.seat.tab.close())")
    fall_in(t)
    t.alice.run("token('Ada').actor.update({ 'system.attributes.hp.value': 40 })")
    t.gm.reload()
    t.skip(TAKEOVER_SECONDS)
    t.gm.press("Undo")
    assert t.hp("Ada") == 40
    expect(t.gm.card).to_contain_text("cannot tell how much landed")


@scenario("double-click")
@both_versions
def test_owner_and_gm_both_press_an_answer_and_then_reload(table, version):
    t = with_a_choice(table, version=version)
    [key] = state(t)["questions"]
    t.dice(8, 8)
    t.gm.freeze()
    for seat in (t.alice, t.gm):
        seat.press("Fall", seat.card)
    t.gm.thaw()
    t.gm.reload()
    t.alice.reload()
    t.skip(TAKEOVER_SECONDS)
    again = t.alice.run(ASK, ["act", intent("answer", "Ada", action={"question": key, "option": "0"})])
    assert "no longer open" in again["error"]
    assert (t.hp("Ada"), t.dice_left) == (52, [8])
    for seat in (t.alice, t.gm):
        expect(seat.card.locator(".piton-answer")).to_have_text("Fall")
        expect(seat.buttons("upside down")).to_have_count(0)


@scenario("double-click")
def test_two_dialogs_roll_once_and_two_undos_undo_once(table):
    t = table(tokens=[token("Ada", FOOT), token("Bo", (2, 8, 20))], regions=[obstacle("wall")])
    t.dice(5, 1, 1)
    t.alice.set_elevation("Bo", 0)
    t.gm.run("token('Bo').actor.update({ 'system.attributes.hp.value': 3 })")
    for seat in (t.alice, t.gm):
        open_dialog(seat)
    t.gm.freeze()
    for seat in (t.alice, t.gm):
        seat.press("Undo")
        seat.press("Creep")
    t.gm.thaw()
    assert (t.hp("Bo"), t.position("Ada")[2], t.dice_left) == (8, 60, [1])


@scenario("chat-cleared")
@both_versions
def test_an_open_choice_is_still_offered_from_the_hud(table, version):
    t = with_a_choice(table, version=version)
    t.gm.run("ChatMessage.deleteDocuments([], { deleteAll: true })")
    assert t.messages == []
    t.alice.press("Answer the question", t.alice.hud("Ada"))
    t.dice(8)
    t.alice.press("Fall", t.alice.dialog.locator(".piton-question"))
    assert (t.hp("Ada"), state(t)["questions"]) == (52, {})


@scenario("token-gone")
@both_versions
@pytest.mark.parametrize("how", ["deleted", "moved", "deleted-unseen", "moved-unseen"])
def test_a_question_lapses_with_its_token(table, private_service, version, how):
    service = private_service() if "unseen" in how else None
    t = with_a_choice(table, token("Bo", (4, 3)), version=version, service=service, engine=False)
    [key] = state(t)["questions"]
    if service:
        service.kill()
        t.skip(1)
    t.gm.run("token('Ada').delete()") if "deleted" in how else t.gm.configure("Ada", (20, 10, 0))
    if service:
        service.start()
        t.skip(3)
        t.gm.run(ASK, ["act", intent("answer", "Ada", action={"question": key, "option": "0"})])
    assert (state(t)["questions"], state(t)["climbers"]) == ({}, {})
    assert [actor["system"]["attributes"]["hp"]["value"] for actor in t.world["actors"]] == [60, 20]
    expect(t.gm.buttons("upside down")).to_have_count(0)


@scenario("token-gone")
def test_undo_reaches_a_linked_actor_whose_token_was_deleted(table):
    t = by_the_pit(table)
    fall_in(t)
    t.gm.run("token('Ada').delete()")
    t.gm.press("Undo")
    assert t.world["actors"][0]["system"]["attributes"]["hp"]["value"] == 50


@scenario("late-undo")
@both_versions
def test_undo_and_reduce_go_by_the_difference(table, version):
    t = table(version=version, tokens=[token("Ada", (2, 2, 30))])
    t.dice(11)
    t.alice.set_elevation("Ada", 0)
    t.gm.run("token('Ada').actor.update({ 'system.attributes.hp.value': 4 })")
    t.gm.press("Undo")
    assert t.hp("Ada") == 15
    t.gm.run("token('Ada').actor.update({ 'system.attributes.hp.value': 5 })")
    t.dice(18)
    t.alice.set_elevation("Ada", 0)
    for by, left in ((10, 0), (6, 3)):
        t.alice.card.get_by_label("Hit points to reduce").fill(str(by))
        t.alice.press("Reduce", t.alice.card)
        assert t.hp("Ada") == left
    t.gm.press("Undo")
    assert t.hp("Ada") == 5


@scenario("late-undo")
def test_undo_takes_dependent_outcomes_and_questions_and_nothing_else(table):
    t = with_a_choice(table, token("Bo", (2, 8, 20)))
    t.dice(5)
    t.alice.set_elevation("Bo", 0)
    answer(t, t.alice, "Fall", 8)
    t.gm.click(t.gm.buttons("Undo", t.gm.card).last)
    assert (t.hp("Ada"), t.position("Ada")[2], len(state(t)["questions"])) == (60, 30, 1)
    answer(t, t.alice, "Fall", 9)
    t.gm.click(t.gm.buttons("Undo", t.gm.cards.first).first)
    assert (t.hp("Ada"), t.position("Ada"), t.statuses("Ada")) == (60, FOOT, set())
    assert (state(t)["questions"], state(t)["climbers"], t.hp("Bo")) == ({}, {}, 15)


@scenario("late-undo")
def test_a_token_that_has_walked_on_is_not_put_back_on_its_route(table):
    t = table(tokens=[token("Ada", FOOT)], regions=[obstacle("squeeze")])
    t.alice.drag("Ada", BEYOND)
    go(t, "creep", 1)
    t.alice.drag("Ada", (15, 8))
    t.gm.press("Undo")
    t.alice.drag("Ada", (16, 8))
    assert (t.position("Ada"), state(t)["climbers"]) == ((16, 8, 0), {})


def test_lasting_harm_follows_a_linked_actor_and_stays_ended(table):
    t = table(tokens=[token("Ada", FOOT, scores=failing("str"), hp=200)], regions=[obstacle("ceiling")])
    go(t, "creep", *FAIL)
    copy = """() => game.scenes.getName("Elsewhere").createEmbeddedDocuments("Token", [
      { name: "Ada abroad", actorId: token("Ada").actorId, actorLink: true, x: 100, y: 100 }]).then(() => null)"""
    t.gm.run(copy)
    assert conditions(t, "Ada abroad") == ["broken-limb"]
    t.gm.view("Elsewhere")
    t.gm.press("End now", t.gm.hud("Ada abroad"))
    assert (conditions(t), t.statuses("Ada")) == ([], set())
    t.gm.cards.first.get_by_label("Hit points to reduce").fill("1")
    t.gm.press("Reduce", t.gm.cards.first)
    assert conditions(t) == []


@scenario("hidden-assassin")
@both_versions
def test_players_are_shown_nothing_of_a_hidden_token(table, version):
    hidden = {"owner": None, "data": {"hidden": True, "texture": {"src": "practice/art/goblin.svg"}}}
    cast = [token("Assassin above", (2, 8, 20), **hidden), token("Assassin below", (4, 3), **hidden)]
    t = table(version=version, tokens=[token("Ada", FOOT, scores=failing("str")), *cast], regions=[obstacle("wall")])
    t.dice(11)
    t.gm.set_elevation("Assassin above", 0)
    assert (t.hp("Assassin above"), rolls(t)) == (9, [])
    expect(t.alice.cards).to_have_count(0)
    open_dialog(t.alice)
    shown = everything_shown(t.alice)
    t.dice(*FAIL, 1, 3)
    results = t.alice.run(ASK, ["act", intent("go", "Ada", action={"option": "creep"})])
    assert t.hp("Assassin below") == 17
    expect(t.gm.locator("#chat-log")).to_contain_text("Assassin below")
    expect(t.alice.cards).to_have_count(1)
    assert rolls(t) == [*FAIL]
    for kind in ("open", "fall"):
        aimed = intent(kind, "Ada", targets=[uid("Assassin below")], action={"form": {"route": uid("Assassin below")}})
        shown.append(t.alice.run(ASK, ["offer", aimed]))
    shown.append(t.alice.run(ASK, ["act", intent("help", "Ada", id="b", action={"option": uid("Assassin below")})]))
    told = json.dumps([shown, results, everything_shown(t.alice), t.alice.notifications])
    for secret in ("Assassin", "goblin.svg", uid("Assassin below")):
        assert secret not in told


@scenario("hidden-assassin")
def test_a_pit_that_nobody_has_found_is_in_no_players_dialog(table):
    t = table(tokens=[token("Ada", (3, 2))], regions=[region("Oubliette", (4, 1, 2, 3), "piton.drop", depth=25)])
    offered = open_dialog(t.alice).text_content()
    asked = intent("region", "Ada", action={"option": f"{uid('Oubliette')}:{uid('Oubliette')}"})
    assert t.alice.run(ASK, ["offer", asked]) == {"error": "Only a GM can do that."}
    t.gm.run("region('Oubliette').delete()")
    assert open_dialog(t.alice).text_content() == offered


@scenario("forged-request")
@both_versions
def test_a_player_cannot_act_for_others_or_free_their_own_token(table, version):
    t = stuck(table, version=version)
    here, stored, [*_, entry] = t.position("Ada"), state(t), ledger(t)
    mend = {"scene": uid("Main"), "entry": entry["id"], "token": uid("Ada")}
    forgeries = [
        ("act", intent("go", "Bo", action={"option": "creep"})),
        (
            "act",
            intent(
                "moved",
                "Ada",
                paths=[{"token": uid("Bo"), "method": "hud", "corners": [corner(2, 8, 90), corner(2, 8)]}],
            ),
        ),
        ("act", intent("fall", "Ada", action={"gm": True, "form": {"distance": 50}})),
        ("act", intent("end", "Ada", action={"gm": True, "option": "0:stuck"})),
        ("act", intent("wave", "Ada")),
        ("consult", {"method": "act", "params": {}}),
        ("undo", mend),
        ("dismiss", mend),
    ]
    for name, data in forgeries:
        assert "error" in t.alice.run(ASK, [name, data]), data
    for corners in ([corner(*here), corner(*BEYOND)], [corner(*BEYOND), corner(*here)]):
        for how in ({}, {"reached": 0}, {"method": "config"}, {"method": "undo"}):
            path = {"token": uid("Ada"), "method": "dragging", "corners": corners, **how}
            t.alice.run(ASK, ["act", intent("moved", "Ada", paths=[path])])
    t.alice.run("token('Ada').update({ 'flags.piton': { state: '{}', stuck: false } })")
    t.alice.run("token('Ada').actor.deleteEmbeddedDocuments('ActiveEffect', [], { deleteAll: true })")
    t.alice.drag("Ada", BEYOND)
    assert (t.position("Ada"), t.hp("Ada"), t.hp("Bo"), state(t)) == (here, 20, 20, stored)


@scenario("forged-request")
def test_a_malformed_request_gets_a_plain_refusal_and_harms_nothing(table):
    t = by_the_pit(table)
    odd = [None, 7, "text", [], {"toString": 1}]
    path = {"token": uid("Ada"), "method": "hud", "corners": [corner(3, 2, 30), corner(3, 2)]}
    intents = [
        *odd,
        *(intent("go", "Ada") | {key: value} for key in ("scene", "action") for value in odd),
        *(intent("go", "Ada", action={key: value}) for key in ("kind", "tokens") for value in odd),
        *(intent("moved", "Ada", paths=[path | {"corners": value}]) for value in (*odd, odd, [corner(3, 2)])),
        intent("moved", "Ada", paths=[path | {"reached": 9}]),
        intent("go", "Ada", action={"form": {"custom": "é" * 600_000}}),
    ]
    names = ("undo", "reduce", "vouch", "resolve", "consult", "constructor", *odd)
    requests = [(name, data) for name in ("act", "offer") for data in intents]
    requests += [(name, data) for name in names for data in (*odd, {"scene": uid("Main"), "entry": {}, "op": "length"})]
    replies = t.alice.run(f"(requests) => Promise.all(requests.map({ASK}))", requests)
    for request, reply in zip(requests, replies, strict=True):
        assert re.search(PLAIN, reply.get("error", "")), (str(request)[:300], reply)
    types = ("request", "withdraw", "reply", "ping", "pong", "rolled", "roll", "prompt", "log", *odd)
    noise = [*odd, *({"type": kind, "tab": "a", "data": {"id": value}} for kind in types for value in odd)]
    t.alice.run("(noise) => noise.forEach((message) => game.socket.emit('module.piton', message))", noise)
    assert (flags(t), t.messages, len(t.calls("hello"))) == ({}, [], 1)
    fall_in(t)
    assert t.hp("Ada") == 43


@scenario("forged-request")
def test_a_players_own_card_is_resolved_with_the_players_rights(table):
    t = stuck(table)
    card = """(missed) => void ChatMessage.create({
      content: '<div class="piton-card">Press me</div>',
      flags: { piton: { missed, about: "x", by: game.users.activeGM.id } },
    })"""
    for missed in ([json.dumps(intent("fall", "Bo", action={"form": {"distance": 50}}))], "{"):
        t.alice.run(card, missed)
        t.gm.press("Resolve")
        t.gm.press("Dismiss", t.gm.card)
        expect(t.gm.buttons("Resolve")).to_have_count(0)
    assert (t.hp("Bo"), len(t.gm.notifications)) == (20, 2)


AWKWARD = "<img src=x> [[1d6]] @UUID[x] $& {name}"


@scenario("awkward-name")
@both_versions
def test_names_are_shown_as_typed(table, version):
    name, thing, place, user = (f"{AWKWARD} {word}" for word in ("token", "item", "region", "user"))
    ada = token(name, FOOT, scores=failing("int"), items=[item(thing)])
    t = table(version=version, tokens=[ada], regions=[region(place, (5, 2, 2, 1), "piton.passage", size="squeeze")])
    t.gm.run("(name) => game.user.update({ name })", user)
    t.alice.drag(name, BEYOND)
    for text in (name, place):
        expect(t.alice.dialog).to_contain_text(text)
    t.alice.drag(name, (0, 0))
    assert name in t.alice.notifications[-1]
    go(t, "creep", *FAIL, name=name)
    expect(t.gm.buttons("Give back")).to_have_text(f"Give back {thing}")
    t.gm.press("Undo")
    for text in (name, thing, place, f"Undone by {user}"):
        expect(t.alice.card).to_contain_text(text)
    t.gm.press("Clear all", t.gm.hud(name))
    t.gm.close()
    t.alice.drag(name, BEYOND)
    t.gm.reload()
    expect(t.gm.card).to_contain_text(name)
    for seat in (t.gm, t.alice):
        expect(seat.locator("img[src=x], .inline-roll, .content-link")).to_have_count(0)


@scenario("version-gap")
@pytest.mark.parametrize(("protocol", "side"), [(2, "module"), (0, "service")])
def test_another_protocol_names_the_side_to_update(table, private_service, protocol, side):
    patched = f"from piton_engine import version; version.PROTOCOL = {protocol}; import piton_service.__main__"
    t = by_the_pit(table, service=private_service(command=(sys.executable, "-c", patched, "serve")), engine=False)
    t.alice.press("Climb", t.alice.hud("Ada"))
    assert "different versions" in t.alice.notifications[-1]
    t.gm.press("Climb", t.gm.hud("Ada"))
    expect(t.gm.dialog.locator(f"[data-cause*={side}]")).to_be_visible()
    fall_in(t)
    assert (t.hp("Ada"), flags(t), t.calls("act")) == (50, {}, [])


@scenario("version-gap")
@pytest.mark.parametrize(
    "stored",
    [
        {"scene": {"flags": {"piton": {"state": '{"format": 3, "climbers": 5}'}}}},
        {"scene": {"flags": {"piton": {"ledger": {"format": 3, "s0": "not JSON any more"}}}}},
        {"settings": {"piton.harm": {"json": '{"format": 3}'}}},
    ],
    ids=["state", "ledger", "harm"],
)
def test_what_a_newer_piton_stored_is_left_alone(table, stored):
    t = by_the_pit(table, **stored)
    was = flags(t)
    t.clear_log()
    t.alice.press("Climb", t.alice.hud("Ada"))
    assert "Update the Piton module" in t.alice.notifications[-1]
    fall_in(t)
    t.gm.press("Resolve")
    assert "Update the Piton module" in t.gm.notifications[-1]
    assert (t.hp("Ada"), flags(t)) == (50, was)
    assert not any("harm" in write["entries"][0]["_id"] for write in t.writes)
