"""Raising and lowering loads on a rope."""

from dataclasses import field

from piton_rules.limits import MAX_FEET
from piton_rules.model.record import Record, record, within

POUNDS = within(0.01, 10_000_000)
FEET = within(0, MAX_FEET)
SPEED = within(1, MAX_FEET)


@record
class HaulingRules(Record):
    """The numbers for hauling."""

    raises: float = field(metadata=POUNDS)
    """Pounds that a hauler can raise for each point of STR."""
    lowers: float = field(metadata=POUNDS)
    strain: float = field(metadata=within(0, 1))
    """With this share of the strength that a load needs, the strongest hauler's save decides."""
    up_feet: float = field(metadata=SPEED)
    """In a round."""
    down_feet: float = field(metadata=SPEED)
    rigging: float = field(metadata=within(0, 1000))
    """Rounds to tie a load on and untie it, outside combat."""
    reach: float = field(metadata=FEET)
    """How near the rope haulers and loads must be, in feet."""
    ledge: float = field(metadata=FEET)
    """The widest ledge that a load can be swung past."""
    tiny: float = field(metadata=POUNDS)
    medium: float = field(metadata=POUNDS)
    growth: float = field(metadata=within(1, 100))
    """Each size above that weighs so many times more."""
    named: dict[str, float]
    """Pounds, by a word in the load's name."""
