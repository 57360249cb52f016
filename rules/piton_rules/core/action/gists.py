"""What a sentence gives to its character's lead: the one line that a card shows of them until it is unfolded."""

from enum import IntEnum
from typing import NamedTuple


class Rank(IntEnum):
    """When a card is short of room, the lowest are the first to be left in the fold."""

    COLOUR = 0
    """Words that change nothing."""
    PLAIN = 1
    SETBACK = 2
    PLACE = 3
    """Where the character has got to."""
    HARM = 4
    """A change to a sheet or a route. A lead says so when it has no room for one."""
    GRAVE = 5
    """Damage, a fall or death."""
    NOTICE = 6
    """Something for the GM to act on. It is never folded."""


class Gist(NamedTuple):
    """With its defaults, a sentence leads as it was said, and is ranked by its tone and stress."""

    rank: Rank | None = None
    short: str = ""
    """The same in fewer words, for a crowded card."""
    topic: str = ""
    """It takes the place of the character's last gist on this topic."""
    text: str = ""
    """What to lead with, if not the sentence itself."""


AS_SAID = Gist()
COLOUR = Gist(Rank.COLOUR)
GRAVE = Gist(Rank.GRAVE)


def place(short: str = "") -> Gist:
    return Gist(Rank.PLACE, short, "place")
