"""What a change of house rules would do to the regions of a world."""

from piton_engine.house.editor.model import HouseEdit
from piton_rules.core.action.bad_settings import mend
from piton_rules.model.pack import Pack
from piton_rules.play import RULE_SETS
from piton_rules.text.messages import listed, ngettext

MOST_NAMED = 5


def warning_for(edit: HouseEdit, before: Pack, after: Pack) -> str:
    """Name the regions that would be left with a setting that cannot be read."""
    names = []
    for region in edit.regions:
        was, now = (mend(RULE_SETS, pack, edit.rules, region) for pack in (before, after))
        if now[1] and now[0] != was[0]:
            names.append(region.name[:100])
    if not names:
        return ""
    return ngettext(
        "{count} region uses what this takes away, and would be played without it: {names}.",
        "{count} regions use what this takes away, and would be played without it. Among them: {names}.",
        len(names),
        names=listed(names[:MOST_NAMED]),
    )
