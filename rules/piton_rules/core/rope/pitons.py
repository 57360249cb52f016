"""Pitons and kit anchors: where they are, where a climber will put them, and driving them."""

from collections.abc import Sequence
from math import inf

from piton_rules.core.action import clock
from piton_rules.core.action.game import Game
from piton_rules.core.climber.equipment import carried, items_named, within_reach
from piton_rules.core.rope import belays
from piton_rules.core.world import noise
from piton_rules.core.world.courses import done_at
from piton_rules.core.world.ground import level_with, spans
from piton_rules.model.outcome import Loss, Result
from piton_rules.model.protection import MOST_PITONS, Piton
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Trip
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _, ngettext


def _from_the_west(course: Course, feet: float) -> float:
    """Turns feet along a way across into feet from its western end, and back."""
    eastward = (course.back.x, course.back.y) <= (course.end.x, course.end.y)
    return feet if eastward else course.feet - feet


def elevation_at(course: Course, done: float) -> float:
    share = done / course.feet if course.feet else 1
    return course.back.elevation + (course.end.elevation - course.back.elevation) * share


def piton_at(course: Course, done: float, *, kit: bool = False) -> Piton:
    along = round(max(0, _from_the_west(course, done)), 6) if course.direction == "across" else None
    return Piton(round(elevation_at(course, done), 6), along, kit)


def place_of(course: Course, piton: Piton) -> float:
    """The feet of a course that lead to a piton."""
    return done_at(course, piton.elevation) if piton.along is None else _from_the_west(course, piton.along)


def _serves(course: Course, piton: Piton) -> bool:
    if course.direction == "across":
        return piton.along is not None and level_with(piton.elevation, course.back.elevation)
    return piton.along is None and bool(course.face and spans(course.face, piton.elevation))


def in_route(game: Game, course: Course) -> list[Piton]:
    return [piton for piton in game.route(course.route).pitons if _serves(course, piton)]


def has_kit(game: Game, token: str) -> bool:
    return bool(within_reach(game, token, game.pack.equipment.kit_words))


def can_clip(game: Game, token: str, trip: Trip) -> bool:
    """Whether a climber has a line to run through a piton."""
    if trip.clipped or belays.belay_on(game, token) or belays.has_rope(game, [token], trip.course):
        return True
    return bool(carried(game.character(token), game.pack.equipment.kit_words))


def in_pack(game: Game, token: str) -> int:
    """How many pitons a token can get at."""
    words = game.pack.equipment.piton_words
    ids = {item.id for item in within_reach(game, token, words)}
    held = sum([item.count for item in items_named(game.character(token), words) if item.id in ids])
    return held - sum([loss.token == token and loss.item in ids for loss in game.losses])


def in_reach(game: Game, token: str, trip: Trip) -> list[Piton]:
    """The pitons that a climber can use, with any that those ahead will have left, and their own kit's anchor."""
    course = trip.course
    left = [*in_route(game, course), *game.foreseen.get(token, ())]
    anchors = [trip.kit_anchor] if trip.kit_anchor and _serves(course, trip.kit_anchor) else []
    return [*left, *anchors] if left and can_clip(game, token, trip) else anchors


def spaced_out(game: Game, trip: Trip, there: Sequence[Piton], supply: float, *, kit: bool = False) -> list[Piton]:
    """Where pitons go over the rest of a course, between those that are there. A kit serves once they run out.

    Going down, the first goes in at the top, and the next where that one would no longer hold.
    """
    course, rules, planned = trip.course, game.pack.pitons, list[Piton]()
    down, places = course.direction == "down", sorted([(place_of(course, one), one.kit) for one in there])

    def holds_for(by_kit: bool) -> float:
        return rules.kit_feet if by_kit else rules.holds_below if down else rules.spacing

    due = 0 if down else holds_for(not supply)
    while (supply or kit) and len(planned) + len(there) < MOST_PITONS:
        due = max(due, trip.done)
        if places and places[0][0] <= due + EPSILON:
            place, by_kit = places.pop(0)
            due = max(due, place + holds_for(by_kit))
        elif due < course.feet - EPSILON:
            planned.append(piton_at(course, due, kit=not supply))
            due, supply = due + holds_for(not supply), max(0, supply - 1)
        else:
            break
    return planned


def all_the_way(game: Game, trip: Trip) -> list[Piton]:
    """Where somebody with enough pitons would drive them."""
    return spaced_out(game, trip, (), inf)


def to_come(game: Game, token: str, trip: Trip) -> list[Piton]:
    """What a climber who drives pitons on the way has yet to drive. In combat each is a turn of its own instead."""
    if not trip.driving or game.fighting(token) or not belays.takes_a_rope(game, trip.course):
        return []
    supply = in_pack(game, token) if can_clip(game, token, trip) else 0
    return spaced_out(game, trip, in_reach(game, token, trip), supply, kit=has_kit(game, token))


def drive(game: Game, token: str, pitons: Sequence[Piton]) -> float:
    """Drive some pitons from a climber's pack, or anchor their kit. Returns the rounds that it takes."""
    trip = game.trip(token)
    if not trip or not pitons:
        return 0
    key, driven = trip.course.route, [one for one in pitons if not one.kit]
    anchors = [one for one in pitons if one.kit]
    for _piton in driven:
        for item in within_reach(game, token, game.pack.equipment.piton_words)[:1]:
            game.losses.append(Loss(token, item.id, item.name))
    if driven:
        game.set_route(key, replace(game.route(key), pitons=(*game.route(key).pitons, *driven)[-MOST_PITONS:]))
        told = ngettext("Drives {count} piton.", "Drives {count} pitons.", len(driven))
        game.say(token, told, "note", _("{count} left in the pack", count=in_pack(game, token)))
    if anchors:
        game.set_trip(token, replace(trip, kit_anchor=anchors[-1]))
        told = ngettext("Sets the kit's anchor {count} time.", "Sets the kit's anchor {count} times.", len(anchors))
        game.say(token, told if len(anchors) > 1 else _("Sets the kit's anchor."), "note")
    game.results.append(Result(token, "piton", {"pitons": len(driven), "anchors": len(anchors)}))
    if not any(signal.name == "noise" and signal.token == token for signal in game.signals):
        noise.make(game, token, game.at(token), _("The hammering carries."))
    rounds = len(pitons) * game.pack.pitons.rounds
    clock.spend_rounds(game, token, rounds)
    return rounds


def drive_as_far_as(game: Game, token: str, done: float) -> float:
    """Drive the pitons that fall due on the way to a place, if the climber has said so. Returns the rounds taken."""
    trip = game.trip(token)
    due = [one for one in to_come(game, token, trip) if place_of(trip.course, one) <= done + EPSILON] if trip else []
    return drive(game, token, due)
