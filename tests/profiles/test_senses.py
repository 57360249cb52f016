"""Senses, ceilings, magic, hands and conditions, on invented actors in the shapes of each system's own packs."""

import json

import pytest

from piton_engine.house.accept import accept
from piton_engine.packs import core_pack
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for
from piton_engine.sheets.describe import in_words
from piton_engine.sheets.exports.actor import read_export
from piton_engine.sheets.exports.snapshot import snapshot
from piton_engine.sheets.mapping_form import MappingForm, Survey, mapping_form
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.reader import character
from piton_rules.text.errors import BadInputError
from piton_service.cli.sheet import as_object
from tests.profiles import actors as a
from tests.profiles.actors import changed, effect, thing

FACTS = ("climb", "ceilings", "fly", "hover", "darkvision", "truesight", "blindsight", "blind", "one_handed")


def read(actor, pack=None):
    return read_export(actor, pack=pack).character()


def true_of(hero):
    return " ".join(name for name in FACTS if getattr(hero, name))


def under(item, name="Zauber", **data):
    """A D&D hero under an effect that comes from one of their items. Nothing has an English name."""
    return changed(a.dnd5e(), item) | {"effects": [effect(name, origin=f"Actor.x.Item.{item['_id']}", **data)]}


def spell(identifier, *effects):
    return thing("Spruch", "spell", effects, identifier=identifier)


def slippers(**system):
    return thing("Schuhe", "equipment", identifier="slippers-of-spider-climbing", attunement="required", **system)


def species(actor, **system):
    actor["items"][0]["system"] |= system
    return actor


def held(name, kind="weapon", hands=1, **system):
    return thing(name, kind, equipped={"carryType": "held", "handsHeld": hands}, **system)


def senses(*types, vision=True):
    return changed(a.pf2e(), perception={"senses": [{"type": one} for one in types], "vision": vision})


def potion_of_flying():
    lift = effect("Flying", "attributes.movement.fly", "@attributes.movement.walk", 4)
    lift["changes"].append({"key": "system.attributes.movement.hover", "mode": 5, "value": "true"})
    return thing("Trank", "consumable", [lift], identifier="potion-of-flying", type={"value": "potion"}, equipped=False)


