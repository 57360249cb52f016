"""The finer points of the powers. The browser tests show each of them with and without."""

import pytest

from piton_rules.model.character import Gear
from piton_rules.text.errors import RefusedError
from tests.progress.cliffs import buttons, cliff, figures, form, giant, go, height, said

RUNNER = form("wall-run", skill=0, outside=("wall-kick",), linked={"athletics": 9})


def test_a_leap_is_rounded_once_after_doubling_and_costs_the_next_round():
    world = cliff("leap-higher", "rappel-line", top=100, elevation=100)
    world.fight(1)
    go(world, 8)
    world.answer("leap", "leap")
    assert height(world) == 100 - 9
    world.fight(2)
    with pytest.raises(RefusedError, match="until round 3"):
        go(world, 20)
    world.fight(3)
    go(world, 8)
    world.answer("leap", "no")
    world.fight(4)
    assert "One check" in buttons(world)


def test_keep_climbing_goes_on_after_a_leap_with_its_help():
    world = cliff("leap-higher")
    world.token("b", 0, 1)
    world.act("help", "b", option="a")
    go(world, 14, 1, way="keep")
    world.answer("leap", "leap", dice=[20, 1])
    assert (height(world), world.rolled(), world.asked(), world.conditions("a")) == (30, ["1d20+1d4+5"], [], [])


@pytest.mark.parametrize(
    ("skill", "traits", "sure"),
    [(9, "tree, slippery", True), (8, "tree, slippery", False), (29, "motion", True), (28, "motion", False)],
)
def test_guarantee_needs_the_lowest_total_to_tie(skill, traits, sure):
    assert ("Guarantee" in buttons(cliff(traits=traits, form=form("guarantee", skill=skill)))) == sure


def test_guarantee_is_doubled_going_down_and_offers_no_leap():
    world = cliff(elevation=30, form=form("guarantee", "rappel-line", "leap-higher", skill=20))
    go(world, way="guarantee")
    assert (height(world), world.asked(), world.rolled()) == (20, [], [])


def test_wall_run_is_not_renewed_by_a_fall_but_is_by_a_finish():
    world = cliff(form=RUNNER, top=10)
    go(world, 1)
    assert (world.trip("a"), "Wall run" in buttons(world)) == (None, False)
    go(world, 20)
    go(world, 12, way="wall-run")
    assert figures(world)["total"] == 21


def test_a_path_aids_only_as_far_as_it_has_been_shown():
    world = cliff("climb-path")
    world.token("b", 0, 1, npc=True, form=form())
    assert buttons(world, "b")["One check"].hint == "1d20+5"
    go(world, 15)
    assert [buttons(world, token)["One check"].hint for token in "ab"] == ["1d20+5", "1d20+1d4+5"]
    go(world, 15, 1, token="b")
    assert buttons(world, "b")["One check"].hint == "1d20+5"
    world.change(tokens={"b": world.situation.tokens["b"]})
    world.act("gone", "a")
    assert world.state.routes["cliff"].progress is None


def test_free_climbing_counts_when_the_tools_are_barred_or_put_aside():
    world = cliff("free-climbing", gear=(Gear("k", "Climber's kit"),))
    assert buttons(world, form={"mod.a.tool.climbers-kit": False})["One check"].hint == "1d20+1d4+5"
    assert buttons(world)["One check"].hint == "1d20+1d6+5"


def test_seafarers_grip_keeps_the_weather_and_the_opposition():
    assert "Opposed: 1d20, aid d6, tool d4" in said(cliff("seafarers-grip", traits="motion x3, weather"))


def test_rigging_dodge_is_not_on_top_of_real_aid():
    world = cliff("rigging-dodge", face={"rigging": True})
    world.token("b", 0, 1)
    go(world, 10)
    world.act("help", "b", option="a")
    world.act("rigging-dodge", "a")
    assert figures(world) == {"total": 0}
    world = cliff("rigging-dodge")
    go(world, 10)
    assert "Dodge in the rigging" not in buttons(world)


def test_climbing_pace_is_once_and_only_for_a_climb_begun_before_the_fight():
    world = cliff("climbing-pace")
    world.token("b", 0, 1, form=form("climbing-pace"))
    go(world, 10)
    world.fight(1)
    go(world, 10, token="b")
    assert [(one.name, one.value) for one in world.act("climbing-pace", "a", dice=[12]).tallies] == [("initiative", 17)]
    for token in "ab":
        with pytest.raises(RefusedError):
            world.act("climbing-pace", token)


def test_glorious_hold_needs_something_immovable():
    world = giant("glorious-hold")
    go(world, 8, 1, 1, 1)
    assert ["Hold against wind" in buttons(one) for one in (world, cliff("glorious-hold"))] == [False, True]


def test_a_fired_piton_needs_a_bow_and_free_hands():
    world = cliff()
    go(world, 10)
    world.token("b", 0, 1, form=form("fired-piton"), gear=(Gear("x", "Wooden bowl"),))
    assert "Fire a piton for a" not in buttons(world, "b")
    world.token("b", 0, 1, form=form("fired-piton"), gear=(Gear("x", "Longbow"),))
    assert "Fire a piton for a" in buttons(world, "b")
    go(world, 10, token="b")
    assert "Fire a piton for a" not in buttons(world, "b")


def test_no_momentum_for_a_fixed_surface():
    assert go(cliff("victorious-climber", top=5), 20).tallies == ()


def test_swinging_needs_a_tree():
    assert ["Swing" in buttons(cliff("brachiation", traits=traits)) for traits in ("tree", "slippery")] == [True, False]
