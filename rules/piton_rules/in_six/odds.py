"""The odds of one in-six attempt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

from piton_rules.core.odds.fall_risk import Amounts, Wounds, chance_down
from piton_rules.core.rolls.chances import all_of, any_of, chance, risk
from piton_rules.core.rolls.dice import Formula
from piton_rules.in_six.own_rolls import Saves
from piton_rules.in_six.roll import CHANCE_DIE, STAT_DIE, failed_rows, settled, succeeds
from piton_rules.in_six.rows.endings import UNHARMED, Fate, Fates, RowWalker, Weight, followed_by
from piton_rules.model.character import Character, Stat
from piton_rules.model.forms import Chance
from piton_rules.model.pack import Pack
from piton_rules.text.messages import _


class AttemptOdds(NamedTuple):
    """What one roll may bring to the one who makes it. Given a choice, they take the mildest option."""

    success: Fraction
    clean: Fraction
    """Success, or a failure with no row."""
    rows: Mapping[str, Fraction]
    fall: Fraction
    """A fall with no save and no choice."""
    may_fall: Fraction
    """Not that, but a choice that includes a fall, or a fall on a failed save."""
    stuck: Fraction
    """Stuck with no choice."""
    death: Fraction
    """Killed outright by a row."""
    grief: Fraction
    """Stuck, fallen, hurt or killed, whatever is chosen."""
    down: Fraction | None
    """Damage takes all their hit points. None where that cannot be known."""
    wounds: Wounds | None
    held: Fraction = Fraction(0)
    """A fall that a rope stops."""
    pulled: Fraction = Fraction(0)
    """A fall that takes the belayer too."""


class Catch(NamedTuple):
    """What a rope does about the one fall that a failure can bring."""

    unhurt: Fraction = Fraction(0)
    jolted: Fraction = Fraction(0)
    jolt: Amounts = ()
    """The damage of being stopped by a piton."""
    pulls: Fraction = Fraction(0)
    """The chance that a fall which is not stopped takes the belayer too."""


NO_CATCH = Catch()


@dataclass(frozen=True, slots=True, eq=False)
class SamePack:
    """Lets a pack, which holds dicts, be part of a cache key."""

    pack: Pack

    def __hash__(self) -> int:
        return id(self.pack)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SamePack) and other.pack is self.pack


class _Failure(NamedTuple):
    """On how many faces of the d20 each thing happens."""

    rows: dict[str, int]
    harms: tuple[Weight, ...]
    """Any row, then fall, may_fall, stuck, death and grief."""
    fates: Fates


_NO_FAILURE = _Failure({}, (0,) * 6, {})


def _results(walker: RowWalker, terrain: str) -> Counter[tuple[str, ...]]:
    return Counter([failed_rows(walker.pack, terrain, walker.scores, d20) for d20 in range(1, STAT_DIE + 1)])


def failure_fates(walker: RowWalker, terrain: str, catch: Catch = NO_CATCH) -> Fates:
    """Every ending of a failure, weighted by the faces of the d20."""
    if not (catch.unhurt or catch.jolted):
        return _fates(walker, terrain)
    mixed = [(fate, faces * (1 - catch.unhurt - catch.jolted)) for fate, faces in _fates(walker, terrain).items()]
    for fate, faces in _fates(walker._replace(held=True, trusting=catch.unhurt == 1), terrain).items():
        damage = None if fate.damage is None else tuple(sorted(fate.damage + catch.jolt))
        jolted = fate._replace(grief=True, damage=damage) if fate.held else fate
        mixed += [(fate, faces * catch.unhurt), (jolted, faces * catch.jolted)]
    fates: Fates = {}
    for fate, weight in mixed:
        if weight:
            fates[fate] = fates.get(fate, 0) + weight
    return fates


def _fates(walker: RowWalker, terrain: str) -> Fates:
    results, rows = _results(walker, terrain), walker.pack.rows
    endings = {row: walker.run(rows[row].steps if row in rows else ()) for row in set().union(*results)}
    fates: Fates = {}
    start: Fates = {UNHARMED: 1}
    for result, faces in results.items():
        for fate, weight in reduce(followed_by, [endings[row] for row in result], start).items():
            fates[fate] = fates.get(fate, 0) + weight * faces
    return fates


def misses_at(in_six: int, skill: Weight = 0) -> Weight:
    """How many faces of the d6 fail at a chance, less the share that the climber's own skill makes good."""
    sure = settled(in_six)
    misses = CHANCE_DIE - sum([succeeds(in_six, d6) if sure is None else sure for d6 in range(1, CHANCE_DIE + 1)])
    return misses * (1 - skill) if skill else misses


