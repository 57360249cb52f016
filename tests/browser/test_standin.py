"""The stand-in behaves as Foundry is documented to. A probe module watches it; Piton is not loaded."""

from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.browser.harness import actor, level, region, token, uid
from tests.contract import validator

PROBE = Path(__file__).parent / "harness" / "probe"
both_versions = pytest.mark.parametrize("version", [13, 14])


@pytest.fixture
def probe(table):
    return partial(table, modules=[PROBE], tokens=[token("Ada", (1, 1)), token("Orc", (1, 5), owner=None)])


def heard(seat, name):
    return [note[-1] for note in seat.run("heard") if note[0] == name]


def zone(reaction="watch", **options):
    return region("Zone", (3, 1, 1, 1), "probe.zone", reaction=reaction, **options)


def test_start_up_hooks_fire_in_order_and_unknown_members_throw(probe):
    t = probe(version=13, seats=["gm"])
    assert t.gm.run("heard") == [["init"], ["i18nInit"], ["setup"], ["ready"]]
    assert t.gm.run("[typeof canvas.scene.getSurfaces, typeof token('Ada').level]") == ["undefined", "undefined"]
    for guess in ("game.party", "token('Ada').fall", "foundry.utils.guess", "game.users.first"):
        with pytest.raises(Error, match="stand-in does not know"):
            t.gm.run(guess)


def test_a_path_has_an_intermediate_waypoint_for_each_square(probe):
    t = probe(seats=["gm"])
    t.gm.drag("Ada", (4, 1))
    path = "token('Ada').movement.passed.waypoints.map(({x, elevation, intermediate}) => [x, elevation, intermediate])"
    assert t.gm.run(path) == [[200, 0, True], [300, 0, True], [400, 0, False]]
    t.gm.set_elevation("Ada", 10)
    assert t.gm.run(path) == [[400, 5, True], [400, 10, False]]


def test_a_user_is_online_until_their_last_tab_closes(probe):
    t = probe(seats=["alice", "gm", "gm/2"])
    assert t.gm.run("game.user.isActiveGM")
    assert t["gm/2"].run("game.user.isActiveGM")
    t.gm.close()
    assert t.alice.run("game.users.activeGM.name") == "gm"
    t["gm/2"].close()
    assert t.alice.run("game.users.activeGM") is None
    assert heard(t.alice, "userConnected") == [["gm", True], ["gm", False]]


def test_pre_hooks_run_on_the_requester_and_only_a_synchronous_false_vetoes(probe):
    t = probe()
    t.alice.run("Hooks.once('preUpdateActor', async () => false)")
    t.alice.run("token('Ada').actor.update({'system.attributes.hp.value': 7})")
    t.alice.run("Hooks.once('preUpdateActor', () => false)")
    t.alice.run("token('Ada').actor.update({'system.attributes.hp.value': 1})")
    assert t.hp("Ada") == 7
    assert (len(heard(t.gm, "preUpdateActor")), len(heard(t.gm, "updateActor"))) == (0, 1)


def test_updates_merge_expand_dotted_keys_and_skip_what_is_unchanged(probe):
    t = probe(seats=["gm"])
    for value in ({"a": 1, "b.c": 2}, {"d": 3}, {"d": 3}):
        t.gm.run("(value) => canvas.scene.setFlag('probe', 'state', value)", value)
    t.gm.run("canvas.scene.unsetFlag('probe', 'state.a')")
    assert t.gm.run("canvas.scene.getFlag('probe', 'state')") == {"b": {"c": 2}, "d": 3}
    assert [write["depth"] for write in t.writes] == [1, 2, 3]


def test_the_socket_carries_json_and_the_true_sender_to_the_others(probe):
    t = probe()
    t.alice.run("game.socket.emit('module.probe', {far: Infinity, set: new Set([1]), none: undefined})")
    assert heard(t.gm, "socket") == [[{"far": None, "set": {}}, "alice"]]
    assert heard(t.alice, "socket") == []


@both_versions
def test_one_drag_arrives_as_legs_even_where_the_scene_is_not_viewed(probe, version):
    t = probe(version=version, regions=[zone()])
    t.gm.view("Elsewhere")
    t.alice.drag("Ada", (6, 1))
    legs = [(move["leg"], move["x"], move["method"]) for move in heard(t.gm, "moveToken")]
    assert legs == [(0, 250, "dragging"), (1, 350, "dragging"), (2, 600, "dragging")]
    assert len(heard(t.gm, "tokenMoveIn")) == 1
    assert t.gm.run("token('Ada').object") is None


