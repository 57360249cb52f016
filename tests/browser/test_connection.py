"""Pairing, the badge, and each reason for not connecting. Other origins are intercepted, so all stays on loopback.

Where the service is away, the module has no built-in engine. `test_built_in.py` has the same with one.
"""

import json
import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from piton_engine.version import PROTOCOL, VERSION
from piton_service.paths import MODULE, WEB
from tests.browser.harness import Table, token

STUB_BROWSER = """({vendor, permission}) => {
  Object.defineProperty(navigator, "vendor", {value: vendor, configurable: true});
  navigator.permissions.query = async ({name}) => {
    if (!permission || name !== "loopback-network") throw new TypeError("No such permission");
    return {state: permission};
  };
}"""


def badge(seat):
    return seat.locator(".piton-badge")


def opened(seat):
    seat.click(badge(seat))
    return seat.dialog


def paste(seat, text):
    seat.dialog.get_by_label("Connection link").fill(text)
    seat.click(seat.dialog.get_by_role("button", name="Connect", exact=True))


def shows(seat, cause, cure):
    expect(seat.dialog.locator(f"[data-cause={cause}]")).to_contain_text(cure)


def browser_is(seat, vendor="Google Inc.", permission=None):
    seat.run(STUB_BROWSER, {"vendor": vendor, "permission": permission})


@pytest.fixture
def stopped(private_service):
    """A service that is not running. To a script, one that the browser blocks looks the same."""
    service = private_service()
    service.kill()
    return service


@pytest.fixture
def hosted(context):
    """An unpaired GM's seat with the connection window open, on a page that seems to come from another address."""

    def serve(route):
        path = urlsplit(route.request.url).path.removeprefix("/without-engine")
        if path.startswith("/modules/piton/engine/"):
            return route.fulfill(status=404)
        inside = path.removeprefix("/modules/piton/")
        return route.fulfill(path=WEB / path[1:] if inside == path else MODULE / inside)

    with context.new_page() as page:

        def lay(origin):
            page.route(f"{origin}**", serve)
            seat = Table(page, SimpleNamespace(url=origin), seats=["gm"], paired=(), engine=False).gm
            opened(seat)
            return seat

        yield lay
        assert not page.page_errors()


def test_a_pasted_link_pairs_the_browser_and_the_key_goes_nowhere_else(table, service):
    t = table(paired=(), engine=False)
    logged = []
    t.page.on("console", lambda message: logged.append(message.text))
    expect(badge(t.gm)).to_have_text("Piton: not paired")
    expect(badge(t.alice)).to_have_count(0)
    opened(t.gm)
    shows(t.gm, "unpaired", "piton serve")
    paste(t.gm, service.url)
    expect(t.gm.dialog.get_by_role("alert")).to_contain_text("#key=")
    paste(t.gm, service.link)
    shows(t.gm, "connected", service.url)
    expect(badge(t.gm)).to_have_text("Piton: connected")
    expect(t.gm.dialog.get_by_label("Connection link")).to_have_value("")
    assert service.key not in json.dumps([t.world, t.log, logged, t.gm.run("document.body.innerHTML")])
    t.gm.reload()
    expect(badge(t.gm)).to_have_text("Piton: connected")
    opened(t.gm)
    t.gm.press("Forget the link")
    expect(badge(t.gm)).to_have_text("Piton: not paired")


def test_a_link_reads_the_same_however_it_was_copied(table):
    link = "http://127.0.0.1:8765/#key=a-B_1"
    read = """async (texts) => {
      const { readLink } = await import(new URL("modules/piton/scripts/engine/link.mjs", document.baseURI));
      return texts.map((text) => readLink(text));
    }"""
    same = [
        *(f"\ufeff  {link}\r\n", f'"{link}"', f"<{link}>", f"“{link}”", f"Connection link: {link}.", f"({link})"),
        *("127.0.0.1:8765#key=a-B_1", "WS://127.0.0.1:8765/ws#KEY=a-B_1", link.replace("/#", "/practice/#")),
        f"{link}&plan=%7B%7D",
    ]
    bad = ["", "a-B_1", "#key=a-B_1", "http://127.0.0.1:8765/#key=", "ftp://host/#key=a", "http://host:99999/#key=a"]
    gm = table(seats=["gm"]).gm
    clean = {"home": "http://127.0.0.1:8765/", "socket": "ws://127.0.0.1:8765/ws", "key": "a-B_1"}
    assert gm.run(read, [link, *same, *bad]) == [clean] * (1 + len(same)) + [None] * len(bad)
    assert gm.run(read, ["https://example.org/news#key=a+b%26c"]) == [
        {"home": "https://example.org/news/", "socket": "wss://example.org/news/ws", "key": "a+b&c"}
    ]


def test_a_service_that_stops_is_named_and_found_again_with_no_click(table, private_service):
    t = table(seats=["gm"], service=private_service(), engine=False)
    t.service.kill()
    expect(badge(t.gm)).to_have_text("Piton: not running")
    expect(badge(t.gm)).to_have_attribute("data-tone", "bad")
    opened(t.gm)
    shows(t.gm, "down", f"Nothing answers at {t.service.url}")
    t.service.start()
    expect(badge(t.gm)).to_have_text("Piton: connected")


def test_a_wrong_key_is_named_and_a_new_link_cures_it(table, service):
    t = table(seats=["gm"], paired={"gm": f"{service.url}#key=yesterdays"}, engine=False)
    expect(badge(t.gm)).to_have_text("Piton: wrong key")
    expect(opened(t.gm)).not_to_contain_text("yesterdays")
    shows(t.gm, "wrong_key", "paste it below")
    paste(t.gm, service.link)
    shows(t.gm, "connected", service.url)


