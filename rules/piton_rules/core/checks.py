"""A d20 check or save against a DC, rolled by the game system where it can be, and its exact odds."""

from collections import Counter
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.dice import Formula, working
from piton_rules.core.game import Game
from piton_rules.model.character import Character, CheckName, Stat
from piton_rules.model.outcome import CheckNeed
from piton_rules.model.pack import Degrees
from piton_rules.text.messages import _

DIE = 20
_SCORE_OF: dict[CheckName, Stat] = {
    "athletics": "str", "acrobatics": "dex",
    "con": "con", "str": "str", "dex": "dex", "int": "int", "wis": "wis", "cha": "cha",
}  # fmt: skip


class Degree(IntEnum):
    """How well a check went."""

    FUMBLE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL = 3


class Checked(NamedTuple):
    """A check that has been rolled, with its working for the card."""

    total: int
    degree: Degree
    working: str


def bonus_for(character: Character, name: CheckName) -> int:
    """The sheet's bonus for a check or, where the game has no such check, that of the score behind it."""
    return character.checks.get(name, character.bonuses.get(_SCORE_OF[name], 0))


def degree_of(degrees: Degrees, total: int, dc: int, die: int | None = None) -> Degree:
    degree = Degree.SUCCESS if total >= dc else Degree.FAILURE
    if degrees.critical_by and total >= dc + degrees.critical_by:
        degree = Degree.CRITICAL
    if degrees.fumble_by and total <= dc - degrees.fumble_by:
        degree = Degree.FUMBLE
    shift = (die == DIE) - (die == 1) if degrees.naturals else 0
    return Degree(min(max(degree + shift, Degree.FUMBLE), Degree.CRITICAL))


def chances_of(degrees: Degrees, bonus: int, dc: int) -> dict[Degree, Fraction]:
    """The chance of each degree, on one d20 with a bonus."""
    counts = Counter(degree_of(degrees, die + bonus, dc, die) for die in range(1, DIE + 1))
    return {degree: Fraction(counts[degree], DIE) for degree in Degree}


def roll_check(game: Game, need: CheckNeed, degrees: Degrees) -> Checked:
    """Make a check. The need's label is untranslated."""
    character = game.character(need.token)
    asked = CheckNeed(need.token, _(need.label), need.name, need.dc, need.purpose)
    if need.name in character.checks and (rolled := game.dice.game_roll(asked)):
        degree = degree_of(degrees, rolled.total, need.dc) if rolled.degree is None else Degree(rolled.degree)
        return Checked(rolled.total, degree, _("{total} against DC {dc}", total=rolled.total, dc=need.dc))
    bonus = bonus_for(character, need.name)
    roll = game.roll(need.token, Formula(((1, DIE),), bonus), need.label)
    degree = degree_of(degrees, roll.total, need.dc, roll.total - bonus)
    return Checked(roll.total, degree, _("{total} against DC {dc}", total=working(roll), dc=need.dc))
