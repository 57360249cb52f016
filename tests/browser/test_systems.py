"""Sheets are read and written rightly in each game system, and in one that the GM has mapped."""

import json

import pytest
from playwright.sync_api import expect

from piton_engine.sheets.catalog import profile_for
from piton_engine.sheets.exports.snapshot import at
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.reader import character
from tests.browser.harness import region, token, uid
from tests.profiles import actors as a
from tests.profiles.actors import HEROES, changed, effect, thing

SYSTEMS = [*HEROES, "dnd5e6"]
SQUEEZE = region("Squeeze", (4, 2, 2, 1), "piton.passage", size="squeeze")
# A call to a function that reads or writes sheets, with the stored Reading as its last argument.
SHEETS = """async ([name, ...args]) => {
  const load = (file) => import(new URL(`modules/piton/scripts/${file}.mjs`, document.baseURI));
  const files = ["read/sheet", "write/damage", "write/items", "write/statuses"];
  const sheets = Object.assign({}, ...(await Promise.all(files.map(load))));
  const ada = token("Ada");
  return sheets[name](name === "readSheet" ? ada.actor : ada, ...args, game.settings.get("piton", "reading"));
}"""


@pytest.fixture
def lay(table):
    """A table with one hero, Ada, and the GM's seat."""

    def lay_for(system, hero=None, height=0, linked=True, **world):
        hero = (hero or HEROES[system.removesuffix("6")]()) | {"_id": uid("Ada")}
        ada = token("Ada", (2, 2, height), of=hero, linked=linked)
        return table(system=system, tokens=[ada], seats=("gm",), **world)

    return lay_for


def sheets(t, name, *args):
    return t.gm.run(SHEETS, [name, *args])


def seen(t, system):
    return character(profile_for(system.removesuffix("6")), Sheet(**sheets(t, "readSheet")))


def stored(t, *paths):
    return [at(t.actor("Ada"), f"system.{path}") for path in paths]


def hit_points(t, system):
    path = next(pool.path for pool in profile_for(system.removesuffix("6")).reading.pools if pool.name == "hp")
    return at(t.actor("Ada"), path)


def torches(t):
    counts = [item["system"]["quantity"] for item in t.actor("Ada")["items"] if item["name"] == "Torch"]
    return sum(count["value"] if isinstance(count, dict) else count for count in counts)


def shown(t):
    """The ids of Ada's statuses, whether they are effects or items."""
    items = [item for item in t.actor("Ada")["items"] if item["type"] in ("condition", "effect")]
    return t.statuses("Ada") | {item["system"]["slug"] for item in items}


def fall(t, damage):
    """Lower Ada from 30 ft, which is one d20."""
    t.dice(damage)
    t.gm.set_elevation("Ada", 0)


