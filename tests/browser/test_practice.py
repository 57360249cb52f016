"""The practice table, with a real mouse and keyboard, in a laptop's window."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import region


class Visitor:
    """Somebody in the player's seat."""

    def __init__(self, page, service):
        self.page = page
        self.seat = page.frame_locator("iframe[name=Player]")
        self.dialog = self.seat.locator(".application").last
        self.card = self.seat.locator(".chat-message").last
        page.set_viewport_size({"width": 1366, "height": 680})
        page.goto(f"{service.url}practice/#key={service.key}")
        self.wait_for_table(14)

    def wait_for_table(self, version):
        self.page.wait_for_function(
            """(version) => window[1]?.game?.ready && window[1].game.release.generation === version
                 && window[1].game.settings.get("piton", "reading")""",
            arg=version,
        )

    def token(self, name):
        return self.seat.locator(".token", has_text=name)

    def drag(self, name, column, row):
        board = self.seat.locator("#map").bounding_box()
        square = board["width"] / 20
        self.token(name).hover()
        self.page.mouse.down()
        self.page.mouse.move(board["x"] + (column + 0.5) * square, board["y"] + (row + 0.5) * square, steps=2)
        self.page.mouse.up()

    def wait_at(self, name, column, row):
        self.page.wait_for_function(
            """([name, x, y]) => [window[1].canvas.scene.tokens.getName(name)].some((t) => t.x === x && t.y === y)""",
            arg=[name, column * 100, row * 100],
        )

    def open_climb(self, name):
        self.token(name).click(button="right")
        self.seat.locator("#token-hud").get_by_role("button", name="Climb").click()


@pytest.fixture
def visitor(page, service):
    return Visitor(page, service)


def test_the_paces_are_on_the_screen_without_scrolling(visitor):
    visitor.open_climb("Maren")
    expect(visitor.dialog.get_by_role("button", name="Double")).to_be_in_viewport(ratio=1)
    assert visitor.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize("version", [13, 14])
def test_isolde_falls_as_the_hint_says_and_enter_reduces_it(visitor, version):
    if version == 13:
        visitor.page.get_by_label("Foundry version").select_option("13")
        visitor.wait_for_table(13)
    visitor.token("Isolde").click(button="right")
    visitor.seat.get_by_label("Elevation").click()
    visitor.page.keyboard.type("0\n")
    expect(visitor.card).to_contain_text("Falls 40 ft")
    visitor.card.get_by_label("Hit points to reduce").click()
    visitor.page.keyboard.type("50\n")
    expect(visitor.token("Isolde")).to_contain_text("31/31")


def test_whoever_walks_off_the_tower_falls(visitor):
    visitor.drag("Isolde", 4, 2)
    expect(visitor.card).to_contain_text("Falls 40 ft")


def test_buttons_that_a_card_gains_later_are_in_sight(visitor):
    for name, row in (("Tobin", 5), ("Maren", 4)):
        visitor.drag(name, 6, row)
        expect(visitor.card).to_contain_text(f"{name} Falls 20 ft")
    expect(visitor.card.get_by_role("button", name="Reduce")).to_be_in_viewport(ratio=1)


def test_the_tree_is_climbed_and_the_end_of_its_card_stays_in_sight(visitor):
    visitor.drag("Maren", 7, 1)
    visitor.wait_at("Maren", 7, 1)
    visitor.open_climb("Maren")
    expect(visitor.dialog).to_contain_text("DC 5 (tree)")
    for done in (15, 30):
        expect(visitor.dialog).to_contain_text("15 ft covered" if done == 30 else "15 ft, no roll")
        visitor.dialog.get_by_role("button", name="Swing").click()
        expect(visitor.card.get_by_text(f"Maren: {done} ft of 30 ft")).to_be_in_viewport(ratio=1)


