"""The service's own pages say whether the module that it hands out needs it."""

import pytest
from playwright.sync_api import expect

from tools.engine.build import build


@pytest.fixture(params=[True, False], ids=["with", "without"])
def has_engine(request, page, service):
    build()
    if not request.param:
        flagged = {"flags": {"piton": {"needsService": True}}}
        page.route(f"{service.url}module.json", lambda route: route.fulfill(json=flagged))
    return request.param


def test_the_home_page(page, service, has_engine):
    page.goto(service.url)
    expect(page.locator(".steps")).to_contain_text("This is optional" if has_engine else "it needs this service")


def test_the_practice_table_with_no_key(page, service, has_engine):
    page.goto(f"{service.url}practice/")
    expect(page.frame_locator("iframe[name=Player]").locator(".token").first).to_be_visible()
    expect(page.locator("#problem")).to_be_visible(visible=not has_engine)
