"""Walking, climbing and flying speeds, whether a sheet keeps them as numbers or in free text."""

import re

from piton_engine.sheets.clues import number
from piton_engine.sheets.spec import Spec
from piton_rules.limits import MAX_FEET
from piton_rules.model.forms import Value
from piton_rules.text.lengths import unit_named

_NOTE_LENGTH = 200


def _noted(word: str) -> re.Pattern[str]:
    """Finds "Fly 60" and "180' (60') flying", with the number if there is one."""
    before = r"(?:(?<![0-9])([0-9]{1,6})\s?(?:['\u2019]|ft\.?)?\s?(?:\([^()]{0,20}\)\s?)?)?"
    return re.compile(rf"{before}\b(?<!no )(?<!not )(?:{word})(?![a-z])[:\s]{{0,3}}([0-9]{{1,6}})?", re.IGNORECASE)


_CLIMB = _noted("climb|climbs|climbing|cling")
_FLY = _noted("fly|flies|flying|flight")
_HOVER = _noted("hover|hovers|hovering")


def _speed(spec: Spec, values: dict[str, Value], names: tuple[str, ...], word: re.Pattern[str]) -> float | bool:
    for name in names:
        if (value := values.get(name)) and (amount := number(value)) and amount > 0:
            return amount
    for name in spec.speed_notes:
        if isinstance(note := values.get(name), str) and (match := word.search(note, 0, _NOTE_LENGTH)):
            digits = match[2] or match[1]
            return (float(digits) or False) if digits else True
    return False


def climb_speed(spec: Spec, values: dict[str, Value]) -> float | bool:
    """The speed as the sheet gives it; true for one with no number, and false for none."""
    return _speed(spec, values, spec.climb_speeds, _CLIMB)


def fly_speed(spec: Spec, values: dict[str, Value]) -> float | bool:
    """As `climb_speed`."""
    return _speed(spec, values, spec.fly_speeds, _FLY)


def hovers(spec: Spec, values: dict[str, Value]) -> bool:
    """Whether it stays up when it cannot move."""
    return bool(values.get("hover") or _speed(spec, values, (), _HOVER))


def feet_per_round(spec: Spec, values: dict[str, Value]) -> float | None:
    """The walking speed, where the sheet has one in a unit that we know."""
    unit = unit_named(str(values.get("units", "ft"))[:_NOTE_LENGTH])
    for name in spec.walk_speeds:
        value = values.get(name)
        amount = spec.ranges.get(value) or number(value) if isinstance(value, str) else value
        if unit and amount and 0 < amount * unit.feet <= MAX_FEET:
            return round(amount * unit.feet / spec.rounds_per_speed, 6)
    return None
