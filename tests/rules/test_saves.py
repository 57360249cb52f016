"""A save under each rule set: its odds are those of its dice."""

from dataclasses import replace
from fractions import Fraction

import pytest

from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Save, chance_to_save, make_save
from piton_rules.core.rolls.dice import Dice
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.situation import Settings
from piton_rules.play import RULE_SETS
from piton_rules.text.lengths import feet_in_name
from tests.rules.world import World


def game_with(world, *dice):
    return Game(RULE_SETS, world.pack, world.facts(), world.characters, Action("go"), Dice(DiceSource(1, dice)))


@pytest.mark.parametrize(
    ("rules", "harder", "expected"),
    [("in-six", 0, 9), ("in-six", 3, 6), ("progress", 0, 13), ("progress", 3, 10), ("skill", 0, 13), ("skill", -2, 15)],
)
def test_the_chance_of_a_save_is_the_share_of_its_die_that_passes(rules, harder, expected):
    world = World(settings=Settings(rules=rules))
    world.token("ada", 0, bonuses={"str": 2})
    save = Save("ada", "str", "Save", harder)
    assert sum(make_save(game_with(world, die), save).passed for die in range(1, 21)) == expected
    assert chance_to_save(game_with(world), save) == Fraction(expected, 20)


def test_somebody_who_is_out_fails_with_no_roll():
    world = World()
    world.token("ada", 0)
    world.characters["ada"] = replace(world.characters["ada"], hp=0)
    game, save = game_with(world, 1), Save("ada", "dex", "Save")
    assert (chance_to_save(game, save), make_save(game, save).passed, game.rolls) == (0, False, [])


@pytest.mark.parametrize(
    ("name", "feet"),
    [
        ("Rope, Hempen (50 feet)", 50),
        ("Rope (60')", 60),
        ("100-ft. silk rope", 100),
        ("Seil, 15 m", 50),
        ("Corde (7,5 mètres)", 25),
        ("Rope +1", 0),
        ("2 inch rope, 30 FT", 30),
    ],
)
def test_a_ropes_length_is_read_from_its_name(name, feet):
    assert feet_in_name(name) == feet
