"""Ropes and the gear that goes with them."""

from dataclasses import field

from piton_rules.limits import MAX_FEET
from piton_rules.model.record import Record, at_most, record, within

WORDS = at_most(50)


@record
class EquipmentRules(Record):
    """How climbing gear is told among the names of a character's items."""

    rope_words: tuple[str, ...] = field(metadata=WORDS)
    rope_feet: float = field(metadata=within(1, MAX_FEET))
    """The length of a rope whose name gives none."""
    rope_sway: float = field(metadata=within(0, MAX_FEET))
    """How far to either side of where it is tied a rope serves, on the sides of a Drop or of High ground."""
    rope_round: float = field(metadata=within(0, 1))
    """The part of a round's movement that fixing or pulling up a rope takes."""
    most_lying: int = field(metadata=within(1, 100))
    """How many lost things lie on one scene, before the oldest is gone for good."""
    piton_words: tuple[str, ...] = field(metadata=WORDS)
    kit_words: tuple[str, ...] = field(metadata=WORDS)
