"""Nobody is left waiting: whoever's way has cleared goes on, or is asked."""

from collections.abc import Container

from piton_rules.core.action import conditions
from piton_rules.core.action.game import NO_CLIMBER, Game
from piton_rules.core.climber.saves import can_react
from piton_rules.core.party import hauling
from piton_rules.core.party.parties import say_waits
from piton_rules.core.travel import gate, trips
from piton_rules.model.record import replace
from piton_rules.model.state import Trip

_HALTING = ("held", "stunned", "stopped")


def _is_free(game: Game, token: str, trip: Trip) -> bool:
    return not (trips.blocker(game, token, trip) or gate.cannot_go(game, token))


def next_in_queue(game: Game) -> str:
    """Somebody who set out behind others, and whose way is now clear. In combat they wait for their turn."""
    for token, trip in game.trips().items():
        later = game.fighting(token) or trip.awaits_dice
        if trip.stage == "queued" and not later and _is_free(game, token, trip):
            return token
    return ""


def drop_missed_turns(game: Game) -> None:
    """Take back the press of whoever is out of action when their way clears.

    Nothing tells the rules when they come round, so the next action of any kind would send them off unasked.
    """
    for token, trip in game.trips().items():
        if trip.stage != "queued" or game.fighting(token) or trips.blocker(game, token, trip):
            continue
        character = game.character(token)
        on_sheet = any(status != "prone" and one in _HALTING for status, one in character.postures.items())
        if on_sheet or hauling.is_limp(game, token):
            game.set_trip(token, replace(trip, stage="waiting", agreed=None))


def tell_who_waits(game: Game) -> None:
    """A card shows only the latest line of each character. So say again whom somebody waits behind, if this action
    has said something else of them, or has put somebody new in their way."""
    told = {token for token, secret, _line in game.lines if secret == game.token(token).secret}
    for token, trip in game.trips().items() if told else ():
        if trip.stage == "queued" and trip.thread == game.thread and (other := trips.blocker(game, token, trip)):
            before = game.state.climbers.get(other, NO_CLIMBER).trip
            if token in told or not (before and before.under_way):
                say_waits(game, token, other)


def withdraw_offers(game: Game, kinds: Container[str]) -> None:
    """Close the questions of some kinds, which only offer something to do, for whoever is now out of action."""
    for key, question in list(game.questions.items()):
        token = question.token
        concerned = question.kind in kinds and (token in game.action.tokens or token in game.changes.climbers)
        if concerned and not can_react(game, token):
            game.close(key)


def ask_again(game: Game, token: str, trip: Trip) -> None:
    """Take back the press of somebody who is in line. They keep their place."""
    game.set_trip(token, replace(trip, stage="waiting", agreed=None))
    game.prompts.append(token)


def ask_those_let_through(game: Game) -> None:
    """Offer Continue to those part of the way over, if somebody who held them up has moved on in this action."""
    for other in list(game.changes.climbers):
        before = game.state.climbers.get(other)
        ahead = before.trip if before else None
        if not before or not ahead or not ahead.under_way or trips.under_way(game, other):
            continue
        if ahead.course.kind == "cave" or any(conditions.rule_of(game, one).stuck for one in before.conditions):
            game.resting += [
                token
                for token, trip in game.trips().items()
                if trip.course.route == ahead.course.route and trip.order > ahead.order and _is_free(game, token, trip)
            ]


def resume(game: Game) -> None:
    """Something that the rules had no part in may have freed people, as when a combat ends or the GM clears a token."""
    combat = game.situation.combat
    for token, trip in game.trips().items():
        their_turn = bool(combat and combat.token == token)
        if trips.under_way(game, token):
            game.resting += [token] if _is_free(game, token, trip) else []
        elif not game.asked(token) and (trip.stage == "waiting" or (their_turn and _is_free(game, token, trip))):
            game.prompts.append(token)
