"""Turns a message's bytes into a typed call, and a result or an error into bytes."""

import json
from contextlib import suppress
from functools import cache, reduce
from operator import or_
from time import sleep
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema, from_json, to_json

from piton_engine.methods import METHODS, request_frame
from piton_engine.play_methods import HELLO, check_format, check_protocol, set_aside
from piton_engine.protocol import faults
from piton_engine.protocol.faults import FrameError
from piton_engine.protocol.messages import Failure
from piton_engine.protocol.rpc import Method
from piton_service.server.limits import check_shape

SMALL_BYTES = 2**15
MOST_ERRORS = 5_000
PAUSE_SECONDS = 0.005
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


def read_call(data: bytes) -> Call:
    """Parse a message, or raise an error that names the field at fault."""
    check_shape(data)
    validator = _ADAPTER.validator if len(data) <= SMALL_BYTES else _polite_validator()
    try:
        frame = validator.validate_json(data)
    except ValidationError:
        pass
    else:
        return Call(frame.id, METHODS[frame.method], frame.params)
    _give_way(data)
    try:
        # The hooks are Python code, which lets other threads run during a long parse.
        document = json.loads(data.decode(), parse_float=_number, object_hook=lambda members: members)
    except ValueError as error:
        raise FrameError(faults.PARSE_ERROR, "message", f"is not JSON ({error})") from None
    _give_way(data)
    return _second_look(document)


def _give_way(data: bytes) -> None:
    """A parser cannot be interrupted, so between two passes over a big message let the other tables catch up."""
    if len(data) > SMALL_BYTES:
        sleep(PAUSE_SECONDS)


def _number(text: str) -> float:
    """JSON Schema counts 1.0 as an integer."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _second_look(document: Any) -> Call:
    """Accept what the schema does and the strict parser does not, or else say what is wrong."""
    if not isinstance(document, dict):
        raise FrameError(faults.INVALID_REQUEST, "message", "must be one JSON-RPC request object")
    name = document.get("method")
    if not isinstance(name, str) or name not in METHODS:
        code = faults.UNKNOWN_METHOD if isinstance(name, str) else faults.INVALID_REQUEST
        raise FrameError(code, "method", f"must be one of {', '.join(METHODS)}")
    # A later version's new fields are no mistake, so the version is judged before them.
    match document:
        case {"method": HELLO.name, "params": {"protocol": int(protocol)}}:
            check_protocol(protocol)
        case {"params": {"situation": {"state": {"format": int(stored)}}}}:
            check_format(stored)
    # A browser sends half an emoji as a lone surrogate, which UTF-8 cannot hold.
    data = "".join(json.JSONEncoder(ensure_ascii=False).iterencode(document)).encode(errors="replace")
    try:
        frame = _polite_validator().validate_json(data)
    except ValidationError as refusal:
        _give_way(data)
        error = _explained(name, document, refusal)
    else:
        return Call(frame.id, METHODS[name], frame.params)
    match error.field.split("."):
        case ["params", "house" | "mapping" as part, *_] if name == HELLO.name:
            del document["params"][part]
            call = _second_look(document)
            return call._replace(problems=(set_aside(part, error), *call.problems))
    raise error


def _explained(name: str, document: Any, refusal: ValidationError) -> FrameError:
    from piton_service.contracts import explain  # jsonschema is slow to import, and only a refusal needs it.

    if refusal.error_count() > MOST_ERRORS:
        return FrameError(faults.INVALID_PARAMS, "message", "has thousands of fields that are not known")
    first = refusal.errors(include_url=False, include_input=False, include_context=False)[0]
    place, problem = explain(f"{name}.request", document, first["loc"][1:]) or (first["loc"][1:], first["msg"])
    field = ".".join([str(step)[:100] for step in place]) or "message"
    return FrameError(faults.INVALID_PARAMS if place[:1] == ("params",) else faults.INVALID_REQUEST, field, problem)


@cache
def _polite_validator() -> SchemaValidator:
    """The same parser, for big messages. It stops at a list's first mistake, and lets other threads run meanwhile."""

    def polite(node: Any) -> Any:
        if isinstance(node, list):
            return [polite(part) for part in node]
        if not isinstance(node, dict):
            return node
        copy: Any = {key: polite(part) for key, part in node.items()}
        if copy.get("type") in ("tuple", "list", "dict"):
            copy["fail_fast"] = True
        if copy.get("type") == "dataclass":
            # Python changes threads only while it runs Python code.
            return core_schema.no_info_after_validator_function(lambda value: value, copy, ref=copy.pop("ref", None))
        return copy

    return SchemaValidator(polite(_ADAPTER.core_schema))


@cache
def _writer(result: type) -> TypeAdapter[Any]:
    return TypeAdapter(result)


def write_result(call: Call, result: object) -> bytes:
    """The answer to a call."""
    kind: type = call.method.result
    body = _writer(kind).serializer.to_json(result)
    return b'{"jsonrpc":"2.0","id":%b,"result":%b}' % (to_json(call.id), body)


def write_error(request: Id, error: Exception) -> bytes:
    """The answer to a message that has no result."""
    return _writer(Failure).dump_json(Failure("2.0", request, faults.fault_for(error)))


def id_of(data: bytes) -> Id:
    """The id of a message that was refused, as far as it can be read cheaply."""
    for part in (data[:SMALL_BYTES], data[:100], b"{" + data[data.rfind(b'"id"', -100) :][:100]):
        with suppress(ValueError):
            match from_json(part, allow_partial=True):
                case {"id": int(found) | str(found)} if not isinstance(found, bool):
                    return found
    return None
