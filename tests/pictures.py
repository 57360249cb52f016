"""`make pictures`: takes the manual's pictures again, on the practice table's stand-in for Foundry.

ARGS may name some of the sittings. The dice are scripted, so a picture changes only when the product does.
"""

import json
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.caves import failing, go, open_dialog
from tests.browser.climbers import climber, face, fill
from tests.browser.conftest import CACHED_PITON, launch
from tests.browser.harness import Service, Table, item, region, token, uid
from tests.browser.test_house_rules import Window

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SCREEN = {"width": 1520, "height": 900}
MOST_BYTES_IN_FULL_COLOUR = 70_000
MAP_COLUMNS = 20
LEAST_CARD_HEIGHT = 150  # A shorter picture cuts the names off the map beside the card.
PRACTICE_WORLD = """async () => {
  const { practiceWorld } = await import("./party.mjs");
  const read = async (path) => (await fetch(`../modules/piton/${path}`)).text();
  const { Sample } = JSON.parse(await read("lang/en.json")).PITON;
  const named = (key, value) => (key === "name" ? Sample[value.split(".").at(-1)] : value);
  return practiceWorld(JSON.parse(await read("sample/scene.json"), named), { generation: 14, system: "dnd5e" });
}"""
# A side view draws itself to fit its frame. Its copy stays as it is while play goes on.
HANG = """async (panel, [left, top, width, height]) => {
  const place = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  panel.style.cssText = `position: absolute; max-height: none; box-shadow: none; outline: 0; ${place}`;
  document.getElementById("gallery").append(panel);
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  panel.replaceWith(panel.cloneNode(true));
}"""


def save(name, *shots):
    """Write screenshots side by side. A heavy picture is cut down to 256 colours."""
    parts = [Image.open(BytesIO(shot)) for shot in shots]
    sheet = Image.new("RGB", (sum(part.width for part in parts), min(part.height for part in parts)))
    for index, part in enumerate(parts):
        sheet.paste(part, (sum(before.width for before in parts[:index]), 0))
    path = IMAGES / f"{name}.png"
    sheet.save(path, optimize=True)
    if path.stat().st_size > MOST_BYTES_IN_FULL_COLOUR:
        sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)
    print(f"{path.name}: {sheet.width} x {sheet.height}, {path.stat().st_size // 1000} KB")


def sit(page, service, size=(1280, 720), paired=True, **world):
    """The GM's seat alone, on a screen of this size."""
    t = Table(page, service, seats=(), **world)
    page.add_style_tag(content="iframe {{ width: {}px; height: {}px; }}".format(*size))
    t.seed(1)
    t.join("gm", paired)
    return t


def practice_world(page, service):
    """The sample scene and the practice table's party, under the harness's users."""
    page.goto(f"{service.url}practice/empty.html")
    world = page.evaluate(PRACTICE_WORLD)
    world["scenes"][0]["flags"] = {}  # So that the set-up guide still offers to create it.
    text = json.dumps(world)
    for user, seat in zip(world["users"], ("gm", "alice"), strict=True):
        text = text.replace(user["_id"], uid(seat))
    return json.loads(text)


def around(t, column, row, height, width=300):
    """A screenshot of the sample map, centred on a place as far as the map's top allows."""
    board = t.gm.locator("#map").bounding_box()
    side = board["width"] / MAP_COLUMNS
    corner = {"x": board["x"] + column * side - width / 2, "y": board["y"] + max(0, row * side - height / 2)}
    return t.page.screenshot(clip=corner | {"width": width, "height": height})


def save_card(t, name, column, row):
    """The newest card, beside the place that it is about."""
    put_away(t.gm)
    card = t.gm.card.bounding_box()
    framed = {"x": card["x"] - 8, "y": card["y"] - 7, "width": card["width"] + 16, "height": card["height"] + 14}
    framed["height"] = max(framed["height"], LEAST_CARD_HEIGHT)
    save(name, around(t, column, row, framed["height"]), t.page.screenshot(clip=framed))


def put_away(seat):
    seat.run("() => { canvas.tokens.hud.close(); canvas.tokens.releaseAll(); document.activeElement.blur(); }")


def close_window(seat):
    seat.click(seat.dialog.locator(".window-header button").last)


