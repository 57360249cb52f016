"""The one gate for acting. Each function says why a token may not act, or returns nothing if it may.

Each `cannot_` refuses all that the one before it does, and more. The GM's Wave through asks none of them.
"""

from piton_rules.core.action import conditions, turns
from piton_rules.core.action.game import Game
from piton_rules.core.falling import falls, reactions
from piton_rules.core.travel import trips
from piton_rules.model.character import Character
from piton_rules.text.messages import _


def paused(game: Game) -> str:
    """A pause stops the players alone."""
    return _("The game is paused.") if game.situation.paused and not game.action.gm else ""


def senseless(character: Character) -> str:
    """What a sheet says against doing anything at all."""
    postures = character.postures.values()
    if "dead" in postures:
        return _("Is dead.")
    if "out" in postures:
        return _("Is unconscious or incapacitated.")
    return _("Is at 0 hit points.") if character.hp == 0 else ""


def cannot_act(game: Game, token: str) -> str:
    """For what needs no freedom to move, such as keeping hold of a weapon."""
    if any(rule.limp for rule in conditions.rules_on(game, token)) and (why := conditions.pinned(game, token)):
        return why
    if falls.awaited(game, token):
        return _("Waits for the GM to rule on a fall.")
    character = game.character(token)
    stunned = _("Is stunned.") if "stunned" in character.postures.values() else ""
    return senseless(character) or stunned or paused(game)


def cannot_move(game: Game, token: str) -> str:
    """For what needs a free body, such as helping or fixing a rope. Lying prone stops nobody from crawling."""
    if why := conditions.pinned(game, token) or cannot_act(game, token):
        return why
    postures = game.character(token).postures
    return _("Is held fast.") if any(one == "held" and status != "prone" for status, one in postures.items()) else ""


def cannot_go(game: Game, token: str) -> str:
    """For setting out, going on, going back and jumping."""
    if why := cannot_move(game, token):
        return why
    if "stopped" in game.character(token).postures.values():
        return _("Has a speed of 0.")
    if reactions.is_falling(game, token):
        return _("Is still falling. The question about a reaction must be answered first.")
    if game.climber(token).carrier:
        return _("Is being carried, and must get down first.")
    return _("A question must be answered first.") if trips.halted(game, token) else turns.why_spent(game, token)
