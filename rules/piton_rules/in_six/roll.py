"""The in-six roll: the chance, the d6, and the rows that the d20 gives."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from piton_rules.model.character import Stat
from piton_rules.model.pack import Kind, Pack
from piton_rules.model.state import Modifier
from piton_rules.text.messages import _

CHANCE_DIE = 6
STAT_DIE = 20


def chance_for(pack: Pack, kind: Kind, terrain: str, pace: str, modifiers: Iterable[Modifier]) -> int:
    """The table's cell plus the modifiers, unclamped."""
    return pack.table(kind).terrains[terrain].chance[pace] + sum([modifier.value for modifier in modifiers])


def settled(chance: int) -> bool | None:
    """Success or failure where the chance leaves nothing to roll."""
    return True if chance >= CHANCE_DIE else False if chance <= 0 else None


def show_chance(chance: int) -> str:
    """A chance as people read it, however far the modifiers take it past either end of the die."""
    return _("{chance} in 6", chance=min(chance, CHANCE_DIE)) if chance > 0 else _("Impossible")


def succeeds(chance: int, d6: int) -> bool:
    """Whether a d6 makes the chance."""
    return d6 <= chance


def passes(pack: Pack, score: int, d20: int) -> bool:
    """Whether a d20 passes against a score, for a stat or a save."""
    return d20 < score or (pack.in_six.equal_passes and d20 == score)


def chance_to_pass(pack: Pack, score: int) -> Fraction:
    return Fraction(sum([passes(pack, score, d20) for d20 in range(1, STAT_DIE + 1)]), STAT_DIE)


def failed_rows(
    pack: Pack, terrain: str, scores: Mapping[Stat, int], d20: int, can_apply: Callable[[str], bool] = bool
) -> tuple[str, ...]:
    """The rows that a failure gives, in order. Where it gives just one, that is the first which can apply."""
    gate, *others = pack.in_six.order
    rows = tuple([f"{terrain}.{stat}" for stat in others if not passes(pack, scores[stat], d20)])
    return (*filter(can_apply, rows), *rows)[:1] if passes(pack, scores[gate], d20) else rows
