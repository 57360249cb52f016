"""A party setting out: what its members have said in the dialog, who may go, and sending them off in order."""

from collections.abc import Sequence

from piton_rules.core.action import conditions, gists, turns
from piton_rules.core.action.arrivals import arrival
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber.grip import too_steep_for_paws
from piton_rules.core.climber.senses import lacks_light
from piton_rules.core.party import breath_odds
from piton_rules.core.party.roping_up import read_protection
from piton_rules.core.rope import belays, pitons, rigging, ropes
from piton_rules.core.rule_set import Party
from piton_rules.core.travel import gate, trips
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Trip
from piton_rules.text.errors import BadInputError, RefusedError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _, labelled, with_note


def leader(party: Party) -> tuple[str, Trip]:
    return next(iter(party.items()))


def read_choices(game: Game, form: Form, party: Party) -> Party:
    """Offer all that the members have a say in, and keep the answers on their trips."""
    lead = leader(party)[1]
    rules, course, read = game.rules(lead), lead.course, {}
    for token, trip in party.items():
        dark = lacks_light(game, token)
        read[token] = rules.read_member(game, form, token, trip if dark == trip.dark else replace(trip, dark=dark))
        read[token] = breath_odds.read_gills(game, form, token, read[token])
    if course.face and course.direction == "up" and len(party) > 1 and not ropes.reaches_all(game, course):
        fix, given = _read_rope(game, form, party)
        read = {token: replace(trip, fix_rope=fix, rope_given=given) for token, trip in read.items()}
    form.party = rules.read_party(game, form, read_protection(game, form, read))
    return form.party


def _read_rope(game: Game, form: Form, party: Party) -> tuple[bool, bool]:
    """Whether the first up fixes a rope, and whether that is the GM's gift. The party's own must reach all the way."""
    (first, lead), label = leader(party), _("The first up fixes a rope for the rest")
    missing = rigging.missing_feet(game, lead.course, ropes.feet_down(game, lead.course, lead.course.back.elevation))
    feet = rigging.length_of(rigging.coils_for(game, first, list(party)[1:], missing))
    if feet >= missing - EPSILON:
        return form.check("fix_rope", label, lead.fix_rope), False
    label = with_note(label, _("only {distance}", distance=game.show(feet)) if feet else _("nobody has one"))
    if game.action.gm:
        given = form.check("give_rope", label, lead.rope_given)
    else:
        given = form.locked("give_rope", label, lead.rope_given) if feet else lead.rope_given
    return given, given


def in_file(game: Game, party: Party, rope: str) -> Party:
    """The party as it is if all goes well: outside combat, those behind the first have the rope that it fixes.

    `rope` is the name of the rule set's tick for one.
    """
    first, lead = leader(party)
    if not lead.fix_rope or game.fighting(first):
        return party
    return party | {
        token: replace(trip, chosen={rope: True} | trip.chosen) for token, trip in party.items() if token != first
    }


def obstruction(game: Game, token: str, trip: Trip) -> str:
    """Why a token cannot use a route at all."""
    if game.route(trip.course.route).blocked_by not in ("", token):
        return _("The route is wrecked, and impassable until the GM repairs it.")
    if too_steep_for_paws(game, token, trip):
        return _("Has no hands and no climb speed, so cannot climb here.")
    return game.rules(trip).obstruction(game, token, trip)


def is_shut_out(game: Game, token: str, courses: Sequence[Course]) -> bool:
    """Whether a token could use neither the route that it is at nor, if it is at none, any of some courses."""
    trip, character = game.trip(token), game.character(token)
    ways = [trip] if trip else [Trip(course) for course in courses]
    if not character.creature or not ways:
        return not character.creature or (character.handless and not character.climb)
    try:
        return all(obstruction(game, token, way) for way in ways)
    except BadInputError:  # The dialog says what cannot be read.
        return False


def hindrance(game: Game, token: str, trip: Trip) -> str:
    """Why a token cannot go on at this moment."""
    return gate.cannot_go(game, token) or game.rules(trip).hindrance(game, token, trip)


def able(game: Game, party: Party) -> Party:
    """The members who can go on. It is refused when nobody can."""
    ready = {token: trip for token, trip in party.items() if not hindrance(game, token, trip)}
    if not ready:
        token, trip = leader(party)
        raise RefusedError(labelled(game.token(token).name, hindrance(game, token, trip)))
    return ready


def _is_about_to_go(game: Game, token: str) -> bool:
    trip = game.trip(token)
    return trip.stage == "waiting" if trip else bool(game.climber(token).aim)


def back_to_the_dialog(game: Game, token: str) -> None:
    """After a token has seen to a rope or a load, ask again those who were about to climb or jump, with new odds."""
    waiting = [one for one in game.action.tokens if _is_about_to_go(game, one)]
    game.prompts += waiting if not turns.why_spent(game, token) else []


def set_out_together(game: Game, party: Party) -> None:
    """Put the whole party in line, and then send off each who is free to go."""
    for token, trip in party.items():
        lined_up = replace(trip, stage="going" if trip.under_way else "queued", thread=game.thread, awaits_dice=False)
        game.set_trip(token, lined_up)
    for token in party:
        if game.trip(token) and not gate.cannot_go(game, token):
            set_out(game, token)


def say_waits(game: Game, token: str, other: str) -> None:
    """Say whom a token waits behind, unless this action has said so already."""
    told = _("Waits behind {name}.", name=game.name(other))
    if not any(about == token and told in line.text for about, _secret, line in game.lines):
        game.say(token, told, gist=gists.place())


def set_out(game: Game, token: str) -> None:
    """Have a token's rule set play its trip, unless the route is closed to it or somebody is in the way."""
    trip = trips.own_trip(game, token)
    turns.forget_ended_combat(game)
    if why := obstruction(game, token, trip):
        game.say(token, why, "bad")
        if trips.under_way(game, token):
            game.set_trip(token, replace(trip, stage="paused"))
        else:
            trips.turn_back(game, token)
    elif other := trips.blocker(game, token, trip):
        say_waits(game, token, other)
    elif trips.only_steps_off(trip):
        game.say(token, _(arrival(trip.course).unrolled), "good")
        trips.finish(game, token)
    else:
        conditions.unsling(game, token)
        belays.review(game, token)
        pitons.drive_as_far_as(game, token, trip.done)
        game.rules(trip).roll(game, token)