@lru_cache(maxsize=128)
def _failure(
    same: SamePack, terrain: str, stats: tuple[tuple[Stat, int], ...], slowest: bool, saves: Saves, catch: Catch
) -> _Failure:
    """What follows a failure does not depend on the chance, so every pace shares it."""
    pack = same.pack
    walker = RowWalker(pack, dict(stats), terrain in pack.climb.terrains, slowest, saves=saves)
    results, fates = _results(walker, terrain), failure_fates(walker, terrain, catch)
    names = [f"{terrain}.{stat}" for stat in pack.in_six.order[1:]]
    rows = {row: sum([faces for result, faces in results.items() if row in result]) for row in names}
    harms = [sum([weight for fate, weight in fates.items() if _harms(fate)[index]]) for index in range(5)]
    return _Failure({row: faces for row, faces in rows.items() if faces}, (STAT_DIE - results[()], *harms), fates)


def _harms(fate: Fate) -> tuple[bool, ...]:
    return fate.forced, (fate.falls or fate.may_fall) and not fate.forced, fate.stuck, fate.dead, fate.grief


@lru_cache(maxsize=1024)
def _share(faces: Weight, misses: Weight) -> Fraction:
    """The probability of one of `misses` faces of the d6, and then one of `faces` of the d20."""
    return Fraction(faces * misses, STAT_DIE * CHANCE_DIE)


def _wounds(fates: Fates, misses: Weight, fall: Amounts | None) -> Wounds | None:
    faces: dict[Amounts, Weight] = {}
    for fate, weight in fates.items():
        if fate.damage is None or (fall is None and (fate.falls or fate.may_fall)):
            return None
        if amounts := fate.damage + fall if fate.falls and fall else fate.damage:
            faces[amounts] = faces.get(amounts, 0) + weight
    return {amounts: _share(weight, misses) for amounts, weight in faces.items()}


def attempt_odds(
    pack: Pack,
    terrain: str,
    in_six: int,
    character: Character,
    fall: Formula | None,
    *,
    extra: Formula | None = None,
    slowest: bool = False,
    saves: Saves = (),
    skill: Weight = 0,
    catch: Catch = NO_CATCH,
) -> AttemptOdds:
    """The odds of a roll at a chance. `fall` is the damage of a fall from where it would go wrong, if that is known.

    `extra` is the landing's own damage. `slowest` says that there is no slower pace, which changes a `slow` step.
    `saves` and `skill` are the chances of the game system's own rolls, where those are used.
    """
    misses = misses_at(in_six, skill)
    scores = tuple(character.scores.items())
    failure = _failure(SamePack(pack), terrain, scores, slowest, saves, catch) if misses else _NO_FAILURE
    held = sum([faces for fate, faces in failure.fates.items() if fate.held])
    pulled = sum([faces * catch.pulls for fate, faces in failure.fates.items() if fate.falls]) if catch.pulls else 0
    any_row, forced, may_fall, stuck, death, grief = [_share(faces, misses) for faces in failure.harms]
    wounds = _wounds(failure.fates, misses, None if fall is None else (fall, extra) if extra else (fall,))
    return AttemptOdds(
        success=_share(STAT_DIE, CHANCE_DIE - misses),
        clean=1 - any_row,
        rows={row: _share(faces, misses) for row, faces in failure.rows.items()},
        fall=forced,
        may_fall=may_fall,
        stuck=stuck,
        death=death,
        grief=grief,
        down=chance_down(wounds, character.hp),
        wounds=wounds,
        held=_share(held, misses),
        pulled=_share(pulled, misses),
    )


def pace_chances(odds: Sequence[AttemptOdds], grief: Chance | None = None) -> tuple[Chance, ...]:
    """The odds on a pace's button, for one climber or a party. Give the `grief` of members who affect each other."""
    if len(odds) != 1:
        return (
            chance("clean", _("all clean"), all_of([one.clean for one in odds]), "good"),
            grief or risk("grief", _("anyone comes to grief"), any_of([one.grief for one in odds])),
        )
    (one,) = odds
    return (
        chance("success", "", one.success, "good"),
        chance("clean", _("fail harmlessly") if one.clean and not one.success else _("clean"), one.clean, "good"),
        risk("stuck", _("stuck"), one.stuck),
        risk("fall", _("fall"), one.fall),
        risk("may_fall", _("may fall"), one.may_fall, "note"),
        *([risk("held", _("held by the rope"), one.held, "note")] if one.held else ()),
        *([risk("pulled", _("belayer falls"), one.pulled)] if one.pulled else ()),
        *(() if one.down is None else (risk("down", _("0 HP"), one.down),)),
        risk("death", _("death"), one.death),
        *[chance(f"row:{row}", "", probability) for row, probability in one.rows.items()],
    )
