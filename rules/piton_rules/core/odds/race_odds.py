"""The odds of a climb made check by check, as buttons and the planner show them."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import fsum, prod

from piton_rules.core.action.game import Game
from piton_rules.core.climber.grip import as_held
from piton_rules.core.falling.edges import is_wall
from piton_rules.core.odds.fall_risk import Amounts, peril_of
from piton_rules.core.odds.forecast import ANY_PACE, Forecast, Outlook
from piton_rules.core.rolls.chances import any_of, chance, exact
from piton_rules.core.rolls.race import Race
from piton_rules.core.world.courses import face_on
from piton_rules.model.forms import Chance
from piton_rules.model.state import Trip
from piton_rules.text.lengths import show_number
from piton_rules.text.messages import _, ngettext

NEGLIGIBLE = 1e-15
"""Falls from so far along that they are this share of all falls are counted together, as the furthest."""


def _checks(average: float) -> str:
    return ngettext("{average:.1f} checks", "{average:.1f} checks", int(average), average=average)


def _falls(game: Game, token: str, trip: Trip, race: Race, point_feet: float) -> dict[Amounts, Fraction]:
    """The damage rolls of a fall, given that there is one, from the chance of falling at each point of progress."""
    chances = race.falls
    course, character, total = trip.course, as_held(game, token), fsum(chances)
    furthest = max(point for point, chance in enumerate(chances) if chance)
    points: defaultdict[int, float] = defaultdict(float)
    tail = 0.0
    for point in range(furthest, -1, -1):
        tail += chances[point]
        points[furthest if tail < NEGLIGIBLE * total else point] += chances[point]
    start, rise = course.back.elevation - face_on(trip).bottom, course.end.elevation - course.back.elevation
    falls: defaultdict[Amounts, float] = defaultdict(float)
    by_wall = is_wall(game, trip.course)
    for point, share in points.items():
        feet = (start + rise * (race.start + point * point_feet) / course.feet) * game.unit_feet
        # One who slips while still on the ground does not land on anything.
        peril = peril_of(game.pack, character, feet, course.landing, course.extra, by_wall=by_wall)
        falls[peril.amounts if feet else ()] += share
    whole = sum(map(Fraction, falls.values()))
    return {amounts: Fraction(chance) / whole for amounts, chance in falls.items()}


def race_forecast(
    game: Game, token: str, trip: Trip, race: Race, note: str, point_feet: float, checks_a_round: int
) -> Forecast:
    """One try at a whole climb. It ends at the far end, or with the first fall."""
    if not race.top and not any(race.falls) and not (race.roped and race.roped.wounds):
        return Forecast(_("{check}: no check can gain anything", check=note), {})
    top, falls = Fraction(race.top), _falls(game, token, trip, race, point_feet) if any(race.falls) else {}
    seconds = None if race.rounds is None else race.rounds / checks_a_round * game.round_seconds
    checks = "" if race.rounds is None else _checks(round(race.rounds, 1))
    wounds = {amounts: share * (1 - top) for amounts, share in falls.items() if amounts}
    if race.roped and (hurt := sum(race.roped.wounds.values(), Fraction(0))):
        falls = {amounts: share / hurt for amounts, share in race.roped.wounds.items()}
        wounds = {amounts: share * min(hurt, 1 - top) for amounts, share in falls.items()}
    outlook = Outlook(top, sum(wounds.values(), Fraction(0)), wounds, seconds, (), checks)
    face = face_on(trip)
    highest = game.show((face.top - face.bottom) * game.unit_feet)
    fall = _("A fall from wherever they have got to, of up to {distance}.", distance=highest)
    return Forecast(note, {ANY_PACE: outlook}, falls or None, fall if falls else "")


def _roped_chances(races: Sequence[Race]) -> tuple[Chance, ...]:
    """What is left to fear, where everybody who can slip has a belay or pitons."""
    each = [one.roped for one in races if one.roped]
    if not each or any(not one.roped and one.top < 1 for one in races):
        return ()
    alone, downs = len(races) == 1, [one.down for one in each if one.down is not None]
    hurt = any_of([min(Fraction(1), sum(one.wounds.values(), Fraction(0))) for one in each])
    pulled = any_of([Fraction(one.pulled) for one in each])
    shown = [
        ("fall", _("fall and be hurt") if alone else _("anyone is hurt"), hurt),
        ("pulled", _("belayer falls"), pulled),
        *([("down", _("0 HP"), any_of(downs))] if len(downs) == len(each) else []),
    ]
    return tuple([chance(key, label if share else "", float(share), "bad") for key, label, share in shown])


def race_chances(races: Sequence[Race], *, in_one_press: bool) -> tuple[Chance, ...]:
    """The chance that a climber, or a whole party, finishes before any fall, and the rounds that the slowest takes.

    On a button that plays only a part of the climb, the label says that the chance is for all of it.
    """
    if in_one_press:
        finish = _("finish") if len(races) == 1 else _("all finish")
    else:
        finish = _("finish in the end") if len(races) == 1 else _("all finish in the end")
    top = chance("top", finish, prod([one.top for one in races]), "good")
    rounds = [one.rounds for one in races if one.rounds is not None]
    if len(rounds) < len(races):
        return top, *_roped_chances(races)
    shown = round(max(rounds), 1)
    label = ngettext("rounds", "rounds", int(shown)) if shown % 1 else ngettext("round", "rounds", int(shown))
    return top, *_roped_chances(races), Chance("rounds", label, exact(max(rounds)), show_number(shown))
