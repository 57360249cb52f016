"""The pages and edits behind the house rules window."""

import json
from gettext import NullTranslations

import pytest

from piton_engine.house.accept import accept_stored
from piton_engine.house.editor.model import HouseEdit, HouseExport
from piton_engine.house.editor.pages import PAGES, page_of
from piton_engine.house.methods import edit_house, export_house
from piton_engine.house.model import HouseRules
from piton_engine.house.wording import about, spoken
from piton_engine.packs import core_pack
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for
from piton_rules.text.messages import translated_by

CELL = ("climb", "terrains", "wall", "chance", "half")
DEBRIS = ("rows", "wall.str", "steps", 0, "steps", 0, "amount")


def edit(house=None, **values):
    return edit_house(Session(core_pack(), profile_for("")), HouseEdit(house, **values))


def cells(page):
    """The inputs for the pack's values, by place. Those of a table's new row are for no value yet."""
    places = {tuple(json.loads(field.name)): field for field in page.offer.fields}
    return {place: field for place, field in places.items() if "" not in place}


def groups(page, layout):
    return [group for group in page.offer.groups if group.layout == layout]


def changes(page):
    return {tab.id: int(count) for tab in groups(page, "tab") for count in tab.cells}


def test_a_changed_cell_is_stored_alone_and_marked():
    page = edit(do="set", place=CELL, value=" +5 ")
    assert page.house == HouseRules(1, {"climb": {"terrains": {"wall": {"chance": {"half": 5}}}}})
    assert page.offer.changed == {cells(page)[CELL].name: "Wall, Half: go back to 3"}
    assert changes(page) == {"chances": 1}
    assert edit(page.house, do="set", place=CELL, value="3").house is None


class Shouting(NullTranslations):
    """A language in which every plain text differs from the English."""

    def gettext(self, message):
        return message if "{" in message else f"¡{message}!"


@pytest.mark.parametrize("language", [NullTranslations(), Shouting()], ids=["english", "translated"])
@pytest.mark.parametrize("tab", [name for name, page in PAGES.items() if page.owns])
def test_every_input_takes_back_what_it_shows_and_belongs_to_its_page(tab, language):
    with translated_by(language):
        shown = cells(edit(tab=tab))
        assert shown
        for place, cell in shown.items():
            page = edit(tab="files", do="set", place=place, value=cell.value)
            assert (page.refusal, page.house, page_of(place)) == ("", None, tab)


def test_of_a_translated_list_only_what_the_gm_changed_is_stored_as_typed():
    place, english = ("in_six", "escapes"), core_pack().in_six.escapes
    with translated_by(Shouting()):
        shown = cells(edit(tab="rulings"))[place].value
        house = edit(do="set", place=place, value=f"{shown}, Rezar").house
    assert shown.startswith(f"¡{english[0]}!")
    assert house.overlay == {"in_six": {"escapes": [*english, "Rezar"]}}


def test_no_input_is_called_by_its_bare_key():
    places = [place for tab in PAGES for place in cells(edit(tab=tab)) if place[0] != "rows" and "chance" not in place]
    assert [place for place in places if about(place) == about((spoken(place[-1]),))] == []


@pytest.mark.parametrize(
    ("place", "typed", "stored"),
    [
        (("in_six", "trouble_at"), "0,25", 0.25),
        (("in_six", "earshot"), "4,5 m", 15),
        (("in_six", "order"), "WIS; con, Dex", ["wis", "con", "dex"]),
        (("falling", "rest"), "", []),
        (("falling", "rest"), "d4, D8", [4, 8]),
    ],
)
def test_values_as_people_type_them(place, typed, stored):
    assert edit(do="set", place=place, value=typed).house.overlay == {place[0]: {place[1]: stored}}


@pytest.mark.parametrize(
    ("place", "typed", "cause"),
    [
        (CELL, "lots", '"lots" is not a number'),
        (CELL, "", "needs a number"),
        (CELL, "2,5", "must be a whole number"),
        (("falling", "support"), "2", "must be a number from 0.01 to 1"),
        (DEBRIS, "", "damage needs amount"),
        (DEBRIS, "1d", '"1d" is not a dice formula'),
    ],
)
def test_a_refused_value_changes_nothing_and_names_the_cause(place, typed, cause):
    house = HouseRules(overlay={"falling": {"die": 8}})
    page = edit(house, do="set", place=place, value=typed)
    assert page.house == house
    assert page.refusal.startswith(cause)


def test_a_number_inside_a_row_changes_and_goes_back():
    page = edit(tab="rows", do="set", place=DEBRIS, value="2d6")
    (each,) = accept_stored(page.house).pack.rows["wall.str"].steps
    assert (each.amount, each.steps[0].amount) == ("1d4", "2d6")
    assert edit(page.house, do="restore", place=DEBRIS).house is None


def test_a_modifier_is_added_once_and_removed():
    add = {"tab": "modifiers", "do": "add", "place": ("climb", "modifiers")}
    page = edit(**add, entry={"label": "Wind, strong", "value": "-2"})
    assert accept_stored(page.house).pack.climb.modifiers["wind-strong"].value == -2
    assert changes(page) == {"modifiers": 1}
    for label in ("wind strong", "Rope or handholds"):
        assert "that name is taken" in edit(page.house, **add, entry={"label": label, "value": "1"}).refusal
    assert edit(**add, entry={"label": "Wind", "value": ""}).refusal == "Worth: needs a number"
    (remove,) = groups(page, "row")[-1].buttons
    assert edit(page.house, do=remove.kind, place=tuple(json.loads(remove.option))).house is None


def test_a_tool_is_added():
    entry = {"label": "Ice axe", "die": "d8", "tdc": "0", "keywords": "piolet, pick", "barred_by": "tree"}
    tool = accept_stored(edit(do="add", place=("progress", "tools"), entry=entry).house).pack.progress.tools["ice-axe"]
    assert (tool.die, tool.keywords, tool.barred_by) == (8, ("piolet", "pick"), "tree")


def test_presets_add_up_and_a_page_resets_alone():
    house = edit(do="preset", value="equal-passes").house
    page = edit(house, tab="falling", do="preset", value="fifth-edition-falling")
    damage = groups(page, "row")[0]
    assert (damage.title, *damage.cells) == ("Damage", "1d6", "2d6", "3d6", "4d6", "5d6", "6d6", "10d6", "20d6")
    assert [line.buttons[0].label for line in groups(edit(page.house, tab="files"), "line")[:4]] == [
        "Use",
        "In use",
        "In use",
        "Use",
    ]
    assert edit(page.house, tab="falling", do="reset-tab").house == house


def test_what_another_house_rule_needs_is_not_reset():
    overlay = {"conditions": {"winded": {"label": "Winded"}}, "falling": {"condition": "winded"}}
    page = edit(HouseRules(overlay=overlay), tab="conditions", do="reset-tab")
    assert page.refusal == "Another house rule still needs this: change falling.condition first"
    assert page.house.overlay == overlay


def test_unreadable_house_rules_are_kept_until_the_gm_replaces_them():
    broken = HouseRules(overlay={"faling": {"die": 8}})
    page = edit(broken, do="set", place=CELL, value="5")
    assert page.house == broken
    assert "did you mean falling?" in page.offer.problems[""]
    mended = export_house(None, HouseExport(broken)).text.replace("faling", "falling")
    page = edit(broken, do="import", text=mended)
    assert (page.offer.problems, page.house.overlay) == ({}, {"falling": {"die": 8}})
