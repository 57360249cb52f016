"""Lengths as people type them, and the units that scenes are drawn in."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from piton_rules.limits import MAX_FEET
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, with_local_marks

_MANY_MINUTES = 180
EPSILON = 1e-6
# Metric battle maps count 3 m as 10 ft. With the true factor, 3 m would fall short of a damage die.
FEET_PER_METRE = 10 / 3
# A width with no unit is in centimetres. One under this was surely meant as metres or feet.
LEAST_BARE_WIDTH = 5


class Unit(NamedTuple):
    """A unit, in feet as battle maps count them and in true centimetres."""

    feet: float
    centimetres: float


_SPELLINGS = {
    Unit(
        1, 30.48
    ): "ft ' foot feet fuss pied pieds pi pie pies piede piedi pé pés stóp stopy фт футов футы 尺 英尺 フィート",
    Unit(1 / 12, 2.54): "in \" '' inch inches",
    Unit(3, 91.44): "yd yds yard yards",
    Unit(
        FEET_PER_METRE, 100
    ): "m mt mts metre metres meter meters mètre mètres metro metros metri metry м метров 米 メートル",
    Unit(FEET_PER_METRE / 100, 1): "cm centimetre centimetres centimeter centimeters",
    Unit(FEET_PER_METRE / 1000, 0.1): "mm",
}
_UNITS = {name: unit for unit, names in _SPELLINGS.items() for name in names.split()}
_QUOTES = str.maketrans("\u2018\u2019\u2032\u201c\u201d\u2212", "'''\"\"-")
_LENGTH = re.compile(
    r"([-+]?[0-9.,](?:[0-9.,]| (?=[0-9]{3}(?![0-9])))*)[ -]?([^0-9]*?)(?: ?([0-9][0-9.]*) ?(?:\"|''|in\.?)?)?"
)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_QUOTES).split())


@lru_cache(maxsize=64)
def unit_named(label: str) -> Unit | None:
    """The unit that a label such as "Ft." stands for."""
    return _UNITS.get(_tidy(label).removesuffix("."))


def usual_spelling(label: str) -> str:
    """Such as "m" for "Metres". It is empty for a label that names no unit."""
    unit = unit_named(label)
    return _SPELLINGS[unit].split()[0] if unit else ""


def unit_in(text: str) -> str:
    """The usual spelling of a typed length's unit, if it has one."""
    match = _LENGTH.fullmatch(_tidy(text[:100]))
    return usual_spelling(match[2]) if match else ""


def with_unit(text: str, unit: str) -> str:
    """Give a bare number a unit. Any other text stays as it is."""
    return f"{text} {unit}" if re.fullmatch(r"[0-9., ]{0,40}[0-9][.,]?", _tidy(text)) else text


def for_a_box(number: float, digits: int = 6) -> str:
    """A number as a box's default. Three decimals get a fourth, since `parse_number` might take them for thousands."""
    text = f"{number:.{digits}g}"
    return f"{text}0" if re.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}", text) else text


def parse_number(text: str, field: str, *, metric: bool = False) -> float:
    """Read a number with a decimal point or comma, and perhaps thousands separators."""
    digits = _tidy(text).replace(" ", "")
    grouped = re.fullmatch(r"[-+]?[1-9][0-9]{0,2}([,.])[0-9]{3}(\1[0-9]{3})*((?!\1)[,.][0-9]+)?", digits)
    if grouped:
        if not (grouped[2] or grouped[3]) and (metric or grouped[1] == "."):
            whole = digits.replace(grouped[1], "")
            problem = N_('"{typed}" could be {whole} or a thousandth of it; write {whole} or round it')
            raise BadInputError(field, _(problem, typed=text.strip(), whole=whole))
        digits = digits.replace(grouped[1], "")
    if not re.fullmatch(r"[-+]?([0-9]{1,15}[.,]?[0-9]{0,20}|[.,][0-9]{1,20})", digits):
        raise BadInputError(field, _('"{typed}" is not a number', typed=text.strip()))
    return float(digits.replace(",", "."))


def _parse(text: str, field: str, bare: Unit) -> Unit:
    match = _LENGTH.fullmatch(_tidy(text)) if len(text) < 100 else None
    typed = text[:100].strip()
    if not match:
        raise BadInputError(field, _('"{typed}" is not a length such as 30 ft, 20\' or 4.5 m', typed=typed))
    unit = unit_named(match[2]) if match[2] else bare
    if unit is None or (match[3] and (not match[2] or unit.feet != 1)):
        raise BadInputError(field, _('the unit of "{typed}" is not one of ft, in, yd, m and cm', typed=typed))
    amount = parse_number(match[1], field, metric=unit.centimetres in (100, 1, 0.1))
    if amount < 0:
        raise BadInputError(field, _('"{typed}" is negative', typed=typed))
    amount += parse_number(match[3], field) / 12 if match[3] else 0
    return Unit(amount * unit.feet, amount * unit.centimetres)


def check_feet(feet: float, field: str) -> float:
    """Refuse a distance past the limit."""
    if feet > MAX_FEET + EPSILON:
        raise BadInputError(field, _("{feet:,.0f} ft is past the limit of {most:,} ft", feet=feet, most=MAX_FEET))
    return min(feet, MAX_FEET)


def parse_feet(text: str, field: str, bare: float = 1) -> float:
    """Read a distance, in feet. A bare number is `bare` feet."""
    return check_feet(round(_parse(text, field, Unit(bare, 0)).feet, 9), field)


def feet_in_name(name: str) -> float:
    """The length that an item's name gives, as "Rope, Hempen (50 feet)" does. It is 0 if there is none."""
    for number, label in re.findall(r"([0-9]{1,4}(?:[.,][0-9]{1,2})?)[ -]?('|[^\W\d_]+)", _tidy(name[:200])):
        if (unit := unit_named(label)) and unit.feet >= 1:
            return min(round(float(number.replace(",", ".")) * unit.feet, 9), MAX_FEET)
    return 0


def parse_centimetres(text: str, field: str) -> float:
    """Read a width, in centimetres."""
    centimetres = round(_parse(text, field, _UNITS["cm"]).centimetres, 6)
    if 0 < centimetres < LEAST_BARE_WIDTH and _tidy(text)[-1] in "0123456789.,":
        problem = _(
            '"{typed}" has no unit, and is too small to be centimetres; write 45 cm, 0.45 m or 18 in',
            typed=text.strip(),
        )
        raise BadInputError(field, problem)
    return centimetres


def show_number(number: float) -> str:
    """A number with at most two decimals and no trailing zeros."""
    return with_local_marks(f"{round(number, 2) + 0:,.10g}")


def show_feet(feet: float) -> str:
    return _("{feet} ft", feet=show_number(feet))


def feet_in(unit: str) -> float:
    """The feet in a unit, given its usual spelling."""
    return _UNITS[unit].feet


def show_in(unit: str, feet: float) -> str:
    """A distance in a unit, given its usual spelling."""
    return show_feet(feet) if unit == "ft" else f"{show_number(feet / feet_in(unit))} {unit}"


def show_seconds(seconds: float) -> str:
    """A duration in words."""
    minutes, rest = divmod(round(seconds), 60)
    if not minutes:
        return _("{seconds} s", seconds=rest)
    if minutes >= _MANY_MINUTES:
        hours, minutes = divmod(minutes, 60)
        return _(N_("{hours} h {minutes} min") if minutes else N_("{hours} h"), hours=hours, minutes=minutes)
    return _(N_("{minutes} min {seconds} s") if rest else N_("{minutes} min"), minutes=minutes, seconds=rest)
