"""Pydantic's complaints about a message, as translatable errors that name their field."""

import json
from typing import Any

from pydantic_core import ErrorDetails, ValidationError, core_schema

from piton_engine.protocol.faults import INVALID_PARAMS, INVALID_REQUEST, FrameError
from piton_rules.text.messages import N_, _, pgettext

MAX_ERRORS = 5_000
_UNKNOWN, _NO_CHOICE = "unexpected_keyword_argument", "no_choice"
# By pydantic's type of error. The placeholders are its own names for the limits.
_PROBLEMS = {
    "missing": N_("is missing"),
    _UNKNOWN: N_("is not a known field"),
    "less_than_equal": N_("is past the limit of {le:,.15g}"),
    "greater_than_equal": N_("is below the limit of {ge:,.15g}"),
    "string_too_long": N_("is longer than the limit of {max_length:,} characters"),
    "too_long": N_("has more than the limit of {max_length:,} entries"),
    "too_short": N_("needs at least {min_length:,} entries"),
}
_KINDS = {
    **dict.fromkeys(["str", "string"], N_("text")),
    "int": N_("a whole number"),
    "float": N_("a number"),
    "bool": N_("true or false"),
    **dict.fromkeys(["list", "tuple"], N_("a list")),
    **dict.fromkeys(["dict", "dataclass", "definition-ref"], N_("an object")),
}


def careful(node: Any) -> Any:
    """A pydantic core schema, changed to suit big or faulty messages.

    It stops at a list's first mistake, lets other threads run, and gives one error where no choice fits.
    """
    if isinstance(node, list):
        return [careful(part) for part in node]
    if not isinstance(node, dict):
        return node
    copy: Any = {key: careful(part) for key, part in node.items()}
    match copy.get("type"):
        case "tuple" | "list" | "dict":
            copy["fail_fast"] = True
        case "dataclass":
            # Python changes threads only while it runs Python code.
            return core_schema.no_info_after_validator_function(lambda value: value, copy, ref=copy.pop("ref", None))
        case kind if kind in ("union", "literal") or (kind == "nullable" and node["schema"]["type"] == "union"):
            context = {"choices": "\n".join(_choices(node))}
            return core_schema.custom_error_schema(
                copy, _NO_CHOICE, custom_error_message=_NO_CHOICE, custom_error_context=context
            )
    return copy


def _choices(node: Any) -> list[str]:
    if node["type"] == "nullable":
        return [*_choices(node["schema"]), "null"]
    if node["type"] == "union":
        return [choice for option in node["choices"] for choice in _choices(option)]
    return [json.dumps(word) for word in node["expected"]] if node["type"] == "literal" else [node["type"]]


def explained(refusal: ValidationError) -> FrameError:
    """One mistake in a message that a `careful` schema refused."""
    if refusal.error_count() > MAX_ERRORS:
        return FrameError(INVALID_PARAMS, "message", _("has thousands of fields that are not known"))
    errors = refusal.errors(include_url=False, include_input=False)
    # A misspelt field is both unknown and missing, and the former says more.
    error = next((one for one in errors if one["type"] == _UNKNOWN), errors[0])
    _method, *place = error["loc"][:-2] if error["loc"][-1] == "[key]" else error["loc"]
    field = ".".join([str(step)[:100] for step in place]) or "message"
    return FrameError(INVALID_PARAMS if place[:1] == ["params"] else INVALID_REQUEST, field, _problem(error))


def _problem(error: ErrorDetails) -> str:
    kind, limits = error["type"], error.get("ctx", {})
    if kind in _PROBLEMS:
        return _(_PROBLEMS[kind], **limits)
    choices = limits.get("choices", kind.removesuffix("_type")).split("\n")
    if kind != _NO_CHOICE and choices[0] not in _KINDS:
        return _("is not allowed ({cause})", cause=error["msg"])
    either = pgettext("between the choices of a list", " or ")
    return _("must be {what}", what=either.join(_(_KINDS[one]) if one in _KINDS else one for one in choices))
