"""Whose dice a progress climb asks for, and whose word it takes."""

import pytest

from piton_rules import play
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.situation import Settings
from piton_rules.text.errors import RefusedError
from tests.progress.cliffs import cliff, giant, go, height, said


def asking(world, *values):
    action = Action("go", tokens=("a",), option="check", gm=True)
    return play.act(world.pack, world.facts(), world.characters, action, DiceSource(1, values, ask=True))


def test_a_regions_roll_is_made_for_the_gm_and_shown():
    world = cliff(traits="motion")
    assert asking(world).need_dice.label == "Climbing"
    outcome = asking(world, 20)
    assert [roll.label for roll in outcome.cards[0].rolls] == ["Climbing", "Surface"]


def test_a_climbed_creature_is_asked_for_its_own_dice():
    assert asking(giant(), 20).need_dice.token == "giant"


@pytest.mark.parametrize(("answer", "risen"), [("yes", 15), ("no", 0)])
def test_a_players_typed_total_waits_for_the_gm(answer, risen):
    world = cliff()
    assert "approve: A total of 25" in said(world, gm=False, form={"total.a": "25"})
    go(world, gm=False, form={"total.a": "25"})
    assert (world.asked(), height(world)) == ([("approve", "a")], 0)
    world.answer("approve", answer)
    assert height(world) == risen


def test_the_setting_waives_that():
    world = cliff()
    world.change(settings=Settings(approval=False))
    go(world, gm=False, form={"total.a": "25"})
    assert height(world) == 15


@pytest.mark.parametrize(
    ("total", "answer", "risen", "asked"), [("10", "yes", 15, []), ("9", "yes", 0, []), ("10", "no", 15, ["catch"])]
)
def test_so_does_a_typed_catch(total, answer, risen, asked):
    world = cliff()
    go(world, 20)
    go(world, form={"total.a": "0"})
    world.answer("catch", "catch", gm=False, form={"total": total})
    with pytest.raises(RefusedError, match="for the GM"):
        world.answer("claimed-catch", "yes", gm=False)
    world.answer("claimed-catch", answer)
    assert (height(world), [kind for kind, _ in world.asked()]) == (risen, asked)


def test_the_working_adds_up():
    world = cliff(traits="motion, tree")
    go(world, 14, 3, 2, 1)
    working = world.last.cards[0].lines[0].working
    assert "1d20+5: 14 + 5 = 19" in working
    assert "3 + 2 + 1 + 4 = 10" in working
