"""Words that English spells one way, and another language in two."""

import pytest

from piton_engine.house.prose import told
from piton_engine.languages import catalogue
from piton_engine.packs import core_pack
from piton_rules.core.odds.race_odds import Race, race_chances
from piton_rules.model.pack import Step
from piton_rules.text.messages import translated_by


@pytest.mark.parametrize(("amount", "words"), [("1", "1 dégât."), ("2", "2 dégâts."), ("1d6", "1d6 dégâts.")])
def test_a_rows_damage_agrees_with_its_amount(amount, words):
    with translated_by(catalogue("fr")):
        assert told(core_pack(), (Step("damage", amount=amount),)) == words


@pytest.mark.parametrize(
    ("language", "rounds", "words"),
    [
        ("en", 1, "1 round"),
        ("en", 1.5, "1.5 rounds"),
        ("de", 1.5, "1,5 Runden"),
        ("fr", 1.5, "1,5 round"),
        ("fr", 1.98, "2 rounds"),
        ("fr", 2.5, "2,5 rounds"),
    ],
)
def test_an_average_takes_the_form_that_its_language_gives_a_fraction(language, rounds, words):
    with translated_by(catalogue(language)):
        odds = race_chances([Race(top=0.5, rounds=rounds, falls=[0.5])], in_one_press=True)[-1]
    assert f"{odds.shown} {odds.label}" == words
