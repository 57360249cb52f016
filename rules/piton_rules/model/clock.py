"""How the time that things take moves the world's clock."""

from dataclasses import field

from piton_rules.model.record import Record, record, within

TIME = within(-1e15, 1e15)


@record
class ClockRules(Record):
    """The numbers for the world's clock."""

    together: float = field(metadata=within(0, 86_400))
    """Seconds of world time after one member has been over a stretch, within which the next is of the same party."""


@record
class Lap(Record):
    """A party's time over one stretch. The clock has been moved by the longest of its members' times."""

    way: str
    """Which way they went."""
    until: float = field(metadata=TIME)
    """The world time once the clock was last moved for it."""
    seconds: dict[str, float] = field(default_factory=dict)
    """By token."""
