"""The bonuses for skills and saves, which a game system works out from the scores once effects have applied."""

import re
from collections.abc import Callable

from piton_engine.sheets.exports.derived import amount
from piton_engine.sheets.exports.effects import put
from piton_engine.sheets.exports.snapshot import Document, at, first, records
from piton_rules.model.character import STATS

_FLAT_SUM = re.compile(r"(?:[-+]*[0-9]{1,4})+")
_PF2E_SKILLS = {"athletics": "str", "acrobatics": "dex"}
_PF2E_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def _flat_bonuses(actor: Document, *paths: str) -> int:
    """What some formulas add for certain. As on the sheet, one with dice in it adds nothing."""
    formulas = [str(first(actor, (path,))).replace(" ", "").removesuffix(".0") for path in paths]
    return sum(int(term) for one in formulas if _FLAT_SUM.fullmatch(one) for term in re.findall("-?[0-9]+", one))


def _dnd5e(actor: Document) -> None:
    levels = sum(amount(item, "system.levels") for item in actor["items"] if item.get("type") == "class")
    proficiency = (max(levels, amount(actor, "system.details.cr"), 1) + 7) // 4
    least = 0.5 if at(actor, "flags.dnd5e.jackOfAllTrades") else 0
    modifiers: dict[str, float] = {stat: (amount(actor, f"system.abilities.{stat}.value") - 10) // 2 for stat in STATS}
    for key, stat in (("ath", "str"), ("acr", "dex")):
        skill = f"system.skills.{key}"
        extra = _flat_bonuses(
            actor, f"{skill}.bonuses.check", f"system.abilities.{stat}.bonuses.check",
            "system.bonuses.abilities.check", "system.bonuses.abilities.skill",
        )  # fmt: skip
        trained = max(amount(actor, f"{skill}.value"), least) * proficiency // 1
        put(actor, f"{skill}.total", modifiers[stat] + trained + extra)
    for stat, modifier in modifiers.items():
        ability = f"system.abilities.{stat}"
        extra = _flat_bonuses(actor, f"{ability}.bonuses.save", "system.bonuses.abilities.save")
        put(actor, f"{ability}.save.value", modifier + amount(actor, f"{ability}.proficient") * proficiency + extra)


def _rank(actor: Document, group: str, name: str) -> float:
    """The best rank in a skill or save that the sheet, the class or any feature gives."""
    path = f"system.{group}.{name}.rank"
    ranks = [amount(actor, path, f"system.{group}.{name[:3]}.rank")]
    for item in actor["items"]:
        ranks.append(amount(item, f"system.savingThrows.{name}", f"system.subfeatures.proficiencies.{name}.rank"))
        ranks.append(name in str(first(item, ("system.trainedSkills.value",))))
        rules = records(at(item, "system.rules"))
        ranks += [amount(rule, "value") for rule in rules if rule.get("path") == path and not rule.get("predicate")]
    return max(ranks)


def _armor_penalty(actor: Document) -> float:
    """The check penalty of worn armour that its wearer is too weak for."""
    strength = amount(actor, "system.abilities.str.mod")
    worn = [item for item in actor["items"] if item.get("type") == "armor" and at(item, "system.equipped.inSlot")]
    return sum(amount(item, "system.checkPenalty") for item in worn if strength < amount(item, "system.strength"))


def _pf2e(actor: Document) -> None:
    """An NPC's saves and listed skills are stored whole."""
    level = amount(actor, "system.details.level.value")

    def total(group: str, name: str, stat: str) -> float:
        rank = _rank(actor, group, name)
        put(actor, f"system.{group}.{name}.rank", rank)
        return amount(actor, f"system.abilities.{stat}.mod") + (level + 2 * rank if rank else 0)

    if actor["type"] == "character":
        for name, stat in _PF2E_SKILLS.items():
            put(actor, f"system.skills.{name}.totalModifier", total("skills", name, stat) + _armor_penalty(actor))
        for name, stat in _PF2E_SAVES.items():
            put(actor, f"system.saves.{name}.value", total("saves", name, stat))
    elif actor["type"] == "npc":
        for name, stat in _PF2E_SKILLS.items():
            listed = amount(actor, f"system.skills.{name}.base", f"system.abilities.{stat}.mod")
            put(actor, f"system.skills.{name}.totalModifier", listed)


DERIVE_CHECKS: dict[str, Callable[[Document], None]] = {"dnd5e": _dnd5e, "pf2e": _pf2e}
