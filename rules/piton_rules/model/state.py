"""What Piton keeps in the Foundry world between actions."""

from dataclasses import field
from typing import Literal

from piton_rules.limits import MAX_COORDINATE, MAX_FEET, MAX_SCORE
from piton_rules.model.clock import Lap
from piton_rules.model.features import Owned
from piton_rules.model.forms import Action, Button, Field
from piton_rules.model.jumping import Aim
from piton_rules.model.pack import Kind, Step
from piton_rules.model.place import COORDINATE, LENGTH, SCORE, TYPED, Face, Landing, Spot
from piton_rules.model.progress import ProgressQuestion, ProgressRoute, ProgressTrip
from piton_rules.model.protection import MOST_PITONS, Piton
from piton_rules.model.record import Record, record, replace, within
from piton_rules.model.skill import SkillTrip

FORMAT = 1
ORDER = within(0, 1e15)
Direction = Literal["up", "down", "across"]
Origin = Literal["back", "end", "air"]


@record
class Timer(Record):
    """A countdown, as it stood at a moment of world time and a round of combat."""

    seconds: float = field(metadata=LENGTH)
    time: float = field(metadata=within(-1e15, 1e15))
    combat: str = ""
    round: int = field(default=0, metadata=LENGTH)


@record
class Condition(Record):
    """A state that one character is in."""

    id: str
    label: str
    note: str = ""
    source: str = ""
    """The token that gave it."""
    timer: Timer | None = None
    from_afar: bool = False
    """Help that does not need its giver to stay near, such as a fired piton."""
    team: tuple[str, ...] = ()
    """For a belay in a roped party: the others on the rope, in the order in which they would take it over. For a load:
    those whose ropes it hangs on."""
    granted: bool = False
    """The GM allowed it, though the rules did not."""
    feature: str = ""
    """The feature that cannot be used while it lasts."""


@record
class Bar(Record):
    """The moves that a player may not make with a token, and why."""

    reason: str
    sideways: bool = True
    vertical: bool = True
    firm: bool = False
    """It holds even while there is no referee."""


@record
class Modifier(Record):
    """A modifier that counted, and why."""

    id: str
    label: str
    value: int = field(metadata=SCORE)
    source: str = ""


@record
class Course(Record):
    """The path that one token takes over one route."""

    kind: Kind
    route: str
    """The region's id, a climbed token's id, or the name of a surface that was described on the spot."""
    name: str
    back: Spot
    """Where it set out from."""
    path: tuple[Spot, ...] = field(metadata={"min_length": 1})
    """Where it is on the way."""
    end: Spot
    feet: float = field(metadata=within(0, MAX_FEET))
    onward: tuple[Spot, ...] = ()
    """The rest of the move, beyond the end."""
    face: Face | None = None
    direction: Direction = "across"
    landing: Landing = "hard"
    extra: str = ""


@record
class Trip(Record):
    """A token at, or part of the way over, an obstacle."""

    course: Course
    stage: Literal["waiting", "queued", "going", "paused"] = "waiting"
    """Waiting for a pace; set to go when the way is clear; under way; or stopped until told to go on."""
    thread: str = ""
    """The card that tells of it."""
    done: float = field(default=0, metadata=within(0, MAX_FEET))
    order: float = field(default=0, metadata=ORDER)
    """Its place in the marching order: lower goes first."""
    behind: Spot | None = None
    """Where it waits in line, when that is further back than the start of its course."""
    awaits_dice: bool = False
    """It is queued only until its press asks for its check. Nothing but a press sends it off."""
    from_ground: bool = False
    """It set out from a region's ground, which may be gone by the time it goes back."""
    came_from: Origin = "back"
    """Where it got on: at its course's start, at the end that it has since turned towards, or out of a fall."""
    terrain: str = ""
    pace: str = ""
    chosen: dict[str, bool] = field(default_factory=dict)
    """The modifiers that were ticked or unticked by hand."""
    custom: str = field(default="", metadata=TYPED)
    fix_rope: bool = False
    rope_given: bool = False
    """The rope that it is to fix is the GM's gift, and comes from no pack."""
    roped: bool = False
    """It is one of a party that has roped together."""
    driving: bool = False
    """It drives pitons on the way."""
    clipped: bool = False
    """It can use pitons though it has no rope of its own, as when the GM says so."""
    kit_anchor: Piton | None = None
    dangling: bool = False
    """A rope has stopped its fall, and it has not moved since."""
    rolled: str = ""
    """The terrain, pace and modifiers for which the last roll was made."""
    agreed: int | None = field(default=None, metadata=within(-MAX_COORDINATE, MAX_COORDINATE))
    """The chance in six for which it was queued, leaving out rubble and conditions."""
    excused: tuple[str, ...] = ()
    """The parts of `rolled` that a consequence changed, which is no cause to roll again."""
    shared: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Failures that were passed to it while it waited, and come as it enters. Each lists who has had it."""
    dark: bool = False
    """Whether it set out in the dark, for a roll that is made in somebody else's action."""
    tighter: int = field(default=0, metadata=within(0, MAX_SCORE))
    turn: str = ""
    """The combat round in which it last moved, as release 0.1 stored it. `turns` replaces it."""
    trouble: float | None = field(default=None, metadata=LENGTH)
    """The height at which the GM says that it goes wrong, in feet."""
    gills: bool = False
    """It needs no air in this passage."""
    progress: ProgressTrip | None = None
    skill: SkillTrip | None = None

    @property
    def under_way(self) -> bool:
        """It is on its obstacle, and not merely before it."""
        return self.stage in ("going", "paused")

    @property
    def on_face(self) -> bool:
        """It hangs on a climb."""
        return self.course.face is not None and self.under_way

    @property
    def anchor(self) -> Spot | None:
        """On a creature: where that creature was when the course was last laid over it."""
        return self.progress.anchor if self.progress else None

    def anchored(self, at: Spot) -> "Trip":
        return replace(self, progress=replace(self.progress or ProgressTrip(), anchor=at))


