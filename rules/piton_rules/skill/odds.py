"""The exact odds of a check, of a whole climb and of a passage. They use the bonus on the sheet."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import gcd, lcm

from piton_rules.core.action.checks import Degree
from piton_rules.core.odds.rope_odds import Protection, roped_race
from piton_rules.core.rolls.chances import chance, risk
from piton_rules.core.rolls.distribution import Distribution, check_odds_feet
from piton_rules.core.rolls.race import Judge, Race, Stage, Strides, race, race_in_two, strides_of
from piton_rules.model.forms import Chance
from piton_rules.model.state import Trip
from piton_rules.skill.task import Task
from piton_rules.text.messages import _

_PARTS = 1_000_000
"""Distances are compared in this many parts of a foot."""


def point_feet(task: Task) -> float:
    """The longest distance of which every gain is a whole number."""
    if task.feet == task.critical_feet:
        return task.feet
    return gcd(round(task.feet * _PARTS), round(task.critical_feet * _PARTS)) / _PARTS


def _degrees(task: Task) -> Distribution:
    shares = task.chances.values()
    ways = lcm(*[share.denominator for share in shares])
    return Distribution(Degree.FUMBLE, [int(share * ways) for share in shares], ways)


def _judge(task: Task) -> Judge:
    point = point_feet(task)
    return lambda degree: None if degree == Degree.FUMBLE else round(task.feet_for(Degree(degree)) / point)


def race_for(task: Task, feet: float, first: Task | None = None, far: tuple[float, Task] | None = None) -> Race:
    """How a climb ends that is made with one check over and over, or with a different `first`, or with another after
    so many feet."""
    check_odds_feet(feet)
    if far and not task.dc:
        rest = race_for(far[1], feet - far[0])
        return rest._replace(rounds=None if rest.rounds is None else rest.rounds + far[0] / task.feet, start=far[0])
    if not task.dc:
        return Race(1.0, feet / task.feet, [])
    point, judge = point_feet(task), _judge(task)

    opening = _degrees(first) if first and first.dc != task.dc else None
    if far:
        later = Stage(_degrees(far[1]), judge) if far[1].dc else far[1].feet / point
        return race_in_two(feet / point, far[0] / point, Stage(_degrees(task), judge), later, opening)
    return race(feet / point, _degrees(task), judge, opening)


def _strides(task: Task) -> Strides:
    return (
        strides_of(_degrees(task), _judge(task), point_feet(task)) if task.dc else Strides(((task.feet, 1),), 0, True)
    )


def race_with(protection: Protection, tasks_at: Callable[[Trip], Sequence[Task]]) -> Race:
    """Likewise with a belay or pitons, from the checks that `roped_race` asks for."""
    per_round = protection.game.pack.skill.played.climb.checks_a_round
    return roped_race(protection, lambda trip: [_strides(task) for task in tasks_at(trip)], per_round)


def _succeeds(task: Task) -> Fraction:
    return task.chances[Degree.SUCCESS] + task.chances[Degree.CRITICAL]


def check_chances(task: Task, *, climbing: bool) -> tuple[Chance, ...]:
    """The chances that one check succeeds, that it does so critically, and that it is a slip or gets one stuck."""
    fumble = task.chances[Degree.FUMBLE]
    return (
        chance("success", _("success"), _succeeds(task), "good"),
        risk("critical", _("critical"), task.chances[Degree.CRITICAL], "good"),
        risk("slip", _("slip"), fumble) if climbing else risk("stuck", _("stuck"), fumble),
    )


def passage_ends(task: Task) -> tuple[Fraction, Fraction]:
    """The chances of getting through, and of getting stuck first, when plain failures are simply tried again."""
    if not task.dc:
        return Fraction(1), Fraction(0)
    through, stuck = _succeeds(task), task.chances[Degree.FUMBLE]
    return (through / (through + stuck), stuck / (through + stuck)) if through else (through, stuck)


def passage_rounds(task: Task, feet: float) -> float | None:
    """The average rounds of those who get through without getting stuck. None if nobody does."""
    if not task.dc:
        return feet / task.feet
    if task.hopeless:
        return None
    chances, failure = task.chances, task.chances[Degree.FAILURE]
    moving = chances[Degree.SUCCESS] * feet / task.feet + chances[Degree.CRITICAL] * feet / task.critical_feet
    return float(failure / (1 - failure) * task.rules.squeeze.rounds) + moving / float(_succeeds(task))


def retry_chances(task: Task) -> tuple[Chance, ...]:
    return (chance("free", _("free"), 1 - task.chances[Degree.FUMBLE] if task.dc else Fraction(1), "good"),)
