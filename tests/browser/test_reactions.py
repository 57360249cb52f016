"""A reaction to a fall is asked of its owner, and spends what the game system would spend."""

import pytest
from playwright.sync_api import expect

from piton_engine.sheets.exports.snapshot import at
from tests.browser.harness import region, token, uid, wall
from tests.browser.test_house_rules import Window
from tests.profiles.actors import HEROES, changed, thing

PIT = region("Pit", (4, 1, 2, 4), "piton.drop", depth=30)
CAST = {"cast": {"consumption": {"targets": []}}}
OWN_USES = {"cast": {"consumption": {"targets": [{"type": "itemUses", "value": "1"}]}}}


def feather_fall(**system):
    usual = {"identifier": "feather-fall", "level": 1, "method": "spell", "prepared": 1, "activities": CAST}
    return thing("Caduta", "spell", **usual | system)


def wizard(*items, slots=(1, 1), place=(2, 3), **more):
    spells = {f"system.spells.spell{level}.value": left for level, left in enumerate(slots, 1)}
    return token("Wren", place, owner="bob", items=items or [feather_fall()], **spells, **more)


@pytest.fixture
def lay(table):
    def lay_with(*tokens, **world):
        return table(tokens=list(tokens), regions=[PIT], seats=("gm", "alice", "bob"), **world)

    return lay_with


def slots(t):
    return [slot["value"] for slot in t.actor("Wren")["system"]["spells"].values()]


def of_item(t, name, path):
    return at(next(one for one in t.actor("Wren")["items"] if one["name"] == name), f"system.{path}")


def test_one_feather_fall_catches_two_for_one_slot_which_undo_gives_back(lay):
    t = lay(token("Ada", (3, 1)), token("Cy", (3, 2)), wizard(slots=(0, 2)))
    t.alice.drag(["Ada", "Cy"], (4, 1))
    assert (t.position("Ada"), t.hp("Ada"), t.hp("Cy")) == ((4, 1, -30), 20, 20)
    expect(t.alice.buttons("Feather Fall")).to_have_count(0)
    t.gm.reload()
    t.bob.press("Feather Fall")
    expect(t.alice.card).to_contain_text("Uses Feather Fall for Ada, Cy.")
    assert (slots(t), t.hp("Ada"), t.hp("Cy")) == ([0, 1], 20, 20)
    t.gm.click(t.gm.buttons("Undo").last)
    assert slots(t) == [0, 2]
    t.dice(5, 7)
    t.gm.press("Skip")
    assert (slots(t), t.hp("Ada"), t.hp("Cy")) == ([0, 2], 15, 13)


def test_undoing_the_fall_takes_back_the_spell_too(lay):
    innate = feather_fall(method="innate", prepared=0, uses={"max": "1", "spent": 0}, activities=OWN_USES)
    t = lay(token("Ada", (3, 1)), wizard(innate))
    t.alice.drag("Ada", (4, 1))
    t.bob.press("Feather Fall")
    assert (of_item(t, "Caduta", "uses.spent"), slots(t)) == (1, [1, 1])
    t.gm.click(t.gm.buttons("Undo").first)
    assert (of_item(t, "Caduta", "uses.spent"), t.position("Ada")) == (0, (3, 1, 0))
    expect(t.bob.buttons("Feather Fall")).to_have_count(0)


@pytest.mark.parametrize(
    "caster",
    [
        wizard(slots=(0, 0)),
        wizard(feather_fall(prepared=0)),
        wizard(place=(30, 3)),
        wizard(feather_fall(prepared=0, activities={})),
    ],
    ids=["no slot", "not prepared", "out of range", "no activity, and not prepared"],
)
def test_with_no_reaction_at_hand_a_fall_takes_one_request(lay, caster):
    t = lay(token("Ada", (3, 1)), caster)
    t.dice(7)
    t.alice.drag("Ada", (4, 1))
    (moved,) = [call["params"] for call in t.calls("act") if call["params"]["action"]["kind"] == "moved"]
    assert (t.hp("Ada"), list(moved["sheets"])) == (13, [uid("Ada")])


