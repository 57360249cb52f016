"""Reads an overlay as people type it, and gives every key and value the pack's own spelling and type."""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any
from unicodedata import normalize

from piton_engine.house.mistakes import (
    MAX_ENTRIES,
    MAX_NAME,
    MAX_STORED_BYTES,
    MAX_VALUES,
    PackError,
    errors_at,
    one_of,
    require,
    too_deep,
    too_many,
)
from piton_engine.house.overlay import Data, KeyPath, parts
from piton_engine.house.schema import SchemaNode
from piton_engine.house.wording import about
from piton_engine.packs import core_pack
from piton_rules.limits import MAX_COORDINATE, MAX_DEPTH, MAX_TYPED
from piton_rules.model.character import STATS
from piton_rules.text.lengths import parse_centimetres, parse_feet, parse_number
from piton_rules.text.messages import _, pgettext
from piton_rules.text.names import slug, split_list

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# These would break the name apart in a row's key, or in a typed list such as "rope, high wind -1".
_SEPARATORS = re.compile(r"[.,;:=+*\N{MULTIPLICATION SIGN}]")


def tidied(overlay: Data) -> Data:
    """A clean copy of an overlay. It refuses unknown keys, values of the wrong kind and half-made entries."""
    check_size(overlay)
    clean = _table(overlay, SchemaNode.at(()), (), core_pack())
    size = len(json.dumps(clean, ensure_ascii=False).encode())
    if size > MAX_STORED_BYTES:
        raise PackError((), _("the changes are past the limit of {limit} KiB", limit=MAX_STORED_BYTES // 1024))
    return clean


def name_for(text: str) -> str:
    """The key of an entry that somebody named. Composing accents takes quadratic time, hence the cut."""
    return slug(normalize("NFC", text[:MAX_TYPED]))


def key_for(label: str) -> str:
    """A key made from a label, which may hold any punctuation."""
    return name_for(_SEPARATORS.sub(" ", label))[:MAX_NAME].strip("-")


def check_size(overlay: Data) -> None:
    """Refuse an overlay that is too deep or too large to look into."""
    level: list[Any] = [overlay]
    count = 0
    for _depth in range(MAX_DEPTH):
        holders = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        count += sum(map(len, holders))
        if count > MAX_VALUES:
            raise too_many()
        level = [value for holder in holders for value in holder]
    if any(isinstance(value, dict | list) for value in level):
        raise too_deep()


def _value(value: Any, shape: SchemaNode, place: KeyPath, core: Any = None) -> Any:
    match shape.type, value:
        case "object", dict():
            return _table(value, shape, place, core)
        case "array", list():
            return [_value(entry, shape.child(0), (*place, index)) for index, entry in enumerate(value)]
        case "array", str() if shape.child(0).type != "object":
            return _value(split_list(_text(value, place)), shape, place)
        case "boolean", bool():
            return value
        case "boolean", str() if slug(value) in _TRUTHS:
            return _TRUTHS[slug(value)]
        case "integer" | "number", int() | float() | str() if not isinstance(value, bool):
            number = _number(_text(value, place), place) if isinstance(value, str) else value
            if abs(number) <= MAX_COORDINATE and (number == int(number) or shape.type == "number"):
                return int(number) if number == int(number) else number
        case "string", str():
            return _word(_text(value, place), shape, place)
        case "string", int() if place[-1] == "amount" and abs(value) <= MAX_COORDINATE:
            return str(value)
    raise PackError(place, shape.requirement())


def _text(text: str, place: KeyPath) -> str:
    require(len(text) <= MAX_TYPED, place, _("is past the limit of {limit:,} characters", limit=MAX_TYPED))
    text = normalize("NFC", text).replace("\r\n", "\n").strip()
    require(not _CONTROL.search(text), place, _("holds a control character; type it again as plain text"))
    return text


def _word(text: str, shape: SchemaNode, place: KeyPath) -> str:
    if shape.choices:
        return text if text in shape.choices else one_of(text, [word for word in shape.choices if word], place)
    if place[-1] in ("label", "catch_skill") or isinstance(place[-1], int):
        require(text, place, _("cannot be empty"))
    return name_for(text) if place[-1] in ("condition", "icon", "then", "counts_as") or about(place).names else text


def _number(text: str, place: KeyPath) -> float:
    require(text, place, _("needs a number"))
    with errors_at(place):
        match about(place).unit:
            case "ft":
                return parse_feet(text, "")
            case "cm":
                return parse_centimetres(text, "")
            case "die":
                text = re.sub("^1?[dD]", "", text)
        return parse_number(text, "")


def _table(table: Data, shape: SchemaNode, place: KeyPath, core: Any) -> Data:
    require(len(table) <= MAX_ENTRIES, place, _("is past the limit of {limit} entries", limit=MAX_ENTRIES))
    old = parts(core)
    clean: Data = {}
    for key, value in _rows(table, place) if place == ("rows",) else _entries(table, shape, place):
        require(key not in clean, (*place, key), _("is given twice, in different spellings"))
        clean[key] = _value(value, shape.child(key), (*place, key), old.get(key))
        if key not in old and isinstance(value, dict):
            _check_whole(clean[key], shape.child(key), (*place, key), list(old))
    if place and isinstance(place[-1], int):
        _check_whole(clean, shape, place, [])
    return clean


def _check_whole(entry: Data, shape: SchemaNode, place: KeyPath, neighbours: list[str]) -> None:
    if missing := [key for key in shape.required if key not in entry]:
        keys = pgettext("between the entries of a list", " and ").join(missing)
        if near := get_close_matches(str(place[-1]), neighbours, 1):
            raise PackError(place, _("is new, so it needs {keys}; or did you mean {name}?", keys=keys, name=near[0]))
        raise PackError(place, _("is new, so it needs {keys}", keys=keys))


def _entries(table: Data, shape: SchemaNode, place: KeyPath) -> Iterator[tuple[str, Any]]:
    keys = shape.keys
    for typed, value in table.items():
        key = _text(typed, place)
        yield one_of(key, keys, (*place, key)) if keys else _name(key, place), value


def _name(typed: str, place: KeyPath) -> str:
    name = name_for(typed)
    usable = len(name) <= MAX_NAME and any(map(str.isalpha, name)) and not _SEPARATORS.search(name)
    problem = _("a name needs a letter, at most {limit} characters, and none of . , ; : = + *", limit=MAX_NAME)
    require(usable, (*place, typed), problem)
    return name


def _rows(table: Data, place: KeyPath) -> Iterator[tuple[str, Any]]:
    """Rows keyed terrain.stat. Without quotes, TOML reads such a key as one table inside another."""
    for outer, value in table.items():
        by_stat = isinstance(value, dict) and value and all(isinstance(row, dict) for row in value.values())
        for typed, row in [(f"{outer}.{stat}", row) for stat, row in value.items()] if by_stat else [(outer, value)]:
            key = _text(typed, place)
            terrain, _dot, stat = key.rpartition(".") if "." in key else slug(key).rpartition("-")
            require(terrain, (*place, key), _('a row is named for its terrain and stat, such as "wall.str"'))
            yield f"{_name(terrain, place)}.{one_of(stat, STATS, (*place, key))}", row
