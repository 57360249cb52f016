"""A press with the very facts of its offer is not checked again. Any other is."""

import json
from copy import deepcopy

import pytest

from piton_engine import Engine
from tests import workload

PRESSES = workload.presses(20)


def message(method, params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()


def engine_for(**hello):
    engine = Engine()
    engine.handle(message("hello", {"protocol": 1, "system": "dnd5e"} | hello))
    return engine


def is_checked(engine, press):
    return bool(engine.read(message("act", press)).params.action.digest)


def test_the_same_facts_are_not_checked_and_give_the_same_outcome():
    engine = engine_for()
    for press in PRESSES:
        assert not is_checked(engine, press)
        checked = press | {"action": press["action"] | {"digest": press["action"]["digest"].partition("~")[0]}}
        assert is_checked(engine, checked)
        assert engine.handle(message("act", press)) == engine.handle(message("act", checked))


CHANGES = {
    "time": lambda press, token: press["situation"].update(time=1234.5),
    "sheet": lambda press, token: press["sheets"][token]["values"].update(str=3.5),
    "another-sheet": lambda press, token: press["sheets"].update(other=press["sheets"][token]),
    "form": lambda press, token: press["action"].update(form={"direction": "down"}),
    "user": lambda press, token: press["action"].update(gm=not press["action"]["gm"]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_other_facts_are_checked(change):
    press = deepcopy(PRESSES[0])
    CHANGES[change](press, press["action"]["tokens"][0])
    assert is_checked(engine_for(), press)


def test_another_game_system_is_checked():
    assert is_checked(engine_for(system="pf2e"), PRESSES[0])
