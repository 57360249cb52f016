"""The falling chart."""

from piton_rules.core.rolls.dice import Formula
from piton_rules.limits import MAX_DICE
from piton_rules.model.pack import Falling
from piton_rules.model.place import Landing
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import EPSILON, check_feet
from piton_rules.text.messages import N_, _


def fall_formula(chart: Falling, feet: float, landing: Landing = "hard") -> Formula:
    """The damage of a fall. Part steps are dropped, so a short one has none."""
    check_feet(feet, N_("distance"))
    feet += EPSILON - chart.landings.get(landing, 0)
    if chart.per_foot:
        damage = int(feet * chart.per_foot) if feet >= chart.least else 0
        return Formula(bonus=min(damage, chart.max_damage or damage))
    steps = max(0, int(feet // chart.step))
    cycles, left = divmod(steps, len(chart.rest) + 1)
    if chart.max_dice and cycles >= chart.max_dice:
        cycles, left = chart.max_dice, 0
    if cycles > MAX_DICE:
        raise BadInputError("distance", _("this chart would roll more than {most:,} dice", most=MAX_DICE))
    pools = ((cycles, chart.die),) if cycles else ()
    return Formula((*pools, (1, chart.rest[left - 1])) if left else pools)
