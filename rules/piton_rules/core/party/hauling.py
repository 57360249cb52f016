"""Those at the top of a climb raise or lower a load: who hauls, whether they can, and what comes of it."""

import re
from fractions import Fraction
from math import ceil, fsum, inf
from typing import NamedTuple

from piton_rules.core.action import clock, conditions, turns
from piton_rules.core.action.game import Game
from piton_rules.core.climber.equipment import coils_of
from piton_rules.core.climber.grip import too_steep_for_paws
from piton_rules.core.climber.saves import Save, chance_to_save, make_save
from piton_rules.core.falling.settling import settle
from piton_rules.core.rope import belays, rigging, ropes, shafts
from piton_rules.core.rope.shafts import Shaft
from piton_rules.core.travel import carrying, coming_off, gate, stuck, trips
from piton_rules.core.world import secrets
from piton_rules.core.world.courses import done_at, face_on
from piton_rules.core.world.free_space import step_aside
from piton_rules.core.world.ground import SLACK, at_height, by_distance, level_with
from piton_rules.model.outcome import Result
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Trip
from piton_rules.text.lengths import EPSILON, show_seconds, usual_spelling
from piton_rules.text.messages import N_, _, listed
from piton_rules.text.weights import show_pounds

MOST_HAULERS = 12
MOST_SIZES = 6


class Haul(NamedTuple):
    """One load's way up or down."""

    shaft: Shaft
    load: str
    to: Spot
    pounds: float
    standing_by: tuple[str, ...]
    """All who could haul. Whoever gives the word is first, and then the strongest."""


def is_metric(game: Game) -> bool:
    return usual_spelling(game.situation.scene.units) in ("m", "cm", "mm")


def is_limp(game: Game, token: str) -> bool:
    return bool(gate.senseless(game.character(token))) or any(rule.limp for rule in conditions.rules_on(game, token))


def is_helpless(game: Game, token: str, course: Course) -> bool:
    """Whether a creature could get over a course only as a load."""
    return is_limp(game, token) or too_steep_for_paws(game, token, Trip(course))


def awaits_lowering(game: Game, token: str, course: Course) -> bool:
    """Whether somebody who is brought to the edge of a course is surely meant to go down its rope."""
    return course.direction == "down" and ropes.hanging_feet(game, course) > 0 and is_helpless(game, token, course)


def load_name(game: Game, load: str) -> str:
    one = game.token(load)
    return _("the load") if one.nameless and not one.actor else game.name(load)


def weight_by_name(game: Game, load: str) -> float:
    """The pounds of a token that is named as one of the usual loads, such as a mule. Otherwise 0."""
    named = game.pack.hauling.named
    return next((named[word] for word in re.findall(r"\w+", game.token(load).name.casefold()) if word in named), 0)


def weight_of(game: Game, load: str) -> float:
    """In pounds, with whoever it carries: as last typed, else by its name, else by its size."""
    rules, one, named = game.pack.hauling, game.token(load), weight_by_name(game, load)
    wide = one.width / game.situation.scene.grid_size
    size = game.character(load).size if one.actor else -1 if wide < 1 else round(wide) - 1
    by_size = rules.tiny if size < 0 else rules.medium * rules.growth ** min(size, MOST_SIZES)
    # A hero who is nicknamed Mule has hands.
    beast_or_thing = game.character(load).handless or not game.character(load).creature or one.npc
    own = named if named and (beast_or_thing or size > 0) else by_size
    riders = carrying.loads_of(game, load)
    return game.state.weights.get(load) or own + fsum([weight_of(game, rider) for rider in riders])


def _strength(game: Game, token: str) -> int:
    return max(0, game.character(token).scores["str"])


def _at_the_top(game: Game, shaft: Shaft, load: str) -> list[str]:
    """Those who are at the top with their hands free."""
    near = [
        token
        for token in (shaft.token, *[other for _away, other in by_distance(game, shaft.token, shaft.top)])
        if token != load
        and level_with(game.at(token).elevation, shaft.top.elevation)
        and shafts.is_near(game, shaft, shaft.top, token)
        and (token == shaft.token or not game.token(token).secret or game.token(shaft.token).secret)
        and not (trips.under_way(game, token) or game.climber(token).carrier)
    ][: 2 * MOST_HAULERS]
    game.need(near)
    own = game.token(shaft.token)
    if not own.npc:  # Foes haul a player's character only from their own dialog.
        near = [token for token in near if game.token(token).disposition * own.disposition != -1]
    return [
        token
        for token in near
        if game.character(token).creature and not game.character(token).handless and not gate.cannot_move(game, token)
    ]


