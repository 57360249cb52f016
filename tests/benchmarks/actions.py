"""The dialogs, the planner and each action, on both engines, at the usual size and at ten times it."""

from random import Random

from tests.benchmarks.stage import API, SEED, crowd, hero, tables, timed
from tests.browser.harness import item, region, token

ENGINES = {"service": {}, "builtin": {"paired": ()}}
PARTY, AMONG, TURNS = 4, 50, 2
ROWS = 10 * PARTY
SITES = {
    2: region("Cliff", (3, 0, 1, ROWS), "piton.climb", top=60),
    12: region("Shaft", (13, 0, 4, ROWS), "piton.drop", depth=40, found=True),
    22: region("Chasm", (23, 0, 2, ROWS), "piton.drop", depth=30, found=True),
    32: region("Sump", (33, 0, 2, ROWS), "piton.passage", size="squeeze", flooded=True),
}
"""By the column in which the party stands."""
PLACE = "([names, x]) => Promise.all(names.map((name) => gestures.configure(token(name), {x, elevation: 0})))"
FIND = f"""async ([names, kind, form]) => {{
  const {{ buttons }} = await {API}.offer(names.map(token), form);
  const button = buttons.find((one) => one.kind === kind && !one.refused);
  if (!button) throw new Error(`No ${{kind}} among ${{buttons.map((one) => one.kind)}}`);
  return {{ kind, option: button.option, form }};
}}"""
ACT = f"([names, action]) => {API}.act(names.map(token), action)"
UNDO = f"async () => {{ for (const one of played.splice(0).reverse()) await {API}.undo(one).catch(() => {{}}); }}"
CLOSE = "Promise.all([...foundry.applications.instances.values()].map((one) => one.close())).then(() => null)"


class Turn:
    """Each thing once, by the GM, with dice that all show 1. What was done at one site is undone before the next."""

    def __init__(self, t, names):
        self.t, self.names, self.times = t, names, {}

    def time(self, key, source, arg=None):
        self.t.dice(*[1] * 10 * ROWS)
        self.times[key] = timed(self.t.gm, source, arg)
        for seat in self.t.seats.values():
            seat.run(CLOSE)

    def press(self, key, kind, names, **form):
        self.time(key, ACT, [names, self.t.gm.run(FIND, [names, kind, form])])
        assert self.t.writes, key

    def go_to(self, column):
        self.t.gm.run(UNDO)
        self.t.gm.run(PLACE, [self.names, 100 * column])

    def play(self):
        party, first = self.names, self.names[:1]
        self.go_to(2)
        self.time("dialog", f"(names) => {API}.open(names.map(token))", party)
        self.time("planner", f"(names) => {API}.planner(names.map(token))", party)
        self.t.gm.target(party[0])
        self.press("belay", "belay", party[1:2])
        self.t.gm.run("(name) => token(name).object.setTarget(false)", party[0])
        self.t.gm.start_combat(*party)
        self.press("climb", "go", party)
        self.t.gm.next_round()
        self.press("piton", "piton", first)
        self.press("hold_on", "hold-on", party)
        self.t.gm.run(UNDO)
        self.t.gm.run("void game.combat.delete()")
        self.go_to(12)
        self.time("rope_dialog", f"(names) => {API}.open(names.map(token))", party)
        self.press("rope", "rope", first)
        self.press("lower", "lower", first)
        self.press("haul", "haul", first)
        self.press("cut_rope", "cut-rope", first)
        self.go_to(22)
        self.press("jump", "jump-across", party)
        self.go_to(22)
        self.press("shove", "plunge", party)
        self.time("undo", f"() => {API}.undo(played.pop())")
        self.go_to(32)
        self.press("flooded", "go", party)
        self.go_to(42)
        self.t.gm.target("Giant")
        self.press("mount", "go", first, by="in-six")
        self.press("shake_off", "shake-off", ["Giant"])
        self.t.gm.run("token('Giant').object.setTarget(false)")
        return self.times


def world(random, times):
    names = [f"Hero {n}" for n in range(PARTY * times)]
    gear = item("Rope (100 ft)"), item("Piton", quantity=10)
    tokens = [hero(random, name, (0, row), *gear) for row, name in enumerate(names)]
    tokens.append(token("Mule", (11, 0), **{"system.details.type.value": "beast"}))
    tokens.append(token("Giant", (43, 0), squares=3, owner=None, hp=100, size="huge"))
    regions, extras = crowd(AMONG * times - len(SITES), AMONG * times - len(tokens), 60)
    scene = {"width": 12_000, "height": 100 * ROWS}
    return names, {"tokens": tokens + extras, "regions": [*SITES.values(), *regions], "scene": scene}


def measure():
    figures = {}
    with tables() as lay:
        for engine, options in ENGINES.items():
            for size, times in (("", 1), ("_x10", 10)):
                names, contents = world(Random(SEED), times)
                with lay(drawn=False, **contents, **options) as t:
                    t.gm.run("() => { window.played = []; Hooks.on('piton.outcome', (one) => played.push(one)); }")
                    turns = [Turn(t, names).play() for _ in range(TURNS)]
                figures |= {f"{key}_{engine}{size}_ms": round(min(turn[key] for turn in turns)) for key in turns[0]}
    return dict(sorted(figures.items()))
