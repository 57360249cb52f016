"""The static site, from a plain file server and a folder below its root. No service runs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness.seat import PATIENCE_MS
from tests.browser.static_site import hosted_site

MANIFEST = "https://code.example/piton/module.json"
START_MS = 2 * PATIENCE_MS


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with hosted_site(tmp_path_factory.mktemp("site"), manifest=MANIFEST) as (host, url):
        yield url
    assert host.failed == []


@pytest.fixture
def page(browser, site):
    """A page that may ask for nothing outside the site's folder."""
    asked = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.on("request", lambda request: asked.append(request.url))
        expect.set_options(timeout=PATIENCE_MS)
        page = context.new_page()
        page.on("websocket", lambda socket: asked.append(socket.url))
        yield page
        assert not page.page_errors()
    assert [url for url in asked if not url.startswith((site, "blob:"))] == []


def test_the_front_page_gives_the_manifest_and_plans_a_route(page, site):
    page.goto(site)
    expect(page.get_by_label("Manifest URL")).to_have_value(MANIFEST)
    expect(page.get_by_text("needs JavaScript")).to_have_count(0)
    expect(page.locator("#planner")).to_contain_text(re.compile(r"\d%"), timeout=START_MS)


def test_the_practice_table_plays_a_fall(page, site):
    page.goto(site)
    page.get_by_role("link", name="practice table").click()
    badge = page.frame_locator("iframe[name=Gamemaster]").locator("#players")
    expect(badge).to_contain_text("built-in engine", timeout=START_MS)
    seat = page.frame_locator("iframe[name=Player]")
    seat.locator(".token", has_text="Isolde").click(button="right")
    seat.get_by_label("Elevation").click()
    page.keyboard.type("0\n")
    expect(seat.locator(".chat-message")).to_contain_text("Falls 40 ft")
    expect(page.locator("#problem")).to_be_hidden()


def test_a_planner_that_cannot_start_says_why_and_can_be_tried_again(page, site):
    page.route("**/engine.json", lambda route: route.fulfill(status=503), times=1)
    page.goto(site)
    expect(page.locator("#planner")).to_contain_text(re.compile("could not start.*503"))
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#planner")).to_contain_text(re.compile(r"\d%"), timeout=START_MS)


def test_with_no_manifest_to_paste_it_offers_the_zip(page, site):
    page.route(f"{site}module.json", lambda route: route.fulfill(json={"id": "piton"}))
    page.goto(site)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the zip").click()
    assert download.value.path().read_bytes().startswith(b"PK")
