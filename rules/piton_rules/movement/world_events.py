"""What the world does to climbers by itself: time passes, sheets change, and tokens go."""

from piton_rules.core.action import conditions, turns
from piton_rules.core.action.game import Game
from piton_rules.core.climber import left_items, reading
from piton_rules.core.falling.falls import UNIT_QUESTION, fall_to, start_fall
from piton_rules.core.travel import carrying, coming_off, gate, riding, shaking, trips
from piton_rules.core.world.courses import on_course, refitted
from piton_rules.core.world.floors import floor_below, rest_on
from piton_rules.core.world.footing import can_fly, footing, kept_aloft
from piton_rules.text.messages import _


def drop_stale(game: Game) -> None:
    """Fit each climb to its region as that is now. Forget tokens that are gone, and
    the trips of acting tokens that were moved away unseen."""
    tokens, action = game.situation.tokens, game.action
    for token in game.state.climbers:
        if token not in tokens:
            game.changes.climbers[token] = None
    for key, question in game.state.questions.items():
        if question.token not in tokens and key != UNIT_QUESTION:
            game.close(key)
    for token, stored in game.trips().items():
        if (now := refitted(game, token, stored)) is not stored:
            game.set_trip(token, now)
    asked = game.questions.get(action.question)
    for token in () if action.moves else (*action.tokens, *([asked.token] if asked else [])):
        if token in tokens and (trip := game.trip(token)) and not on_course(game, trip, game.at(token)):
            trips.lapse(game, token, _("is no longer on its route."))


def gone(game: Game) -> None:
    """Tokens were deleted."""
    for token in game.action.tokens:
        if token in game.state.paces:
            game.changes.paces[token] = None
        if token in game.state.weights:
            game.changes.weights[token] = None
        riding.shed(game, token)
        reading.forget(game, token)
        if token in game.state.routes:
            game.changes.routes[token] = None
        for rules in game.rule_sets.values():
            rules.forget(game, token)


def copied(game: Game) -> None:
    """The scene is a duplicate. Its open questions are the original's, and must not be answered twice."""
    left_items.disown(game)
    for key in list(game.questions):
        game.close(key)


def tick(game: Game) -> None:
    """World time moved."""
    game.title = _("Time passes")
    for token in game.situation.tokens:
        if any(condition.timer for condition in game.conditions(token)):
            conditions.count_down(game, token)
            coming_off.drop_if_limp(game, token)


def turn(game: Game) -> None:
    """A turn began. Its owner is offered Continue."""
    tick(game)
    token = game.situation.combat.token if game.situation.combat else ""
    trip = game.trip(token) if token in game.situation.tokens else None
    perched = trip and riding.mount_of(game, token) and trip.done >= trip.course.feet
    if trip and not perched and not (turns.why_spent(game, token) or gate.cannot_move(game, token)):
        game.prompts.append(token)
    if token in game.situation.tokens:
        shaking.remind(game, token)


def changed(game: Game) -> None:
    """An actor gained the status that the action's option names, or else lost hit points or gained a condition that
    has no status."""
    game.need(game.action.tokens)
    for token in game.action.tokens:
        character = game.character(token)
        unnamed = "out" if character.hp == 0 else character.postures.get("out") or character.postures.get("held")
        posture = character.postures.get(game.action.option) if game.action.option else unnamed
        if posture == "dead" or (posture and character.hp == 0):
            riding.go_down(game, token, _("Loses hold, as the creature dies."))
        elif posture == "out" or game.action.option == "prone":
            riding.go_down(game, token, _("Loses hold, as the creature goes down."))
        trip = trips.under_way(game, token)
        if trip and trip.course.face:
            if posture in ("out", "dead") and not (
                conditions.needs_no_grip(game, token) or coming_off.hangs_on_rope(game, token)
            ):
                game.say(token, _("Is knocked out, and loses hold."), "bad")
                coming_off.come_off(game, token)
        elif posture in ("out", "held", "dead"):
            _ground_flier(game, token)
        if posture in ("out", "dead"):
            carrying.follow(game)
            for load in carrying.loads_of(game, token):
                game.title = game.title or _("Carrying")
                game.say(token, _("Drops {name}.", name=game.name(load)), "bad")
                carrying.let_down(game, load)


def _ground_flier(game: Game, token: str) -> None:
    """A flier that can no longer fly falls, unless it is on the ground already."""
    here = game.at(token)
    if not game.character(token).creature or not can_fly(game, token, here):
        return
    if any(question.kind == "fall" for question in game.asked(token).values()):
        return
    now = footing(game, token, here)
    if game.situation.settings.falls == "off":
        game.skip(token, _("no fall, as automatic falls are off."))
    elif now.hold == "flying":
        game.skip(token, kept_aloft(game, token, here))
    elif not now.held_up and now.ground.elevation < here.elevation:
        fall = fall_to(game, token, here.elevation, rest_on(game, here, floor_below(game, token, here)))
        start_fall(game, fall)