@record
class Turn(Record):
    """The latest round of a combat in which a token moved on an obstacle."""

    combat: str
    round: int = field(metadata=LENGTH)
    spent: float = field(default=1, metadata=within(0, 1))
    """The part of that round's movement that it used."""
    resting: bool = False
    """It gave up the round beforehand."""


@record
class LostHold(Record):
    """The climb that an edit of the map took from under a token, in case a later edit puts it back."""

    trip: Trip
    at: Spot
    conditions: tuple[Condition, ...] = ()
    """Those that ended with it."""


@record
class Climber(Record):
    """The state of one token."""

    trip: Trip | None = None
    conditions: tuple[Condition, ...] = ()
    bar: Bar | None = None
    hands_busy: bool = False
    """It is climbing, or its gear is out of reach, so the module asks before it uses an item."""
    left_aloft: bool = False
    """It has lost its footing without a fall, as when the map was edited. If it walks on from there, it falls."""
    carrier: str = ""
    """The token that carries it, or that it rides."""
    aim: Aim | None = None
    lost_hold: LostHold | None = None
    """It is kept while the token is `left_aloft`."""


@record
class Harm(Record):
    """The conditions that follow an actor from scene to scene."""

    conditions: tuple[Condition, ...] = ()
    bar: Bar | None = None


@record
class Route(Record):
    """What has happened to an obstacle."""

    tighter: int = field(default=0, metadata=within(0, MAX_SCORE))
    tighter_behind: float = field(default=0, metadata=ORDER)
    """It is tighter only for somebody later than this in the marching order."""
    blocked_by: str = ""
    """The token that wrecked it, and alone may go on."""
    rope: bool = False
    """A rope that the GM gave, which reaches all the way. Ropes from a pack are among the state's items."""
    pitons: tuple[Piton, ...] = field(default=(), metadata={"max_length": MOST_PITONS})
    sprung: bool = False
    sprung_unseen: bool = False
    """No player has seen anybody fall in."""
    face: Face | None = None
    """A surface with no region: described on the spot, or a creature."""
    at: Spot | None = None
    """Where that surface is or, for a Climb or Stairs, a place on its low side."""
    progress: ProgressRoute | None = None
    read_by: tuple[str, ...] = ()
    """The tokens that have had their try at reading its surface."""

    @property
    def damaged(self) -> bool:
        """Whether there is anything for the GM to repair."""
        return bool(self.blocked_by or self.tighter or self.sprung)

    def repaired(self) -> "Route":
        """The route without its wreckage and rubble, and with its cover back on."""
        return replace(self, blocked_by="", tighter=0, tighter_behind=0, sprung=False, sprung_unseen=False)


@record
class LeftItem(Record):
    """One unit of an item that has left a sheet: it lies somewhere, or hangs as a rope. The module keeps its data."""

    name: str
    owner: str
    """The token that it came from."""
    item: str
    """Its id on that token's sheet. It is empty for a rope on a duplicated scene, which is no item."""
    at: Spot
    """Where it lies or, for a rope, the foot of its climb."""
    tied: Spot | None = None
    """Where a rope is tied. Ropes that are tied at one place are joined end to end."""
    route: str = ""
    """The route on which a rope hangs."""
    feet: float = field(default=0, metadata=within(0, MAX_FEET))
    """A rope's length."""


