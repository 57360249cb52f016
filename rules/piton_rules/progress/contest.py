"""The two rolls of a check, and the questions that carry their totals."""

from piton_rules.core.action.game import Game
from piton_rules.core.rolls.dice import Formula, working
from piton_rules.model.outcome import Roll
from piton_rules.model.progress import ProgressQuestion
from piton_rules.model.record import replace
from piton_rules.model.state import Question, Trip
from piton_rules.progress.check import Check
from piton_rules.progress.surface import show_traits
from piton_rules.text.errors import DamagedQuestionError
from piton_rules.text.messages import N_, _, with_note


def _summed(roll: Roll) -> str:
    """A roll's working, with the total unless one die shows it."""
    one_die = [term.values for term in roll.terms] == [(roll.total,)]
    return working(roll) if one_die else f"{working(roll)} = {roll.total}"


def total_of(game: Game, token: str, formula: Formula, label: str, typed: int | None) -> tuple[int, str]:
    """Roll a formula, unless its total was typed in. Returns the total and its working."""
    if typed is not None:
        return typed, _("{total}, rolled elsewhere", total=typed)
    roll = game.roll(token, formula, label)
    return roll.total, _summed(roll)


def to_beat(game: Game, token: str, trip: Trip, check: Check) -> tuple[int, str]:
    """The number to beat. A climbed creature rolls its own dice, and any other surface's are rolled for the GM."""
    surface, route = check.surface, trip.course.route
    traits = show_traits(check.rules, surface.traits)
    if not surface.opposed:
        return surface.against.bonus, with_note(str(surface), traits)
    roller = route if route in game.situation.tokens and not game.token(token).secret else token
    roll = game.roll(roller, surface.against, N_("Surface"), for_gm=roller == token)
    return roll.total, with_note(_("The surface rolls {working}", working=_summed(roll)), traits)


def show_contest(skill: str, total: int, against: int) -> str:
    return _("{skill} {total} against {against}", skill=_(skill), total=total, against=against)


def ask_about(game: Game, question: Question, about: ProgressQuestion) -> None:
    game.ask(replace(question, halts=True, progress=about))


def asked_about(question: Question) -> ProgressQuestion:
    if question.progress is None:
        raise DamagedQuestionError
    return question.progress
