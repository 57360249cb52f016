"""The self-test under a table's own settings, and with no service."""

import time

from playwright.sync_api import expect

from tests.browser.test_self_test import documents, results, start
from tests.naming import named

pytestmark = named("self-test-settings")


def test_it_passes_with_table_dice_asked_falls_private_rolls_and_a_paused_game(table):
    t = table(seats=["gm"], settings={"piton.tableDice": True, "piton.falls": "ask"})
    t.gm.set_roll_mode("self")
    t.gm.pause()
    start(t.gm)
    assert {check: text for check, (_, text) in results(t.gm).items() if check != "systemFalling"} == {}
    assert t.gm.run("game.paused")
    expect(t.gm.locator("[data-check=paused]")).to_contain_text("Foundry stops")


def test_a_service_that_stops_midway_is_named_at_once(table, private_service):
    service = private_service()
    t = table(seats=["gm"], service=service, engine=False)
    before = documents(t)
    with t.at_once():
        start(t.gm)
        t.page.wait_for_function("controls.world.store.messages.length")
        service.kill()
        began = time.monotonic()
        failed = [text for mark, text in results(t.gm).values() if mark == "failed"]
    assert time.monotonic() - began < 12
    assert len(failed) == 1
    assert "cannot reach the Piton service" in failed[0]
    assert documents(t) == before
    t.gm.press("Run it again")
    assert "cannot reach the Piton service" in t.gm.notifications[-1]
