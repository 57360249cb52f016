"""A gap, with those who are about to jump it or just have."""

from collections.abc import Sequence

from piton_rules.core.action.game import Game
from piton_rules.core.jump.gaps import Gap
from piton_rules.core.travel import trips
from piton_rules.core.world import secrets
from piton_rules.core.world.floors import drop_at
from piton_rules.core.world.ground import SLACK
from piton_rules.model.place import Face
from piton_rules.model.record import replace
from piton_rules.model.side_view import Figure, Mark, SideView
from piton_rules.side_view import figures
from piton_rules.side_view.figures import Viewer
from piton_rules.side_view.outline import elevation_label, sentences, with_landing
from piton_rules.side_view.plunges import Tumble
from piton_rules.side_view.routes import MOST_FIGURES, with_figures
from piton_rules.text.messages import _


def _jumper(viewer: Viewer, gap: Gap, span: Face, *, jumped: bool) -> Figure:
    game, token = viewer.game, gap.jump.token
    if jumped and (trip := trips.under_way(game, token)) and trip.course.face:
        return figures.on_route(viewer, token, trip, span)
    missed = any(one.token == token and one.kind == "jump" and not one.values["success"] for one in game.results)
    if jumped and not missed:
        return viewer.figure(token, "right", _("At the far end."))
    return figures.fallen(viewer, token, span) or viewer.figure(token, "left", _("At the near end."))


def _is_hidden(game: Game, viewer: Viewer, gap: Gap) -> bool:
    """Players may see that there is a gap before they know what lies at the bottom."""
    return not gap.floor.sure or not (viewer.gm or secrets.players_see(game, gap.floor.route))


def of_gap(game: Game, viewer: Viewer, gaps: Sequence[Gap], *, jumped: bool) -> SideView:
    """One gap, as each of some jumpers meets it. They go from left to right."""
    lead, seen = gaps[0], [gap for gap in gaps if viewer.sees(gap.jump.token)]
    span, width = Face(bottom=lead.floor.elevation, top=lead.takeoff.elevation), game.show(lead.jump.feet)
    drawn = [_jumper(viewer, gap, span, jumped=jumped) for gap in seen[:MOST_FIGURES]]
    view = SideView(_("A gap of {distance}.", distance=width), "chasm", lead.floor.route, label=width)
    if not _is_hidden(game, viewer, lead) and span.top > span.bottom + SLACK:
        tumble, drop = Tumble(span.top, span.bottom), drop_at(game, lead.floor)
        view = replace(
            view,
            text=sentences(view.text, _("It is {distance} deep.", distance=tumble.distance(game))),
            shape="gap",
            marks=(Mark(elevation_label(game, span.bottom)), Mark(elevation_label(game, span.top), 100)),
            fall=None if jumped else tumble.drawn(span, tumble.distance(game)),
        )
        view = with_landing(view, drop.landing if drop else "hard")
    return with_figures(replace(view, falling=figures.falling(viewer, drawn, {})), drawn, len(seen) - len(drawn))


def with_jump(game: Game, view: SideView | None, gaps: Sequence[Gap]) -> SideView | None:
    """The picture of a climb down into a Drop, with its width if it can be jumped instead."""
    gap = next((one for one in gaps if view and view.shape == "shaft" and one.floor.route == view.route), None)
    if not view or not gap:
        return view
    width = game.show(gap.jump.feet)
    return replace(view, text=sentences(view.text, _("A gap of {distance}.", distance=width)), label=width)
