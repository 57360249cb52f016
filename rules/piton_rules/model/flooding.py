"""Flooded passages: how long breath lasts, and which lights are flames."""

from dataclasses import field

from piton_rules.model.equipment import WORDS
from piton_rules.model.record import Record, record, within

ROUNDS = within(0, 10_000)


@record
class Breath(Record):
    """How long somebody lasts under water, in rounds. Part rounds are dropped."""

    rounds: float = field(metadata=ROUNDS)
    per_point: float = field(metadata=ROUNDS)
    """More for each point of the CON score."""
    per_bonus: float = field(metadata=ROUNDS)
    """More for each point of the CON bonus."""
    least: float = field(metadata=ROUNDS)
    grace: float = field(metadata=ROUNDS)
    """From running out of breath to passing out, at the least."""
    grace_per_bonus: float = field(metadata=ROUNDS)
    """That for each point of the CON bonus, if it comes to more."""


@record
class FloodingRules(Record):
    """The numbers and words for flooded passages."""

    usual: Breath
    dnd5e: Breath
    pf2e: Breath
    flame_words: tuple[str, ...] = field(metadata=WORDS)
    magic_words: tuple[str, ...] = field(metadata=WORDS)
    """An item with one of these in its name shines under water."""
    flame_animations: tuple[str, ...] = field(metadata=WORDS)
    """The animations of a token's light that show it to be a flame."""
