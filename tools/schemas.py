"""The JSON Schemas, from the dataclasses."""

import inspect
import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_json, to_jsonable_python

from piton_engine.house.model import HouseRules
from piton_engine.methods import METHODS, request_frame, response_frame
from piton_engine.packs import core_pack
from piton_engine.protocol.faults import INVALID_PARAMS, Failure, FrameError, fault_for
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for, specs
from piton_engine.sheets.spec import Spec
from piton_rules.model.pack import Pack
from piton_rules.model.record import Record
from piton_rules.model.state import Climber, Condition, Route, State
from piton_rules.play import ACTIONS, OFFERS, PLAYER_ACTIONS, PLAYER_OFFERS

TYPES = "types.schema.json"
DIALECT = {"$schema": GenerateJsonSchema.schema_dialect}
Schema = dict[str, Any]


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _documents() -> dict[str, tuple[type, str, Any]]:
    """Each published schema's type, description and example."""
    state = State(
        revision=3,
        climbers={"ana": Climber(conditions=(Condition("inverted", "Upside down"),))},
        routes={"cliff": Route(rope=True)},
    )
    failure = Failure("2.0", 1, fault_for(FrameError(INVALID_PARAMS, "params.action.kind", "is missing")))
    documents: dict[str, tuple[type, str, Any]] = {
        "error.response": (Failure, "The answer to any message that has no result.", failure),
        "state": (State, "One scene's state, which a client keeps and sends with each request.", state),
        "pack": (Pack, "A whole rule pack.", core_pack()),
        "profile": (Spec, "How one game system's sheets are read.", specs()["cairn"]),
        "house": (
            HouseRules,
            "House rules, as a world stores them.",
            HouseRules(overlay={"falling": {"max_dice": 20}}),
        ),
    }
    for name, method in METHODS.items():
        params = TypeAdapter(method.params).validate_json(to_json(method.example))
        result = method.handler(Session(core_pack(), profile_for("dnd5e", None)), params)
        envelope = {"jsonrpc": "2.0", "id": 1}
        call = envelope | {"method": name, "params": _brief(params)}
        about = " ".join((inspect.getdoc(method.handler) or "").split())
        documents[f"{name}.request"] = (request_frame(method), about, call)
        documents[f"{name}.response"] = (
            response_frame(method),
            f"The answer to `{name}`.",
            envelope | {"result": _brief(result)},
        )
    return documents


def _brief(example: Any) -> Any:
    """An example without the fields that have their default values."""
    if isinstance(example, dict):
        return to_jsonable_python(example)
    return TypeAdapter(type(example)).dump_python(example, mode="json", exclude_defaults=True)


def _action_kinds(text: Schema) -> Schema:
    """The rule for an action's kind. The engine reads it in any case or spacing, so other text stays well formed."""
    kinds = {
        "For `act`.": PLAYER_ACTIONS.keys(),
        "For `act`, by a GM only.": ACTIONS.keys() - PLAYER_ACTIONS.keys(),
        "For `offer`.": PLAYER_OFFERS.keys(),
        "For `offer`, by a GM only.": OFFERS.keys() - PLAYER_OFFERS.keys(),
    }
    listed = [{"enum": sorted(names), "type": "string", "description": about} for about, names in kinds.items()]
    return {
        "anyOf": [*listed, text | {"description": "One of those, in another case or spacing."}],
        "description": "Case and spacing are ignored. Any other kind is refused as `bad_input`.",
    }


def schemas() -> dict[str, Schema]:
    """Every schema by name. "types" holds the definitions that the others share."""
    # Reading docstrings means reading source files, which the service itself has no time for.
    Record.__pydantic_config__["use_attribute_docstrings"] = True
    documents = _documents()
    roots, shared = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(kind)) for name, (kind, _, _) in documents.items()],
        schema_generator=_Untitled,
    )
    definitions = shared["$defs"]
    action = definitions["Action"]["properties"]
    action["kind"] = _action_kinds(action["kind"])
    found = {}
    for name, (kind, about, example) in documents.items():
        body = roots[name, "validation"]
        if name.endswith((".request", ".response")) and kind is not Failure:
            body = definitions.pop(kind.__name__)
        body = json.loads(json.dumps(body).replace('"#/$defs/', f'"{TYPES}#/$defs/'))
        found[name] = DIALECT | body | {"title": name, "description": about, "examples": [_brief(example)]}
    about = "The types that Piton's other schemas share."
    return found | {"types": DIALECT | {"title": "types", "description": about, "$defs": definitions}}
