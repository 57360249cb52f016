"""A d20 check or save against a DC, rolled by the game system where it can be, and its exact odds."""

from collections import Counter
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.rolls.dice import Formula, working
from piton_rules.model.character import Character, CheckName, Stat, Target
from piton_rules.model.outcome import CheckNeed, GameRoll, Roll
from piton_rules.model.record import replace
from piton_rules.model.skill import Degrees
from piton_rules.text.messages import N_, _, with_note

DIE = 20
SKILLS: dict[CheckName, str] = {
    "athletics": N_("Athletics"),
    "acrobatics": N_("Acrobatics"),
    "climbing": N_("Climbing skill"),
}
_SCORE_OF: dict[CheckName, Stat] = {
    "athletics": "str", "acrobatics": "dex", "climbing": "str",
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


def has_check(character: Character, name: CheckName) -> bool:
    """Whether the game system gives a character this skill or save."""
    return name in character.checks or name in character.targets


def bonus_for(character: Character, name: CheckName) -> int:
    """The sheet's bonus for a check or, where the game has no such check, that of the score behind it."""
    return character.checks.get(name, character.bonuses.get(_SCORE_OF[name], 0))


def best_of(character: Character, *names: CheckName) -> CheckName:
    """The check that a character would choose."""
    return max(names, key=lambda name: bonus_for(character, name))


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


def _meets(target: Target, total: int) -> bool:
    return total <= target.number if target.under else total >= target.number


def chances_of_target(target: Target) -> dict[Degree, Fraction]:
    passed = Fraction(sum([_meets(target, die) for die in range(1, target.faces + 1)]), target.faces)
    return dict.fromkeys(Degree, Fraction(0)) | {Degree.SUCCESS: passed, Degree.FAILURE: 1 - passed}


def chances_for(character: Character, name: CheckName, degrees: Degrees, dc: int) -> dict[Degree, Fraction]:
    """The chance of each degree of a character's check, as `roll_check` makes it."""
    target = character.targets.get(name)
    return chances_of_target(target) if target else chances_of(degrees, bonus_for(character, name), dc)


def target_in_words(target: Target) -> str:
    text = (
        N_("{name}, {number} or less on a d{faces}") if target.under else N_("{name}, {number} or more on a d{faces}")
    )
    return _(text, name=_(target.label), number=target.number, faces=target.faces)


def _by_the_game(game: Game, need: CheckNeed, *, by_total: bool) -> GameRoll | None:
    """The game system's roll, which is kept with the action's dice so that a redo has it."""
    token = game.token(need.token)
    rolled = game.dice.game_roll(replace(need, label=_(need.label), secret=token.secret or token.npc))
    if rolled:
        game.rolls.append(
            (token.secret, Roll(need.token, need.label, "", rolled.total or 0, check=rolled, by_total=by_total))
        )
    return rolled


def roll_check(game: Game, need: CheckNeed, degrees: Degrees, *, by_total: bool = False) -> Checked:
    """Make a check. The need's label is untranslated. Say `by_total` if more than the degree will count."""
    character = game.character(need.token)
    target = character.targets.get(need.name)
    called = target.called if target else need.name in character.checks
    rolled = _by_the_game(game, need, by_total=by_total) if called else None
    if rolled and rolled.total is not None:
        total, die, shown = rolled.total, rolled.die, str(rolled.total)
    else:
        formula = Formula(((1, target.faces),)) if target else Formula(((1, DIE),), bonus_for(character, need.name))
        roll = game.roll(need.token, formula, need.label)
        total, die, shown = roll.total, roll.total - formula.bonus, working(roll)
    if target:
        degree = Degree.SUCCESS if _meets(target, total) else Degree.FAILURE
        text = _("{total} against {target}", total=shown, target=target_in_words(target))
    else:
        graded = rolled.degree if rolled and rolled.dc in (None, need.dc) else None
        degree = degree_of(degrees, total, need.dc, die) if graded is None else Degree(graded)
        text = _("{total} against DC {dc}", total=shown, dc=need.dc)
    failed = rolled is not None and rolled.total is None
    return Checked(total, degree, with_note(text, _("the game system could not roll, so Piton did") if failed else ""))
