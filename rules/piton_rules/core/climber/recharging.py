"""Features that work once in a while, where the game system keeps no count. The wait is a condition of the actor."""

from piton_rules.core.action import conditions
from piton_rules.core.action.game import Game
from piton_rules.model.features import DAY
from piton_rules.text.lengths import show_seconds
from piton_rules.text.messages import _

RECHARGING = "recharging"


def not_ready(game: Game, token: str) -> set[str]:
    """The keys of a token's features that have been used, and have not come back."""
    timed = [(one.feature, one.timer) for one in game.conditions(token) if one.feature]
    return {key for key, timer in timed if timer and conditions.seconds_left(game, timer) > 0}


def use_up(game: Game, token: str, key: str) -> None:
    """Start the wait for a feature, if it has one."""
    feature = game.pack.features[key]
    if seconds := feature.recharge * 60:
        conditions.give(game, token, RECHARGING, seconds, _(feature.label), feature=key)
        told = _("{feature}: ready again in {time}.", feature=_(feature.label), time=show_seconds(seconds))
        game.say(token, told, "note", secret=game.token(token).npc)


def rested(game: Game) -> None:
    """A night's rest brings back whatever waits a day or less, however little the clock has moved."""
    daily = {key for key, feature in game.pack.features.items() if feature.recharge <= DAY}
    game.title = _("Recovery")
    for token in game.action.tokens:
        for ended in conditions.end(game, token, lambda one, _rule: one.feature in daily):
            game.say(token, _("{feature}: ready again.", feature=ended.note), "good", secret=game.token(token).npc)
