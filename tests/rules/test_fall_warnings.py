"""Jump down, Fall and Let go show the dice that pressing them rolls."""

from dataclasses import replace
from fractions import Fraction

import pytest

from piton_rules.model.place import Drop, Face
from tests.rules.world import World


def odds(world, kind, *tokens):
    (button,) = [one for one in world.offer(*tokens).buttons if one.kind == kind]
    return button, {one.key: one for one in button.odds if one.label}


def at_a_pit(depth, relief=10, **hit_points):
    world = World()
    world.pack = replace(world.pack, falling=replace(world.pack.falling, jump_relief=relief))
    world.region("pit", 2, height=3, width=9, drop=Drop(depth=depth, found=True))
    for row, (name, hp) in enumerate(hit_points.items()):
        world.token(name, 0, row, hp=hp)
    world.move({name: (3, row) for row, name in enumerate(hit_points)})
    return world


@pytest.mark.parametrize("kind", ["jump", "plunge"])
@pytest.mark.parametrize("depth", [20, 50, 90])
def test_the_dice_shown_are_those_rolled(kind, depth):
    world = at_a_pit(depth, ada=500)
    button, shown = odds(world, kind, "ada")
    outcome = world.act(kind, "ada", option=button.option)
    assert [roll.formula for card in outcome.cards for roll in card.rolls] == [shown["damage"].shown]
    assert "down" not in shown


def test_fall_does_not_repeat_the_figures_of_jump_down():
    world = at_a_pit(50, relief=0, ada=12)
    assert (set(odds(world, "jump", "ada")[1]), odds(world, "plunge", "ada")[1]) == ({"damage", "down"}, {})


def test_a_party_has_one_button_with_the_chance_that_anybody_drops():
    alone = [Fraction(odds(at_a_pit(50, ada=hp), "plunge", "ada")[1]["down"].exact) for hp in (12, 20)]
    together = odds(at_a_pit(50, ada=12, bo=20), "plunge", "ada", "bo")[1]["down"]
    assert 0 < alone[1] < alone[0] < 1
    assert Fraction(together.exact) == 1 - (1 - alone[0]) * (1 - alone[1])


def test_letting_go_shows_the_fall_from_where_the_climber_is():
    world = World()
    world.region("face", 2, climb=Face(top=200))
    world.token("ada", 0, speed=60)
    world.move({"ada": (4, 0)})
    world.fight()
    world.act("go", "ada", option="full", dice=[1])
    shown = odds(world, "let-go", "ada")[1]["damage"].shown
    assert [roll.formula for card in world.act("let-go", "ada").cards for roll in card.rolls] == [shown]
