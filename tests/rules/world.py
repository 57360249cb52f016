"""A tiny square-grid world that plays actions through the rules and applies their outcomes."""

from dataclasses import replace
from itertools import count, pairwise

from piton_engine.packs import core_pack
from piton_rules import play, solo
from piton_rules.model.character import Character
from piton_rules.model.forms import Action, Movement
from piton_rules.model.jumping import Runway
from piton_rules.model.outcome import DiceSource
from piton_rules.model.place import Box, Flooring, Region, Spot
from piton_rules.model.situation import Combat, Situation, Token

SCORES = {"con": 12, "str": 10, "dex": 14, "int": 8, "wis": 11, "cha": 16}
SIZE = 100


def only_fails(*stats):
    """Scores with which a d20 of 10 fails just these stats."""
    return {stat: 1 if stat in stats else 20 for stat in SCORES}


class World:
    """Positions are in grid squares. Regions are rectangles of squares."""

    looks_for_gaps = False
    """Send the lines along which each token might jump. They are slow to lay out."""

    def __init__(self, pack=None, **facts):
        self.pack = pack or core_pack()
        self.situation = Situation(tokens={}, **facts)
        self.characters = {}
        self.hurt = {}
        self.bounds = {}
        self.ids = count(1)

    def change(self, **facts):
        self.situation = replace(self.situation, **facts)

    def region(self, key, left, top=0, width=1, height=1, heights=(None, None), **facts):
        self.bounds[key] = (left * SIZE, top * SIZE, (left + width) * SIZE, (top + height) * SIZE)
        box = Box((left + width / 2) * SIZE, (top + height / 2) * SIZE, width * SIZE, height * SIZE)
        regions = {
            **self.situation.regions,
            key: Region(name=key, box=box, **dict(zip(("bottom", "top"), heights, strict=True)) | facts),
        }
        floors = {name: one.floor for name, one in regions.items() if one.floor is not None}
        for pit in [name for name, one in regions.items() if one.drop]:
            shares = [Flooring(floor, self._overlap(pit, name)) for name, floor in floors.items()]
            regions[pit] = replace(regions[pit], floored=tuple(one for one in shares if one.share))
        self.change(regions=regions)

    def _overlap(self, key, other):
        """The share of one region that another covers."""
        mine, theirs = self.bounds[key], self.bounds[other]
        sides = [
            max(0, min(mine[n + 2], theirs[n + 2]) - max(mine[n], theirs[n])) / (mine[n + 2] - mine[n]) for n in (0, 1)
        ]
        return sides[0] * sides[1]

    def token(self, key, x, y=0, elevation=0, level="", squares=1, npc=False, hidden=False, **sheet):
        size = squares * SIZE
        at = Spot(x * SIZE, y * SIZE, elevation, level)
        token = Token(key, at, size, size, squares**2, key, hidden, npc, -1 if npc else 1)
        self.change(tokens={**self.situation.tokens, key: token})
        self.characters[key] = Character(**{"scores": SCORES, "assumed": (), "hp": 30, **sheet})

    def fight(self, round_number=1, token=""):
        tokens = {key: replace(one, fighting=True) for key, one in self.situation.tokens.items()}
        self.change(combat=Combat("combat", round_number, token), tokens=tokens)

    def covered(self, key, spot):
        side = int(self.situation.tokens[key].width // SIZE)
        points = [(spot.x + (i + 0.5) * SIZE, spot.y + (j + 0.5) * SIZE) for j in range(side) for i in range(side)]
        cover = {}
        for name in self.situation.regions:
            left, top, right, bottom = self.bounds[name]
            if inside := tuple(n for n, (x, y) in enumerate(points) if left <= x < right and top <= y < bottom):
                cover[name] = inside
        return replace(spot, cover=cover)

    def trail(self, key, corners):
        spots = [self.covered(key, corners[0])]
        for one, other in pairwise(corners):
            steps = 1 if other.teleport else max(1, round(max(abs(other.x - one.x), abs(other.y - one.y)) / SIZE))
            for step in range(1, steps + 1):
                between = {
                    name: getattr(one, name) + (getattr(other, name) - getattr(one, name)) * step / steps
                    for name in ("x", "y", "elevation")
                }
                spots.append(self.covered(key, replace(other, turn=step == steps, **between)))
        return tuple(spots)

    def _crossings(self, key, at):
        ends = [replace(at, x=at.x + dx * SIZE, y=at.y + dy * SIZE) for dx, dy in ((6, 0), (-6, 0), (0, 6), (0, -6))]
        return {str(number): self.trail(key, [at, end])[1:] for number, end in enumerate(ends)}

    def _runways(self, key, at):
        climber = self.state.climbers.get(key)
        at = climber.trip.course.back if climber and climber.trip else at

        def line(dx, dy, spaces):
            return self.trail(key, [at, replace(at, x=at.x + dx * spaces * SIZE, y=at.y + dy * spaces * SIZE)])

        ways = ((1, 0), (-1, 0), (0, 1), (0, -1))
        found = [Runway(line(dx, dy, 12), line(-dx, -dy, 4)[1:]) for dx, dy in ways]
        aimed = [Runway(self.trail(key, climber.aim.corners), aimed=True)] if climber and climber.aim else []
        return (*found, *aimed)

    def facts(self):
        tokens = {
            key: replace(one, at=self.covered(key, one.at), crossings=self._crossings(key, one.at))
            for key, one in self.situation.tokens.items()
        }
        if self.looks_for_gaps:
            tokens = {key: replace(one, runways=self._runways(key, one.at)) for key, one in tokens.items()}
        return replace(self.situation, tokens=tokens)

    def act(self, kind, *tokens, dice=(), seed=1, gm=True, **details):
        action = Action(kind, f"a{next(self.ids)}", tokens, gm=gm, **details)
        self.last = play.act(self.pack, self.facts(), self.characters, action, DiceSource(seed, tuple(dice)))
        self.situation = solo.after(self.situation, self.last)
        for damage in self.last.damage:
            self.hurt[damage.token] = self.hurt.get(damage.token, 0) + damage.amount
        return self.last

    def offer(self, *tokens, kind="open", gm=True, **details):
        return play.offer(self.pack, self.facts(), self.characters, Action(kind, tokens=tokens, gm=gm, **details))

    def put(self, key, spot):
        self.change(tokens={**self.situation.tokens, key: replace(self.situation.tokens[key], at=spot)})

    def move(self, targets, method="dragging", action="walk", **details):
        """Move tokens, given as {token: (x, y) or (x, y, elevation)}, and report it."""
        moves = []
        for key, (x, y, *elevation) in targets.items():
            at = self.situation.tokens[key].at
            height = elevation[0] if elevation else at.elevation
            to = Spot(x * SIZE, y * SIZE, height, at.level, action, teleport=action == "displace")
            moves.append(Movement(key, self.trail(key, [at, to]), method))
            self.put(key, replace(to, teleport=False))
        return self.act("moved", *targets, moves=tuple(moves), **details)

    def answer(self, kind, option, **details):
        key, question = next((key, one) for key, one in self.state.questions.items() if one.kind == kind)
        return self.act("answer", question.token, question=key, option=option, **details)

    @property
    def state(self):
        return self.situation.state

    def at(self, key):
        spot = self.situation.tokens[key].at
        return (spot.x / SIZE, spot.y / SIZE, spot.elevation)

    def conditions(self, key):
        held = [self.state.climbers.get(key), self.state.harm.get(key)]
        return [condition.id for one in held if one for condition in one.conditions]

    def trip(self, key):
        return self.state.climbers[key].trip if key in self.state.climbers else None

    def asked(self):
        return [(question.kind, question.token) for question in self.state.questions.values()]

    def rolled(self):
        return [roll.formula for card in self.last.cards for roll in card.rolls]

    def text(self, secret=False):
        return " ".join(
            f"{line.who}: {line.text}" for card in self.last.cards if card.secret == secret for line in card.lines
        )
