"""Ready-made house rules: the TOML files beside this one, whose first two comment lines describe them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple


class Preset(NamedTuple):
    """One set of ready-made house rules."""

    title: str
    summary: str
    path: Path
    text: str

    @property
    def overlay(self) -> dict[str, Any]:
        """All that it sets, even where that is the core pack's value, so that it takes the place of another preset."""
        return tomllib.loads(self.text)


@cache
def presets() -> dict[str, Preset]:
    """Every preset, by name."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        text = path.read_text("utf-8")
        title, summary = (line.removeprefix("# ") for line in text.splitlines()[:2])
        found[path.stem] = Preset(title, summary, path, text)
    return found
