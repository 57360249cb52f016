"""Icons follow the state, an actor has one token in play, and what the referee missed is made up."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, go, obstacle
from tests.browser.harness import actor, token, uid
from tests.browser.mishaps import TAKEOVER_SECONDS, rolls, state
from tests.browser.test_scenarios_faults import PIT, by_the_pit, scenario

CLIMBING = {"piton-climbing"}
ABROAD = """() => void game.scenes.getName("Elsewhere").createEmbeddedDocuments("Token", [
  { name: "Ada abroad", actorId: token("Ada").actorId, actorLink: true, x: 100, y: 100 }])"""


def hanging(table, *others, linked=True, **options):
    """Ada is 15 ft up the cliff."""
    t = table(tokens=[token("Ada", FOOT, linked=linked), *others], regions=[obstacle("wall")], **options)
    t.gm.start_combat("Ada")
    go(t, "half", 1)
    assert (t.position("Ada")[2], t.statuses("Ada")) == (15, CLIMBING)
    return t


def activate(t, scene):
    t.gm.run("(name) => void game.scenes.getName(name).activate()", scene)


@scenario("old-scene")
@pytest.mark.parametrize("reloaded", [False, True])
def test_a_token_left_hanging_on_an_old_scene_is_out_of_play(table, reloaded):
    t = hanging(table)
    t.gm.run(ABROAD)
    assert t.statuses("Ada") == CLIMBING
    activate(t, "Elsewhere")
    assert t.statuses("Ada") == set()
    t.gm.set_status("Ada", "unconscious")
    if reloaded:
        t.gm.reload()
        t.skip(TAKEOVER_SECONDS)
    assert (t.hp("Ada"), t.position("Ada")[2], CLIMBING & t.statuses("Ada")) == (20, 15, set())
    t.gm.set_status("Ada", "unconscious", False)
    activate(t, "Main")
    assert t.statuses("Ada") == CLIMBING


def test_the_token_in_play_is_where_the_players_are(table):
    t = hanging(table)
    t.gm.run(ABROAD)
    t.gm.drag("Ada abroad", (2, 2))
    assert t.statuses("Ada") == CLIMBING
    t.alice.view("Elsewhere")
    t.alice.set_status("Ada", "dead")
    assert (t.statuses("Ada"), t.hp("Ada")) == ({"dead"}, 20)


def test_a_duplicated_scene_does_not_double_a_fall(table):
    t = hanging(table)
    t.gm.duplicate_scene("Copy")
    t.dice(4, 4)
    t.gm.set_status("Ada", "unconscious")
    assert (t.hp("Ada"), t.position("Main/Ada")[2], CLIMBING & t.statuses("Ada")) == (16, 0, set())


@scenario("copied-token")
@pytest.mark.parametrize("scene", [None, "Elsewhere"])
def test_a_copy_of_a_climber_is_not_climbing(table, scene):
    t = hanging(table, linked=False)
    t.gm.copy("Ada", (1, 8, 0), "Twin", scene=scene)
    assert (t.statuses("Ada"), t.statuses("Twin")) == (CLIMBING, set())


def test_the_icon_follows_a_change_of_shape_and_comes_back_when_deleted(table):
    t = hanging(table, actors=[actor("Ape")])
    [icon] = t.actor("Ada")["effects"]
    t.gm.run("(actorId) => void token('Ada').update({ actorId })", uid("Ape"))
    assert {one["name"]: one["effects"] for one in t.world["actors"]} == {"Ape": [icon], "Ada": []}
    t.alice.run("void token('Ada').actor.effects.contents[0].delete()")
    assert t.actor("Ada")["effects"] == [icon]


@pytest.mark.parametrize("what", ["token('Ada')", "token('Ada').parent"])
def test_the_icon_goes_with_the_token_or_its_scene(table, what):
    t = hanging(table)
    t.gm.run(f"void {what}.delete()")
    assert t.world["actors"][0]["effects"] == []


@scenario("missed-knock-out")
@pytest.mark.parametrize("how", ["closed", "unresponsive", "own-write", "player-left"])
def test_a_climber_knocked_out_during_a_reload_falls(table, how):
    t = hanging(table)
    t.dice(4, 4)
    if how == "own-write":
        t.gm.crash_at_write(1, after=True, reload=False)
        t.gm.run("void token('Ada').actor.toggleStatusEffect('unconscious')")
    else:
        t.gm.freeze() if how == "unresponsive" else t.gm.close()
        t.alice.set_status("Ada", "unconscious")
    if how == "player-left":
        t.alice.close()
    t.gm.reload()
    t.skip(60)
    assert (t.position("Ada")[2], t.hp("Ada"), t.dice_left) == (0, 16, [4])
    expect(t.gm.buttons("Resolve")).to_have_count(0)


@scenario("missed-knock-out")
def test_a_flier_knocked_out_during_a_reload_falls(table):
    t = table(tokens=[token("Bat", (2, 2, 30), speeds={"fly": 30})])
    t.gm.freeze()
    t.alice.set_status("Bat", "unconscious")
    t.gm.reload()
    t.skip(TAKEOVER_SECONDS)
    assert (t.position("Bat")[2], len(rolls(t))) == (0, 1)


def test_a_knock_out_that_the_gm_undid_is_not_made_up(table):
    t = hanging(table)
    t.gm.set_status("Ada", "unconscious")
    t.gm.press("Undo")
    t.gm.reload()
    t.skip(TAKEOVER_SECONDS)
    assert (t.position("Ada")[2], t.hp("Ada")) == (15, 20)


def test_a_missed_turn_offers_continue(table):
    t = hanging(table)
    t.gm.crash_at_write(1, after=True)
    t.gm.run("void game.combat.nextRound()")
    t.skip(TAKEOVER_SECONDS)
    expect(t.alice.buttons("Continue", t.alice.dialog)).to_be_visible()


@pytest.mark.parametrize("change", ["delete()", "update({ x: 2000, elevation: 0 })"])
def test_a_climber_deleted_or_moved_unseen_is_off_the_cliff(table, change):
    t = hanging(table)
    t.gm.crash_at_write(1, after=True)
    t.gm.run(f"void token('Ada').{change}")
    t.skip(TAKEOVER_SECONDS)
    assert (state(t)["climbers"], t.world["actors"][0]["effects"]) == ({}, [])


@scenario("card-deleted")
def test_a_deleted_resolve_card_comes_back_until_it_is_settled(table):
    t = by_the_pit(table)
    t.gm.close()
    t.alice.drag("Ada", (4, 2))
    t.alice.drag("Bo", (4, 3))
    t.alice.run("void game.messages.filter((one) => one.isOwner).map((one) => one.delete())")
    t.gm.reload()
    t.skip(TAKEOVER_SECONDS)
    t.gm.run("ChatMessage.deleteDocuments([], { deleteAll: true })")
    expect(t.gm.buttons("Resolve")).to_have_count(2)
    t.gm.press("Dismiss", t.gm.cards.filter(has_text="Bo may"))
    t.dice(7)
    t.gm.press("Resolve")
    assert (t.hp("Ada"), t.hp("Bo"), len(t.messages)) == (43, 50, 1)


@scenario("undone-while-down")
@pytest.mark.parametrize("missing", ["gm", "service"])
def test_the_card_for_a_move_that_was_taken_back_lapses(table, private_service, missing):
    service = private_service()
    t = table(tokens=[token("Ada", (2, 8, 30)), token("Bo", (3, 3))], regions=[PIT], service=service, engine=False)
    t.gm.close() if missing == "gm" else service.kill()
    t.skip(1)
    t.alice.set_elevation("Ada", 0)
    t.alice.ctrl_z()
    t.alice.drag("Bo", (4, 3))
    t.alice.ctrl_z()
    t.alice.drag("Bo", (1, 3))
    t.gm.reload() if missing == "gm" else service.start()
    t.skip(60)
    assert (t.messages, t.position("Ada"), t.position("Bo")) == ([], (2, 8, 30), (1, 3, 0))


@scenario("undone-while-down")
def test_resolve_charges_nothing_for_a_token_that_was_raised_again(table):
    t = table(tokens=[token("Ada", (2, 8, 30))])
    t.gm.close()
    t.alice.set_elevation("Ada", 0)
    t.gm.reload()
    t.skip(TAKEOVER_SECONDS)
    t.gm.configure("Ada", (3, 8, 30))
    t.gm.press("Resolve")
    assert (t.messages, t.hp("Ada"), t.position("Ada")) == ([], 20, (3, 8, 30))
