"""How fast a token goes at each pace, and taking it that far."""

from math import ceil

from piton_rules.core.action import conditions, gists, turns
from piton_rules.core.action.arrivals import arrival, covered
from piton_rules.core.action.game import NO_CLIMBER, Game
from piton_rules.core.rope import pitons
from piton_rules.core.travel import flooding, gate, trips
from piton_rules.model.pack import Pack
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.text.lengths import EPSILON, show_seconds
from piton_rules.text.messages import _

NAME = "in-six"


def paces(pack: Pack) -> list[str]:
    """The pack's paces, slowest first."""
    return sorted(pack.in_six.paces, key=lambda name: pack.in_six.paces[name].feet)


def normal_pace(pack: Pack) -> str:
    return min(pack.in_six.paces, key=lambda name: abs(pack.in_six.paces[name].feet - pack.in_six.normal_speed))


def slowed(game: Game, token: str, pace: str) -> str:
    """The pace that a token really makes when it tries for one."""
    steps = sum([rule.slows for rule in conditions.rules_on(game, token)])
    if not steps and pace in game.pack.in_six.paces:
        return pace
    names = paces(game.pack)
    return names[max(0, names.index(pace) - steps)] if pace in names else names[0]


def feet_a_round(game: Game, token: str, pace: str) -> float:
    rules, speed = game.pack.in_six, game.character(token).speed
    return rules.paces[slowed(game, token, pace)].feet * (speed or rules.normal_speed) / rules.normal_speed


def rounds_for(game: Game, token: str, pace: str, feet: float) -> int:
    return max(1, ceil(feet / feet_a_round(game, token, pace) - EPSILON))


def seconds_between(game: Game, token: str, pace: str, done: float, further: float) -> float:
    """The time from one point of a course to another. The parts of a course add up to the time of the whole."""
    behind = rounds_for(game, token, pace, done) if done else 0
    return max(0, rounds_for(game, token, pace, further) - behind) * game.round_seconds


def _say_how_far(game: Game, token: str, text: str, short: str = "") -> None:
    """It goes on the token's last line, unless that told of trouble."""
    (game.say if game.lines and game.lines[-1][2].tone == "bad" else game.add)(token, text, gist=gists.place(short))


def _set_out_from(game: Game, token: str, trip: Trip) -> float:
    """How far along a press found a token. Its time is counted from there, as its button was."""
    was = game.state.climbers.get(token, NO_CLIMBER).trip
    return min(was.done, trip.done) if was and game.action.kind == "go" and was.course == trip.course else 0


def advance(game: Game, token: str) -> None:
    """Take an in-six trip on at its pace: a round's distance in combat, and otherwise all the way."""
    trip = game.trip(token)
    if not trip or trip.stage != "going" or game.rules(trip).name != NAME or (trip.anchor and trips.perched(trip)):
        return
    if trips.halted(game, token) or gate.cannot_move(game, token):
        return
    course = trip.course
    if trips.cornered(game, token, trip):
        game.set_trip(token, replace(trip, stage="paused"))
        _say_how_far(game, token, _("Can go no further across."))
        game.resting.append(token)
    elif not game.fighting(token):
        driving = pitons.drive_as_far_as(game, token, course.feet)
        delay = game.delays.pop(token, 0)
        start = _set_out_from(game, token, trip)
        seconds = (rounds_for(game, token, trip.pace, course.feet - start) + driving) * game.round_seconds + delay
        rest = seconds_between(game, token, trip.pace, trip.done - start, course.feet - start) + delay
        if not flooding.take_time(game, token, rest, course.feet):
            return
        _say_how_far(game, token, _(arrival(course).timed, time=show_seconds(seconds)), _(arrival(course).plain))
        trips.reach_end(game, token)
    elif left := turns.share_left(game, token):
        ahead = trips.ahead_of(game, token, trip) if course.kind == "cave" else []
        leaders = [theirs.done for _other, theirs in ahead if theirs.done]
        speed = feet_a_round(game, token, trip.pace)
        done = max(trip.done, min([trip.done + speed * left, *leaders]))
        if done >= course.feet - EPSILON:
            turns.spend(game, token, (course.feet - trip.done) / speed)
            _say_how_far(game, token, _(arrival(course).plain))
            trips.reach_end(game, token)
        else:
            turns.spend(game, token)
            trips.move_along(game, token, done)
            _say_how_far(game, token, *covered(game, course, done))
