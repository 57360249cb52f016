"""A climb that an edit takes from under somebody, and that a later edit gives back."""

import pytest

from piton_rules.model.place import Face
from piton_rules.model.situation import Earlier
from tests.rules.test_belay import RULES, cliff, lift


def redraw(world, top):
    """Give the cliff another top or, with None, delete it."""
    before = world.facts()
    if top is None:
        world.change(regions={})
    else:
        world.region("cliff", 2, height=3, climb=Face(top=top, traits="natural-rock"))
    world.change(earlier=Earlier(before.tokens, before.regions))
    world.act("edited", "Ada")
    world.change(earlier=None)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("falls", ["auto", "off"])
@pytest.mark.parametrize("tops", [(20, 60), (20, 30, 60), (None, 60)])
def test_the_climber_is_back_as_they_were(rules, falls, tops):
    world = cliff(rules, falls=falls)
    lift(world, 40)
    before = world.trip("Ada")
    for top in tops:
        redraw(world, top)
        assert bool(world.trip("Ada")) == (top == 60)
    assert (world.trip("Ada"), world.conditions("Ada"), world.asked(), world.hurt) == (before, ["belayed"], [], {})
    assert (world.state.climbers["Ada"].left_aloft, world.state.climbers["Ada"].lost_hold) == (False, None)


@pytest.mark.parametrize(("answer", "feet"), [("no", 50), ("fall", None)])
def test_only_somebody_who_is_still_up_there_has_the_climb_at_its_new_height(answer, feet):
    world = cliff(belay=False)
    lift(world, 40)
    redraw(world, 20)
    world.answer("fall", answer)
    redraw(world, 50)
    assert (world.trip("Ada") and world.trip("Ada").course.feet) == feet
