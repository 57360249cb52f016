"""The limits at the service's door."""

from time import monotonic

from piton_rules.limits import MAX_BYTES, MAX_DEPTH
from piton_rules.text.errors import BadInputError

# The parser cannot yield while it builds these. A real message meets the limit on size long before this one.
MAX_CONTAINERS = 80_000
RATE = 200
BURST_SECONDS = 2.5
HELLO_SECONDS = 5.0
# Past this size a message is not even read, so the socket closes with code 1009 in place of an explanation.
MAX_READ_BYTES = 4 * MAX_BYTES
MAX_UNREAD_BYTES = 2 * MAX_BYTES

_BRACKETS = bytes.maketrans(b"{}", b"[]")
_OTHERS = bytes(set(range(256)) - set(b'{}[]"'))


class LimitError(BadInputError):
    """A message is too big, too deep or one too many."""


def check_shape(data: bytes) -> None:
    """Refuse JSON that is too big, too deep or too crowded, without parsing it."""
    if len(data) > MAX_BYTES:
        raise LimitError("message", f"{len(data):,} bytes is past the limit of 1 MiB")
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = b"".join(data.translate(_BRACKETS, _OTHERS).replace(b'""', b"").split(b'"')[::2])
    containers = brackets.count(b"[")
    for _ in range(MAX_DEPTH):
        outer = brackets.replace(b"[]", b"")
        if len(outer) == len(brackets):
            break
        brackets = outer
    if b"[]" in brackets or len(brackets) > MAX_DEPTH:
        raise LimitError("message", f"its nesting is past the limit of {MAX_DEPTH} levels")
    if containers > MAX_CONTAINERS:
        raise LimitError("message", f"{containers:,} lists and objects is past the limit of {MAX_CONTAINERS:,}")


class Allowance:
    """One connection's share of requests: a token bucket."""

    __slots__ = ("_left", "_rate", "_since")

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._left = rate * BURST_SECONDS
        self._since = monotonic()

    def spend(self) -> None:
        """Count a request, or refuse it."""
        now = monotonic()
        burst = self._rate * BURST_SECONDS
        self._left = min(burst, self._left + (now - self._since) * self._rate)
        self._since = now
        if self._left < 1:
            raise LimitError("requests", f"past the limit of {self._rate:,} a second (bursts of {burst:,.0f})")
        self._left -= 1