@pytest.mark.parametrize(("reaction", "column"), [("stop", 2.5), ("pause", 2.5), ("late", 6)])
def test_a_move_is_held_only_by_a_synchronous_call(probe, reaction, column):
    t = probe(regions=[zone(reaction)])
    t.alice.drag("Ada", (6, 1))
    assert t.position("Ada") == (column, 1, 0)
    assert len(heard(t.gm, "stopToken")) == (reaction == "stop")


def test_only_the_mover_can_stop_or_resume(probe):
    t = probe(regions=[zone("pause")])
    t.alice.drag("Ada", (6, 1))
    with pytest.raises(Error, match="Only the User that initiated"):
        t.gm.run("token('Ada').stopMovement()")
    t.alice.run("resume()")
    assert t.position("Ada") == (6, 1, 0)


@pytest.mark.parametrize(("version", "x"), [(13, 250), (14, 600)])
def test_move_resolves_at_the_first_checkpoint_or_at_the_end(probe, version, x):
    t = probe(version=version, seats=["gm"], regions=[zone()])
    assert t.gm.run("token('Ada').move({x: 600}, {probe: 'mine'}).then(() => token('Ada')._source.x)") == x
    assert [move["tag"] for move in heard(t.gm, "moveToken")] == ["mine"] * 3


@both_versions
def test_gestures_report_their_method_and_action_and_elevation_lags(probe, version):
    t = probe(version=version, seats=["alice"])
    t.alice.set_elevation("Ada", 30)
    t.alice.step("Ada", dz=-1)
    t.alice.configure("Ada", (2, 2, 10))
    t.alice.paste("Ada", (4, 4))
    t.alice.teleport("Ada", (5, 5, 0))
    t.alice.ctrl_z()
    assert [(move["method"], move["action"], move["shown"]) for move in heard(t.alice, "moveToken")] == [
        ("hud" if version == 14 else "api", "walk", 0),
        ("keyboard", "walk", 30),
        ("config", "displace", 25),
        ("paste", "displace", 10),
        ("api", "displace", 10),
        ("undo", "walk", 0),
    ]
    assert t.position("Ada") == (4, 4, 10)


def test_unlinked_tokens_have_their_own_actors_and_some_tokens_have_none(probe):
    goblin = actor("Goblin", owner=None, hp=9, **{"system.traits.dr.value": ["bludgeoning"]})
    t = probe(seats=["gm"], tokens=[*(token(name, of=goblin, linked=False) for name in "AB"), token("Cart", of=None)])
    t.gm.run("token('A').actor.update({'system.attributes.hp.temp': 1})")
    t.gm.run("token('A').actor.applyDamage([{value: 9, type: 'bludgeoning'}])")
    t.gm.set_status("B", "unconscious")
    assert (t.hp("A"), t.hp("B"), t.world["actors"][0]["system"]["attributes"]["hp"]["value"]) == (6, 9, 9)
    assert (t.statuses("A"), t.statuses("B")) == (set(), {"unconscious", "incapacitated", "prone"})
    assert t.gm.run("token('B').actor.system.attributes.movement.walk") == 0
    assert t.gm.run("token('Cart').actor") is None


def test_a_player_reads_everything_and_writes_only_their_own(probe):
    t = probe()
    t.gm.run("ChatMessage.create({content: 'secret', whisper: [game.user.id], flags: {probe: {}}})")
    assert t.alice.run("game.messages.contents[0].content") == "secret"
    assert t.alice.cards.count() == 0
    for write in (
        "token('Orc').update({x: 0})",
        "token('Orc').actor.toggleStatusEffect('prone')",
        "canvas.scene.setFlag('probe', 'a', 1)",
        "game.settings.set('probe', 'world', 1)",
        "game.messages.contents[0].delete()",
        f"ChatMessage.create({{author: '{uid('gm')}'}})",
    ):
        with pytest.raises(Error, match="lacks permission"):
            t.alice.run(write)


def test_chat_is_stripped_enriched_and_whispered_rolls_leave_a_placeholder(probe):
    t = probe()
    content = '<p onclick="x()" data-a="1">[[1d6]]<svg></svg><script>x()</script></p>'
    script = """async (content) =>
      ChatMessage.create({content, whisper: [game.user.id], rolls: [await new Roll('1d6').evaluate()]})"""
    t.gm.run(script, content)
    assert t.messages[0]["content"] == '<p data-a="1">[[1d6]]</p>'
    expect(t.gm.card.locator(".inline-roll")).to_have_text("1d6")
    expect(t.alice.card).to_contain_text("privately rolled")