def first_five_minutes(page, service):
    t = sit(page, service, stored=practice_world(page, service) | {"settings": []}, paired=False)
    gm = t.gm
    save("set-up", gm.dialog.screenshot())
    gm.press("Done")
    save("sample-scene", gm.locator("#map").screenshot())

    # The rest of the HUD is the practice table's own.
    gm.hud("Maren").locator(".col.right").evaluate("(column) => column.remove()")
    hud = around(t, 13.5, 3.5, height=560, width=220)
    dialog = open_dialog(gm, "Maren")
    put_away(gm)
    save("climb", hud, dialog.screenshot())
    go(t, "half", 2, seat=gm)
    save_card(t, "climbed", 14.2, 3.5)

    gm.drag("Tobin", (4, 5))
    t.dice(9)
    gm.drag("Tobin", (6, 5))
    save_card(t, "fall", 5, 5)
    gm.press("Undo")
    save_card(t, "undo", 5, 5)

    sheet = gm.sheet("Pit")
    last = sheet.locator(".form-group:has([name='system.found'])").bounding_box()
    whole = sheet.bounding_box()
    save("region", page.screenshot(clip=whole | {"height": last["y"] + last["height"] + 6 - whole["y"]}))


def practice(page, service):
    t = sit(page, service, (1520, 760), stored=practice_world(page, service))
    t.dice(14, 5)
    t.gm.drag("Isolde", (4, 2))
    t.gm.drag("Tobin", (7, 9))
    go(t, "half", 1, seat=t.gm)
    t.gm.press("Fix a rope", open_dialog(t.gm, "Bram"))
    while t.gm.dialogs.count():
        close_window(t.gm)
    open_dialog(t.gm, "Maren").evaluate(
        "(window) => Object.assign(window.style, {left: '12px', top: 'auto', bottom: '12px'})"
    )
    put_away(t.gm)
    save("practice", t.gm.locator("body").screenshot())


def windows(page, service):
    t = sit(page, service, (1280, 900), stored=practice_world(page, service))
    t.gm.run("game.modules.get('piton').api.planner(['Maren', 'Tobin', 'Isolde'].map(token))")
    planner = t.gm.locator("#piton-planner")
    t.gm.click(planner.get_by_role("tab", name="The climb out"))
    put_away(t.gm)
    save("planner", planner.screenshot())
    close_window(t.gm)
    rules = Window(t.gm)
    rules.type("Wall, Half", "5")
    save("house-rules", rules.root.screenshot())


def side_views(page, service):
    def art(name):
        return {"texture": {"src": f"practice/art/{name.lower()}.svg"}, "displayName": 50}

    gear = [item("Rope (100 ft)"), item("Piton", quantity=10)]
    cast = [
        climber("Maren", (4, 2), items=gear, data=art("Maren")),
        token("Bram", (4, 3), data=art("Bram")),
        token("Tobin", (9, 12), scores=failing("int"), data=art("Tobin")),
        token("Wren", (8, 12), data=art("Wren")),
        climber("Isolde", (9, 16), data=art("Isolde")),
        token("Giant", (6, 15), owner=None, squares=3, size="huge", data=art("Giant")),
    ]
    regions = [
        face(top=60),
        region("Choke", (10, 12, 6, 1), "piton.passage", size="choke"),
        region("Hill", (20, 1, 8, 8), "piton.ground", top=20),
        region("Pit", (23, 4, 2, 2), "piton.drop", depth=20, rim=0),
    ]
    t = sit(page, service, tokens=cast, regions=regions)
    gm = t.gm
    gm.run("""() => document.body.insertAdjacentHTML("beforeend", `<div id="gallery" style="position: fixed;
      z-index: 999; width: 860px; height: 300px; background: var(--panel); pointer-events: none"></div>`)""")

    def hang(within, *box):
        within.locator(".piton-side").last.evaluate(HANG, box)

    gm.target("Maren")
    gm.press("Belay Maren", open_dialog(gm, "Bram"))
    gm.run("void token('Maren').object.setTarget(false)")
    open_dialog(gm, "Maren")
    for piton in (True, True, False):
        fill(gm, "Total rolled elsewhere", "22")
        gm.press("One check")
        if piton:
            gm.press("Drive a piton")
    hang(gm.dialog, 8, 8, 230, 284)
    gm.target("Giant")
    hang(open_dialog(gm, "Isolde"), 246, 8, 250, 284)
    gm.drag(["Tobin", "Wren"], (18, 12))
    go(t, "creep", 6, 10, seat=gm)
    hang(gm.locator("#chat-log"), 504, 8, 348, 110)
    hang(gm.sheet("Pit"), 504, 126, 348, 166)
    save("side-view", gm.locator("#gallery").screenshot())


SITTINGS = {sitting.__name__: sitting for sitting in (first_five_minutes, practice, windows, side_views)}


def main():
    with (
        TemporaryDirectory() as home,
        Service(Path(home), command=(*CACHED_PITON, "serve")) as service,
        sync_playwright() as playwright,
    ):
        context = launch(playwright).new_context(viewport=SCREEN, color_scheme="dark")
        context.set_default_timeout(15_000)
        for name in sys.argv[1:] or SITTINGS:
            with context.new_page() as page:
                SITTINGS[name](page, service)


if __name__ == "__main__":
    main()
