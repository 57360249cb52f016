"""Reading a surface. Each climber gets one try at each, and a success aids their next roll on it."""

from collections.abc import Iterable
from fractions import Fraction

from piton_rules.core.action import conditions
from piton_rules.core.action.game import Game
from piton_rules.core.action.gists import Gist
from piton_rules.core.action.terrain import angle_for
from piton_rules.core.climber.saves import Save, chance_to_save
from piton_rules.core.climber.standing_modifiers import readable
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.core.world.courses import face_on
from piton_rules.model.pack import ConditionRule
from piton_rules.model.place import Face
from piton_rules.model.record import replace
from piton_rules.model.state import Condition, Course, Trip
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, listed, mid_sentence

STUDIED = "studied"


def is_aid(condition: Condition, _rule: ConditionRule) -> bool:
    return condition.id == STUDIED


def has_aid(game: Game, token: str) -> bool:
    return any(one.id == STUDIED for one in game.conditions(token))


def has_tried(game: Game, token: str, route: str) -> bool:
    return token in game.route(route).read_by


def save_of(token: str) -> Save:
    """What is rolled under rules with no check of their own for it."""
    return Save(token, "wis", N_("Reading"))


def underside(game: Game, face: Face) -> str:
    """What a face is called, if it leans out over the climber."""
    try:
        terrain = game.pack.climb.terrains.get(angle_for(game.pack, face.angle))
    except BadInputError:
        return ""
    return mid_sentence(terrain.label) if terrain and terrain.underside else ""


def is_tricky(game: Game, face: Face | None) -> bool:
    """Whether that save has anything to find."""
    return bool(face and (face.modifiers.strip() or underside(game, face)))


def chance_by_save(game: Game, token: str, trip: Trip) -> Fraction:
    return chance_to_save(game, save_of(token)) if is_tricky(game, trip.course.face) else Fraction(0)


def _dangers(game: Game, course: Course, known: Iterable[str]) -> str:
    face = face_on(Trip(course))
    standing = parse_modifiers(game.pack, "climb", readable(game.pack, "climb", face.modifiers))
    found = [*known, *[mid_sentence(one.label) for one in standing if one.value < 0]]
    if (feet := (face.top - face.bottom) * game.unit_feet) >= game.pack.falling.least:
        found.append(_("a fall of up to {distance}", distance=game.show(feet)))
    if course.extra:
        found.append(_("{dice} more damage at the bottom", dice=course.extra))
    dangers = listed(dict.fromkeys(filter(None, found)))
    return _("Dangers: {dangers}.", dangers=dangers) if dangers else _("It holds no dangers.")


def conclude(game: Game, token: str, course: Course, seen: bool, working: str, dangers: Iterable[str]) -> None:
    """Tell how a reading went. `dangers` are those that only the rule set knows of."""
    route = game.route(course.route)
    game.set_route(course.route, replace(route, read_by=(*route.read_by, token)))
    game.prompts.append(token)
    if not seen:
        game.say(
            token, _("Reads the surface, and learns nothing."), "plain", working, gist=Gist(short=_("Learns nothing."))
        )
        return
    conditions.give(game, token, STUDIED)
    told = _("Reads the surface, and sees what will hold: the next roll is aided.")
    game.say(
        token, f"{told} {_dangers(game, course, dangers)}", "good", working, gist=Gist(short=_("Sees what will hold."))
    )


def end_if_elsewhere(game: Game, token: str, courses: list[Course]) -> None:
    """What was learnt of one surface is no help on another."""
    if courses and not any(has_tried(game, token, course.route) for course in courses):
        conditions.end(game, token, is_aid)


def forget(game: Game, token: str) -> None:
    """A token was deleted."""
    for key in game.state.routes:
        if token in (route := game.route(key)).read_by:
            game.set_route(key, replace(route, read_by=tuple([one for one in route.read_by if one != token])))
