"""The dialog's other buttons: step back, let go, jump, help. Each is legal just when `buttons_for` lists it."""

from typing import Protocol

from piton_rules.core.action import conditions, turns
from piton_rules.core.action.game import Game
from piton_rules.core.climber.grip import too_steep_for_paws
from piton_rules.core.climber.saves import can_react
from piton_rules.core.falling import falls
from piton_rules.core.party.parties import is_shut_out
from piton_rules.core.rope.circumstances import give_help
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.travel import coming_off, flooding, gate, stuck, trips
from piton_rules.core.travel.helping import can_help, courses_at_hand
from piton_rules.core.world import secrets
from piton_rules.core.world.courses import over_the_top, title_of
from piton_rules.core.world.ground import by_distance, level_with
from piton_rules.dialogs import (
    belay_actions,
    body_actions,
    carry_actions,
    haul_actions,
    pick_up,
    reading_actions,
    rope_actions,
)
from piton_rules.model.forms import Button
from piton_rules.model.state import Condition, Course, Trip
from piton_rules.movement.shoves import push_over
from piton_rules.text.errors import RefusedError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _, as_sentence, labelled, pgettext


class Part(Protocol):
    """A module of further buttons."""

    ACTIONS: dict[str, TokenAction]

    def buttons(self, game: Game, token: str) -> list[Button]: ...


MOST_HELPED = 6
PARTS: tuple[Part, ...] = (
    belay_actions,
    rope_actions,
    pick_up,
    body_actions,
    haul_actions,
    carry_actions,
    reading_actions,
)


def _at_top(game: Game, token: str, course: Course) -> bool:
    face = course.face
    return bool(face and face.top > face.bottom and level_with(game.at(token).elevation, face.top))


def _only_a_load(game: Game, token: str, courses: list[Course]) -> bool:
    """Whether a beast can climb none of these, and so is no help on them."""
    trip = game.trip(token)
    ways = [trip] if trip else [Trip(course) for course in courses]
    return bool(ways) and all(too_steep_for_paws(game, token, way) for way in ways)


def _help_buttons(game: Game, token: str) -> list[Button]:
    courses = courses_at_hand(game, token)
    if _only_a_load(game, token, courses):
        return []
    near = [
        other
        for _away, other in by_distance(game, token, game.at(token))[:20]
        if secrets.may_offer(game, other)
        and game.token(other).disposition * game.token(token).disposition != -1  # Nobody helps a foe.
        and not game.climber(other).carrier
        and can_help(game, token, other)
        and not any(condition.source == token for condition in game.conditions(other))
    ]
    game.need(near[:MOST_HELPED])
    near = [other for other in near[:MOST_HELPED] if can_react(game, other) and not is_shut_out(game, other, courses)]
    return [Button(_("Help {name}", name=secrets.offered_name(game, other)), "help", other) for other in near]


def _ways_back(game: Game, token: str, trip: Trip) -> list[Button]:
    """A climber turns round and goes on as before. Going all the way back at once is for when rounds do not count,
    no check is needed for each few feet, and they have come that way."""
    if gate.cannot_move(game, token) or trips.halted(game, token) or trips.cornered(game, token, trip):
        return []
    if not trip.course.face:
        return [] if gate.cannot_go(game, token) else [Button(_("Back out"), "retreat")]
    labels = {"up": _("Head back down"), "down": _("Head back up"), "across": _("Head back")}
    if trip.came_from == "air":
        labels["up"] = _("Head down")
    buttons = [Button(labels[trip.course.direction], "turn-round", hint=_("Turn round, and go on the other way"))]
    stopped = trip.stage == "paused" or conditions.bar_from(game, game.conditions(token))
    retraces = stopped and trip.came_from == "back"
    at_once = retraces and not game.fighting(token) and not game.rules(trip).climb_dc(game, token, trip)
    return [*buttons, Button(_("Climb back"), "retreat")] if at_once else buttons


def _wave_button(route: str = "") -> Button:
    return Button(_("Wave through"), "wave", route, _("To the far end, with no roll"), gm=True)


