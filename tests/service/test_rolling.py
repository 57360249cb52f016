"""`piton cave`, `climb` and `fall`."""

import json
import os
import pty
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from piton_engine.version import VERSION
from tests.process import PITON

HERO = "--stats con=12,str=10,dex=14,int=8,wis=11,cha=16"
SQUEEZE = f"cave --size squeeze --pace half --mod backpack --mod rope {HERO}"
CEILING = f"climb --angle 180 --height 30 --pace double --mod rope --mod helped --mod trained {HERO}"
ROOT = Path(__file__).parents[2]
KNIGHT = {
    "name": "[bold]Sir[/] [/Ash",
    "type": "character",
    "system": {"abilities": {stat: {"value": 18} for stat in ("str", "dex", "con", "int", "wis", "cha")}},
    "items": [{"type": "equipment", "name": "Plate", "system": {"equipped": True, "type": {"value": "heavy"}}}],
}


@pytest.fixture
def figures(piton):
    def run(command):
        code, output, error = piton(*shlex.split(command), "--json")
        assert (code, error) == (0, "")
        return json.loads(output)

    return run


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (f"{SQUEEZE} --dice 3", {"chance": 3, "success": True, "rows": []}),
        (f"{SQUEEZE} --dice 4,11", {"success": False, "rows": ["squeeze.str"]}),
        (f"{SQUEEZE} --dice '4, 12'", {"rows": ["squeeze.str", "squeeze.int", "squeeze.wis"]}),
        (f"{SQUEEZE} --dice 4,7", {"success": False, "rows": []}),
        (f"{SQUEEZE} --dice 4,10 --pack equal-passes", {"rows": ["squeeze.int"]}),
        (f"{SQUEEZE} --odds", {"success": "1/2", "fall": 0}),
        ("cave --width 60 --pace CREEP --mod Backpack", {"chance": 6, "success": True, "rolls": []}),
        ("cave --width '0,25 m' --pace double --mod 'Heavy Armour' --mod 'mud -1' --dice 1", {"chance": -3}),
        ("cave --size crawl --pace creep", {"chance": 7}),
        ("cave --width 3ft --pace double", {"success": True, "rolls": []}),
        (f"{CEILING} --odds", {"success": 0, "fall": "13/20"}),
        (f"{CEILING} --dice 9,17", {"chance": 0, "rows": ["ceiling.int"], "damage": 17}),
        ("climb --angle Overhang --height 20\\' --pace full --dice 20", {"questions": ["Which will it be?"]}),
        ("climb --angle wall --height 9 --pace full --stats 'CON 20; Strength: 3' --dice 6,5", {"rows": ["wall.str"]}),
        ("climb --angle 20 --height 30 --pace double --odds", {"success": 1}),
        ("cave --size crawl --pace half --stats con=12 --stats int=3 --dice 6 --dice 9", {"rows": ["crawl.int"]}),
        ("cave --size crawl --pace half --stats wis=3 --stats int=20 --dice 6,9", {"rows": ["crawl.wis"]}),
        ("cave --size crawl --pace full --mod handholds --mod rope --mod 'Something in hand'", {"chance": 3}),
        ("fall 30-ft", {"formula": "1d20"}),
        ("fall 9.9", {"formula": "", "damage": 0}),
        ("fall 3 M --dice 5", {"formula": "1d6", "damage": 5}),
        ("fall 110 --dice 1,2,3,4", {"formula": "3d20+1d12", "damage": 10}),
        ("fall '1,000 ft'", {"formula": "33d20+1d6"}),
        ("fall 100000", {"formula": "3333d20+1d6"}),
        ("fall 30 --landing Water", {"formula": "1d6"}),
        ("fall 500 --pack fifth-edition-falling", {"formula": "20d6"}),
        ("fall 30 --odds --stats hp=11", {"mean": "21/2", "down": "1/2"}),
        ("fall 5 --odds", {"mean": 0}),
    ],
)
def test_known_answers(figures, command, expected):
    found = figures(command)
    assert {key: found[key] for key in expected} == expected


def test_the_odds_of_a_row(figures):
    assert figures(f"{CEILING} --odds")["rows"]["ceiling.cha"] == "1/4"


