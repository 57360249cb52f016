"""The answers to the questions that a failure's rows ask."""

from piton_rules.core.action import conditions, gists
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Save
from piton_rules.core.rule_set import Answer
from piton_rules.core.travel import coming_off, trips
from piton_rules.in_six.paces import advance
from piton_rules.in_six.rows import neighbours
from piton_rules.in_six.rows.mishaps import passed_on
from piton_rules.in_six.rows.runner import passes_on, run, visit
from piton_rules.in_six.saves import roll_save
from piton_rules.model.outcome import Signal
from piton_rules.model.pack import Step
from piton_rules.model.record import replace
from piton_rules.model.state import Mishap, Question
from piton_rules.text.errors import DamagedQuestionError, RefusedError
from piton_rules.text.messages import N_, _, listed, mid_sentence


def _carried(question: Question) -> tuple[Mishap, Step]:
    if question.mishap is None or question.step is None:
        raise DamagedQuestionError
    return question.mishap, question.step


def _choose(game: Game, question: Question, _form: Form) -> None:
    mishap, step = _carried(question)
    options = {str(number): option for number, option in enumerate(step.steps)}
    option = options.get(game.action.option) or Step("option")
    game.say(question.token, _("Chooses: {option}.", option=mid_sentence(option.text)), gist=gists.COLOUR)
    run(game, mishap, question.token, (*option.steps, *question.rest))


def _save(game: Game, question: Question, _form: Form) -> None:
    mishap, step = _carried(question)
    token, passed, shown = question.token, game.action.option == "pass", _("As the GM says")
    if game.action.option == "roll":
        passed, shown = roll_save(game, Save(token, step.stat, N_("Save")))
    game.answer = _("Passed") if passed else _("Failed")
    told = N_("Saves against {threat}.") if passed else N_("Fails to save against {threat}.")
    game.say(token, _(told, threat=_(step.text)), "good" if passed else "bad", shown)
    if not passed:
        run(game, mishap, token, step.steps)


def _pick(game: Game, question: Question, form: Form) -> None:
    mishap, step = _carried(question)
    taken = neighbours.visited(game, mishap) if passes_on(step) else ()
    left = [field for field in question.fields if field.name in game.situation.tokens and field.name not in taken]
    picked = [field for field in left if form.check(field.name, field.label, field.value is True)]
    if len(left) <= question.count:
        picked = left
    elif len(picked) != question.count:
        names = listed(field.label for field in left)
        raise RefusedError(_("Pick {count} of these: {names}.", count=question.count, names=names))
    game.answer = listed([field.label for field in picked]) or game.answer
    visit(game, mishap, [field.name for field in picked], step)


def _swap(game: Game, question: Question, _form: Form) -> None:
    token, other = question.token, question.other
    if game.action.option != "swap" or other not in game.situation.tokens:
        game.say(token, _("Stays behind."))
        return
    for one, spot, trip in [(token, game.at(other), game.trip(other)), (other, game.at(token), game.trip(token))]:
        own = game.trip(one)
        game.move(one, spot, "crawl")
        if trip and own and own.course.route == trip.course.route:
            game.set_trip(one, replace(own, course=trip.course, done=trip.done, order=trip.order, behind=trip.behind))
        elif trip:
            game.set_trip(one, replace(trip, chosen={}, custom=""))
        else:
            trips.leave(game, one)
    game.say(token, _("Swaps places with {name}.", name=game.name(other)))


def _death(game: Game, question: Question, _form: Form) -> None:
    dead = game.action.option == "dead"
    game.say(question.token, _("Is dead.") if dead else _("Lives."), "bad" if dead else "good")
    if dead:
        conditions.give(game, question.token, "dead")
        game.signals.append(Signal("death", question.token))
        coming_off.drop_if_limp(game, question.token)


def _then_go_on(answer: Answer) -> Answer:
    """Somebody who was halted by their own failure goes on once they have answered."""

    def answered(game: Game, question: Question, form: Form) -> None:
        answer(game, question, form)
        mishap = question.mishap
        if question.halts and mishap and mishap.token == question.token:
            game.resting.append(question.token)
            if not (passed_on(mishap) and game.fighting(question.token)):
                advance(game, question.token)

    return answered


ANSWERS = {
    "choose": _then_go_on(_choose),
    "save": _then_go_on(_save),
    "pick": _then_go_on(_pick),
    "swap": _swap,
    "death": _death,
}
