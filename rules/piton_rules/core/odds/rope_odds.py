"""The odds of falling with a belay or pitons, from the same stops that a fall is played by."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from math import fsum, nextafter
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import chance_to_save
from piton_rules.core.falling.fall_damage import would_hurt
from piton_rules.core.odds.fall_risk import Amounts, chance_down, peril_from
from piton_rules.core.rolls.distribution import check_odds_feet
from piton_rules.core.rolls.race import Race, Roped, Strides
from piton_rules.core.rope import belays, pitons, ropes
from piton_rules.core.rope.rope_falls import Stop, jolt, stops_for
from piton_rules.core.travel import coming_off
from piton_rules.core.world import secrets
from piton_rules.core.world.courses import spot_at
from piton_rules.core.world.ground import SLACK
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Fall, Trip
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _

MOST_PLACES = 1_200
"""The places on one climb that exact odds will follow a roped climber through."""


class Ending(NamedTuple):
    """One way in which coming off can end."""

    share: Fraction
    amounts: Amounts
    stop: Stop | None = None
    """With none, nothing stops the fall."""
    pulls: Fraction = Fraction(0)
    """The chance that the belayer then goes too."""


class Protection:
    """One climber's belay and pitons over the rest of a trip."""

    def __init__(self, game: Game, token: str, trip: Trip) -> None:
        self.game, self.token, self.trip = secrets.without_traps(game, trip.course.route), token, trip
        roped = belays.takes_a_rope(game, trip.course)
        self.belay = belays.belay_on(game, token) if roped else None
        self.to_come = pitons.to_come(game, token, trip) if roped else []
        self.pitons = [*pitons.in_reach(game, token, trip), *self.to_come] if roped else []
        self.holds = chance_to_save(game, belays.hold_save(game, self.belay.source)) if self.belay else Fraction(0)

    def __bool__(self) -> bool:
        return bool(self.belay or self.pitons)

    @property
    def rounds_driving(self) -> float:
        return len(self.to_come) * self.game.pack.pitons.rounds

    def _amounts(self, fall: Fall) -> Amounts:
        return peril_from(self.game, fall).amounts

    def _pulls(self, fall: Fall, elevation: float) -> Fraction:
        game, belay = self.game, self.belay
        course = self.trip.course
        if not belay or not belays.may_be_pulled_off(game, belay.source, course, elevation, in_team=bool(belay.team)):
            return Fraction(0)
        return (1 - chance_to_save(game, belays.let_go_save(game, belay.source))) * would_hurt(game, fall)

    def endings(self, done: float, spot: Spot) -> list[Ending]:
        """How it may end to come off at a spot, with so many feet covered."""
        game, trip = self.game, replace(self.trip, done=done)
        fall, got_to = coming_off.fall_from(game, self.token, trip, spot), coming_off.got_to(trip, spot)
        undriven = [one for one in self.to_come if pitons.place_of(trip.course, one) > got_to + EPSILON]
        there = [one for one in self.pitons if one not in undriven]
        belay, piton = stops_for(game, trip, fall, there, belayed=bool(self.belay))
        held = self.holds if belay else Fraction(0)
        if piton:
            otherwise = Ending(1 - held, self._amounts(jolt(game, fall, piton)), piton)
        else:
            pulls = self._pulls(fall, spot.elevation) if belay else Fraction(0)
            otherwise = Ending(1 - held, self._amounts(fall), None, pulls)
        return [one for one in (Ending(held, (), belay), otherwise) if one.share]


Place = tuple[int, float]
"""Which of the strides apply, and the feet covered."""
FIRST, REST, HELD = range(3)


def _visits(links: Mapping[Place, Mapping[Place, float]], start: Place) -> dict[Place, float]:
    """How often each place is visited, on average. Places are taken out lowest first, so that the work stays local."""
    out = {place: dict(shares) for place, shares in links.items()}
    into: dict[Place, dict[Place, float]] = {place: {} for place in links}
    for place, shares in out.items():
        for other, share in shares.items():
            into[other][place] = share
    arrivals, stays = defaultdict[Place, float](float, {start: 1.0}), {}
    for place in sorted(links):
        leaves = 1 - out[place].pop(place, 0.0)
        stays[place] = stay = 1 / leaves if leaves > 0 else 0.0
        into[place].pop(place, None)
        for later, onward in out[place].items():
            arrivals[later] += arrivals[place] * stay * onward
            del into[later][place]
        for source, back in into[place].items():
            own = out[source]
            del own[place]
            for later, onward in out[place].items():
                own[later] = into[later][source] = own.get(later, 0.0) + back * stay * onward
    visits: dict[Place, float] = {}
    for place in sorted(links, reverse=True):
        returns = [visits[source] * share for source, share in into[place].items()]
        visits[place] = (arrivals[place] + fsum(returns)) * stays[place]
    return visits