@pytest.mark.parametrize("prepared", [True, False])
def test_a_scroll_is_the_last_resort_and_undo_brings_it_back(lay, prepared):
    scroll = thing("Scroll", "consumable", quantity=1, uses={"max": "1", "autoDestroy": True}, activities=OWN_USES)
    copy = feather_fall(prepared=0) | {
        "_id": uid("Copy"),
        "flags": {"dnd5e": {"cachedFor": f".Item.{uid('Scroll')}.Activity.cast"}},
    }
    t = lay(token("Ada", (3, 1)), wizard(scroll, copy, feather_fall(prepared=int(prepared))))
    t.alice.drag("Ada", (4, 1))
    t.bob.press("Feather Fall")
    assert ("Scroll" in t.items("Wren"), slots(t), t.hp("Ada")) == (prepared, [int(not prepared), 1], 20)
    t.gm.click(t.gm.buttons("Undo").last)
    assert (of_item(t, "Scroll", "quantity"), slots(t)) == (1, [1, 1])


@pytest.mark.parametrize(("classes", "asked"), [(["sorcerer"], 1), (["sorcerer", "wizard"], 0)])
def test_a_sorcerer_need_not_tick_a_spell_as_prepared(lay, classes, asked):
    levels = [thing(name, "class", identifier=name, levels=1) for name in classes]
    t = lay(token("Ada", (3, 1)), wizard(feather_fall(prepared=0), *levels))
    t.dice(*[7] * (not asked))
    t.alice.drag("Ada", (4, 1))
    expect(t.bob.buttons("Feather Fall")).to_have_count(asked)
    assert t.hp("Ada") == (20 if asked else 13)


def test_a_spell_with_no_activity_still_takes_its_slot(lay):
    t = lay(token("Ada", (3, 1)), wizard(feather_fall(activities={})))
    t.alice.drag("Ada", (4, 1))
    t.bob.press("Feather Fall")
    assert (slots(t), t.hp("Ada")) == ([0, 1], 20)
    t.gm.click(t.gm.buttons("Undo").last)
    assert slots(t) == [1, 1]


@pytest.mark.parametrize(
    ("between", "asked"),
    [({}, False), ({"door": 1, "ds": 1}, True), ({"sight": 0}, True)],
    ids=["wall", "open door", "window"],
)
def test_a_caster_is_not_asked_through_a_wall(lay, between, asked):
    t = lay(token("Ada", (3, 1)), wizard(place=(2, 7)), walls=[wall((0, 6), (9, 6), **between)])
    t.alice.drag("Ada", (4, 1))
    assert (t.bob.buttons("Feather Fall").count(), t.hp("Ada") == 20) == (asked, asked)


def test_a_deleted_card_comes_back_while_damage_waits_on_it(lay):
    t = lay(token("Ada", (3, 1)), wizard())
    t.alice.drag("Ada", (4, 1))
    t.gm.run("void game.messages.contents[0].delete()")
    t.dice(7)
    t.bob.press("No reaction")
    assert t.hp("Ada") == 13
    t.gm.run("void game.messages.contents[0].delete()")
    assert not t.messages


def test_a_creature_that_cannot_be_prone_lands_upright(lay):
    ooze = token("Ada", (3, 1), **{"system.traits.ci.value": ["blinded", "prone"]})
    t = lay(ooze, settings={"piton.rules": "skill"})
    t.dice(1, 2, 3)
    t.alice.drag("Ada", (4, 1))
    assert (t.hp("Ada"), t.statuses("Ada")) == (14, set())


def test_slow_fall_takes_off_five_for_each_level_of_monk(lay):
    classes = [thing(name, "class", identifier=name.lower(), levels=n) for name, n in (("Rogue", 9), ("Monk", 2))]
    t = lay(token("Ada", (3, 1), items=[*classes, thing("Slow Fall", "feat", identifier="slow-fall", activities=CAST)]))
    t.alice.drag("Ada", (4, 1))
    t.dice(17)
    t.alice.press("Slow Fall")
    assert t.hp("Ada") == 13
    t.gm.press("Not a fall")
    assert t.hp("Ada") == 20


@pytest.mark.parametrize("deleted", ["Wren", "Ada"])
def test_a_deleted_token_leaves_no_fall_waiting(lay, deleted):
    t = lay(token("Ada", (3, 1)), wizard())
    t.alice.drag("Ada", (4, 1))
    t.dice(*[7] * (deleted == "Wren"))
    t.gm.run("(name) => token(name).delete().then(() => {})", deleted)
    expect(t.gm.buttons("Skip")).to_have_count(0)
    assert deleted == "Ada" or t.hp("Ada") == 13


