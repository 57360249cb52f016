"""A region's settings: what is understood, what its sheet flags, and how it plays with one that cannot be read."""

import pytest

from piton_engine.packs import core_pack
from piton_rules.core.rolls.extra_damage import parse_extra, show_part
from piton_rules.model.place import Drop, Face, Passage
from piton_rules.text.errors import BadInputError
from tests.rules.world import World


def before(**facts):
    world = World()
    world.region("it", 1, **facts)
    world.token("a", 0)
    return world


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("2d6 piercing", ["2d6 piercing"]),
        (" 2D6  Piercing damage ", ["2d6 piercing"]),
        ("2d6[piercing]", ["2d6 piercing"]),
        ("1d6+1 piercing + 1d4 poison", ["1d6+1 piercing", "1d4 poison"]),
        ("1d6 fire and 3", ["1d6 fire", "3"]),
        ("1d6 x 10 damage", ["1d6*10"]),
        ("", []),
    ],
)
def test_extra_damage_as_people_type_it(typed, parts):
    assert [show_part(part) for part in parse_extra(core_pack(), typed)] == parts


@pytest.mark.parametrize(
    ("typed", "cause"), [("spikes", "not damage"), ("2d6 peircing", "did you mean piercing"), ("2d fire", "formula")]
)
def test_extra_damage_that_is_nonsense(typed, cause):
    with pytest.raises(BadInputError, match=cause):
        parse_extra(core_pack(), typed)


@pytest.mark.parametrize(
    ("extra", "dealt"),
    [
        pytest.param("2d6 piercing", [(7, "bludgeoning"), (5, "piercing")], id="flagged-but-saved-typed"),
        pytest.param("2d6", [(12, "bludgeoning")], id="flagged-but-saved-plain"),
        pytest.param("2d6 spikes", [(12, "bludgeoning")], id="flagged-but-saved-unknown-type"),
        pytest.param("lots", [(7, "bludgeoning")], id="flagged-but-saved-nonsense"),
    ],
)
def test_a_fall_deals_all_that_can_be_read(extra, dealt):
    world = before(drop=Drop(20, extra=extra))
    outcome = world.move({"a": (1, 0)}, dice=(7, 2, 3))
    assert [(damage.amount, damage.type) for damage in outcome.damage] == dealt
    assert ("Extra damage" in world.text(secret=True)) == (extra in ("2d6 spikes", "lots"))


@pytest.mark.parametrize(
    ("facts", "field", "shown"),
    [
        pytest.param({"climb": Face(modifiers="chalk, slick")}, "modifiers", "3 in 6", id="removed-modifier"),
        pytest.param({"climb": Face(angle="steep")}, "angle", "4 in 6", id="flagged-but-saved-angle"),
        pytest.param({"high_ground": Face(modifiers="x, slick")}, "modifiers", "3 in 6", id="removed-modifier-hill"),
        pytest.param({"climb": Face("other")}, "rules", "4 in 6", id="flagged-but-saved-rules"),
        pytest.param({"climb": Face(bottom=30, top=0)}, "top", "4 in 6", id="flagged-but-saved-upside-down"),
        pytest.param({"climb": Face("progress", traits="tree, moss")}, "traits", "DC 5", id="removed-modifier-trait"),
        pytest.param({"passage": Passage("choke", "thin")}, "width", "3 in 6", id="flagged-but-saved-width"),
        pytest.param({"passage": Passage("slot")}, "size", "5 in 6", id="flagged-but-saved-size"),
        pytest.param({"passage": Passage("choke", modifiers="x")}, "modifiers", "3 in 6", id="removed-modifier-cave"),
    ],
)
def test_the_sheet_flags_it_the_rest_applies_and_only_the_gm_is_told(facts, field, shown):
    world = before(**facts)
    assert f"system.{field}" in world.offer(kind="region", option="it").problems
    world.move({"a": (3, 0)}, gm=False)
    assert ("cannot read" in world.text(secret=True), world.text()) == (True, "")
    dialog = repr(world.offer("a", gm=False))
    assert (shown in dialog, "cannot read" in dialog) == (True, False)


def test_a_field_of_the_other_rules_is_not_flagged():
    assert before(climb=Face(traits="moss")).offer(kind="region", option="it").problems == {}


@pytest.mark.parametrize(
    ("typed", "ticks", "after"),
    [
        ("slick -3", {"mod.rope": True}, "slick -3, rope"),
        ("High wind -2, Slick", {"mod.slick": False}, "High wind -2"),
        ("slik, +1 luck", {"mod.rope": True}, "slik, +1 luck, rope"),
    ],
    ids=["tick-rewrites", "tick-rewrites-untick", "tick-rewrites-typo"],
)
def test_a_tick_changes_only_its_own_entry(typed, ticks, after):
    offer = before(climb=Face(modifiers=typed)).offer(kind="region", option="it", form=ticks)
    assert {field.name: field.value for field in offer.fields}["system.modifiers"] == after
