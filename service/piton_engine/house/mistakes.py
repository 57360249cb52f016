"""How a mistake in house rules is told, and the limits past which they are refused."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from piton_engine.house.overlay import KeyPath
from piton_rules.limits import MAX_DEPTH
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known

# House rules travel inside messages, which have their own limit of 1 MiB, and are checked at every hello.
MAX_STORED_BYTES = 2**18
MAX_VALUES = 5_000
MAX_NAME = 60
MAX_ENTRIES = 200
MAX_TERRAINS = 12
MAX_PACES = 8
# Modifiers, tools or traits. It leaves room, in one roll's limit of modifiers, for those that players add.
MAX_TICKS = 30
MAX_ROW_STEPS = 40
MAX_ROW_NESTING = 6
MAX_ROW_DICE = 100


def path_text(place: KeyPath) -> str:
    """A place as TOML spells it, with list positions counted from 1."""
    text = ""
    for key in place:
        if isinstance(key, int):
            text += f"[{key + 1}]"
        else:
            text += f".{key}" if re.fullmatch(r"[\w-]{1,100}", key) else f'."{key[:100]}"'
    return text.removeprefix(".")


class PackError(BadInputError):
    """A mistake at one place in the pack."""

    def __init__(self, place: KeyPath, problem: str) -> None:
        super().__init__(path_text(place) or N_("house rules"), problem)
        self.place = place


def too_deep() -> PackError:
    """The error for house rules that are nested too deeply."""
    return PackError((), _("nested past the limit of {limit} levels", limit=MAX_DEPTH))


def too_many() -> PackError:
    """The error for house rules that hold too much."""
    return PackError((), _("past the limit of {limit:,} values", limit=MAX_VALUES))


@contextmanager
def errors_at(place: KeyPath) -> Iterator[None]:
    """Report whatever the rules' own parsers refuse inside this block as a mistake at one place."""
    try:
        yield
    except BadInputError as error:
        raise PackError(place, error.problem) from None


def one_of(text: str, names: Collection[str], place: KeyPath) -> str:
    """The name that was meant, or a mistake that suggests the nearest."""
    with errors_at(place):
        return known(text, names, "")


def require(holds: object, place: KeyPath, problem: str) -> None:
    """Refuse the pack unless something holds."""
    if not holds:
        raise PackError(place, problem)
