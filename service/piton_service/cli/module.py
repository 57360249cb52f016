"""`piton install` and `piton package`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from piton_engine.version import VERSION
from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import N_, _, listed
from piton_service import bundle, foundry_folder
from piton_service.links import folder_url


def install(
    data_path: Annotated[str | None, Option(help=N_("Foundry's User Data Path, if it is not found."))] = None,
) -> None:
    modules = foundry_folder.modules_folder(data_path)
    previous, kept = foundry_folder.install(modules)
    facts = {"version": VERSION, "folder": modules / "piton"}
    if previous:
        print(_("Installed Piton {version} in {folder}, in place of {previous}.", previous=previous, **facts))
    else:
        print(_("Installed Piton {version} in {folder}.", **facts))
    if kept:
        print(_("Kept these files, which are not part of this version: {files}.", files=listed(kept)))
    _say_if_no_engine()
    print(_("Restart Foundry, then tick Piton under Game Settings, Manage Modules."))


def package(
    out: Annotated[Path, Option(help=N_("The folder to write to."))] = Path("dist"),
    url: Annotated[str, Option(help=N_("The web folder that will hold both files, for installing by manifest."))] = "",
) -> None:
    base = url and folder_url(url, "--url")
    try:
        out.mkdir(parents=True, exist_ok=True)
        (out / bundle.ARCHIVE).write_bytes(bundle.archive(base))
        (out / bundle.MANIFEST).write_bytes(bundle.manifest(base).encode())
    except OSError as error:
        raise RefusedError(_("Cannot write to {folder}: {cause}", folder=out, cause=error.strerror)) from None
    print(_("Wrote {archive} and {manifest}.", archive=out / bundle.ARCHIVE, manifest=out / bundle.MANIFEST))
    _say_if_no_engine()


def _say_if_no_engine() -> None:
    if reason := bundle.why_no_engine():
        print(reason)
