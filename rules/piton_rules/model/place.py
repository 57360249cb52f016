"""Where things are. Positions are in pixels and heights in the scene's own units, as Foundry stores them."""

from dataclasses import field
from typing import Literal

from piton_rules.limits import MAX_COORDINATE, MAX_SCORE, MAX_TYPED
from piton_rules.model.record import Record, at_most, record, within

COORDINATE = within(-MAX_COORDINATE, MAX_COORDINATE)
LENGTH = within(0, MAX_COORDINATE)
SCORE = within(-MAX_SCORE, MAX_SCORE)
TYPED = at_most(MAX_TYPED)
Landing = Literal["hard", "soft", "water"]


@record
class Spot(Record):
    """A token's position, and what lies under it there."""

    x: float = field(metadata=COORDINATE)
    y: float = field(metadata=COORDINATE)
    elevation: float = field(default=0, metadata=COORDINATE)
    level: str = ""
    action: str = "walk"
    """The movement action that arrives here."""
    teleport: bool = False
    turn: bool = False
    """A waypoint of the move, rather than a sample between two."""
    snapped: bool = True
    cover: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """For each region, the points of the token's footprint that are inside its outline."""


@record
class Passage(Record):
    """A tight stretch of cave."""

    size: str = field(default="crawl", metadata=TYPED)
    width: str = field(default="", metadata=TYPED)
    """The narrowest width as typed. It replaces the size."""
    scaled: bool = True
    """Whether creature size changes the passage."""
    modifiers: str = field(default="", metadata=TYPED)
    dc: str = field(default="", metadata=TYPED)
    """Under the skill rules, a DC. Empty means that it follows from the rest."""
    flooded: bool = False
    """It is full of water."""


@record
class Face(Record):
    """A surface to climb."""

    rules: str = field(default="", metadata=TYPED)
    """The name of its rule set. Empty means the world's."""
    angle: str = field(default="wall", metadata=TYPED)
    traits: str = field(default="", metadata=TYPED)
    modifiers: str = field(default="", metadata=TYPED)
    bottom: float = field(default=0, metadata=COORDINATE)
    top: float = field(default=30, metadata=COORDINATE)
    length: float | None = field(default=None, metadata=LENGTH)
    opposed: bool = False
    base: int = field(default=0, metadata=SCORE)
    overhang: bool = False
    rigging: bool = False
    dc: str = field(default="", metadata=TYPED)
    """Under the skill rules, a DC or the name of a kind of surface. Empty means that it follows from the rest."""


@record
class Drop(Record):
    """A pit or chasm."""

    depth: float = field(default=10, metadata=LENGTH)
    rim: float | None = field(default=None, metadata=COORDINATE)
    landing: Landing = "hard"
    extra: str = field(default="", metadata=TYPED)
    """More damage on landing, as a dice formula."""
    chance: int = field(default=100, metadata=within(0, 100))
    found: bool = False
    angle: str = field(default="wall", metadata=TYPED)
    """This and the fields after it describe its sides, as those of a `Face` do."""
    rules: str = field(default="", metadata=TYPED)
    traits: str = field(default="natural-rock", metadata=TYPED)
    modifiers: str = field(default="", metadata=TYPED)
    length: float | None = field(default=None, metadata=LENGTH)
    opposed: bool = False
    base: int = field(default=0, metadata=SCORE)
    overhang: bool = False
    rigging: bool = False
    dc: str = field(default="", metadata=TYPED)

    def sides(self, rim: float) -> Face:
        """What there is to climb between its floor and a rim at this elevation."""
        return Face(
            self.rules, self.angle, self.traits, self.modifiers, rim - self.depth, rim, self.length,
            self.opposed, self.base, self.overhang, self.rigging, self.dc,
        )  # fmt: skip


@record
class Stairs(Record):
    """Stairs, a ramp or a ladder between two heights."""

    bottom: float = field(default=0, metadata=COORDINATE)
    top: float = field(default=10, metadata=COORDINATE)
    ladder: bool = False
    """It is climbed, with no roll."""


@record
class Box(Record):
    """The smallest rectangle round a region's outline."""

    x: float = field(metadata=COORDINATE)
    """Of its centre."""
    y: float = field(metadata=COORDINATE)
    width: float = field(metadata=LENGTH)
    height: float = field(metadata=LENGTH)
    angle: float = field(default=0, metadata=within(0, 90))
    """Degrees by which it is turned clockwise."""
    filled: float = field(default=1, metadata=within(0, 1))
    """The share of it that the region covers."""


@record
class Flooring(Record):
    """How much of a Drop's outline the surfaces at one elevation cover."""

    elevation: float = field(metadata=COORDINATE)
    share: float = field(metadata=within(0, 1))


@record
class Region(Record):
    """One active behaviour of a region, or one surface. A null bottom or top is unbounded."""

    name: str = ""
    bottom: float | None = field(default=None, metadata=COORDINATE)
    top: float | None = field(default=None, metadata=COORDINATE)
    levels: tuple[str, ...] = ()
    """Empty means every level."""
    passage: Passage | None = None
    climb: Face | None = None
    drop: Drop | None = None
    safe: bool = False
    """A Safe descent or Change Level region."""
    floor: float | None = field(default=None, metadata=COORDINATE)
    """The elevation of a surface that blocks movement."""
    floored: tuple[Flooring, ...] = ()
    """For a Drop, the surfaces that overlap it."""
    high_ground: Face | None = None
    """A hill or roof: its `top` is its floor, and the rest describes its sides. They start from the ground round it."""
    hollow: bool = False
    """There are rooms under the high ground, so it is not rock."""
    stairs: Stairs | None = None
    top_side: Literal["", "north", "east", "south", "west", "none"] = ""
    """Of a Climb or Stairs. When it is empty, High ground beside it or the first token to come to it shows which side
    is the top. A Climb with "none" stands alone, like a tree."""
    box: Box | None = None
    gm_only: bool = False
    """Its visibility is for GMs only."""

    @property
    def public_name(self) -> str:
        """Its name, for a card or dialog that players may read."""
        return "" if self.gm_only else self.name

    @property
    def steps(self) -> Stairs | None:
        """Its Stairs, if they are walked and not climbed."""
        return self.stairs if self.stairs and not self.stairs.ladder else None

    @property
    def solid(self) -> bool:
        """Its edge is a wall of rock, unlike a Climb's strip, which has room to stand on."""
        return bool(self.high_ground or self.drop or self.steps)


@record
class Level(Record):
    """A level of a scene."""

    id: str
    bottom: float | None = field(default=None, metadata=COORDINATE)
    top: float | None = field(default=None, metadata=COORDINATE)
    floored: bool = False
    """Its floor is drawn as surfaces, so where there is none it is open to the level below."""