def standing_by(game: Game, shaft: Shaft, load: str) -> tuple[str, ...]:
    """Those of one side who are at the top with their hands and their turn free."""
    able = [token for token in _at_the_top(game, shaft, load) if not turns.why_spent(game, token)]
    own, sides = game.token(shaft.token).disposition, [game.token(token).disposition for token in able]
    side = own if own in sides or not sides else sides[0]
    team = [token for token in able if game.token(token).disposition == side]
    return tuple(sorted(team, key=lambda token: (token != shaft.token, -_strength(game, token)))[:MOST_HAULERS])


def goes_up(game: Game, haul: Haul) -> bool:
    return haul.to.elevation > game.at(haul.load).elevation


def in_rounds(game: Game, haul: Haul) -> bool:
    return any(game.fighting(token) for token in haul.standing_by)


def _manage(game: Game, haul: Haul, haulers: tuple[str, ...]) -> float:
    each = game.pack.hauling.raises if goes_up(game, haul) else game.pack.hauling.lowers
    return each * sum([_strength(game, token) for token in haulers])


def team_of(game: Game, haul: Haul) -> tuple[str, ...]:
    """Everybody joins in. In combat that costs a turn's movement, so only as many do as are needed."""
    for count in range(1, len(haul.standing_by)) if in_rounds(game, haul) else ():
        if _manage(game, haul, haul.standing_by[:count]) >= haul.pounds - EPSILON:
            return haul.standing_by[:count]
    return haul.standing_by


def hangs_from(game: Game, load: str) -> list[str]:
    """Those whose ropes a load hangs on, in a sling or on a belay."""
    lent = [token for one in game.conditions(load) if one.id == conditions.SLUNG for token in one.team]
    if (belay := belays.belay_on(game, load)) and trips.under_way(game, load):
        lent += [belay.source, load, *belay.team]
    return [token for token in lent if token in game.situation.tokens]


def _lenders(game: Game, shaft: Shaft, haulers: tuple[str, ...], load: str) -> tuple[str, ...]:
    """Those whose ropes can be knotted on: any that the load hangs on already, the haulers', and its own at the top."""
    beside = (load,) if level_with(game.at(load).elevation, shaft.top.elevation) else ()
    tokens = dict.fromkeys([*hangs_from(game, load), *haulers, *beside])
    game.need(tokens)
    return tuple([token for token in tokens if coils_of(game, token)])


def rope_at_hand(game: Game, shaft: Shaft, haulers: tuple[str, ...], load: str) -> float:
    """The feet of rope that hang here, and that can be knotted on from people's packs.

    A belay that the GM allowed has whatever it takes.
    """
    if (belay := belays.belay_on(game, load)) and belay.granted:
        return inf
    coils = [coil.feet for token in _lenders(game, shaft, haulers, load) for coil in coils_of(game, token)]
    return ropes.hanging_feet(game, shaft.course) + fsum(coils)


def rope_needed(game: Game, haul: Haul) -> float:
    return ropes.feet_down(game, haul.shaft.course, min(haul.to.elevation, game.at(haul.load).elevation))


def weights_told(game: Game, haul: Haul) -> str:
    """The load against the haulers. What an NPC can manage is the GM's to know."""
    team, metric = team_of(game, haul), is_metric(game)
    weight = show_pounds(haul.pounds, metric=metric)
    if not game.action.gm and any(game.token(token).npc for token in team):
        return _("The load is {weight}.", weight=weight)
    most = show_pounds(_manage(game, haul, team), metric=metric)
    return _("The load is {weight}, and the haulers manage {most}.", weight=weight, most=most)


def too_heavy(game: Game, haul: Haul) -> bool:
    return _manage(game, haul, team_of(game, haul)) < haul.pounds * game.pack.hauling.strain - EPSILON


