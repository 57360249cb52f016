"""What one try at a whole climb may do to a climber. It ends at the far end, or with the first fall."""

from collections import defaultdict
from fractions import Fraction

from piton_rules.core.courses import face_on
from piton_rules.core.fall_risk import Amounts, peril_of
from piton_rules.core.forecast import ANY_PACE, Forecast, Outlook
from piton_rules.core.game import Game
from piton_rules.model.state import Trip
from piton_rules.progress.check import barred
from piton_rules.progress.next_check import check_on
from piton_rules.progress.odds import needs_no_check, race_for
from piton_rules.progress.race import Race
from piton_rules.text.lengths import show_feet
from piton_rules.text.messages import _

NEGLIGIBLE = 1e-15
"""Falls from so far along that they are this share of all falls are counted together, as the furthest."""


def _falls(game: Game, token: str, trip: Trip, chances: list[float]) -> dict[Amounts, Fraction]:
    """The damage rolls of a fall, given that there is one, from the chance of falling at each point of progress."""
    course, character, total = trip.course, game.character(token), sum(chances)
    furthest = max(point for point, chance in enumerate(chances) if chance)
    points: defaultdict[int, float] = defaultdict(float)
    tail = 0.0
    for point in range(furthest, -1, -1):
        tail += chances[point]
        points[furthest if tail < NEGLIGIBLE * total else point] += chances[point]
    start, rise = course.back.elevation - face_on(trip).bottom, course.end.elevation - course.back.elevation
    falls: defaultdict[Amounts, float] = defaultdict(float)
    for point, chance in points.items():
        feet = (start + rise * point * game.pack.progress.point_feet / course.feet) * game.unit_feet
        # One who slips while still on the ground does not land on anything.
        falls[peril_of(game.pack, character, feet, course.landing, course.extra).amounts if feet else ()] += chance
    whole = sum(map(Fraction, falls.values()))
    return {amounts: Fraction(chance) / whole for amounts, chance in falls.items()}


def forecast(game: Game, token: str, trip: Trip) -> Forecast:
    rules, face, character = game.pack.progress, face_on(trip), game.character(token)
    check = check_on(game, token, trip)
    if why := barred(rules, face, character):
        return Forecast(why, {})
    sure = needs_no_check(check, character)
    race = Race(1.0, 1.0, []) if sure else race_for(check, trip.course.feet)
    note = _("No roll is needed") if sure else f"{check.surface}; {check.parts()}"
    if not race.top and not any(race.falls):
        return Forecast(_("{check}: no check can gain anything", check=note), {})
    top, falls = Fraction(race.top), _falls(game, token, trip, race.falls) if any(race.falls) else {}
    seconds = None if race.rounds is None else race.rounds / rules.checks_a_round * game.round_seconds
    checks = "" if race.rounds is None else _("{average:.1f} checks", average=race.rounds)
    wounds = {amounts: share * (1 - top) for amounts, share in falls.items() if amounts}
    outlook = Outlook(top, sum(wounds.values(), Fraction(0)), wounds, seconds, (), checks)
    highest = show_feet((face.top - face.bottom) * game.unit_feet)
    fall = _("A fall from wherever they have got to, of up to {distance}.", distance=highest)
    return Forecast(note, {ANY_PACE: outlook}, falls or None, fall if falls else "")
