"""The house rules window, and what its changes do to play."""

import codecs
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import region, token

SAMPLE = Path(__file__).parents[1] / "house" / "sample.toml"
WALL_AT_HALF = {"climb": {"terrains": {"wall": {"chance": {"half": 5}}}}}


class Window:
    """The house rules window on a GM's seat, opened as Foundry's settings do."""

    def __init__(self, seat):
        seat.run("void new (game.settings.menus.get('piton.houseMenu').type)().render({force: true})")
        self.seat, self.root = seat, seat.locator("#piton-house")

    def press(self, label):
        self.seat.press(label, self.root)

    def box(self, label):
        return self.root.get_by_label(label, exact=True)

    def type(self, label, text):
        self.box(label).fill(text)
        self.box(label).blur()
        self.seat.table.quiet()

    def add(self, title, **values):
        line = self.root.get_by_role("region", name=title).locator("tfoot")
        for name, text in values.items():
            line.locator(f"[data-field*={name}]").fill(text)
        line.locator("[data-field*=label]").press("Enter")
        self.seat.table.quiet()

    def load(self, content):
        self.press("Presets and files")
        with self.seat.table.page.expect_file_chooser() as chooser:
            self.root.get_by_role("button", name="Import").click()
        chooser.value.set_files({"name": "mine.toml", "mimeType": "text/plain", "buffer": content})
        expect(self.root.locator("footer")).to_contain_text("mine.toml")
        self.seat.table.quiet()

    @property
    def alerts(self):
        return self.root.get_by_role("alert")

    @property
    def overlay(self):
        house = self.seat.run("game.settings.get('piton', 'house')")
        return house and house["overlay"]


def cliff(table, angle="wall", top=30, overlay=None, **options):
    return table(
        tokens=[token("Ada", (3, 2), hp=50)],
        regions=[region("Cliff", (4, 0, 1, 6), "piton.climb", angle=angle, bottom=0, top=top)],
        settings={"piton.house": overlay and {"format": 1, "overlay": overlay}},
        **options,
    )


def open_climb(t):
    t.alice.press("Climb", t.alice.hud("Ada"))


def pace(t, name):
    return t.alice.dialog.locator(f"[data-kind=go][data-option={name}]")


@pytest.mark.parametrize("version", [13, 14])
@pytest.mark.parametrize(("cell", "clean", "result"), [("3", "72%", "Fails."), ("5", "91%", "Succeeds.")])
def test_a_changed_cell_changes_the_odds_and_the_roll(table, version, cell, clean, result):
    t = cliff(table, version=version)
    Window(t.gm).type("Wall, Half", cell)
    open_climb(t)
    expect(pace(t, "half")).to_contain_text(f"{cell} in 6")
    expect(pace(t, "half").locator("[data-chance=clean]")).to_contain_text(clean)
    t.dice(5, 1)
    t.alice.click(pace(t, "half"))
    expect(t.alice.card).to_contain_text(result)


def test_a_change_is_marked_and_can_be_taken_back(table):
    t = cliff(table, seats=["gm"])
    house = Window(t.gm)
    house.type("Wall, Half", "5")
    assert house.overlay == WALL_AT_HALF
    expect(house.root.locator(".piton-changed input")).to_have_value("5")
    house.press("Wall, Half: go back to 3")
    expect(house.box("Wall, Half")).to_have_value("3")
    assert house.overlay is None


def test_bad_input_stays_in_its_box_with_the_cause(table):
    t = cliff(table, seats=["gm"])
    house = Window(t.gm)
    house.type("Slope, Half", "<b>lots</b>")
    house.type("Wall, Half", "5")
    expect(house.box("Slope, Half")).to_have_value("<b>lots</b>")
    expect(house.alerts).to_have_text('"<b>lots</b>" is not a number')
    assert house.alerts.evaluate("(alert) => getComputedStyle(alert, '::first-letter').textTransform") == "none"
    assert house.overlay == WALL_AT_HALF
    house.type("Slope, Half", "6")
    expect(house.alerts).to_have_count(0)


def test_typing_on_through_slow_saves_loses_nothing(table):
    t = cliff(table, seats=["gm"])
    house = Window(t.gm)
    t.delay(150)
    house.box("Crawl, Creep").select_text()
    for key in ("1", "Tab", "2", "Tab", "4", "Tab", "-", "1"):
        t.page.keyboard.press(key, delay=60)
    t.quiet()
    expect(house.box("Crawl, Half")).to_be_focused()
    expect(house.box("Crawl, Half")).to_have_value("-1")
    assert [terrain["chance"] for terrain in house.overlay["cave"]["terrains"].values()] == [
        {"creep": chance} for chance in (1, 2, 4)
    ]


@pytest.mark.quick
@pytest.mark.both_engines
def test_a_new_modifier_and_a_reworded_row_reach_the_table(table):
    t = cliff(table)
    house = Window(t.gm)
    house.press("Modifiers")
    house.add("Climbing", label="Gelé <i>氷</i>", value="-2")
    house.press("Rows")
    house.type("Wall, STR", "<img src=x> The face crumbles.")
    open_climb(t)
    t.alice.click(t.alice.dialog.get_by_label("Gelé <i>氷</i> -2"))
    expect(pace(t, "half")).to_contain_text("1 in 6")
    t.dice(2, 20)
    t.alice.click(pace(t, "half"))
    expect(t.alice.card).to_contain_text("<img src=x> The face crumbles.")


def test_a_tool_is_added_changed_and_removed(table):
    t = cliff(table, seats=["gm"])
    house = Window(t.gm)
    house.press("Tools and traits")
    house.add("Tools", label="Ice axe")
    expect(house.alerts).to_have_text("Tool die: needs a number")
    house.add("Tools", die="d8")
    house.type("Ice axe: Tool die", "d10")
    assert house.overlay["progress"]["tools"]["ice-axe"]["die"] == 10
    house.press("Remove Ice axe")
    assert house.overlay is None


