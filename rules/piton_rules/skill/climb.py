"""A climb, check by check."""

from math import inf

from piton_rules.core.action import gists, turns
from piton_rules.core.action.arrivals import arrival, checks_told
from piton_rules.core.action.checks import Degree
from piton_rules.core.action.game import Game
from piton_rules.core.rope import pitons
from piton_rules.core.travel import coming_off, trips
from piton_rules.core.world.courses import face_on
from piton_rules.core.world.ground import level_with
from piton_rules.model.forms import Tone
from piton_rules.model.outcome import Result
from piton_rules.model.record import replace
from piton_rules.model.skill import LONGEST_RUN, Run
from piton_rules.model.state import Trip
from piton_rules.skill.checking import (
    end_press,
    goes_on,
    make_check,
    note_time,
    run_so_far,
    take_time,
    tell_run,
    waits_to_show,
)
from piton_rules.skill.task import KEEP, Task, feet_left, hands_wanted, past_the_rope, state_of, stows, task_for
from piton_rules.text.lengths import EPSILON, show_seconds
from piton_rules.text.messages import _

PRONE = "prone"


def climb(game: Game, token: str) -> None:
    """Go on with one check or, when keeping on, until the end, a fall or the end of the turn."""
    trip = trips.own_trip(game, token)
    task = task_for(game, token, trip)
    if why := hands_wanted(game, token, trip):
        game.say(token, why, "bad")
        if not trips.under_way(game, token):
            _wait_at_the_start(game, token)
    elif not waits_to_show(game, token):
        _get_ready(game, token, task)
        far = past_the_rope(game, token, trip)
        (_run if task.dc else _go_freely)(game, token, task, far[0] if far else inf)
        # A turn's button that promised no roll stops at the rope's end.
        passed = far and goes_on(game, token) and trips.own_trip(game, token).done >= trip.done + far[0] - EPSILON
        if passed and (task.dc or not game.fighting(token)):
            climb(game, token)
            return
    end_press(game, token)


def lies_prone(game: Game, token: str) -> bool:
    """Whether somebody must stand up before they set out."""
    return PRONE in game.character(token).postures and not trips.under_way(game, token)


def _get_ready(game: Game, token: str, task: Task) -> None:
    """Stand up, and free the hands. In combat, standing up is for the player to do."""
    trip = trips.own_trip(game, token)
    if lies_prone(game, token) and not game.fighting(token):
        game.lifted.add((token, PRONE))
        game.say(token, _("Stands up."), "note")
    stowed = bool(task.dc) and stows(game, token, trip)
    if stowed and not state_of(trip).stowed:
        game.say(token, _("Puts away what is in hand, to climb."), "note", gist=gists.COLOUR)
    game.set_trip(token, replace(trip, stage="going", skill=replace(state_of(trip), stowed=stowed)))


def _wait_at_the_start(game: Game, token: str) -> None:
    game.set_trip(token, replace(trips.own_trip(game, token), stage="waiting", skill=None))


def _go_freely(game: Game, token: str, task: Task, most: float) -> None:
    """As far as no check is needed or, in combat, as far as one action or the rest of the turn goes."""
    trip, actions = trips.own_trip(game, token), task.rules.climb.checks_a_round
    feet = min(feet_left(trip), most)
    if game.fighting(token):
        share = turns.share_left(game, token)
        feet = min(feet, task.feet * actions * (share if trip.pace == KEEP else min(share, 1 / actions)))
        turns.spend(game, token, max(feet / task.feet, 1 if actions > 1 else 0) / actions)
    take_time(game, token, feet / task.feet / actions)
    game.results.append(Result(token, "climb", {"success": True, "feet": feet}))
    game.say(token, _("Climbs {distance} with no check.", distance=game.show(feet)), "good", str(task))
    _move_on(game, token, feet)


def _run(game: Game, token: str, task: Task, most: float) -> None:
    """Make a press's checks, until they gain `most` feet. They are told in one line, however many there are."""
    trip, actions = trips.own_trip(game, token), task.rules.climb.checks_a_round
    run, feet = run_so_far(game, token, task), 0.0
    totals = list(run.totals)
    while True:
        share = min(1, turns.share_left(game, token) * actions)  # Some of the turn may have gone on another obstacle.
        last = make_check(game, token, task, "climb")
        totals.append(last.total)
        feet = min(feet + task.feet_for(last.degree) * share, feet_left(trip))
        turns.spend(game, token, 1 / actions)
        over = (
            last.degree == Degree.FUMBLE or feet >= min(feet_left(trip), most) - EPSILON or len(totals) >= LONGEST_RUN
        )
        if over or (task.hopeless and not feet) or not goes_on(game, token) or waits_to_show(game, token):
            break
    take_time(game, token, (len(totals) - len(run.totals)) / actions)
    slipped, run = last.degree == Degree.FUMBLE, replace(run, totals=tuple(totals), feet=run.feet + feet)
    tone: Tone = "bad" if slipped else "good" if run.feet else "plain"
    tell_run(game, token, task, run, last, (_told(game, run, last.degree), tone))
    if slipped and not feet and _on_the_ground(trip):
        game.add(token, _("Is still at the foot, unhurt."))
        _wait_at_the_start(game, token)
        return
    _move_on(game, token, feet)
    if slipped:
        coming_off.come_off(game, token)


def _told(game: Game, run: Run, last: Degree) -> str:
    count, distance = len(run.totals), game.show(run.feet)
    if last == Degree.FUMBLE:
        return _("Climbs {distance}, and then slips.", distance=distance) if run.feet else _("Slips.")
    if last == Degree.CRITICAL and run.feet and count == 1:
        return _("Climbs {distance} with a critical success.", distance=distance)
    return checks_told(game, run.feet, count)


def _move_on(game: Game, token: str, feet: float) -> None:
    note_time(game, token, pitons.drive_as_far_as(game, token, trips.own_trip(game, token).done + feet))
    trip = trips.own_trip(game, token)
    if feet >= feet_left(trip) - EPSILON:
        told, time = arrival(trip.course), show_seconds(state_of(trip).seconds)
        text = _(told.plain) if game.fighting(token) else _(told.timed, time=time)
        game.add(token, text, gist=gists.place(_(told.plain)))
        trips.reach_end(game, token)
        return
    trips.show_progress(game, token, trip, trip.done + feet)
    trips.move_along(game, token, trip.done + feet)


def _on_the_ground(trip: Trip) -> bool:
    return not trip.done and level_with(trip.course.back.elevation, face_on(trip).bottom)
