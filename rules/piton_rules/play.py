"""The two calls through which everything plays: `offer` says what can be done, and `act` does it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from piton_rules.core.action import bad_settings, claims, clock
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber import recharging
from piton_rules.core.falling import falls, reactions
from piton_rules.core.report.outcomes import outcome_of
from piton_rules.core.rolls.dice import Dice, NeedDiceError
from piton_rules.core.rope import belays
from piton_rules.core.rule_set import Answer, RuleSet
from piton_rules.core.travel import coming_off, flooding, gate, hands, helping, jolts, morale, shaking, stuck
from piton_rules.core.travel.reaction_answers import answer_reaction
from piton_rules.core.world.courses import title_of
from piton_rules.dialogs import climb_dialog, digest, fall_form, jump_dialog, other_actions, pick_up, region_form
from piton_rules.in_six.rule_set import InSix
from piton_rules.model.character import Character
from piton_rules.model.forms import Action, Button, Line, Offer
from piton_rules.model.outcome import CheckNeed, DiceSource, Outcome
from piton_rules.model.pack import Pack
from piton_rules.model.record import replace
from piton_rules.model.situation import Situation
from piton_rules.model.state import Question
from piton_rules.movement import edits, follow_on, moves, waiting, world_events
from piton_rules.progress.rule_set import Progress
from piton_rules.side_view.cards import REDRAW, redraw, side_views
from piton_rules.skill.rule_set import Skill
from piton_rules.text.errors import BadInputError, NeedSheetsError, RefusedError, UnknownUnitsError
from piton_rules.text.messages import _
from piton_rules.text.names import known

RULE_SETS: dict[str, RuleSet] = {rules.name: rules for rules in (InSix(), Progress(), Skill())}
"""Every rule set. The first is the default."""


def rules_chosen_by(pack: Pack) -> str:
    """The name of the rule set that some house rules call for, if they call for one."""
    return next((name for name, rules in RULE_SETS.items() if rules.is_chosen_by(pack)), "")


def _is_stale(game: Game) -> bool:
    """Whether the form on which the action was pressed would now come out differently.

    The engine adds to the end of a digest.
    """
    return bool(game.action.digest) and not game.action.digest.startswith(_digest_now(game, game.action))


def _digest_now(game: Game, action: Action) -> str:
    """The digest of the form that an action comes from, as its user would be shown it."""
    return digest.for_press(_offer(game.afresh(action), "fall" if action.kind == "fall" else "open"), action)


def _for_approval(game: Game, action: Action) -> Game:
    """A player's action as the GM would approve it, whatever the GM has targeted, and even in a pause.

    A creature that the player means to climb was known to them, though it may be out of sight.
    """
    fresh, tokens, route = game.afresh(action), game.situation.tokens, str(action.form.get("route"))
    seen = {route: replace(tokens[route], unseen=False)} if route in tokens else {}
    fresh.situation = replace(game.situation, tokens=tokens | seen, targets=(), paused=False)
    return fresh


def _stamp_approvals(game: Game) -> None:
    """Keep with each new request for approval the digest of what the player was shown."""
    for key, question in game.changes.questions.items():
        if question and question.kind == "approve" and (action := question.action):
            shown = _digest_now(_for_approval(game, action), action)
            game.ask(replace(question, action=replace(action, digest=shown)), key)


def _answer_approval(game: Game, question: Question, _form: Form) -> None:
    action = question.action
    if game.action.option != "yes" or not action or action.kind not in PLAYER_ACTIONS.keys() - {"answer"}:
        claims.decline(game, question)
        return
    asked = _for_approval(game, action)
    world_events.drop_stale(asked)
    if action.digest and not action.digest.startswith(digest.places(asked)):
        game.say(question.token, _("Has moved since asking, so the request lapses."))
    elif _is_stale(asked):
        game.say(question.token, _("Things have changed since the request, so nothing is rolled."))
        game.prompts += action.tokens
    else:
        game.action, game.situation, game.approving = replace(action, id=game.action.id), asked.situation, True
        PLAYER_ACTIONS[action.kind](game)


def _answer(game: Game) -> None:
    action = game.action
    question = game.questions.get(action.question)
    if question is None:
        if action.question not in game.state.questions:
            raise RefusedError(_("That question is no longer open."))
        game.reasons.append(_("The question has lapsed."))
        return
    button = next((button for button in question.buttons if button.option == action.option), None)
    if button is None or question.kind not in ANSWERS:
        raise RefusedError(_("That is not one of the answers."))
    if not action.gm and (button.gm or question.token not in action.tokens):
        raise RefusedError(_("That is for the GM to answer."))
    if question.halts and (why := gate.paused(game)):
        raise RefusedError(why)
    game.close(action.question)
    game.thread, game.answer = question.thread, button.label
    trip = game.trip(question.token)
    game.title = title_of(trip.course) if trip else ""
    ANSWERS[question.kind](game, question, Form(action.form, drawn=False))


ANSWERS: dict[str, Answer] = {
    "escape": stuck.answer_escape,
    "free": stuck.answer_free,
    "fall": coming_off.answer_fall,
    reactions.KIND: answer_reaction,
    shaking.KIND: shaking.answer_reminder,
    "height": falls.answer_height,
    "unit": falls.answer_units,
    "wave": follow_on.answer_wave,
    "approve": _answer_approval,
    hands.KIND: hands.answer,
    morale.KIND: morale.answer,
    pick_up.KIND: pick_up.answer,
    **{kind: answer for rules in RULE_SETS.values() for kind, answer in rules.answers.items()},
}
PLAYER_ACTIONS: dict[str, Callable[[Game], None]] = {
    "go": climb_dialog.go,
    "answer": _answer,
    "changed": world_events.changed,
    "jolted": jolts.jolted,
    "moved": moves.moved,
    "rested": recharging.rested,
    hands.KIND: hands.use_item,
    jump_dialog.KIND: jump_dialog.press,
    jump_dialog.STAY: jump_dialog.stay,
    "units": lambda game: falls.ask_units(game, game.actor()),
    **{
        kind: partial(other_actions.press, do)
        for actions in (other_actions.ACTIONS, *[rules.actions for rules in RULE_SETS.values()])
        for kind, do in actions.items()
    },
}
ACTIONS: dict[str, Callable[[Game], None]] = PLAYER_ACTIONS | {
    "fall": fall_form.make_fall,
    morale.KIND: morale.call_for,
    "repair-region": region_form.repair_region,
    "edited": edits.edited,
    "sheet-edited": edits.sheet_edited,
    "copied": world_events.copied,
    "tick": world_events.tick,
    "turn": world_events.turn,
    "resume": waiting.resume,
    "gone": world_events.gone,
    REDRAW: redraw,
}
PLAYER_OFFERS = {"open": climb_dialog.offer_dialog, "states": climb_dialog.offer_states}
OFFERS = PLAYER_OFFERS | {"fall": fall_form.offer_fall, "region": region_form.offer_region}


def _allowed(action: Action, kinds: Mapping[str, object], for_players: Mapping[str, object]) -> str:
    """The action's kind, if its user may ask for that."""
    kind = known(action.kind, kinds, "action.kind")
    if not action.gm and kind not in for_players:
        raise RefusedError(_("Only a GM can do that."))
    return kind


