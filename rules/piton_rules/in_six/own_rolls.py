"""The game system's own saves and climbing skill, which a world may use with the in-six rules."""

from fractions import Fraction

from piton_rules.core.action.checks import (
    Checked,
    Degree,
    bonus_for,
    chances_for,
    has_check,
    roll_check,
    target_in_words,
)
from piton_rules.core.action.game import Game
from piton_rules.model.character import STATS, CheckName, Stat
from piton_rules.model.outcome import CheckNeed
from piton_rules.model.skill import Degrees
from piton_rules.text.messages import _

Saves = tuple[tuple[Stat, Fraction], ...]
"""The chance of each save that the game makes in its own way."""


def has_own(game: Game, token: str, name: CheckName) -> bool:
    return game.situation.settings.game_saves and has_check(game.character(token), name)


def _degrees(game: Game, token: str) -> Degrees:
    """In a game with degrees of success, a natural 20 or 1 can turn a save."""
    steps = game.character(token).degree_steps
    return Degrees(steps, steps, naturals=steps > 0)


def own_chance(game: Game, token: str, name: CheckName, harder: int = 0) -> Fraction:
    chances = chances_for(game.character(token), name, _degrees(game, token), game.pack.in_six.save_dc + harder)
    return chances[Degree.SUCCESS] + chances[Degree.CRITICAL]


def own_saves(game: Game, token: str) -> Saves:
    return tuple([(stat, own_chance(game, token, stat)) for stat in STATS if has_own(game, token, stat)])


def skill_chance(game: Game, token: str, terrain: str) -> Fraction:
    """The chance that a climber's own skill makes good a failure on a terrain."""
    column = game.pack.climb.terrains.get(terrain)
    usable = column and column.up_to <= game.pack.in_six.own_skill_angle
    return own_chance(game, token, "climbing") if usable and has_own(game, token, "climbing") else Fraction(0)


def in_words(game: Game, token: str, name: CheckName) -> str:
    """What is to be rolled, such as "+5 against DC 12"."""
    character = game.character(token)
    if target := character.targets.get(name):
        return target_in_words(target)
    return _("{total} against DC {dc}", total=f"{bonus_for(character, name):+}", dc=game.pack.in_six.save_dc)


def roll_own(game: Game, token: str, name: CheckName, label: str, harder: int = 0) -> Checked:
    """The label is untranslated."""
    need = CheckNeed(token, label, name, game.pack.in_six.save_dc + harder, "climb" if name == "climbing" else "")
    return roll_check(game, need, _degrees(game, token))