def test_pointing_at_the_giant_and_pressing_t_makes_him_the_surface(visitor):
    visitor.drag("Maren", 12, 2)
    visitor.wait_at("Maren", 12, 2)
    visitor.page.get_by_role("button", name="Light or dark").click()
    visitor.token("Giant").hover()
    visitor.page.keyboard.press("t")
    expect(visitor.token("Giant")).to_have_class(re.compile("targeted"))
    visitor.open_climb("Maren")
    expect(visitor.dialog).to_contain_text("Opposed: 1d20, aid d6, tool d4")


def test_the_gms_turn_label_is_whole_at_1280(visitor):
    visitor.page.set_viewport_size({"width": 1280, "height": 720})
    bar = visitor.page.frame_locator("iframe").first.locator("#toolbar")
    bar.get_by_role("button", name="Start combat").click()
    assert bar.locator(".turn").evaluate("(label) => label.scrollWidth <= label.clientWidth")


def test_a_slider_shows_its_number(table):
    t = table(regions=[region("Pit", (4, 1, 2, 2), "piton.drop", chance=50)], seats=["gm"])
    slider = t.gm.sheet("Pit").locator(".range:has([name='system.chance'])")
    expect(slider).to_have_text("50")
    slider.locator("input").fill("35")
    expect(slider).to_have_text("35")


def test_a_tall_form_keeps_its_button_in_sight(visitor):
    visitor.drag("Maren", 7, 1)
    visitor.wait_at("Maren", 7, 1)
    visitor.open_climb("Maren")
    visitor.dialog.get_by_role("button", name="Skill and powers").click()
    expect(visitor.dialog).to_contain_text("Tier 3 powers")
    expect(visitor.dialog.get_by_role("button", name="Save")).to_be_in_viewport(ratio=1)


def test_tobin_jumps_the_chasm_as_the_hint_says(visitor):
    for column, row in ((4, 6), (1, 5)):
        visitor.drag("Tobin", column, row)
        visitor.wait_at("Tobin", column, row)
    visitor.token("Tobin").click(button="right")
    visitor.seat.get_by_label("Movement action").select_option("Jump")
    expect(visitor.token("Tobin")).to_contain_text("jump")
    visitor.drag("Tobin", 1, 10)
    expect(visitor.dialog).to_contain_text("10 ft")
    visitor.dialog.get_by_role("button", name=re.compile("^Jump")).first.click()
    expect(visitor.seat.locator("#chat-log")).to_contain_text("Tobin")


def test_the_ladder_needs_no_roll_and_the_shaft_offers_what_the_hint_says(visitor):
    for column in (13, 15):
        visitor.drag("Maren", column, 1)
        visitor.wait_at("Maren", column, 1)
    expect(visitor.token("Maren")).to_contain_text("+30 ft")
    visitor.token("Wren").hover()
    visitor.page.keyboard.press("t")
    visitor.open_climb("Bram")
    expect(visitor.dialog).to_contain_text("90 ft down")
    for label in ("rope", "Belay Wren", "Lower Mule"):
        expect(visitor.dialog.get_by_role("button", name=label).first).to_be_enabled()


@pytest.mark.parametrize("system", ["dnd5e", "pf2e", "ose"])
def test_hit_points_statuses_and_manual_dice_work_in_each_game_system(visitor, system):
    dice = visitor.page.get_by_label("Manual dice")
    visitor.page.get_by_label("Game system").select_option(system)
    dice.check()
    visitor.wait_for_table(14)
    visitor.token("Maren").click(button="right")
    visitor.seat.get_by_label("Current HP").click()
    visitor.page.keyboard.type("-10\n")
    expect(visitor.token("Maren")).to_contain_text("24/34")
    prone = visitor.seat.get_by_role("button", name="Prone")
    for pressed in ("true", "false"):
        prone.click()
        expect(prone).to_have_attribute("aria-pressed", pressed)
    visitor.seat.locator("#token-hud").get_by_role("button", name="Climb").click()
    visitor.dialog.get_by_role("button", name="Double").click()
    visitor.seat.get_by_label("d6").fill("1")
    visitor.seat.get_by_label("d6").press("Enter")
    expect(visitor.token("Maren")).to_contain_text("+30 ft")
