"""What the benchmarks of play in the browser share. PITON_SEED=2 gives them other sheets, maps and dice."""

import json
import os
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.benchmarks.rig import running
from tests.browser.conftest import launch
from tests.browser.harness import Table, item, region, token
from tests.browser.harness.builders import ABILITIES
from tests.workload import BELONGINGS

SEED = int(os.environ.get("PITON_SEED", "2027"))
API = "game.modules.get('piton').api"
KINDS = ("piton.drop", "piton.climb", "piton.passage", "piton.safe")
NO_DRAWING = {"body": "export function redrawOn() {}", "content_type": "text/javascript"}
"""The stand-in draws every token again after each write, which with 500 of them would be most of any time."""
TIMED = """async (arg) => {
  const { controls, performance } = parent;
  controls.clearLog();
  const start = performance.now();
  await (SOURCE)(arg);
  const answered = performance.now();
  await controls.quiet(60000);
  return Math.max(answered, controls.log.at(-1)?.time ?? 0) - start;
}"""


@contextmanager
def tables():
    """Gives a function that lays a table for as long as its own `with` lasts."""
    with running() as service, sync_playwright() as playwright:
        browser = launch(playwright)

        @contextmanager
        def lay(drawn=True, **world):
            with browser.new_page() as page:
                if not drawn:
                    page.route("**/skin/redraw.mjs", lambda route: route.fulfill(**NO_DRAWING))
                t = Table(page, service, **world)
                yield t
                t.verify()

        yield lay


def hero(random, name, place, *gear):
    """A character with a full pack, and hit points enough for any number of falls."""
    pack = [item(one, kind, quantity=random.randint(1, 10)) for kind, names in BELONGINGS.items() for one in names]
    return token(name, place, hp=9999, scores={key: random.randint(8, 17) for key in ABILITIES}, items=[*pack, *gear])


def crowd(regions, tokens, column):
    """That many small regions and bystanders, from a column eastwards."""
    places = [(column + 2 * (n % 25), 2 * (n // 25)) for n in range(max(regions, tokens))]
    return (
        [region(f"Region {n}", (*place, 1, 1), KINDS[n % 4]) for n, place in enumerate(places[:regions])],
        [token(f"Extra {n}", (x + 1, y), owner=None) for n, (x, y) in enumerate(places[:tokens])],
    )


def timed(seat, source, arg=None):
    """The milliseconds until a function has returned in a tab, and the server has had all that came of it."""
    return seat.run(TIMED.replace("SOURCE", source), arg)


def kilobytes(t):
    """All that the referee has written since the log was cleared, to any document, with each write's options."""
    writes = [[one["entries"], one["options"]] for one in t.writes if one["seat"] == "gm"]
    return len(json.dumps(writes, separators=(",", ":"), ensure_ascii=False).encode()) / 1000