FOCUS = {"statuses": ["concentrating"]}
STICKY = effect("Spider Climb", "attributes.movement.climb", "@attributes.movement.walk", 4)
GOGGLES = effect("Brille", "attributes.senses.darkvision", "60")
NIGHT_EYES = {"key": "Sense", "selector": "darkvision"}
CASES = {
    **{f"a plain hero of {system}": (hero(), "") for system, hero in a.HEROES.items()},
    "a dwarf": (species(a.dnd5e(), senses={"ranges": {"darkvision": 60}}), "darkvision"),
    "a dwarf before dnd5e 5.3": (species(a.dnd5e(), senses={"darkvision": 60}), "darkvision"),
    "a range of 0": (changed(a.dnd5e(), attributes__senses={"darkvision": 0, "blindsight": None}), ""),
    "a bat": (changed(a.dnd5e(), attributes__senses__ranges={"blindsight": 60}), "blindsight"),
    "truesight": (changed(a.dnd5e(), attributes__senses={"truesight": 120}), "darkvision truesight"),
    "devil's sight": (changed(a.dnd5e(), thing("Blick", "feat", identifier="devils-sight")), "darkvision truesight"),
    "worn goggles": (changed(a.dnd5e(), thing("Brille", "equipment", [GOGGLES], equipped=True)), "darkvision"),
    "packed goggles": (changed(a.dnd5e(), thing("Brille", "equipment", [GOGGLES], equipped=False)), ""),
    "blinded": (a.dnd5e() | {"effects": [effect("Blind", statuses=["blinded"])]}, "blind"),
    "a bear": (changed(a.dnd5e(), attributes__movement__climb=30), "climb"),
    "a spider": (changed(a.dnd5e(), thing("Kraxeln", "feat", identifier="spider-climb")), "climb ceilings"),
    "worn slippers": (changed(a.dnd5e(), slippers(equipped=True, attuned=True)), "climb ceilings"),
    "unattuned slippers": (changed(a.dnd5e(), slippers(equipped=True, attuned=False)), ""),
    "spider climb that is only known": (changed(a.dnd5e(), spell("spider-climb", STICKY)), ""),
    "spider climb known by a natural climber": (
        changed(a.dnd5e(), spell("spider-climb", STICKY), attributes__movement__climb=20),
        "climb",
    ),
    "spider climb by concentration": (under(spell("spider-climb", STICKY), **FOCUS), "climb ceilings"),
    "a potion in its bottle": (changed(a.dnd5e(), potion_of_flying()), ""),
    "a drunk potion of climbing": (under(thing("Trank", "consumable", identifier="potion-of-climbing")), "climb"),
    "a potion of climbing that is used up": (a.dnd5e() | {"effects": [effect("Climber")]}, "climb"),
    "fly by concentration": (under(spell("fly"), **FOCUS), "fly"),
    "fly that was handed to somebody else": (under(spell("fly", effect("Flug", transfer=False)), **FOCUS), ""),
    "another spell's concentration": (under(spell("bless"), **FOCUS), ""),
    "levitating": (under(spell("levitate", effect("Schweben", transfer=False))), "fly hover"),
    "draconic flight": (under(thing("Flug", "feat", identifier="draconic-flight")), "fly"),
    "draconic flight that is not used": (changed(a.dnd5e(), thing("Flug", "feat", identifier="draconic-flight")), ""),
    "a pf2e dwarf": (species(a.pf2e(), vision="darkvision"), "darkvision"),
    "a pf2e elf": (species(a.pf2e(), vision="low-light-vision"), ""),
    "a cavern elf": (changed(a.pf2e(), thing("Cavern Elf", "heritage", rules=[NIGHT_EYES])), "darkvision"),
    "greater darkvision": (senses("scent", "greater-darkvision"), "darkvision truesight"),
    "an ooze": (senses("motion-sense", vision=False), "blindsight"),
    "pf2e blinded": (changed(a.pf2e(), thing("Blind", "condition", slug="blinded")), "blind"),
    "pf2e levitate": (changed(a.pf2e(), thing("x", "effect", slug="spell-effect-levitate")), "fly hover"),
    "combat climber": (changed(a.pf2e(), thing("Kletterer", "feat", slug="combat-climber")), "one_handed"),
    "infravision": (changed(a.ose(), thing("Infravision", "ability")), "darkvision"),
    "an OSE dwarf": (changed(a.ose(), details__class="Dwarf"), "darkvision"),
    "cling": (changed(a.ose(), thing("Cling", "ability", description="Walls and ceilings.")), "climb ceilings"),
    "cling to walls only": (changed(a.ose(), thing("Cling", "ability", description="Walls.")), "climb"),
    "dark-adapted": (changed(a.shadowdark(), darkAdapted=True), "darkvision"),
    "a Shadowdark condition": (changed(a.shadowdark(), thing("Condition: Blind", "Effect")), "blind"),
    "a Shadowdark scroll": (changed(a.shadowdark(), thing("Spider Climb", "Scroll")), ""),
    "a DCC halfling": (changed(a.dcc(), details__sheetClass="Halfling"), "darkvision"),
    "Basic Fantasy": (changed(a.basicfantasyrpg(), thing("Darkvision 60'", "feature")), "darkvision"),
    "a spellbook": (changed(a.cairn(), thing("Spider Climb", "spellbook")), ""),
    "a token that sees": (a.cairn() | {"prototypeToken": {"sight": {"visionMode": "darkvision"}}}, "darkvision"),
}


@pytest.mark.parametrize(("actor", "facts"), CASES.values(), ids=CASES)
def test_what_is_true_of(actor, facts):
    assert true_of(read(actor)) == facts


def test_the_live_speed_of_a_potion_in_its_bottle_is_not_believed():
    potion = {"ActiveEffect": {"name": ("Flying",), "carrier": ("potion",), "fly": ("30",), "hover": ("true",)}}
    values = {"walk": 30, "fly": 30, "hover": True}
    assert true_of(character(profile_for("dnd5e"), Sheet("character", values, potion))) == ""
    assert true_of(character(profile_for("dnd5e"), Sheet("character", values | {"race_fly": 30}, potion))) == "fly"


@pytest.mark.parametrize(
    ("items", "free", "holding"),
    [
        ([held("Sword")], 1, "Sword"),
        ([held("Maul", hands=2)], 0, "Maul"),
        ([held("Sword"), held("Targe", "shield")], 0, "Sword, Targe"),
        (
            [held("Gauntlet", traits={"value": ["agile", "free-hand"]}), held("Disc", "shield", baseItem="buckler")],
            2,
            "",
        ),
    ],
)
def test_pf2e_hands(items, free, holding):
    hero = read(changed(a.pf2e(), *items))
    assert (hero.free_hands, hero.holding) == (free, holding)


def test_of_all_that_a_dnd5e_hero_has_equipped_only_the_shield_counts():
    arms = [thing(name, "weapon", equipped=True) for name in ("Axe", "Bow", "Pike")]
    hero = read(changed(a.dnd5e(), *arms, thing("Targe", "equipment", equipped=True, type={"value": "shield"})))
    assert (hero.free_hands, hero.holding, hero.shield) == (2, "", "Targe")


