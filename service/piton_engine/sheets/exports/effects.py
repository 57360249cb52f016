"""Applies an exported actor's Active Effects, as far as they are plain arithmetic."""

import json
import operator
import re
from collections.abc import Callable

from piton_engine.sheets.clues import number
from piton_engine.sheets.exports.formulas import worked_out
from piton_engine.sheets.exports.snapshot import Document, at, first, records

# Foundry v13 numbers the modes of a change, in the order in which they apply. v14 names them.
MODES: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
    "subtract": operator.sub,
}
_NUMBERED = dict(enumerate(MODES, 1))


def _is_inactive(item: Document) -> bool:
    unattuned = at(item, "system.attunement") in ("required", 1) and not at(item, "system.attuned")
    packed = at(item, "system.equipped") is False and at(item, "system.type.value") != "potion"
    return unattuned or packed or at(item, "system.stashed") is True


def _origin(actor: Document, effect: Document) -> Document | None:
    """The actor's own item that an effect comes from, if it does."""
    named = str(effect.get("origin")).split(".")
    return next((item for item in actor["items"] if item.get("_id") in named), None)


def active_effects(actor: Document) -> list[Document]:
    """The actor's own effects, and those that its items hand to it."""
    own = [effect | {"_item": _origin(actor, effect)} for effect in records(actor.get("effects"))]
    # Before Foundry v11, an item's effects were copied onto the actor.
    copied = {(str(effect.get("origin")).rpartition(".")[2], first(effect, ("name", "label"))) for effect in own}
    handed = [
        effect | {"parent": item, "_item": item}
        for item in actor["items"]
        for effect in records(item.get("effects"))
        if effect.get("transfer")
        and effect.get("type") != "enchantment"
        and not _is_inactive(item)
        and (str(item.get("_id")), first(effect, ("name", "label"))) not in copied
    ]
    return [effect for effect in own + handed if not (effect.get("disabled") or at(effect, "duration.expired"))]


def put(document: Document, path: str, value: object) -> None:
    """Set a value, making the objects on the way to it."""
    *steps, last = path.split(".")
    for step in steps:
        if not isinstance(document.get(step), dict):
            document[step] = {}
        document = document[step]
    document[last] = value


def _apply(actor: Document, path: str, mode: str, value: str) -> None:
    old = at(actor, path)
    if isinstance(old, list):
        old.append(value)
    elif mode == "add" and ".bonuses." in path:
        # dnd5e keeps a bonus as a formula, and works it out last.
        put(actor, path, f"{old or 0} + {value}")
    elif (amount := worked_out(value, actor["system"])) is not None:
        put(actor, path, MODES[mode](number(first(actor, (path,))) or 0, amount))
    elif value in ("true", "false") and (mode == "override" or value == "true"):
        put(actor, path, value == "true")
    elif mode == "override":
        put(actor, path, value)


def apply_effects(actor: Document, effects: list[Document]) -> None:
    """Change the actor in place. As in Foundry, `_source` keeps what was stored."""
    actor["_source"] = {"system": json.loads(json.dumps(actor["system"]))}
    changes = []
    for effect in effects:
        for change in records(effect.get("changes") or at(effect, "system.changes")):
            path = re.sub(r"^data\.", "system.", str(first(change, ("key",))))
            mode = first(change, ("type",)) or _NUMBERED.get(int(number(first(change, ("mode",))) or 0))
            value = str(first(change, ("value",)))
            if mode in MODES and path.startswith(("system.", "flags.dnd5e.")):
                order = number(first(change, ("priority",))) or 10 * (list(MODES).index(str(mode)) + 1)
                changes.append(("@" in value, order, path, str(mode), value))
    for _, _, path, mode, value in sorted(changes, key=lambda change: change[:2]):
        _apply(actor, path, mode, value.lower() if value in ("True", "False") else value)
