"""Sheets, scenes and referees that change under somebody."""

import pytest
from playwright.sync_api import expect

from tests.browser.caves import FOOT, conditions, failing, go, obstacle
from tests.browser.climbers import fill, open_dialog
from tests.browser.harness import region, token, uid
from tests.browser.mishaps import TAKEOVER_SECONDS, referee, state
from tests.browser.test_catching_up import ABROAD, activate
from tests.browser.test_progress import GIANT, on_the_giant
from tests.contracts.test_unchanged import engine_for, is_checked

FLY = {
    "name": "Fly",
    "system": {"changes": [{"key": "system.attributes.movement.fly", "type": "upgrade", "value": 60}]},
}
LOSSES = {
    "speed": ({"speeds": {"fly": 30}}, "actor.update({'system.attributes.movement.fly': 0})"),
    "effect-deleted": ({"effects": [FLY]}, "actor.effects.contents[0].delete()"),
    "effect-disabled": ({"effects": [FLY]}, "actor.effects.contents[0].update({disabled: true})"),
}


@pytest.mark.parametrize("took_off", [False, True])
@pytest.mark.parametrize("loss", LOSSES)
def test_a_flier_that_loses_its_speed_falls(table, loss, took_off):
    sheet, change = LOSSES[loss]
    t = table(tokens=[token("Ada", (2, 2, 0 if took_off else 20), **sheet)])
    if took_off:
        t.alice.set_elevation("Ada", 20)
    t.dice(7, 7)
    t.alice.run(f"void token('Ada').{change}")
    t.skip(1)
    assert (t.position("Ada"), t.hp("Ada")) == ((2, 2, 0), 13)


def test_other_changes_to_a_sheet_drop_nobody(table):
    flier, raised = token("Ada", (2, 2, 20), speeds={"fly": 30}), token("Bo", (4, 2, 20))
    top = token("Cy", (9, 2, 30), speeds={"fly": 30})
    t = table(tokens=[flier, raised, top], regions=[region("Hill", (8, 0, 4, 4), "piton.ground")])
    for name, speed in (("Ada", "walk"), ("Bo", "walk"), ("Cy", "fly")):
        t.gm.run(f"void token('{name}').actor.update({{'system.attributes.movement.{speed}': 0}})")
    t.skip(1)
    assert ([t.position(name)[2] for name in ("Ada", "Bo", "Cy")], t.messages) == ([20, 20, 30], [])


def test_the_gm_is_asked_when_only_a_flying_icon_goes(table):
    t = table(tokens=[token("Ada", (2, 2, 20))])
    t.gm.set_status("Ada", "flying")
    t.skip(1)
    t.gm.set_status("Ada", "flying", False)
    t.skip(1)
    t.dice(7)
    t.gm.press("Fall", t.gm.card)
    assert (t.position("Ada")[2], t.hp("Ada")) == (0, 13)


def test_clearing_out_an_old_scene_hurts_nobody(table):
    t = on_the_giant(table)
    t.gm.run(ABROAD)
    activate(t, "Elsewhere")
    t.gm.run("void game.scenes.getName('Main').tokens.getName('Giant').delete()")
    assert (t.position("Main/Ada")[2], t.hp("Main/Ada"), state(t)["questions"]) == (0, 20, {})


def test_redrawing_an_old_scene_asks_nothing(table):
    t = table(tokens=[token("Ada", (2, 2, 30))], regions=[region("Hill", (0, 0, 4, 4), "piton.ground")])
    t.gm.run(ABROAD)
    activate(t, "Elsewhere")
    t.gm.run("void game.scenes.getName('Main').regions.getName('Hill').delete()")
    t.skip(1)
    assert (t.position("Main/Ada")[2], t.hp("Main/Ada"), t.messages) == (0, 20, [])


def test_a_duplicated_scene_has_none_of_the_open_questions(table):
    t = table(tokens=[token("Ada", FOOT, scores=failing("dex"), hp=200)], regions=[obstacle("overhang")])
    go(t, "creep", 6, 10)
    t.gm.duplicate_scene("Copy")
    asked = """async (name) => {
      const { stateOf } = await import("/modules/piton/scripts/ledger/store.mjs");
      return Object.keys(stateOf(game.scenes.getName(name)).questions).length;
    }"""
    assert [t.gm.run(asked, name) for name in ("Main", "Copy")] == [1, 0]


def test_a_climb_on_a_creature_out_of_sight_can_be_approved(table):
    t = table(tokens=[token("Ada", (4, 2), data={"sight": {"enabled": False}}), GIANT], scene={"tokenVision": True})
    t.alice.target("Giant")
    open_dialog(t.alice, "Ada")
    fill(t.alice, "Motion", "2")
    t.alice.press("One check")
    t.dice(20, 1, 1, 1)
    t.gm.press("Approve")
    assert t.position("Ada")[2] > 0


@pytest.mark.parametrize(("squares", "on_top"), [(1, "Bo"), (2, "Ada")])
def test_a_passenger_never_hides_its_carrier_nor_is_hidden_if_smaller(table, squares, on_top):
    ada = token("Ada", (1, 2), data={"sort": 5 if squares == 1 else 0})
    t = table(tokens=[ada, token("Bo", (2, 2), squares=squares, data={"sort": 3}), token("Cy", (2, 1))])
    t.alice.target("Bo")
    t.alice.press("Ride Bo", open_dialog(t.alice, "Ada"))
    assert max(("Ada", "Bo"), key=lambda name: t.token(name)["sort"]) == on_top
    t.alice.key("Escape")
    expect(t.alice.buttons("Help Ada", open_dialog(t.alice, "Cy"))).to_have_count(0)


def test_lasting_harm_that_arrives_after_a_takeover_overwrites_nothing(table):
    climbers = [token(name, (4, row), scores=failing("str"), hp=200) for name, row in (("Ada", 2), ("Bo", 4))]
    t = table(tokens=climbers, regions=[obstacle("ceiling")], seats=("gm", "gm2", "alice"))
    hold = """() => {
      const set = game.settings.set.bind(game.settings);
      game.settings.set = (module, key, value) => {
        if (key !== "harm") return set(module, key, value);
        window.late = () => set(module, key, value);
        window.frameElement.seat.tab.freeze();
        return new Promise(() => {});
      };
    }"""
    t.gm.run(hold)
    t.seed(1)
    for name in ("Ada", "Bo"):
        t.dice(6, 10)
        t.alice.click(open_dialog(t.alice, name).locator("[data-kind=go][data-option=creep]"))
        t.skip(TAKEOVER_SECONDS)
    assert referee(t) is t.gm2
    t.gm.thaw()
    t.gm.run("void window.late()")
    t.skip(1)
    assert [conditions(t, name) for name in ("Ada", "Bo")] == [["broken-limb"]] * 2
    assert all(uid(name) in str(t.world["settings"]) for name in ("Ada", "Bo"))


def test_a_press_in_a_world_that_has_not_changed_is_not_checked_twice(table):
    t = table(tokens=[token("Ada", FOOT), token("Bo", (4, 3))], regions=[obstacle("wall")])
    go(t, "creep", 1)
    press = t.calls("act")[-1]["params"]
    assert press["action"]["digest"]
    assert not is_checked(engine_for(**t.calls("hello")[-1]["params"]), press)
