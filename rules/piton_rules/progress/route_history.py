"""What climbers leave on a route, which outlasts their trips: shown paths and first tries."""

from piton_rules.core.action.game import Game
from piton_rules.model.progress import Path, ProgressRoute
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.text.lengths import EPSILON

_BARE = ProgressRoute()


def _history(game: Game, route: str) -> ProgressRoute:
    return game.route(route).progress or _BARE


def _set(game: Game, route: str, history: ProgressRoute) -> None:
    if history != _history(game, route):
        game.set_route(route, replace(game.route(route), progress=None if history == _BARE else history))


def guides(game: Game, token: str, trip: Trip) -> list[str]:
    """Those whose climb-path a token is following."""
    return [
        other
        for other, path in _history(game, trip.course.route).paths.items()
        if token not in (other, path.left_out)
        and (path.whole or (path.direction == trip.course.direction and trip.done < path.feet - EPSILON))
    ]


def show_path(game: Game, token: str, trip: Trip, left_out: str) -> None:
    """Extend a climber's path to where they have come."""
    course, history = trip.course, _history(game, trip.course.route)
    before = history.paths.get(token) or Path(course.direction, 0)
    feet = max(trip.done, before.feet * (before.direction == course.direction))
    path = Path(course.direction, feet, before.whole or trip.done >= course.feet - EPSILON, left_out)
    _set(game, course.route, replace(history, paths={**history.paths, token: path}))


def has_tried(game: Game, token: str, route: str) -> bool:
    return token in _history(game, route).tried


def set_tried(game: Game, token: str, route: str, tried: bool) -> None:
    history = _history(game, route)
    others = tuple([other for other in history.tried if other != token])
    _set(game, route, replace(history, tried=(*others, token) if tried else others))


def _routes(game: Game) -> list[str]:
    return list({**game.state.routes, **game.changes.routes})


def forget(game: Game, token: str) -> None:
    """Remove every trace of a token that was deleted, from every route."""
    for route in _routes(game):
        history = _history(game, route)
        paths = {other: path for other, path in history.paths.items() if other != token}
        spent = {other: one for other, one in history.spent.items() if other != token}
        _set(game, route, ProgressRoute(paths, spent, tuple([other for other in history.tried if other != token])))
