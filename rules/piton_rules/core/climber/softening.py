"""What a character's features, and the reactions used for them, do to a fall under any chart."""

from collections.abc import Mapping
from typing import NamedTuple

from piton_rules.core.rolls.dice import Formula
from piton_rules.core.rolls.distribution import bounds
from piton_rules.core.rolls.falling_chart import fall_formula
from piton_rules.model.character import Character
from piton_rules.model.features import FEATHER, Feature, Owned
from piton_rules.model.pack import Falling, Pack
from piton_rules.model.place import Landing
from piton_rules.model.record import replace
from piton_rules.text.messages import _

_NUMB = ("paralysis", "paralyzed", "petrified")
"""The statuses that hold somebody so fast that they cannot even react."""


class Softening(NamedTuple):
    """Some features added together."""

    labels: tuple[str, ...] = ()
    unhurt: bool = False
    shorter: float = 0
    share: float = 1
    less: int = 0
    upright: bool = False
    divisor: int = 1
    upright_dc: int = 0

    def formula(self, chart: Falling, feet: float, landing: Landing) -> Formula:
        """The chart's damage as it is softened. It may roll less than 0, which counts as 0."""
        if self.unhurt:
            return Formula()
        formula = fall_formula(chart, (feet - self.shorter) * self.share, landing)
        if not self.less and self.divisor == 1:
            return formula
        # Points come off after the halving, so they count double before it.
        formula = formula._replace(bonus=formula.bonus - self.less * self.divisor, divisor=self.divisor)
        most = bounds(formula)[1]
        return formula if formula.pools and most > 0 else Formula(bonus=max(0, most))


def is_awake(character: Character) -> bool:
    """Whether a sheet leaves somebody able to react."""
    stopped = any(one in ("out", "stunned", "dead") or status in _NUMB for status, one in character.postures.items())
    return character.hp != 0 and not stopped


def features_of(pack: Pack, character: Character, use: str, *, by_wall: bool = False) -> dict[str, Owned]:
    """Those of a character's features that work in one way, and whose needs are met."""
    owned = {key: one for key, one in character.features.items() if key != FEATHER}
    owned |= {FEATHER: character.features.get(FEATHER, Owned())} if character.feather_fall else {}
    if not owned:
        return owned
    met = {"awake": is_awake(character), "free-hand": character.free_hands > 0, "flight": character.fly}
    met["wall"] = by_wall
    return {
        key: one
        for key, one in owned.items()
        if (feature := pack.features.get(key)) and feature.use == use and met.get(feature.needs, True)
    }


def _with(so_far: Softening, chart: Falling, feature: Feature, owned: Owned, label: str) -> Softening:
    ranks = feature.shorter_by_rank
    past_the_ranks = 0 < len(ranks) < owned.rank
    shorter = (owned.critical and feature.critical_shorter) or feature.shorter
    added = Softening(
        so_far.labels,
        so_far.unhurt or feature.unhurt or past_the_ranks,
        so_far.shorter + shorter + sum(ranks[owned.rank - 1 : owned.rank]),
        so_far.share / 2 if feature.halves else so_far.share,
        so_far.less + feature.less + feature.less_a_level * owned.level,
        so_far.upright or (feature.upright and bool(chart.condition)),
        so_far.divisor * (1 + feature.half_damage),
        min(filter(None, (so_far.upright_dc, feature.upright_dc * bool(chart.condition))), default=0),
    )
    return added._replace(labels=(*so_far.labels, label)) if label and added != so_far else added


def softening_of(
    pack: Pack, character: Character, used: Mapping[str, Owned] | None = None, *, by_wall: bool = False
) -> Softening:
    """A character's passive features, with any reactions that were used for them."""
    softening = Softening()
    counted = {**features_of(pack, character, "passive", by_wall=by_wall), **(used or {})}
    features = {key: pack.features[key] for key in counted if key in pack.features}
    raised = {feature.raises for feature in features.values()}
    for key, feature in features.items():
        owned = replace(counted[key], rank=counted[key].rank + 1) if key in raised else counted[key]
        label = owned.label if key == FEATHER else _(feature.label)
        if feature.raises in features:
            softening = softening._replace(labels=(*softening.labels, label))
        else:
            softening = _with(softening, pack.falling, feature, owned, label)
    return softening
