"""Random play on random maps, held to a model that knows nothing of Piton's. PITON_SOAK=1 plays many more games."""

import os

import pytest

from tests.rules.careless import Careless
from tests.rules.careless_party import CarelessParty

SOAK = bool(os.environ.get("PITON_SOAK"))


def played(table, steps):
    try:
        for _ in range(steps):
            table.step()
    except Exception as error:
        error.add_note("\n".join(map(str, [table.world.situation.settings, table.shapes, *table.story])))
        raise
    return table


@pytest.mark.parametrize("seed", range(1000 if SOAK else 40))
def test_nobody_is_left_in_the_air_or_in_the_rock(seed):
    played(Careless(seed), 40)


@pytest.mark.parametrize("seed", range(600 if SOAK else 20))
def test_a_party_keeps_its_footing_and_its_gear(seed):
    played(CarelessParty(seed), 60)
