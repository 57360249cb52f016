"""Random play on random maps, held to a model of the ground that knows nothing of Piton's."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from piton_rules.model.place import Drop, Face, Level, Stairs
from piton_rules.model.situation import Earlier, Scene, Settings
from piton_rules.text.errors import RefusedError
from tests.rules.world import World

COLUMNS, ROWS = 16, 6
WALKERS = ("a", "b", "c")
HEADINGS = [(1, 0)] * 4 + [(-1, 0), (0, 1), (0, -1)] * 2 + [(1, 1), (1, -1), (-1, 1), (-1, -1)]


class Careless:
    """The map is strips of columns. Each is flat, a hill or a pit, and may have a pit or a bridge in it.

    A hill may have a Climb and Stairs on its west side. The last strip may be a Climb whose top is only painted.
    """

    rule_sets = ("in-six", "progress")
    widths = (1, 2, 3)

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.unit, scene = random.choice([(1, Scene())] * 3 + [(0.3, Scene("m", 100, 1.5))])
        levels = (Level("low", 0, 20 * self.unit), Level("high", 20 * self.unit, 99)) if seed % 4 == 0 else ()
        scene = replace(scene, levels=levels)
        self.world = World(scene=scene, settings=Settings(rules=random.choice(self.rule_sets)))
        self.shapes, self.buttons, self.story = {}, [], []
        self.painted = set()
        """The heights of the Climbs whose tops no hill shows. Such ground may be anywhere."""
        self.unmarked = set()
        """Those of them that Stairs lead to. Nothing says what holds up somebody who has walked on from there."""
        self.sizes = dict(zip(WALKERS, (1, 1, random.choice(self.widths)), strict=True))
        left = 3
        while left < COLUMNS - 4:
            width = random.choice([1, 2, 3])
            kind, height = random.choice(["hill", "hill", "pit", "pit", "flat"]), random.choice([10, 20, 40])
            left += self.ways_up(left, height) if kind == "hill" else 0
            if kind != "flat":
                self.draw(f"{kind}{left}", (left, 1, width, 4), kind, height)
            if kind != "flat" and width == 3 and random.random() < 0.7:
                inner = random.choice(["pit", "pit", "hill"]) if kind == "hill" else "pit"
                self.draw(f"inner{left}", (left + 1, 2, 1, 1), inner, 10 if inner == "pit" else 60)
            if kind == "pit" and random.random() < 0.4:
                self.draw(f"bridge{left}", (left, 3, width, 1), "bridge", 0)
            left += width
        if random.random() < 0.3:
            self.draw("last", (left + 1, -3, 1, ROWS + 9), "cliff", 50)
        for row, token in enumerate(WALKERS):
            self.world.token(token, 0, row * 2, level="low" if levels else "", hp=None, squares=self.sizes[token])
        self.note_painted_tops()

    def ways_up(self, left, height):
        """Draw what leads up a hill, and say how many columns that takes."""
        cliff, stairs = self.random.random() < 0.6, self.random.choice([0, 0, 2, 3])
        width = max(cliff, stairs)
        if cliff:
            self.draw(f"cliff{left}", (left + width - 1, 1, 1, 3 if stairs else 4), "cliff", height)
        if stairs:
            self.draw(f"stairs{left}", (left, 4, stairs, 1), "stairs", height)
        return width

    def draw(self, key, box, kind, feet):
        height = round(feet * self.unit)
        facts = {
            "hill": {"high_ground": Face(top=height)},
            "pit": {"drop": Drop(height, found=self.random.random() < 0.3)},
            "bridge": {"floor": 0},
            "cliff": {"climb": Face(top=height), "top_side": self.random.choice(["east", ""])},
            "stairs": {"stairs": Stairs(0, height), "top_side": "east"},
        }
        self.shapes[key] = box, kind, height
        self.world.region(key, *box, **facts[kind])

    def note_painted_tops(self):
        hills = {(box[0], height) for box, kind, height in self.shapes.values() if kind == "hill"}
        for (left, _top, width, _length), kind, height in self.shapes.values():
            if kind in ("cliff", "stairs") and (left + width, height) not in hills:
                self.painted.add(height)
                self.unmarked |= {height} if kind == "stairs" else set()

    def floors(self, x, y, middle):
        """The top of the rock at a point, and every floor there. On stairs a token goes by its `middle`."""
        rock, decks, drawn = 0, set(), set()
        for (left, top, width, length), kind, height in self.shapes.values():
            if left <= x < left + width and top <= y < top + length:
                step = height * min(1, max(0, (middle - left) / width))
                rock = {"hill": height, "pit": rock - height, "stairs": step}.get(kind, rock)
                decks |= {height} if kind in ("bridge", "cliff") else set()
                drawn.add(kind)
        on_painted_top = [rock + top for top in self.painted] if drawn <= {"pit", "bridge"} else []
        level_floors = [level.bottom for level in self.world.situation.scene.levels[1:]]
        return rock, {rock, *decks, *on_painted_top, *level_floors}, drawn

    def stands(self, token):
        """Half of a token must be held up, and less than half in the rock. On a Climb, one foot is enough."""
        (column, row, height), size = self.world.at(token), self.sizes[token]
        spaces = [(column + x + 0.5, row + y + 0.5) for x in range(size) for y in range(size)]
        under = [self.floors(x, y, column + size / 2) for x, y in spaces]
        ledges = set().union(*[floors for _rock, floors, drawn in under if "cliff" in drawn])
        buried = sum(rock > height + 0.1 for rock, _floors, _drawn in under)
        resting = sum(
            any(abs(floor - height) <= 0.1 for floor in (floors if drawn else floors | ledges))
            for _rock, floors, drawn in under
        )
        return buried < len(spaces) / 2 and (height in self.unmarked or buried + resting >= len(spaces) / 2)

    def drag_end(self, token):
        (column, row, _height), (x, y) = self.world.at(token), self.random.choice(HEADINGS)
        far = self.random.choice([1, 1, 2, 3, 5, 8])
        return column + x * far, row + y * far

    def drag(self, token):
        to = self.drag_end(token)
        method, action = (
            self.random.choice(["dragging"] * 3 + ["keyboard", "api"]),
            self.random.choice(["walk"] * 6 + ["jump", "climb", "crawl"]),
        )
        self.story.append((token, self.world.at(token), to, method, action))
        if 0 <= to[0] <= COLUMNS + 2 and -1 <= to[1] <= ROWS and not self.world.trip(token):
            self.world.move({token: to}, method, action)

    def teleport(self, token):
        """To any floor, or into the rock under it."""
        size, column, row = self.sizes[token], self.random.randrange(COLUMNS), self.random.randrange(ROWS)
        rock, _floors, drawn = self.floors(column + 0.5, row + 0.5, column + 0.5)
        to = column, row, self.random.choice([rock, min(0, rock)])
        self.story.append((token, self.world.at(token), to, "teleport"))
        if size == 1 and not self.world.trip(token) and (drawn or not self.painted):
            self.world.move({token: to}, "api", "displace")

    def fly(self, token):
        """Take wing for one drag, and be knocked out at its end."""
        world, walker = self.world, self.world.characters[token]
        climber, (_column, row, height) = world.state.climbers.get(token), world.at(token)
        to = self.random.randrange(COLUMNS), row, max(0, height) + self.random.choice([0, 15])
        self.story.append((token, world.at(token), to, "fly"))
        if climber or any(one.carrier for one in world.state.climbers.values()) or self.painted:
            return
        world.characters[token] = replace(walker, fly=True)
        world.move({token: to}, action="fly")
        world.characters[token] = replace(walker, fly=True, postures={"unconscious": "out"})
        world.act("changed", token, option="unconscious")
        world.characters[token] = walker
        down = world.situation.tokens[token]
        world.change(tokens=world.situation.tokens | {token: replace(down, at=replace(down.at, action="walk"))})

    def press(self, token):
        """Any button that is on screen, or once was."""
        offer = self.world.offer(token)
        ways = [one.value for field in offer.fields if field.name == "direction" for one in field.choices]
        form = {"direction": self.random.choice(ways)} if ways else {}
        # A surface that is described on the spot may end anywhere, so only the map's own are climbed.
        known = offer.title != "Climb"
        shown = [
            (token, one, "") for one in offer.buttons if one.kind != "climber-form" and (known or one.kind != "go")
        ]
        shown += [(one.token, button, key) for key, one in self.world.state.questions.items() for button in one.buttons]
        self.buttons += shown
        if choices := shown if self.random.random() < 0.8 else self.buttons:
            offered_to = token
            token, button, question = self.random.choice([one for one in choices if one[1].main] * 2 + choices)
            form = form if token == offered_to else {}
            self.story.append((token, self.world.at(token), button.kind, button.option, form))
            if "spot:" in button.option or (button.kind == "go" and self.world.offer(token).title == "Climb"):
                return
            seed = self.random.getrandbits(32)
            self.world.act(button.kind, token, option=button.option, question=question, form=form, seed=seed)

    def edit(self, _token):
        """Delete a region, or change its height."""
        if not self.shapes:
            return
        world, key = self.world, self.random.choice(sorted(self.shapes))
        before, (box, kind, _height) = world.facts(), self.shapes[key]
        if kind == "pit" and f"inner{box[0]}" in self.shapes:
            return  # Of two Drops, the deeper is the floor, so they would no longer be one inside the other.
        height = self.random.choice([0, 10, 30]) if kind != "bridge" and not key.startswith("inner") else 0
        self.story.append((key, height))
        if height:
            self.draw(key, box, kind, height)
        else:
            del self.shapes[key]
            world.change(regions={name: one for name, one in world.situation.regions.items() if name != key})
        self.note_painted_tops()
        world.change(earlier=Earlier(before.tokens, before.regions))
        world.act("edited", *self.sizes)
        world.change(earlier=None)

    def fight(self, token):
        self.story.append("round")
        self.world.fight(self.world.situation.combat.round + 1 if self.world.situation.combat else 1, token)

    def steps(self):
        return [self.drag] * 6 + [self.press] * 8 + [self.edit, self.fight, self.teleport, self.fly]

    def step(self):
        world, before = self.world, self.world.last if hasattr(self.world, "last") else None
        owed = Counter(
            fall.token for one in world.state.questions.values() if one.kind == "reaction" for fall in one.falls
        )
        with suppress(RefusedError):
            self.random.choice(self.steps())(self.random.choice(list(self.sizes)))
        asked = {one.token for one in world.state.questions.values() if one.kind in ("fall", "height")}
        for token in self.sizes:
            climber = world.state.climbers.get(token)
            hanging = climber and climber.trip and climber.trip.stage in ("going", "paused")
            excused = hanging or token in asked or (climber and (climber.left_aloft or climber.carrier))
            assert excused or self.stands(token), (token, world.at(token), self.sizes, self.shapes, self.story[-6:])
        if getattr(world, "last", None) is not before:
            landed = Counter(result.token for result in world.last.results if result.kind == "fall")
            fallers = list((landed - owed).elements())
            # Whoever lands from a jump walks on, and may meet another Drop.
            assert len(fallers) == len(set(fallers)) or "jump" in self.story[-1], (self.shapes, self.story[-6:])


class Sloping(Careless):
    """Its players change their elevation during a drag: to that of the ground where it ends, or to one in a hill."""

    widths = (1,)

    def drag_end(self, token):
        column, row = super().drag_end(token) if self.random.random() < 0.9 else self.world.at(token)[:2]
        rock = self.floors(column + 0.5, row + 0.5, column + 0.5)[0]
        level = self.painted or self.random.random() < 0.3
        return (column, row) if level else (column, row, self.random.choice([rock, rock, min(0, rock)]))
