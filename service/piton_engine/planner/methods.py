"""The planner's socket methods."""

from typing import Any

from piton_engine.planner.editor import edit_plan
from piton_engine.planner.example import example_plan
from piton_engine.planner.forecast import forecast
from piton_engine.planner.from_scene import stretches_of
from piton_engine.planner.from_sheets import members_of
from piton_engine.planner.plan import (
    Plan,
    PlanDraft,
    PlanEdit,
    PlanMember,
    PlanRegion,
    PlanScene,
    PlanSheet,
    PlanStretch,
)
from piton_engine.planner.results import PlanForecast
from piton_engine.protocol.rpc import Method, Session
from piton_engine.sheets.model import Sheet
from piton_rules.model.place import Drop, Region
from piton_rules.model.situation import Scene


def plan(session: Session, params: Plan) -> PlanForecast:
    """Work out each member's risk and time on every stretch of a route, and on the whole of it."""
    return forecast(session.pack, params)


def plan_region(session: Session, params: PlanRegion) -> Plan:
    """Make a plan of one region of a scene, and the party on that scene."""
    source = PlanScene(("",), {"": params.stretch}, Scene(params.units), params.unit_length)
    party = tuple(members_of(session, params.party))
    return Plan(tuple(stretches_of(session.pack, source)), party or example_plan().party)


_REGION = PlanRegion(Region("Pit", drop=Drop(20)), party=(PlanSheet("Ana", Sheet("character")),))
_PLAN = Plan((PlanStretch("drop", height="10 ft"),), (PlanMember("Ana"),))
METHODS: tuple[Method[Any, Any], ...] = (
    Method("planner.edit", PlanEdit, PlanDraft, edit_plan, PlanEdit(Plan(), kind="add-stretch", option="drop")),
    Method("planner.forecast", Plan, PlanForecast, plan, _PLAN),
    Method("planner.region", PlanRegion, Plan, plan_region, _REGION),
)
