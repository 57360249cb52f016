"""A save: a d20 under the score, or the game system's own where the world uses those."""

from fractions import Fraction

from piton_rules.core.action.checks import Degree
from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Save, Saved
from piton_rules.core.rolls.dice import Formula
from piton_rules.in_six.own_rolls import has_own, own_chance, roll_own
from piton_rules.in_six.roll import STAT_DIE, chance_to_pass, passes
from piton_rules.text.messages import _, stat_name, with_note


def save_chance(game: Game, save: Save) -> Fraction:
    if has_own(game, save.token, save.stat):
        return own_chance(game, save.token, save.stat, save.harder)
    return chance_to_pass(game.pack, game.character(save.token).scores[save.stat] - save.harder)


def roll_save(game: Game, save: Save) -> Saved:
    if has_own(game, save.token, save.stat):
        checked = roll_own(game, save.token, save.stat, save.label, save.harder)
        return Saved(checked.degree >= Degree.SUCCESS, checked.working)
    character = game.character(save.token)
    d20, score = game.roll(save.token, Formula(((1, STAT_DIE),)), save.label).total, character.scores[save.stat]
    against = f"{score} {-save.harder:+}" if save.harder else score
    shown = _("d20: {roll} against {stat} {score}", roll=d20, stat=stat_name(save.stat), score=against)
    assumed = _("assumed") if save.stat in character.assumed else ""
    return Saved(passes(game.pack, score - save.harder, d20), with_note(shown, assumed))
