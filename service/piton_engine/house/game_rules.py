"""Taking up a game's own rules, and giving them up. Either way, the GM's other house rules stay."""

import tomllib
from dataclasses import field
from functools import reduce

from piton_engine.house.accept import Accepted, accept, accept_stored
from piton_engine.house.mistakes import one_of
from piton_engine.house.model import HouseRules
from piton_engine.house.overlay import Data, changed, leaves, merged, value_at
from piton_engine.house.presets import presets
from piton_engine.house.tidy import tidied
from piton_engine.protocol.rpc import Session
from piton_rules.model.place import TYPED
from piton_rules.model.record import Record, record


@record
class TakenPreset(Record):
    """A preset that was laid over a world's house rules, and what it takes to lift it off again."""

    name: str = field(metadata=TYPED)
    under: HouseRules | None = None
    """The house rules as they were."""


@record
class HouseChoice(Record):
    """A world's house rules, and the preset that they are to have."""

    house: HouseRules | None = None
    taken: TakenPreset | None = None
    """From the last answer, which the world stores. That preset is lifted off first."""
    preset: str = field(default="", metadata=TYPED)
    """Empty means none."""


@record
class HouseChosen(Record):
    """What the world is to store."""

    house: HouseRules | None
    taken: TakenPreset | None


def _values_of(name: str) -> Data:
    """All that a preset sets. A value that only repeats the core pack's must still replace the GM's."""
    return tidied(tomllib.loads(presets()[one_of(name, presets(), ("preset",))].text))


def _lifted(now: Accepted, taken: TakenPreset) -> Accepted:
    """Put back what a preset replaced. A value that the GM has changed since is theirs, and stays."""
    values = _values_of(taken.name)
    pack = accept(values).pack
    untouched = {place for place, _value in leaves(values) if value_at(now.pack, place) == value_at(pack, place)}
    kept = [leaf for leaf in leaves(now.overlay) if leaf[0] not in untouched]
    kept += [leaf for leaf in leaves(accept_stored(taken.under).overlay) if leaf[0] in untouched]
    return accept(reduce(lambda overlay, leaf: changed(overlay, *leaf), kept, Data()))


def _stored(house: Accepted) -> HouseRules | None:
    return HouseRules(overlay=house.overlay) if house.overlay else None


def choose_preset(session: Session, choice: HouseChoice) -> HouseChosen:
    """Lay a preset over house rules, or lift it off so that what it replaced comes back."""
    own = accept_stored(choice.house)
    own = _lifted(own, choice.taken) if choice.taken else own
    if not choice.preset:
        return HouseChosen(_stored(own), None)
    laid = accept(merged(own.overlay, _values_of(choice.preset)))
    return HouseChosen(_stored(laid), TakenPreset(choice.preset, _stored(own)))