def act(
    pack: Pack, situation: Situation, characters: Mapping[str, Character], action: Action, dice: DiceSource
) -> Outcome:
    """Play one action. The same arguments always give the same outcome."""
    kind = _allowed(action, ACTIONS, PLAYER_ACTIONS)
    action = action if kind == action.kind else replace(action, kind=kind)
    game = Game(RULE_SETS, pack, situation, characters, action, Dice(dice))
    notes = bad_settings.mend_regions(game)
    try:
        if _is_stale(game):
            raise RefusedError(_("Things have changed since that was shown, so nothing was done. Look again."))
        world_events.drop_stale(game)
        if not action.moves:  # A token is still where it was dragged to, and may yet be stopped beside its belayer.
            belays.review_all(game)
        helping.end_lapsed_help(game)
        ACTIONS[kind](game)
        if kind == REDRAW:
            return Outcome(side_views=side_views(game))
        _stamp_approvals(game)
        follow_on.follow_on(game)
        belays.review_all(game)
        helping.end_lapsed_help(game)
        flooding.follow(game)
        clock.settle(game)
        waiting.withdraw_offers(game, (pick_up.KIND, hands.KIND, shaking.KIND))
        pick_up.offer_what_is_found(game)
        bad_settings.tell_gm(game, notes)
        outcome = outcome_of(game)
        return replace(outcome, side_views=views) if (views := side_views(game)) else outcome
    except NeedSheetsError as need:
        return Outcome(need_sheets=need.tokens)
    except NeedDiceError as error:
        return Outcome(need_check=error.need) if isinstance(error.need, CheckNeed) else Outcome(need_dice=error.need)


def offer(pack: Pack, situation: Situation, characters: Mapping[str, Character], action: Action) -> Offer:
    """The form for an action's tokens, with the values so far. It raises NeedSheetsError for sheets that it lacks."""
    kind = _allowed(action, OFFERS, PLAYER_OFFERS)
    return _offer(Game(RULE_SETS, pack, situation, characters, action, Dice(DiceSource())), kind, pictured=True)


def _offer(game: Game, kind: str, *, pictured: bool = False) -> Offer:
    action, form = game.action, Form(game.action.form)
    notes = {} if kind == "region" else bad_settings.mend_regions(game)
    world_events.drop_stale(game)
    belays.review_all(game)
    helping.end_lapsed_help(game)
    try:
        OFFERS[kind](game, form)
    except UnknownUnitsError as error:
        form.lines.append(Line(str(error), tone="bad"))
        if falls.UNIT_QUESTION in game.questions:
            form.questions.append(falls.UNIT_QUESTION)
        else:
            form.buttons.append(Button(_("Set the unit") if action.gm else _("Ask the GM"), "units"))
    if action.gm and kind == "open":
        form.lines += [Line(text, tone="note") for lines in notes.values() for text in lines]
    shown = form.offer(gm=action.gm)
    if pictured and form.side_view:
        with suppress(BadInputError, UnknownUnitsError):  # The form says what is wrong.
            shown = replace(shown, side_view=form.side_view())
    return digest.stamped(game, form, shown) if kind in ("open", "fall") else shown
