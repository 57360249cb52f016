"""Adds inputs for the pack's values to a form, from their schema and their wording."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from piton_engine.house.overlay import KeyPath, parts, value_at
from piton_engine.house.schema import SchemaNode
from piton_engine.house.wording import about, shown, spoken
from piton_engine.packs import core_pack
from piton_rules.core.action.form import Form
from piton_rules.model.character import STATS
from piton_rules.model.forms import Button, Choice, Field, Layout
from piton_rules.model.pack import Pack, Terrain
from piton_rules.text.messages import _, labelled, stat_name


def name_of(place: KeyPath) -> str:
    """What the form calls a place. The module sends it back parsed."""
    return json.dumps(place, ensure_ascii=False)


def add_input(form: Form, pack: Pack, place: KeyPath, group: str, label: str = "") -> None:
    """The input for one value, marked if it is not the core pack's."""
    value, core = value_at(pack, place), value_at(core_pack(), place)
    field = _field(pack, place, value, group, label)
    form.fields.append(field)
    if core is not None and core != value:
        was = {choice.value: choice.label for choice in field.choices}.get(str(core)) or shown(core, place)
        form.changed[field.name] = _("{label}: go back to {value}", label=field.label, value=was or _("none"))


def add_settings(form: Form, pack: Pack, title: str, places: Iterable[KeyPath]) -> None:
    """A section with a line for each value."""
    section = form.group("section", title)
    for place in places:
        add_input(form, pack, place, form.group("line", about(place).label, about(place).hint, parent=section))


def add_entry(form: Form, pack: Pack, place: KeyPath, layout: Layout, parent: str, *heading: str) -> str:
    """The row or line for a named entry of the pack. One that the house rules added can be removed."""
    entry = parts(value_at(pack, place))
    if not entry or value_at(core_pack(), place):
        return form.group(layout, *heading, id=name_of(place), parent=parent)
    name = _(entry.get("label") or entry.get("text") or str(place[-1]))
    remove = Button("✕", "remove", name_of(place), _("Remove {name}", name=name))
    return form.group(layout, *heading, id=name_of(place), parent=parent, buttons=[remove], tone="note")


def add_table(
    form: Form,
    pack: Pack,
    title: str,
    place: KeyPath,
    hint: str = "",
    keys: Iterable[str] = (),
    *,
    grows: bool = False,
    names: Mapping[str, Terrain] | None = None,
) -> None:
    """A table with a row for each named entry at a place, and a column for each of their keys. Entries that have no
    label of their own are headed by those of the terrains with the same `names`."""
    columns = {key: about((*place, "", key)).label for key in list(keys) or SchemaNode.at((*place, "")).keys}
    table = form.group("table", title, hint, cells=[*([""] if names else []), *columns.values()])
    for name, entry in parts(value_at(pack, place)).items():
        label = _((names[name] if names else entry).label)
        row = add_entry(form, pack, (*place, name), "row", table, *([label] if names else []))
        for key, heading in columns.items():
            add_input(form, pack, (*place, name, key), row, labelled(label, heading))
    if grows:
        row = form.group("new-row", id=name_of(place), parent=table, buttons=[Button(_("Add"), "add", name_of(place))])
        first, *others = (
            _field(pack, (*place, "", key), SchemaNode.at((*place, "", key)).default, row) for key in columns
        )
        form.fields += [replace(first, hint=_("Add your own")), *others]


def values_under(place: KeyPath) -> list[KeyPath]:
    """The places of a table's values, leaving out tables of named entries."""
    shape = SchemaNode.at(place)
    if shape.type != "object":
        return [place]
    return [found for key in shape.keys for found in values_under((*place, key))]


def _field(pack: Pack, place: KeyPath, value: Any, group: str, label: str = "") -> Field:
    shape, wording = SchemaNode.at(place), about(place)
    named = parts(value_at(pack, tuple(wording.names.split("."))))
    field = Field(name_of(place), label or wording.label, "check", bool(value), group=group)
    if words := ["", *named] if named else shape.choices:
        labels = {stat: stat_name(stat) for stat in STATS} | (wording.choices or {})
        labels |= {name: entry.label for name, entry in named.items()}
        choices = tuple(Choice(word, _(labels.get(word, "")) or spoken(word)) for word in words)
        return replace(field, type="select", value=words[0] if value is None else value, choices=choices)
    if shape.type == "boolean":
        return field
    return replace(field, type="number" if shape.type in ("integer", "number") else "text", value=shown(value, place))
