"""A jump across a gap: a chance in six by its width, and one d6."""

from fractions import Fraction
from math import ceil

from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Saved
from piton_rules.core.jump.jumps import Jump, Prospect, has_run
from piton_rules.core.rolls.dice import Formula
from piton_rules.in_six.modifiers import show_modifiers, suggested
from piton_rules.in_six.roll import CHANCE_DIE, settled, show_chance, succeeds
from piton_rules.model.state import Course, Modifier, Trip
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _, with_note


def _modifiers(game: Game, jump: Jump) -> list[Modifier]:
    """Those that would count in a passage or on the gap's sides, and that the pack lists for a jump."""
    rules, at = game.pack.jumping, game.at(jump.token)
    in_cave = suggested(game, jump.token, Trip(Course("cave", "", "", at, (at,), at, 0)))
    on_sides = suggested(game, jump.token, Trip(Course("climb", "", _("the edge"), at, (at,), at, 0, face=jump.sides)))
    found = [one for name, one in (in_cave | on_sides).items() if name in rules.modifiers]
    return found if has_run(game, jump) else [Modifier("standing", N_("No run-up"), rules.standing), *found]


def _chance(game: Game, jump: Jump) -> tuple[int, str]:
    """The chance in six, unclamped, and its working."""
    rules, modifiers = game.pack.jumping, _modifiers(game, jump)
    row = max(0, ceil(jump.feet / rules.step - EPSILON) - 1)
    if row >= len(rules.chances):
        return 0, ""
    chance = rules.chances[row] + sum([one.value for one in modifiers])
    return chance, with_note(show_chance(chance), show_modifiers(modifiers))


def prospect(game: Game, jump: Jump) -> Prospect:
    rules, (chance, working) = game.pack.jumping, _chance(game, jump)
    return Prospect(Fraction(min(max(chance, 0), CHANCE_DIE), CHANCE_DIE), rules.step * len(rules.chances), working)


def roll(game: Game, jump: Jump) -> Saved:
    chance, working = _chance(game, jump)
    if (sure := settled(chance)) is not None:
        return Saved(sure, working)
    d6 = game.roll(jump.token, Formula(((1, CHANCE_DIE),)), N_("Jump")).total
    return Saved(succeeds(chance, d6), _("d6: {roll} against {chance}", roll=d6, chance=working))
