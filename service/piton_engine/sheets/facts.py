"""A sheet's senses, ways of getting about, hands and conditions."""

from dataclasses import replace

from piton_engine.sheets import speeds
from piton_engine.sheets.clues import cell, number
from piton_engine.sheets.model import EFFECTS, Sheet
from piton_engine.sheets.profile import Profile
from piton_rules.model.character import HANDS, Posture

_BRINGS = {"ceilings": "climb", "truesight": "darkvision"}


def without_unspent(profile: Profile, sheet: Sheet) -> Sheet:
    """A sheet without the effects that are not yet in force, and without the values that they have changed."""
    rows = {row for _, _, row in profile.unspent.items(sheet)}
    if not rows:
        return sheet
    table = sheet.items[EFFECTS]
    changed = {name for name in table if any(cell(table, name, row) is not None for row in rows)}
    kept = {name: tuple(one for row, one in enumerate(cells) if row not in rows) for name, cells in table.items()}
    values = {name: value for name, value in sheet.values.items() if name not in changed}
    return replace(sheet, values=values, items=sheet.items | {EFFECTS: kept})


def postures(profile: Profile, sheet: Sheet) -> dict[str, Posture]:
    """What each of the actor's conditions means."""
    known = profile.spec.postures
    implied: dict[str, Posture] = {name: name for name, clues in profile.implied.items() if clues.name(sheet)}
    return implied | {status: known[status] for status in sheet.statuses if status in known}


def found(profile: Profile, sheet: Sheet) -> dict[str, str]:
    """The facts that are true of a sheet, each with its evidence. That is empty for a plain speed or status."""
    spec, values = profile.spec, sheet.values
    facts: dict[str, str] = {name: why for name, clues in profile.facts.items() if (why := clues.name(sheet))}
    plain = {
        "climb": speeds.climb_speed(spec, values),
        "fly": speeds.fly_speed(spec, values),
        "hover": speeds.hovers(spec, values),
        "blind": "blind" in map(spec.postures.get, sheet.statuses),
    }
    brought = {lesser: facts[name] for name, lesser in _BRINGS.items() if name in facts}
    return brought | {name: "" for name, true in plain.items() if true} | facts


def hands_taken(profile: Profile, sheet: Sheet) -> int:
    """How many hands are full. A thing takes one unless the sheet says otherwise."""
    held = {(id(table), row): cell(table, "hands", row) for _, table, row in profile.holding.items(sheet)}
    return int(min(HANDS, sum(max(1, number(hands) or 1) for hands in held.values())))
