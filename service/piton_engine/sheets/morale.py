"""An NPC's morale, by the way that its game checks it."""

from piton_engine.sheets.clues import number
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.profile import Profile
from piton_rules.limits import MAX_SCORE
from piton_rules.model.character import Morale


def morale_of(profile: Profile, sheet: Sheet) -> Morale | None:
    """None if the sheet has none, or a score that the dice could not be meant for, such as the 0 of an empty box."""
    check = profile.spec.morale
    for name in check.fields:
        value = number(sheet.values.get(name))
        if value is None:
            continue
        if check.dc and abs(value) <= MAX_SCORE:
            morale = Morale(check.count, check.faces, check.dc, under=False, bonus=int(value))
        elif not check.dc and check.count <= value <= check.count * check.faces:
            morale = Morale(check.count, check.faces, int(value))
        else:
            continue
        return None if profile.fearless.name(sheet) else morale
    return None
