"""`make release`: writes the module, the site and the notes for one tag. It publishes nothing.

The tag and the repository come from the variables that GitHub Actions sets, so a fork's release points at the fork.
"""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from piton_engine.version import VERSION
from piton_service import bundle
from tools import module, site

CHANGELOG = Path(__file__).parents[1] / "CHANGELOG.md"
VARIABLES = ("GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_REF_NAME")
NOTES = """In Foundry, open **Add-on Modules**, press **Install Module**, and paste this into **Manifest URL**:

```
{manifest}
```

Nothing else is needed. The wheel is the optional service and command line.

{changes}
"""


def changes(changelog: str) -> str:
    """This version's section of the changelog, which must be its first that says anything."""
    sections = re.findall(r"^## (\S+)[^\n]*\n(.*?)(?=^## |\Z)", changelog, re.MULTILINE | re.DOTALL)
    heading, text = next(((heading, text.strip()) for heading, text in sections if text.strip()), ("nothing", ""))
    if heading != VERSION:
        sys.exit(f'CHANGELOG.md begins with "{heading}". Put the newest changes under "## {VERSION}".')
    return str(text)


def build(environment: Mapping[str, str], out: Path) -> None:
    if unset := [name for name in VARIABLES if not environment.get(name)]:
        sys.exit(f"A release takes its address and tag from GitHub Actions. These are not set: {', '.join(unset)}.")
    server, name, tag = (environment[name] for name in VARIABLES)
    if tag != f"v{VERSION}":
        sys.exit(f"The tag is {tag}, but version.py has {VERSION}, so it must be v{VERSION}.")
    repository, news = f"{server}/{name}", changes(CHANGELOG.read_text(encoding="utf-8"))
    # Foundry looks for updates at `manifest`, so that follows the newest release. `download` is this one's for good.
    links = {
        "manifest": f"{repository}/releases/latest/download/{bundle.MANIFEST}",
        "url": repository,
        "bugs": f"{repository}/issues",
        "changelog": f"{repository}/blob/{tag}/CHANGELOG.md",
    }
    archive = module.build(out, f"{repository}/releases/download/{tag}/", **links)
    site.build(archive, out / "site")
    (out / "notes.md").write_text(NOTES.format(manifest=links["manifest"], changes=news), encoding="utf-8")


if __name__ == "__main__":
    build(os.environ, module.DIST)
