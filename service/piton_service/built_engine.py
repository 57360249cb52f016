"""Whether the module's built-in engine was made from the Python that is here now.

This uses only the standard library, because it also runs while a wheel is being built.
"""

import json
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Literal

FOLDER = "engine/"
STAMP = f"{FOLDER}engine.json"
PACKAGES = ("piton_rules", "piton_engine")

State = Literal["current", "stale", "missing"]


def sources() -> dict[str, bytes]:
    """The files of Piton's that go into the engine: the rules and the engine, with their packs and translations."""
    found = {}
    for package in PACKAGES:
        folder = Path(str(files(package)))
        for path in folder.rglob("*"):
            parts = path.relative_to(folder.parent).parts
            clutter = any(part == "__pycache__" or part.startswith(".") for part in parts)
            if path.is_file() and not clutter and path.suffix not in (".pot", ".typed"):
                found["/".join(parts)] = path.read_bytes()
    return found


def digest(named: dict[str, bytes]) -> str:
    """A short value that changes whenever one of these files, or its name, does."""
    each = [(name, sha256(named[name]).hexdigest()) for name in sorted(named)]
    return sha256(json.dumps(each).encode()).hexdigest()[:16]


def state(module: Path) -> State:
    """How the engine in a module's folder stands. A build that was cut short has no stamp, and so counts as missing."""
    try:
        built_from = json.loads((module / STAMP).read_bytes())["piton"]
    except (OSError, ValueError, KeyError, TypeError):
        return "missing"
    return "current" if built_from == digest(sources()) else "stale"
