"""Undo reaches the actor that was hurt, and takes back what followed, whether Piton or the game system added it."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import answer, before, go, held
from tests.browser.harness import actor, region, token, uid
from tests.browser.test_scenarios_faults import FAIL, PIT, fall_in, scenario
from tests.browser.test_systems import SQUEEZE, fall, hit_points, shown
from tests.profiles import actors as a
from tests.profiles.actors import HEROES, thing

# What the game systems do by themselves, as their sources have it.
DOWN_AT_0 = """(statuses) => void Hooks.on("updateActor", async (actor) => {
  if (actor.system.attributes.hp.value > 0) return;
  for (const id of statuses) await actor.toggleStatusEffect(id, { active: true });
  await token("Ada").combatant.update({ defeated: true });
})"""
DEATH_CLOCK = """() => void Hooks.on("updateActor", (actor, update) => {
  const hp = update.system.attributes?.hp.value;
  if (hp <= 0) actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Dying", statuses: ["dying"] }]);
  if (hp > 0 && actor.statuses.has("dying"))
    actor.update({ "system.abilities.sta.value": actor.system.abilities.sta.value - 1 });
})"""
PRONE_WITH_UNCONSCIOUS = """() => void Hooks.on("createActiveEffect", (effect) => {
  if (effect.statuses.has("unconscious")) effect.parent.toggleStatusEffect("prone", { active: true });
})"""
SHEATHES_NEW_ITEMS = """() => void Hooks.on("preCreateItem", (item) => {
  item.updateSource({ system: { equipped: { carryType: "worn", handsHeld: 0, invested: false } } });
})"""
DAMAGE_MESSAGE = """() => {
  const { actor } = token("Ada");
  const apply = actor.applyDamage.bind(actor);
  actor.applyDamage = async (options) => {
    await apply(options);
    const content = '<p>Takes damage</p><button data-action="revert-damage">Revert</button>';
    await ChatMessage.create({ content, flags: { pf2e: { appliedDamage: { uuid: actor.uuid } } } });
  };
}"""
REVERT = """async () => {
  const { actor } = token("Ada");
  await actor.update({ "system.attributes.hp.value": actor.system.attributes.hp.value + 7 });
  await game.messages.find((one) => one.flags.pf2e).update({ "flags.pf2e.appliedDamage.isReverted": true });
}"""


def hero_in(table, system, hero=None, height=30, data=None, **world):
    hero = (hero or HEROES[system]()) | {"_id": uid("Ada")}
    return table(system=system, tokens=[token("Ada", (2, 2, height), of=hero, data=data)], seats=("gm",), **world)


def sheet(t, name):
    return next(one for one in t.world["actors"] if one["name"] == name)


@scenario("undo-after-shape")
@pytest.mark.parametrize(("press", "left"), [("Undo", 30), ("Not a fall", 30), ("Reduce", 25)])
def test_the_shape_that_fell_is_healed(table, press, left):
    druid = actor("Druid")
    druid["system"]["attributes"]["hp"]["value"] = 5
    t = table(tokens=[token("Ada", (3, 2), of=actor("Bear", hp=30))], actors=[druid], regions=[PIT])
    fall_in(t)
    t.gm.run("(actorId) => void token('Ada').update({ actorId })", uid("Druid"))
    t.gm.card.get_by_label("Hit points to reduce").fill("2")
    t.gm.press(press)
    assert [sheet(t, name)["system"]["attributes"]["hp"]["value"] for name in ("Bear", "Druid")] == [left, 5]


@scenario("undo-leaves-statuses")
@pytest.mark.parametrize(
    ("system", "added"),
    [("shadowdark", {"prone", "unconscious"}), ("dnd5e", {"dead"}), ("pf2e", {"dying", "unconscious"})],
)
def test_what_the_system_added_at_0_hit_points_goes(table, system, added):
    t = hero_in(table, system)
    t.gm.start_combat("Ada")
    t.gm.set_status("Ada", "prone", system == "pf2e")
    had = shown(t)
    t.gm.run(DOWN_AT_0, sorted(added))
    fall(t, 20)
    assert (shown(t), t.world["combats"][0]["combatants"][0]["defeated"]) == (had | added, True)
    t.gm.press("Undo")
    assert (shown(t), t.world["combats"][0]["combatants"][0]["defeated"], hit_points(t, system)) == (had, False, 12)


@scenario("undo-leaves-statuses")
def test_undo_is_no_rescue_from_the_death_clock(table):
    t = hero_in(table, "dcc")
    was = t.actor("Ada")
    t.gm.run(DEATH_CLOCK)
    fall(t, 15)
    assert shown(t) == {"dying"}
    t.gm.press("Undo")
    assert t.actor("Ada") == was


def test_undo_leaves_a_status_that_has_another_cause(table):
    t = hero_in(table, "dnd5e")
    fall(t, 7)
    t.gm.set_status("Ada", "prone")
    t.gm.press("Undo")
    assert shown(t) == {"prone"}


@scenario("undo-leaves-statuses")
def test_prone_goes_with_unconscious(table):
    t = before(table, "ceiling.int")
    t.gm.run(PRONE_WITH_UNCONSCIOUS)
    go(t, "creep", *FAIL)
    assert len(t.actor("Ada")["effects"]) == 2
    t.gm.press("Undo")
    assert t.statuses("Ada") == set()


def lose(table, system, lost, **more):
    """Ada has just one thing that can be lost, and loses it in a squeeze."""
    hero = HEROES[system]()
    hero["items"] = [one for one in hero["items"] if one["name"] != "Torch"] + [lost]
    t = hero_in(table, system, hero, 0, regions=[SQUEEZE], **more)
    t.gm.run("token('Ada').actor.setFlag('piton', 'overrides', {int: 5})")
    t.gm.drag("Ada", (7, 2))
    t.dice(9)
    t.gm.press("Double")
    assert lost["name"] not in t.items("Ada")
    return t


@scenario("given-back")
def test_gear_comes_back_as_it_was(table):
    wand = thing("Wand", "equipment", quantity=1, equipped={"carryType": "stowed", "handsHeld": 0, "invested": True})
    t = lose(table, "pf2e", wand)
    t.gm.run(SHEATHES_NEW_ITEMS)
    t.gm.press("Give back")
    assert next(one for one in t.actor("Ada")["items"] if one["name"] == "Wand")["system"] == wand["system"]


@scenario("given-back")
def test_a_lost_torch_takes_its_light_with_it(table):
    light = {"bright": 5, "dim": 30}
    t = lose(table, "shadowdark", thing("Torch", "Basic", quantity=1, light={"active": True}), data={"light": light})
    assert t.token("Ada")["light"] == {"bright": 0, "dim": 0}
    t.gm.press("Give back")
    assert t.token("Ada")["light"] == light


@scenario("healed-twice")
@pytest.mark.parametrize("reverted", [True, False])
def test_the_systems_revert_button_and_undo_heal_once_between_them(table, reverted):
    t = hero_in(table, "pf2e", a.changed(a.pf2e(), attributes__hp__max=40))
    t.gm.run(DAMAGE_MESSAGE)
    fall(t, 7)
    if reverted:
        t.gm.run(REVERT)
    t.gm.press("Undo")
    assert (hit_points(t, "pf2e"), t.position("Ada")[2]) == (12, 30)
    assert next(one for one in t.messages if "pf2e" in one["flags"])["flags"]["pf2e"]["appliedDamage"]["isReverted"]
    if not reverted:
        expect(t.gm.buttons("Revert")).to_have_count(0)


@scenario("not-a-fall-save")
@pytest.mark.parametrize("answers", [(), ("Failed",), ("Failed", "Confirm the death")])
def test_not_a_fall_takes_back_the_save_and_what_came_of_it(table, answers):
    t = before(table, "ceiling.dex")
    go(t, "creep", *FAIL)
    landed = t.position("Ada")
    for label in answers:
        answer(t, t.gm, label)
    assert held(t)["questions"] or t.statuses("Ada") == {"dead"}
    t.gm.press("Not a fall")
    assert (held(t)["questions"], t.statuses("Ada"), t.hp("Ada"), t.position("Ada")) == ([], set(), 60, landed)


@scenario("loot-pile")
@pytest.mark.parametrize("on", ["actor", "token"])
def test_a_pile_of_loot_is_no_creature(table, on):
    flags = {"flags": {"item-piles": {"data": {"enabled": True}}}}
    pile = token("Pile", (3, 2), **flags) if on == "actor" else token("Pile", (3, 2), linked=False, data=flags)
    t = table(tokens=[pile], regions=[region("Pit", (4, 1, 2, 3), "piton.drop", depth=20)])
    t.gm.drag("Pile", (4, 2))
    assert (t.hp("Pile"), t.messages, len(t.calls("act"))) == (20, [], 1)
