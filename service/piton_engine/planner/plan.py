"""A route and a party as the planner keeps them, and the parameters of its methods."""

from dataclasses import field
from typing import Any, Literal

from piton_engine.sheets.model import Sheet
from piton_rules.model.character import Character, Stat
from piton_rules.model.forms import Choice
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
