"""Who is setting out, over what and in which order."""

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game, same_place
from piton_rules.core.climber.grip import too_steep_for_paws
from piton_rules.core.rule_set import Party
from piton_rules.core.travel import trips
from piton_rules.core.world.courses import ON_THE_SPOT
from piton_rules.dialogs import obstacle_picker
from piton_rules.model.forms import Line
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Trip
from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import _


def gather(game: Game, form: Form) -> Party:
    """The action's tokens that face the same obstacle as the first, each with its trip, in marching order."""
    game.actor()
    game.need(game.action.tokens)
    tokens = [token for token in dict.fromkeys(game.action.tokens) if game.character(token).creature]
    if not tokens:
        raise RefusedError(_("{name} is not a creature.", name=game.token(game.actor()).name))
    party = {token: trip for token, trip in game.trips().items() if token in tokens}
    if party:
        first = tokens[0] if tokens[0] in party else next(iter(party))
        lead = party[first]
        shared = lead.course.route, game.rules(lead)
        party = {token: trip for token, trip in party.items() if (trip.course.route, game.rules(trip)) == shared}
        if all(trip.stage == "waiting" for trip in party.values()):
            free = [token for token in tokens if not game.trip(token)]
            joining = obstacle_picker.joining(game, free, first, lead.course)
            party |= _where_they_stand(game, joining)
        waiting = {token: trip.course for token, trip in party.items() if trip.stage == "waiting"}
        for token, course in obstacle_picker.aim(game, form, waiting).items() if waiting else ():
            party[token] = party[token] if course is party[token].course else replace(party[token], course=course)
        if len(party) == 1 and trips.cornered(game, token := next(iter(party)), lead):
            party[token] = obstacle_picker.turned(game, form, token, lead)
        if lead.course.route.startswith(ON_THE_SPOT) and lead.rolled:
            party = obstacle_picker.redescribed(game, form, party, lead)
    else:
        party = _where_they_stand(game, obstacle_picker.from_the_hud(game, form, tokens))
    return _in_order(game, form, _without_loads(game, form, party))


def _where_they_stand(game: Game, courses: dict[str, Course]) -> Party:
    """New trips. Whoever follows another's course from further back waits there, and is in line all the same."""
    return {
        token: Trip(course, behind=None if same_place(game.at(token), course.back) else game.at(token))
        for token, course in courses.items()
    }


def _without_loads(game: Game, form: Form, party: Party) -> Party:
    """A beast that cannot climb has no place in the line of those who can."""
    loads = [
        token for token, trip in party.items() if trip.stage == "waiting" and too_steep_for_paws(game, token, trip)
    ]
    if len(loads) == len(party):
        return party
    form.lines += [
        Line(_("Cannot climb, and stays unless it is hauled."), game.token(one).name, "note") for one in loads
    ]
    return {token: trip for token, trip in party.items() if token not in loads}


def _in_order(game: Game, form: Form, party: Party) -> Party:
    starting = [token for token, trip in party.items() if trip.stage == "waiting"]
    if len(starting) > 1:
        places = {
            token: form.number(f"order.{token}", _("Place in line"), index, group=token)
            for index, token in enumerate(starting, 1)
        }
        # Somebody who is given a place that is taken goes in on the side that they were moved towards.
        starting = sorted(starting, key=lambda token: (places[token], places[token] - starting.index(token)))
    for place, token in enumerate(starting):
        party[token] = replace(party[token], order=trips.next_order(game, place))
    return dict(sorted(party.items(), key=lambda member: member[1].order))
