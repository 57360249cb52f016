"""The GM's mapping, and the overrides on one actor."""

import pytest

from piton_engine.packs import core_pack
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.actor_forms import ActorForm, override_form
from piton_engine.sheets.catalog import profile_for
from piton_engine.sheets.exports.snapshot import snapshot
from piton_engine.sheets.mapping_form import MappingForm, Survey, mapping_form
from piton_engine.sheets.model import Mapping, Sheet
from piton_engine.sheets.reader import character
from piton_rules.text.errors import BadInputError
from tests.profiles.actors import homebrew

HEALTH = {"hp": "system.vigour.now", "hp_max": "system.vigour.top"}
VALUES = {"str": 8, "str_bonus": -1, "walk": "near"}


def session(system):
    return Session(core_pack(), profile_for(system))


def mapped(**mapping):
    profile = profile_for("homebrew", Mapping(**mapping))
    return character(profile, snapshot(homebrew(), [], profile.reading))


def test_a_mapping_reads_an_unknown_system():
    hero = mapped(paths=HEALTH | {"dex": "system.stats.dexterity", "walk": "system.pace"}, gear=("kit",))
    assert (hero.hp, hero.scores["dex"], hero.bonuses, hero.speed) == (12, 17, {"dex": 3}, 40)
    assert (hero.heavy_armor, [item.name for item in hero.gear]) == ("Plate Armour", ["Torch"])
    assert not mapped(objects=("hero",)).creature


@pytest.mark.parametrize(("abilities", "score"), [("scores", 3), ("modifiers", 16), ("bonuses", 13)])
def test_what_the_ability_fields_hold(abilities, score):
    assert mapped(paths={"str": "system.stats.might"}, abilities=abilities).scores["str"] == score


def test_wounds_that_count_upwards():
    assert mapped(paths=HEALTH | {"hp": "system.stats.might"}, counting="up").hp == 9


def test_a_mapping_changes_only_what_it_names_of_a_known_system():
    reading = profile_for("dnd5e", Mapping(paths={"wis": "system.abilities.san.value"})).reading
    assert (reading.values["wis"], reading.damage_call) == (("system.abilities.san.value",), "dnd5e")


@pytest.mark.parametrize(
    "paths", [{"hp": "ownership.default"}, {"hp": "system.__proto__.x"}, {"hp": "system..x"}, {"luck": "system.luck"}]
)
def test_a_bad_mapping_is_refused(paths):
    with pytest.raises(BadInputError, match=r"mapping\.paths"):
        profile_for("homebrew", Mapping(paths=paths))


def test_the_form_guesses_only_for_a_system_that_is_not_known():
    survey = Survey(stored={"system.health.value": "5", "system.health.max": "9", "system.stats.Dexterity": "9"})
    assert mapping_form(session("homebrew"), MappingForm(survey)).mapping.paths == {
        "dex": "system.stats.Dexterity",
        "hp": "system.health.value",
        "hp_max": "system.health.max",
    }
    assert mapping_form(session("dnd5e"), MappingForm(survey)).mapping == Mapping()


def test_the_form_keeps_what_the_chosen_actor_lacks_and_never_writes_to_a_derived_value():
    stored = Mapping(paths=HEALTH, gear=("kit",))
    draft = mapping_form(session("homebrew"), MappingForm(Survey(derived={"system.total": "3"}), stored))
    choices = {field.name: [choice.value for choice in field.choices] for field in draft.offer.fields}
    assert draft.mapping == stored
    assert (choices["hp"], choices["str"]) == (["", "system.vigour.now"], ["", "system.total"])


def test_overrides_count():
    overrides = {"str": 18, "trained": True, "fly": True, "speed": 45, "size": 1, "dex_bonus": 4}
    hero = character(profile_for("shadowdark"), Sheet("Player", VALUES, overrides=overrides))
    assert (hero.scores["str"], hero.bonuses, hero.skill) == (18, {"str": 4, "dex": 4}, 4)
    assert (hero.trained, hero.fly, hero.speed, hero.size) == ("Set by the GM", True, 45, 1)


def test_spoilt_flags_are_ignored():
    overrides = {"str": 5000, "dex": True, "fly": "yes", "speed": -5, "size": 40, "gear": 1}
    hero = character(profile_for("shadowdark"), Sheet("Player", VALUES, overrides=overrides, form='{"momentum": []}'))
    plain = character(profile_for("shadowdark"), Sheet("Player", VALUES))
    facts = ("scores", "fly", "speed", "size", "form")
    assert [getattr(hero, name) for name in facts] == [getattr(plain, name) for name in facts]


def test_the_override_form_shows_the_sheet_and_reads_what_is_typed():
    sheet = Sheet("Player", VALUES, overrides={"str": 18, "fly": True, "dex": 3})
    draft = override_form(session("shadowdark"), ActorForm("Ada", sheet, {"speed": " 4,5 M", "dex": " "}))
    strength = next(field for field in draft.offer.fields if field.name == "str")
    assert (strength.value, strength.hint) == ("18", "Sheet: 8")
    assert draft.overrides == {"str": 18, "fly": True, "speed": 15}


@pytest.mark.parametrize("text", ["lots", "1001", "2.5"])
def test_a_wrong_override_cannot_be_saved(text):
    draft = override_form(session("dnd5e"), ActorForm("Ada", Sheet("character"), {"con": text}))
    assert draft.overrides is None
    assert draft.offer.lines[0].text.startswith("CON: ")
