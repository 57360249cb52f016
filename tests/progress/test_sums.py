"""The gains on a card add up to the climb."""

import re

import pytest

from tests.progress.cliffs import cliff, go, height


@pytest.mark.parametrize("dice", [(11, 8, 20, 14)], ids=["progress-adds-up"])
def test_the_last_gain_stops_at_the_end(dice):
    world = cliff()
    go(world, *dice, way="keep")
    assert re.findall(r"gains (\d+) ft", world.text()) == ["6", "3", "15", "6"]
    assert "Enough for 9 ft, with only 6 ft to go." in world.last.cards[0].lines[3].working


@pytest.mark.parametrize("top", [18], ids=["progress-adds-up-leap"])
def test_a_leap_is_no_longer_than_what_is_left(top):
    world = cliff("leap-higher", top=top)
    go(world, 20)
    assert [question.text[:9] for question in world.state.questions.values()] == ["Leap 3 ft"]
    world.answer("leap", "leap")
    assert ("Leaps 3 ft further." in world.text(), height(world)) == (True, top)


@pytest.mark.parametrize("power", ["rappel-line"], ids=["progress-adds-up-rappel"])
def test_the_working_says_why_a_gain_is_doubled(power):
    world = cliff(power, elevation=30)
    go(world, 9)
    assert "gains 8 ft" in world.text()
    assert "4 ft \N{MULTIPLICATION SIGN} 2 = 8 ft" in world.last.cards[0].lines[0].working
