"""Names as people type them."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from piton_rules.text.errors import BadInputError


def slug(text: str) -> str:
    """Fold letter case, spacing and apostrophes, so that "Climber's Kit" is "climbers-kit"."""
    return re.sub(r"[\s_-]+", "-", re.sub("['\u2019]", "", text.casefold()).strip()).replace("armour", "armor")


def known(text: str, names: Collection[str], field: str) -> str:
    """The name that was meant, or an error that suggests the nearest."""
    if text in names:
        return text
    slugs = {slug(name): name for name in names}
    if slug(text) in slugs:
        return slugs[slug(text)]
    near = get_close_matches(slug(text)[:100], slugs, 1)
    advice = f"did you mean {slugs[near[0]]}?" if near else f"choose from {', '.join(names)}"
    raise BadInputError(field, f'"{text.strip()[:100]}" is not known; {advice}')


def split_list(text: str) -> list[str]:
    """The entries of a list typed with commas, semicolons or line ends."""
    return [entry.strip() for entry in re.split(r"[,;\r\n]", text) if entry.strip()]
