"""Members who are actors of the world, and follow their sheets."""

from collections.abc import Sequence
from dataclasses import replace

from piton_engine.planner.inputs import Inputs
from piton_engine.planner.member_form import read_member
from piton_engine.planner.plan import PlanMember, PlanSheet
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.reader import character
from piton_rules.core.action.form import Form
from piton_rules.progress.climber import tools_on_sheet


def member_of(session: Session, actor: PlanSheet) -> PlanMember:
    """Of their gear only the tools are kept, since every player loads a plan that is stored in the world."""
    whole = character(session.profile, actor.sheet)
    tools = tools_on_sheet(session.pack.progress, whole).values()
    gear = {item.name: item for item in whole.gear if item.name in tools}
    return PlanMember(actor.name, replace(whole, gear=tuple(gear.values())), actor=actor.actor)


def members_of(session: Session, actors: Sequence[PlanSheet]) -> list[PlanMember]:
    """Those that are creatures."""
    return [member for actor in actors if (member := member_of(session, actor)).character.creature]


def up_to_date(session: Session, member: PlanMember, actors: Sequence[PlanSheet]) -> PlanMember:
    """A member as their sheet is now, under what the GM has typed over it. With no sheet, they stay as they were."""
    actor = next((one for one in actors if member.actor and one.actor == member.actor), None)
    if not actor:
        return member
    fresh = replace(member, character=member_of(session, actor).character)
    return read_member(session, Inputs(Form(member.typed), ""), fresh) if member.typed else fresh
