"""A save, as whichever rule set is in play makes one: to hold on, to hold a rope, or to get out of the way."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from piton_rules.core.action.conditions import rules_on
from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import is_ladder
from piton_rules.core.climber.softening import is_awake
from piton_rules.model.character import Stat
from piton_rules.model.outcome import Result
from piton_rules.model.place import Face
from piton_rules.text.messages import _

if TYPE_CHECKING:
    from piton_rules.core.rule_set import RuleSet


class Save(NamedTuple):
    """A save that somebody must make."""

    token: str
    stat: Stat
    label: str
    """What it is for. It is untranslated."""
    harder: int = 0
    """By how many points of a d20. A save whose number is on an old-school sheet takes no account of it."""


class Saved(NamedTuple):
    """A save that has been rolled, with its working for the card."""

    passed: bool
    working: str


def can_react(game: Game, token: str) -> bool:
    return is_awake(game.character(token)) and not any(rule.limp for rule in rules_on(game, token))


def _rules(game: Game, token: str) -> "RuleSet":
    """A ladder is climbed by the default rules, whichever the world plays by."""
    trip = game.trip(token)
    return game.rules(trip) if trip and not is_ladder(game.situation, trip.course.route) else game.rules_for(Face())


def chance_to_save(game: Game, save: Save) -> Fraction:
    return _rules(game, save.token).save_chance(game, save) if can_react(game, save.token) else Fraction(0)


def make_save(game: Game, save: Save) -> Saved:
    """Whoever is out of action fails with no roll."""
    able = can_react(game, save.token)
    saved = _rules(game, save.token).roll_save(game, save) if able else Saved(False, _("Is in no state to try"))
    game.results.append(Result(save.token, "save", {"purpose": save.label, "stat": save.stat, "success": saved.passed}))
    return saved
