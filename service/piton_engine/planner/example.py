"""The plan that the page opens with."""

from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_rules.model.character import STATS, Character


def _member(name: str, scores: tuple[int, ...], hp: int, skill: int, **facts: str) -> PlanMember:
    character = Character(
        scores=dict(zip(STATS, scores, strict=True)),
        assumed=(),
        bonuses={stat: (score - 10) // 2 for stat, score in zip(STATS, scores, strict=True)},
        hp=hp,
        skill=skill,
        heavy_armor=facts.get("heavy_armor", ""),
        backpack=facts.get("backpack", ""),
        holding=facts.get("holding", ""),
        trained=facts.get("trained", ""),
    )
    return PlanMember(name, character)


EXAMPLE = Plan(
    (
        PlanStretch("passage", "The wormhole", size="squeeze", length="40 ft", pace="creep"),
        PlanStretch(
            "climb", "Roof of the hall", angle="ceiling", height="40 ft", pace="creep", modifiers="helped, braced"
        ),
        PlanStretch("progress", "Wet chimney", height="30 ft", traits="natural-rock, slippery"),
        PlanStretch("drop", "Hidden pit", height="20 ft", extra="1d4", chance=15),
    ),
    (
        _member("Fighter", (15, 16, 11, 9, 12, 10), 24, 4, heavy_armor="Chain mail", backpack="Backpack"),
        _member("Thief", (12, 10, 17, 13, 11, 24), 18, 6, trained="Athletics"),
        _member("Wizard", (10, 8, 13, 17, 14, 11), 11, 2, backpack="Backpack", holding="Lantern"),
    ),
)
