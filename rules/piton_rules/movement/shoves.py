"""A token that the GM pushes. It has no say in where it goes, and so meets no dialog."""

from piton_rules.core import edges, falls, trips
from piton_rules.core.game import Game
from piton_rules.core.holding_on import hold_on, is_climbing, takes_wing
from piton_rules.model.forms import Movement
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Trip
from piton_rules.text.messages import _


def as_pushed(move: Movement) -> Movement:
    """Whatever movement action the token has chosen, it neither jumps nor climbs."""
    spots = [replace(spot, action="walk") if spot.action in ("jump", "climb") else spot for spot in move.spots]
    return replace(move, spots=tuple(spots))


def push_climber(game: Game, move: Movement) -> bool:
    """A climber holds on where they were, or falls from there. False means that the move is still to be followed."""
    token = move.token
    if is_climbing(game, token) and not takes_wing(game, token):
        game.move(token, move.spots[0], "displace")
        hold_on(game, token, _("Is pushed."))
        return True
    if game.trip(token) and (is_climbing(game, token) or not trips.under_way(game, token)):
        trips.lapse(game, token, _("was moved off its route."))
    return False


def push_over(game: Game, token: str, course: Course) -> None:
    """Push a token that stands at the top of a course over its edge."""
    over = replace(course.path[0], elevation=course.back.elevation, level=course.back.level)
    fall = edges.over_edge(game, trips.fall_from(game, token, Trip(course), over), course.back)
    if game.trip(token):
        trips.leave(game, token)
    game.say(token, _("Is pushed over the edge."), "bad")
    if not falls.must_ask(game, fall):
        game.move(token, over, "walk")
    falls.start_fall(game, fall)
