"""Odds as buttons and cards show them."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from piton_rules.core.dice import Formula
from piton_rules.core.distribution import mean, reach
from piton_rules.in_six.odds import AttemptOdds
from piton_rules.model.forms import Chance, Tone
from piton_rules.text.lengths import show_number

MAX_EXACT_BITS = 2_000
"""A longer fraction is given as a number. However Python is set, it prints integers of 640 digits."""


def exact(number: Fraction | float) -> str:
    """A fraction such as "13/20", or a decimal number."""
    if isinstance(number, float) or number.denominator.bit_length() > MAX_EXACT_BITS:
        return repr(float(number))
    return str(number)


def percent(probability: Fraction | float) -> str:
    """A whole percentage. Only the impossible is 0%, and only the certain 100%."""
    part, whole = probability.as_integer_ratio()
    if 0 < 100 * part < whole:
        return "<1%"
    if 0 < 100 * (whole - part) < whole:
        return ">99%"
    return f"{(200 * part + whole) // (2 * whole)}%"


def chance(key: str, label: str, probability: Fraction | float, tone: Tone = "plain") -> Chance:
    """A probability to show. With an empty label it is given to programs only."""
    return Chance(key, label, exact(probability), percent(probability), tone)


def _risk(key: str, label: str, probability: Fraction, tone: Tone = "bad") -> Chance:
    return chance(key, label if probability else "", probability, tone)


def pace_chances(odds: Sequence[AttemptOdds]) -> tuple[Chance, ...]:
    """The odds on a pace's button, for one climber or for a party whose members each roll."""
    if len(odds) != 1:
        return (
            chance("clean", "all clean", Fraction(prod([one.clean for one in odds])), "good"),
            _risk("grief", "anyone comes to grief", 1 - Fraction(prod([1 - one.grief for one in odds]))),
        )
    (one,) = odds
    return (
        chance("success", "", one.success, "good"),
        chance("clean", "clean", one.clean, "good"),
        _risk("stuck", "stuck", one.stuck),
        _risk("fall", "fall", one.fall),
        _risk("may_fall", "may fall", one.may_fall, "note"),
        *(() if one.down is None else (_risk("down", "0 HP", one.down),)),
        _risk("death", "death", one.death),
        *[chance(f"row:{row}", "", probability) for row, probability in one.rows.items()],
    )


def fall_chances(formula: Formula, hp: int | None) -> tuple[Chance, ...]:
    """A fall's average damage and, where the hit points are known, the chance that it takes them all."""
    average = mean(formula)
    shown = Chance("mean", "average damage", exact(average), show_number(float(average)))
    return (shown,) if hp is None else (shown, _risk("down", "0 HP", reach((formula,), max(1, hp))))
