"""Weights as people type them."""

import re
import unicodedata

from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_number, show_number
from piton_rules.text.messages import _

MAX_POUNDS = 10_000_000
KILOGRAM = 2.2046226
_SPELLINGS = {
    1: "lb lbs pound pounds # pfund livre livres libra libras",
    KILOGRAM: "kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes кг",
    14: "st stone stones",
    2000: "ton tons",
    1000 * KILOGRAM: "t tonne tonnes",
}
_POUNDS = {name: pounds for pounds, names in _SPELLINGS.items() for name in names.split()}


def parse_pounds(text: str, field: str, *, metric: bool) -> float:
    """Read a weight, in pounds. A bare number is in kilograms where lengths are metric."""
    typed = text[:100].strip()
    match = re.fullmatch(r"([0-9.,][0-9., ]*)([^0-9]*?)\.?", unicodedata.normalize("NFKC", typed).casefold())
    unit = match and (_POUNDS.get(match[2]) if match[2] else KILOGRAM if metric else 1)
    if not match or not unit:
        raise BadInputError(field, _('"{typed}" is not a weight such as 200 lb or 90 kg', typed=typed))
    pounds = parse_number(match[1], field, metric=unit in (KILOGRAM, 1000 * KILOGRAM)) * unit
    if not 0 < pounds <= MAX_POUNDS:
        raise BadInputError(field, _("must be more than 0, and at most {most:,} lb", most=MAX_POUNDS))
    return pounds


def _number(pounds: float, *, metric: bool) -> str:
    """With no thousands separator, which could be read back as a decimal comma."""
    amount = pounds / KILOGRAM if metric else pounds
    return show_number(amount) if amount < 10 else str(round(amount))


def as_typed(pounds: float, *, metric: bool) -> str:
    """A weight for a box. Its unit is not translated, so that `parse_pounds` can read it back."""
    return f"{_number(pounds, metric=metric)} {'kg' if metric else 'lb'}"


def show_pounds(pounds: float, *, metric: bool) -> str:
    number = _number(pounds, metric=metric)
    return _("{number} kg", number=number) if metric else _("{number} lb", number=number)
