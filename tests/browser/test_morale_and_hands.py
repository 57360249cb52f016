"""Morale, busy hands and reading a surface, with real clicks."""

import pytest
from playwright.sync_api import expect

from tests.browser.climbers import climber, face, open_dialog, press
from tests.browser.harness import item, region, token, uid
from tests.naming import named
from tests.profiles import actors as a
from tests.profiles.actors import changed, creature, thing

CLIFF = region("Cliff", (5, 0, 1, 10), "piton.climb", top=200)
OWNED = {"_id": uid("Ada"), "ownership": {"default": 0, uid("alice"): 3}}
USE = "(name) => [...token('Ada').actor.items.getName(name).system.activities][0].use({}, {configure: false})"


def usable(name, kind, activation="action", **system):
    spends = {"consumption": {"targets": [{"type": "itemUses", "value": "1"}]}, "activation": {"type": activation}}
    return item(name, kind, uses={"max": 5}, activities={"only000000000000": spends}, **system)


def spent(t, name):
    return next(one for one in t.actor("Ada")["items"] if one["name"] == name)["system"]["uses"].get("spent", 0)


def start_climbing(t):
    t.gm.start_combat("Ada")
    t.dice(1)
    t.alice.press("Creep", open_dialog(t.alice, "Ada"))


@named("morale")
def test_one_press_says_who_breaks_at_a_scream(table):
    def monster(name, row, morale):
        sheet = creature("monster", hp=a.health(), details={"morale": morale})
        return token(name, (2, row), of=sheet | {"_id": uid(name), "name": name})

    ada = token("Ada", (4, 2), of=changed(a.ose(), hp={"value": 90, "max": 90}) | OWNED)
    roof = region("Roof", (5, 0, 1, 10), "piton.climb", angle="ceiling", top=10)
    t = table(system="ose", tokens=[ada, monster("Goblin", 4, 7), monster("Orc", 5, 8)], regions=[roof])
    t.dice(10, 1)
    t.gm.run("token('Ada').actor.update({'system.scores.int.value': 18})")
    t.alice.press("Double", open_dialog(t.alice, "Ada"))
    expect(t.gm.card).to_contain_text("42% to break")
    t.dice(4, 4, 4, 4)
    t.gm.press("Roll morale")
    expect(t.gm.card).to_contain_text("Goblin Breaks.")
    expect(t.gm.card).to_contain_text("Orc Stands firm.")
    expect(t.alice.cards.filter(has_text="Goblin")).to_have_count(0)


@named("hands-busy")
def test_a_climbers_item_waits_for_the_gm_and_is_then_used(table):
    items = [usable("Bow", "weapon"), usable("Second Wind", "feat"), usable("Parry", "weapon", "reaction")]
    t = table(tokens=[token("Ada", (4, 2), items=items)], regions=[CLIFF])
    sent = len(t.calls())
    t.alice.run(USE, "Bow")
    assert (spent(t, "Bow"), len(t.calls())) == (1, sent)
    start_climbing(t)
    for name in ("Second Wind", "Parry", "Bow"):
        t.alice.run(USE, name)
    assert [spent(t, name) for name in ("Second Wind", "Parry", "Bow")] == [1, 1, 1]
    expect(t.alice.card).to_contain_text("Wants to use Bow")
    expect(t.alice.buttons("Allow")).to_have_count(0)
    assert t.alice.notifications == ["Ada has no hand free for Bow. See the card in the chat."]
    t.alice.press("Leave it")
    t.alice.run(USE, "Bow")
    assert spent(t, "Bow") == 1
    t.gm.press("Allow it")
    assert spent(t, "Bow") == 2
    t.alice.run(USE, "Bow")
    assert spent(t, "Bow") == 3
    t.gm.press("Undo")
    t.alice.run(USE, "Bow")
    assert spent(t, "Bow") == 3
    t.gm.set_setting("piton.handsBusy", False)
    t.alice.run(USE, "Bow")
    assert spent(t, "Bow") == 4


@named("hands-busy")
def test_a_climber_still_saves_a_friend_with_feather_fall(table):
    spell = usable("Feather Fall", "spell", properties=["material"], method="innate", level=1)
    t = table(tokens=[token("Ada", (4, 2), items=[spell]), token("Bo", (3, 2, 40), owner="bob")], regions=[CLIFF])
    start_climbing(t)
    t.gm.set_elevation("Bo", 0)
    t.alice.press("Feather Fall")
    assert (t.hp("Bo"), spent(t, "Feather Fall")) == (20, 1)


@pytest.mark.parametrize(
    ("system", "kind", "call"),
    [
        ("shadowdark", "Weapon", "system.rollAttack(item.uuid)"),
        ("shadowdark", "Spell", "system.castSpell(item.uuid)"),
        ("dcc", "weapon", "rollWeaponAttack(item.id)"),
    ],
    ids=["hands-busy-shadowdark-attack", "hands-busy-shadowdark-spell", "hands-busy-dcc"],
)
def test_other_game_systems_are_stopped_too(table, system, kind, call):
    hero = changed(a.HEROES[system](), thing("Spear", kind, quantity=1)) | OWNED
    t = table(system=system, tokens=[token("Ada", (4, 2), of=hero)], regions=[CLIFF])
    start_climbing(t)
    t.alice.run(f"() => {{ const item = token('Ada').actor.items.getName('Spear'); return item.actor.{call}; }}")
    expect(t.gm.card).to_contain_text("Wants to use Spear")
    posted = len(t.messages)
    t.dice(17)
    t.gm.press("Allow anything")
    assert (len(t.messages), t.dice_left) == (posted + 1, [])


@named("read-the-surface")
def test_reading_gives_an_aid_die_and_names_the_dangers(table):
    t = table(tokens=[climber("Ada", (4, 2))], regions=[face()])
    expect(t.alice.buttons("Read the surface", open_dialog(t.alice, "Ada"))).to_contain_text("75%")
    press(t, "Ada", "Read the surface", 6)
    expect(t.alice.card).to_contain_text("Dangers: natural rock, slippery, a fall of up to 30 ft.")
    expect(t.alice.dialog).to_contain_text("aid d4 from reading the surface")
    press(t, "Ada", "One check", 10, 3)
    assert t.position("Ada")[2] == 8


@named("read-the-surface")
def test_under_in_six_a_slick_wall_is_read_with_a_save(table):
    wall = region("Cliff", (5, 0, 1, 10), "piton.climb", modifiers="slick")
    t = table(tokens=[token("Ada", (4, 2))], regions=[wall])
    expect(t.alice.buttons("Creep", open_dialog(t.alice, "Ada"))).to_contain_text("3 in 6")
    press(t, "Ada", "Read the surface", 2)
    expect(t.alice.buttons("Creep", t.alice.dialog)).to_contain_text("4 in 6")
