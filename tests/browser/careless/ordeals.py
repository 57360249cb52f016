"""A kind of game that looks for what the others seldom reach: a giant's shaking, a flooded passage and morale."""

from tests.browser.careless import screen
from tests.browser.careless.ground import Shape
from tests.browser.careless.party import TARGET
from tests.browser.careless.step import Step
from tests.browser.careless.steps import Game
from tests.browser.harness import uid

MORALE = 7


def _with_morale(table):
    def lay(*, tokens, **world):
        for sheet in [one["actor"] for one in tokens if one["actor"]["type"] == "npc"]:
            sheet["system"]["morale"] = MORALE
        return table(tokens=tokens, **world)

    return lay


class Ordeals(Game):
    """An ordeal is a run of steps, and what it leaves is at the mercy of the usual ones. Until each ordeal has come off
    once, there are few of those."""

    def __init__(self, table, seed):
        shapes = {
            "Sump": Shape("passage", (4, 1, 4, 5), 0, {"size": "crawl", "flooded": True}),
            "Hill": Shape("hill", (10, 1, 3, 5), 20, {"angle": "overhang"}),
        }
        super().__init__(_with_morale(table), seed, shapes, heroes=seed % 3 == 1)
        self.ordeal = iter(())
        self.ordeals = {"shake-off": self.wrestle, "condition:holding-breath": self.swim, "result:morale": self.rout}

    def to_reach(self):
        return [kind for kind in self.ordeals if not self.reached[kind]]

    def play(self):
        self.t.seed(self.random.getrandbits(32))
        if step := next(self.ordeal, None):
            return step
        if self.random.random() < (0.85 if self.to_reach() else 0.15):
            self.ordeal = self.ordeals[self.random.choice(self.to_reach() or list(self.ordeals))]()
            self.next_step = None
        return next(self.ordeal, None) or super().play()

    def delete_region(self):
        return None if self.to_reach() else super().delete_region()

    def delete_token(self):
        return None if self.to_reach() else super().delete_token()

    def _press_one(self, wanted):
        found = [one for one in screen.buttons(self.t.gm) if one["shown"] and wanted(one)]
        return self._press(self.t.gm, self.random.choice(found), "presses") if found else None

    def _use(self, key, kind, title, target=None):
        """Open a token's dialog as the GM, and press a button of one kind."""
        gm, one = self.t.gm, self.now.tokens[key]
        self.say("gm opens climb for", one.name, "at", target)
        screen.look_at(gm, one)
        gm.run(TARGET, target)
        self._open(gm, one)
        yield Step("open")
        yield self._press_one(
            lambda button: button["kind"] == kind and title in button["title"] and "Read" not in button["label"]
        )

    def _somebody(self):
        """The id of one who could set out, if there is one."""
        tokens = [one for one in self.now.tokens.values() if one.name in (*self.owners, "Doppelganger")]
        able = [one.id for one in tokens if not (one.helpless or self.now.under_way(one) or self.now.waiting(one))]
        return self.random.choice(able) if able else None

    def _fresh_round(self):
        if self.now.fighting:
            self.say("gm: next_round")
            self.t.gm.next_round()
            yield Step("combat")

    def wrestle(self):
        """Put somebody beside the giant, have them climb it, and have it shake them off."""
        giant, key = self.now.tokens.get(uid("Giant")), self._somebody()
        if giant and key:
            yield from self._fresh_round()
            yield self._set_down(self.now.tokens[key], giant.place[0] + 1, giant.place[1] - 1)
            yield from self._use(key, "go", "Giant", "Giant")
            yield from self._use(giant.id, "shake-off", "")

    def swim(self):
        """Take somebody into the sump in combat, where they stay under for some rounds."""
        if (key := self._somebody()) and "Sump" in self.ground.shapes:
            yield from self._fresh_round() if self.now.fighting else [self.fight()]
            row = self.random.randint(2, 3)
            yield self._set_down(self.now.tokens[key], 2, row)
            yield self.drag(self.now.tokens[key], "walk", [(8, row)])
            yield from self._use(key, "go", "Sump")

    def rout(self):
        """Call for morale, and roll it."""
        yield self.frighten()
        yield self._press_one(lambda button: button["label"] == "Roll morale")
