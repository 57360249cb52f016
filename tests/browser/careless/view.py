"""The table between two steps, as the server stores it."""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import product
from math import sqrt

from tests.browser.harness.builders import SQUARE
from tests.browser.mishaps import ledger, state

HEX = 2 / sqrt(3)
SPACES = {"hex": (1, HEX), "hex-columns": (HEX, 1)}
"""The width and height of a token's space, where it is no square."""
HELPLESS = {"unconscious", "dead", "grappled"}


@dataclass
class Token:
    id: str
    name: str
    place: tuple
    """Column, row and elevation."""
    level: str
    points: list
    """The middle of each space that it covers."""
    hidden: bool
    sheet: str
    """The id of its actor, or its own name if it is unlinked."""
    uuid: str
    actor: dict

    @property
    def elevation(self):
        return self.place[2]

    @property
    def middle(self):
        return [sum(axis) / len(self.points) for axis in zip(*self.points, strict=True)]

    @property
    def hp(self):
        return self.actor["system"]["attributes"]["hp"]["value"]

    @property
    def statuses(self):
        return {status for effect in self.actor["effects"] for status in effect["statuses"]}

    @property
    def helpless(self):
        return self.hp == 0 or bool(self.statuses & HELPLESS)

    @property
    def flies(self):
        speed = self.actor["system"]["attributes"]["movement"].get("fly")
        return bool(speed) and not self.helpless and "prone" not in self.statuses


def _token(data, actors, scene, grid):
    (wide, high), linked = SPACES.get(grid, (1, 1)), data["actorLink"]
    x, y = data["x"] / SQUARE, data["y"] / SQUARE
    spaces = product(range(data["width"]), range(data["height"]))
    uuid = f"Actor.{data['actorId']}"
    return Token(
        id=data["_id"],
        name=data["name"],
        place=(x, y, data["elevation"]),
        level=data.get("level", ""),
        points=[(x + (column + 0.5) * wide, y + (row + 0.5) * high) for column, row in spaces],
        hidden=data["hidden"],
        sheet=data["actorId"] if linked else data["name"],
        uuid=uuid if linked else f"Scene.{scene}.Token.{data['_id']}.{uuid}",
        actor=data["delta"] or actors[data["actorId"]],
    )


class View:
    """`acts` is each action since the last view, with its outcome. `heights` is each elevation that was written."""

    def __init__(self, t, grid):
        world, stored = t.world, state(t)
        scene, actors = world["scenes"][0], {actor["_id"]: actor for actor in world["actors"]}
        self.tokens = {data["_id"]: _token(data, actors, scene["_id"], grid) for data in scene["tokens"]}
        sheets = actors | {token.sheet: token.actor for token in self.tokens.values()}
        self.hp = {key: sheet["system"]["attributes"]["hp"]["value"] for key, sheet in sheets.items()}
        self.climbers, self.questions, self.routes, self.turns = (
            stored.get(name, {}) for name in ("climbers", "questions", "routes", "turns")
        )
        self.slots = sum(one["system"].get("spells", {}).get("spell1", {}).get("value", 0) for one in actors.values())
        self.settings = {one["key"]: json.loads(one["value"]) for one in world["settings"]}
        self.harm = json.loads((self.settings.get("piton.harm") or {}).get("json", "{}")).get("harm", {})
        self.time = t.alice.run("game.time.worldTime")
        self.items = stored.get("items", {})
        self.gear = Counter(one["name"] for one in self.items.values())
        """All that there is of each item: on sheets, hanging as a rope, and lying about."""
        for item in [item for sheet in sheets.values() for item in sheet["items"]]:
            self.gear[item["name"]] += item["system"].get("quantity", 1)
        self.pitons = sum(len(route.get("pitons", ())) for route in self.routes.values())
        self.entries = ledger(t)
        self.messages = world["messages"]
        self.fighting = bool(world["combats"])
        self.in_rounds = any(combat.get("round") for combat in world["combats"])
        """A combat that is turned back to round 0 has not begun."""
        self.acts = _acts(t.page.evaluate("controls.frames"))
        writes = [entry for write in t.writes if write["type"] == "Token" for entry in write["entries"]]
        self.heights = [(one["_id"], one["elevation"]) for one in writes if "elevation" in one and "_id" in one]
        t.clear_log()
        t.verify()

    def trip(self, token):
        return self.climbers.get(token.id, {}).get("trip") or {}

    def under_way(self, token):
        return self.trip(token).get("stage") in ("going", "paused")

    def conditions(self, token):
        own, lasting = self.climbers.get(token.id, {}), self.harm.get(token.uuid, {})
        return [*own.get("conditions", ()), *lasting.get("conditions", ())]

    def waiting(self, token):
        """The feet that a token has fallen whose damage waits for a reaction."""
        falls = [fall for one in self.questions.values() if one["kind"] == "reaction" for fall in one["falls"]]
        return sum(fall["height"] for fall in falls if fall["token"] == token.id)

    def asked(self, token):
        return [question for question in self.questions.values() if question["token"] == token.id]


def _acts(frames):
    asked, acts = {}, {}
    for direction, frame in [(direction, json.loads(text)) for direction, text in frames]:
        if direction == "request":
            asked[frame.get("id")] = frame
        elif (request := asked.get(frame.get("id"), {})).get("method") == "act" and "result" in frame:
            action = request["params"]["action"]
            acts[action["id"]] = action, frame["result"]
    return list(acts.values())