@pytest.mark.parametrize(("nth", "after"), [(2, False), (3, True)])
def test_a_crash_never_spends_two_slots(lay, nth, after):
    t = lay(token("Ada", (3, 1)), wizard(slots=(3,)))
    t.alice.drag("Ada", (4, 1))
    t.gm.crash_at_write(nth, after=after)
    t.bob.press("Feather Fall")
    t.skip(20)
    if "so apply it" in t.gm.card.inner_text():
        t.gm.press("Apply")
    assert (slots(t), t.hp("Ada")) == ([2], 20)


def pathfinder(name, place, owner, *items):
    hero = changed(HEROES["pf2e"](), *items) | {"_id": uid(name), "name": name, "ownership": {uid(owner): 3}}
    return token(name, place, of=hero, data={"disposition": 1, "sight": {"enabled": True}})


@pytest.mark.parametrize(
    ("kind", "holder", "path", "full", "spent"),
    [
        ("prepared", "Spells", "slots.slot2.prepared", [{"id": uid("Sanft"), "expended": False}],
         [{"id": uid("Sanft"), "expended": True}]),
        ("spontaneous", "Spells", "slots.slot1.value", 2, 1),
        ("innate", "Sanft", "location.uses.value", 1, 0),
    ],
    ids=["gentle-landing prepared", "gentle-landing spontaneous", "gentle-landing innate"],
)  # fmt: skip
def test_a_pathfinder_caster_is_asked_once_the_edge_is_let_go_by(lay, kind, holder, path, full, spent):
    ranks = {
        "slot1": {"value": 2, "max": 2, "prepared": []},
        "slot2": {"value": 0, "max": 1, "prepared": [{"id": uid("Sanft"), "expended": False}]},
    }
    entry = thing("Spells", "spellcastingEntry", prepared={"value": kind}, slots=ranks)
    location = {"value": uid("Spells")}
    spell = thing("Sanft", "spell", slug="gentle-landing", level={"value": 1}, location=location)
    t = lay(pathfinder("Ada", (3, 1), "alice"), pathfinder("Wren", (2, 3), "bob", entry, spell), system="pf2e")
    t.alice.drag("Ada", (4, 1))
    t.alice.press("No reaction")
    t.bob.press("Gentle Landing")
    assert (of_item(t, holder, path), t.hp("Ada")) == (spent, 12)
    t.gm.click(t.gm.buttons("Undo").last)
    assert of_item(t, holder, path) == full


def test_a_spell_at_will_is_never_used_up(lay):
    entry = thing("Spells", "spellcastingEntry", prepared={"value": "innate"})
    location = {"value": uid("Spells"), "uses": {"value": 0, "max": 1}}
    spell = thing("Gentle Landing (At Will)", "spell", slug="gentle-landing", level={"value": 1}, location=location)
    t = lay(pathfinder("Ada", (3, 1), "alice"), pathfinder("Wren", (2, 3), "bob", entry, spell), system="pf2e")
    t.alice.drag("Ada", (4, 1))
    t.alice.press("No reaction")
    t.bob.press("Gentle Landing")
    expect(t.alice.card).to_contain_text("Uses Gentle Landing")
    assert t.hp("Ada") == 12


def test_a_resistance_to_falling_counts(lay):
    ada = pathfinder("Ada", (3, 1), "alice")
    t = lay(ada, system="pf2e")
    resistance = {"type": "custom", "definition": ["fall-damage"], "value": 5}
    t.gm.run(
        "(one) => token('Ada').actor.update({ 'system.attributes.resistances': [one] }).then(() => {})", resistance
    )
    t.alice.drag("Ada", (4, 1))
    t.dice(7)
    t.alice.press("No reaction")
    assert t.hp("Ada") == 10


@pytest.mark.parametrize("key", ["grab-an-edge"])
def test_who_grabs_the_edge_hangs_there_and_climbs_out(lay, key):
    t = lay(pathfinder("Ada", (3, 1), "alice"), system="pf2e")
    t.alice.drag("Ada", (4, 1))
    t.dice(20)
    t.alice.click(t.alice.card.locator("button", has_text="Grab an Edge"))
    assert (t.position("Ada"), t.hp("Ada")) == ((4, 1, -5), 12)
    expect(t.alice.dialog).to_contain_text("25 ft covered")
    t.gm.press("Climb", t.gm.hud("Ada"))
    t.gm.press("Wave through")
    assert t.position("Ada") == (3, 1, 0)


@pytest.mark.parametrize("key", ["skyborn-tengu"])
def test_a_heritage_applies_by_itself(lay, key):
    t = lay(pathfinder("Ada", (3, 1), "alice", thing("Himmelsgeboren", "heritage", slug=key)), system="pf2e")
    t.alice.drag("Ada", (4, 1))
    expect(t.alice.card).to_contain_text("Softened by: Skyborn Tengu.")
    assert (t.position("Ada"), t.hp("Ada")) == ((4, 1, -30), 12)


