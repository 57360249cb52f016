"""The presets: their falling charts and long jumps, and how a world comes to play by one."""

from fractions import Fraction

import pytest

from piton_engine.house.editor.model import HouseEdit
from piton_engine.house.methods import edit_house
from piton_engine.house.model import HouseRules
from piton_engine.packs import core_pack
from piton_engine.play_methods import Hello, hello
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for
from piton_engine.version import PROTOCOL
from piton_rules.core.rolls.falling_chart import fall_formula
from piton_rules.model.character import Character
from piton_rules.model.place import Drop
from piton_rules.skill.jumps import long_jump
from tests.rules.world import SCORES, World
from tests.skill.towers import pack_of


@pytest.mark.parametrize(
    ("game", "feet", "landing", "damage"),
    [
        ("dnd5e", 9, "hard", ""),
        ("dnd5e", 10, "hard", "1d6"),
        ("dnd5e", 39, "soft", "3d6"),
        ("dnd5e", 500, "hard", "20d6"),
        ("pf2e", 5, "hard", ""),
        ("pf2e", 6, "hard", "3"),
        ("pf2e", 15, "hard", "7"),
        ("pf2e", 25, "soft", ""),
        ("pf2e", 45, "water", "12"),
        ("pf2e", 1499, "hard", "749"),
        ("pf2e", 9000, "hard", "750"),
    ],
)
def test_falling(game, feet, landing, damage):
    assert str(fall_formula(pack_of(game).falling, feet, landing)) == damage


@pytest.mark.parametrize(
    ("game", "depth", "prone"), [("dnd5e", 10, True), ("dnd5e", 5, False), ("pf2e", 10, True), ("pf2e", 5, False)]
)
def test_landing_is_prone_only_if_hurt(game, depth, prone):
    world = World(pack_of(game))
    world.region("pit", 1, drop=Drop(depth))
    world.token("a", 0)
    world.move({"a": (1, 0)})
    assert ([status.condition for status in world.last.statuses], bool(world.hurt)) == (["prone"] * prone, prone)


@pytest.mark.parametrize(
    ("game", "speed", "gap", "run", "expected"),
    [
        ("dnd5e", 30, 16, 10, (16, 16, 0, 1)),
        ("dnd5e", 30, 17, 10, (16, 16, 0, 0)),
        ("dnd5e", 30, 10, 5, (8, 8, 0, 0)),
        ("pf2e", 25, 10, 0, (10, 10, 0, 1)),
        ("pf2e", 30, 15, 10, (15, 25, 0, 1)),
        ("pf2e", 25, 15, 10, (10, 25, 15, Fraction(13, 20))),
        ("pf2e", 25, 20, 10, (10, 25, 15, Fraction(8, 20))),
        ("pf2e", 20, 25, 10, (10, 20, 15, 0)),
        ("pf2e", 25, 15, 5, (10, 10, 0, 0)),
    ],
)
def test_long_jump(game, speed, gap, run, expected):
    character = Character(scores=SCORES | {"str": 16}, checks={"athletics": 7}, speed=speed)
    assert long_jump(pack_of(game).skill.played, character, gap, run) == expected


def greeted(system, rules="", **overlay):
    session = Session(core_pack(), profile_for(""))
    hello(session, Hello(PROTOCOL, system=system, rules=rules, house=HouseRules(overlay=overlay)))
    return session


@pytest.mark.parametrize("game", ["dnd5e", "pf2e"])
def test_the_rule_set_alone_brings_the_game_systems_preset(game):
    assert greeted(game, "skill").pack == pack_of(game)
    assert greeted(game, "skill", falling={"max_dice": 7}).pack == pack_of(game, falling={"max_dice": 7})


def test_pitons_own_chart_stays_under_other_rules_and_in_other_games():
    for session in (greeted("pf2e", "in-six"), greeted("pf2e"), greeted("ose", "skill")):
        assert session.pack.falling == core_pack().falling
    assert greeted("pf2e", "in-six").pack.skill.played == core_pack().skill.pf2e


def test_a_chosen_game_wins_over_the_worlds():
    assert greeted("pf2e", "skill", skill={"game": "dnd5e"}).pack.skill.played == core_pack().skill.dnd5e


def test_a_preset_chooses_the_rule_set_and_takes_the_place_of_the_other():
    session = greeted("dnd5e")
    first = edit_house(session, HouseEdit(do="preset", value="pf2e", rules="in-six"))
    second = edit_house(session, HouseEdit(first.house, do="preset", value="dnd5e", rules="skill"))
    assert (first.rules, second.rules) == ("skill", "skill")
    assert greeted("dnd5e", **second.house.overlay).pack == pack_of("dnd5e")
    assert edit_house(session, HouseEdit(second.house, do="preset", value="equal-passes", rules="in-six")).rules == ""


def test_the_editor_shows_the_preset_that_is_in_play_and_an_edit_keeps_it():
    session = greeted("pf2e", "skill")
    page = edit_house(session, HouseEdit(tab="falling", rules="skill"))
    assert page.house is None
    assert {field.name: field.value for field in page.offer.fields}['["falling", "per_foot"]'] == "0.5"
    edited = edit_house(session, HouseEdit(do="set", place=("falling", "per_foot"), value="0", rules="skill"))
    assert greeted("pf2e", "skill", **edited.house.overlay).pack == pack_of("pf2e", falling={"per_foot": 0})


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("skill", "pf2e", "climb", "feet"), "0", "must cover some distance"),
        (("skill", "pf2e", "climb", "angles", "wall", "plain"), "-3", "from 0 to"),
        (("skill", "game"), "dnd5", "did you mean dnd5e"),
    ],
)
def test_a_bad_house_rule_is_refused(place, value, cause):
    assert cause in edit_house(greeted(""), HouseEdit(do="set", place=place, value=value)).refusal
