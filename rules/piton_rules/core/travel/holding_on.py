"""Holding on: something jolts a climber, who makes a STR save or comes off."""

from fractions import Fraction

from piton_rules.core.action import conditions, gists
from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import angle_for, is_ladder
from piton_rules.core.climber.grip import clings, too_steep_for_paws
from piton_rules.core.climber.saves import Save, chance_to_save, make_save
from piton_rules.core.falling import falls
from piton_rules.core.travel import coming_off, trips
from piton_rules.core.world.footing import kept_aloft
from piton_rules.model.place import Face
from piton_rules.model.record import replace
from piton_rules.text.messages import N_, _

LABEL = N_("Holding on")


def is_climbing(game: Game, token: str) -> bool:
    trip = game.trip(token)
    return bool(trip and trip.on_face)


def takes_wing(game: Game, token: str) -> bool:
    """Whether a climber who lost hold would stay in the air."""
    return bool(kept_aloft(game, token, replace(game.at(token), action="climb")))


def terrain_of(game: Game, face: Face) -> str:
    """A surface's angle, which is empty if it can be walked. Rules that go by no angle may have left any text there."""
    return angle_for(game.pack, face.angle if "angle" in game.rules_for(face).face_fields else Face().angle)


def _easier(game: Game, token: str) -> int:
    """What a climb speed or a ladder is worth."""
    trip, rules = game.trip(token), game.pack.bodies
    if not trip or not (face := trip.course.face):
        return 0
    terrain = game.pack.climb.terrains.get(terrain_of(game, face))
    at_home = clings(game.character(token), underside=face.overhang or bool(terrain and terrain.underside))
    return max(rules.clinging * at_home, rules.rungs * is_ladder(game.situation, trip.course.route))


def _save(game: Game, token: str, harder: int) -> Save:
    return Save(token, "str", LABEL, harder - _easier(game, token))


def _has_no_grip(game: Game, token: str) -> bool:
    trip = game.trip(token)
    return bool(trip and not trip.anchor and too_steep_for_paws(game, token, trip))


def chance_to_hold(game: Game, token: str, harder: int = 0) -> Fraction:
    """The chance that `hold_on` leaves a climber in place."""
    if conditions.is_stuck(game, token) or coming_off.hangs_on_rope(game, token):
        return Fraction(1)
    return Fraction(0) if _has_no_grip(game, token) else chance_to_save(game, _save(game, token, harder))


def lose_hold(game: Game, token: str, *, caught: bool = False) -> None:
    """A climber comes off, and falls unless they can fly."""
    if takes_wing(game, token):
        trips.leave(game, token)
        game.add(token, _("Takes to the air."))
    else:
        coming_off.come_off(game, token, caught=caught)


def hold_on(game: Game, token: str, cause: str, harder: int = 0) -> bool:
    """Have a climber save or come off, and say whether they held.

    `cause` is a whole sentence, translated, such as "The rope is cut." It may be empty. `harder` is in points of a d20.
    """
    if falls.awaited(game, token):
        return False
    game.title = game.title or _(LABEL)
    game.say(token, cause)
    if conditions.is_stuck(game, token):
        game.add(token, _("Is stuck fast, and cannot fall."))
        return True
    if coming_off.hangs_on_rope(game, token):
        game.add(token, _("Already hangs on the rope."))
        return True
    if _has_no_grip(game, token):
        game.add(token, _("Has no hands to hold on with."), tone="bad")
        lose_hold(game, token)
        return False
    saved = make_save(game, _save(game, token, harder))
    game.add(
        token,
        _("Holds on.") if saved.passed else _("Loses hold."),
        saved.working,
        "good" if saved.passed else "bad",
        gist=gists.place(),
    )
    if not saved.passed:
        lose_hold(game, token)
    return saved.passed
