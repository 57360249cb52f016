"""Jumps across a gap."""

from dataclasses import field

from piton_rules.limits import MAX_FEET
from piton_rules.model.place import LENGTH, SCORE, Spot
from piton_rules.model.record import Record, at_most, record, within


@record
class JumpingRules(Record):
    """The numbers of a jump. The game's own rules have their distances and run-up under `skill`."""

    run: float = field(metadata=within(0, MAX_FEET))
    """The feet of a full run-up."""
    lower: float = field(metadata=within(0, MAX_FEET))
    """Ground that is no more than this many feet lower is the far side of a gap, and not a ledge in it."""
    offered: float = field(metadata=within(0, MAX_FEET))
    """The Climb dialog says nothing of a wider gap that nobody could jump."""
    step: float = field(metadata=within(1, MAX_FEET))
    chances: tuple[int, ...] = field(metadata=at_most(50))
    """In six, for a gap of one step, two steps and so on. Nobody jumps further."""
    standing: int = field(metadata=SCORE)
    """Added to that chance with no run-up."""
    modifiers: tuple[str, ...] = field(metadata=at_most(50))
    """The in-six modifiers, of climbing or of caving, that count."""
    standing_dc: int = field(metadata=SCORE)
    """Added to the progress rules' DC with no run-up."""


@record
class Runway(Record):
    """A line along which a token might jump. Each part ends at the first wall."""

    ahead: tuple[Spot, ...] = field(metadata={"min_length": 1})
    """From where the token stands, or from the edge that it waits in line for."""
    behind: tuple[Spot, ...] = ()
    """The other way from there, nearest first."""
    aimed: bool = False
    """It follows the token's `Aim`."""


@record
class Aim(Record):
    """The rest of a move that was stopped before a gap."""

    corners: tuple[Spot, ...] = field(metadata={"min_length": 2})
    """The first is where it was stopped."""
    run: float = field(default=0, metadata=LENGTH)
    """The feet of run-up that the move gave."""
