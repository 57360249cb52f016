"""Holding on: something jolts a climber, who makes a STR save or comes off."""

from fractions import Fraction

from piton_rules.core import conditions, falls, trips
from piton_rules.core.footing import kept_aloft
from piton_rules.core.game import Game
from piton_rules.core.grip import clings
from piton_rules.core.saves import Save, chance_to_save, make_save
from piton_rules.core.terrain import angle_for
from piton_rules.model.record import replace
from piton_rules.text.messages import N_, _

LABEL = N_("Holding on")


def is_climbing(game: Game, token: str) -> bool:
    trip = trips.under_way(game, token)
    return bool(trip and trip.course.face)


def takes_wing(game: Game, token: str) -> bool:
    """Whether a climber who lost hold would stay in the air."""
    return bool(kept_aloft(game, token, replace(game.at(token), action="climb")))


def _save(game: Game, token: str, harder: int) -> Save:
    trip = game.trip(token)
    face = trip.course.face if trip else None
    terrain = game.pack.climb.terrains.get(angle_for(game.pack, face.angle)) if face else None
    at_home = clings(game.character(token), underside=bool(terrain and terrain.underside))
    return Save(token, "str", LABEL, harder - game.pack.bodies.clinging * at_home)


def chance_to_hold(game: Game, token: str, harder: int = 0) -> Fraction:
    """The chance that `hold_on` leaves a climber in place."""
    return Fraction(1) if conditions.is_stuck(game, token) else chance_to_save(game, _save(game, token, harder))


def lose_hold(game: Game, token: str) -> None:
    """A climber comes off, and falls unless they can fly."""
    if takes_wing(game, token):
        trips.leave(game, token)
        game.add(token, _("Takes to the air."))
    else:
        trips.come_off(game, token)


def hold_on(game: Game, token: str, cause: str, harder: int = 0) -> bool:
    """Have a climber save or come off, and say whether they held.

    `cause` is a whole sentence, translated, such as "The rope is cut." `harder` is in points of a d20.
    """
    if falls.awaited(game, token):
        return False
    game.title = game.title or _(LABEL)
    game.say(token, cause)
    if conditions.is_stuck(game, token):
        game.add(token, _("Is stuck fast, and cannot fall."))
        return True
    saved = make_save(game, _save(game, token, harder))
    game.add(
        token, _("Holds on.") if saved.passed else _("Loses hold."), saved.working, "good" if saved.passed else "bad"
    )
    if not saved.passed:
        lose_hold(game, token)
    return saved.passed
