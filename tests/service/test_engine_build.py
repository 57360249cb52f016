"""What the engine's build needs of the computer that it runs on."""

import os
import subprocess
import sys

import pytest

from tools.engine.contents import ROOT
from tools.engine.node import check_node, install_packages


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a shell script on an otherwise empty PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return write


def test_a_missing_or_old_node_is_named(program):
    with pytest.raises(SystemExit, match=r"18 or later.*no node on the PATH"):
        check_node()
    program("node", "echo v16.20.2")
    with pytest.raises(SystemExit, match=r"18 or later.*is version 16\.20\.2"):
        check_node()
    program("node", "echo v18.20.4")
    check_node()


def test_packages_are_installed_without_make_and_only_when_the_lock_is_newer(program, tmp_path):
    (tmp_path / "package-lock.json").touch()
    (tmp_path / "node_modules").mkdir()
    with pytest.raises(SystemExit, match="no npm on the PATH"):
        install_packages(tmp_path)
    program("npm", "echo $1 >> calls")
    install_packages(tmp_path)
    install_packages(tmp_path)
    assert (tmp_path / "calls").read_text().split() == ["ci"]
    os.utime(tmp_path / "node_modules/installed", (0, 0))
    install_packages(tmp_path)
    assert (tmp_path / "calls").read_text().split() == ["ci", "ci"]


def test_the_build_loads_without_the_modules_that_windows_lacks():
    script = "import sys; sys.modules.update(fcntl=None, pwd=None, termios=None); import tools.engine.build"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
