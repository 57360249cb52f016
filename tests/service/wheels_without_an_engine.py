"""Wheels from a checkout whose engine is stale or was never built. Only `make test-wheel` runs these: they need uv."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = ("rules", "service", "schemas", "foundry-module", "tools")
FILES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")


@pytest.mark.parametrize("state", ["stale", "missing"])
def test_the_wheel_leaves_the_engine_out_and_says_so(tmp_path, state):
    checkout, unpacked = tmp_path / "checkout", tmp_path / "unpacked"
    for name in FOLDERS:
        shutil.copytree(ROOT / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in FILES:
        shutil.copy(ROOT / name, checkout)
    if state == "stale":
        (checkout / "rules/piton_rules/newer.py").write_text("")
    else:
        shutil.rmtree(checkout / "foundry-module/engine")

    built = subprocess.run([os.environ["PITON_UV"], "build"], cwd=checkout, capture_output=True, text=True)
    assert (built.returncode, f"engine is {state}" in built.stderr) == (0, True), built.stderr
    [wheel] = (checkout / "dist").glob("*.whl")
    with ZipFile(wheel) as zipped:
        zipped.extractall(unpacked)
    assert not (unpacked / "piton_service/foundry-module/engine").exists()

    # `python -m` looks in the current folder first, so this is the wheel's code.
    command = [sys.executable, "-m", "piton_service", "package"]
    assert "needs the service" in subprocess.check_output(command, cwd=unpacked, text=True)
