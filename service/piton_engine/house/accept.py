"""Checks an overlay in full and makes a pack of it. All house rules come through here."""

from functools import cache
from typing import NamedTuple

from pydantic import ValidationError

from piton_engine.house.consistency import check_pack
from piton_engine.house.mistakes import PackError, require
from piton_engine.house.model import FORMAT, HouseRules
from piton_engine.house.overlay import Data, differences, merged, sharing
from piton_engine.house.schema import SchemaNode
from piton_engine.house.steps import check_steps
from piton_engine.house.tidy import tidied
from piton_engine.packs import build_pack, core_pack
from piton_rules.model.pack import Pack
from piton_rules.packs import core_data
from piton_rules.text.messages import _

_core_data = cache(core_data)


class Accepted(NamedTuple):
    """House rules that the rules can play."""

    overlay: Data
    """Only what differs from the core pack, in the pack's own spelling."""
    pack: Pack


def whole(overlay: Data) -> Data:
    """The data of the whole pack that an overlay gives."""
    return merged(_core_data(), overlay)


def accept(overlay: Data) -> Accepted:
    """Check an overlay in full, or raise a `PackError` for its first mistake."""
    if not overlay:
        return Accepted({}, core_pack())
    clean = tidied(overlay)
    try:
        pack = build_pack(whole(clean))
    except ValidationError as refusal:
        # Tidying has checked every key and type, so this is a value out of bounds.
        place = refusal.errors()[0]["loc"]
        raise PackError(place, SchemaNode.at(place).requirement()) from None
    check_pack(pack)
    for name, row in clean.get("rows", {}).items():
        check_steps(pack, row.get("steps", []), ("rows", name, "steps"))
    return Accepted(differences(clean, pack, core_pack()), sharing(pack, core_pack()))


def accept_stored(house: HouseRules | None) -> Accepted:
    """Check a world's house rules."""
    house = house or HouseRules()
    check_format(house.format)
    return accept(house.overlay)


def check_format(version: object) -> None:
    """Refuse house rules that another version of Piton wrote in its own way."""
    problem = _("this Piton reads only format {format}; update Piton to read newer house rules", format=FORMAT)
    require(version in (FORMAT, str(FORMAT)), ("format",), problem)
