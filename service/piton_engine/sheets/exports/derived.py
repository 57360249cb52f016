"""The few values that a game system works out as it loads an actor, and that an export therefore lacks."""

from collections.abc import Callable

from piton_engine.sheets.clues import number
from piton_engine.sheets.exports.effects import put
from piton_engine.sheets.exports.snapshot import Document, at, first, records
from piton_rules.model.character import STATS

_BORN_WITH = ("ancestry", "heritage", "feat")


def amount(document: Document, *paths: str) -> float:
    return number(first(document, paths)) or 0


def _dnd5e(actor: Document) -> None:
    """A hero's speeds come from the species."""
    for kind in ("walk", "climb", "fly"):
        own = f"system.attributes.movement.speeds.{kind}", f"system.attributes.movement.{kind}"
        species = f"items[type=race].system.movement.speeds.{kind}", f"items[type=race].system.movement.{kind}"
        speed = amount(actor, *own) or amount(actor, *species)
        put(actor, own[0] if at(actor, "system.attributes.movement.speeds") else own[1], speed)
        if kind == "walk":
            put(actor, "system.attributes.movement.speed", speed)
    levels = sum(amount(item, "system.levels") for item in actor["items"] if item.get("type") == "class")
    put(actor, "system.details.level", levels or None)


def _stats(node: object) -> list[str]:
    """The abilities in a list of them, or in a pf2e table of choices."""
    if isinstance(node, dict):
        options = [at(slot, "selected") or at(slot, "value") for slot in node.values()]
        node = [option[0] if isinstance(option, list) and len(option) == 1 else option for option in options]
    return [stat for stat in node if stat in STATS] if isinstance(node, list) else []


def _pf2e(actor: Document) -> None:
    """A hero's modifiers are built up from boosts and flaws, and senses from feats."""
    if actor["type"] != "character":
        return
    level = amount(actor, "system.details.level.value")
    if not at(actor, "system.abilities"):
        ancestry = at(actor, "items[type=ancestry].system")
        boosts = _stats(at(ancestry, "alternateAncestryBoosts"))
        flaws = _stats(at(ancestry, "voluntary.flaws")) + ([] if boosts else _stats(at(ancestry, "flaws")))
        boosts = (boosts or _stats(at(ancestry, "boosts"))) + _stats([at(ancestry, "voluntary.boost")])
        boosts += _stats(at(actor, "items[type=background].system.boosts"))
        boosts += _stats({"key": at(actor, "items[type=class].system.keyAbility")})
        for gained in (1, 5, 10, 15, 20):
            boosts += _stats(at(actor, f"system.build.attributes.boosts.{gained}")) if gained <= level else []
        for stat in STATS:
            steps = boosts.count(stat) - flaws.count(stat)
            put(actor, f"system.abilities.{stat}.mod", min(steps, 4 + (steps - 4) // 2))
    rules = [
        rule for item in actor["items"] if item.get("type") in _BORN_WITH for rule in records(at(item, "system.rules"))
    ]
    senses = [rule.get("selector") for rule in rules if rule.get("key") == "Sense" and not rule.get("predicate")]
    senses.append(at(actor, "items[type=ancestry].system.vision"))
    put(
        actor,
        "system.perception.senses",
        [*records(at(actor, "system.perception.senses")), *({"type": one} for one in senses)],
    )


DERIVE: dict[str, Callable[[Document], None]] = {"dnd5e": _dnd5e, "pf2e": _pf2e}
