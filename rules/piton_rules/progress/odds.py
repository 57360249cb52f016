"""The exact odds of a progress climb, with no rescue and no optional power."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from piton_rules.core.climber.grip import clings
from piton_rules.core.odds.rope_odds import Protection, roped_race
from piton_rules.core.rolls.chances import chance, risk
from piton_rules.core.rolls.distribution import check_odds_feet, margins
from piton_rules.core.rolls.race import Race, Stage, Strides, race, race_in_two, strides_of
from piton_rules.model.character import Character
from piton_rules.model.forms import Chance
from piton_rules.model.state import Trip
from piton_rules.progress.check import Check
from piton_rules.text.messages import _


def race_for(check: Check, feet: float, first: Check | None = None, far: tuple[float, Check] | None = None) -> Race:
    """How a climb ends that is made with one check over and over, or with a different `first`, or with another after
    so many feet."""
    check_odds_feet(feet)
    against = check.surface.against
    opening = margins(first.formula, against) if first and first != check else None
    if far and far[1] != check:
        near, later = (Stage(margins(one.formula, one.surface.against), one.judge) for one in (check, far[1]))
        return race_in_two(feet / check.rules.point_feet, far[0] / check.rules.point_feet, near, later, opening)
    return race(feet / check.rules.point_feet, margins(check.formula, against), check.judge, opening)


def _strides(check: Check) -> Strides:
    return strides_of(margins(check.formula, check.surface.against), check.judge, check.rules.point_feet)


def race_with(protection: Protection, checks_at: Callable[[Trip], Sequence[Check]]) -> Race:
    """Likewise with a belay or pitons, from the checks that `roped_race` asks for."""
    per_round = protection.game.pack.progress.checks_a_round
    return roped_race(protection, lambda trip: [_strides(check) for check in checks_at(trip)], per_round)


def needs_no_check(check: Check, character: Character) -> bool:
    """A climb speed is enough for any surface that does not roll back, short of an overhang."""
    return clings(character, underside=check.surface.overhang) and not check.surface.opposed


def check_chances(check: Check) -> tuple[Chance, ...]:
    """The chances that one check gains anything, and that it is a fall."""
    rolled = margins(check.formula, check.surface.against)
    judged = [(check.judge(margin), weight) for margin, weight in rolled.items()]
    gain = Fraction(sum([weight for progress, weight in judged if progress]), rolled.ways)
    slip = Fraction(sum([weight for progress, weight in judged if progress is None]), rolled.ways)
    return chance("gain", _("gain"), gain, "good"), risk("slip", _("slip"), slip)


def chance_to_read(check: Check) -> Fraction:
    """The chance of beating the surface's number."""
    return margins(check.formula, check.surface.against).at_least(1)
