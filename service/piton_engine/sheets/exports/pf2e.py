"""What pf2e works out as it loads an actor, and an export therefore lacks."""

import math

from piton_engine.sheets.exports.effects import MODES, put
from piton_engine.sheets.exports.formulas import amount
from piton_engine.sheets.exports.pf2e_rules import Rules, has_trait, listed, worn_armor
from piton_engine.sheets.exports.snapshot import Document, at, records
from piton_rules.model.character import STATS

_SKILLS = {"athletics": "str", "acrobatics": "dex"}
_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
_CHANGEABLE = {
    *(f"system.abilities.{stat}.mod" for stat in STATS),
    *(f"system.skills.{name}.rank" for name in _SKILLS),
    *(f"system.saves.{name}.rank" for name in _SAVES),
}
_SIZES = ("tiny", "sm", "med", "lg", "huge", "grg")
_SIZE_WORDS = {"small": "sm", "medium": "med", "large": "lg", "gargantuan": "grg"}
_ADJUSTMENTS = {"elite": 2, "weak": -2}
_SLOWEST = 5

Modifier = tuple[str, float]
"""A bonus or penalty, after its type."""


def _stats(node: object) -> list[str]:
    """The abilities in a list of them, or in a table of choices."""
    if isinstance(node, dict):
        options = [at(slot, "selected") or at(slot, "value") for slot in node.values()]
        node = [option[0] if isinstance(option, list) and len(option) == 1 else option for option in options]
    return [stat for stat in node if stat in STATS] if isinstance(node, list) else []


