"""A jump across a gap, as a rule set is asked about it, and its odds."""

from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Save, chance_to_save
from piton_rules.core.odds.fall_risk import Peril
from piton_rules.core.odds.forecast import ANY_PACE, Forecast, Outlook
from piton_rules.core.rolls.chances import risk
from piton_rules.model.place import Face
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _


class Jump(NamedTuple):
    """One token before one gap."""

    token: str
    feet: float
    run: float
    """The feet of run-up that it has."""
    sides: Face
    """Those of the gap, which name its rule set and its standing modifiers."""


class Prospect(NamedTuple):
    """What a rule set makes of a jump."""

    chance: Fraction
    most_feet: float
    """The widest gap that the token could try."""
    working: str


class JumpOdds(NamedTuple):
    """The three ways in which a jump can end. They add up to 1."""

    clear: Fraction
    hang: Fraction
    fall: Fraction


def has_run(game: Game, jump: Jump) -> bool:
    return jump.run >= game.pack.jumping.run - EPSILON


def prospect_of(game: Game, jump: Jump) -> Prospect:
    return game.rules_for(jump.sides).jump_prospect(game, jump)


def too_far(game: Game, jump: Jump, prospect: Prospect) -> str:
    """Why a gap cannot be tried, if it cannot."""
    if jump.feet <= prospect.most_feet + EPSILON:
        return ""
    text = N_("Too far: can jump {most} at most.")
    if prospect_of(game, jump._replace(run=float("inf"))).most_feet > prospect.most_feet:
        text = N_("Too far: can jump {most} at most with no run-up.")
    return _(text, most=game.show(max(0, prospect.most_feet)))


def catch_of(game: Game, token: str) -> Save | None:
    """The save that catches the far edge. A beast has nothing to catch it with, unless it is a climber."""
    character = game.character(token)
    return None if character.handless and not character.climb else Save(token, "dex", N_("Catching the edge"))


def odds_of(game: Game, token: str, prospect: Prospect) -> JumpOdds:
    save, miss = catch_of(game, token), 1 - prospect.chance
    caught = chance_to_save(game, save) if save else Fraction(0)
    return JumpOdds(prospect.chance, miss * caught, miss * (1 - caught))


def forecast(game: Game, jump: Jump, peril: Peril, held: Fraction) -> Forecast:
    """For the planner. Hanging from the far edge is a setback, and so is the share of falls that a rope has `held`."""
    prospect = prospect_of(game, jump)
    if why := too_far(game, jump, prospect):
        return Forecast(why, {})
    odds = odds_of(game, jump.token, prospect)
    fall = odds.fall * (1 - held)
    details = (risk("held", _("held by the rope"), odds.fall * held, "note"),) if held else ()
    outlook = Outlook(odds.clear, fall * bool(peril.amounts), {peril.amounts: fall}, game.round_seconds, details)
    found = Forecast(prospect.working, {ANY_PACE: outlook})
    return found.with_fall(peril, game.show) if odds.fall else found
