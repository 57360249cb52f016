"""What a player's screen must never hold."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, answer, failing, go, obstacle, open_dialog
from tests.browser.harness import light, region, token, uid, wall
from tests.browser.mishaps import TAKEOVER_SECONDS, rolls, state

NAMED = {"displayName": 30}
# What pf2e and DCC do when they deal damage.
ANNOUNCE_DAMAGE = """(name) => {
  const { actor } = token(name);
  const apply = actor.applyDamage.bind(actor);
  actor.applyDamage = async (...args) => {
    await apply(...args);
    await ChatMessage.create({ content: "is hurt", speaker: ChatMessage.getSpeaker({ token: token(name) }) });
  };
}"""


def fault(name):
    return pytest.mark.parametrize((), [pytest.param(id=name)])


def npc(name, place, **data):
    return token(name, place, owner=None, data=NAMED | data)


def trap(chance=50):
    return region("Oubliette", (4, 1, 2, 3), "piton.drop", depth=20, chance=chance)


def readable(t, seat):
    """The seat's chat, windows and notifications, with the source of every message that it may read."""
    public = [message for message in t.messages if not message["whisper"]]
    shown = seat.locator("#chat-log, .application").all_text_contents()
    return json.dumps([public, shown, seat.notifications])


@fault("trap-unjudged")
@pytest.mark.parametrize(("missing", "chance"), [("gm", 50), ("service", 100)])
def test_a_trap_that_cannot_be_judged_is_left_to_the_gm_in_silence(table, private_service, missing, chance):
    service = private_service()
    t = table(service=service, engine=False, tokens=[token("Ada", (3, 2))], regions=[trap(chance)])
    t.gm.close() if missing == "gm" else service.kill()
    t.skip(1)
    t.alice.drag("Ada", (9, 2))
    assert (t.position("Ada"), t.alice.notifications, t.alice.cards.count()) == ((9, 2, 0), [], 0)
    t.gm.reload() if missing == "gm" else service.start()
    t.skip(60)
    assert (t.gm.cards.count(), t.alice.cards.count()) == (1, 0)
    t.dice(*[1] * (chance < 100), 7)
    t.gm.press("Resolve")
    assert t.hp("Ada") == 13


@fault("names-in-earshot")
@pytest.mark.parametrize("gm_views", ["Main", "Elsewhere"])
def test_a_failure_lists_only_those_in_sight_by_the_names_shown(table, gm_views):
    places = {"Guard": (2, 2), "Stalker": (2, 3), "Walled": (4, 8), "Unlit": (20, 2), "Shrouded": (0, 0)}
    cast = [npc(name, place) for name, place in places.items()]
    cast += [npc("Doppelganger", (3, 2), displayName=0, disposition=0), npc("Masked", (3, 4), disposition=-2)]
    t = table(
        tokens=[token("Ada", FOOT, scores=failing("cha")), token("Bo", (1, 4), owner="bob"), *cast],
        regions=[obstacle("wall")],
        scene={"tokenVision": True},
        walls=[wall((0, 7), (9, 7))],
        lights=[light((3, 2), 30), light((4, 8), 10), light((0, 0), 5, darkness=True)],
    )
    t.gm.set_status("Stalker", "invisible")
    assert [name for name in places if t.alice.sees(name)] == ["Guard"]
    t.gm.view(gm_views)
    expect(t.alice.buttons("Help", open_dialog(t.alice))).to_have_text(["Help a creature"])
    go(t, "creep", 6, 10)
    [question] = state(t)["questions"].values()
    assert sorted(field["label"] for field in question["fields"]) == ["Bo", "Guard", "a creature", "a creature"]
    shown = readable(t, t.alice)
    assert [one["name"] for one in cast if one["name"] in shown] == ["Guard"]


@fault("preparing-the-map")
@pytest.mark.parametrize("players", ["offline", "elsewhere", "inactive"])
def test_a_scene_with_no_player_on_it_tells_them_nothing(table, players):
    t = table(tokens=[npc("Ogre", (3, 2))], regions=[trap()], scene={"active": players != "inactive"})
    t.alice.close() if players == "offline" else t.alice.view("Elsewhere")
    t.gm.view("Main")
    t.dice(1, 7)
    t.gm.drag("Ogre", (4, 2))
    assert (t.hp("Ogre"), [bool(message["whisper"]) for message in t.messages], rolls(t)) == (13, [True], [])
    assert [route["sprung"] for route in state(t)["routes"].values()] == [True]
    t.gm.press("Reset the trap")
    assert state(t)["routes"] == {}
    expect(t.gm.buttons("Reset the trap")).to_have_count(0)


def test_a_player_on_an_inactive_scene_is_shown_what_happens_there(table):
    t = table(tokens=[npc("Ogre", (3, 2, 20))], scene={"active": False})
    t.alice.view("Main")
    t.gm.reload()
    t.skip(TAKEOVER_SECONDS)
    t.gm.view("Main")
    t.gm.set_elevation("Ogre", 0)
    expect(t.alice.card).to_contain_text("Ogre Falls 20 ft")


