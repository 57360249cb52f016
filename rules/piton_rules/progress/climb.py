"""The climb, check by check: its gains and leaps."""

from piton_rules.core.action import clock, conditions, gists, turns
from piton_rules.core.action.arrivals import arrival, checks_told
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber import reading
from piton_rules.core.rope import pitons
from piton_rules.core.rope.circumstances import is_help
from piton_rules.core.travel import gate, trips
from piton_rules.model.forms import Button
from piton_rules.model.outcome import Result, Tally
from piton_rules.model.progress import ProgressQuestion
from piton_rules.model.record import replace
from piton_rules.model.state import Question, Trip
from piton_rules.progress import next_check, route_history
from piton_rules.progress.approaches import (
    CHECK,
    GUARANTEE,
    KEEP,
    SWING,
    WALL_RUN,
    feet_left,
    open_approaches,
    pause,
    sure_feet,
    swing_feet,
)
from piton_rules.progress.check import Check
from piton_rules.progress.climber import ignored_powers
from piton_rules.progress.contest import ask_about, asked_about, show_contest, to_beat, total_of
from piton_rules.progress.odds import needs_no_check
from piton_rules.progress.slips import slip
from piton_rules.progress.surface import show_traits
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _, as_sentence, with_note

# One press of Keep climbing makes at most this many checks, so that the card stays readable.
LONGEST_RUN = 50


def make_checks(game: Game, token: str) -> None:
    """Go on by the approach that the trip names in place of a pace."""
    trip = trips.own_trip(game, token)
    if trip.stage == "queued":
        for why in ignored_powers(game.pack.progress, game.character(token).form):
            game.say(token, why, "note")
    approach = trip.pace if trip.pace in open_approaches(game, token, trip) else CHECK
    trip = replace(trip, stage="going", pace=approach, progress=next_check.state_of(trip))
    game.set_trip(token, trip)
    check = next_check.check_on(game, token, trip)
    if needs_no_check(check, game.character(token)):
        game.say(token, _("Has a climb speed, and needs no check."), "good")
        _gain(game, token, check, _free_feet(game, token, trip))
    elif approach in (SWING, GUARANTEE):
        feet = swing_feet(game, token) if approach == SWING else sure_feet(check)
        _use_check(game, token, counts=approach == GUARANTEE)
        told = N_("Cannot fail, and takes {distance} with no roll.")
        told = N_("Swings through the branches {distance} with no roll.") if approach == SWING else told
        shown = _why_that_far(game, trip, feet, check.times if approach == GUARANTEE else 1)
        game.say(token, _(told, distance=game.show(min(feet, feet_left(trip)))), "good", shown)
        _gain(game, token, check, feet)
    else:
        _run(game, token)
    pause(game, token, approach)


def _free_feet(game: Game, token: str, trip: Trip) -> float:
    """How far a token gets with no check: all the way or, in combat, what is left of a round's movement."""
    speed = game.rules(trip).feet_a_round(game, token, trip)
    if not game.fighting(token):
        clock.spend_rounds(game, token, feet_left(trip) / speed)
        return feet_left(trip)
    feet = min(feet_left(trip), speed * turns.share_left(game, token))
    turns.spend(game, token, feet / speed)
    return feet


def _run(game: Game, token: str) -> None:
    """Check once or, when keeping on, until the end or a decision."""
    start = trips.own_trip(game, token).done
    for number in range(1, LONGEST_RUN + 1):
        trip = trips.own_trip(game, token)
        check = next_check.check_on(game, token, trip)
        _check(game, token, trip, check, number, start)
        if not _keeps_on(game, token) or check.hopeless:
            return
        if game.dice.by_hand:  # Whoever rolls real dice sees each check before the next is asked for.
            game.keeping_on.append(token)
            return


def _keeps_on(game: Game, token: str) -> bool:
    trip = game.trip(token)
    return bool(trip and trip.pace == KEEP and feet_left(trip) and not trips.halted(game, token))


def _use_check(game: Game, token: str, *, counts: bool = True) -> None:
    """Spend the round's check, and any total that was typed for it. One that `counts` uses up help and wall-run."""
    trip = trips.own_trip(game, token)
    game.set_trip(token, replace(trip, progress=replace(next_check.state_of(trip), total=None)))
    turns.spend(game, token, 1 / game.pack.progress.checks_a_round)
    clock.spend_rounds(game, token, 1 / game.pack.progress.checks_a_round)
    if counts:
        conditions.end(game, token, reading.is_aid if trip.pace == KEEP else is_help)
    if counts and "wall-run" in next_check.powers(game, token):
        route_history.set_tried(game, token, trip.course.route, True)


def _workings(mine: str, theirs: str) -> str:
    return f"{as_sentence(mine)} {as_sentence(theirs)}"


def _why_that_far(game: Game, trip: Trip, feet: float, times: int = 1) -> str:
    """The working of a gain that is not the plain margin: Rappel Line multiplied it, or the climb ended first."""
    parts = []
    if feet and times != 1:
        power, plain = _(game.pack.progress.powers["rappel-line"].label), game.show(feet / times)
        told = N_("{power}: {distance} \N{MULTIPLICATION SIGN} {times} = {total}.")
        parts.append(_(told, power=power, distance=plain, times=times, total=game.show(feet)))
    if feet > feet_left(trip) + EPSILON:
        told = N_("Enough for {distance}, with only {left} to go.")
        parts.append(_(told, distance=game.show(feet), left=game.show(feet_left(trip))))
    return " ".join(parts)


