"""Gear that Piton knows by its name is known in German and French too."""

import re

import pytest

from piton_engine.packs import core_pack
from piton_engine.sheets.catalog import profile_for
from piton_engine.sheets.exports.actor import read_export
from piton_engine.sheets.exports.snapshot import snapshot
from piton_engine.sheets.model import Mapping
from piton_engine.sheets.reader import character
from piton_rules.core.climber.equipment import carried
from piton_rules.model.character import Character, Gear
from piton_rules.progress.climber import tools_on_sheet
from piton_rules.text.lengths import feet_in_name
from tests.profiles.actors import HEROES, changed, creature, thing

PACK = core_pack()
WORDS = {
    "rope": PACK.equipment.rope_words,
    "pitons": PACK.equipment.piton_words,
    "climbers-kit": PACK.equipment.kit_words,
    "flame": PACK.flooding.flame_words,
    "magic": PACK.flooding.magic_words,
    "bow": PACK.progress.bow_keywords,
}
NAMES = {
    "rope": ["Hanfseil (15 m)", "Seil, Seide", "Kletterseil", "Corde en chanvre (15 m)", "Cordes"],
    "pitons": ["Kletterhaken", "Eisennägel (10)", "Pitons", "Pointes en fer (10)"],
    "climbers-kit": ["Kletterausrüstung", "Kletterzeug", "Kit d\u2019escalade", "Matériel d'escalade"],
    "flame": ["Fackel", "Fackeln (6)", "Blendlaterne", "Öllampe", "Kerze", "Torche", "Lanterne sourde", "Bougie"],
    "flame magic": ["Ewige Fackel", "Torche éternelle"],
    "bow": ["Langbogen", "Leichte Armbrust", "Arc court", "Arbalète légère"],
    "": ["Enterhaken", "Papier (ein Bogen)", "Zunderkästchen", "Grappin", "Torchon", "Cordelette", "Arc Lightning"],
}


@pytest.mark.parametrize(("name", "kinds"), [(name, kinds) for kinds, names in NAMES.items() for name in names])
def test_an_item_is_taken_for_what_it_is_and_nothing_else(name, kinds):
    hero, tools = Character(gear=(Gear("id", name),)), set(kinds.split()) & PACK.progress.tools.keys()
    assert [kind for kind, words in WORDS.items() if carried(hero, words)] == kinds.split()
    assert tools_on_sheet(PACK.progress, hero).keys() == tools


@pytest.mark.parametrize("name", [name for tool in PACK.progress.tools for name in NAMES[tool]])
def test_a_climbing_tool_is_among_the_items_that_a_long_inventory_keeps(name):
    assert re.search(profile_for("dnd5e").reading.notable["name"], name, re.IGNORECASE)


@pytest.mark.parametrize("name", ["Hanfseil (15 Meter)", "Seil (50 Fuß)", "Corde (15 mètres)", "Corde de 50 pieds"])
def test_a_ropes_length_is_read_from_its_name(name):
    assert feet_in_name(name) == pytest.approx(50)


@pytest.mark.parametrize(
    ("name", "heavy"),
    [
        ("Plattenpanzer", True),
        ("Ritterrüstung", True),
        ("Harnois", True),
        ("Lederrüstung", False),
        ("Demi-harnois", False),
    ],
)
def test_armour_in_a_mapped_system_is_worn_and_may_be_heavy(name, heavy):
    profile = profile_for("homebrew", Mapping(gear=("kit",)))
    actor = creature("hero", [thing(name, "kit"), thing("Kletterausrüstung", "kit")])
    hero = character(profile, snapshot(actor, [], profile.reading))
    assert (bool(hero.heavy_armor), [item.name for item in hero.gear]) == (heavy, ["Kletterausrüstung"])


@pytest.mark.parametrize("name", ["Schild", "Bouclier"])
def test_a_shadowdark_shield(name):
    export = read_export(changed(HEROES["shadowdark"](), thing(name, "Armor", equipped=True)), "shadowdark")
    assert character(export.profile, export.in_play).shield == name
