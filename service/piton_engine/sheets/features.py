"""Finds the pack's features on a sheet: by the game system's identifier, then an original name, then the name."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from piton_engine.sheets.clues import Clues, cell, number
from piton_engine.sheets.model import EFFECTS, FEATURES, FeatureNames, Paths, Sheet, Table
from piton_engine.sheets.spec import Spec
from piton_rules.limits import MAX_SCORE
from piton_rules.model.features import FEATHER, LAST_YEAR, Feature, Owned
from piton_rules.model.forms import Value
from piton_rules.text.messages import _

NAMED_BY: dict[str, Paths] = {
    "identifier": ("system.identifier", "system.slug"),
    "original": ("flags.babele.originalName",),
    "name": ("name",),
    "spell": ("system.spell.system.slug",),
}
"""The columns that say what an item is, surest first. The module Babele keeps a translated item's original name.
A pf2e scroll or wand holds its spell."""
_ABOUT: dict[str, Paths] = {
    "id": ("_id",),
    "type": ("type",),
    "levels": ("system.levels",),
    "edition": ("system.source.rules",),
}
_FILLER = re.compile(r"^(spell\W+)?effect\W+|[\W_]")


def bare(name: Value | None) -> str:
    """A name as it is compared, so that "Effect: Cat Fall" and "cat-fall" are the same."""
    return _FILLER.sub("", str(name or "").lower())


def _count(value: Value | None) -> int:
    return int(min(max(number(value) or 1, 1), MAX_SCORE))


class Features:
    """The features of one pack that one game system has."""

    def __init__(self, system: str, spec: Spec, features: Mapping[str, Feature]) -> None:
        systems = {"", *map(bare, (system, spec.title, *spec.aliases, *spec.called))}
        self.rules = {key: one for key, one in features.items() if one.use != "off" and bare(one.system) in systems}
        self._by_name: dict[str, list[str]] = {}
        for key, one in self.rules.items():
            for name in {bare(name) for name in (key, one.label, *one.names)} - {""} if not one.given_to else ():
                self._by_name.setdefault(name, []).append(key)
        self._clues = {key: Clues(clues, spec.words) for key, clues in spec.features.items() if key in self.rules}
        self._dormant = Clues(spec.dormant, spec.words)
        asked = {name: spec.columns[name] for clue in spec.dormant for name in (*clue.where, *clue.unless)}
        self.columns = asked | NAMED_BY | _ABOUT
        classes = {bare(one.level_in) for one in self.rules.values()} - {""}
        shared = [name for name, keys in self._by_name.items() if any(self.rules[key].reach for key in keys)]
        self.names = FeatureNames(tuple(sorted({*self._by_name, *classes})), tuple(sorted(shared)), tuple(NAMED_BY))

    def _rows(self, table: Table) -> Iterator[tuple[str, int]]:
        """Each feature that a table has, with its row."""
        for row in range(len(table.get("name", ()))):
            named = (self._by_name.get(bare(cell(table, column, row))) for column in NAMED_BY)
            for key in next(filter(None, named), ()):
                yield key, row

    def _in_force(self, sheet: Sheet, key: str, row: int) -> bool:
        """A spell does nothing for being known, and an effect is not something that one uses."""
        table = sheet.items[FEATURES]
        kind = str(cell(table, "type", row))
        if ("spell" if cell(table, "spell", row) else kind.lower()) == (
            "spell" if self.rules[key].use == "passive" else "effect"
        ):
            return False
        return all(row != found for _clue, _table, found in self._dormant.items(replace(sheet, items={kind: table})))

    def _owned(self, sheet: Sheet, key: str, name: Value | None) -> Owned:
        table, wanted = sheet.items.get(FEATURES, {}), bare(self.rules[key].level_in)
        levels = [
            count
            for row, count in enumerate(table.get("levels", ()) if wanted else ())
            if count and any(bare(cell(table, column, row)) == wanted for column in NAMED_BY)
        ]
        level = levels[0] if levels else sheet.values.get("feature_level")
        rank = _count(sheet.values.get("acrobatics_rank"))
        label = str(name or "") if key == FEATHER else _(self.rules[key].label)
        return Owned(level=_count(level), rank=rank, label=label)

    def on(self, sheet: Sheet) -> dict[str, Owned]:
        """The features that a sheet has now. Of two items that give one, that which can be used counts."""
        effects, table = sheet.items.get(EFFECTS, {}), sheet.items.get(FEATURES, {})
        named: dict[str, Value | None] = {key: "" for key, one in self.rules.items() if one.given_to}
        named |= {key: name for key, clues in self._clues.items() if (name := clues.name(sheet))}
        named |= {key: effects["name"][row] for key, row in self._rows(effects) if self.rules[key].use == "passive"}
        found = {key: self._owned(sheet, key, name) for key, name in named.items()}
        for key, row in self._rows(table):
            if self._in_force(sheet, key, row) and (key not in found or found[key].spent):
                item, spent = str(cell(table, "id", row) or ""), cell(table, "spent", row) is True
                owned, year = self._owned(sheet, key, table["name"][row]), number(cell(table, "edition", row)) or 0
                found[key] = replace(owned, item=item, spent=spent, edition=int(min(max(year, 0), LAST_YEAR)))
        return found
