"""What dnd5e works out as it loads an actor, and an export therefore lacks."""

import math
import re

from piton_engine.sheets.exports.effects import put
from piton_engine.sheets.exports.formulas import amount, worked_out
from piton_engine.sheets.exports.snapshot import Document, at, first, records
from piton_rules.model.character import STATS

_SKILLS = {"ath": "str", "acr": "dex"}
_PHYSICAL = ("str", "dex", "con")


def _classes(actor: Document) -> list[Document]:
    return [item for item in actor["items"] if item.get("type") == "class"]


def _identifier(document: Document, *paths: str) -> str:
    return re.sub(r"\W+", "-", str(first(document, paths)).lower())


def _scale_values(actor: Document, of_class: Document) -> None:
    """The numbers that grow with a class's level, such as a monk's speed. Effects refer to them."""
    steps = at(of_class, "system.advancement")
    for step in records(list(steps.values()) if isinstance(steps, dict) else steps):
        levels = range(int(min(amount(of_class, "system.levels"), 20)), 0, -1)
        value = first(step, tuple(f"configuration.scale.{level}.value" for level in levels))
        names = (
            _identifier(of_class, "system.identifier", "name"),
            _identifier(step, "configuration.identifier", "title"),
        )
        if value is not None:
            put(actor, f"system.scale.{'.'.join(names)}", value)


def before_effects(actor: Document) -> None:
    """A hero's speeds come from the species, and the level from the classes."""
    for kind in ("walk", "climb", "fly"):
        own = f"system.attributes.movement.speeds.{kind}", f"system.attributes.movement.{kind}"
        species = f"items[type=race].system.movement.speeds.{kind}", f"items[type=race].system.movement.{kind}"
        speed = amount(actor, *own) or amount(actor, *species)
        if speed or kind != "walk":  # A blank is not a typed 0, which stops a climber.
            put(actor, own[0] if at(actor, "system.attributes.movement.speeds") else own[1], speed)
        if kind == "walk":
            put(actor, "system.attributes.movement.speed", speed)
    put(actor, "system.details.level", sum(amount(item, "system.levels") for item in _classes(actor)) or None)
    for of_class in _classes(actor):
        _scale_values(actor, of_class)
    after_effects(actor)


def _bonuses(actor: Document, *paths: str) -> float:
    """What some formulas add for certain. As on the sheet, one with dice in it adds nothing."""
    return math.fsum(worked_out(first(actor, (path,)), actor["system"]) or 0 for path in paths)


def _training(actor: Document, skill: str, stat: str, proficiency: float) -> float:
    """Only the 2014 Remarkable Athlete adds to a check."""
    times = amount(actor, f"{skill}.value")
    legacy = all(at(item, "system.source.rules") != "2024" for item in _classes(actor))
    if times < 1 and legacy and stat in _PHYSICAL and at(actor, "flags.dnd5e.remarkableAthlete"):
        return -(-proficiency // 2)
    return max(times, 0.5 if at(actor, "flags.dnd5e.jackOfAllTrades") else 0) * proficiency // 1


def after_effects(actor: Document) -> None:
    """Skills and saves follow the scores."""
    proficiency = (max(amount(actor, "system.details.level"), amount(actor, "system.details.cr"), 1) + 7) // 4
    put(actor, "system.prof", proficiency)
    put(actor, "system.attributes.prof", proficiency)
    modifiers: dict[str, float] = {stat: (amount(actor, f"system.abilities.{stat}.value") - 10) // 2 for stat in STATS}
    for stat, modifier in modifiers.items():
        put(actor, f"system.abilities.{stat}.mod", modifier)
    for key, usual in _SKILLS.items():
        skill = f"system.skills.{key}"
        stat = chosen if (chosen := str(first(actor, (f"{skill}.ability",)))) in modifiers else usual
        extra = _bonuses(
            actor, f"{skill}.bonuses.check", f"system.abilities.{stat}.bonuses.check",
            "system.bonuses.abilities.check", "system.bonuses.abilities.skill",
        )  # fmt: skip
        put(actor, f"{skill}.total", modifiers[stat] + _training(actor, skill, stat, proficiency) + extra)
    for stat, modifier in modifiers.items():
        ability = f"system.abilities.{stat}"
        extra = _bonuses(actor, f"{ability}.bonuses.save", "system.bonuses.abilities.save")
        put(actor, f"{ability}.save.value", modifier + amount(actor, f"{ability}.proficient") * proficiency + extra)
