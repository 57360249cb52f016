"""How much of its turn a token has spent on obstacles. Combat time only runs forward: no round is counted twice."""

from piton_rules.core.action.game import Game
from piton_rules.model.situation import Combat
from piton_rules.model.state import Turn
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _


def _as_first_stored(game: Game, token: str) -> list[Turn]:
    """Release 0.1 kept spent rounds on the trip, and rests on the route."""
    combat, _colon, number = trip.turn.rpartition(":") if (trip := game.trip(token)) else ("", "", "")
    rests = [route.progress.spent.get(token) for route in game.state.routes.values() if route.progress]
    turns = [Turn(one.combat, one.round, resting=True) for one in rests if one and not one.checks]
    return [*turns, Turn(combat, int(number))] if number.isdecimal() else turns


def _latest(game: Game, token: str) -> Turn | None:
    """The token's record for this round or, after a rewind or before a rest, for a later one."""
    combat = game.situation.combat
    if not combat or not game.fighting(token):
        return None
    turns = (
        [turn]
        if (turn := game.changes.turns.get(token) or game.state.turns.get(token))
        else _as_first_stored(game, token)
    )
    return next((one for one in turns if one.combat == combat.id and one.round >= combat.round), None)


def share_left(game: Game, token: str) -> float:
    """The part of this round's movement that a token still has, from 0 to 1."""
    turn, combat = _latest(game, token), game.situation.combat
    if not turn or not combat:
        return 1
    return 1 - turn.spent if turn.round == combat.round and turn.spent < 1 - EPSILON else 0


def why_spent(game: Game, token: str) -> str:
    """Why a token has no movement left in this round, if it has none."""
    turn, combat = _latest(game, token), game.situation.combat
    if not turn or not combat or share_left(game, token):
        return ""
    if turn.resting:
        return _("Rests after a leap until round {round}.", round=turn.round + 1)
    if turn.round > combat.round:
        return _("Has moved in round {round} already.", round=turn.round)
    return _("Has moved this round already.")


def spend(game: Game, token: str, share: float = 1) -> None:
    """Use a part of this round's movement. Outside combat there is nothing to use up."""
    combat = game.situation.combat
    if combat and game.fighting(token) and (left := share_left(game, token)):
        game.changes.turns[token] = Turn(combat.id, combat.round, min(1, 1 - left + share))


def rest(game: Game, token: str, rounds: int) -> None:
    """Give up the movement of some rounds to come."""
    combat = game.situation.combat
    if combat and game.fighting(token):
        game.changes.turns[token] = Turn(combat.id, combat.round + rounds, resting=True)


def _own_round(combat: Combat, token: str) -> int:
    """The round in which a token's latest turn began."""
    return max(0, combat.round - (token in combat.to_come))


def has_reacted(game: Game, token: str) -> bool:
    """Whether a token has used its reaction on a fall since its latest turn began."""
    combat = game.situation.combat
    return bool(combat and game.fighting(token) and last_done(game, token, "reaction") >= _own_round(combat, token))


def react(game: Game, token: str) -> None:
    note_done(game, token, "reaction", until_own_turn=True)


def last_done(game: Game, token: str, what: str) -> int:
    """The latest round of this combat in which a token did something that is limited by the round, or -1."""
    combat, key = game.situation.combat, f"{token}-{what}"
    turn = game.changes.turns.get(key) or game.state.turns.get(key)
    return turn.round if combat and turn and turn.combat == combat.id else -1


def note_done(game: Game, token: str, what: str, *, until_own_turn: bool = False) -> None:
    forget_ended_combat(game)
    if (combat := game.situation.combat) and game.fighting(token):
        number = _own_round(combat, token) if until_own_turn else combat.round
        game.changes.turns[f"{token}-{what}"] = Turn(combat.id, max(number, last_done(game, token, what)))


def forget_ended_combat(game: Game) -> None:
    """Drop the scene's records once no combat is running on it."""
    if not game.situation.combat:
        game.changes.turns.update(dict.fromkeys(game.state.turns))
