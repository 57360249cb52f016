"""What climbers leave on a route, which outlasts their trips: shown paths, spent checks and first tries."""

from dataclasses import replace

from piton_rules.core.game import Game
from piton_rules.model.progress import Path, ProgressRoute, Spent
from piton_rules.model.state import Trip
from piton_rules.text.lengths import EPSILON

_BARE = ProgressRoute()


def _marks(game: Game, route: str) -> ProgressRoute:
    return game.route(route).progress or _BARE


def _set(game: Game, route: str, marks: ProgressRoute) -> None:
    if marks != _marks(game, route):
        game.set_route(route, replace(game.route(route), progress=None if marks == _BARE else marks))


def guides(game: Game, token: str, trip: Trip) -> list[str]:
    """Those whose climb-path a token is following."""
    return [
        other
        for other, path in _marks(game, trip.course.route).paths.items()
        if token not in (other, path.left_out)
        and (path.whole or (path.direction == trip.course.direction and trip.done < path.feet - EPSILON))
    ]


def show_path(game: Game, token: str, trip: Trip, left_out: str) -> None:
    """Extend a climber's path to where they have come."""
    course, marks = trip.course, _marks(game, trip.course.route)
    before = marks.paths.get(token) or Path(course.direction, 0)
    feet = max(trip.done, before.feet * (before.direction == course.direction))
    path = Path(course.direction, feet, before.whole or trip.done >= course.feet - EPSILON, left_out)
    _set(game, course.route, replace(marks, paths={**marks.paths, token: path}))


def has_tried(game: Game, token: str, route: str) -> bool:
    return token in _marks(game, route).tried


def set_tried(game: Game, token: str, route: str, tried: bool) -> None:
    marks = _marks(game, route)
    others = tuple([other for other in marks.tried if other != token])
    _set(game, route, replace(marks, tried=(*others, token) if tried else others))


def _routes(game: Game) -> list[str]:
    return list({**game.state.routes, **game.changes.routes})


def _spent(game: Game, token: str) -> Spent | None:
    """The latest record, on any route, that bears on this round."""
    combat = game.situation.combat
    if not combat or not game.fighting(token):
        return None
    records = [one for route in _routes(game) if (one := _marks(game, route).spent.get(token))]
    current = [one for one in records if one.combat == combat.id and one.round >= combat.round]
    return max(current, key=lambda one: (one.round, one.checks), default=None)


def why_spent(game: Game, token: str) -> str:
    """Why a climber has no check left in this round of combat."""
    spent, most = _spent(game, token), game.pack.progress.checks_a_round
    if not spent or 0 < spent.checks < most:
        return ""
    return "Has climbed this round already." if spent.checks else f"Rests after a leap until round {spent.round + 1}."


def spend(game: Game, token: str, route: str, *, rest: int = 0) -> None:
    """Use one of this round's checks or, with `rest`, every check of some rounds to come. Old records are dropped."""
    combat = game.situation.combat
    if not combat or not game.fighting(token):
        return
    before, marks = _spent(game, token), _marks(game, route)
    record = Spent(combat.id, combat.round + rest, 0 if rest else 1 + (before.checks if before else 0))
    kept = {other: one for other, one in marks.spent.items() if one.combat == combat.id and one.round >= combat.round}
    _set(game, route, replace(marks, spent={**kept, token: record}))


def forget(game: Game, token: str) -> None:
    """Remove every trace of a token that was deleted, as a climber and as a surface."""
    if token in game.state.routes:
        game.changes.routes[token] = None
    for route in _routes(game):
        marks = _marks(game, route)
        paths = {other: path for other, path in marks.paths.items() if other != token}
        spent = {other: one for other, one in marks.spent.items() if other != token}
        _set(game, route, ProgressRoute(paths, spent, tuple([other for other in marks.tried if other != token])))
