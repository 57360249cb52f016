"""The values that a GM may set by hand on one actor."""

from dataclasses import replace
from typing import Any, NamedTuple

from piton_engine.sheets.abilities import BONUS_FIELDS
from piton_engine.sheets.clues import number
from piton_rules.core.climber.senses import SENSES
from piton_rules.limits import MAX_FEET, MAX_SCORE
from piton_rules.model.character import HANDS, STATS, Character
from piton_rules.model.forms import Value
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet, parse_number
from piton_rules.text.messages import N_, _

BY_HAND = N_("Set by the GM")
SIZES = {-1: N_("Tiny"), 0: N_("Small or Medium"), 1: N_("Large"), 2: N_("Huge"), 3: N_("Gargantuan")}


class Amount(NamedTuple):
    """A number that the GM can type."""

    label: str
    low: int = -MAX_SCORE
    high: int = MAX_SCORE
    length: bool = False
    """It is in feet, and may be typed in any unit. Any other amount is whole."""

    def read(self, text: str) -> float:
        label, low, high, length = self
        parse = parse_feet if length else parse_number
        amount = parse(text[:100], label) if text else None
        if amount is None or not low <= amount <= high or not (length or amount.is_integer()):
            raise BadInputError(label, _("it must be a whole number from {low:,} to {high:,}", low=low, high=high))
        return amount


AMOUNTS: dict[str, Amount] = {
    **{stat: Amount(stat.upper()) for stat in STATS},
    "str_bonus": Amount(N_("STR bonus")),
    "dex_bonus": Amount(N_("DEX bonus")),
    "skill": Amount(N_("Climbing skill")),
    "speed": Amount(N_("Speed (ft a round)"), 1, MAX_FEET, length=True),
    "free_hands": Amount(N_("Free hands"), 0, HANDS),
    "size": Amount(N_("Size"), min(SIZES), max(SIZES)),
}
NAMED_FACTS = {
    "heavy_armor": N_("Wears heavy armour"),
    "backpack": N_("Carries a backpack"),
    "holding": N_("Has something in hand"),
    "trained": N_("Is trained in climbing"),
}
PLAIN_FACTS = {
    "creature": N_("Is a creature"),
    "handless": N_("Is a beast with no hands"),
    "climb": N_("Has a climb speed"),
    "ceilings": N_("Walks on walls and ceilings"),
    "one_handed": N_("Climbs with one hand"),
    **dict(reversed(SENSES.items())),
    "blind": N_("Is blind"),
    "fly": N_("Flies"),
    "hover": N_("Hovers"),
    "feather_fall": N_("Falls like a feather"),
}
FACTS = NAMED_FACTS | PLAIN_FACTS
_NEEDED_FOR = {"climb": "ceilings", "darkvision": "truesight"}
"""A GM who takes the first away takes the second with it."""


def sound(overrides: dict[str, Value]) -> dict[str, Value]:
    """The entries that make sense. An actor's owner can write anything into the flag."""
    return {
        name: value
        for name, value in overrides.items()
        if (isinstance(value, bool) and name in FACTS)
        or (type(value) in (int, float) and name in AMOUNTS and AMOUNTS[name].low <= float(value) <= AMOUNTS[name].high)
    }


def overridden_values(values: dict[str, Value], overrides: dict[str, Value]) -> dict[str, Value]:
    """A sheet's values with the abilities overridden. A score brings its own bonus, and a speed replaces a 0."""
    stale = {name for stat, name in BONUS_FIELDS.items() if stat in overrides}
    stale |= {"own_walk"} if "speed" in overrides and not number(values.get("own_walk")) else set()
    abilities = {name: value for name, value in overrides.items() if name in STATS or name.endswith("_bonus")}
    return {name: value for name, value in values.items() if name not in stale} | abilities


def _hands(character: Character, overrides: dict[str, Value]) -> dict[str, Value]:
    """What is in hand and how many hands are free go together, whichever of them the GM has set."""
    free = int(overrides.get("free_hands", min(character.free_hands, 1) if overrides.get("holding") else HANDS))
    return {"free_hands": free, "shield": "", "holding": _(BY_HAND) if free < HANDS else ""}


def overridden(character: Character, overrides: dict[str, Value]) -> Character:
    """A character with everything but the abilities overridden."""
    changes: dict[str, Any] = {}
    for name, value in overrides.items():
        if name in NAMED_FACTS:
            changes[name] = _(BY_HAND) if value else ""
        elif name in PLAIN_FACTS or name == "speed":
            changes[name] = value
        elif name in ("skill", "size", "free_hands"):
            changes[name] = int(value)
    for name, keener in _NEEDED_FOR.items():
        if overrides.get(name) is False:
            changes.setdefault(keener, False)
    if "holding" in overrides or "free_hands" in overrides:
        changes = _hands(character, overrides) | changes
    evidence = character.evidence | {name: _(BY_HAND) for name in PLAIN_FACTS if name in changes}
    return replace(character, skill_fixed="skill" in overrides, evidence=evidence, **changes)
