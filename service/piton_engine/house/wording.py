"""The plain-language name of each of the pack's values, from wording.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from piton_engine.house.overlay import KeyPath
from piton_rules.text.messages import _, stat_name

TEXT_KEYS = ("label", "text", "notes", "escapes", "trigger", "catch_skill", "quiet_skills", "linked", "outside")
"""Where the pack holds words for people, rather than names or formulas."""


class About(NamedTuple):
    """How to speak of one value."""

    label: str
    hint: str = ""
    unit: str = ""
    """ft, cm or die: how it may be typed."""
    names: str = ""
    """The table, as a dotted key, of which it names an entry."""
    published: bool = False
    """The published rules give it, so it is no ruling of ours."""
    choices: dict[str, str] | None = None


@cache
def _patterns() -> dict[int, list[tuple[list[str], About]]]:
    by_length: dict[int, list[tuple[list[str], About]]] = {}
    for pattern, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items():
        by_length.setdefault(pattern.count(".") + 1, []).append((pattern.split("."), About(**entry)))
    return by_length


def about(place: KeyPath) -> About:
    """The first entry whose pattern fits, its label and hint translated. A value with none is called by its key."""
    keys = [key for key in place if isinstance(key, str)]
    for pattern, entry in _patterns().get(len(keys), ()):
        if all(part in ("*", key) for part, key in zip(pattern, keys, strict=True)):
            return entry._replace(label=_(entry.label), hint=_(entry.hint))
    return About(spoken(keys[-1]) if keys else "")


def spoken(key: str) -> str:
    """A key as words."""
    return key.replace("_", " ").replace("-", " ").capitalize()


def shown(value: object, place: KeyPath) -> str:
    """A value as a person would type it, with its unit."""
    unit = about(place).unit
    match value:
        case None:
            return ""
        case bool():
            return _("yes" if value else "no")
        case tuple() | list():
            return ", ".join(shown(entry, place) for entry in value)
        case int() | float():
            return f"d{value}" if unit == "die" else f"{value:.10g} {unit}".strip()
        case str() if place[-1] == "order":
            return stat_name(value)
        case str() if place[-1] in TEXT_KEYS:
            return _(value)
    return str(value)
