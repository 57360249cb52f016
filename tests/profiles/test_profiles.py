"""Each profile, on invented actors. The cases are the places where a sheet does not mean what it seems to."""

import re
import tomllib
from pathlib import Path

import pytest

from piton_engine.sheets.catalog import laid_over_generic, profile_for
from piton_engine.sheets.exports.actor import actor_from_json
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.profile import Profile
from piton_engine.sheets.reader import character
from tests.profiles import actors as a
from tests.profiles.actors import HEROES, changed, creature, effect, thing


def read(actor, system=None):
    return actor_from_json(actor, system)[1]


@pytest.mark.parametrize(
    ("system", "bonuses", "speed", "assumed"),
    [
        ("dnd5e", (3, 4), 25, ""),
        ("pf2e", (3, 4), 20, "con str dex int wis cha"),
        ("ose", (2, 3), 30, ""),
        ("shadowdark", (3, 4), None, ""),
        ("dcc", (2, 3), 20, "wis"),
        ("dolmenwood", (2, 3), 20, ""),
        ("basicfantasyrpg", (2, 3), 20, ""),
        ("cairn", (None, None), None, "con int wis cha"),
    ],
)
def test_hero(system, bonuses, speed, assumed):
    hero = read(HEROES[system]())
    assert (hero.scores["str"], hero.scores["dex"]) == (16, 18)
    assert (hero.bonuses.get("str"), hero.bonuses.get("dex")) == bonuses
    assert (hero.speed, hero.assumed) == (speed, tuple(assumed.split()))
    assert hero.hp == (12 + 16 if system == "cairn" else 12)
    assert hero.heavy_armor
    assert hero.backpack
    assert [item.name for item in hero.gear] == ["Torch"]
    assert not any((hero.holding, hero.trained, hero.climb, hero.fly, hero.hover, hero.feather_fall))


def ring(**system):
    return thing("Ring of Feather Falling", "equipment", attunement="required", **system)


def feat(*effects):
    return thing("Gift", "feat", effects)


def boots(**system):
    return thing("Boots", "equipment", [effect("Wings", "attributes.movement.fly", "30", 4)], **system)


