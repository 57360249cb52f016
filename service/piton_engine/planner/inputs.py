"""The inputs of the stretch or member that is open in the planner."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from piton_engine.sheets.overrides import Amount
from piton_rules.core.action.form import Form
from piton_rules.model.forms import Choice
from piton_rules.text.errors import PitonError
from piton_rules.text.lengths import feet_in, for_a_box, unit_in, with_unit
from piton_rules.text.messages import _
from piton_rules.text.names import split_list, with_ticks

Parser = Callable[[str, str], object]
"""Reads a field's text, given its label. It raises BadInputError if the text is wrong."""


class Inputs:
    """Draws fields in rows. `changes` holds what was entered and accepted, so a wrong value leaves the old one."""

    def __init__(self, form: Form, entry: str, unit: str = "ft") -> None:
        self.form = form
        self.unit = unit
        self.changes: dict[str, Any] = {}
        self._entry = entry
        self._row = entry

    def row(self, title: str = "") -> None:
        """Start the next row."""
        self._row = self.form.group("row", title, parent=self._entry)

    def _accept(self, name: str, value: object) -> None:
        if name in self.form.values:
            self.changes[name] = value

    def check(self, name: str, label: str, old: bool) -> None:
        self._accept(name, self.form.check(name, label, old, group=self._row))

    def select(self, name: str, label: str, old: str, choices: Mapping[str, str]) -> None:
        self._accept(name, self.form.select(name, label, choices, old, self._row))

    def number(self, name: str, amount: Amount, old: float | None, if_empty: str = "") -> None:
        """A field that is kept as a number. It may be left empty only if there is a hint of what that means."""
        shown = "" if old is None else for_a_box(old / feet_in(self.unit) if amount.length else old, 10)
        text = self.form.text(name, _(amount.label, unit=self.unit), shown, if_empty, self._row).removesuffix("%")
        text = with_unit(text, self.unit) if amount.length else text
        if if_empty and not text:
            self._accept(name, None)
        elif (number := self.form.attempt(lambda: amount.read(text), name)) is not None:
            self._accept(name, number if amount.length else int(number))

    def text(
        self, name: str, label: str, old: str, hint: str, check: Parser | None = None, suggest: tuple[Choice, ...] = ()
    ) -> None:
        """A field that is kept as it was typed."""
        text = self.form.text(name, label, old, hint, self._row, suggest)
        self.form.attempt(lambda: check and check(text, label), name)
        if name not in self.form.problems:
            self._accept(name, text)

    def length(self, name: str, label: str, old: str, hint: str, check: Parser) -> None:
        """A bare number keeps the unit that its field had, and is stored with it."""
        unit = unit_in(old) or self.unit
        self.text(name, label, old, hint, lambda text, label: check(with_unit(text, unit), label))
        if name in self.changes:
            self.changes[name] = with_unit(self.changes[name], unit)

    def ticked_list(
        self,
        name: str,
        label: str,
        old: str,
        hint: str,
        ticks: Mapping[str, str],
        parse: Callable[[str], Collection[str]],
    ) -> None:
        """A typed list, with ticks that show what the plan counts. `parse` gives the names in a list."""

        def names(entry: str) -> Collection[str]:
            try:
                return parse(entry)
            except PitonError:
                return ()

        typed = Form(self.form.values).text(name, label, old)
        values = self.form.values
        if ticked := {tick: bool(values[f"{name}.{tick}"]) for tick in ticks if f"{name}.{tick}" in values}:
            typed = with_ticks(typed, ticked, names)
            self.form.values = {**values, name: typed}
            self.changes[name] = with_ticks(old, ticked, names)  # A tick counts even if the typed list is refused.
        self.row()
        self.text(name, label, old, hint, lambda text, _label: parse(text))
        self.row()
        listed = {found for entry in split_list(self.changes.get(name, old)) for found in names(entry)}
        for tick, shown in ticks.items():
            self.form.check(f"{name}.{tick}", shown, tick in listed, group=self._row)