@both_versions
def test_the_version_switch(probe, version):
    t = probe(version=version, regions=[zone(heights=(0, 20))])
    facts = """async () => ({
      sender: await game.users.activeGM.query('probe.who', {}) === 'alice',
      topExcluded: !region('Zone').testPoint({x: 350, y: 150, elevation: 20}),
      everySpace: token('Ada').testInsideRegion(region('Zone'), {x: 100, width: 3}),
      levels: canvas.scene.levels?.size === 1,
      durations: 'units' in (await token('Ada').actor.toggleStatusEffect('prone')).duration,
      modes: game.settings.settings.has('core.messageMode'),
    })"""
    assert set(t.alice.run(facts).values()) == {version == 14}


@pytest.mark.parametrize(
    ("system", "shape"), [("bare", [True, True]), ("dnd5e", [True, False]), ("dnd5e6", [False, True])]
)
def test_the_status_container_varies(probe, system, shape):
    t = probe(system=system, seats=["gm"])
    assert t.gm.run("[Array.isArray(CONFIG.statusEffects), Boolean(CONFIG.statusEffects.prone)]") == shape


def test_surfaces_block_a_descent_and_dnd5e_6_marks_who_steps_off(probe):
    both = ["Ground", "Upper"]
    t = probe(
        system="dnd5e6",
        seats=["gm"],
        levels=[level("Ground", 0, 20), level("Upper", 20, 40)],
        tokens=[token("Ada", (1, 1, 25), on="Upper")],
        regions=[
            region("Deck", (0, 0, 3, 3), "defineSurface", heights=(20, 40), on=both),
            region("Floor", (0, 0, 9, 9), "defineSurface", heights=(0, 20), on=both),
        ],
    )
    t.gm.set_elevation("Ada", 0)
    assert (t.position("Ada"), t.statuses("Ada")) == ((1, 1, 20), set())
    t.gm.drag("Ada", (4, 1))
    assert t.statuses("Ada") == {"falling"}
    t.gm.run("token('Ada').plummet()")
    assert (t.position("Ada"), t.token("Ada")["level"], t.statuses("Ada")) == ((4, 1, 0), uid("Ground"), set())
    assert t.messages[0]["rolls"][0]["formula"] == "2d6"


def test_core_behaviours_change_level_and_teleport(probe):
    t = probe(
        seats=["alice"],
        levels=[level("Upper", 20, 40), level("Ground", 0, 20)],
        tokens=[token("Ada", (1, 1, 20))],
        regions=[
            region("Stair", (3, 1, 1, 1), "changeLevel"),
            region("Gate", (3, 4, 1, 1), "teleportToken", destination=f"Scene.{uid('Main')}.Region.{uid('Ledge')}"),
            region("Ledge", (8, 8, 1, 1), heights=(10, 20)),
        ],
    )
    t.alice.drag("Ada", (3, 1))
    assert (t.position("Ada"), t.token("Ada")["level"]) == ((3, 1, 0), uid("Ground"))
    t.alice.drag("Ada", (3, 6))
    assert t.position("Ada") == (8, 8, 10)


@pytest.mark.parametrize(("grid", "centre"), [("square", (150, 150)), ("hex", (150, 144)), ("gridless", (120, 130))])
def test_grids_find_the_centre_of_a_space(probe, grid, centre):
    point = probe(grid=grid, seats=["gm"]).gm.run("canvas.scene.grid.getCenterPoint({x: 120, y: 130})")
    assert (round(point["x"]), round(point["y"])) == centre


def test_a_round_of_combat_moves_world_time_for_everybody(probe):
    t = probe()
    t.gm.start_combat("Orc", "Ada")
    t.gm.next_turn()
    t.alice.next_turn()
    t.gm.advance_time(60)
    t.gm.reload()
    state = "[game.time.worldTime, game.combat.round, game.combat.combatant.name]"
    assert t.gm.run(state) == t.alice.run(state) == [66, 2, "Orc"]


def test_manual_dice_are_asked_for(probe):
    t = probe(seats=["alice"])
    t.alice.set_setting("core.diceConfiguration", {"d20": "manual"})
    t.alice.run("void new Roll('1d20 + 2').evaluate().then((roll) => heard.push(['total', roll.total]))")
    t.alice.dialog.get_by_label("d20").fill("17")
    t.alice.press("Save")
    assert heard(t.alice, "total") == [19]


