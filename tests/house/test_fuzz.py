"""Whatever comes in, the only failures are Piton's own errors."""

import json
import tomllib
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from piton_engine.house.accept import accept, whole
from piton_engine.house.editor.model import HouseEdit, HouseExport
from piton_engine.house.editor.pages import PAGES
from piton_engine.house.methods import edit_house, export_house
from piton_engine.house.model import HouseRules
from piton_engine.house.overlay import changed, leaves
from piton_engine.house.schema import pack_schema
from piton_engine.house.toml_file import read_text, write_text
from piton_engine.house.toml_keys import with_quoted_keys
from piton_engine.packs import core_pack
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for
from piton_rules.packs import core_data
from piton_rules.text.errors import PitonError

SEEDED = settings(max_examples=200, derandomize=True, database=None, deadline=None)
SAMPLE = Path(__file__).with_name("sample.toml").read_text("utf-8")
PLACES = [place for place, _ in leaves(core_data())]
WORDS = st.sampled_from(["", "1d6", "stuck", "CON", "4,5", "d8", "3 m", "do", "fall", "steps", "label", "wall.str"])
TEXTS = WORDS | st.text(max_size=8)
SCALARS = st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | TEXTS
VALUES = st.recursive(st.none() | SCALARS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=6)
SOME_PLACE = st.builds(
    lambda place, length, more: (*place[:length], *more),
    st.sampled_from(PLACES),
    st.sampled_from([9, 9, 9, 1, 2, 3, 4]),
    st.just([]) | st.lists(TEXTS | st.integers(-1, 2), max_size=2),
)


@SEEDED
@given(st.sampled_from(PLACES), st.integers(1, 8), VALUES)
def test_an_accepted_overlay_fits_the_schema_the_editor_and_a_file(place, length, value):
    try:
        house = accept(changed({}, place[:length], value))
    except PitonError:
        return
    Draft202012Validator(pack_schema()).validate(whole(house.overlay))
    stored = HouseRules(overlay=json.loads(json.dumps(house.overlay)))
    assert read_text(write_text(stored), "export") == house
    assert [
        edit_house(Session(core_pack(), profile_for("")), HouseEdit(stored, tab)).offer.problems for tab in PAGES
    ] == [{}] * len(PAGES)


@SEEDED
@given(
    st.lists(st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 6), st.text("[]{}=,.\"'#\\\n\r é0a", max_size=4)))
)
def test_a_mangled_file_is_read_as_toml_or_refused(slips):
    text = SAMPLE
    for start, length, typed in slips[:3]:
        text = text[:start] + typed + text[start + length :]
    with suppress(PitonError):
        read_text(text, "my.toml")
    try:
        plain = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return
    assert tomllib.loads(with_quoted_keys(text)) == plain


@SEEDED
@given(
    st.sampled_from(["set", "set", "restore", "add", "remove", "reset-tab", "preset", "import"]),
    SOME_PLACE,
    st.booleans() | st.floats(allow_nan=False) | TEXTS,
    st.dictionaries(TEXTS, TEXTS, max_size=3),
)
def test_any_edit_is_made_or_refused_with_nothing_lost(do, place, value, entry):
    house = HouseRules(overlay=read_text(SAMPLE, "sample").overlay)
    page = edit_house(
        Session(core_pack(), profile_for("")), HouseEdit(house, "files", do, place, value, entry, str(value))
    )
    if page.refusal:
        assert page.house == house
    else:
        assert edit_house(Session(core_pack(), profile_for("")), HouseEdit(page.house, "files")).offer.problems == {}


@SEEDED
@given(st.dictionaries(TEXTS, VALUES, max_size=3))
def test_whatever_a_world_holds_is_exported_whole_or_refused(overlay):
    with suppress(PitonError):
        text = export_house(None, HouseExport(HouseRules(overlay=overlay))).text
        assert tomllib.loads(text).keys() == {"format", *overlay}
