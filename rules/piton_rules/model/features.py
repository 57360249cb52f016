"""Features: the feats, spells, items and effects on a sheet that change a climb or a fall."""

from dataclasses import field
from typing import Literal

from piton_rules.limits import MAX_FEET, MAX_SCORE
from piton_rules.model.place import TYPED
from piton_rules.model.record import Record, at_most, record, replace, within

FEATHER = "falls-like-a-feather"
"""The feature that the GM's override and the planner's tick give or take away."""
GIFTS = ("climb", "ceilings", "one_handed", "fly", "darkvision", "truesight")
"""The facts of a character that a passive feature can make true."""
DAY = 24 * 60
"""In minutes."""
_FEET = within(0, MAX_FEET)
_POINTS = within(0, MAX_SCORE)
LAST_YEAR = 9999
_YEAR = within(0, LAST_YEAR)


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
    needs: Literal["", "awake", "free-hand", "flight", "wall", "edge"] = ""
    """With "edge", it stops the fall there, and the faller is left hanging."""
    recharge: int = field(default=0, metadata=within(0, 365 * DAY))
    """The minutes after a use until it works again. A night's rest is enough for a day or less."""
    unhurt: bool = False
    shorter: float = field(default=0, metadata=_FEET)
    """Feet taken off the fall."""
    shorter_by_rank: tuple[float, ...] = field(default=(), metadata=at_most(10))
    """The same for each rank in Acrobatics, from trained. Above the last, no fall hurts."""
    raises: str = field(default="", metadata=TYPED)
    """The key of another feature. Whoever has that counts one rank higher for it, in place of this one's softening."""
    halves: bool = False
    """What is left of the fall counts as half as long."""
    half_damage: bool = False
    """Rounded down, and before any points come off."""
    less: int = field(default=0, metadata=_POINTS)
    """Taken off the damage."""
    less_a_level: int = field(default=0, metadata=_POINTS)
    level_in: str = field(default="", metadata=TYPED)
    """The class whose levels count. With none, or on a sheet that lacks it, the character's own level does."""
    upright: bool = False
    """A fall that hurts does not give the chart's condition."""
    upright_dc: int = field(default=0, metadata=within(0, 100))
    """The same, on an Acrobatics check that reaches this. 0 is no check."""
    grips: bool = False
    """Holding on at an edge needs no free hand."""
    reach: float = field(default=0, metadata=_FEET)
    """Feet within which a reaction can be used for somebody else."""
    by_sight: bool = False
    """Whoever uses it for somebody else must see them."""
    by_sight_from: int = field(default=0, metadata=_YEAR)
    """An item from the rules of an earlier year needs no sight."""
    targets: int = field(default=1, metadata=within(1, 100))
    grows_at: int = field(default=0, metadata=_POINTS)
    """The level from which the next two count, where they are more. With 0 they never do."""
    grown_reach: float = field(default=0, metadata=_FEET)
    grown_targets: int = field(default=1, metadata=within(1, 100))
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

    def as_owned(self, owned: "Owned") -> "Feature":
        """The feature at its owner's level, and by the rules that their item is from."""
        grown = 0 < self.grows_at <= owned.level
        return replace(
            self,
            reach=max(self.reach, self.grown_reach * grown),
            targets=max(self.targets, self.grown_targets * grown),
            by_sight=self.by_sight and not 0 < owned.edition < self.by_sight_from,
        )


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
    edition: int = field(default=0, metadata=_YEAR)
    """The year of the rules that its item is from, where the game system says."""
    critical: bool = False
    """It was used with a critical success."""
    label: str = ""
    """What to call it: the feature's label or, for `FEATHER`, the item or effect that gives it."""
