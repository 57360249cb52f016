"""`--pack dnd5e` and `--pack pf2e`."""

import json
import shlex

import pytest

from tests.service.conftest import piton

__all__ = ["piton"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("fall 45 --pack pf2e", {"damage": 22}),
        ("fall 45 --pack pf2e --landing soft --odds", {"mean": 12}),
        ("fall 300 --pack dnd5e --odds", {"mean": 70}),
        ("climb --pack dnd5e --angle wall --height 30 --bonus 3 --dice 7,6,7", {"dc": 10, "finished": True}),
        ("climb --pack dnd5e --angle wall --height 30 --stats str=16 --dice 7,2,4", {"fell": 15, "damage": 4}),
        ("climb --pack dnd5e --angle wall --height 30 --mod rope", {"dc": 0, "finished": True}),
        ("climb --pack dnd5e --angle wall --height 30 --mod rope --odds", {"top": 1}),
        ("climb --pack dnd5e --angle wall --height 9m --speed 18m --odds", {"top": 11 / 16}),
        (
            "climb --pack PF2e --angle 90 --height 30 --dc 'Rock wall' --bonus +13 --once --dice 20",
            {"dc": 30, "checks": [{"total": 33, "degree": "critical success"}], "finished": False},
        ),
        ("squeeze --pack pf2e --size choke --bonus 10 --dice 3", {"dc": 30, "stuck": True}),
        ("cave --pack dnd5e --width 25cm --bonus 2 --odds", {"top": "1/2", "stuck": "1/2"}),
    ],
)
def test_figures(piton, command, expected):
    figures = json.loads(piton(*shlex.split(command), "--json")[1])
    assert {key: figures[key] for key in expected} == expected


def test_the_odds_say_what_they_rest_on(piton):
    shown = piton(*shlex.split("climb --pack pf2e --angle wall --height 30 --bonus 13 --odds"))[1]
    assert "Athletics +13 against DC 20" in shown
    assert "bonus on the sheet" in shown


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("climb --angle wall --height 30", "--pace: is needed"),
        ("climb --angle wall --height 30 --pace half --bonus 0", "add --pack dnd5e"),
        ("climb --pack pf2e --angle wall --height 30 --dc smoth", "did you mean smooth"),
        ("climb --pack pf2e --angle wall --height 30 --mod rop", "did you mean rope"),
        ("climb --pack pf2e --angle wall --height 30 --speed 0", "at least 1 ft"),
        ("cave --pack pf2e --size choke --dc tree", "not a whole number"),
    ],
)
def test_mistakes(piton, command, cause):
    status, _shown, error = piton(*shlex.split(command))
    assert status == 2
    assert cause in error
