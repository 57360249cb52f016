"""What a character carries and could lose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import overload

from piton_engine.sheets.clues import cell, number
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.profile import Profile
from piton_rules.model.character import Character, Gear


def _count(quantity: float | None) -> int:
    return 1 if quantity is None else int(min(max(quantity, 1), 1_000_000))


def _lit(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


class Carried(Sequence[Gear]):
    """A sheet's gear. Few actions ask for it, so it is worked out on first use."""

    def __init__(self, profile: Profile, sheet: Sheet) -> None:
        self._profile = profile
        self._sheet = sheet

    @cached_property
    def _gear(self) -> tuple[Gear, ...]:
        profile, sheet = self._profile, self._sheet
        filled = {container for table in sheet.items.values() for container in table.get("container", ())}
        held = {
            cell(table, "id", row) for clues in (profile.ready, profile.holding) for _, table, row in clues.items(sheet)
        }
        found = {
            item: Gear(
                item,
                str(cell(table, "name", row) or "?"),
                item in held,
                _count(quantity),
                _lit(cell(table, "lit", row)),
            )
            for _, table, row in profile.gear.items(sheet)
            if isinstance(item := cell(table, "id", row), str)
            and item not in filled
            and (quantity := number(cell(table, "quantity", row))) != 0
        }
        return tuple(found.values())

    def __len__(self) -> int:
        return len(self._gear)

    def __iter__(self) -> Iterator[Gear]:
        return iter(self._gear)

    @overload
    def __getitem__(self, index: int) -> Gear: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Gear]: ...
    def __getitem__(self, index: int | slice) -> Gear | Sequence[Gear]:
        return self._gear[index]


def with_gear_listed(character: Character) -> Character:
    """A character as plain data, which can be sent or printed."""
    return replace(character, gear=tuple(character.gear))
