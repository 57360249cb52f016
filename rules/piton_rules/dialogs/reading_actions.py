"""Reading a surface by a WIS save, under rules with no check of their own for it.

It is offered only where there is something to learn: on an underside, or a surface that the GM has given modifiers.
"""

from piton_rules.core.action.game import Game
from piton_rules.core.climber import reading
from piton_rules.core.climber.saves import chance_to_save, make_save
from piton_rules.core.rolls.chances import chance
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.travel import gate
from piton_rules.core.travel.helping import courses_at_hand
from piton_rules.core.world.courses import title_of
from piton_rules.model.forms import Button
from piton_rules.model.place import Face
from piton_rules.text.messages import _


def buttons(game: Game, token: str) -> list[Button]:
    trip = game.trip(token)
    courses = courses_at_hand(game, token)
    for course in courses:
        face = course.face
        if not reading.is_tricky(game, face):
            continue
        rules = game.rules(trip) if trip else game.rules_for(face)
        if not (rules.own_reading or reading.has_tried(game, token, course.route) or gate.cannot_act(game, token)):
            several = len(courses) > 1 and course.name
            label = _("Read {name}", name=course.name) if several else _("Read the surface")
            odds = (chance("read", _("to pass"), chance_to_save(game, reading.save_of(token)), "good"),)
            return [Button(label, "read", course.route, _("One try. A success aids the next roll"), odds)]
    return []


def _read(game: Game, token: str) -> None:
    course = next(course for course in courses_at_hand(game, token) if course.route == game.action.option)
    game.title = title_of(course)
    saved = make_save(game, reading.save_of(token))
    reading.conclude(game, token, course, saved.passed, saved.working, [reading.underside(game, course.face or Face())])


ACTIONS: dict[str, TokenAction] = {"read": _read}
