"""A bad miss: the grazing grip, then the catch, then the fall."""

from piton_rules.core.action import gists
from piton_rules.core.action.claims import approval_question
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rule_set import Answer
from piton_rules.core.travel import coming_off, trips
from piton_rules.core.world.courses import face_on
from piton_rules.core.world.ground import level_with
from piton_rules.model.forms import Button, Field
from piton_rules.model.outcome import Result
from piton_rules.model.progress import ProgressQuestion
from piton_rules.model.record import replace
from piton_rules.model.state import Question
from piton_rules.progress import next_check
from piton_rules.progress.approaches import pause
from piton_rules.progress.contest import ask_about, asked_about, show_contest, total_of
from piton_rules.progress.saves import bonus_to_save
from piton_rules.text.messages import N_, _, pgettext, show_damage


def slip(game: Game, token: str, about: ProgressQuestion) -> None:
    """A bad miss. Somebody who is still on the ground has nothing to lose."""
    trip = trips.own_trip(game, token)
    if not trip.done and level_with(trip.course.back.elevation, face_on(trip).bottom):
        game.add(token, _("Is still at the foot, unhurt."))
        trips.turn_back(game, token)
        return
    trips.move_along(game, token, trip.done)
    trips.show_progress(game, token, trip, trip.done)
    if "grazing-grip" not in next_check.powers(game, token):
        _ask_catch(game, token, about)
        return
    miss = show_damage(about.against - about.total)
    buttons = [
        Button(_("Take {damage}", damage=miss), "answer", "graze"),
        Button(_("Try to catch hold"), "answer", "no"),
    ]
    text = _("Grazing grip: take {damage}, and stay put?", damage=miss)
    ask_about(game, game.question("graze", token, text, buttons), about)


def _answer_graze(game: Game, question: Question, _form: Form) -> None:
    token, about, trip = question.token, asked_about(question), trips.own_trip(game, question.token)
    if game.action.option != "graze":
        _ask_catch(game, token, about)
        return
    miss = about.against - about.total
    game.hurt(token, miss)
    game.say(
        token, _("Holds on with a grazing grip, and takes {damage}.", damage=show_damage(miss)), "bad", gist=gists.GRAVE
    )
    pause(game, token, trip.pace)


def _catch_skill(game: Game, token: str) -> int:
    return bonus_to_save(game.pack.progress, game.character(token), "dex")


def _ask_catch(game: Game, token: str, about: ProgressQuestion) -> None:
    skill = _(game.pack.progress.catch_skill)
    fields = [
        Field("skill", skill, "text", str(_catch_skill(game, token))),
        Field("total", _("Total rolled elsewhere"), "text", "", _("Leave empty to roll here")),
    ]
    buttons = [Button(_("Catch hold"), "answer", "catch"), Button(pgettext("to do", "Fall"), "answer", "fall")]
    text = _("Catch hold with {skill} against {against}?", skill=skill, against=about.against)
    ask_about(game, game.question("catch", token, text, buttons, fields), about)


def _answer_catch(game: Game, question: Question, form: Form) -> None:
    token, rules, about = question.token, game.pack.progress, asked_about(question)
    if game.action.option != "catch":
        _lose_hold(game, token)
        return
    skill = form.whole_number("skill", _(rules.catch_skill), _catch_skill(game, token)) or 0
    typed = form.whole_number("total", _("Total rolled elsewhere"), None)
    if not game.needs_approval() or (typed is None and skill <= _catch_skill(game, token)):
        _catch(game, token, about.against, skill, typed)
        return
    if typed is None:
        claim, about = f"{_(rules.catch_skill)} {skill:+}", replace(about, skill=skill)
    else:
        claim = _("A {skill} total of {total}, rolled elsewhere", skill=_(rules.catch_skill), total=typed)
        about = replace(about, total=typed, skill=None)
    ask_about(game, approval_question(game, "claimed-catch", token, claim), about)


def _answer_claimed_catch(game: Game, question: Question, _form: Form) -> None:
    about = asked_about(question)
    if game.action.option == "yes":
        _catch(game, question.token, about.against, about.skill or 0, about.total if about.skill is None else None)
    else:
        game.say(question.token, _("The GM declines."))
        _ask_catch(game, question.token, about)


def _catch(game: Game, token: str, against: int, skill: int, typed: int | None) -> None:
    rules, approach = game.pack.progress, trips.own_trip(game, token).pace
    total, shown = total_of(game, token, Formula(((1, rules.die),), skill), rules.catch_skill, typed)
    held = total - against >= rules.catch_margin
    told = N_("{contest}: catches hold.") if held else N_("{contest}: cannot hold on.")
    told = _(told, contest=show_contest(rules.catch_skill, total, against))
    gist = gists.Gist(short=_("Holds on.") if held else _("Loses hold."))
    game.say(token, told, "good" if held else "bad", shown, gist=gist)
    game.results.append(Result(token, "catch", {"against": against, "total": total, "success": held}))
    if held:
        pause(game, token, approach)
    else:
        _lose_hold(game, token)


def _lose_hold(game: Game, token: str) -> None:
    approach = trips.own_trip(game, token).pace
    coming_off.come_off(game, token)
    pause(game, token, approach)


ANSWERS: dict[str, Answer] = {"graze": _answer_graze, "catch": _answer_catch, "claimed-catch": _answer_claimed_catch}
