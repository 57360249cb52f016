"""Sets ways of going side by side, for each member and for the party."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from piton_engine.planner.results import PlanCell, PlanRow, PlanTable
from piton_rules.core.chances import chance, exact
from piton_rules.model.forms import Chance
from piton_rules.text.lengths import show_seconds

NO_WAY = PlanCell((0, 0, 0, 0), (), "Cannot pass")


class Risk(NamedTuple):
    """What one cell shows."""

    clean: Fraction
    grief: Fraction
    death: Fraction
    down: Fraction | None
    seconds: float
    timed: bool
    """The seconds cover all of the way."""
    details: tuple[Chance, ...] = ()
    chance: str = ""


class Line(NamedTuple):
    """One member's risks, with None where they cannot pass."""

    name: str
    note: str
    risks: Sequence[Risk | None]


def any_of(chances: Sequence[Fraction]) -> Fraction:
    """The chance of at least one of some independent events."""
    return 1 - Fraction(prod(1 - one for one in chances))


def _party(risks: Sequence[Risk | None]) -> Risk | None:
    each = [risk for risk in risks if risk]
    if len(each) < len(risks):
        return None
    downs = [risk.down for risk in each if risk.down is not None]
    return Risk(
        Fraction(prod(risk.clean for risk in each)),
        any_of([risk.grief for risk in each]),
        any_of([risk.death for risk in each]),
        any_of(downs) if len(downs) == len(each) else None,
        max(risk.seconds for risk in each),
        all(risk.timed for risk in each),
    )


def _cell(risk: Risk | None, planned: Risk | None) -> PlanCell:
    if risk is None:
        return NO_WAY
    down = min(risk.down or Fraction(0), risk.grief)
    shares = (float(risk.clean), float(1 - risk.clean - risk.grief), float(risk.grief - down), float(down))
    named = any(one.key in ("stuck", "fall") and one.exact == exact(risk.grief) for one in risk.details)
    odds = [
        chance("clean", "clean", risk.clean, "good"),
        chance("grief", "grief" * bool(risk.grief and not named), risk.grief, "bad"),
        *risk.details,
        chance("death", "death" * bool(risk.death), risk.death, "bad"),
        *([] if risk.down is None else [chance("down", "to 0 HP" * bool(down), down, "bad")]),
    ]
    time = f"{'over ' * (not risk.timed)}{show_seconds(risk.seconds)}" if risk.seconds else ""
    return PlanCell(shares, tuple(odds), time, risk.chance, risk == planned and risk is not planned)


def table(title: str, columns: Sequence[str], lines: Sequence[Line], planned: int, *, compare: bool) -> PlanTable:
    """A table with a line for the party, if there is more than one member. `compare` marks what is as planned."""

    def row(line: Line) -> PlanRow:
        base = line.risks[planned] if compare else None
        return PlanRow(line.name, line.note, tuple(_cell(risk, base) for risk in line.risks))

    together = [_party(column) for column in zip(*[line.risks for line in lines], strict=True)]
    party = row(Line("The party", "Clean for all; grief for anyone", together)) if len(lines) > 1 else None
    return PlanTable(title, tuple(columns), tuple(map(row, lines)), party, planned)
