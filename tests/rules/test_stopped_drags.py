"""Whoever drags a token learns why it is not where they dragged it."""

from random import Random

import pytest

from piton_rules.model.place import Face
from tests.rules.test_random_games import build, play_one
from tests.rules.world import World


def is_explained(world, token):
    outcome = world.last
    told = any(line.who == token for card in outcome.cards for line in card.lines)
    noticed = any(notice.startswith(f"{token}:") for notice in outcome.notices)
    return told or noticed or token in outcome.prompts or token in [asked for _kind, asked in world.asked()]


@pytest.mark.parametrize("seed", range(6))
def test_in_random_play_a_drag_arrives_or_says_why_not(seed):
    random = Random(seed)
    world = build(random)
    move, short = world.move, []

    def checked(targets, **details):
        move(targets, **details)
        short.extend(stopped := [token for token, place in targets.items() if world.at(token)[:2] != place])
        assert [token for token in stopped if not is_explained(world, token)] == []

    world.move = checked
    for _ in range(200):
        play_one(world, random)
    assert short


def test_a_stop_that_opens_a_dialog_needs_no_notice():
    world = World()
    world.region("face", 2, climb=Face(top=60))
    world.token("ada", 0)
    outcome = world.move({"ada": (4, 0)}, gm=False)
    assert (outcome.prompts, outcome.notices) == (("ada",), ())
