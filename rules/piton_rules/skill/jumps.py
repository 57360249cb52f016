"""A long jump by the game's own rules: how far it goes, its DC and its odds."""

from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.action.checks import DIE, SKILLS, Degree, bonus_for, degree_of, roll_check
from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Saved
from piton_rules.core.jump.jumps import Jump, Prospect
from piton_rules.model.character import Character
from piton_rules.model.outcome import CheckNeed
from piton_rules.model.skill import GameRules
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _, with_note


class LongJump(NamedTuple):
    """One character's jump over one gap."""

    sure_feet: float
    """How far they get with no check, or after a failed one."""
    most_feet: float
    """How far the best roll takes them."""
    dc: int
    """0 where there is no check: the gap is short enough, or no check goes further."""
    chance: Fraction
    """Of clearing the gap, with the bonus on the sheet."""


def sure_feet(rules: GameRules, character: Character, run: float) -> float:
    """How far a character jumps with no check, after a run-up of some feet."""
    jump = rules.jump
    leap = jump.fast_leap if (character.speed or rules.speed) >= jump.fast_speed - EPSILON else jump.leap
    feet = leap + jump.str_share * max(0, character.scores["str"])
    return feet if run >= jump.run - EPSILON else feet * jump.standing_share


def feet_jumped(rules: GameRules, character: Character, run: float, total: int, degree: Degree) -> float:
    """How far a check takes a character. It is never less than they manage with none."""
    jump, sure = rules.jump, sure_feet(rules, character, run)
    if not jump.dc or run < jump.run - EPSILON or degree < Degree.SUCCESS:
        return sure
    return max(sure, min(total // jump.round_to * jump.round_to, character.speed or rules.speed))


def long_jump(rules: GameRules, character: Character, gap: float, run: float) -> LongJump:
    """The prospects for a gap of some feet. Roll its DC with `roll_check`, and pass the result to `feet_jumped`."""
    sure, bonus, dc = sure_feet(rules, character, run), bonus_for(character, rules.jump.check), rules.jump.dc
    reached = [
        feet_jumped(rules, character, run, die + bonus, degree_of(rules.degrees, die + bonus, dc, die))
        for die in range(1, DIE + 1)
    ]
    chance = Fraction(sum([feet >= gap - EPSILON for feet in reached]), DIE)
    checked = sure < gap - EPSILON and run >= rules.jump.run - EPSILON
    return LongJump(sure, max(reached), dc if checked else 0, chance)


def prospect(game: Game, jump: Jump) -> Prospect:
    rules, character = game.pack.skill.played, game.character(jump.token)
    found = long_jump(rules, character, jump.feet, jump.run)
    if found.dc:
        total = f"{_(SKILLS.get(rules.jump.check, ''))} {bonus_for(character, rules.jump.check):+}".strip()
        working = _("{total} against DC {dc}", total=total, dc=found.dc)
    else:
        working = _("Up to {distance} needs no check", distance=game.show(found.sure_feet))
    standing = _("No run-up") if jump.run < rules.jump.run - EPSILON else ""
    return Prospect(found.chance, found.most_feet, with_note(working, standing))


def roll(game: Game, jump: Jump) -> Saved:
    rules, character = game.pack.skill.played, game.character(jump.token)
    found = long_jump(rules, character, jump.feet, jump.run)
    if not found.dc or found.chance == 1:
        return Saved(found.chance == 1, prospect(game, jump).working)
    need = CheckNeed(jump.token, N_("Jump"), rules.jump.check, found.dc, "jump")
    checked = roll_check(game, need, rules.degrees, by_total=True)
    feet = feet_jumped(rules, character, jump.run, checked.total, checked.degree)
    return Saved(feet >= jump.feet - EPSILON, with_note(checked.working, game.show(feet)))
