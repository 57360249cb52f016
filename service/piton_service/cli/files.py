"""The files that a command is given: house rules and exported actors."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from piton_engine.packs import core_pack
from piton_rules.limits import MAX_BYTES
from piton_rules.model.pack import Pack
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _
from piton_rules.text.names import known

# Each reader is loaded only by a command that is given its kind of file.
if TYPE_CHECKING:
    from piton_engine.house.accept import Accepted
    from piton_engine.sheets.exports.actor import Export

MAX_ACTOR_BYTES = 32 * 2**20


def _content(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise BadInputError(str(path), _("cannot be read: {cause}", cause=error.strerror)) from None
    if len(content) > limit:
        raise BadInputError(str(path), _("is past the limit of {limit} MiB", limit=limit // 2**20))
    return content


def load_house_rules(source: str | Path) -> "Accepted":
    """Check a file of house rules or, where there is no such file, the preset of that name."""
    from piton_engine.house.presets import presets
    from piton_engine.house.toml_file import read_text

    if os.path.lexists(source):
        return read_text(_content(Path(source), MAX_BYTES).decode("utf-8-sig", errors="replace"), str(source))
    try:
        name = known(str(source), presets(), "")
    except BadInputError as error:
        problem = _("there is no such file. As a preset, {problem}", problem=error.problem)
        raise BadInputError(str(source), problem) from None
    return read_text(presets()[name].text, name)


def load_pack(source: str | Path | None) -> Pack:
    """The core pack with the house rules of a file or preset on it."""
    return core_pack() if source is None else load_house_rules(source).pack


def load_actor(path: Path, system: str | None = None, pack: Pack | None = None) -> "Export":
    """The actor in a file that was exported from Foundry."""
    from piton_engine.sheets.exports.actor import parse_export

    return parse_export(_content(path, MAX_ACTOR_BYTES), system, str(path), pack)
