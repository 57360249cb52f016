"""What an action comes to: a few primitive effects, cards as data, and changes to the stored state."""

from dataclasses import field

from piton_rules.limits import MAX_DICE
from piton_rules.model.character import CheckName
from piton_rules.model.forms import Action, Line, Tone
from piton_rules.model.record import Record, at_most, record, within
from piton_rules.model.side_view import SideView
from piton_rules.model.state import Changes


@record
class Term(Record):
    """Dice of one size, as they fell."""

    faces: int
    values: tuple[int, ...]


@record
class GameRoll(Record):
    """A check or save that the game system rolled."""

    token: str
    name: CheckName
    total: int | None = field(metadata=within(-1000, 1000))
    """Null if the game system could not roll it. Piton then rolls, and says so."""
    degree: int | None = field(default=None, metadata=within(0, 3))
    """From a critical failure to a critical success, if the game system says. Otherwise the total decides."""
    die: int | None = field(default=None, metadata=within(1, 1000))
    """What the die that counted showed."""
    dc: int | None = field(default=None, metadata=within(-1000, 1000))
    """What the degree was judged against. Against any other DC, it is worked out afresh."""
    id: str = ""
    """The module's name for it, by which a reroll is matched."""


@record
class Roll(Record):
    """A rolled formula. It has no terms when there were too many dice to show, or it was a pick from a list."""

    token: str
    label: str
    """What it was for. It is an identifier, and the same in every language."""
    formula: str
    total: int
    terms: tuple[Term, ...] = ()
    check: GameRoll | None = None
    """The game system's roll that it stands for. The game system shows those dice itself."""
    by_total: bool = False
    """That check's total counts, and not only its degree."""


@record
class DiceSource(Record):
    """Where an action's dice come from. The same source gives the same outcome."""

    seed: int = field(default=0, metadata=within(0, 2**53 - 1))
    values: tuple[int, ...] = field(default=(), metadata=at_most(MAX_DICE))
    """Used first, in the order rolled."""
    ask: bool = False
    """When the values run out, ask for the next dice rather than use the seed."""
    table: bool = False
    """The values were rolled at the table, as with `ask`. Dice that a table is never asked for leave them alone."""
    again: tuple[Roll, ...] = field(default=(), metadata=at_most(MAX_DICE))
    """Earlier rolls, whose dice are reused wherever the same token rolls the same die for the same thing."""
    game_rolls: tuple[GameRoll, ...] = field(default=(), metadata=at_most(MAX_DICE))
    """Used in order, after those in `again`, wherever the same token makes the same check."""
    ask_game: bool = False
    """When those run out, ask for the game system's roll of any check that the sheet has."""


@record
class Waypoint(Record):
    """A place to move to."""

    x: float
    y: float
    elevation: float
    level: str
    action: str


@record
class Move(Record):
    """Move a token."""

    token: str
    waypoints: tuple[Waypoint, ...]
    walls: bool = False
    """Walls may cut it short."""


@record
class Damage(Record):
    """Take hit points."""

    token: str
    amount: int
    type: str
    fall: bool = False
    secret: bool = False
    """Any message that the game system posts about it is for GMs only."""
    under: str = ""
    """The faller who landed on the token. If that was not a fall, this goes with it."""


@record
class Loss(Record):
    """Take one unit of an item."""

    token: str
    item: str
    name: str
    kept: str = ""
    """Its key among the state's items, unless it is used up."""


@record
class Gain(Record):
    """Put on a sheet an item that was kept on the scene."""

    token: str
    name: str
    kept: str
    """The key that it had among the state's items."""


@record
class Dousing(Record):
    """Put out a token's light, and some lit items."""

    token: str
    items: tuple[str, ...]
    name: str


@record
class Use(Record):
    """Use an item by the game system's own call, which spends its slot or use."""

    token: str
    item: str
    name: str


