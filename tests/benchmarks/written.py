"""What an evening's actions write to Foundry's server, and so to every player."""

from random import Random

from tests.benchmarks.stage import API, SEED, hero, kilobytes, tables
from tests.browser.harness import region
from tests.browser.mishaps import ledger, state
from tests.workload import PACES

TARGETS = {"action_kb": ("at most", 8)}
EPISODES = {"action": (1, 30), "party_action": (4, 10)}
"""How many go together, and at how many obstacles."""
NAMES = [f"Hero {n}" for n in range(4)]
MOST_STEPS = 6
GO = f"([names, pace]) => {API}.climb(names.map(token), pace).catch(() => null)"
ANSWER = f"""async ([names, pick]) => {{
  const one = names.map(token).find((one) => {API}.state(one).questions.length);
  const {{ id, options }} = one ? {API}.state(one).questions[0] : {{}};
  return one && {API}.answer(one, id, options[pick % options.length]).catch(() => null).then(() => true);
}}"""
ON_THE_WAY = f"(names) => names.filter((name) => {API}.state(token(name)).trip)"
PLACE = """async ([names, x]) => {
  const { ask } = await import(new URL("modules/piton/scripts/lib/ask-referee.mjs", document.baseURI));
  for (const one of names.map(token)) {
    await ask("dismiss", { scene: one.parent.id, token: one.id }).catch(() => {});
    await gestures.configure(one, { x, elevation: 0 });
  }
}"""


def obstacles(random):
    """Each is ten columns from the last. Climbs are twice as common as passages and pits, as in `tests.workload`."""
    for column in range(3, 123, 10):
        kind = ("climb", "passage", "climb", "drop")[column // 10 % 4]
        width, fields = {
            "climb": (1, {"angle": random.choice(["slope", "wall", "overhang"]), "top": random.randrange(20, 90, 5)}),
            "passage": (random.randint(2, 5), {"size": random.choice(["crawl", "squeeze", "squeeze", "choke"])}),
            "drop": (2, {"depth": random.randrange(10, 70, 10)}),
        }[kind]
        yield column, width, region(f"Way {column}", (column, 0, width, 4), f"piton.{kind}", **fields)


def episode(t, random, names, column, width):
    """Drag some tokens over an obstacle, choose a pace, and answer what comes of it.

    Gives the kilobytes, the actions that wrote anything, and how many of those a card tells of.
    """
    t.gm.run(PLACE, [names, 100 * (column - 2)])
    t.clear_log()
    since = state(t).get("revision", 0)
    t.seed(random.getrandbits(32))
    t.alice.drag(names, (column + width + 1, 0))
    for _ in range(MOST_STEPS):
        t.seed(random.getrandbits(32))
        if t.gm.run(ANSWER, [names, random.randrange(60)]):
            continue
        going = t.gm.run(ON_THE_WAY, names)
        if not going or not t.alice.run(f"(arg) => ({GO})(arg).then(Boolean)", [going, random.choice(PACES)]):
            break
    entries = [entry for entry in ledger(t) if entry["revision"] > since]
    return kilobytes(t), len(entries), sum(bool(entry["cards"]) for entry in entries)


def measure():
    random, figures = Random(SEED), {}
    ways, party = list(obstacles(random)), [hero(random, name, (0, row)) for row, name in enumerate(NAMES)]
    with tables() as lay, lay(tokens=party, regions=[way for *_, way in ways], scene={"width": 13_000}) as t:
        for key, (size, count) in EPISODES.items():
            played = [episode(t, random, NAMES[:size], *ways[n % len(ways)][:2]) for n in range(count)]
            written, actions, told = map(sum, zip(*played, strict=True))
            figures |= {f"{key}_kb": round(written / actions, 1), f"told_{key}_kb": round(written / told, 1)}
    return figures
