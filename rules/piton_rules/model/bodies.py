"""Holding on, being shaken off, and being landed on."""

from dataclasses import field

from piton_rules.model.record import Record, record, within

SHARE = within(0, 1)
POINTS = within(0, 100)


@record
class BodyRules(Record):
    """The numbers for what happens to bodies on a wall, and under it."""

    wound: float = field(metadata=SHARE)
    """The share of their maximum hit points that a climber must lose at once, to have to hold on. With 0, none is."""
    clinging: int = field(metadata=POINTS)
    """How much easier holding on is for a creature that is at home on the surface, in points of a d20."""
    rungs: int = field(metadata=POINTS)
    """Likewise for anybody on a ladder."""
    shake_par: int = field(metadata=POINTS)
    """The roll of a climbed creature that makes for an ordinary save. The skill rules use their DC of a save."""
    caught: float = field(metadata=SHARE)
    """The share of the height that counts for somebody who rides a creature down."""
    landed_on: float = field(metadata=SHARE)
    """The share of a fall's damage that those underneath take off the faller. With 0, nobody is landed on."""
    size_gap: int = field(metadata=within(1, 10))
    """A creature that is this many sizes smaller than another neither hurts it by falling, nor breaks its fall."""