def fill(t, **values):
    for name, value in values.items():
        field = t.gm.dialog.locator(f'[data-field="{name}"]')
        field.evaluate("(field) => field.closest('details')?.setAttribute('open', '')")
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("(field) => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)
        t.settle()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fall_takes_hit_points_and_undo_restores_them(lay, system):
    t = lay(system, height=30)
    fall(t, 7)
    assert hit_points(t, system) == 5
    t.gm.press("Undo")
    assert hit_points(t, system) == 12


WITH_TEMP = ("attributes.hp.temp", "attributes.hp.value")
WITH_STR = ("hp.value", "abilities.STR.value")
RESISTANCE = [{"type": "bludgeoning", "value": 5}]
BLOWS = {
    "temporary": ("dnd5e", changed(a.dnd5e(), attributes__hp__temp=5), WITH_TEMP, [0, 2]),
    "resistant": ("dnd5e", changed(a.dnd5e(), traits__dr__value=["bludgeoning"]), ["attributes.hp.value"], [5]),
    "both": ("pf2e", changed(a.pf2e(), attributes__hp__temp=2, attributes__resistances=RESISTANCE), WITH_TEMP, [0, 4]),
    "stops-at-0": ("ose", changed(a.ose(), hp__value=4), ["hp.value"], [0]),
    "no-maximum": ("ose", changed(a.ose(), hp={"value": 20, "max": None}), ["hp.value"], [5]),
    "below-0": ("dcc", a.dcc(), ["attributes.hp.value"], [-3]),
    "into-str": ("cairn", a.cairn(), WITH_STR, [0, 13]),
    "encumbered": ("cairn", changed(a.cairn(), thing("Rock", "item", quantity=9)), WITH_STR, [12, 1]),
    "raised-maximum": ("dolmenwood", changed(a.dolmenwood(), hp__value=16, adjustments__hp__max=4), ["hp.value"], [1]),
}


@pytest.mark.parametrize(("system", "hero", "paths", "after"), BLOWS.values(), ids=BLOWS)
def test_undo_reverses_what_15_damage_really_did(lay, system, hero, paths, after):
    t = lay(system, hero, height=30)
    before = stored(t, *paths)
    fall(t, 15)
    assert stored(t, *paths) == after
    t.gm.press("Undo")
    assert stored(t, *paths) == before


def test_undo_after_healing_stops_at_the_maximum(lay):
    t = lay("shadowdark", height=30, linked=False)
    fall(t, 7)
    t.gm.run("token('Ada').actor.update({'system.attributes.hp.value': 10})")
    t.gm.press("Undo")
    assert hit_points(t, "shadowdark") == 12


def test_a_monster_with_no_hit_points_is_left_alone_and_the_card_says_so(lay):
    t = lay("basicfantasyrpg", changed(a.basicfantasyrpg(), hitPoints={"value": None, "max": None}), height=30)
    fall(t, 7)
    assert hit_points(t, "basicfantasyrpg") is None
    expect(t.gm.card).to_contain_text("could not apply 7 damage")


@pytest.mark.parametrize("system", SYSTEMS)
def test_gear_is_lost_in_a_squeeze_and_given_back(lay, system):
    """The chance is 0 or less, so there is no d6. A d20 of 9 passes CON, and INT is the first to fail."""
    t = lay(system, regions=[SQUEEZE])
    t.gm.run("token('Ada').actor.setFlag('piton', 'overrides', {int: 5})")
    t.gm.drag("Ada", (7, 2))
    t.dice(9)
    t.gm.press("Double")
    assert torches(t) == 1
    t.gm.press("Give back")
    assert torches(t) == 2


def test_the_last_of_a_stack_comes_back_as_the_same_item(lay):
    t = lay("dolmenwood")
    before = t.actor("Ada")["items"]
    taken = [sheets(t, "takeItem", uid("Torch")) for _ in range(3)]
    assert (torches(t), taken[2]) == (0, None)
    for unit in taken[:2]:
        sheets(t, "giveBack", unit)
    assert t.actor("Ada")["items"] == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_live_sheet_is_read_and_statuses_show_once_and_clear(lay, system):
    t = lay(system)
    hero = seen(t, system)
    assert (hero.scores["str"], hero.scores["dex"], bool(hero.heavy_armor), bool(hero.backpack)) == (16, 18, True, True)
    assert [item.name for item in hero.gear] == ["Torch"]

    def show(condition, active):
        return sheets(t, "setStatus", {"condition": condition, "active": active, "label": "It", "icon": "held"})

    assert [show(condition, True) for condition in ("stuck", "stuck", "paralysed", "paralysed")] == [True, False] * 2
    assert {"piton-stuck", "paralyzed" if system[:4] in ("dnd5", "pf2e") else "paralysis"} <= shown(t)
    assert "held" in seen(t, system).postures.values()
    assert [show(condition, False) for condition in ("stuck", "stuck", "paralysed", "paralysed")] == [True, False] * 2
    assert shown(t) == set()


@pytest.mark.parametrize("system", ["pf2e", "ose"])
def test_a_knocked_out_flier_falls(lay, system):
    wings = {"attributes__speed__otherSpeeds": [{"type": "fly", "value": 40}], "details__movement": "180' flying"}
    t = lay(system, changed(HEROES[system](), **wings), height=30)
    t.dice(7)
    t.gm.set_status("Ada", "unconscious")
    assert (t.position("Ada")[2], hit_points(t, system)) == (0, 5)


@pytest.mark.parametrize(("system", "version"), [("dnd5e", 13), ("dnd5e6", 14)])
def test_speeds_survive_being_restrained(lay, system, version):
    wings = effect("Fly", "attributes.movement.fly", "60", 4)
    t = lay(system, changed(a.dnd5e(), attributes__movement__climb=20) | {"effects": [wings]}, version=version)
    t.gm.set_status("Ada", "restrained")
    hero = seen(t, "dnd5e")
    assert t.gm.run("token('Ada').actor.system.attributes.movement.fly") == 0
    assert (hero.speed, hero.climb, hero.fly) == (25, True, True)


def test_a_hoard_fits_in_a_message_and_keeps_what_matters(lay):
    hoard = [thing(f"{number} " + "🪨" * 300, "equipment", quantity=1, equipped=True) for number in range(1500)]
    hero = a.dnd5e()
    t = lay("dnd5e", hero | {"items": hoard + hero["items"]})
    assert len(json.dumps(sheets(t, "readSheet"), ensure_ascii=False, separators=",:").encode()) <= 2**20 / 100
    read = seen(t, "dnd5e")
    assert (read.heavy_armor, read.backpack) == ("Splint", "Delver's Pack")
    assert "Delver's Pack" not in [item.name for item in read.gear]


@pytest.mark.parametrize("flag", ["text", [1, {"a": []}], {"str": {"x": 1}, "fly": "no", "momentum": None, "é": 1}])
def test_spoilt_flags_and_odd_values_do_not_stop_a_fall(lay, flag):
    hero = changed(a.dnd5e(), abilities__dex__value={"odd": []}, traits__size=None)
    t = lay("dnd5e", hero | {"flags": {"piton": {"overrides": flag, "form": flag}}}, height=30)
    t.gm.run("void (token('Ada').actor.system.abilities.str.value = NaN)")
    fall(t, 7)
    assert hit_points(t, "dnd5e") == 5


def open_menu(t, key="piton.mappingMenu"):
    t.gm.run("(key) => void new (game.settings.menus.get(key).type)().render(true)", key)


@pytest.mark.both_engines
def test_the_mapping_form_makes_an_unknown_system_work(lay):
    t = lay("bare", a.homebrew(), height=30)
    open_menu(t)
    expect(t.gm.dialog).to_contain_text("damage cannot be applied")
    expect(t.gm.dialog).to_contain_text("DEX 17")
    fill(t, hp="system.vigour.now", hp_max="system.vigour.top", quantity="system.count", **{"gear:kit": True})
    expect(t.gm.dialog).to_contain_text("Hit points 12")
    expect(t.gm.dialog).to_contain_text("Gear Torch")
    t.gm.press("Save")
    fall(t, 7)
    assert stored(t, "vigour.now") == [5]
    t.gm.press("Undo")
    assert stored(t, "vigour.now") == [12]
    open_menu(t)
    t.gm.press("Forget this mapping")
    assert t.gm.run("game.settings.get('piton', 'reading').pools") == []


def test_mapped_wounds_count_upwards(lay):
    mapping = {"paths": {"hp": "system.stats.might", "hp_max": "system.vigour.top"}, "counting": "up"}
    t = lay("bare", a.homebrew(), height=30, settings={"piton.mapping": mapping})
    fall(t, 7)
    assert stored(t, "stats.might") == [10]
    t.gm.press("Undo")
    assert stored(t, "stats.might") == [3]


def open_overrides(t):
    t.gm.click(t.gm.hud("Ada").locator('[data-piton="climb"]'))
    t.gm.click(t.gm.dialog.locator(".piton-corner"))


@pytest.mark.both_engines
def test_an_override_counts_until_it_is_emptied(lay):
    t = lay("ose", height=30)
    open_overrides(t)
    expect(t.gm.dialog).to_contain_text("Sheet: yes (Chainmail)")
    fill(t, feather_fall="yes", con="lots")
    t.gm.press("Save")
    expect(t.gm.dialog).to_contain_text('CON: "lots" is not a number')
    fill(t, con="15")
    t.gm.press("Save")
    fall(t, 7)
    assert (t.position("Ada")[2], hit_points(t, "ose")) == (0, 12)
    open_overrides(t)
    fill(t, feather_fall="")
    t.gm.press("Save")
    assert t.actor("Ada")["flags"]["piton"]["overrides"] == {"con": 15}


def test_an_actor_that_is_not_a_creature_can_be_made_one(lay):
    t = lay("dnd5e", a.dnd5e() | {"type": "vehicle"}, height=30)
    open_menu(t, "piton.overridesMenu")
    assert t.gm.notifications == ["Select a token that has an actor first."]
    t.gm.select("Ada")
    open_menu(t, "piton.overridesMenu")
    fill(t, creature="yes")
    t.gm.press("Save")
    fall(t, 7)
    assert hit_points(t, "dnd5e") == 5
