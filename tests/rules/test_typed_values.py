"""Lengths, formulas and modifiers as people type them."""

import pytest

from piton_engine.packs import core_pack
from piton_rules.core.rolls.dice import Dice, parse_formula, working
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.model.outcome import DiceSource
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet


@pytest.mark.parametrize(
    ("text", "feet"),
    [("30", 30), (" 30 Ft. ", 30), ("20'", 20), ("20\u2019", 20), ("5'6\"", 5.5), ("4,5 m", 15), ("3M", 10),
     ("1,000 ft", 1000), ("1 000 feet", 1000), ("1.000,5 ft", 1000.5), ("300 cm", 10), ("24 in", 2), ("10 yd", 30),
     ("30\u00a0ft", 30)],
)  # fmt: skip
def test_lengths(text, feet):
    assert parse_feet(text, "distance") == pytest.approx(feet)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not a length"), ("-5", "negative"), ("3 furlongs", "unit"), ("1,500 m", "could be"), ("1.000", "could be"),
     ("100001", "limit of 100,000"), ("nan", "not a length"), ("1e9", "unit")],
)  # fmt: skip
def test_bad_lengths_name_the_cause(text, cause):
    with pytest.raises(BadInputError, match=cause):
        parse_feet(text, "distance")


@pytest.mark.parametrize(
    ("text", "clean"), [("D6", "1d6"), (" 2d6 + 1 ", "2d6+1"), ("1d6 x 10", "1d6*10"), ("3", "3"), ("", "")]
)
def test_formulas(text, clean):
    assert str(parse_formula(text)) == clean


@pytest.mark.parametrize("text", ["2d", "1d0", "1d6+", "1d6 2", "99999d6", "1d6+1*10", "1d8-1d4"])
def test_bad_formulas(text):
    with pytest.raises(BadInputError):
        parse_formula(text)


def test_modifiers_count_once_in_any_spelling():
    typed = "Rope; rope\r\nHeavy Armour, high wind -2, chalk=1, +1 luck"
    found = {one.id: one.value for one in parse_modifiers(core_pack(), "climb", typed)}
    assert found == {"rope": 1, "heavy-armor": -1, "high-wind": -2, "chalk": 1, "luck": 1}


def test_an_unknown_modifier_suggests_the_nearest():
    with pytest.raises(BadInputError, match="did you mean slick"):
        parse_modifiers(core_pack(), "climb", "slik")


def test_a_given_value_must_be_a_face_of_its_die():
    with pytest.raises(BadInputError, match="7 is not a face of a d6"):
        Dice(DiceSource(values=(7,))).roll(parse_formula("1d6"))


def test_over_100_dice_show_only_the_total():
    roll = Dice(DiceSource()).roll(parse_formula("101d6"))
    assert roll.terms == ()
    assert 101 <= roll.total <= 606


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1d4+1", "1d4+1: 3 + 1"),
        ("1d4 - 5", "1d4-5: 3 - 5"),
        ("1d6 x 10", "1d6 \N{MULTIPLICATION SIGN} 10: 3 \N{MULTIPLICATION SIGN} 10"),
        ("7", "7"),
    ],
)
def test_the_working_shows_every_part_of_the_sum(typed, shown):
    assert working(Dice(DiceSource(values=(3,))).roll(parse_formula(typed))) == shown
