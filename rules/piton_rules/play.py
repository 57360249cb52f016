"""The two calls through which everything plays: `offer` says what can be done, and `act` does it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from piton_rules.core import approval, falls, stuck, trips
from piton_rules.core.dice import Dice, NeedDiceError
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.core.outcomes import outcome_of
from piton_rules.dialogs import climb_dialog, other_actions, party, region_form
from piton_rules.in_six.rows import answers, mishaps
from piton_rules.model.character import Character
from piton_rules.model.forms import Action, Button, Line, Offer
from piton_rules.model.outcome import DiceSource, Outcome
from piton_rules.model.pack import Pack
from piton_rules.model.situation import Situation
from piton_rules.model.state import Question
from piton_rules.movement import follow_on, moves, world_events
from piton_rules.progress import climb, slips
from piton_rules.text.errors import NeedSheetsError, RefusedError, UnknownUnitsError
from piton_rules.text.names import known


def _answer_approval(game: Game, question: Question, _form: Form) -> None:
    if game.action.option == "yes" and question.action and question.action.kind in PLAYER_ACTIONS.keys() - {"answer"}:
        game.action = replace(question.action, id=game.action.id, gm=True)
        PLAYER_ACTIONS[game.action.kind](game)
    else:
        approval.decline(game, question)


ANSWERS: dict[str, Callable[[Game, Question, Form], None]] = {
    "choose": answers.answer_choose,
    "save": answers.answer_save,
    "pick": answers.answer_pick,
    "swap": answers.answer_swap,
    "death": answers.answer_death,
    "escape": stuck.answer_escape,
    "free": stuck.answer_free,
    "fall": falls.answer_fall,
    "unit": falls.answer_units,
    "wave": follow_on.answer_wave,
    "approve": _answer_approval,
    "leap": climb.answer_leap,
    "graze": slips.answer_graze,
    "catch": slips.answer_catch,
    "claimed-catch": slips.answer_claimed_catch,
}


def _answer(game: Game) -> None:
    action = game.action
    question = game.questions.get(action.question)
    if question is None:
        if action.question not in game.state.questions:
            raise RefusedError("That question is no longer open.")
        game.reasons.append("The question has lapsed.")
        return
    button = next((button for button in question.buttons if button.option == action.option), None)
    if button is None or question.kind not in ANSWERS:
        raise RefusedError("That is not one of the answers.")
    if not action.gm and (button.gm or question.token not in action.tokens):
        raise RefusedError("That is for the GM to answer.")
    game.close(action.question)
    game.thread = question.thread
    trip = game.trip(question.token)
    game.title = party.title_of(trip.course) if trip else ""
    ANSWERS[question.kind](game, question, Form(action.form, drawn=False))
    mishap = question.mishap
    if question.halts and mishap and mishap.token == question.token:
        game.resting.append(question.token)
        if not (mishaps.passed_on(mishap) and game.fighting(question.token)):
            trips.advance(game, question.token)


def _fall(game: Game) -> None:
    game.actor()
    for fall in falls.ordered_falls(game):
        if game.trip(fall.token):
            trips.leave(game, fall.token)
        falls.land(game, fall)


def _set_units(game: Game) -> None:
    falls.ask_units(game, game.actor())


PLAYER_ACTIONS: dict[str, Callable[[Game], None]] = {
    "go": party.go,
    "answer": _answer,
    "changed": world_events.changed,
    "moved": moves.moved,
    "units": _set_units,
    **dict.fromkeys(other_actions.DEEDS, other_actions.do_deed),
}
GM_ACTIONS: dict[str, Callable[[Game], None]] = {
    "fall": _fall,
    "repair-region": region_form.repair_region,
    "tick": world_events.tick,
    "turn": world_events.turn,
    "gone": world_events.gone,
}
ACTIONS = PLAYER_ACTIONS | GM_ACTIONS
OFFERS: dict[str, Callable[[Game, Form], None]] = {
    "open": climb_dialog.offer_dialog,
    "states": climb_dialog.offer_states,
    "fall": falls.offer_fall,
    "region": region_form.offer_region,
}


def act(
    pack: Pack, situation: Situation, characters: Mapping[str, Character], action: Action, dice: DiceSource
) -> Outcome:
    """Play one action. The same arguments always give the same outcome."""
    kind = known(action.kind, ACTIONS, "action.kind")
    if kind in GM_ACTIONS and not action.gm:
        raise RefusedError("Only a GM can do that.")
    action = action if kind == action.kind else replace(action, kind=kind)
    game = Game(pack, situation, characters, action, Dice(dice))
    try:
        world_events.tidy(game)
        ACTIONS[kind](game)
        follow_on.settle(game)
        return outcome_of(game)
    except NeedSheetsError as need:
        return Outcome(need_sheets=need.tokens)
    except NeedDiceError as need:
        return Outcome(need_dice=need.need)


def offer(pack: Pack, situation: Situation, characters: Mapping[str, Character], action: Action) -> Offer:
    """The form for an action's tokens, with the values so far. It raises NeedSheetsError for sheets that it lacks."""
    game = Game(pack, situation, characters, action, Dice(DiceSource()))
    form = Form(action.form)
    world_events.tidy(game)
    try:
        OFFERS[known(action.kind, OFFERS, "action.kind")](game, form)
    except UnknownUnitsError as error:
        form.lines.append(Line(str(error), tone="bad"))
        if falls.UNIT_QUESTION in game.questions:
            form.questions.append(falls.UNIT_QUESTION)
        else:
            form.buttons.append(Button("Set the unit" if action.gm else "Ask the GM", "units"))
    return form.offer(gm=action.gm)