def refusal(game: Game, haul: Haul) -> str:
    """Why it cannot be done, if it cannot."""
    load, team = haul.load, team_of(game, haul)
    if not team and _at_the_top(game, haul.shaft, load):
        return _("Those at the top have moved this round already.")
    if not team:
        return _("Nobody who can haul is at the top.")
    foe = game.token(load).disposition * game.token(team[0]).disposition == -1 and load != haul.shaft.token
    if foe and game.character(load).creature and not is_limp(game, load):
        return _("{name} is not willing.", name=secrets.offered_name(game, load))
    if conditions.is_stuck(game, load):
        return _("{name} is stuck, and must be freed first.", name=secrets.offered_name(game, load))
    have, need = rope_at_hand(game, haul.shaft, haul.standing_by, load), rope_needed(game, haul)
    if not have:
        return _("Nobody at the top has a rope.")
    if have < need - EPSILON:
        return _("It takes {need} of rope, and there is {have}.", need=game.show(need), have=game.show(have))
    if too_heavy(game, haul):
        return f"{_('Too heavy.')} {weights_told(game, haul)}"
    return ""


def save_for(game: Game, haul: Haul) -> Save | None:
    """The strongest hauler's, if the load is a strain. One that was passed covers the rounds that follow."""
    team = team_of(game, haul)
    if not team or _manage(game, haul, team) >= haul.pounds - EPSILON:
        return None
    strongest = max(team, key=lambda token: _strength(game, token))
    passed = any(one.id == conditions.SLUNG and one.source == strongest for one in game.conditions(haul.load))
    return None if passed else Save(strongest, "str", N_("Holding the load"))


def chance_of(game: Game, haul: Haul) -> Fraction:
    """That the load is not dropped."""
    save = save_for(game, haul)
    return chance_to_save(game, save) if save else Fraction(1)


def _feet_between(game: Game, haul: Haul, one: float, other: float) -> float:
    return abs(ropes.feet_down(game, haul.shaft.course, one) - ropes.feet_down(game, haul.shaft.course, other))


def _speed(game: Game, haul: Haul) -> float:
    return game.pack.hauling.up_feet if goes_up(game, haul) else game.pack.hauling.down_feet


def rounds_for(game: Game, haul: Haul) -> int:
    feet = _feet_between(game, haul, game.at(haul.load).elevation, haul.to.elevation)
    tying = 0 if in_rounds(game, haul) else game.pack.hauling.rigging
    return max(1, ceil(feet / _speed(game, haul) + tying - EPSILON))


def _this_round(game: Game, haul: Haul) -> Spot:
    """Where a round's hauling leaves the load. It rests on any ledge that it comes to."""
    here, shaft = game.at(haul.load), haul.shaft
    low, high = sorted((here.elevation, haul.to.elevation))
    ledges = [one.spot for one in shafts.landings_for(game, shaft, haul.load)]
    stops = [haul.to, *[spot for spot in ledges if low + SLACK < spot.elevation < high - SLACK]]
    stop = min(stops, key=lambda spot: abs(spot.elevation - here.elevation))
    feet = _speed(game, haul) * min(turns.share_left(game, token) for token in team_of(game, haul))
    whole = _feet_between(game, haul, here.elevation, stop.elevation)
    if feet >= whole - EPSILON:
        return stop
    return at_height(game, here, here.elevation + (stop.elevation - here.elevation) * feet / whole)


def _sling(game: Game, haul: Haul, elevation: float, held_by: str = "") -> None:
    """Leave the load hanging on the rope."""
    load, lenders = haul.load, _lenders(game, haul.shaft, haul.standing_by, haul.load)
    course = shafts.course_for(game, haul.shaft, load, elevation, up=goes_up(game, haul))
    trip = trips.taken_hold(game, load, Trip(course, order=trips.next_order(game, 0), done=done_at(course, elevation)))
    game.move(load, at_height(game, course.path[0], elevation), "displace")
    game.set_trip(load, trip)
    conditions.give(game, load, conditions.SLUNG, source=held_by)
    tied = [replace(one, team=lenders) if one.id == conditions.SLUNG else one for one in game.conditions(load)]
    game.set_conditions(load, tied)


def _stands_by(game: Game, load: str, top: Spot, token: str) -> bool:
    return level_with(game.at(token).elevation, top.elevation) and shafts.in_reach(game, load, top, token)


def _tie_off(game: Game, load: str, trip: Trip, moved: set[str]) -> None:
    course, lenders = trip.course, [token for token in hangs_from(game, load) if token != load]
    top, depth = ropes.ends_of(course)[0], ropes.feet_down(game, course, face_on(trip).bottom)
    gone = [token for token in lenders if token in moved and not _stands_by(game, load, top, token)]
    if gone and (feet := depth - ropes.hanging_feet(game, course)) > EPSILON:
        first, *others = dict.fromkeys([*lenders, load])
        coils = rigging.coils_for(game, first, others, feet, in_use=True)
        if leaver := next((coil.token for coil in coils if coil.token in gone), ""):
            game.title = game.title or _("Hauling")
            rigging.tie(game, leaver, course, coils, depth)