@fault("sprung-in-secret")
def test_a_trap_that_a_hidden_token_sprang_is_in_no_players_dialog(table):
    t = table(tokens=[token("Ada", (3, 2)), npc("Spy", (3, 3), hidden=True)], regions=[trap()])
    before = open_dialog(t.alice).text_content()
    t.dice(1, 7)
    t.gm.drag("Spy", (4, 3))
    assert t.hp("Spy") == 13
    assert (open_dialog(t.alice).text_content(), t.alice.cards.count()) == (before, 0)


@fault("sprung-in-secret")
@pytest.mark.parametrize("version", [13, 14])
def test_a_trap_that_holds_halts_nobody(table, version):
    t = table(version=version, tokens=[token("Ada", (2, 2))], regions=[trap()])
    t.alice.run("() => { window.stops = 0; Hooks.on('stopToken', () => stops++); }")
    t.clear_log()
    t.dice(100)
    t.alice.drag("Ada", (9, 2))
    assert (t.dice_left, t.position("Ada"), t.alice.run("stops")) == ([], (9, 2, 0), 0)
    assert {write["seat"] for write in t.writes if write["type"] == "Token"} == {"alice"}
    t.dice(1, 7)
    t.alice.drag("Ada", (2, 2))
    assert (t.position("Ada"), t.hp("Ada")) == ((5, 2, -20), 13)


@fault("npc-scores")
def test_an_npc_that_shares_a_failure_shows_its_scores_to_the_gm_alone(table):
    orc = token("Orc", (3, 2), owner=None, data=NAMED, scores=dict.fromkeys(failing(), 17) | {"con": 3})
    t = table(tokens=[token("Ada", FOOT, scores=failing("cha")), orc], regions=[obstacle("wall")])
    go(t, "creep", 6, 10, 10)
    expect(t.alice.card).to_contain_text("Orc Shares the failure")
    expect(t.gm.card).to_contain_text("DEX 17")
    assert "DEX 17" not in readable(t, t.alice)


@fault("npc-scores")
def test_an_npcs_question_is_the_gms(table):
    t = table(
        tokens=[token("Orc", FOOT, owner=None, data=NAMED, scores=failing("int"))], regions=[obstacle("overhang")]
    )
    go(t, "creep", 6, 10, name="Orc", seat=t.gm)
    expect(t.alice.card).to_contain_text("Orc Fails")
    expect(t.alice.locator(".piton-question")).to_have_count(0)
    assert t.alice.run("game.modules.get('piton').api.state(token('Orc'))")["trip"] is None
    answer(t, t.gm, "Fall", 4)
    assert t.hp("Orc") == 16


@fault("private-roll")
@pytest.mark.parametrize(("version", "mode"), [(13, "gm"), (14, "blind"), (14, "self")])
def test_a_card_about_the_gms_creatures_follows_the_roll_mode(table, version, mode):
    t = table(version=version, tokens=[token("Ada", (3, 2)), npc("Ogre", (3, 3))], regions=[trap(100)])
    t.gm.set_roll_mode(mode)
    t.dice(7, 5)
    t.gm.drag("Ogre", (4, 3))
    assert (t.hp("Ogre"), t.gm.cards.count(), t.alice.cards.count()) == (13, 1, 0)
    assert (uid("gm2") in t.messages[0]["whisper"]) == (mode != "self")
    t.gm.drag("Ada", (4, 2))
    expect(t.alice.card).to_contain_text("Ada Falls 20 ft")


@fault("system-names-it")
@pytest.mark.parametrize(
    ("data", "public"), [({"hidden": True}, False), ({"displayName": 0}, False), ({}, True)], ids=str
)
def test_the_game_systems_own_message_is_as_secret_as_the_token(table, data, public):
    t = table(tokens=[npc("Assassin", (3, 2, 20), **data)])
    t.gm.run(ANNOUNCE_DAMAGE, "Assassin")
    t.dice(7)
    t.gm.set_elevation("Assassin", 0)
    [message] = [one for one in t.messages if one["content"] == "is hurt"]
    assert (not message["whisper"], "Assassin" in readable(t, t.alice)) == (public, public)
    expect(t.gm.locator(".piton-card")).to_contain_text("Assassin Falls 20 ft")


def test_a_region_that_only_gms_see_is_not_named(table):
    t = table(tokens=[token("Ada", FOOT)], regions=[obstacle("wall") | {"name": "Lich's door", "visibility": 1}])
    expect(open_dialog(t.alice)).to_contain_text("60 ft up")
    shown = readable(t, t.alice)
    go(t, "half", 1)
    assert "Lich" not in shown + readable(t, t.alice)
