"""Who is where on a route, as one audience may know it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from piton_rules.core.action import conditions
from piton_rules.core.action.game import Game
from piton_rules.core.falling import reactions
from piton_rules.core.rope import belays, pitons
from piton_rules.core.world import secrets
from piton_rules.core.world.ground import SLACK, passages_at
from piton_rules.model.place import Face
from piton_rules.model.record import replace
from piton_rules.model.side_view import Figure, Stance
from piton_rules.model.state import Course, Trip
from piton_rules.side_view.outline import along, elevation_label, height_on, is_westward, sentences
from piton_rules.side_view.plunges import Tumble, tumble_from
from piton_rules.text.messages import N_, _, labelled, pgettext

_AT_AN_END = {"foot": N_("At the foot."), "top": N_("At the top.")}


class Viewer(NamedTuple):
    """The GM or the players, with the game as they know it."""

    game: Game
    gm: bool

    def sees(self, token: str) -> bool:
        return secrets.is_pictured(self.game, token, gm=self.gm)

    def figure(self, token: str, stance: Stance, *texts: str) -> Figure:
        name = secrets.pictured_name(self.game, token, gm=self.gm)
        return Figure(token, labelled(name, sentences(*texts)), stance, hidden=self.game.token(token).secret)

    def belayer_of(self, token: str) -> str:
        belayer = belays.belayer_of(self.game, token)
        return belayer if self.sees(belayer) else ""


def is_level(course: Course) -> bool:
    """Whether a course is drawn from side to side."""
    return course.face is None or course.direction == "across"


def span_of(course: Course) -> Face:
    """The heights that are drawn."""
    face = course.face or Face()
    return replace(face, top=course.back.elevation) if is_level(course) else face


def _end_at(course: Course, elevation: float, *, beyond: bool) -> tuple[Stance, str]:
    """The end of a route at which somebody stands."""
    if is_level(course):
        told = _("At the far end.") if beyond else _("At the near end.")
        return "left" if is_westward(course) == beyond else "right", told
    stance: Stance = "top" if height_on(span_of(course), elevation) >= 50 else "foot"
    return stance, _(_AT_AN_END[stance])


def _at_risk(viewer: Viewer, figure: Figure, trip: Trip, span: Face) -> Figure:
    """A climber with the fall that they would take."""
    game, token = viewer.game, figure.token
    there = pitons.in_reach(game, token, trip) if belays.takes_a_rope(game, trip.course) else []
    tumble = tumble_from(game, token, trip, game.at(token), there, belayed=bool(figure.belayer))
    if tumble.start - tumble.end <= SLACK:
        return figure
    told = N_("Would drop {distance} on the rope.") if tumble.held else N_("Would fall {distance}.")
    distance = tumble.distance(game)
    return replace(figure, text=sentences(figure.text, _(told, distance=distance)), fall=tumble.drawn(span, distance))


def on_route(viewer: Viewer, token: str, trip: Trip, span: Face) -> Figure:
    """Somebody who is on a route, or waits at one end of it."""
    game, course = viewer.game, trip.course
    elevation, belayer = game.at(token).elevation, viewer.belayer_of(token)
    if trip.stage not in ("going", "paused"):
        waiting = viewer.figure(token, *_end_at(course, elevation, beyond=False))
        return replace(waiting, belayer=belayer, westward=is_level(course) and is_westward(course))
    if is_level(course):
        where = _("{distance} along.", distance=game.show(trip.done))
        figure = replace(viewer.figure(token, "on", where), at=along(course, trip.done), westward=is_westward(course))
    else:
        where = _("{distance} above the foot.", distance=elevation_label(game, max(0, elevation - span.bottom)))
        figure = replace(viewer.figure(token, "on", where), at=height_on(span, elevation))
    figure = replace(figure, belayer=belayer)
    if conditions.is_stuck(game, token):
        return replace(figure, text=sentences(figure.text, _("Is stuck.")), state="stuck", label=_("Stuck"))
    if trip.dangling or conditions.is_slung(game, token):
        return replace(figure, text=sentences(figure.text, _("Hangs on the rope.")), state="hanging")
    return _at_risk(viewer, figure, trip, span) if course.face else figure


def fallen(viewer: Viewer, token: str, span: Face) -> Figure | None:
    """Somebody who has come down in this action."""
    game = viewer.game
    fall = next((one for one in game.landed if one.token == token and one.height > SLACK), None)
    if fall is None:
        return None
    tumble = Tumble(fall.to.elevation + fall.height, fall.to.elevation)
    figure = viewer.figure(token, "foot", _("Has fallen {distance}.", distance=tumble.distance(game)))
    return replace(figure, state="fallen", fall=tumble.drawn(span, tumble.distance(game)))


def falling(viewer: Viewer, drawn: Iterable[Figure], trips: Mapping[str, Trip]) -> tuple[Figure, ...]:
    """Those of the fallen for whom somebody may still react, where they came off."""
    found = []
    for one in drawn:
        if one.state == "fallen" and one.fall and (fall := reactions.waiting_fall(viewer.game, one.token)):
            trip = trips.get(one.token)
            at = along(trip.course, trip.done) if trip and is_level(trip.course) else one.fall.start
            figure = viewer.figure(one.token, "on", _("Is falling {distance}.", distance=one.fall.label))
            label = pgettext("a climber", "Falling")
            found.append(replace(figure, at=at, state="falling", label=label, fall=one.fall, moment=fall.moment))
    return tuple(found)


def off_route(viewer: Viewer, token: str, course: Course, span: Face) -> Figure | None:
    """Somebody whose trip this action has ended. Whoever flew off, or was taken away, is not drawn."""
    game = viewer.game
    if course.face and (figure := fallen(viewer, token, span)):
        return figure
    finished = any(one == token and trip.course.route == course.route for one, trip in game.finished)
    if not finished and all(move.token != token for move in game.moves):
        return None
    if finished and course.route in passages_at(game, game.at(token)):  # The move ended inside.
        return on_route(viewer, token, Trip(course, stage="paused", done=course.feet), span)
    end = course.end if finished else game.at(token)
    figure = viewer.figure(token, *_end_at(course, end.elevation, beyond=finished))
    return replace(figure, westward=is_level(course) and is_westward(course) == finished)


def belaying(viewer: Viewer, belayer: str, course: Course) -> Figure:
    game = viewer.game
    here = game.at(belayer)
    to_end, to_back = (abs(here.x - end.x) + abs(here.y - end.y) for end in (course.end, course.back))
    return viewer.figure(belayer, *_end_at(course, here.elevation, beyond=to_end < to_back), _("Holds the rope."))
