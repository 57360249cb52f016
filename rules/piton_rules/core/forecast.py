"""The odds of whole trips, and how they add up along a route and over a party."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import fsum
from typing import NamedTuple

from piton_rules.core.chances import all_of, any_of
from piton_rules.core.fall_risk import Peril, Wounds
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

    @property
    def shares(self) -> tuple[Fraction, Fraction, Fraction, Fraction]:
        """Clean, a setback, grief short of 0 hit points, and 0 hit points. They add up to 1."""
        down = min(self.down or Fraction(0), self.grief)
        return self.clean, 1 - self.clean - self.grief, self.grief - down, down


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
