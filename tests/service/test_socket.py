"""The socket, in process."""

import asyncio
import json
import threading
from dataclasses import replace

import pytest
from aiohttp import WSMsgType

from piton_engine.methods import METHODS
from piton_service.server.app import make_app
from piton_service.server.options import Options
from tests import workload
from tests.client import encoded, frame, hello
from tests.contract import check_frame, schema
from tests.process import KEY


@pytest.fixture
def dial(aiohttp_client):
    """Opens a socket, and says hello unless told not to. Calls without options share one service."""
    services = {}

    async def connect(greet=True, **options):
        if (name := str(options)) not in services:
            services[name] = await aiohttp_client(make_app(Options(KEY, **options)))
        socket = await services[name].ws_connect("/ws")
        if greet:
            assert "result" in await ask(socket, hello())
        return socket

    return connect


async def ask_broken(socket, message):
    await socket.send_str(message if isinstance(message, str) else encoded(message))
    text = await socket.receive_str(timeout=30)
    check_frame("response", text)
    return json.loads(text)


async def ask(socket, message):
    check_frame("request", encoded(message))
    return await ask_broken(socket, message)


async def close_code(socket):
    message = await socket.receive(timeout=30)
    assert message.type is WSMsgType.CLOSE
    return message.data


def changed(path, value):
    """A call of `act` with one value put in."""
    message = holder = frame("act", workload.cliff())
    *steps, last = path.split(".")
    for step in steps:
        holder = holder.setdefault(step, {})
    holder[last] = value
    return message


async def test_the_same_request_gives_the_same_outcome_on_any_connection(dial):
    one, other = await dial(), await dial()
    for params in workload.requests(15):
        message = frame("act", params)
        assert (await ask(one, message))["result"] == (await ask(other, message))["result"]


async def test_an_offer_asks_for_the_sheet_and_then_lists_the_paces(dial):
    socket, params = await dial(), workload.cliff()
    params["action"]["kind"] = "open"
    bare = await ask(socket, frame("offer", params | {"sheets": {}}))
    assert bare["result"] == {"offer": None, "need_sheets": ["climber"]}
    buttons = (await ask(socket, frame("offer", params)))["result"]["offer"]["buttons"]
    assert [button["option"] for button in buttons if button["main"]] == list(workload.PACES)


@pytest.mark.parametrize("key", ["", KEY[:-1], KEY + "x", KEY.upper(), "ключ"])
async def test_a_wrong_key_is_told_so_and_closed(dial, key):
    socket = await dial(greet=False)
    answer = await ask(socket, hello(key))
    assert answer["error"]["data"]["kind"] == "wrong_key"
    assert KEY not in json.dumps(answer)
    assert await close_code(socket) == 4001


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"hello"}))
async def test_no_method_has_a_result_without_the_key(dial, method):
    socket = await dial(greet=False)
    assert (await ask(socket, schema(f"{method}.request")["examples"][0]))["error"]["data"]["kind"] == "wrong_key"
    assert await close_code(socket) == 4001


async def test_hello_has_a_deadline_which_then_lifts(dial):
    greeted = await dial(hello_seconds=1)
    silent = await dial(greet=False, hello_seconds=1)
    assert "error" in await ask_broken(silent, "chatter")
    assert await close_code(silent) == 4003
    assert "result" in await ask(greeted, frame("ping"))


@pytest.mark.parametrize(
    ("extra", "behind"),
    [({"protocol": 2}, "service"), ({"protocol": 2, "novelty": [1]}, "service"), ({"protocol": 0}, "module")],
)
async def test_another_protocol_names_the_side_to_update(dial, extra, behind):
    socket = await dial(greet=False)
    error = (await ask_broken(socket, hello(**extra)))["error"]
    assert (error["data"]["kind"], error["data"]["protocol"]) == ("version", 1)
    assert f"Update the Piton {behind}" in error["message"]
    assert await close_code(socket) == 4002


@pytest.mark.parametrize("state", [{"format": 2}, {"format": 2, "novelty": 1}])
async def test_state_from_a_newer_piton_is_left_alone(dial, state):
    socket = await dial()
    error = (await ask_broken(socket, changed("params.situation.state", state)))["error"]
    assert error["data"]["kind"] == "version"
    assert "Update the Piton service" in error["message"]
    assert "result" in await ask(socket, frame("ping"))


async def test_house_rules_belong_to_their_connection_and_follow_the_latest_hello(dial):
    async def chance(socket):
        return (await ask(socket, frame("act", workload.cliff())))["result"]["results"][0]["values"]["chance"]

    housed, plain = await dial(), await dial()
    usual = await chance(plain)
    await ask(housed, hello(house={"overlay": {"climb": {"terrains": {"wall": {"chance": {"creep": 5}}}}}}))
    assert (await chance(housed), await chance(plain)) == (usual + 1, usual)
    await ask(housed, hello())
    assert await chance(housed) == usual