def test_rulings_take_ticks_and_decimal_commas(table):
    t = cliff(table, seats=["gm"])
    house = Window(t.gm)
    house.press("Rulings")
    t.gm.click(house.box("A d20 equal to the score passes"))
    house.type("Where a failure strikes", "0,25")
    house.type("A miss by this much is a fall", "8")
    assert house.overlay == {"in_six": {"equal_passes": True, "trouble_at": 0.25}, "progress": {"fall_miss": 8}}
    house.press("Reset Rulings")
    expect(house.box("A d20 equal to the score passes")).not_to_be_checked()
    assert house.overlay is None


def test_the_falling_preset_shows_in_the_preview_and_in_a_fall(table):
    t = table(tokens=[token("Ada", (2, 2, 30), hp=50)])
    house = Window(t.gm)
    house.press("Presets and files")
    house.press("Use Fifth-edition falling")
    house.press(re.compile("^Falling"))
    expect(house.root.locator("[data-group=preview]")).to_contain_text("20d6")
    house.box("A fall that hurts leaves you").select_option(label="Prone")
    house.type("The full die", "d8")
    expect(house.root.locator("[data-group=preview]")).to_contain_text("20d8")
    t.dice(8, 7, 6)
    t.alice.set_elevation("Ada", 0)
    assert (t.hp("Ada"), t.statuses("Ada")) == (29, {"prone"})


@pytest.mark.both_engines
def test_a_change_mid_climb_leaves_the_climb_whole(table):
    t = cliff(table, top=30)
    t.gm.start_combat("Ada")
    open_climb(t)
    t.dice(1)
    t.alice.click(pace(t, "half"))
    assert t.position("Ada")[2] == 15
    Window(t.gm).type("Wall, Half", "0")
    t.gm.next_turn()
    open_climb(t)
    t.dice(20)
    t.alice.click(pace(t, "half"))
    assert (t.position("Ada")[2], t.hp("Ada"), t.statuses("Ada"), t.dice_left) == (30, 50, set(), [20])


def test_a_question_outlives_the_house_rules_that_asked_it(table):
    choice = [
        {
            "do": "option",
            "text": "Gasp",
            "steps": [{"do": "damage", "amount": "3"}, {"do": "toggle", "condition": "winded"}],
        }
    ]
    overlay = {
        "climb": {
            "terrains": {
                "icefall": {
                    "label": "Icefall",
                    "up_to": 95,
                    "chance": dict.fromkeys(("creep", "half", "full", "double"), 0),
                }
            }
        },
        "conditions": {"winded": {"label": "Winded"}},
        "rows": {"icefall.str": {"text": "Crack.", "steps": [{"do": "choose", "steps": choice}]}},
    }
    t = cliff(table, angle="90", overlay=overlay)
    open_climb(t)
    t.dice(20)
    t.alice.click(pace(t, "half"))
    house = Window(t.gm)
    house.press("Presets and files")
    house.press("Reset everything")
    t.alice.press("Gasp")
    assert (t.position("Ada")[2], t.hp("Ada"), t.statuses("Ada")) == (30, 47, set())


@pytest.mark.both_engines
def test_export_then_import_gives_the_same_house_rules(table):
    t = cliff(table, seats=["gm"])
    house = Window(t.gm)
    house.load(codecs.BOM_UTF8 + SAMPLE.read_text("utf-8").replace("\n", "\r\n").encode())
    before = house.overlay
    assert before["climb"]["modifiers"] == {"gelé": {"label": "Gelé 氷", "value": -2}}
    with t.page.expect_download() as download:
        house.press("Export")
    house.press("Reset everything")
    assert house.overlay is None
    house.load(download.value.path().read_bytes())
    assert house.overlay == before
    house.press("Undo")
    assert house.overlay is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"[falling]\ndei = 6", "line 2: falling.dei", id="typo"),
        pytest.param("[falling]".encode("utf-16"), "set Encoding to UTF-8", id="utf-16"),
        pytest.param(b"\n" * 2**20, "limit of 1 MiB", id="huge"),
    ],
)
def test_a_bad_file_changes_nothing(table, content, cause):
    t = cliff(table, overlay=WALL_AT_HALF, seats=["gm"])
    house = Window(t.gm)
    house.load(content)
    expect(house.alerts).to_contain_text(cause)
    assert house.overlay == WALL_AT_HALF


def test_unreadable_house_rules_are_explained_and_kept(table):
    t = cliff(table, overlay={"faling": {"die": 6}}, seats=["gm"])
    house = Window(t.gm)
    expect(house.alerts).to_contain_text("did you mean falling?")
    assert house.overlay == {"faling": {"die": 6}}
    house.press("Reset everything")
    expect(house.root.get_by_role("button", name="Chances")).to_be_visible()


def test_house_rules_can_be_reset_without_the_service(table):
    t = cliff(table, overlay=WALL_AT_HALF, seats=["gm"], paired=[], engine=False)
    house = Window(t.gm)
    expect(house.alerts).to_be_visible()
    house.press("Reset everything")
    assert house.overlay is None
    house.press("Undo")
    assert house.overlay == WALL_AT_HALF


def test_a_second_gm_edits_through_the_referee_and_a_player_cannot(table):
    t = cliff(table, seats=["gm", "gm2", "alice"], paired=["gm"])
    house = Window(t.gm2)
    house.type("Wall, Half", "5")
    assert house.overlay == WALL_AT_HALF
    assert t.alice.run("game.settings.menus.get('piton.houseMenu').restricted") is True
    expect(Window(t.alice).root.get_by_role("textbox")).to_have_count(0)
