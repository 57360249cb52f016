"""The built-in engine's replies are the service's, byte for byte: on a first start, and from its snapshot."""

import ast
import json
from dataclasses import replace
from pathlib import Path

import polib
import pytest
from pydantic_core import to_jsonable_python

from piton_engine import Engine
from piton_engine.methods import METHODS
from piton_engine.planner.example import example_plan
from piton_engine.planner.plan import PlanStretch
from piton_rules.play import RULE_SETS
from piton_service.built_engine import sources
from tests import workload
from tests.browser.engines import open_engine
from tests.client import encoded, frame, hello
from tools.engine.build import build
from tools.engine.contents import UNUSED

ANSWER = """async ([texts, afresh]) => {
  const transport = workerTransport(undefined, afresh);
  const { promise, resolve, reject } = Promise.withResolvers();
  const replies = [];
  transport.listen({
    opened: () => texts.forEach(transport.send),
    received: (text) => replies.push(text) === texts.length && resolve(replies),
    closed: () => reject(new Error(`The Worker was lost after ${replies.length} replies`)),
  });
  return promise.finally(transport.close);
}"""


def plans():
    """Long sums of floats, whose last bit decides how a tie is rounded."""
    example = example_plan()
    yield from (replace(example, rules=rules) for rules in RULE_SETS)
    for feet in (10, 25, 60, 150):
        climb = PlanStretch("progress", height=f"{feet} ft", opposed=feet > 30)
        yield replace(example, stretches=(climb, PlanStretch("drop", height=f"{feet} ft", chance=67), climb))


@pytest.fixture(scope="module")
def conversation():
    """Each message, with the reply of this Python."""
    actions = workload.requests(300)
    calls = [
        *((name, method.example) for name, method in METHODS.items()),
        ("hello", hello()["params"]),
        *(("act", params) for params in actions + workload.presses(20)),
        *(("offer", params | {"action": params["action"] | {"kind": "open"}}) for params in actions[:60]),
        *(("planner.forecast", plan) for plan in plans()),
    ]
    sound = [encoded(message) for message in (hello(), *(frame(name, to_jsonable_python(one)) for name, one in calls))]
    faulty = ["", "[" * 500, encoded(frame("nothing")), encoded(frame("act", {"situation": "é😀"}))]
    engine = Engine()
    replies = {text: engine.handle(text.encode()).decode() for text in sound + faulty}
    assert all("result" in json.loads(replies[text]) for text in sound)
    return replies


def test_every_method_and_an_evenings_actions_get_the_same_replies(page, service, conversation):
    build()
    open_engine(page, service.url)
    for afresh in (True, False):
        replies = page.evaluate(ANSWER, [list(conversation), afresh])
        for (request, expected), reply in zip(conversation.items(), replies, strict=True):
            assert reply == expected, request[:200]


def test_nothing_that_is_imported_only_when_needed_has_been_left_out():
    texts = [Path(polib.__file__).read_bytes(), *(text for name, text in sources().items() if name.endswith(".py"))]
    nodes = [node for text in texts for node in ast.walk(ast.parse(text))]
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}
    assert {"polib", "difflib"} <= names
    assert [name for name in names if UNUSED.fullmatch(name.replace(".", "/"))] == []