@record
class Status(Record):
    """Show or clear a condition's icon. The game system's own status is used where it has one."""

    token: str
    condition: str
    active: bool
    label: str
    icon: str
    from_sheet: bool = False
    """It clears one that only the sheet kept, so Undo puts that back."""


@record
class Tally(Record):
    """Set a combatant's initiative, or add to a climber's momentum."""

    token: str
    name: str
    value: float


@record
class Signal(Record):
    """Call the hook `piton.<name>`."""

    name: str
    token: str
    others: tuple[str, ...] = ()
    row: str = ""


@record
class Meter(Record):
    """A progress bar. A later one for the same token replaces it."""

    token: str
    label: str
    value: float
    max: float
    gm_label: str = ""
    """The label as a GM reads it, if it keeps a name from the players."""


@record
class Lead(Record):
    """The one line that a card shows of a character until it is unfolded."""

    token: str
    who: str
    text: str
    """What happened."""
    tone: Tone = "plain"
    stress: tuple[str, ...] = ()
    to_do: str = ""
    """What they must do now. It holds until a later outcome tells of them."""


@record
class Card(Record):
    """What an outcome adds to its thread's chat card."""

    title: str
    secret: bool
    """For GMs only."""
    lines: tuple[Line, ...] = ()
    rolls: tuple[Roll, ...] = ()
    meters: tuple[Meter, ...] = ()
    leads: tuple[Lead, ...] = ()
    """One for each token that has lines, which sums them up."""
    gm_title: str = ""
    """The title as a GM reads it, if it names a creature whose name the players may not read."""


@record
class Result(Record):
    """One roll or fall in figures, for macros and the command line."""

    token: str
    kind: str
    values: dict[str, bool | int | float | str | tuple[str, ...]]


@record
class DieNeed(Record):
    """Dice that the table must roll before there is an outcome."""

    token: str
    label: str
    count: int
    faces: int


@record
class CheckNeed(Record):
    """A check that the game system must roll before there is an outcome."""

    token: str
    label: str
    name: CheckName
    dc: int
    purpose: str = ""
    """What it is for, such as "climb" or "grab-an-edge", for features of the game that depend on that."""
    secret: bool = False
    """Players may not learn its numbers, so the game system must post nothing."""


@record
class Outcome(Record):
    """The answer to an action. One with a `need_` has no effects: send the same request again with what it lacks."""

    thread: str = ""
    changes: Changes = field(default_factory=Changes)
    moves: tuple[Move, ...] = ()
    damage: tuple[Damage, ...] = ()
    losses: tuple[Loss, ...] = ()
    statuses: tuple[Status, ...] = ()
    tallies: tuple[Tally, ...] = ()
    signals: tuple[Signal, ...] = ()
    cards: tuple[Card, ...] = ()
    results: tuple[Result, ...] = ()
    prompts: tuple[str, ...] = ()
    """Tokens whose owners should now be shown the dialog."""
    reasons: tuple[str, ...] = ()
    """Why nothing happened, for the GM's log."""
    owner_undo: bool = False
    """It may have been a slip of the hand, so the owner may undo it too."""
    dice_used: int = 0
    """How many of the given values were used."""
    need_dice: DieNeed | None = None
    need_check: CheckNeed | None = None
    need_sheets: tuple[str, ...] = ()
    approved_forms: tuple[str, ...] = ()
    """Tokens whose climber's forms, as sent, the GM has now approved."""
    uses: tuple[Use, ...] = ()
    gains: tuple[Gain, ...] = ()
    dousings: tuple[Dousing, ...] = ()
    seconds: int = 0
    """By how much to move the world's clock."""
    notices: tuple[str, ...] = ()
    """For whoever made a move: why it was taken back or cut short, where no dialog or card says."""
    next_action: Action | None = None
    """What to ask for next, once this has been applied. It is given only to a request whose dice are asked for."""
    side_views: tuple[SideView, ...] = ()
    """Each route on which it changed anything, as it now stands."""
    answer: str = ""
    """If the action answers a question, the answer in words."""
