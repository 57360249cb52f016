"""Sets paces or kits side by side, for each member and for the party."""

from collections.abc import Sequence
from typing import NamedTuple

from piton_engine.planner.results import PlanCell, PlanRow, PlanTable
from piton_rules.core.odds.forecast import Risk
from piton_rules.core.rolls import chances
from piton_rules.core.rolls.chances import chance, exact
from piton_rules.text.lengths import show_seconds
from piton_rules.text.messages import _


class Line(NamedTuple):
    """One member's risks, with None where they cannot pass."""

    name: str
    note: str
    risks: Sequence[Risk | None]


def _cell(risk: Risk | None, planned: Risk | None) -> PlanCell:
    if risk is None:
        return PlanCell((0, 0, 0, 0), (), _("Cannot pass"))
    clean, setback, grief, down = risk.shares
    named = any(one.key in ("stuck", "fall") and one.exact == exact(grief + down) for one in risk.details)
    odds = [
        chance("clean", _("clean"), clean, "good"),
        chances.risk("grief", "" if named else _("grief"), grief + down),
        *risk.details,
        *([chances.risk("struck", _("landed on"), risk.struck)] if risk.struck else []),
        chances.risk("death", _("death"), risk.death),
        *([] if risk.down is None else [chances.risk("down", _("to 0 HP"), down)]),
    ]
    time = show_seconds(risk.seconds) if risk.timed else _("over {time}", time=show_seconds(risk.seconds))
    shares, same = (float(clean), float(setback), float(grief), float(down)), risk == planned and risk is not planned
    return PlanCell(shares, tuple(odds), time if risk.seconds else "", risk.roll, same)


def table(title: str, columns: Sequence[str], lines: Sequence[Line], planned: int, *, compare: bool) -> PlanTable:
    """Of several lines, the last is the party's. `compare` marks what is as planned."""

    def row(line: Line) -> PlanRow:
        base = line.risks[planned] if compare else None
        return PlanRow(line.name, line.note, tuple(_cell(risk, base) for risk in line.risks))

    rows = [row(line) for line in lines]
    party = rows.pop() if len(rows) > 1 else None
    return PlanTable(title, tuple(columns), tuple(rows), party, planned)
