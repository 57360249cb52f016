"""Odds as buttons and cards show them."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rolls.distribution import bounds, distribution, mean, reach
from piton_rules.model.forms import Chance, Tone
from piton_rules.text.lengths import show_number
from piton_rules.text.messages import _

MAX_EXACT_BITS = 2_000
"""A longer fraction is given as a number. However Python is set, it prints integers of 640 digits."""
_SURE_DIGITS = 9
"""The decimals of a percentage that the error of a float leaves alone."""


def exact(number: Fraction | float) -> str:
    """A fraction such as "13/20", or a decimal number."""
    if isinstance(number, float) or number.denominator.bit_length() > MAX_EXACT_BITS:
        return repr(float(number))
    return str(number)


def percent(probability: Fraction | float) -> str:
    """A whole percentage. Only the impossible is 0%, and only the certain 100%.

    A half goes to the even number, so that a chance and its opposite always come to 100.
    """
    part, whole = probability.as_integer_ratio()
    if 0 < 100 * part < whole:
        number = "<1"
    elif 0 < 100 * (whole - part) < whole:
        number = ">99"
    else:
        number = str(round(round(100 * part / whole, _SURE_DIGITS)))
    return _("{number}%", number=number)


def chance(key: str, label: str, probability: Fraction | float, tone: Tone = "plain") -> Chance:
    """A probability to show. With an empty label it is given to programs only."""
    return Chance(key, label, exact(probability), percent(probability), tone)


def risk(key: str, label: str, probability: Fraction, tone: Tone = "bad") -> Chance:
    """A probability that is shown only if it can happen."""
    return chance(key, label if probability else "", probability, tone)


def all_of(chances: Iterable[Fraction]) -> Fraction:
    """The chance of every one of some independent events."""
    return Fraction(prod(chances))


def any_of(chances: Iterable[Fraction]) -> Fraction:
    """The chance of at least one of some independent events."""
    return 1 - all_of([1 - one for one in chances])


def worst_damage(falls: Iterable[tuple[Formula, ...]]) -> list[Chance]:
    """The dice of whichever fall does most on average, unless none does any."""
    worst = max(falls, key=lambda amounts: sum(map(mean, amounts)), default=())
    average = exact(sum(map(mean, worst)))
    return [Chance("damage", _("damage"), average, " + ".join(map(str, worst)), "bad")] if worst else []


def fall_chances(formula: Formula, hp: int | None) -> tuple[Chance, ...]:
    """A fall's average damage and, where the hit points are known, the chance that it takes them all."""
    average = mean(formula)
    if bounds(formula)[0] < 0:
        rolled = distribution(formula)
        average = Fraction(sum([max(0, total) * weight for total, weight in rolled.items()]), rolled.ways)
    shown = Chance("mean", _("average damage"), exact(average), show_number(float(average)))
    return (shown,) if hp is None else (shown, risk("down", _("0 HP"), reach((formula,), max(1, hp))))
