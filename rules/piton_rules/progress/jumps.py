"""A jump across a gap: Athletics against its width in feet. A tie clears it."""

from math import ceil

from piton_rules.core.action.checks import SKILLS, bonus_for
from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Saved
from piton_rules.core.jump.jumps import Jump, Prospect, has_run
from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rolls.distribution import bounds, reach
from piton_rules.progress.climber import linked_skill, powers_of, tier_of
from piton_rules.progress.contest import total_of
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _, listed, with_note

SKILL = SKILLS["athletics"]


def _swing(game: Game, token: str) -> int:
    rules, character = game.pack.progress, game.character(token)
    return tier_of(rules, character.form) if "swing-grip" in powers_of(rules, character) else 0


def _formula(game: Game, token: str) -> Formula:
    """The skill on the climber's form comes before the sheet's."""
    character = game.character(token)
    skill = linked_skill(character, SKILL)
    skill = bonus_for(character, "athletics") if skill is None else skill
    return Formula(((1, game.pack.progress.die),), skill + _swing(game, token))


def _harder(game: Game, jump: Jump) -> int:
    return 0 if has_run(game, jump) else game.pack.jumping.standing_dc


def _dc(game: Game, jump: Jump) -> int:
    return ceil(jump.feet - EPSILON) + _harder(game, jump)


def _working(game: Game, jump: Jump, total: str) -> str:
    swing = _swing(game, jump.token)
    power = f"{_(game.pack.progress.powers['swing-grip'].label)} {swing:+}" if swing else ""
    against = _("{total} against DC {dc}", total=f"{_(SKILL)} {total}", dc=_dc(game, jump))
    return with_note(against, listed([power, "" if has_run(game, jump) else _("No run-up")]))


def prospect(game: Game, jump: Jump) -> Prospect:
    formula = _formula(game, jump.token)
    most = bounds(formula)[1] - _harder(game, jump)
    return Prospect(reach((formula,), _dc(game, jump)), most, _working(game, jump, f"{formula.bonus:+}"))


def roll(game: Game, jump: Jump) -> Saved:
    if (before := prospect(game, jump)).chance == 1:
        return Saved(True, before.working)
    total, shown = total_of(game, jump.token, _formula(game, jump.token), N_("Jump"), None)
    return Saved(total >= _dc(game, jump), _working(game, jump, shown))
