"""Where a failure goes wrong, and bringing the one who failed to that place."""

from math import floor

from piton_rules.core.action import turns
from piton_rules.core.action.game import Game
from piton_rules.core.rope import pitons
from piton_rules.core.travel import coming_off, flooding, trips
from piton_rules.core.world.courses import done_at, spot_at
from piton_rules.core.world.ground import at_height
from piton_rules.in_six.paces import seconds_between
from piton_rules.model.record import replace
from piton_rules.model.state import Mishap, Trip
from piton_rules.text.lengths import EPSILON


def mishap_on(game: Game, token: str, trip: Trip) -> Mishap:
    """Where a failed roll goes wrong: part of the way along what was left, or at the height that the GM gave."""
    course = trip.course
    done = trip.done + floor((course.feet - trip.done) * game.pack.in_six.trouble_at + EPSILON)
    spot = spot_at(game, trip, done)
    terrain = game.pack.climb.terrains.get(trip.terrain)
    if course.face and terrain and terrain.at_top:
        spot = at_height(game, spot, course.face.top)
    if course.face and trip.trouble is not None:
        spot = at_height(game, spot, min(course.face.top, course.face.bottom + trip.trouble / game.unit_feet))
        done = done if course.direction == "across" else done_at(course, spot.elevation)
    bottom = course.face.bottom if course.face else spot.elevation
    return Mishap(token, trip.terrain, course.route, spot, bottom, done, f"{game.action.id}:{token}", (token,))


def passed_on(mishap: Mishap) -> bool:
    """Whether a failure began as somebody else's."""
    return mishap.visited[:1] != (mishap.token,)


def reach(game: Game, mishap: Mishap, token: str, *, only_pausing: bool = False) -> None:
    """Bring the one who failed to where it goes wrong. A mere pause in combat only gets them onto the route."""
    trip = trips.under_way(game, token)
    if token != mishap.token or not trip or trip.stage != "going":
        return
    if not (only_pausing and game.fighting(token)):
        if not passed_on(mishap):
            turns.spend(game, token)
        flooding.take_time(game, token, seconds_between(game, token, trip.pace, trip.done, mishap.done))
        pitons.drive_as_far_as(game, token, coming_off.got_to(replace(trip, done=mishap.done), mishap.at))
        trips.move_along(game, token, mishap.done, mishap.at)
    elif not trip.done:
        trips.move_along(game, token, 0)