HELD = {"carryType": "held", "handsHeld": 1}
CASES = {
    "equipped weapons are not in hand": (changed(a.dnd5e(), thing("Axe", "weapon", equipped=True)), "holding", ""),
    "a known spell is not in effect": (
        changed(a.dnd5e(), thing("Feather Fall", "spell", [effect("Feather Fall", transfer=False)])),
        "feather_fall",
        False,
    ),
    "under feather fall": (a.dnd5e() | {"effects": [effect("Feather Fall")]}, "feather_fall", True),
    "a disabled effect": (a.dnd5e() | {"effects": [effect("Feather Fall", disabled=True)]}, "feather_fall", False),
    "an attuned ring": (changed(a.dnd5e(), ring(equipped=True, attuned=True)), "feather_fall", True),
    "an unattuned ring": (changed(a.dnd5e(), ring(equipped=True, attuned=False)), "feather_fall", False),
    "immune to falling": (changed(a.dnd5e(), traits__ci__value=["prone", "falling"]), "feather_fall", True),
    "metres": (changed(a.dnd5e(), attributes__movement={"walk": "7.5", "units": "m"}), "speed", 25),
    "miles": (changed(a.dnd5e(), attributes__movement={"walk": 4, "units": "mi"}), "speed", None),
    "dnd5e 6 speeds": (changed(a.dnd5e(), attributes__movement__speeds={"fly": "50"}), "fly", True),
    "a speed of '0'": (changed(a.dnd5e(), attributes__movement__fly="0"), "fly", False),
    "a bonus to the species' speed": (
        changed(a.dnd5e(), feat(effect("Fleet", "attributes.movement.walk", "+10"))),
        "speed",
        35,
    ),
    "a climb speed by formula": (
        changed(a.dnd5e(), feat(effect("Scale", "attributes.movement.climb", "@attributes.movement.speed", 4))),
        "climb",
        True,
    ),
    "worn boots": (changed(a.dnd5e(), boots(equipped=True)), "fly", True),
    "packed boots": (changed(a.dnd5e(), boots(equipped=False)), "fly", False),
    "temporary hit points": (changed(a.dnd5e(), attributes__hp__temp=5), "hp", 17),
    "athletics": (changed(a.dnd5e(), thing("Fighter", "class", levels=5), skills__ath__value=2), "skill", 9),
    "huge": (changed(a.dnd5e(), traits__size="huge"), "size", 2),
    "a vehicle": (a.dnd5e() | {"type": "vehicle"}, "creature", False),
    "pf2e knows hands": (changed(a.pf2e(), thing("Lamp", "equipment", equipped=HELD)), "holding", "Lamp"),
    "pf2e gentle landing": (
        changed(a.pf2e(), thing("x", "effect", slug="effect-gentle-landing")),
        "feather_fall",
        True,
    ),
    "pf2e climb speed": (
        changed(a.pf2e(), attributes__speed__otherSpeeds=[{"type": "swim", "value": 5}, {"type": "climb", "value": 9}]),
        "climb",
        True,
    ),
    "pf2e granted training": (
        changed(a.pf2e(), thing("Miner", "background", trainedSkills={"value": ["athletics"]})),
        "trained",
        "Athletics",
    ),
    "a blank OSE score": (changed(a.ose(), scores__con__value=0), "assumed", ("con",)),
    "an OSE thief": (changed(a.ose(), thing("Scale (CS)", "ability")), "trained", "Scale (CS)"),
    "a lit torch": (changed(a.shadowdark(), thing("Lamp", "Basic", light={"active": True})), "holding", "Lamp"),
    "a light spell": (changed(a.shadowdark(), thing("Light", "Effect", light={"active": True})), "holding", ""),
    "a range word": (changed(a.shadowdark(), move="doubleNear"), "speed", 60),
    "every DCC hero has the skill": (changed(a.dcc(), skills__climbSheerSurfaces__value="0"), "skill", 2),
    "a DCC thief": (changed(a.dcc(), details__sheetClass="Thief", skills__climbSheerSurfaces__value="+5"), "skill", 5),
    "climb wall": (
        changed(a.dolmenwood(), extraSkills=[{"id": "stealth"}, {"id": "climbWall"}]),
        "trained",
        "Climb Wall",
    ),
    "no hit points": (changed(a.basicfantasyrpg(), hitPoints={"value": None, "max": None}), "hp", None),
    "Cairn's stand-ins": (a.cairn(), "scores", {"con": 16, "str": 16, "dex": 18, "int": 7, "wis": 7, "cha": 7}),
}


@pytest.mark.parametrize(("actor", "fact", "expected"), CASES.values(), ids=CASES)
def test_fact(actor, fact, expected):
    assert getattr(read(actor), fact) == expected


@pytest.mark.parametrize("system", ["dnd5e", "ose", "shadowdark", "dcc", "dolmenwood", "cairn"])
def test_armour_that_is_not_worn_is_only_gear(system):
    actor = HEROES[system]()
    armour = next(item for item in actor["items"] if item["type"].lower() in ("armor", "equipment"))
    armour["system"] |= {"equipped": False, "quantity": {"value": 1} if system == "ose" else 1}
    hero = read(actor)
    assert not hero.heavy_armor
    assert armour["name"] in [item.name for item in hero.gear]


@pytest.mark.parametrize(("system", "kind"), [("dnd5e", "npc"), ("ose", "monster"), ("basicfantasyrpg", "monster")])
def test_a_monster_cannot_lose_its_bite(system, kind):
    monster = HEROES[system]() | {"type": kind, "items": [thing("Bite", "weapon", type={"value": "simpleM"})]}
    assert read(monster).gear == ()


