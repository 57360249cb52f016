"""House rules make way for a game's own rules, and come back.

The game's preset lies under a world's house rules (`own_rules.py`), so those that set the same values would hide it.
"""

from collections.abc import Iterable
from dataclasses import field
from functools import reduce
from typing import Any

from piton_engine.house.accept import accept, accept_stored
from piton_engine.house.mistakes import one_of
from piton_engine.house.model import HouseRules
from piton_engine.house.overlay import Data, KeyPath, changed, leaves
from piton_engine.house.presets import presets
from piton_engine.protocol.rpc import Session
from piton_rules.model.place import TYPED
from piton_rules.model.record import Record, record

Values = dict[KeyPath, Any]


@record
class HouseTurn(Record):
    """A world that takes up a preset's rules, or gives them up."""

    preset: str = field(metadata=TYPED)
    taking: bool
    house: HouseRules | None = None
    aside: HouseRules | None = None
    """As the last answer gave it."""


@record
class HouseTurned(Record):
    """What the world is to store."""

    house: HouseRules | None
    aside: HouseRules | None
    """The house rules that have made way for the preset."""


def _house(values: Iterable[tuple[KeyPath, Any]]) -> HouseRules | None:
    overlay = reduce(lambda so_far, leaf: changed(so_far, *leaf), values, Data())
    return HouseRules(overlay=overlay) if overlay else None


def turn_house(session: Session, turn: HouseTurn) -> HouseTurned:
    """Set aside the house rules that would hide a preset's values, or bring them back. All others stay."""
    preset: Values = dict(leaves(presets()[one_of(turn.preset, presets(), ("preset",))].overlay))
    own: Values = dict(leaves(accept_stored(turn.house).overlay))
    aside: Values = dict(leaves(turn.aside.overlay)) if turn.aside else {}
    if turn.taking:
        aside |= {place: value for place, value in own.items() if place in preset and place != ("skill", "game")}
        own = {place: value for place, value in own.items() if place not in preset}
    else:
        # An edit that was made meanwhile stored the preset's values too. Only what differs from them is the GM's.
        own, aside = aside | {place: value for place, value in own.items() if value != preset.get(place)}, {}
    house = _house(own.items())
    accept(house.overlay if house else {})
    return HouseTurned(house, _house(aside.items()))
