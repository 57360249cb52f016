"""How far a climber would fall, from the same stops that a fall is played by."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.rope import pitons
from piton_rules.core.rope.rope_falls import stops_for
from piton_rules.core.travel import coming_off
from piton_rules.core.world.courses import spot_at
from piton_rules.core.world.ground import SLACK
from piton_rules.model.place import Face, Spot
from piton_rules.model.protection import Piton
from piton_rules.model.record import replace
from piton_rules.model.side_view import Plunge
from piton_rules.model.state import Trip
from piton_rules.side_view.outline import height_on
from piton_rules.text.lengths import EPSILON

# In feet: just short of a piton, or just past its reach.
HAIR = 0.001
# The longest fall is looked for in this many of the widest stretches between pitons.
STRETCHES = 8
PAST_THE_FOOT = -10


class Tumble(NamedTuple):
    """A fall between two elevations."""

    start: float
    end: float
    held: bool = False

    def distance(self, game: Game) -> str:
        return game.show(round(self.start - self.end, 2) * game.unit_feet)

    def drawn(self, face: Face, label: str) -> Plunge:
        end = PAST_THE_FOOT if self.end < face.bottom - SLACK else height_on(face, self.end)
        return Plunge(label, height_on(face, self.start), end, self.held)


def tumble_from(game: Game, token: str, trip: Trip, spot: Spot, there: Sequence[Piton], *, belayed: bool) -> Tumble:
    """The fall from a spot, past some pitons, if any belayer holds."""
    fall = coming_off.fall_from(game, token, trip, spot)
    belay, piton = stops_for(game, trip, fall, there, belayed=belayed) if belayed or there else (None, None)
    stop = belay or piton
    return Tumble(spot.elevation, stop.elevation if stop else spot.elevation - fall.height, held=bool(stop))


def _worst_places(game: Game, trip: Trip, protection: Sequence[Piton]) -> list[float]:
    """The feet along a course at which a fall may be at its longest."""
    course = trip.course
    if not protection:
        return [course.feet if course.direction == "up" else 0]
    places = sorted({0, course.feet, *[pitons.place_of(course, one) for one in protection]})
    widest = sorted(pairwise(places), key=lambda ends: (round(ends[1] - ends[0], 3), ends[0]))[-STRETCHES:]
    reach = game.pack.pitons.holds_below + HAIR
    return [0, *[done for start, end in widest for done in (min(start + reach, end - HAIR), end - HAIR)]]


def longest_tumble(game: Game, token: str, trip: Trip, planned: Sequence[Piton], *, belayed: bool) -> Tumble:
    """The longest fall on a course that a climber has yet to set out on."""
    course, there, found = trip.course, pitons.in_reach(game, token, trip), []
    for done in _worst_places(game, trip, [*there, *planned]):
        driven = [one for one in planned if pitons.place_of(course, one) <= done + EPSILON]
        spot = spot_at(game, trip, done)
        found.append(tumble_from(game, token, replace(trip, done=done), spot, [*there, *driven], belayed=belayed))
    return max(found, key=lambda one: (round(one.start - one.end, 2), one.start))
