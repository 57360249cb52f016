"""One invented hero for each game system, in the form in which Foundry stores it.

Each has STR 16, DEX 18, CON 12 and 12 hit points, wears heavy armour and a backpack, and can lose only torches.
"""

from tests.browser.harness.builders import uid

SCORES = {"str": 16, "dex": 18, "con": 12, "int": 9, "wis": 11, "cha": 8}
LONG_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
DCC_NAMES = ("str", "agl", "sta", "int", "lck", "per")


def thing(name, kind, effects=(), **system):
    return {"_id": uid(name), "name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(name, key=None, value=None, mode=2, **data):
    changes = [{"key": f"system.{key}", "mode": mode, "value": value}] if key else []
    return {"_id": uid(name), "name": name, "transfer": True, "changes": changes} | data


def creature(kind, items=(), **system):
    return {"name": "Ada", "type": kind, "system": system, "items": list(items), "effects": []}


def scores(key, names=SCORES):
    return {name: {key: score} for name, score in zip(names, SCORES.values(), strict=True)}


def health():
    return {"value": 12, "max": 12}


def dnd5e():
    items = [
        thing("Dwarf", "race", movement={"walk": "25"}),
        thing("Splint", "equipment", quantity=1, equipped=True, type={"value": "heavy"}),
        thing("Delver's Pack", "container", quantity=1, identifier="delvers-pack"),
        thing("Torch", "consumable", quantity=2, container=uid("Delver's Pack")),
        thing("Horns", "weapon", quantity=1, equipped=True, type={"value": "natural"}),
    ]
    attributes = {"hp": health() | {"temp": None}, "movement": {"units": None}}
    return creature("character", items, abilities=scores("value"), attributes=attributes, traits={"size": "med"})


def pf2e():
    items = [
        thing("Dwarf", "ancestry", speed=20, size="med", boosts={}),
        thing("Full Plate", "armor", quantity=1, category="heavy", equipped={"carryType": "worn", "inSlot": True}),
        thing("Backpack", "backpack", quantity=1, slug="backpack", equipped={"carryType": "worn", "inSlot": True}),
        thing("Torch", "equipment", quantity=2, equipped={"carryType": "stowed"}, containerId=uid("Backpack")),
    ]
    modifiers = {name: {"mod": score // 2 - 5} for name, score in SCORES.items()}
    return creature("character", items, abilities=modifiers, attributes={"hp": health() | {"temp": 0}})


def ose():
    items = [
        thing("Chainmail", "armor", quantity={"value": 0}, type="heavy", equipped=True),
        thing("Backpack", "container", quantity={"value": 1}),
        thing("Torch", "item", quantity={"value": 2}, containerId=uid("Backpack")),
    ]
    return creature("character", items, scores=scores("value"), hp=health(), movement={"base": 90})


def shadowdark():
    items = [
        thing("Plate Mail", "Armor", quantity=1, equipped=True, ac={"base": 15, "attribute": ""}),
        thing("Backpack", "Basic", quantity=1),
        thing("Torch", "Basic", quantity=2),
        thing("Anvil", "Basic", quantity=1, stashed=True),
    ]
    return creature("Player", items, abilities=scores("value"), attributes={"hp": health()}, luck={})


def dcc():
    items = [
        thing("Half-plate", "armor", quantity=1, equipped=True, acBonus="+7"),
        thing("Backpack", "equipment", quantity=1, equipped=True),
        thing("Torch", "equipment", quantity=2, equipped=True),
        thing("Mule", "mount", quantity=1),
    ]
    attributes = {"hp": health(), "speed": {"value": "20'", "fly": ""}}
    return creature("Player", items, abilities=scores("value", DCC_NAMES), attributes=attributes)


def dolmenwood():
    items = [
        thing("Full Plate", "Armor", quantity=1, equipped=True, bulk="heavy", armorType="armor"),
        thing("Backpack", "Container", quantity=1),
        thing("Torch", "Item", quantity=2, containerId=uid("Backpack")),
    ]
    return creature(
        "Adventurer", items, abilities=scores("score", LONG_NAMES), hp=health(), speed=20, saves={"doom": 9}
    )


def basicfantasyrpg():
    items = [
        thing("Plate Mail", "armor", armorClass={"value": 17}),
        thing("Backpack", "item", quantity={"value": 1}),
        thing("Torch", "item", quantity={"value": 2}),
    ]
    saves = {"wands": {"value": 13}}
    return creature("character", items, abilities=scores("value"), hitPoints=health(), move={"value": 20}, saves=saves)


def cairn():
    items = [
        thing("Plate", "armor", quantity=1, equipped=True, bulky=True, armor=3),
        thing("Backpack", "item", quantity=1),
        thing("Torch", "item", quantity=2),
        thing("Fatigue", "item", quantity=1),
    ]
    abilities = {name: {"value": score, "max": score} for name, score in (("STR", 16), ("DEX", 18), ("WIL", 7))}
    return creature("character", items, abilities=abilities, hp=health())


def homebrew():
    """A game system that Piton has no profile for."""
    items = [thing("Torch", "kit", count=2), thing("Plate Armour", "kit", count=1), thing("Sneak", "knack")]
    return creature("hero", items, vigour={"now": 12, "top": 12}, stats={"might": 3, "dexterity": 17}, pace="40 ft")


HEROES = {hero.__name__: hero for hero in (dnd5e, pf2e, ose, shadowdark, dcc, dolmenwood, basicfantasyrpg, cairn)}


def changed(actor, *items, **values):
    """An actor with more items, and with values set at paths under `system` that have `__` for dots."""
    actor["items"] += items
    for path, value in values.items():
        *steps, last = path.split("__")
        node = actor["system"]
        for step in steps:
            node = node.setdefault(step, {})
        node[last] = value
    return actor


def thief(system):
    """A hero with the game's own climbing skill, and with saves filled in."""
    hero = HEROES[system]()
    match system:
        case "ose":
            skill = thing("Climb sheer surfaces (CS)", "ability", roll="1d100", rollType="below", rollTarget=87)
            return changed(hero, skill, saves={"spell": {"value": 15}, "death": {"value": 0}})
        case "basicfantasyrpg":
            values = {"formula": "d100", "rollUnder": True, "targetNumber": "80"}
            skill = thing("Climb Walls", "feature", **{key: {"value": value} for key, value in values.items()})
            return changed(hero, skill, saves__spells={"value": 15})
        case "dolmenwood":
            return changed(hero, extraSkills=[{"id": "climbWall", "target": 4}], saves={"doom": 9, "spell": 15})
        case "dcc":
            return changed(
                hero,
                details__sheetClass="Thief",
                skills__climbSheerSurfaces={"value": "+3", "ability": "agl", "otherMod": 1},
                abilities__agl__mod=3,
                attributes__ac__checkPenalty="-2",
                saves={"wil": {"value": "+1"}},
            )
    return hero
