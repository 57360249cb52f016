"""The whole product, played in a made-up language. A test fails if English is ever on the screen."""

import json
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from piton_engine.packs import core_pack
from piton_rules.packs import core_data
from piton_service.paths import MODULE
from tests.browser.caves import BEYOND, FOOT, SIZES, failing, obstacle
from tests.browser.climbers import climber
from tests.browser.harness import Service, actor, item, region, token
from tests.browser.harness.seat import PATIENCE_MS
from tests.browser.mishaps import TAKEOVER_SECONDS
from tests.browser.test_self_test import RUN_MS
from tests.languages.pseudo import TAG, add_to_module, pseudo, with_english, write_catalogue

PACK = core_pack()
LANGUAGES = Path(__file__).parents[1] / "languages"
NAMED = ["gm", "gm2", "alice", "Ada", "Bo", "Cy", "Gob", "Way", "Longbow", "Backpack", "Seil", "dnd5e", "sq", "zzz"]
"""What these tests name or type."""
KEYS = "|".join({*core_data(), *PACK.climb.terrains, *SIZES, *PACK.cave.modifiers, *PACK.climb.modifiers})
KEYS += "|" + "|".join(PACK.progress.traits)
CODES = re.compile(rf"http://\S+|\b[a-z_]+(\.([\w-]+|\"\"))+|\b({KEYS})(, ({KEYS})\b)+")
"""What is typed the same in any language: an address, a dotted key, or a refusal's list of the pack's keys."""
PIT = region("Way", (5, 0, 2, 6), "piton.drop", depth=20)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    home = tmp_path_factory.mktemp("pseudo")
    write_catalogue(home)
    add_to_module(shutil.copytree(MODULE, home / "foundry-module"))
    with Service(home, command=(sys.executable, LANGUAGES / "pseudo_piton.py", "serve")) as running:
        yield running


@pytest.fixture
def shown():
    return set()


@pytest.fixture
def context(browser, shown):
    """In place of the session's: a browser that is set to the language, and notes every text in `shown`."""
    with browser.new_context(locale=TAG, viewport={"width": 2200, "height": 1520}) as watched:
        watched.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        watched.expose_function("noteTexts", lambda texts: shown.update(texts))
        watched.add_init_script(path=LANGUAGES / "watch-text.mjs")
        yield watched


@pytest.fixture
def no_english(context, shown):
    """Fails if English was shown by the end of its block, besides the words that it is given."""

    @contextmanager
    def check(*typed):
        yield
        for page in context.pages:
            page.evaluate("noteTexts([])")
        left = with_english({CODES.sub("", text) for text in shown}, [*NAMED, *typed])
        assert not left, "\n".join(["English is left in:", *left])

    return check


@pytest.fixture
def lay(table):
    return lambda **world: table(language=TAG, **world)


def press(seat, label, *dice, within=None):
    """Press the button that has this label in English."""
    seat.table.dice(*dice)
    seat.press(pseudo(label), within)


def says(part, text):
    expect(part).to_contain_text(pseudo(text))


def box(part, label):
    return part.get_by_label(pseudo(label)).first


def enter(seat, field, text):
    """Type into a box and leave it, even one in a closed group."""
    script = """(box, text) => {
      box.value = text;
      for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
    }"""
    field.evaluate(script, text)
    seat.table.skip(0.3)


def tick(seat, field):
    field.evaluate("(box) => box.click()")
    seat.table.settle()


def dialog(seat, name="Ada"):
    press(seat, "Climb", within=seat.hud(name))
    return seat.dialog


def menu(seat, key):
    seat.run("(key) => void new (game.settings.menus.get(key).type)().render({force: true})", f"piton.{key}")
    return seat.dialog


def close_windows(seat):
    seat.run("async () => { for (const app of [...foundry.applications.instances.values()]) await app.close(); }")


def go(seat, option, *dice):
    seat.table.dice(*dice)
    seat.click(seat.dialog.locator(f"[data-kind=go][data-option={option}]"))


