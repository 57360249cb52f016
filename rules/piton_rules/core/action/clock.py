"""Moves the world's clock by the time that a stretch took the party: its slowest member's, however they press.

An action that takes time calls `spend_rounds`, or `spend`. In combat the rounds move the clock, so neither counts.
"""

from piton_rules.core.action.game import Game
from piton_rules.limits import MAX_COORDINATE
from piton_rules.model.clock import Lap
from piton_rules.model.record import replace
from piton_rules.model.state import Course


def _way(course: Course) -> str:
    if course.direction != "across":
        return course.direction
    x, y = course.end.x - course.back.x, course.end.y - course.back.y
    return ("east" if x > 0 else "west") if abs(x) > abs(y) else ("south" if y > 0 else "north")


def _shift_new_timers(game: Game, token: str, seconds: float) -> None:
    """Move the start of the countdowns that this action has begun. Each loses only what its own bearer goes on to
    spend, and none of the rest of the party's time."""
    before = game.afresh(game.action).conditions(token)
    shifted = [
        replace(one, timer=replace(one.timer, time=one.timer.time + seconds))
        if one.timer and one not in before
        else one
        for one in game.conditions(token)
    ]
    if tuple(shifted) != game.conditions(token):
        game.set_conditions(token, shifted)


def spend(game: Game, token: str, seconds: float, stretch: str = "") -> None:
    """Count some seconds of a token's time. Those who name the same stretch do it side by side.

    The stretch is by default the route that the token is on, or else whatever the action is. A roped party goes one at
    a time, so each member has a stretch of their own.
    """
    if seconds <= 0 or game.situation.combat or not game.situation.settings.clock:
        return
    trip = None if stretch else game.trip(token)
    key = trip.course.route if trip else stretch or f"{game.action.kind}:{game.action.option}"
    key += f":{token}" if trip and trip.roped else ""
    game.spent.append((token, seconds, key, _way(trip.course) if trip else ""))
    _shift_new_timers(game, token, -seconds)


def spend_rounds(game: Game, token: str, rounds: float = 1, stretch: str = "") -> None:
    spend(game, token, rounds * game.round_seconds, stretch)


def _is_open(game: Game, lap: Lap) -> bool:
    """A clock that has gone back, as by Undo, has given up the time that the lap counted."""
    return 0 <= game.situation.time - lap.until <= game.pack.clock.together


def _longest(lap: Lap) -> int:
    return round(max(lap.seconds.values(), default=0))


def settle(game: Game) -> None:
    """Work out how far the action moves the clock."""
    if not game.spent:
        return
    laps: dict[str, Lap] = {}
    for token, seconds, key, way in game.spent:
        lap = laps.get(key) or game.state.laps.get(key)
        if not lap or lap.way != way or (key not in laps and not _is_open(game, lap)):
            lap = Lap(way, game.situation.time)
        laps[key] = replace(
            lap, seconds=lap.seconds | {token: min(lap.seconds.get(token, 0) + seconds, MAX_COORDINATE)}
        )
        game.seconds += _longest(laps[key]) - _longest(lap)
    game.changes.laps.update({key: None for key, lap in game.state.laps.items() if not _is_open(game, lap)})
    game.changes.laps.update({key: replace(lap, until=game.situation.time + game.seconds) for key, lap in laps.items()})
    for token in dict.fromkeys(token for token, _name in sorted(game.applied)):
        _shift_new_timers(game, token, game.seconds)
