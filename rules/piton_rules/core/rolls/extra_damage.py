"""The extra damage of a landing, as people type it: "2d6", "2d6 piercing", or "1d6 piercing + 1d4 poison"."""

import re
from typing import NamedTuple

from piton_rules.core.rolls.dice import Formula, parse_formula
from piton_rules.model.pack import Pack
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known, slug

FIELD = N_("Extra damage")
# By the names that the game systems give them.
TYPES = (
    N_("acid"), N_("bleed"), N_("bludgeoning"), N_("cold"), N_("electricity"), N_("fire"), N_("force"),
    N_("lightning"), N_("mental"), N_("necrotic"), N_("piercing"), N_("poison"), N_("psychic"), N_("radiant"),
    N_("slashing"), N_("sonic"), N_("spirit"), N_("thunder"), N_("vitality"), N_("void"),
)  # fmt: skip
# A type is a word after some dice, perhaps in brackets, with whatever joins it to the next dice.
_TYPE = re.compile(r"[\[(]?([^\W\d_]{3,})(?:\s+damage)?[\])]?\s*(?:[+,;]|and\b|plus\b)?", re.IGNORECASE)


class Part(NamedTuple):
    """Damage of one type. With none, it is of the same type as the fall."""

    formula: Formula
    type: str


def _type_named(pack: Pack, word: str, field: str) -> str:
    names = {_(name): name for name in TYPES} | {name: name for name in (*TYPES, pack.falling.damage_type) if name}
    return "" if slug(word) == "damage" else names[known(word, names, field)]


def parse_extra(pack: Pack, text: str, field: str = FIELD) -> list[Part]:
    """Empty text is no damage."""
    *pieces, rest = _TYPE.split(text)
    if not all(dice.strip() for dice in pieces[::2]):
        raise BadInputError(field, _('"{typed}" is not damage such as 2d6 or 2d6 piercing', typed=text.strip()))
    parts = [
        Part(parse_formula(dice, field), _type_named(pack, word, field))
        for dice, word in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    parts += [Part(parse_formula(rest, field), "")] if rest.strip() else []
    if len(parts) > 1 and any(part.formula.times != 1 for part in parts):
        raise BadInputError(field, _("damage of several types cannot be multiplied"))
    return parts


def in_all(parts: list[Part]) -> Formula | None:
    """The parts as one formula, if there are any."""
    if len(parts) < 2:
        return parts[0].formula if parts else None
    pools = tuple([pool for part in parts for pool in part.formula.pools])
    return Formula(pools, sum([part.formula.bonus for part in parts]))


def show_part(part: Part) -> str:
    return _("{dice} {type}", dice=part.formula, type=_(part.type)) if part.type else str(part.formula)


def dice_in(text: str) -> str:
    """The dice with which unreadable damage begins, such as the 2d6 of "2d6 spikes"."""
    dice = _TYPE.split(text)[0].strip()
    try:
        return str(parse_formula(dice))
    except BadInputError:
        return ""
