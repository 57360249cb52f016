"""`make module`: writes dist/module.zip and its manifest, if the zip is fit to give to a GM."""

import json
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from piton_engine.version import VERSION
from piton_service import built_engine, bundle

DIST = Path(__file__).parents[1] / "dist"
MAX_BYTES = 10_000_000
LICENCES = ("LICENSE", "NOTICE.md", f"{built_engine.FOLDER}licences/README.md")


def faults(archive: bytes) -> Iterator[str]:
    """Each reason not to ship this zip."""
    if len(archive) > MAX_BYTES:
        yield f"It is {len(archive):,} bytes, and may be {MAX_BYTES:,} at most."
    with ZipFile(BytesIO(archive)) as zipped:
        names, manifest = zipped.namelist(), json.loads(zipped.read(bundle.MANIFEST))
    if manifest["version"] != VERSION:
        yield f"module.json has version {manifest['version']}, but version.py has {VERSION}."
    styles = [style["src"] for style in manifest["styles"]]
    languages = [language["path"] for language in manifest["languages"]]
    for name in (*manifest["esmodules"], *styles, *languages, built_engine.STAMP, *LICENCES):
        if name not in names:
            yield f"It lacks {name}."


def build(out: Path, base_url: str = "", **links: str) -> Path:
    """Write the zip and the manifest, and give the zip's path. A failure leaves no older zip to be taken for it."""
    for name in (bundle.ARCHIVE, bundle.MANIFEST):
        (out / name).unlink(missing_ok=True)
    if reason := bundle.why_no_engine():
        sys.exit(reason)
    archive = bundle.archive(base_url, **links)
    if found := list(faults(archive)):
        sys.exit("\n  ".join(["The module was not written:", *found]))
    out.mkdir(parents=True, exist_ok=True)
    (out / bundle.ARCHIVE).write_bytes(archive)
    (out / bundle.MANIFEST).write_bytes(bundle.manifest(base_url, **links).encode())
    return out / bundle.ARCHIVE


if __name__ == "__main__":
    written = build(DIST)
    print(f"Wrote {written} ({written.stat().st_size / 1e6:.1f} MB).")