def answer_all(t):
    """As the GM, take the first answer of each question, with its first box ticked, until none is left."""
    questions = t.gm.locator("#chat-log .piton-question:has(button)")
    for _ in range(10):
        if not questions.count():
            return
        for pick in questions.first.get_by_role("checkbox").all()[:1]:
            tick(t.gm, pick)
        t.gm.click(questions.first.get_by_role("button").first)
    pytest.fail("The questions never ended.")


def test_english_in_any_text_or_attribute_is_noticed(lay, no_english):
    t = lay(tokens=[token("Ada", FOOT)], seats=["gm"])
    slips = ["title", "placeholder", "aria-label", "data-tooltip"]

    def slip_up():
        with no_english():
            dialog(t.gm).evaluate("(window) => window.append('Left in English')")
            for name in slips:
                t.gm.dialog.evaluate("(window, name) => window.setAttribute(name, `My ${name}`)", name)
            close_windows(t.gm)

    with pytest.raises(AssertionError) as caught:
        slip_up()
    assert all(text in str(caught.value) for text in ["Left in English", *(f"My {name}" for name in slips)])


@pytest.mark.parametrize("terrain", [*PACK.cave.terrains, *PACK.climb.terrains])
def test_every_row_and_its_questions(lay, no_english, terrain):
    """Ada's scores are changed for each row, and the GM undoes the last one first."""
    cast = [token("Ada", FOOT, hp=900, items=[item(pseudo("Lamp"), quantity=9)]), token("Bo", (4, 3))]
    t = lay(tokens=[*cast, token("Gob", (2, 2), owner=None)], regions=[obstacle(terrain)])
    chance = PACK.table("cave" if terrain in SIZES else "climb").terrains[terrain].chance["full"]
    with no_english():
        for stat in ("str", "dex", "int", "wis", "cha"):
            t.gm.run("(scores) => token('Ada').actor.setFlag('piton', 'overrides', scores)", failing(stat))
            t.alice.drag("Ada", BEYOND)
            go(t.alice, "full", *[6] * (chance > 0), 10, 1)
            says(t.alice.locator("#chat-log"), PACK.rows[f"{terrain}.{stat}"].text)
            dialog(t.gm)
            answer_all(t)
            dialog(t.alice)
            while (undo := t.gm.buttons(pseudo("Undo"))).count():
                t.gm.click(undo.last)
            t.gm.configure("Ada", FOOT)


def test_a_party_in_combat_with_approval_rope_and_help(lay, no_english):
    cast = [
        token("Ada", FOOT, items=[item("Backpack", "container"), item("Seil")]),
        token("Bo", (4, 3)),
        token("Cy", (4, 4)),
    ]
    t = lay(tokens=cast, regions=[obstacle("wall", top=30)], scene={"environment.darknessLevel": 1})
    with no_english():
        t.alice.select("Ada", "Bo")
        tick(t.alice, box(dialog(t.alice), "Braced"))
        go(t.alice, "half")
        press(t.gm, "Decline")
        tick(t.alice, box(dialog(t.alice), "Braced"))
        go(t.alice, "half")
        press(t.gm, "Approve", 1, 1)
        t.alice.select("Ada")
        press(t.alice, "Fix a rope", within=dialog(t.alice))
        t.alice.click(dialog(t.alice).locator("[data-kind=help]").last)
        close_windows(t.alice)
        t.gm.start_combat("Cy")
        dialog(t.alice, "Cy")
        go(t.alice, "half", 1)
        t.alice.step("Cy", dz=1)
        assert pseudo("cannot move that way") in t.alice.notifications[-1]
        dialog(t.alice, "Cy")
        t.gm.next_turn()
        press(t.alice, "Let go")
        press(t.gm, "Undo")
        press(t.gm, "Redo with the same dice")


def test_a_party_in_a_passage_and_a_described_surface(lay, no_english):
    cast = [token("Ada", FOOT), token("Bo", (3, 2), scores=failing("int")), token("Cy", (2, 2))]
    t = lay(
        tokens=[*cast, token("Gob", (1, 2), owner=None, size="lg", data={"disposition": 1})],
        regions=[obstacle("choke")],
    )
    with no_english():
        t.alice.drag(["Ada", "Bo", "Cy"], (16, 2))
        go(t.alice, "creep", 1, 6, 10)
        t.alice.hud("Cy")
        answer_all(t)
        t.gm.drag("Gob", BEYOND)
        press(t.gm, "Wave through")
        close_windows(t.alice)
        t.alice.select("Ada")
        enter(t.alice, box(dialog(t.alice), "Distance"), "zzz")
        says(t.alice.dialog, "is not a length")
        enter(t.alice, box(t.alice.dialog, "Distance"), "20")
        go(t.alice, "half")
        press(t.gm, "Approve", 1)


