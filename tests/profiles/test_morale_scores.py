"""Where each game system keeps morale, and how it is rolled."""

import pytest

from piton_engine.sheets.exports.actor import actor_from_json
from piton_rules.model.character import Morale
from tests.profiles.actors import creature, thing

WISE = {"abilities": {"wis": {"mod": 2}}}


@pytest.mark.parametrize(
    ("system", "actor", "morale"),
    [
        ("ose", creature("monster", details={"morale": "8"}), Morale(2, 6, 8)),
        ("ose", creature("monster", details={"morale": 0}), None),
        ("ose", creature("character", retainer={"loyalty": 9}), Morale(2, 6, 9)),
        ("basicfantasyrpg", creature("monster", morale={"value": 7}), Morale(2, 6, 7)),
        ("dolmenwood", creature("Creature", morale=10), Morale(2, 6, 10)),
        ("dcc", creature("NPC", saves={"wil": {"value": "-1"}}), Morale(1, 20, 11, under=False, bonus=-1)),
        ("shadowdark", creature("NPC", **WISE), Morale(1, 20, 15, under=False, bonus=2)),
        ("shadowdark", creature("NPC", [thing("Greater Undead", "NPC Feature")], **WISE), None),
        ("cairn", creature("npc", abilities={"WIL": {"value": 6}}), Morale(1, 20, 6)),
        ("generic", creature("monster", morale=4), Morale(2, 6, 4)),
        ("generic", creature("monster", morale=60), None),
        ("dnd5e", creature("npc", abilities={"wis": {"value": 12}}), None),
    ],
)
def test_morale_is_read_as_the_game_rolls_it(system, actor, morale):
    assert actor_from_json(actor, system)[1].morale == morale
