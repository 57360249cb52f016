"""A party that stands in single file, so that only the first is at the wall, and sets out over several actions."""

from dataclasses import replace

import pytest

from piton_rules.model.place import Drop, Face
from piton_rules.model.situation import Settings
from tests.rules.world import World
from tests.skill.towers import by_the_game, height, hero, keep, pack_of, tower

PARTY = "abcd"
OBSTACLES = {
    "wall": ({"climb": Face(top=30), "top_side": "east"}, 1, 30),
    "pit": ({"drop": Drop(30, found=True)}, 6, -30),
}


def in_file(obstacle, rules="skill"):
    facts, width, end = OBSTACLES[obstacle]
    world = World(pack_of("dnd5e"), settings=Settings(rules))
    world.region(obstacle, 5, 0, width, 10, **facts)
    for place, token in enumerate(PARTY):
        world.token(token, 4 - place, 4, **hero("dnd5e"))
    return world, end


def play_out(world, action, totals):
    while action:
        need = by_the_game(world, action).need_check
        outcome = by_the_game(world, action, (need.token, need.name, next(totals))) if need else world.last
        assert not outcome.reasons
        action = outcome.next_action


@pytest.mark.parametrize("obstacle", OBSTACLES)
@pytest.mark.parametrize("each", [(20, 20), (9, 20, 20)], ids=["clean", "no-progress-at-first"])
def test_those_at_the_back_take_the_same_way_when_the_game_rolls(obstacle, each):
    world, end = in_file(obstacle)
    play_out(world, keep(*PARTY), iter(each * len(PARTY)))
    assert [(height(world, token), world.trip(token)) for token in PARTY] == [(end, None)] * len(PARTY)
    assert not [route for route in world.state.routes if route != obstacle]


@pytest.mark.parametrize("rules", ["in-six", "progress", "skill"])
@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_whoever_waits_at_the_back_is_still_in_line_at_the_next_action(obstacle, rules):
    world, _end = in_file(obstacle, rules)
    world.fight(1, "a")
    pace = next(one.option for one in world.offer(*PARTY).buttons if one.kind == "go")
    world.act("go", *PARTY, option=pace)
    assert not world.act("resume", *PARTY).reasons


def test_a_follower_who_slips_at_the_foot_may_try_again():
    world, end = in_file("wall")
    play_out(world, keep(*PARTY), iter([20] * 6 + [1]))
    assert (height(world, "d"), world.trip("d").course.route) == (0, "wall")
    play_out(world, keep("d"), iter([20, 20]))
    assert height(world, "d") == end


@pytest.mark.parametrize("seen", [True, False], ids=["seen", "unseen"])
def test_a_press_does_not_go_on_as_another_climb_for_somebody_who_was_moved_away(seen):
    world = tower("dnd5e", tokens="ab", top=15)
    action = by_the_game(world, keep("a", "b"), ("a", "athletics", 20)).next_action
    assert action.tokens == ("b",)
    if seen:
        world.move({"b": (8, 8)}, method="config")
    else:
        world.put("b", replace(world.situation.tokens["b"].at, x=800, y=800, cover={}))
    outcome = by_the_game(world, action, ("b", "athletics", 20))
    assert (outcome.results, world.at("b"), world.trip("b")) == ((), (8, 8, 0), None)
    assert outcome.reasons == ("b: is no longer on its route.",)