def test_a_seed_repeats_and_no_seed_does_not(figures):
    assert figures("fall 900 --seed 4") == figures("fall 900 --seed 4") != figures("fall 900 --seed 5")
    assert figures("fall 900") != figures("fall 900")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("fall -10", "negative"),
        ("fall far", "not a length"),
        ("fall 30 100", "more than one number"),
        ("fall 30 --jsno", "no such option"),
        ("fall 100001", "100,000 ft"),
        ("fall 5001 --odds", "5,000 ft"),
        ("fall 10 --dice 7", "not a face of a d6"),
        ("fall 10 --dice 0", "not the face"),
        ("fall 10 --pack nowhere.toml", "no such file"),
        ("fall 10 --actor nowhere.json", "cannot be read"),
        ("cave --pace half", "--size or --width"),
        ("cave --pace half --size crawl --width 40", "--size or --width"),
        ("cave --pace half --size squeze", "did you mean squeeze?"),
        ("cave --pace half --width '' --odds", "not a length"),
        ("cave --pace run --size crawl --odds", "choose from creep"),
        ("cave --pace half --size crawl --mod sleek --odds", '"sleek" is not known'),
        ("cave --pace half --size crawl --stats con=1001", "limit of ±1,000"),
        ("cave --pace half --size crawl --stats con=1,con=2", "twice"),
        ("cave --pace half --size crawl --stats con=1.5", "whole number"),
        ("cave --pace half --size crawl --stats luck=3", '"luck" is not known'),
        ("climb --pace half --angle 191 --height 10 --odds", "between 0 and 190"),
        ("climb --pace half --angle 90 --height 0", "more than 0"),
        ("climb --pace half --angle 90 --height 5001 --odds", "5,000 ft"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(piton, command, words):
    code, output, error = piton(*shlex.split(command), "--json")
    assert (code, output, words in error) == (2, "", True), error


def test_an_actor_gives_scores_but_only_named_modifiers_count(piton, figures, tmp_path):
    (tmp_path / "knight.json").write_text(json.dumps(KNIGHT))
    command = "climb --angle wall --height 30 --pace half --actor knight.json --system dnd5e --dice 6,17"
    found = figures(command)
    assert (found["chance"], found["rows"]) == (3, [])
    assert figures(f"{command} --stats int=5")["rows"] == ["wall.int"]
    output = piton(*command.split())[1]
    assert KNIGHT["name"] in output
    assert "--mod heavy-armor (Plate)" in output


@pytest.mark.parametrize(
    ("command", "keys", "words"),
    [
        ("climb --angle overhang --height 40 --pace double --dice 20,7", b"9\n1\n", "Falls 20 ft and takes 7 damage"),
        ("cave --size choke --pace double --stats con=20,str=20,dex=20 --dice 15", b"1\n2\n\n1\nx\n1\n3\n", "3 damage"),
    ],
)
def test_questions_are_asked_at_a_terminal(command, keys, words):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, keys + b"\x04")
    done = subprocess.run([PITON, *command.split()], stdin=terminal, capture_output=True, text=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, words in done.stdout) == (0, True), done.stdout


@pytest.mark.parametrize("page", ["README.md", "docs/cli.md"])
def test_the_manuals_examples(piton, page):
    examples = re.findall(r"^\$ piton (.*)\n((?:[^$`].*\n)*)", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE)
    assert len(examples) > 1
    for command, shown in examples:
        code, output, _ = piton(*shlex.split(command))
        assert code == 0, command
        assert shown in output


def test_a_modifier_of_the_other_table_is_explained(piton):
    code, _, error = piton(*shlex.split("climb --angle wall --height 30 --pace half --mod backpack"))
    assert (code, "makes no difference on a climb" in error) == (2, True)


def test_the_version(piton):
    assert piton("--version")[:2] == (0, f"Piton {VERSION}\n")


@pytest.fixture
def monk(tmp_path):
    items = [
        {"type": "class", "name": "Monk", "system": {"identifier": "monk", "levels": 2}},
        {"type": "feat", "name": "Slow Fall", "system": {"identifier": "slow-fall"}},
        {"type": "feat", "name": "Padding", "system": {}},
    ]
    (tmp_path / "monk.json").write_text(json.dumps(KNIGHT | {"items": items}))
    (tmp_path / "house.toml").write_text('[features.padding]\nlabel = "Padding"\nless = 2\n')
    return f"--actor {tmp_path / 'monk.json'} --system dnd5e --pack {tmp_path / 'house.toml'}"


@pytest.mark.parametrize(("use", "damage"), [("", 15), ("--use slow-fall", 5), ("--use 'Feather Fall'", 0)])
def test_a_fall_counts_passive_features_and_the_reaction_that_is_named(figures, monk, use, damage):
    assert figures(f"fall 30 {monk} {use} --dice 17")["damage"] == damage


def test_the_odds_count_the_reaction(figures, monk):
    assert figures(f"fall 30 {monk} --use slow-fall --odds")["mean"] == "9/5"


def test_a_second_reaction_is_refused(piton, monk):
    code, _output, error = piton(*f"fall 30 {monk} --use slow-fall --use feather-fall".split())
    assert (code, "one reaction" in error) == (2, True)


def test_the_odds_of_a_fall_into_water_say_what_they_leave_out(piton):
    assert "DC 15 check halves it" in piton("fall", "30", "--pack", "dnd5e", "--landing", "water", "--odds")[1]


def test_a_passive_feature_is_not_taken_for_a_misspelt_reaction(piton):
    code, _output, error = piton("fall", "30", "--use", "Cat Fall")
    assert code
    assert "Cat Fall is no reaction" in error


def test_a_reaction_that_the_actor_lacks_is_refused(piton):
    code, _output, error = piton("fall", "30", "--use", "slow-fall")
    assert code
    assert "an --actor who can use Slow Fall" in error


def test_a_spell_that_the_faller_lacks_is_cast_by_a_friend(piton):
    code, output, _error = piton("fall", "30", "--use", "feather-fall")
    assert code == 0
    assert re.search(r"A friend\W+Uses Feather Fall for", output), output
