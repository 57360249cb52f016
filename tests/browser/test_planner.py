"""The GM's planner, on the service's home page."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.harness import region, token
from tests.browser.test_scenarios_faults import scenario
from tests.contract import check_frame

SPOILT = "breaks the contract on purpose"
PIT = {"stretch": {"name": "Oubliette", "drop": {"depth": 12}}, "units": "m", "grid_distance": 1.5, "system": "dnd5e"}


@pytest.fixture
def tab(browser):
    """A page with storage of its own, whose every message is held to the schemas."""
    with browser.new_context(viewport={"width": 1200, "height": 900}) as context:
        context.set_default_timeout(15_000)
        page, errors, frames = context.new_page(), [], []

        def listen(socket):
            socket.on("framesent", lambda text: frames.append(("request", text)))
            socket.on("framereceived", lambda text: frames.append(("response", text)))

        page.on("pageerror", lambda error: errors.append(error))
        page.on("websocket", listen)
        yield page
    assert not errors
    for direction, text in frames:
        if SPOILT not in text:
            check_frame(direction, text)


@pytest.fixture
def planner(tab, service):
    tab.goto(service.link)
    expect(tab.get_by_role("tab", name="Whole route")).to_be_visible()
    return tab


def kept_plan(page):
    return page.evaluate("JSON.parse(localStorage['piton.plan']).plan")


def press(page, name):
    page.locator("#planner").get_by_role("button", name=name).click()


def cell(page, who, column, table=0):
    rows = page.locator("table.risks").nth(table).get_by_role("row").filter(has_text=who)
    return rows.locator(f'[data-column="{column}"]')


def linked(service, **changes):
    return f"{service.link}&plan={quote(json.dumps(PIT | changes), safe='')}"


def test_a_typed_party_and_route_get_the_worked_odds(planner):
    press(planner, "Clear the plan")
    expect(planner.get_by_text("Add a stretch and a member")).to_be_visible()
    press(planner, "+ Member")
    expect(planner.get_by_label("Name")).to_be_focused()
    planner.keyboard.type("<b>Ana</b>")
    for label, value in {"CON": 12, "STR": 10, "DEX": 14, "INT": 8, "WIS": 11, "CHA": 16, "Hit points": 25}.items():
        planner.get_by_label(label, exact=True).fill(str(value))
    press(planner, "+ In-six climb")
    planner.get_by_label("Angle").fill("180°")
    planner.get_by_label("Height").fill("12 m")
    expect(cell(planner, "<b>Ana</b>", "Double")).to_contain_text("65% fall")
    expect(planner.get_by_text("A fall of 12 m: 1d20+1d6 damage.")).to_be_visible()
    expect(planner.locator("figcaption")).to_contain_text("2% to 0 HP")
    expect(cell(planner, "Ana", "With a rope", table=1)).to_contain_text("54% fall")
    planner.get_by_label("Rope or handholds").check()
    expect(cell(planner, "Ana", "Half")).to_contain_text("54% fall")
    expect(cell(planner, "Ana", "With a rope", table=1)).to_have_count(0)


def test_a_progress_climb_follows_its_traits_and_the_climbers_form(planner):
    press(planner, "3. Wet chimney")
    wizard = planner.get_by_role("rowheader", name="Wizard").first
    expect(wizard).to_contain_text("DC 10; skill +2")
    planner.get_by_label("Traits").fill("Natural Rock, slippery x2")
    expect(wizard).to_contain_text("DC 15")
    planner.get_by_label("Slippery").uncheck()
    expect(wizard).to_contain_text("DC 5")
    planner.get_by_label("Overhang").check()
    expect(cell(planner, "Wizard", "As planned")).to_have_text("Cannot pass")
    press(planner, "Wizard")
    planner.get_by_label("Tier", exact=True).fill("1")
    planner.get_by_label("Underpass").check()
    planner.get_by_label("Pitons").check()
    expect(wizard).to_contain_text("tool d4 from pitons")
    expect(cell(planner, "Wizard", "As planned")).to_contain_text("100% clean")


def test_a_mistake_is_named_while_it_is_there(planner):
    press(planner, "1. The wormhole")
    planner.get_by_label("Size or width").fill("sqeeze")
    expect(planner.get_by_role("tabpanel")).to_contain_text("did you mean squeeze?")
    planner.get_by_label("Size or width").fill("Choke")
    expect(cell(planner, "Thief", "Creep")).to_contain_text("stuck")


def test_the_plan_is_kept_without_the_key_and_a_removal_can_be_undone(planner, service):
    press(planner, "Thief")
    planner.get_by_label("Name").fill("Burglar")
    press(planner, "Move up")
    press(planner, "Remove")
    expect(planner.locator("table.risks").first).not_to_contain_text("Burglar")
    press(planner, "Undo")
    expect(planner.get_by_text("The earlier plan is back.")).to_be_visible()
    planner.reload()
    expect(planner.get_by_role("rowheader").first).to_contain_text("Burglar")
    assert service.key not in planner.evaluate("JSON.stringify({...localStorage, ...sessionStorage})")


@pytest.mark.parametrize("kept", ["{", "null", json.dumps({"plan": {"party": SPOILT}})])
def test_a_spoilt_kept_plan_gives_way_to_the_example(tab, service, kept):
    tab.add_init_script(f"localStorage.setItem('piton.plan', {json.dumps(kept)})")
    tab.goto(service.link)
    expect(tab.get_by_role("tab", name="1. The wormhole")).to_be_visible()


def test_the_charts_work_from_the_keyboard_and_as_tables(planner):
    planner.get_by_role("tab", name="Whole route").focus()
    planner.keyboard.press("ArrowRight")
    planner.keyboard.press("ArrowRight")
    expect(planner.get_by_role("tab", name="2. Roof of the hall", selected=True)).to_be_focused()
    for key in ("Tab", "Tab", "End", "ArrowLeft"):
        planner.keyboard.press(key)
    chart = planner.get_by_role("slider", name="Damage to Fighter")
    expect(chart).to_be_focused()
    expect(chart).to_have_attribute("aria-valuetext", "25 damage: 2%. That or more: 2%.")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        planner.keyboard.press(key)
    row = planner.get_by_role("region", name="Fall damage").get_by_role("row").nth(24)
    expect(row.locator("th, td")).to_have_text(["25", *["2%", "2%"] * 3])


def test_it_fits_a_phone(planner):
    planner.set_viewport_size({"width": 340, "height": 700})
    press(planner, "2. Roof of the hall")
    planner.get_by_label("Name").fill("W" * 200)
    planner.get_by_text("All the numbers").first.click()
    expect(planner.get_by_role("tab", name="2. WWW")).to_be_visible()
    assert planner.evaluate("document.documentElement.scrollWidth") <= 340


def test_exported_actors_join_the_party_however_much_prose_they_carry(planner, tmp_path):
    system = {"abilities": {"str": {"value": 18}}, "attributes": {"hp": {"value": 33, "max": 33}}}
    lore = [{"name": "Tome", "type": "loot", "system": {"description": {"value": "<p>Lore</p>" * 9000}}}] * 20
    actor = {"name": "Ørla", "type": "character", "system": system, "items": lore, "_stats": {"systemId": "dnd5e"}}
    files = {"orla.json": json.dumps(actor, ensure_ascii=False), "notes.json": "hello", "item.json": '{"name": "Axe"}'}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8-sig")
    assert (tmp_path / "orla.json").stat().st_size > 2**20
    with planner.expect_file_chooser() as chooser:
        press(planner, "Exported actors")
    chooser.value.set_files([tmp_path / name for name in files])
    expect(planner.get_by_role("rowheader", name="Ørla 33 HP")).to_be_visible()
    expect(planner.get_by_label("STR bonus")).to_have_value("4")
    expect(planner.get_by_role("status")).to_contain_text("notes.json: It is not an actor")
    expect(planner.get_by_role("status")).to_contain_text("item.json: actor: this is not an actor")


def test_a_regions_form_names_a_wrong_field_by_its_label(table):
    t = table(regions=[region("Pit", (4, 2, 2, 2), "piton.drop", depth=20)], seats=["gm"])
    sheet = t.gm.sheet("Pit")
    for name, wrong, right, label in (("depth", "-5", "5", "Depth"), ("length", "-1", "15", "Length of the sides")):
        box = sheet.locator(f'[name="system.{name}"]')
        box.fill(wrong)
        box.blur()
        expect(sheet.locator(".piton-region")).to_contain_text(f"{label}: is ")
        box.fill(right)
    t.page.evaluate("controls.frames.splice(0)")  # The wrong values are outside the contract on purpose.


def test_a_regions_link_brings_its_party_units_and_house_rules(planner, service):
    house = {"overlay": {"falling": {"die": 6, "rest": []}}}
    party = [{"name": "Bo", "sheet": {"type": "character"}}]
    planner.goto(linked(service, house=house, mapping=None, party=party))
    expect(planner.get_by_text("A fall of 12 m: 4d6 damage.")).to_be_visible()
    expect(planner.locator("figcaption")).to_contain_text("Bo")
    expect(planner).to_have_url(service.link)
    planner.reload()
    planner.get_by_role("tab", name="1. Oubliette").click()
    expect(planner.get_by_text("4d6 damage")).to_be_visible()
    press(planner, "Use the core rules")
    expect(planner.get_by_text("A fall of 12 m: 1d20+1d6 damage.")).to_be_visible()


def test_a_regions_link_does_not_lose_the_earlier_plan(planner, service):
    planner.goto(linked(service))
    expect(planner.get_by_role("tab", name="1. Oubliette")).to_be_visible()
    press(planner, "Undo")
    expect(planner.get_by_role("tab", name="1. The wormhole")).to_be_visible()
    planner.goto(f"{service.link}&plan=%7Bcut")
    expect(planner.get_by_role("status")).to_contain_text("The plan is unchanged.")


@scenario("home-link")
def test_without_the_right_key_it_asks_for_the_link(tab, service):
    tab.goto(service.url)
    link = tab.get_by_label("paste the connection link")
    link.fill(f"{service.url}#key=wrong")
    link.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("key")
    link.fill(f"  {service.link} ")
    link.press("Enter")
    expect(tab.get_by_role("tab", name="Whole route")).to_be_visible()
    expect(tab.get_by_label("Connection link")).to_have_value(service.link)
    expect(tab.get_by_role("link", name="practice table")).to_have_attribute("href", f"practice/#key={service.key}")


def test_edits_made_while_the_service_is_down_are_not_lost(tab, private_service):
    own = private_service()
    tab.goto(own.link)
    press(tab, "Wizard")
    own.kill()
    tab.get_by_label("Hit points").fill("77")
    expect(tab.get_by_role("status")).to_contain_text("not answering")
    own.start()
    press(tab, "Try again")
    expect(tab.get_by_role("rowheader", name="Wizard 77 HP")).to_be_visible()
    expect(tab.get_by_role("status")).to_be_hidden()


@pytest.mark.parametrize("reloaded", [False, True])
def test_what_is_typed_and_added_while_the_service_is_down_is_applied_once(tab, private_service, reloaded):
    own = private_service()
    tab.goto(own.link)
    press(tab, "2. Roof of the hall")
    height = tab.get_by_label("Height")
    expect(height).to_be_visible()
    own.kill()
    height.fill("55 ft")
    press(tab, "+ Drop")
    tab.wait_for_function("() => localStorage['piton.plan']?.includes('add-stretch')")
    own.start()
    tab.reload() if reloaded else press(tab, "Try again")
    expect(tab.get_by_role("tab", name="5. Drop")).to_be_visible()
    expect(height).to_have_value("55 ft")
    tab.reload()
    expect(tab.get_by_role("tab")).to_have_count(6)
    assert kept_plan(tab)["stretches"][1]["height"] == "55 ft"


def test_a_mistake_stays_until_it_is_corrected(planner):
    press(planner, "2. Roof of the hall")
    planner.get_by_label("Height").fill("45 ftt")
    press(planner, "+ Member")
    expect(planner.get_by_label("Hit points")).to_be_visible()
    planner.reload()
    press(planner, '2. Roof of the hall Height: the unit of "45 ftt"')
    expect(planner.get_by_label("Height")).to_have_value("45 ftt")
    planner.get_by_label("Height").fill("45 ft")
    expect(planner.get_by_role("alert")).to_have_count(0)
    assert "refused" not in kept_plan(planner)["stretches"][1]


@scenario("planner-typing")
def test_half_of_a_value_never_replaces_the_old_one(planner):
    press(planner, "Fighter")
    strength = planner.get_by_label("STR", exact=True)
    strength.press("End")
    strength.press("Backspace")
    expect(planner.get_by_label("STR bonus")).to_have_value("-5")
    strength.press("Backspace")
    expect(planner.get_by_role("alert")).to_contain_text("STR: it must be a whole number")
    speed = planner.get_by_label("Speed, ft")
    speed.fill("12")
    speed.press_sequentially(" m", delay=300)
    speed.press("Enter")
    expect(strength).to_have_value("")
    press(planner, "4. Hidden pit")
    chance = planner.get_by_label("Chance to trigger")
    chance.fill("20%")
    chance.press("Enter")
    expect(planner.get_by_role("tabpanel")).to_contain_text("20% to trigger")
    chance.fill("15")
    expect(planner.get_by_role("tabpanel")).to_contain_text("15% to trigger")
    chance.press_sequentially("0")
    expect(planner.get_by_role("alert")).to_contain_text("from 0 to 100")
    plan = kept_plan(planner)
    fighter = plan["party"][0]["character"]
    assert (fighter["scores"]["str"], fighter["speed"], plan["stretches"][3]["chance"]) == (16, 40, 20)


def test_a_tick_keeps_what_is_typed_in_its_list(planner):
    press(planner, "2. Roof of the hall")
    modifiers = planner.get_by_label("Modifiers for everyone")
    modifiers.fill("slick -3, hlped")
    planner.get_by_label("Rope or handholds").check()
    expect(modifiers).to_have_value("slick -3, hlped, rope")
    modifiers.fill("slick -3, helped")
    expect(planner.get_by_label("Helped")).to_be_checked()
    expect(planner.get_by_label("Rope or handholds")).not_to_be_checked()


@scenario("planner-undo")
def test_undo_loses_neither_plan(planner):
    press(planner, "Clear the plan")
    press(planner, "+ Drop")
    planner.get_by_label("Name").fill("New pit")
    press(planner, "Undo")
    expect(planner.get_by_role("tab", name="1. The wormhole")).to_be_visible()
    press(planner, "Undo")
    expect(planner.get_by_role("tab", name="1. New pit")).to_be_visible()


@scenario("planner-notices")
def test_a_problem_is_small_and_goes_when_it_is_closed_or_cured(planner):
    planner.set_viewport_size({"width": 340, "height": 700})
    notes = [{"name": f"notes {n}.json", "mimeType": "application/json", "buffer": b"hello"} for n in range(12)]
    status = planner.get_by_role("status")
    for remedy in ("Close", "+ Member"):
        with planner.expect_file_chooser() as chooser:
            press(planner, "Exported actors")
        chooser.value.set_files(notes)
        expect(status).to_contain_text("notes 11.json")
        assert status.bounding_box()["height"] < 700 / 4
        press(planner, remedy)
        expect(status).to_be_hidden()


def test_the_form_works_from_the_keyboard(planner):
    planner.get_by_role("button", name="Thief").press("Enter")
    planner.get_by_role("button", name="Move up").press("Enter")
    expect(planner.get_by_role("button", name="Thief")).to_be_focused()
    expect(planner.get_by_role("button", name="Move up")).to_be_disabled()
    planner.keyboard.press("Tab")
    expect(planner.get_by_label("Name")).to_be_focused()
    planner.get_by_role("button", name="Remove").press("Enter")
    expect(planner.get_by_role("button", name="Undo")).to_be_focused()


@scenario("planner-members")
def test_a_region_is_planned_in_the_units_that_the_gm_explained(table):
    t = table(
        units="hexes", tokens=[token("Ada", (2, 2))], regions=[region("Pit", (4, 2, 2, 2), "piton.drop", depth=4)]
    )
    t.alice.drag("Ada", (6, 2))
    t.gm.card.get_by_label("Length").fill("5 ft")
    t.dice(3)
    t.gm.press("Set it and roll")
    t.gm.sheet("Pit")
    t.gm.press("Open in the planner")
    expect(t.gm.dialog.get_by_text("A fall of 20 ft: 1d12 damage.")).to_be_visible()


def test_fast_typing_through_a_form_loses_nothing(planner):
    press(planner, "Wizard")
    planner.get_by_label("Name").select_text()
    for typed in ("Old Tom", "31", "18", "17", "16", "15", "14", "13"):
        planner.keyboard.type(typed, delay=15)
        planner.keyboard.press("Tab")
    expect(planner.get_by_label("STR bonus")).to_have_value("4")
    press(planner, "Old Tom 31 HP")
    expect(planner.get_by_label("Name")).to_be_hidden()
    scores = kept_plan(planner)["party"][2]["character"]["scores"]
    assert scores == {"str": 18, "dex": 17, "con": 16, "int": 15, "wis": 14, "cha": 13}


def test_the_page_is_in_the_browsers_language_with_english_for_what_that_lacks(browser, service):
    manifest = {"styles": [], "languages": [{"lang": lang, "path": f"lang/{lang}.json"} for lang in ("en", "fr")]}
    with browser.new_context(locale="fr-CA") as context:
        context.route("**/modules/piton/module.json", lambda route: route.fulfill(json=manifest))
        context.route("**/lang/fr.json", lambda route: route.fulfill(json={"PITON": {"Planner": {"Who": "Qui"}}}))
        page, sent = context.new_page(), []
        page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text))))
        page.goto(service.link)
        expect(page.get_by_role("columnheader", name="Qui").first).to_be_visible()
        expect(page.get_by_text("All the numbers").first).to_be_visible()
        assert sent[0]["params"]["language"] == "fr"
