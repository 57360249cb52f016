"""What the members of a party do to each other as they go in file."""

from copy import copy
from dataclasses import replace
from fractions import Fraction

import pytest

from piton_rules import play, solo
from piton_rules.model.character import Gear
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.place import Face, Passage
from tests.rules.world import World, only_fails


def in_file(obstacle, *scores, **sheet):
    """Tokens "a", "b" and so on, in line before an obstacle."""
    world = World()
    world.region("way", 1, width=2 if "passage" in obstacle else 1, **obstacle)
    names = "abcdefghij"[: len(scores)]
    for place, (name, own) in enumerate(zip(names, scores, strict=True)):
        world.token(name, -place, scores=own, **sheet)
    world.move({name: (12 - place, 0) for place, name in enumerate(names)})
    return world, names


WALL, SQUEEZE = {"climb": Face()}, {"passage": Passage("squeeze")}


def pick(world, *names, dice):
    (question,) = world.state.questions.values()
    world.answer("pick", "pick", form={field.name: field.name in names for field in question.fields}, dice=dice)


@pytest.mark.parametrize("count", [1, 3], ids="debris-in-file-{}".format)
def test_debris_hits_those_who_wait_nearest_first(count):
    world, names = in_file(WALL, *[only_fails("str")] * 4)
    world.act("go", *names, option="half", dice=(6, 10, count, *[2] * count, 1, 1, 1))
    assert world.hurt == dict.fromkeys("bcd"[:count], 2)


@pytest.mark.parametrize("angle", ["ceiling"], ids=["debris-in-file-ceiling"])
def test_those_who_wait_are_below_a_ceiling_but_cannot_be_pulled_off_the_ground(angle):
    world, names = in_file({"climb": Face(angle=angle)}, only_fails("wis"), only_fails(), only_fails())
    world.act("go", *names, option="creep", dice=(6, 10, 5, 1, 1))
    assert "c: Is below, but safe on the ground." in world.text()
    assert "Nobody is seen" not in world.text()
    assert list(world.hurt) == ["a"]


@pytest.mark.parametrize("apart", [False, True], ids=["shared-in-line-together", "shared-in-line-later"])
def test_a_failure_passed_to_somebody_in_line_applies_as_they_enter(apart):
    world, names = in_file(SQUEEZE, only_fails("cha"), only_fails("dex"))
    if apart:
        world.act("go", "a", option="half", dice=(6, 10, 1))
        assert "b: Will share the failure on entering." in world.text()
        world.act("go", "b", option="half", dice=(10, 1))
    else:
        world.act("go", *names, option="half", dice=(6, 10, 1, 10, 1))
    assert "b: Gets turned end for end." in world.text()
    assert [result.values["success"] for result in world.last.results if result.token == "b"] == [True]


@pytest.mark.parametrize("size", [1], ids=["shared-in-line-own-terrain"])
def test_it_applies_on_their_own_terrain(size):
    world, names = in_file(SQUEEZE, only_fails("cha"), only_fails("int"))
    world.characters["b"] = replace(world.characters["b"], size=size)
    world.act("go", *names, option="creep", dice=(6, 10, 1, 10, 1))
    assert world.conditions("b") == ["stuck", "panicking"]


@pytest.mark.parametrize("stats", [("str", "dex", "int")], ids=["shared-in-line-already-through"])
def test_somebody_already_through_takes_the_next_failed_row_that_can_apply(stats):
    world, names = in_file(SQUEEZE, only_fails(*stats), only_fails("cha"), gear=(Gear("torch", "Torch"),))
    outcome = world.act("go", *names, option="half", dice=(1, 6, 10, 1, 10))
    assert [(loss.token, loss.name) for loss in outcome.losses] == [("a", "Torch")]


@pytest.mark.parametrize("stat", ["cha"], ids=["shared-in-line-once-each"])
def test_a_failure_that_waits_is_not_passed_back_to_those_who_have_had_it(stat):
    world, names = in_file(WALL, *[only_fails(stat)] * 3)
    world.act("go", *names, option="half", dice=(6, 10))
    pick(world, "b", dice=(10, 1, 10, 1))
    assert (world.text().count("Shares the failure"), world.asked(), world.at("c")[2]) == (2, [], 30)


# With these scores, and the chances below, the faces in each group play alike.
FACES = {6: {1: 1, 2: 2, 4: 1, 5: 2}, 20: {10: 14, 20: 6}}


def mixed(*stats):
    """A d20 under 15 fails the first of these stats alone, and a higher one fails CON and them all."""
    return {**dict.fromkeys(only_fails(), 21), "con": 15, **dict.fromkeys(stats, 15), stats[0]: 1}


def real_grief(world, action, dice=()):
    """Play every way that the dice can fall. A failure is passed to those next in line."""
    outcome = play.act(world.pack, world.situation, world.characters, action, DiceSource(1, dice, ask=True))
    if need := outcome.need_dice:
        if need.label == "Damage":
            return Fraction(1)
        faces = FACES.get(need.faces) or dict.fromkeys(range(1, need.faces + 1), 1)
        return sum(
            Fraction(ways, need.faces) * real_grief(world, action, (*dice, face)) for face, ways in faces.items()
        )
    after = copy(world)
    after.situation = solo.after(world.situation, outcome)
    if any("stuck" in after.conditions(name) for name in after.characters):
        return Fraction(1)
    for key, question in after.state.questions.items():
        after.situation = after.facts()
        order = sorted((field.name for field in question.fields), key=lambda name: (name < question.token, name))
        left = [name for name in order if name not in question.mishap.visited]
        form = {name: name in left[: question.count] for name in order}
        return real_grief(after, Action("answer", f"{action.id}+", (), "pick", key, form, gm=True))
    return Fraction(0)


def shown_grief(world, names, pace):
    button = next(button for button in world.offer(*names).buttons if button.option == pace)
    return next(one for one in button.odds if one.key == "grief")


@pytest.mark.parametrize(
    ("obstacle", "pace", "scores"),
    [
        pytest.param(SQUEEZE, "creep", [mixed("str", "int")] * 3, id="party-odds-rubble"),
        pytest.param(SQUEEZE, "full", [mixed("cha", "str"), mixed("str", "cha")], id="party-odds-shared-by-two"),
        pytest.param(
            SQUEEZE, "double", [mixed("int", "cha"), mixed("int", "str", "cha"), mixed("int")], id="party-odds-picked"
        ),
        pytest.param(WALL, "half", [mixed("int", "str")] * 3, id="party-odds-debris"),
        pytest.param(
            {"climb": Face(modifiers="slick")},
            "double",
            [mixed("cha"), mixed("cha", "str"), mixed("str")],
            id="party-odds-shared-debris",
        ),
    ],
)
def test_the_odds_of_any_grief_are_those_of_the_real_rolls(obstacle, pace, scores):
    world, names = in_file(obstacle, *scores)
    world.situation = world.facts()
    real = real_grief(world, Action("go", "go", tuple(names), pace, gm=True))
    assert 0 < real == Fraction(shown_grief(world, names, pace).exact)


def test_a_party_too_large_to_follow_every_shared_failure_is_told_so():
    world, names = in_file(SQUEEZE, *[mixed("str", "cha")] * 9)
    assert shown_grief(world, names, "half").label == "anyone comes to grief, shared failures aside"
