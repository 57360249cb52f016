"""The game's own skills and saves, as they are read from exported actors."""

import json

import pytest

from piton_engine.sheets.catalog import profile_for, specs
from piton_engine.sheets.exports.actor import actor_from_json
from piton_rules.model.character import Target
from tests.profiles import actors as a
from tests.profiles.actors import changed, effect, thief, thing


def read(actor, system):
    return actor_from_json(actor, system)[1]


def test_a_dnd5e_hero_adds_proficiency_and_flat_bonuses_but_not_dice():
    cloak = thing("Cloak", "equipment", [effect("Cloak", "bonuses.abilities.save", "+1")], equipped=True)
    belt = thing("Belt", "equipment", [effect("Belt", "abilities.str.value", "21", mode=4)], equipped=True)
    hero = changed(
        a.dnd5e(), thing("Fighter", "class", levels=5), cloak, belt,
        skills={"ath": {"value": 2}, "acr": {"value": 0, "bonuses": {"check": "1d4"}}}, abilities__con__proficient=1,
    )  # fmt: skip
    assert read(hero, "dnd5e").checks == {
        "athletics": 11, "acrobatics": 4, "str": 6, "dex": 5, "con": 5, "int": 0, "wis": 1, "cha": 0,
    }  # fmt: skip


def test_a_dnd5e_monsters_proficiency_follows_its_challenge_rating():
    monster = changed(a.dnd5e() | {"type": "npc"}, details__cr=9, skills__ath__value=1)
    assert read(monster, "dnd5e").checks["athletics"] == 3 + 4


def test_a_pf2e_hero_has_the_best_rank_that_anything_gives_less_the_armours_penalty():
    worn = {"carryType": "worn", "inSlot": True}
    items = [
        thing("Fighter", "class", savingThrows={"fortitude": 2, "reflex": 2, "will": 1}),
        thing("Warrior", "background", trainedSkills={"value": ["athletics"]}),
        thing("Bravery", "feat", subfeatures={"proficiencies": {"will": {"rank": 2}}}),
        thing("Fortress Plate", "armor", equipped=worn, strength=4, checkPenalty=-3),
    ]  # fmt: skip
    hero = a.pf2e()
    del hero["items"][1]
    checks = read(changed(hero, *items, details__level__value=5), "pf2e").checks
    assert checks == {"athletics": 7, "acrobatics": 1, "str": 10, "con": 10, "dex": 13, "int": 9, "wis": 9, "cha": 9}


def test_a_pf2e_monster_has_its_listed_numbers_or_else_its_modifier():
    monster = changed(a.pf2e() | {"type": "npc"}, skills__athletics__base=14, saves={"reflex": {"value": 11}})
    assert read(monster, "pf2e").checks == {"athletics": 14, "acrobatics": 4, "dex": 11}


@pytest.mark.parametrize(
    ("system", "climb", "save"),
    [
        ("ose", Target("Climb sheer surfaces", 87, 100, under=True, called=True), Target("Spells", 15, called=True)),
        ("basicfantasyrpg", Target("Climb Walls", 80, 100, under=True, called=True), Target("Spells", 15)),
        ("dolmenwood", Target("Climb Wall", 4, 6), Target("Spell", 15)),
        ("cairn", None, Target("WIL", 7, under=True)),
    ],
)
def test_an_old_school_sheet_holds_its_own_targets(system, climb, save):
    hero = read(thief(system), system)
    assert (hero.targets.get("climbing"), hero.targets["wis"]) == (climb, save)


def test_only_a_dcc_thief_has_the_climbing_skill():
    assert read(thief("dcc"), "dcc").checks["climbing"] == 3 + 1 + 3 - 2
    warrior = read(changed(thief("dcc"), details__sheetClass="Warrior"), "dcc")
    assert "climbing" not in warrior.checks


@pytest.mark.parametrize(
    "odd", [{"rollTarget": 0}, {"rollTarget": "79 + @lvl"}, {"roll": "2d6"}, {"roll": ""}, {"rollType": "above"}]
)
def test_a_skill_that_is_not_one_die_under_a_number_is_left_out(odd):
    hero = thief("ose")
    hero["items"][-1]["system"] |= odd
    assert read(hero, "ose").targets.keys() == {"int", "wis", "cha"}


@pytest.mark.parametrize("system", specs())
def test_every_calls_arguments_are_a_list_with_its_key_filled_in(system):
    calls = profile_for(system).reading.rolls.values()
    assert all(isinstance(json.loads(call.arguments), list) and "$key" not in repr(call) for call in calls)
