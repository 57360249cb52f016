"""Makes inputs for the pack's values, from their schema and their wording."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from piton_engine.house.editor.model import HouseCell, HouseGrid, HouseLine
from piton_engine.house.overlay import Place, parts, value_at
from piton_engine.house.shape import Shape
from piton_engine.house.wording import about, shown, spoken
from piton_engine.packs import core_pack
from piton_rules.model.character import STATS
from piton_rules.model.forms import Choice, Field, Value
from piton_rules.model.pack import Pack


def cell(pack: Pack, place: Place, label: str = "") -> HouseCell:
    """The input for one value, marked if it is not the core pack's."""
    value, core = value_at(pack, place), value_at(core_pack(), place)
    field = _field(pack, place, value, label)
    if core is None or core == value:
        return HouseCell(place, field)
    was = _typed(core, place)
    names = {choice.value: choice.label for choice in field.choices}
    return HouseCell(place, field, was, names.get(str(was)) or shown(core, place) or "none")


def settings(pack: Pack, title: str, places: Iterable[Place], hint: str = "") -> HouseGrid:
    """A list with a line for each value."""
    lines = (HouseLine(about(place).label, (cell(pack, place),), about(place).hint) for place in places)
    return HouseGrid(title, tuple(lines), hint)


def values_under(place: Place) -> list[Place]:
    """The places of a table's values, leaving out tables of named entries."""
    shape = Shape.at(place)
    if shape.type != "object":
        return [place]
    return [found for key in shape.keys for found in values_under((*place, key))]


def entries(
    pack: Pack, title: str, place: Place, hint: str = "", keys: Iterable[str] = (), *, grows: bool = False
) -> HouseGrid:
    """A grid with a line for each named entry of a table, and a column for each of their keys."""
    columns = list(keys) or Shape.at((*place, "")).keys
    core = parts(value_at(core_pack(), place))
    lines = tuple(
        HouseLine(
            "",
            tuple(
                cell(pack, (*place, name, key), f"{entry.label}: {about((*place, name, key)).label}") for key in columns
            ),
            added=() if name in core else (*place, name),
        )
        for name, entry in parts(value_at(pack, place)).items()
    )
    new = [(*place, "", key) for key in columns]
    first, *others = (_field(pack, where, Shape.at(where).default) for where in new)
    blank = (replace(first, hint="Add your own"), *others) if grows else ()
    return HouseGrid(title, lines, hint, tuple(about(where).label for where in new), place if grows else (), blank)


def _typed(value: Any, place: Place) -> Value:
    return value if isinstance(value, bool) else shown(value, place)


def _field(pack: Pack, place: Place, value: Any, label: str = "") -> Field:
    shape, wording = Shape.at(place), about(place)
    named = parts(value_at(pack, tuple(wording.names.split("."))))
    words = ["", *named] if named else shape.choices
    labels = {stat: stat.upper() for stat in STATS} | (wording.choices or {})
    labels |= {name: entry.label for name, entry in named.items()}
    name, label = str(place[-1]), label or wording.label
    if shape.type == "boolean":
        return Field(name, label, "check", bool(value))
    if words:
        choices = tuple(Choice(word, labels.get(word) or spoken(word)) for word in words)
        return Field(name, label, "select", words[0] if value is None else value, choices=choices)
    return Field(name, label, "number" if shape.type in ("integer", "number") else "text", shown(value, place))
