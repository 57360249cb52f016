"""How tight a passage is and how steep a surface, from what the GM typed."""

import re

from piton_rules.model.pack import Pack, Table
from piton_rules.model.place import Passage
from piton_rules.model.situation import Situation
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_centimetres, parse_number, show_number
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known


def _band(table: Table, measure: float) -> str:
    fitting = [
        (terrain.up_to, name)
        for name, terrain in table.terrains.items()
        if measure < terrain.up_to or (terrain.inclusive and measure == terrain.up_to)
    ]
    return min(fitting)[1] if fitting else ""


def size_for(pack: Pack, width: str) -> str:
    """The passage size for a typed width. It is empty when the passage needs no roll."""
    return _band(pack.cave, parse_centimetres(width, N_("Width")))


def size_of(pack: Pack, passage: Passage) -> str:
    """A passage's size for somebody of human size."""
    width = passage.width.strip()
    return size_for(pack, width) if width else known(passage.size, pack.cave.terrains, N_("Size"))


def _typed_degrees(angle: str) -> float | None:
    number = re.fullmatch(r"([-+0-9.,]+) *(°|º|deg\.?|degrees?)?", angle.strip().lower())
    return parse_number(number[1], "Angle") if number else None


def degrees_of(pack: Pack, angle: str) -> float:
    """The degrees that were typed or, for a terrain's name, the middle of those that it stands for."""
    terrains = pack.climb.terrains
    if angle not in terrains and (typed := _typed_degrees(angle)) is not None:
        return typed
    most = terrains[angle_for(pack, angle)].up_to
    return (most + max([one.up_to for one in terrains.values() if one.up_to < most], default=pack.climb.free_below)) / 2


def angle_for(pack: Pack, angle: str) -> str:
    """The climbing terrain for a name or typed degrees. It is empty when the climb needs no roll."""
    if angle in pack.climb.terrains:
        return angle
    degrees = _typed_degrees(angle)
    if degrees is None:
        return known(angle, pack.climb.terrains, N_("Angle"))
    terrain = _band(pack.climb, degrees)
    if degrees < 0 or not terrain:
        most = show_number(max(terrain.up_to for terrain in pack.climb.terrains.values()))
        problem = _("{angle} is not between 0 and {most} degrees", angle=show_number(degrees), most=most)
        raise BadInputError("Angle", problem)
    return "" if degrees < pack.climb.free_below else terrain


def is_ladder(situation: Situation, route: str) -> bool:
    region = situation.regions.get(route)
    return bool(region and region.stairs and region.stairs.ladder)


def tightened(pack: Pack, size: str, steps: int) -> str | None:
    """A size some steps tighter, or wider when negative. Empty needs no roll, and None does not fit."""
    if not steps:
        return size
    sizes = ["", *sorted(pack.cave.terrains, key=lambda name: -pack.cave.terrains[name].up_to)]
    index = max(0, sizes.index(size) + steps)
    return sizes[index] if index < len(sizes) else None
