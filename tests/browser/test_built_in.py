"""The built-in engine: when it is chosen, which tabs run it, and what happens when it cannot run."""

import signal
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import launch
from tests.browser.engines import serving
from tests.browser.harness import Table, region, token
from tests.browser.mishaps import TAKEOVER_SECONDS, referee, rolls
from tests.browser.test_connection import badge, opened, shows

PIT = region("Pit", (4, 1, 2, 3), "piton.drop", depth=20)
SPOIL = """async () => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open("piton-engine"));
  const store = () => database.transaction("snapshot", "readwrite").objectStore("snapshot");
  const [key] = await done(store().getAllKeys());
  const snapshot = await done(store().get(key));
  await done(store().put(snapshot.slice(0, 1000), key));
}"""


def by_the_pit(table, **options):
    return table(tokens=[token("Ada", (3, 2)), token("Bo", (3, 3))], regions=[PIT], **options)


def fall(t, name, roll):
    t.dice(roll)
    t.alice.drag(name, (4, t.position(name)[1]))


@pytest.mark.quick
def test_with_no_link_the_referee_alone_runs_it(table):
    t = by_the_pit(table, paired=(), seats=["gm", "gm2", "alice"])
    expect(badge(t.gm)).to_have_text("Piton: built-in engine")
    expect(badge(t.gm2)).to_have_text("Piton: in another tab")
    fall(t, "Ada", 7)
    assert (t.hp("Ada"), t.position("Ada"), t.workers) == (13, (4, 2, -20), ["gm"])
    t.gm.close()
    fall(t, "Bo", 5)
    assert (t.hp("Bo"), t.workers, t.alice.notifications) == (15, ["gm", "gm2"], [])


def test_a_tab_that_is_reloaded_does_not_take_its_former_self_for_another(table):
    t = table(seats=["gm"], paired=())
    with t.at_once():
        t.gm.reload()
        assert t.gm.locator(".piton-badge").inner_text() == "Piton: starting"
    expect(t.gm.locator(".piton-badge")).to_have_text("Piton: built-in engine")
    expect(t.join("gm/2", paired=False).locator(".piton-badge")).to_have_text("Piton: in another tab")


def test_a_tab_whose_service_is_fine_fetches_none_of_it(table):
    t = by_the_pit(table, seats=[])
    asked = []
    t.page.on("request", lambda request: asked.append(request.url))
    for seat in ("gm", "alice"):
        t.join(seat)
    t.skip(30)
    fall(t, "Ada", 7)
    assert (t.hp("Ada"), t.workers) == (13, [])
    assert asked
    assert [url for url in asked if "/piton/engine/" in url] == []


def test_an_action_made_while_it_starts_waits_for_it(table):
    t = by_the_pit(table, seats=["alice"])
    held = []
    t.page.route("**/engine/piton.bin*", lambda route: held.append(route))
    with t.at_once():
        t.join("gm", paired=False)
        expect(badge(t.gm)).to_have_text("Piton: starting")
        t.skip(0, await_service=False)
        fall(t, "Ada", 7)
        t.skip(60, await_service=False)
        assert (t.hp("Ada"), t.messages) == (20, [])
        while not held:
            t.page.wait_for_timeout(50)
        held[0].continue_()
    assert (t.hp("Ada"), len(t.messages), t.alice.notifications) == (13, 1, [])


def test_it_takes_over_an_action_in_hand_hands_back_and_is_let_go(table, private_service):
    t = by_the_pit(table, service=private_service())
    t.service.process.send_signal(signal.SIGSTOP)
    with t.at_once():
        fall(t, "Ada", 7)
        t.skip(0, await_service=False)
        t.service.kill()
    t.skip(1)
    assert (t.hp("Ada"), rolls(t), t.alice.notifications, t.workers) == (13, [7], [], ["gm"])
    expect(badge(t.gm)).to_have_text("Piton: built-in engine, no service")
    opened(t.gm)
    shows(t.gm, "built_in_ready", "hands back by itself")
    shows(t.gm, "down", "Nothing answers")
    t.service.start()
    expect(badge(t.gm)).to_have_text("Piton: connected")
    t.break_engine("crash")
    fall(t, "Bo", 5)
    assert (t.hp("Bo"), t.page.evaluate("controls.engineFaults")) == (15, ["crash"])
    with t.page.workers[0].expect_event("close"):
        t.skip(301)


def test_it_stands_in_for_a_service_that_refuses_or_never_answers(table, service, private_service):
    t = by_the_pit(table, paired={"gm": f"{service.url}#key=yesterdays"})
    fall(t, "Ada", 7)
    opened(t.gm)
    shows(t.gm, "wrong_key", "paste it below")
    silent = private_service()
    silent.process.send_signal(signal.SIGSTOP)
    with t.at_once():
        t.gm.set_setting("piton.link", silent.link)
        t.gm.reload()
        expect(badge(t.gm)).to_have_text("Piton: built-in engine, no service")
        t.skip(TAKEOVER_SECONDS, await_service=False)
        fall(t, "Bo", 5)
        expect(t.alice.cards).to_have_count(2)
        silent.kill()
    assert (t.hp("Ada"), t.hp("Bo"), t.alice.notifications) == (13, 15, [])


