"""Climbing a creature: it is the surface, it carries its climbers, and they fall when it does."""

from dataclasses import replace

from piton_rules.core import trips
from piton_rules.core.courses import aimed, face_on, spot_at
from piton_rules.core.form import Form
from piton_rules.core.game import Game, same_place
from piton_rules.core.ground import beside, level_with, spans
from piton_rules.model.forms import Line
from piton_rules.model.place import Face, Spot
from piton_rules.model.state import Course, Trip
from piton_rules.progress import surface_form
from piton_rules.progress.next_check import state_of
from piton_rules.progress.surface import as_ruled
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet


def _height(game: Game, creature: str) -> float:
    """As remembered, or else as tall as its token is wide, in the scene's units."""
    known, token, scene = game.route(creature).face, game.token(creature), game.situation.scene
    return known.top if known else max(token.width, token.height) / scene.grid_size * scene.grid_distance


def _in_reach(game: Game, token: str, creature: str) -> bool:
    here, feet = game.at(token), game.at(creature).elevation
    span = Face(bottom=feet, top=feet + _height(game, creature))
    return beside(game, token, here, creature) and spans(span, here.elevation)


def within_reach(game: Game, form: Form, tokens: list[str]) -> list[str]:
    """The targeted creatures that could be climbed. An approval comes with no targets, so the form counts too."""
    found = []
    for other in dict.fromkeys((*game.situation.targets, str(form.values.get("route", "")))):
        theirs = game.situation.tokens.get(other)
        if not theirs or other in tokens or (theirs.hidden and not game.action.gm) or mount_of(game, other):
            continue
        if any(_in_reach(game, token, other) for token in tokens):
            found.append(other)
        elif is_larger(game, other, tokens[0]):
            form.lines.append(Line(f"{theirs.name} is out of reach. Move next to it to climb it.", tone="note"))
    return found


def is_larger(game: Game, creature: str, token: str) -> bool:
    return game.token(creature).width > game.token(token).width


def courses_up(game: Game, form: Form, tokens: list[str], creature: str) -> dict[str, Course]:
    """The climb up a creature, as the form describes it. Its face is remembered as if it stood at elevation 0."""
    known, scale, there = game.route(creature).face, game.unit_feet, game.at(creature)
    typed = form.text("height", "Height", f"{_height(game, creature):.6g}", game.situation.scene.units)
    height = round(parse_feet(typed, "Height", scale) / scale, 6)
    usual = known or Face(traits="motion" * ("motion" in game.pack.progress.traits), opposed=True)
    face, words = surface_form.describe(game, form, replace(usual, top=height))
    if not known or face != as_ruled(game.pack.progress, known):
        form.approvals.append(f"{game.name(creature)}, {game.show(height * scale)} tall, {words}")
    face = replace(face, bottom=there.elevation, top=there.elevation + height)
    courses = {}
    for token in tokens:
        here, mine, theirs = game.at(token), game.token(token), game.token(creature)
        if beside(game, token, here, creature) and spans(face, here.elevation) and here.elevation < face.top:
            # The climber takes the nearest spot that is wholly on the creature.
            x = max(there.x, min(here.x, there.x + theirs.width - mine.width))
            y = max(there.y, min(here.y, there.y + theirs.height - mine.height))
            hold = Spot(x, y, here.elevation, here.level, "climb")
            courses[token] = aimed(
                game, Course("climb", creature, game.name(creature), here, (hold,), hold, 0), face, "up"
            )
    if not courses:
        raise BadInputError("Height", "must be above where the climber is")
    return courses


def remember(game: Game, course: Course) -> None:
    if course.face:
        face = replace(course.face, bottom=0, top=round(course.face.top - game.at(course.route).elevation, 6))
        game.set_route(course.route, replace(game.route(course.route), face=face))


def mount_of(game: Game, token: str) -> str:
    """The creature that a token is climbing."""
    trip = trips.under_way(game, token)
    return trip.course.route if trip and state_of(trip).anchor else ""


def shed(game: Game, creature: str, why: str) -> None:
    """Everybody on a creature falls."""
    for token in game.trips():
        if mount_of(game, token) == creature:
            game.say(token, f"Loses hold, as the creature {why}.", "bad")
            trips.come_off(game, token)


def follow(game: Game) -> None:
    """Bring every climber of a creature along to where it now is."""
    for token, trip in game.trips().items():
        creature, anchor = trip.course.route, state_of(trip).anchor
        if anchor is None or not game.trip(token):
            continue
        there = game.at(creature) if creature in game.situation.tokens else None
        if there and same_place(anchor, there):
            continue
        if not trips.under_way(game, token):
            trips.lapse(game, token, "was left behind before it had a hold.")
        elif there:
            _carry(game, token, trip, anchor, there)
        elif token in game.action.tokens:
            shed(game, creature, "has gone")


def _carry(game: Game, token: str, trip: Trip, was: Spot, now: Spot) -> None:
    course, face, rise = trip.course, face_on(trip), now.elevation - was.elevation
    hold = spot_at(game, trip, trip.done)
    fell = any(result.token == course.route and result.kind == "fall" for result in game.results)

    def shifted(spot: Spot, lift: float = rise) -> Spot:
        level = now.level if now.level != was.level else spot.level
        return Spot(spot.x + now.x - was.x, spot.y + now.y - was.y, round(spot.elevation + lift, 6), level, "climb")

    # The face's bottom is where a fall ends, so it stays on the floor when the creature takes to the air.
    aloft = (rise > 0 and _flies(game, course.route, now)) or not level_with(face.bottom, was.elevation)
    face = replace(face, bottom=min(face.bottom, now.elevation) if aloft else now.elevation, top=face.top + rise)
    path = tuple([shifted(spot) for spot in course.path])
    course = replace(course, back=shifted(course.back), path=path, end=shifted(course.end), face=face)
    game.set_trip(token, replace(trip, course=course, progress=replace(state_of(trip), anchor=now)))
    game.move(token, shifted(hold, 0 if fell else rise), "displace")
    if fell:
        game.say(token, "Goes down with the creature.", "bad")
        trips.come_off(game, token)


def _flies(game: Game, creature: str, spot: Spot) -> bool:
    character = game.character(creature)
    return spot.action == "fly" or character.fly or character.hover or "flying" in character.postures.values()
