"""What holds a token up. Every detector, dialog and default asks here."""

from typing import Literal, NamedTuple

from piton_rules.core.action.game import Game, same_place
from piton_rules.core.world.floors import Ground, ground_at, water_round
from piton_rules.core.world.ground import level_with
from piton_rules.model.place import Spot
from piton_rules.text.messages import _

Hold = Literal["standing", "hanging", "carried", "flying", "swimming", "unsupported", "buried", "unknown"]


class Footing(NamedTuple):
    hold: Hold
    ground: Ground

    @property
    def held_up(self) -> bool:
        return self.hold not in ("unsupported", "buried", "unknown")


def kept_aloft(game: Game, token: str, spot: Spot) -> str:
    """What keeps a token off the ground by its own power, as a line for the log."""
    character = game.character(token)
    postures = set(character.postures.values())
    if spot.action == "swim":
        return _("no fall, as it moved with the swim action.")
    if spot.action == "burrow":
        return _("no fall, as it moved with the burrow action.")
    if character.hover or postures & {"hovering", "burrowing"}:
        return _("no fall, as it hovers or burrows.")
    limp = character.hp == 0 or postures & {"out", "held", "dead"}
    return _("no fall, as it flies.") if can_fly(game, token, spot) and not limp else ""


def can_fly(game: Game, token: str, spot: Spot) -> bool:
    character = game.character(token)
    return spot.action == "fly" or character.fly or "flying" in character.postures.values()


def burrows(game: Game, token: str, spot: Spot) -> bool:
    return spot.action == "burrow" or "burrowing" in game.character(token).postures.values()


def footing(game: Game, token: str, spot: Spot, was: Ground | None = None) -> Footing:
    """What holds a token up at a spot, and the ground there. `was` is its ground a step earlier, if it is moving."""
    ground, trip = ground_at(game, token, spot, was), game.trip(token)
    hold: Hold
    if game.climber(token).carrier:
        hold = "carried"
    elif trip and trip.on_face and same_place(spot, game.at(token)):
        hold = "carried" if trip.anchor else "hanging"
    elif spot.cover and water_round(game, spot):
        hold = "swimming"
    elif level_with(ground.elevation, spot.elevation):
        hold = "standing"
    elif ground.elevation > spot.elevation:
        hold = "buried" if ground.sure and not burrows(game, token, spot) else "unknown"
    elif kept_aloft(game, token, spot):
        hold = "flying"
    else:
        hold = "unsupported" if ground.sure else "unknown"
    return Footing(hold, ground)
