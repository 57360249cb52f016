"""A character sheet as the rules see it, whatever game system it came from."""

from collections.abc import Sequence
from dataclasses import field
from typing import Literal

from piton_rules.model.features import Owned
from piton_rules.model.progress import ClimberForm
from piton_rules.model.record import Record, record, within

Stat = Literal["con", "str", "dex", "int", "wis", "cha"]
STATS: tuple[Stat, ...] = ("con", "str", "dex", "int", "wis", "cha")
HANDS = 2
CheckName = Literal["athletics", "acrobatics", "climbing", "con", "str", "dex", "int", "wis", "cha"]
"""A skill, or the save that goes with a score. Climbing is a skill that few have, such as a thief's."""
Posture = Literal["flying", "hovering", "burrowing", "out", "held", "dead", "stunned", "stopped", "blind"]
"""What a status means. The stunned cannot act and the stopped have no speed, but neither loses hold."""


@record
class Gear(Record):
    """A carried, physical item that could be lost: never worn armour, a natural weapon or a full container."""

    id: str
    name: str
    held: bool = False
    count: int = 1
    lit: bool | None = None
    """Null where the game system does not say."""


@record
class Target(Record):
    """A save or skill whose number is on the sheet, as in old-school games. It has no DC, and passes or fails."""

    label: str
    number: int = field(metadata=within(1, 1000))
    faces: int = field(default=20, metadata=within(2, 1000))
    under: bool = False
    """The die must show the number or less. Otherwise it must show the number or more."""
    called: bool = False
    """The game system can be asked to roll it."""


@record
class Morale(Record):
    """The dice with which an NPC checks morale, and the number at which it holds."""

    count: int = field(metadata=within(1, 10))
    faces: int = field(metadata=within(2, 100))
    number: int = field(metadata=within(1, 1000))
    under: bool = True
    """It holds on the number or less. Otherwise it holds on the number or more."""
    bonus: int = field(default=0, metadata=within(-1000, 1000))


@record
class Character(Record):
    """The facts of one sheet. A text fact names its evidence, such as "Chain Mail", and is empty when false."""

    creature: bool = True
    scores: dict[Stat, int] = field(default_factory=lambda: dict.fromkeys(STATS, 10))
    assumed: tuple[Stat, ...] = STATS
    """The scores that are stand-ins for values that the sheet lacks."""
    bonuses: dict[Stat, int] = field(default_factory=dict)
    checks: dict[CheckName, int] = field(default_factory=dict)
    """What the sheet adds to the d20 for each check that the game system has."""
    targets: dict[CheckName, Target] = field(default_factory=dict)
    """The checks that the game makes against a number on the sheet instead."""
    degree_steps: int = field(default=0, metadata=within(0, 100))
    """The margin that makes a check critical, in a game that has degrees of success."""
    morale: Morale | None = None
    heavy_armor: str = ""
    backpack: str = ""
    holding: str = ""
    trained: str = ""
    size: int = 0
    """Steps above human-sized: -1 is Tiny, 0 Small or Medium, 1 Large."""
    speed: float | None = None
    """Feet in a combat round."""
    climb: bool = False
    ceilings: bool = False
    """It walks on overhangs and ceilings too."""
    darkvision: bool = False
    truesight: bool = False
    """It sees in magical darkness too."""
    blindsight: bool = False
    """It finds its holds without eyes."""
    blind: bool = False
    free_hands: int = HANDS
    shield: str = ""
    """A shield that is ready, in a game whose sheets do not say what is in hand."""
    one_handed: bool = False
    """One free hand is all that it needs to climb."""
    fly: bool = False
    hover: bool = False
    handless: bool = False
    """A beast, which needs a climb speed for anything steeper than a slope."""
    feather_fall: bool = False
    """Whether it has the feature `falls-like-a-feather`. It is kept apart, since people set it by hand."""
    features: dict[str, Owned] = field(default_factory=dict)
    """Keyed as in the pack."""
    evidence: dict[str, str] = field(default_factory=dict)
    """What on the sheet shows each fact that is only true or false, such as "Goggles of Night" for darkvision."""
    hp: int | None = None
    """Damage that it takes to reach 0, temporary hit points included."""
    postures: dict[str, Posture] = field(default_factory=dict)
    """What each of the actor's statuses means, for those that mean something to Piton."""
    gear: Sequence[Gear] = ()
    skill: int = 0
    """The game system's default for the climbing skill."""
    form: ClimberForm = field(default_factory=ClimberForm)
    approved: ClimberForm | None = None
    """The form as a GM last approved it, where a player has changed it since."""
    skill_fixed: bool = False
    """The GM has overridden the skill, so the form's does not count."""
