"""The self-test passes on the stand-in, fails where an assumption is broken, and leaves nothing behind."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import token

RUN_MS = 180_000
NO_LEVELS = {"levels", "surfaces"}


def start(seat):
    seat.click(seat.locator(".piton-badge"))
    seat.press("Self-test")
    seat.press("Run the self-test")


def results(seat):
    """The checks that did not pass, as (mark, text) by id."""
    expect(seat.buttons("Copy the report")).to_be_visible(timeout=RUN_MS)
    read = "(rows) => rows.map(({ dataset, innerText }) => [dataset.check, dataset.mark, innerText])"
    rows = seat.locator("[data-check]").evaluate_all(read)
    assert rows[-1][:2] == ["tidy", "passed"]
    return {check: (mark, text) for check, mark, text in rows if mark != "passed"}


def documents(t):
    world = t.world
    return {kind: world[kind] for kind in ("scenes", "actors", "messages", "combats")}


@pytest.mark.parametrize(
    ("world", "skipped"),
    [
        ({"version": 13}, NO_LEVELS | {"systemFalling"}),
        ({"version": 14}, {"systemFalling"}),
        ({"system": "dnd5e6"}, set()),
        (
            {"system": "bare", "settings": {"piton.falls": "off", "piton.rules": "progress", "piton.tableDice": True}},
            {"systemFalling", "damage", "pit", "lowering", "gameRolls"},
        ),
        ({"paired": ()}, {"systemFalling"}),
    ],
    ids=["v13", "v14", "dnd5e6", "other-settings", "built-in"],
)
def test_it_passes_and_leaves_the_world_as_it_was(table, world, skipped):
    t = table(tokens=[token("Ada", (2, 2))], **world)
    t.gm.run("void ChatMessage.create({content: 'The door creaks.'})")
    before = documents(t)
    start(t.gm)
    found = results(t.gm)
    assert {check: mark for check, (mark, _) in found.items()} == dict.fromkeys(skipped, "skipped"), found
    assert documents(t) == before
    assert t.gm.run("canvas.scene.name") == "Main"
    expect(t.gm.dialogs).to_have_count(2)
    assert t.gm.notifications == []


def test_a_broken_assumption_fails_its_own_check_and_is_in_the_report(table, service):
    t = table(seats=["gm"], version=13)
    before = documents(t)
    t.gm.run("""() => {
      canvas.tokens.undoHistory = () => canvas.scene.tokens.contents[0].update({ x: 0 });
      Hooks.on("preUpdateActor", (actor, update) => !(actor.isToken && update.system));
      Hooks.on("preCreateChatMessage", (message) => message.updateSource({ whisper: [game.user.id] }));
      canvas.effects.getDarknessLevel = () => 0.25;
      navigator.clipboard.writeText = async (text) => { window.copied = text; };
    }""")
    start(t.gm)
    failed = {check: text for check, (mark, text) in results(t.gm).items() if mark == "failed"}
    assert failed.keys() == {"undo", "damage", "card", "light"}, failed
    assert 'Expected "undo", but saw "api"' in failed["undo"]
    assert documents(t) == before
    t.gm.press("Copy the report")
    report = t.gm.run("window.copied")
    for line in ("Foundry 13.350; dnd5e", "4 failed", "Failed: Ctrl+Z is reported as an undo.", "- Dice So Nice"):
        assert line in report
    assert service.key not in report


def test_a_scene_is_removed_when_the_actor_cannot_be_made(table):
    t = table(seats=["gm"])
    before = documents(t)
    t.gm.run("void Hooks.on('preCreateActor', () => false)")
    start(t.gm)
    assert results(t.gm).keys() == {"stage"}
    assert documents(t) == before


def test_a_run_cut_short_by_a_reload_is_cleared_up_at_the_next_start(table):
    t = table(seats=["gm"])
    before = documents(t)
    start(t.gm)
    t.page.wait_for_function("controls.world.store.messages.length", timeout=RUN_MS)
    t.gm.close()
    assert documents(t) != before
    t.gm.reload()
    t.page.wait_for_function("controls.world.store.scenes.length === 2", timeout=RUN_MS)
    t.quiet()
    assert documents(t) == before


def test_a_tab_that_cannot_judge_says_so_and_makes_nothing(table):
    t = table(seats=["gm"], paired=(), engine=False)
    before = documents(t)
    start(t.gm)
    assert "connection link" in t.gm.notifications[-1]
    t.join("gm2")
    t.gm.press("Run the self-test")
    assert "referee" in t.gm.notifications[-1]
    assert documents(t) == before
