"""Whatever comes in, the only failures are Piton's own errors."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from piton_engine import Engine
from piton_engine.methods import METHODS
from piton_engine.protocol.faults import INTERNAL_ERROR, LimitError
from piton_engine.protocol.limits import check_shape
from piton_rules.core.rolls.dice import Dice, parse_formula
from piton_rules.limits import MAX_DEPTH, MAX_FEET
from piton_rules.model.outcome import DiceSource
from piton_rules.play import ACTIONS, OFFERS
from piton_rules.text.errors import PitonError
from piton_rules.text.lengths import parse_centimetres, parse_feet
from tests import workload
from tests.client import frame, hello
from tests.contract import check_frame, schema
from tests.contracts.generator import spoilt, valid

seeded = settings(derandomize=True, deadline=None, max_examples=300)
PIECES = ["1", "0", "30", "000", "9" * 20, ".", ",", " ", "-", "+", "'", '"', "ft", "m", "in", "d", "D", "*", "x", "e"]
typed = st.lists(st.sampled_from([*PIECES, "½", "٣", "²", "\n", "nan", "inf"]), max_size=7).map("".join) | st.text()


def answered(message):
    """Whether a message has a result. Either way, the answer must keep the contract."""
    text, engine = json.dumps(message), Engine()
    engine.handle(json.dumps(hello()).encode())
    answer = engine.handle(text.encode())
    if error := json.loads(answer).get("error"):
        assert error["code"] != INTERNAL_ERROR, text
        check_frame("response", answer)
        return False
    check_frame("request", text)
    check_frame("response", answer)
    return True


@pytest.mark.parametrize("method", METHODS)
def test_messages_made_from_the_schema(method):
    random, rule = Random(method), schema(f"{method}.request")
    assert answered(rule["examples"][0])
    for _ in range(100):
        answered(valid(rule, random))
        answered(spoilt(rule["examples"][0], random))


@pytest.mark.parametrize(("method", "kinds"), [("act", ACTIONS), ("offer", OFFERS)], ids=["act", "offer"])
def test_real_requests_with_odd_parts(method, kinds):
    random, results = Random(method), 0
    for params in workload.requests(60):
        situation = params["situation"]
        if method == "offer" or random.random() < 0.3:
            params["action"] |= {"kind": random.choice(sorted(kinds)), "gm": True}
        odd = valid({"$ref": "/Situation"}, random)
        part = random.choice(sorted(odd.keys() - {"tokens"}) or ["tokens"])
        results += answered(frame(method, params | {"situation": situation | {part: odd[part]}}))
        for _ in range(3):
            part = random.choice(["situation", "situation", "action", "sheets"])
            results += answered(frame(method, params | {part: spoilt(params[part], random)}))
    assert results > 30


@seeded
@given(st.binary() | st.text('{}[]",:\\id1 ').map(str.encode))
def test_bytes_that_are_no_request(data):
    answer = Engine().handle(data)
    assert json.loads(answer)["error"]["code"] != INTERNAL_ERROR
    check_frame("response", answer)


@seeded
@given(st.lists(st.tuples(st.booleans(), st.text('[]{}"\\a', max_size=4)), min_size=28, max_size=36))
def test_depth_is_judged_by_structure_and_not_by_text(layers):
    value = 0
    for is_list, text in layers:
        value = [text, value] if is_list else {text: value}
    if len(layers) > MAX_DEPTH:
        with pytest.raises(LimitError):
            check_shape(json.dumps(value).encode())
    else:
        check_shape(json.dumps(value).encode())


@seeded
@given(typed)
def test_lengths(text):
    with suppress(PitonError):
        assert 0 <= parse_feet(text, "length") <= MAX_FEET
    with suppress(PitonError):
        assert parse_centimetres(text, "width") >= 0


@seeded
@given(typed)
def test_formulas(text):
    with suppress(PitonError):
        formula = parse_formula(text)
        total = Dice(DiceSource()).roll(formula).total
        low = formula.bonus + sum(count for count, _ in formula.pools)
        high = formula.bonus + sum(count * faces for count, faces in formula.pools)
        assert low * formula.times <= total <= high * formula.times
