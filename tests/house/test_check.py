"""The whole-pack check, and what is kept of an overlay."""

from typing import get_args

import pytest

from piton_engine.house.accept import accept, accept_stored
from piton_engine.house.model import HouseRules
from piton_engine.house.steps import VERBS
from piton_engine.packs import core_pack
from piton_rules.model.pack import StepKind
from piton_rules.packs import core_data
from piton_rules.text.errors import BadInputError

CHANCES = {"creep": 4, "half": 3, "full": 2, "double": 1}
FALL = {"do": "fall"}


def row(*steps):
    return {"rows": {"wall.str": {"steps": list(steps)}}}


def each(*steps):
    return {"do": "each", "who": "below", "steps": list(steps)}


def saves(depth):
    return {"do": "save", "stat": "con", "text": "doom", "steps": [saves(depth - 1)]} if depth else FALL


def terrain(name="shaft", **values):
    return {"climb": {"terrains": {name: {"label": "Shaft", "up_to": 120, "chance": CHANCES} | values}}}


def modifiers(*names):
    return {"cave": {"modifiers": {name: {"label": name, "value": 1} for name in names}}}


def deep(levels):
    return {"falling": deep(levels - 1)} if levels else {}


def test_the_core_pack_passes_its_own_check_and_differs_in_nothing():
    house = accept(core_data())
    assert house.overlay == {}
    assert house.pack is core_pack()


def test_every_verb_has_a_grammar():
    assert set(VERBS) == set(get_args(StepKind))


def test_only_differences_are_kept():
    overlay = {"falling": {"die": "d20", "max_dice": 5}, "cave": {"modifiers": {"Heavy Armour": {"aside": False}}}}
    assert accept(overlay).overlay == {"falling": {"max_dice": 5}}


def test_a_new_terrain_needs_no_rows():
    assert accept(terrain()).pack.climb.terrains["shaft"].chance == CHANCES


def test_another_format_is_refused():
    with pytest.raises(BadInputError, match="reads only format 1"):
        accept_stored(HouseRules(format=2))


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        (terrain(chance={"creep": 1}), "climb.terrains.shaft.chance: needs a chance for the pace half"),
        (terrain(chance=CHANCES | {"full": 1001}), "chance.full: is past the limit of ±1,000"),
        (terrain(up_to=100), "shaft and wall cannot end at the same limit"),
        (terrain("crawl"), "is both a passage size and a climb"),
        (terrain("a.b"), "a name needs a letter"),
        (terrain(label=" "), "label: cannot be empty"),
        ({"in_six": {"paces": {"dash": {"label": "Dash", "feet": 200}}}}, "needs a chance for the pace dash"),
        ({"in_six": {"paces": {"half": {"feet": 15}}}}, "half and creep cannot be equally fast"),
        ({"in_six": {"order": ["con", "str", "CON"]}}, "in_six.order[3]: con is listed twice"),
        ({"in_six": {"order": ["con"]}}, "must be a list in [square brackets] of 2 to 6 entries"),
        ({"cave": {"modifiers": {"nimble": {"fact": "dark"}}}}, "by a fact or by a bonus, not both"),
        (modifiers("wind-1"), "would be read as a name and a value"),
        (modifiers(*[f"m{n}" for n in range(23)]), "31 entries are past the limit of 30"),
        ({"conditions": {"held": {"then": "stuk"}}}, 'held.then: "stuk" is not known; did you mean stuck?'),
        ({"conditions": {"held": {"then": "held"}}}, "goes round for ever: held > held"),
        ({"conditions": {"unconscious": {"then": "hyperventilating"}}}, "goes round for ever"),
        ({"conditions": {"held": {"counts_as": "holdin"}}}, "did you mean holding?"),
        ({"conditions": {"held": {"by": 1}}}, "needs changes"),
        ({"falling": {"condition": "proned"}}, "did you mean prone?"),
        ({"falling": {"rest": [6, 0]}}, "falling.rest[2]: a die has from 1 to 1,000 faces"),
        ({"falling": {"landings": {"soft": -10}}}, "must be from 0 to 100,000 ft"),
        ({"falling": {"die": None}}, "falling.die: must be a whole number from 1 to 1,000"),
        ({"rows": {"wall": {"text": "Ow"}}}, "a row is named for its terrain and stat"),
        (row({"text": "Ow"}), "steps[1]: is new, so it needs do"),
        (row({"do": "damage"}), "steps[1]: damage needs amount"),
        (row(FALL | {"amount": "1d6"}), "steps[1].amount: fall has no use for amount"),
        (row({"do": "apply", "condition": "held", "unit": "minutes"}), "unit: needs an amount"),
        (row({"do": "slow", "condition": "held"}), "must be one with slows = true"),
        (row({"do": "choose", "steps": []}), "choose needs steps"),
        (row({"do": "choose", "steps": [FALL]}), "choose holds only options"),
        (row({"do": "option", "text": "Fall"}), "option belongs directly inside a choose"),
        (row({"do": "fail"}), "belongs inside an each"),
        (row(each(saves(0) | saves(1) | {"steps": [each(FALL)]})), "each cannot be inside another each"),
        (row(saves(6)), "nested at most 6 deep"),
        (row(*[each(FALL, FALL)] * 14), "at most 40 steps"),
        (row(*[{"do": "damage", "amount": "60d6"}] * 2), "steps[2].amount: a row may roll at most 100 dice"),
        (row({"do": "damage", "amount": "1d4-2"}), "can come to less than 0"),
        (row({"do": "slide", "amount": "1d1000*1000"}), "must be 1 to 100,000"),
        ({"progress": {"ladder": [4, 8, 6]}}, "progress.ladder[3]: each die must be larger than the last"),
        ({"progress": {"tools": {"rope": {"barred_by": "ropes"}}}}, "did you mean rope?"),
        ({"progress": {"tools": {"rope": {"keywords": [""]}}}}, "keywords[1]: cannot be empty"),
        ({"progress": {"powers": {"flight": {"label": "Flight", "tier": 1}}}}, "a new power would do nothing"),
        ({"progress": {"powers": {"brachiation": {"needs": "Swing speed"}}}}, "goes round for ever"),
        ({"conditions": {"held": {"icon": "../bones"}}}, "did you mean bone?"),
        (deep(33), "limit of 32 levels"),
        ({"rows": [0] * 5001}, "limit of 5,000 values"),
        ({"conditions": {f"c{n}": {"label": "c", "text": "x" * 2000} for n in range(150)}}, "limit of 256 KiB"),
    ],
)
def test_a_pack_that_the_rules_could_not_play_is_refused(overlay, message):
    with pytest.raises(BadInputError) as caught:
        accept(overlay)
    assert message in str(caught.value)
