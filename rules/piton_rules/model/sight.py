"""What lies between a token and a place that it might look at."""

from dataclasses import field

from piton_rules.model.place import COORDINATE
from piton_rules.model.record import Record, record, within


@record
class Screen(Record):
    """A stretch of a line that lies over a hill or a floor."""

    near: float = field(metadata=within(0, 1))
    """The share of the line at which it begins."""
    far: float = field(metadata=within(0, 1))
    elevation: float = field(metadata=COORDINATE)
    """Of its top."""
    solid: bool = False
    """There is no seeing under it."""


@record
class Sightline(Record):
    """A line on the map, from the middle of a token to a point."""

    x: float
    y: float
    screens: tuple[Screen, ...] = ()
