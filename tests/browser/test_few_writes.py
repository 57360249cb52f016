"""An action takes few trips to Foundry's server, however many are in it, and is as safe for that."""

import json
from itertools import count

from playwright.sync_api import expect

from tests.browser.caves import FOOT, obstacle, open_dialog
from tests.browser.harness import region, token
from tests.browser.mishaps import TAKEOVER_SECONDS, decide, ledger, referee

PIT = region("Pit", (4, 0, 2, 8), "piton.drop", depth=20)
NAMES = [f"Hero {n}" for n in range(8)]
PATCHES = """async (pairs) => {
  const { difference, patched } = await import(new URL("modules/piton/scripts/ledger/patches.mjs", document.baseURI));
  return pairs.map(([old, now]) => patched(old, JSON.parse(JSON.stringify(difference(old, now) ?? {}))));
}"""


def by_the_pit(table, **options):
    return table(tokens=[token(name, (3, row), hp=50) for row, name in enumerate(NAMES)], regions=[PIT], **options)


def fall_in(t, names):
    t.dice(*[7] * 3 * len(names))
    t.alice.drag(names, (4, t.position(names[0])[1]))


def written(t, flag):
    """Each text that has been put under one of the scene's flags."""
    flags = [write["entries"][0]["flags"]["piton"] for write in t.writes if write["type"] == "Scene"]
    return [text for one in flags for slot, text in one.get(flag, {}).items() if slot != "format" and text]


def test_a_party_is_hurt_all_at_once_on_one_call_and_its_entry_is_written_once(table):
    t = by_the_pit(table)
    t.clear_log()
    fall_in(t, NAMES)
    assert {t.hp(name) for name in NAMES} == {43}
    assert len({write["depth"] for write in t.writes if write["type"] == "Actor"}) == 1
    assert {call["params"]["action"]["kind"] for call in t.calls("act")} == {"moved"}
    [entry] = written(t, "ledger")
    assert max(map(len, written(t, "progress"))) < len(entry) / 4
    t.gm.reload()
    t.skip(TAKEOVER_SECONDS)
    t.gm.press("Undo")
    assert {(t.hp(name), t.position(name)[2]) for name in NAMES} == {(50, 0)}


def test_the_referee_reloads_between_each_two_writes_of_a_partys_fall(table):
    t, names = by_the_pit(table), NAMES[:2]
    for nth in count(1):
        t.gm.crash_at_write(nth, after=True, pulses=False)
        fall_in(t, names)
        if t.gm.disarm():
            break
        t.skip(TAKEOVER_SECONDS)
        decide(t, t.gm)
        assert (nth, [(t.hp(name), t.position(name)[2]) for name in names]) == (nth, [(43, -20)] * 2)
        t.gm.press("Undo")
        assert (nth, [t.hp(name) for name in names]) == (nth, [50, 50])
    assert nth > 6


def test_a_players_request_saves_the_referee_from_asking_whether_it_still_is(table):
    t = table(tokens=[token("Ada", FOOT)], regions=[obstacle("wall")])
    open_dialog(t.alice)
    t.skip(60)
    t.dice(1)
    # The clock stands still, so that a slow machine does not look like a sleep.
    now = t.gm.run("Date.now()")
    for seat in t.seats.values():
        seat.run("(now) => { Date.now = () => now; }", now)
    t.clear_log()
    t.alice.press("Creep")
    first = {kind: next(one["depth"] for one in t.writes if one["type"] == kind) for kind in ("ChatMessage", "Token")}
    assert (first, t.position("Ada")[2]) == ({"ChatMessage": 2, "Token": 2}, 60)


def test_a_request_that_waited_for_a_sleeping_referee_does_not(table):
    t = by_the_pit(table, seats=("gm", "gm2", "alice"))
    fall_in(t, NAMES[:1])
    t.gm.freeze()
    fall_in(t, NAMES[1:2])
    t.skip(TAKEOVER_SECONDS)
    stored = ledger(t)
    t.clear_log()
    t.gm.thaw()
    t.skip(TAKEOVER_SECONDS)
    assert [write["entries"][0]["_id"] for write in t.writes if write["seat"] == "gm"][:1] == ["piton-pulse"]
    assert (referee(t), ledger(t), t.hp(NAMES[1])) == (t.gm2, stored, 43)


def test_a_dialog_asks_once_more_for_all_that_changed_while_it_waited(table):
    t = table(tokens=[token("Ada", FOOT)], regions=[obstacle("wall")], seats=("gm", "alice"))
    creep = t.alice.buttons("Creep", open_dialog(t.alice))
    before = creep.inner_text()
    t.gm.freeze()
    t.clear_log()
    for scores in range(11, 16):
        t.alice.run("(value) => void token('Ada').actor.update({'system.abilities.cha.value': value})", scores)
    t.alice.run("void token('Ada').actor.update({'system.abilities.str.value': 18})")
    t.gm.thaw()
    asked = [one["payload"]["data"] for one in t.log if one["kind"] == "emit" and one["seat"] == "alice"]
    assert len({data["id"] for data in asked if data.get("name") == "offer"}) == 2
    expect(creep).not_to_have_text(before, use_inner_text=True)


def test_a_patch_gives_back_what_it_was_made_from(table):
    values = [{}, {"a": None}, {"a": []}, {"a": {}}, {"a": [1, {"b": 2}]}, {"a": [1, {"c": 0}, [3]]}, {"b.c": False}]
    pairs = [[old, now] for old in values for now in values]
    assert json.dumps(table(seats=["gm"]).gm.run(PATCHES, pairs)) == json.dumps([now for _, now in pairs])
