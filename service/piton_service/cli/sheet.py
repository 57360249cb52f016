"""`piton sheet`: what Piton sees in an exported actor."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from piton_engine.sheets import abilities, speeds
from piton_engine.sheets.clues import number
from piton_engine.sheets.describe import in_words, summary
from piton_engine.sheets.exports.actor import Export
from piton_engine.sheets.facts import without_unspent
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.overrides import AMOUNTS, FACTS
from piton_engine.sheets.profile import Profile
from piton_engine.sheets.reader import character
from piton_rules.model.character import STATS
from piton_rules.text.messages import N_, _
from piton_service.cli.files import load_actor


def sheet(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=N_("An actor exported from Foundry."))],
    system: Annotated[
        str | None, typer.Option(metavar="ID", help=N_("The game system, if the file does not show it."))
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help=N_("Print one JSON object."))] = False,
) -> None:
    export = load_actor(file, system)
    typer.echo(json.dumps(as_object(export)) if as_json else "\n".join(as_lines(export)))


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _figures(profile: Profile, sheet: Sheet) -> dict[str, Any]:
    """The sheet's own figures, with no stand-ins or overrides. What the sheet has no place for is None."""
    spec, values = profile.spec, without_unspent(profile, sheet).values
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
        "walk": _whole(walk),
        "climb": _whole(speeds.climb_speed(spec, values)) if moves else None,
        "fly": _whole(speeds.fly_speed(spec, values)) if moves else None,
        "hover": speeds.hovers(spec, values) or (False if "hover" in spec.fields else None),
        "hp": {"value": _whole(number(values.get("hp"))), "max": _whole(number(values.get("hp_max")))},
    }


def _changed(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changed(before[key], value) if isinstance(value, dict) and before[key] else value
        for key, value in after.items()
        if value != before[key]
    }


def as_object(export: Export) -> dict[str, Any]:
    """The stored figures, what effects change in them, and the character that the rules are given."""
    stored, read = _figures(export.profile, export.stored), export.character()
    return {
        "name": export.name,
        "system": export.profile.reading.system,
        "type": export.stored.type,
        **stored,
        "darkvision": read.darkvision,
        "ceilings": read.ceilings,
        "withEffects": _changed(stored, _figures(export.profile, export.in_play)),
        "character": asdict(read),
    }


def as_lines(export: Export) -> list[str]:
    """The character as the rules see it, and what of that is owed to effects."""
    profile, read = export.profile, export.character()
    before, after = in_words(character(profile, export.stored)), in_words(read)
    labels = {name: amount.label for name, amount in AMOUNTS.items()} | FACTS
    effects = "; ".join(
        _("{label}: {new}, from {old}", label=_(label), new=after[key], old=before[key])
        for key, label in labels.items()
        if before[key] != after[key]
    )
    rows = [(line.who, line.text) for line in summary(read)] + ([(_("By effects"), effects)] if effects else [])
    unknown = _("{system}, whose sheets Piton does not know", system=profile.reading.system)
    system = _(profile.spec.title) if profile.spec.pools else unknown
    lines = [f"{export.name} ({system}; {export.stored.type})", *(f"  {who:<11} {text}" for who, text in rows)]
    # A name must not be able to steer the terminal.
    return ["".join(letter if letter.isprintable() else " " for letter in line) for line in lines]
