"""What people do at the table. Each step draws its details from the game's seed, and says what it did."""

from collections import Counter
from random import Random

from tests.browser.careless import screen
from tests.browser.careless.ground import COLUMNS, ROWS, Ground
from tests.browser.careless.party import PartySteps
from tests.browser.careless.step import Step
from tests.browser.careless.view import View
from tests.browser.harness import actor, item, token, uid
from tests.browser.harness.builders import ABILITIES, position
from tests.browser.mishaps import TAKEOVER_SECONDS

GRIDS = ("square", "hex", "hex-columns", "gridless")
ACTIONS = ["walk"] * 9 + ["jump", "jump", "climb", "crawl", "fly", "swim", "burrow", "blink"]
HP = 500
SLOTS = 4
NPC_SCORE = 17
"""No player's character has it, so it is a secret wherever it shows."""
SNAP = """([name, places]) => places.map((place) => {
  const { x, y } = token(name).getSnappedPosition(place);
  return { ...place, x, y };
})"""
COPY = "([name, data]) => void canvas.scene.createEmbeddedDocuments('Token', [{...token(name).toObject(), ...data}], {keepId: true})"  # noqa: E501


# The imitated game system rolls its own checks, which `Table.seed` does not reach.
SEEDED_DICE = """(state) => {
  controls.world.throwDie = (faces) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return 1 + Math.floor((faces * state) / 2 ** 32);
  };
}"""


def _cast(second_player, heroes):
    """As `heroes`, Ada has Slow Fall and Bo has Feather Fall."""
    scores, used = {"con": 8, "str": 11, "dex": 9}, {"use": {"consumption": {"targets": []}}}
    gear = [item("Rope"), item("Torch"), item("Rations", quantity=3), item("Piton", quantity=6)]
    gear += [item("Bow", "weapon", activities=used)]
    gear += [item("Monk", "class", levels=1), item("Slow Fall", "feat", activities=used)] * heroes
    spell = item("Feather Fall", "spell", level=1, method="spell", prepared=1, activities=used)
    magic = {"system.spells.spell1.value": SLOTS} if heroes else {}
    pack = [item("Rope (30 ft)", quantity=2), item("Climber's Kit"), *[spell] * heroes]
    npc = {"owner": None, "linked": False, "hp": HP, "scores": dict.fromkeys(ABILITIES, NPC_SCORE) | {"con": 3}}
    return [
        token("Ada", (1, 2), hp=HP, scores=scores, items=gear),
        token("Bo", (1, 4), hp=HP, owner=second_player, size="sm", items=pack, **magic),
        token("Harpy", (0, 3), speeds={"fly": 40}, data={"displayName": 30}, **npc),
        token("Assassin", (1, 3), data={"displayName": 30, "hidden": True}, **npc),
        token("Doppelganger", (1, 1), data={"disposition": 0}, **npc),
        token("Giant", (0, 5), squares=2, size="lg", data={"displayName": 30}, **npc),
        token(
            "Mule", (0, 2), data={"displayName": 30, "disposition": 1}, **npc, **{"system.details.type.value": "beast"}
        ),
    ]


