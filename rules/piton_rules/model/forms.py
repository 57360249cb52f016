"""What a person may ask for, and the forms and buttons that they ask with."""

from dataclasses import field
from typing import Literal

from piton_rules.limits import MAX_TOKENS, MAX_TYPED
from piton_rules.model.place import Spot
from piton_rules.model.record import Record, at_most, record
from piton_rules.model.side_view import SideView

Value = str | float | bool
Tone = Literal["plain", "good", "bad", "note"]
Layout = Literal["fold", "section", "table", "row", "new-row", "line", "tab", "entry"]


@record
class Movement(Record):
    """A move that a token made, or set out to make."""

    token: str
    spots: tuple[Spot, ...] = field(metadata={"min_length": 2})
    """The whole path from its origin, including any part that the mover's tab stopped short of."""
    method: str = "dragging"
    """Foundry's movement method, or "pushed" for a move that the GM made with the Shove key."""
    reached: int | None = field(default=None, metadata={"ge": 0})
    """The index of the spot at which it was stopped. Null means that it went all the way."""
    space_ahead: Spot | None = None
    """If the path ends between two spaces of the grid, the one that it was going into."""
    behind: tuple[Spot, ...] = ()
    """For a jump, the spots behind its origin, nearest first and up to any wall."""


@record
class Action(Record):
    """One thing that somebody does, or that happened. The referee fills in `id` and `gm`."""

    kind: str = field(metadata=at_most(MAX_TYPED))
    id: str = field(default="action", metadata=at_most(MAX_TYPED))
    """Unique to this action. Cards and questions are named after it."""
    tokens: tuple[str, ...] = field(default=(), metadata=at_most(MAX_TOKENS))
    option: str = field(default="", metadata=at_most(MAX_TYPED))
    question: str = ""
    form: dict[str, Value] = field(default_factory=dict)
    """Values for the fields that were offered. A field that is left out has its offered value."""
    moves: tuple[Movement, ...] = field(default=(), metadata=at_most(MAX_TOKENS))
    gm: bool = False
    digest: str = field(default="", metadata=at_most(MAX_TYPED))
    """That of the offer on which a button was pressed. If the offer for the same form now differs, it is refused."""
    goes_on: bool = False
    """It is an outcome's `next_action`. A token that has left its route since then begins no other climb."""


@record
class Choice(Record):
    """An entry of a list to choose from."""

    value: str
    label: str


@record
class Field(Record):
    """An input of a form."""

    name: str
    label: str
    type: Literal["check", "radio", "text", "number", "select"] = "check"
    """A radio is true or false, as a check is. Only one of a question's is true."""
    value: Value = False
    hint: str = ""
    """Drawn under the label. In a row or a line, it is the text of the empty box."""
    choices: tuple[Choice, ...] = ()
    """What a select offers, or what a text box suggests."""
    group: str = ""
    """The id of the group that it is drawn in."""
    locked: bool = False
    """It is shown, and cannot be changed."""


@record
class Chance(Record):
    """An exact probability, and how to show it."""

    key: str
    label: str
    exact: str
    """A fraction such as "13/20", or a decimal number."""
    shown: str
    tone: Tone = "plain"


@record
class Button(Record):
    """A legal action. Pressing it sends its kind and option, with the form's values."""

    label: str
    kind: str
    """With none, it is disabled. `file` and `files` first ask for files of the types that `option` lists."""
    option: str = ""
    hint: str = ""
    """Its tooltip. In a group, it is the full name of a button whose label is short."""
    odds: tuple[Chance, ...] = ()
    main: bool = False
    """Drawn large, as the paces are."""
    default: bool = False
    gm: bool = False
    """Only a GM may press it."""
    refused: str = ""
    """Why the rules do not allow it. A GM may press it all the same, by sending the form value `overrule`."""
    digest: str = ""
    """A lesser button with odds or a refusal has its own, which is sent in place of the offer's. Any other asks
    for one by giving some text here."""
    brief: bool = False
    """Its label says enough, so the reason for refusing it is only its tooltip."""
    fold: str = ""
    """The title of the shut fold that it is drawn in, after the form's other buttons."""


@record
class Line(Record):
    """One statement on a card or form."""

    text: str
    who: str = ""
    tone: Tone = "plain"
    working: str = ""
    stress: tuple[str, ...] = ()
    """The parts of the text to read first: what has changed in the world."""
    token: str = ""
    """On a card, the token that it is about."""
    key: str = ""
    """A later line with the same key replaces it. The key begins with the id of the action that first
    said it, and a space."""


@record
class Group(Record):
    """A part of a form, such as one member of a party. It draws its fields, then its groups, then its buttons."""

    id: str
    title: str
    summary: str = ""
    open: bool = True
    layout: Layout = "fold"
    """fold: opens and shuts. section: under a heading. table: a section whose groups are its rows.
    row: fields side by side, with ticks as chips. new-row: a table's last row, which only its button sends.
    line: a title, with its inputs beside it. tab: one of the tabs above the form. entry: a fold that the sender
    of the form opens. Pressing a tab or an entry sends its layout as the kind, and its id as the option."""
    parent: str = ""
    """The id of the group that it is drawn in."""
    cells: tuple[str, ...] = ()
    """A table's headings, the text of one of its rows, or the count on a tab."""
    buttons: tuple[Button, ...] = ()
    tone: Tone = "plain"
    """note: the user added this row or line."""


@record
class Offer(Record):
    """A form: what can be done now."""

    title: str
    lines: tuple[Line, ...] = ()
    groups: tuple[Group, ...] = ()
    fields: tuple[Field, ...] = ()
    buttons: tuple[Button, ...] = ()
    questions: tuple[str, ...] = ()
    """Ids of the open questions to draw with it."""
    on_close: str = ""
    """The kind of action that closing the form stands for."""
    problems: dict[str, str] = field(default_factory=dict)
    """Why something was refused, by the name of its field or the id of its group. "" is the form itself."""
    changed: dict[str, str] = field(default_factory=dict)
    """The label of a button that takes back a field's change, by the field's name. It sends the kind `restore`."""
    hidden: tuple[str, ...] = ()
    """The fields to hide in the Foundry sheet that the form is drawn in, such as "system.angle"."""
    digest: str = ""
    """Stands for what the buttons rest on. Send it with a press, so that only what was shown is rolled."""
    side_view: SideView | None = None
    """The route in profile. The digest does not rest on it."""
