"""The side views that an outcome carries: one for each route on which it changed anything."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from piton_rules.core.action.game import Game
from piton_rules.core.rope import belays
from piton_rules.core.world import secrets
from piton_rules.model.record import replace
from piton_rules.model.side_view import SideView
from piton_rules.model.state import Trip
from piton_rules.side_view.figures import Viewer
from piton_rules.side_view.gaps import of_gap
from piton_rules.side_view.routes import after_action, viewer_for
from piton_rules.text.errors import BadInputError, UnknownUnitsError

MOST_ROUTES = 3
REDRAW = "redraw"
"""The action that changes nothing, and only draws the routes that its tokens are on."""


def redraw(game: Game) -> None:
    game.travelled |= {token: trip for token in game.action.tokens if (trip := game.trip(token))}


def _touched(game: Game) -> dict[str, dict[str, Trip]]:
    """By route, those whose part on it has changed. Coming to a route, or passing it with no card, is no change."""
    changes, found = game.changes, dict[str, dict[str, Trip]]()
    rigging = [one or game.state.items.get(key) for key, one in changes.items.items()]
    rigged = {*changes.routes, *[one.route for one in rigging if one]}
    before = {
        token: one.trip
        for token, one in game.state.climbers.items()
        if one.trip and one.trip.stage != "waiting" and (token in changes.climbers or one.trip.course.route in rigged)
    }
    told = game.lines or game.action.kind == REDRAW
    since = [(token, trip) for token, trip in game.travelled.items() if told or token in before]
    for token, trip in [*before.items(), *since]:
        found.setdefault(trip.course.route, {})[token] = trip
    return found


def _for_both(game: Game, route: str, tokens: Collection[str], draw: Callable[[Viewer], SideView]) -> list[SideView]:
    """The players' view, if they saw anything happen, and the GM's, if that shows more."""
    players, views = viewer_for(game, gm=False), list[SideView]()
    known = [token for token in tokens if token not in game.situation.tokens or players.sees(token)]
    if known and (game.leaps or secrets.players_see(game, route)):
        views.append(draw(players))
    about = {route, *tokens, *game.trips()}
    about |= {belays.belayer_of(game, token) for token in about}
    unseen = any(token in game.situation.tokens and not players.sees(token) for token in about)
    if not views or unseen or players.game is not game:
        whole = draw(viewer_for(game, gm=True))
        views += [] if whole in views else [replace(whole, secret=True)]
    return views


def _has_swung(game: Game, jumper: str) -> bool:
    """Whether a jumper hangs below their belayer, which the picture of that side shows better than the gap's."""
    trip = game.trip(jumper)
    return bool(trip and trip.dangling and secrets.players_see(game, trip.course.route))


def side_views(game: Game) -> tuple[SideView, ...]:
    views: list[SideView] = []
    if game.leaps or game.travelled or game.state.climbers:
        # A picture is never a reason to refuse an action.
        with suppress(BadInputError, UnknownUnitsError):
            if (gaps := game.leaps) and not any(_has_swung(game, gap.jump.token) for gap in gaps):
                jumpers = [gap.jump.token for gap in gaps]
                draw = partial(of_gap, game, gaps=gaps, jumped=True)
                return tuple(_for_both(game, gaps[0].floor.route, jumpers, draw))
            for route, travelled in list(_touched(game).items())[-MOST_ROUTES:]:
                seen = [trip for token, trip in travelled.items() if secrets.is_pictured(game, token, gm=False)]
                course = (seen or list(travelled.values()))[0].course
                views += _for_both(game, route, travelled, partial(after_action, course=course, travelled=travelled))
    return tuple(views)
