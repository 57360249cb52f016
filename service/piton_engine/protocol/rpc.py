"""What a method is, and what it may know of its connection."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from piton_rules.model.pack import Pack

if TYPE_CHECKING:
    from piton_engine.sheets.profile import Profile

P = TypeVar("P")
R = TypeVar("R")


@dataclass(slots=True)
class Session:
    """What the latest hello chose."""

    pack: Pack
    profile: "Profile"
    system: str = ""
    chosen: str = ""
    """A hash of the game system, rule set, house rules and mapping."""


@dataclass(frozen=True, slots=True)
class Method(Generic[P, R]):
    """A JSON-RPC method. Its handler's docstring describes it in the schemas and the manual."""

    name: str
    params: type[P]
    result: type[R]
    handler: Callable[[Session, P], R]
    example: P | dict[str, Any]
    """Parameters that work with the core pack and dnd5e. The result's example is whatever the handler makes of them."""
    quick: Callable[[Session, P], bool] = lambda session, params: False
    """Whether a call is sure to take only moments. Any other runs on a worker thread."""
    for_players: bool = False
    """Whether the referee passes a player's call of it on. The others are for a GM."""
    prepare: Callable[[Session, P], P] = lambda session, params: params
    """A short step straight after parsing, which may spare the handler some work."""
