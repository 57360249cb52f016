"""A passage: one success covers it, and a bad miss leaves a character stuck."""

from piton_rules.core.action import conditions, gists, turns
from piton_rules.core.action.arrivals import arrival, checks_told, covered
from piton_rules.core.action.checks import Degree
from piton_rules.core.action.game import Game
from piton_rules.core.travel import gate, stuck, trips
from piton_rules.model.forms import Button
from piton_rules.model.outcome import Result, Signal
from piton_rules.model.record import replace
from piton_rules.model.skill import LONGEST_RUN
from piton_rules.model.state import Trip
from piton_rules.skill.checking import (
    end_press,
    goes_on,
    make_check,
    run_so_far,
    take_time,
    tell_run,
    waits_to_show,
    workings,
)
from piton_rules.skill.odds import retry_chances
from piton_rules.skill.task import Task, feet_left, needs_check, state_of, task_for
from piton_rules.text.lengths import EPSILON, show_seconds
from piton_rules.text.messages import _

RETRY = "retry"


def feet_a_round(task: Task, trip: Trip) -> float:
    return task.critical_feet if state_of(trip).critical else task.feet


def squeeze(game: Game, token: str) -> None:
    """Check until a success, if one is needed, and then go on."""
    if waits_to_show(game, token):
        return
    trip = replace(trips.own_trip(game, token), stage="going")
    game.set_trip(token, trip)
    task = task_for(game, token, trip)
    if needs_check(game, token, trip):
        _run(game, token, task)
    else:
        game.results.append(Result(token, "cave", {"success": True}))
        if not task.dc and not trip.done:
            game.say(token, _("Needs no check."), "good")
        _advance(game, token, task)
    end_press(game, token)


def _run(game: Game, token: str, task: Task) -> None:
    run = run_so_far(game, token, task)
    while True:
        last = make_check(game, token, task, "squeeze")
        run = replace(run, totals=(*run.totals, last.total))
        if last.degree >= Degree.SUCCESS:
            break
        turns.spend(game, token)
        take_time(game, token, task.rules.squeeze.rounds)
        over = last.degree == Degree.FUMBLE or task.hopeless or len(run.totals) >= LONGEST_RUN
        if over or not goes_on(game, token) or waits_to_show(game, token):
            break
    degree, trip = last.degree, trips.own_trip(game, token)
    if degree == Degree.FUMBLE:
        tell_run(game, token, task, run, last, (_("Gets stuck."), "bad"))
        _stick(game, token, trip)
    elif degree == Degree.FAILURE:
        tell_run(game, token, task, run, last, (checks_told(game, 0, len(run.totals)), "plain"))
        trips.move_along(game, token, trip.done)
    else:
        critical, beaten = degree == Degree.CRITICAL, task_for(game, token, trip, helped=False).dc
        game.set_trip(token, replace(trip, skill=replace(state_of(trip), beaten=beaten, critical=critical)))
        tell_run(game, token, task, run, last, (_("A critical success.") if critical else _("Succeeds."), "good"))
        _advance(game, token, task)


def _short_of_those_ahead(game: Game, token: str, trip: Trip, done: float) -> float:
    ahead = [theirs.done for _other, theirs in trips.ahead_of(game, token, trip) if theirs.done]
    return max(trip.done, min([done, *ahead]))


def _stick(game: Game, token: str, trip: Trip) -> None:
    """In combat it is where they are, or just inside. Otherwise it is some of the way along what is left."""
    share = 0 if game.fighting(token) else game.pack.in_six.trouble_at
    trips.move_along(game, token, _short_of_those_ahead(game, token, trip, trip.done + feet_left(trip) * share))
    trips.show_progress(game, token, trip, trips.own_trip(game, token).done)
    conditions.give(game, token, "stuck")
    game.signals.append(Signal("stuck", token))
    if not game.pack.skill.played.squeeze.retry:
        stuck.ask_escape(game, token)
    elif not game.fighting(token):
        game.prompts.append(token)


def _advance(game: Game, token: str, task: Task) -> None:
    """All the way or, in combat, as far as the rest of the turn goes."""
    trip = trips.own_trip(game, token)
    speed, course, done = feet_a_round(task, trip), trip.course, trip.course.feet
    if game.fighting(token):
        done = _short_of_those_ahead(game, token, trip, trip.done + speed * turns.share_left(game, token))
    seconds = take_time(game, token, (min(done, course.feet) - trip.done) / speed, done)
    if conditions.pinned(game, token):
        return
    if done >= course.feet - EPSILON:
        turns.spend(game, token, feet_left(trip) / speed)
        told = arrival(course)
        text = _(told.plain) if game.fighting(token) else _(told.timed, time=show_seconds(seconds))
        game.add(token, text, gist=gists.place(_(told.plain)))
        trips.finish(game, token)
    else:
        turns.spend(game, token)
        trips.move_along(game, token, done)
        trips.show_progress(game, token, trip, done)
        text, short = covered(game, course, done)
        game.add(token, text, gist=gists.place(short))


def retry_button(game: Game, token: str) -> list[Button]:
    """For somebody who is stuck in a passage, where the game lets another check free them."""
    trip = trips.under_way(game, token)
    if not trip or not trip.skill or trip.course.face or not game.pack.skill.played.squeeze.retry:
        return []
    if not conditions.is_stuck(game, token) or gate.cannot_act(game, token) or turns.why_spent(game, token):
        return []
    task = task_for(game, token, trip)
    return [Button(_("Try to get free"), RETRY, "", str(task), retry_chances(task), main=True, default=True)]


def retry(game: Game, token: str) -> None:
    """Anything but another critical failure frees them."""
    trip = trips.own_trip(game, token)
    task, game.thread = task_for(game, token, trip), trip.thread
    checked = make_check(game, token, task, "squeeze") if task.dc else None
    turns.spend(game, token)
    take_time(game, token, task.rules.squeeze.rounds)
    shown = workings(task, checked) if checked else ""
    if checked and checked.degree == Degree.FUMBLE:
        game.say(token, _("Is still stuck."), "bad", shown)
        game.prompts += [] if game.fighting(token) else [token]
    else:
        stuck.free(game, token)
        game.add(token, "", shown)
    end_press(game, token)


ACTIONS = {RETRY: retry}
