"""Every method, and the JSON-RPC frames that carry it. To add one, list it in the METHODS of its own package."""

from dataclasses import field, fields, make_dataclass
from typing import Any, Literal

from piton_engine import play_methods
from piton_engine.house import methods as house
from piton_engine.planner import methods as planner
from piton_engine.protocol.rpc import Method
from piton_engine.sheets import methods as sheets
from piton_rules.model.record import Record

METHODS: dict[str, Method[Any, Any]] = {
    method.name: method
    for method in (
        *play_methods.METHODS,
        *house.METHODS,
        *sheets.METHODS,
        *planner.METHODS,
    )
}
_ENVELOPE: list[Any] = [("jsonrpc", Literal["2.0"]), ("id", int | str)]


def _frame(method: Method[Any, Any], suffix: str, *members: Any) -> type:
    name = "".join(filter(str.isalnum, method.name.title())) + suffix
    return make_dataclass(name, [*_ENVELOPE, *members], bases=(Record,), slots=True)


def request_frame(method: Method[Any, Any]) -> type:
    """The type of a whole message that calls a method."""
    params = field() if fields(method.params) else field(default_factory=method.params)
    return _frame(method, "Call", ("method", Literal[method.name]), ("params", method.params, params))


def response_frame(method: Method[Any, Any]) -> type:
    """The type of a whole message that carries a method's result."""
    return _frame(method, "Reply", ("result", method.result))
