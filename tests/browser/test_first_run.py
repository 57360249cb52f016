"""From a new world to a working pit, by the first-run window alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import actor, token, uid
from tests.profiles import actors

NEW = {"piton.welcomed": False}


def setting(seat, key):
    return seat.run("(key) => game.settings.get(...key.split('.'))", key)


@pytest.mark.parametrize("version", [13, 14])
@pytest.mark.quick
def test_a_new_world_gets_from_nothing_to_a_working_pit(table, version):
    t = table(version=version, settings=NEW, paired=(), actors=[actor("Ada")])
    window = t.gm.locator("#piton-welcome")
    expect(t.gm.locator(".piton-badge")).to_have_text("Piton: built-in engine")
    expect(window.get_by_role("heading", level=3)).to_have_text(["Choose the climbing rules", "Try it out"])
    expect(window.get_by_role("radiogroup")).to_have_count(1)
    expect(window.get_by_label("Connection link")).to_be_hidden()
    expect(t.alice.dialogs).to_have_count(0)
    t.gm.press("Create the sample scene")
    expect(t.gm.locator("#map > img")).to_have_js_property("naturalWidth", 2000)
    assert t.alice.run("canvas.scene.name") == "Main"
    t.gm.press("Done")
    ada = {"name": "Ada", "actorId": uid("Ada"), "actorLink": True, "x": 300, "y": 400}
    t.gm.run("(ada) => void canvas.scene.createEmbeddedDocuments('Token', [ada])", ada)
    t.dice(7)
    t.gm.drag("Ada", (8, 4))
    assert (t.position("Ada"), t.hp("Ada")) == ((5, 4, -20), 13)
    expect(t.gm.locator(".token .portrait")).to_be_visible()
    t.gm.teleport("Ada", (1, 1))
    expect(t.gm.locator(".token .portrait")).to_be_hidden()


@pytest.mark.parametrize("engine", [True, False])
def test_pairing_is_folded_away_unless_there_is_no_built_in_engine(table, service, engine):
    t = table(seats=["gm"], settings=NEW, paired=(), engine=engine)
    window = t.gm.locator("#piton-welcome")
    if engine:
        t.gm.click(window.get_by_text("Use the Piton service (optional)"))
    else:
        expect(window.get_by_role("heading", level=3).first).to_have_text("Connect to the service")
        expect(window).to_contain_text("has no built-in engine")
    window.get_by_label("Connection link").fill(service.link)
    t.gm.press("Connect")
    expect(window.locator('[data-cause="connected"]')).to_be_visible()


def test_it_shows_until_it_is_closed_and_can_be_opened_again(table):
    t = table(seats=["gm"], settings=NEW)
    window = t.gm.locator("#piton-welcome")
    t.gm.reload()
    expect(window).to_be_visible()
    t.gm.press("Create the sample scene")
    expect(t.gm.buttons("View the sample scene")).to_be_visible()
    t.gm.press("Close")
    fetched = []
    t.page.on("request", lambda request: fetched.append(request.url))
    t.gm.reload()
    expect(window).to_have_count(0)
    assert any("setup/connection-window" in url for url in fetched)
    assert not [url for url in fetched if "welcome" in url or re.search("self-test/(?!lazy)", url)]
    t.gm.click(t.gm.locator("#toolbar").get_by_role("button", name="Settings"))
    t.gm.press("Set-up guide")
    t.gm.press("View the sample scene")
    assert t.gm.run("[game.scenes.size, canvas.scene.name]") == [3, "Piton: cliff, pit and cave"]


def test_the_choices_are_the_worlds_settings(table):
    t = table(settings=NEW)
    window = t.gm.locator("#piton-welcome")
    expect(window.get_by_role("radio", name="In-six")).to_be_checked()
    t.gm.click(window.get_by_text("Who deals with falls"))
    expect(window.get_by_role("checkbox")).to_have_count(0)
    t.gm.click(window.get_by_role("radio", name="Progress"))
    t.gm.click(window.get_by_role("radio", name="Ask the GM first"))
    assert [setting(t.alice, "piton.rules"), setting(t.alice, "piton.falls")] == ["progress", "ask"]
    t.gm.set_setting("piton.falls", "system")
    expect(window.get_by_role("radio", name="unless the game system")).to_be_checked()
    t.gm.run("game.settings.set('piton', 'reading', {...game.settings.get('piton', 'reading'), own_falls: true})")
    expect(window).to_contain_text("deals fall damage by itself")


@pytest.mark.parametrize(("system", "fall"), [("dnd5e", "4d6"), ("pf2e", "20")])
def test_one_click_brings_the_games_rules_and_its_falls_and_loses_no_house_rule(table, system, fall):
    own = {"format": 1, "overlay": {"falling": {"step": 20}, "in_six": {"earshot": 60}}}
    hero = {"dnd5e": actor("Ada", hp=90), "pf2e": actor("Ada") | actors.pf2e()}[system]
    settings = NEW | {"piton.house": own}
    t = table(seats=["gm"], system=system, paired=(), settings=settings, tokens=[token("Ada", (2, 2), of=hero)])
    window = t.gm.locator("#piton-welcome")
    expect(window.get_by_role("radio", name="In-six")).to_be_checked()
    t.gm.click(window.get_by_role("radio", name="This game's own rules"))
    expect(window).to_contain_text("Your house rules for falling have made way")
    assert setting(t.gm, "piton.rules") == "skill"
    assert setting(t.gm, "piton.house")["overlay"] == {"in_six": {"earshot": 60}}
    fallen = "game.modules.get('piton').api.fall(token('Ada'), 40).then(({results}) => results[0].formula)"
    assert t.gm.run(fallen) == fall
    t.gm.set_setting("piton.rules", "progress")
    expect(window.get_by_role("radio", name="Progress")).to_be_checked()
    assert (setting(t.gm, "piton.house"), setting(t.gm, "piton.madeWay")) == (own, None)


def choose_in_settings(seat, rules):
    seat.click(seat.locator("#toolbar").get_by_role("button", name="Settings"))
    seat.dialog.get_by_label("Climbing rules").select_option(rules)
    seat.press("Save")


@pytest.mark.parametrize("chooser", ["gm", "gm2"])
def test_the_list_of_settings_chooses_the_games_rules_as_the_guide_does(table, chooser):
    own = {"format": 1, "overlay": {"falling": {"step": 20}, "in_six": {"earshot": 60}}}
    t = table(seats=["gm", "gm2"], settings={"piton.house": own}, tokens=[token("Ada", (2, 2), hp=90)])
    fallen = "game.modules.get('piton').api.fall(token('Ada'), 40).then(({results}) => results[0].formula)"
    for _ in range(2):
        choose_in_settings(t[chooser], "skill")
        assert setting(t.gm, "piton.house")["overlay"] == {"in_six": {"earshot": 60}}
        assert t.gm.run(fallen) == "4d6"
        choose_in_settings(t[chooser], "in-six")
        assert (setting(t.gm, "piton.house"), setting(t.gm, "piton.madeWay")) == (own, None)


def test_another_games_preset_does_not_make_way(table):
    t = table(seats=["gm"], tokens=[token("Ada", (2, 2), hp=90)])
    t.gm.click(t.gm.locator("#toolbar").get_by_role("button", name="Settings"))
    t.gm.press("Edit house rules")
    t.gm.click(t.gm.dialog.get_by_text("Presets and files"))
    t.gm.press("Use")
    assert (setting(t.gm, "piton.rules"), setting(t.gm, "piton.madeWay")) == ("skill", None)
    assert setting(t.gm, "piton.house")["overlay"]["skill"]["game"] == "pf2e"


def test_an_unknown_game_system_gets_a_step_for_its_sheets(table):
    ada = token("Ada", (2, 2), system={"hp": {"value": 12, "max": 12}})
    t = table(seats=["gm"], system="bare", settings=NEW, tokens=[ada])
    window = t.gm.locator("#piton-welcome")
    expect(window.get_by_text("you must apply damage by hand")).to_be_visible()
    t.gm.press("Map sheet fields")
    t.gm.press("Save")
    expect(window.get_by_text("applies damage by itself")).to_be_visible()


def test_a_game_with_no_preset_is_offered_pitons_rules_alone(table):
    t = table(seats=["gm"], system="ose", settings=NEW)
    expect(t.gm.locator("#piton-welcome").get_by_role("radio")).to_have_count(2)


def test_with_no_engine_a_choice_that_needs_one_is_taken_back(table):
    house = {"piton.house": {"overlay": {"falling": {"step": 20}}}}
    t = table(seats=["gm"], paired=(), engine=False, settings=NEW | house)
    t.gm.click(t.gm.dialog.get_by_role("radio", name="This game's own rules"))
    expect(t.gm.dialog.get_by_role("radio", name="In-six")).to_be_checked()
    assert (setting(t.gm, "piton.rules"), len(t.gm.notifications)) == ("in-six", 1)
    choose_in_settings(t.gm, "skill")
    assert (setting(t.gm, "piton.rules"), len(t.gm.notifications)) == ("in-six", 2)


def test_dnd5e_6s_own_falling_starts_off_and_can_be_switched_on(table):
    t = table(seats=["gm"], system="dnd5e6", settings=NEW)
    t.gm.click(t.gm.dialog.get_by_text("Who deals with falls"))
    box = t.gm.locator("#piton-welcome").get_by_label("Switch off dnd5e's own falling")
    expect(box).to_be_checked()
    assert setting(t.gm, "dnd5e.disableFalling") is True
    t.gm.click(box)
    assert setting(t.gm, "dnd5e.disableFalling") is False
