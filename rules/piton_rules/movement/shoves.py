"""A token that the GM pushes. It has no say in where it goes, and so meets no dialog."""

from piton_rules.core.action.game import Game
from piton_rules.core.falling import edges, falls
from piton_rules.core.rope import belays
from piton_rules.core.travel import coming_off, trips
from piton_rules.core.travel.holding_on import hold_on, is_climbing, takes_wing
from piton_rules.core.world.courses import over_the_top
from piton_rules.core.world.floors import ground_at
from piton_rules.core.world.ground import SLACK
from piton_rules.model.forms import Movement
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Trip
from piton_rules.text.messages import _


def as_pushed(move: Movement) -> Movement:
    """Whatever movement action the token has chosen, it neither jumps nor climbs."""
    spots = [replace(spot, action="walk") if spot.action in ("jump", "climb") else spot for spot in move.spots]
    return replace(move, spots=tuple(spots))


def _goes_over(game: Game, move: Movement, course: Course) -> bool:
    was = ground_at(game, move.token, course.back)
    return any(ground_at(game, move.token, spot, was).elevation < course.back.elevation - SLACK for spot in move.spots)


def push_climber(game: Game, move: Movement) -> bool:
    """A climber holds on where they were, or falls from there. False means that the move is still to be followed."""
    token = move.token
    if is_climbing(game, token) and not takes_wing(game, token):
        game.move(token, move.spots[0], "displace")
        hold_on(game, token, _("Is pushed."))
        return True
    trip, roped = game.trip(token), belays.belay_on(game, token) and not takes_wing(game, token)
    if trip and roped and trip.course.direction == "down" and _goes_over(game, move, trip.course):
        game.move(token, trip.course.back, "displace")
        push_over(game, token, trip.course)
        return True
    if trip and (is_climbing(game, token) or not trips.under_way(game, token)):
        trips.lapse(game, token, _("was moved off its route."))
    return False


def push_over(game: Game, token: str, course: Course) -> None:
    """Push a token that stands at the top of a course over its edge."""
    over = over_the_top(course)
    game.say(token, _("Is pushed over the edge."), "bad")
    if belays.belay_on(game, token):
        game.set_trip(token, game.trip(token) or Trip(course))
        game.move(token, over, "walk")
        coming_off.come_off(game, token)
        return
    fall = edges.over_edge(game, coming_off.fall_from(game, token, Trip(course), over), course.back)
    if game.trip(token):
        trips.leave(game, token)
    if not falls.must_ask(game, fall):
        game.move(token, over, "walk")
    falls.start_fall(game, fall)
