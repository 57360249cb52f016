"""Pydantic's complaints about a message, as translatable errors that name their field."""

import json
from typing import Any

from pydantic_core import ErrorDetails, ValidationError, core_schema

from piton_engine.protocol.faults import INVALID_PARAMS, INVALID_REQUEST, FrameError
from piton_rules.text.messages import N_, _, ngettext, pgettext

MAX_ERRORS = 5_000
_UNKNOWN, _MISSING, _NO_CHOICE = "unexpected_keyword_argument", "missing", "no_choice"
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
    if kind == _MISSING:
        return _("is missing")
    if kind == _UNKNOWN:
        return _("is not a known field")
    match limits:
        case {"le": most}:
            return _("is past the limit of {limit:,.15g}", limit=most)
        case {"ge": least}:
            return _("is below the limit of {limit:,.15g}", limit=least)
        case {"min_length": least}:
            return ngettext("needs at least {count} entry", "needs at least {count:,} entries", least)
        case {"max_length": most} if kind == "string_too_long":
            return ngettext(
                "is longer than the limit of {count} character",
                "is longer than the limit of {count:,} characters",
                most,
            )
        case {"max_length": most}:
            return ngettext(
                "has more than the limit of {count} entry", "has more than the limit of {count:,} entries", most
            )
    choices = limits.get("choices", kind.removesuffix("_type")).split("\n")
    if kind != _NO_CHOICE and choices[0] not in _KINDS:
        return _("is not allowed ({cause})", cause=error["msg"])
    either = pgettext("between the choices of a list", " or ")
    return _("must be {what}", what=either.join(_(_KINDS[one]) if one in _KINDS else one for one in choices))
