"""One world on the Foundry stand-in, and the test's controls over it."""

import json
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from tests.contract import check_frame
from tools.engine.build import build

from .builders import SQUARE, uid
from .seat import PATIENCE_MS, Seat

USERS = ("gm", "gm2", "alice", "bob", "carol", "dave")
GRIDS = {"gridless": 0, "square": 1, "hex": 2, "hex-columns": 4}
# The browser itself reports a service that is down, which some tests arrange.
SERVICE_DOWN = re.compile(
    r"WebSocket connection to .* failed|net::ERR_(CONNECTION_(REFUSED|RESET)|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)"
)
build_engine = cache(build)


class Table:
    """The `table` fixture makes these, and takes these keywords. Seats are `t.gm`, `t.alice` or `t["gm/2"]`.

    version    13 or 14
    system     a file in the practice table's `systems/`: "dnd5e", "dnd5e6", "bare", ...
    grid       "square", "hex", "hex-columns" or "gridless", with `distance` and `units`
    seats      the tabs to open, in order. The users are gm, gm2, alice, bob, carol and dave; "gm/2" is gm's second tab
    paired     the seats that hold the connection link, or a dict of seat to `Service` or link; by default every GM's.
               With `paired=()` the table plays on the built-in engine
    engine     False for a module without the built-in engine, so that nothing is judged while the service is away
    service    the `Service` that they are paired with, if not the session's own
    assistants the GMs who are assistants that may not change settings, such as `["gm"]`
    tokens, regions, levels, walls, lights, actors
               from the builders. They go on the active scene, "Main", of 30 by 20 squares
    scene      more data for that scene, such as `{"environment.darknessLevel": 1}` or `{"tokenVision": True}`
    settings   world settings, such as `{"piton.falls": "ask"}`. The first-run window counts as seen already
    stored     a whole world as `Table.world` gave it, in place of the grid, the documents and the settings
    language   every tab's `core.language`, such as "de"
    files      the address under which `modules/` is served, if not the page's own
    modules    folders of modules to load in place of Piton

    The test fails on any uncaught error or `console.error` (see `take_errors`), or frame that breaks the contract.
    """

    def __init__(self, page, host, *, seats=("gm", "alice"), paired=None, service=None, modules=None, **world):
        self.page = page
        self.service = service or host
        self._engine = world.pop("engine", True)
        url = host.url if self._engine else f"{host.url}without-engine/"
        files = world.pop("files", url)
        if self._engine:
            build_engine()
        self.seats = {}
        self._errors = []
        self._waits = True
        self._language = world.pop("language", "en")
        page.on("pageerror", lambda error: self._errors.append(error.stack or error.message))
        page.on("console", self._on_console)
        for folder in modules or ():
            page.route(f"**/modules/{folder.name}/*", _serve(folder))
        page.goto(f"{url}practice/empty.html")
        page.add_script_tag(path=Path(__file__).with_name("controls.mjs"))
        names = ["piton"] if modules is None else [folder.name for folder in modules]
        setup = {
            "generation": world.pop("version", 14),
            "system": world.pop("system", "dnd5e"),
            "modules": [f"{files}modules/{name}/module.json" for name in names],
            "animation": 10,
        }
        contents = json.dumps(world["stored"]) if "stored" in world else _contents(**world)
        page.evaluate("([setup, contents]) => controls.lay(setup, JSON.parse(contents))", [setup, contents])
        links = paired if isinstance(paired, dict) else dict.fromkeys(paired or (), True)
        for name in seats:
            self.join(name, None if paired is None else links.get(name, False))

    def __getitem__(self, name):
        return self.seats[name]

    def __getattr__(self, name):
        if name in USERS:
            return self.seats[name]
        raise AttributeError(name)

    def join(self, name, paired=None):
        """Open another tab. `paired` is True, False, a `Service` or a link; by default a GM's tab is paired."""
        paired = name.startswith("gm") if paired is None else paired
        source = self.service if paired is True else paired
        storage = {"piton.link": json.dumps(getattr(source, "link", source))} if source else {}
        storage["core.language"] = json.dumps(self._language)
        seat = self.seats[name] = Seat(self, name)
        self.page.evaluate("(args) => controls.add(...args)", [name, seat.user_id, storage])
        seat.reload()
        return seat

    # Dice and time

    def dice(self, *values):
        """Script the next dice that the engine rolls, in place of any left over. After them it rolls at random.

        A game system's own rolls take theirs from the front too, before any that the same action leaves to the rules.
        """
        self.page.evaluate("(values) => { controls.dice = values; }", values)

    def seed(self, seed):
        """From now on, roll the dice that are not scripted from this seed. Each action starts from it afresh."""
        self.page.evaluate("(seed) => { controls.seed = seed; }", seed)

    @property
    def dice_left(self):
        return self.page.evaluate("controls.dice")

    def break_engine(self, *faults):
        """Make the built-in engine "crash" or "hang" on each of the next actions that it is sent."""
        self.page.evaluate("(faults) => { controls.engineFaults = faults; }", faults)

    def quiet(self):
        """Wait until no message, service call, animation or timer of 200 ms or less is outstanding."""
        self.page.evaluate("(timeout) => controls.quiet(timeout)", PATIENCE_MS)

    def settle(self):
        if self._waits:
            self.quiet()

    @contextmanager
    def at_once(self):
        """Actions inside do not wait for quiet. With `delay`, or a frozen referee, they truly overlap."""
        self._waits = False
        try:
            yield
        finally:
            self._waits = True
        self.quiet()

    def skip(self, seconds, *, await_service=True):
        """Run the tabs' timers forward, to reach a deadline or a reconnection at once. World time does not move."""
        self.page.evaluate("(args) => controls.skip(...args)", [seconds * 1000, PATIENCE_MS, await_service])

    def delay(self, most_ms, seed=1):
        """From now on, hold each message to or from Foundry's server for up to this long. Order is kept."""
        self.page.evaluate("(args) => controls.delay(...args)", [most_ms, seed])

    # The world, as the server stores it

    @property
    def world(self):
        """All stored data: `scenes`, `actors`, `messages`, `combats`, `settings` and `users`."""
        return json.loads(self.page.evaluate("JSON.stringify(controls.world.store)"))

    @property
    def messages(self):
        return self.world["messages"]

    def token(self, name):
        return _token(self.world, name)

    def actor(self, name):
        """The actor of the token with this name: its own copy, if it is unlinked."""
        world = self.world
        token = _token(world, name)
        return token["delta"] or next(actor for actor in world["actors"] if actor["_id"] == token["actorId"])

    def position(self, name):
        """(column, row, elevation). A token stopped at a region's edge is between squares."""
        token = self.token(name)
        return (token["x"] / SQUARE, token["y"] / SQUARE, token["elevation"])

    def hp(self, name):
        """Hit points, where dnd5e keeps them."""
        return self.actor(name)["system"]["attributes"]["hp"]["value"]

    def statuses(self, name):
        return {status for effect in self.actor(name)["effects"] for status in effect["statuses"]}

    def items(self, name):
        """Quantity by item name."""
        return {item["name"]: item["system"].get("quantity") for item in self.actor(name)["items"]}

    # What was sent

    @property
    def log(self):
        """What reached Foundry's server since `clear_log`: `seat`, `kind` ("write", "emit", ...) and `time` in ms.

        `depth` counts the writes in a row that led to it. A write has `action`, `type`, `parent`, `entries` and
        `options`; an emit has `payload`.
        """
        return self.page.evaluate("controls.log")

    @property
    def writes(self):
        return [entry for entry in self.log if entry["kind"] == "write"]

    def clear_log(self):
        self.page.evaluate("controls.clearLog()")

    def calls(self, method=None):
        """Every JSON-RPC request sent to either engine so far, or those of one method."""
        sent = [json.loads(text) for direction, text in self.page.evaluate("controls.frames") if direction == "request"]
        return [frame for frame in sent if method in (None, frame["method"])]

    @property
    def workers(self):
        """The seat of each Worker that has been started so far, in order."""
        return self.page.evaluate("controls.workers.map(({ seat }) => seat)")

    def take_errors(self):
        """The page's errors so far. Those taken do not fail the test."""
        self.page.evaluate("0")
        errors, self._errors = self._errors, []
        return errors

    def verify(self):
        for direction, text in self.page.evaluate("controls.frames.splice(0)"):
            check_frame(direction, text)
        errors = self.take_errors()
        assert not errors, "The page reported errors:\n" + "\n".join(errors)

    def _on_console(self, message):
        not_built = not self._engine and message.location["url"].endswith("/engine/engine.json")
        if message.type == "error" and not SERVICE_DOWN.search(message.text) and not not_built:
            self._errors.append(f"{message.text} ({message.location['url']})")


