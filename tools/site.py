"""`make site`: writes dist/site, the practice table and the planner as static files, on the built-in engine."""

import shutil
from pathlib import Path
from zipfile import ZipFile

from piton_service import bundle
from piton_service.paths import WEB
from tools.module import DIST


def build(archive: Path, out: Path) -> None:
    """Lay the site out as the service does its pages, round the module in this zip, which it also offers."""
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(WEB, out, ignore=shutil.ignore_patterns("empty.html", ".*"))
    (out / "home/index.html").unlink()
    (out / "home/site.html").rename(out / "index.html")
    with ZipFile(archive) as zipped:
        zipped.extractall(out / "modules/piton")
        zipped.extract(bundle.MANIFEST, out)
    shutil.copyfile(archive, out / bundle.ARCHIVE)


if __name__ == "__main__":
    build(DIST / bundle.ARCHIVE, DIST / "site")
    print(f"Wrote {DIST / 'site'}. To try it: python3 -m http.server --bind 127.0.0.1 --directory dist/site")
