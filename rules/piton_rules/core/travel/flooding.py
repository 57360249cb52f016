"""Breath in a flooded passage.

Under water a token has one of three conditions: holding its breath, then out of breath, then drowning. The first two
have countdowns, which rounds and the world's clock run down. Time that passes at once comes off by `take_time`.
"""

from math import ceil, floor
from typing import NamedTuple

from piton_rules.core.action import clock, conditions
from piton_rules.core.action.game import NO_CLIMBER, Game
from piton_rules.core.climber import flames
from piton_rules.core.travel import carrying, trips
from piton_rules.core.world.ground import passages_at
from piton_rules.model.place import Region, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Condition, Course, Trip
from piton_rules.text.lengths import EPSILON, show_seconds
from piton_rules.text.messages import _, stressed

HOLDING, OUT_OF_BREATH, DROWNING = STAGES = ("holding-breath", "out-of-breath", "drowning")


class Air(NamedTuple):
    """How long somebody has, in seconds."""

    breath: float
    """Until it runs out. It is negative once it has."""
    grace: float
    """From then until they pass out."""

    def runs_out_in(self, seconds: float) -> bool:
        return seconds > self.breath + EPSILON

    def passes_out_in(self, seconds: float) -> bool:
        return seconds > self.breath + self.grace + EPSILON


def _holds_water(game: Game, route: str) -> bool:
    passage = game.situation.regions.get(route, Region()).passage
    return bool(passage and passage.flooded)


def is_flooded(game: Game, course: Course) -> bool:
    return course.kind == "cave" and _holds_water(game, course.route)


def waters_at(game: Game, spot: Spot) -> list[str]:
    """The flooded passages that a spot is in."""
    return [route for route in passages_at(game, spot) if _holds_water(game, route)]


def _swimmer(game: Game, token: str) -> str:
    """Whose trip takes a token through the water: its carrier's, or its own."""
    carrier = game.climber(token).carrier
    return carrier if carrier in game.situation.tokens else token


def passengers(game: Game, token: str) -> list[str]:
    """Those whom a token carries, and who have a breath to hold."""
    sheets = {load: game.character(load) for load in carrying.loads_of(game, token)}
    return [load for load, sheet in sheets.items() if sheet.creature and "dead" not in sheet.postures.values()]


def _stage(game: Game, token: str) -> Condition | None:
    return next((one for one in game.conditions(token) if one.id in STAGES), None)


