"""Piton beside Foundry's light, keys, windows, scenes, effects and permissions, and dnd5e's own falling."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import light, region, token
from tests.naming import named

CLIFF = region("Cliff", (5, 0, 1, 10), "piton.climb", bottom=0, top=60)
VISION = {"tokenVision": True}


def open_dialog(t):
    t.alice.press("Climb", t.alice.hud("Ada"))
    return t.alice.dialog


def systems_falling_is_off(t):
    return t.gm.run("game.settings.get('dnd5e', 'disableFalling')")


@named("unlit-cave")
@pytest.mark.parametrize(
    ("scene", "lights", "referee_views", "dark"),
    [
        (VISION, [], "Main", True),
        (VISION, [], "Elsewhere", True),
        (VISION, [light((3, 2), 20)], "Main", False),
        (VISION, [light((3, 2), 20)], "Elsewhere", False),
        (VISION | {"environment.globalLight.enabled": True}, [], "Main", False),
        ({}, [light((3, 2), 20), light((4, 2), 10, darkness=True)], "Main", True),
    ],
    ids=["unlit", "unlit-unviewed", "torch", "torch-unviewed", "daylight", "magical-darkness"],
)
def test_it_is_dark_where_no_light_reaches(table, scene, lights, referee_views, dark):
    t = table(tokens=[token("Ada", (4, 2))], regions=[CLIFF], scene=scene, lights=lights)
    t.gm.view(referee_views)
    assert ("-1 darkness (" in open_dialog(t).text_content()) is dark


@named("keys-in-windows")
def test_tab_and_space_work_a_windows_controls(table):
    t = table(seats=["gm"], tokens=[token("Ada", (4, 2)), token("Bo", (4, 4))], regions=[CLIFF])
    t.gm.press("Climb", t.gm.hud("Ada"))
    controls = t.gm.dialog.locator(".window-content :is(button, summary):visible")
    assert controls.count() > 2
    for control in controls.all():
        control.press("Tab")
        assert t.gm.run("canvas.tokens.controlled.map(({name}) => name)") == ["Ada"]
    t.dice(1)
    t.gm.buttons("Half").press("Space")
    t.quiet()
    assert (t.gm.run("game.paused"), t.position("Ada")) == (False, (6, 2, 60))


@named("detached-chat")
def test_a_card_in_a_detached_chat_loses_its_stale_buttons(table):
    t = table(tokens=[token("Ada", (2, 2, 20), hp=99)])
    t.alice.set_elevation("Ada", 0)
    t.alice.ctrl_z()
    undo = t.gm.buttons("Undo", t.gm.detach_chat())
    expect(undo).to_have_count(2)
    t.gm.click(undo.first)
    expect(undo).to_have_count(0, timeout=2000)


@named("sample-goes-live")
def test_the_sample_is_not_activated_in_a_world_with_no_active_scene(table):
    t = table(scene={"active": False}, settings={"piton.welcomed": False})
    t.gm.press("Create the sample scene")
    assert [scene["active"] for scene in t.world["scenes"]] == [False] * 3
    assert (t.gm.run("canvas.ready"), t.alice.run("canvas.ready")) == (True, False)


@named("sample-goes-live")
def test_no_field_of_a_region_is_a_long_slider(table):
    t = table(seats=["gm"], regions=[CLIFF])
    longest = """Math.max(...Object.values(CONFIG.RegionBehavior.dataModels)
      .flatMap(({schema}) => Object.values(schema.fields))
      .map(({range}) => (range ? (range.max - range.min) / range.step : 0)))"""
    assert t.gm.run(longest) <= 100
    refusal = t.gm.run("region('Cliff').behaviors.contents[0].update({system: {base: 5000}}).catch(String)")
    assert "base" in refusal


@named("numeric-effect")
def test_a_flier_whose_speed_is_an_effects_number_falls_when_knocked_prone(table):
    change = {"key": "system.attributes.movement.fly", "type": "upgrade", "value": "60"}
    t = table(tokens=[token("Ada", (2, 2, 20), effects=[{"name": "Fly", "system": {"changes": [change]}}])])
    assert t.actor("Ada")["effects"][0]["system"]["changes"][0]["value"] == 60
    t.dice(7)
    t.gm.set_status("Ada", "prone")
    assert (t.position("Ada"), t.hp("Ada")) == ((2, 2, 0), 13)


@named("two-falling-systems")
def test_dnd5es_falling_is_off_for_as_long_as_pitons_is_on(table):
    t = table(system="dnd5e6", tokens=[token("Ada", (2, 2))])
    t.gm.set_elevation("Ada", 30)
    assert (systems_falling_is_off(t), t.statuses("Ada")) == (True, set())
    t.gm.set_setting("piton.falls", "off")
    assert not systems_falling_is_off(t)
    t.gm.set_setting("piton.falls", "ask")
    assert systems_falling_is_off(t)
    t.gm.set_setting("dnd5e.disableFalling", False)
    t.gm.reload()
    assert not systems_falling_is_off(t)


@named("two-falling-systems")
@pytest.mark.parametrize("settings", [{"piton.falls": "off"}, {"dnd5e.disableFalling": False}], ids=["off", "chosen"])
def test_dnd5es_falling_stays_on_where_the_gm_wants_it(table, settings):
    assert not systems_falling_is_off(table(seats=["gm"], system="dnd5e6", settings=settings))


@named("assistant-gm")
def test_the_missing_permission_is_named_until_a_gm_who_has_it_comes(table):
    t = table(assistants=["gm"], tokens=[token("Ada", (2, 2, 20))])
    expect(t.gm.locator(".piton-badge")).to_have_text("Piton: needs a permission", timeout=2000)
    t.gm.click(t.gm.locator(".piton-badge"))
    expect(t.gm.dialog).to_contain_text("Modify Configuration Settings")
    t.alice.set_elevation("Ada", 0)
    assert "Modify Configuration Settings" in t.alice.notifications[-1]
    t.join("gm2")
    expect(t.gm.locator(".piton-badge")).to_have_text("Piton: in another tab")
    t.dice(7)
    t.gm.press("Resolve")
    assert t.hp("Ada") == 13
