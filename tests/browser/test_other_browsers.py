"""A climb, a passage and a fall, played from the built zip in real Firefox and WebKit, with no service."""

import json

import pytest

from tests.browser.others.drivers import Firefox, WebKit
from tests.browser.others.mouse import ENTER, Visitor
from tests.browser.static_site import hosted_site

# Has the GM's tab send `window.dice` with each action.
LOAD_DICE = """(({ prototype }) => {
  const { postMessage } = prototype;
  prototype.postMessage = function (text) {
    const frame = JSON.parse(text);
    if (frame.method === "act") frame.params.dice = { ...frame.params.dice, values: window.dice };
    postMessage.call(this, JSON.stringify(frame));
  };
})(window[0].Worker)"""
NOTE_ERRORS = """[window[0], window[1]].forEach((seat) => {
  window.errors = [];
  seat.console.error = (...parts) => errors.push(parts.join(" "));
  seat.addEventListener("error", ({ message }) => errors.push(message));
  seat.addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
})"""


@pytest.fixture(params=[Firefox, WebKit], ids=["firefox", "webkit"])
def visit(request, tmp_path_factory):
    """Somebody in a new browser, and the site's address. Any request that the site cannot answer fails the test."""
    scratch = tmp_path_factory.mktemp("other")
    with hosted_site(scratch) as (host, url), request.param.start(scratch, host.server_port) as browser:
        yield Visitor(browser), url
        (scratch / "last.png").write_bytes(browser.screenshot())
        # The same server by another name, to show that a request for any other host would have been caught.
        elsewhere = f"http://localhost:{host.server_port}/"
        browser.run(f"fetch('{elsewhere}', {{ mode: 'no-cors' }})")
    assert host.failed == [f"GET {elsewhere} HTTP/1.1"]


def test_the_planner_and_the_three_main_uses(visit):
    visitor, url = visit
    run = visitor.browser.run

    def wait_at(name, column, row, elevation):
        place = f"(({{ x, y, elevation }}) => String([x / 100, y / 100, elevation]))({visitor.token(name)})"
        visitor.wait_for(f"{place} === '{column},{row},{elevation}'")

    def dice(*values):
        run(f"window.dice = {json.dumps(values)}")

    visitor.browser.open(url)
    visitor.wait_for("/\\d%/.test(document.getElementById('planner').innerText)")

    visitor.browser.open(run("document.getElementById('practice').href"))
    visitor.wait_for("window[1]?.game?.ready && window[0].document.body.innerText.includes('built-in engine')")
    run(LOAD_DICE)
    run(NOTE_ERRORS)

    dice(1)
    visitor.drag("Maren", 2, 0)
    visitor.read(".application", "Climb: Cliff")
    visitor.click(".application button", "Creep")
    visitor.read(".chat-message", "Reaches the top")
    wait_at("Maren", 15, 3, 30)

    visitor.drag("Tobin", 3, 0)
    visitor.read(".application", "Passage: Crawl")
    visitor.click(".application button", "Creep")
    wait_at("Tobin", 7, 9, 0)

    # This comes last, because WebKit's driver never lets go of the right button.
    dice(9, 4)
    visitor.click(".token", "Isolde", button=2)
    visitor.click("input[name=elevation]")
    visitor.type(f"0{ENTER}")
    assert "takes 13 damage" in visitor.read(".chat-message", "Falls 40 ft")
    visitor.read(".token", "Isolde18/31")
    assert run("errors") == []
