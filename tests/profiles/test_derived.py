"""What Pathfinder and D&D work out as they load an actor, in the shapes that their published heroes have."""

import pytest

from piton_engine.house.toml_file import read_text
from piton_engine.sheets.exports.actor import actor_from_json, read_export
from piton_engine.sheets.exports.formulas import worked_out
from tests.profiles import actors as a
from tests.profiles.actors import changed, effect, thing

WORN = {"carryType": "worn", "inSlot": True}
LAND = "@actor.system.movement.speeds.land.value"


def pathfinder(*items, **values):
    """A level 5 dwarf with +3 Strength, +4 Dexterity and a Speed of 20, in no armour."""
    hero = a.pf2e()
    del hero["items"][1]
    return actor_from_json(changed(hero, *items, details__level__value=5, **values), "pf2e")[1]


def ruled(name, *rules, kind="feat", **system):
    return thing(name, kind, rules=list(rules), **system)


def flat(value, selector="athletics", **more):
    return {"key": "FlatModifier", "selector": selector, "value": value} | more


def training(value=1, skill="athletics", **more):
    return {"key": "ActiveEffectLike", "mode": "upgrade", "path": f"system.skills.{skill}.rank", "value": value} | more


def belt(name="Belt", value=1, **equipped):
    usual = {"usage": {"value": "wornbelt"}, "traits": {"value": ["invested"]}}
    return ruled(name, flat(value, type="item"), kind="equipment", equipped=WORN | equipped, **usual)


def armor(*traits, **system):
    return thing("Armor", "armor", equipped=WORN, category="heavy", traits={"value": list(traits)}, **system)


CHOICE = {"key": "ChoiceSet", "flag": "skill", "selection": "athletics"}
BY_LEVEL = "match(when(lte(@actor.level, 4), 1), when(btwn(@actor.level, 5, 6), @actor.level - 1))"
IMPROVISING = ruled("Improviser", flat(BY_LEVEL, "skill-check", type="proficiency"))
ATHLETICS = {
    "a chosen skill": ([ruled("Knack", CHOICE, training(skill="{item|flags.pf2e.rulesSelections.skill}"))], 10),
    "a rank by level": ([ruled("Knack", training("ternary(gte(@actor.level,5),2,1)"))], 12),
    "for want of a feat": ([ruled("Order", training(predicate=[{"not": "feat:other-order"}]))], 10),
    "with that feat": ([ruled("Order", training(predicate=[{"not": "feat:other-order"}])), ruled("Other Order")], 3),
    "too low a level": ([ruled("Knack", training(predicate=[{"gte": ["self:level", 7]}]))], 3),
    "improvising": ([IMPROVISING], 7),
    "training replaces improvising": ([IMPROVISING, ruled("Knack", training())], 10),
    "the better of two items": ([belt(invested=True), belt("Girdle", 2, invested=True)], 5),
    "not invested": ([belt()], 3),
    "not worn": ([belt(invested=True, inSlot=False)], 3),
    "for another action": ([ruled("Wrestler", flat(2, predicate=["action:grapple"]))], 3),
    "frightened": ([ruled("Frightened", flat("-@item.badge.value", "all"), kind="condition", value={"value": 2})], 1),
    "flexible armour": ([armor("flexible", strength=4, checkPenalty=-2)], 3),
    "nonsense": ([ruled("Odd", flat("1d4"), flat([]), flat(1, predicate=[{"gte": 1}]), training({}))], 3),
}


@pytest.mark.parametrize(("items", "bonus"), ATHLETICS.values(), ids=ATHLETICS)
def test_pathfinders_athletics(items, bonus):
    assert pathfinder(*items).checks["athletics"] == bonus


MONK = ruled("Swift", flat("5*floor((@actor.level + 5) / 4)", "land-speed", predicate=[{"not": "self:armored"}]))
UNBURDENED = ruled("Unburdened", {"key": "AdjustModifier", "slug": "armor-speed-penalty", "suppress": True})


@pytest.mark.parametrize(
    ("items", "speed"),
    [
        ([MONK], 30),
        ([MONK, armor(strength=3, speedPenalty=-10)], 15),
        ([armor(strength=4, speedPenalty=-10)], 10),
        ([armor(strength=4, speedPenalty=-10), UNBURDENED], 20),
    ],
)
def test_pathfinders_speed(items, speed):
    assert pathfinder(*items).speed == speed


