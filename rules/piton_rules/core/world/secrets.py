"""What players may know. Every card, dialog and name asks here.

A token is *secret* if it is hidden, or no player can see it: all that is said of it is for the GM. Of an NPC that
they do see, players learn what happens to it, but not its numbers, and its name only if the map shows them that.
A Drop is secret until it has been found, or somebody has been seen to fall in.
"""

from collections.abc import Callable
from copy import copy

from piton_rules.core.action.game import Game
from piton_rules.core.world.floors import rim_of
from piton_rules.model.record import replace
from piton_rules.text.messages import _


def may_offer(game: Game, token: str) -> bool:
    """Whether the acting user's dialog may list a token."""
    return game.action.gm or not game.token(token).secret


def offered_name(game: Game, token: str) -> str:
    """What the acting user's dialog calls somebody else's token."""
    return game.token(token).name if game.action.gm else game.name(token)


def say_overruled(game: Game, token: str) -> None:
    """The refusal is left out: it was worded for the GM, and may name a hidden token or give an NPC's numbers."""
    game.say(token, _("Is allowed this by the GM."), "note")


def _players_know(game: Game, route: str) -> bool:
    drop, state = game.situation.regions[route].drop, game.route(route)
    return bool(drop and drop.found) or (state.sprung and not state.sprung_unseen)


def drop_is_known(game: Game, route: str) -> bool:
    """Whether the acting user knows of a Drop."""
    return game.action.gm or _players_know(game, route)


def looks_solid(game: Game, route: str) -> bool:
    """Whether a region is a Drop that the acting user takes for solid floor."""
    drop = game.situation.regions[route].drop
    return bool(drop and drop.chance < 100 and not drop_is_known(game, route))


def spring(game: Game, route: str, token: str) -> None:
    """Leave a Drop open. Players know of it from the first time that they see somebody fall in."""
    state = game.route(route)
    unseen = game.token(token).secret and (state.sprung_unseen or not state.sprung)
    if (state.sprung, state.sprung_unseen) != (True, unseen):
        game.set_route(route, replace(state, sprung=True, sprung_unseen=unseen))


def without_traps(game: Game, keep: str) -> Game:
    """The game as the acting user believes it to be, for odds that give no trap away. Only read from it."""
    return _with_only(game, lambda key: key == keep or not looks_solid(game, key))


def _with_only(game: Game, is_known: Callable[[str], bool]) -> Game:
    regions = game.situation.regions
    known = {key: region for key, region in regions.items() if is_known(key)}
    if len(known) == len(regions):
        return game
    believed = copy(game)
    believed.situation = replace(game.situation, regions=known)
    return believed


def _is_seen_in(game: Game, token: str, route: str) -> bool:
    one, trip = game.token(token), game.trip(token)
    spots = [spot for spot in (one.at, game.at(token)) if route in spot.cover]
    inside = any(spot.elevation < rim_of(game, route, spot.elevation).elevation for spot in spots)
    return not one.secret and (inside or bool(trip and trip.course.route == route and trip.stage != "waiting"))


def players_see(game: Game, route: str) -> bool:
    """Whether players may be shown a route. A Drop must be known to them, or have somebody in it whom they see."""
    region = game.situation.regions.get(route)
    if not region or not region.drop or _players_know(game, route):
        return True
    return any(_is_seen_in(game, token, route) for token in game.situation.tokens)


def as_players_know(game: Game) -> Game:
    """The game without the Drops that players may not be shown. Only read from it."""
    return _with_only(game, lambda key: players_see(game, key))


def is_pictured(game: Game, token: str, *, gm: bool) -> bool:
    """Whether a token may be drawn in a side view for the GM, or in one for players."""
    return token in game.situation.tokens and (gm or not game.token(token).secret)


def pictured_name(game: Game, token: str, *, gm: bool) -> str:
    about = game.token(token)
    return _("A creature") if about.nameless and not gm else about.name
