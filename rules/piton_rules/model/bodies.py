"""Holding on, being shaken off, and being landed on."""

from dataclasses import field

from piton_rules.model.record import Record, record, within

SHARE = within(0, 1)


@record
class BodyRules(Record):
    """The numbers for what happens to bodies on a wall, and under it."""

    clinging: int = field(metadata=within(0, 100))
    """How much easier holding on is for a creature that is at home on the surface, in points of a d20."""
