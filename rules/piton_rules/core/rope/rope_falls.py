"""Where a rope stops a fall. Playing a fall and giving its odds both ask here."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from piton_rules.core.action import gists
from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import make_save
from piton_rules.core.falling.fall_damage import formula_for, softening_for, use_up_passives, would_hurt
from piton_rules.core.rolls.dice import working
from piton_rules.core.rope import belays, pitons
from piton_rules.core.world.courses import done_at, face_on
from piton_rules.core.world.ground import SLACK
from piton_rules.model.outcome import Result
from piton_rules.model.protection import Piton
from piton_rules.model.state import Fall, Trip
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _, show_damage, stressed


class Stop(NamedTuple):
    """Where a rope leaves a climber."""

    feet: float
    """How far they fell."""
    elevation: float
    done: float
    """The place on their course from which they go on. Whoever hangs below a piton climbs the rope back to it."""
    grounded: bool = False
    """They were so low that the rope only eased them to the ground."""
    kit: bool = False


class Stops(NamedTuple):
    """What may stop one fall: the belayer, if they make their save, and otherwise a piton."""

    belay: Stop | None = None
    piton: Stop | None = None


def _fall_onto(game: Game, trip: Trip, elevation: float, piton: Piton) -> float | None:
    """The feet that a climber falls before one piton holds. None if they have not reached it, or it cannot."""
    course, rules = trip.course, game.pack.pitons
    rise, place = (elevation - piton.elevation) * game.unit_feet, pitons.place_of(course, piton)
    passed = place <= trip.done + EPSILON
    if course.direction == "across":
        away, feet = trip.done - place, trip.done - place + rise
    elif rise < -EPSILON:
        away, feet = -rise, 0
        passed = passed and (course.direction == "up" or away <= rules.holds_below + EPSILON)
    else:
        away, feet, passed = rise, rise * rules.fall_times, True
    if not passed or (piton.kit and away > rules.kit_feet + EPSILON):
        return None
    return max(0, min(feet, rules.kit_feet) if piton.kit else feet)


def _stop(game: Game, trip: Trip, fall: Fall, feet: float, last: Piton | None) -> Stop:
    """The stop after a fall of some feet. `last` is the piton that the rope runs through."""
    course, start = trip.course, fall.to.elevation + fall.height
    elevation = start - feet / game.unit_feet
    if feet > EPSILON and elevation <= fall.to.elevation + SLACK:
        return Stop(fall.height * game.unit_feet, fall.to.elevation, 0, grounded=True)
    elevation = min(start, max(elevation, face_on(trip).bottom))
    done = trip.done
    if elevation < start - SLACK and course.direction != "across":
        done = min(floor(done_at(course, elevation) + EPSILON), max(0, course.feet - 1))
        done = max(done, pitons.place_of(course, last)) if last and course.direction == "up" else done
    return Stop((start - elevation) * game.unit_feet, elevation, done)


def stops_for(game: Game, trip: Trip, fall: Fall, there: Sequence[Piton], *, belayed: bool) -> Stops:
    """What may stop a fall from a climb that has some pitons in it."""
    if not belays.takes_a_rope(game, trip.course) or fall.height <= SLACK:
        return Stops()
    elevation, drop = fall.to.elevation + fall.height, game.pack.belay.drop
    holding = [(feet, one) for one in there if (feet := _fall_onto(game, trip, elevation, one)) is not None]
    feet, last = min(holding, key=lambda entry: (entry[0], -entry[1].elevation), default=(0, None))
    piton = _stop(game, trip, fall, feet, last)._replace(kit=last.kit) if last else None
    piton = None if piton and piton.grounded else piton
    belay = _stop(game, trip, fall, drop, last) if belayed and not (piton and feet <= drop + EPSILON) else None
    return Stops(None if belay and belay.grounded and not would_hurt(game, fall) else belay, piton)


def stops_now(game: Game, trip: Trip, fall: Fall) -> Stops:
    """What may stop the fall that a climber is taking."""
    if fall.jumped or not belays.takes_a_rope(game, trip.course):
        return Stops()
    belays.review(game, fall.token)
    belayed, there = bool(belays.belay_on(game, fall.token)), pitons.in_reach(game, fall.token, trip)
    return stops_for(game, trip, fall, there, belayed=belayed) if belayed or there else Stops()


def jolt(game: Game, fall: Fall, stop: Stop) -> Fall:
    """The fall whose damage a climber takes when a piton stops them."""
    return Fall(fall.token, stop.feet * game.pack.pitons.hurts / game.unit_feet, fall.to, by_wall=fall.by_wall)


def belayer_holds(game: Game, token: str, stop: Stop) -> bool:
    """Roll the belayer's save, and say what comes of it."""
    belayer = belays.belayer_of(game, token)
    saved, hidden = make_save(game, belays.hold_save(game, belayer)), game.token(token).secret
    told = N_("Holds {name} on the rope.") if saved.passed else N_("Cannot hold {name}.")
    name = game.token(token).name if hidden else game.name(token)
    game.say(belayer, _(told, name=name), "good" if saved.passed else "bad", saved.working, secret=hidden)
    game.results.append(Result(token, "belay", {"success": saved.passed, "feet": stop.feet}))
    if saved.passed:
        told = N_("Drops {distance} and **hangs on the rope**, unhurt.")
        told = N_("Is eased {distance} to the ground, unhurt.") if stop.grounded else told
        game.say(token, _(told, distance=game.show(stop.feet)), "good", gist=gists.GRAVE)
    return saved.passed


def belayer_at_risk(game: Game, trip: Trip, fall: Fall) -> str:
    """The belayer who has failed to hold a fall, if it could take them too."""
    belay, start = belays.belay_on(game, fall.token), fall.to.elevation + fall.height
    if not belay or not would_hurt(game, fall):
        return ""
    untied = belays.may_be_pulled_off(game, belay.source, trip.course, start, in_team=bool(belay.team))
    return belay.source if untied else ""


def is_dragged(game: Game, belayer: str) -> bool:
    """Roll a belayer's save to let go in time, and say what comes of it."""
    saved = make_save(game, belays.let_go_save(game, belayer))
    told = _("Lets go of the rope in time.") if saved.passed else stressed(_("Is **dragged over the edge**."))
    game.say(belayer, told, "plain" if saved.passed else "bad", saved.working)
    return not saved.passed


def piton_holds(game: Game, fall: Fall, stop: Stop) -> None:
    """Say that a piton stops a fall, and deal the damage of the jolt."""
    token, felt, amount, shown = fall.token, jolt(game, fall, stop), 0, ""
    if would_hurt(game, felt):
        roll = game.roll(token, formula_for(game, felt, softening_for(game, felt)), N_("Fall"))
        counted = _("As a fall of {distance}", distance=game.show(felt.height * game.unit_feet))
        amount, shown = max(0, roll.total), " · ".join(filter(None, (counted, working(roll))))
        game.hurt(token, amount, fall=True)
    game.say(token, _("The kit's anchor holds.") if stop.kit else _("The piton holds."), "good")
    if amount:
        told = N_("Drops {distance}, takes **{damage}** and hangs on the rope.")
    else:
        told = N_("Drops {distance} and **hangs on the rope**, unhurt.")
    told = told if stop.feet > EPSILON else N_("**Hangs on the rope**, unhurt.")
    told = _(told, distance=game.show(stop.feet), damage=show_damage(amount))
    game.add(token, told, shown, "bad" if amount else "good", gist=gists.GRAVE)
    use_up_passives(game, felt)
    game.results.append(Result(token, "caught", {"feet": stop.feet, "damage": amount}))
