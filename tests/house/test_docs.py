"""The manual's pages on rules are current, and their examples work."""

import re
import shlex

import pytest

from piton_engine.house.presets import presets
from piton_engine.house.toml_file import read_text
from piton_engine.packs import core_pack
from tests.house.test_files import piton
from tools.rules_doc import DOCS, PAGES, refreshed

GUIDE = (DOCS / "house-rules.md").read_text("utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_tables_are_current(page):
    assert page.read_text("utf-8") == refreshed(page), "run `python -m tools.rules_doc`"


def test_no_slope_or_wall_row_causes_a_fall_as_the_manual_says():
    falling = {name.partition(".")[0] for name, row in core_pack().rows.items() if "do='fall'" in repr(row)}
    assert falling == {"overhang", "ceiling"}


def test_the_example_files_are_sound():
    changed, featured, added = (read_text(text, "example").pack for text in blocks("toml"))
    assert changed.falling.landings["water"] == 30
    assert featured.features["glider-cloak"].shorter == 30
    assert added.rows["icefall.wis"].steps[0].condition == "numb"


@pytest.mark.parametrize("command", "".join(blocks("sh")).splitlines())
def test_the_example_commands_run(command):
    result = piton(*shlex.split(command)[1:])
    assert (result.returncode, result.stderr) == (0, "")


def test_every_preset_is_listed():
    assert [name for name in presets() if f"| `{name}` |" not in GUIDE] == []
