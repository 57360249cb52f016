"""The command line names the cause of a mistake, and loses nothing."""

import json
import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("climb --angle wall --height 30 --pace half --stats str=+2", "looks like a bonus"),
        ("cave --width 0.45 --pace half", "0.45 m"),
        (f"install --data-path {'x' * 300}", "too long"),
        ("install --data-path ~nobody-of-that-name", "has no Data folder"),
    ],
    ids=[f"command-line-{case}" for case in ("bonus", "width", "unreadable-folder", "unknown-user")],
)
def test_the_cause_is_named(piton, command, cause):
    code, _, error = piton(*command.split())
    assert (code > 0, cause in error) == (True, True)


@pytest.mark.parametrize("encoding", ["cp1252"], ids=["command-line-console"])
def test_a_letter_that_the_console_lacks_is_written_as_its_code(tmp_path, encoding):
    (tmp_path / "ice.toml").write_text('[climb.modifiers.ice]\nlabel = "氷"\nvalue = -1\n', "utf-8")
    command = [sys.executable, "-m", "piton_service", "pack", "check", tmp_path / "ice.toml"]
    done = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert b"\\u6c37" in done.stdout


@pytest.mark.parametrize("name", ["lang/fi.json"], ids=["command-line-reinstall"])
def test_a_reinstall_keeps_a_translation_that_the_user_added(piton, tmp_path, name):
    module, finnish = tmp_path / "Data/modules/piton", {"lang": "fi", "name": "Suomi", "path": name}
    (tmp_path / "Data").mkdir()
    piton("install", "--data-path", tmp_path)
    (module / name).write_text("{}")
    manifest = json.loads((module / "module.json").read_bytes())
    (module / "module.json").write_text(json.dumps(manifest | {"languages": [*manifest["languages"], finnish]}))
    code, output, _ = piton("install", "--data-path", tmp_path)
    assert (code, name in output, (module / name).read_text()) == (0, True, "{}")
    assert finnish in json.loads((module / "module.json").read_bytes())["languages"]
