"""Turns a message's bytes into a typed call."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, from_json

from piton_engine.languages import catalogue
from piton_engine.methods import METHODS, request_frame
from piton_engine.play_methods import HELLO, check_format, check_protocol, set_aside
from piton_engine.protocol import faults
from piton_engine.protocol.faults import FrameError
from piton_engine.protocol.limits import SMALL_BYTES, check_shape
from piton_engine.protocol.rpc import Method
from piton_engine.protocol.validation import careful, explained
from piton_rules.text.messages import N_, _, listed, translated_by

Id = int | str | None
_FRAME: Any = Annotated[reduce(or_, map(request_frame, METHODS.values())), Field(discriminator="method")]
# Most values are ids that are never seen again, so only keys are worth caching.
_ADAPTER: TypeAdapter[Any] = TypeAdapter(_FRAME, config={"cache_strings": "keys"})


class Call(NamedTuple):
    """A message that keeps the contract."""

    id: Id
    method: Method[Any, Any]
    params: Any
    problems: tuple[str, ...] = ()
    """Why parts of a hello were dropped."""


@cache
def _careful_validator() -> SchemaValidator:
    return SchemaValidator(careful(_ADAPTER.core_schema))


def read_call(data: bytes, give_way: Callable[[], object] = lambda: None) -> Call:
    """Parse a message, or raise an error that names the field at fault. A sound message takes one pass."""
    if not (small := len(data) <= SMALL_BYTES):
        check_shape(data)
    try:
        frame = (_ADAPTER.validator if small else _careful_validator()).validate_json(data)
    except ValidationError:
        frame = None
    # An action has no free-form part, so a small one that keeps the contract is within every limit.
    if small and not (frame and frame.method == "act"):
        check_shape(data)
    if frame:
        return Call(frame.id, METHODS[frame.method], frame.params)
    give_way()
    try:
        # The hooks are Python code, which lets other threads run during a long parse.
        document = json.loads(data.decode(), parse_float=_number, object_hook=lambda members: members)
    except ValueError as error:
        raise FrameError(faults.PARSE_ERROR, N_("message"), _("is not JSON ({cause})", cause=error)) from None
    give_way()
    match document:
        case {"method": HELLO.name, "params": {"language": str(tag)}}:
            with translated_by(catalogue(tag)):
                return _read_leniently(document, give_way)
    return _read_leniently(document, give_way)


def _number(text: str) -> float:
    """JSON Schema counts 1.0 as an integer."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _read_leniently(document: Any, give_way: Callable[[], object]) -> Call:
    """Accept what the schema does and the strict parser does not, or else say what is wrong."""
    if not isinstance(document, dict):
        raise FrameError(faults.INVALID_REQUEST, "message", _("must be one JSON-RPC request object"))
    name = document.get("method")
    if not isinstance(name, str) or name not in METHODS:
        code = faults.UNKNOWN_METHOD if isinstance(name, str) else faults.INVALID_REQUEST
        raise FrameError(code, "method", _("must be one of {names}", names=listed(METHODS)))
    # A later version's new fields are no mistake, so the version is judged before them.
    match document:
        case {"method": HELLO.name, "params": {"protocol": int(protocol)}}:
            check_protocol(protocol)
        case {"params": {"situation": {"state": {"format": int(stored)}}}}:
            check_format(stored)
    # A browser sends half an emoji as a lone surrogate, which UTF-8 cannot hold.
    data = "".join(json.JSONEncoder(ensure_ascii=False).iterencode(document)).encode(errors="replace")
    try:
        frame = _careful_validator().validate_json(data)
        return Call(frame.id, METHODS[name], frame.params)
    except ValidationError as refusal:
        give_way()
        error = explained(refusal)
    match error.field.split("."):
        case ["params", "house" | "mapping" as part, *_rest] if name == HELLO.name:
            del document["params"][part]
            call = _read_leniently(document, give_way)
            return call._replace(problems=(set_aside(part, error), *call.problems))
    raise error


def id_of(data: bytes) -> Id:
    """The id of a message that was refused, as far as it can be read cheaply."""
    for part in (data[:SMALL_BYTES], data[:100], b"{" + data[data.rfind(b'"id"', -100) :][:100]):
        with suppress(ValueError):
            match from_json(part, allow_partial=True):
                case {"id": int(found) | str(found)} if not isinstance(found, bool):
                    return found
    return None
