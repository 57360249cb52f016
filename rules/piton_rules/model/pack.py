"""A rule pack: every table, number, row and wording of the game."""

from dataclasses import field
from typing import Literal

from piton_rules.limits import MAX_FACES, MAX_FEET
from piton_rules.model.bodies import BodyRules
from piton_rules.model.character import Stat
from piton_rules.model.clock import ClockRules
from piton_rules.model.equipment import EquipmentRules
from piton_rules.model.features import Feature
from piton_rules.model.flooding import FloodingRules
from piton_rules.model.hauling import HaulingRules
from piton_rules.model.jumping import JumpingRules
from piton_rules.model.place import SCORE, TYPED, Landing
from piton_rules.model.progress import ProgressRules
from piton_rules.model.protection import BelayRules, PitonRules
from piton_rules.model.record import Record, at_most, record, within
from piton_rules.model.skill import SkillRules

FEET = within(0, MAX_FEET)
STEPS = at_most(20)
Kind = Literal["cave", "climb"]
StepKind = Literal[
    "say", "apply", "toggle", "damage", "lose", "fall", "slide", "slow", "mark", "alert", "fail", "swap", "die",
    "choose", "option", "save", "each", "stop",
]  # fmt: skip


@record
class Step(Record):
    """One instruction of a row. Which other keys count depends on `do`."""

    do: StepKind
    text: str = field(default="", metadata=TYPED)
    """say, alert: the words. option: its label. save: what it is against."""
    condition: str = ""
    """apply, toggle, slow: which condition."""
    amount: str = field(default="", metadata=TYPED)
    """A dice formula. apply, slow: the duration. damage: hit points. slide: feet, or empty for the bottom.
    each: how many people, or empty for all."""
    unit: Literal["seconds", "rounds", "minutes"] = "rounds"
    notes: tuple[str, ...] = field(default=(), metadata=STEPS)
    """apply: one of these is rolled and noted on the condition."""
    stowed: bool = False
    """lose: only from the pack, so nothing in hand and not the pack itself."""
    mark: Literal["tighter", "blocked"] = "tighter"
    morale: bool = False
    """alert: the NPCs check morale."""
    stat: Stat = "con"
    """save: the score to roll under."""
    who: Literal["below", "allies", "anyone"] = "below"
    """each: those below, or people whom the player picks."""
    steps: "tuple[Step, ...]" = field(default=(), metadata=STEPS)
    """choose: its options. option: what it does. save: on a failure. each: for every person.
    slow: instead, at the slowest pace."""


@record
class Row(Record):
    """A consequence of a failed roll."""

    text: str = field(metadata=TYPED)
    steps: tuple[Step, ...] = field(default=(), metadata=STEPS)


@record
class ConditionRule(Record):
    """A state that a character can be in."""

    label: str
    text: str = ""
    icon: str = "warning"
    """The name of one of the module's icons."""
    ends: Literal["trip", "freed", "roll", "never"] = "trip"
    """What ends it, besides its countdown and End now."""
    lasting: bool = False
    """It follows the actor from scene to scene."""
    kept: bool = True
    """When false, Piton sets the status and leaves it to the game system."""
    stacks: bool = False
    bars: Literal["nothing", "sideways", "all"] = "nothing"
    harmless: bool = False
    """Outside combat, its time passes at once."""
    stuck: bool = False
    """Only the GM can free the character."""
    limp: bool = False
    """A climber in this state falls."""
    slows: bool = False
    no_gear: bool = False
    counts_as: str = ""
    """The modifier that it gives."""
    changes: Kind | Literal[""] = ""
    """The kind of roll to whose chance it adds `by`."""
    by: int = field(default=0, metadata=SCORE)
    then: str = ""
    """The condition that follows when its countdown runs out."""
    trigger: str = ""
    """The label of an action that makes the character fall."""


@record
class ModifierRule(Record):
    """Something that changes the chance."""

    label: str
    value: int = field(metadata=SCORE)
    fact: Literal["", "heavy_armor", "backpack", "holding", "trained", "dark", "rope"] = ""
    """The fact of the sheet or scene that ticks it."""
    stat: Stat | Literal[""] = ""
    """It is ticked when this stat's bonus is `at_least`."""
    at_least: int = field(default=4, metadata=SCORE)
    aside: bool = False
    """A player may put it aside without asking the GM."""


