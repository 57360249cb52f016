"""The messages of the house rules window."""

from dataclasses import field
from typing import Literal

from piton_engine.house.model import HouseRules
from piton_engine.house.overlay import Place
from piton_rules.limits import MAX_BYTES, MAX_DEPTH
from piton_rules.model.forms import Field, Value
from piton_rules.model.record import Record, at_most, record


@record
class HouseEdit(Record):
    """One thing that the GM does in the window."""

    house: HouseRules | None = None
    """As the world has them now."""
    tab: str = ""
    do: Literal["view", "set", "add", "remove", "reset-tab", "preset", "import"] = "view"
    place: Place = field(default=(), metadata=at_most(MAX_DEPTH))
    """set, remove: which value or entry. add: which table."""
    value: Value = ""
    """set: as typed. preset: its name. import: the file's name."""
    entry: dict[str, Value] = field(default_factory=dict)
    """add: the new entry's values, as typed."""
    text: str = field(default="", metadata=at_most(MAX_BYTES))
    """import: the file's text."""


@record
class HouseCell(Record):
    """An input for one value of the pack."""

    place: Place
    field: Field
    core: Value | None = None
    """The core pack's value, where it differs. Setting it undoes the change."""
    core_shown: str = ""


@record
class HouseLine(Record):
    """A line of a grid."""

    label: str
    cells: tuple[HouseCell, ...]
    hint: str = ""
    added: Place = ()
    """Its place, if the house rules added it, so that it can be removed."""


@record
class HouseGrid(Record):
    """A table of inputs. One with no columns is a list."""

    title: str
    lines: tuple[HouseLine, ...]
    hint: str = ""
    columns: tuple[str, ...] = ()
    adds: Place = ()
    """The table to which `blank` adds an entry."""
    blank: tuple[Field, ...] = ()


@record
class HouseTab(Record):
    """A page's name, and how many of its values are changed."""

    id: str
    label: str
    changes: int


@record
class HousePreset(Record):
    """Ready-made house rules."""

    name: str
    title: str
    summary: str
    applied: bool


@record
class HousePage(Record):
    """The house rules after an edit, and the page to show."""

    house: HouseRules | None
    """To be stored in the world. It is as it came if the edit was refused."""
    tab: str
    tabs: tuple[HouseTab, ...]
    grids: tuple[HouseGrid, ...] = ()
    preview: tuple[tuple[str, ...], ...] = ()
    """What the values come to, as rows of text, each led by its heading."""
    presets: tuple[HousePreset, ...] = ()
    refusal: str = ""
    """Why the edit was not made."""
    problem: str = ""
    """Why the world's house rules are set aside."""


@record
class HouseExport(Record):
    """The house rules to write as a file."""

    house: HouseRules | None = None


@record
class HouseFile(Record):
    """A TOML file of house rules."""

    name: str
    text: str
