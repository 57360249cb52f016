"""Reading a surface by a WIS save, under rules with no check of their own for it.

It is offered only where there is something to learn: on an underside, or a surface that the GM has given modifiers.
"""

from piton_rules.core import gate, reading
from piton_rules.core.chances import chance
from piton_rules.core.courses import title_of
from piton_rules.core.game import Game
from piton_rules.core.helping import courses_at_hand
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.saves import Save, chance_to_save, make_save
from piton_rules.core.terrain import angle_for
from piton_rules.model.forms import Button
from piton_rules.model.place import Face
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, mid_sentence


def _save(token: str) -> Save:
    return Save(token, "wis", N_("Reading"))


def _underside(game: Game, face: Face) -> str:
    """What a face is called, if it leans out over the climber."""
    try:
        terrain = game.pack.climb.terrains.get(angle_for(game.pack, face.angle))
    except BadInputError:
        return ""
    return mid_sentence(terrain.label) if terrain and terrain.underside else ""


def buttons(game: Game, token: str) -> list[Button]:
    trip = game.trip(token)
    courses = courses_at_hand(game, token)
    for course in courses:
        face = course.face
        if not face or not (face.modifiers.strip() or _underside(game, face)):
            continue
        rules = game.rules(trip) if trip else game.rules_for(face)
        if not (rules.own_reading or reading.has_tried(game, token, course.route) or gate.cannot_act(game, token)):
            several = len(courses) > 1 and course.name
            label = _("Read {name}", name=course.name) if several else _("Read the surface")
            odds = (chance("read", _("to pass"), chance_to_save(game, _save(token)), "good"),)
            return [Button(label, "read", course.route, _("One try. A success aids the next roll"), odds)]
    return []


def _read(game: Game, token: str) -> None:
    course = next(course for course in courses_at_hand(game, token) if course.route == game.action.option)
    game.title = title_of(course)
    saved = make_save(game, _save(token))
    reading.conclude(game, token, course, saved.passed, saved.working, [_underside(game, course.face or Face())])


ACTIONS: dict[str, TokenAction] = {"read": _read}
