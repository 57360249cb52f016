"""`piton check`."""

import json
import re
import shlex

import pytest

from tests.service.conftest import piton

__all__ = ["piton"]
WORKED = "--trait natural-rock --trait slippery=2 --skill 5 --tool climbers-kit"


def check(piton, options):
    return piton("check", "--distance", "30", *shlex.split(options))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (f"{WORKED} --dice 14,3", (15, 22, 7, False)),
        (
            "--trait 'Natural Rock' --trait SLIPPERY --trait slippery --tool \"Climber's Kit\" --dice 14,3",
            (15, 17, 2, False),
        ),
        (f"{WORKED} --dice 4,1", (15, 10, 0, True)),
        (f"{WORKED} --total 11", (15, 11, 0, False)),
        (f"{WORKED} --dice 14,3 --down --tier 2 --power rappel-line --power leap-higher", (15, 22, 14, False)),
        (f"{WORKED} --dice 1,1 --down --tier 1 --power grazing-grip", (15, 7, 0, True)),
        ("--trait rope --tool rope --dice 9", (5, 9, 4, False)),
        ("--skill 50 --dice 1", (0, 51, 51, False)),
        (
            "--trait motion=2 --trait darkness --trait tree --helpers 2 --tool rope --dice 20,6,4,1,8,6",
            (19, 30, 11, False),
        ),
        ("--opposed --base -2 --skill -1 --dice 10,5,1,1", (5, 9, 4, False)),
        ("--overhang --tier 3 --power underpass --power wall-run --power wall-kick --dice 3", (0, 3, 3, False)),
    ],
)
def test_one_check(piton, options, expected):
    figures = json.loads(check(piton, f"{options} --json")[1])
    assert tuple(figures[key] for key in ("against", "total", "progress", "falls")) == expected


def test_the_card_gives_the_progress_once(piton):
    assert re.search(r"│ 7 ft of 30 ft +│", check(piton, f"{WORKED} --dice 14,3")[1])


def test_the_odds(piton):
    figures = json.loads(piton("check", "--distance", "1", "--trait", "slippery=2", "--odds", "--json")[1])
    assert figures == {"top": pytest.approx(10 / 15), "rounds": pytest.approx(4 / 3), "gain": "1/2", "slip": "1/4"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--trait slipery", "did you mean slippery"),
        ("--trait motion=4", "up to 3 times"),
        ("--tool ladder", "ladder"),
        ("--power guarantee --tier 2", "needs tier 3"),
        ("--power trickpath --tier 3", "needs Climb path"),
        ("--base 5", "add --opposed"),
        ("--system dnd5e", "--actor"),
        ("--tier 4", "highest tier, 3"),
        ("--helpers 51", "limit of 50"),
        ("--total 5000", "limit"),
        ("--dice 21", "not a face of a d20"),
        ("--distance 0", "more than 0"),
        ("--distance 5001 --odds", "5,000 ft"),
        ("--distance 100001", "100,000 ft"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(piton, options, cause):
    code, output, error = check(piton, options)
    assert (code, output, cause in error) == (2, "", True)


@pytest.mark.parametrize("options", ["--overhang", "--overhang --odds"])
def test_an_overhang_is_declined(piton, options):
    code, _, error = check(piton, options)
    assert (code, "Underpass" in error) == (1, True)
