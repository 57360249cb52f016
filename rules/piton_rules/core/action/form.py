"""Reads a form's values while describing its fields, so that what is offered and what is accepted cannot differ."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from piton_rules.limits import MAX_SCORE, MAX_TYPED
from piton_rules.model.forms import Button, Choice, Field, Group, Layout, Line, Offer, Tone, Value
from piton_rules.model.record import replace
from piton_rules.model.side_view import SideView
from piton_rules.model.state import Trip
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_number
from piton_rules.text.messages import _
from piton_rules.text.names import known, slug

T = TypeVar("T")


def _whole_number(typed: str, label: str, most: int) -> int:
    digits = typed.replace("\N{MINUS SIGN}", "-").replace(" ", "")
    if not digits[digits[0] in "+-" :].isdecimal():
        raise BadInputError(label, _('"{typed}" is not a whole number', typed=typed[:40]))
    if abs(int(digits)) > most:
        raise BadInputError(label, _("{value} is past the limit of ±{most:,}", value=typed[:40], most=most))
    return int(digits)


def _refused(button: Button, *, gm: bool) -> Button:
    """It is disabled for a player. A GM is told that pressing it overrules the rules."""
    if gm:
        return replace(button, refused=_("{reason} Press to overrule.", reason=button.refused))
    return replace(button, kind="", odds=())


class Form:
    """Each input method returns the value that was sent for its field, or else the default."""

    def __init__(self, values: Mapping[str, Value], *, drawn: bool = True) -> None:
        self.values = values
        self.drawn = drawn
        self.unreadable = False
        self.title = ""
        self.on_close = ""
        self.lines: list[Line] = []
        self.groups: list[Group] = []
        self.fields: list[Field] = []
        self.buttons: list[Button] = []
        self.questions: list[str] = []
        self.problems: dict[str, str] = {}
        self.changed: dict[str, str] = {}
        self.hidden: list[str] = []
        self.approvals: list[str] = []
        """What a player has claimed here that a GM should approve."""
        self.as_gm_reads: dict[str, str] = {}
        """Those of the approvals that keep a name from the players, each with the name put back."""
        self.rests_on: list[object] = []
        """Facts that the buttons rest on, besides the numbers that they and the groups' summaries show."""
        self.party: dict[str, Trip] = {}
        """The trips with all that has been chosen on the form."""
        self.side_view: Callable[[], SideView | None] | None = None
        """Works out the picture, which only a form that is shown needs."""

    def group(
        self,
        layout: Layout,
        title: str = "",
        summary: str = "",
        *,
        id: str = "",
        parent: str = "",
        open: bool = True,
        cells: Iterable[str] = (),
        buttons: Iterable[Button] = (),
        tone: Tone = "plain",
    ) -> str:
        """Add a group, and return its id. One that is given none is numbered within its parent."""
        id = id or f"{parent}/{sum(group.parent == parent for group in self.groups)}"
        self.groups.append(Group(id, title, summary, open, layout, parent, tuple(cells), tuple(buttons), tone))
        return id

    def check(self, name: str, label: str, default: bool = False, hint: str = "", group: str = "") -> bool:
        value = self.values.get(name, default)
        if not isinstance(value, bool):
            raise BadInputError(label, _("must be true or false"))
        if self.drawn:
            self.fields.append(Field(name, label, "check", value, hint, (), group))
        return value

    def locked(self, name: str, label: str, value: bool, hint: str = "", group: str = "") -> bool:
        """A tick that is shown, and keeps its value whatever is sent."""
        if self.drawn:
            self.fields.append(Field(name, label, "check", value, hint, (), group, locked=True))
        return value

    def text(
        self, name: str, label: str, default: str = "", hint: str = "", group: str = "", suggest: Iterable[Choice] = ()
    ) -> str:
        value = self._typed(name, label, default)
        if self.drawn:
            self.fields.append(Field(name, label, "text", value, hint, tuple(suggest), group))
        return value

    def number(self, name: str, label: str, default: float = 0, hint: str = "", group: str = "") -> float:
        value = self._typed(name, label, "")
        if self.drawn:
            self.fields.append(Field(name, label, "number", value or float(default), hint, (), group))
        number = self.attempt(lambda: parse_number(value, label)) if value else None
        return default if number is None else number

    def whole_number(
        self, name: str, label: str, default: int | None, hint: str = "", group: str = "", most: int = MAX_SCORE
    ) -> int | None:
        """It is None when left empty, and while it cannot be read."""
        typed = self.text(name, label, "" if default is None else str(default), hint, group)
        return self.attempt(lambda: _whole_number(typed, label, most)) if typed else None

    def select(
        self, name: str, label: str, choices: Mapping[str, str], default: str = "", group: str = "", hint: str = ""
    ) -> str:
        usual = default if default in choices else next(iter(choices))
        typed = self._typed(name, label, usual)
        # While a form is being filled in, one choice can take away another that was made earlier.
        value = usual if self.drawn and slug(typed) not in map(slug, choices) else known(typed, choices, label)
        if self.drawn:
            options = tuple(Choice(*choice) for choice in choices.items())
            self.fields.append(Field(name, label, "select", value, hint, options, group))
        return value

    def attempt(self, read: Callable[[], T], beside: str = "") -> T | None:
        """Read something that may be half typed. A form that is being drawn stays whole, and says what is wrong:
        at its top, or `beside` the field or group of that name."""
        try:
            return read()
        except BadInputError as error:
            if not self.drawn:
                raise
            if beside:
                self.problems[beside] = str(error)
            else:
                self.lines.append(Line(str(error), tone="bad"))
            self.unreadable = True
            return None

    def offer(self, *, gm: bool) -> Offer:
        shown = [one for one in self.buttons if (gm or not one.gm) and not (one.main and self.unreadable)]
        buttons = tuple([_refused(one, gm=gm) if one.refused else one for one in shown])
        return Offer(
            self.title, tuple(self.lines), tuple(self.groups), tuple(self.fields), buttons, tuple(self.questions),
            self.on_close, self.problems, self.changed, tuple(self.hidden),
        )  # fmt: skip

    def _typed(self, name: str, label: str, default: str) -> str:
        value = self.values.get(name, default)
        text = value if isinstance(value, str) else f"{value:.10g}"
        if len(text) > MAX_TYPED:
            raise BadInputError(label or name, _("is past the limit of {most:,} characters", most=MAX_TYPED))
        return text.strip()
