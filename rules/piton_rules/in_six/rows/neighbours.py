"""Who else a failure can touch."""

from collections.abc import Sequence

from piton_rules.core.action.game import Game
from piton_rules.core.travel.trips import under_way
from piton_rules.core.world.ground import SLACK, beside, by_distance, creatures, level_with
from piton_rules.core.world.noise import NEAREST, within_earshot
from piton_rules.model.record import replace
from piton_rules.model.state import Mishap


def below(game: Game, mishap: Mishap) -> list[str]:
    """Anyone lower who is on the same route or waits for it, or is on the floor beside the spot, nearest first."""
    found = []
    for _, other in by_distance(game, mishap.token, mishap.at):
        there, trip = game.at(other), game.trip(other)
        on_floor = level_with(there.elevation, mishap.floor) and not under_way(game, other)
        if there.elevation < mishap.at.elevation - SLACK and (
            (trip and trip.course.route == mishap.route) or (on_floor and beside(game, mishap.token, mishap.at, other))
        ):
            found.append(other)
    return creatures(game, found[:NEAREST])


def in_company(game: Game, mishap: Mishap, who: str) -> list[str]:
    """Those near a failure, or near where its climb began. A player is never offered a secret token."""
    own, taken = game.token(mishap.token), visited(game, mishap)
    found = []
    near = [
        other for spot in (mishap.at, game.at(mishap.token)) for _, other in within_earshot(game, mishap.token, spot)
    ]
    for other in dict.fromkeys(near):
        theirs = game.token(other)
        allied = theirs.disposition == own.disposition or not (own.npc or theirs.npc)
        if other not in taken and (allied or who == "anyone") and (own.npc or not theirs.secret):
            found.append(other)
    return creatures(game, found[:NEAREST])


def visited(game: Game, mishap: Mishap) -> tuple[str, ...]:
    """Everybody who has had a failure from the same original."""
    return tuple(dict.fromkeys(mishap.visited + game.chains.get(mishap.chain, ())))


def visit(game: Game, mishap: Mishap, people: Sequence[str]) -> None:
    """Add people to a chain, in every open question and waiting trip that could carry it on."""
    game.chains[mishap.chain] = (*visited(game, mishap), *people)
    for key, question in list(game.questions.items()):
        if question.mishap and question.mishap.chain == mishap.chain:
            game.ask(question, key)
    for token, trip in game.trips().items():
        if mishap.chain in trip.shared:
            game.set_trip(token, replace(trip, shared={**trip.shared, mishap.chain: game.chains[mishap.chain]}))
