"""Odds as people and programs are given them."""

from fractions import Fraction

import pytest

from piton_engine.packs import core_pack
from piton_rules.core.rolls.chances import chance, fall_chances
from piton_rules.core.rolls.dice import parse_formula
from piton_rules.in_six.odds import attempt_odds, pace_chances
from piton_rules.model.character import Character

HERO = Character(scores={"con": 12, "str": 10, "dex": 14, "int": 8, "wis": 11, "cha": 16}, hp=5)


def drawn(*attempts):
    odds = [attempt_odds(core_pack(), terrain, number, HERO, parse_formula("1d20")) for terrain, number in attempts]
    return {shown.key: shown.exact for shown in pace_chances(odds) if shown.label}


@pytest.mark.parametrize(
    ("probability", "shown"),
    [
        (0, "0%"),
        ("1/1000", "<1%"),
        ("1/100", "1%"),
        ("1/8", "12%"),
        ("99/100", "99%"),
        ("999/1000", ">99%"),
        (1, "100%"),
    ],
)
def test_only_exact_odds_are_shown_as_none_or_all(probability, shown):
    assert chance("key", "", Fraction(probability)).shown == shown


def test_a_chance_and_its_opposite_come_to_a_hundred():
    for share in range(4, 397):
        for pair in ((Fraction(share, 400), 1 - Fraction(share, 400)), (share / 400, (400 - share) / 400)):
            assert sum(int(chance("key", "", one).shown[:-1]) for one in pair) == 100


def test_a_fraction_too_long_to_print_is_a_number():
    nearly = chance("key", "", 1 - Fraction(1, 7**9000))
    assert (nearly.exact, nearly.shown) == ("1.0", ">99%")


def test_a_pace_shows_what_matters_on_its_terrain():
    assert drawn(("wall", 3)) == {"clean": "27/40"}
    assert drawn(("choke", 3)) == {"clean": "27/40", "stuck": "13/40"}
    assert drawn(("overhang", 0)) == {"clean": "7/20", "may_fall": "13/20"}
    assert drawn(("ceiling", 0)) == {"clean": "7/20", "fall": "13/20", "down": "13/25", "death": "63/400"}
    assert drawn(("ceiling", 6)) == {"clean": "1"}


def test_a_party_shows_the_chance_that_anyone_comes_to_grief():
    assert drawn(("choke", 0), ("choke", 0)) == {"clean": "49/400", "grief": "351/400"}


def test_a_fall_shows_its_mean_and_the_chance_of_0_hit_points():
    formula = parse_formula("1d20+1d6")
    assert {shown.key: shown.exact for shown in fall_chances(formula, 25)} == {"mean": "14", "down": "1/40"}
    assert [shown.key for shown in fall_chances(formula, None)] == ["mean"]