def test_an_equipped_weapon_cannot_drop_out_of_the_pack():
    hero = read(changed(a.dnd5e(), thing("Axe", "weapon", equipped=True), thing("Gone", "loot", quantity=0)))
    assert {item.name: item.held for item in hero.gear} == {"Torch": False, "Axe": True}


def test_pf2e_modifiers_are_built_from_boosts():
    ancestry = {"0": {"value": ["con"]}, "1": {"value": ["str", "dex"], "selected": "str"}, "2": {"value": []}}
    items = [
        thing("Dwarf", "ancestry", boosts=ancestry, flaws={"0": {"value": ["cha"]}}),
        thing("Miner", "background", boosts={"0": {"value": ["str", "wis"], "selected": "str"}}),
        thing("Fighter", "class", keyAbility={"value": ["str", "dex"], "selected": "str"}),
    ]
    boosts = {"1": ["str", "dex"], "5": ["str", "dex"], "10": ["str", "dex"]}
    hero = creature("character", items, build={"attributes": {"boosts": boosts}}, details={"level": {"value": 5}})
    assert read(hero).bonuses == {"con": 1, "str": 4, "dex": 2, "int": 0, "wis": 0, "cha": -1}
    assert read(changed(hero, details__level__value=10)).bonuses["str"] == 5


@pytest.mark.parametrize(("system", "score", "bonus"), [("basicfantasyrpg", 19, 0), ("ose", 19, 3), ("dcc", 24, 6)])
def test_bonuses_past_the_usual_range(system, score, bonus):
    assert character(profile_for(system), Sheet("character", {"str": score})).bonuses == {"str": bonus}


@pytest.mark.parametrize(
    ("note", "climb", "fly"),
    [
        ("10 Fly 60 (10)", False, True),
        ("180' (60') FLYING", False, True),
        ("30, climb 20", True, False),
        ("40, cannot fly", False, False),
        ("Fly 0", False, False),
        ("30 (as a butterfly)", False, False),
    ],
)
def test_speeds_in_free_text(note, climb, fly):
    monster = character(profile_for("basicfantasyrpg"), Sheet("monster", {"walk": note}))
    assert (monster.climb, monster.fly) == (climb, fly)


def test_speeds_survive_a_condition_that_zeroes_them():
    values = {"walk": 0, "climb": 0, "fly": 0, "race_walk": "30", "own_climb": "20"}
    spell = {"ActiveEffect": {"name": ("Fly",), "fly": ("60",)}}
    hero = character(profile_for("dnd5e"), Sheet("character", values, spell, ("restrained", "unconscious", "deaf")))
    assert (hero.speed, hero.climb, hero.fly) == (30, True, True)
    assert hero.postures == {"restrained": "held", "unconscious": "out", "stopped": "stopped"}


def test_an_unknown_system_assumes_everything():
    profile = profile_for("homebrew")
    someone = character(profile, Sheet("anything"))
    assert (someone.creature, someone.hp, len(someone.assumed), profile.reading.pools) == (True, None, 6, ())


def test_only_a_system_that_deals_fall_damage_owns_falls():
    assert [system for system in (*HEROES, "crucible") if profile_for(system).reading.own_falls] == ["crucible"]


def test_the_manuals_example_profile():
    page = (Path(__file__).parents[2] / "docs/game-systems.md").read_text(encoding="utf-8")
    spec = laid_over_generic(tomllib.loads(re.search(r"```toml(.*?)```", page, re.DOTALL)[1]))
    armour = {"armour": {"name": ("Coat", "Shell"), "protection": (2, 7), "worn": (True, True)}}
    hero = character(Profile("example", spec), Sheet("hero", {"str": 15, "hp": 9}, armour))
    assert (hero.scores["str"], hero.hp, hero.heavy_armor) == (15, 9, "Shell")
