"""Edits to a plan, as the engine judges them."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from piton_engine.packs import core_pack
from piton_engine.planner.editor import edit_plan
from piton_engine.planner.example import example_plan
from piton_engine.planner.forecast import forecast
from piton_engine.planner.plan import Plan, PlanEdit, PlanScene, PlanSheet, PlanStretch
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for
from piton_engine.sheets.model import Sheet
from piton_rules.model.place import Drop, Region
from piton_rules.text.errors import PitonError

WALL = Plan((PlanStretch("climb", height="90 ft"), PlanStretch("progress")))
ACTOR = {
    "name": "Ana",
    "type": "character",
    "system": {"abilities": {"str": {"value": 18}}, "attributes": {"hp": {"value": 10}, "movement": {"walk": 30}}},
    "items": [
        {"_id": name, "name": name, "type": "loot", "system": {"quantity": 1}} for name in ("Silk rope", "Chalk")
    ],
    "_stats": {"systemId": "dnd5e"},
}


def edit(plan, opened="", values=None, system="", **pressed):
    return edit_plan(Session(core_pack(), profile_for(system)), PlanEdit(plan, opened, values or {}, **pressed))


@pytest.mark.parametrize("rope", [False, True], ids=["planner-members-no-rope", "planner-members-rope"])
def test_a_typed_member_gets_the_forecast_of_an_imported_one(rope):
    typed = edit(edit(WALL, kind="add-member").plan, "party.0", {"name": "Ana", "str": "18", "tool.rope": rope})
    imported = edit(WALL, kind="import", actor=ACTOR)
    assert next(field.value for field in imported.offer.fields if field.name == "tool.rope") is True
    imported = edit(imported.plan, imported.open, {"tool.rope": rope})
    expected = forecast(core_pack(), imported.plan)
    assert forecast(core_pack(), typed.plan) == expected
    wall, progress = (view.tables[0].rows[0].note for view in expected.stretches)
    assert "strong" in wall
    assert ("rope" in progress) is rope
    assert [item.name for item in imported.plan.party[0].character.gear] == ["Silk rope", "Chalk"][not rope :]


@pytest.mark.parametrize(("system", "bonus", "speed"), [("ose", 3, 30), ("cairn", None, None)])
def test_a_typed_member_follows_the_worlds_game_system(system, bonus, speed):
    added = edit(WALL, system=system, kind="add-member")
    typed = edit(added.plan, added.open, {"str": "18"}, system).plan.party[0].character
    assert (typed.bonuses.get("str"), typed.speed) == (bonus, speed)


@pytest.mark.parametrize(
    ("opened", "name", "typed"),
    [
        ("party.0", "str", ""),
        ("party.0", "str", "12.5"),
        ("party.0", "hp", "-1"),
        ("party.0", "speed", "0"),
        ("party.0", "tier", "21"),
        ("stretches.0", "size", "sqeeze"),
        ("stretches.1", "angle", "400°"),
        ("stretches.1", "height", ""),
        ("stretches.1", "height", "6000 ft"),
        ("stretches.1", "modifiers", "hlped"),
        ("stretches.2", "traits", "slippery x9"),
        ("stretches.3", "chance", "150%"),
        ("stretches.3", "extra", "1d"),
    ],
)
def test_a_wrong_value_is_named_and_leaves_the_old_one(opened, name, typed):
    draft = edit(example_plan(), opened, {name: typed})
    assert list(draft.offer.problems) == [name]
    assert draft.plan == example_plan()


def test_opening_an_entry_of_a_stored_plan_changes_nothing():
    stored = json.loads((Path(__file__).parents[1] / "fixtures/format-1/plan.json").read_bytes())["plan"]
    adapter = TypeAdapter(Plan)
    plan = adapter.validate_json(json.dumps(stored))
    entries = [group.id for group in edit(plan).offer.groups if group.layout == "entry"]
    assert len(entries) == len(plan.stretches) + len(plan.party)
    for entry in entries:
        assert adapter.dump_json(edit(plan, kind="entry", option=entry).plan) == adapter.dump_json(plan)


@pytest.mark.parametrize(
    ("opened", "pressed", "cause"),
    [
        ("", {"kind": "add-member"}, "at most 12 members"),
        ("", {"kind": "add-stretch", "option": "drop"}, "at most 12 stretches"),
        ("", {"kind": "add-stretch", "option": "ladder"}, "not known"),
        ("", {"kind": "remove"}, "not a stretch or a member"),
        ("party.12", {}, "not a stretch or a member"),
        ("", {"kind": "import"}, "not an actor"),
    ],
)
def test_an_impossible_edit_is_refused(opened, pressed, cause):
    example = example_plan()
    with pytest.raises(PitonError, match=cause):
        edit(replace(example, stretches=example.stretches * 3, party=example.party * 4), opened, **pressed)


def shown(draft):
    return {field.name: field.value for field in draft.offer.fields}


def test_ticks_show_what_is_counted_while_their_list_is_refused():
    typed = edit(example_plan(), "stretches.1", {"modifiers": "zzz"})
    ticked = edit(typed.plan, typed.open, {"modifiers.slick": True})
    assert ticked.plan.stretches[1].modifiers == "helped, braced, slick"
    assert shown(ticked)["modifiers"] == "zzz, slick"
    on = {name for name, value in shown(ticked).items() if value is True}
    assert on == {"modifiers.helped", "modifiers.braced", "modifiers.slick"}


def test_a_removed_stretch_is_named_without_its_number():
    assert edit(WALL, "stretches.1", kind="remove").notice == "Progress climb is removed."


def test_a_progress_climb_asks_for_its_height_before_its_bonus():
    names = list(shown(edit(WALL, "stretches.1")))
    assert names.index("height") < names.index("base")


def test_an_emptied_speed_is_a_new_members_as_its_hint_says():
    fast = edit(example_plan(), "party.0", {"speed": "45"})
    emptied = edit(fast.plan, fast.open, {"speed": ""})
    assert next(field.hint for field in emptied.offer.fields if field.name == "speed") == "30"
    assert emptied.plan.party[0].character.speed == 30


def test_regions_that_do_not_fit_are_named():
    regions = {str(number): Region(f"Pit {number}", drop=Drop()) for number in range(1, 13)}
    draft = edit(WALL, kind="fill", scene=PlanScene(tuple(regions), regions))
    assert (len(draft.plan.stretches), draft.notice) == (12, "The plan has no room for Pit 11, Pit 12.")


def test_an_actor_joins_once_and_a_refused_value_does_not_cover_their_sheet():
    def ana(hp):
        return (PlanSheet("Ana", Sheet("character", {"hp": hp}), "Actor.ana"),)

    plan = edit(WALL, system="dnd5e", kind="fill", joining=ana(9)).plan
    with pytest.raises(PitonError, match="nobody to add"):
        edit(plan, system="dnd5e", kind="fill", joining=ana(9))
    plan = edit(plan, "party.0", {"str": "18", "hp": "lots", "speed": "0"}, "dnd5e").plan
    (member,) = edit(plan, system="dnd5e", sheets=ana(4)).plan.party
    assert (member.typed, member.character.hp, member.character.bonuses["str"]) == ({"str": "18"}, 4, 4)


def test_under_the_games_own_rules_a_climb_has_a_dc_and_a_member_a_skill():
    def note(plan):
        return forecast(core_pack(), plan).stretches[0].tables[0].rows[0].note

    plan = edit(WALL, kind="add-member", rules="skill").plan
    assert "pace" not in shown(edit(plan, "stretches.0"))
    assert list(edit(plan, "stretches.0", {"dc": "hard"}).offer.problems) == ["dc"]
    plan = edit(edit(plan, "stretches.0", {"dc": "DC 13"}).plan, "party.0", {"athletics": "+5"}).plan
    assert "DC 13" in note(plan)
    assert "+5" in note(plan)
    assert "+9" in note(edit(plan, "party.0", {"str": "18"}).plan)


@pytest.mark.parametrize(
    ("old", "typed", "kept"),
    [
        ("6 m", "9", "9 m"),
        ("4,5 Metres", " 7,5 ", "7,5 m"),
        ("20'", "45", "45 ft"),
        ("20", "45", "45 ft"),
        ("6 m", "20 ft", "20 ft"),
        ("6 m", "1,000", "6 m"),
    ],
)
def test_a_bare_number_keeps_the_unit_of_its_field(old, typed, kept):
    draft = edit(Plan((PlanStretch("drop", height=old),)), "stretches.0", {"height": typed})
    assert (draft.plan.stretches[0].height, bool(draft.offer.problems)) == (kept, kept == old)


@pytest.mark.parametrize(
    ("units", "last", "height", "length"),
    [("Meters", "20 ft", "9 m", "12 m"), ("", "6 m", "9 m", "12 m"), ("squares", "20 ft", "30 ft", "12 ft")],
)
def test_a_new_stretch_is_in_the_unit_of_the_scene_or_else_of_the_plan(units, last, height, length):
    added = edit(Plan((PlanStretch("drop", height=last),)), kind="add-stretch", option="climb", units=units)
    climb = edit(added.plan, added.open, {"length": "12"}, units=units).plan.stretches[1]
    assert (climb.height, climb.length) == (height, length)


@pytest.mark.parametrize(
    ("rules", "kind"), [("in-six", "climb"), ("skill", "climb"), ("in-six", "drop"), ("progress", "gap")]
)
def test_a_stretch_in_metres_is_told_of_in_metres(rules, kind):
    stretch = PlanStretch(kind, height="12 m", length="6 m" * (kind == "gap"), angle="overhang", traits="slippery")
    told = str(forecast(core_pack(), replace(example_plan(), stretches=(stretch,), rules=rules)))
    assert re.search(r"A fall [^.]* \d+ m\b", told)
    assert not re.search(r"\d ft", told)


def test_a_speed_is_shown_and_typed_in_the_scenes_unit():
    plan = edit(example_plan(), "party.0", {"speed": "25"}).plan
    field = next(one for one in edit(plan, "party.0", units="Metres").offer.fields if one.name == "speed")
    assert (field.label, field.value, field.hint) == ("Speed, m a round", "7.5", "9")
    for typed, feet in (("12", 40), ("20 ft", 20)):
        assert edit(plan, "party.0", {"speed": typed}, units="m").plan.party[0].character.speed == feet


def test_a_speed_typed_over_a_sheet_keeps_its_unit():
    sheets = (PlanSheet("Ana", Sheet("character"), "Actor.ana"),)
    plan = edit(WALL, kind="fill", joining=sheets).plan
    plan = edit(plan, "party.0", {"speed": "12"}, units="m", sheets=sheets).plan
    assert edit(plan, units="ft", sheets=sheets).plan.party[0].character.speed == 40
