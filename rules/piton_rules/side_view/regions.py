"""A region as its sheet has it, beside the ground that it ought to meet."""

from copy import copy
from math import hypot

from piton_rules.core.action.game import Game
from piton_rules.core.world.floors import face_of, rim_of
from piton_rules.core.world.ground import level_with
from piton_rules.core.world.top_side import distance_to
from piton_rules.model.place import Face, Region
from piton_rules.model.record import replace
from piton_rules.model.side_view import Mark, Plunge, SideView
from piton_rules.side_view.outline import (
    across,
    elevation_label,
    level_landing,
    sentences,
    shape_of,
    tunnel,
    upright,
    with_landing,
)
from piton_rules.text.messages import _, labelled

PERSON_FEET = 6
# Ground that is further off than this, in hundredths of the route's height, is drawn no further.
FURTHEST = 150


def _ground_round(game: Game, key: str, region: Region, face: Face) -> tuple[str, float] | None:
    """The name and elevation of the ground that a Drop's rim or a climb's top should meet, if it does not."""
    if region.drop and region.drop.rim is not None:
        unset, regions = copy(game), game.situation.regions
        regions = regions | {key: replace(region, drop=replace(region.drop, rim=None))}
        unset.situation = replace(game.situation, regions=regions)
        # Near a Climb whose sides are not known, the ground may be at the height of either end.
        possible = level_with(rim_of(unset, key, face.top).elevation, face.top)
        return None if possible else (_("The ground round it"), rim_of(unset, key).elevation)
    if not (box := region.box) or not (region.climb or region.stairs) or region.top_side == "none":
        return None
    hills = [
        (hill.name, hill.high_ground.top)
        for hill in game.situation.regions.values()
        if hill.high_ground and hill.box and not level_with(hill.high_ground.top, face.bottom)
        if distance_to(hill.box, (box.x, box.y)) <= hypot(box.width, box.height) / 2
    ]
    nearest = min(hills, key=lambda hill: abs(hill[1] - face.top), default=None)
    return None if nearest and level_with(nearest[1], face.top) else nearest


def _beside_its_ground(game: Game, view: SideView, key: str, region: Region, face: Face) -> SideView:
    ground = _ground_round(game, key, region, face)
    if ground is None:
        return view
    name, elevation = ground
    label, at = elevation_label(game, elevation), round(100 * (elevation - face.bottom) / (face.top - face.bottom))
    mark = Mark(labelled(name[:30], label), max(-FURTHEST, min(100 + FURTHEST, at)), odd=True)
    told = _("It does not meet the ground beside it, which is at {height}.", height=label)
    return replace(view, text=sentences(view.text, told), marks=(*view.marks, mark))


def _face(game: Game, key: str, region: Region, typed: Region) -> Face | None:
    if ends := typed.stairs or typed.climb:
        return replace(region.climb or Face(), bottom=ends.bottom, top=ends.top)
    if region.drop:
        return region.drop.sides(rim_of(game, key).elevation)
    if (hill := region.high_ground) and (sides := face_of(game, key)):
        # A top that is too low is its own foot, and says nothing of the ground.
        return replace(hill, bottom=sides.bottom if sides.bottom < hill.top else max(0, hill.top))
    return None


def for_sheet(game: Game, key: str, region: Region, typed: Region) -> SideView | None:
    """The region comes without its bad settings, but heights that are the wrong way round are drawn as typed."""
    if region.passage:
        return tunnel(game, key, region.passage, 0)
    if region.safe:
        bottom, top = region.bottom, region.top
        return None if bottom is None or top is None else upright(game, Face(bottom=bottom, top=top), "safe")
    face, drop = _face(game, key, region, typed), region.drop
    if face is None:
        return None
    if region.climb and face.length and level_with(face.top, face.bottom):
        return across(game, face, face.length * game.unit_feet, face.top)
    if drop and drop.landing != "hard" and level_with(face.top, face.bottom):
        return level_landing(game, face.top, drop.landing)
    view = upright(game, face, "trap" if drop and drop.chance < 100 else shape_of(region))
    if view.shape == "flat":
        return view
    feet = (face.top - face.bottom) * game.unit_feet
    fall, person = None if region.steps else Plunge(game.show(feet), 100), max(1, round(100 * PERSON_FEET / feet))
    view = with_landing(replace(view, fall=fall, person=person), drop.landing if drop else "hard")
    return _beside_its_ground(game, view, key, region, face)
