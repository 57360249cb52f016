"""The chance that a party gets over an obstacle in file with no grief, counting what its members do to each other.

A failure can leave rubble for the next one, wreck the route, drop debris on those below, or be passed on. Where the
player picks who shares it, they are taken to pick those next in line.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from piton_rules.core.rolls.dice import parse_formula
from piton_rules.core.rolls.distribution import reach
from piton_rules.in_six.odds import NO_CATCH, Catch, SamePack, failure_fates, misses_at
from piton_rules.in_six.own_rolls import Saves
from piton_rules.in_six.roll import CHANCE_DIE, STAT_DIE
from piton_rules.in_six.rows.endings import RowWalker, Weight
from piton_rules.in_six.rows.runner import passes_on
from piton_rules.model.character import Stat
from piton_rules.model.pack import Pack, Step

MOST_SHARING = 8
"""The work doubles with each member, so for a larger party the failures that are passed on are left out."""


class Facing(NamedTuple):
    """What one member rolls. With no terrain or no chance, there is no roll."""

    terrain: str
    chance: int | None


class Member(NamedTuple):
    """One of a party, at one pace."""

    scores: tuple[tuple[Stat, int], ...]
    slowest: bool
    usual: Facing
    after_rubble: Facing
    below: int
    """How many of the others are below while this one climbs."""
    saves: Saves = ()
    skill: Weight = 0
    """The chance that their own climbing skill makes good a failure."""
    catch: Catch = NO_CATCH
    spared: Weight = 0
    """How many fewer faces of the d6 fail, on average, for an aid that they may or may not have."""


class _Aftermath(NamedTuple):
    """What a failure that brought no grief leaves for those behind."""

    rubble: bool = False
    wrecked: bool = False
    passed: int = 0
    """To how many it is passed on."""


class _Line(NamedTuple):
    """What is in store for those who have yet to go."""

    rubble: bool = False
    wrecked: bool = False
    chains: tuple[int, ...] = ()
    """For each failure that is being passed on, the last place in line that it has reached."""


def _counts(step: Step, most: int) -> dict[int, Fraction]:
    """How many people an `each` step takes, out of so many."""
    if not step.amount:
        return {most: Fraction(1)}
    at_least = [Fraction(1), *[reach((parse_formula(step.amount),), count) for count in range(1, most + 1)]]
    at_least.append(Fraction(0))
    return {count: share for count in range(most + 1) if (share := at_least[count] - at_least[count + 1])}


def _after_step(
    walker: RowWalker, step: Step, before: _Aftermath, below: int, behind: int
) -> dict[_Aftermath, Fraction]:
    """Whatever is missing from a total of 1 is grief for somebody below."""
    if step.do == "mark":
        return {before._replace(rubble=True) if step.mark == "tighter" else before._replace(wrecked=True): Fraction(1)}
    if step.who == "below":
        fates = walker._replace(climbing=False).run(step.steps)
        spared = sum([weight for fate, weight in fates.items() if not fate.grief])
        return {before: Fraction(sum([share * spared**count for count, share in _counts(step, below).items()]))}
    counts = _counts(step, behind - before.passed) if passes_on(step) else {0: Fraction(1)}
    return {before._replace(passed=before.passed + count): share for count, share in counts.items()}


@lru_cache(maxsize=512)
def _aftermaths(
    same: SamePack,
    terrain: str,
    scores: tuple[tuple[Stat, int], ...],
    slowest: bool,
    below: int,
    behind: int,
    saves: Saves,
    catch: Catch,
) -> tuple[dict[_Aftermath, int], int]:
    """The ways in which one failure can bring no grief, as whole numbers, and what those are out of."""
    if not terrain:
        return {_Aftermath(): 1}, 1
    walker = RowWalker(
        same.pack, dict(scores), terrain in same.pack.climb.terrains, slowest, in_party=True, saves=saves
    )
    found: defaultdict[_Aftermath, Fraction] = defaultdict(Fraction)
    for fate, faces in failure_fates(walker, terrain, catch).items():
        ways = [] if fate.grief else [(_Aftermath(), Fraction(faces, STAT_DIE))]
        for step in fate.on_others:
            ways = [
                (after, weight * share)
                for before, weight in ways
                for after, share in _after_step(walker, step, before, below, behind).items()
            ]
        for aftermath, weight in ways:
            found[aftermath] += weight
    whole = lcm(*[weight.denominator for weight in found.values()])
    return {aftermath: int(weight * whole) for aftermath, weight in found.items() if weight}, whole


def _fail(
    lines: dict[_Line, Weight], ways: dict[_Aftermath, int], reached: int, place: int, last: int
) -> dict[_Line, Weight]:
    """The member at a place resolves one failure, which has so far `reached` a place in line."""
    after: defaultdict[_Line, Weight] = defaultdict(int)
    for (rubble, wrecked, chains), weight in lines.items():
        for one, share in ways.items():
            to = min(last, reached + one.passed)
            going_on = tuple(sorted((*chains, to))) if to > place else chains
            after[_Line(rubble or one.rubble, wrecked or one.wrecked, going_on)] += weight * share
    return after


def no_grief(pack: Pack, members: Sequence[Member]) -> Fraction:
    """The probability that nobody comes to grief. Weights are whole numbers out of `whole`, which is far quicker."""
    same, last = SamePack(pack), len(members) - 1
    lines: dict[_Line, Weight] = {_Line(): 1}
    whole = 1
    for place, member in enumerate(members):
        behind = last - place if len(members) <= MOST_SHARING else 0
        facings = member.usual, member.after_rubble
        tables = [
            _aftermaths(
                same, one.terrain, member.scores, member.slowest, member.below, behind, member.saves, member.catch
            )
            for one in facings
        ]
        most = 1 + max([len(line.chains) for line in lines], default=0)
        scale = CHANCE_DIE * lcm(*[out_of for _ways, out_of in tables]) ** most
        after: defaultdict[_Line, Weight] = defaultdict(int)
        for line, weight in lines.items():
            if line.wrecked:
                after[_Line(wrecked=True)] += weight * scale
                continue
            (ways, out_of), chance = tables[line.rubble], facings[line.rubble].chance
            shared = {_Line(): weight * (scale // CHANCE_DIE // out_of ** (len(line.chains) + 1))}
            for reached in line.chains:
                shared = _fail(shared, ways, reached, place, last)
            misses = 0 if chance is None else misses_at(chance, member.skill) - member.spared
            for one, share in shared.items():
                after[one] += share * out_of * (CHANCE_DIE - misses)
            for one, share in _fail(shared, ways, place, place, last).items():
                after[one] += share * misses
        lines, whole = {line: weight for line, weight in after.items() if weight}, whole * scale
    return Fraction(sum(lines.values()), whole)
