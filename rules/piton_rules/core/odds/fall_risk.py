"""What a fall that has not happened yet would do."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.climber.grip import as_held
from piton_rules.core.climber.softening import softening_of
from piton_rules.core.rolls.chances import any_of, risk, worst_damage
from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rolls.distribution import bounds, reach
from piton_rules.core.rolls.extra_damage import in_all, parse_extra
from piton_rules.core.travel import coming_off
from piton_rules.core.world import secrets
from piton_rules.limits import MAX_ODDS_FEET
from piton_rules.model.character import Character
from piton_rules.model.forms import Chance
from piton_rules.model.pack import Pack
from piton_rules.model.place import Landing, Spot
from piton_rules.model.state import Fall, Trip
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _

Amounts = tuple[Formula, ...]
Wounds = Mapping[Amounts, Fraction]
"""Each set of damage rolls that may be taken, with its probability."""


class Peril(NamedTuple):
    """A fall that may happen. It has no formula when it is past the limit for exact odds."""

    feet: float
    formula: Formula | None
    extra: Formula | None

    @property
    def amounts(self) -> Amounts:
        """The rolls that can do any damage."""
        return tuple(formula for formula in (self.formula, self.extra) if formula and bounds(formula)[1] > 0)


def peril_of(
    pack: Pack, character: Character, feet: float, landing: Landing = "hard", extra: str = "", *, by_wall: bool = False
) -> Peril:
    """What a fall would do to a character, with their passive features and no reaction or check."""
    softening = softening_of(pack, character, by_wall=by_wall)
    if softening.unhurt:
        return Peril(feet, Formula(), None)
    formula = softening.formula(pack.falling, feet, landing) if feet <= MAX_ODDS_FEET else None
    return Peril(feet, formula, in_all(parse_extra(pack, extra)) if extra else None)


def peril_from(game: Game, fall: Fall) -> Peril:
    """What a fall would do to its token."""
    character = as_held(game, fall.token)
    feet = fall.height * game.unit_feet - game.pack.falling.jump_relief * fall.jumped
    return peril_of(game.pack, character, feet, fall.landing, fall.extra, by_wall=fall.by_wall)


def peril_at(game: Game, token: str, trip: Trip, spot: Spot) -> Peril:
    """What a fall from a spot on a climb would do to a token."""
    return peril_from(game, coming_off.fall_from(secrets.without_traps(game, trip.course.route), token, trip, spot))


def chance_down(wounds: Wounds | None, hp: int | None) -> Fraction | None:
    """The probability that damage takes all of some hit points. None where that cannot be known."""
    if wounds is None or hp is None:
        return None
    try:
        return sum([share * reach(amounts, max(1, hp)) for amounts, share in wounds.items()], Fraction(0))
    except BadInputError:
        return None


def fall_warning(game: Game, wounds: Mapping[str, Wounds]) -> tuple[Chance, ...]:
    """For a button that may drop some tokens: the worst damage, and the chance that any of them ends at 0 HP."""
    downs = [chance_down(own, game.character(token).hp) for token, own in wounds.items() if own]
    worst = worst_damage([amounts for own in wounds.values() for amounts in own])
    return (*worst, risk("down", _("0 HP"), any_of(filter(None, downs)))) if wounds else ()
