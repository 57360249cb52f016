"""Creation data for the documents of a test's world."""

import hashlib

SQUARE = 100
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


def uid(name):
    """The document id of the user, scene, level, region, token or actor with this name."""
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def position(place):
    """A place as Foundry's x, y and elevation. A dict is taken to be a waypoint already."""
    if isinstance(place, dict):
        return place
    column, row, *height = place
    return {"x": round(column * SQUARE), "y": round(row * SQUARE)} | ({"elevation": height[0]} if height else {})


def item(name, kind="loot", **system):
    """A dnd5e item, such as `item("Plate", "equipment", equipped=True, type={"value": "heavy"})`."""
    usual = {"identifier": name.lower().replace(" ", "-"), "quantity": 1, "equipped": False, "container": None}
    return {"name": name, "type": kind, "system": usual | system}


def actor(name, *, owner="alice", hp=20, scores=None, speeds=None, size="med", items=(), **data):
    """A dnd5e creature with scores of 10 and a walk of 30. With `owner=None` it is the GM's NPC.

    Other keywords are Actor data, and may be dotted: `**{"system.traits.dr.value": ["bludgeoning"]}`.
    Giving `system` replaces the dnd5e data, for other game systems.
    """
    return {
        "_id": uid(name),
        "name": name,
        "type": "character" if owner else "npc",
        "ownership": {"default": 0} | ({uid(owner): 3} if owner else {}),
        "items": list(items),
        "system": {
            "abilities": {key: {"value": (scores or {}).get(key, 10)} for key in ABILITIES},
            "attributes": {
                "hp": {"value": hp, "max": hp, "temp": 0},
                "movement": {"walk": 30, "units": "ft", "hover": False} | (speeds or {}),
            },
            "skills": {"ath": {"value": 0}},
            "traits": {"size": size} | {key: {"value": []} for key in ("di", "dr", "dv", "ci")},
        },
    } | data


def token(name, place=(0, 0), *, of=..., linked=True, squares=1, on=None, data=None, **creature):
    """A token and its actor. Other keywords go to `actor`: `token("Ada", (2, 2, 30), hp=9, owner="bob")`.

    `of` gives the actor instead (share one between unlinked tokens; `None` for a token with no actor).
    `on` names its level, and `data` is more Token data, such as `{"hidden": True}`. A player's token has sight.
    """
    who = actor(name, **creature) if of is ... else of
    return {
        "_id": uid(name),
        "name": name,
        "actor": who,
        "actorId": who and who["_id"],
        "actorLink": linked,
        "disposition": 1 if who and len(who.get("ownership", ())) > 1 else -1,
        "sight": {"enabled": bool(who) and len(who.get("ownership", ())) > 1},
        **dict.fromkeys(("width", "height", "depth"), squares),
        **position(place),
        **({"level": uid(on)} if on else {}),
        **(data or {}),
    }


def region(name, box, behavior=None, *, heights=(None, None), on=(), data=None, **fields):
    """A rectangle (column, row, width, height) with one behaviour, whose fields are the other keywords.

    `heights` is the region's own elevation range, `on` names its levels, and `data` is more Region data.
    A floor at 20 ft is `region("Deck", box, "defineSurface", heights=(20, 40), on=["Upper", "Ground"])`.
    """
    rectangle = dict(zip(("x", "y", "width", "height"), (side * SQUARE for side in box), strict=True))
    return {
        "_id": uid(name),
        "name": name,
        "shapes": [{"type": "rectangle", **rectangle}],
        "elevation": {"bottom": heights[0], "top": heights[1]},
        "levels": [uid(level_name) for level_name in on],
        "behaviors": [{"_id": uid(name), "type": behavior, "system": fields}] if behavior else [],
    } | (data or {})


def wall(start, end, **data):
    """A wall between two grid corners, each (column, row). It stops moves, sight and light, unless `sight=0`."""
    return {"c": [round(side * SQUARE) for side in (*start, *end)]} | data


def light(place, radius, *, darkness=False):
    """A light, or a source of darkness, in the middle of a square. `radius` is in the scene's units."""
    column, row = place
    return position((column + 0.5, row + 0.5)) | {"config": {"bright": radius, "dim": radius, "negative": darkness}}


def level(name, bottom, top):
    """A version 14 level. Tokens that name none stand on the table's first."""
    return {"_id": uid(name), "name": name, "elevation": {"bottom": bottom, "top": top}}