def full_air(game: Game, token: str) -> Air:
    trip, character = game.trip(token), game.character(token)
    rule = (game.rules(trip) if trip else game.rules_for(None)).breath(game.pack)
    score = character.scores["con"]
    bonus = character.bonuses.get("con", (score - 10) // 2)
    breath = max(rule.least, rule.rounds + rule.per_point * score + rule.per_bonus * bonus)
    grace = max(rule.grace, rule.grace_per_bonus * bonus)
    return Air(floor(breath) * game.round_seconds, floor(grace) * game.round_seconds)


def air_of(game: Game, token: str) -> Air:
    """What a token has left."""
    full, stage = full_air(game, token), _stage(game, token)
    if stage is None:
        return full
    left = max(0, conditions.seconds_left(game, stage.timer)) if stage.timer else 0
    return full._replace(breath=left if stage.id == HOLDING else left - full.grace)


def seconds_needed(game: Game, token: str, trip: Trip) -> float:
    """What the rest of the way takes at the trip's pace, if nothing goes wrong. Combat counts whole rounds."""
    rules = game.rules(trip)
    rounds = (trip.course.feet - trip.done) / rules.feet_a_round(game, token, trip)
    return (ceil(rounds - EPSILON) if rules.whole_rounds or game.fighting(token) else rounds) * game.round_seconds


def _set_stage(game: Game, token: str, name: str, seconds: float | None = None) -> None:
    conditions.end(game, token, lambda one, _rule: one.id in STAGES)
    conditions.give(game, token, name, seconds)


def _pass_out(game: Game, token: str) -> None:
    _set_stage(game, token, DROWNING)
    conditions.give(game, token, "unconscious")
    if trip := trips.under_way(game, token):
        game.set_trip(token, replace(trip, stage="paused"))
    game.say(token, stressed(_("**Passes out under water.** Somebody must get them to air.")), "bad")


def _use_air(game: Game, token: str, seconds: float) -> None:
    air, stage = air_of(game, token), _stage(game, token)
    if stage and stage.id == DROWNING:
        return
    if air.passes_out_in(seconds):
        _pass_out(game, token)
    elif air.runs_out_in(seconds):
        _set_stage(game, token, OUT_OF_BREATH, max(0, air.breath + air.grace - seconds))
    else:
        _set_stage(game, token, HOLDING, max(0, air.breath - seconds))


def take_time(game: Game, token: str, seconds: float, to: float | None = None) -> bool:
    """Spend time on a trip outside combat, going on `to` some feet along it. It is false if the token passes out,
    which leaves it as far as it got."""
    trip, stage = trips.own_trip(game, token), _stage(game, token)
    if game.fighting(token) or trip.gills or not is_flooded(game, trip.course) or (stage and stage.id == DROWNING):
        clock.spend(game, token, seconds)
        return True
    air = air_of(game, token)
    passes_out = air.passes_out_in(seconds)
    lasts = max(0, air.breath + air.grace) if passes_out else seconds
    clock.spend(game, token, lasts)
    if passes_out:
        trips.move_along(game, token, trip.done if to is None else trip.done + (to - trip.done) * lasts / seconds)
        _pass_out(game, token)
    else:
        _use_air(game, token, seconds)
    for load in passengers(game, token):
        _use_air(game, load, lasts)
    return not passes_out


def _is_under(game: Game, token: str) -> bool:
    """Whoever waits at the mouth of a passage has their head where they came from."""
    trip = game.trip(token)
    if trip is None:
        return bool(waters_at(game, game.at(token)))
    if trip.gills:
        return False
    return is_flooded(game, trip.course) if trips.under_way(game, token) else bool(waters_at(game, trip.course.back))


def _after_countdown(game: Game, token: str, stage: Condition) -> None:
    """One countdown has run out. The next stage loses whatever time has gone by since."""
    air, before = full_air(game, token), game.state.climbers.get(token, NO_CLIMBER).conditions
    over = min([0, *[conditions.seconds_left(game, one.timer) for one in before if one.timer and one.id == HOLDING]])
    if stage.id == OUT_OF_BREATH and air.grace + over > 0:
        _set_stage(game, token, OUT_OF_BREATH, air.grace + over)
        game.add(token, _("Passes out in {time}.", time=show_seconds(air.grace + over)))
    elif (token, "unconscious") not in game.applied:
        _pass_out(game, token)


def _follow(game: Game, token: str) -> None:
    swimmer = _swimmer(game, token)
    trip, stage = trips.under_way(game, swimmer), _stage(game, token)
    was, last = game.state.climbers.get(token, NO_CLIMBER), game.state.climbers.get(swimmer, NO_CLIMBER).trip
    inside = trip is not None and is_flooded(game, trip.course)
    crossed = [ended for one, ended in game.finished if one == swimmer and is_flooded(game, ended.course)]
    if crossed or (inside and not (last and last.under_way)):
        flames.put_out(game, token)
    if not (stage or inside or crossed):
        return
    breathless = swimmer != token and token not in passengers(game, swimmer)
    if breathless or not _is_under(game, swimmer) or any(ended.gills for ended in crossed):
        conditions.end(game, token, lambda one, _rule: one.id in STAGES)
        if stage and stage.id != HOLDING:
            game.title = game.title or _("Breath")
            game.say(token, _("Reaches air.") if stage.id == DROWNING else _("Comes up gasping."), "note")
        return
    if stage is None:
        _set_stage(game, token, HOLDING, full_air(game, token).breath)
    elif not stage.timer and (token, stage.id) in game.applied:
        _after_countdown(game, token, stage)
    now = _stage(game, token)
    if now and now.timer and not any(one.id in STAGES for one in was.conditions):
        game.say(token, _("Is under water. {state}.", state=conditions.describe(game, now)), "note")


def follow(game: Game) -> None:
    """Start, carry on or end the breath of everybody in the water, and put out the flames of those who went in."""
    for token in dict.fromkeys([*game.state.climbers, *game.changes.climbers]):
        if token in game.situation.tokens:
            _follow(game, token)
