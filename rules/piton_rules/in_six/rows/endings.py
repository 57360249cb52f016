"""Follows the steps of some rows, without dice, to every way in which they can end for the one who failed."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.rolls.dice import Formula, parse_formula
from piton_rules.core.rolls.distribution import bounds, mean
from piton_rules.in_six.own_rolls import Saves
from piton_rules.in_six.roll import chance_to_pass
from piton_rules.model.character import Stat
from piton_rules.model.pack import Pack, Step

MAX_FATES = 64
"""Past this many endings, amounts of damage are no longer told apart."""


class Fate(NamedTuple):
    """One ending, for a player who always takes the mildest option."""

    dead: bool = False
    falls: bool = False
    grief: bool = False
    """Dead, fallen, stuck or hurt."""
    stuck: bool = False
    """Whatever the player chose."""
    forced: bool = False
    """The fall came with no save and no way to choose otherwise."""
    may_fall: bool = False
    """A fall was among the options."""
    limp: bool = False
    """The fall comes only of going limp, so being stuck prevents it."""
    stopped: bool = False
    held: bool = False
    """A rope stops the fall."""
    damage: tuple[Formula, ...] | None = ()
    """None when there are too many amounts to follow."""
    on_others: tuple[Step, ...] = ()
    """The steps that touch other people or the route. They are followed only for a party."""


Weight = int | Fraction
Fates = dict[Fate, Weight]
UNHARMED = Fate()
FALLEN = Fate(falls=True, grief=True, forced=True)


def _falls(steps: tuple[Step, ...]) -> bool:
    return any(step.do == "fall" or _falls(step.steps) for step in steps)


def has_a_fall(pack: Pack, terrain: str) -> bool:
    """Whether any row of a column has a fall in it."""
    return any(_falls(row.steps) for name, row in pack.rows.items() if name.partition(".")[0] == terrain)


def _add(fates: Fates, fate: Fate, weight: Weight) -> None:
    if weight:
        fates[fate] = fates.get(fate, 0) + weight


def _then(first: Fate, second: Fate) -> Fate:
    known = first.damage is not None and second.damage is not None
    off = first.falls and not first.limp
    stuck = first.stuck or (second.stuck and not off)
    off = off or (second.falls and not second.limp)
    falls = off or ((first.falls or second.falls) and not stuck)
    return Fate(
        first.dead or second.dead,
        falls,
        first.grief or second.grief,
        stuck,
        falls and (first.forced or second.forced),
        first.may_fall or second.may_fall,
        falls and not off,
        second.stopped,
        first.held or second.held,
        tuple(sorted((first.damage or ()) + (second.damage or ()))) if known else None,
        first.on_others + second.on_others,
    )


def followed_by(before: Fates, after: Fates) -> Fates:
    """The endings of two parts, one after the other."""
    if UNHARMED in after and len(after) == 1:
        return before
    if UNHARMED in before and len(before) == 1:
        return after
    blur = len(before) * len(after) > MAX_FATES
    fates: Fates = {}
    for first, weight in before.items():
        if first.stopped:
            _add(fates, first, weight)
            continue
        for second, share in after.items():
            fate = _then(first, second)
            _add(fates, fate._replace(damage=None) if blur else fate, weight * share)
    return fates


def _harm(fates: Fates) -> list[Weight]:
    """Orders options from mild to grave."""
    harms = [
        (fate.dead * weight, fate.falls * weight, fate.grief * weight, sum(map(mean, fate.damage or ())) * weight)
        for fate, weight in fates.items()
    ]
    return [sum(column) for column in zip(*harms, strict=True)]


class RowWalker(NamedTuple):
    """What steps depend on: the pack, and the one who runs them."""

    pack: Pack
    scores: Mapping[Stat, int]
    climbing: bool
    slowest: bool
    in_party: bool = False
    saves: Saves = ()
    held: bool = False
    """A rope stops any fall."""
    trusting: bool = False
    """The rope is sure to hold, and unhurt, so a fall is the mildest of options."""

    def run(self, steps: tuple[Step, ...]) -> Fates:
        """Every ending of some steps, with its probability."""
        fates: Fates = {UNHARMED: 1}
        for step in steps:
            fates = followed_by(fates, self._step(step))
        return fates

    def _step(self, step: Step) -> Fates:
        match step.do:
            case "fall" if self.climbing:
                return {Fate(held=True, stopped=True) if self.held else FALLEN: 1}
            case "slow" if self.slowest:
                return self.run(step.steps)
            case "apply" | "toggle" | "slow":
                rule = self.pack.conditions[step.condition]
                if rule.stuck:
                    return {Fate(stuck=True, grief=True): 1}
                if rule.limp and self.climbing:
                    return {Fate(held=True, grief=True) if self.held else FALLEN._replace(limp=True): 1}
            case "damage":
                formula = parse_formula(step.amount)
                return {Fate(grief=True, damage=(formula,)) if bounds(formula)[1] > 0 else UNHARMED: 1}
            case "die":
                return {Fate(dead=True, grief=True): 1}
            case "stop":
                return {Fate(stopped=True): 1}
            case "mark" | "each" if self.in_party:
                return {Fate(on_others=(step,)): 1}
            case "save":
                return self._save(step)
            case "choose" if step.steps:
                return self._choose(step.steps)
        return {UNHARMED: 1}

    def _save(self, step: Step) -> Fates:
        failed = self.run(step.steps)
        if failed.keys() == {UNHARMED}:
            return failed
        saved = dict(self.saves).get(step.stat, chance_to_pass(self.pack, self.scores[step.stat]))
        fates: Fates = {}
        _add(fates, UNHARMED, saved)
        for fate, weight in failed.items():
            _add(fates, fate._replace(forced=False), weight * (1 - saved))
        return fates

    def _choose(self, steps: tuple[Step, ...]) -> Fates:
        """The choice is made before it is known whether the rope will hold."""
        options = judged = [self.run(option.steps) for option in steps]
        if self.held and not self.trusting:
            judged = [self._replace(held=False).run(option.steps) for option in steps]
        endings = [fate for option in options for fate in option]
        may_fall = any(fate.falls or fate.may_fall for fate in endings)
        forced = all(fate.forced for fate in endings)
        stuck = all(any(fate.stuck for fate in option) for option in options)
        fates: Fates = {}
        for fate, weight in options[judged.index(min(judged, key=_harm))].items():
            _add(fates, fate._replace(may_fall=may_fall, forced=forced, stuck=fate.stuck and stuck), weight)
        return fates
