"""The parameters and results of the socket's methods."""

from dataclasses import field
from typing import Literal

from piton_engine.house.model import HouseRules
from piton_engine.sheets.model import Mapping, Reading, Sheet
from piton_rules.model.forms import Action, Offer
from piton_rules.model.outcome import DiceSource
from piton_rules.model.record import Record, record
from piton_rules.model.situation import Situation


@record
class Hello(Record):
    """Opens a connection. Sending it again changes the connection's house rules or mapping."""

    protocol: int
    key: str
    system: str = ""
    """The game system's id."""
    house: HouseRules | None = None
    mapping: Mapping | None = None
    """The GM's own map of the sheet, which replaces the game system's profile."""


@record
class Welcome(Record):
    """The answer to hello."""

    protocol: int
    version: str
    reading: Reading
    problems: tuple[str, ...] = ()
    """Why the house rules or the mapping were set aside, if they were."""


@record
class Request(Record):
    """The parameters of `act` and `offer`."""

    situation: Situation
    action: Action
    sheets: dict[str, Sheet] = field(default_factory=dict)
    """Keyed by token."""
    dice: DiceSource = field(default_factory=DiceSource)


@record
class Offered(Record):
    """The answer to `offer`: a form, or the sheets that must be sent first."""

    offer: Offer | None = None
    need_sheets: tuple[str, ...] = ()


@record
class Nothing(Record):
    """No parameters, or no result."""


@record
class Cause(Record):
    """What went wrong, for programs."""

    kind: Literal["wrong_key", "version", "bad_input", "refused", "limit"]
    field: str = ""
    """bad_input, limit: the value at fault."""
    protocol: int = 0
    """version: the protocol that the service speaks."""


@record
class Fault(Record):
    """A JSON-RPC error."""

    code: int
    message: str
    """Fit to show a GM."""
    data: Cause


@record
class Failure(Record):
    """The answer to any message that has no result."""

    jsonrpc: Literal["2.0"]
    id: int | str | None
    """Null where the message's own could not be read."""
    error: Fault
