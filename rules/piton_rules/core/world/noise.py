"""Who hears a scream, or a hammer."""

from piton_rules.core.action.game import Game
from piton_rules.core.world.ground import by_distance, creatures
from piton_rules.model.outcome import Signal
from piton_rules.model.place import Spot
from piton_rules.text.messages import _, listed, with_note

# Lists of people stop at the nearest few, so that a crowded scene asks for few sheets and gives a readable card.
NEAREST = 20


def within_earshot(game: Game, token: str, spot: Spot) -> list[tuple[float, str]]:
    """The other tokens that hear what happens at a spot, with their distance in feet."""
    scale = game.unit_feet
    near = [(distance * scale, other) for distance, other in by_distance(game, token, spot)]
    return [(feet, other) for feet, other in near if feet <= game.pack.in_six.earshot]


def npcs_in_earshot(game: Game, token: str, spot: Spot) -> list[tuple[float, str]]:
    near = [(round(feet), other) for feet, other in within_earshot(game, token, spot) if game.token(other).npc]
    living = creatures(game, [other for _feet, other in near[:NEAREST]])
    return [(feet, other) for feet, other in near if other in living]


def make(game: Game, token: str, spot: Spot, told: str) -> None:
    """Make a noise. The GM gets a note of it only if an NPC who is not of the party hears."""
    near = npcs_in_earshot(game, token, spot)
    near = [one for one in near if game.token(one[1]).disposition != game.token(token).disposition]
    if near:
        names = listed(with_note(game.token(other).name, game.show(feet)) for feet, other in near)
        game.say(token, f"{told} {_('Within earshot: {names}.', names=names)}", "note", secret=True)
    game.signals.append(Signal("noise", token, tuple(other for _feet, other in near)))
