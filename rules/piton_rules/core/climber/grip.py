"""What a character has to hold on with: a climb speed, and free hands. Every rule set asks here."""

from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import angle_for
from piton_rules.core.climber.recharging import not_ready
from piton_rules.model.character import Character
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.text.messages import _, with_note


def clings(character: Character, *, underside: bool) -> bool:
    """Whether a surface is as good as a floor. A climb speed is enough for a wall, but not for an underside."""
    return character.ceilings or (character.climb and not underside)


def why_clings(character: Character, *, underside: bool) -> str:
    """What a character's way of climbing is worth on a surface, with what on the sheet shows it."""
    if character.ceilings and (underside or not character.climb):
        return with_note(_("Walks on walls and ceilings"), character.evidence.get("ceilings", ""))
    if not character.climb:
        return ""
    told = _("A climb speed is for walls, and is no help here") if underside else _("Has a climb speed")
    return with_note(told, character.evidence.get("climb", ""))


def too_steep_for_paws(game: Game, token: str, trip: Trip) -> bool:
    face, character = trip.course.face, game.character(token)
    if not face or not character.handless or character.climb:
        return False
    return angle_for(game.pack, face.angle) not in ("", next(iter(game.pack.climb.terrains)))


def free_hands(game: Game, token: str) -> int:
    """Outside a fight there is time to sling a shield."""
    character = game.character(token)
    return max(0, character.free_hands - bool(character.shield and game.fighting(token)))


def as_held(game: Game, token: str) -> Character:
    """A character as they are just now, for what looks at a sheet with no game round it: a shield may take a hand, and
    a feature that is recharging is left out."""
    character, hands = game.character(token), free_hands(game, token)
    if used := not_ready(game, token):
        character = replace(
            character, features={key: one for key, one in character.features.items() if key not in used}
        )
    return character if hands == character.free_hands else replace(character, free_hands=hands)


def needs_one_hand(game: Game, token: str) -> str:
    """Why it does a climber no harm to have one hand full, if it does none."""
    character = game.character(token)
    enough = character.one_handed and free_hands(game, token)
    return with_note(_("Climbs with one hand"), character.evidence.get("one_handed", "")) if enough else ""


def in_hand(game: Game, token: str, *, climbing: bool) -> str:
    """What a token has in hand that is in its way."""
    character = game.character(token)
    if climbing and needs_one_hand(game, token):
        return ""
    return character.holding or (character.shield if character.shield and game.fighting(token) else "")
