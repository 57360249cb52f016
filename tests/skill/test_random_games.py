"""Long seeded games under each game's own rules, pressing whatever is offered."""

from dataclasses import replace
from random import Random

import pytest

from piton_rules.model.outcome import Outcome
from piton_rules.model.situation import Settings
from tests.rules.test_random_games import NAMES, STATE, build, play_one, still_held, wind_down
from tests.skill.towers import pack_of


@pytest.mark.parametrize("game", ["dnd5e", "pf2e"])
@pytest.mark.parametrize("seed", range(3))
def test_every_offer_is_accepted_and_every_state_has_a_way_out(game, seed):
    random = Random(seed)
    world = build(random)
    world.pack = pack_of(game)
    world.change(settings=Settings("skill"))
    for name in NAMES:
        checks = {skill: random.randint(5, 14) + 10 * (game == "pf2e") for skill in ("athletics", "acrobatics")}
        world.characters[name] = replace(world.characters[name], checks=checks, free_hands=random.randint(1, 2))
    purposes = set()
    for _step in range(120):
        play_one(world, random)
        assert STATE.validate_json(STATE.dump_json(world.state)) == world.state
        purposes |= {result.values.get("purpose") for result in getattr(world, "last", Outcome()).results}
    wind_down(world, random)
    assert still_held(world) == {}
    assert purposes & {"climb", "squeeze"}
