"""A sheet's senses, ways of getting about, hands and conditions."""

from dataclasses import replace

from piton_engine.sheets import speeds
from piton_engine.sheets.clues import cell, number
from piton_engine.sheets.model import EFFECTS, FEATURES, Sheet
from piton_engine.sheets.profile import Profile
from piton_rules.model.character import HANDS, Posture
from piton_rules.model.features import GIFTS, Owned
from piton_rules.text.messages import _, listed

_BRINGS = {"ceilings": "climb", "truesight": "darkvision"}


def without_unspent(profile: Profile, sheet: Sheet) -> Sheet:
    """A sheet without the effects that are not yet in force, and without the values that they have changed."""
    rows = {row for _clue, _table, row in profile.unspent.items(sheet)}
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


def _gifts(profile: Profile, sheet: Sheet, features: dict[str, Owned]) -> dict[str, str]:
    """The facts that features give, each with the name of the item or else of the feature."""
    table = sheet.items.get(FEATURES, {})
    names = dict(zip(table.get("id", ()), table.get("name", ()), strict=False))
    return {
        gift: str(names.get(owned.item) or _(rule.label))
        for key, owned in features.items()
        for gift in GIFTS
        if getattr(rule := profile.features.rules[key], gift)
    }


def found(profile: Profile, sheet: Sheet, features: dict[str, Owned]) -> dict[str, str]:
    """The facts that are true of a sheet, each with its evidence. That is empty for a plain speed or status."""
    spec, values = profile.spec, sheet.values
    facts: dict[str, str] = {name: why for name, clues in profile.facts.items() if (why := clues.name(sheet))}
    facts |= _gifts(profile, sheet, features) if features else {}
    plain = {
        "climb": speeds.climb_speed(spec, values),
        "fly": speeds.fly_speed(spec, values),
        "hover": speeds.hovers(spec, values),
        "blind": "blind" in map(spec.postures.get, sheet.statuses),
    }
    brought = {lesser: facts[name] for name, lesser in _BRINGS.items() if name in facts}
    return brought | {name: "" for name, true in plain.items() if true} | facts


def in_hand(profile: Profile, sheet: Sheet) -> str:
    """All that is held, by name."""
    names = [str(cell(table, "name", row) or "?") for _clue, table, row in profile.holding.items(sheet)]
    return listed(list(dict.fromkeys(names))[:HANDS]) or profile.holding.name(sheet)


def free_hands(profile: Profile, sheet: Sheet) -> int:
    """A thing that is held takes one hand, unless the sheet says otherwise."""
    if (stated := number(sheet.values.get("free_hands"))) is not None:
        return int(min(max(stated, 0), HANDS))
    held = {(id(table), row): cell(table, "hands", row) for _clue, table, row in profile.holding.items(sheet)}
    return HANDS - int(min(HANDS, sum(max(1, number(hands) or 1) for hands in held.values())))
