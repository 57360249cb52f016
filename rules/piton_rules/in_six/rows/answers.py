"""The answers to the questions that a failure's rows ask."""

from dataclasses import replace

from piton_rules.core import conditions, trips
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.in_six.roll import STAT_DIE, passes
from piton_rules.in_six.rows import neighbours
from piton_rules.in_six.rows.runner import D20, passes_on, run, visit
from piton_rules.model.outcome import Signal
from piton_rules.model.pack import Step
from piton_rules.model.state import Mishap, Question
from piton_rules.text.errors import DamagedQuestionError, RefusedError


def _carried(question: Question) -> tuple[Mishap, Step]:
    if question.mishap is None or question.step is None:
        raise DamagedQuestionError
    return question.mishap, question.step


def answer_choose(game: Game, question: Question, _form: Form) -> None:
    mishap, step = _carried(question)
    options = {str(number): option for number, option in enumerate(step.steps)}
    option = options.get(game.action.option) or Step("option")
    game.say(question.token, f"Chooses: {option.text[:1].lower()}{option.text[1:]}.")
    run(game, mishap, question.token, (*option.steps, *question.rest))


def answer_save(game: Game, question: Question, _form: Form) -> None:
    mishap, step = _carried(question)
    token, passed, shown = question.token, game.action.option == "pass", "As the GM says"
    if game.action.option == "roll":
        character = game.character(token)
        d20 = game.roll(token, D20, "Save").total
        passed = passes(game.pack, character.scores[step.stat], d20)
        assumed = " (assumed)" * (step.stat in character.assumed)
        shown = f"d{STAT_DIE}: {d20} against {step.stat.upper()} {character.scores[step.stat]}{assumed}"
    game.say(
        token, f"{'Saves' if passed else 'Fails to save'} against {step.text}.", "good" if passed else "bad", shown
    )
    if not passed:
        run(game, mishap, token, step.steps)


def answer_pick(game: Game, question: Question, form: Form) -> None:
    mishap, step = _carried(question)
    taken = neighbours.visited(game, mishap) if passes_on(step) else ()
    left = [field for field in question.fields if field.name in game.situation.tokens and field.name not in taken]
    picked = [field for field in left if form.check(field.name, field.label, field.value is True)]
    if len(left) <= question.count:
        picked = left
    elif len(picked) != question.count:
        raise RefusedError(f"Pick {question.count} of these: {', '.join(field.label for field in left)}.")
    visit(game, mishap, [field.name for field in picked], step)


def answer_swap(game: Game, question: Question, _form: Form) -> None:
    token, other = question.token, question.other
    if game.action.option != "swap" or other not in game.situation.tokens:
        game.say(token, "Stays behind.")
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
    game.say(token, f"Swaps places with {game.name(other)}.")


def answer_death(game: Game, question: Question, _form: Form) -> None:
    dead = game.action.option == "dead"
    game.say(question.token, "Is dead." if dead else "Lives.", "bad" if dead else "good")
    if dead:
        conditions.give(game, question.token, "dead")
        game.signals.append(Signal("death", question.token))
        trips.drop_if_limp(game, question.token)
