"""Writes the generated files, or with --check fails if any is out of date."""

import json
import sys
from pathlib import Path

from tools.constants import constants_module
from tools.protocol_page import protocol_page
from tools.schemas import schemas
from tools.shapes import shapes_module

ROOT = Path(__file__).parents[1]


def generated() -> dict[Path, str]:
    """Each generated file's text."""
    found = schemas()
    files = {
        f"schemas/{name}.schema.json": json.dumps(rule, indent=2, ensure_ascii=False) + "\n"
        for name, rule in found.items()
    }
    files["foundry-module/scripts/lib/constants.mjs"] = constants_module()
    files["foundry-module/scripts/lib/shapes.mjs"] = shapes_module()
    files["docs/protocol.md"] = protocol_page(found)
    return {ROOT / name: text for name, text in files.items()}


def main() -> None:
    files = generated()
    stale = [path for path, text in files.items() if not path.exists() or path.read_text(encoding="utf-8") != text]
    stale += [path for path in (ROOT / "schemas").glob("*.json") if path not in files]
    if stale and "--check" in sys.argv:
        sys.exit(f"Out of date; run `make schemas`: {', '.join(path.name for path in stale)}")
    for path in stale:
        if path in files:
            path.write_text(files[path], encoding="utf-8", newline="\n")
        else:
            path.unlink()


if __name__ == "__main__":
    main()
