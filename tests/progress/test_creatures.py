"""Climbing a creature."""

from dataclasses import replace

import pytest

from tests.progress.cliffs import buttons, figures, giant, go, height, said

LOW = (1, 1, 1)
"""The giant's lowest dice, which come to 3."""


def ten_feet_up(*powers):
    world = giant(*powers)
    go(world, 8, *LOW)
    assert world.at("a") == (1, 0, 10)
    return world


def test_it_rolls_against_each_check_and_its_traits_are_remembered():
    world = giant()
    go(world, 20, 10, 8, 1, form={"trait.motion": "2", "trait.slippery": "1", "height": "40"})
    assert world.rolled() == ["1d20+5", "1d20+1d8+1d4+4"]
    assert (figures(world)["against"], height(world)) == (23, 2)
    world.token("b", 0, 1)
    assert "40 ft to climb. Opposed: 1d20+4, aid d8, tool d4" in said(world, "b")
    go(world, token="b", gm=False)
    assert ("approve", "b") not in world.asked()


def test_approval_finds_the_creature_without_the_players_targets():
    world = giant()
    go(world, gm=False)
    world.change(targets=())
    world.answer("approve", "yes", dice=[8, *LOW])
    assert (world.trip("a").course.route, height(world)) == ("giant", 10)


def test_a_creature_out_of_reach_or_hidden_is_not_offered():
    world = giant()
    world.token("giant", 5, squares=3)
    assert "To climb giant, move next to it" in said(world)
    world.token("giant", 1, squares=3, hidden=True)
    assert "giant" not in repr(world.offer("a", gm=False))


def test_the_climber_is_carried_and_climbs_on():
    world = ten_feet_up()
    world.move({"giant": (6, 2, 5)})
    assert world.at("a") == (6, 2, 15)
    go(world, 20, *LOW)
    assert (world.at("a"), "One check" in buttons(world)) == ((6, 2, 20), False)
    world.move({"giant": (8, 2), "a": (8, 2)})
    assert world.at("a") == (8, 2, 20)
    world.act("turn-round", "a")
    go(world, 20, *LOW)
    assert (world.at("a"), world.trip("a"), world.hurt) == ((7, 2, 5), None, {})


def test_a_fall_from_a_flier_reaches_the_ground():
    world = ten_feet_up()
    world.move({"giant": (1, 0, 50)}, action="fly")
    world.act("let-go", "a")
    assert (world.rolled(), height(world)) == (["2d20"], 0)


def test_the_climber_goes_down_with_a_creature_that_falls():
    world = ten_feet_up()
    world.move({"giant": (1, 0, 20)})
    world.move({"giant": (1, 0, 0)}, method="hud")
    assert (world.rolled(), height(world), world.trip("a")) == (["1d12", "1d20"], 0, None)


@pytest.mark.parametrize(
    ("sheet", "status", "falls"),
    [({"hp": 0}, "", True), ({"postures": {"dead": "dead"}}, "dead", True), ({"hp": 1}, "", False)],
)
def test_the_climber_falls_when_it_dies(sheet, status, falls):
    world = ten_feet_up()
    world.characters["giant"] = replace(world.characters["giant"], **sheet)
    world.act("changed", "giant", option=status, dice=[1, 3])
    assert (height(world), world.hurt) == ((0, {"a": 3}) if falls else (10, {}))


@pytest.mark.parametrize(("kind", "token"), [("gone", "giant"), ("cancel", "a")])
def test_the_climber_falls_when_it_is_removed_even_unseen(kind, token):
    world = ten_feet_up()
    world.change(tokens={"a": world.situation.tokens["a"]})
    world.act(kind, token, dice=[3])
    assert (height(world), world.hurt, world.state.climbers) == (0, {"a": 3}, {})
