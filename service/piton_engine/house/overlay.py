"""Overlays: the differences from the core pack, as plain data. Tables merge, and everything else replaces."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

Data = dict[str, Any]
KeyPath = tuple[str | int, ...]
"""A place in a pack or overlay: the keys and list positions that lead to a value."""


def merged(base: Data, overlay: Data) -> Data:
    """The base with the overlay laid on it."""
    return base | {
        key: merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in overlay.items()
    }


def changed(data: Any, place: KeyPath, value: Any) -> Any:
    """A copy of plain data with one value set."""
    if not place:
        return value
    if isinstance(data, list):
        return [changed(old, place[1:], value) if index == place[0] else old for index, old in enumerate(data)]
    return parts(data) | {place[0]: changed(parts(data).get(str(place[0])), place[1:], value)}


def leaves(overlay: Data, place: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Each value that an overlay sets, with its place."""
    for key, value in overlay.items():
        yield from leaves(value, (*place, key)) if isinstance(value, dict) else [((*place, key), value)]


def changed_places(overlay: Data, core: Any, place: KeyPath = ()) -> Iterator[KeyPath]:
    """Where an overlay departs from the core pack. A new entry is one such place, whatever it holds."""
    for key, value in overlay.items():
        deeper = isinstance(value, dict) and key in parts(core)
        yield from changed_places(value, parts(core)[key], (*place, key)) if deeper else [(*place, key)]


def without(overlay: Data, place: KeyPath) -> Data:
    """The overlay with everything at one place taken out."""
    if len(place) < 2:
        return {key: value for key, value in overlay.items() if place and key != place[0]}
    return {
        key: without(value, place[1:]) if key == place[0] and isinstance(value, dict) else value
        for key, value in overlay.items()
    }


def parts(value: Any) -> Data:
    """The named parts of a record or table. Anything else has none."""
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value if isinstance(value, dict) else {}


def value_at(value: Any, place: KeyPath) -> Any:
    """What a pack or overlay has at a place, or None."""
    for key in place:
        if isinstance(key, str):
            value = parts(value).get(key)
        else:
            value = value[key] if isinstance(value, list | tuple) and 0 <= key < len(value) else None
    return value


def differences(overlay: Data, ours: Any, core: Any) -> Data:
    """The overlay without whatever only repeats the core pack. `ours` is the pack that the overlay gives."""
    new, old = parts(ours), parts(core)
    return {
        key: differences(value, new[key], old[key]) if isinstance(value, dict) and key in old else value
        for key, value in overlay.items()
        if new[key] != old.get(key)
    }


def sharing(ours: Any, core: Any) -> Any:
    """A pack whose unchanged parts are the core pack's own objects, so that each table costs little memory."""
    if ours == core:
        return core
    if not (old := parts(core)):
        return ours
    shared = {key: sharing(value, old[key]) if key in old else value for key, value in parts(ours).items()}
    return shared if isinstance(ours, dict) else replace(ours, **shared)
