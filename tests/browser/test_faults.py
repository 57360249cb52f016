"""A seeded game by two GMs and three players, while everything that can go wrong does. PITON_SOAK=1 makes it long.

The seed fixes what is tried. The dice, and how the messages interleave, differ from run to run.
"""

import json
import os
import random
import signal
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.caves import BEYOND, STATS, before, conditions, go, held, open_dialog
from tests.browser.harness import item, region, token, uid
from tests.browser.mishaps import (
    TAKEOVER_SECONDS,
    decide,
    every_entry,
    flags,
    freeze_at_write,
    ledger,
    referee,
    release,
    rolls,
    state,
)
from tests.service import test_hosting

proxy = test_hosting.proxy

ACTIONS = 500 if os.environ.get("PITON_SOAK") == "1" else 30
SEED = int(os.environ.get("PITON_SEED", "1"))
GMS, PLAYERS = ("gm", "gm2"), ("alice", "bob", "carol")
OWNERS = {f"{player.title()} {number}": player for player in PLAYERS for number in (1, 2)}
HOMES = {name: (8, 2 * index + 1, 0) for index, name in enumerate(OWNERS)}
HP, TORCHES = 5000, 300
DEEDS = ["press"] * 5 + ["drag", "hurry"] * 3 + ["lower", "open", "fetch", "wait"]
MOST_ENTRIES, MOST_BYTES = 60, 500_000

PRESS = """([pick, by]) => {
  const skipped = /^(Apply|Skip|Close|Sheet|Climber)\\b(?! ahead)/;
  const usable = (selector) => [...document.querySelectorAll(selector)].filter(
    (button) => !button.disabled && button.textContent.trim() && !skipped.test(button.textContent.trim()));
  const resolve = usable("#chat-log button").filter((button) => button.textContent === "Resolve");
  const urgent = [resolve, usable(".piton-paces button"), usable("#chat-log .piton-question button")];
  const anyhow = [...usable(".piton-form button:not(.piton-corner)"), ...usable("#chat-log button").slice(-10)];
  const buttons = (pick % 4 && urgent.find((list) => list.length)) || anyhow;
  const button = buttons[(pick >> 2) % buttons.length];
  for (const input of button?.parentElement.querySelectorAll("input[type=number]") ?? []) input.value = by;
  button?.click();
  return Boolean(button);
}"""
OFFER = "(name) => game.modules.get('piton').api.offer(token(name))"
PLAY = "([name, action]) => game.modules.get('piton').api.act(token(name), action).then(() => '', String)"


def lay(table, **engines):
    """Each token has a lane, with a pit, an overhang and a wall to the west, and a squeeze and a choke to the east."""
    weak = [("wis", "int"), ("int", "dex"), ("str",), ("dex", "wis"), ("int",), ("cha", "con", "wis")]
    tokens = [
        token(
            name,
            HOMES[name],
            owner=owner,
            linked=name.endswith("1"),
            hp=HP,
            scores={stat: 3 if stat in stats else 17 for stat in STATS},
            items=[item("Torch", quantity=TORCHES)],
        )
        for (name, owner), stats in zip(OWNERS.items(), weak, strict=True)
    ]
    regions = [
        region("Overhang", (6, 0, 1, 6), "piton.climb", angle="overhang", top=40),
        region("Wall", (6, 6, 1, 6), "piton.climb", top=40),
        region("Squeeze", (10, 0, 2, 8), "piton.passage", size="squeeze"),
        region("Choke", (10, 8, 2, 4), "piton.passage", size="choke"),
        region("Pit", (7, 13, 3, 3), "piton.drop", depth=20),
    ]
    return table(seats=(*GMS, *PLAYERS), tokens=tokens, regions=regions, **engines)