def _build_modifiers(actor: Document) -> None:
    """A hero's modifiers are built up from boosts and flaws."""
    ancestry = at(actor, "items[type=ancestry].system")
    boosts = _stats(at(ancestry, "alternateAncestryBoosts"))
    flaws = _stats(at(ancestry, "voluntary.flaws")) + ([] if boosts else _stats(at(ancestry, "flaws")))
    boosts = (boosts or _stats(at(ancestry, "boosts"))) + _stats([at(ancestry, "voluntary.boost")])
    boosts += _stats(at(actor, "items[type=background].system.boosts"))
    boosts += _stats({"key": at(actor, "items[type=class].system.keyAbility")})
    for gained in (1, 5, 10, 15, 20):
        if gained <= amount(actor, "system.details.level.value"):
            boosts += _stats(at(actor, f"system.build.attributes.boosts.{gained}"))
    for stat in STATS:
        steps = boosts.count(stat) - flaws.count(stat)
        put(actor, f"system.abilities.{stat}.mod", min(steps, 4 + (steps - 4) // 2))


def _build_ranks(actor: Document) -> None:
    """The best rank in each skill and save that the sheet, the class or any feature gives."""
    for group, names in (("skills", _SKILLS), ("saves", _SAVES)):
        for name in names:
            ranks = [amount(actor, f"system.{group}.{name}.rank", f"system.{group}.{name[:3]}.rank")]
            for item in actor["items"]:
                ranks.append(
                    amount(item, f"system.savingThrows.{name}", f"system.subfeatures.proficiencies.{name}.rank")
                )
                ranks.append(int(name in listed(at(item, "system.trainedSkills.value"))))
            put(actor, f"system.{group}.{name}.rank", max(ranks))


def _change_values(actor: Document, rules: Rules) -> None:
    changes = [rule for rule in rules.of("ActiveEffectLike") if rule.text("mode") in MODES]
    for rule in sorted(changes, key=lambda rule: list(MODES).index(rule.text("mode"))):
        if (path := rule.text("path")) in _CHANGEABLE and (value := rule.value()) is not None:
            put(actor, path, MODES[rule.text("mode")](amount(actor, path), value))


def _total(rules: Rules, selectors: tuple[str, ...], *own: Modifier) -> float:
    """Of each type only the best bonus and the worst penalty count. Those with no type add up."""
    ruled = [(rule.text("type"), rule.value() or 0) for rule in rules.of("FlatModifier") if rule.selects(*selectors)]
    by_type: dict[str, list[float]] = {}
    for index, (kind, value) in enumerate((*own, *ruled)):
        by_type.setdefault(str(index) if kind in ("untyped", "None") else kind, [0]).append(value)
    return math.fsum(max(values) + min(values) for values in by_type.values()) // 1


def _is_strong_enough(actor: Document) -> bool:
    return amount(actor, "system.abilities.str.mod") >= amount(worn_armor(actor), "system.strength")


def _base(actor: Document, path: str, stat: str) -> list[Modifier]:
    """An NPC's saves and listed skills are stored whole."""
    modifier = f"system.abilities.{stat}.mod"
    if actor["type"] == "npc":
        adjustment = _ADJUSTMENTS.get(str(at(actor, "system.attributes.adjustment")), 0)
        return [("untyped", amount(actor, f"{path}.base", f"{path}.value", modifier) + adjustment)]
    rank = amount(actor, f"{path}.rank")
    proficiency = amount(actor, "system.details.level.value") + 2 * rank if rank else 0
    return [("untyped", amount(actor, modifier)), ("proficiency", proficiency)]


def _skills(actor: Document, rules: Rules) -> None:
    armor = worn_armor(actor) if actor["type"] == "character" else {}
    hindrance = 0 if _is_strong_enough(actor) or has_trait(armor, "flexible") else amount(armor, "system.checkPenalty")
    for name, stat in _SKILLS.items():
        path, selectors = f"system.skills.{name}", (name, f"{stat}-based", f"{stat}-skill-check", "skill-check", "all")
        put(actor, f"{path}.totalModifier", _total(rules, selectors, *_base(actor, path, stat), ("untyped", hindrance)))


def _saves(actor: Document, rules: Rules) -> None:
    armor = worn_armor(actor) if actor["type"] == "character" else {}
    resilience = amount(armor, "system.runes.resilient") if at(armor, "system.equipped.invested") else 0
    for name, stat in _SAVES.items():
        path, selectors = f"system.saves.{name}", (name, f"{stat}-based", "saving-throw", "all")
        if at(actor, path) is not None:
            put(actor, f"{path}.value", _total(rules, selectors, *_base(actor, path, stat), ("item", resilience)))


def _armor_slowing(actor: Document, rules: Rules) -> float:
    lifted = any(
        one.text("slug") == "armor-speed-penalty" and one.data.get("suppress") for one in rules.of("AdjustModifier")
    )
    if lifted or actor["type"] != "character":
        return 0
    return min(amount(worn_armor(actor), "system.speedPenalty") + 5 * _is_strong_enough(actor), 0)


def _speeds(actor: Document, rules: Rules) -> None:
    """Other speeds may be worked out from the land speed, so that comes first."""
    for kind in ("land", "climb", "fly"):
        path = f"system.movement.speeds.{kind}.value"
        on_land = "items[type=ancestry].system.speed", "system.attributes.speed.value"
        stored = amount(
            actor, *on_land if kind == "land" else (f"system.attributes.speed.otherSpeeds[type={kind}].value",)
        )
        given = [rule.value() or 0 for rule in rules.of("BaseSpeed") if rule.selects(kind, f"{kind}-speed")]
        if (base := max([stored, *given])) > 0:
            change = _total(rules, (f"{kind}-speed", "speed", "all-speeds"), ("untyped", _armor_slowing(actor, rules)))
            put(actor, path, max(base + change, min(base, _SLOWEST)))


def _size(actor: Document, rules: Rules) -> None:
    """A rule names a size, or a number of steps up or down."""
    size = at(actor, "items[type=ancestry].system.size") or at(actor, "system.traits.size.value")
    for rule in rules.of("CreatureSize"):
        named = _SIZE_WORDS.get(rule.text("value"), rule.text("value"))
        if named in _SIZES:
            size = named
        elif size in _SIZES and (steps := rule.value()):
            size = _SIZES[min(max(_SIZES.index(size) + int(steps), 0), len(_SIZES) - 1)]
    put(actor, "system.traits.size.value", size)


def before_effects(actor: Document) -> None:
    """A hero's modifiers, ranks and traits come from the ancestry, the background and the class."""
    if actor["type"] != "character":
        return
    if not at(actor, "system.abilities"):
        _build_modifiers(actor)
    _build_ranks(actor)
    _skills(actor, Rules(actor | {"items": []}))
    born = listed(at(actor, "items[type=ancestry].system.traits.value"))
    put(actor, "system.traits.value", listed(at(actor, "system.traits.value")) + born)


def after_effects(actor: Document) -> None:
    """Pathfinder has rule elements in place of Active Effects."""
    if actor["type"] not in ("character", "npc"):
        return
    rules = Rules(actor)
    if actor["type"] == "character":
        _change_values(actor, rules)
    gained = [at(actor, "items[type=ancestry].system.vision"), *(rule.text("selector") for rule in rules.of("Sense"))]
    senses = records(at(actor, "system.perception.senses")) + [{"type": one} for one in gained]
    put(actor, "system.perception.senses", senses)
    _size(actor, rules)
    _speeds(actor, rules)
    _skills(actor, rules)
    _saves(actor, rules)
