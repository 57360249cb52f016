"""The climber's form."""

import pytest

from piton_engine.packs import core_pack
from piton_rules.core.action.form import Form
from piton_rules.model.character import Character, Gear
from piton_rules.model.progress import ClimberForm
from piton_rules.progress.climber_form import fill_in


def filled(values, **sheet):
    form = Form(values)
    return fill_in(core_pack().progress, form, Character(**sheet)), form


def test_it_stores_what_was_typed_and_keeps_the_rest():
    before = ClimberForm(tier=3, powers=("underpass",), linked={"bow": 2}, momentum=4)
    typed = {"skill": " + 7 ", "power.wall-run": True, "outside.wall-kick": True, "tool.pitons": True}
    saved, _ = filled(typed | {"linked.athletics": "\N{MINUS SIGN}1"}, form=before)
    linked = {"coordination": None, "bow": 2, "athletics": -1}
    assert saved == ClimberForm(7, 3, ("underpass", "wall-run"), ("wall-kick",), ("pitons",), linked, 4)


def test_it_shows_what_the_sheet_gives():
    saved, form = filled({}, skill=4, gear=(Gear("r", "Silk Rope"),))
    hints = {field.name: field.hint for field in form.fields}
    assert (saved.skill, "+4" in hints["skill"], "Silk Rope" in hints["tool.rope"]) == (None, True, True)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"tier": "1", "power.leap-higher": True}, "Leap higher needs tier 2, and this climber is tier 1."),
        ({"tier": "3", "power.swing-speed": True}, "Swing speed needs Brachiation."),
        ({"tier": "3", "power.trickpath": True}, "Trickpath needs Climb path."),
        ({"tier": "3", "power.wall-run": True}, "Wall run needs Wall Kick."),
        ({"skill": "2,5"}, 'Climbing skill: "2,5" is not a whole number'),
        ({"linked.bow": "1001"}, "Bow: 1001 is past the limit of ±1,000"),
    ],
)
def test_it_refuses_with_the_reason_and_keeps_every_field(values, reason):
    saved, form = filled(values)
    assert (saved, [line.text for line in form.lines], form.buttons) == (None, [reason], [])
    assert len(form.fields) == len(filled({})[1].fields)