def _serve(folder):
    return lambda route: route.fulfill(path=folder / route.request.url.rpartition("/")[2])


def _token(world, name):
    """On the first scene that has one of this name. "Copy/Ada" is the Ada on the scene named Copy."""
    for scene in world["scenes"]:
        for token in scene["tokens"]:
            if name in (token["name"], f"{scene['name']}/{token['name']}"):
                return token
    raise KeyError(name)


def _user(name, assistant):
    limits = {"role": 3, "permissions": {"SETTINGS_MODIFY": False}} if assistant else {}
    return {"_id": uid(name), "name": name, "role": 4 if name.startswith("gm") else 1} | limits


def _contents(
    *,
    grid="square",
    distance=5,
    units="ft",
    tokens=(),
    regions=(),
    levels=(),
    walls=(),
    lights=(),
    actors=(),
    assistants=(),
    scene=None,
    settings=None,
):
    settings = {"piton.welcomed": True} | (settings or {})
    ground = {"level": levels[0]["_id"]} if levels else {}
    main = {
        "_id": uid("Main"),
        "name": "Main",
        "active": True,
        "width": 30 * SQUARE,
        "height": 20 * SQUARE,
        "padding": 0,
        "tokenVision": False,
        "grid": {"type": GRIDS[grid], "size": SQUARE, "distance": distance, "units": units},
        "tokens": [ground | token for token in tokens],
        "regions": regions,
        "levels": levels,
        "walls": walls,
        "lights": lights,
    }
    cast = {actor["_id"]: actor for actor in (*actors, *(token.get("actor") for token in tokens)) if actor}
    return json.dumps(
        {
            "users": [_user(name, name in assistants) for name in USERS],
            "actors": list(cast.values()),
            "scenes": [main | (scene or {}), {"_id": uid("Elsewhere"), "name": "Elsewhere"}],
            "settings": [{"key": key, "value": json.dumps(value)} for key, value in settings.items()],
        }
    )