@pytest.mark.parametrize(("ahead", "side"), [(1, "service"), (-1, "module")])
def test_a_version_mismatch_says_which_side_to_update(table, ahead, side):
    t = table(seats=[], engine=False)
    script = (MODULE / "scripts/lib/constants.mjs").read_text()
    changed = script.replace(f"PROTOCOL = {PROTOCOL};", f"PROTOCOL = {PROTOCOL + ahead};")
    t.page.route("**/lib/constants.mjs", lambda route: route.fulfill(body=changed, content_type="text/javascript"))
    opened(t.join("gm"))
    shows(t.gm, f"old_{side}", f"Update the {side}")


def test_a_world_that_the_service_refuses_is_given_its_words(table):
    t = table(seats=["gm"], settings={"piton.mapping": {"format": 1, "notes": "x" * 2**20}}, engine=False)
    opened(t.gm)
    shows(t.gm, "refused", "MiB")
    t.gm.close()
    t.page.evaluate("controls.frames.length = 0")  # That hello breaks the contract on purpose.


def test_versions_that_still_agree_connect_with_a_note(table):
    t = table(seats=["gm"])
    assert t.gm.run("game.modules.get('piton').version") == VERSION
    expect(opened(t.gm)).not_to_contain_text("Update")
    for version, side in (("0.0.9", "module"), ("10.0.0", "service")):
        t.gm.run("(version) => { game.modules.get('piton').version = version; }", version)
        opened(t.gm)
        shows(t.gm, "connected", f"Update the {side}")


def test_another_server_and_a_blocked_websocket_are_told_apart(table, service, stopped):
    t = table(seats=["gm"], paired={"gm": f"{service.url}elsewhere/#key=a"}, engine=False)
    opened(t.gm)
    shows(t.gm, "stranger", "port or path")
    health = {"json": {"name": "piton"}, "headers": {"Access-Control-Allow-Origin": "*"}}
    t.page.route(f"{stopped.url}health", lambda route: route.fulfill(**health))
    paste(t.gm, stopped.link)
    shows(t.gm, "socket", "Upgrade")
    assert all(re.search("CORS|ERR_FAILED|404", error) for error in t.take_errors())


def test_another_tab_being_the_referee_is_no_fault(table):
    t = table(seats=["gm", "gm/2", "gm2"], paired=["gm", "gm/2"], engine=False)
    expect(badge(t.gm2)).to_have_text("Piton: in another tab")
    expect(badge(t.gm2)).to_have_attribute("data-tone", "good")
    opened(t.gm2)
    shows(t.gm2, "other", "A tab of gm's serves the whole table")
    shows(t.gm2, "unpaired", "paste it below")
    opened(t["gm/2"])
    shows(t["gm/2"], "other", "takes over if that one closes")
    t.gm.close()
    t["gm/2"].close()
    expect(badge(t.gm2)).to_have_text("Piton: not paired")


def test_the_log_says_why_nothing_happened(table):
    t = table(tokens=[token("<b>Ada</b>", (2, 2, 30), speeds={"fly": 30})])
    log = opened(t.gm).get_by_label("Why nothing happened")
    expect(log).to_contain_text("the reason appears here")
    t.alice.set_elevation("<b>Ada</b>", 0)
    expect(log).to_contain_text(re.compile("<b>Ada</b>.*fl"))


def test_on_a_public_https_page_each_obstacle_has_its_own_cure(hosted, stopped):
    gm = hosted("https://foundry.test/")
    for browser, cause, cure in (
        ({"permission": "denied"}, "denied", "settings for foundry.test"),
        ({"permission": "granted"}, "down", "Start Piton"),
        ({"vendor": "Apple Computer, Inc."}, "safari", "Chrome, Edge or Firefox"),
        ({"permission": None}, "down_or_blocked", "allow foundry.test"),
    ):
        browser_is(gm, **browser)
        paste(gm, stopped.link)
        shows(gm, cause, cure)
    browser_is(gm, permission="granted")
    paste(gm, stopped.link.replace("http", "https"))
    shows(gm, "down_tls", "certificate")
    gm.run("() => { window.WebSocket = function () { throw new DOMException('Mixed content', 'SecurityError'); }; }")
    paste(gm, "http://piton.test/#key=a")
    shows(gm, "mixed", "TLS")


def test_the_health_request_raises_the_prompt_and_allowing_it_connects(hosted, stopped, context):
    gm = hosted("https://foundry.test/")
    context.grant_permissions(["local-network-access"], origin="https://foundry.test")
    browser_is(gm, permission="prompt")
    held = []
    gm.table.page.route(f"{stopped.url}health", lambda route: held.append(route))
    gm.dialog.get_by_label("Connection link").fill(stopped.link)
    gm.dialog.get_by_label("Connection link").press("Enter")
    shows(gm, "prompt", "Choose Allow")
    assert len(held) == 1
    stopped.start()
    held[0].continue_()
    shows(gm, "connected", stopped.url)


@pytest.mark.parametrize(
    ("origin", "cause", "cure"),
    [("http://foundry.test/", "plain_http", "over https"), ("http://foundry.lan/", "down_or_blocked", "localhost")],
)
def test_a_plain_http_page_is_named_except_in_safari_which_allows_it(hosted, stopped, origin, cause, cure):
    gm = hosted(origin)
    assert not gm.run("isSecureContext")
    paste(gm, stopped.link)
    shows(gm, cause, cure)
    browser_is(gm, vendor="Apple Computer, Inc.")
    gm.press("Try again")
    shows(gm, "down", "Start Piton")
