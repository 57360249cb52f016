"""What an edit of the map, or of a token, does to those that it leaves in the air or in the rock."""

from piton_rules.core.action.game import NO_CLIMBER, Game, same_place
from piton_rules.core.climber.left_items import bare
from piton_rules.core.falling import falls
from piton_rules.core.falling.settling import let_down, lift, settle
from piton_rules.core.rope import belays
from piton_rules.core.travel import coming_off, trips
from piton_rules.core.world.courses import ON_THE_SPOT, on_course, refitted
from piton_rules.core.world.fitting import has_room
from piton_rules.core.world.floors import (
    Ground,
    drop_at,
    face_of,
    floor_below,
    ground_at,
    lowest_base,
    rest_on,
    rim_of,
    water_over,
    water_round,
)
from piton_rules.core.world.footing import Footing, burrows, can_fly, footing, kept_aloft
from piton_rules.core.world.ground import SLACK, passages_at
from piton_rules.model.place import Region
from piton_rules.model.record import replace
from piton_rules.model.state import LostHold, Trip
from piton_rules.movement.waiting import ask_again
from piton_rules.text.messages import _


def _floor_of_drop_above(game: Game, token: str) -> Ground | None:
    """The floor of a Drop that a token is underneath, where no level, water or passage explains that."""
    here = game.at(token)
    lowest = lowest_base(game)
    if (
        here.elevation >= lowest - SLACK
        or passages_at(game, here)
        or water_over(game, here)
        or burrows(game, token, here)
    ):
        return None
    floor = ground_at(game, token, replace(here, elevation=lowest), falling=True)
    return floor if drop_at(game, floor) and floor.elevation > here.elevation + SLACK else None


def put_on_the_ground(game: Game, token: str) -> None:
    """Lift a creature that is in the rock. It comes to no harm."""
    now = footing(game, token, game.at(token))
    if not now.ground.sure and (floor := _floor_of_drop_above(game, token)):
        now = Footing("buried", floor)
    if now.hold == "buried" and game.character(token).creature:
        if game.trip(token):
            trips.lapse(game, token, _("is no longer on its route."))
        lift(game, token, now.ground)


def _meet_the_change(game: Game, was: Game, token: str, before: Footing) -> None:
    here, option = game.at(token), game.action.option
    now, aloft = footing(game, token, here), game.climber(token).left_aloft
    lost = game.situation.earlier and (before.held_up or (aloft and falls.awaited(game, token)))
    drained = None if water_round(game, here) else water_round(was, was.at(token))
    pit = drained or before.ground
    if not now.ground.sure and drop_at(was, pit) and before.hold != "flying":
        # The Drop that it was in has gone, or is shallower. Its ground is whatever is now found from the old rim.
        rim = rest_on(game, here, rim_of(was, pit.route, here.elevation))
        if here.elevation < (floor := ground_at(game, token, rim, falling=True)).elevation - SLACK:
            game.move(token, rest_on(game, here, floor), "displace")
            return
    stood_on = was.situation.regions.get(before.ground.route, Region())
    hill = game.situation.regions.get(before.ground.route, Region()).high_ground
    if hill and before.hold == "standing" and before.ground.route in here.cover and hill.top > here.elevation + SLACK:
        # A passage or a hollow would let it be inside the hill, but it was on top.
        lift(game, token, Ground(hill.top, before.ground.route))
        return
    if not now.ground.sure and stood_on.steps and before.hold == "standing" and here.elevation < lowest_base(game):
        lift(game, token, Ground(min(stood_on.steps.top, lowest_base(game))))
        return
    # That a Climb nearby has a top at this height does not make up for the ground that has gone.
    only_assumed = now.hold == "standing" and now.ground.route and not now.ground.sure
    bereft = only_assumed and before.ground.sure and before.hold == "standing" and not kept_aloft(game, token, here)
    if (now.held_up and not bereft) or now.hold == "buried":
        if aloft:
            falls.forget_asked(game, token)
        game.set_left_aloft(token, False)
        put_on_the_ground(game, token)
    elif (lost or option == "shape") and game.situation.settings.falls != "off":
        falls.forget_asked(game, token)
        # Where nothing is known any more, the ground is whatever lay round the one that has gone.
        ground = now.ground if now.ground.sure else ground_at(was, token, replace(here, cover={}), before.ground)
        ground = min(ground, now.ground, key=lambda floor: floor.elevation)
        if ground.elevation < here.elevation - SLACK:
            let_down(game, token, ground, ask=option != "token")


def _terrain(game: Game, route: str) -> tuple[object, ...]:
    region = game.situation.regions.get(route, Region())
    return region.passage, region.climb, region.drop, region.high_ground


def _is_on_a_side(game: Game, trip: Trip) -> bool:
    return trip.course.face is not None and game.situation.regions.get(trip.course.route, Region()).solid


