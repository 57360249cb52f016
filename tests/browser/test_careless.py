"""GMs and players do anything at any time, on generated maps, and six things are checked after every step.

PITON_SOAK=1 plays 5,000 steps. A failure prints its seed and steps, and PITON_SEED=7 plays that game alone, at length.
"""

import os
from copy import copy

import pytest

from tests.browser.careless.checks import Checks
from tests.browser.careless.steps import Game

SEEDS, STEPS = (range(50), 100) if os.environ.get("PITON_SOAK") else (range(4), 40)
if os.environ.get("PITON_SEED"):
    SEEDS, STEPS = [int(os.environ["PITON_SEED"])], 100


def play(game, steps):
    checks = Checks(game)
    try:
        for _ in range(steps):
            step, memory = game.play(), (copy(checks.excused), copy(checks.owed))
            checks.after(step)
            if game.random.random() < 0.2 and checks.undo(step):
                checks.excused, checks.owed = memory
    except Exception as error:
        error.add_note("\n".join(game.story))
        raise


@pytest.mark.parametrize("seed", SEEDS)
def test_a_careless_table(table, seed):
    play(Game(table, seed), STEPS)