class Game:
    def __init__(self, t, engines):
        self.t = t
        self.lose_the_engine = self.crash_the_engine if engines == "built-in" else self.kill_the_service
        self.random = random.Random(SEED)
        self.counts = Counter()
        self.away = set()

    def act(self, deed=None):
        """Somebody who can does something."""
        t, choose = self.t, self.random.choice
        deed = deed or choose(DEEDS)
        climbers = state(t).get("climbers", {})
        fitting = [name for name in OWNERS if (uid(name) in climbers) == (deed in ("hurry", "fetch", "open"))]
        name = choose(fitting if fitting and self.random.random() < 0.8 else list(OWNERS))
        gms = [gm for gm in GMS if gm not in self.away]
        by_gm = deed in ("fetch", "wait") or (deed == "press" and self.random.random() < 0.5)
        if not (seats := gms if by_gm else {OWNERS[name]} - self.away):
            return
        seat, (column, row, _) = t[choose(list(seats))], HOMES[name]
        if deed == "press" and not seat.run(PRESS, [self.random.randrange(1000), self.random.randint(1, 9)]):
            return
        if deed == "drag":
            across = 14 if t.position(name)[0] < 12 else column
            seat.drag(name, choose([(4, row), (across, row), (across, row), (column, 14)]))
        elif deed == "hurry":
            seat.run("(name) => void game.modules.get('piton').api.climb(token(name), 'double').catch(String)", name)
        elif deed == "lower":
            for height in (30, 0):
                seat.run("([name, height]) => gestures.setElevation(token(name), height)", [name, height])
        elif deed == "open":
            seat.run("(name) => void game.modules.get('piton').api.open(token(name))", name)
        elif deed == "fetch":
            seat.configure(name, HOMES[name])
        elif deed == "wait":
            seat.run("void game.time.advance(60)")
        self.counts["actions"] += 1

    def burst(self):
        """A few actions that overlap."""
        with self.t.at_once():
            for _ in range(self.random.randint(1, 4)):
                self.act()
        self.measure()

    def measure(self):
        size = len(json.dumps(flags(self.t)))
        self.counts["most bytes"] = max(size, self.counts["most bytes"])
        assert len(ledger(self.t)) <= MOST_ENTRIES
        assert size < MOST_BYTES

    def kill_the_service(self):
        self.t.service.process.send_signal(signal.SIGSTOP)
        with self.t.at_once():
            self.act()
            self.t.skip(0, await_service=False)
            self.t.service.kill()
        self.burst()
        self.t.service.start()

    def crash_the_engine(self):
        self.t.break_engine("crash")
        self.act("lower")
        self.burst()

    def crash_the_referee(self):
        seat = referee(self.t)
        seat.crash_at_write(self.random.randint(2, 6), after=self.random.random() < 0.7)
        self.away = {seat.name}
        self.act(self.random.choice(["lower", "hurry"]))
        self.burst()
        self.counts["crashes that came too late"] += seat.disarm()

    def freeze_the_referee(self):
        seat = referee(self.t)
        self.away = {seat.name}
        freeze_at_write(seat, self.random.randint(1, 5))
        self.act(self.random.choice(["lower", "hurry"]))
        seat.freeze()
        release(self.t)
        self.burst()
        self.t.skip(self.random.choice([1, TAKEOVER_SECONDS, TAKEOVER_SECONDS]))
        with self.t.at_once():
            self.act()
            seat.thaw()
        self.counts["takeovers from a frozen tab"] += referee(self.t) is not seat

    def reload_a_tab(self):
        with self.t.at_once():
            self.act()
            self.t[self.random.choice([*GMS, *PLAYERS])].reload()

    def play(self):
        faults = [self.crash_the_referee, self.freeze_the_referee, self.lose_the_engine, self.reload_a_tab]
        while self.counts["actions"] < ACTIONS:
            for fault in self.random.sample(faults, len(faults)):
                for _ in range(3):
                    self.burst()
                fault()
                self.counts[fault.__name__.replace("_", " ")] += 1
                self.away = set()
                self.t.skip(TAKEOVER_SECONDS)
                self.counts["decisions"] += decide(self.t, self.t[self.random.choice(GMS)])
                self.measure()


def in_the_ledger(entries):
    """How often each change was made to each actor's hit points or torches, by the ledger."""
    changes = Counter()
    for op in (op for entry in entries for op in entry["ops"] if op["stage"] == "done" and op["result"]):
        if op["op"] in ("take", "give", "gain", "ungain"):
            changes[op["token"], "torches", 1 if op["op"] in ("give", "gain") else -1] += 1
        elif op["op"] == "hurt":
            changes[op["token"], "hp", sum(op["result"].values())] += 1
        elif op["op"] == "unhurt":
            changes[op["token"], "hp", -sum(op["input"].values())] += 1
    return changes


def on_the_server(writes):
    """The same, by the writes that the server took."""
    changes, now = Counter(), {}
    for write in writes:
        for entry in write["entries"] if write["type"] in ("Actor", "Item") else ():
            who = next(uid(name) for name in OWNERS if uid(name) in f"{write['parent']}.{entry['_id']}")
            system = {"quantity": 0} if write["action"] == "delete" else entry.get("system", {})
            hp = system.get("attributes", {}).get("hp", {}).get("value")
            for what, start, value in (("hp", HP, hp), ("torches", TORCHES, system.get("quantity"))):
                if value is not None:
                    key = who, what, entry["_id"] if what == "torches" else ""  # One that is picked up is a new stack.
                    changes[who, what, value - (0 if write["action"] == "create" else now.get(key, start))] += 1
                    now[key] = value
    return changes


