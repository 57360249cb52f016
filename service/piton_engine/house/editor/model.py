"""The messages of the house rules window."""

from dataclasses import field
from typing import Literal

from piton_engine.house.model import HouseRules
from piton_engine.house.overlay import KeyPath
from piton_rules.limits import MAX_BYTES, MAX_DEPTH
from piton_rules.model.forms import Offer, Value
from piton_rules.model.place import TYPED, Region
from piton_rules.model.record import Record, at_most, record


@record
class HouseEdit(Record):
    """One thing that the GM does in the window."""

    house: HouseRules | None = None
    """As the world has them now."""
    tab: str = ""
    do: Literal["view", "set", "restore", "add", "remove", "reset-tab", "preset", "import", "reset"] = "view"
    place: KeyPath = field(default=(), metadata=at_most(MAX_DEPTH))
    """set, restore, remove: which value or entry. add: which table."""
    value: Value = ""
    """set: as typed. preset: its name. import: the file's name."""
    entry: dict[str, Value] = field(default_factory=dict)
    """add: the new entry's values, as typed."""
    text: str = field(default="", metadata=at_most(MAX_BYTES))
    """import: the file's text."""
    regions: tuple[Region, ...] = ()
    """The world's regions. An edit that takes away something that they use is not made, and gives a warning."""
    rules: str = field(default="", metadata=TYPED)
    """The world's rule set."""


@record
class HousePage(Record):
    """The house rules after an edit, and the form to draw. Each of its fields is named by its place, as JSON."""

    house: HouseRules | None
    """To be stored in the world. It is as it came if the edit was refused."""
    offer: Offer
    refusal: str = ""
    """Why the edit was not made."""
    warning: str = ""
    """What the edit would do to regions. To make it all the same, send it again without them."""
    rules: str = ""
    """The rule set that the world is to play by from now on, if the edit chose one."""


@record
class HouseExport(Record):
    """The house rules to write as a file."""

    house: HouseRules | None = None


@record
class HouseFile(Record):
    """A TOML file of house rules."""

    name: str
    text: str
