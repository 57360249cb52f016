"""Ability scores and their bonuses."""

from piton_engine.sheets.clues import number
from piton_engine.sheets.spec import Spec
from piton_rules.limits import MAX_SCORE
from piton_rules.model.character import STATS, Stat
from piton_rules.model.forms import Value
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import show_number
from piton_rules.text.messages import _

BONUS_FIELDS: dict[Stat, str] = {stat: f"{stat}_bonus" for stat in STATS}


def _whole(name: str, value: Value) -> int | None:
    amount = value if type(value) is float else number(value)
    if amount is None:
        return None
    if not -MAX_SCORE <= amount <= MAX_SCORE:
        problem = _("{value} is past the limit of ±{limit:,}", value=show_number(amount), limit=MAX_SCORE)
        raise BadInputError(_("{name} on the sheet", name=name), problem)
    return int(amount)


def _bonus(spec: Spec, score: int) -> int:
    for lowest, bonus in reversed(spec.bonus_steps):
        if score >= lowest:
            return bonus
    return spec.bonus_steps[0][1] if spec.bonus_steps else (score - 10) // 2


def recorded(spec: Spec, values: dict[str, Value]) -> tuple[dict[Stat, int], dict[Stat, int]]:
    """The scores that a sheet really has, and its bonuses."""
    scores: dict[Stat, int] = {}
    bonuses: dict[Stat, int] = {}
    for stat, name in BONUS_FIELDS.items():
        score = _whole(stat, values[stat]) if stat in values else None
        if score is not None and (score or not spec.blank_scores):
            scores[stat] = score
            if spec.has_bonuses:
                bonuses[stat] = _bonus(spec, score)
        if name in values and (bonus := _whole(name, values[name])) is not None:
            bonuses[stat] = bonus
    return scores, bonuses


def with_stand_ins(
    spec: Spec, values: dict[str, Value], scores: dict[Stat, int], bonuses: dict[Stat, int]
) -> dict[Stat, int]:
    """All six scores. One that the sheet lacks is worked out from its bonus, borrowed from another field, or 10."""

    def stand_in(stat: Stat) -> int:
        lender = spec.borrowed.get(stat)
        if stat not in bonuses and lender and (lent := _whole(lender, values.get(lender, ""))) is not None:
            return lent
        return max(-MAX_SCORE, min(MAX_SCORE, 10 + spec.bonus_worth * bonuses.get(stat, 0)))

    return {stat: scores[stat] if stat in scores else stand_in(stat) for stat in STATS}