def test_progress_climbs_with_every_power_and_the_climbers_form(lay, no_english):
    form = {"outside": ["wall-kick"], "linked": {"athletics": 9}}
    ada = climber("Ada", FOOT, *PACK.progress.powers, form=form, hp=90, items=[item("Longbow", "weapon")])
    tree = obstacle("wall", rules="progress", traits="tree, slippery, darkness", rigging=True)
    t = lay(tokens=[ada, climber("Bo", (4, 4)), token("Gob", (12, 8), squares=3, owner=None)], regions=[tree])
    with no_english():
        dialog(t.alice, "Bo")
        go(t.alice, "check", 15)
        dialog(t.alice)
        go(t.alice, "check", 15, 1)
        answer_all(t)
        for label in ("Stealth check", "Jump check", "Resist a disarm", "Dodge in the rigging", "Read the surface"):
            press(t.alice, label, within=dialog(t.alice))
        dialog(t.alice, "Bo")
        go(t.alice, "check", 1, 1)
        press(t.alice, "Catch hold", 1, 1)
        press(t.alice, "Skill and powers", within=dialog(t.alice))
        enter(t.alice, t.alice.dialog.locator("[data-field=tier]"), "1")
        enter(t.alice, box(t.alice.dialog, "Climbing skill"), "zzz")
        close_windows(t.alice)
        t.gm.configure("Bo", (11, 8, 0))
        t.gm.target("Gob")
        enter(t.gm, box(dialog(t.gm, "Bo"), "Motion"), "2")
        go(t.gm, "check", 8, 1, 1, 1)
        t.gm.set_status("Gob", "dead")


def test_falls_and_their_amendments(lay, no_english):
    t = lay(tokens=[token("Ada", FOOT, hp=90), token("Bo", (2, 4, 30), speeds={"fly": 30})], regions=[PIT])
    with no_english():
        t.dice(9)
        t.alice.drag("Ada", (5, 2))
        press(t.gm, "Reduce")
        assert pseudo("whole number") in t.gm.notifications[-1]
        box(t.gm.card, "Hit points to reduce the fall by").fill("2")
        press(t.gm, "Reduce")
        press(t.gm, "Not a fall")
        t.gm.configure("Ada", (*FOOT[:2], 0))
        t.alice.drag("Ada", (5, 2))
        t.alice.ctrl_z()
        press(t.gm, "Undo")
        press(t.gm, "Fall", within=t.gm.hud("Ada"))
        enter(t.gm, box(t.gm.dialog, "Distance"), "40")
        t.gm.click(t.gm.dialog.locator("[data-kind=fall]").first)
        t.gm.set_setting("piton.falls", "ask")
        t.alice.drag("Ada", (5, 2))
        answer_all(t)
        t.alice.set_elevation("Bo", 0)
        says(menu(t.gm, "connectionMenu"), "Why nothing happened")
        expect(t.gm.dialog).to_contain_text("Bo")


def test_missed_moves_table_dice_and_an_unknown_unit(lay, no_english):
    t = lay(tokens=[token("Ada", FOOT, hp=90), token("Bo", (4, 4))], regions=[PIT], units="sq")
    with no_english():
        t.gm.close()
        t.skip(1)
        press(t.alice, "Climb", within=t.alice.hud("Ada"))
        assert pseudo("GM to be online") in t.alice.notifications[-1]
        t.alice.drag("Ada", (5, 2))
        t.gm.reload()
        t.skip(10)
        press(t.gm, "Resolve")
        box(t.gm.card, "Length").fill("1 m")
        press(t.gm, "Set it and roll")
        t.gm.set_setting("piton.tableDice", True)
        t.alice.set_setting("core.diceConfiguration", {"default": "manual"})
        t.alice.drag("Bo", (5, 4))
        press(t.gm, "Roll the rest")


