"""House rules in files: as people save and type them, and with their mistakes named."""

import codecs
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from piton_engine.house.model import HouseRules
from piton_engine.house.toml_file import read_text, write_text
from piton_engine.packs import core_pack
from piton_rules.core.rolls.falling_chart import fall_formula
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.in_six.roll import failed_rows
from piton_rules.text.errors import BadInputError
from piton_service.cli.files import load_house_rules, load_pack

SAMPLE = Path(__file__).with_name("sample.toml")
TEXT = SAMPLE.read_text("utf-8")


def refusal(text):
    with pytest.raises(BadInputError) as caught:
        read_text(text, "my.toml")
    return str(caught.value)


def test_a_file_changes_what_it_names_and_nothing_else():
    pack = load_pack(SAMPLE)
    assert pack.cave.terrains["squeeze"].chance == {"creep": 4, "half": 4, "full": 1, "double": 0}
    assert parse_modifiers(pack, "climb", "GELÉ")[0].value == -2
    assert [step.do for step in pack.rows["wall.str"].steps] == ["each", "save"]
    assert str(fall_formula(pack.falling, 80, "water")) == "1d20+1d8"
    assert pack.rows["wall.dex"] is core_pack().rows["wall.dex"]
    assert pack.conditions is core_pack().conditions


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode(), id="notepad"),
        pytest.param(unicodedata.normalize("NFD", TEXT).encode(), id="decomposed accents"),
        pytest.param(TEXT.replace(" = ", "\xa0=\xa0").encode(), id="copied from a web page"),
        pytest.param(TEXT.rstrip().encode(), id="no last line end"),
        pytest.param(TEXT.replace("  ", "\t").replace("\n", "  \n").encode(), id="tabs and trailing spaces"),
    ],
)
def test_however_it_was_saved_it_reads_the_same(tmp_path, content):
    (tmp_path / "my.toml").write_bytes(content)
    assert load_house_rules(tmp_path / "my.toml") == load_house_rules(SAMPLE)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_told_how_to_save(tmp_path, encoding):
    (tmp_path / "my.toml").write_text('[climb.modifiers.slick]\nlabel = "Gelé"', encoding)
    with pytest.raises(BadInputError, match="Save As, and set Encoding to UTF-8"):
        load_house_rules(tmp_path / "my.toml")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[in_six]", "[In Six]"),
        ("trouble_at = 0.75", 'Trouble-At = "0,75"'),
        ("format = 1", "FORMAT = 1"),
        ("format = 1", ""),
        ('["Breathe out", "Déshabiller"]', '"Breathe out, Déshabiller"'),
        ("[cave.terrains.squeeze.chance]\nhalf = 4", "[ Cave . Terrains ]\nSqueeze.chance.HALF = 4.0"),
        ('"gelé"]', "Gelé]"),
        ("value = -2", 'value = "\N{MINUS SIGN}2"'),
        ('[rows."wall.str"]', "[rows.wall.str]"),
        ('[rows."wall.str"]', '[rows."Wall.STR"]'),
        ('[rows."wall.str"]', "[rows.wall_str]"),
        ('do = "save", stat = "dex"', 'Do = "Save", stat = " DEX "'),
        ("[4, 8]", '["d4", "1D8"]'),
        ("water = 30", 'Water = "9 m"'),
    ],
)
def test_keys_and_values_as_people_type_them(clean, typed):
    assert clean in TEXT
    assert read_text(TEXT.replace(clean, typed), "my.toml") == load_house_rules(SAMPLE)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("[in_six]", "[insix]", 'line 4: insix: "insix" is not known; did you mean in_six?'),
        ("0.75", "1.5", "line 5: in_six.trouble_at: must be a number from 0 to 1"),
        ("0.75", "nan", "line 5: in_six.trouble_at: must be a number from 0 to 1"),
        ("0.75", "2027-01-01", "line 5: in_six.trouble_at: must be a number"),
        ("0.75", "0,75", "write a decimal with a point"),
        ("format = 1", "format = 2", "line 2: format: this Piton reads only format 1"),
        ("squeeze", "sqeeze", "line 8: cave.terrains.sqeeze: is new, so it needs label and up_to; or did you mean squ"),
        (
            "half = 4",
            "halve = 4",
            'line 9: cave.terrains.squeeze.chance.halve: "halve" is not known; did you mean half',
        ),
        ("half = 4", "half = 4.5", "line 9: cave.terrains.squeeze.chance.half: must be a whole number"),
        ("half = 4", "half = 4\nHalf = 5", "chance.half: is given twice"),
        ("half = 4", "half = 4\nhalf = 5", "line 10: Cannot overwrite a value in 'half = 5'"),
        ("half = 4", "half: 4", "write key = value"),
        ("half = 4", "half = " + "9" * 5000, "A number is far too long"),
        ('"Gelé 氷"', "\u201cGelé\u201d", "use straight quotes"),
        ('"Gelé 氷"', '"\\u001b[2J"', "line 12: climb.modifiers.gelé.label: holds a control character"),
        ("value = -2", "value = -2\naside = True", "line 14: Invalid value in 'aside = True'; write true and false"),
        ("wall.str", "wal.str", 'line 15: rows."wal.str": "wal" is not known; did you mean wall?'),
        ('"2d4"', "2d4", "put words, dice and lengths in quotes"),
        ('"2d4"', '"2d4; import os"', 'line 18: rows."wall.str".steps[1].steps[1].amount: "2d4; import os" is not a'),
        ('"fall" }', '"fal" }', 'line 20: rows."wall.str".steps[2].steps[1].do: "fal" is not known; did you mean fall'),
        ("water = 30", "watr = 30", 'line 26: falling.landings.watr: "watr" is not known; did you mean water?'),
    ],
)
def test_a_mistake_is_named_with_its_place(right, wrong, message):
    assert right in TEXT
    assert message in refusal(TEXT.replace(right, wrong))