def test_a_behaviour_sheet_is_built_from_its_schema(probe):
    t = probe(seats=["gm"], regions=[zone()])
    t.gm.sheet("Zone").get_by_label("reaction").select_option("stop")
    t.gm.press("Save")
    assert t.gm.run("region('Zone').behaviors.contents[0].system.reaction") == "stop"
    with pytest.raises(Error, match="not a valid choice"):
        t.gm.run("region('Zone').behaviors.contents[0].update({'system.reaction': 'sing'})")


def test_a_frozen_tab_wakes_to_its_backlog_in_order(probe):
    t = probe()
    t.alice.run("setTimeout(() => heard.push(['timer']), 60_000)")
    t.alice.freeze()
    t.delay(15)
    t.gm.run("Promise.all([1, 2, 3].map((value) => game.settings.set('probe', 'world', value)))")
    t.skip(61)
    assert heard(t.alice, "world") == heard(t.alice, "timer") == []
    t.alice.thaw()
    t.skip(0)
    assert (heard(t.alice, "world"), heard(t.alice, "timer")) == ([1, 2, 3], ["timer"])


@pytest.mark.parametrize(("after", "stored"), [(False, 1), (True, 2)])
def test_a_tab_can_crash_either_side_of_a_write_and_keeps_its_client_settings(probe, after, stored):
    t = probe()
    t.gm.set_setting("probe.client", 5)
    t.gm.crash_at_write(2, after=after)
    t.gm.run(
        "void setTimeout(async () => { for (const n of [1, 2, 3]) await game.settings.set('probe', 'world', n); }, 50)"
    )
    values = "['world', 'client'].map((key) => game.settings.get('probe', key))"
    assert (t.gm.run(values), t.alice.run(values)) == ([stored, 5], [stored, 0])


def test_an_error_in_a_hook_is_caught_by_the_harness(probe):
    t = probe(seats=["gm"])
    t.gm.run("() => { Hooks.on('boom', () => game.nothing); Hooks.callAll('boom'); }")
    with pytest.raises(AssertionError, match=r"game\.nothing"):
        t.verify()


def test_the_harness_scripts_dice_holds_a_frozen_socket_and_checks_frames(probe, service):
    t = probe(seats=["gm"])
    hello, act = (validator(f"{method}.request").schema["examples"][0] for method in ("hello", "act"))
    hello = hello | {"params": hello["params"] | {"key": service.key}}
    connect = """(url) => {
      window.line = new WebSocket(url);
      line.onmessage = ({ data }) => heard.push(['reply', JSON.parse(data).result]);
    }"""
    t.gm.run(connect, f"ws://127.0.0.1:{service.port}/ws")
    send = "(frame) => line.send(JSON.stringify(frame))"
    t.gm.run(send, hello)
    t.dice(20, 6, 3)
    t.gm.freeze()
    t.gm.run(send, act)
    t.page.wait_for_function("controls.dice.length === 1")
    assert len(heard(t.gm, "reply")) == 1
    t.gm.thaw()
    assert (heard(t.gm, "reply")[1]["damage"][0]["amount"], t.dice_left) == (26, [3])
    t.gm.run(send, act | {"params": {}, "method": "offer"})
    with pytest.raises(AssertionError, match=r"offer\.request is broken"):
        t.verify()


@both_versions
def test_the_practice_table_answers_to_a_real_mouse(page, service, version):
    page.route("**/modules/piton/module.json", lambda route: route.fulfill(json={"id": "none"}))
    page.goto(f"{service.url}practice/#key={service.key}")
    gm, player = (page.frame_locator(f"iframe[name={name}]") for name in ("Gamemaster", "Player"))
    expect(gm.locator(".token")).to_have_count(9)
    page.get_by_label("Foundry version").select_option(str(version))
    page.wait_for_function(f"window[1]?.game?.ready && window[1].game.release.generation === {version}")
    player.locator(".token", has_text="Maren").drag_to(player.locator(".token", has_text="Giant"))
    player.locator(".token", has_text="Isolde").click(button="right")
    player.get_by_label("Elevation").fill("15")
    page.keyboard.press("Enter")
    expect(gm.locator(".token", has_text="Isolde")).to_contain_text("+15 ft")
    maren = "(({x, y}) => [x, y])(window[0].canvas.scene.tokens.getName('Maren')._source)"
    assert page.evaluate(maren) == [1000, 200]
    assert page.evaluate("JSON.parse(window[0].frameElement.seat.tab.storage['piton.link'])") == service.link
