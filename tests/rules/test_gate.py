"""Who may act, and how far anybody gets in one round."""

from dataclasses import replace

import pytest

from piton_rules.model.place import Drop, Face, Passage
from piton_rules.model.progress import ClimberForm
from piton_rules.model.situation import Settings
from piton_rules.model.state import Climber, Condition, Timer
from piton_rules.text.errors import RefusedError
from tests.rules.world import World, only_fails

BOTH = pytest.mark.parametrize("rules", ["in-six", "progress"])
GO = {"in-six": {"option": "half", "dice": [1]}, "progress": {"option": "check", "dice": [15]}}
"""Either gains 15 ft for a speed of 30."""
UNABLE = pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ({"postures": {"dead": "dead"}}, "Is dead"),
        ({"postures": {"unconscious": "out"}}, "Is unconscious"),
        ({"hp": 0}, "0 hit points"),
        ({"postures": {"grappled": "held"}}, "held fast"),
    ],
)


def cliff(rules="in-six", top=60, *, above=False, angle="wall", falls="auto", **sheet):
    world = World(settings=Settings(rules, falls))
    world.region("cliff", 1, height=5, climb=Face(top=top, angle=angle))
    world.token("a", 2 if above else 0, elevation=top if above else 0, **{"speed": 30, **sheet})
    return world


def kinds(world, token="a", gm=False):
    return [button.kind for button in world.offer(token, gm=gm).buttons if button.kind not in ("", "climber-form")]


def shown(world):
    return " ".join(line.text for line in world.offer("a", gm=False).lines)


@pytest.mark.parametrize("rules", GO, ids="dead-climber-{}".format)
@UNABLE
def test_the_unable_are_told_why_and_can_be_waved_through(rules, sheet, why):
    world = cliff(rules, above=True, **sheet)
    world.token("b", 2, 1, 60)
    assert (kinds(world), why in shown(world)) == ([], True)
    for kind, option in [("go", ""), ("help", "b"), ("rope", "cliff"), ("jump", "cliff")]:
        with pytest.raises(RefusedError, match=why):
            world.act(kind, "a", option=option, gm=False)
    world.act("wave", "a", option="cliff")
    assert (world.at("a")[2], world.hurt) == (0, {})


@UNABLE
def test_the_unable_do_not_go_unasked(sheet, why):
    world = cliff(climb=True, **sheet)
    world.move({"a": (3, 0)}, gm=False)
    assert (world.at("a")[2], [why in one.text for one in world.state.questions.values()]) == (0, [True])


def test_the_dead_use_no_power_and_take_no_help():
    world = cliff("progress", form=ClimberForm(tier=3, powers=("tremendous-grip",)))
    world.token("b", 0, 1)
    assert ("tremendous-grip" in kinds(world), "help" in kinds(world, "b")) == (True, True)
    world.characters["a"] = replace(world.characters["a"], hp=0)
    assert ("tremendous-grip" in kinds(world), "help" in kinds(world, "b")) == (False, False)


def test_the_prone_may_crawl():
    world = World()
    world.region("cave", 1, width=2, passage=Passage())
    world.token("a", 0, postures={"prone": "held"})
    world.move({"a": (4, 0)}, gm=False)
    world.act("go", "a", option="creep", gm=False)
    assert world.at("a") == (4, 0, 0)


@BOTH
def test_a_pause_stops_players_alone(rules):
    world = cliff(rules)
    world.change(paused=True)
    assert (kinds(world), "paused" in shown(world)) == ([], True)
    with pytest.raises(RefusedError, match="paused"):
        world.act("go", "a", gm=False, **GO[rules])
    world.act("go", "a", **GO[rules])
    assert world.at("a")[2] > 0


@pytest.mark.parametrize("rules", GO, ids="rewound-round-{}".format)
def test_a_round_gives_its_distance_once(rules):
    world, heights = cliff(rules, top=90), []
    for number in (1, 2, 1, 2, 3):
        world.fight(number, "a")
        offered = "go" in kinds(world)
        assert world.act("turn").prompts == (("a",) if offered and heights else ())
        if offered:
            world.act("go", "a", gm=False, **GO[rules])
        heights.append(world.at("a")[2])
    assert heights == [15, 30, 30, 30, 45]