def test_lines_are_found_past_long_texts_and_in_lists_of_tables():
    text = """[rows.wall.str]
text = '''
[not.a.table] = "#
'''
[[rows.wall.str.steps]]
do = "fall"  # it's [fine]
[[rows.wall.str.steps]]
do = "each"
who = "below"
[[rows.wall.str.steps.steps]]
do = "apply"
condition = "stuk"
"""
    assert refusal(text) == (
        'my.toml, line 12: rows."wall.str".steps[2].steps[1].condition: "stuk" is not known; did you mean stuck?'
    )


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("a = " + "[" * 500_000, "limit of 32 levels", id="lists"),
        pytest.param("a = " + "{a=" * 300_000, "limit of 32 levels", id="tables"),
        pytest.param("a." * 500_000 + "a = 1", "limit of 32 levels", id="dotted key"),
        pytest.param("[" + "a." * 500_000 + "a]", "limit of 32 levels", id="heading"),
        pytest.param("a = [" + "1," * 500_000 + "]", "limit of 5,000 values", id="long list"),
        pytest.param("#" * 2**20 + "\n", "limit of 1 MiB", id="size"),
    ],
)
def test_a_file_past_a_limit_is_refused(tmp_path, text, limit):
    (tmp_path / "my.toml").write_text(text)
    with pytest.raises(BadInputError, match=limit):
        load_house_rules(tmp_path / "my.toml")


def test_an_empty_file_is_not_taken_for_a_reset():
    assert refusal("\n") == "my.toml: is empty: it holds no house rules"


def test_what_is_exported_imports_the_same():
    house = load_house_rules(SAMPLE)
    assert read_text(write_text(HouseRules(overlay=house.overlay)), "export") == house


def test_fifth_edition_falling():
    chart = load_pack("Fifth edition falling").falling
    assert [str(fall_formula(chart, feet)) for feet in (9, 10, 45, 200, 999)] == ["", "1d6", "4d6", "20d6", "20d6"]
    assert chart.condition == "prone"


def test_equal_passes():
    scores = {"con": 12, "str": 10, "dex": 14, "int": 8, "wis": 11, "cha": 16}
    assert failed_rows(load_pack("equal-passes"), "squeeze", scores, 12) == ("squeeze.str",)
    assert len(failed_rows(load_pack(None), "squeeze", scores, 12)) == 3


def piton(*arguments):
    command = [sys.executable, "-X", "utf8", "-m", "piton_service", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_pack_check_lists_the_changes():
    result = piton("pack", "check", SAMPLE)
    assert result.returncode == 0
    assert "cave.terrains.squeeze.chance.half: 4 (was 3)" in result.stdout
    assert "climb.modifiers.gelé.label: Gelé 氷 (new)" in result.stdout


def test_pack_check_exits_2_with_the_cause(tmp_path):
    for source, cause in [(tmp_path, "cannot be read"), ("equal-pases", "did you mean equal-passes?")]:
        result = piton("pack", "check", source)
        assert result.returncode == 2
        assert cause in result.stderr


def test_sound_house_rules_do_not_load_jsonschema():
    code = "import sys, piton_service.cli.files as a; a.load_pack('equal-passes'); print('jsonschema' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