def test_a_speed_or_a_sense_counts_only_while_its_predicate_holds():
    climbing = {"key": "BaseSpeed", "selector": "climb", "value": LAND, "predicate": ["self:effect:rage"]}
    feat = ruled("Furious", climbing, {"key": "Sense", "selector": "darkvision", "predicate": ["self:effect:rage"]})
    calm, raging = pathfinder(feat), pathfinder(feat, thing("Effect: Rage", "effect"))
    assert (calm.climb, calm.darkvision, raging.climb, raging.darkvision) == (False, False, True, True)


def test_a_companion_gets_its_modifiers_and_size_from_its_feats():
    stronger = {"key": "ActiveEffectLike", "mode": "add", "path": "system.abilities.str.mod", "value": 1}
    grown = pathfinder(ruled("Grown", stronger, {"key": "CreatureSize", "value": 1}))
    assert (grown.bonuses["str"], grown.checks["athletics"], grown.size) == (4, 4, 1)


def test_an_elite_monster_is_two_better():
    monster = changed(a.pf2e() | {"type": "npc"}, skills__athletics__base=14, attributes__adjustment="elite")
    assert actor_from_json(monster, "pf2e")[1].checks["athletics"] == 16


def shoes(name, **equipped):
    return thing(name, "equipment", usage={"value": "wornshoes"}, equipped=WORN | equipped)


@pytest.mark.parametrize(
    ("item", "key", "has"),
    [
        (thing("Wings", "feat"), "wings", True),
        (thing("Wings", "melee"), "wings", False),
        (shoes("Winged Sandals"), "winged-sandals", True),
        (shoes("Winged Sandals", inSlot=False), "winged-sandals", False),
        (shoes("Slippers of Spider Climbing"), "spider-climb", False),
        (thing("Effect: Slippers of Spider Climbing", "effect"), "spider-climb", True),
    ],
)
def test_a_pathfinder_feature_counts_only_when_it_is_in_force(item, key, has):
    assert (key in pathfinder(item).features) is has


def test_training_is_not_put_down_to_effects():
    hero = changed(a.pf2e(), belt(invested=True), skills__athletics__rank=1, details__level__value=5)
    export = read_export(hero, "pf2e")
    assert (export.stored.values["skill"], export.in_play.values["skill"]) == (10, 11)


@pytest.mark.parametrize(("typed", "has"), [("PF2E", True), ("Pathfinder 2e", True), ("D&D 5e", False)])
def test_a_features_game_may_be_typed_by_its_name(typed, has):
    house = read_text(f'[features.glider]\nlabel = "Glider"\nsystem = "{typed}"\nunhurt = true', "house.toml")
    export = read_export(changed(a.pf2e(), thing("Glider", "feat")), "pf2e", pack=house.pack)
    assert ("glider" in export.character().features) is has


def fifth(*items, **values):
    """A dwarf with +3 Strength, +4 Dexterity, -1 Charisma and a speed of 25."""
    return actor_from_json(changed(a.dnd5e(), *items, **values), "dnd5e")[1]


@pytest.mark.parametrize(
    ("flag", "rules", "bonus"),
    [("jackOfAllTrades", "2024", 4), ("remarkableAthlete", "2014", 5), ("remarkableAthlete", "2024", 3)],
)
def test_a_feature_gives_half_proficiency_by_an_effect(flag, rules, bonus):
    gift = effect("Gift", changes=[{"key": f"flags.dnd5e.{flag}", "mode": 5, "value": "true"}])
    of_class = thing("Class", "class", [gift], levels=7, source={"rules": rules})
    assert fifth(of_class).checks["athletics"] == bonus


def test_a_monks_speed_follows_the_classs_scale():
    scale = {"title": "Unarmored Movement", "configuration": {"scale": {"2": {"value": 10}, "6": {"value": 15}}}}
    faster = effect("Faster", "attributes.movement.walk", "@scale.monk.unarmored-movement")
    assert fifth(thing("Monk", "class", [faster], levels=5, advancement={"id": scale})).speed == 35


def test_a_bonus_may_refer_to_a_modifier_and_a_skill_may_use_another_score():
    aura = thing("Aura", "feat", [effect("Aura", "bonuses.abilities.save", "@abilities.str.mod")])
    checks = fifth(aura, skills__ath__ability="dex").checks
    assert (checks["dex"], checks["athletics"]) == (4 + 3, 4)


@pytest.mark.parametrize(
    "formula", ["", "1d4", "1/0", "9**9**9", "@missing", "max()", "open(1)", "(" * 300, "\0", None]
)
def test_a_formula_that_is_not_plain_arithmetic_has_no_value(formula):
    assert worked_out(formula, {}) is None
