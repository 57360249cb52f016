"""Traits, the die ladder, and the forms that show them."""

import pytest

from piton_engine.packs import core_pack
from piton_rules.model.place import Face, Passage
from piton_rules.model.situation import Settings
from piton_rules.progress.surface import parse_traits, surface_for
from piton_rules.text.errors import BadInputError
from tests.progress.cliffs import buttons, cliff, figures, form, go, height, said
from tests.rules.world import World

RULES = core_pack().progress
KINDS = {
    "mod": {"constructed-wall": 10, "dangerous": 2, "lateral": 1, "natural-rock": 1, "slippery": 2, "tree": 1},
    "aid": {
        "active-danger": 1,
        "showy": 1,
        "steep-walk": 1,
        "time-limit": 1,
        "weather": 4,
        "motion": 3,
        "wet-climber": 1,
    },
    "tool": {"darkness": 10, "rope": 1, "unstable": 1},
}
ONCE = {"mod": "1d20+4, aid d4, tool d4", "aid": "1d20, aid d6, tool d4", "tool": "1d20, aid d4, tool d6"}


def words(traits, **face):
    return str(surface_for(RULES, Face(traits=traits, **face)))


def test_worked_answer_fixed():
    world = cliff(traits="natural-rock, slippery x2", form=form(tools=("climbers-kit",)))
    go(world, 14, 3)
    assert figures(world) == {"against": 15, "total": 22, "progress": 7, "falls": False, "opposed": False}
    assert height(world) == 7


def test_worked_answer_opposed():
    assert words("natural-rock, motion x2, darkness") == "Opposed: 1d20+4, aid d8, tool d6"


@pytest.mark.parametrize(("kind", "name", "most"), [(k, n, m) for k, some in KINDS.items() for n, m in some.items()])
def test_each_trait(kind, name, most):
    assert words(name, opposed=True) == f"Opposed: {ONCE[kind]}"
    assert words(f"{name}={most}") == ("Opposed: 1d20, aid d10, tool d4" if name == "motion" else f"DC {5 * most}")
    with pytest.raises(BadInputError, match=f"{name} applies"):
        words(f"{name}={most + 1}")


def test_dice_stop_at_d12_and_the_base_counts():
    assert words("motion=3, weather=4, darkness=9", base=-2) == "Opposed: 1d20-2, aid d12, tool d12"
    assert (words(""), words("", overhang=True)) == ("DC 0", "DC 0")


@pytest.mark.parametrize(
    "typed",
    [
        "natural-rock, slippery=2",
        " Natural Rock ;SLIPPERY X2\r\n",
        "slippery, natural_rock, slippery,",
        "natural rock\nslippery \N{MULTIPLICATION SIGN} 2, tree=0",
        "natural rock, slippery 2",
    ],
)
def test_traits_as_people_type_them(typed):
    assert parse_traits(RULES, typed) == {"natural-rock": 1, "slippery": 2}


@pytest.mark.parametrize(("typed", "cause"), [("slipery", "did you mean slippery"), ("slippery=-1", "not -1")])
def test_bad_traits_name_the_cause(typed, cause):
    with pytest.raises(BadInputError, match=cause):
        parse_traits(RULES, typed)


def test_the_region_form_shows_the_dc_and_keeps_the_list_in_step():
    world = cliff()
    assert world.offer(kind="region", option="cliff").lines[0].text == "DC 10 (natural rock, slippery)."
    offer = world.offer(kind="region", option="cliff", form={"trait.motion": "2", "trait.slippery": "0"})
    assert offer.lines[0].text.startswith("Opposed: 1d20+4, aid d8, tool d4")
    assert {field.name: field.value for field in offer.fields}["system.traits"] == "natural-rock, motion x2"


def test_a_region_overrides_the_world_and_caving_stays_in_six():
    world = World(settings=Settings(rules="progress"))
    world.region("usual", 1, 0, climb=Face(traits="tree"))
    world.region("own", 1, 5, climb=Face("in-six"))
    world.region("cave", 1, 10, 2, passage=Passage("squeeze"))
    for name, y in (("a", 0), ("b", 5), ("c", 10)):
        world.token(name, 0, y)
    world.move({"c": (4, 10)})
    assert ["Creep" in buttons(world, token) for token in "abc"] == [False, True, True]
    assert all("Skill and powers" in buttons(world, token) for token in "abc")


def test_a_climb_keeps_its_rule_set_when_the_world_changes():
    world = World(settings=Settings(rules="progress"))
    world.region("cliff", 1, climb=Face())
    world.token("a", 0)
    go(world, 10)
    world.change(settings=Settings())
    go(world, 5)
    assert height(world) == 15


def test_a_described_surface_needs_approval_and_is_remembered():
    world = World(settings=Settings(rules="progress"))
    world.token("a", 0)
    world.token("b", 0, 1)
    go(world, gm=False, form={"trait.slippery": "2", "height": "20"})
    assert "DC 10" in next(iter(world.state.questions.values())).text
    world.answer("approve", "yes", dice=[14])
    assert height(world) == 4
    assert "20 ft to climb. DC 10" in said(world, "b")
