"""Requests like those of an evening's play: full dnd5e sheets, a scene with regions and bystanders, no two alike."""

import json
import string
from dataclasses import replace
from random import Random

from pydantic import TypeAdapter

from piton_engine.packs import core_pack
from piton_engine.play_methods import Hello, Request, act, hello, offer
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for
from piton_engine.sheets.exports.actor import read_export
from piton_rules import solo
from piton_rules.model.character import STATS
from piton_rules.model.forms import Action, Movement
from piton_rules.model.outcome import DiceSource
from piton_rules.model.place import Drop, Face, Passage, Region, Spot
from piton_rules.model.situation import Situation, Token

REQUEST = TypeAdapter(Request)
PACES = ("creep", "half", "full", "double")
BELONGINGS = {
    "equipment": ["Chain Mail", "Shield", "Cloak"],
    "container": ["Backpack", "Pouch", "Quiver"],
    "feat": ["Second Wind", "Alert", "Lucky", "Darkvision"],
    "consumable": ["Torch", "Rations", "Hempen Rope", "Waterskin", "Arrows", "Potion of Healing"],
    "loot": ["Crowbar", "Hammer", "Tinderbox", "Bedroll", "Chalk"],
    "tool": ["Flute"],
    "weapon": ["Longsword", "Shortbow", "Dagger"],
}


def foundry_id(random):
    return "".join(random.choices(string.ascii_letters + string.digits, k=16))


def sheet(random):
    """A first-level hero, with as much on the sheet as the ones that dnd5e ships."""
    items = [
        {
            "_id": foundry_id(random),
            "type": kind,
            "name": name,
            "system": {
                "quantity": random.randint(1, 10),
                "identifier": name.lower().replace(" ", "-"),
                "equipped": random.random() < 0.5,
                "container": foundry_id(random) if kind in ("consumable", "loot") else None,
                "type": {"value": "heavy" if name == "Chain Mail" else "simple"},
            },
        }
        for kind, names in BELONGINGS.items()
        for name in names
        if random.random() < 0.95
    ]
    system = {
        "abilities": {stat: {"value": random.randint(8, 17)} for stat in STATS},
        "attributes": {"hp": {"value": random.randint(8, 60), "max": 60}, "movement": {"walk": 30, "units": "ft"}},
        "traits": {"size": "med"},
        "skills": {"ath": {"value": random.randint(0, 1), "total": random.randint(0, 6)}},
    }
    return read_export({"name": "Hero", "type": "character", "system": system, "items": items}, "dnd5e").in_play


class Evening:
    """One hero among three others, with a cliff, a cave and a pit to hand."""

    def __init__(self, random):
        self.random = random
        self.hero, *others = [foundry_id(random) for _ in range(4)]
        self.cliff, self.cave, self.pit = (foundry_id(random) for _ in range(3))
        self.x, self.y = random.randrange(5, 40) * 100, random.randrange(5, 40) * 100
        self.sheets = {token: sheet(random) for token in (self.hero, *others)}
        face = Face(angle=random.choice(["slope", "wall", "wall", "overhang"]), top=random.randrange(20, 90, 5))
        passage = Passage(random.choice(["crawl", "squeeze", "squeeze", "choke"]))
        self.regions = {
            self.cliff: Region("Cliff", climb=face),
            self.cave: Region("Cave", passage=passage),
            self.pit: Region("Pit", drop=Drop(random.randrange(10, 70, 10))),
        }
        self.situation = Situation(
            tokens={
                token: Token(f"Hero {number}", Spot(self.x, self.y + 100 * number), actor=f"Actor.{foundry_id(random)}")
                for number, token in enumerate(self.sheets)
            },
            time=random.randrange(10**6),
        )

    def _across(self, region):
        """A path over a region that is two squares deep, sampled in thirds of a square as the module does.

        Like the module, it sends only the regions that the request touches.
        """
        self.situation = replace(self.situation, regions={region: self.regions[region]})
        return tuple(
            Spot(self.x + 100 * step // 3, self.y, snapped=step % 3 == 0, cover={region: (0,)} if 1 < step < 8 else {})
            for step in range(10)
        )

    def _place(self, **changes):
        tokens = self.situation.tokens
        self.situation = replace(self.situation, tokens=tokens | {self.hero: replace(tokens[self.hero], **changes)})

    def play(self, kind, **details):
        """Yield the request for an action, then again with more sheets for as long as the rules ask for them."""
        action = Action(kind, foundry_id(self.random), (self.hero,), **details)
        dice, wanted = DiceSource(self.random.getrandbits(53)), [self.hero]
        while True:
            request = Request(self.situation, action, {token: self.sheets[token] for token in wanted}, dice)
            yield request
            outcome = act(Session(core_pack(), profile_for("dnd5e")), request)
            if not outcome.need_sheets:
                break
            wanted += outcome.need_sheets
        self.situation = replace(self.situation, state=solo.after(self.situation, outcome).state)
        for move in outcome.moves:
            if move.token == self.hero:
                to = move.waypoints[-1]
                cover = {self.cave if self.situation.tokens[self.hero].at.cover else self.cliff: (0,)}
                self._place(at=Spot(to.x, to.y, to.elevation, cover=cover))

    def _answer(self):
        for key, question in list(self.situation.state.questions.items())[:1]:
            yield from self.play("answer", question=key, option=self.random.choice(question.buttons).option, gm=True)

    def climb(self):
        self._place(crossings={self.cliff: self._across(self.cliff)})
        yield from self.play("go", option=self.random.choice(PACES))
        yield from self._answer()

    def crawl(self):
        path = self._across(self.cave)
        self._place(at=path[2])
        yield from self.play("moved", moves=(Movement(self.hero, path, reached=2),))
        yield from self.play("go", option=self.random.choice(PACES))
        yield from self._answer()

    def lowered(self):
        path = (Spot(self.x, self.y, self.random.randrange(10, 120, 5)), Spot(self.x, self.y))
        yield from self.play("moved", moves=(Movement(self.hero, path, "hud"),))

    def stumble(self):
        path = self._across(self.pit)
        self._place(at=path[2])
        yield from self.play("moved", moves=(Movement(self.hero, path, reached=2),))


def requests(count, seed=1):
    """The parameters of some calls of `act`, with every field spelt out as the module does."""
    random, found = Random(seed), []
    while len(found) < count:
        found += random.choice([Evening.climb, Evening.climb, Evening.crawl, Evening.lowered, Evening.stumble])(
            Evening(random)
        )
    return [REQUEST.dump_python(request, mode="json") for request in found[:count]]


def presses(count, seed=1):
    """Calls of `act` that come from a dialog's main button, and so carry the digest of its offer."""
    session, found = Session(core_pack(), profile_for("")), []
    hello(session, Hello(1, system="dnd5e"))
    for params in requests(4 * count, seed):
        if params["action"]["kind"] == "go" and len(found) < count:
            request = REQUEST.validate_json(json.dumps(params))
            if shown := offer(session, replace(request, action=replace(request.action, kind="open"))).offer:
                found.append(params | {"action": params["action"] | {"digest": shown.digest}})
    return found


def cliff(pace="creep", dice=(1,)):
    """One hero who sets out up a 30 ft wall."""
    situation = solo.at_face("Ada", Face(top=30))
    action = Action("go", "first", (solo.TOKEN,), pace)
    request = Request(situation, action, {solo.TOKEN: sheet(Random(0))}, DiceSource(values=dice))
    return REQUEST.dump_python(request, mode="json", exclude_defaults=True)
