"""The planner's socket methods."""

from typing import Any

from piton_engine.planner.example import EXAMPLE
from piton_engine.planner.forecast import forecast
from piton_engine.planner.plan import (
    Plan,
    PlanActor,
    PlanMember,
    PlanOpening,
    PlanRegion,
    PlanSetup,
    PlanSheet,
    PlanStretch,
)
from piton_engine.planner.results import PlanForecast
from piton_engine.protocol.rpc import Method, Session
from piton_engine.sheets.api import actor_from_json, character
from piton_engine.sheets.gear import with_gear_listed
from piton_engine.sheets.model import Sheet
from piton_rules.core.falls import LANDINGS
from piton_rules.in_six.paces import paces
from piton_rules.model.character import Character
from piton_rules.model.forms import Choice
from piton_rules.model.pack import Table
from piton_rules.model.place import Drop, Region
from piton_rules.text.errors import BadInputError

POWERS = ("rappel-line", "underpass", "free-climbing", "seafarers-grip", "spelunking")


def _terrains(table: Table) -> tuple[Choice, ...]:
    return tuple(Choice(name, terrain.label) for name, terrain in table.terrains.items())


def _standing(table: Table) -> tuple[Choice, ...]:
    """The modifiers that no sheet ticks."""
    rules = {
        name: rule for name, rule in table.modifiers.items() if not rule.stat and rule.fact in ("", "dark", "rope")
    }
    return tuple(Choice(name, f"{rule.label} {rule.value:+}") for name, rule in rules.items())


def plan_setup(session: Session, params: PlanOpening) -> PlanSetup:
    """List what the planner's forms offer, with the plan that was kept or else an example."""
    pack, progress = session.pack, session.pack.progress
    choices = {
        "sizes": _terrains(pack.cave),
        "angles": _terrains(pack.climb),
        "paces": tuple(Choice(pace, pack.in_six.paces[pace].label) for pace in paces(pack)),
        "landings": tuple(Choice(*landing) for landing in LANDINGS.items()),
        "cave": _standing(pack.cave),
        "climb": _standing(pack.climb),
        "traits": tuple(Choice(name, trait.label) for name, trait in progress.traits.items()),
        "tools": tuple(Choice(name, f"{tool.label} d{tool.die}") for name, tool in progress.tools.items()),
        "powers": tuple(
            Choice(name, f"{power.label}, tier {power.tier}")
            for name, power in progress.powers.items()
            if name in POWERS
        ),
    }
    bonuses = {rule.stat for table in (pack.cave, pack.climb) for rule in table.modifiers.values() if rule.stat}
    blank = Plan((PlanStretch("passage"),), (PlanMember("", Character(hp=10)),))
    return PlanSetup(params.plan or EXAMPLE, blank, choices, tuple(sorted(bonuses, reverse=True)))


def plan(session: Session, params: Plan) -> PlanForecast:
    """Work out each member's risk and time on every stretch of a route, and on the whole of it."""
    return forecast(session.pack, params)


def _stretch(params: PlanRegion) -> PlanStretch:
    def typed(length: float) -> str:
        return f"{round(length, 2):.12g} {params.units.strip() or 'units'}"

    name = params.stretch.name[:100]
    if passage := params.stretch.passage:
        size = passage.width.strip() or passage.size
        return PlanStretch("passage", name, size, passage.scaled, modifiers=passage.modifiers)
    if face := params.stretch.climb:
        return PlanStretch(
            "progress" if face.rules == "progress" else "climb",
            name,
            angle=face.angle,
            height=typed(face.top - face.bottom),
            length=typed(face.length) if face.length else "",
            modifiers=face.modifiers,
            traits=face.traits,
            opposed=face.opposed,
            base=face.base,
            overhang=face.overhang,
        )
    if drop := params.stretch.drop:
        return PlanStretch(
            "drop", name, height=typed(drop.depth), landing=drop.landing, extra=drop.extra, chance=drop.chance
        )
    raise BadInputError("stretch", "the region is not a Passage, a Climb or a Drop")


def plan_region(session: Session, params: PlanRegion) -> Plan:
    """Make a plan of one region of a scene, and the party on that scene."""
    party = [PlanMember(one.name, with_gear_listed(character(session.profile, one.sheet))) for one in params.party]
    return Plan((_stretch(params),), tuple(member for member in party if member.character.creature) or EXAMPLE.party)


def plan_actor(session: Session, params: PlanActor) -> PlanMember:
    """Make a member of the party from an actor that was exported from Foundry."""
    return PlanMember(*actor_from_json(params.actor))


_REGION = PlanRegion(Region("Pit", drop=Drop(20)), party=(PlanSheet("Ana", Sheet("character")),))
_ACTOR = {"name": "Ana", "type": "character", "system": {}, "items": [], "_stats": {"systemId": "dnd5e"}}
METHODS: tuple[Method[Any, Any], ...] = (
    Method("planner.setup", PlanOpening, PlanSetup, plan_setup, PlanOpening(Plan())),
    Method(
        "planner.forecast", Plan, PlanForecast, plan, Plan((PlanStretch("drop", height="10 ft"),), EXAMPLE.party[:1])
    ),
    Method("planner.region", PlanRegion, Plan, plan_region, _REGION),
    Method("planner.actor", PlanActor, PlanMember, plan_actor, PlanActor(_ACTOR)),
)