@record
class Terrain(Record):
    """A column of a chance table."""

    label: str
    up_to: float = field(metadata=FEET)
    """The end of its band: centimetres of width, or degrees."""
    chance: dict[str, int]
    """For each pace."""
    inclusive: bool = True
    at_top: bool = False
    """Trouble here comes at the surface's full height."""
    underside: bool = False
    """A climb speed is not enough here: only one who walks on ceilings needs no roll."""


@record
class Table(Record):
    """The in-six rules for caving or for climbing."""

    terrains: dict[str, Terrain]
    modifiers: dict[str, ModifierRule]
    free_below: float = field(default=0, metadata=FEET)
    """Climbing: angles under this need no roll."""


@record
class Pace(Record):
    """A speed to go at."""

    label: str
    feet: float = field(metadata=within(1, MAX_FEET))


@record
class InSix(Record):
    """What caving and climbing share."""

    paces: dict[str, Pace]
    normal_speed: float = field(metadata=within(1, MAX_FEET))
    """The speed for which the paces' feet are given."""
    order: tuple[Stat, ...] = field(metadata={"min_length": 2, "max_length": 6})
    """The stats as they are compared. The first has no row, and decides whether one row applies or all."""
    equal_passes: bool
    save_dc: int = field(metadata=within(1, 100))
    """For the game system's own saves and climbing skill, where the world uses those and they need a DC."""
    own_skill_angle: float = field(metadata=within(0, 190))
    """The steepest face on which such a climbing skill can make good a failure."""
    trouble_at: float = field(metadata=within(0, 1))
    """How far along what is left of the route a failure comes."""
    round_seconds: float = field(metadata=within(1, 3600))
    """For game systems that do not say."""
    reach: float = field(metadata=FEET)
    """Grid spaces within which somebody is beside, or below."""
    earshot: float = field(metadata=FEET)
    """Feet within which a scream is heard."""
    escapes: tuple[str, ...] = field(metadata=STEPS)


@record
class Falling(Record):
    """The falling chart. Every `cycle` steps give one `die`; what is left over gives one of `rest`."""

    step: float = field(metadata=within(1, MAX_FEET))
    die: int = field(metadata=within(1, MAX_FACES))
    rest: tuple[int, ...] = field(metadata=STEPS)
    """Faces for 1, 2, ... steps left over. The cycle is one longer than this list."""
    max_dice: int = field(metadata=FEET)
    """0 means no cap."""
    landings: dict[Landing, float]
    """Feet taken off the distance."""
    jump_relief: float = field(metadata=FEET)
    """Feet taken off a deliberate jump."""
    condition: str
    """The condition of one who lands hurt."""
    damage_type: str
    steep: float = field(metadata=within(0, 90))
    """Lowering a token more steeply than this many degrees is a fall."""
    support: float = field(metadata=within(0.01, 1))
    """The share of its footprint on which a token can stand."""
    stride: float = field(default=3, metadata=FEET)
    """High ground that is no more than this much higher is simply walked onto."""
    water_dc: int = field(default=0, metadata=within(0, 100))
    """Athletics or Acrobatics against this halves a fall into water. With 0 there is no check."""
    per_foot: float = field(default=0, metadata=within(0, 100))
    """Damage for each foot of a fall that is longer than one step, in place of the dice. 0 means dice."""
    max_damage: int = field(default=0, metadata=FEET)
    """The cap on that damage. 0 means none."""

    @property
    def least(self) -> float:
        """The shortest fall that can hurt, in feet."""
        return self.step + 0.01 if self.per_foot else self.step


@record
class Pack(Record):
    """The whole game as data."""

    in_six: InSix
    cave: Table
    climb: Table
    rows: dict[str, Row]
    """Keyed as terrain.stat."""
    conditions: dict[str, ConditionRule]
    falling: Falling
    features: dict[str, Feature]
    progress: ProgressRules
    skill: SkillRules
    equipment: EquipmentRules
    hauling: HaulingRules
    belay: BelayRules
    pitons: PitonRules
    clock: ClockRules
    flooding: FloodingRules
    jumping: JumpingRules
    bodies: BodyRules

    def table(self, kind: Kind) -> Table:
        return self.cave if kind == "cave" else self.climb
