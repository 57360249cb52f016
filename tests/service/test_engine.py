"""The engine alone, with no service round it."""

import ast
import json
import subprocess
import sys
from dataclasses import replace
from gettext import NullTranslations
from pathlib import Path

import pytest

import piton_engine
from piton_engine import Engine
from piton_engine.house.consistency import ICONS
from piton_engine.methods import METHODS
from piton_service.paths import MODULE
from tests import excess, workload
from tests.client import encoded, frame, hello
from tests.contract import SCHEMAS, check_frame, schema


def ask(engine, message):
    answer = engine.handle(message if isinstance(message, bytes) else encoded(message).encode())
    if "error" in json.loads(answer):
        check_frame("response", answer)
    return json.loads(answer)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_answers_its_example(method):
    engine, example = Engine(), schema(f"{method}.request")["examples"][0]
    ask(engine, hello())
    check_frame("request", encoded(example))
    answer = ask(engine, example)
    assert "result" in answer
    check_frame("response", encoded(answer))


@pytest.mark.parametrize("key", [{}, {"key": "any"}])
def test_hello_needs_no_key(key):
    assert ask(Engine(), frame("hello", {"protocol": 1, **key}))["result"]["problems"] == []


@pytest.mark.parametrize(
    "garbage",
    [
        b"",
        b"\xff\xfe",
        b"null",
        b"[" * 100_000,
        b'{"jsonrpc":"2.0","id":"\\ud83d","method":"\\ud83d"}',
        b'{"jsonrpc":"2.0","id":%b,"method":"ping"}' % (b"9" * 5000),
        b'{"jsonrpc":"2.0","id":1e999,"method":"ping"}',
        b'{"jsonrpc":"2.0","id":1,"method":"hello","params":{"protocol":NaN,"language":"../\\u0000\\ud83d"}}',
    ],
    ids=lambda garbage: repr(garbage[:40]),
)
def test_garbage_gets_an_error_and_the_engine_lives_on(garbage):
    engine = Engine()
    assert ask(engine, garbage)["error"]["data"]["kind"] in ("bad_input", "limit")
    assert ask(engine, frame("ping"))["result"] == {}


def test_the_limits_on_a_message_hold_without_the_service():
    text, words = excess.refused()["too big"]
    assert words in ask(Engine(), text.encode())["error"]["message"]


def test_a_bug_is_printed_and_answered(monkeypatch, capsys):
    monkeypatch.setitem(METHODS, "ping", replace(METHODS["ping"], handler=lambda session, params: 1 / 0))
    assert ask(Engine(), frame("ping"))["error"]["code"] == -32603
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_each_engine_speaks_the_language_of_its_latest_hello(monkeypatch):
    class Marked(NullTranslations):
        def gettext(self, message):
            return f"«{message}»"

    for module in ("engine", "parsing"):
        monkeypatch.setattr(f"piton_engine.{module}.catalogue", lambda tag: Marked() if tag else NullTranslations())
    foreign, english, mistake = Engine(), Engine(), frame("act", workload.cliff() | {"action": {}})
    assert "«The house rules" in ask(foreign, hello(language="xx", house=7))["result"]["problems"][0]
    error = ask(foreign, mistake)["error"]
    assert "«is missing»" in error["message"]
    assert error["data"]["field"] == "params.action.kind"
    assert "«" not in ask(english, mistake)["error"]["message"]
    assert "«The module" in ask(english, hello(language="xx", protocol=2))["error"]["message"]
    ask(foreign, hello())
    assert "«" not in ask(foreign, mistake)["error"]["message"]


def test_only_the_climbers_form_is_for_players():
    assert [name for name, method in METHODS.items() if method.for_players] == ["climber.form"]


def test_the_icons_that_house_rules_may_name_are_the_modules():
    assert sorted(path.stem for path in (MODULE / "icons").glob("*.svg")) == ICONS


FRESH = """
import json, sys
messages, opened = json.load(sys.stdin), []
sys.modules.update(dict.fromkeys(["aiohttp", "typer", "jsonschema", "piton_service"]))
from piton_engine import Engine
sys.addaudithook(lambda event, details: event in ("open", "os.scandir", "os.listdir") and opened.append(details[0]))
engine = Engine()
print(json.dumps([[json.loads(engine.handle(text.encode())) for text in messages], list(map(str, opened))]))
"""


def test_a_fresh_interpreter_needs_no_service_and_reads_no_other_files():
    examples = [schema(f"{method}.request")["examples"][0] for method in METHODS]
    faulty = [hello(house={"overlay": {"falling": {"max_dice": -1}}}), frame("act", {"action": 7})]
    sent = json.dumps([encoded(message) for message in examples + faulty])
    run = subprocess.run([sys.executable, "-I", "-c", FRESH], input=sent, capture_output=True, text=True, check=True)
    (*results, housed, refused), opened = json.loads(run.stdout)
    assert all("result" in answer for answer in results)
    assert "falling.max_dice" in housed["result"]["problems"][0]
    assert refused["error"]["data"]["kind"] == "bad_input"
    assert any(path.endswith("dnd5e.toml") for path in opened)
    assert not [path for path in opened if path.startswith((str(MODULE), str(SCHEMAS))) or "piton_service" in path]


def test_the_engine_imports_no_threads_clock_or_sockets():
    imported = set()
    for path in Path(piton_engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                imported |= {name.partition(".")[0] for name in names}
    assert "pydantic" in imported
    assert not imported & {"threading", "concurrent", "asyncio", "time", "socket"}
