"""Takes from an exported actor the Sheet that the module would take from a live one."""

import json
import re
from collections.abc import Iterable
from typing import Any

from piton_engine.sheets.features import NAMED_BY, bare
from piton_engine.sheets.model import EFFECTS, FEATURES, Paths, Reading, Sheet, Table
from piton_rules.model.forms import Value

Document = dict[str, Any]

_STEP = re.compile(r"\[([^=\]]+)=([^\]]*)\]|([^.\[\]]+)")
_LONGEST = 200
_LARGEST = 1e300


def records(node: object) -> list[Document]:
    """The objects in a list, whatever else is there."""
    return [entry for entry in node if isinstance(entry, dict)] if isinstance(node, list) else []


def _as_in_javascript(value: object) -> str:
    return json.dumps(value) if isinstance(value, bool) else str(value)


def at(node: Any, path: str) -> Any:
    """Whatever is at a path, or None."""
    for key, end, name in _STEP.findall(path):
        if key:
            node = next((entry for entry in records(node) if _as_in_javascript(entry.get(key)).endswith(end)), None)
        else:
            # What has no separate stored form is its own.
            node = node.get(name, node if name == "_source" else None) if isinstance(node, dict) else None
    return node


def _plain(value: object) -> Value | None:
    if isinstance(value, list):
        value = ",".join(entry for entry in value if isinstance(entry, str))
    if isinstance(value, str):
        return value[:_LONGEST].encode(errors="replace").decode().strip() or None
    if isinstance(value, bool):
        return value
    return float(value) if isinstance(value, int | float) and abs(value) < _LARGEST else None


def first(document: Document, paths: Paths) -> Value | None:
    """The first plain value that is at one of the paths."""
    return next((value for path in paths if (value := _plain(at(document, path))) is not None), None)


def _table(rows: list[Document], columns: dict[str, Paths]) -> Table:
    table = {name: tuple(first(row, paths) for row in rows) for name, paths in columns.items()}
    return {name: cells for name, cells in table.items() if name == "name" or any(cell is not None for cell in cells)}


def _statuses(actor: Document, effects: list[Document]) -> Iterable[str]:
    yield from (status for effect in effects for status in str(first(effect, ("statuses",))).split(","))
    yield from (str(at(item, "system.slug")) for item in actor["items"] if item.get("type") == "condition")


def _items(actor: Document, kind: str, reading: Reading) -> list[Document]:
    if kind != FEATURES:
        return [item for item in actor["items"] if item.get("type") == kind]
    wanted = reading.features.all
    return [item for item in actor["items"] if any(bare(first(item, paths)) in wanted for paths in NAMED_BY.values())]


def snapshot(actor: Document, effects: list[Document], reading: Reading) -> Sheet:
    """The sheet of an actor that is under the given effects."""
    tables = {
        kind: _table(rows, columns)
        for kind, columns in reading.items.items()
        if (rows := effects if kind == EFFECTS else _items(actor, kind, reading))
    }
    flag, form = at(actor, "flags.piton.overrides"), at(actor, "flags.piton.form")
    overrides = {name: _plain(value) for name, value in flag.items()} if isinstance(flag, dict) else {}
    return Sheet(
        type=actor["type"],
        values={name: value for name, paths in reading.values.items() if (value := first(actor, paths)) is not None},
        items=tables,
        statuses=tuple(dict.fromkeys(status for status in _statuses(actor, effects) if status in reading.watched)),
        overrides={name: value for name, value in overrides.items() if value is not None},
        form=json.dumps(form) if form else "",
    )
