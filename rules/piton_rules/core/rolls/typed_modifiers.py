"""Lists of modifiers as people type them, such as "rope, high wind -1"."""

import re

from piton_rules.limits import MAX_MODIFIERS, MAX_SCORE
from piton_rules.model.pack import Kind, Pack
from piton_rules.model.state import Modifier
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known, slug, split_list

_FIELD = N_("Modifiers")
_CUSTOM = re.compile(r"(.*?)\s*(?:[=:]\s*([-+]?)|([-+]))\s*([0-9]{1,9})|([-+])\s*([0-9]{1,9})\s+(.+)", re.DOTALL)
_ELSEWHERE = {
    "cave": N_('"{typed}" makes no difference in a passage; leave it out, or write "{entry}" to count it anyway'),
    "climb": N_('"{typed}" makes no difference on a climb; leave it out, or write "{entry}" to count it anyway'),
}


def _modifier_named(pack: Pack, kind: Kind, typed: str) -> str:
    """A modifier goes by its name, or its label in English or the table's language, and
    "Rope or handholds" by either word."""
    rules = pack.table(kind).modifiers
    if typed in rules:
        return typed
    labels = {slug(_(rule.label)): name for name, rule in rules.items()}
    labels |= {slug(words): name for name, rule in rules.items() for words in (rule.label, *rule.label.split(" or "))}
    if name := (labels | {slug(name): name for name in rules}).get(slug(typed)):
        return name
    if rule := (pack.cave.modifiers | pack.climb.modifiers).get(slug(typed)):
        raise BadInputError(_FIELD, _(_ELSEWHERE[kind], typed=typed, entry=f"{typed} {rule.value:+}"))
    return known(typed, rules, _FIELD)


def parse_modifiers(
    pack: Pack, kind: Kind, text: str, source: str = "", *, stored: bool = False
) -> tuple[Modifier, ...]:
    """Read a list of the pack's modifiers and custom ones, such as "rope, high wind -1". Each counts once.

    A `stored` list was accepted earlier, so a name that house rules have since removed is left out.
    """
    rules = pack.table(kind).modifiers
    entries = split_list(text.replace("\N{MINUS SIGN}", "-")) if text else []
    check_modifier_count(len(entries))
    found: dict[str, Modifier] = {}
    for entry in entries:
        if custom := _CUSTOM.fullmatch(entry):
            label = custom[7] or custom[1] or _("Custom")
            value = int((custom[2] or custom[3] or custom[5] or "") + (custom[4] or custom[6]))
            if abs(value) > MAX_SCORE:
                raise BadInputError(_FIELD, _("{value} is past the limit of ±{most:,}", value=value, most=MAX_SCORE))
            name = slug(label) if custom[7] or custom[1] else f"custom-{len(found)}"
            found[name] = Modifier(name, label, value, source)
        else:
            try:
                name = _modifier_named(pack, kind, entry)
            except BadInputError:
                if stored:
                    continue
                raise
            found[name] = Modifier(name, rules[name].label, rules[name].value, source)
    return tuple(found.values())


def check_modifier_count(count: int) -> None:
    """Refuse more modifiers than one roll may have."""
    if count > MAX_MODIFIERS:
        raise BadInputError(_FIELD, _("{count} is past the limit of {most} modifiers", count=count, most=MAX_MODIFIERS))