def test_a_tab_with_the_service_takes_over_from_one_without(table):
    t = by_the_pit(table, paired=())
    t.join("gm2")
    assert referee(t) is t.gm2
    expect(badge(t.gm)).to_have_text("Piton: in another tab")


@pytest.mark.parametrize("fault", ["crash", "hang"])
def test_a_worker_that_is_lost_is_replaced_and_asked_again(table, fault):
    t = by_the_pit(table, paired=())
    t.break_engine(fault)
    with t.at_once():
        fall(t, "Ada", 7)
        t.skip(15.1 if fault == "hang" else 0, await_service=False)
    assert (t.hp("Ada"), rolls(t), t.workers, t.alice.notifications) == (13, [7], ["gm", "gm"], [])


def test_an_action_that_crashes_it_every_time_leaves_a_card(table):
    t = by_the_pit(table, paired=())
    t.break_engine("crash", "crash", "crash")
    fall(t, "Ada", 7)
    assert (t.hp("Ada"), "stopped each time" in t.alice.notifications[-1]) == (20, True)
    t.gm.press("Resolve")
    assert t.hp("Ada") == 13


def test_a_spoilt_snapshot_is_replaced(table):
    t = by_the_pit(table, paired=())
    t.page.evaluate(SPOIL)
    t.gm.reload()
    t.skip(TAKEOVER_SECONDS)
    fall(t, "Ada", 7)
    assert (t.hp("Ada"), t.workers, t.gm.notifications) == (13, ["gm"] * 3, [])


def test_a_browser_that_cannot_run_it_is_told_why_and_another_gm_steps_in(table, service):
    t = by_the_pit(table, seats=["alice"])
    t.page.add_init_script("if (window.name === 'gm') delete window.WebAssembly;")
    t.join("gm", paired=False)
    expect(badge(t.gm)).to_have_text("Piton: cannot start")
    opened(t.gm)
    shows(t.gm, "built_in_unsupported", "WebAssembly")
    shows(t.gm, "unpaired", "piton serve")
    t.join("gm2", paired=False)
    fall(t, "Ada", 7)
    assert (referee(t), t.hp("Ada"), t.workers) == (t.gm2, 13, ["gm2"])


def test_a_module_without_it_says_so(table):
    t = table(seats=["gm"], paired=(), engine=False)
    opened(t.gm)
    shows(t.gm, "built_in_missing", "needs the Piton service")
    shows(t.gm, "unpaired", "piton serve")


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "pydantic_core.wasm"])
def test_a_file_that_does_not_arrive_is_named_and_asked_for_again(table, name):
    t = by_the_pit(table, seats=[])
    t.page.route(f"**/engine/{name}*", lambda route: route.fulfill(status=404))
    opened(t.join("gm", paired=False))
    shows(t.gm, "built_in_failed", name)
    assert all("404" in error for error in t.take_errors())
    t.page.unroute_all()
    expect(badge(t.gm)).to_have_text("Piton: built-in engine")
    assert all("404" in error for error in t.take_errors())


@pytest.fixture(scope="module")
def hosted_browser(browser):
    """To it, every name in .test is this computer, and no other name exists."""
    rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND"
    with closing(launch(SimpleNamespace(chromium=browser.browser_type), rules, "--no-proxy-server")) as launched:
        yield launched


@pytest.mark.parametrize(
    ("page_host", "files_host", "prefix"),
    [("foundry.test", "foundry.test", "games/ours/"), ("foundry.test", "assets.test", "")],
    ids=["route-prefix", "second-origin"],
)
def test_on_a_plain_http_host_it_fetches_only_from_the_modules_folder(hosted_browser, page_host, files_host, prefix):
    with serving(prefix=prefix) as url, hosted_browser.new_page() as page:
        home, files = url.replace("127.0.0.1", page_host), url.replace("127.0.0.1", files_host)
        asked = set()
        page.on("request", lambda request: asked.add(request.url.partition("?")[0]))
        t = by_the_pit(partial(Table, page, SimpleNamespace(url=home)), paired=(), files=files)
        fall(t, "Ada", 7)
        assert (t.hp("Ada"), t.gm.run("isSecureContext")) == (13, False)
        assert f"{files}modules/piton/engine/pyodide.asm.wasm" in asked
        allowed = (f"{files}modules/piton/", f"{home}modules/piton/icons/", f"{home}practice/", "blob:")
        assert [url for url in asked if not url.startswith(allowed)] == []
        t.verify()