def test_the_gm_s_own_feature_is_found_by_its_name(lay):
    t = lay(token("Ada", (3, 1), items=[thing("Rubber Bones", "feat")]))
    bones = {"label": "Rubber bones", "less": 4}
    t.gm.set_setting("piton.house", {"format": 1, "overlay": {"features": {"bones": bones}}})
    t.dice(7)
    t.alice.drag("Ada", (4, 1))
    assert t.hp("Ada") == 17


def test_the_features_page_adds_one(table):
    t = table(seats=("gm",))
    window = Window(t.gm)
    window.press("Features")
    window.add("What helps a climb or softens a fall", label="Glider cloak", shorter="9 m")
    assert window.overlay["features"]["glider-cloak"]["shorter"] == 30


@pytest.mark.parametrize(("top", "invisible", "asked"), [(20, False, 0), (2, False, 1), (2, True, 0)])
def test_a_hill_or_invisibility_hides_a_faller_from_the_caster(table, top, invisible, asked):
    hill = region("Hill", (7, 0, 2, 6), "piton.ground", top=top)
    t = table(tokens=[token("Ada", (3, 1)), wizard(place=(11, 1))], regions=[PIT, hill], seats=("gm", "alice", "bob"))
    if invisible:
        t.gm.set_status("Ada", "invisible")
    t.dice(7)
    t.alice.drag("Ada", (4, 1))
    expect(t.gm.buttons("Feather Fall")).to_have_count(asked)
    assert t.hp("Ada") == (20 if asked else 13)


def test_a_reaction_is_not_back_until_its_owners_turn(lay):
    t = lay(token("Ada", (3, 1)), token("Cy", (3, 2)), token("Di", (3, 4)), wizard())
    t.gm.start_combat("Ada", "Wren")
    t.gm.next_turn()
    t.gm.drag("Ada", (4, 1))
    t.bob.press("Feather Fall")
    t.gm.next_turn()
    t.dice(7)
    t.gm.drag("Cy", (4, 2))
    assert t.hp("Cy") == 13
    t.gm.next_turn()
    t.gm.drag("Di", (4, 4))
    expect(t.bob.buttons("Feather Fall")).to_have_count(1)


def test_a_daily_item_is_ready_again_after_undo_or_a_night_s_rest(lay):
    cloak = thing("Umhang", "equipment", slug="aerial-cloak", equipped={"carryType": "worn"})
    t = lay(pathfinder("Ada", (3, 1), "alice", cloak), system="pf2e")
    fall = "game.modules.get('piton').api.fall(token('Ada'), 30).then(() => {})"
    t.alice.drag("Ada", (4, 1))
    t.alice.press("Aerial Cloak")
    t.gm.click(t.gm.buttons("Undo").last)
    t.alice.press("Aerial Cloak")
    expect(t.gm.hud("Ada")).to_contain_text("Recharging (Aerial Cloak, 24 h left)")
    t.dice(1)
    t.gm.run(fall)
    assert t.hp("Ada") == 11
    t.alice.run("void Hooks.callAll('pf2e.restForTheNight', token('Ada').actor)")
    expect(t.alice.card).to_contain_text("Aerial Cloak: ready again.")
    t.gm.run(fall)
    expect(t.alice.buttons("Aerial Cloak")).to_have_count(1)


@pytest.mark.parametrize(("category", "path"), [("scroll", "quantity"), ("wand", "uses.value")])
def test_a_pathfinder_scroll_or_wand_in_hand_is_spent(lay, category, path):
    uses = {"value": 1, "max": 1, "autoDestroy": category == "scroll"}
    held = {"equipped": {"carryType": "held", "handsHeld": 1}, "spell": {"system": {"slug": "gentle-landing"}}}
    item = thing("Holder", "consumable", category=category, quantity=1, uses=uses, **held)
    t = lay(pathfinder("Ada", (3, 1), "alice"), pathfinder("Wren", (2, 3), "bob", item), system="pf2e")
    t.alice.drag("Ada", (4, 1))
    t.alice.press("No reaction")
    t.bob.press("Gentle Landing")
    assert (of_item(t, "Holder", path), t.hp("Ada")) == (0, 12)
    t.gm.click(t.gm.buttons("Undo").last)
    assert of_item(t, "Holder", path) == 1
