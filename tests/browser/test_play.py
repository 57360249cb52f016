"""The main job from the player's seat: click to climb, fall on a drop, squeeze through a passage."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import item, region, token

CLIFF = region("Cliff", (5, 0, 1, 10), "piton.climb", bottom=0, top=30)
SQUEEZE = region("Letterbox", (5, 2, 2, 1), "piton.passage", size="squeeze")
both_versions = pytest.mark.parametrize("version", [13, 14])
pytestmark = pytest.mark.quick


@both_versions
@pytest.mark.both_engines
def test_a_token_climbs_the_cliff_in_two_clicks(table, version):
    t = table(version=version, tokens=[token("Ada", (4, 2))], regions=[CLIFF])
    t.dice(2)
    t.alice.press("Climb", t.alice.hud("Ada"))
    t.alice.press("Half")
    assert t.position("Ada") == (6, 2, 30)
    expect(t.alice.card).to_contain_text("Reaches the top")
    expect(t.alice.dialogs).to_have_count(0)
    assert len(t.messages[-1]["rolls"]) == 1


@both_versions
@pytest.mark.both_engines
def test_a_lowered_token_falls_and_its_player_can_undo(table, version):
    t = table(version=version, tokens=[token("Ada", (2, 2, 40))])
    t.dice(9, 4)
    t.alice.set_elevation("Ada", 0)
    assert t.hp("Ada") == 7
    expect(t.alice.card).to_contain_text("1d20+1d6: 9 + 4")
    t.alice.press("Undo")
    assert (t.hp("Ada"), t.position("Ada")) == (20, (2, 2, 40))
    expect(t.gm.card).to_contain_text("Undone by alice")


@both_versions
@pytest.mark.both_engines
def test_a_dragged_token_stops_at_the_squeeze_and_carries_on(table, version):
    t = table(version=version, tokens=[token("Ada", (2, 2))], regions=[SQUEEZE])
    t.alice.drag("Ada", (9, 2))
    assert 4 < t.position("Ada")[0] < 5
    t.dice(1)
    t.alice.press("Creep")
    assert t.position("Ada") == (9, 2, 0)
    assert (len(t.messages), t.dice_left) == (1, [])


def test_closing_the_dialog_steps_back_out(table):
    t = table(tokens=[token("Ada", (2, 2))], regions=[SQUEEZE])
    t.alice.drag("Ada", (9, 2))
    t.alice.press("Close")
    assert (t.position("Ada"), t.messages) == ((4, 2, 0), [])


@both_versions
def test_a_pit_is_fallen_into_and_climbed_out_of(table, version):
    t = table(
        version=version, tokens=[token("Ada", (2, 2))], regions=[region("Pit", (4, 1, 2, 3), "piton.drop", depth=20)]
    )
    t.dice(7, 1)
    t.alice.drag("Ada", (9, 2))
    assert (t.position("Ada"), t.hp("Ada")) == ((4, 2, -20), 13)
    t.alice.press("Climb", t.alice.hud("Ada"))
    t.alice.press("Creep")
    assert t.position("Ada") == (3, 2, 0)


def test_an_ordinary_move_sends_nothing(table):
    t = table(tokens=[token("Ada", (2, 2))], regions=[CLIFF])
    t.clear_log()
    calls = len(t.calls())
    t.alice.drag("Ada", (3, 8))
    assert [entry["kind"] for entry in t.log] == ["write"]
    assert len(t.calls()) == calls


def test_the_dialog_says_why_a_modifier_is_ticked_and_the_pack_can_be_put_aside(table):
    t = table(tokens=[token("Ada", (2, 2), items=[item("Backpack", "container")])], regions=[SQUEEZE])
    t.alice.drag("Ada", (9, 2))
    half = t.alice.buttons("Half")
    expect(half).to_contain_text("2 in 6")
    t.alice.click(t.alice.dialog.get_by_label("Backpack"))
    expect(half).to_contain_text("3 in 6")
    t.dice(3)
    t.alice.press("Half")
    expect(t.alice.card).to_contain_text("Succeeds")


def test_a_players_own_surface_needs_one_click_from_the_gm(table):
    t = table(tokens=[token("Ada", (2, 2))])
    t.alice.press("Climb", t.alice.hud("Ada"))
    t.alice.press("Creep")
    assert t.position("Ada") == (2, 2, 0)
    expect(t.alice.buttons("Approve")).to_have_count(0)
    t.dice(1)
    t.gm.press("Approve")
    assert t.position("Ada") == (2, 2, 30)


def test_the_gms_fall_button(table):
    t = table(tokens=[token("Ada", (2, 2, 20))])
    t.dice(5)
    t.gm.press("Fall", t.gm.hud("Ada"))
    t.gm.press("Fall 20 ft")
    assert (t.hp("Ada"), t.position("Ada")) == (15, (2, 2, 0))
    t.gm.press("Not a fall")
    assert (t.hp("Ada"), t.position("Ada")) == (20, (2, 2, 0))


def test_the_key_binding_opens_the_dialog(table):
    t = table(tokens=[token("Ada", (4, 2))], regions=[CLIFF])
    t.alice.select("Ada")
    t.alice.key("Alt+KeyC")
    expect(t.alice.dialog).to_contain_text("Climb: Cliff")


@pytest.mark.both_engines
def test_the_region_sheet_shows_the_chances_and_ticks_fill_in_its_modifiers(table):
    t = table(regions=[CLIFF])
    sheet = t.gm.sheet("Cliff")
    expect(sheet).to_contain_text("creep 4, half 3")
    t.gm.click(sheet.get_by_label("Slick"))
    expect(sheet).to_contain_text("creep 3, half 2")
    expect(sheet.locator("[name='system.modifiers']")).to_have_value("slick")


def test_the_region_sheet_keeps_the_focus_on_a_tick(table):
    sheet = table(regions=[CLIFF]).gm.sheet("Cliff")
    sheet.get_by_label("Slick").press("Space")
    expect(sheet).to_contain_text("creep 3, half 2")
    expect(sheet.get_by_label("Slick")).to_be_focused()


def test_a_modifier_is_never_parted_from_its_name_at_any_width(table):
    t = table(tokens=[token("Ada", (2, 2), items=[item("Backpack", "container")])], regions=[SQUEEZE])
    t.alice.drag("Ada", (9, 2))
    t.dice(1)
    t.alice.press("Creep")
    parted = """(small) => {
      const texts = [small, ...small.children].flatMap((one) => [...one.childNodes]);
      const node = texts.find((one) => one.data?.includes("-1 backpack"));
      const range = new Range();
      range.setStart(node, node.data.indexOf("-1"));
      range.setEnd(node, node.data.indexOf("backpack") + 1);
      return Array.from({ length: 200 }, (_, n) => 100 + n).filter((width) => {
        small.style.width = `${width}px`;
        return range.getClientRects().length > 1;
      });
    }"""
    assert t.alice.card.locator("small", has_text="-1 backpack").evaluate(parted) == []


def test_an_offer_of_undo_is_struck_out_once_it_is_taken(table):
    t = table(tokens=[token("Ada", (2, 2))], regions=[region("Pit", (4, 1, 2, 3), "piton.drop", depth=20)])
    t.alice.drag("Ada", (4, 2))
    t.alice.ctrl_z()
    offered = t.gm.card.get_by_text("still has the harm")
    expect(offered).to_have_css("text-decoration-line", "none")
    t.gm.press("Undo")
    expect(offered).to_have_css("text-decoration-line", "line-through")
