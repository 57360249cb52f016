"""Who is setting out, over what and in which order. The dialog and the action read the same form through this."""

from dataclasses import replace

from piton_rules.core import conditions, trips
from piton_rules.core.approval import approved
from piton_rules.core.courses import face_on
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.dialogs import obstacle_picker
from piton_rules.in_six.attempt import set_out
from piton_rules.in_six.modifiers import read_modifiers
from piton_rules.model.state import Course, Trip
from piton_rules.progress import approaches, climb, next_check, route_history
from piton_rules.text.errors import RefusedError
from piton_rules.text.lengths import parse_feet
from piton_rules.text.names import known

Party = dict[str, Trip]


def gather(game: Game, form: Form) -> Party:
    """The action's tokens that face the same obstacle as the first, each with its trip, in marching order."""
    game.actor()
    game.need(game.action.tokens)
    tokens = [token for token in dict.fromkeys(game.action.tokens) if game.character(token).creature]
    if not tokens:
        raise RefusedError(f"{game.token(game.actor()).name} is not a creature.")
    party = {token: trip for token, trip in game.trips().items() if token in tokens}
    if party:
        lead = party.get(tokens[0]) or next(iter(party.values()))
        shared = lead.course.route, next_check.applies(game, lead)
        party = {
            token: trip
            for token, trip in party.items()
            if (trip.course.route, next_check.applies(game, trip)) == shared
        }
        waiting = {token: trip.course for token, trip in party.items() if trip.stage == "waiting"}
        for token, course in obstacle_picker.aim(game, form, waiting).items() if waiting else ():
            party[token] = party[token] if course is party[token].course else replace(party[token], course=course)
        if len(party) == 1 and trips.cornered(game, token := next(iter(party)), lead):
            party[token] = obstacle_picker.turned(game, form, token, lead)
        if lead.course.route.startswith(obstacle_picker.ON_THE_SPOT) and lead.rolled:
            party = obstacle_picker.redescribed(game, form, party, face_on(lead))
    else:
        party = {token: Trip(course) for token, course in obstacle_picker.from_the_hud(game, form, tokens).items()}
    return _in_order(game, form, party)


def _in_order(game: Game, form: Form, party: Party) -> Party:
    starting = [token for token, trip in party.items() if trip.stage == "waiting"]
    if len(starting) > 1:
        places = {
            token: form.number(f"order.{token}", "Place in line", index, group=token)
            for index, token in enumerate(starting, 1)
        }
        # Somebody who is given a place that is taken goes in on the side that they were moved towards.
        starting = sorted(starting, key=lambda token: (places[token], places[token] - starting.index(token)))
    for place, token in enumerate(starting):
        party[token] = replace(party[token], order=trips.next_order(game, place))
    return dict(sorted(party.items(), key=lambda member: member[1].order))


def read_party(game: Game, form: Form, party: Party) -> Party:
    """Read each member's modifiers, the rope, and the GM's say in where it goes wrong."""
    party = {
        token: next_check.read(game, form, token, trip)
        if next_check.applies(game, trip)
        else read_modifiers(game, form, token, trip, token)
        for token, trip in party.items()
    }
    lead = next(iter(party.values()))
    course = lead.course
    if course.face and course.direction == "up" and len(party) > 1 and not game.route(course.route).rope:
        fix = form.check("fix_rope", "The first up fixes a rope for the rest", lead.fix_rope)
        party = {token: replace(trip, fix_rope=fix) for token, trip in party.items()}
    if course.face and game.action.gm and not lead.progress:
        typed = form.text("trouble", "Height of any mishap", "", "Leave empty for the usual place", "gm")
        if typed:
            height = parse_feet(typed, "Height of any mishap", game.unit_feet)
            party = {token: replace(trip, trouble=height) for token, trip in party.items()}
    return party


def hindrance(game: Game, token: str, trip: Trip) -> str:
    """Why a member cannot go on at this moment."""
    if why := conditions.pinned(game, token):
        return why
    if trips.halted(game, token):
        return "A question must be answered first."
    if trip.progress and trip.done and not approaches.feet_left(trip):
        return "Has reached the end, and holds on there."
    if next_check.applies(game, trip) and (why := route_history.why_spent(game, token)):
        return why
    if game.fighting(token) and trip.turn == game.turn:
        return "Has moved this round already."
    return ""


def able(game: Game, party: Party) -> Party:
    """The members who can go on. It is refused when nobody can."""
    ready = {token: trip for token, trip in party.items() if not hindrance(game, token, trip)}
    if not ready:
        token, trip = next(iter(party.items()))
        raise RefusedError(f"{game.token(token).name}: {hindrance(game, token, trip)}")
    return ready


def title_of(course: Course) -> str:
    what = "Passage" if course.kind == "cave" else "Climb"
    return f"{what}: {course.name}" if course.name else what


def go(game: Game) -> None:
    """Set out, or go on, at the pace or in the way that the action names."""
    form = Form(game.action.form, drawn=False)
    party = able(game, read_party(game, form, gather(game, form)))
    lead = next(iter(party.values()))
    if lead.progress:
        pace = approaches.way_named(game, party)
        game.thread = lead.thread if lead.stage != "waiting" else game.thread
    else:
        pace = game.action.option and known(game.action.option, game.pack.in_six.paces, "pace")
    game.title = title_of(lead.course)
    if not approved(game, form, party):
        return
    obstacle_picker.remember(game, lead.course)
    if lead.progress and pace == approaches.READ:
        for token, trip in party.items():
            climb.read_surface(game, token, trip)
        return
    for token, trip in party.items():
        started = trip.stage in ("going", "paused")
        own = pace or trip.pace or trips.paces(game.pack)[0]
        game.set_trip(token, replace(trip, stage="going" if started else "queued", pace=own, thread=game.thread))
        if trip.course.kind == "cave" and game.state.paces.get(token) != own:
            game.changes.paces[token] = own
    for token in party:
        if game.trip(token) and not conditions.pinned(game, token) and not trips.halted(game, token):
            set_out(game, token)