def _is_walled_in(game: Game, token: str, trip: Trip, *, resized: bool = False) -> bool:
    here = game.at(token)
    floor = ground_at(game, token, here)
    return _is_on_a_side(game, trip) and (floor.sure or resized) and floor.elevation > here.elevation + SLACK


def _keep_lost_hold(game: Game, token: str) -> None:
    """Remember the climb of somebody whom this edit has left in the air."""
    before, here = game.state.climbers.get(token, NO_CLIMBER), game.at(token)
    hung = before.trip and before.trip.course.face and before.trip.stage in ("going", "paused")
    if before.trip and hung and not game.trip(token) and here is game.token(token).at:
        if not game.climber(token).left_aloft and footing(game, token, here).held_up:
            return
        ended = tuple([one for one in before.conditions if one not in game.conditions(token)])
        hold = LostHold(before.trip, bare(here), ended)
        game.changes.climbers[token] = replace(game.climber(token), left_aloft=True, lost_hold=hold)


def _regain_hold(game: Game, token: str) -> None:
    """Put a climber back on a climb that reaches them again, as they were."""
    hold, here = game.climber(token).lost_hold, game.at(token)
    if not hold or game.trip(token) or not same_place(hold.at, here):
        return
    trip = refitted(game, token, hold.trip)
    if face_of(game, trip.course.route) and on_course(game, trip, here) and not _is_walled_in(game, token, trip):
        falls.forget_asked(game, token)
        game.set_left_aloft(token, False)
        game.set_trip(token, replace(trip, stage="paused"))
        game.set_conditions(token, [*game.conditions(token), *hold.conditions])
        game.say(token, _("Is on the climb again."), "note")
        game.resting.append(token)


def _fit_trip(game: Game, was: Game, token: str, trip: Trip) -> None:
    """A trip ends with its route, or when rock closes over it. A pace chosen for other terrain is asked for again."""
    route, resized = trip.course.route, game.token(token).points != was.token(token).points
    walled_in = _is_walled_in(game, token, trip, resized=resized)
    # Its course was laid for its old size.
    ends = (trip.course.back, trip.course.end) if resized and _is_on_a_side(game, trip) else ()
    cramped = not all(has_room(game, token, end) for end in ends)
    misplaced = cramped or (resized and trip.course.face and not trips.under_way(game, token))
    there = route in game.situation.regions or trip.anchor or route.startswith(ON_THE_SPOT)
    if walled_in or misplaced or not (there or route in game.situation.tokens):
        trips.lapse(game, token, _("is no longer on its route."))
    elif trip.stage == "queued" and game.situation.earlier and _terrain(game, route) != _terrain(was, route):
        ask_again(game, token, trip)


def edited(game: Game) -> None:
    """The map was edited or, with the option `token`, a token was placed or resized. With `shape`, it became
    another creature. With `undo`, it was put back on a map that has been edited since it was there.

    An edit of the map may be preparation, and the old shape may or may not have flown, so for those the GM is asked
    before anybody falls.
    """
    was, tokens = game.as_it_was(), [token for token in game.action.tokens if token in game.situation.tokens]
    game.need(tokens)
    game.title = _("The map has changed") if game.action.option in ("", "undo") else ""
    for token in [token for token in tokens if game.character(token).creature]:
        here, before = game.at(token), footing(was, token, was.at(token))
        _regain_hold(game, token)
        if trip := game.trip(token):
            _fit_trip(game, was, token, trip)
        if game.action.option != "undo":
            _meet_the_change(game, was, token, before)
            coming_off.ask_afresh(game, token)
        elif not (falls.awaited(game, token) or game.climber(token).left_aloft):
            settle(game, token)
        if game.trip(token) and game.at(token) is not here:  # Its course lies at the old height.
            trips.lapse(game, token, _("is no longer on its route."))
        if not game.trip(token) and falls.awaited(game, token):  # Off a climb, a belay would not stop that fall.
            belays.end(game, token)
        if not game.action.option:
            _keep_lost_hold(game, token)


def sheet_edited(game: Game) -> None:
    """Whoever was in the air by a speed or a spell that they have now lost falls.

    A flying icon may only have been tidied away, so for that the GM is asked.
    """
    was = game.as_it_was()
    game.need(game.action.tokens)
    for token in game.action.tokens if game.situation.settings.falls != "off" else ():
        here, before = replace(game.at(token), action="walk"), was.character(token)
        if not (before.creature and kept_aloft(was, token, here)) or falls.awaited(game, token):
            continue
        now, after = footing(game, token, here), game.character(token)
        # Somebody who can still fly, and is merely down or held, is a matter for `world_events.changed`.
        if not (now.held_up or can_fly(game, token, here)) and now.ground.elevation < here.elevation - SLACK:
            icon_went = "flying" in before.postures.values()
            ask = icon_went or (before.fly, before.hover) == (after.fly, after.hover)
            let_down(game, token, floor_below(game, token, here), ask=ask)
