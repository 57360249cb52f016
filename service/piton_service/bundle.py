"""The Foundry module as it is handed out. It has the built-in engine only if that is up to date."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from piton_rules.text.messages import _
from piton_service import built_engine
from piton_service.paths import LICENCE, MODULE

MANIFEST = "module.json"
ARCHIVE = "module.zip"
_UNIX = 3


def why_no_engine() -> str:
    """What to tell whoever is handed a module without the built-in engine. Nothing, if it has it."""
    match built_engine.state(MODULE):
        case "current":
            return ""
        case "stale":
            return _(
                "The built-in engine was made from other rules than these, so it was left out, and this module needs "
                "the service (piton serve). To include the engine, run make engine in a checkout."
            )
        case "missing":
            return _(
                "This module has no built-in engine, so it needs the service (piton serve). "
                "To include the engine, use a released module, or run make engine in a checkout."
            )


def manifest(base_url: str = "", **links: str) -> str:
    """The manifest, pointing at the folder on the web that holds it and the zip. `links` are further fields."""
    fields = json.loads((MODULE / MANIFEST).read_bytes())
    if why_no_engine():
        fields["description"] += " " + _("This copy has no built-in engine, so it needs the Piton service.")
        fields.setdefault("flags", {})["piton"] = {"needsService": True}
    if base_url:
        fields |= {"manifest": base_url + MANIFEST, "download": base_url + ARCHIVE}
    return json.dumps(fields | links, indent=2) + "\n"


def files(base_url: str = "", **links: str) -> dict[str, bytes]:
    """Each file that Foundry needs, by its path inside the module."""
    left_out = ("types/", built_engine.FOLDER) if why_no_engine() else ("types/",)
    names = sorted(path.relative_to(MODULE).as_posix() for path in MODULE.rglob("*") if path.is_file())
    shipped = [name for name in names if not name.startswith(left_out) and "/." not in f"/{name}"]
    made = {MANIFEST: manifest(base_url, **links).encode(), LICENCE.name: LICENCE.read_bytes()}
    return {name: (MODULE / name).read_bytes() for name in shipped} | made


def archive(base_url: str = "", **links: str) -> bytes:
    """The zip, with the manifest at its top. The same files always give the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as zipped:
        for name, content in files(base_url, **links).items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
            zipped.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
