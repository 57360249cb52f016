"""Looks for a profile's clues on a sheet."""

import re
from collections.abc import Callable, Iterable, Iterator

from piton_engine.sheets.model import Sheet, Table
from piton_engine.sheets.spec import Clue
from piton_rules.model.forms import Value
from piton_rules.text.messages import _

_LEADING_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,15}(?:[.,][0-9]{1,2}(?![0-9]))?)")
_REMEMBERED = 2_000
_LONGEST_REMEMBERED = 100


def number(value: Value | None) -> float | None:
    """A value as a number. Sheets often keep one as text, such as "30'" or "+6"."""
    if isinstance(value, str):
        match = _LEADING_NUMBER.match(value)
        return float(match[1].replace(",", ".")) if match else None
    return value


def cell(table: Table, column: str, row: int) -> Value | None:
    """One item's value."""
    values = table.get(column, ())
    return values[row] if row < len(values) else None


def pattern_of(text: str, words: dict[str, str]) -> str:
    """The regular expression that a clue's text stands for."""
    return words[text[1:]] if text.startswith("@") else text


class _CachedTest(dict[Value | None, bool]):
    """Whether values pass one test. The same few item names come in every request, so the answers are kept."""

    def __init__(self, wanted: Value, words: dict[str, str]) -> None:
        self.passes: Callable[[Value | None], bool]
        self._reads_text = isinstance(wanted, str)
        if isinstance(wanted, bool):
            self.passes = lambda value: (bool(value) and value not in ("0", "false")) is wanted
        elif isinstance(wanted, str):
            search = re.compile(pattern_of(wanted, words), re.IGNORECASE).search
            # Foundry 14 stores an effect's "60" as a number.
            self.passes = lambda value: value is not None and search(str(value)) is not None
        else:
            self.passes = lambda value: (amount := number(value)) is not None and amount >= wanted

    def __missing__(self, value: Value | None) -> bool:
        passed = self.passes(value)
        if len(self) >= _REMEMBERED:
            self.clear()
        # As keys 0 and false are the same, but as text they are not.
        if len(value) <= _LONGEST_REMEMBERED if isinstance(value, str) else value is None or not self._reads_text:
            self[value] = passed
        return passed


class _Finder:
    """One clue, ready to be looked for."""

    def __init__(self, clue: Clue, words: dict[str, str]) -> None:
        self.clue = clue
        self.tests = [(name, _CachedTest(wanted, words), True) for name, wanted in clue.where.items()]
        self.tests += [(name, _CachedTest(wanted, words), False) for name, wanted in clue.unless.items()]
        # A test that an item must pass and that an empty value fails, if there is one.
        self.needed = next(
            ((name, test.__getitem__) for name, test, wanted in self.tests if wanted and not test[None]),
            None,
        )

    def fits_actor(self, sheet: Sheet) -> bool:
        for name, test, wanted in self.tests:
            if test[sheet.values.get(name)] is not wanted:
                return False
        return not self.clue.actors or sheet.type in self.clue.actors

    def rows(self, table: Table) -> Iterable[int]:
        rows: Iterable[int] = range(len(table.get("name", ())))
        for name, test, wanted in self.tests:
            column = table.get(name, ())
            rows = [row for row in rows if test[column[row] if row < len(column) else None] is wanted]
        return rows


class Clues:
    """All the clues to one fact."""

    def __init__(self, clues: Iterable[Clue], words: dict[str, str]) -> None:
        finders = [_Finder(clue, words) for clue in clues]
        self._of_actor = [finder for finder in finders if not finder.clue.items]
        self._of_items = [(kind, finder) for finder in finders for kind in finder.clue.items]
        self._kinds = {kind for kind, _finder in self._of_items}

    def items(self, sheet: Sheet) -> Iterator[tuple[Clue, Table, int]]:
        """Each item that fits a clue."""
        for kind, finder in self._of_items:
            table = sheet.items.get(kind)
            if not table or (finder.clue.actors and sheet.type not in finder.clue.actors):
                continue
            # Most clues fit nothing, and one pass over a column shows that.
            if (needed := finder.needed) and (needed[0] not in table or not any(map(needed[1], table[needed[0]]))):
                continue
            for row in finder.rows(table):
                yield finder.clue, table, row

    def name(self, sheet: Sheet) -> str:
        """The name of the first item or value that fits a clue, or nothing."""
        for clue, table, row in () if self._kinds.isdisjoint(sheet.items) else self.items(sheet):
            return _(clue.label) or str(cell(table, "name", row) or "?")
        for finder in self._of_actor:
            if finder.fits_actor(sheet):
                return _(finder.clue.label)
        return ""
