"""A token's life on an obstacle: arriving, going on, finishing and turning back."""

from collections.abc import Iterable, Sequence

from piton_rules.core.action import conditions
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game, same_place
from piton_rules.core.climber.saves import can_react
from piton_rules.core.falling.settling import settle
from piton_rules.core.rope import belays, rigging, ropes
from piton_rules.core.world.courses import face_on, on_course, path_index, spot_at
from piton_rules.core.world.floors import ground_at
from piton_rules.core.world.free_space import step_aside
from piton_rules.core.world.ground import drops_at, level_with, passages_at
from piton_rules.core.world.secrets import pictured_name
from piton_rules.model.outcome import Meter, Signal
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Direction, Origin, Trip
from piton_rules.text.errors import RefusedError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _, labelled

# Questions of these kinds are about a trip, and end with it.
TRIP_QUESTIONS = ("approve", "escape", "free", "wave")
_OPPOSITE: dict[Direction, Direction] = {"up": "down", "down": "up", "across": "across"}
_TURNED: dict[Origin, Origin] = {"back": "end", "end": "back", "air": "air"}


def under_way(game: Game, token: str) -> Trip | None:
    """The trip of a token that is on its obstacle, and not merely before it."""
    trip = game.trip(token)
    return trip if trip and trip.under_way else None


def own_trip(game: Game, token: str) -> Trip:
    trip = game.trip(token)
    if trip is None:
        raise RefusedError(_("{name} is not on a climb or in a passage.", name=game.token(token).name))
    return trip


def next_order(game: Game, place: int) -> float:
    """A place in the marching order, behind everybody who set out in an earlier action."""
    return (game.state.revision + 1) * 1000 + place


def _place_in_line(game: Game, course: Course, walked: Iterable[Spot]) -> Spot | None:
    """One space further back along the way that a token came, for each token that waits at the same spot."""
    ahead = sum([not trip.rolled and same_place(trip.course.back, course.back) for trip in game.trips().values()])
    if not ahead:
        return None
    came = [spot for spot in walked if spot.snapped]
    back = next((index for index, spot in enumerate(came) if same_place(spot, course.back)), 0)
    return came[max(0, back - ahead)] if back else None


def arrive(game: Game, token: str, course: Course, walked: Sequence[Spot], last: Trip | None = None) -> Trip:
    """Wait at an obstacle for a pace. What was put aside in one stretch of cave stays aside in the next."""
    chosen = last.chosen if last and last.course.kind == course.kind else {}
    aside = {name: False for name, ticked in chosen.items() if not ticked}
    order = next_order(game, len(game.arrived))
    if last and last.course.kind == "cave":
        walked = (*filter(None, [last.behind]), last.course.back, *last.course.path[:-1], *walked)
    trip = Trip(course, thread=game.thread, order=order, behind=_place_in_line(game, course, walked), chosen=aside)
    floor = ground_at(game, token, course.back)
    trip = replace(trip, from_ground=floor.sure and level_with(floor.elevation, course.back.elevation))
    game.set_trip(token, replace(trip, roped=True) if last and last.roped and course.face else trip)
    game.arrived.append(token)
    return trip


def halted(game: Game, token: str) -> bool:
    return any(question.halts and question.token == token for question in game.questions.values())


def ahead_of(game: Game, token: str, trip: Trip) -> list[tuple[str, Trip]]:
    """Those who are further on in the same route's marching order, nearest first."""
    return [
        (other, theirs)
        for other, theirs in reversed(game.trips().items())
        if other != token
        and theirs.course.route == trip.course.route
        and theirs.stage != "waiting"
        and theirs.order < trip.order
        and on_course(game, theirs, game.at(other))
    ]


def _climbs_first(game: Game, token: str, trip: Trip, other: str) -> bool:
    """Outside combat, a roped party goes one at a time, and nobody follows until the pitons are in."""
    theirs = under_way(game, other)
    if not theirs or under_way(game, token) or game.fighting(token):
        return False
    in_turn = (trip.roped and theirs.roped) or (theirs.driving and theirs.thread == trip.thread)
    return in_turn and can_react(game, other) and not conditions.pinned(game, other)


