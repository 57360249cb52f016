"""The one door through which an overlay becomes a pack."""

from functools import cache
from typing import NamedTuple

from pydantic import ValidationError

from piton_engine.house.check import check_pack
from piton_engine.house.mistakes import PackError
from piton_engine.house.overlay import Data, differences, merged, sharing
from piton_engine.house.shape import Shape
from piton_engine.house.steps import check_steps
from piton_engine.house.tidy import tidied
from piton_engine.packs import build_pack, core_pack
from piton_rules.model.pack import Pack
from piton_rules.packs import core_data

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
        raise PackError(place, f"must be {Shape.at(place).described()}") from None
    check_pack(pack)
    for name, row in clean.get("rows", {}).items():
        check_steps(pack, row.get("steps", []), ("rows", name, "steps"))
    return Accepted(differences(clean, pack, core_pack()), sharing(pack, core_pack()))
