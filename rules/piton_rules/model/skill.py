"""The numbers of the skill rules, which climb and squeeze by a game's own checks, and what they store."""

from dataclasses import field
from typing import Literal

from piton_rules.limits import MAX_FEET, MAX_SCORE
from piton_rules.model.character import CheckName
from piton_rules.model.place import SCORE
from piton_rules.model.record import Record, at_most, record, within

DC = within(0, MAX_SCORE)
FEET = within(0, MAX_FEET)
LONGEST_RUN = 200
"""One press makes at most this many checks for one token."""
SHARE = within(0, 10)


@record
class Degrees(Record):
    """How a check's total is graded against its DC."""

    critical_by: int = field(default=0, metadata=within(0, 100))
    """Beating the DC by this much is a critical success. With 0, nothing is."""
    fumble_by: int = field(default=0, metadata=within(0, 100))
    """Missing it by this much is a critical failure. With 0, nothing is."""
    naturals: bool = False
    """A 20 on the die makes the result one step better, and a 1 one step worse."""


@record
class AngleDCs(Record):
    """The DCs of one angle. 0 means no check. Of a rope, handholds and slickness, the first that is there counts."""

    plain: int = field(metadata=DC)
    rope: int = field(metadata=DC)
    handholds: int = field(metadata=DC)
    slick: int = field(metadata=DC)
    climb_speed: bool = False
    """A creature with a climb speed needs no check."""


@record
class NamedDC(Record):
    """A kind of surface, whose name a GM may type in place of a DC."""

    label: str
    dc: int = field(metadata=DC)


@record
class SkillClimbing(Record):
    """How a game climbs. A success covers `feet`, a share of the climber's speed, and a bonus for the fast."""

    check: CheckName
    checks_a_round: int = field(metadata=within(1, 10))
    hands: int = field(metadata=within(0, 2))
    """Free hands that it takes."""
    feet: float = field(metadata=FEET)
    critical_feet: float = field(metadata=FEET)
    """In place of `feet`, on a critical success."""
    speed_share: float = field(metadata=SHARE)
    fast_feet: float = field(metadata=FEET)
    """Added for each whole `fast_step` by which the speed is above `fast_above`."""
    fast_step: float = field(metadata=within(1, MAX_FEET))
    fast_above: float = field(metadata=FEET)
    angles: dict[str, AngleDCs]
    surfaces: dict[str, NamedDC]


@record
class SizeDC(Record):
    """The DC of one size of passage. 0 means no check."""

    dc: int = field(metadata=DC)


@record
class SkillSqueezing(Record):
    """How a game squeezes. One success covers a passage, at so many feet a minute plus a share of the speed."""

    check: CheckName
    rounds: int = field(metadata=within(1, 1000))
    """What a check that gets nowhere takes."""
    feet_a_minute: float = field(metadata=FEET)
    critical_feet_a_minute: float = field(metadata=FEET)
    speed_share: float = field(metadata=SHARE)
    crawl_share: float = field(metadata=within(0.01, 10))
    """The share of the speed where no check is needed."""
    retry: bool
    """Somebody who is stuck may check again, and is free unless that is another critical failure."""
    sizes: dict[str, SizeDC]


@record
class SkillJumping(Record):
    """How far a game jumps. With no check it is `leap` feet, and `str_share` of the Strength score."""

    check: CheckName
    run: float = field(metadata=FEET)
    """The run-up that a jump needs."""
    str_share: float = field(metadata=SHARE)
    standing_share: float = field(metadata=within(0, 1))
    """What is left of the distance with no run-up."""
    leap: float = field(metadata=FEET)
    fast_leap: float = field(metadata=FEET)
    """In place of `leap`, with a speed of `fast_speed` or more."""
    fast_speed: float = field(metadata=FEET)
    dc: int = field(metadata=DC)
    """A success goes as many feet as the total, up to the speed. With 0, no check takes a jump further."""
    round_to: float = field(metadata=within(1, MAX_FEET))


@record
class GameRules(Record):
    """One game's own rules. A modifier changes the DC, so that it also counts when the game system rolls."""

    label: str
    speed: float = field(metadata=within(1, MAX_FEET))
    """For a sheet that gives none."""
    helped: int = field(metadata=SCORE)
    darkness: int = field(metadata=SCORE)
    carrying: int = field(metadata=SCORE)
    point: int = field(metadata=SCORE)
    """What each -1 of any other standing modifier adds."""
    save_dc: int = field(metadata=DC)
    """For holding on, holding a rope and getting out of the way."""
    strength: CheckName
    """What is rolled where the rules call for a STR save."""
    prone_falls: bool
    """A climber who is knocked prone falls, with no save."""
    degrees: Degrees
    climb: SkillClimbing
    squeeze: SkillSqueezing
    jump: SkillJumping


@record
class SkillRules(Record):
    """The rules of each game that Piton knows."""

    game: Literal["", "dnd5e", "pf2e"]
    """Whose rules are played. Empty means the world's game system if it is one of these, and otherwise the first."""
    dnd5e: GameRules
    pf2e: GameRules

    @property
    def games(self) -> dict[str, GameRules]:
        """By the id of the game system."""
        return {"dnd5e": self.dnd5e, "pf2e": self.pf2e}

    @property
    def played(self) -> GameRules:
        return self.games.get(self.game, self.dnd5e)


@record
class Run(Record):
    """The checks that one press has made for a token so far. When the game system rolls, each is an action."""

    began: str
    """The action that made the first."""
    dc: int = field(metadata=DC)
    totals: tuple[int, ...] = field(default=(), metadata=at_most(LONGEST_RUN))
    feet: float = field(default=0, metadata=FEET)


@record
class SkillTrip(Record):
    """A trip under the skill rules."""

    seconds: float = field(default=0, metadata=within(0, 1e15))
    """The time that it has taken so far."""
    beaten: int = field(default=0, metadata=DC)
    """In a passage, the DC of the check that succeeded. It covers the rest of the way, unless that gets harder."""
    critical: bool = False
    """That check was a critical success."""
    stowed: bool = False
    """What was in hand has been put away for this climb."""
    run: Run | None = None