def blocker(game: Game, token: str, trip: Trip) -> str:
    """Who is in the way. A passage has room for one; a face lets others by, unless somebody is stuck."""
    cave = trip.course.kind == "cave"
    for other, theirs in ahead_of(game, token, trip):
        if theirs.stage == "queued" or (not cave and under_way(game, token) and theirs.done < trip.done):
            continue
        moving = theirs.stage == "going" and game.fighting(other) and not conditions.pinned(game, other)
        if conditions.is_stuck(game, other) or (cave and not moving):
            return other
        if _climbs_first(game, token, trip, other):
            return other
        if halted(game, other) and (cave or theirs.thread == trip.thread):
            return other
    return ""


def move_along(game: Game, token: str, done: float, spot: Spot | None = None) -> None:
    """Put a token some feet along its course, by way of the corners between."""
    trip = own_trip(game, token)
    course = trip.course
    for corner in course.path[path_index(course, trip.done) + 1 : path_index(course, done)]:
        if corner.turn and course.face is None:
            game.move(token, corner, "crawl")
    game.move(token, spot or spot_at(game, trip, done), "climb" if course.face else "crawl")
    game.set_trip(token, replace(trip, done=min(done, course.feet), dangling=False))


def has_own_card(game: Game, trip: Trip) -> bool:
    return trip.stage != "waiting" and game.rules(trip).one_card


def show_progress(game: Game, token: str, trip: Trip, done: float) -> None:
    """Set the progress bar of a trip that has one, if this action is told on that trip's card."""
    if trip.thread == game.thread and has_own_card(game, trip):
        value, most = (round(feet / game.unit_feet, 2) for feet in (done, trip.course.feet))
        others = [meter for meter in game.meters if meter.token != token]
        far = _("{done} of {whole}", done=game.show(done), whole=game.show(trip.course.feet))
        names = [pictured_name(game, token, gm=gm) for gm in (game.token(token).secret, True)]
        label, for_gm = [labelled(name, far) if name else far for name in names]
        game.meters = [*others, Meter(token, label, value, most, "" if for_gm == label else for_gm)]


def leave(game: Game, token: str, *, in_cave: bool = False) -> None:
    """End a trip, with its questions and, unless the cave goes on, the conditions that last as long as it."""
    game.set_trip(token, None)
    if not in_cave:
        conditions.end(game, token, lambda _one, rule: rule.ends in ("trip", "freed"))
    for key, question in game.asked(token).items():
        if question.halts or question.kind in TRIP_QUESTIONS:
            game.close(key)


def lapse(game: Game, token: str, why: str) -> None:
    """A token was taken off its route. Nothing more comes of anything that it was asked."""
    leave(game, token)
    for key, question in game.asked(token).items():
        if question.mishap:
            game.close(key)
    game.skip(token, why)


def finish(game: Game, token: str) -> None:
    """Take a token to the end of its course, from where the rest of its move goes on."""
    trip = own_trip(game, token)
    course, end = trip.course, trip.course.end
    show_progress(game, token, trip, course.feet)
    if course.face is None:
        move_along(game, token, course.feet)
    else:
        last = course.path[-1]
        if course.direction == "down":
            game.move(
                token, replace(course.path[0], elevation=game.at(token).elevation, level=game.at(token).level), "climb"
            )
        game.move(token, replace(end, x=last.x, y=last.y, cover=last.cover), "climb")
        game.move(token, end, "climb", walls=not course.onward and not level_with(end.elevation, course.back.elevation))
        if not course.onward:
            step_aside(game, token, end)
        if trip.fix_rope and course.direction == "up" and not ropes.reaches_all(game, course):
            rigging.fix_for_the_rest(game, token, course, given=trip.rope_given)
    onward = course.onward
    leave(game, token, in_cave=course.kind == "cave" and bool(onward) and bool(passages_at(game, onward[0])))
    belays.end(game, token)
    game.passed[course.route] = token
    game.finished.append((token, trip))
    game.signals.append(Signal("finish", token))
    walks_into_a_drop = onward and drops_at(game, end) - {course.route}
    region = game.situation.regions.get(course.route)
    inside = bool(region and (region.high_ground if course.direction == "up" else region.drop))
    if not course.face or not region or walks_into_a_drop or not settle(game, token, was_ground=inside):
        walk_on(game, token, trip)


