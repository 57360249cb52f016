"""The plan that the planner opens with, and the member that it adds."""

from collections.abc import Sequence
from dataclasses import replace

from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_engine.sheets.profile import Profile
from piton_rules.model.character import STATS, Character
from piton_rules.text.messages import _

WALKING_SPEED = 30
"""Feet a round on most sheets. A member with no speed would go at the pack's normal one, which is twice that."""


def new_member(profile: Profile, party: Sequence[PlanMember]) -> PlanMember:
    """Somebody ordinary, as fast as the rest of the party or as an actor of the world's game system would be."""
    usual = None if profile.reading.system and not profile.spec.walk_speeds else WALKING_SPEED
    return PlanMember("", Character(hp=10, speed=next(filter(None, [one.character.speed for one in party]), usual)))


def _member(name: str, scores: tuple[int, ...], facts: Character) -> PlanMember:
    by_stat = dict(zip(STATS, scores, strict=True))
    bonuses = {stat: (score - 10) // 2 for stat, score in by_stat.items()}
    return PlanMember(name, replace(facts, scores=by_stat, assumed=(), bonuses=bonuses, speed=WALKING_SPEED))


def example_plan() -> Plan:
    """A stretch of each kind, and a party of three."""
    route = (
        PlanStretch("passage", _("The wormhole"), size="squeeze", length="40 ft", pace="creep"),
        PlanStretch(
            "climb", _("Roof of the hall"), angle="ceiling", height="40 ft", pace="creep", modifiers="helped, braced"
        ),
        PlanStretch("progress", _("Wet chimney"), height="30 ft", traits="natural-rock, slippery"),
        PlanStretch("drop", _("Hidden pit"), height="20 ft", extra="1d4", chance=15),
    )
    mail, pack = _("Chain mail"), _("Backpack")
    party = (
        _member(_("Fighter"), (15, 16, 11, 9, 12, 10), Character(hp=24, skill=4, heavy_armor=mail, backpack=pack)),
        _member(_("Thief"), (12, 10, 17, 13, 11, 24), Character(hp=18, skill=6, trained=_("Athletics"))),
        _member(_("Wizard"), (10, 8, 13, 17, 14, 11), Character(hp=11, skill=2, backpack=pack, holding=_("Lantern"))),
    )
    return Plan(route, party)
