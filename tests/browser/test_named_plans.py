"""Plans have names, and none is overwritten."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_planner import linked, press


@pytest.fixture
def page(browser, service):
    """A planner whose plan has been named Caves."""
    with browser.new_context(viewport={"width": 1200, "height": 900}) as context:
        page = context.new_page()
        page.goto(service.link)
        page.get_by_label("This plan").fill("Caves")
        page.keyboard.press("Enter")
        expect(plans(page)).to_have_text(["Caves"])
        yield page


def plans(page):
    return page.get_by_label("Your plans").locator("option")


def stretch(page, name):
    return page.get_by_role("tab", name=name)


@pytest.mark.parametrize("sides", [{"modifiers": "slick"}], ids=["planner-one-plan-pit-sides"])
def test_a_region_opens_as_a_plan_of_its_own(page, service, sides):
    page.goto(linked(service, stretch={"name": "Oubliette", "drop": {"depth": 12, **sides}}))
    stretch(page, "2. The climb out").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("slick")
    page.reload()
    expect(plans(page)).to_have_text(["Caves", "Oubliette"])
    page.get_by_label("Your plans").select_option(label="Caves")
    expect(stretch(page, "1. The wormhole")).to_be_visible()


@pytest.mark.parametrize("copy", ["Caves (2)"], ids=["planner-one-plan-two-tabs"])
def test_a_plan_that_two_tabs_change_is_kept_twice(page, service, copy):
    other = page.context.new_page()
    other.goto(service.link)
    press(other, "+ Drop")
    expect(stretch(other, "5. Drop")).to_be_visible()
    press(page, "+ Passage")
    expect(page.get_by_role("status")).to_contain_text(f"kept as {copy}")
    expect(stretch(page, "5. Passage")).to_be_visible()
    page.get_by_label("Your plans").select_option(label="Caves")
    expect(stretch(page, "5. Drop")).to_be_visible()


def test_a_plan_is_begun_and_a_deleted_one_comes_back(page):
    press(page, "New plan")
    expect(page.get_by_text("Add a stretch and a member")).to_be_visible()
    page.get_by_label("Your plans").select_option(label="Caves")
    expect(stretch(page, "1. The wormhole")).to_be_visible()
    press(page, "Delete this plan")
    expect(plans(page)).to_have_text(["My plan"])
    press(page, "Undo")
    expect(plans(page)).to_have_text(["Caves", "My plan"])
    expect(stretch(page, "1. The wormhole")).to_be_visible()