def taken_hold(game: Game, token: str, trip: Trip) -> Trip:
    """A trip that rests on its route. One that never set out begins with the dialog's defaults."""
    if trip.stage == "waiting":
        trip = game.rules(trip).read_member(game, Form({}, drawn=False), token, replace(trip, thread=game.thread))
    return replace(trip, stage="paused")


def reach_end(game: Game, token: str) -> None:
    """Finish a climb. One that ends on a creature, off the ground, leaves the climber holding on."""
    trip = own_trip(game, token)
    if trip.anchor and not level_with(trip.course.end.elevation, face_on(trip).bottom):
        game.add(token, _("Holds on there."))
        show_progress(game, token, trip, trip.course.feet)
        if not under_way(game, token):
            game.set_trip(token, taken_hold(game, token, trip))
        move_along(game, token, trip.course.feet)
        game.signals.append(Signal("finish", token))
    else:
        finish(game, token)


def perched(trip: Trip) -> str:
    """Why a climber can go no further, if they are at the end of their course."""
    return (
        _("Has reached the end, and holds on there.") if trip.done and trip.done >= trip.course.feet - EPSILON else ""
    )


def only_steps_off(trip: Trip) -> bool:
    """Whether a climber has nothing left to climb, as when an edit has brought the top down to them."""
    return trip.on_face and not trip.anchor and trip.done >= trip.course.feet - EPSILON


def walk_on(game: Game, token: str, trip: Trip) -> None:
    """Go on with the rest of the move that led to an obstacle, at the height where the token came off it."""
    end, onward = trip.course.end, trip.course.onward
    if trip.course.face:
        onward = tuple([replace(spot, elevation=end.elevation, level=end.level) for spot in onward])
    if onward:
        game.walks.append((token, (end, *onward), trip))


def cornered(game: Game, token: str, trip: Trip) -> bool:
    """Whether a climber who was going across may now go only up or down."""
    bar = conditions.bar_from(game, game.conditions(token))
    return bool(trip.course.face and trip.course.direction == "across" and bar and not bar.vertical)


def turn_back(game: Game, token: str) -> None:
    """Return to where the course set out from."""
    trip = own_trip(game, token)
    show_progress(game, token, trip, 0)
    back = trip.behind if trip.behind and not under_way(game, token) else trip.course.back
    game.move(token, back, "walk" if trip.course.face is None or not trip.done else "climb")
    leave(game, token)
    if trip.course.route in game.situation.regions:
        settle(game, token, was_ground=trip.from_ground)


def reversed_trip(trip: Trip) -> Trip:
    """A trip that faces the way it came. The distance covered becomes the distance left."""
    course, direction = trip.course, _OPPOSITE[trip.course.direction]
    course = replace(course, back=course.end, end=course.back, path=course.path[::-1], onward=(), direction=direction)
    came_from = _TURNED[trip.came_from]
    return replace(trip, course=course, done=max(0, course.feet - trip.done), fix_rope=False, came_from=came_from)


def turn_round(game: Game, token: str) -> None:
    trip = own_trip(game, token)
    course = trip.course
    game.say(token, _("Turns back."))
    if not trip.done and (not trip.anchor or course.direction == "up"):
        turn_back(game, token)
        return
    trip = reversed_trip(trip)
    game.set_trip(token, trip)
    show_progress(game, token, trip, trip.done)
    game.prompts.append(token)
