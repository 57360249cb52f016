"""Turns a scene's regions into stretches."""

from dataclasses import replace
from typing import Any

from piton_engine.planner.plan import PlanScene, PlanStretch
from piton_rules.core.action.game import Game
from piton_rules.core.rolls.dice import Dice
from piton_rules.core.world.floors import face_of
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.pack import Pack
from piton_rules.model.place import Drop, Face
from piton_rules.model.situation import Situation
from piton_rules.play import RULE_SETS
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet
from piton_rules.text.messages import _

LONGEST_NAME = 100


def _typed(source: PlanScene, length: float) -> str:
    """A length in the scene's units, as the GM would type it."""
    if source.unit_length:
        return f"{round(length * parse_feet(source.unit_length, 'unit_length'), 2):.12g} ft"
    return f"{round(length, 2):.12g} {source.scene.units.strip()[:LONGEST_NAME] or _('units')}"


def _climb(source: PlanScene, name: str, face: Face) -> PlanStretch:
    return PlanStretch(
        "climb",
        name,
        angle=face.angle,
        height=_typed(source, face.top - face.bottom),
        length=_typed(source, face.length) if face.length else "",
        modifiers=face.modifiers,
        traits=face.traits,
        opposed=face.opposed,
        base=face.base,
        overhang=face.overhang,
        rules=face.rules,
        dc=face.dc,
    )


def _fall(source: PlanScene, name: str, drop: Drop) -> list[PlanStretch]:
    """A Drop is the fall and then, if the GM has described its sides, the climb out."""
    landing: dict[str, Any] = {"landing": drop.landing, "extra": drop.extra}
    fall = PlanStretch("drop", name, height=_typed(source, drop.depth), chance=drop.chance, **landing)
    sides = drop.sides(0)
    if not drop.depth or sides == Drop(drop.depth, rules=drop.rules).sides(0):
        return [fall]
    return [fall, replace(_climb(source, _("The climb out"), sides), **landing)]


def _of_region(game: Game, source: PlanScene, key: str) -> list[PlanStretch]:
    if not (region := source.regions.get(key)):
        raise BadInputError("chosen", _("the region is no longer on the scene"))
    name = region.name[:LONGEST_NAME]
    if passage := region.passage:
        scale = source.scene.grid_distance / source.scene.grid_size
        length = _typed(source, max(region.box.width, region.box.height) * scale) if region.box else ""
        size = passage.width.strip() or passage.size
        stretch = PlanStretch("passage", name, size, passage.scaled, length=length, modifiers=passage.modifiers)
        return [replace(stretch, dc=passage.dc, flooded=passage.flooded)]
    if region.drop:
        return _fall(source, name, region.drop)
    if face := face_of(game, key):
        return [_climb(source, name, face)]
    raise BadInputError("stretch", _("the region is not a Passage, a Climb or a Drop"))


def stretches_of(pack: Pack, source: PlanScene) -> list[PlanStretch]:
    """The chosen regions, in order. High ground is as high as it stands above the ground round it."""
    game = Game(RULE_SETS, pack, Situation({}, source.scene, source.regions), {}, Action("open"), Dice(DiceSource()))
    return [stretch for key in source.chosen for stretch in _of_region(game, source, key)]
