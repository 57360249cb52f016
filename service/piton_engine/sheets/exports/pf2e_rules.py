"""Pathfinder's rule elements: the data on feats, gear, effects and conditions by which they change their owner."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from piton_engine.sheets.clues import number
from piton_engine.sheets.exports.effects import put
from piton_engine.sheets.exports.formulas import COMPARISONS, amount, worked_out
from piton_engine.sheets.exports.snapshot import Document, at, first, records

_INJECTED = re.compile(r"\{(item|actor)\|([^{}]+)\}")
_DEEPEST = 10
# What an item is called in a predicate, by its type.
_PREFIXES = {
    "ancestry": ("ancestry",),
    "heritage": ("heritage",),
    "class": ("class",),
    "feat": ("feat", "feature"),
    "effect": ("self:effect",),
    "condition": ("self:condition",),
}


def listed(node: object) -> list[object]:
    """Many fields hold either one thing or a list."""
    return node if isinstance(node, list) else [] if node is None else [node]


def has_trait(item: Document, trait: str) -> bool:
    return trait in listed(at(item, "system.traits.value"))


def worn_armor(actor: Document) -> Document:
    """The armour that is worn, or nothing."""
    armors = [item for item in actor["items"] if item.get("type") == "armor"]
    return next((item for item in armors if at(item, "system.equipped.inSlot")), {})


def _slug(item: Document) -> str:
    words = re.findall(r"\w+", str(first(item, ("system.slug", "name"))).lower().replace("'", ""))
    return re.sub(r"^(spell-effect|effect|stance)-", "", "-".join(words))


def _in_force(actor: Document, item: Document) -> bool:
    """Gear must be held or worn as it is meant to be, and a hero must have invested it if it asks for that."""
    carried, usage = at(item, "system.equipped.carryType"), str(at(item, "system.usage.value"))
    if carried is None:
        return not at(item, "system.expired")
    if usage.startswith("held"):
        return bool(carried == "held")
    is_hero = actor["type"] == "character"
    needs_slot = is_hero and (item.get("type") == "armor" or re.match("worn.", usage))
    return (
        carried not in ("stowed", "dropped")
        and bool(not needs_slot or at(item, "system.equipped.inSlot"))
        and bool(not (is_hero and has_trait(item, "invested")) or at(item, "system.equipped.invested"))
    )


class Rule(NamedTuple):
    """One rule element, with the item and the actor that its values refer to."""

    data: Document
    item: Document
    actor: Document

    def _filled(self, text: object) -> str:
        owners = {"item": self.item, "actor": self.actor}
        filled = str(text).replace("flags.system.", "flags.pf2e.")
        return _INJECTED.sub(lambda found: str(first(owners[found[1]], (found[2],))), filled)

    def text(self, name: str) -> str:
        """A field, with the player's choices filled in."""
        return self._filled(self.data.get(name))

    def selects(self, *selectors: str) -> bool:
        named = listed(self.data.get("selector")) + listed(self.data.get("selectors"))
        return any(self._filled(one) in selectors for one in named)

    def value(self) -> float | None:
        """None if it cannot be told without the game."""
        level = amount(self.actor, "system.details.level.value")
        badge = {"value": amount(self.item, "system.badge.value", "system.value.value")}
        item = self.item | {"level": amount(self.item, "system.level.value"), "badge": badge}
        return worked_out(self.text("value"), {"actor": self.actor | {"level": level}, "item": item})


class Rules:
    """The rule elements that are in force on one actor while it does nothing in particular."""

    def __init__(self, actor: Document) -> None:
        items = [item for item in actor["items"] if _in_force(actor, item)]
        self._rules = [Rule(data, item, actor) for item in items for data in records(at(item, "system.rules"))]
        self._options = {
            f"{start}:{_slug(item)}" for item in items for start in _PREFIXES.get(str(item.get("type")), ())
        }
        self._options.add(f"self:level:{amount(actor, 'system.details.level.value'):g}")
        for holder in (actor, at(actor, "items[type=ancestry]")):
            self._options |= {f"self:trait:{trait}" for trait in listed(at(holder, "system.traits.value"))}
        self._options.add(f"self:{at(actor, 'items[type=ancestry].system.vision')}:from-ancestry")
        if category := at(worn_armor(actor), "system.category"):
            self._options |= {f"armor:category:{category}", *["self:armored"] * (category != "unarmored")}
        for rule in self._rules:
            if rule.data.get("key") == "ChoiceSet" and (choice := rule.data.get("selection")) is not None:
                unnamed = re.sub("-(.)", lambda found: found[1].upper(), _slug(rule.item))
                put(rule.item, f"flags.pf2e.rulesSelections.{rule.data.get('flag') or unnamed}", choice)
                self._options.add(f"{rule.data.get('rollOption')}:{choice}")
        for rule in self.of("RollOption"):
            if rule.data.get("value", not rule.data.get("toggleable")) is True and rule.text("domain") in (
                "all",
                "None",
            ):
                self._options.add(rule.text("option"))

    def of(self, key: str) -> Iterator[Rule]:
        """Those of one kind whose predicates hold."""
        for rule in self._rules:
            if rule.data.get("key") == key and self._holds({"and": rule.data.get("predicate")}, _DEEPEST):
                yield rule

    def _holds(self, statement: object, depth: int) -> bool:
        if not isinstance(statement, dict) or len(statement) != 1 or not depth:
            return str(statement) in self._options
        [(word, operand)] = statement.items()
        parts = listed(operand)
        if word in COMPARISONS:
            sides = [self._number(part) for part in parts]
            return len(sides) == 2 and None not in sides and bool(COMPARISONS[word](*sides))
        truths = [self._holds(part, depth - 1) for part in parts]
        meanings = {"and": all(truths), "or": any(truths), "nand": not all(truths), "nor": not any(truths)}
        return meanings.get("nor" if word == "not" else word, False)

    def _number(self, part: object) -> float | None:
        """A number, or the one that ends an option such as "self:level:5"."""
        if isinstance(part, int | float):
            return part
        ends = (option.removeprefix(f"{part}:") for option in sorted(self._options) if option.startswith(f"{part}:"))
        return number(next(ends, None))