class Game(PartySteps):
    """The seed picks the grid, and so four seeds in a row have them all. Every third has levels.

    `heroes` have reactions to a fall, and begin by the game's own rules.
    """

    def __init__(self, table, seed, shapes=None, *, heroes=False):
        self.random = random = Random(seed)
        self.grid, levels = GRIDS[seed % 4], seed % 3 == 0
        version, third = 14 if levels else random.choice([13, 14]), random.choice(["gm2", "bob"])
        self.ground = Ground(random, version, levels)
        self.ground.shapes = shapes or self.ground.shapes
        self.owners = {"Ada": "alice", "Bo": "bob" if third == "bob" else "alice"}
        self.rule_sets = ["in-six", "progress", *["skill"] * 2 * heroes]
        rules = "skill" if heroes else random.choice(["in-six", "in-six", "progress"])
        self.t = table(
            version=version,
            grid=self.grid,
            seats=("gm", "alice", third),
            tokens=_cast(self.owners["Bo"], heroes),
            actors=[actor("Eagle", hp=HP, speeds={"fly": 60}), actor("Bear", hp=HP)],
            regions=self.ground.regions(),
            levels=self.ground.levels,
            settings={"piton.rules": rules},
        )
        self.t.page.evaluate(SEEDED_DICE, seed)
        self.gms = [seat for name, seat in self.t.seats.items() if name.startswith("gm")]
        self.players = [seat for seat in self.t.seats.values() if seat not in self.gms]
        self.story = [f"Seed {seed}: version {version}, {self.grid}, {rules}, {third}, levels: {levels}"]
        self.story += [f"  {name}: {shape}" for name, shape in self.ground.shapes.items()]
        self.paused, self.made, self.heroes = False, 0, heroes
        self.next_step = None
        """What the last step was only the preparation for."""
        self.reached = Counter()
        """How often each kind of action has been told of on a card, and each kind of result has come."""
        self.now = self.before = View(self.t, self.grid)

    def look(self):
        self.ground.note_painted_tops()
        self.before, self.now = self.now, View(self.t, self.grid)
        for action, outcome in self.now.acts:
            self.reached.update(
                [action["kind"]] * bool(outcome["cards"])
                + ["overrule"] * (action.get("form", {}).get("overrule") is True)
            )
            self.reached.update(f"result:{one['kind']}" for one in outcome["results"])
            self.reached.update(f"condition:{one['condition']}" for one in outcome["statuses"] if one["active"])
            self.reached["clock"] += bool(outcome["seconds"])
        moved = [
            one
            for key, one in self.now.tokens.items()
            if one.place != getattr(self.before.tokens.get(key), "place", None)
        ]
        told = [action["kind"] for action, _outcome in self.now.acts] + [f"{one.name} at {one.place}" for one in moved]
        self.story[-1] += f"  -> {', '.join(told)}" if told else ""

    def say(self, *words):
        self.story.append(" ".join(map(str, words)))

    def play(self):
        """Take one step. It is usual to answer a dialog or a question that is open, but far from certain."""
        waiting = self.now.questions or any(self.now.trip(one) for one in self.now.tokens.values())
        hanging = any(self.now.under_way(one) for one in self.now.tokens.values())
        weights = {
            self.drag: 26, self.press: 40 if waiting else 8, self.open_dialog: 12 if waiting else 5,
            self.press_old: 3, self.press_late: 25, self.tick: 2, self.close_dialog: 1,
            self.shove: 4, self.put: 3, self.set_elevation: 2, self.ctrl_z: 1,
            self.edit_region: 4, self.delete_region: 1, self.change_surface: 1,
            self.resize: 2, self.transform: 8 if hanging else 2, self.copy: 8 if hanging else 2,
            self.delete_token: 1, self.change_sheet: 8 if waiting else 3, self.change_rules: 2, self.fight: 5,
            self.pause: 8 if self.paused else 1, self.pass_time: 1, self.clear_chat: 1, self.reload: 1,
            self.drop_hero: 25 * self.heroes, self.do_a_job: 40, self.join: 10, self.leap: 10, self.push: 4,
            self.mount: 3, self.dive: 2, self.blow: 8 * hanging, self.shoot: 6 * hanging, self.frighten: 1,
        }  # fmt: skip
        while True:
            self.t.seed(self.random.getrandbits(32))
            [step] = [self.next_step] if self.next_step else self.random.choices(list(weights), list(weights.values()))
            self.next_step = None
            if done := step():
                return done

    # Who and where

    def _gm(self):
        return self.random.choice(self.gms)

    def _anybody(self):
        """Most often a player's character, or somebody who is on a route."""
        tokens = list(self.now.tokens.values())
        weights = [1 + 2 * (one.name in self.owners) + 2 * bool(self.now.trip(one)) for one in tokens]
        return self.random.choices(tokens, weights)[0]

    def owner(self, one):
        return self.t[self.owners.get(one.name, "gm")]

    def _hand(self, one):
        return self.owner(one) if one.name in self.owners and self.random.random() < 0.8 else self._gm()

    def _snapped(self, one, *places):
        return self.t.gm.run(SNAP, [one.name, [position(place) for place in places]])

    def _near(self, column, row, reach=5):
        random = self.random
        column, row = (
            round(column) + random.randint(-reach + 1, reach),
            round(row) + random.choice([0, 0, 0, -1, 1, -2, 2]),
        )
        return min(COLUMNS, max(0, column)), min(ROWS, max(0, row))

    def _shape(self, *kinds):
        names = [name for name, shape in self.ground.shapes.items() if not kinds or shape.kind in kinds]
        return self.random.choice(names) if names else None

    # Moves

    def drag(self, one=None, action=None, places=None):
        one, action = one or self._anybody(), action or self.random.choice(ACTIONS)
        seat, places = self._hand(one), places or [self._near(*one.place[:2])]
        places += [self._near(*places[0])] if self.random.random() < 0.2 else []
        waypoints = [place | {"action": action} for place in self._snapped(one, *places)]
        if self.random.random() < 0.3 and len(places) == len(one.points) == 1 and not self.ground.levels:
            x, y = (waypoints[0][axis] / 100 + one.middle[n] - one.place[n] for n, axis in enumerate("xy"))
            waypoints[0]["elevation"] = round(self.ground.at(x, y)[0])  # As with Q and E, to that of the ground there.
        self.say(seat.name, "drags", one.name, "with", action, "through", places, waypoints[0].get("elevation", ""))
        screen.look_at(seat, one)
        seat.drag(one.name, *waypoints)
        return Step("drag", [one.id], action)

    def shove(self):
        one = self._anybody()
        place = self._near(*one.place[:2], reach=2)
        self.say("gm shoves", one.name, "to", place)
        self.t.gm.shove(one.name, *self._snapped(one, place))
        return Step("shove", [one.id])

    def put(self):
        """Put a token on any floor of the map."""
        one, how = self._anybody(), self.random.choice(["teleport", "paste", "configure"])
        [place] = self._snapped(one, (self.random.randrange(COLUMNS), self.random.randrange(ROWS)))
        height = round(self.random.choice(self.ground.at(place["x"] / 100 + 0.5, place["y"] / 100 + 0.5)[1]))
        self._place(one, place, height, how)
        return Step("put", [one.id])

    def _place(self, one, place, height, how):
        place |= {"elevation": height}
        if self.ground.levels:
            place["level"] = self.ground.levels[height >= self.ground.levels[1]["elevation"]["bottom"]]["_id"]
        self.say("gm uses", how, "on", one.name, place)
        getattr(self.t.gm, how)(one.name, place)

    def set_elevation(self, one=None, height=None):
        one = one or self._anybody()
        seat = self._hand(one)
        if height is None:
            height = round(self.ground.at(*one.middle)[0]) + self.random.choice([0, 0, 15, 30])
        self.say(seat.name, "types elevation", height, "for", one.name)
        screen.look_at(seat, one)
        seat.set_elevation(one.name, height)
        return Step("raise" if height > one.elevation else "lower", [one.id])

    def drop_hero(self):
        """Lift a hero who is on the ground, and drop one who is above it, so that reactions are often asked for."""
        one = self.now.tokens[uid(self.random.choice(list(self.owners)))]
        floor = round(self.ground.at(*one.middle)[0])
        return self.set_elevation(one, floor + 30 * (one.elevation < floor + 10))

    def ctrl_z(self):
        seat = self.random.choice(list(self.t.seats.values()))
        last = "(await standin('client/movement')).history.at(-1)?.token.id"
        if seat.run(f"async () => {last}") not in self.now.tokens:
            return None
        self.say(seat.name, "presses Ctrl+Z")
        seat.ctrl_z()
        return Step("ctrl-z")

    # Buttons

    def open_dialog(self):
        one = self._anybody()
        seat = self._hand(one)
        name = "fall" if seat in self.gms and self.random.random() < 0.15 else "climb"
        self.say(seat.name, "opens", name, "for", one.name)
        self._open(seat, one, name)
        return Step("open")

    @staticmethod
    def _open(seat, one, name="climb", others=()):
        screen.look_at(seat, one)
        if others:
            seat.select(one.name, *[other.name for other in others])
        seat.hud(one.name)
        seat.run("(name) => document.querySelector(`#token-hud [data-piton=${name}]`).click()", name)

    def close_dialog(self):
        seat = self.random.choice(list(self.t.seats.values()))
        self.say(seat.name, "closes a dialog")
        seat.run("void [...foundry.applications.instances.values()].at(-1)?.close({animate: false})")
        return Step("close")

    def tick(self):
        seat, draw = self.random.choice(list(self.t.seats.values())), self.random.randrange(100)
        script = """(draw) => {
          const boxes = document.querySelectorAll(".piton-window input[type=checkbox]:enabled");
          const box = boxes[draw % boxes.length];
          box?.click();
          return box?.dataset.field;
        }"""
        if not (name := seat.run(script, draw)):
            return None
        self.say(seat.name, "ticks", name)
        self.t.skip(0.3)
        return Step("tick")

    def _button(self, seats, wanted):
        """A surface that is described on the spot may end anywhere, so only the map's own are climbed."""
        found = [(seat, one) for seat in seats for one in screen.buttons(seat) if wanted(one)]
        found = [(seat, one) for seat, one in found if (one["title"], one["kind"]) != ("Climb", "go")]
        weights = [20 if one["answer"] or one["kind"] == "go" else 8 if one["title"] else 1 for _seat, one in found]
        return self.random.choices(found, weights)[0] if found else (None, None)

    def _press(self, seat, button, how):
        if not button:
            return None
        self.say(seat.name, how, repr(button["label"]), repr(button["hint"]), "in", button["title"] or "the chat")
        screen.press(seat, button)
        return Step("press", button=button)

    def press(self):
        return self._press(*self._button(self.t.seats.values(), lambda one: one["shown"]), "presses")

    def press_old(self):
        return self._press(*self._button(self.t.seats.values(), lambda one: not one["shown"]), "presses the old")

    def press_late(self):
        """A player whose connection lags presses a button just after the GM has changed what it rests on."""
        seat, button = self._button(self.players, lambda one: one["shown"] and one["kind"] == "go")
        if not button:
            return None
        seat.freeze()
        self.random.choice([self.change_surface, self.change_house_rules, self.change_house_rules])()
        self._press(seat, button, "has not heard, and presses")
        seat.thaw()
        return Step("late", button=button)

    # The map

    def _write(self, name):
        script = "([name, system]) => void region(name).behaviors.contents[0].update({system})"
        self._gm().run(script, [name, self.ground.shapes[name].system()])

    def edit_region(self):
        """Give a region another height, or move it up or down the map."""
        if not (name := self._shape("hill", "pit", "roof", "stairs", "cliff")) or name.startswith(("Bridge", "Shaft")):
            return None
        shape = self.ground.shapes[name]
        if self.random.random() < 0.7:
            shape.height = self.random.choice([10, 20, 30, 50])
            self.say("gm gives", name, "a height of", shape.height)
            self._write(name)
        else:
            left, top, width, length = shape.box
            shape.box = left, self.random.choice([row for row in (0, 1, 2) if row != top]), width, length
            self.say("gm moves", name, "to", shape.box)
            script = "([name, shapes]) => void region(name).update({shapes})"
            self._gm().run(script, [name, shape.region(name)["shapes"]])
        return Step("edit")

    def delete_region(self):
        if not (name := self._shape()):
            return None
        self.say("gm deletes", name)
        del self.ground.shapes[name]
        self._gm().run("(name) => void region(name).delete()", name)
        return Step("edit")

    def change_surface(self):
        if not (name := self._shape("hill", "pit", "cliff")):
            return None
        changes = self.random.choice([{"angle": "overhang"}, {"angle": "slope"}, {"modifiers": "slick"}])
        self.ground.shapes[name].fields |= changes
        self.say("gm gives", name, changes)
        self._write(name)
        return Step("surface")

    # Tokens and sheets

    def resize(self):
        one = self._anybody()
        squares = 2 if len(one.points) == 1 else 1
        self.say("gm resizes", one.name, "to", squares)
        self._gm().resize(one.name, squares)
        return Step("resize", [one.id])

    def transform(self):
        form = self.random.choice(
            [one for one in ("Ada", "Eagle", "Bear") if uid(one) != self.now.tokens[uid("Ada")].sheet]
        )
        self.say("gm turns Ada into", form)
        self._gm().run("(actorId) => void token('Ada').update({actorId})", uid(form))
        return Step("transform", [uid("Ada")])

    def _npc(self):
        npcs = [one for one in self.now.tokens.values() if one.name not in self.owners]
        return self.random.choices(npcs, [1 + 5 * bool(self.now.trip(one)) for one in npcs])[0] if npcs else None

    def copy(self):
        if not (one := self._npc()):
            return None
        self.made += 1
        name = f"{one.name.split()[0]} {self.made}"
        [place] = self._snapped(one, self._near(*one.place[:2]))
        self.say("gm copies", one.name, "to", place, "as", name)
        self._gm().run(COPY, [one.name, place | {"name": name, "_id": uid(name)}])
        return Step("put", [uid(name)], recast=True)

    def delete_token(self):
        if not (one := self._npc()):
            return None
        self.say("gm deletes", one.name)
        self._gm().run("(name) => void token(name).delete()", one.name)
        return Step("delete", recast=True)

    def change_sheet(self):
        one, random = self._anybody(), self.random
        ailing = sorted(one.statuses & {"prone", "unconscious", "grappled", "dead"})
        if random.random() < 0.6:
            status = random.choice(ailing or ["prone", "unconscious", "grappled", "dead"])
            self.say("gm toggles", status, "on", one.name)
            self._gm().set_status(one.name, status, not ailing)
        else:
            key, values = random.choice([
                ("attributes.hp.value", [0 if one.hp else HP]), ("abilities.str.value", [4, 18]),
                ("attributes.movement.climb", [0, 30]), ("attributes.movement.fly", [0, 40]),
            ])  # fmt: skip
            changes = {f"system.{key}": random.choice(values)}
            self.say("gm gives", one.name, changes)
            self._gm().run("([name, changes]) => void token(name).actor.update(changes)", [one.name, changes])
        return Step("sheet", [one.id])

    # The game

    def _set(self, key, value):
        self.say("gm sets", key, "to", value)
        self._gm().set_setting(f"piton.{key}", value)
        return Step("setting")

    def change_house_rules(self):
        slow, fast = self.random.randint(1, 5), self.random.randint(1, 5)
        chances = {"chance": {"creep": slow, "half": fast, "full": fast, "double": fast}}
        terrains = dict.fromkeys(("slope", "wall", "overhang"), chances)
        return self._set("house", {"format": 1, "overlay": {"climb": {"terrains": terrains}}})

    def change_rules(self):
        choice = self.random.choice([None, ("rules", self.rule_sets), ("falls", ["auto", "ask"])])
        return self._set(choice[0], self.random.choice(choice[1])) if choice else self.change_house_rules()

    def fight(self):
        if not self.now.fighting:
            self.say("gm starts a combat")
            self.t.gm.start_combat(*[one.name for one in self.now.tokens.values()])
        else:
            what = self.random.choice(
                ["next_round"] * 4 + ["next_turn", "previous_round", "previous_turn", "end_combat"]
            )
            self.say("gm:", what)
            getattr(self.t.gm, what)()
        return Step("combat")

    def pause(self):
        self.paused = not self.paused
        self.say("gm pauses" if self.paused else "gm resumes")
        self._gm().pause(self.paused)
        return Step("pause")

    def pass_time(self):
        self.say("ten minutes pass")
        self._gm().advance_time(600)
        return Step("time")

    def clear_chat(self):
        self.say("gm clears the chat")
        self._gm().run("void ChatMessage.deleteDocuments(game.messages.map(({id}) => id))")
        return Step("clear")

    def reload(self):
        seat = self.random.choice(list(self.t.seats.values()))
        self.say(seat.name, "reloads")
        seat.reload()
        self.t.skip(TAKEOVER_SECONDS)
        return Step("reload")
