"""Every window fits 1280 x 720 and works from the keyboard. axe-core finds nothing in a window, a card or a page."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import misfits, page_violations, set_screen, tab_faults, violations
from tests.browser.caves import FOOT, failing, go, obstacle
from tests.browser.climbers import climber, face, open_dialog
from tests.browser.harness import item, region, token
from tests.browser.test_progress import on_the_giant
from tests.browser.test_reactions import wizard
from tests.browser.test_self_test import RUN_MS

LANGUAGES = ("en", "de", "fr")
FIVE = ["Ada", "Bram", "Cora", "Dov", "Edda"]
REGIONS = [
    region("Cliff", (5, 0, 1, 6), "piton.climb", top=60),
    region("Tree", (5, 8, 1, 2), "piton.climb", rules="progress", traits="tree", top=30),
    region("Choke", (12, 2, 4, 1), "piton.passage", size="choke"),
    region("Chasm", (6, 12, 2, 6), "piton.drop", depth=30, found=True),
    region("Hill", (20, 10, 3, 3), "piton.ground"),
    region("Steps", (20, 2, 1, 3), "piton.stairs"),
    region("Lift", (25, 2, 1, 1), "piton.safe"),
]
PAGE_RULES = ("region", "landmark-no-duplicate-banner", "landmark-unique")
"""Off for cards alone. They ask that the chat log be inside a landmark, and the page round a card is Foundry's."""
GEAR = [item("Backpack", "container"), item("Rope"), item("Piton", quantity=9)]


class Tour:
    """Collects the faults of one window after another, so that a run names them all."""

    def __init__(self, seat):
        self.seat, self.faults = seat, []
        set_screen(seat)

    def look(self, name, *, keys=True):
        window = self.seat.dialog
        expect(window).to_be_visible()
        self.seat.table.quiet()
        # The frame round the content is Foundry's.
        found = misfits(window) + (tab_faults(window) if keys else []) + violations(window.locator(".window-content"))
        self.faults += [f"{name}: {fault}" for fault in found]

    def visit(self, name):
        """Look at the newest window, and close it with Escape."""
        self.look(name)
        self.close()

    def close(self):
        count = self.seat.dialogs.count()
        self.seat.table.page.keyboard.press("Escape")
        expect(self.seat.dialogs).to_have_count(count - 1)
        self.seat.table.quiet()

    def key(self, keys, *names):
        self.seat.select(*names)
        self.seat.key(keys)

    def menu(self, key):
        self.seat.run("(key) => new (game.settings.menus.get(key).type)().render().then(() => {})", f"piton.{key}")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_dialogs(table, language):
    party = [token(name, (4, row), items=GEAR) for row, name in enumerate(FIVE)]
    others = [climber("Tam", (4, 8)), token("Joy", (2, 14), data={"movementAction": "jump"}), token("Lone", (14, 15))]
    t = table(tokens=party + others, regions=REGIONS, seats=["gm"], language=language)
    tour = Tour(t.gm)
    for name, tokens in {"one": ["Ada"], "five": FIVE, "picker": ["Lone"]}.items():
        tour.key("Alt+KeyC", *tokens)
        tour.visit(name)
    tour.key("Alt+KeyC", "Tam")
    tour.look("progress")
    t.gm.dialog.locator("[data-kind=climber-form]").press("Enter")
    expect(t.gm.dialogs).to_have_count(2)
    tour.visit("climber's form")
    expect(t.gm.dialog.locator("[data-kind=climber-form]")).to_be_focused()
    t.gm.dialog.locator(".piton-corner").press("Enter")
    expect(t.gm.dialogs).to_have_count(2)
    tour.visit("overrides")
    tour.close()
    tour.key("Alt+KeyX", "Ada")
    tour.visit("fall")
    t.gm.drag("Joy", (10, 14))
    tour.visit("jump")
    assert tour.faults == []


def test_a_lone_progress_climbers_dialog_stays_short(table):
    t = table(tokens=[climber("Tam", (4, 2))], regions=[face()])
    assert open_dialog(t.alice, "Tam").bounding_box()["height"] <= 446


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_gms_windows(table, language):
    t = table(tokens=[token("Ada", FOOT)], regions=REGIONS, seats=["gm"], language=language)
    tour = Tour(t.gm)
    for one in REGIONS if language == "en" else REGIONS[:1]:
        t.gm.sheet(one["name"])
        tour.visit(one["name"])
    for key in ("mappingMenu", "plannerMenu", "connectionMenu", "welcomeMenu"):
        tour.menu(key)
        if key == "welcomeMenu":
            t.gm.dialog.locator("details").evaluate_all("(folds) => folds.forEach((fold) => { fold.open = true; })")
        tour.visit(key)
    assert tour.faults == []


