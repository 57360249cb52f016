"""What dialogs and cards say is true of everybody whom it names, and agrees with what stands beside it."""

from dataclasses import replace

import pytest

from piton_rules.model.character import Morale
from tests.progress import cliffs
from tests.rules.test_cards import caver, leads
from tests.rules.test_in_file import SQUEEZE, in_file, pick
from tests.rules.world import only_fails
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


def test_two_saves_against_one_threat_are_told_apart_and_each_shows_how_it_went():
    world = caver("con", "str", "dex", size="choke")
    world.act("go", "Ada", option="creep", dice=(6, 10))
    assert [one.text for one in world.state.questions.values() if one.kind == "save"] == [
        "Save against crushing. If failed: Suffocating.",
        "Save against crushing. If failed: Paralysed.",
    ]
    assert world.answer("save", "roll", dice=(20,)).answer == "Failed"
    assert leads(world)[0].endswith("One more save.")
    world.characters["Ada"] = replace(world.characters["Ada"], scores=only_fails())
    assert world.answer("save", "roll", dice=(1,)).answer == "Passed"
    assert leads(world) == ["Ada: Saves against crushing. Must find a way out."]


def test_a_shared_failure_is_told_apart_from_ones_own_roll():
    world, names = in_file(SQUEEZE, only_fails("cha"), only_fails(), only_fails())
    world.act("go", *names, option="half", dice=(6, 10, 1))
    pick(world, "b", dice=(10, 1, 1))
    assert "b: Shares the failure. Nothing comes of it. b: Own roll succeeds." in world.text()
    assert "c: Succeeds." in world.text()


def test_those_in_line_are_still_said_to_wait_and_behind_whom():
    world, names = in_file(SQUEEZE, *[only_fails("cha")] * 2, *[only_fails()] * 3)
    world.act("go", *names, option="half", dice=(6, 10, 1))
    pick(world, "d", dice=(6, 10, 1))
    assert leads(world)[-2:] == ["c: Waits behind b.", "e: Waits behind b."]
    assert "d: Will share the failure on entering. Waits behind b." in leads(world)


@pytest.mark.parametrize(
    ("dice", "lead"), [((6, 6), "a: Breaks. Have it flee or surrender."), ((1, 1), "a: Stands firm.")]
)
def test_morale_says_what_to_do_and_nothing_of_the_climb(dice, lead):
    world = cliffs.cliff(npc=True, morale=Morale(2, 6, 7))
    world.fight()
    cliffs.go(world, 10)
    world.act("morale", "a")
    world.answer("morale", "roll", dice=dice)
    assert leads(world, secret=True) == [lead]
