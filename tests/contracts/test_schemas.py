"""The published schemas are sound and current, and the service's parser agrees with them."""

import json
import subprocess
import sys
from random import Random

import pytest
from jsonschema import Draft202012Validator

from piton_engine.methods import METHODS
from piton_engine.parsing import read_call
from piton_engine.protocol.faults import VersionError
from piton_engine.protocol.limits import SMALL_BYTES
from piton_rules.text.errors import PitonError
from tests.contract import SCHEMAS, check_frame, schema, validator
from tests.contracts.generator import spoilt, valid

NAMES = sorted(path.name.removesuffix(".schema.json") for path in SCHEMAS.iterdir())


@pytest.mark.parametrize("name", NAMES)
def test_schema_is_sound_and_accepts_its_example(name):
    Draft202012Validator.check_schema(schema(name))
    if name != "types":
        (example,) = schema(name)["examples"]
        validator(name).validate(example)
        assert not validator(name).is_valid(example | {"stranger": 1})


def test_generated_files_are_current():
    check = subprocess.run([sys.executable, "-m", "tools.generate", "--check"], cwd=SCHEMAS.parent, capture_output=True)
    assert check.returncode == 0, check.stderr.decode()


def test_check_frame_catches_a_broken_frame_in_each_direction():
    with pytest.raises(AssertionError, match="protocol"):
        check_frame("request", '{"jsonrpc": "2.0", "id": "x", "method": "hello", "params": {"key": "k"}}')
    with pytest.raises(AssertionError, match=r"hello\.response"):
        check_frame("response", '{"jsonrpc": "2.0", "id": "x", "result": {}}')


def accepted(message, padding):
    """A hello whose house rules or mapping were set aside counts as refused: that part of it was."""
    try:
        return not read_call(json.dumps(message).encode() + b" " * padding).problems
    except VersionError:  # It is judged before the shape, and tested elsewhere.
        return validator(f"{message['method']}.request").is_valid(message)
    except PitonError:
        return False


@pytest.mark.parametrize("padding", [0, SMALL_BYTES], ids=["small", "big"])
@pytest.mark.parametrize("method", METHODS)
def test_the_parser_accepts_exactly_what_the_schema_does(method, padding):
    random, contract, refusals = Random(method + str(padding)), validator(f"{method}.request"), 0
    for _ in range(40):
        message = valid(schema(f"{method}.request"), random)
        contract.validate(message)
        assert accepted(message, padding), message
        for _ in range(4):
            broken = spoilt(message, random)
            verdict = contract.is_valid(broken)
            assert accepted(broken, padding) == verdict, broken
            refusals += not verdict
    assert refusals > 40
