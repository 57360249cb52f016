"""The forecast that the planner draws."""

from piton_rules.model.forms import Chance
from piton_rules.model.record import Record, record


@record
class PlanCell(Record):
    """What going one way may bring to one member, or to the party."""

    shares: tuple[float, float, float, float]
    """Clean, a setback, grief, and 0 hit points. They add up to 1."""
    odds: tuple[Chance, ...]
    time: str
    chance: str = ""
    """As "3 in 6"."""
    same: bool = False
    """It is no different from the plan."""


@record
class PlanRow(Record):
    """One member's cells."""

    name: str
    note: str
    cells: tuple[PlanCell, ...]


@record
class PlanTable(Record):
    """Ways of going, side by side."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[PlanRow, ...]
    party: PlanRow | None
    planned: int
    """The column that the plan takes."""


@record
class PlanBar(Record):
    """The chance of one range of damage."""

    share: float
    down: float
    """The part of the share that takes all the hit points."""
    shown: str
    or_more: str


@record
class PlanHarm(Record):
    """What a fall would do to one member."""

    name: str
    hp: int | None
    hp_at: float | None
    """Where the hit points lie on the axis, counted in bars."""
    odds: tuple[Chance, ...]
    bars: tuple[PlanBar, ...]


@record
class PlanFall(Record):
    """The damage of a fall, given that it happens."""

    summary: str
    starts: tuple[int, ...]
    """The damage at which each bar is drawn."""
    ranges: tuple[str, ...]
    """The damage that each bar counts. The first and last take in the far tails."""
    harms: tuple[PlanHarm, ...]


@record
class PlanView(Record):
    """The forecast for one stretch, or for the whole route."""

    title: str
    summary: str = ""
    problem: str = ""
    """Why there is no forecast."""
    tables: tuple[PlanTable, ...] = ()
    fall: PlanFall | None = None
    note: str = ""
    """Why no fall is charted."""


@record
class PlanForecast(Record):
    """The answer to `planner.forecast`."""

    route: PlanView
    stretches: tuple[PlanView, ...]