def test_a_refused_request_and_an_interrupted_effect(lay, no_english):
    t = lay(tokens=[token("Ada", FOOT), token("Bo", (4, 4))], regions=[PIT])
    with no_english():
        dialog(t.alice, "Bo")
        t.gm.run("void Hooks.on('piton.preOutcome', () => false)")
        go(t.alice, "half")
        assert pseudo("Another module cancelled that.") in t.alice.notifications[-1]
        t.gm.reload()
        t.skip(TAKEOVER_SECONDS)
        t.gm.run("() => { token('Ada').actor.applyDamage = () => new Promise(() => {}); }")
        t.alice.drag("Ada", (5, 2))
        t.skip(35)
        press(t.gm, "Skip")


def test_a_sheet_that_damage_cannot_reach(lay, no_english):
    t = lay(system="bare", tokens=[token("Ada", FOOT, system={"zzz": {"zzz": 3}})], regions=[PIT], seats=["gm"])
    with no_english("bare", "character"):
        t.gm.drag("Ada", (5, 2))
        says(t.gm.card, "by hand")
        says(menu(t.gm, "mappingMenu"), "Hit points")


def test_settings_and_sheets(lay, no_english):
    kinds = {"passage": {}, "climb": {"top": 30}, "drop": {"depth": 20}, "safe": {}}
    regions = [region(pseudo(kind), (6, 3 * n, 1, 1), f"piton.{kind}", **kinds[kind]) for n, kind in enumerate(kinds)]
    regions.append(region("Way", (9, 0, 1, 1), "piton.climb", rules="progress", top=30, data={"hidden": True}))
    t = lay(tokens=[token("Ada", FOOT, items=[item("Backpack", "container")])], regions=regions, seats=["gm"])
    with no_english("character", "container", "quantity"):  # The game system's own words, in the mapping form.
        t.gm.click(t.gm.locator("#toolbar").get_by_role("button", name="Settings"))
        says(t.gm.dialog, "Climbing rules")
        for one in regions:
            for field in t.gm.sheet(one["name"]).locator("input[type=text][name]:visible").all():
                enter(t.gm, field, "zzz")
                enter(t.gm, field, "")
            close_windows(t.gm)
        says(menu(t.gm, "mappingMenu"), "Hit points")
        press(t.gm, "Save")
        t.gm.select()
        menu(t.gm, "overridesMenu")
        assert pseudo("Select a token") in t.gm.notifications[-1]
        t.gm.select("Ada")
        enter(t.gm, menu(t.gm, "overridesMenu").locator("[data-field=con]"), "zzz")
        press(t.gm, "Save")
        says(t.gm.dialog, "is not a number")


def test_every_tab_of_the_house_rules(lay, no_english, shown):
    """Its boxes hold the pack's text, so they are read too. Words that are looked for on a sheet stay as they are."""
    t = lay(seats=["gm"])
    keywords = [word for tool in PACK.progress.tools.values() for word in tool.keywords]
    keywords += [word for one in PACK.features.values() for word in (*one.names, one.system, one.level_in) if word]
    keywords += [one.raises for one in PACK.features.values() if one.raises]
    lists = [words for table in ("equipment", "flooding") for words in core_data()[table].values()]
    keywords += [word for words in lists if isinstance(words, list) for word in words]
    with no_english(*keywords, *PACK.progress.bow_keywords, PACK.falling.damage_type):
        window = menu(t.gm, "houseMenu")
        *tabs, files = window.locator("nav button").all()
        for tab in tabs:
            t.gm.click(tab)
            boxes = window.locator("input[type=text]")
            shown.update(boxes.evaluate_all("(boxes) => boxes.map((box) => box.value)"))
            numbers = [one for one in boxes.all()[:40] if one.input_value().lstrip("-").isdigit()]
            enter(t.gm, (numbers or [boxes.first])[0], "zzz" if numbers else "?" * 3000)
            expect(window.get_by_role("alert")).not_to_have_count(0)
            for number in numbers[1:2]:
                enter(t.gm, number, "2")
            for add in window.locator("tfoot button").all()[:1]:
                t.gm.click(add)
        t.gm.click(files)
        press(t.gm, "Fifth-edition falling")
        for content in (b"[zzz]", b"[falling]\ndie = 0", b"[falling]\ndie = 8"):
            with t.page.expect_file_chooser() as chooser:
                t.gm.buttons(pseudo("Import")).click()
            chooser.value.set_files({"name": "zzz.toml", "mimeType": "text/plain", "buffer": content})
            t.skip(0.3)
        press(t.gm, "Reset everything")
        press(t.gm, "Undo")


