"""What a fixed rope and other people bring to a roll. Each rule set says what they are worth."""

from piton_rules.core.action import conditions
from piton_rules.core.action.game import Game
from piton_rules.core.rope import ropes
from piton_rules.core.rope.belays import BELAYED
from piton_rules.model.pack import ConditionRule
from piton_rules.model.state import Condition, Course
from piton_rules.text.messages import _


def fixed_rope(game: Game, course: Course, done: float | None = None) -> str:
    """Why a rope counts, if one does: for a check made after some feet, or else for one roll for the whole course."""
    counts = ropes.reaches_all(game, course) if done is None else ropes.serves_next(game, course, done)
    return _("A rope is fixed") if counts else ""


def give_help(game: Game, helper: str, other: str, told: str, *, from_afar: bool = False) -> None:
    """One token helps with another's next roll. `told` is untranslated, with a place for the other's name."""
    theirs = game.token(other)
    conditions.give(game, other, "helped", note=game.name(helper), source=helper, from_afar=from_afar)
    game.say(helper, _(told, name=theirs.name if theirs.secret else game.name(other)), secret=theirs.secret)


def is_help(condition: Condition, rule: ConditionRule) -> bool:
    """Help that the next roll uses up. A belay lasts."""
    return rule.counts_as == "helped" and condition.id != BELAYED


def helpers(game: Game, token: str, *, helped: bool = True) -> list[str]:
    """Those who are helping with a token's next roll. Without `helped`, only those who go on helping after it."""
    given = [(one, conditions.rule_of(game, one)) for one in game.conditions(token)]
    return [one.source for one, rule in given if rule.counts_as == "helped" and (helped or not is_help(one, rule))]