@pytest.mark.parametrize(
    ("system", "sheet", "meaning"),
    [
        ("dnd5e", Sheet("npc", {"walk": 0, "own_walk": "30"}), {"stopped"}),
        ("dnd5e", Sheet("npc", {"walk": 0, "own_walk": 0, "fly": 50}), set()),
        ("dnd5e", Sheet("npc", {"own_walk": 30}), set()),
        ("dnd5e", Sheet("character", {"walk": 0, "own_walk": 0}), {"stopped"}),
        ("dnd5e", Sheet("character", {"walk": 0, "own_walk": "0"}), {"stopped"}),
        ("dnd5e", Sheet("character", {"walk": 0, "own_walk": 0}, overrides={"speed": 30}), set()),
        ("dnd5e", Sheet("character", {"walk": 30, "own_walk": 0, "race_walk": 30}), set()),
        ("dnd5e", Sheet("character", {"walk": 0}), set()),
        ("dnd5e", Sheet("character", {"walk": 0, "own_walk": ""}), set()),
        *[
            ("dnd5e", Sheet("npc", {"walk": 0, "own_walk": 0, stored + way: 20}), set())
            for way in ("climb", "fly", "swim", "burrow")
            for stored in ("", "own_")
        ],
        ("ose", Sheet("character", {"walk": 0, "own_walk": 120}), {"stopped"}),
        ("ose", Sheet("character", statuses=("stun", "frozen")), {"stunned", "held"}),
        ("pf2e", Sheet("npc", statuses=("stunned", "immobilized", "slowed")), {"stunned", "held"}),
        ("shadowdark", Sheet("NPC", items={"Effect": {"name": ("Condition: Petrified",)}}), {"held"}),
        ("shadowdark", Sheet("NPC", items={"Effect": {"name": ("Condition: Asleep",)}}), {"out"}),
    ],
)
def test_conditions_that_stop_a_climber(system, sheet, meaning):
    assert set(character(profile_for(system), sheet).postures.values()) == meaning


def test_a_speed_of_0_is_not_mistaken_for_false_on_an_earlier_sheet():
    sheets = [Sheet("npc", {"walk": walk, "own_walk": 30}) for walk in (False, 0, False)]
    assert [bool(character(profile_for("dnd5e"), sheet).postures) for sheet in sheets] == [False, True, False]


def test_evidence_is_the_item_and_the_gm_has_the_last_word():
    spider = changed(a.dnd5e(), slippers(equipped=True, attuned=True), attributes__senses={"truesight": 30})
    assert in_words(read(spider))["ceilings"] == "yes (Schuhe)"
    overrides = {"climb": False, "darkvision": False, "blind": True, "free_hands": 0}
    hero = read(spider | {"flags": {"piton": {"overrides": overrides}}})
    assert (true_of(hero), hero.free_hands, hero.holding) == ("blind", 0, "Set by the GM")


def test_a_mapping_reads_senses_and_hands():
    survey = Survey(stored={"system.eyes.darkVision": "60", "system.hands": "1"}, ticks={"system.sticky": True})
    chosen = {"ceilings": "system.sticky", "free_hands": "system.hands"}
    draft = mapping_form(Session(core_pack(), profile_for("homebrew")), MappingForm(survey, values=chosen))
    profile = profile_for("homebrew", draft.mapping)
    actor = changed(a.homebrew(), eyes__darkVision=60, sticky=True, hands=1)
    hero = character(profile, snapshot(actor, [], profile.reading))
    assert (true_of(hero), hero.free_hands) == ("climb ceilings darkvision", 1)
    actor = changed(actor, eyes__darkVision=0, sticky=False)
    assert true_of(character(profile, snapshot(actor, [], profile.reading))) == ""


def test_a_gms_own_feature_gives_senses_and_flight():
    pack = accept({"features": {"bat-cloak": {"label": "Bat Cloak", "darkvision": True, "fly": True}}}).pack
    worn, packed = (changed(a.dnd5e(), thing("bat  CLOAK", "equipment", equipped=one)) for one in (True, False))
    assert (true_of(read(worn, pack)), true_of(read(packed, pack)), true_of(read(worn))) == ("fly darkvision", "", "")


def test_a_reaction_cannot_give_a_sense():
    with pytest.raises(BadInputError, match="works by itself"):
        accept({"features": {"squint": {"label": "Squint", "use": "reaction", "darkvision": True}}})


@pytest.mark.parametrize(
    ("case", "shown"), [("a bear", (False, False)), ("a spider", (False, True)), ("worn goggles", (True, False))]
)
def test_the_json_of_a_sheet(case, shown):
    printed = json.loads(json.dumps(as_object(read_export(CASES[case][0]))))
    assert (printed["darkvision"], printed["ceilings"]) == shown
