"""Reading a surface, under each rule set."""

from fractions import Fraction

import pytest

from piton_rules.model.place import Face
from piton_rules.model.situation import Settings
from tests.progress.cliffs import buttons, cliff, figures, go
from tests.rules.world import World

READ = "Read the surface"


def crag(rules, **face):
    world = World(settings=Settings(rules=rules))
    world.region("cliff", 1, 0, 1, 4, climb=Face(**face))
    world.region("other", 1, 10, 1, 4, climb=Face())
    world.token("a", 0)
    return world


def read(world, die):
    button = buttons(world)[READ]
    return world.act(button.kind, "a", option=button.option, dice=(die,), gm=False).results[0].values["success"]


def odds(world):
    return [[one.exact for one in button.odds] for button in world.offer("a").buttons if button.main]


def test_a_success_names_the_dangers_and_aids_only_the_next_check_of_a_run():
    world = cliff()
    before = odds(world)
    assert read(world, 6)
    assert "Dangers: natural rock, slippery, a fall of up to 30 ft." in world.text()
    assert odds(world) != before
    go(world, 10, 4, 20, 20, way="keep")
    assert (world.rolled(), world.conditions("a")) == (["1d20+1d4+5", "1d20+5", "1d20+5"], [])


def test_it_steps_up_a_helpers_die():
    world = cliff()
    read(world, 20)
    go(world, 10, 6, form={"helpers.a": 1})
    assert (world.rolled(), figures(world)["total"]) == (["1d20+1d6+5"], 21)


def test_there_is_one_try():
    world = cliff()
    assert not read(world, 5)
    assert READ not in buttons(world)
    go(world, 20, way="read")
    assert (world.rolled(), world.conditions("a")) == ([], [])


@pytest.mark.parametrize("rules", ["in-six", "progress", "skill"])
def test_the_odds_are_those_of_the_roll(rules):
    face = {"angle": "overhang", "traits": "natural-rock"}
    passes = sum(read(crag(rules, **face), die) for die in range(1, 21))
    assert Fraction(buttons(crag(rules, **face))[READ].odds[0].exact) == Fraction(passes, 20)


@pytest.mark.parametrize(("rules", "die"), [("in-six", 1), ("skill", 20)])
def test_elsewhere_it_is_a_save_that_is_offered_only_for_a_tricky_surface(rules, die):
    assert READ not in buttons(crag(rules))
    world, helped = crag(rules, modifiers="slick"), crag(rules, modifiers="slick")
    helped.token("b", 0, 1)
    helped.act("help", "b", option="a")
    assert read(world, die)
    assert "Dangers: slick, a fall of up to 30 ft." in world.text()
    assert odds(world) == odds(helped) != odds(crag(rules, modifiers="slick"))
    assert READ not in buttons(world)


def test_it_is_no_help_on_another_surface():
    world, fresh = crag("in-six", modifiers="slick"), crag("in-six")
    read(world, 1)
    for one in (world, fresh):
        one.token("a", 0, 11)
    assert odds(world) == odds(fresh)
