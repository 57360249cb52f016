"""A climber comes off: the belay, then the pitons, and then the ground."""

from piton_rules.core.action import conditions
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game, same_place
from piton_rules.core.climber.saves import can_react
from piton_rules.core.falling import edges, falls, reactions
from piton_rules.core.falling.falls import fall_to, must_ask, start_fall
from piton_rules.core.rope import belays, rope_falls
from piton_rules.core.travel.trips import finish, leave, own_trip, show_progress, taken_hold, turn_back, under_way
from piton_rules.core.world.courses import done_at, face_on, foot_of
from piton_rules.core.world.fitting import fitted
from piton_rules.core.world.floors import ground_at, rest_on
from piton_rules.core.world.footing import footing
from piton_rules.core.world.free_space import space_under, step_aside
from piton_rules.core.world.ground import SLACK, at_height, climbs_at, level_with
from piton_rules.core.world.top_side import at_foot_of, centre_of
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Fall, Question, Trip
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _


def _below_creature(game: Game, token: str, trip: Trip, spot: Spot) -> Spot:
    """Where somebody comes down from a creature: straight below, but beside a cliff and not on its face."""
    below, creature = at_height(game, spot, face_on(trip).bottom), trip.course.route
    for route in climbs_at(game, below) if trip.anchor and creature in game.situation.tokens else ():
        below = at_foot_of(game, token, route, below, centre_of(game, creature, game.at(creature)))
    floor = ground_at(game, creature, game.at(creature)) if creature in game.situation.tokens else None
    if not (floor and floor.route and floor.sure and level_with(floor.elevation, below.elevation) and below.elevation):
        return below
    # That part of the creature may overhang its raised ground, and a token that is too large for it goes past.
    below = below if below.cover else fitted(game, token, creature, game.at(creature))
    return min(below, rest_on(game, below, ground_at(game, token, below)), key=lambda one: one.elevation)


def fall_from(game: Game, token: str, trip: Trip, spot: Spot) -> Fall:
    """The fall that a climber would take from a spot."""
    course, foot = trip.course, foot_of(game, trip, spot)
    fall = fall_to(game, token, spot.elevation, _below_creature(game, token, trip, spot) if trip.anchor else foot)
    fall = replace(fall, off=course.route) if trip.anchor else replace(fall, by_wall=edges.is_wall(game, course))
    if fall.landing == "hard" and not fall.extra and level_with(fall.to.elevation, face_on(trip).bottom):
        return replace(fall, landing=course.landing, extra=course.extra)
    return fall


def come_off(game: Game, token: str, *, jumped: bool = False, caught: bool = False, untied: bool = False) -> None:
    """A climber comes off where they are. Every such fall meets the belay, and then the pitons, here.

    While the GM is asked about a fall, the climber keeps any hold that is left.
    """
    if falls.awaited(game, token):
        return
    if not untied and hangs_on_rope(game, token):
        if game.lines and game.lines[-1][0] == token and token not in game.caught:
            game.add(token, _("The rope still holds."))
        game.caught.add(token)
        return
    game.caught.discard(token)
    trip = own_trip(game, token)
    fall = replace(fall_from(game, token, trip, game.at(token)), jumped=jumped, caught=caught)
    belay, piton = rope_falls.Stops() if untied else rope_falls.stops_now(game, trip, fall)
    if belay and rope_falls.belayer_holds(game, token, belay):
        _hang(game, fall, belay)
    elif piton and falls.must_ask(game, rope_falls.jolt(game, fall, piton)):
        falls.ask_fall(game, replace(fall, height=piton.feet / game.unit_feet, onto_piton=True))
    elif piton:
        rope_falls.piton_holds(game, fall, piton)
        _hang(game, fall, piton)
    else:
        belayer = rope_falls.belayer_at_risk(game, trip, fall) if belay else ""
        fall = edges.off_climb(game, fall, trip)
        fall = replace(fall, drags=belayer) if fall.edge and not must_ask(game, fall) else fall
        dragged = belayer and not fall.drags and rope_falls.is_dragged(game, belayer)
        if belay or untied:
            belays.end(game, token)
        _fall_free(game, trip, fall)
        if dragged:
            _drag_down(game, belayer, fall)
        elif not reactions.is_falling(game, token):
            pull_on_belayer(game, fall)


def pull_on_belayer(game: Game, fall: Fall) -> None:
    """A faller has not grabbed the edge, so the rope now pulls on a belayer who is still there."""
    if fall.edge and fall.drags in game.situation.tokens:
        above = game.at(fall.drags).elevation >= fall.edge.at.elevation - SLACK
        there = above and belays.in_place(game, fall.drags, fall.token, fall.edge.trip.course)
        if there and belays.has_footing(game, fall.drags) and rope_falls.is_dragged(game, fall.drags):
            _drag_down(game, fall.drags, fall)


def _fall_free(game: Game, trip: Trip, fall: Fall) -> None:
    token = fall.token
    holds = not trip.anchor or trip.course.route in game.situation.tokens
    if holds and falls.must_ask(game, fall):
        game.set_trip(token, replace(own_trip(game, token), dangling=False))
        falls.ask_fall(game, fall)
        return
    show_progress(game, token, trip, 0)
    leave(game, token)
    start_fall(game, fall)