def test_every_tab_of_the_house_rules(table):
    tour = Tour(table(seats=["gm"]).gm)
    tour.menu("houseMenu")
    *tabs, last = tour.seat.dialog.locator("nav button").all()
    for tab in tabs:
        tab.press("Enter")
        expect(tab).to_have_attribute("aria-current", "true")
        expect(tab).to_be_focused()
        tour.look(tab.inner_text(), keys=False)
    last.press("Enter")
    tour.visit("house files")
    assert tour.faults == []


def test_the_self_test_and_the_giant(table):
    t = on_the_giant(table)
    tour = Tour(t.gm)
    tour.key("Alt+KeyC", "Giant")
    expect(t.gm.buttons("Shake them off", t.gm.dialog)).to_be_focused()
    tour.visit("giant")
    tour.menu("connectionMenu")
    t.gm.buttons("Self-test").press("Enter")
    expect(t.gm.buttons("Run the self-test")).to_be_focused()
    t.page.keyboard.press("Enter")
    expect(t.gm.buttons("Copy the report")).to_be_visible(timeout=RUN_MS)
    tour.visit("self-test")
    assert tour.faults == []


def test_every_kind_of_card(table):
    cast = [
        token("Ada", FOOT, hp=200, scores=failing("dex"), items=GEAR),
        token("Bo", (4, 4)),
        token("Cy", (11, 2), scores=failing("int")),
        climber("Tam", (4, 8)),
        token("Gob", (5, 17), owner=None, data={"hidden": True}),
        token("Dov", (3, 16, 30)),
        token("Edda", (5, 15)),
        token("Fay", (27, 18, 20)),
        wizard(place=(3, 14)),
    ]
    t = table(tokens=cast, regions=[obstacle("overhang"), *REGIONS[1:]])
    t.seed(1)
    go(t, "creep", 1, name="Bo")
    t.gm.press("Undo")
    open_dialog(t.alice, "Ada")
    go(t, "creep", 6, 10)
    t.dice(15)
    t.alice.press("One check", open_dialog(t.alice, "Tam"))
    t.alice.key("Escape")
    t.alice.drag("Cy", (17, 2))
    go(t, "creep", 6, 10)
    open_dialog(t.alice, "Bo").get_by_label("Braced").check()
    go(t, "half")
    t.alice.set_elevation("Fay", 0)
    t.gm.shove("Gob", (6, 17))
    t.alice.set_elevation("Dov", 0)
    t.gm.close()
    t.skip(1)
    t.alice.drag("Edda", (6, 15))
    t.gm.reload()
    t.skip(10)
    found = []
    for seat in (t.gm, t.alice):
        # axe-core judges the contrast only of what is in sight.
        set_screen(seat, 324, 8000)
        cards = seat.locator("#chat-log .piton-card")
        cards.locator("details").evaluate_all("(folds) => folds.forEach((fold) => { fold.open = true; })")
        found += violations(cards, PAGE_RULES)
    labels = " ".join(t.gm.cards.locator("button").all_text_contents())
    missing = [
        one for one in ("Undo", "Redo", "Approve", "Propose", "Reduce", "Feather Fall", "Resolve") if one not in labels
    ]
    assert (missing, found) == ([], [])


def test_the_home_page_and_its_planner(page, service):
    page.goto(service.url)
    expect(page.get_by_label("paste the connection link")).to_be_visible()
    found = page_violations(page)
    page.goto(service.link)
    expect(page.get_by_role("tab", name="Whole route")).to_be_visible()
    for tab in page.get_by_role("tab").all()[:3]:
        tab.click()
        found += page_violations(page)
    page.locator("#planner [aria-expanded]").last.click()
    expect(page.locator("#planner [aria-expanded=true]")).to_have_count(1)
    assert found + page_violations(page) == []


def test_the_checks_can_fail(table):
    t = table(tokens=[token("Ada", FOOT)], seats=["gm"])
    window = open_dialog(t.gm, "Ada")
    spoilt = '<button style="outline: none; min-width: 2000px"></button><p style="opacity: 0.2">Faint</p>'
    window.locator("footer").evaluate("(part, html) => part.insertAdjacentHTML('beforeend', html)", spoilt)
    found = " ".join(misfits(window) + violations(window) + tab_faults(window))
    for fault in ("scrolls sideways", "out of sight", "button-name", "color-contrast", "No ring"):
        assert fault in found
