"""The schemas list the kinds of action, and the engine knows just those."""

import json

import pytest

from piton_engine.engine import Engine
from tests.client import frame, hello
from tests.contract import schema

*LISTED, _ = schema("types")["$defs"]["Action"]["properties"]["kind"]["anyOf"]


def error_for(method, kind, *, gm=True):
    engine, params = Engine(), schema(f"{method}.request")["examples"][0]["params"]
    engine.handle(json.dumps(hello()).encode())
    request = frame(method, params | {"action": params["action"] | {"kind": kind, "gm": gm}})
    return json.loads(engine.handle(json.dumps(request).encode())).get("error", {"message": "", "data": {}})


@pytest.mark.parametrize("group", LISTED, ids=lambda group: group["description"])
def test_each_listed_kind_is_known_to_its_method_and_open_to_whom_it_says(group):
    method = "act" if "`act`" in group["description"] else "offer"
    for kind in group["enum"]:
        assert "is not known" not in error_for(method, kind)["message"]
        refused = error_for(method, kind, gm=False)["message"] == "Only a GM can do that."
        assert refused == ("GM only" in group["description"]), kind


@pytest.mark.parametrize("method", ["act", "offer"])
def test_an_unknown_kind_is_refused_with_the_listed_ones(method):
    error = error_for(method, "zzz")
    assert (error["data"]["kind"], error["data"]["field"]) == ("bad_input", "action.kind")
    kinds = [kind for group in LISTED if f"`{method}`" in group["description"] for kind in group["enum"]]
    assert all(kind in error["message"] for kind in kinds)
