"""A save is the game's own roll."""

from fractions import Fraction

from piton_rules.core.action.checks import Degree, chances_for, roll_check
from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Save, Saved
from piton_rules.model.outcome import CheckNeed


def _need(game: Game, save: Save) -> CheckNeed:
    rules = game.pack.skill.played
    name = rules.strength if save.stat == "str" else save.stat
    return CheckNeed(save.token, save.label, name, rules.save_dc + save.harder)


def save_chance(game: Game, save: Save) -> Fraction:
    need = _need(game, save)
    chances = chances_for(game.character(save.token), need.name, game.pack.skill.played.degrees, need.dc)
    return chances[Degree.SUCCESS] + chances[Degree.CRITICAL]


def roll_save(game: Game, save: Save) -> Saved:
    checked = roll_check(game, _need(game, save), game.pack.skill.played.degrees)
    return Saved(checked.degree >= Degree.SUCCESS, checked.working)
