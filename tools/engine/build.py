"""Writes `foundry-module/engine/`. Each of its two parts is made again only when what it is made from has changed."""

import json
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from filelock import FileLock

from piton_service.built_engine import digest, sources
from tools.engine.bytecode import compiled
from tools.engine.contents import ROOT, in_folder, in_zip, used
from tools.engine.licences import licences
from tools.engine.node import check_node, install_packages

HERE = Path(__file__).parent
ENGINE = ROOT / "foundry-module/engine"
MANIFEST = ENGINE / "engine.json"
"""Written last, so the engine is whole if this exists."""
PYODIDE = ROOT / "node_modules/pyodide"
PYODIDE_VERSION = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]["pyodide"]
LIBRARY = "pydantic_core/_pydantic_core.so"
"""The one compiled module. The Worker links it itself, so Python is given only an empty file to find."""
CACHE = ROOT / ".tools/engine" / PYODIDE_VERSION


def build() -> None:
    """Bring the engine up to date. If it is so already, this takes moments and needs no Node.js."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):  # Each process of a test run asks for the engine.
        piton = sources()
        wanted = {"pyodide": PYODIDE_VERSION, "runtime": digest(in_folder(HERE)), "piton": digest(piton)}
        wanted["library"] = LIBRARY
        built = json.loads(MANIFEST.read_bytes()) if MANIFEST.exists() else {}
        if built == wanted:
            return
        check_node()
        install_packages(ROOT)
        MANIFEST.unlink(missing_ok=True)
        if built | {"piton": wanted["piton"]} != wanted:
            shutil.rmtree(ENGINE, ignore_errors=True)
            _write(_runtime())
        _write({"piton.bin": _bundle(compiled(piton, CACHE))})
        MANIFEST.write_text(json.dumps(wanted, indent=2) + "\n", encoding="utf-8")


def _runtime() -> dict[str, bytes]:
    """All that is not Piton's: Pyodide, the standard library, the wheels, and their licences."""
    python = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    with TemporaryDirectory() as folder:
        _install_wheels(folder, python)
        wheels = used(in_folder(Path(folder)))
        notices = licences(Path(folder), PYODIDE_VERSION)
    [library] = [wheels.pop(name) for name in list(wheels) if name.endswith(".so")]
    standard = used(in_zip(PYODIDE / "python_stdlib.zip"))
    # Pyodide reads its own docstrings as it starts.
    own = {name: standard.pop(name) for name in list(standard) if name.startswith(("pyodide/", "_pyodide/"))}
    return {
        **{name: (PYODIDE / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")},
        "pyodide-lock.json": json.dumps({"info": python, "packages": {}}).encode(),
        "python_stdlib.zip": _zip(compiled(standard, CACHE, lean=True) | compiled(own, CACHE)),
        "packages.bin": _bundle(compiled(wheels, CACHE, lean=True) | {LIBRARY: b""}),
        "pydantic_core.wasm": library,
        **{f"licences/{name}": text for name, text in notices.items()},
    }


def _install_wheels(folder: str, python: dict[str, str]) -> None:
    uv = shutil.which("uv") or str(ROOT / ".tools/bin/uv")
    target = [f"--python-platform=wasm32-pyemscripten_{python['abi_version']}", f"--python-version={python['python']}"]
    options = ["--quiet", "--no-deps", "--only-binary=:all:", f"--python={sys.executable}", *target]
    subprocess.run([uv, "pip", "install", *options, "--target", folder, "-r", HERE / "requirements.txt"], check=True)


def _bundle(files: dict[str, bytes]) -> bytes:
    """A line of JSON with each file's size, and then the files. Unlike a zip, it unpacks before Python has started."""
    names = sorted(files)
    sizes = json.dumps({name: len(files[name]) for name in names})
    return b"".join([sizes.encode(), b"\n", *(files[name] for name in names)])


def _zip(files: dict[str, bytes]) -> bytes:
    """Not compressed: that starts sooner, and makes the module's own zip smaller."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as zipped:
        for name in sorted(files):
            zipped.writestr(ZipInfo(name), files[name])
    return buffer.getvalue()


def _write(files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (ENGINE / name).parent.mkdir(parents=True, exist_ok=True)
        (ENGINE / name).write_bytes(content)
