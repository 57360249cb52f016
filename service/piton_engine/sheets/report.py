"""What `piton sheet` says of an exported actor."""

from dataclasses import asdict
from typing import Any

from piton_engine.sheets import abilities, speeds
from piton_engine.sheets.clues import number
from piton_engine.sheets.describe import in_words, summary
from piton_engine.sheets.exported import Export
from piton_engine.sheets.gear import with_gear_listed
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.overrides import AMOUNTS, FACTS
from piton_engine.sheets.profile import Profile
from piton_engine.sheets.reader import character
from piton_rules.model.character import STATS


def _tidy(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _figures(profile: Profile, sheet: Sheet) -> dict[str, Any]:
    """The sheet's own figures, with no stand-ins or overrides. What the sheet has no place for is None."""
    spec, values = profile.spec, sheet.values
    scores, bonuses = abilities.recorded(spec, values)
    walks = [value if value in spec.ranges else number(value) for value in map(values.get, spec.walk_speeds)]
    walk = next((walk for walk in walks if walk), next((walk for walk in walks if walk is not None), None))
    moves = any(name in values for name in (*spec.walk_speeds, *spec.fly_speeds, *spec.speed_notes))
    return {
        "scores": {stat: scores.get(stat) for stat in STATS} if scores else None,
        "strBonus": bonuses.get("str"),
        "dexBonus": bonuses.get("dex"),
        "heavyArmourWorn": bool(profile.heavy_armor.name(sheet)),
        "backpack": bool(profile.backpack.name(sheet)),
        "walk": _tidy(walk),
        "climb": _tidy(speeds.climb_speed(spec, values)) if moves else None,
        "fly": _tidy(speeds.fly_speed(spec, values)) if moves else None,
        "hover": speeds.hovers(spec, values) or (False if "hover" in spec.fields else None),
        "hp": {"value": _tidy(number(values.get("hp"))), "max": _tidy(number(values.get("hp_max")))},
    }


def _changed(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changed(before[key], value) if isinstance(value, dict) and before[key] else value
        for key, value in after.items()
        if value != before[key]
    }


def report(export: Export) -> dict[str, Any]:
    """The stored figures, what effects change in them, and the character that the rules are given."""
    stored = _figures(export.profile, export.stored)
    read = character(export.profile, export.in_play)
    return {
        "name": export.name,
        "system": export.profile.reading.system,
        "type": export.stored.type,
        **stored,
        "withEffects": _changed(stored, _figures(export.profile, export.in_play)),
        "character": asdict(with_gear_listed(read)),
    }


def in_lines(export: Export) -> list[str]:
    """The character as the rules see it, and what of that is owed to effects."""
    profile = export.profile
    read = character(profile, export.in_play)
    before, after = in_words(character(profile, export.stored)), in_words(read)
    labels = {name: amount.label for name, amount in AMOUNTS.items()} | FACTS
    effects = [
        f"{label}: {after[key]}, from {before[key]}" for key, label in labels.items() if before[key] != after[key]
    ]
    rows = [(line.who, line.text) for line in summary(read)] + ([("By effects", "; ".join(effects))] if effects else [])
    system = profile.spec.title if profile.spec.pools else f"{profile.reading.system}, whose sheets Piton does not know"
    lines = [f"{export.name} ({system}; {export.stored.type})", *(f"  {who:<12}{text}" for who, text in rows)]
    # A name must not be able to steer the terminal.
    return ["".join(letter if letter.isprintable() else " " for letter in line) for line in lines]