def _drag_down(game: Game, belayer: str, after: Fall) -> None:
    """A belayer goes over the edge, and lands beside the climber."""
    height = round(game.at(belayer).elevation - after.to.elevation, 2)
    if game.trip(belayer):
        leave(game, belayer)
    fall = Fall(belayer, height, space_under(game, belayer, after.token, after.to), after.landing, after.extra)
    if not must_ask(game, fall):
        game.move(belayer, fall.to, "fall")
        step_aside(game, belayer, fall.to)
        fall = replace(fall, to=game.at(belayer))
    start_fall(game, fall)


def _hang(game: Game, fall: Fall, stop: rope_falls.Stop) -> None:
    """Leave a climber where a rope has stopped them, to go on from there."""
    token, trip = fall.token, own_trip(game, fall.token)
    game.caught.add(token)
    if stop.grounded:
        ease_down(game, token, fall)
        return
    game.move(token, at_height(game, game.at(token), stop.elevation), "climb")
    game.set_trip(token, replace(taken_hold(game, token, trip), done=stop.done, dangling=True))
    show_progress(game, token, trip, stop.done)
    game.resting.append(token)


def ease_down(game: Game, token: str, fall: Fall) -> None:
    """Bring a climber unhurt to where a fall would have ended. One who was going there has arrived."""
    trip = own_trip(game, token)
    if trip.course.direction == "down" and level_with(fall.to.elevation, trip.course.end.elevation):
        finish(game, token)
        return
    show_progress(game, token, trip, 0)
    leave(game, token)
    game.move(token, fall.to, "climb")
    step_aside(game, token, fall.to)


def got_to(trip: Trip, spot: Spot) -> float:
    """The feet of its course that a climber at a spot has covered, going by their height."""
    return trip.done if trip.course.direction == "across" else done_at(trip.course, spot.elevation)


def hangs_on_rope(game: Game, token: str) -> bool:
    """Whether a rope that stopped a climber's fall holds them still, so that they have no grip to lose."""
    trip = under_way(game, token)
    if not trip or not trip.dangling:
        return False
    piton = rope_falls.stops_now(game, trip, fall_from(game, token, trip, game.at(token))).piton
    return bool(belays.belay_on(game, token) or (piton and piton.feet <= EPSILON))


def drop_the_unheld(game: Game) -> None:
    """Whoever hung on a rope that holds no longer takes hold again if they can, and otherwise falls."""
    belays.review_all(game)
    for token, trip in game.trips().items():
        touched = token in game.changes.climbers or game.changes.routes or game.changes.items
        if trip.dangling and touched and not hangs_on_rope(game, token):
            game.set_trip(token, replace(own_trip(game, token), dangling=False))
            if not can_react(game, token) and not conditions.is_stuck(game, token):
                come_off(game, token)


def _confirm_onto_piton(game: Game, token: str, trip: Trip) -> None:
    """The GM has confirmed a fall that a piton would stop. It goes all the way if the piton no longer can."""
    fall = fall_from(game, token, trip, game.at(token))
    if piton := rope_falls.stops_now(game, trip, fall).piton:
        rope_falls.piton_holds(game, fall, piton)
        _hang(game, fall, piton)
    else:
        leave(game, token)
        falls.land(game, fall)


def ask_afresh(game: Game, token: str) -> None:
    """A fall that waits for the GM's word may now end elsewhere. Whoever is still on their feet is spared it."""
    key, here, trip = falls.awaited(game, token), game.at(token), under_way(game, token)
    old = game.state.questions[key].falls[0] if key in game.state.questions else None
    if not old or old.onto_piton or (level_with(old.to.elevation, here.elevation) and not (trip and trip.anchor)):
        return
    if trip and trip.course.face:
        fall = fall_from(game, token, trip, here)
    else:
        fall = fall_to(game, token, here.elevation, rest_on(game, here, footing(game, token, here).ground))
    if fall.height > SLACK:
        if not same_place(fall.to, old.to):
            falls.ask_fall(game, replace(old, height=fall.height, to=fall.to, landing=fall.landing, extra=fall.extra))
    else:
        game.close(key)
        game.say(token, _("The fall is called off, as it would no longer end where it did."), "note", secret=True)


def answer_fall(game: Game, question: Question, _form: Form) -> None:
    """A climber who is spared holds on, and somebody who was about to jump is back at the edge."""
    token, trip = question.token, game.trip(question.token)
    if game.action.option == "fall":
        if trip and any(fall.onto_piton for fall in question.falls):
            _confirm_onto_piton(game, token, trip)
        elif trip:
            show_progress(game, token, trip, 0)
            leave(game, token)
        for fall in [fall for fall in question.falls if not fall.onto_piton]:
            falls.confirm(game, fall)
        for rules in game.rule_sets.values():
            rules.after_fall(game, question)
    elif trip and under_way(game, token):
        game.say(token, _("Keeps hold."), "good")
        game.set_trip(token, replace(trip, stage="paused"))
        game.resting.append(token)
    elif trip:
        turn_back(game, token)


def drop_if_limp(game: Game, token: str) -> None:
    """A climber whom one of our conditions has knocked out falls, unless wedged in place."""
    trip = under_way(game, token)
    rules = [game.pack.conditions.get(name) for one, name in game.applied if one == token]
    if (
        trip
        and trip.course.face
        and any(rule and rule.limp for rule in rules)
        and not conditions.needs_no_grip(game, token)
    ):
        come_off(game, token)