@pytest.mark.parametrize("clock", [0, 6], ids="rewound-round-clock-{}".format)
def test_a_countdown_counts_a_round_once(clock):
    world = cliff()
    held = Condition("held", "Held", timer=Timer(12, clock, "combat", 1))
    world.change(state=replace(world.state, climbers={"a": Climber(conditions=(held,))}))
    still = []
    for number in (2, 1, 2, 3):
        world.fight(number)
        world.change(time=number * clock)
        world.act("turn")
        still.append(world.conditions("a") == ["held"])
    assert still == [True, True, True, False]


@pytest.mark.parametrize("climb", [False, True], ids="twice-a-turn-climb-speed-{}".format)
@BOTH
def test_a_turn_outlasts_its_trip(rules, climb):
    world = cliff(rules, top=30 if climb else 15, climb=climb)
    world.fight(1, "a")
    world.act("go", "a", gm=False, **GO[rules])
    assert world.trip("a") is None
    for kind, option in [("go", ""), ("jump", "cliff")]:
        with pytest.raises(RefusedError, match="moved this round"):
            world.act(kind, "a", option=option, gm=False)
    world.fight(2, "a")
    world.act("go", "a", gm=False, **GO[rules])
    assert world.at("a")[2] == 0


def test_what_is_left_of_a_turn_can_be_used():
    world = cliff(top=10)
    world.fight(1, "a")
    for _ in range(2):
        world.act("go", "a", gm=False, **GO["in-six"])
    assert world.at("a")[2] == pytest.approx(5)


@pytest.mark.parametrize("rules", GO, ids="no-way-back-{}".format)
def test_a_climber_can_head_back_in_combat(rules):
    world = cliff(rules)
    for number in (1, 2):
        world.fight(number, "a")
        world.act("go", "a", gm=False, **GO[rules])
    world.act("turn-round", "a", gm=False)
    heights = [world.at("a")[2]]
    for number in (3, 4):
        world.fight(number, "a")
        world.act("go", "a", gm=False, **GO[rules])
        heights.append(world.at("a")[2])
    assert (heights, world.trip("a")) == ([30, 15, 0], None)


def test_backing_out_of_a_passage_takes_its_rounds():
    world = World()
    world.region("cave", 1, width=10, passage=Passage())
    world.token("a", 0, speed=30)
    world.fight(1, "a")
    world.move({"a": (12, 0)}, gm=False)
    for number in (1, 2):
        world.fight(number, "a")
        world.act("go", "a", gm=False, **GO["in-six"])
    assert "retreat" not in kinds(world)
    world.fight(3, "a")
    world.act("retreat", "a", gm=False)
    assert world.trip("a").done == 15


def hanging():
    world = cliff(falls="ask")
    world.fight(1, "a")
    world.act("go", "a", **GO["in-six"])
    return world


def knock_out(world):
    world.characters["a"] = replace(world.characters["a"], hp=0)
    world.act("changed", "a")


@pytest.mark.parametrize(
    "cause", [lambda world: world.act("let-go", "a", gm=False), knock_out], ids=["ask-first-let-go", "ask-first-out"]
)
@pytest.mark.parametrize(("option", "height"), [("fall", 0), ("no", 15)])
def test_a_fall_off_a_climb_waits_for_the_gm(cause, option, height):
    world = hanging()
    cause(world)
    assert (world.asked(), world.at("a")[2], world.hurt, kinds(world)) == ([("fall", "a")], 15, {}, [])
    world.answer("fall", option)
    assert (world.at("a")[2], bool(world.hurt), bool(world.trip("a"))) == (height, not height, bool(height))


@pytest.mark.parametrize(("option", "asked"), [("fall", [("save", "a")]), ("no", [])])
def test_what_follows_from_a_fall_waits_with_it(option, asked):
    world = cliff(angle="ceiling", falls="ask", scores=only_fails("dex"))
    world.act("go", "a", option="double", dice=[10])
    assert (world.asked(), world.hurt) == ([("fall", "a")], {})
    world.answer("fall", option)
    assert world.asked() == asked


def test_a_jump_that_is_no_fall_ends_back_at_the_edge():
    world = cliff(above=True, falls="ask")
    world.act("jump", "a", option="cliff", gm=False)
    world.answer("fall", "no")
    assert (world.at("a"), world.trip("a"), world.hurt) == ((2, 0, 60), None, {})


def test_somebody_over_a_pit_does_nothing_until_the_gm_answers():
    world = World(settings=Settings(falls="ask"))
    world.region("pit", 1, drop=Drop(20))
    world.token("a", 0)
    world.move({"a": (1, 0)}, gm=False)
    with pytest.raises(RefusedError, match="Waits for the GM"):
        world.act("go", "a", gm=False)
