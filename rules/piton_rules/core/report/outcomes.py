"""Draws up a finished action's outcome: its prompts, bars, icons and cards."""

from piton_rules.core.action import conditions
from piton_rules.core.action.game import NO_CLIMBER, NO_HARM, Game
from piton_rules.core.falling import falls, reactions
from piton_rules.core.party.parties import hindrance
from piton_rules.core.report import cards
from piton_rules.core.travel import hands, trips
from piton_rules.model.forms import Action
from piton_rules.model.outcome import Outcome, Status
from piton_rules.model.record import replace
from piton_rules.model.state import Bar, Climber, Harm, Trip
from piton_rules.text.messages import _


def _was_pinned(game: Game, token: str) -> bool:
    actor = game.token(token).actor
    before = game.state.climbers.get(token, NO_CLIMBER).conditions + game.state.harm.get(actor, NO_HARM).conditions
    bar = conditions.bar_from(game, before)
    return bool(bar and bar.vertical)


def _may_go_on(game: Game, token: str) -> bool:
    trip, combat = trips.under_way(game, token), game.situation.combat
    their_turn = not game.fighting(token) or bool(combat and combat.token == token)
    return bool(trip and their_turn and not hindrance(game, token, trip))


def _of_the_press(game: Game) -> dict[str, Trip]:
    return {token: trip for token, trip in game.trips().items() if trip.thread == game.thread}


def _prompts(game: Game) -> tuple[str, ...]:
    """Whoever can go on again is offered that. A party is asked for its next pace together, once it is all there."""
    present = [token for token in game.changes.climbers if token in game.situation.tokens]
    resting = [*game.resting, *[token for token in present if _was_pinned(game, token)]]
    prompts = [*game.prompts, *[token for token in resting if _may_go_on(game, token)]]
    if game.keeping_on:  # A dialog would cover the next roll, so all wait for the last.
        pressed = _of_the_press(game)
        return tuple(dict.fromkeys([token for token in prompts if token not in pressed]))
    if game.action.goes_on:
        short = [token for token, trip in _of_the_press(game).items() if not trips.perched(trip)]
        prompts = [*[token for token in short if _may_go_on(game, token)], *prompts]
    if any((one.halts or one.kind == "swap") and one.thread == game.thread for one in game.questions.values()):
        return tuple(dict.fromkeys(prompts))
    waiting = [
        token for token, trip in _of_the_press(game).items() if trip.stage == "waiting" and not game.asked(token)
    ]
    return tuple(dict.fromkeys([*prompts, *waiting]))


def _explain_waits(game: Game, prompts: tuple[str, ...]) -> None:
    """A party's dialog waits while one of them has a question, so the others would be stopped without a word."""
    for token in dict.fromkeys(move.token for move in game.action.moves):
        trip = game.trip(token)
        if trip and trip.stage == "waiting" and trip.thread == game.thread and token not in prompts:
            asked = game.asked(token).values()
            if not asked:
                game.tell_mover(token, _("Waits here until the party's open question is answered."))
            elif not game.action.gm and all(one.secret for one in asked):
                game.tell_mover(token, _("Waits here for the GM's answer."))
            elif reactions.is_falling(game, token):
                game.tell_mover(token, hindrance(game, token, trip))


def _bar(game: Game, token: str, climber: Climber) -> Bar | None:
    bar, trip = conditions.bar_from(game, climber.conditions), climber.trip
    if trip is None or (bar and bar.vertical):
        return bar
    if trips.halted(game, token) and not falls.awaited(game, token):
        return Bar(_("Answer the open question first. The Climb button shows it."))
    if trip.on_face:
        hanging = Bar(_("Use the Climb button to go on or let go."), sideways=False)
        return replace(bar, vertical=True) if bar else hanging
    return Bar(_("Use the Climb button to go on or step back."))


def _shown(climber: Climber, harm: Harm) -> set[str]:
    names = {condition.id for condition in climber.conditions + harm.conditions}
    if climber.trip and climber.trip.under_way:
        names.add("climbing" if climber.trip.course.face else "caving")
    return names


def _bars_and_icons(game: Game) -> list[Status]:
    """Write each touched token's bar, drop changes that change nothing, and list the icons to show or clear."""
    state, changes, statuses = game.state, game.changes, []
    asked = [
        question.token for key in changes.questions if (question := game.questions.get(key) or state.questions.get(key))
    ]
    for token in dict.fromkeys([*changes.climbers, *asked]):
        if token not in game.situation.tokens:
            continue
        busy = hands.settle(game, token)
        before, after = state.climbers.get(token, NO_CLIMBER), game.climber(token)
        was = _shown(before, state.harm.get(game.token(token).actor, NO_HARM))
        now = _shown(after, game.harm(token))
        given = {name for one, name in game.applied if one == token and not conditions.rule_named(game, name).kept}
        for name in sorted((was ^ now) | given):
            rule = conditions.rule_named(game, name)
            statuses.append(Status(token, name, name in now or name in given, _(rule.label), rule.icon))
        after = replace(after, bar=_bar(game, token, after), hands_busy=busy)
        if after == before:
            changes.climbers.pop(token, None)
        else:
            changes.climbers[token] = None if after == NO_CLIMBER else after
    for token, name in sorted(game.lifted - game.applied):
        rule = conditions.rule_named(game, name)
        statuses.append(Status(token, name, False, _(rule.label), rule.icon, from_sheet=True))
    for actor, harm in changes.harm.items():
        lasting = harm.conditions if harm else ()
        changes.harm[actor] = Harm(lasting, conditions.bar_from(game, lasting)) if lasting else None
    for key in [key for key, question in changes.questions.items() if question is None and key not in state.questions]:
        del changes.questions[key]
    return statuses


def _next_action(game: Game) -> Action | None:
    going = {token: trip for token in game.keeping_on if (trip := game.trip(token))}
    return Action("go", tokens=tuple(going), option=next(iter(going.values())).pace, goes_on=True) if going else None


def outcome_of(game: Game) -> Outcome:
    prompts, statuses = _prompts(game), _bars_and_icons(game)
    _explain_waits(game, prompts)
    return Outcome(
        game.thread, game.changes, tuple(game.moves), cards.damage(game), tuple(game.losses), tuple(statuses),
        tuple(game.tallies), tuple(game.signals), cards.cards(game), tuple(game.results), prompts,
        tuple(dict.fromkeys(game.reasons)), game.owner_undo, game.dice.used,
        seconds=game.seconds,
        answer=game.answer,
        notices=tuple(dict.fromkeys(game.notices)),
        gains=tuple(game.gains),
        dousings=tuple(game.dousings),
        uses=tuple(game.uses), approved_forms=tuple(game.approved_forms), next_action=_next_action(game),
    )  # fmt: skip