def tie_off_loads(game: Game) -> None:
    """A rope that holds a load stays at the top, as a fixed one, when its owner goes."""
    moved = {move.token for move in game.action.moves} | {move.token for move in game.moves}
    for load, trip in game.trips().items():
        if conditions.is_slung(game, load):
            _tie_off(game, load, trip, moved)


def _set_down(game: Game, load: str, spot: Spot) -> None:
    if game.trip(load):
        trips.leave(game, load)
    belays.end(game, load)
    game.move(load, spot, "displace")
    step_aside(game, load, spot)
    if game.character(load).creature:
        settle(game, load)


def _drop(game: Game, haul: Haul, elevation: float) -> None:
    """A thing has no hit points to lose, so what the fall does to it is for the GM to say."""
    _sling(game, haul, elevation)
    if game.character(haul.load).creature:
        coming_off.come_off(game, haul.load)
        return
    fall = coming_off.fall_from(game, haul.load, trips.own_trip(game, haul.load), game.at(haul.load))
    _set_down(game, haul.load, fall.to)
    game.say(haul.load, _("Falls **{distance}**.", distance=game.show(fall.height * game.unit_feet)), "bad")


def _tell(game: Game, haul: Haul, lead: str, to: float) -> None:
    name, up = load_name(game, haul.load), goes_up(game, haul)
    distance = game.show(_feet_between(game, haul, game.at(haul.load).elevation, to))
    if in_rounds(game, haul):
        told = N_("Hauls {name} up **{distance}**.") if up else N_("Lowers {name} **{distance}**.")
    else:
        told = N_("Hauls {name} up **{distance}** in {time}.") if up else N_("Lowers {name} **{distance}** in {time}.")
    time, team = show_seconds(rounds_for(game, haul) * game.round_seconds), team_of(game, haul)
    working = _("Haulers: {names}.", names=listed([game.name(token) for token in team])) if len(team) > 1 else ""
    working += "" if any(game.token(token).npc for token in team) else f" {weights_told(game, haul)}"
    game.say(lead, _(told, name=name, distance=distance, time=time), "good", working.strip())


def _free_to_go(game: Game, load: str) -> None:
    if conditions.is_stuck(game, load):
        conditions.give(game, load, conditions.SLUNG)
        stuck.free(game, load)
    game.set_carrier(load, "")
    game.set_left_aloft(load, False)
    if game.trip(load) and not trips.under_way(game, load):
        trips.leave(game, load)


def do(game: Game, haul: Haul) -> None:
    """Move the load all the way or, in combat, a round's worth. What the GM has overruled needs no save."""
    load, team, start = haul.load, team_of(game, haul), game.at(haul.load).elevation
    save = None if refusal(game, haul) else save_for(game, haul)
    to = _this_round(game, haul) if in_rounds(game, haul) else haul.to
    rounds = rounds_for(game, haul)
    held_by = next((one.source for one in game.conditions(load) if one.id == conditions.SLUNG), "")
    _free_to_go(game, load)
    saved = make_save(game, save) if save else None
    dropped = bool(saved and not saved.passed)
    if save and saved:
        name, held_by = load_name(game, load), save.token
        told = _("Takes the strain.") if saved.passed else _("Cannot hold {name}, and the rope runs out.", name=name)
        game.say(save.token, told, "good" if saved.passed else "bad", saved.working)
    if not dropped:
        _tell(game, haul, team[0] if team else load, to.elevation)
    clock.spend_rounds(game, load, rounds / 2 if dropped else rounds, f"haul:{load}")
    game.results.append(Result(load, "haul", {"success": not dropped, "pounds": haul.pounds, "haulers": team}))
    grounds = [haul.to, *[one.spot for one in shafts.landings_for(game, haul.shaft, load)]]
    if dropped:
        _drop(game, haul, (start + to.elevation) / 2)
    elif to in grounds:
        _set_down(game, load, to)
    else:
        _sling(game, haul, to.elevation, held_by)
    for token in team:
        turns.spend(game, token)
