"""The planner's socket methods."""

from dataclasses import replace
from typing import Any

from piton_engine.planner.editor import edit_plan
from piton_engine.planner.example import example_plan
from piton_engine.planner.forecast import forecast
from piton_engine.planner.plan import Plan, PlanDraft, PlanEdit, PlanMember, PlanRegion, PlanSheet, PlanStretch
from piton_engine.planner.results import PlanForecast
from piton_engine.protocol.rpc import Method, Session
from piton_engine.sheets.gear import with_gear_listed
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.reader import character
from piton_rules.model.place import Drop, Face, Region
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet
from piton_rules.text.messages import _


def plan(session: Session, params: Plan) -> PlanForecast:
    """Work out each member's risk and time on every stretch of a route, and on the whole of it."""
    return forecast(session.pack, params)


def _typed(params: PlanRegion, length: float) -> str:
    if params.unit_length:
        return f"{round(length * parse_feet(params.unit_length, 'unit_length'), 2):.12g} ft"
    return f"{round(length, 2):.12g} {params.units.strip() or _('units')}"


def _climb(params: PlanRegion, name: str, face: Face) -> PlanStretch:
    return PlanStretch(
        "progress" if face.rules == "progress" else "climb",
        name,
        angle=face.angle,
        height=_typed(params, face.top - face.bottom),
        length=_typed(params, face.length) if face.length else "",
        modifiers=face.modifiers,
        traits=face.traits,
        opposed=face.opposed,
        base=face.base,
        overhang=face.overhang,
    )


def _stretches(params: PlanRegion) -> tuple[PlanStretch, ...]:
    """A Drop is the fall and then, if the GM has described its sides, the climb out."""
    region, name = params.stretch, params.stretch.name[:100]
    if passage := region.passage:
        size = passage.width.strip() or passage.size
        return (PlanStretch("passage", name, size, passage.scaled, modifiers=passage.modifiers),)
    if face := region.climb or region.high_ground:
        return (_climb(params, name, face),)
    if not (drop := region.drop):
        raise BadInputError("stretch", _("the region is not a Passage, a Climb or a Drop"))
    landing: dict[str, Any] = {"landing": drop.landing, "extra": drop.extra}
    fall = PlanStretch("drop", name, height=_typed(params, drop.depth), chance=drop.chance, **landing)
    sides = drop.sides(0)
    if not drop.depth or sides == Drop(drop.depth, rules=drop.rules).sides(0):
        return (fall,)
    return fall, replace(_climb(params, _("The climb out"), sides), **landing)


def plan_region(session: Session, params: PlanRegion) -> Plan:
    """Make a plan of one region of a scene, and the party on that scene."""
    party = [PlanMember(one.name, with_gear_listed(character(session.profile, one.sheet))) for one in params.party]
    creatures = tuple(member for member in party if member.character.creature)
    return Plan(_stretches(params), creatures or example_plan().party)


_REGION = PlanRegion(Region("Pit", drop=Drop(20)), party=(PlanSheet("Ana", Sheet("character")),))
_PLAN = Plan((PlanStretch("drop", height="10 ft"),), (PlanMember("Ana"),))
METHODS: tuple[Method[Any, Any], ...] = (
    Method("planner.edit", PlanEdit, PlanDraft, edit_plan, PlanEdit(Plan(), kind="add-stretch", option="drop")),
    Method("planner.forecast", Plan, PlanForecast, plan, _PLAN),
    Method("planner.region", PlanRegion, Plan, plan_region, _REGION),
)