def _finishes(links: Mapping[Place, Mapping[Place, float]], tops: Mapping[Place, float]) -> dict[Place, float]:
    """The chance of reaching the top from each place."""
    end: Place = (-1, 0)
    back: dict[Place, dict[Place, float]] = {place: {} for place in links} | {end: dict(tops)}
    for place, shares in links.items():
        for other, share in shares.items():
            back[other][place] = share
    return _visits(back, end)


def roped_race(protection: Protection, strides_at: Callable[[Trip], Sequence[Strides]], checks_a_round: float) -> Race:
    """How a climb by checks ends for somebody who goes on whenever the rope holds them unhurt.

    `strides_at` gives those of the first check, of the rest of that press, and of every check after being held. They
    may change where a short rope ends.
    """
    game, trip = protection.game, protection.trip
    course = trip.course
    change = ropes.change_at(game, course, 0)
    zones = [strides_at(replace(trip, done=done)) for done in ([0] if change is None else [0, change])]
    goes_on = all(any(feet for feet, _share in zone[HELD].gains) for zone in zones)
    check_odds_feet(course.feet)
    rest = HELD if all(zone[REST] == zone[HELD] for zone in zones) else REST
    start: Place = (rest if all(zone[FIRST] == zone[REST] for zone in zones) else FIRST, round(trip.done, 6))
    links: dict[Place, defaultdict[Place, float]] = {}
    tops, pulls = defaultdict[Place, float](float), defaultdict[Place, float](float)
    ends: list[tuple[Place, float, Ending]] = []
    known: dict[float, list[Ending]] = {}
    waiting = [start]
    while waiting:
        place = heappop(waiting)
        if place in links:
            continue
        if len(links) >= MOST_PLACES:
            raise BadInputError(N_("odds"), _("a roped climb this long is past the limit for exact odds"))
        (now, done), shares = place, defaultdict[Place, float](float)
        links[place] = shares
        before = change is not None and done < change - EPSILON
        strides = zones[0 if before else -1]
        for gain, share in strides[now].gains:
            feet = min(gain, change - done) if change and before and strides[now].free else gain
            if done + feet >= course.feet - EPSILON:
                tops[place] += share
            else:
                shares[max(now, rest), round(done + feet, 6)] += share
        if strides[now].slips and done not in known:
            spot = spot_at(game, trip, done)
            at_the_foot = not done and course.face and spot.elevation <= course.face.bottom + SLACK
            known[done] = [Ending(Fraction(1), ())] if at_the_foot else protection.endings(done, spot)
        for ending in known[done] if strides[now].slips else ():
            share, stop = strides[now].slips * float(ending.share), ending.stop
            if stop and stop.grounded and course.direction == "down":
                tops[place] += share
            elif goes_on and stop and not stop.grounded and not ending.amounts:
                shares[HELD, round(stop.done, 6)] += share
            else:
                ends.append((place, share, ending))
                pulls[place] += share * float(ending.pulls)
        for other in shares:
            heappush(waiting, other)
    visits, finishes = _visits(links, start), _finishes(links, tops)
    top = fsum([visits[place] * share for place, share in tops.items()])
    checks = fsum([visits[place] * finishes[place] for place in links]) / top if top else None
    falls = defaultdict[Amounts, float](float)
    for place, share, ending in ends:
        falls[ending.amounts] += visits[place] * share
    rounds = None if checks is None else checks + protection.rounds_driving * checks_a_round
    pulled = fsum([visits[place] * share for place, share in pulls.items()])
    top = min(top, nextafter(1, 0)) if ends or not goes_on else 1.0
    wounds = {amounts: Fraction(share) for amounts, share in falls.items() if amounts}
    down = chance_down(wounds, game.character(protection.token).hp)
    return Race(top, rounds, [], roped=Roped(wounds, down, pulled))
