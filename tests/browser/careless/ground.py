"""Generated maps, and a model of their ground that knows nothing of Piton's. It counts in squares, and up in feet."""

from dataclasses import dataclass, field
from itertools import product

from tests.browser.harness import level, region

COLUMNS, ROWS = 17, 7
UPPER = 20
"""The floor of the upper level, on a map that has one."""
EDGE = 0.06
"""A token this near an edge may count as on either side of it."""
BEHAVIOURS = {"hill": "ground", "roof": "ground", "pit": "drop", "cliff": "climb"}
"""Where a kind of shape is not named after its behaviour."""


@dataclass
class Shape:
    """A hill, roof or surface is `height` above 0. A pit is that deep. Stairs and cliffs rise that much to the east."""

    kind: str
    box: tuple
    height: int = 0
    fields: dict = field(default_factory=dict)
    levels: tuple = ()
    secret: bool = False
    """Only GMs see the region."""

    def holds(self, x, y, margin=0):
        left, top, width, length = self.box
        return left - margin <= x < left + width + margin and top - margin <= y < top + length + margin

    def system(self):
        return self.fields | ({} if self.kind == "passage" else {"depth" if self.kind == "pit" else "top": self.height})

    def region(self, name):
        if self.kind == "surface":
            return region(name, self.box, "defineSurface", heights=(self.height, None), on=self.levels)
        data = {"visibility": 1} if self.secret else None
        return region(name, self.box, f"piton.{BEHAVIOURS.get(self.kind, self.kind)}", data=data, **self.system())


class Ground:
    """Strips of columns, side by side or a little apart, with open ground at 0 all round them."""

    def __init__(self, random, version, levels):
        self.random, self.version, self.shapes = random, version, {}
        self.levels = [level("Lower", 0, UPPER), level("Upper", UPPER, 100)] if levels else []
        self.painted = set()
        """The heights to which a cliff or stairs have led where no hill was. Such ground may be anywhere."""
        first = [self._hill, self._pit, *[self._deck] * levels]
        random.shuffle(first)
        left = 2
        while left < COLUMNS - 4:
            draw = first.pop() if first else random.choice([self._hill, self._pit, self._roof, self._passage])
            left += draw(left) + random.choice([0, 1, 1])

    def _add(self, name, kind, box, *details, **more):
        self.shapes[f"{name} {chr(ord('A') + len(self.shapes))}"] = Shape(kind, box, *details, **more)

    def _hill(self, left):
        random = self.random
        height, stairs, cliff = random.choice([10, 20, 40]), random.choice([0, 2]), random.random() < 0.6
        angle, foot = random.choice(["slope", "wall", "wall", "overhang"]), max(stairs, cliff)
        self._add("Hill", "hill", (left + foot, 1, 3, 5), height, {"angle": angle}, secret=random.random() < 0.3)
        if stairs:
            self._add("Stairs", "stairs", (left, 1, 2, 2), height, {"top_side": "east"})
        if cliff:
            fields = {"angle": angle, "top_side": random.choice(["east", ""])}
            self._add("Cliff", "cliff", (left + foot - 1, 1 + stairs, 1, 5 - stairs), height, fields)
        if random.random() < 0.3:
            self._add("Shaft", "pit", (left + foot + 1, 3, 1, 1), 10)
        return foot + 3

    def _pit(self, left):
        random = self.random
        width, fields = random.choice([2, 3]), random.choice([{}, {"found": True}, {"found": True}, {"chance": 50}])
        self._add("Pit", "pit", (left, 1, width, 5), random.choice([10, 20, 40]), dict(fields))
        if "chance" not in fields and random.random() < 0.7:
            kind, fields = ("surface", {}) if self.version == 14 else ("roof", {"hollow": True})
            self._add("Bridge", kind, (left, 3, width, 1), 0, fields)
        return width

    def _roof(self, left):
        self._add("Roof", "roof", (left, 1, 2, 5), self.random.choice([10, 20]), {"hollow": True})
        return 2

    def _deck(self, left):
        self._add("Deck", "surface", (left, 1, 2, 5), UPPER, levels=("Upper",))
        return 2

    def _passage(self, left):
        fields = {"size": self.random.choice(["crawl", "squeeze", "choke"]), "flooded": self.random.random() < 0.6}
        self._add("Passage", "passage", (left, 1, 2, 5), 0, fields)
        return 2

    def regions(self):
        return [shape.region(name) for name, shape in self.shapes.items()]

    def note_painted_tops(self):
        hills = [shape for shape in self.shapes.values() if shape.kind == "hill"]
        for way in [shape for shape in self.shapes.values() if shape.kind in ("cliff", "stairs")]:
            left, top, width, length = way.box
            if not any(hill.height == way.height and hill.holds(left + width, top + length / 2) for hill in hills):
                self.painted.add(way.height)

    def at(self, x, y, middle=None):
        """The top of the rock at a point, and every floor there. On stairs a token goes by its `middle`."""
        rock, decks = 0, []
        for shape in [shape for shape in self.shapes.values() if shape.holds(x, y)]:
            if shape.kind == "hill":
                rock = shape.height
            elif shape.kind == "pit":
                decks += [rock] if "chance" in shape.fields else []
                rock -= shape.height
            elif shape.kind == "stairs":
                rock = shape.height * min(1, max(0, ((middle or x) - shape.box[0]) / shape.box[2]))
            elif shape.kind != "passage":
                decks.append(shape.height)
        return rock, [rock, *[deck for deck in decks if deck > rock]]

    def rock_under(self, token):
        return [self.at(x, y)[0] for x, y in token.points]

    def _place(self, token, dx, dy):
        """A token stands while half of it is supported, or a foot on a cliff. It is in the rock once half of it is."""
        height, half = token.elevation, len(token.points) / 2
        under = [self.at(x + dx, y + dy, token.middle[0] + dx) for x, y in token.points]
        slack = 1.5 if self.near(token, 0, "stairs") else 0.01
        buried = [rock > height + slack for rock, _floors in under]
        cliffs = [shape for shape in self.shapes.values() if shape.kind == "cliff"]
        ledges = {one.height for one in cliffs if any(one.holds(x + dx, y + dy) for x, y in token.points)}
        unmarked = [[*ledges, *[top + rock for top in self.painted]] if rock <= 0 else [] for rock, _floors in under]
        resting = [
            any(abs(floor - height) <= slack for floor in (*floors, *more))
            for (_rock, floors), more in zip(under, unmarked, strict=True)
        ]
        if sum(buried) >= half:
            return "rock"
        return "ground" if sum(buried) + sum(resting) >= half else "air"

    def places(self, token):
        """Whether a token is on the "ground", in the "air" or in the "rock". On an edge it may be several."""
        places = {self._place(token, dx, dy) for dx, dy in product((0, -EDGE, EDGE), repeat=2)}
        return [place for place in ("ground", "air", "rock") if place in places]

    def near(self, token, margin, kind=None):
        """The names of the shapes within some squares of a token."""
        return [
            name
            for name, shape in self.shapes.items()
            if kind in (None, shape.kind) and any(shape.holds(x, y, margin + EDGE) for x, y in token.points)
        ]

    def beside_a_face(self, token):
        """Whether there is ground both above and below a token, within reach of it."""
        reach = product(token.points, (-1.2, -0.6, 0, 0.6, 1.2), (-1.2, -0.6, 0, 0.6, 1.2))
        floors = [floor for (x, y), dx, dy in reach for floor in self.at(x + dx, y + dy)[1]]
        return min(floors) - 0.01 <= token.elevation <= max(floors) + 0.01
