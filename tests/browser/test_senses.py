"""Senses, ceilings, magic and hands, from a live sheet to the Climb dialog."""

import pytest
from playwright.sync_api import expect

from tests.browser.climbers import open_dialog
from tests.browser.harness import light, region, token, uid
from tests.profiles import actors as a
from tests.profiles.actors import HEROES, changed, effect, thing

NIGHT = {"tokenVision": True}
OWNED = {"_id": uid("Ada"), "ownership": {"default": 0, uid("alice"): 3}}


def at_a_cliff(table, hero, system="dnd5e", angle="wall", **world):
    """Ada's heavy armour makes her chance at a creep 3 in 6 on a wall."""
    cliff = region("Cliff", (5, 0, 1, 6), "piton.climb", top=30, angle=angle)
    return table(system=system, tokens=[token("Ada", (4, 2), of=hero | OWNED)], regions=[cliff], **world)


def dwarf(system):
    hero = HEROES[system]()
    if system == "ose":
        return changed(hero, thing("Infravision", "ability"))
    hero["items"][0]["system"] |= {"senses": {"ranges": {"darkvision": 60}}, "vision": "darkvision"}
    return hero


@pytest.mark.parametrize(("system", "blind"), [("dnd5e", "blinded"), ("pf2e", "blinded"), ("ose", "blind")])
def test_a_dwarf_climbs_as_well_in_the_dark_until_blinded(table, system, blind):
    t = at_a_cliff(table, dwarf(system), system, scene=NIGHT)
    dialog = open_dialog(t.alice, "Ada")
    expect(t.alice.buttons("Creep")).to_contain_text("3 in 6")
    expect(dialog).to_contain_text("Sees in the dark (")
    t.gm.set_status("Ada", blind)
    expect(t.alice.buttons("Creep")).to_contain_text("2 in 6")
    expect(dialog).to_contain_text("Is blind")


def test_magical_darkness_beats_darkvision_but_not_devils_sight(table):
    t = at_a_cliff(table, dwarf("dnd5e"), lights=[light((4, 2), 15, darkness=True)])
    expect(open_dialog(t.alice, "Ada")).to_contain_text("Magical darkness")
    expect(t.alice.buttons("Creep")).to_contain_text("2 in 6")
    gift = thing("Teufelssicht", "feat", identifier="devils-sight")
    t.gm.run("(item) => void token('Ada').actor.createEmbeddedDocuments('Item', [item])", gift)
    expect(t.alice.dialog).to_contain_text("Sees in magical darkness (Teufelssicht)")
    expect(t.alice.buttons("Creep")).to_contain_text("3 in 6")


def test_a_bear_must_roll_under_a_ceiling(table):
    t = at_a_cliff(table, changed(a.dnd5e(), attributes__movement__climb=30), angle="ceiling")
    t.alice.drag("Ada", (7, 2))
    expect(t.alice.dialog).to_contain_text("A climb speed is for walls")
    assert t.position("Ada")[2] == 0


def test_slippers_walk_a_ceiling_unasked(table):
    slippers = thing("Schuhe", "equipment", identifier="slippers-of-spider-climbing", equipped=True)
    t = at_a_cliff(table, changed(a.dnd5e(), slippers), angle="ceiling")
    t.alice.drag("Ada", (7, 2))
    assert (t.position("Ada")[2], t.alice.dialogs.count()) == (30, 0)


def test_a_shield_gets_in_the_way_when_a_fight_starts(table):
    shield = thing("Targe", "equipment", equipped=True, type={"value": "shield"})
    t = at_a_cliff(table, changed(a.dnd5e(), shield))
    open_dialog(t.alice, "Ada")
    expect(t.alice.buttons("Creep")).to_contain_text("3 in 6")
    t.gm.start_combat("Ada")
    expect(t.alice.buttons("Creep")).to_contain_text("2 in 6")


def test_a_stunned_pathfinder_is_told_why_she_cannot_set_out(table):
    t = at_a_cliff(table, a.pf2e(), "pf2e")
    t.gm.set_status("Ada", "stunned")
    expect(open_dialog(t.alice, "Ada")).to_contain_text("Is stunned.")
    expect(t.alice.buttons("Creep")).to_have_count(0)


def walks_over_a_pit(table, hero, *others):
    """Where Ada ends up."""
    pit = region("Pit", (5, 0, 2, 6), "piton.drop", depth=10)
    t = table(version=13, tokens=[token("Ada", (4, 2), of=hero | OWNED), *others], regions=[pit])
    t.gm.drag("Ada", (5, 2))
    return t


def test_a_potion_of_flying_in_its_bottle_holds_nobody_up(table):
    lift = effect("Flying", "attributes.movement.fly", "@attributes.movement.walk", 4)
    potion = thing("Potion of Flying", "consumable", [lift], type={"value": "potion"}, equipped=False)
    t = walks_over_a_pit(table, changed(a.dnd5e(), potion))
    assert t.gm.run("token('Ada').actor.system.attributes.movement.fly") == 25
    assert t.position("Ada")[2] == -10


def test_levitate_from_a_friend_holds_ada_up_whatever_it_is_called(table):
    wizard = f"Actor.{uid('Wiz')}"
    spell = thing("Schweben", "spell", [effect("Schwebend", transfer=False)], identifier="levitate")
    focus = effect("Konzentration", statuses=["concentrating"], origin=f"{wizard}.Item.{spell['_id']}")
    caster = token("Wiz", (2, 2), items=[spell], effects=[focus])
    lifted = effect("Schwebend", origin=f"{wizard}.ActiveEffect.{focus['_id']}")
    t = walks_over_a_pit(table, a.dnd5e() | {"effects": [lifted]}, caster)
    t.gm.drag("Wiz", (5, 4))
    assert (t.position("Ada")[2], t.position("Wiz")[2]) == (0, -10)


def test_a_shadowdark_condition_item_makes_a_climber_fall(table):
    t = at_a_cliff(table, HEROES["shadowdark"](), "shadowdark")
    t.gm.start_combat("Ada")
    open_dialog(t.alice, "Ada")
    t.dice(1, 1)
    t.alice.press("Creep", t.alice.dialog)
    assert t.position("Ada")[2] > 0
    t.alice.run("(item) => void token('Ada').actor.createEmbeddedDocuments('Item', [item])", thing("Asleep", "Effect"))
    expect(t.gm.locator("#chat-log")).to_contain_text("loses hold")
    t.quiet()
    assert t.position("Ada")[2] == 0
