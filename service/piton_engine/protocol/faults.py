"""The protocol's own errors, and how every error goes on the wire."""

from typing import Literal

from piton_engine.version import PROTOCOL
from piton_rules.model.record import Record, record
from piton_rules.text.errors import BadInputError, PitonError
from piton_rules.text.messages import _

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
UNKNOWN_METHOD = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
WRONG_KEY = -32001
WRONG_VERSION = -32002
REFUSED = -32003
PAST_LIMIT = -32004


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


class WrongKeyError(PitonError):
    """The connection has not shown the key."""


class VersionError(PitonError):
    """The other side, or what it stored, is of another version."""


class LimitError(BadInputError):
    """A message is too big, too deep or one too many."""


class FrameError(BadInputError):
    """A message breaks the contract."""

    def __init__(self, code: int, field: str, problem: str) -> None:
        super().__init__(field, problem)
        self.code = code


def fault_for(error: Exception) -> Fault:
    """The JSON-RPC error that stands for an exception."""
    match error:
        case WrongKeyError():
            code, cause = WRONG_KEY, Cause("wrong_key")
        case VersionError():
            code, cause = WRONG_VERSION, Cause("version", protocol=PROTOCOL)
        case LimitError():
            code, cause = PAST_LIMIT, Cause("limit", error.field)
        case FrameError():
            code, cause = error.code, Cause("bad_input", error.field)
        case BadInputError():
            code, cause = INVALID_PARAMS, Cause("bad_input", error.field)
        case PitonError():
            code, cause = REFUSED, Cause("refused")
        case _:
            message = _("Piton hit a bug, and nothing was changed. The window that runs the service has the details.")
            return Fault(INTERNAL_ERROR, message, Cause("refused"))
    return Fault(code, str(error), cause)