def _trip_buttons(game: Game, token: str, trip: Trip) -> list[Button]:
    started, waits = trips.under_way(game, token), gate.paused(game) or falls.awaited(game, token)
    buttons = _ways_back(game, token, trip) if started else []
    if not started and not falls.awaited(game, token):
        buttons.append(Button(_("Step back"), "cancel"))
    if started and trip.course.face and not conditions.is_stuck(game, token) and not waits:
        buttons.append(Button(_("Untie and fall") if trip.dangling else _("Let go"), "let-go"))
        triggers = [rule.trigger for rule in conditions.rules_on(game, token) if rule.trigger]
        buttons += [Button(_(trigger), "let-go", trigger) for trigger in triggers]
    return buttons if trip.anchor and trips.perched(trip) else [*buttons, _wave_button()]


def buttons_for(game: Game, token: str) -> list[Button]:
    """Everything that a token may do now, besides setting out."""
    trip, free = game.trip(token), not gate.cannot_move(game, token)
    buttons = [button for rules in game.rule_sets.values() for button in rules.buttons(game, token)]
    buttons += _trip_buttons(game, token, trip) if trip else []
    courses, may_go = courses_at_hand(game, token), not gate.cannot_go(game, token)
    carried = game.climber(token).carrier
    buttons += [] if trip or may_go or carried else [_wave_button(course.route) for course in courses]
    for course in courses:
        route = game.route(course.route)
        if _at_top(game, token, course) and not trips.under_way(game, token):
            if course.direction == "down" and may_go:
                buttons.append(Button(_("Jump down"), "jump", course.route))
            if (
                course.direction == "down"
                and (free or game.action.gm)
                and not carried
                and not falls.awaited(game, token)
            ):
                hint = _("Pushed over the edge. To skip this dialog, hold the Shove key as you drag.") * game.action.gm
                buttons.append(Button(pgettext("to do", "Fall"), "plunge", course.route, hint))
        if route.damaged:
            label = _("Repair {name}", name=course.name) if course.name else _("Repair the route")
            buttons.append(Button(label, "repair", course.route, gm=True))
    if free and game.action.kind in ("open", "help"):  # These need the neighbours' sheets.
        buttons += _help_buttons(game, token)
    buttons += [button for part in PARTS for button in part.buttons(game, token)]
    if conditions.is_stuck(game, token) and not any(one.kind in stuck.QUESTIONS for one in game.asked(token).values()):
        buttons.append(Button(_("Propose a way out"), "propose"))
    for index, condition in enumerate(game.conditions(token)):
        option = f"{index}:{condition.id}"
        if condition.timer:
            buttons.append(Button(_("Skip ahead: {condition}", condition=condition.label), "skip", option, gm=True))
        buttons.append(Button(_("End now: {condition}", condition=condition.label), "end", option, gm=True))
    return buttons


def course_for(game: Game, token: str, route: str) -> Course:
    return next(course for course in courses_at_hand(game, token) if course.route == route)


def _condition(game: Game, token: str) -> Condition:
    return game.conditions(token)[int(game.action.option.partition(":")[0])]


def _let_go(game: Game, token: str) -> None:
    untied = not game.action.option and trips.own_trip(game, token).dangling
    game.say(token, as_sentence(_(game.action.option) or (_("Unties") if untied else _("Lets go"))), "bad")
    coming_off.come_off(game, token, untied=untied)


def _retreat(game: Game, token: str) -> None:
    """Go back to the start or, in combat, as far towards it as the round allows."""
    trip = trips.own_trip(game, token)
    speed = game.rules(trip).feet_a_round(game, token, trip)
    feet = min(trip.done, speed * turns.share_left(game, token)) if game.fighting(token) else trip.done
    turns.spend(game, token, feet / speed)
    game.say(token, _("Goes back the way they came."))
    if not flooding.take_time(game, token, feet / speed * game.round_seconds, trip.done - feet):
        return
    if feet < trip.done - EPSILON:
        trips.move_along(game, token, trip.done - feet)
    else:
        trips.turn_back(game, token)


