"""The limits on a message, checked before it is parsed."""

from piton_engine.protocol.faults import LimitError
from piton_rules.limits import MAX_BYTES, MAX_DEPTH
from piton_rules.text.messages import _

# Up to this size, a message is parsed in moments whatever it holds.
SMALL_BYTES = 2**15
# The parser cannot yield while it builds these. A real message meets the limit on size long before this one.
MAX_CONTAINERS = 80_000

_BRACKETS = bytes.maketrans(b"{}", b"[]")
_OTHERS = bytes(set(range(256)) - set(b'{}[]"'))


def check_shape(data: bytes) -> None:
    """Refuse JSON that is too big, too deep or too crowded, without parsing it."""
    if len(data) > MAX_BYTES:
        raise LimitError("message", _("{size:,} bytes is past the limit of 1 MiB", size=len(data)))
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = b"".join(data.translate(_BRACKETS, _OTHERS).replace(b'""', b"").split(b'"')[::2])
    containers = brackets.count(b"[")
    for _level in range(MAX_DEPTH):
        outer = brackets.replace(b"[]", b"")
        if len(outer) == len(brackets):
            break
        brackets = outer
    if b"[]" in brackets or len(brackets) > MAX_DEPTH:
        raise LimitError("message", _("its nesting is past the limit of {limit} levels", limit=MAX_DEPTH))
    if containers > MAX_CONTAINERS:
        problem = _("{size:,} lists and objects is past the limit of {limit:,}", size=containers, limit=MAX_CONTAINERS)
        raise LimitError("message", problem)