def find_a_way_out(t, name):
    """Take one step by the rules' own buttons, never by waving the token through or clearing it."""
    holds = held(t, name)
    if holds["questions"]:
        actions = [
            {"kind": "answer", "question": question["id"], "option": option}
            for question in holds["questions"]
            for option in sorted(reversed(question["options"]), key=lambda option: option != "free")
        ]
    else:
        buttons = t.gm.run(OFFER, name)["buttons"]
        kinds = ("end", "cancel", "retreat", "let-go", "go")
        actions = [{"kind": kind, "option": one["option"]} for kind in kinds for one in buttons if one["kind"] == kind]
    assert any(t.gm.run(PLAY, [name, action]) == "" for action in actions), (name, holds, actions)


def set_everybody_free(t, names):
    for _ in range(20):
        for name in (bound := [name for name in names if held(t, name)["barred"] or held(t, name)["questions"]]):
            find_a_way_out(t, name)
        if not bound:
            break


def test_somebody_who_has_passed_out_in_a_choke_has_a_way_out(table):
    t = before(table, "choke.wis")
    t.alice.drag("Ada", BEYOND)
    go(t, "creep", 6, 10, 2)
    t.gm.advance_time(3600)
    assert {"stuck", "unconscious"} <= set(conditions(t))
    set_everybody_free(t, ["Ada"])
    t.alice.configure("Ada", (2, 8, 0))
    assert t.position("Ada") == (2, 8, 0)


@pytest.mark.parametrize("engines", ["service", "built-in", "both"])
def test_a_seeded_game_under_faults_loses_nothing_and_doubles_nothing(table, private_service, capsys, engines):
    options = {"paired": ()} if engines == "built-in" else {"service": private_service(), "engine": engines == "both"}
    t = lay(table, **options)
    t.delay(12, SEED)
    game = Game(t, engines)
    game.play()
    t.delay(0)
    t.skip(20)
    decide(t, t.gm)

    for key, question in state(t)["questions"].items():
        name = next(name for name in OWNERS if uid(name) == question["token"])
        assert key in t.gm.run(OFFER, name)["questions"]
        expect(open_dialog(t.gm, name).locator(".piton-question button").first).to_be_enabled()
    set_everybody_free(t, OWNERS)
    for index, (name, owner) in enumerate(OWNERS.items()):
        t[owner].configure(name, (20 + index, 18, 0))
        assert t.position(name) == (20 + index, 18, 0), (name, held(t, name), t[owner].notifications[-3:])

    game.measure()
    assert not any(entry["busy"] for entry in ledger(t))
    entries = every_entry(t.writes)
    changes = in_the_ledger(entries)
    assert changes == on_the_server(t.writes)
    for name in OWNERS:
        net = Counter()
        for who, what, by in changes.elements():
            net[what] += by * (who == uid(name))
        torches = sum(one["system"]["quantity"] for one in t.actor(name)["items"])
        assert (t.hp(name), torches) == (HP + net["hp"], TORCHES + net["torches"])
    assert changes
    assert bool(t.workers) == (engines != "service")
    kinds = Counter(f"changes to {what}" for _, what, _ in changes.elements())
    undone = sum(bool(entry.get("undone")) for entry in entries)
    with capsys.disabled():
        print("\n", dict(game.counts) | dict(kinds) | {"entries": len(entries), "undone": undone})


def test_a_replica_behind_nginx_is_killed_with_a_fall_in_hand(table, proxy):
    url, replicas = proxy
    tokens = [token("Ada", (3, 2)), token("Bo", (3, 3))]
    pit = region("Pit", (4, 1, 2, 3), "piton.drop", depth=20)
    t = table(tokens=tokens, regions=[pit], paired={"gm": f"{url}#key={replicas[0].key}"})
    t.dice(7, 5, 5)
    t.alice.drag("Ada", (4, 2))
    # nginx gives its first socket to the first replica.
    replicas[0].process.send_signal(signal.SIGSTOP)
    with t.at_once():
        t.alice.drag("Bo", (4, 3))
        t.skip(0, await_service=False)
        assert t.hp("Bo") == 20
        replicas[0].kill()
    t.skip(1)
    assert (t.hp("Ada"), t.hp("Bo"), rolls(t), t.alice.notifications) == (13, 15, [7, 5], [])
    assert (len(t.calls("hello")), len(t.messages)) == (2, 2)
