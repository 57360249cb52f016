"""Fixtures for the browser tests. `tests/browser/harness` says how to write one."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import Service, Table
from tests.browser.harness.seat import PATIENCE_MS

CACHED_PITON = (sys.executable, Path(__file__).parent / "harness" / "cached_piton.py")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def pytest_itemcollected(item):
    """pytest calls this only for the tests in this folder."""
    if not item.get_closest_marker("quick"):
        item.add_marker("slow")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_engines"):
        metafunc.parametrize("built_in", [False, True], ids=["service", "built-in"])


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Playwright keeps an event loop running once it has started, so every asyncio test must come first."""
    items.sort(key=lambda item: Path(__file__).parent in item.path.parents)


def launch(playwright, *flags):
    """PITON_BROWSER, else a Chromium or Chrome on the PATH, else Playwright's own."""
    path = os.environ.get("PITON_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    return playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, "--process-per-site")


@pytest.fixture(scope="session")
def context(browser, service):
    """Shared between tests for the sake of its cache. The stand-in keeps nothing in the browser's storage."""
    shared = browser.new_context(viewport={"width": 2200, "height": 1520})
    shared.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    # While this page is open, every table shares its process, and so the scripts that it has compiled.
    shared.new_page().goto(f"{service.url}practice/empty.html")
    return shared


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """The service that serves every page and that tabs pair with by default. To kill one, use `private_service`."""
    running = Service(tmp_path_factory.mktemp("service"), command=(*CACHED_PITON, "serve")).start()
    yield running
    running.kill()


@pytest.fixture
def private_service(tmp_path_factory):
    """Starts a `Service` of the test's own at each call: `table(service=private_service())`."""
    started = []

    def start(**options):
        started.append(Service(tmp_path_factory.mktemp("service"), **options))
        return started[-1].start()

    yield start
    for running in started:
        running.kill()


@pytest.fixture
def page(context):
    """A blank page, for the service's own pages and the practice table. An uncaught error in it fails the test."""
    with context.new_page() as blank:
        yield blank
        assert not blank.page_errors()


@pytest.fixture
def built_in():
    """Whether tables are laid with no tab paired, unless the test says who is."""
    return False


@pytest.fixture
def table(context, service, built_in):
    """Lays a `Table` at each call; see that class for the keywords."""
    pages, tables = [], []

    def lay(**options):
        pages.append(context.new_page())
        tables.append(Table(pages[-1], service, **({"paired": ()} if built_in else {}) | options))
        return tables[-1]

    yield lay
    try:
        for laid in tables:
            laid.verify()
            assert laid.workers or not built_in
    finally:
        for opened in pages:
            opened.close()
