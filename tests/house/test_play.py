"""Any pack that is accepted can be played, even if it replaces another in the middle of a climb."""

import json
from dataclasses import asdict, replace
from random import Random
from typing import get_args

import pytest
from pydantic import TypeAdapter

from piton_engine.house.accept import accept
from piton_engine.house.schema import SchemaNode
from piton_engine.house.steps import VERBS
from piton_engine.packs import core_pack
from piton_rules import solo
from piton_rules.model.character import STATS, Character, Gear
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.pack import StepKind
from piton_rules.model.place import Face, Passage
from piton_rules.model.progress import ClimberForm
from piton_rules.model.state import State
from piton_rules.play import act, offer
from piton_rules.text.errors import PitonError

PARTY = ("ada", "bo", "cy")
TERRAINS = {"cave": ["crawl", "choke", "slot"], "climb": ["wall", "ceiling", "shaft"]}
CONDITIONS = [*core_pack().conditions, "novel"]
PROGRESS_NUMBERS = [key for key, value in asdict(core_pack().progress).items() if isinstance(value, int | float)]
STATE = TypeAdapter(State)


def any_value(random, place):
    """A value that the schema allows, often at one end of its range."""
    shape = SchemaNode.at(place)
    if shape.choices:
        return random.choice(shape.choices)
    if shape.type == "boolean":
        return random.random() < 0.5
    low, high = shape.node["minimum"], shape.node["maximum"]
    return random.choice([low, high, *[min(high, max(low, random.randint(-2, 12)))] * 3])


def any_values(random, place, keys):
    return {key: any_value(random, (*place, key)) for key in keys if random.random() < 0.4}


def any_step(random, verb, inside):
    step = {"do": verb}
    for key in (*VERBS[verb].needs, *[key for key in VERBS[verb].allows if random.random() < 0.6]):
        if key == "steps" and verb == "choose":
            step[key] = [any_step(random, "option", (*inside, verb)) for _ in range(random.randint(1, 2))]
        elif key == "steps":
            step[key] = any_steps(random, (*inside, verb))
        elif key == "condition":
            step[key] = "slowed" if verb == "slow" else random.choice(CONDITIONS)
        elif key in ("amount", "text", "notes"):
            step[key] = random.choice(["1", "1d3-1", "2d6", "1d100*1000"])
        elif key != "unit" or "amount" in step:
            step[key] = any_value(random, ("rows", "", "steps", 0, key))
    return step


def any_steps(random, inside=()):
    barred = {"option", "each" if "each" in inside else "fail"}
    verbs = [
        verb
        for verb in get_args(StepKind)
        if verb not in barred and (len(inside) < 2 or "steps" not in VERBS[verb].needs)
    ]
    return [any_step(random, random.choice(verbs), inside) for _ in range(random.randint(1, 2))]


def any_pack(random):
    paces = {"dash": {"label": "Dash", "feet": random.choice([1, 100_000])}} if random.random() < 0.5 else {}
    flags = ["ends", "lasting", "kept", "stacks", "bars", "harmless", "stuck", "limp", "no_gear"]
    overlay = {
        "in_six": {"paces": paces, "order": random.sample(STATS, random.randint(2, 6))}
        | any_values(random, ("in_six",), ["equal_passes", "trouble_at", "round_seconds", "normal_speed", "reach"]),
        "falling": {"rest": random.choice([[], [1], [4, 1000]]), "condition": random.choice(CONDITIONS)}
        | any_values(random, ("falling",), ["step", "die", "max_dice", "jump_relief"]),
        "conditions": {
            name: {"label": name, "then": random.choice(["", "", *CONDITIONS[:index]])}
            | any_values(random, ("conditions", name), flags)
            for index, name in enumerate(CONDITIONS)
        },
        "progress": any_values(random, ("progress",), PROGRESS_NUMBERS) | {"ladder": random.choice([[1], [4, 100]])},
        "rows": {},
    }
    overlay["conditions"]["unconscious"]["then"] = ""
    for kind, (*known, new) in TERRAINS.items():
        terrains = {name: {} for name in core_pack().table(kind).terrains}
        if random.random() < 0.7:
            terrains[new] = {"label": new, "up_to": 85, "at_top": random.random() < 0.5}
        for name, terrain in terrains.items():
            terrain["chance"] = {pace: random.choice([-1000, 0, 1, 3]) for pace in (*core_pack().in_six.paces, *paces)}
            for stat in random.sample(STATS, 4) if name in (*known, new) else ():
                overlay["rows"][f"{name}.{stat}"] = {"text": "Trouble.", "steps": any_steps(random)}
        overlay[kind] = {"terrains": terrains}
    return accept(overlay).pack


def party_before_an_obstacle(random):
    kind = random.choice(list(TERRAINS))
    terrain = random.choice(TERRAINS[kind])
    if kind == "cave":
        alone = solo.at_passage("", Passage(width="80 cm") if terrain == "slot" else Passage(terrain), 90)
    elif random.random() < 0.4:
        alone = solo.at_face("", Face("progress", traits=random.choice(["tree", "motion x2, rope"]), top=90))
    else:
        alone = solo.at_face("", Face(angle="83" if terrain == "shaft" else terrain, top=90))
    token, climber = alone.tokens[solo.TOKEN], alone.state.climbers[solo.TOKEN]
    tokens = {name: replace(token, name=name, actor=name) for name in PARTY}
    return replace(alone, tokens=tokens, state=State(climbers=dict.fromkeys(PARTY, climber)))


def any_action(random, pack, situation, characters):
    if situation.state.questions and random.random() < 0.8:
        key, question = random.choice(list(situation.state.questions.items()))
        return Action("answer", tokens=(question.token,), question=key, option=random.choice(question.buttons).option)
    tokens = random.choice([PARTY, (random.choice(PARTY),)])
    buttons = offer(pack, situation, characters, Action("open", tokens=tokens, gm=True)).buttons
    if not buttons or random.random() < 0.1:
        return Action("tick", tokens=PARTY)
    button = random.choice([button for button in buttons if button.main] or buttons)
    return Action(button.kind, tokens=tokens, option=button.option)


@pytest.mark.parametrize("seed", range(25))
def test_random_house_rules_never_crash_the_rules(seed):
    random = Random(seed)
    packs = [any_pack(random), any_pack(random), core_pack()]
    form = ClimberForm(3, 3, tuple(random.sample(list(core_pack().progress.powers), 10)))
    character = Character(scores=dict.fromkeys(STATS, 6), hp=9, gear=(Gear("rope", "Rope"),), form=form)
    characters = dict.fromkeys(PARTY, character)
    played = 0
    for turn in range(40):
        if turn % 10 == 0:
            situation = party_before_an_obstacle(random)
        pack = random.choices(packs, [6, 1, 1])[0]
        try:
            action = replace(any_action(random, pack, situation, characters), id=f"a{turn}", gm=True)
            outcome = act(pack, situation, characters, action, DiceSource(seed=turn))
        except PitonError:
            continue
        played += bool(outcome.cards)
        situation = replace(solo.after(situation, outcome), time=turn * 30)
        assert STATE.validate_json(json.dumps(asdict(situation.state))) == situation.state
    assert played >= 4
