"""The service's limits on a connection. The engine has those on a message."""

from time import monotonic

from piton_rules.limits import MAX_BYTES

RATE = 200
BURST_SECONDS = 2.5
HELLO_SECONDS = 5.0
# Past this size a message is not even read, so the socket closes with code 1009 in place of an explanation.
MAX_READ_BYTES = 4 * MAX_BYTES
MAX_UNREAD_BYTES = 2 * MAX_BYTES


class Allowance:
    """One connection's share of requests: a token bucket."""

    __slots__ = ("_left", "_rate", "_since")

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._left = rate * BURST_SECONDS
        self._since = monotonic()

    def spend(self) -> bool:
        """Count a request, unless it is one too many."""
        now = monotonic()
        burst = self._rate * BURST_SECONDS
        self._left = min(burst, self._left + (now - self._since) * self._rate)
        self._since = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
