"""The module in Chromium, on the Foundry stand-in, with 50 and with 500 regions and tokens."""

from statistics import median

from tests.benchmarks.stage import crowd, tables
from tests.browser.harness import region, token

SIZES = (50, 500)
TARGETS = {
    **{f"move_{size}_ms": ("under", 0.5) for size in SIZES},
    **{f"move_{size}_messages": ("at most", 0) for size in SIZES},
    **{f"climb_{size}_writes_in_a_row": ("at most", 2) for size in SIZES},
    "action_growth": ("at most", 1.5),
}
BATCHES, MOVES = 9, 20
# The browser's clock is coarser than one move's cost, so the time is summed over a batch. The quickest batch
# is the one that other processes disturbed least.
TIME_HOOKS = """() => {
  window.spent = 0;
  for (const method of ["call", "callAll"]) {
    const original = Hooks[method];
    Hooks[method] = (name, ...args) => {
      const start = performance.now();
      const result = original(name, ...args);
      if (["preMoveToken", "moveToken"].includes(name)) window.spent += performance.now() - start;
      return result;
    };
  }
}"""
WANDER = """async (count) => {
  const hero = token("Ada");
  for (let n = 1; n <= count; n++) await gestures.drag([hero], [{x: 100 * (1 + (n % 2) * 6), y: 100 * (n % 5)}]);
}"""
FALL = """async () => {
  const [hero, start] = [token("Ada"), performance.now()];
  await game.modules.get("piton").api.fall(hero, 10);
  return performance.now() - start;
}"""


def crowded(size):
    """A floor under everything, room to walk, a cliff, and the other regions and tokens beyond it."""
    regions, tokens = crowd(size - 2, size - 1, 12)
    regions.append(region("Floor", (0, 0, 70, 40), "defineSurface", heights=(0, 60)))
    regions.append(region("Cliff", (8, 0, 1, 8), "piton.climb", top=30))
    return {"regions": regions, "tokens": [token("Ada", (7, 0), hp=999), *tokens]}


def ordinary_moves(t):
    """What a drag of six spaces costs the mover's tab and the referee's together, and all else that was sent."""
    for seat in t.seats.values():
        seat.run(TIME_HOOKS)
    t.clear_log()
    costs = []
    for _ in range(BATCHES):
        t.alice.run(WANDER, MOVES)
        costs.append(sum(seat.run("[window.spent, window.spent = 0][0]") for seat in t.seats.values()) / MOVES)
    sent = [entry for entry in t.log if entry.get("type") != "Token"]
    return round(min(costs), 3), len(sent) + len(t.calls("act")) + len(t.calls("offer"))


def clean_climb(t):
    """The writes in a row, from the click on a pace, until the player has the card and the token sets off."""
    t.alice.drag("Ada", (7, 2))
    t.alice.press("Climb", t.alice.hud("Ada"))
    t.skip(5)  # The player thinks it over.
    t.dice(1)
    t.clear_log()
    t.alice.press("Creep")
    assert t.position("Ada")[2] == 30
    return max(next(one["depth"] for one in t.writes if one["type"] == kind) for kind in ("ChatMessage", "Token"))


def measure():
    figures = {}
    with tables() as lay, lay(**crowded(SIZES[0])) as few, lay(**crowded(SIZES[1])) as many:
        for size, t in zip(SIZES, (few, many), strict=True):
            figures[f"move_{size}_ms"], figures[f"move_{size}_messages"] = ordinary_moves(t)
            figures[f"climb_{size}_writes_in_a_row"] = clean_climb(t)
        turns = [(few.gm.run(FALL), many.gm.run(FALL)) for _ in range(BATCHES)]
    small, large = map(median, zip(*turns, strict=True))
    figures |= {f"action_{size}_ms": round(time, 1) for size, time in zip(SIZES, (small, large), strict=True)}
    return figures | {"action_growth": round(large / small, 2)}
