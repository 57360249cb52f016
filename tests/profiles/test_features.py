"""Features are found on a sheet by identifier first, and count only while they are in force."""

import pytest

from piton_engine.house.accept import accept
from piton_engine.house.mistakes import PackError
from piton_engine.sheets.exports.actor import read_export
from tests.profiles import actors as a
from tests.profiles.actors import changed, effect, thing

OF_ALL = {"grab-an-edge", "arrest-a-fall"}


def found(actor, **features):
    character = read_export(actor, pack=accept({"features": features} if features else {}).pack).character()
    return {key: one for key, one in character.features.items() if key not in OF_ALL}


def boots(**equipped):
    return thing("Boots", "equipment", slug="daredevil-boots", traits={"value": ["invested"]}, equipped=equipped)


def scroll(spell, carried):
    held = {"equipped": {"carryType": carried}, "spell": {"system": {"slug": spell}}}
    return thing("Scroll", "consumable", slug="scroll-of-1st-rank-spell", category="scroll", **held)


TRANSLATED = thing("Chute féline", "feat") | {"flags": {"babele": {"originalName": "Cat Fall"}}}
CASES = {
    "cat-fall by its slug": (a.pf2e, thing("Katzenfall", "feat", slug="cat-fall"), "cat-fall"),
    "by its original name": (a.pf2e, TRANSLATED, "cat-fall"),
    "by its name": (a.pf2e, thing("CAT  fall", "feat"), "cat-fall"),
    "the slug before the name": (a.pf2e, thing("Cat Fall", "heritage", slug="leaf-leshy"), "leaf-leshy"),
    "gentle-landing by its old slug": (a.pf2e, thing("Feather Fall", "spell", slug="feather-fall"), "gentle-landing"),
    "the spell's effect": (a.pf2e, thing("Spell Effect: Gentle Landing", "effect"), "falls-like-a-feather"),
    "invested boots": (a.pf2e, boots(carryType="worn", invested=True), "daredevil-boots"),
    "boots that are only worn": (a.pf2e, boots(carryType="worn", invested=False), None),
    "stowed boots": (a.pf2e, boots(carryType="stowed", invested=True), None),
    "a scroll in hand": (a.pf2e, scroll("gentle-landing", "held"), "gentle-landing"),
    "a scroll in a pocket": (a.pf2e, scroll("gentle-landing", "worn"), None),
    "an unread scroll": (a.pf2e, scroll("spider-climb", "held"), None),
    "a spell named as a rune": (a.pf2e, thing("Soft Landing", "spell", slug="soft-landing"), None),
    "feather-fall": (a.dnd5e, thing("Federfall", "spell", identifier="feather-fall"), "feather-fall"),
    "another game's feat": (a.dnd5e, thing("Cat Fall", "feat"), None),
}


@pytest.mark.parametrize(("hero", "item", "key"), CASES.values(), ids=CASES)
def test_what_an_item_gives(hero, item, key):
    assert list(found(changed(hero(), item))) == ([key] if key else [])


def test_ranks_and_levels_come_from_the_sheet():
    cat = changed(a.pf2e(), thing("Cat Fall", "feat"), skills={"acrobatics": {"rank": 3}})
    monk = changed(a.dnd5e(), thing("Slow Fall", "feat"), thing("Mönch", "class", identifier="monk", levels=5))
    assert (found(cat)["cat-fall"].rank, found(monk)["slow-fall"].level) == (3, 5)


def test_a_spell_says_which_rules_it_is_from():
    old = thing("Feather Fall", "spell", source={"rules": "2014"})
    assert found(changed(a.dnd5e(), old))["feather-fall"].edition == 2014


def test_the_ring_is_called_by_its_own_name():
    ring = thing("Federring", "equipment", identifier="ring-of-feather-falling", equipped=True, attuned=True)
    assert found(changed(a.dnd5e(), ring))["falls-like-a-feather"].label == "Federring"


def test_house_rules_add_a_feature_or_switch_one_off():
    glide = {"label": "Glide", "names": "Wings of Wax", "unhurt": "yes"}
    assert list(found(changed(a.ose(), thing("Wings of wax", "ability")), glide=glide)) == ["glide"]
    assert list(found(a.dnd5e() | {"effects": [effect("Glide")]}, glide=glide)) == ["glide"]
    assert not found(changed(a.dnd5e(), thing("Glide", "spell")), glide=glide)
    assert not found(changed(a.pf2e(), thing("Cat Fall", "feat")), **{"cat-fall": {"use": "off"}})


def test_only_a_reaction_can_have_a_range():
    with pytest.raises(PackError, match="only a reaction"):
        accept({"features": {"aura": {"label": "Aura", "reach": "9 m"}}})
