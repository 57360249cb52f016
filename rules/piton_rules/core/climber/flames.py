"""Tells a flame from a magical light, and puts it out."""

from piton_rules.core.action.game import Game
from piton_rules.core.climber.equipment import items_named
from piton_rules.model.outcome import Dousing
from piton_rules.text.messages import _, listed

STEADY = "steady"
"""A token's light that has no animation."""


def flame_of(game: Game, token: str) -> Dousing | None:
    """What a token has burning. Where the sheet does not say what is lit, the token's light and what it carries do."""
    rules, character, light = game.pack.flooding, game.character(token), game.token(token).light
    magical = items_named(character, rules.magic_words)
    flames = [item for item in items_named(character, rules.flame_words) if item not in magical]
    if lit := [item for item in flames if item.lit]:
        return Dousing(token, tuple(item.id for item in lit), listed(dict.fromkeys(item.name for item in lit)))
    in_hand = [item.name for item in flames if item.held and item.lit is None]
    if any(item.held or item.lit for item in magical) or (magical and not in_hand):
        return None
    if light in rules.flame_animations or (light == STEADY and in_hand):
        return Dousing(token, (), in_hand[0] if in_hand else _("the flame"))
    return None


def put_out(game: Game, token: str) -> None:
    if all(one.token != token for one in game.dousings) and (flame := flame_of(game, token)):
        game.dousings.append(flame)
        game.say(token, _("The water puts out **{name}**.", name=flame.name), "note")
