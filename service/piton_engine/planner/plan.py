"""A route and a party as the planner keeps them, and the parameters of its methods."""

from dataclasses import field
from operator import not_
from typing import Any, Literal

from piton_engine.sheets.model import Sheet
from piton_rules.model.character import Character
from piton_rules.model.forms import Offer, Value
from piton_rules.model.place import SCORE, TYPED, Landing, Region
from piton_rules.model.record import Record, at_most, record, within
from piton_rules.model.situation import Scene

MAX_STRETCHES = 12
MAX_MEMBERS = 12
MAX_SHEETS = 40
"""More than a party, since some actors turn out to be no creatures."""
UNLESS_EMPTY = {"exclude_if": not_}
StretchKind = Literal["passage", "climb", "progress", "drop", "gap"]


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
    rules: str = field(default="", metadata=TYPED | UNLESS_EMPTY)
    """The name of a climb's rule set. Empty means the plan's."""
    game_saves: bool = field(default=False, metadata=UNLESS_EMPTY)
    """The plan's, once it is played."""
    dc: str = field(default="", metadata=TYPED | UNLESS_EMPTY)
    """Under the skill rules. Empty means that it follows from the rest."""
    rope: str = field(default="", metadata=TYPED | UNLESS_EMPTY)
    """The length of the rope that the party could fix on a climb. Empty means that it reaches all the way."""
    flooded: bool = field(default=False, metadata=UNLESS_EMPTY)
    standing: bool = field(default=False, metadata=UNLESS_EMPTY)
    """A gap has no room for a run-up. Its `length` is its width, and its `height` its depth."""
    belayed: bool = field(default=False, metadata=UNLESS_EMPTY)
    """The party ropes together for this climb or gap."""
    pitons: bool = field(default=False, metadata=UNLESS_EMPTY)
    """The first drives pitons all the way, and the rest use them."""
    read: bool = field(default=False, metadata=UNLESS_EMPTY)
    """Each member tries to read the surface first."""
    underneath: bool = field(default=False, metadata=UNLESS_EMPTY)
    """Whoever is next at the foot of this climb waits where a faller would come down."""


@record
class PlanMember(Record):
    """One of the party."""

    name: str = ""
    character: Character = field(default_factory=Character)
    refused: dict[str, Value] = field(default_factory=dict, compare=False, metadata=UNLESS_EMPTY)
    """What was typed and cannot be read, by field. It counts for nothing, and is shown until it is corrected."""
    actor: str = field(default="", metadata=TYPED | UNLESS_EMPTY)
    """The UUID of the actor whose sheet they follow, if any."""
    typed: dict[str, Value] = field(default_factory=dict, metadata=UNLESS_EMPTY)
    """What the GM has entered over that sheet, by field."""


@record
class Plan(Record):
    """A route, and who takes it."""

    stretches: tuple[PlanStretch, ...] = field(default=(), metadata=at_most(MAX_STRETCHES))
    party: tuple[PlanMember, ...] = field(default=(), metadata=at_most(MAX_MEMBERS))
    rules: str = field(default="", metadata=TYPED | UNLESS_EMPTY)
    """The name of the rule set for the stretches that name none. Empty means the default."""
    game_saves: bool = field(default=False, metadata=UNLESS_EMPTY)
    """The in-six rules use the game system's own saves and climbing skill."""


@record
class PlanSheet(Record):
    """An actor of the world."""

    name: str
    sheet: Sheet
    actor: str = field(default="", metadata=TYPED)
    """Its UUID."""


@record
class PlanScene(Record):
    """Some regions of a scene, to be made into stretches."""

    chosen: tuple[str, ...] = ()
    regions: dict[str, Region] = field(default_factory=dict)
    """Those that are chosen, and those that give the height of the ground round them."""
    scene: Scene = field(default_factory=Scene)
    unit_length: str = field(default="", metadata=TYPED)
    """How long the GM has said that one of the scene's units is, such as "5 ft"."""


@record
class PlanEdit(Record):
    """A plan, what has been entered in its open stretch or member, and the button that was pressed, if any."""

    plan: Plan | None = None
    """Null stands for the example."""
    open: str = ""
    """The id of the open entry's group."""
    values: dict[str, Value] = field(default_factory=dict)
    kind: Literal[
        "", "entry", "add-stretch", "add-member", "import", "fill", "follow", "up", "down", "remove", "clear", "example"
    ] = ""
    option: str = field(default="", metadata=TYPED)
    actor: dict[str, Any] | None = None
    """For `import`: an actor as Foundry exports it."""
    scene: PlanScene | None = None
    """For `fill`: the regions to add."""
    joining: tuple[PlanSheet, ...] = field(default=(), metadata=at_most(MAX_SHEETS))
    """For `fill`: the actors to add."""
    sheets: tuple[PlanSheet, ...] = field(default=(), metadata=at_most(MAX_MEMBERS))
    """The sheets that members follow, as they are now."""
    rules: str | None = field(default=None, metadata=TYPED)
    """The world's rule set, which becomes the plan's."""
    game_saves: bool = False
    """The world's setting, which becomes the plan's along with its rule set."""
    units: str = field(default="", metadata=TYPED)
    """The viewed scene's, for new stretches and for a length that is first typed with no unit."""


@record
class PlanDraft(Record):
    """The plan to keep and the form to draw. A value that the form refuses leaves the old one in force."""

    plan: Plan
    open: str
    offer: Offer
    notice: str
    """What the edit took away or left out, to be shown with Undo."""


@record
class PlanRegion(Record):
    """One region and a party, as a link to the planner's page carries them."""

    stretch: Region
    units: str = field(default="ft", metadata=TYPED)
    party: tuple[PlanSheet, ...] = field(default=(), metadata=at_most(MAX_MEMBERS))
    unit_length: str = field(default="", metadata=TYPED)
    """How long the GM has said that one of the scene's units is, such as "5 ft"."""
