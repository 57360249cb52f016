"""The world's clock moves once for a party."""

from dataclasses import replace

import pytest

from piton_rules.model.place import Face, Passage
from piton_rules.model.situation import Settings
from tests.rules.world import World, only_fails


def cliff(rules="in-six", *, clock=True, **face):
    """Ada is twice as fast as Bob."""
    w = World(settings=Settings(rules=rules, clock=clock))
    w.region("Cliff", 5, 0, 1, 6, climb=Face(top=60, **face))
    w.token("Ada", 4, 1, speed=60)
    w.token("Bob", 4, 2, speed=30)
    return w


def test_a_party_takes_the_time_of_its_slowest():
    w = cliff()
    assert w.act("go", "Ada", "Bob", option="creep", dice=[1, 1]).seconds == 48
    assert "Bob: Succeeds. Reaches the top in 48 s" in w.text()


@pytest.mark.parametrize(("order", "moved"), [(("Ada", "Bob"), [24, 24]), (("Bob", "Ada"), [48, 0])])
def test_pressing_one_after_another_comes_to_the_same(order, moved):
    w = cliff()
    assert [w.act("go", token, option="creep", dice=[1]).seconds for token in order] == moved


def test_the_way_back_is_a_stretch_of_its_own():
    w = cliff()
    w.act("go", "Bob", option="creep", dice=[1])
    w.act("go", "Ada", option="creep", dice=[1])
    assert w.act("go", "Ada", option="creep", dice=[1]).seconds == 24


@pytest.mark.parametrize("jump", [601, -48])
def test_somebody_who_comes_much_later_or_after_a_rewind_takes_their_own_time(jump):
    w = cliff()
    w.act("go", "Bob", option="creep", dice=[1])
    w.change(time=w.situation.time + jump)
    assert w.act("go", "Ada", option="creep", dice=[1]).seconds == 24


def test_nothing_is_kept_or_moved_with_the_setting_off_or_in_combat():
    off, fight = cliff(clock=False), cliff()
    fight.fight()
    for w in (off, fight):
        assert (w.act("go", "Bob", option="creep", dice=[1]).seconds, w.state.laps) == (0, {})


def test_what_was_climbed_in_combat_is_not_counted_again():
    w = cliff()
    w.fight()
    w.act("go", "Bob", option="half", dice=[1])
    w.change(combat=None)
    assert w.act("go", "Bob", option="half").seconds == 18


def test_each_check_by_progress_takes_a_round():
    w = cliff("progress", traits="natural-rock")
    assert [w.act("go", token, option="check", dice=[10]).seconds for token in ("Bob", "Ada", "Ada")] == [6, 0, 6]


def test_the_games_own_rules_move_it_by_what_the_card_says():
    w = cliff("skill", modifiers="rope")
    assert w.act("go", "Bob", option="keep").seconds == 24
    assert "in 24 s" in w.text()


def test_a_hold_that_passes_at_once_is_counted_once():
    w = cliff(angle="slope")
    w.characters["Bob"] = replace(w.characters["Bob"], scores=only_fails("str"))
    assert w.act("go", "Bob", option="full", dice=[6, 10, 3]).seconds == 12 + 18
    assert w.conditions("Bob") == []


def test_a_countdown_does_not_lose_the_time_of_those_who_went_ahead():
    w = World(settings=Settings(clock=True))
    w.region("Way", 5, 2, 12, 1, passage=Passage("choke"))
    w.token("Ada", 4, 2, speed=10)
    w.token("Bob", 3, 2, scores=only_fails("wis"))
    w.move({"Ada": (19, 2), "Bob": (18, 2)})
    w.act("go", "Ada", "Bob", option="creep", dice=[1, 6, 10, 6])
    assert w.last.seconds > 36
    w.act("tick")
    assert "hyperventilating" in w.conditions("Bob")
