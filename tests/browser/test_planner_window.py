"""The planner as a window in Foundry: what fills it, and the plans that the world stores."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import actor, item, region, token
from tests.browser.test_planner import cell, press

OPEN = "game.modules.get('piton').api.planner()"
PIT = region("Pit", (4, 2, 2, 2), "piton.drop", depth=20)
CRAG = [
    PIT,
    region("Cliff", (8, 2, 1, 4), "piton.climb", bottom=0, top=40, modifiers="slick"),
    region("Letterbox", (10, 2, 4, 1), "piton.passage", size="squeeze"),
    region("Hill", (15, 2, 8, 8), "piton.ground", top=20),
    region("Tower", (17, 4, 2, 2), "piton.ground", top=50),
    region("Ladder", (24, 2, 1, 1), "piton.stairs", top=15, ladder=True),
    region("Ramp", (26, 2, 1, 3), "piton.stairs", top=10),
]
PARTY = [
    token("Ada", (2, 2), hp=7, scores={"str": 8}, items=[item("Rope"), item("Diary")]),
    token("Bo", (2, 3), owner="bob"),
    token("Ogre", (2, 5), owner=None, hp=59),
]


def opened(seat):
    seat.run(OPEN)
    return seat.locator("#piton-planner")


def stored(t):
    """Each plan in the world, by its name."""
    plans = [json.loads(one["value"]) for one in t.world["settings"] if one["key"].startswith("piton.plan-")]
    return sorted(((one["name"], one["plan"]) for one in plans), key=lambda entry: entry[0])


def kinds(plan):
    return [stretch["kind"] for stretch in plan["stretches"]]


def names(window):
    return window.get_by_label("Your plans").locator("option")


def enter(t, box, text):
    box.fill(text)
    box.press("Enter")
    t.settle()


def test_it_opens_from_the_settings_on_the_scene_and_the_party_and_writes_nothing(table):
    t = table(seats=["gm"], tokens=PARTY, regions=CRAG)
    t.clear_log()
    t.gm.click(t.gm.locator("#toolbar").get_by_role("button", name="Settings"))
    t.gm.press("Planner")
    window = t.gm.locator("#piton-planner")
    expect(window.locator('[data-group^="stretches."]')).to_have_text(
        [
            "1. Pit 20 ft deep · hard ground",
            "2. Cliff Wall · 40 ft up · slick",
            "3. Letterbox Squeeze · 20 ft long",
            "4. Hill Wall · 20 ft up",
            "5. Tower Wall · 30 ft up",
            "6. Ladder No roll is needed · 15 ft up",
        ]
    )
    expect(window.locator('[data-group^="party."]')).to_have_text(["Ada 7 HP", "Bo 20 HP"])
    t.gm.click(window.get_by_role("tab", name="Pit"))
    expect(cell(window, "Ada", "As planned")).to_contain_text("50% to 0 HP")
    assert t.writes == []


def test_every_gm_has_it_on_the_built_in_engine(table):
    t = table(seats=["gm", "gm2"], paired=(), tokens=PARTY, regions=[PIT])
    for seat, name in ((t.gm, "Mine"), (t.gm2, "Theirs")):
        window = opened(seat)
        enter(t, window.get_by_label("This plan"), name)
        expect(cell(window, "Ada", "As planned")).to_contain_text("50% to 0 HP")
    t.gm.set_setting("piton.house", {"overlay": {"falling": {"die": 6, "rest": []}}})
    expect(cell(window, "Ada", "As planned")).to_contain_text("58% to 0 HP")
    assert [name for name, _ in stored(t)] == ["Theirs"]


def test_what_is_typed_while_no_engine_answers_counts_once_one_does(table, private_service):
    own = private_service()
    t = table(seats=["gm"], service=own, engine=False, tokens=PARTY, regions=[PIT])
    window = opened(t.gm)
    own.kill()
    enter(t, window.get_by_label("Depth"), "35 ft")
    t.gm.press("+ Passage")
    own.start()
    t.skip(5)
    expect(window.locator('[data-group="stretches.0"]')).to_contain_text("35 ft deep")
    assert [kinds(plan) for _, plan in stored(t)] == [["drop", "passage"]]


def test_a_player_cannot_open_it(table):
    t = table()
    assert "GM" in t.alice.run(f"{OPEN}.catch((error) => error.message)")
    expect(t.alice.dialogs).to_have_count(0)


@pytest.mark.parametrize("name", ["Letterbox", "Cliff"], ids="party-odds-{}".format)
def test_the_partys_grief_is_the_dialogs(table, name):
    obstacle = next(one for one in CRAG if one["name"] == name)
    column = obstacle["shapes"][0]["x"] // 100
    party = [token(who, (column - 1 - at, 2), scores={"str": 6}) for at, who in enumerate(("Ada", "Bo", "Cy"))]
    t = table(seats=["gm"], tokens=party, regions=[obstacle])
    t.gm.drag(["Ada", "Bo", "Cy"], (20, 2))
    offer = t.gm.run("game.modules.get('piton').api.offer(['Ada', 'Bo', 'Cy'].map(token))")
    window = opened(t.gm)
    for button in [one for one in offer["buttons"] if one["kind"] == "go"]:
        grief = next(one for one in button["odds"] if one["key"] == "grief")
        assert Fraction(grief["exact"]) > 0
        expect(cell(window, "The party", button["label"])).to_contain_text(f"{grief['shown']} grief")


def test_members_follow_their_sheets_under_what_the_gm_types(table):
    t = table(seats=["gm"], tokens=PARTY, regions=[PIT])
    window = opened(t.gm)
    t.gm.select("Ogre", "Ada")
    t.gm.press("+ Selected tokens")
    expect(window.locator('[data-group^="party."]')).to_have_text(["Ada 7 HP", "Bo 20 HP", "Ogre 59 HP"])
    t.gm.press("Ada 7 HP")
    enter(t, window.get_by_label("STR", exact=True), "18")
    t.clear_log()
    t.gm.run("token('Ada').actor.update({'system.attributes.hp.value': 4})")
    expect(cell(window, "Ada", "As planned")).to_contain_text("75% to 0 HP")
    expect(window.get_by_label("STR", exact=True)).to_have_value("18")
    assert not [one for one in t.writes if one["type"] == "Setting"]
    t.gm.press("Follow the sheet")
    expect(window.get_by_label("STR", exact=True)).to_have_value("8")
    assert "Rope" in json.dumps(stored(t))
    assert "Diary" not in json.dumps(stored(t))
    t.gm.run("token('Ogre').actor.delete()")
    expect(window.get_by_role("rowheader", name="Ogre").first).to_be_visible()


def test_it_follows_the_worlds_house_rules_and_rule_set(table):
    t = table(seats=["gm"], regions=[CRAG[1]], actors=[actor("Ada")])
    window = opened(t.gm)
    expect(window.get_by_role("columnheader", name="Creep")).to_be_visible()
    t.gm.set_setting("piton.rules", "progress")
    expect(window.get_by_role("rowheader", name="Ada").first).to_contain_text("DC")
    window.get_by_role("combobox", name="Rules").select_option("in-six")
    window.get_by_label("Angle").fill("ceiling")
    expect(window).to_contain_text("A fall of 40 ft: 1d20+1d6 damage.")
    t.gm.set_setting("piton.house", {"overlay": {"falling": {"die": 6, "rest": []}}})
    expect(window).to_contain_text("A fall of 40 ft: 4d6 damage.")


def test_under_the_games_own_rules_its_odds_are_the_dialogs_and_go_with_it_to_the_page(
    table, browser, service, tmp_path
):
    cliff = region("Cliff", (3, 2, 1, 4), "piton.climb", bottom=0, top=40, dc="12")
    party = [token("Ada", (2, 2), hp=9, scores={"str": 16})]
    t = table(seats=["gm"], paired=(), tokens=party, regions=[cliff, CRAG[2]], settings={"piton.rules": "skill"})
    offer = t.gm.run("game.modules.get('piton').api.offer(token('Ada'))")
    (keep,) = [one for one in offer["buttons"] if one["option"] == "keep"]
    window = opened(t.gm)
    t.gm.click(window.get_by_role("tab", name="Cliff"))
    expect(window.get_by_role("rowheader", name="Ada").first).to_contain_text("DC 12")
    expect(cell(window, "Ada", "As planned")).to_contain_text(f"{keep['odds'][0]['shown']} clean")
    expect(cell(window, "Ada", "With a rope", table=1)).to_contain_text("100% clean")
    figures = window.get_by_role("tabpanel").text_content()
    with t.page.expect_download() as download:
        t.gm.press("Save as a file")
    download.value.save_as(tmp_path / "plan.json")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(service.link)
        choose(page, page.get_by_role("button", name="Open a file"), tmp_path / "plan.json")
        page.get_by_role("tab", name="1. Cliff").click()
        expect(page.get_by_role("tabpanel")).to_have_text(figures)


def test_a_regions_sheet_opens_a_plan_of_its_own_with_what_is_typed_there(table):
    t = table(seats=["gm"], tokens=PARTY, regions=CRAG)
    window = opened(t.gm)
    enter(t, window.get_by_label("This plan"), "Crag")
    t.gm.sheet("Tower").locator('[name="system.top"]').fill("80")
    t.gm.press("Open in the planner")
    expect(window.get_by_label("Height")).to_have_value("60 ft")
    window.get_by_label("Obstacles on Main").select_option(label="Pit")
    t.gm.press("Add to the route")
    assert [(name, len(plan["stretches"])) for name, plan in stored(t)] == [("Crag", 6), ("Tower", 2)]


def test_closing_the_window_or_reloading_loses_nothing(table):
    t = table(seats=["gm"], tokens=PARTY, regions=[PIT])
    window = opened(t.gm)
    window.get_by_label("Depth").fill("35 ft")
    t.gm.press("Close window")
    t.gm.reload()
    expect(opened(t.gm).locator('[data-group="stretches.0"]')).to_contain_text("35 ft deep")
    t.gm.press("Delete this plan")
    assert stored(t) == []
    t.gm.press("Close window")
    opened(t.gm)
    t.gm.press("Undo")
    assert stored(t)[0][1]["stretches"][0]["height"] == "35 ft"


@pytest.mark.parametrize("other", ["gm2", "gm/2"], ids="planner-one-plan-{}".format)
def test_two_saves_that_cross_leave_both_plans(table, other):
    t = table(seats=["gm", other], tokens=PARTY, regions=[PIT])
    mine = opened(t.gm)
    enter(t, mine.get_by_label("This plan"), "Caves")
    theirs = opened(t[other])
    t[other].press("+ Passage")
    t.gm.press("+ Drop")
    assert [(name, kinds(plan)[-1]) for name, plan in stored(t)] == [("Caves", "passage"), ("Caves (2)", "drop")]
    assert "kept as Caves (2)" in t.gm.notifications[-1]
    mine.get_by_label("Your plans").select_option(label="Caves")
    expect(mine.get_by_role("tab", name="2. Passage")).to_be_visible()
    t[other].freeze()
    t.gm.press("+ Drop")
    with t.at_once():  # This tab saves before it has heard of that.
        enter(t, theirs.get_by_label("This plan"), "Theirs")
        t[other].thaw()
    assert [(name, len(kinds(plan))) for name, plan in stored(t)] == [("Caves", 3), ("Caves (2)", 2), ("Theirs", 2)]
    t.gm.press("+ Drop")
    t[other].press("+ Passage")
    assert [(name, len(kinds(plan))) for name, plan in stored(t)] == [("Caves", 4), ("Caves (2)", 2), ("Theirs", 3)]
    for window in (mine, theirs):
        expect(names(window)).to_have_text(["Caves", "Caves (2)", "Theirs"])


def test_a_save_that_is_cut_off_leaves_the_old_plan_beside_the_new(table):
    t = table(seats=["gm"], tokens=PARTY, regions=[PIT])
    window = opened(t.gm)
    enter(t, window.get_by_label("This plan"), "Caves")
    t.gm.crash_at_write(1, after=True)
    t.gm.press("+ Passage")
    window = opened(t.gm)
    expect(names(window)).to_have_text(["Caves", "Caves (2)"])
    t.gm.press("+ Drop")
    assert sorted(kinds(plan) for _, plan in stored(t)) == [["drop"], ["drop", "passage", "drop"]]


def test_a_plan_that_another_gm_has_changed_is_not_deleted_unseen(table):
    t = table(seats=["gm", "gm2"], tokens=PARTY, regions=[PIT])
    window = opened(t.gm)
    t.gm.press("+ Drop")
    opened(t.gm2)
    t.gm2.press("+ Passage")
    t.gm.press("Delete this plan")
    expect(window.get_by_role("status")).to_contain_text("it is not deleted")
    assert [kinds(plan) for _, plan in stored(t)] == [["drop", "drop", "passage"]]


def test_a_plan_that_cannot_be_stored_says_why_and_is_not_lost(table):
    big = {"format": 1, "id": "big", "name": "Big", "saved": 1, "plan": {}, "padding": "x" * 199_900}
    t = table(seats=["gm"], tokens=PARTY, regions=[PIT], settings={"piton.plan-big": big})
    t.gm.run("game.modules.get('piton').api.planner(token('Ogre'))")
    window = t.gm.locator("#piton-planner")
    t.gm.press("+ Passage")
    expect(window.get_by_role("status")).to_contain_text("no room for more")
    window.get_by_label("Your plans").select_option(label="Big")
    expect(window.get_by_role("status")).to_contain_text("Pit was not stored")
    t.gm.press("Undo")
    expect(window.get_by_role("rowheader", name="Ogre").first).to_be_visible()
    assert [name for name, _ in stored(t)] == ["Big"]


def test_an_assistant_who_may_not_store_plans_can_still_plan(table):
    newer = {"piton.plan-newer": {"format": 2}}
    t = table(seats=["gm"], paired=(), assistants=["gm"], tokens=PARTY, regions=[PIT], settings=newer)
    t.gm.run("game.modules.get('piton').api.planner(token('Ada'))")
    t.gm.press("+ Passage")
    expect(t.gm.dialog.get_by_role("status")).to_contain_text("you lack the permission")
    expect(t.gm.dialog.get_by_role("rowheader", name="Ada").first).to_be_visible()
    expect(names(t.gm.dialog)).to_have_text(["Pit"])


def choose(page, button, path):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files(path)


def test_a_plan_is_carried_to_the_page_and_back(table, browser, service, tmp_path):
    house = {"piton.house": {"overlay": {"falling": {"die": 6, "rest": []}}}}
    t = table(seats=["gm"], tokens=PARTY, regions=[PIT], settings=house)
    window, file = opened(t.gm), tmp_path / "plan.json"
    with t.page.expect_download() as download:
        t.gm.press("Save as a file")
    download.value.save_as(file)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(service.link)
        choose(page, page.get_by_role("button", name="Open a file"), file)
        page.get_by_role("tab", name="1. Pit").click()
        expect(page.get_by_text("A fall of 20 ft: 2d6 damage.")).to_be_visible()
        press(page, "+ Passage")
        with page.expect_download() as download:
            press(page, "Save as a file")
        download.value.save_as(file)
    t.gm.run("token('Ada').actor.update({'system.attributes.hp.value': 3})")
    choose(t.page, t.gm.buttons("Open a file"), file)
    expect(window.get_by_role("tab", name="2. Passage")).to_be_visible()
    expect(t.gm.buttons("Ada 3 HP")).to_be_visible()
    choose(t.page, t.gm.buttons("Open a file"), Path(__file__).parents[1] / "fixtures/format-1/plan.json")
    expect(window.get_by_role("tab", name="1. Oubliette")).to_be_visible()
    file.write_text('{"name": "Axe"}')
    choose(t.page, t.gm.buttons("Open a file"), file)
    expect(window.get_by_role("status")).to_contain_text("plan.json: It is not a plan")
    assert [name for name, _ in stored(t)] == ["My plan", "Pit"]


def test_it_fits_a_small_screen_and_works_from_the_keyboard(table):
    t = table(seats=["gm"], tokens=PARTY, regions=CRAG)
    t.page.evaluate("Object.assign(document.querySelector('iframe').style, {width: '1280px', height: '720px'})")
    window = opened(t.gm)
    fit = """() => {
      const { top, left, right, bottom } = document.getElementById("piton-planner").getBoundingClientRect();
      const parts = document.querySelectorAll("#piton-planner :is(.window-content, .piton-results, .piton-scrolling)");
      return [innerWidth, top >= 0 && left >= 0 && right <= 1280 && bottom <= 720,
        parts[0].scrollHeight <= parts[0].clientHeight, [...parts].every((one) => one.scrollWidth <= one.clientWidth)];
    }"""
    assert t.gm.run(fit) == [1280, True, True, True]
    expect(window.get_by_label("Your plans")).to_be_focused()
    for key in (*["Tab"] * 5, "ArrowDown", "Tab", "Space"):
        t.page.keyboard.press(key)
    expect(window.get_by_role("tab", name="7. Cliff", selected=True)).to_be_visible()
    assert t.gm.run("game.paused") is False
    t.page.keyboard.press("Escape")
    expect(window).to_have_count(0)


def test_on_a_metric_map_a_bare_number_is_metres(table):
    pit = region("Pit", (4, 2, 2, 2), "piton.drop", depth=3)
    t = table(seats=["gm"], distance=1.5, units="m", tokens=PARTY, regions=[pit])
    window = opened(t.gm)
    enter(t, window.get_by_label("Depth"), "6")
    expect(cell(window, "Ada", "As planned")).to_contain_text("50% to 0 HP")
    t.gm.press("+ Passage")
    enter(t, window.get_by_label("Length"), "12")
    expect(window.locator('[data-group^="stretches."]')).to_contain_text(["6 m deep", "12 m long"])


def test_a_whole_scene_climbs_a_cliff_and_the_plateau_behind_it_once(table):
    cliff = region("Cliff", (8, 2, 1, 4), "piton.climb", bottom=0, top=30)
    t = table(seats=["gm"], tokens=PARTY, regions=[PIT, cliff, region("Plateau", (9, 2, 4, 4), "piton.ground", top=30)])
    window = opened(t.gm)
    for choice in ("All of them, from left to right", "Plateau"):
        window.get_by_label("Obstacles on Main").select_option(label=choice)
        t.gm.press("Add to the route")
    expected = ["Whole route", "1. Pit", "2. Cliff", "3. Pit", "4. Cliff", "5. Plateau"]
    expect(window.get_by_role("tab")).to_have_text(expected)
