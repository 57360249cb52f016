"""What players may know. Every card, dialog and name asks here.

A token is *secret* if it is hidden, or no player can see it: all that is said of it is for the GM. Of an NPC that
they do see, players learn what happens to it, but not its numbers, and its name only if the map shows them that.
A Drop is secret until it has been found, or somebody has been seen to fall in.
"""

from collections.abc import Callable
from copy import copy

from piton_rules.core.floors import rim_of
from piton_rules.core.game import Game
from piton_rules.core.leads import leads
from piton_rules.model.forms import Line
from piton_rules.model.outcome import Card, Damage, Roll
from piton_rules.model.record import replace
from piton_rules.text.messages import _, labelled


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


def _all_private(game: Game) -> bool:
    """Whether the GM rolls in private, and the action is about NPCs alone."""
    if not game.situation.private_rolls:
        return False
    asked = [one.token for one in game.changes.questions.values() if one]
    about = {*[token for token, _secret, _line in game.lines], *[meter.token for meter in game.meters], *asked}
    return all(game.token(token).npc for token in about if token in game.situation.tokens)


def _hides_numbers(game: Game, token: str, line: Line) -> bool:
    return game.token(token).npc and bool(line.working) and line not in game.open_workings


def _has_bonus(roll: Roll) -> bool:
    """Whether a roll's dice and its total, taken together, would give a number away."""
    return roll.total != sum(sum(term.values) for term in roll.terms)


def _for_players(game: Game, token: str, line: Line) -> Line:
    about = game.token(token)
    working = "" if _hides_numbers(game, token, line) else line.working
    return replace(line, who=_("A creature") if about.nameless else about.name, working=working)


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


def _title_for_players(game: Game) -> str:
    """What the GM has somebody do at the edge of a secret Drop does not give its name away."""
    for route, region in game.situation.regions.items():
        if region.drop and game.title == labelled(_("Climb"), region.name) and not players_see(game, route):
            return _("Climb")
    return game.title


def cards(game: Game) -> tuple[Card, ...]:
    """One card for everybody and one for GMs only, each if it has anything on it.

    A line that loses its working on the players' card is repeated whole on the GM's.
    """
    private = _all_private(game)
    lines: dict[bool, dict[int, Line]] = {False: {}, True: {}}
    for place, (token, secret, line) in enumerate(game.lines):
        if secret or private or _hides_numbers(game, token, line):
            lines[True][place] = line
        if not (secret or private):
            lines[False][place] = _for_players(game, token, line)
    opened = [one for key, one in game.changes.questions.items() if one and key not in game.state.questions]
    withheld = {token for token, _secret, line in game.lines if _hides_numbers(game, token, line)}
    dice = [(secret or (roll.token in withheld and _has_bonus(roll)), roll) for secret, roll in game.rolls]
    drawn = []
    for for_gm, told in lines.items():
        meters = [meter for meter in game.meters if (private or game.token(meter.token).secret) == for_gm]
        asked = [question for question in opened if question.secret == for_gm]
        if told or meters or asked:
            rolls = [roll for secret, roll in dice if (private or secret) == for_gm]
            title = (game.title if for_gm else _title_for_players(game)) or game.minor_title or "Piton"
            leading = leads(game, title, told, asked, for_gm=for_gm)
            drawn.append(Card(title, for_gm, tuple(told.values()), tuple(rolls), tuple(meters), leading, game.gm_title))
    return tuple(drawn)


def damage(game: Game) -> tuple[Damage, ...]:
    """The action's damage, marked where a game system's own message about it would say more than the card does."""
    private = _all_private(game)
    return tuple(
        replace(one, secret=True) if private or game.token(one.token).secret or game.token(one.token).nameless else one
        for one in game.damage
    )
