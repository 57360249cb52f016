"""Finds Foundry's data folder, and puts the module in it."""

import json
import os
from collections.abc import Container
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path

from piton_rules.text.errors import BadInputError, RefusedError
from piton_rules.text.messages import N_, _, listed
from piton_service import built_engine, bundle


def usual_places() -> list[Path]:
    """Where Foundry keeps its data unless told otherwise, then where its guides for servers suggest."""
    home = Path.home()
    named = [Path(path)] if (path := os.environ.get("FOUNDRY_VTT_DATA_PATH")) else []
    default = user_data_path("FoundryVTT", appauthor=False)
    return [*named, default, home / "FoundryVTT", home / "foundrydata", home / "foundryuserdata"]


def modules_folder(data_path: str | None) -> Path:
    """Foundry's folder of modules. A given path may be the user data folder, its Data, or Data/modules."""
    if data_path is None:
        for place in usual_places():
            if (data := _moved(place) / "Data").is_dir():
                return data / "modules"
        problem = N_(
            "Foundry's data folder is not in {places}. "
            "Copy the User Data Path from Foundry's Configuration window, and give it as --data-path."
        )
        raise RefusedError(_(problem, places=listed(map(str, usual_places()))))
    typed = os.path.expandvars(data_path.strip().strip("\"'"))
    given = Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 - Path's own raises for an unknown ~user.
    for data in (_moved(given) / "Data", given, given.parent if given.name.lower() == "modules" else given):
        if data.name.lower() == "data" and data.is_dir():
            return data / "modules"
    problem = _("{folder} has no Data folder; it should be Foundry's User Data Path", folder=given)
    raise BadInputError("--data-path", problem)


def _moved(place: Path) -> Path:
    """A GM who moves the data folder leaves its new address behind in the old one."""
    moved = _field(place / "Config" / "options.json", "dataPath")
    return Path(moved) if moved and Path(moved, "Data").is_dir() else place


def _field(path: Path, name: str) -> str:
    try:
        return str(json.loads(path.read_bytes())[name] or "")
    except (OSError, ValueError, KeyError, TypeError):
        return ""


def _added_by_user(target: Path, shipped: Container[str]) -> list[str]:
    """The files in an installed module that are not in this version, other than an older version's code."""
    names = sorted(path.relative_to(target).as_posix() for path in target.rglob("*") if path.is_file())
    return [name for name in names if name not in shipped and not _is_code(name)]


def _is_code(name: str) -> bool:
    return name.startswith(built_engine.FOLDER) or (name.startswith("scripts/") and name.endswith(".mjs"))


def _listing_kept(manifest: bytes, target: Path, kept: Container[str]) -> bytes:
    """A manifest that still lists the translations which the user had added to the installed one."""
    try:
        added = [one for one in json.loads((target / bundle.MANIFEST).read_bytes())["languages"] if one["path"] in kept]
    except (OSError, ValueError, KeyError, TypeError):
        return manifest
    fields = json.loads(manifest)
    return json.dumps(fields | {"languages": fields["languages"] + added}, indent=2).encode() if added else manifest


def install(modules: Path) -> tuple[str, list[str]]:
    """Install or replace the module. Gives the version that it replaced, and the user's own files, which are kept.

    A failure leaves the old one.
    """
    target = modules / "piton"
    if target.is_symlink() or (target / ".git").exists():
        raise RefusedError(_("{folder} is a link or a git checkout, so it was left alone.", folder=target))
    try:
        if target.exists() and any(target.iterdir()) and _field(target / bundle.MANIFEST, "id") != "piton":
            raise RefusedError(
                _("{folder} holds something other than Piton. Move it away, then try again.", folder=target)
            )
        previous = _field(target / bundle.MANIFEST, "version")
        modules.mkdir(exist_ok=True)
        with TemporaryDirectory(prefix=".piton-", dir=modules) as staging:
            new, old = Path(staging, "new"), Path(staging, "old")
            files = bundle.files()
            kept = _added_by_user(target, files)
            files[bundle.MANIFEST] = _listing_kept(files[bundle.MANIFEST], target, kept)
            for name, content in (files | {name: (target / name).read_bytes() for name in kept}).items():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_bytes(content)
            if target.exists():
                target.rename(old)
            try:
                new.rename(target)
            finally:
                if old.exists() and not target.exists():
                    old.rename(target)
    except OSError as error:
        problem = _(
            "Cannot write {folder}: {cause}. Close Foundry, then try again.", folder=target, cause=error.strerror
        )
        raise RefusedError(problem) from None
    return previous, kept