def _check(game: Game, token: str, trip: Trip, check: Check, number: int, start: float) -> None:
    """Make the nth check of a run that began `start` feet along the course."""
    state, label = next_check.state_of(trip), N_("Climbing")
    if trip.pace == WALL_RUN:
        check, label = check._replace(skill=state.run_up), check.rules.powers["wall-run"].linked
    total, mine = total_of(game, token, check.formula, label, state.total)
    against, theirs = to_beat(game, token, trip, check)
    _use_check(game, token)
    gain = check.judge(total - against)
    figures = {"against": against, "total": total, "progress": gain or 0, "falls": gain is None}
    game.results.append(Result(token, "check", {**figures, "opposed": check.surface.opposed}))
    shown = _workings(with_note(mine, check.parts() if state.total is None else ""), theirs)
    contest, asked = show_contest(label, total, against), ProgressQuestion(against, total)
    if gain is None:
        game.say(token, _("{contest}: slips.", contest=contest), "bad", shown, gist=gists.Gist(short=_("Slips.")))
        slip(game, token, asked)
        return
    feet = gain * check.rules.point_feet
    told = N_("{contest}: gains {distance}.") if gain else N_("{contest}: gains nothing.")
    told = _(told, contest=contest, distance=gain and game.show(min(feet, feet_left(trip))))
    shown = f"{shown} {_why_that_far(game, trip, feet, check.times)}".strip()
    gained = trip.done + min(feet, feet_left(trip)) - start
    summed = checks_told(game, gained, number) if number > 1 else ""
    gist = gists.Gist(gists.Rank.PLACE, checks_told(game, gained, 1), "place", summed)
    game.say(token, told, "good" if gain else "plain", shown, gist=gist)
    _gain(game, token, check, feet)
    still = game.trip(token)
    if still and feet_left(still) and "leap-higher" in next_check.powers(game, token) and _leap_feet(check, asked):
        buttons = [Button(_("Leap"), "answer", "leap"), Button(_("Stay"), "answer", "no")]
        further = game.show(min(_leap_feet(check, asked), feet_left(still)))
        text = _("Leap {distance} further, and rest for the next round?", distance=further)
        ask_about(game, game.question("leap", token, text, buttons), asked)


def _gain(game: Game, token: str, check: Check, feet: float) -> None:
    """Move a climber on, and finish the climb if that is far enough."""
    pitons.drive_as_far_as(game, token, trips.own_trip(game, token).done + feet)
    trip, own = trips.own_trip(game, token), next_check.powers(game, token)
    course = trip.course
    ends = feet >= feet_left(trip) - EPSILON
    trip = replace(trip, done=course.feet if ends else trip.done + feet)
    trips.show_progress(game, token, trip, trip.done)
    if feet and "climb-path" in own:
        route_history.show_path(game, token, trip, next_check.state_of(trip).left_out)
    if not ends:
        trips.move_along(game, token, trip.done)
        return
    game.say(token, _(arrival(course).plain), "good", gist=gists.Gist(gists.Rank.PLACE))
    route_history.set_tried(game, token, course.route, False)
    if check.surface.opposed and "victorious-climber" in own:
        game.tallies.append(Tally(token, "momentum", check.rules.victory_momentum))
        game.add(token, _("Gains {amount} momentum.", amount=check.rules.victory_momentum))
    trips.reach_end(game, token)


def _leap_feet(check: Check, about: ProgressQuestion) -> float:
    """What a leap adds. It is rounded down once, after any doubling."""
    gain = check.judge(about.total - about.against) or 0
    return gain * check.rules.leap_percent // 100 * check.rules.point_feet


def answer_leap(game: Game, question: Question, _form: Form) -> None:
    token, trip = question.token, trips.own_trip(game, question.token)
    check = next_check.check_on(game, token, trip)
    if game.action.option == "leap" and not gate.cannot_move(game, token):
        feet = _leap_feet(check, asked_about(question))
        told = _("Leaps {distance} further.", distance=game.show(min(feet, feet_left(trip))))
        game.say(token, told, "good", _why_that_far(game, trip, feet))
        if check.rules.leap_rest:
            turns.rest(game, token, check.rules.leap_rest)
        _gain(game, token, check, feet)
    if _keeps_on(game, token) and not game.fighting(token) and not gate.cannot_go(game, token):
        _run(game, token)
    pause(game, token, trip.pace)


def reading_check(game: Game, token: str, trip: Trip) -> Check:
    """A surface is read with the bare skill."""
    return next_check.check_on(game, token, trip)._replace(helpers=0, tool_die=0, studied=False)


def read_surface(game: Game, token: str, trip: Trip) -> None:
    """Study a surface, which risks nothing."""
    if reading.has_tried(game, token, trip.course.route):
        game.say(token, _("Has read this surface already."))
        return
    check = reading_check(game, token, trip)
    total, mine = total_of(game, token, check.formula, N_("Reading"), next_check.state_of(trip).total)
    against, theirs = to_beat(game, token, trip, check)
    game.results.append(Result(token, "read", {"against": against, "total": total, "success": total > against}))
    dangers = [show_traits(check.rules, check.surface.traits), _("an overhang") if check.surface.overhang else ""]
    reading.conclude(game, token, trip.course, total > against, _workings(mine, theirs), dangers)
