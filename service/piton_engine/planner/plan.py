"""A route and a party as the planner keeps them, and the parameters of its methods."""

from dataclasses import field
from operator import not_
from typing import Any, Literal

from piton_engine.sheets.model import Sheet
from piton_rules.model.character import Character
from piton_rules.model.forms import Offer, Value
from piton_rules.model.place import SCORE, TYPED, Landing, Region
from piton_rules.model.record import Record, at_most, record, within

MAX_STRETCHES = 12
MAX_MEMBERS = 12
UNLESS_EMPTY = {"exclude_if": not_}
StretchKind = Literal["passage", "climb", "progress", "drop"]


@record
class PlanStretch(Record):
    """One obstacle, with its lengths as typed. Which keys count depends on `kind`."""

    kind: StretchKind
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
    refused: dict[str, Value] = field(default_factory=dict, compare=False, metadata=UNLESS_EMPTY)
    """What was typed and cannot be read, by field. It counts for nothing, and is shown until it is corrected."""


@record
class PlanMember(Record):
    """One of the party."""

    name: str = ""
    character: Character = field(default_factory=Character)
    refused: dict[str, Value] = field(default_factory=dict, compare=False, metadata=UNLESS_EMPTY)
    """What was typed and cannot be read, by field. It counts for nothing, and is shown until it is corrected."""


@record
class Plan(Record):
    """A route, and who takes it."""

    stretches: tuple[PlanStretch, ...] = field(default=(), metadata=at_most(MAX_STRETCHES))
    party: tuple[PlanMember, ...] = field(default=(), metadata=at_most(MAX_MEMBERS))


@record
class PlanEdit(Record):
    """A plan, what has been entered in its open stretch or member, and the button that was pressed, if any."""

    plan: Plan | None = None
    """Null stands for the example."""
    open: str = ""
    """The id of the open entry's group."""
    values: dict[str, Value] = field(default_factory=dict)
    kind: Literal["", "entry", "add-stretch", "add-member", "import", "up", "down", "remove", "clear", "example"] = ""
    option: str = field(default="", metadata=TYPED)
    actor: dict[str, Any] | None = None
    """For `import`: an actor as Foundry exports it."""


@record
class PlanDraft(Record):
    """The plan to keep and the form to draw. A value that the form refuses leaves the old one in force."""

    plan: Plan
    open: str
    offer: Offer
    notice: str
    """What the edit took away, to be shown with Undo."""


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
    unit_length: str = field(default="", metadata=TYPED)
    """How long the GM has said that one of the scene's units is, such as "5 ft"."""
