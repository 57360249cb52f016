"""The odds for a token that is before, or on, an in-six obstacle."""

from typing import NamedTuple

from piton_rules.core import trips
from piton_rules.core.dice import Formula, parse_formula
from piton_rules.core.falling_chart import fall_formula
from piton_rules.core.game import Game
from piton_rules.in_six.odds import AttemptOdds, attempt_odds
from piton_rules.in_six.roll import CHANCE_DIE
from piton_rules.in_six.rows.mishaps import mishap_on
from piton_rules.limits import MAX_ODDS_FEET
from piton_rules.model.character import Character
from piton_rules.model.pack import Pack
from piton_rules.model.place import Landing
from piton_rules.model.state import Trip


class Peril(NamedTuple):
    """A fall that may happen. It has no formula when it is past the limit for exact odds."""

    feet: float
    formula: Formula | None
    extra: Formula | None


def peril_of(pack: Pack, character: Character, feet: float, landing: Landing = "hard", extra: str = "") -> Peril:
    """What a fall would do to a character."""
    if character.feather_fall:
        return Peril(feet, Formula(), None)
    formula = fall_formula(pack.falling, feet, landing) if feet <= MAX_ODDS_FEET else None
    return Peril(feet, formula, parse_formula(extra, "extra damage") if extra.strip() else None)


def peril_on(game: Game, token: str, trip: Trip, terrain: str) -> Peril:
    """The fall from where the next roll would go wrong."""
    if not trip.course.face or not terrain:
        return Peril(0, None, None)
    rolling = Trip(trip.course, done=trip.done, terrain=terrain, trouble=trip.trouble)
    fall = trips.fall_from(game, token, rolling, mishap_on(game, token, rolling).at)
    return peril_of(game.pack, game.character(token), fall.height * game.unit_feet, fall.landing, fall.extra)


def pace_odds(game: Game, token: str, terrain: str, pace: str, chance: int | None, peril: Peril) -> AttemptOdds:
    """The odds of going on at a pace. With no chance, there is no roll."""
    slowest = trips.slowed(game, token, pace) == trips.paces(game.pack)[0]
    chance = CHANCE_DIE if chance is None else chance
    character = game.character(token)
    return attempt_odds(game.pack, terrain, chance, character, peril.formula, extra=peril.extra, slowest=slowest)
