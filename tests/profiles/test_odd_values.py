"""Whatever a sheet holds, reading it gives a character or one of Piton's own errors."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from piton_engine.sheets.catalog import profile_for
from piton_engine.sheets.describe import summary
from piton_engine.sheets.exports.actor import read_export
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.reader import character
from piton_rules.text.errors import PitonError
from piton_service.cli.sheet import as_lines, as_object
from tests.profiles.actors import HEROES, effect, thing

PLAIN = st.booleans() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8)
ODD = PLAIN | st.sampled_from([None, [], {}, [[]], [{}], {"value": {}}, float("nan"), 10**400, "@x", "9" * 400])
SEEDED = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from places(child)


@SEEDED
@given(st.sampled_from(list(HEROES)), st.data())
def test_an_export_with_odd_values(system, data):
    actor = HEROES[system]() | {"effects": [effect("Belt", "abilities.str.value", "2", statuses=["prone"])]}
    for node, key in data.draw(st.lists(st.sampled_from(list(places(actor))), max_size=12)):
        node[key] = data.draw(ODD)
    with suppress(PitonError):
        export = read_export(actor, system)
        assert as_lines(export)
        assert json.loads(json.dumps(as_object(export), allow_nan=False))["system"] == system


@SEEDED
@given(st.sampled_from(list(HEROES)), st.data())
def test_a_snapshot_with_odd_values_and_ragged_tables(system, data):
    profile = profile_for(system)
    kind = data.draw(st.sampled_from(list(profile.reading.items)))
    columns = st.dictionaries(
        st.sampled_from(list(profile.reading.items[kind])), st.lists(PLAIN | st.none()).map(tuple)
    )
    values = st.dictionaries(st.sampled_from(list(profile.reading.values)), PLAIN)
    with suppress(PitonError):
        hero = character(profile, Sheet("character", data.draw(values), {kind: data.draw(columns)}))
        assert len(hero.scores) == 6
        assert summary(hero)


def test_a_nought_stored_as_text_is_still_nought():
    actor = HEROES["shadowdark"]()
    actor["items"].append(thing("Shield", "Armor", quantity="1", equipped=True, ac={"base": "0"}))
    export = read_export(actor, "shadowdark")
    assert "Shield" in [item.name for item in character(export.profile, export.in_play).gear]
