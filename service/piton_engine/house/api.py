"""The pack that a world or a command plays by."""

import os
from pathlib import Path

from piton_engine.house.accept import Accepted, accept
from piton_engine.house.files import check_format, read_file
from piton_engine.house.model import HouseRules
from piton_engine.house.presets import presets
from piton_engine.packs import core_pack
from piton_rules.model.pack import Pack
from piton_rules.text.errors import BadInputError
from piton_rules.text.names import known


def accept_stored(house: HouseRules | None) -> Accepted:
    """Check a world's house rules."""
    house = house or HouseRules()
    check_format(house.format)
    return accept(house.overlay)


def accept_file(source: str | Path) -> Accepted:
    """Check a file of house rules or, where there is no such file, the preset of that name."""
    if os.path.lexists(source):
        return read_file(Path(source))
    try:
        name = known(str(source), presets(), "")
    except BadInputError as error:
        advice = error.problem.rpartition("; ")[2]
        raise BadInputError(str(source), f"there is no such file. For a preset, {advice}") from None
    return read_file(presets()[name].path)


def pack_for(house: HouseRules | None) -> Pack:
    """The core pack with a world's house rules on it."""
    return accept_stored(house).pack


def load_pack(source: str | Path | None) -> Pack:
    """The core pack with the house rules of a file or preset on it."""
    return core_pack() if source is None else accept_file(source).pack
