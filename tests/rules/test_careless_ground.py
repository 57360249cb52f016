"""Random play on random maps, held to a model of the ground that knows nothing of Piton's."""

import os
from contextlib import suppress
from random import Random

import pytest

from piton_rules.model.place import Drop, Face
from piton_rules.model.situation import Earlier, Settings
from piton_rules.text.errors import RefusedError
from tests.rules.world import World

SEEDS = 3000 if os.environ.get("PITON_SOAK") else 60
COLUMNS, ROWS = 14, 6
WALKERS = ("a", "b", "c")


class Careless:
    """The map is strips of columns. Each is flat, a hill or a pit, and may have a pit or a bridge in it."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.world = World(settings=Settings(rules=random.choice(["in-six", "progress"])))
        self.shapes, self.buttons, self.story = {}, [], []
        left = 2
        while left < COLUMNS - 3:
            width = random.choice([1, 2, 3])
            kind, height = random.choice(["hill", "pit", "pit", "flat"]), random.choice([10, 20, 40])
            if kind != "flat":
                self.draw(f"{kind}{left}", (left, 1, width, 4), kind, height)
            if kind == "hill" and width == 3 and random.random() < 0.6:
                self.draw(f"shaft{left}", (left + 1, 2, 1, 1), "pit", 10)
            if kind == "pit" and random.random() < 0.4:
                self.draw(f"bridge{left}", (left, 3, width, 1), "bridge", 0)
            left += width
        for row, token in enumerate(WALKERS):
            self.world.token(token, 0, row * 2, hp=None)

    def draw(self, key, box, kind, height):
        facts = {
            "hill": {"high_ground": Face(top=height)},
            "pit": {"drop": Drop(height, found=self.random.random() < 0.3)},
            "bridge": {"floor": 0},
        }
        self.shapes[key] = box, kind, height
        self.world.region(key, *box, **facts[kind])

    def floors(self, column, row):
        """Every height at which one can stand in a space."""
        ground, decks = 0, set()
        for (left, top, width, length), kind, height in self.shapes.values():
            if left <= column + 0.5 < left + width and top <= row + 0.5 < top + length:
                ground += {"hill": height, "pit": -height, "bridge": 0}[kind]
                decks |= {0} if kind == "bridge" else set()
        return {ground, *decks}

    def drag(self, token):
        column, row, _height = self.world.at(token)
        to = self.random.choice(
            [(self.random.randrange(COLUMNS), round(row)), (round(column), self.random.randrange(ROWS))]
        )
        method, action = (
            self.random.choice(["dragging"] * 3 + ["api"]),
            self.random.choice(["walk"] * 4 + ["jump", "climb", "crawl"]),
        )
        self.story.append((token, to, method, action))
        if to != (column, row) and not self.world.trip(token):
            self.world.move({token: to}, method, action)

    def press(self, token):
        """Any button that is on screen, or once was."""
        offer = self.world.offer(token)
        # A surface that is described on the spot may end anywhere, so only the map's own are climbed.
        known = offer.title != "Climb"
        shown = [(token, one, "") for one in offer.buttons if one.kind != "climber-form" and (known or not one.main)]
        shown += [(one.token, button, key) for key, one in self.world.state.questions.items() for button in one.buttons]
        self.buttons += shown
        if choices := shown if self.random.random() < 0.8 else self.buttons:
            token, button, question = self.random.choice([one for one in choices if one[1].main] * 2 + choices)
            self.story.append((token, button.kind, button.option))
            if "spot:" in button.option or (button.main and self.world.offer(token).title == "Climb"):
                return
            self.world.act(
                button.kind, token, option=button.option, question=question, seed=self.random.getrandbits(32)
            )

    def edit(self, _token):
        """Delete a region, or change its height."""
        if not self.shapes:
            return
        world, key = self.world, self.random.choice(sorted(self.shapes))
        before, (box, kind, _height) = world.facts(), self.shapes[key]
        height = self.random.choice([0, 10, 30]) if kind != "bridge" else 0
        self.story.append((key, height))
        if height:
            self.draw(key, box, kind, height)
        else:
            del self.shapes[key]
            world.change(regions={name: one for name, one in world.situation.regions.items() if name != key})
        world.change(earlier=Earlier(before.tokens, before.regions))
        world.act("edited", *WALKERS)
        world.change(earlier=None)

    def fight(self, token):
        self.story.append("round")
        self.world.fight(self.world.situation.combat.round + 1 if self.world.situation.combat else 1, token)

    def step(self):
        world, before = self.world, self.world.last if hasattr(self.world, "last") else None
        with suppress(RefusedError):
            self.random.choice([self.drag] * 6 + [self.press] * 8 + [self.edit, self.fight])(
                self.random.choice(WALKERS)
            )
        asked = {one.token for one in world.state.questions.values()}
        for token in WALKERS:
            climber, (column, row, height) = world.state.climbers.get(token), world.at(token)
            hanging = climber and climber.trip and climber.trip.stage in ("going", "paused")
            excused = hanging or token in asked or (climber and (climber.left_aloft or climber.carrier))
            assert excused or height in self.floors(column, row), (token, world.at(token), self.shapes, self.story[-6:])
        if getattr(world, "last", None) is not before:
            fallers = [result.token for result in world.last.results if result.kind == "fall"]
            # Whoever lands from a jump walks on, and may meet another Drop.
            assert len(fallers) == len(set(fallers)) or "jump" in self.story[-1], (self.shapes, self.story[-6:])


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nobody_is_left_in_the_air_or_in_the_rock(seed):
    table = Careless(seed)
    for _ in range(40):
        table.step()
