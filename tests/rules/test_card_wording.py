"""What dialogs and cards say is true of everybody whom it names, and agrees with what stands beside it."""

import pytest

from tests.progress import cliffs
from tests.skill import towers


def test_a_partys_heading_says_who_has_got_how_far_and_which_way():
    world = cliffs.cliff()
    for row, name in enumerate("bc", 1):
        world.token(name, 0, row, form=cliffs.form())
    world.act("go", *"abc", option="check", dice=(7, 10, 10))
    assert world.offer(*"bc").lines[0].text == "30 ft to climb, 5 ft covered."
    assert world.offer(*"abc").lines[0].text == "30 ft to climb. a: 2 ft covered. b, c: 5 ft covered."
    world.act("turn-round", "a")
    assert world.offer(*"ab").lines[0].text == "a: 30 ft to climb down, 28 ft covered. b: 30 ft to climb, 5 ft covered."


@pytest.mark.parametrize("lay_out", [cliffs.cliff, lambda: towers.tower("pf2e")])
def test_one_check_does_not_promise_to_finish_the_climb(lay_out):
    def label(button):
        return next(one.label for one in towers.buttons(world)[button].odds if one.key == "top")

    world = lay_out()
    assert label("Keep climbing") == "finish"
    world.fight()
    assert label("One check") == "finish in the end"
