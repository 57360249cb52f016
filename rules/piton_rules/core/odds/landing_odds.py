"""What a climber's fall may do to somebody who waits underneath, and what that spares the climber. For the planner."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import chance_to_save
from piton_rules.core.falling import landing_on
from piton_rules.core.odds.fall_risk import Amounts, Wounds
from piton_rules.core.odds.forecast import Forecast
from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rolls.distribution import distribution
from piton_rules.core.rolls.extra_damage import in_all, parse_extra
from piton_rules.model.state import Course, Fall


class Shared(NamedTuple):
    """A faller's forecast with somebody underneath, and at each pace what that one may take."""

    forecast: Forecast
    struck: dict[str, Wounds]


class _Landing(NamedTuple):
    game: Game
    hit: Fraction
    """The chance that the one underneath does not get clear."""
    spares: bool
    falls: list[Amounts]
    """The rolls of each fall that can happen, with the fall's own first."""

    def split(self, wounds: Wounds) -> tuple[Wounds, Wounds]:
        """The faller's wounds, and the other's. A roll that is shared is replaced by each of its totals."""
        own, theirs = defaultdict[Amounts, Fraction](Fraction), defaultdict[Amounts, Fraction](Fraction)
        for amounts, chance in wounds.items():
            fall = next((one for one in self.falls if amounts[-len(one) :] == one), None)
            own[amounts] += chance * (1 - self.hit) if fall and self.spares else chance
            if not fall:
                continue
            rest, rolled = (*amounts[: -len(fall)], *fall[1:]), distribution(fall[0])
            each = chance * self.hit / rolled.ways
            for total, weight in rolled.items():
                share = landing_on.share_of(self.game, max(0, total))
                if share:
                    theirs[Formula(bonus=share),] += each * weight
                if self.spares:
                    own[Formula(bonus=total - share), *rest] += each * weight
        return own, theirs


def shared(game: Game, token: str, other: str, course: Course, forecast: Forecast) -> Shared:
    """A forecast whose every fall comes down on another token."""
    fall = Fall(token, 1, course.back, course.landing, onto=(other,))
    if not forecast.falls or not landing_on.counts(game, fall) or not landing_on.at_risk(game, fall):
        return Shared(forecast, {})
    only_extra = (in_all(parse_extra(game.pack, course.extra)),) if course.extra else ()
    falls = [amounts for amounts in forecast.falls if amounts and amounts != only_extra]
    hit = 1 - chance_to_save(game, landing_on.dodge(other))
    landing = _Landing(game, hit, landing_on.breaks_fall(game, token, other), falls)
    splits = {pace: landing.split(one.wounds) for pace, one in forecast.outlooks.items() if one.wounds}
    outlooks = {pace: forecast.outlooks[pace]._replace(wounds=own) for pace, (own, _theirs) in splits.items()}
    forecast = forecast._replace(outlooks=forecast.outlooks | outlooks, falls=landing.split(forecast.falls)[0])
    return Shared(forecast, {pace: theirs for pace, (_own, theirs) in splits.items()})
