"""The progress rules' parts of the pack, the sheet and the stored state."""

from dataclasses import field
from typing import Literal

from piton_rules.limits import MAX_FEET, MAX_SCORE
from piton_rules.model.place import LENGTH, SCORE, TYPED, Spot
from piton_rules.model.record import Record, at_most, record, within

MAX_HELPERS = 50
MAX_MOMENTUM = 1_000_000
COUNT = within(0, MAX_SCORE)
DIE = within(1, 100)
TIER = within(0, 20)
NAMES = at_most(100)
TOTAL = within(-(10**9), 10**9)


@record
class Trait(Record):
    """Something that makes a surface harder."""

    label: str
    kind: Literal["mod", "aid", "tool"] = "mod"
    """What it raises on an opposed surface: the modifier, the aid die or the tool die."""
    text: str = field(default="", metadata=TYPED)
    most: int = field(default=1, metadata=within(1, 20))
    """How many times it can apply."""
    opposes: bool = False
    """It makes the climb opposed."""
    personal: bool = False
    """It can be true of one climber alone, who then ticks it in the dialog."""
    aloft: bool = False
    """That tick is left out for somebody who has yet to set out on a plain surface."""
    fact: Literal["", "dark", "across", "wet"] = ""
    """The fact of the scene that brings it."""


@record
class Tool(Record):
    """Gear that gives a tool die."""

    label: str
    die: int = field(metadata=DIE)
    tdc: int = field(default=0, metadata=COUNT)
    """Shown, and of no effect."""
    keywords: tuple[str, ...] = field(default=(), metadata=NAMES)
    """Words in an item's name that show it to be this tool, besides the label."""
    barred_by: str = ""
    """The trait on whose surfaces it is of no use."""


@record
class Power(Record):
    """A climbing power. What it does is a branch in the code, under the same name."""

    label: str
    tier: int = field(metadata=TIER)
    text: str = field(default="", metadata=TYPED)
    needs: str = ""
    """The climbing power that must come with it."""
    outside: str = ""
    """The power of another skill that must come with it."""
    linked: str = ""
    """The other skill that it draws on."""


@record
class ProgressRules(Record):
    """The pack's numbers for the progress rules."""

    die: int = field(metadata=DIE)
    """The die of every check."""
    ladder: tuple[int, ...] = field(metadata={"min_length": 1, "max_length": 20})
    """The faces through which aid and tool dice step, from the first."""
    checks_a_round: int = field(metadata=within(1, 20))
    fall_miss: int = field(metadata=within(1, MAX_SCORE))
    """A miss by this much or more is a fall."""
    catch_skill: str
    catch_margin: int = field(metadata=SCORE)
    """The least margin with which a catch holds."""
    save_dc: int = field(metadata=SCORE)
    """What a save must reach."""
    point_feet: float = field(metadata=within(0.1, 1000))
    """The feet that one point of progress covers."""
    base_dc: int = field(metadata=SCORE)
    trait_dc: int = field(metadata=COUNT)
    """Added to a fixed surface's DC for each application of a trait."""
    overhang_dc: int = field(metadata=COUNT)
    """Added to an overhang's DC or roll."""
    base_modifier: int = field(metadata=SCORE)
    """Added to every opposed surface's roll."""
    trait_bonus: int = field(metadata=COUNT)
    """Added to an opposed surface's roll for each application of a mod trait."""
    surface_steps: int = field(metadata=within(1, 20))
    """The step of the ladder on which an opposed surface's aid and tool dice start."""
    helper_steps: int = field(metadata=within(0, 20))
    """Steps of the ladder for each helper after the first."""
    top_tier: int = field(metadata=TIER)
    swing_spaces: float = field(metadata=within(0.1, 1000))
    """brachiation: grid spaces for each tier."""
    rappel_times: int = field(metadata=within(1, 20))
    """rappel-line: what progress is multiplied by."""
    rigging_bonus: int = field(metadata=COUNT)
    """rigging-dodge: added to defence rolls."""
    free_die: int = field(metadata=DIE)
    """free-climbing: the tool die."""
    leap_percent: int = field(metadata=COUNT)
    """leap-higher: the share that is added to progress."""
    leap_rest: int = field(metadata=within(0, 20))
    """leap-higher: the rounds that follow with no check."""
    sure_progress: int = field(metadata=within(1, MAX_SCORE))
    """guarantee: the progress that is taken."""
    victory_momentum: int = field(metadata=COUNT)
    """victorious-climber: the momentum that is gained."""
    quiet_skills: tuple[str, ...] = field(metadata=at_most(20))
    """quiet-climber: the checks that climbing does not bar."""
    bow_keywords: tuple[str, ...] = field(metadata=NAMES)
    """fired-piton: words in an item's name that show it to be a bow."""
    traits: dict[str, Trait]
    tools: dict[str, Tool]
    powers: dict[str, Power]


@record
class ClimberForm(Record):
    """What a player has filled in about a climber."""

    skill: int | None = field(default=None, metadata=SCORE)
    """Null leaves it to the game system's profile."""
    tier: int = field(default=0, metadata=TIER)
    powers: tuple[str, ...] = field(default=(), metadata=NAMES)
    outside: tuple[str, ...] = field(default=(), metadata=NAMES)
    """Powers of other skills, such as Wall Kick."""
    tools: tuple[str, ...] = field(default=(), metadata=NAMES)
    """Tools that the climber has besides those found on the sheet."""
    linked: dict[str, int | None] = field(default_factory=dict)
    """Other skills, keyed by their names in lower case. Null is not given: saving a flag merges, and removes no key."""
    momentum: int = field(default=0, metadata=TOTAL)


@record
class ProgressTrip(Record):
    """A climb under way. The progress itself is the trip's `done`."""

    helpers: int = field(default=0, metadata=within(0, MAX_HELPERS))
    """Helpers who have no token."""
    total: int | None = field(default=None, metadata=TOTAL)
    """The next check's total, rolled elsewhere."""
    run_up: int = field(default=0, metadata=SCORE)
    """The linked skill that wall-run would roll."""
    left_out: str = ""
    """The token that trickpath leaves out."""
    combat: str = ""
    """The combat in which the climb began, or for which climbing-pace has been rolled."""
    anchor: Spot | None = None
    """Where the climbed creature was when the course was last laid over it."""


@record
class Path(Record):
    """The way that a climber with climb-path has shown."""

    direction: str
    feet: float = field(metadata=within(0, MAX_FEET))
    whole: bool = False
    left_out: str = ""


@record
class Spent(Record):
    """The checks that a climber had used, as release 0.1 stored them. The state's `turns` replaces it."""

    combat: str
    round: int = field(metadata=LENGTH)
    checks: int = field(metadata=COUNT)


@record
class ProgressRoute(Record):
    """What climbers have left on a route, by token. It outlasts a fall."""

    paths: dict[str, Path] = field(default_factory=dict)
    spent: dict[str, Spent] = field(default_factory=dict)
    tried: tuple[str, ...] = ()
    """Those with wall-run who have made their first check here."""


@record
class ProgressQuestion(Record):
    """The check that a question is about."""

    against: int = field(metadata=TOTAL)
    total: int = field(metadata=TOTAL)
    skill: int | None = field(default=None, metadata=SCORE)
    """A skill that is claimed for the catch, in place of a total."""
