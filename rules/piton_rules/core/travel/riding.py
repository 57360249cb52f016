"""A creature that is being climbed carries its climbers, and they fall when it does."""

from piton_rules.core.action.game import Game, same_place
from piton_rules.core.climber.saves import Save, make_save
from piton_rules.core.falling import falls, landing_on
from piton_rules.core.falling.fall_damage import would_hurt
from piton_rules.core.travel import coming_off, holding_on, trips
from piton_rules.core.world.courses import face_on, spot_at
from piton_rules.core.world.floors import ground_at
from piton_rules.core.world.ground import SLACK, gap, level_with
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.text.messages import N_, _


def mount_of(game: Game, token: str) -> str:
    """The creature that a token is climbing."""
    trip = trips.under_way(game, token)
    return trip.course.route if trip and trip.anchor else ""


def climbers_on(game: Game, creature: str) -> list[str]:
    return [token for token in game.trips() if mount_of(game, token) == creature]


def shed(game: Game, creature: str) -> None:
    """Everybody falls off a creature that has gone."""
    for token in climbers_on(game, creature):
        game.say(token, _("Loses hold, as the creature has gone."), "bad")
        holding_on.lose_hold(game, token)


def _catches(game: Game, token: str) -> bool:
    """Make the save that shortens a fall from a creature, if there is any damage for it to spare."""
    fall = coming_off.fall_from(game, token, trips.own_trip(game, token), game.at(token))
    if holding_on.takes_wing(game, token) or not would_hurt(game, fall):
        return False
    saved = make_save(game, Save(token, "dex", N_("Riding it down")))
    told = _("Rides it part of the way down.") if saved.passed else _("Is thrown clear.")
    game.add(token, told, saved.working, "plain" if saved.passed else "bad")
    return saved.passed


def go_down(game: Game, creature: str, told: str) -> None:
    """Everybody comes off a creature that is down, each with a catch."""
    climbers = [token for token in climbers_on(game, creature) if not falls.awaited(game, token)]
    game.need(climbers)
    for token in climbers:
        game.say(token, told, "bad")
        holding_on.lose_hold(game, token, caught=_catches(game, token))


def move_about(game: Game, token: str) -> bool:
    """Let a climber's hold follow their token to another part of the creature, at the same height, if it is on one."""
    trip, here = trips.own_trip(game, token), game.at(token)
    course = trip.course
    level = level_with(here.elevation, spot_at(game, trip, trip.done).elevation)
    if not level or gap(game, token, here, course.route) > landing_on.OVERLAP:
        return False
    hold, top = Spot(here.x, here.y, here.elevation, here.level, "climb"), face_on(trip).top
    back, end = (
        replace(hold, elevation=top) if level_with(one.elevation, top) else one for one in (course.back, course.end)
    )
    game.set_trip(token, replace(trip, course=replace(course, back=back, path=(hold,), end=end)))
    return True


def follow(game: Game) -> None:
    """Bring every climber of a creature along to where it now is."""
    for token, trip in game.trips().items():
        creature, anchor = trip.course.route, trip.anchor
        if anchor is None or not game.trip(token):
            continue
        there = game.at(creature) if creature in game.situation.tokens else None
        if there and same_place(anchor, there) and not _fell(game, creature):
            continue
        if not trips.under_way(game, token):
            trips.lapse(game, token, _("was left behind before it had a hold."))
        elif there:
            _carry(game, token, trip, anchor, there)
        elif token in game.action.tokens:
            shed(game, creature)


def _fell(game: Game, creature: str) -> bool:
    return any(fall.token == creature for fall in game.landed)


def _carry(game: Game, token: str, trip: Trip, was: Spot, now: Spot) -> None:
    course, face, rise = trip.course, face_on(trip), now.elevation - was.elevation
    hold = spot_at(game, trip, trip.done)
    fell = _fell(game, course.route)

    def shifted(spot: Spot, lift: float = rise) -> Spot:
        level = now.level if now.level != was.level else spot.level
        return Spot(spot.x + now.x - was.x, spot.y + now.y - was.y, round(spot.elevation + lift, 6), level, "climb")

    face = replace(face, bottom=_floor(game, course.route, face.bottom, was, now), top=face.top + rise)
    path = tuple([shifted(spot) for spot in course.path])
    course = replace(course, back=shifted(course.back), path=path, end=shifted(course.end), face=face)
    game.set_trip(token, replace(trip, course=course).anchored(now))
    game.move(token, shifted(hold, 0 if fell else rise), "displace")
    if fell:
        game.say(token, _("Goes down with the creature."), "bad")
        coming_off.come_off(game, token)
    coming_off.ask_afresh(game, token)


def _floor(game: Game, creature: str, before: float, was: Spot, now: Spot) -> float:
    """Where a fall from a creature ends once it has moved: at its feet, unless it is on a wall or in the air."""
    own, ground = trips.under_way(game, creature), ground_at(game, creature, now)
    if own and own.on_face:
        return face_on(own).bottom
    if ground.route and ground.sure and ground.elevation <= now.elevation + SLACK:
        return ground.elevation
    aloft = (now.elevation > was.elevation and _flies(game, creature, now)) or not level_with(before, was.elevation)
    return min(before, now.elevation) if aloft else now.elevation


def _flies(game: Game, creature: str, spot: Spot) -> bool:
    character = game.character(creature)
    return spot.action == "fly" or character.fly or character.hover or "flying" in character.postures.values()
