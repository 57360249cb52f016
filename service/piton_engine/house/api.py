"""The pack that a world plays by."""

from piton_engine.house.accept import Accepted, accept
from piton_engine.house.files import check_format
from piton_engine.house.model import HouseRules
from piton_rules.model.pack import Pack


def accept_stored(house: HouseRules | None) -> Accepted:
    """Check a world's house rules."""
    house = house or HouseRules()
    check_format(house.format)
    return accept(house.overlay)


def pack_for(house: HouseRules | None) -> Pack:
    """The core pack with a world's house rules on it."""
    return accept_stored(house).pack
