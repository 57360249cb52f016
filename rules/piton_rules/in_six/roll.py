"""The in-six roll: terrain, chance, the d6, and the rows that the d20 gives."""

import re
from collections.abc import Iterable, Mapping

from piton_rules.limits import MAX_MODIFIERS, MAX_SCORE
from piton_rules.model.character import Stat
from piton_rules.model.pack import Kind, Pack, Table
from piton_rules.model.state import Modifier
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_centimetres, parse_number, show_number
from piton_rules.text.names import known, slug, split_list

CHANCE_DIE = 6
STAT_DIE = 20
_CUSTOM = re.compile(r"(.*?)\s*(?:[=:]\s*([-+]?)|([-+]))\s*([0-9]{1,9})|([-+])\s*([0-9]{1,9})\s+(.+)", re.DOTALL)


def _band(table: Table, measure: float) -> str:
    fitting = [
        (terrain.up_to, name)
        for name, terrain in table.terrains.items()
        if measure < terrain.up_to or (terrain.inclusive and measure == terrain.up_to)
    ]
    return min(fitting)[1] if fitting else ""


def size_for(pack: Pack, width: str) -> str:
    """The passage size for a typed width. It is empty when the passage needs no roll."""
    return _band(pack.cave, parse_centimetres(width, "width"))


def angle_for(pack: Pack, angle: str) -> str:
    """The climbing terrain for a name or typed degrees. It is empty when the climb needs no roll."""
    if angle in pack.climb.terrains:
        return angle
    number = re.fullmatch(r"([-+0-9.,]+) *(°|º|deg\.?|degrees?)?", angle.strip().lower())
    if not number:
        return known(angle, pack.climb.terrains, "angle")
    degrees = parse_number(number[1], "angle")
    terrain = _band(pack.climb, degrees)
    if degrees < 0 or not terrain:
        steepest = max(terrain.up_to for terrain in pack.climb.terrains.values())
        raise BadInputError("angle", f"{show_number(degrees)} is not between 0 and {show_number(steepest)} degrees")
    return "" if degrees < pack.climb.free_below else terrain


def tightened(pack: Pack, size: str, steps: int) -> str | None:
    """A size some steps tighter, or wider when negative. Empty needs no roll, and None does not fit."""
    if not steps:
        return size
    sizes = ["", *sorted(pack.cave.terrains, key=lambda name: -pack.cave.terrains[name].up_to)]
    index = max(0, sizes.index(size) + steps)
    return sizes[index] if index < len(sizes) else None


def _modifier_named(pack: Pack, kind: Kind, typed: str) -> str:
    """A modifier goes by its name or by its label, and "Rope or handholds" by either word."""
    rules = pack.table(kind).modifiers
    if typed in rules:
        return typed
    labels = {slug(words): name for name, rule in rules.items() for words in (rule.label, *rule.label.split(" or "))}
    if name := (labels | {slug(name): name for name in rules}).get(slug(typed)):
        return name
    if rule := (pack.cave.modifiers | pack.climb.modifiers).get(slug(typed)):
        where = "in a passage" if kind == "cave" else "on a climb"
        advice = f'leave it out, or write "{typed} {rule.value:+}" to count it anyway'
        raise BadInputError("modifiers", f'"{typed}" makes no difference {where}; {advice}')
    return known(typed, rules, "modifiers")


def parse_modifiers(
    pack: Pack, kind: Kind, text: str, source: str = "", *, stored: bool = False
) -> tuple[Modifier, ...]:
    """Read a list of the pack's modifiers and custom ones, such as "rope, high wind -1". Each counts once.

    A `stored` list was accepted earlier, so a name that house rules have since removed is left out.
    """
    rules = pack.table(kind).modifiers
    entries = split_list(text.replace("\N{MINUS SIGN}", "-")) if text else []
    check_modifier_count(len(entries))
    found: dict[str, Modifier] = {}
    for entry in entries:
        if custom := _CUSTOM.fullmatch(entry):
            label = custom[7] or custom[1] or "Custom"
            value = int((custom[2] or custom[3] or custom[5] or "") + (custom[4] or custom[6]))
            if abs(value) > MAX_SCORE:
                raise BadInputError("modifiers", f"{value} is past the limit of ±{MAX_SCORE:,}")
            name = slug(label) if custom[7] or custom[1] else f"custom-{len(found)}"
            found[name] = Modifier(name, label, value, source)
        else:
            try:
                name = _modifier_named(pack, kind, entry)
            except BadInputError:
                if stored:
                    continue
                raise
            found[name] = Modifier(name, rules[name].label, rules[name].value, source)
    return tuple(found.values())


def check_modifier_count(count: int) -> None:
    """Refuse more modifiers than one roll may have."""
    if count > MAX_MODIFIERS:
        raise BadInputError("modifiers", f"{count} is past the limit of {MAX_MODIFIERS} modifiers")


def chance_for(pack: Pack, kind: Kind, terrain: str, pace: str, modifiers: Iterable[Modifier]) -> int:
    """The table's cell plus the modifiers, unclamped."""
    return pack.table(kind).terrains[terrain].chance[pace] + sum([modifier.value for modifier in modifiers])


def settled(chance: int) -> bool | None:
    """Success or failure where the chance leaves nothing to roll."""
    return True if chance >= CHANCE_DIE else False if chance <= 0 else None


def succeeds(chance: int, d6: int) -> bool:
    """Whether a d6 makes the chance."""
    return d6 <= chance


def passes(pack: Pack, score: int, d20: int) -> bool:
    """Whether a d20 passes against a score, for a stat or a save."""
    return d20 < score or (pack.in_six.equal_passes and d20 == score)


def failed_rows(pack: Pack, terrain: str, scores: Mapping[Stat, int], d20: int) -> tuple[str, ...]:
    """The rows that a failure gives, in order."""
    gate, *others = pack.in_six.order
    rows = tuple([f"{terrain}.{stat}" for stat in others if not passes(pack, scores[stat], d20)])
    return rows[:1] if passes(pack, scores[gate], d20) else rows