@pytest.mark.parametrize(
    ("extra", "named"),
    [
        ({"house": {"overlay": {"faling": {}}}}, ["faling"]),
        ({"house": {"format": 99}}, ["house rules"]),
        ({"house": 7, "mapping": {"format": 9}}, ["params.house", "params.mapping.format"]),
        ({"mapping": {"paths": {"luck": "system.luck"}}}, ["luck"]),
    ],
)
async def test_bad_house_rules_or_mapping_do_not_block_play(dial, extra, named):
    socket, message = await dial(greet=False), hello(**extra)
    check_frame("request", encoded(hello() | {"id": message["id"]}))
    problems = (await ask_broken(socket, message))["result"]["problems"]
    assert [name in problem for name, problem in zip(named, problems, strict=True)] == [True] * len(named)
    assert "result" in await ask(socket, frame("act", workload.cliff()))


@pytest.mark.parametrize(
    ("path", "value", "field", "words"),
    [
        ("params.action.kind", 7, "", "must be text"),
        ("params.action", {}, "params.action.kind", "is missing"),
        ("params.action.colour", 1, "", "is not a known field"),
        ("params.action.tokens", ["a"] * 101, "", "limit of 100"),
        ("params.action.form.a", [], "", "must be text or a number or true or false"),
        ("params.situation.settings.falls", "often", "", 'must be "auto" or "ask" or "off"'),
        ("params.situation.tokens.climber.at.x", 1e10, "", "limit of 1,000,000,000"),
        ("params.situation.combat", {"id": "c", "round": "1"}, "params.situation.combat.round", "a whole number"),
        ("params.dice.values", [1, 2.5], "params.dice.values.1", "a whole number"),
        ("params.dice.values", [9], "dice", "not a face of a d6"),
        ("params.action.option", "creap", "pace", "did you mean creep?"),
        ("params.action.form", {"custom.climber": ",".join(f"m{n} +1" for n in range(51))}, "Modifiers", "limit of 50"),
        ("params.sheets.climber.values.str", 1001, "str on the sheet", "1,000"),
        ("method", "dance", "", "must be one of hello"),
        ("jsonrpc", "1.0", "", 'must be "2.0"'),
    ],
)
async def test_a_mistake_is_named_and_the_connection_lives_on(dial, path, value, field, words):
    socket, message = await dial(), changed(path, value)
    answer = await ask_broken(socket, message)
    assert answer["id"] == message["id"]
    assert answer["error"]["data"]["kind"] == "bad_input"
    assert answer["error"]["data"]["field"] == (field or path)
    assert words in answer["error"]["message"]
    assert "result" in await ask(socket, frame("ping"))


@pytest.mark.parametrize(
    ("text", "code"),
    [("", -32700), ("{", -32700), ("[]", -32600), ("7", -32600), ('{"jsonrpc":"2.0","method":"ping"}', -32600)],
)
async def test_what_is_no_request_gets_the_json_rpc_code(dial, text, code):
    answer = await ask_broken(await dial(), text)
    assert (answer["id"], answer["error"]["code"]) == (None, code)


async def test_long_names_and_half_an_emoji_are_no_reason_to_refuse(dial):
    answer = await ask(await dial(), changed("params.situation.tokens.climber.name", "Å" * 50_000 + "\ud83d"))
    assert answer["result"]["cards"][0]["lines"][0]["who"] == "Å" * 50_000 + "?"


async def test_a_refusal_by_the_rules_is_not_bad_input(dial):
    error = (await ask(await dial(), changed("params.action.kind", "fall")))["error"]
    assert (error["data"]["kind"], error["message"]) == ("refused", "Only a GM can do that.")


async def test_the_rate_limit_allows_a_burst_then_refuses_then_recovers(dial, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("piton_service.server.limits.monotonic", lambda: clock[0])
    socket, other = await dial(), await dial()
    answers = [await ask(socket, frame("ping")) for _ in range(500)]
    assert ["result" in answer for answer in answers] == [True] * 499 + [False]
    assert answers[-1]["error"]["data"]["kind"] == "limit"
    assert "200 a second" in answers[-1]["error"]["message"]
    assert "result" in await ask(other, frame("ping"))
    clock[0] += 0.0101
    assert ["result" in await ask(socket, frame("ping")) for _ in range(3)] == [True, True, False]


async def test_a_slow_request_holds_up_no_other_table(dial, monkeypatch):
    started, release, usual = threading.Event(), threading.Event(), METHODS["offer"]

    def slow(session, params):
        started.set()
        assert release.wait(30)
        return usual.result()

    monkeypatch.setitem(METHODS, "offer", replace(usual, handler=slow))
    busy, other = await dial(), await dial()
    waiting = asyncio.create_task(ask(busy, frame("offer", workload.cliff())))
    await asyncio.to_thread(started.wait, 30)
    assert "result" in await ask(other, frame("act", workload.cliff()))
    assert not waiting.done()
    release.set()
    assert "result" in await waiting


async def test_a_bug_is_logged_without_the_key_and_the_connection_lives_on(dial, monkeypatch, caplog):
    monkeypatch.setitem(METHODS, "act", replace(METHODS["act"], handler=lambda session, params: 1 / 0))
    socket = await dial()
    assert (await ask(socket, frame("act", workload.cliff())))["error"]["code"] == -32603
    assert "ZeroDivisionError" in caplog.text
    assert KEY not in caplog.text
    assert "result" in await ask(socket, frame("ping"))
