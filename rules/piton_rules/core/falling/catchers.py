"""Who is placed to react to somebody else's fall. That is settled as it begins, however late they answer."""

from math import hypot

from piton_rules.core.action.game import Game
from piton_rules.core.climber.grip import as_held
from piton_rules.core.climber.senses import can_see
from piton_rules.core.world.ground import gap
from piton_rules.core.world.sightlines import ground_hides
from piton_rules.model.situation import Token
from piton_rules.model.state import Fall
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _


def would_help(helper: Token, faller: Token) -> bool:
    """Nobody is asked about an enemy, nor in a way that would show the players a token that they do not know of."""
    if helper.idle or helper.secret != faller.secret:
        return False
    if not helper.npc:
        return not faller.npc or faller.disposition >= 0
    return helper.disposition == (faller.disposition if faller.npc else 1)


def _feet_from(game: Game, token: str, fall: Fall) -> float:
    """How near a fall passes to a token."""
    across = gap(game, fall.token, fall.to, token) * game.situation.scene.grid_distance
    rise = game.at(token).elevation - fall.to.elevation
    return hypot(across, max(0, -rise, rise - fall.height)) * game.unit_feet


def _in_range(game: Game, fall: Fall) -> dict[str, float]:
    """The friends whom the longest reaction would reach, with their distances."""
    reach = max(
        [max(one.reach, one.grown_reach) for one in game.pack.features.values() if one.use == "reaction"], default=0
    )
    feet = {
        token: _feet_from(game, token, fall) - EPSILON
        for token, one in game.situation.tokens.items()
        if (one.reacts or game.has_sheet(token)) and token != fall.token and would_help(one, game.token(fall.token))
    }
    return {token: far for token, far in feet.items() if far <= reach}


def catchers_of(game: Game, fall: Fall) -> dict[str, tuple[str, ...]]:
    """The reactions of others that reach a fall, by token. The GM's log tells of any that cover or sight rules out."""
    near, name, found = _in_range(game, fall), game.token(fall.token).name, {}
    game.need(near)
    for token, feet in near.items():
        rules = game.pack.features
        owned = {key: rules[key].as_owned(one) for key, one in as_held(game, token).features.items() if key in rules}
        reaching = {key: one for key, one in owned.items() if one.use == "reaction" and 0 < one.reach >= feet}
        if reaching and fall.token in game.token(token).walled_off:
            game.skip(token, _("is not asked for a reaction, as a wall hides {name}.", name=name))
        elif reaching and ground_hides(game, token, fall):
            game.skip(token, _("is not asked for a reaction, as a hill or a floor hides {name}.", name=name))
        elif keys := [key for key, one in reaching.items() if not one.by_sight or can_see(game, token, fall.token)]:
            found[token] = tuple(keys)
        elif reaching:
            game.skip(token, _("is not asked for a reaction, as they cannot see {name}.", name=name))
    return found
