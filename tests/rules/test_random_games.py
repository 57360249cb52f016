"""Long seeded games of several characters, pressing whatever the rules offer."""

from random import Random

import pytest
from pydantic import TypeAdapter

from piton_rules.in_six import attempt
from piton_rules.in_six.rows import runner
from piton_rules.model.character import Gear
from piton_rules.model.place import Drop, Face, Passage
from piton_rules.model.state import Climber, State
from piton_rules.play import PLAYER_ACTIONS
from piton_rules.text.errors import RefusedError
from tests.rules.world import SCORES, World

STATE = TypeAdapter(State)
NAMES = list("abcde")


def build(random):
    world = World()
    for index, size in enumerate(random.sample(["crawl", "squeeze", "choke"], 3)):
        world.region(size, 2 + 2 * index, -1, 2, 3, passage=Passage(size))
    world.region("face", -3, -1, 1, 3, climb=Face(angle=random.choice(list(world.pack.climb.terrains)), top=60))
    world.region("pit", 10, -1, 1, 3, drop=Drop(20, angle=random.choice(["wall", "overhang"])))
    for name in NAMES:
        scores = {stat: random.randint(3, 14) for stat in SCORES}
        gear = (Gear("torch", "Torch"), *[Gear("rope", "Rope")] * (name in "ab"))
        world.token(name, random.randint(-2, 1), scores=scores, gear=gear, npc=name == "e")
    return world


def answer_any(world, random, key):
    question = world.state.questions[key]
    left = [field.name for field in question.fields if question.count and field.name not in question.mishap.visited]
    picked = random.sample(left, min(len(left), question.count))
    form = {field.name: field.name in picked for field in question.fields if field.type in ("check", "radio")}
    option = random.choice(question.buttons).option
    world.act("answer", question.token, question=key, option=option, form=form, seed=random.getrandbits(32))


def play_one(world, random):
    """Every offered button must be accepted: only a move may be refused."""
    party, choice = random.sample(NAMES, random.choice([1, 1, 3, 5])), random.random()
    seed = random.getrandbits(32)
    if world.state.questions and choice < 0.35:
        answer_any(world, random, random.choice(list(world.state.questions)))
    elif choice < 0.55:
        free = [name for name in party if choice < 0.38 or not world.trip(name)]
        world.move({name: (random.randint(-6, 12), 0) for name in free}, seed=seed)
    elif choice < 0.65:
        combat = world.situation.combat
        if random.random() < 0.3:
            world.change(combat=None, time=world.situation.time + 60)
        else:
            world.fight(combat.round + 1 if combat else seed % 1000, party[0])
        world.act("turn", seed=seed)
    else:
        on_trips = [name for name in NAMES if world.trip(name)]
        party = on_trips if on_trips and choice < 0.8 else party
        buttons = world.offer(*party).buttons
        if buttons:
            button = random.choice([button for button in buttons if button.main] * 3 + list(buttons))
            assert button.kind in PLAYER_ACTIONS
            world.act(button.kind, *party, option=button.option, form={"overrule": bool(button.refused)}, seed=seed)


def wind_down(world, random):
    """Get everybody out by answers, going on and End now alone: no waving through, and no moving by hand."""
    world.change(combat=None)
    for _ in range(400):
        if world.state.questions:
            answer_any(world, random, next(iter(world.state.questions)))
            continue
        busy = [name for name in NAMES if world.trip(name) or world.conditions(name)]
        if not busy:
            return
        name = random.choice(busy)
        ways = [button for button in world.offer(name).buttons if button.kind in ("end", "go", "cancel", "retreat")]
        ways = [button for button in ways if button.kind == "end"] or ways
        assert ways, f"{name} has no way out"
        world.act(ways[0].kind, name, option=ways[0].option, seed=random.getrandbits(32))
    pytest.fail(f"The game never wound down: {world.state}")


def still_held(world):
    """Somebody whom the GM chose to leave in the air is free to go."""
    return {name: one for name, one in world.state.climbers.items() if one != Climber(left_aloft=True)}


@pytest.fixture
def failures(monkeypatch):
    """Every failure that is resolved, as (the original failure, who resolves it)."""
    seen, resolve = [], runner.resolve_failure

    def watched(game, mishap):
        seen.append((mishap.chain, mishap.token))
        return resolve(game, mishap)

    for module in (runner, attempt):
        monkeypatch.setattr(module, "resolve_failure", watched)
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_chains_end_every_state_has_a_way_out_and_state_survives_json(seed, failures):
    random = Random(seed)
    world = build(random)
    for _ in range(200):
        try:
            play_one(world, random)
        except RefusedError as error:
            pytest.fail(f"An offered action was refused: {error}")
        assert STATE.validate_json(STATE.dump_json(world.state)) == world.state
    wind_down(world, random)
    assert (still_held(world), world.state.harm) == ({}, {})
    assert len(failures) == len(set(failures)) > 0


@pytest.mark.parametrize("seed", range(20))
def test_a_panic_that_everybody_passes_on_reaches_each_of_them_once(seed, failures):
    random, world = Random(seed), World()
    crowd = [f"t{number}" for number in range(9)]
    world.region("squeeze", 1, passage=Passage("squeeze"))
    for row, name in enumerate(crowd):
        world.token(name, 0, row, scores={**dict.fromkeys(SCORES, 21), "cha": 1})
    world.move({"t0": (3, 0)})
    world.act("go", "t0", option="double", seed=seed)
    while world.state.questions:
        answer_any(world, random, random.choice(list(world.state.questions)))
    assert sorted(failures) == [(failures[0][0], name) for name in crowd]
