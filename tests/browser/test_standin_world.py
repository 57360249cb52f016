"""The stand-in's pause, combat, copies, padding, walls, vision and permissions, with no module loaded."""

import pytest
from playwright.sync_api import Error

from tests.browser.harness import light, region, token, wall


@pytest.fixture
def bare(table):
    return lambda tokens=(), **world: table(modules=[], tokens=[token("Ada", (2, 2)), *tokens], **world)


def test_a_pause_reaches_every_tab_and_holds_players(bare):
    t = bare()
    t.gm.pause()
    t.alice.reload()
    t.alice.drag("Ada", (3, 2))
    assert t.position("Ada") == (2, 2, 0)
    t.gm.pause(False)
    t.alice.drag("Ada", (3, 2))
    assert t.position("Ada") == (3, 2, 0)


def test_a_round_is_rewound_with_its_time(bare):
    t = bare()
    t.gm.start_combat("Ada")
    t.gm.next_round()
    t.gm.previous_round()
    assert t.alice.run("[game.combat.round, game.time.worldTime]") == [1, 0]
    t.gm.end_combat()
    assert t.world["combats"] == []


def test_copies_keep_flags_and_padding_shifts_with_no_move(bare):
    orc = token("Orc", (5, 5), owner=None, linked=False, data={"flags": {"world": {"mark": 1}}})
    t = bare([orc], regions=[region("Rug", (2, 2, 1, 1))])
    t.gm.set_status("Orc", "prone")
    t.gm.copy("Orc", (6, 5), "Twin")
    t.gm.resize("Twin", 2)
    assert (t.statuses("Twin"), t.token("Twin")["flags"], t.token("Twin")["width"]) == ({"prone"}, orc["flags"], 2)
    t.gm.duplicate_scene("Copy")
    assert t.token("Copy/Ada")["_id"] == t.token("Ada")["_id"]
    t.clear_log()
    t.gm.set_padding(0.1)
    assert [write["type"] for write in t.writes] == ["Scene"]
    assert (t.position("Ada"), t.position("Copy/Ada")) == ((5, 4, 0), (2, 2, 0))
    assert t.alice.run("[token('Ada').x, region('Rug').bounds.x]") == [500, 500]


def test_walls_stop_only_a_tab_that_views_them(bare):
    t = bare(walls=[wall((5, 0), (5, 9))])
    t.alice.drag("Ada", (8, 2))
    assert t.position("Ada") == (4, 2, 0)
    t.gm.view("Elsewhere")
    t.gm.shove("Ada", (8, 2))
    assert t.position("Ada") == (8, 2, 0)


def test_a_player_sees_what_is_lit_and_in_line_of_sight(bare):
    places = {"Lit": (3, 2), "Walled": (6, 2), "Unlit": (2, 15), "Shrouded": (2, 5), "Invisible": (1, 2)}
    t = bare(
        [token(name, place, owner=None, data={"displayName": 30 * (name == "Lit")}) for name, place in places.items()],
        scene={"tokenVision": True},
        walls=[wall((5, 0), (5, 9))],
        lights=[light((2, 2), 30), light((6, 2), 10), light((2, 5), 5, darkness=True)],
    )
    t.gm.set_status("Invisible", "invisible")
    assert [name for name in places if t.alice.sees(name)] == ["Lit"]
    assert [name for name in places if t.alice.sees_name(name)] == ["Lit"]
    assert all(t.gm.sees(name) for name in places)


@pytest.mark.parametrize(("version", "call"), [(13, "applyRollMode({}, 'roll')"), (14, "applyMode({})")])
def test_the_chosen_roll_mode_gives_the_readers(bare, version, call):
    t = bare(version=version)
    t.gm.set_roll_mode("self")
    assert t.gm.run(f"ChatMessage.{call}") == {"whisper": [t.gm.user_id], "blind": False}


def test_an_assistant_may_be_denied_settings(bare):
    t = bare(assistants=["gm"])
    t.gm.run("game.settings.register('world', 'mood', {scope: 'world'})")
    with pytest.raises(Error, match="lacks permission"):
        t.gm.set_setting("world.mood", "grim")
