"""Makes sure of Node.js, and of the packages that the engine is built from."""

import shutil
import subprocess
import sys
from pathlib import Path

OLDEST = 18
"""What Pyodide asks for, and what Debian 12 has."""
NEEDED = f"Building the engine needs Node.js {OLDEST} or later, with npm"
CURE = "Install that from https://nodejs.org, or do without the engine and use the service: piton serve"


def check_node() -> None:
    """Stop with the reason if Node.js is missing or too old."""
    if not (node := shutil.which("node")):
        sys.exit(f"{NEEDED}, and there is no node on the PATH. {CURE}")
    version = subprocess.check_output([node, "--version"], text=True).strip().removeprefix("v")
    if int(version.partition(".")[0]) < OLDEST:
        sys.exit(f"{NEEDED}, and {node} is version {version}. {CURE}")


def install_packages(root: Path) -> None:
    """As the Makefile's rule for `node_modules/installed` does. Windows has no make."""
    stamp = root / "node_modules/installed"
    if stamp.exists() and stamp.stat().st_mtime >= (root / "package-lock.json").stat().st_mtime:
        return
    if not (npm := shutil.which("npm")):
        sys.exit(f"{NEEDED}, and there is no npm on the PATH. {CURE}")
    subprocess.run([npm, "ci", "--loglevel=error"], cwd=root, check=True)
    stamp.touch()
