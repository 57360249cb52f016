"""The shape of a profile: the data, in systems/*.toml, that says how one game system's sheets are read."""

from dataclasses import field
from typing import Literal

from piton_engine.sheets.model import DamageCall, Paths, Pool, RollCall
from piton_rules.model.character import CheckName, Posture, Stat
from piton_rules.model.forms import Value
from piton_rules.model.record import Record, record

Fact = Literal["climb", "ceilings", "fly", "hover", "darkvision", "truesight", "blindsight", "blind", "one_handed"]


@record
class Clue(Record):
    """One way to tell that a fact is true of an actor, or of one of its items.

    In `where` and `unless`, true or false asks whether a value is set, a number is the least that it may be, and text
    is a regular expression that ignores letter case. Text such as "@backpack" stands for an entry of `words`.
    "^false$" tells a value that is false from one that is missing.
    """

    items: tuple[str, ...] = ()
    """The types of item to look at. With none, the clue is about the actor's own fields."""
    actors: tuple[str, ...] = ()
    """The types of actor that it is for. With none, all."""
    where: dict[str, Value] = field(default_factory=dict)
    """All must hold."""
    unless: dict[str, Value] = field(default_factory=dict)
    """None may hold."""
    label: str = ""
    """What to call the thing that was found, in place of the item's name."""


@record
class Check(Record):
    """One of the game's skills or saves. It has a bonus, which meets a DC, or else a target of its own."""

    roll: str = ""
    """The entry of `rolls` that makes it. With none, Piton rolls."""
    key: str = ""
    """The game system's name for it, which takes the place of `$key` in the call and in the paths here."""
    bonus: Paths = ()
    plus: Paths = ()
    """Each of these that holds a number is added to the bonus."""
    target: Paths = ()
    """A target of 0 has not been filled in."""
    label: str = ""
    """What to call a check that has a target."""
    faces: int = 20
    formula: Paths = ()
    """Where the sheet names the die, such as "1d100", in place of `faces`."""
    under: bool = False
    needs: dict[str, Value] = field(default_factory=dict)
    """What must hold of the actor's fields, as in a clue's `where`."""


@record
class MoraleCheck(Record):
    """How the game checks an NPC's morale."""

    fields: tuple[str, ...] = ()
    """The first of these that holds a usable number counts. A check's number is the field `<name>_check`."""
    count: int = 2
    faces: int = 6
    dc: int = 0
    """With a DC, the number is a bonus to the dice. With none, it is a score that they must not exceed."""
    fearless: tuple[Clue, ...] = ()
    """Signs of one who never checks."""


@record
class Spec(Record):
    """A profile. It is laid over generic.toml: tables are merged, lists are joined, and anything else is replaced."""

    title: str
    aliases: tuple[str, ...] = ()
    called: tuple[str, ...] = ()
    """What a GM may type for it in a feature, besides its id and its title."""
    shapes: tuple[Paths, ...] = ()
    """An export that names no system belongs to this one if it has every path of one of these lists."""
    objects: tuple[str, ...] = ()
    """The types of actor that are not creatures."""

    fields: dict[str, Paths] = field(default_factory=dict)
    """The actor's values. The reader knows each ability (str), its bonus (str_bonus), hp_max, hover, units, size,
    skill, free_hands and pile. Any other name is for the lists and clues below."""
    columns: dict[str, Paths] = field(default_factory=dict)
    """An item's values. The reader knows id, name, quantity, container, hands and lit. For an effect, `_item` is
    the item that it comes from."""
    words: dict[str, str] = field(default_factory=dict)

    borrowed: dict[Stat, str] = field(default_factory=dict)
    """The field that stands in for a score that the game does not have."""
    blank_scores: bool = False
    """A score of 0 has not been filled in."""
    bonus_worth: int = 2
    """A bonus with no score stands for 10 + this many times itself."""
    bonus_steps: tuple[tuple[int, int], ...] = ()
    """Each bonus after the lowest score that earns it. With none, it is half of what the score is over 10."""
    has_bonuses: bool = True
    skill_needs_training: bool = False
    """The skill field means nothing on the sheet of somebody untrained."""

    checks: dict[CheckName, Check] = field(default_factory=dict)
    rolls: dict[str, RollCall] = field(default_factory=dict)
    morale: MoraleCheck = field(default_factory=MoraleCheck)
    inspiration: str = ""
    degree_steps: int = 0

    walk_speeds: tuple[str, ...] = ()
    """Fields, of which the first above 0 counts. Later ones hold the speed from before a condition took it away."""
    climb_speeds: tuple[str, ...] = ()
    fly_speeds: tuple[str, ...] = ()
    speed_notes: tuple[str, ...] = ()
    """Fields of free text, such as "10 Fly 60"."""
    rounds_per_speed: int = 1
    """A speed on the sheet is this many times what is covered in a round."""
    ranges: dict[str, float] = field(default_factory=dict)
    """Speeds that are words, in feet."""
    sizes: dict[str, int] = field(default_factory=dict)

    heavy_armor: tuple[Clue, ...] = ()
    backpack: tuple[Clue, ...] = ()
    holding: tuple[Clue, ...] = ()
    trained: tuple[Clue, ...] = ()
    shield: tuple[Clue, ...] = ()
    """A shield that is ready. It counts as in hand during a fight."""
    facts: dict[Fact, tuple[Clue, ...]] = field(default_factory=dict)
    """Senses and ways of getting about. The first clue that fits is shown as the evidence."""
    unspent: tuple[Clue, ...] = ()
    """Effects that the game system applies too soon, such as that of a potion still in its bottle. Each is ignored,
    and so is any field of the actor that has the name of a column in which the effect has a value."""
    handless: tuple[Clue, ...] = ()
    features: dict[str, tuple[Clue, ...]] = field(default_factory=dict)
    """Other ways to have one of the pack's features than by an item or effect of its name."""
    dormant: tuple[Clue, ...] = ()
    """Items that give no feature as they are, such as a ring that is not worn."""
    gear: tuple[Clue, ...] = ()
    """Items that could be lost."""
    ready: tuple[Clue, ...] = ()
    """Items that may well be in hand, and so cannot drop out of a pack."""

    postures: dict[str, Posture] = field(default_factory=dict)
    """What each status means."""
    implied: dict[Posture, tuple[Clue, ...]] = field(default_factory=dict)
    """Conditions that are on the sheet with no status, such as a speed of 0."""
    statuses: dict[str, str] = field(default_factory=dict)
    side_effects: dict[str, tuple[str, ...]] = field(default_factory=dict)
    status_items: bool = False
    pools: tuple[Pool, ...] = ()
    damage_call: DamageCall = "none"
    own_falls: bool = False
