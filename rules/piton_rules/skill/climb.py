"""A climb, check by check."""

from piton_rules.core import trips, turns
from piton_rules.core.arrivals import arrival
from piton_rules.core.checks import Checked, Degree
from piton_rules.core.courses import face_on
from piton_rules.core.game import Game
from piton_rules.core.ground import level_with
from piton_rules.model.forms import Tone
from piton_rules.model.outcome import Result
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.skill.checking import LONGEST_RUN, end_press, goes_on, make_check, take_time, waits_to_show, workings
from piton_rules.skill.task import KEEP, Task, feet_left, hands_wanted, state_of, stows, task_for
from piton_rules.text.lengths import EPSILON, show_seconds
from piton_rules.text.messages import _, ngettext


def climb(game: Game, token: str) -> None:
    """Go on with one check or, when keeping on, until the end, a fall or the end of the turn."""
    trip = trips.own_trip(game, token)
    task = task_for(game, token, trip)
    if why := hands_wanted(game, token, trip):
        game.say(token, why, "bad")
        if not trips.under_way(game, token):
            _wait_at_the_start(game, token)
    elif not waits_to_show(game, token):
        game.set_trip(token, replace(trip, stage="going"))
        if task.dc and stows(game, token, trip) and not state_of(trip).seconds:
            game.say(token, _("Puts away what is in hand, to climb."), "note")
        (_run if task.dc else _go_freely)(game, token, task)
    end_press(game, token)


def _wait_at_the_start(game: Game, token: str) -> None:
    game.set_trip(token, replace(trips.own_trip(game, token), stage="waiting", skill=None))


def _go_freely(game: Game, token: str, task: Task) -> None:
    """All the way or, in combat, as far as one action or the rest of the turn goes."""
    trip, actions = trips.own_trip(game, token), task.rules.climb.checks_a_round
    feet = feet_left(trip)
    if game.fighting(token):
        share = turns.share_left(game, token)
        feet = min(feet, task.feet * actions * (share if trip.pace == KEEP else min(share, 1 / actions)))
        turns.spend(game, token, max(feet / task.feet, 1 if actions > 1 else 0) / actions)
    take_time(game, token, feet / task.feet / actions)
    game.results.append(Result(token, "climb", {"success": True, "feet": feet}))
    game.say(token, _("Climbs {distance} with no check.", distance=game.show(feet)), "good", str(task))
    _move_on(game, token, feet)


def _run(game: Game, token: str, task: Task) -> None:
    """Make a press's checks. They are told in one line, however many there are."""
    trip, actions = trips.own_trip(game, token), task.rules.climb.checks_a_round
    checks: list[Checked] = []
    feet = 0.0
    while True:
        share = min(1, turns.share_left(game, token) * actions)  # Some of the turn may have gone on another obstacle.
        checks.append(make_check(game, token, task, "climb"))
        feet = min(feet + task.feet_for(checks[-1].degree) * share, feet_left(trip))
        turns.spend(game, token, 1 / actions)
        over = checks[-1].degree == Degree.FUMBLE or feet >= feet_left(trip) - EPSILON or len(checks) >= LONGEST_RUN
        if over or (task.hopeless and not feet) or not goes_on(game, token) or waits_to_show(game, token):
            break
    take_time(game, token, len(checks) / actions)
    slipped = checks[-1].degree == Degree.FUMBLE
    tone: Tone = "bad" if slipped else "good" if feet else "plain"
    game.say(token, _told(game, checks, feet), tone, workings(task, checks))
    if slipped and not feet and _on_the_ground(trip):
        game.add(token, _("Is still at the foot, unhurt."))
        _wait_at_the_start(game, token)
        return
    _move_on(game, token, feet)
    if slipped:
        trips.come_off(game, token)


def _told(game: Game, checks: list[Checked], feet: float) -> str:
    count, distance = len(checks), game.show(feet)
    if checks[-1].degree == Degree.FUMBLE:
        return _("Climbs {distance}, and then slips.", distance=distance) if feet else _("Slips.")
    if not feet:
        return ngettext("Gains nothing from {count} check.", "Gains nothing from {count} checks.", count)
    if count > 1:
        return ngettext(
            "Climbs {distance} in {count} check.", "Climbs {distance} in {count} checks.", count, distance=distance
        )
    if checks[0].degree == Degree.CRITICAL:
        return _("Climbs {distance} with a critical success.", distance=distance)
    return _("Climbs {distance}.", distance=distance)


def _move_on(game: Game, token: str, feet: float) -> None:
    trip = trips.own_trip(game, token)
    if feet >= feet_left(trip) - EPSILON:
        told, time = arrival(trip.course), show_seconds(state_of(trip).seconds)
        game.add(token, _(told.plain) if game.fighting(token) else _(told.timed, time=time))
        trips.reach_end(game, token)
        return
    trips.show_progress(game, token, trip, trip.done + feet)
    trips.move_along(game, token, trip.done + feet)


def _on_the_ground(trip: Trip) -> bool:
    return not trip.done and level_with(trip.course.back.elevation, face_on(trip).bottom)
