"""The service's own errors, and how every error goes on the wire."""

from piton_engine.protocol.messages import Cause, Fault
from piton_engine.version import PROTOCOL
from piton_rules.text.errors import BadInputError, PitonError
from piton_service.server.limits import LimitError

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
UNKNOWN_METHOD = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
WRONG_KEY = -32001
WRONG_VERSION = -32002
REFUSED = -32003
PAST_LIMIT = -32004


class WrongKeyError(PitonError):
    """The connection has not shown the key."""


class VersionError(PitonError):
    """The other side, or what it stored, is of another version."""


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
            message = "Piton hit a bug, and nothing was changed. The window that runs the service has the details."
            return Fault(INTERNAL_ERROR, message, Cause("refused"))
    return Fault(code, str(error), cause)
