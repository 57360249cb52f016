"""The exact odds of a progress climb, with no rescue and no optional power."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from piton_rules.core.chances import chance, exact, risk
from piton_rules.core.distribution import check_odds_feet, margins
from piton_rules.core.grip import clings
from piton_rules.model.character import Character
from piton_rules.model.forms import Chance
from piton_rules.progress.check import Check
from piton_rules.progress.race import Race, race
from piton_rules.text.lengths import show_number
from piton_rules.text.messages import _, pgettext


def race_for(check: Check, feet: float, first: Check | None = None) -> Race:
    """How a climb ends that is made with one check over and over, or with a different `first`."""
    check_odds_feet(feet)
    against = check.surface.against
    opening = margins(first.formula, against) if first and first != check else None
    return race(feet / check.rules.point_feet, margins(check.formula, against), check.judge, opening)


def needs_no_check(check: Check, character: Character) -> bool:
    """A climb speed is enough for any surface that does not roll back, short of an overhang."""
    return clings(character, underside=check.surface.overhang) and not check.surface.opposed


def race_chances(races: Sequence[Race]) -> tuple[Chance, ...]:
    """The chance that a climber, or a whole party, finishes before any fall, and the rounds that the slowest takes."""
    top = chance("top", _("finish") if len(races) == 1 else _("all finish"), prod([one.top for one in races]), "good")
    rounds = [one.rounds for one in races if one.rounds is not None]
    if len(rounds) < len(races):
        return (top,)
    return top, Chance(
        "rounds",
        pgettext("after an average, such as 4.5", "rounds"),
        exact(max(rounds)),
        show_number(round(max(rounds), 1)),
    )


def check_chances(check: Check) -> tuple[Chance, ...]:
    """The chances that one check gains anything, and that it is a fall."""
    rolled = margins(check.formula, check.surface.against)
    judged = [(check.judge(margin), weight) for margin, weight in rolled.items()]
    gain = Fraction(sum([weight for progress, weight in judged if progress]), rolled.ways)
    slip = Fraction(sum([weight for progress, weight in judged if progress is None]), rolled.ways)
    return chance("gain", _("gain"), gain, "good"), risk("slip", _("slip"), slip)
