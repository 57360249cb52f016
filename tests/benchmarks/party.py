"""A party of 2 and a party of 20, dragged into a pit."""

from random import Random
from statistics import median

from tests.benchmarks.stage import API, SEED, hero, tables, timed
from tests.browser.harness import region

TARGETS = {"party_growth": ("at most", 3)}
SIZES, TURNS = (2, 20), 5
EACH_WAY_MS = 25
DRAG = "([names, x]) => gestures.drag(names.map(token), [{x}])"
UNDO = f"() => {API}.undo(window.played)"


def fall_in(t, names, depth):
    """The time that it takes, and the writes in a row. It is then undone."""
    time = timed(t.alice, DRAG, [names, 500])
    in_a_row = max(one["depth"] for one in t.writes)
    fallen = t.gm.run("(names) => names.map(token).map((one) => one._source.elevation)", names)
    assert fallen == [-depth] * len(names), fallen
    t.page.evaluate("controls.world.delay = () => 0")
    t.gm.run(UNDO)
    return time, in_a_row


def measure():
    random, figures = Random(SEED), {}
    names, depth = [f"Hero {n}" for n in range(max(SIZES))], random.randrange(20, 70, 10)
    party = [hero(random, name, (2, row)) for row, name in enumerate(names)]
    with tables() as lay, lay(tokens=party, regions=[region("Pit", (4, 0, 3, 20), "piton.drop", depth=depth)]) as t:
        t.gm.run("void Hooks.on('piton.outcome', (played) => played.damage.length && (window.played = played))")
        for key, delay in (("party_local", 0), ("party", EACH_WAY_MS)):
            runs = {size: [] for size in SIZES}
            for size in SIZES * TURNS:
                t.page.evaluate("(delay) => { controls.world.delay = () => delay; }", delay)
                runs[size].append(fall_in(t, names[:size], depth))
            few, many = (median(time for time, _ in runs[size]) for size in SIZES)
            figures |= {f"{key}_2_ms": round(few), f"{key}_20_ms": round(many), f"{key}_growth": round(many / few, 2)}
    return figures | {f"party_{size}_writes_in_a_row": min(row for _, row in runs[size]) for size in SIZES}
