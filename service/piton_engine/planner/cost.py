"""Estimates the work that a plan would take, so that one past the limit is refused before any is done."""

from itertools import accumulate
from math import ceil, prod

from piton_engine.planner.legs import feet_of
from piton_engine.planner.plan import Plan, PlanStretch
from piton_engine.planner.rule_sets import has_checks
from piton_rules.core.action.terrain import angle_for
from piton_rules.core.odds.damage_spread import MAX_DAMAGE
from piton_rules.core.odds.fall_risk import peril_of
from piton_rules.core.rolls.distribution import MAX_WORK, bounds
from piton_rules.in_six.rows.endings import has_a_fall
from piton_rules.model.character import Character
from piton_rules.model.pack import Pack
from piton_rules.text.errors import PitonError
from piton_rules.text.messages import N_

VARIANTS = {"passage": 0, "climb": 8, "progress": 2, "drop": 1, "gap": 2}
"""How many different risks of a fall the paces and kits give one member."""
# What other work costs, in the multiplications of a convolution, as measured.
PER_FOOT_CLIMBED = 300
PER_TOTAL_ROLLED = 10
PER_EXACT_PRODUCT = 4
PER_TOTAL_SHARED = 300


def _fall(pack: Pack, stretch: PlanStretch) -> tuple[float, list[int]]:
    """A stretch's height, and the most damage of each roll of its worst fall. A stretch that is wrong has none."""
    if stretch.kind == "passage":
        return 0, []
    try:
        feet = feet_of(stretch.height, N_("Height"))
        peril = peril_of(pack, Character(), feet, stretch.landing, stretch.extra)
    except PitonError:
        return 0, []
    spans = [bounds(formula)[1] for formula in peril.amounts]
    return feet, spans if sum(spans) <= MAX_DAMAGE else []


def _can_fall(pack: Pack, stretch: PlanStretch) -> bool:
    """An in-six climb has a fall only if one of its rows has."""
    if stretch.kind != "climb" or has_checks(stretch):
        return True
    try:
        terrain = angle_for(pack, stretch.angle)
    except PitonError:
        return False
    return has_a_fall(pack, terrain)


def products(pack: Pack, plan: Plan) -> float:
    """Roughly how many multiplications the forecast takes."""
    total, members = 0.0, len(plan.party)
    falls = [(stretch, *_fall(pack, stretch)) for stretch in plan.stretches if _can_fall(pack, stretch)]
    for stretch, feet, spans in falls:
        by_checks = has_checks(stretch)
        heights = ceil(feet / pack.falling.step) / 2 if by_checks else 1
        adding = prod(spans) if len(spans) > 1 else 0
        total += heights * (adding + sum(spans) * (PER_TOTAL_ROLLED + members * VARIANTS[stretch.kind]))
        total += members * (feet * PER_FOOT_CLIMBED if by_checks else min(adding, MAX_WORK) * PER_EXACT_PRODUCT)
        total += members * feet * PER_FOOT_CLIMBED * (by_checks and stretch.read)
        if stretch.underneath and spans and stretch.kind in ("climb", "progress"):
            shares = heights * PER_TOTAL_SHARED + spans[0] / 2 + sum(spans[1:]) * spans[0]
            total += members * VARIANTS[stretch.kind] * spans[0] * shares
    damage = [sum(spans) for _, _, spans in falls]
    variants = max([VARIANTS[stretch.kind] for stretch, _, _ in falls], default=0)
    for hp in [member.character.hp or 0 for member in plan.party]:
        pairs = zip(accumulate(damage), damage[1:], strict=False)
        total += variants * sum([min(max(hp, 0), before) * min(max(hp, 0), more) for before, more in pairs])
    return total
