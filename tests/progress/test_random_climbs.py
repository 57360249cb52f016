"""Seeded games on mixed surfaces, pressing whatever the rules offer."""

from random import Random

import pytest

from piton_rules.model.character import Gear
from piton_rules.model.place import Drop, Face
from piton_rules.model.situation import Settings
from tests.progress.cliffs import form
from tests.rules.test_random_games import STATE, answer_any
from tests.rules.world import World

NAMES = list("abcd")


def build(random):
    world = World(settings=Settings(rules="progress"), targets=("giant",))
    world.region("tree", 2, -1, 1, 3, climb=Face(traits="tree, slippery", top=40, rigging=True))
    world.region("wall", -3, -1, 1, 3, climb=Face("in-six", top=20))
    world.region("pit", 6, -1, 1, 3, drop=Drop(20, landing="water", found=True))
    world.token("giant", 0, 1, squares=2, npc=True)
    for name in NAMES:
        own = form(*random.sample(list(world.pack.progress.powers), 12), outside=("wall-kick",))
        world.token(name, random.randint(-2, 1), form=own, gear=(Gear("bow", "Bow"),))
    return world


def play_one(world, random):
    party, choice, seed = random.sample(NAMES, random.choice([1, 1, 1, 3])), random.random(), random.getrandbits(32)
    combat = world.situation.combat
    if world.state.questions and choice < 0.4:
        answer_any(world, random, random.choice(list(world.state.questions)))
    elif choice < 0.48:
        world.move({name: (random.randint(-4, 8), 0) for name in party if not world.trip(name)}, seed=seed)
    elif choice < 0.52:
        world.move({"giant": (random.randint(-2, 0), 1)}, seed=seed)
    elif choice < 0.55:
        world.change(combat=None)
    elif choice < 0.6:
        world.fight(combat.round + 1 if combat else 1, party[0])
        world.act("turn", seed=seed)
    elif offered := [button for button in world.offer(*party).buttons if button.kind != "climber-form"]:
        button = random.choice([button for button in offered if button.main] * 4 + offered)
        world.act(button.kind, *party, option=button.option, seed=seed, form={"overrule": bool(button.refused)})


@pytest.mark.parametrize("seed", range(3))
def test_every_offered_button_works_and_nobody_is_stranded(seed):
    random = Random(seed)
    world = build(random)
    world.act("tick")
    kinds = set()
    for _ in range(200):
        play_one(world, random)
        assert STATE.validate_json(STATE.dump_json(world.state)) == world.state
        kinds |= {result.kind for result in world.last.results}
    assert {"check", "fall"} <= kinds
    while world.state.questions:
        answer_any(world, random, next(iter(world.state.questions)))
    for name in NAMES:
        assert not world.trip(name) or {"let-go", "cancel", "end"} & {one.kind for one in world.offer(name).buttons}
