"""The route itself: its shape, its angle, its heights, and what is fixed to it."""

from collections.abc import Iterable
from math import asin, degrees, inf

from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import angle_for, degrees_of, size_of, tightened
from piton_rules.core.rope import pitons, ropes
from piton_rules.core.world.ground import SLACK
from piton_rules.model.place import Face, Landing, Passage, Region
from piton_rules.model.protection import Piton
from piton_rules.model.record import replace
from piton_rules.model.side_view import Mark, Shape, SideView
from piton_rules.model.state import Course
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, as_sentence, ngettext

OVERHANG = 120
"""The degrees of an overhang, under rules that go by no angle."""
MOST_PITONS = 20
_TOLD: dict[Shape, str] = {
    "shaft": N_("A drop from a rim at {top} to a floor at {bottom}."),
    "trap": N_("A covered drop from a rim at {top} to a floor at {bottom}."),
    "ladder": N_("A ladder from {bottom} up to {top}."),
    "stairs": N_("Stairs from {bottom} up to {top}."),
    "safe": N_("A safe way down from {top} to {bottom}."),
    "flat": N_("There is nothing to climb between a top at {top} and a foot at {bottom}."),
}
_BELOW: dict[Landing, str] = {"water": N_("Deep water lies below."), "soft": N_("Something soft lies below.")}
_LEVEL: dict[Landing, str] = {
    "water": N_("Deep water, with its surface at {height}."),
    "soft": N_("Something soft to land on, at {height}."),
}


def sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


def hundredths(part: float, whole: float) -> int:
    return max(0, min(100, round(100 * part / whole))) if whole > 0 else 0


def height_on(face: Face, elevation: float) -> int:
    return hundredths(elevation - face.bottom, face.top - face.bottom)


def is_westward(course: Course) -> bool:
    return (course.back.x, course.back.y) > (course.end.x, course.end.y)


def along(course: Course, done: float) -> int:
    return hundredths(course.feet - done if is_westward(course) else done, course.feet)


def elevation_label(game: Game, elevation: float) -> str:
    return game.show(elevation * game.unit_feet)


def _slant(game: Game, face: Face) -> tuple[int, str]:
    """A face's degrees from level, and the same in a sentence."""
    if "angle" not in game.rules_for(face).face_fields:
        rise = face.top - face.bottom
        slope = degrees(asin(rise / face.length)) if face.length and 0 < rise < face.length else 90
        return (OVERHANG, _("It overhangs.")) if face.overhang else (round(slope), "")
    try:
        terrain = game.pack.climb.terrains.get(angle_for(game.pack, face.angle))
        return round(degrees_of(game.pack, face.angle)), as_sentence(_(terrain.label)) if terrain else ""
    except BadInputError:
        return 90, ""


def shape_of(region: Region | None) -> Shape:
    if region is None:
        return "face"
    if region.stairs:
        return "ladder" if region.stairs.ladder else "stairs"
    return "shaft" if region.drop else "hollow" if region.hollow else "pillar" if region.top_side == "none" else "face"


def upright(game: Game, face: Face, shape: Shape) -> SideView:
    """Something that is climbed up or down."""
    bottom, top = elevation_label(game, face.bottom), elevation_label(game, face.top)
    if face.top <= face.bottom + SLACK:
        marks = (Mark(bottom), Mark(top, -100 * (face.top < face.bottom - SLACK), odd=True))
        return SideView(_(_TOLD["flat"], top=top, bottom=bottom), "flat", marks=marks)
    angle, slant = (90, "") if shape in ("ladder", "stairs", "safe", "creature") else _slant(game, face)
    told = _(_TOLD.get(shape, N_("A climb from {bottom} up to {top}.")), top=top, bottom=bottom)
    return SideView(sentences(told, slant), shape, angle=angle, marks=(Mark(bottom), Mark(top, 100)))


def with_landing(view: SideView, landing: Landing) -> SideView:
    told = _(_BELOW[landing]) if landing in _BELOW else ""
    return replace(view, text=sentences(view.text, told), landing=landing)


