"""A save is a check against a fixed number. A tie holds."""

from fractions import Fraction

from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Save, Saved
from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rolls.distribution import reach
from piton_rules.model.character import Character, Stat
from piton_rules.model.progress import ProgressRules
from piton_rules.progress.climber import linked_skill, skill_of
from piton_rules.progress.contest import total_of
from piton_rules.text.messages import _


def bonus_to_save(rules: ProgressRules, character: Character, stat: Stat) -> int:
    """The score's bonus. The skill that catches a fall stands in for DEX, and Climbing for STR if it is better."""
    bonus = character.bonuses.get(stat, 0)
    if stat == "dex" and (skill := linked_skill(character, rules.catch_skill)) is not None:
        return skill
    return max(bonus, skill_of(character)) if stat == "str" else bonus


def _formula(game: Game, save: Save) -> Formula:
    rules = game.pack.progress
    return Formula(((1, rules.die),), bonus_to_save(rules, game.character(save.token), save.stat))


def save_chance(game: Game, save: Save) -> Fraction:
    return reach((_formula(game, save),), game.pack.progress.save_dc + save.harder)


def roll_save(game: Game, save: Save) -> Saved:
    total, shown = total_of(game, save.token, _formula(game, save), save.label, None)
    dc = game.pack.progress.save_dc + save.harder
    return Saved(total >= dc, _("{total} against DC {dc}", total=shown, dc=dc))
