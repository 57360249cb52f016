"""What a player supplies is judged by its effect, and an offer that has changed rolls nothing."""

from dataclasses import replace

import pytest

from piton_rules.model.place import Face
from piton_rules.model.progress import ClimberForm
from piton_rules.model.situation import Settings
from piton_rules.model.state import Climber, Condition
from piton_rules.text.errors import RefusedError
from tests.rules.world import World


def cliff(rules="in-six", **sheet):
    world = World(settings=Settings(rules))
    world.region("cliff", 1, height=5, climb=Face(top=90, modifiers="slick -2", traits="natural-rock, slippery"))
    world.token("a", 0, speed=30, **sheet)
    return world


def asks(world, option="", **form):
    world.act("go", "a", option=option, form=form, gm=False, dice=[1] if not option else [15])
    return world.asked() == [("approve", "a")]


@pytest.mark.parametrize(
    ("typed", "claimed"),
    [("slick +0", True), ("Slick: -1", True), ("heavy-armor +0", True), ("chalk +1", True), ("holding +1", True),
     ("slick -3", False), ("holding +0", False), ("trained +1", False), ("gale -1", False)],
    ids="free-claims-{}".format,
)  # fmt: skip
def test_a_typed_modifier_is_a_claim_if_it_helps(typed, claimed):
    world = cliff(heavy_armor="Plate", holding="Torch", trained="Athletics")
    assert asks(world, **{"custom.a": typed}) == claimed


def test_taking_off_what_the_gm_ticked_is_a_claim():
    world = cliff()
    world.fight(1, "a")
    world.act("go", "a", form={"mod.a.darkness": True}, dice=[1, 1])
    world.fight(2, "a")
    assert asks(world, **{"mod.a.darkness": False})


def test_gear_that_is_out_of_reach_stays_as_it_is_even_through_an_approval():
    world = cliff(holding="Torch")
    world.change(state=replace(world.state, climbers={"a": Climber(conditions=(Condition("no-gear", "No gear"),))}))
    assert asks(world, **{"custom.a": "holding +0"})
    assert asks(world, **{"mod.a.holding": False, "mod.a.braced": True})
    assert world.answer("approve", "yes").results[0].values["chance"] == 4 - 2 - 1 + 1


@pytest.mark.parametrize(
    ("form", "claimed"),
    [({"skill": 99}, True), ({"tier": 1, "powers": ("underpass",)}, True), ({"tools": ("pitons",)}, True),
     ({"linked": {"coordination": 3}}, True), ({"skill": 4}, False), ({"linked": {"coordination": 2}}, False),
     ({"momentum": 5}, False)],
)  # fmt: skip
def test_a_form_is_a_claim_where_it_beats_the_sheet(form, claimed):
    world = cliff("progress", skill=4, bonuses={"dex": 2}, form=ClimberForm(**form), approved=ClimberForm())
    assert asks(world, "check") == claimed
    if claimed:
        assert world.answer("approve", "yes").approved_forms == ("a",)


def test_an_unapproved_form_counts_nowhere_else():
    form = ClimberForm(skill=99, tier=3, powers=("tremendous-grip",))
    world = cliff("progress", skill=4, form=form, approved=ClimberForm())
    assert "tremendous-grip" not in [button.kind for button in world.offer("a", gm=False).buttons]
    assert world.act("go", "a", option="check", dice=[10]).results[0].values["total"] == 14
    assert world.act("claim-form", "a", gm=False).approved_forms == ()
    assert world.answer("approve", "yes").approved_forms == ("a",)


def test_a_typed_skill_is_a_claim():
    form = ClimberForm(tier=3, powers=("wall-run", "quiet-climber"), outside=("wall-kick",))
    world = cliff("progress", form=form)
    assert asks(world, "wall-run", **{"run_up.a": "50"})
    world.answer("approve", "no")
    world.act("go", "a", option="check", dice=[15])
    assert world.act("quiet-climber", "a", option="Stealth", form={"bonus": "50"}, gm=False).results == ()
    assert world.answer("approve", "yes", dice=[1]).results[0].values["total"] == 51
    world.act("go", "a", option="check", dice=[1])
    assert world.answer("catch", "catch", form={"skill": "1000"}, gm=False).results == ()
    assert world.answer("claimed-catch", "yes", dice=[1]).results[0].values["total"] == 1001


CHANGES = {
    "surface": lambda world: world.region("cliff", 1, height=5, climb=Face(top=90, angle="ceiling")),
    "sheet": lambda world: world.token("a", 0, speed=30, skill=3, trained="Athletics"),
    "place": lambda world: world.token("a", 0, 1, speed=30),
    "combat": lambda world: world.fight(),
}


@pytest.mark.parametrize("rules", ["in-six", "progress"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_press_on_an_offer_that_has_changed_is_refused(rules, change):
    world = cliff(rules)
    shown = world.offer("a", gm=False).digest
    CHANGES[change](world)
    with pytest.raises(RefusedError, match="Things have changed"):
        world.act("go", "a", digest=shown, gm=False)
    assert world.act("go", "a", digest=world.offer("a", gm=False).digest, gm=False).results


def test_a_change_that_makes_no_difference_spoils_nothing():
    world = cliff()
    assert asks(world, **{"custom.a": "chalk +1"})
    world.token("b", 0, 1)
    world.change(time=600, paused=True)
    assert world.answer("approve", "yes").results
