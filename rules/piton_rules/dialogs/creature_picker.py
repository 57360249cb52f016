"""The part of the Climb dialog that offers a targeted creature as the thing to climb."""

from piton_rules.core.action import claims
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.travel.riding import mount_of
from piton_rules.core.world import secrets
from piton_rules.core.world.courses import aimed
from piton_rules.core.world.ground import beside, spans
from piton_rules.model.forms import Line
from piton_rules.model.place import Face, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import for_a_box, parse_feet
from piton_rules.text.messages import N_, _, listed


def _height(game: Game, creature: str) -> float:
    """As remembered, or else as tall as its token is wide, in the scene's units."""
    known, token, scene = game.route(creature).face, game.token(creature), game.situation.scene
    across = max if scene.grid == "square" else min  # A hex is longer one way than the grid's size.
    return known.top if known else across(token.width, token.height) / scene.grid_size * scene.grid_distance


def _in_reach(game: Game, token: str, creature: str) -> bool:
    here, feet = game.at(token), game.at(creature).elevation
    span = Face(bottom=feet, top=feet + _height(game, creature))
    return beside(game, token, here, creature) and spans(span, here.elevation)


def within_reach(game: Game, form: Form, tokens: list[str], *, hint: bool) -> list[str]:
    """The targeted creatures that could be climbed. An approval comes with no targets, so the form counts too.

    With `hint`, the form says how to get at a larger one that is too far off.
    """
    found = []
    for other in dict.fromkeys((*game.situation.targets, str(form.values.get("route", "")))):
        theirs = game.situation.tokens.get(other)
        if not theirs or other in tokens or not secrets.may_offer(game, other) or mount_of(game, other):
            continue
        if any(_in_reach(game, token, other) for token in tokens):
            found.append(other)
        elif hint and is_larger(game, other, tokens[0]):
            text = _("To climb {name}, move next to it first.", name=secrets.offered_name(game, other))
            form.lines.append(Line(text, tone="note"))
    return found


def is_larger(game: Game, creature: str, token: str) -> bool:
    return game.token(creature).width > game.token(token).width


def courses_up(game: Game, form: Form, tokens: list[str], creature: str) -> dict[str, Course]:
    """The climb up a creature, as the form describes it. Its face is remembered as if it stood at elevation 0."""
    known, scale, there = game.route(creature).face, game.unit_feet, game.at(creature)
    typed = form.text("height", _("Height"), for_a_box(_height(game, creature)), game.situation.scene.units)
    height = round(parse_feet(typed, N_("Height"), scale) / scale, 6)
    by_choice = dict.fromkeys((game.rules_for(Face()), *game.rule_sets.values()))
    face, words = next(filter(None, (one.describe_creature(game, form, known, height) for one in by_choice)))
    if words:
        tall = _("{distance} tall", distance=game.show(height * scale))
        claims.claim_about(game, form, creature, game.name(creature), lambda name: listed([name, tall, words]))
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
        raise BadInputError(N_("Height"), _("must be above where the climber is"))
    return courses


def remember(game: Game, course: Course) -> None:
    if course.face:
        face = replace(course.face, bottom=0, top=round(course.face.top - game.at(course.route).elevation, 6))
        game.set_route(course.route, replace(game.route(course.route), face=face))
