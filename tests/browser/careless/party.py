"""The steps of a party that uses ropes, jumps gaps and climbs a giant. They are part of a `Game`."""

from tests.browser.careless import screen
from tests.browser.careless.step import Step
from tests.browser.harness import uid

JOBS = {
    "jump-across", "rope", "tie-on", "cut-rope", "pick-up", "belay", "stop-belay", "pay-out", "piton", "anchor-kit",
    "use-pitons", "lower", "haul", "hold-on", "shake-off", "let-go", "plunge",
}  # fmt: skip
TICK = """(draw) => {
  const window = [...document.querySelectorAll(".piton-window")].at(-1);
  const boxes = [...window?.querySelectorAll("input[type=checkbox]:enabled:not(:checked)") ?? []];
  const wanted = boxes.filter(({ dataset }) => /^(roped|pitons|fix_rope|give_rope)$|inverted/.test(dataset.field));
  const box = wanted[draw % wanted.length];
  box?.click();
  return box?.dataset.field;
}"""
TARGET = """(name) => {
  for (const one of [...game.user.targets]) one.setTarget(false);
  if (name) token(name).object?.setTarget();
}"""
SHOOT = "() => [...token('Ada').actor.items.getName('Bow').system.activities][0].use({}, {configure: false})"
BLOW = 130
"""Just over a quarter of anybody's hit points."""


class PartySteps:
    def _beside(self, one, squares=2.5):
        return [
            other
            for other in self.now.tokens.values()
            if other is not one and max(abs(a - b) for a, b in zip(one.middle, other.middle, strict=True)) < squares
        ]

    def _climber(self):
        return self.random.choice([one for one in self.now.tokens.values() if self.now.under_way(one)])

    def _set_down(self, one, column, row):
        """Teleport a token onto the rock of a square."""
        [place] = self._snapped(one, (column, row))
        self._place(one, place, round(self.ground.at(place["x"] / 100 + 0.5, place["y"] / 100 + 0.5)[0]), "teleport")
        return Step("put", [one.id])

    def do_a_job(self, one=None, target=None):
        """Open the dialog of somebody who is near an edge or a climber, and press what has been pressed least."""
        random, now = self.random, self.now
        placed = [
            token
            for token in now.tokens.values()
            if self.ground.near(token, 1.1) or any(now.trip(other) for other in self._beside(token))
        ]
        if not (one or placed):
            return None
        one = one or random.choices(placed, [1 + 3 * (token.name in self.owners) for token in placed])[0]
        seat = self._gm() if random.random() < 0.4 else self._hand(one)
        near = [other for other in self._beside(one) if other.level == one.level and not other.hidden]
        mine = [other for other in near if seat in self.gms or self.owner(other) is seat]
        party = mine if random.random() < 0.3 and not target else []
        target = target or (random.choice(near) if near and random.random() < 0.25 else None)
        self.say(seat.name, "opens climb for", [token.name for token in (one, *party)], "at", target and target.name)
        screen.look_at(seat, one)
        seat.run(TARGET, target and target.name)
        self._open(seat, one, others=party)
        if random.random() < 0.4 and (name := seat.run(TICK, random.randrange(100))):
            self.story[-1] += f", and ticks {name}"
            self.t.skip(0.3)
        self.next_step = lambda: self.finish_the_job(seat)
        return Step("open")

    def finish_the_job(self, seat):
        shown = [one for one in screen.buttons(seat) if one["shown"] and one["title"]]
        found = [one for one in shown if one["kind"] in JOBS or (one["kind"] == "go" and one["title"] != "Climb")]
        weights = [1 if one["kind"] == "go" else 8 / (1 + self.reached[one["kind"]]) ** 2 for one in found]
        return self._press(seat, self.random.choices(found, weights)[0], "presses") if found else None

    def join(self):
        """Put one of the party by an edge, or beside somebody who is at one."""
        one = self.now.tokens.get(uid(self.random.choice(["Ada", "Bo", "Ada", "Bo", "Mule"])))
        others = [other for other in self.now.tokens.values() if other is not one and self.now.trip(other)]
        if not one or self.now.under_way(one):
            return None
        if others:
            column, row, _height = self.random.choice(others).place
            return self._set_down(one, column + self.random.choice([-1, 0, 1]), row + self.random.choice([-1, 0, 1]))
        if not (name := self._shape("hill", "pit", "cliff")):
            return None
        left, top, _width, length = self.ground.shapes[name].box
        return self._set_down(one, left - self.random.choice([0, 1, 1]), top + self.random.randrange(length))

    def mount(self):
        """Bring the giant to a hero, and have the hero look at climbing it."""
        giant, one = self.now.tokens.get(uid("Giant")), self.now.tokens[uid(self.random.choice(list(self.owners)))]
        if not giant or self.now.trip(one):
            return None
        if giant in self._beside(one, 1.8):
            return self.do_a_job(one, giant)
        self.next_step = lambda: self.do_a_job(self.now.tokens[one.id], giant)
        return self._set_down(one, giant.place[0] + 1, giant.place[1] - 1)

    def _across(self, kind, action):
        """Drag somebody who is west of a shape to its east side, or first put them there."""
        one, name = self.now.tokens[uid(self.random.choice(list(self.owners)))], self._shape(kind)
        if not name:
            return None
        left, top, width, length = self.ground.shapes[name].box
        column, row, _height = one.place
        if not (left - 3 <= column < left and top <= row < top + length):
            self.next_step = lambda: self._over(one.id, action, left + width)
            return self._set_down(one, left - 1, top + self.random.randrange(length))
        return self._over(one.id, action, left + width)

    def _over(self, key, action, column):
        one = self.now.tokens[key]
        self.next_step = lambda: self.finish_the_job(self.owner(one))
        return self.drag(one, action, [(column, round(one.place[1]))])

    def leap(self):
        return self._across("pit", "jump")

    def dive(self):
        return self._across("passage", "walk")

    def push(self):
        one, gm = self._anybody(), self.t.gm
        place = self._near(*one.place[:2], reach=3)
        self.say("gm pushes", one.name, "to", place, "with the Shove key")
        screen.look_at(gm, one)
        gm.run("() => { document.activeElement.blur(); window.focus(); }")
        self.t.page.keyboard.down("KeyO")
        gm.drag(one.name, *[spot | {"action": "walk"} for spot in self._snapped(one, place)])
        self.t.page.keyboard.up("KeyO")
        return Step("drag", [one.id], "walk")

    def blow(self):
        one = self._climber()
        self.say("gm deals", one.name, "a heavy blow")
        self._gm().run("([name, amount]) => void token(name).actor.applyDamage(amount)", [one.name, BLOW])
        return Step("sheet", [one.id])

    def shoot(self):
        ada = self.now.tokens[uid("Ada")]
        if not any(item["name"] == "Bow" for item in ada.actor["items"]):
            return None
        self.say("alice uses Ada's bow")
        self.t.alice.run(SHOOT)
        return Step("use")

    def frighten(self):
        one = self._anybody()
        self.say("gm calls for morale round", one.name)
        self.t.gm.run(
            "(name) => void game.modules.get('piton').api.act(token(name), {kind: 'morale'}).catch(() => {})", one.name
        )
        return Step("morale")
