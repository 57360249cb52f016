"""Turns Python source into Pyodide's bytecode, and remembers the result, so that only a changed file costs time."""

import json
import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

COMPILER = Path(__file__).with_name("compile.mjs")


def compiled(files: dict[str, bytes], cache: Path, *, lean: bool = False) -> dict[str, bytes]:
    """The same files, with a .pyc in place of each .py. `lean` leaves out docstrings and assertions."""
    cache.mkdir(parents=True, exist_ok=True)
    optimize = 2 if lean else 0
    kept = {
        name: cache / sha256(f"{name} {optimize} ".encode() + source).hexdigest()
        for name, source in files.items()
        if name.endswith(".py")
    }
    if new := [name for name, path in kept.items() if not path.exists()]:
        with TemporaryDirectory(dir=cache) as scratch:
            work = {name: Path(scratch, kept[name].name) for name in new}
            for name, path in work.items():
                path.write_bytes(files[name])
            jobs = [[str(path), name, optimize, str(path)] for name, path in work.items()]
            subprocess.run(["node", COMPILER], input=json.dumps(jobs), text=True, check=True)
            for name, path in work.items():
                path.replace(kept[name])
    others = {name: content for name, content in files.items() if name not in kept}
    return others | {f"{name}c": path.read_bytes() for name, path in kept.items()}
