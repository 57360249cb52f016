"""`piton install` and `piton package`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from piton_engine.version import VERSION
from piton_rules.text.errors import RefusedError


def install(
    data_path: Annotated[str | None, Option(help="Foundry's User Data Path, if it is not found.")] = None,
) -> None:
    """Install or update the module in Foundry on this computer."""
    from piton_service import foundry_folder

    modules = foundry_folder.modules_folder(data_path)
    previous = foundry_folder.install(modules)
    print(f"Installed Piton {VERSION} in {modules / 'piton'}" + (f", in place of {previous}." if previous else "."))
    print("Restart Foundry, then tick Piton under Game Settings, Manage Modules.")


def package(
    out: Annotated[Path, Option(help="The folder to write to.")] = Path("dist"),
    url: Annotated[str, Option(help="The web folder that will hold both files, for installing by manifest.")] = "",
) -> None:
    """Write module.zip and module.json, for hosted Foundry or a release."""
    from piton_service import bundle
    from piton_service.links import folder_url

    base = url and folder_url(url, "--url")
    try:
        out.mkdir(parents=True, exist_ok=True)
        (out / bundle.ARCHIVE).write_bytes(bundle.archive(base))
        (out / bundle.MANIFEST).write_bytes(bundle.manifest(base).encode())
    except OSError as error:
        raise RefusedError(f"Cannot write to {out}: {error.strerror}") from None
    print(f"Wrote {out / bundle.ARCHIVE} and {out / bundle.MANIFEST}.")