@record
class Mishap(Record):
    """One failure being resolved: who, on what, and where it went wrong."""

    token: str
    terrain: str
    route: str
    at: Spot
    floor: float = field(metadata=COORDINATE)
    done: float = field(metadata=within(0, MAX_FEET))
    chain: str
    """The original failure, from which this one was passed on."""
    visited: tuple[str, ...] = ()


@record
class Edge(Record):
    """Where a faller who grabbed hold would hang, and their trip from there."""

    trip: Trip
    at: Spot
    dc: int = field(default=0, metadata=SCORE)
    """That of climbing the surface, if its rule set has one."""


@record
class Fall(Record):
    """A fall that has been found, and not yet rolled."""

    token: str
    height: float = field(metadata=within(0, 4e9))
    """In the scene's units."""
    to: Spot
    landing: Landing = "hard"
    extra: str = ""
    jumped: bool = False
    onto_piton: bool = False
    """A piton will stop it, once the GM has said that it happens."""
    edge: Edge | None = None
    used: dict[str, Owned] = field(default_factory=dict)
    """The reactions that have been used on it, by feature."""
    asked: tuple[str, ...] = ()
    """The tokens that have had their chance to react."""
    moment: str = ""
    """Falls that share this happen together, so one reaction can be for them all."""
    catchers: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The reactions of others that reached it as it began, by token."""
    off: str = ""
    """The creature that the faller was climbing."""
    caught: bool = False
    """The faller rode that creature part of the way down."""
    by_wall: bool = False
    """It goes down beside a wall."""
    reacted: bool = False
    """The faller has spent their own reaction on it."""
    onto: tuple[str, ...] = ()
    """Those who were underneath as it came down."""
    drags: str = ""
    """A belayer who has failed to hold it, and may go too unless the faller grabs an edge."""


@record
class Question(Record):
    """An open question. It carries all that is needed to go on from the answer."""

    kind: str
    token: str
    who: str
    text: str
    buttons: tuple[Button, ...]
    fields: tuple[Field, ...] = ()
    thread: str = ""
    secret: bool = False
    """Shown to GMs only."""
    halts: bool = False
    """The token's trip waits for the answer."""
    aside: bool = False
    """It is on its card alone, and its token plays on as if it had not been asked."""
    mishap: Mishap | None = None
    step: Step | None = None
    rest: tuple[Step, ...] = ()
    other: str = ""
    count: int = field(default=0, metadata=LENGTH)
    action: Action | None = None
    falls: tuple[Fall, ...] = ()
    progress: ProgressQuestion | None = None
    gm_text: str = ""
    """The text as a GM reads it, if it names somebody whose name the players may not read."""


@record
class State(Record):
    """Everything stored for one scene, with the lasting harm of the actors on it."""

    format: int = FORMAT
    revision: int = field(default=0, metadata=within(0, 10**11))
    climbers: dict[str, Climber] = field(default_factory=dict)
    routes: dict[str, Route] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    paces: dict[str, str] = field(default_factory=dict)
    """The caving pace that each token last chose."""
    units: dict[str, str] = field(default_factory=dict)
    """The length, as the GM typed it, of a unit that Piton does not know."""
    harm: dict[str, Harm] = field(default_factory=dict)
    """Keyed by actor UUID."""
    turns: dict[str, Turn] = field(default_factory=dict)
    """By token. It outlasts a trip. Under the token and "-reaction" is the round in which it last reacted."""
    items: dict[str, LeftItem] = field(default_factory=dict)
    """Oldest first."""
    laps: dict[str, Lap] = field(default_factory=dict)
    """By stretch: the time for which the world's clock has lately been moved."""
    weights: dict[str, float] = field(default_factory=dict)
    """By token: the pounds that were typed for it as a load."""


@record
class Changes(Record):
    """New values for the state's tables. Null removes an entry."""

    climbers: dict[str, Climber | None] = field(default_factory=dict)
    routes: dict[str, Route | None] = field(default_factory=dict)
    questions: dict[str, Question | None] = field(default_factory=dict)
    paces: dict[str, str | None] = field(default_factory=dict)
    units: dict[str, str | None] = field(default_factory=dict)
    harm: dict[str, Harm | None] = field(default_factory=dict)
    turns: dict[str, Turn | None] = field(default_factory=dict)
    items: dict[str, LeftItem | None] = field(default_factory=dict)
    laps: dict[str, Lap | None] = field(default_factory=dict)
    weights: dict[str, float | None] = field(default_factory=dict)
