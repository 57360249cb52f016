"""A climb goes on when house rules take away something that it began with."""

import pytest

from piton_engine.house.accept import accept
from piton_engine.packs import core_pack
from piton_rules.model.place import Face
from tests.progress.cliffs import buttons, cliff, figures, giant, go, height
from tests.rules.world import World

MOSS = accept({"progress": {"traits": {"moss": {"label": "Moss"}}}}).pack
ONCE = accept({"progress": {"traits": {"slippery": {"most": 1}}}}).pack
CHALK = accept({"climb": {"modifiers": {"chalk": {"label": "Chalk", "value": 1}}}}).pack
CHIMNEY = {"label": "Chimney", "up_to": 85, "chance": dict.fromkeys(core_pack().in_six.paces, 6)}


@pytest.mark.parametrize(
    ("before", "traits", "after"), [(MOSS, "tree, moss", core_pack()), (core_pack(), "slippery x2", ONCE)]
)
def test_a_trait_is_removed_or_capped(before, traits, after):
    world = cliff(traits=traits, pack=before)
    world.token("b", 0, 1)
    go(world, 10)
    world.pack = after
    assert "One check" in buttons(world)
    go(world, 10)
    assert (figures(world)["against"], height(world)) == (5, 15)
    go(world, 10, token="b")
    assert (figures(world)["against"], "Traits" in world.text(secret=True)) == (5, True)


def test_the_regions_form_names_the_trait_and_can_mend_it():
    world = cliff(traits="tree, moss")
    offer = world.offer(kind="region", option="cliff")
    assert '"moss" is not known' in offer.lines[0].text
    assert "trait.tree" in [field.name for field in offer.fields]
    offer = world.offer(kind="region", option="cliff", form={"trait.tree": True})
    assert {field.name: field.value for field in offer.fields}["system.traits"] == "tree"


def test_a_creature_that_was_remembered_with_it_can_be_climbed_with_no_new_approval():
    world = giant()
    world.pack = MOSS
    world.token("b", 0, 1)
    go(world, 20, 1, 1, 1, form={"trait.moss": True})
    world.pack = core_pack()
    go(world, 8, 1, 1, 1, token="b", gm=False)
    assert height(world, "b") == 5


@pytest.mark.parametrize(
    ("pack", "face", "form"),
    [
        (CHALK, {"modifiers": "chalk"}, {}),
        (CHALK, {}, {"custom.a": "chalk"}),
        (accept({"climb": {"terrains": {"chimney": CHIMNEY}}}).pack, {"angle": "chimney"}, {}),
    ],
)
def test_a_modifier_or_a_terrain_is_removed(pack, face, form):
    world = World(pack)
    world.region("cliff", 1, climb=Face(top=90, **face))
    world.token("a", 0)
    world.fight()
    world.act("go", "a", option="half", dice=[1], form=form)
    world.pack = core_pack()
    world.fight(2)
    assert any(button.main for button in buttons(world).values())
    world.act("go", "a", option="half", dice=[1])
    assert height(world) >= 60
