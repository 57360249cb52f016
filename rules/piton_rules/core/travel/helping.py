"""Who is in a position to help whom. Help lasts only as long as that."""

from contextlib import suppress

from piton_rules.core.action import conditions
from piton_rules.core.action.game import Game
from piton_rules.core.climber import reading
from piton_rules.core.rope.circumstances import is_help
from piton_rules.core.travel import gate
from piton_rules.core.world.courses import STRIP
from piton_rules.core.world.ground import beside, gap, level_with, spans
from piton_rules.core.world.nearby_climbs import climbs_near
from piton_rules.model.state import Condition, Course
from piton_rules.text.errors import BadInputError, UnknownUnitsError
from piton_rules.text.messages import _


def courses_at_hand(game: Game, token: str) -> list[Course]:
    """The course that a token is on, or else the climbs beside it. Those are known only where the action found it."""
    if trip := game.trip(token):
        return [trip.course]
    return list(climbs_near(game, token).values()) if game.at(token) is game.token(token).at else []


def can_help(game: Game, token: str, other: str) -> bool:
    """Help comes from beside somebody, or from anywhere on their route, its ends included."""
    theirs, courses, here = game.trip(other), courses_at_hand(game, token), game.at(token)
    if theirs and any(course.route == theirs.course.route for course in courses):
        return True
    ends = (theirs.course.back, theirs.course.end) if theirs else ()
    if any(level_with(end.elevation, here.elevation) and beside(game, other, end, token) for end in ends):
        return True
    faces = [course for course in courses if course.face and spans(course.face, game.at(other).elevation)]
    if any(beside(game, token, course.path[end], other) for course in faces for end in (0, -1)):
        return True
    return beside(game, token, here, other) and (level_with(here.elevation, game.at(other).elevation) or bool(courses))


def _still_given(game: Game, token: str, given: Condition) -> bool:
    helper = given.source
    if helper not in game.situation.tokens or conditions.pinned(game, helper):
        return False
    concerned = {token, helper} & {*game.action.tokens, *game.changes.climbers}
    if concerned and gate.senseless(game.character(helper)):
        return False
    if game.at(helper) is not game.token(helper).at and gap(game, helper, game.at(helper), token) <= STRIP + 1:
        return True  # It may have come to the other end of a climb, which the next action's facts will show.
    try:
        return given.from_afar or can_help(game, helper, token)
    except (BadInputError, UnknownUnitsError):  # A climb that cannot be measured is no sign that the helper has left.
        return True


def end_lapsed_help(game: Game) -> None:
    """End the help of anybody who has left, gone or been put out of action, and that of a surface left behind."""
    for token in [token for token in game.state.climbers if token in game.situation.tokens]:
        given = [one for one in game.conditions(token) if one.source and is_help(one, conditions.rule_of(game, one))]
        if lapsed := [one for one in given if not _still_given(game, token, one)]:
            game.set_conditions(token, [one for one in game.conditions(token) if one not in lapsed])
            game.skip(token, _("is no longer helped."))
        if token in game.action.tokens and reading.has_aid(game, token):
            with suppress(BadInputError, UnknownUnitsError):
                reading.end_if_elsewhere(game, token, courses_at_hand(game, token))