def test_first_run_and_the_connection_window(lay, no_english, service, private_service):
    (stopped := private_service()).kill()
    t = lay(settings={"piton.welcomed": False}, paired=(), system="dnd5e6", seats=["gm", "gm2"])
    with no_english("piton serve", "#key="):
        t.gm.run("document.querySelectorAll('#piton-welcome details').forEach((fold) => { fold.open = true; })")
        for link in ("zzz", stopped.link, f"{service.url}#key=zzz", service.link):
            box(t.gm.dialog, "Connection link").fill(link)
            press(t.gm, "Connect")
        says(t.gm.dialog, "Connected")
        press(t.gm, "Create the sample scene")
        press(t.gm, "Done")
        says(menu(t.gm2, "connectionMenu"), "Another tab is the referee")
        menu(t.gm, "connectionMenu")
        press(t.gm, "Forget the link")


def test_the_planners_window(lay, no_english):
    way = region("Way", (4, 2, 2, 2), "piton.climb")
    t = lay(seats=["gm"], tokens=[token("Ada", (2, 2)), token("Bo", (2, 3))], regions=[way])
    with no_english("Main"):
        window = menu(t.gm, "plannerMenu")
        for label in ("Add to the route", "+ Selected tokens", "+ Players' characters", "Delete this plan"):
            press(t.gm, label)
        says(window, "Undo")


def test_the_self_test(lay, no_english):
    t = lay(seats=["gm"], version=13)
    t.gm.run("() => { canvas.effects.getDarknessLevel = () => 0.25; }")
    with no_english("boolean", "Skill check (ath)"):
        menu(t.gm, "connectionMenu")
        press(t.gm, "Self-test")
        press(t.gm, "Run the self-test")
        expect(t.gm.buttons(pseudo("Copy the report"))).to_be_visible(timeout=RUN_MS)
        assert [row.get_attribute("data-check") for row in t.gm.locator("[data-mark=failed]").all()] == ["light"]


def test_the_home_page_and_the_planner(page, no_english, service):
    def click(label):
        page.locator("#planner").get_by_role("button", name=pseudo(label)).first.click()

    def visit_every_tab():
        expect(page.get_by_role("tab", name=pseudo("Whole route"))).to_be_visible()
        for tab in page.get_by_role("tab").all():
            tab.click()

    with no_english():
        page.goto(service.url)
        expect(box(page, "paste the connection link")).to_be_visible()
        page.goto(f"{service.url}#key=zzz")
        expect(page.get_by_role("alert")).to_be_visible()
        page.goto(service.link)
        visit_every_tab()
        for entry in page.locator("#planner [aria-expanded]").all():
            entry.click()
            expect(entry).to_have_attribute("aria-expanded", "true")
        click("Remove")
        click("Undo")
        click("Clear the plan")
        for label in ("+ Member", "+ Passage"):
            click(label)
        box(page, "Size or width").fill("zzz")
        expect(page.get_by_role("tabpanel")).to_contain_text("zzz")
        exports = {"Ada": json.dumps(actor("Ada") | {"_stats": {"systemId": "dnd5e"}}), "Bo": "zzz", "Cy": "{}"}
        with page.expect_file_chooser() as chooser:
            click("Exported actors")
        chooser.value.set_files(
            [{"name": name, "mimeType": "", "buffer": one.encode()} for name, one in exports.items()]
        )
        expect(page.get_by_role("status")).to_contain_text("Cy")
        linked = {"stretch": {"name": "Way", "drop": {"depth": 12}}, "units": "m", "house": {"overlay": {"zzz": 1}}}
        page.goto(f"{service.link}&plan={quote(json.dumps(linked), safe='')}")
        expect(page.get_by_role("tab", name="Way")).to_be_visible()
        visit_every_tab()
