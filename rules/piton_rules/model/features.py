"""Features: the feats, spells, items and effects on a sheet that change a climb or a fall."""

from dataclasses import field
from typing import Literal

from piton_rules.limits import MAX_FEET, MAX_SCORE
from piton_rules.model.place import TYPED
from piton_rules.model.record import Record, at_most, record, within

FEATHER = "falls-like-a-feather"
"""The feature that the GM's override and the planner's tick give or take away."""
GIFTS = ("climb", "ceilings", "one_handed", "fly", "darkvision", "truesight")
"""The facts of a character that a passive feature can make true."""
_FEET = within(0, MAX_FEET)
_POINTS = within(0, MAX_SCORE)


@record
class Feature(Record):
    """What a feature does, and how it is found on a sheet."""

    label: str = field(metadata=TYPED)
    names: tuple[str, ...] = field(default=(), metadata=at_most(20))
    """Its identifiers or names on a sheet, besides its key and its label."""
    system: str = field(default="", metadata=TYPED)
    """The one game system that has it. With none, all do."""
    use: Literal["passive", "reaction", "off"] = "passive"
    given_to: Literal["", "heroes", "everybody"] = ""
    """Who has it with nothing on the sheet. Heroes are those whom a player owns."""
    needs: Literal["", "awake", "free-hand", "flight", "edge"] = ""
    """With "edge", it stops the fall there, and the faller is left hanging."""
    unhurt: bool = False
    shorter: float = field(default=0, metadata=_FEET)
    """Feet taken off the fall."""
    shorter_by_rank: tuple[float, ...] = field(default=(), metadata=at_most(10))
    """The same for each rank in Acrobatics, from trained. Above the last, no fall hurts."""
    halves: bool = False
    """What is left of the fall counts as half as long."""
    half_damage: bool = False
    """Under a chart that rolls dice, it halves the distance instead."""
    less: int = field(default=0, metadata=_POINTS)
    """Taken off the damage."""
    less_a_level: int = field(default=0, metadata=_POINTS)
    level_in: str = field(default="", metadata=TYPED)
    """The class whose levels count. With none, or on a sheet that lacks it, the character's own level does."""
    upright: bool = False
    """A fall that hurts does not give the chart's condition."""
    reach: float = field(default=0, metadata=_FEET)
    """Feet within which a reaction can be used for somebody else."""
    by_sight: bool = False
    """Whoever uses it for somebody else must see them."""
    targets: int = field(default=1, metadata=within(1, 100))
    dc: int = field(default=0, metadata=within(0, 100))
    """A reaction works only if Acrobatics or a DEX save, whichever is better, reaches this. 0 is no check. At an edge,
    the surface's own DC replaces it."""
    critical_by: int = field(default=0, metadata=within(0, 100))
    """Beating the DC by this much is a critical success, and a 20 or a 1 counts one step. With 0, neither is so."""
    critical_shorter: float = field(default=0, metadata=_FEET)
    """In place of `shorter`, on a critical success."""
    climb: bool = False
    ceilings: bool = False
    one_handed: bool = False
    fly: bool = False
    darkvision: bool = False
    truesight: bool = False
    sees_invisible: bool = False


@record
class Owned(Record):
    """A feature as one character has it."""

    item: str = ""
    """The id of the item that gives it, if one does."""
    spent: bool = False
    """It cannot be used now, as it is not prepared or has no slot or use left."""
    level: int = field(default=1, metadata=_POINTS)
    rank: int = field(default=1, metadata=_POINTS)
    """In Acrobatics, where 1 is trained."""
    critical: bool = False
    """It was used with a critical success."""
    label: str = ""
    """What to call it: the feature's label or, for `FEATHER`, the item or effect that gives it."""
