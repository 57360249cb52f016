"""A route and a party as the planner's page holds them, and the forecast that it draws."""

from dataclasses import field
from typing import Any, Literal

from piton_engine.sheets.model import Sheet
from piton_rules.model.character import Character, Stat
from piton_rules.model.forms import Chance, Choice
from piton_rules.model.place import SCORE, TYPED, Landing, Region
from piton_rules.model.record import Record, at_most, record, within

MAX_STRETCHES = 12
MAX_MEMBERS = 12


@record
class PlanStretch(Record):
    """One obstacle, with its lengths as typed. Which keys count depends on `kind`."""

    kind: Literal["passage", "climb", "progress", "drop"]
    name: str = field(default="", metadata=TYPED)
    size: str = field(default="crawl", metadata=TYPED)
    """A size or a width."""
    scaled: bool = True
    angle: str = field(default="wall", metadata=TYPED)
    height: str = field(default="30 ft", metadata=TYPED)
    length: str = field(default="", metadata=TYPED)
    """Left empty, a climb is as long as it is high, and a passage is not timed."""
    descending: bool = False
    pace: str = field(default="half", metadata=TYPED)
    modifiers: str = field(default="", metadata=TYPED)
    traits: str = field(default="", metadata=TYPED)
    opposed: bool = False
    base: int = field(default=0, metadata=SCORE)
    overhang: bool = False
    landing: Landing = "hard"
    extra: str = field(default="", metadata=TYPED)
    chance: int = field(default=100, metadata=within(0, 100))


@record
class PlanMember(Record):
    """One of the party."""

    name: str = ""
    character: Character = field(default_factory=Character)


@record
class Plan(Record):
    """A route, and who takes it."""

    stretches: tuple[PlanStretch, ...] = field(default=(), metadata=at_most(MAX_STRETCHES))
    party: tuple[PlanMember, ...] = field(default=(), metadata=at_most(MAX_MEMBERS))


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


@record
class PlanOpening(Record):
    """The parameters of `planner.setup`."""

    plan: Plan | None = None
    """The plan that the page kept."""


@record
class PlanSetup(Record):
    """What the planner's forms need."""

    plan: Plan
    """The kept plan with every key filled in, or else the example."""
    blank: Plan
    """A new stretch and a new member."""
    choices: dict[str, tuple[Choice, ...]]
    """Keyed by sizes, angles, paces, landings, cave, climb, traits, tools and powers."""
    bonuses: tuple[Stat, ...]
    """The stats whose bonus can tick a modifier."""
    max_stretches: int = MAX_STRETCHES
    max_members: int = MAX_MEMBERS


@record
class PlanSheet(Record):
    """An actor of the world."""

    name: str
    sheet: Sheet


@record
class PlanRegion(Record):
    """What a region's form sends to the planner."""

    stretch: Region
    units: str = field(default="ft", metadata=TYPED)
    party: tuple[PlanSheet, ...] = field(default=(), metadata=at_most(MAX_MEMBERS))


@record
class PlanActor(Record):
    """An actor as Foundry exports it."""

    actor: dict[str, Any]
