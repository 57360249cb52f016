"""What protects a climber: a belay, pitons and a climber's kit."""

from dataclasses import field

from piton_rules.limits import MAX_FEET
from piton_rules.model.place import COORDINATE
from piton_rules.model.record import Record, record, within

MOST_PITONS = 200
"""On one route."""
D20_POINTS = within(-20, 20)


@record
class BelayRules(Record):
    """Holding a climber's rope."""

    drop: float = field(metadata=within(0, MAX_FEET))
    """The feet that a climber falls before the belayer stops them."""
    reach: float = field(metadata=within(0, MAX_FEET))
    """How far from a route its belayer may stand."""
    hold_bonus: int = field(metadata=D20_POINTS)
    """On the STR save that stops a fall."""
    let_go_bonus: int = field(metadata=D20_POINTS)
    """On the DEX save by which a belayer who could not hold lets go in time."""


@record
class PitonRules(Record):
    """Driving pitons, and anchoring with a climber's kit."""

    rounds: float = field(metadata=within(0, 1000))
    """The time that one takes outside combat. In combat it takes the turn."""
    spacing: float = field(metadata=within(1, MAX_FEET))
    """The feet between pitons that are driven on the way."""
    fall_times: float = field(metadata=within(0, 10))
    """A fall is this many times the height gained since the last one."""
    hurts: float = field(metadata=within(0, 1))
    """The share of such a fall that counts for damage."""
    holds_below: float = field(metadata=within(1, MAX_FEET))
    """How far below a piton it holds somebody who is going down."""
    kit_feet: float = field(metadata=within(1, MAX_FEET))
    """How far from a kit's anchor it holds, and the longest fall onto it."""


@record
class Piton(Record):
    """A piton in a route, or the anchor of a climber's kit."""

    elevation: float = field(metadata=COORDINATE)
    along: float | None = field(default=None, metadata=within(0, MAX_FEET))
    """On a way across: the feet from its western end or, failing that, its northern."""
    kit: bool = False
