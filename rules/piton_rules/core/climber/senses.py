"""Whether a climber can see the holds. Every rule set asks here."""

from piton_rules.core.action.game import Game
from piton_rules.model.character import Character
from piton_rules.text.messages import N_, _, with_note

SENSES = {
    "blindsight": N_("Needs no eyes"),
    "truesight": N_("Sees in magical darkness"),
    "darkvision": N_("Sees in the dark"),
}
"""The keenest first."""


def night_sense(character: Character, *, magical: bool = False) -> str:
    """The sense by which a character does without light, if there is one."""
    useless = ("truesight", "darkvision") if character.blind else ("darkvision",) if magical else ()
    return next((name for name in SENSES if getattr(character, name) and name not in useless), "")


def lacks_light(game: Game, token: str) -> bool:
    """Whether a token is in darkness that none of its senses gets through.

    The light is read only for the tokens that act. One that was waiting in line has it as it was when it set out.
    """
    trip, facts = game.trip(token), game.token(token)
    if trip and token not in game.action.tokens:
        return trip.dark
    return facts.dark and not night_sense(game.character(token), magical=facts.magical_darkness)


def cannot_see(game: Game, token: str) -> str:
    """Why a token cannot see its holds, if it cannot."""
    character = game.character(token)
    if character.blind and not character.blindsight:
        return _("Is blind")
    if not lacks_light(game, token):
        return ""
    return _("Magical darkness") if game.token(token).magical_darkness else _("No light here")


def _sees_the_invisible(game: Game, character: Character) -> bool:
    """Real truesight does. A feature that only gets through magical darkness, as Devil's Sight does, does not."""
    owned = [one for key in character.features if (one := game.pack.features.get(key)) and one.use == "passive"]
    truly = character.truesight and not any(one.truesight for one in owned)
    return character.blindsight or truly or any(one.sees_invisible for one in owned)


def can_see(game: Game, token: str, other: str) -> bool:
    """Whether a token's senses make out another, in the light that is where that other is."""
    character, there = game.character(token), game.token(other)
    if there.invisible and not _sees_the_invisible(game, character):
        return False
    return not (character.blind or there.dark) or bool(night_sense(character, magical=there.magical_darkness))


def sees_anyway(game: Game, token: str) -> str:
    """Why darkness does not count for a token, with what on its sheet shows that."""
    character = game.character(token)
    sense = night_sense(character, magical=game.token(token).magical_darkness)
    return with_note(_(SENSES[sense]), character.evidence.get(sense, "")) if sense else ""
