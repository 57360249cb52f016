"""A route with everybody who is on it, in the Climb dialog and on a card."""

from collections.abc import Mapping

from piton_rules.core.action.game import Game
from piton_rules.core.rope import belays, pitons
from piton_rules.core.rule_set import Party
from piton_rules.core.world import secrets
from piton_rules.core.world.ground import SLACK
from piton_rules.model.record import replace
from piton_rules.model.side_view import Figure, SideView
from piton_rules.model.state import Course, Trip
from piton_rules.side_view import figures
from piton_rules.side_view.figures import Viewer, is_level, span_of
from piton_rules.side_view.outline import outline_of, rigged, sentences
from piton_rules.side_view.plunges import longest_tumble
from piton_rules.text.messages import _, ngettext

MOST_FIGURES = 8


def viewer_for(game: Game, *, gm: bool) -> Viewer:
    return Viewer(game if gm else secrets.as_players_know(game), gm)


def with_figures(view: SideView, drawn: list[Figure], others: int = 0) -> SideView:
    """`others` were left out for want of room."""
    more = ngettext("{count} more is not drawn.", "{count} more are not drawn.", others) if others > 0 else ""
    return replace(view, text=sentences(view.text, more), figures=tuple(drawn))


def _peopled(viewer: Viewer, course: Course, there: Party, gone: Mapping[str, Trip], *, plans: bool) -> SideView:
    """A course's route with those who are `there`, and those who have just `gone` from it."""
    game, span = viewer.game, span_of(course)
    everybody = [
        (token, trip)
        for token, trip in sorted([*gone.items(), *there.items()], key=lambda entry: entry[1].order)
        if viewer.sees(token) and is_level(trip.course) == is_level(course)
    ]
    # In a crowd, those who are out on the route matter most.
    out = sorted(everybody, key=lambda entry: entry[0] in gone or entry[1].stage in ("waiting", "queued"))
    shown, drawn = dict(out[:MOST_FIGURES]), list[Figure]()
    for token, trip in [entry for entry in everybody if entry[0] in shown]:
        left = token in gone
        figure = figures.off_route(viewer, token, trip.course, span) if left else None
        drawn += filter(None, [figure if left else figures.on_route(viewer, token, trip, span)])
    holding = dict.fromkeys([one.belayer for one in drawn if one.belayer and one.belayer not in shown])
    drawn += [figures.belaying(viewer, belayer, course) for belayer in holding]
    view = replace(outline_of(game, course), falling=figures.falling(viewer, drawn, gone))
    if belays.takes_a_rope(game, course):
        anchors = [trip.kit_anchor for token, trip in shown.items() if trip.kit_anchor and token in there]
        driver = next((token for token, trip in shown.items() if trip.driving and plans), "")
        view = rigged(game, view, course, anchors, pitons.to_come(game, driver, shown[driver]) if driver else [])
    elif viewer.sees(course.route):
        view = replace(view, body=course.route)
    return with_figures(view, drawn, len(everybody) - len(shown))


def _under_way(game: Game, route: str) -> Party:
    return {
        token: trip for token, trip in game.trips().items() if trip.course.route == route and trip.stage != "waiting"
    }


def for_dialog(game: Game, party: Party) -> SideView | None:
    """The route before a party, as the form has it. Until the first sets out, it shows their longest fall."""
    (first, lead), viewer = next(iter(party.items())), viewer_for(game, gm=game.action.gm)
    if not viewer.gm and not secrets.players_see(game, lead.course.route):
        return None
    course, game = lead.course, viewer.game
    view = _peopled(viewer, course, _under_way(game, course.route) | party, {}, plans=True)
    if not course.face or lead.stage in ("going", "paused") or view.shape == "flat":
        return view
    planned = pitons.to_come(game, first, lead)
    tumble = longest_tumble(game, first, lead, planned, belayed=bool(viewer.belayer_of(first)))
    if tumble.start - tumble.end <= SLACK:
        return view
    distance = tumble.distance(game)
    told = sentences(view.text, _("The longest fall on the way is {distance}.", distance=distance))
    return replace(view, text=told, fall=tumble.drawn(span_of(course), _("up to {distance}", distance=distance)))


def after_action(viewer: Viewer, course: Course, travelled: Mapping[str, Trip]) -> SideView:
    """A route as an action leaves it. `travelled` are those who were on it at some time in the action."""
    there = _under_way(viewer.game, course.route)
    gone = {token: trip for token, trip in travelled.items() if token not in there}
    return _peopled(viewer, course, there, gone, plans=False)