def _wave(game: Game, token: str) -> None:
    if not game.trip(token):
        game.set_trip(token, Trip(course_for(game, token, game.action.option)))
    falls.forget_asked(game, token)
    trips.reach_end(game, token)


def _jump(game: Game, token: str) -> None:
    course = course_for(game, token, game.action.option)
    if game.action.kind == "plunge" and game.action.gm:
        push_over(game, token, course)
        return
    game.set_trip(token, Trip(course))
    game.move(token, over_the_top(course), "jump")
    coming_off.come_off(game, token, jumped=game.action.kind == "jump")
    if game.action.kind == "jump" and course.onward and level_with(game.at(token).elevation, course.end.elevation):
        trips.walk_on(game, token, Trip(course))


def _repair(game: Game, token: str) -> None:
    game.title = title_of(course_for(game, token, game.action.option))
    game.set_route(game.action.option, game.route(game.action.option).repaired())
    game.say(token, _("Finds the route repaired."), secret=True)


def _help(game: Game, token: str) -> None:
    other = game.action.option
    game.title = _("Help")
    give_help(game, token, other, N_("Helps {name} with their next roll."))


def _skip(game: Game, token: str) -> None:
    game.title = _("Time passes")
    conditions.run_out(game, token, _condition(game, token))
    coming_off.drop_if_limp(game, token)


def _end(game: Game, token: str) -> None:
    condition = _condition(game, token)
    game.title = game.title or _("Recovery")
    if conditions.rule_of(game, condition).stuck:
        stuck.free(game, token)
        return
    remaining = list(game.conditions(token))
    remaining.remove(condition)
    game.set_conditions(token, remaining)
    conditions.say_ended(game, token, condition)


ACTIONS: dict[str, TokenAction] = {
    "cancel": trips.turn_back, "retreat": _retreat, "let-go": _let_go, "wave": _wave, "jump": _jump,
    "plunge": _jump, "repair": _repair, "help": _help, "propose": stuck.ask_escape, "skip": _skip,
    "end": _end, "turn-round": trips.turn_round,
    **{kind: do for part in PARTS for kind, do in part.ACTIONS.items()},
}  # fmt: skip
# These are done by every member of a party that can; the others by the first alone.
FOR_ALL = ("hold-on", "cancel", "retreat", "wave", "jump", "plunge", "turn-round")
# A party is offered these too. The first member who can does them for all.
FOR_ONE = (*rope_actions.KINDS, *haul_actions.KINDS, pick_up.KIND, "pay-out")
# These have a route as their option, and a label that does not name it.
OF_A_ROUTE = ("jump", "plunge", "wave", *rope_actions.KINDS)
# These are told on a trip's own card, where it has one.
ON_THE_CARD = ("retreat", "let-go", "wave", "turn-round")


def _pressed(game: Game, token: str) -> Button | None:
    action = game.action
    open_to_user = [button for button in buttons_for(game, token) if action.gm or not button.gm]
    return next((one for one in open_to_user if (one.kind, one.option) == (action.kind, action.option)), None)


def press(do: TokenAction, game: Game) -> None:
    """Do the action for the tokens that may."""
    action = game.action
    done, refused = False, ""
    game.actor()
    for token in dict.fromkeys(action.tokens):
        button = _pressed(game, token)
        if button and button.refused and not (action.gm and action.form.get("overrule") is True):
            refused = refused or labelled(game.token(token).name, button.refused)
        elif button and (not done or action.kind in FOR_ALL):
            trip = game.trip(token)
            game.title = game.title or (title_of(trip.course) if trip else "")
            if trip and trips.has_own_card(game, trip) and action.kind in ON_THE_CARD and not done:
                game.thread = trip.thread
            do(game, token)
            if button.refused:
                secrets.say_overruled(game, token)
            done = True
    if not done and action.kind != "cancel":
        name, why = game.token(game.actor()).name, gate.cannot_go(game, game.actor())
        refusal = _("{name} cannot do that now.", name=name)
        raise RefusedError(refused or f"{refusal} {why}".strip())
