"""The careless table, played until it has had a giant shake, a hero hold their breath, and morale rolled."""

import os

import pytest

from tests.browser.careless.ordeals import Ordeals
from tests.browser.test_careless import play

SEEDS, STEPS = (range(6), 100) if os.environ.get("PITON_SOAK") else (range(3), 45)
if os.environ.get("PITON_SEED"):
    SEEDS, STEPS = [int(os.environ["PITON_SEED"])], 100


@pytest.mark.parametrize("seed", SEEDS)
def test_a_careless_table_of_ordeals(table, seed):
    game = Ordeals(table, seed)
    play(game, STEPS)
    assert not game.to_reach(), "\n".join(game.story)
