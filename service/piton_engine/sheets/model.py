"""What the module reads from an actor, what it sends, and the GM's own map of a sheet."""

from dataclasses import field
from typing import Literal

from piton_rules.model.character import CheckName
from piton_rules.model.forms import Value
from piton_rules.model.record import Record, record, within

EFFECTS = "ActiveEffect"
"""The table of the effects that apply to an actor, which sits among those of its items."""
FEATURES = "Feature"
"""The table of the items, of whatever type, that `Reading.features` names."""

Paths = tuple[str, ...]
"""Places where one value may be. The first that holds something counts."""
Table = dict[str, tuple[Value | None, ...]]
"""Items of one type, column by column. An empty column is left out."""
DamageCall = Literal["none", "dnd5e", "pf2e", "amount"]
Abilities = Literal["scores", "modifiers", "bonuses"]
Counting = Literal["down", "below-zero", "up"]


@record
class Sheet(Record):
    """A snapshot of one live actor: the values that the Reading names, and nothing worked out from them."""

    type: str
    values: dict[str, Value] = field(default_factory=dict)
    items: dict[str, Table] = field(default_factory=dict)
    """Keyed by item type."""
    statuses: tuple[str, ...] = ()
    overrides: dict[str, Value] = field(default_factory=dict)
    """The actor's flag `piton.overrides`, as a GM last wrote it. An entry that makes no sense is ignored."""
    form: str = ""
    """The actor's flag `piton.form`, as JSON text, so that a spoilt flag cannot spoil a whole request."""
    approved_form: str | None = None
    """The same as a GM last approved it, or empty for no form. Null means that `form` needs no approval."""


@record
class Pool(Record):
    """A number on the sheet that damage uses up."""

    name: str
    path: str
    max: Paths = ()
    floor: bool = True
    """It stops at 0."""
    rises: bool = False
    """It counts wounds upwards."""


@record
class FeatureNames(Record):
    """The items that may be features. Names are in lower case, with only their letters and digits."""

    all: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()
    """Those that can be used for somebody else."""
    columns: tuple[str, ...] = ()
    """Where an item may have such a name."""


@record
class RollCall(Record):
    """How a game system is asked for a check. The call gives a roll, a list of rolls, or nothing if it is cancelled."""

    method: Paths
    """From the actor. The first that is there is called."""
    arguments: str = "[]"
    """A JSON list. "$dc", "$token", "$dialog", "$noDialog" and "$shown" stand for values. `$purpose` and `$id` are
    filled in wherever they are in a text."""
    degree: Paths = ()
    """Where the roll says how well it went, from 0 to 3."""
    mark: Paths = ()
    """Where the roll's chat message keeps `$id`. By this a reroll is known."""


@record
class Reading(Record):
    """Tells the module what to read from an actor, and how to write to one.

    A path has dots between its steps. `[key=end]` picks the first entry of a list whose `key` ends in `end`.
    A list at the end of a path is read as its entries with commas between.
    """

    system: str
    values: dict[str, Paths] = field(default_factory=dict)
    items: dict[str, dict[str, Paths]] = field(default_factory=dict)
    """The columns to read, for each type of item."""
    notable: dict[str, str] = field(default_factory=dict)
    """A regular expression by column. Where an inventory is too big to send whole, the items that match are kept."""
    features: FeatureNames = field(default_factory=FeatureNames)
    watched: tuple[str, ...] = ()
    """The status ids that mean something to Piton."""
    pools: tuple[Pool, ...] = ()
    """In the order in which damage uses them. With none, damage cannot be applied."""
    damage_call: DamageCall = "none"
    rolls: dict[CheckName, RollCall] = field(default_factory=dict)
    inspiration: str = ""
    """The path of a tick that a hero can spend to roll a check again."""
    quantity: Paths = ()
    statuses: dict[str, str] = field(default_factory=dict)
    """The game system's own status for a Piton condition."""
    side_effects: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The statuses that the game system may add by itself: with a Piton condition, or under "hp", at 0 hit points."""
    lit: Paths = ()
    """Where an item says that it is the light that its bearer's token sheds."""
    condition_items: tuple[str, ...] = ()
    """The types of item that may be a condition with no status."""
    status_items: bool = False
    """Conditions and effects are items, as in pf2e."""
    own_falls: bool = False
    """The game system deals fall damage by itself."""


@record
class Mapping(Record):
    """The GM's own map of a sheet's fields. It is laid over the game system's profile, where there is one."""

    format: int = field(default=1, metadata=within(1, 1))
    paths: dict[str, str] = field(default_factory=dict)
    """Keyed by con, str, dex, int, wis, cha, hp, hp_max, temp, walk, climb, fly, ceilings, darkvision, blindsight,
    blind, free_hands, skill or quantity."""
    abilities: Abilities = "scores"
    """What the ability fields hold. A modifier stands for a score of 10 + twice itself, a bonus for 10 + itself."""
    counting: Counting = "down"
    """How the hit point field follows damage."""
    gear: tuple[str, ...] = ()
    """The types of item that are carried things."""
    objects: tuple[str, ...] = ()
    """The types of actor that are not creatures."""
