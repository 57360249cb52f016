"""The odds of whole trips, and how they add up along a route and over a party."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import fsum
from typing import NamedTuple

from piton_rules.core.odds.fall_risk import Amounts, Peril, Wounds
from piton_rules.core.rolls.chances import all_of, any_of, chance
from piton_rules.model.forms import Chance
from piton_rules.text.messages import _

ANY_PACE = ""


class Outlook(NamedTuple):
    """What one trip, at one pace, may bring."""

    clean: Fraction
    grief: Fraction
    wounds: Wounds | None
    seconds: float | None
    """None where the length is not given."""
    details: tuple[Chance, ...] = ()
    roll: str = ""
    """What is rolled, as "3 in 6"."""
    death: Fraction = Fraction(0)
    struck: Wounds | None = None
    """The damage of being landed on. It comes of somebody else's rolls, so `clean` and `grief` leave it out."""


class Forecast(NamedTuple):
    """One character before one obstacle."""

    note: str
    outlooks: dict[str, Outlook]
    """Keyed by pace, or by ANY_PACE where there is no pace. Empty when the character cannot pass."""
    falls: Wounds | None = None
    """The damage of a fall, given that there is one."""
    fall: str = ""
    """That fall in words."""

    def at_pace(self, pace: str) -> Outlook | None:
        return self.outlooks.get(pace) or self.outlooks.get(ANY_PACE)

    def with_fall(self, peril: Peril, show: Callable[[float], str]) -> "Forecast":
        """The same, where there is one fall that can happen. `show` words a distance in feet."""
        distance, dice = show(peril.feet), " + ".join(map(str, peril.amounts))
        hurts = _("A fall of {distance}: {dice} damage.", distance=distance, dice=dice)
        words = hurts if dice else _("A fall of {distance}: no damage.", distance=distance)
        return self._replace(falls={peril.amounts: Fraction(1)}, fall=words)


class Risk(NamedTuple):
    """What some trips together may bring to one character, or to a party."""

    clean: Fraction
    grief: Fraction
    death: Fraction
    down: Fraction | None
    seconds: float
    timed: bool
    """The seconds cover all of the way."""
    details: tuple[Chance, ...] = ()
    roll: str = ""
    struck: Fraction = Fraction(0)
    """The chance of being landed on and hurt, which only `shares` adds to the grief."""

    @property
    def shares(self) -> tuple[Fraction, Fraction, Fraction, Fraction]:
        """Clean, a setback, grief short of 0 hit points, and 0 hit points. They add up to 1."""
        clean, grief = self.clean, self.grief
        if self.struck:
            clean, grief = clean * (1 - self.struck), any_of([grief, self.struck])
        down = min(self.down or Fraction(0), grief)
        return clean, 1 - clean - grief, grief - down, down


def _blend(share: Fraction, one: Wounds, other: Wounds) -> Wounds:
    """Some wounds with a chance, and otherwise others."""
    none, sets = Fraction(0), dict[Amounts, None].fromkeys([*one, *other])
    return {amounts: share * one.get(amounts, none) + (1 - share) * other.get(amounts, none) for amounts in sets}


def _either_outlook(share: Fraction, one: Outlook, other: Outlook) -> Outlook:
    def mixed(mine: Fraction, theirs: Fraction) -> Fraction:
        return share * mine + (1 - share) * theirs

    mine, theirs = ({shown.key: shown for shown in side.details} for side in (one, other))
    details = []
    for key, shown in (mine | theirs).items():
        odds = mixed(*[Fraction(side[key].exact if key in side else 0) for side in (mine, theirs)])
        details.append(chance(key, shown.label or mine.get(key, shown).label, odds, shown.tone))
    clean, seconds = mixed(one.clean, other.clean), other.seconds or one.seconds
    if one.seconds and other.seconds and one.seconds != other.seconds and clean:  # Times are of those who get there.
        seconds = other.seconds + (one.seconds - other.seconds) * float(share * one.clean / clean)
    wounds = None if one.wounds is None or other.wounds is None else _blend(share, one.wounds, other.wounds)
    grief, death = mixed(one.grief, other.grief), mixed(one.death, other.death)
    return Outlook(clean, grief, wounds, seconds, tuple(details), other.roll, death)


def either(share: Fraction, one: Forecast, other: Forecast) -> Forecast:
    """One forecast with a chance, and otherwise another, whose words are kept."""
    if one.outlooks.keys() != other.outlooks.keys():
        return other
    outlooks = {pace: _either_outlook(share, one.outlooks[pace], own) for pace, own in other.outlooks.items()}
    falls = other.falls
    if one.falls and falls and one.falls != falls:
        mine, both = (max([own.grief for own in side.values()]) for side in (one.outlooks, outlooks))
        falls = _blend(share * mine / both, one.falls, falls) if both else falls
    return other._replace(outlooks=outlooks, falls=falls)


def drop_forecast(peril: Peril, percent: int, note: str, show: Callable[[float], str]) -> Forecast:
    """Walking over a Drop that gives way so many times in a hundred."""
    sprung = Fraction(percent, 100)
    outlook = Outlook(1 - sprung, sprung * bool(peril.amounts), {peril.amounts: sprung}, 0)
    return Forecast(note, {ANY_PACE: outlook}).with_fall(peril, show)


def route_risk(outlooks: Sequence[Outlook], down: Fraction | None) -> Risk:
    """One character's trips, one after another. `down` is the chance that their wounds add up to all hit points."""
    clean, grief = all_of([one.clean for one in outlooks]), any_of([one.grief for one in outlooks])
    times = [one.seconds for one in outlooks]
    risk = Risk(
        clean, grief, any_of([one.death for one in outlooks]), down, fsum(filter(None, times)), None not in times
    )
    if struck := [sum(one.struck.values(), Fraction(0)) for one in outlooks if one.struck]:
        risk = risk._replace(struck=any_of(struck))
    return risk._replace(details=outlooks[0].details, roll=outlooks[0].roll) if len(outlooks) == 1 else risk


def party_risk(each: Sequence[Risk], grief: Fraction) -> Risk:
    """Clean for all, and anything worse for anyone. `grief` counts what the members do to each other."""
    downs = [risk.down for risk in each if risk.down is not None]
    return Risk(
        all_of([risk.clean for risk in each]),
        grief,
        min(grief, any_of([risk.death for risk in each])),
        any_of(downs) if len(downs) == len(each) else None,
        max(risk.seconds for risk in each),
        all(risk.timed for risk in each),
    )
