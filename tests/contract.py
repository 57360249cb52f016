"""Holds the frames that cross the socket in tests to the published schemas."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from referencing import Registry, Resource

SCHEMAS = Path(__file__).parents[1] / "schemas"

# Connections number their requests independently, so one id may stand for several methods.
_methods_by_id = defaultdict(list)


@cache
def schema(name):
    """A published schema, such as "act.request" or "pack"."""
    return json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())


@cache
def validator(name):
    """Checks values against a published schema."""
    registry = Registry().with_resource("types.schema.json", Resource.from_contents(schema("types"))).crawl()
    return Draft202012Validator(schema(name), registry=registry)


def check_frame(direction, text):
    """Fail unless a "request" or "response" keeps its schema. Check a request before its response."""
    frame = json.loads(text)
    if direction == "request":
        methods = _methods_by_id[frame["id"]]
        methods[:] = dict.fromkeys([frame["method"], *methods])
        names = [f"{frame['method']}.request"]
    elif "error" in frame:
        names = ["error.response"]
    else:
        names = [f"{method}.response" for method in _methods_by_id[frame["id"]]]
    assert names, f"a response to no request: {text[:200]}"
    if not any(validator(name).is_valid(frame) for name in names):
        error = best_match(validator(names[0]).iter_errors(frame))
        raise AssertionError(f"{names[0]} is broken at {error.json_path}: {error.message[:300]}")