def level_landing(game: Game, elevation: float, landing: Landing) -> SideView:
    """Water, or something soft, that is level with the ground round it."""
    height = elevation_label(game, elevation)
    return SideView(_(_LEVEL[landing], height=height), "flat", marks=(Mark(height),), landing=landing)


def across(game: Game, face: Face, feet: float, elevation: float) -> SideView:
    """A face that is crossed at one height. That height counts as its top."""
    distance, height = game.show(feet), elevation_label(game, elevation)
    angle, slant = _slant(game, face)
    foot = (Mark(elevation_label(game, face.bottom)),) if elevation > face.bottom + SLACK else ()
    told = sentences(_("A climb of {distance} across, at {height}.", distance=distance, height=height), slant)
    return SideView(told, "ceiling" if angle > 160 else "traverse", marks=(*foot, Mark(height, 100)), label=distance)


def tunnel(game: Game, route: str, passage: Passage, feet: float) -> SideView:
    """A passage, as it is for somebody of human size. With 0 feet, its length is not known."""
    state, table = game.route(route), game.pack.cave.terrains
    sizes = ["", *sorted(table, key=lambda name: -table[name].up_to)]
    size = tightened(game.pack, size_of(game.pack, passage), state.tighter)
    size, distance = sizes[-1] if size is None else size, game.show(feet) if feet else ""
    name = _(table[size].label) if size else ""
    told = sentences(
        _("A passage of {distance}.", distance=distance) if feet else _("A passage."),
        as_sentence(name) if name else "",
        _("It is flooded.") if passage.flooded else "",
        _("It is now wrecked.") if state.blocked_by else _("It is now partly choked.") if state.tighter else "",
    )
    bore, rubble = 100 - hundredths(sizes.index(size), len(sizes)), bool(state.blocked_by or state.tighter)
    landing: Landing = "water" if passage.flooded else "hard"
    return SideView(told, "passage", label=distance or name, landing=landing, bore=bore, rubble=rubble)


def _places(course: Course, face: Face, some: Iterable[Piton]) -> tuple[int, ...]:
    """Where some pitons are drawn. A crowd of them is thinned out."""
    found = sorted(
        {height_on(face, one.elevation) if one.along is None else hundredths(one.along, course.feet) for one in some}
    )
    return tuple(found[:: len(found) // MOST_PITONS + 1])


def rigged(game: Game, view: SideView, course: Course, anchors: list[Piton], planned: list[Piton]) -> SideView:
    """A climb with its rope and pitons."""
    face, feet, driven = course.face, ropes.hanging_feet(game, course), pitons.in_route(game, course)
    if not face or not (feet or driven or anchors or planned):
        return view
    whole = ropes.feet_down(game, course, face.bottom)
    rope = 0 if not feet else 100 if feet == inf or feet >= whole else max(1, hundredths(feet, whole))
    short = _("A rope hangs {distance} down it.", distance=game.show(feet)) if 0 < rope < 100 else ""
    told = sentences(
        view.text,
        _("A rope runs all the way.") if rope == 100 else short,
        ngettext("It has {count} piton.", "It has {count} pitons.", len(driven)) if driven else "",
    )
    fixed = _places(course, face, [*driven, *anchors])
    return replace(view, text=told, rope=rope, pitons=fixed, planned=_places(course, face, planned))


def outline_of(game: Game, course: Course) -> SideView:
    """The route of a course, with nobody on it."""
    face, region = course.face, game.situation.regions.get(course.route)
    if face is None:
        view = tunnel(game, course.route, (region and region.passage) or Passage(), course.feet)
    elif course.direction == "across":
        view = with_landing(across(game, face, course.feet, course.back.elevation), course.landing)
    elif course.route in game.situation.tokens:
        told = _("A creature {distance} tall.", distance=elevation_label(game, face.top - face.bottom))
        view = replace(upright(game, face, "creature"), text=told)
    else:
        view = with_landing(upright(game, face, shape_of(region)), course.landing)
    return replace(view, route=course.route)
