"""A route in profile. Heights are in hundredths of the way from its foot to its top, and places along a passage or a
way across in hundredths from its western end."""

from typing import Literal

from piton_rules.model.place import Landing
from piton_rules.model.record import Record, record

Shape = Literal[
    "face", "shaft", "trap", "pillar", "hollow", "ladder", "stairs", "creature", "traverse", "ceiling", "gap", "chasm",
    "passage", "safe", "flat",
]  # fmt: skip
Stance = Literal["on", "foot", "top", "left", "right"]


@record
class Plunge(Record):
    """A fall that somebody would take, or has just taken."""

    label: str
    start: int
    end: int = 0
    """Below 0, it goes on past the foot."""
    held: bool = False
    """A rope stops it."""


@record
class Figure(Record):
    """A token in a side view."""

    token: str
    text: str
    """Its part of the text alternative."""
    stance: Stance = "on"
    """On the route, or on the ground at one of its ends."""
    at: int = 0
    state: Literal["", "stuck", "hanging", "falling", "fallen"] = ""
    label: str = ""
    """A word to draw beside it."""
    fall: Plunge | None = None
    belayer: str = ""
    """The figure that holds its rope."""
    westward: bool = False
    hidden: bool = False
    """Players are not shown it."""
    moment: str = ""
    """That of the fall, for somebody who is falling."""


@record
class Mark(Record):
    """An elevation that is written on a side view."""

    label: str
    at: int = 0
    odd: bool = False
    """It does not meet the route where it should."""


@record
class SideView(Record):
    """What to draw of one route."""

    text: str
    """The text alternative, which each figure's goes on with."""
    shape: Shape = "face"
    """trap: a shaft with its cover on. hollow: a roof over rooms. chasm: a gap whose depth is not known.
    flat: a lake, or heights that leave nothing to climb."""
    route: str = ""
    angle: int = 90
    """Degrees from level. Above 90 it overhangs."""
    marks: tuple[Mark, ...] = ()
    label: str = ""
    """The length of a passage, a way across or a jump. A passage of unknown length has its size."""
    figures: tuple[Figure, ...] = ()
    """In marching order."""
    falling: tuple[Figure, ...] = ()
    """Each is drawn in place of its token's figure for as long as a question holds its fall."""
    rope: int = 0
    """How far down from the top a fixed rope reaches."""
    pitons: tuple[int, ...] = ()
    planned: tuple[int, ...] = ()
    """Pitons that are still to be driven."""
    landing: Landing = "hard"
    """A flooded passage has "water"."""
    bore: int = 0
    """How open a passage is, in hundredths of one that needs no roll."""
    rubble: bool = False
    body: str = ""
    """The token that is being climbed."""
    fall: Plunge | None = None
    """The longest that there is to take, where nobody is on the route to take it."""
    person: int = 0
    """The height of somebody six feet tall, to give the scale."""
    secret: bool = False
    """For GMs only."""
