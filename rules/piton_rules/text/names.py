"""Names as people type them."""

import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches

from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _, listed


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
    typed = text.strip()[:100]
    if near := get_close_matches(slug(text)[:100], slugs, 1):
        raise BadInputError(field, _('"{typed}" is not known; did you mean {name}?', typed=typed, name=slugs[near[0]]))
    raise BadInputError(field, _('"{typed}" is not known; choose from {names}', typed=typed, names=listed(names)))


def split_list(text: str) -> list[str]:
    """The entries of a list typed with commas, semicolons or line ends."""
    return [entry.strip() for entry in re.split(r"[,;\r\n]", text) if entry.strip()]


def with_ticks(typed: str, ticks: Mapping[str, bool], names_in: Callable[[str], Collection[str]]) -> str:
    """A typed list, with some names ticked or unticked. Every other entry stays as it was typed."""
    entries = [(entry, names_in(entry)) for entry in split_list(typed)]
    kept = [entry for entry, names in entries if all(ticks.get(name, True) for name in names)]
    added = [name for name, ticked in ticks.items() if ticked and not any(name in names for _entry, names in entries)]
    return ", ".join([*kept, *added])
