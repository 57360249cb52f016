"""Random play on random maps, held to a model that knows nothing of Piton's. PITON_SOAK=1 plays many more games."""

import os

import pytest

from tests.rules.careless import Careless, Sloping
from tests.rules.careless_party import CarelessParty

SOAK = bool(os.environ.get("PITON_SOAK"))
TO_REACH = {
    "jump-across", "rope", "cut-rope", "belay", "piton", "lower", "haul", "hold-on", "jolted", "shake-off", "pushed",
    "pick-up", "clock", "overrule", "answer:morale", "use-item", "tick:roped", "tick:pitons", "tick:inverted",
    "result:belay", "result:caught", "result:landed-on", "result:read", "condition:holding-breath",
}  # fmt: skip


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


@pytest.mark.parametrize("seed", range(1000 if SOAK else 40))
def test_nor_is_anybody_who_changes_elevation_during_a_drag(seed):
    played(Sloping(seed), 40)


@pytest.mark.parametrize("seed", range(600 if SOAK else 4))
def test_a_party_keeps_its_footing_and_its_gear(seed):
    played(CarelessParty(seed), 60)


@pytest.mark.slow
def test_the_party_reaches_every_kind_of_action():
    missing = set(TO_REACH)
    for seed in range(150):
        missing -= set(+played(CarelessParty(seed), 60).reached)
        if not missing:
            break
    assert not missing
