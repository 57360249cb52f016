"""The manual's page on the protocol, from the schemas."""

import json

from piton_engine.methods import METHODS
from piton_engine.protocol import faults
from piton_engine.protocol.limits import MAX_CONTAINERS
from piton_engine.version import PROTOCOL
from piton_rules import limits as rules
from piton_rules.limits import MAX_BYTES, MAX_DEPTH
from piton_service.server import connection, limits
from tools.schemas import Schema

_CHIEF_TYPES = (
    "Hello",
    "Welcome",
    "Request",
    "Action",
    "DiceSource",
    "GameRoll",
    "CheckNeed",
    "Offered",
    "Offer",
    "Outcome",
)
_INTRODUCTION = f"""\
<!-- Generated from schemas/ by `make schemas`. Edit tools/protocol_page.py or the types instead. -->
# Protocol

The service speaks JSON-RPC 2.0 on a websocket at `/ws`. This is protocol version {PROTOCOL}.
Send one request a message, each with an id; there are no batches or notifications. Answers come in order.
The first request must be `hello`, within {limits.HELLO_SECONDS:g} seconds.

The service keeps nothing but a connection's game system, house rules and language. A request carries all the facts and
its dice, so it is always safe to send one again.

[schemas/](../schemas) is the contract, in JSON Schema 2020-12: one file for each request and response, each with an
example, and `state`, `pack`, `house` and `profile`. They share the definitions in `types.schema.json`. A request may
leave out any field that has a default, and a response has every field. Unknown fields are refused. The one exception
is a `house` or `mapping` in `hello` that cannot be read: it is set aside and reported, so that play goes on.

Over plain HTTP, and with no key, the service gives `/health` (name, version and protocol, readable from any page),
`/module.json`, `/module.zip`, `/modules/piton/`, `/practice/` and its home page.
"""
_ERRORS = f"""\
## Rolls made elsewhere

An outcome with `need_dice` or `need_check` has no effects. Send the same request again, with the faces added to
`dice.values`, or with the game system's roll added to `dice.game_rolls`. `need_check` comes only with `dice.ask_game`.
Answer it with a `total` of null if the game system cannot roll. Each game roll comes back as the `check` of one of a
card's `rolls`, so passing those in `dice.again` keeps it, and changing it there is a reroll.

## Errors

`error.message` is fit to show a GM. Programs should read `error.data.kind`.

| Kind | Code | Meaning | The socket |
|---|---|---|---|
| `wrong_key` | {faults.WRONG_KEY} | The key is wrong, or was not shown | closes with {connection.CLOSE_WRONG_KEY} |
| `version` | {faults.WRONG_VERSION} | Another protocol, or newer stored state. `data.protocol` is the service's | \
closes with {connection.CLOSE_VERSION} at the first hello |
| `bad_input` | {faults.PARSE_ERROR}, {faults.INVALID_REQUEST}, {faults.UNKNOWN_METHOD}, {faults.INVALID_PARAMS} | \
`data.field` is malformed, unknown or out of bounds | lives on |
| `refused` | {faults.REFUSED} | It is well formed, but not allowed now | lives on |
| `refused` | {faults.INTERNAL_ERROR} | A bug in Piton | lives on |
| `limit` | {faults.PAST_LIMIT} | The message is too big, too deep or one too many | lives on |

A socket that sends no hello in time closes with {connection.CLOSE_NO_HELLO}, and every socket closes with 1001 when the
service stops.

## Limits

Input past a limit is refused, never clamped.

| What | Limit |
|---|---|
| A message | {MAX_BYTES // 2**20} MiB. Past {limits.MAX_READ_BYTES // 2**20} MiB it is not read, \
and the socket closes with 1009 |
| Nesting | {MAX_DEPTH} levels |
| Lists and objects in a message | {MAX_CONTAINERS:,} |
| Requests | {limits.RATE} a second for each connection, in bursts of {limits.RATE * limits.BURST_SECONDS:g}; \
`--rate` raises both |
| Unread answers | {limits.MAX_UNREAD_BYTES // 2**20} MiB, and then the client is dropped |
| A fall or climb | {rules.MAX_FEET:,} ft; exact odds to {rules.MAX_ODDS_FEET:,} ft |
| Tokens in an action | {rules.MAX_TOKENS} |
| Modifiers on a roll | {rules.MAX_MODIFIERS} |
| Scores | ±{rules.MAX_SCORE:,} |
"""


def _row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


def _type_of(rule: Schema) -> str:
    """A field's type, in TypeScript's notation."""
    match rule:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"enum": list(choices)}:
            return " | ".join(map(json.dumps, choices))
        case {"anyOf": list(options)}:
            return " | ".join(dict.fromkeys(map(_type_of, options)))
        case {"items": items}:
            return f"{_type_of(items)}[]"
        case {"additionalProperties": values}:
            return f"Record<string, {_type_of(values)}>"
    return str(rule["type"]).replace("integer", "number")


def _type_table(name: str, rule: Schema) -> list[str]:
    lines = [f"### {name}", "", rule["description"], "", "| Field | Type | Notes |", "|---|---|---|"]
    for key, member in rule["properties"].items():
        notes = "Required. " * (key in rule.get("required", ())) + member.get("description", "")
        lines.append(_row(f"`{key}`", f"`{_type_of(member)}`", notes))
    return [*lines, ""]


def protocol_page(schemas: dict[str, Schema]) -> str:
    """The methods, an exchange, the errors, the limits and the chief types."""
    lines = [_INTRODUCTION, "## Methods", "", "| Method | Parameters | Result | What it does |", "|---|---|---|---|"]
    for method in METHODS:
        request, response = schemas[f"{method}.request"], schemas[f"{method}.response"]
        params, result = _type_of(request["properties"]["params"]), _type_of(response["properties"]["result"])
        link = f"[`{method}`](../schemas/{method}.request.schema.json)"
        lines.append(_row(link, f"`{params}`", f"`{result}`", request["description"]))
    lines += ["", "## An exchange", "", "A token falls 40 ft. The answer is shown without its default values.", ""]
    for name in ("hello.request", "act.request", "act.response"):
        lines += ["```json", json.dumps(schemas[name]["examples"][0]), "```", ""]
    lines += [_ERRORS, "## The chief types", ""]
    for name in _CHIEF_TYPES:
        lines += _type_table(name, schemas["types"]["$defs"][name])
    return "\n".join(lines)
