"""The buttons for belaying somebody, and for driving a piton."""

from piton_rules.core.action import conditions, turns
from piton_rules.core.action.game import Game
from piton_rules.core.climber.equipment import within_reach
from piton_rules.core.climber.saves import can_react, chance_to_save
from piton_rules.core.party.parties import back_to_the_dialog, is_shut_out
from piton_rules.core.party.roping_up import could_drive
from piton_rules.core.rolls.chances import chance, risk
from piton_rules.core.rope import belays, pitons
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.travel import coming_off, gate, trips
from piton_rules.core.travel.helping import courses_at_hand
from piton_rules.core.world import secrets
from piton_rules.core.world.courses import title_of
from piton_rules.core.world.ground import by_distance
from piton_rules.dialogs.rope_actions import fall_odds
from piton_rules.model.forms import Button, Chance
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Trip
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _

MOST_OFFERED = 4


def _course_for(game: Game, token: str, other: str) -> Course | None:
    """The climb on which a token could belay another from where it stands: the other's, or else one beside them."""
    theirs = game.trip(other)
    course = theirs.course if theirs else belays.way_over(game, other)
    course = course or next(iter(courses_at_hand(game, token)), None)
    if not course or not belays.takes_a_rope(game, course) or game.climber(other).carrier:
        return None
    return course if belays.in_place(game, token, other, course if theirs else None) else None


def _why_not(game: Game, token: str, other: str, course: Course) -> str:
    if not belays.can_hold(game, token):
        return _("Has no hands to hold a rope with.")
    return belays.lacks_rope(game, (token, other), course) or turns.why_spent(game, token)


def _belay_button(game: Game, token: str, other: str, course: Course) -> Button:
    holds = chance_to_save(game, belays.hold_save(game, token))
    odds = [chance("holds", _("holds a fall"), holds, "good")]
    if belays.may_be_pulled_off(game, token, course, game.at(other).elevation):
        dragged = (1 - holds) * (1 - chance_to_save(game, belays.let_go_save(game, token)))
        odds.append(risk("pulled", _("goes too"), dragged))
    label, hint = _("Belay {name}", name=secrets.offered_name(game, other)), _("Helps them, and may stop their fall")
    return Button(label, "belay", other, hint, tuple(odds), refused=_why_not(game, token, other, course))


def _has_use_for_it(game: Game, token: str, course: Course) -> bool:
    """Whoever is on the climb has, in whatever state. Anybody else must be able to set out, or about to jump."""
    if trips.under_way(game, token):
        return True
    return can_react(game, token) and bool(game.climber(token).aim or not is_shut_out(game, token, [course]))


def _to_belay(game: Game, token: str) -> list[Button]:
    """Those who are at a climb or a jump, if there is a rope. Anybody near who is targeted, with or without one."""
    asked, mine = (*game.situation.targets, game.action.option), game.token(token)
    courses = {
        other: course
        for _away, other in by_distance(game, token, game.at(token))
        if (other in asked or ((game.trip(other) or game.climber(other).aim) and other not in game.action.tokens))
        and secrets.may_offer(game, other)
        and (other in asked or game.token(other).disposition * mine.disposition != -1)
        and belays.belayer_of(game, other) != token
        and (course := _course_for(game, token, other))
    }
    near = sorted(courses, key=lambda other: (other not in asked, not trips.under_way(game, other)))[:MOST_OFFERED]
    if not near or not belays.has_footing(game, token):
        return []
    game.need(near)
    able = belays.can_hold(game, token)
    near = [one for one in near if one in asked or _has_use_for_it(game, one, courses[one])]
    near = [one for one in near if one in asked or (able and belays.has_rope(game, (token, one), courses[one]))]
    return [_belay_button(game, token, other, courses[other]) for other in near]


def _odds_of_letting_go(game: Game, token: str, other: str) -> tuple[Chance, ...]:
    """Somebody who hangs on the rope and cannot take hold falls, unless something else holds them."""
    if game.action.kind not in ("open", "stop-belay") or can_react(game, other) or conditions.is_stuck(game, other):
        return ()
    after = game.trial()
    belays.stop_belaying(after, token, other)
    return () if coming_off.hangs_on_rope(after, other) else fall_odds(after, [other])


def _belayers_buttons(game: Game, token: str) -> list[Button]:
    found = []
    for other in belays.held_by(game, token):
        name, trip = secrets.offered_name(game, other), trips.under_way(game, other)
        if trip and trip.dangling and secrets.may_offer(game, other):
            label = _("Let {name} down on the belay", name=name)
            found.append(Button(label, "pay-out", other, refused=turns.why_spent(game, token)))
        belay = belays.belay_on(game, other)
        if secrets.may_offer(game, other) and (trip or not (belay and belay.team)):
            odds = _odds_of_letting_go(game, token, other) if trip and trip.dangling else ()
            found.append(Button(_("Stop belaying {name}", name=name), "stop-belay", other, odds=odds, digest="own"))
    return found


def _climbers_buttons(game: Game, token: str, trip: Trip) -> list[Button]:
    """A GM who asks by macro may overrule the lack of a piton."""
    if trip.stage == "waiting" and (label := could_drive(game, token, trip)):
        return [Button(label, "use-pitons", hint=_("Set them on the way, so that a fall is stopped"))]
    course, spent = trip.course, turns.why_spent(game, token)
    if not belays.takes_a_rope(game, course) or not trips.under_way(game, token) or trips.halted(game, token):
        return []
    here = [
        one for one in pitons.in_reach(game, token, trip) if abs(pitons.place_of(course, one) - trip.done) < EPSILON
    ]
    found, count = [], pitons.in_pack(game, token)
    if (count or game.action.kind == "piton") and all(one.kit for one in here):
        why = "" if pitons.can_clip(game, token, trip) else _("A piton is no use without a rope.")
        why = why if count else _("Has no piton within reach.")
        hint = _("Takes a round, and is noisy. {count} in the pack.", count=count)
        found.append(Button(_("Drive a piton"), "piton", hint=hint, refused=why or spent))
    if within_reach(game, token, game.pack.equipment.kit_words) and not here:
        reach = game.show(game.pack.pitons.kit_feet)
        hint = _("Takes a round, and is noisy. It holds within {distance}.", distance=reach)
        found.append(Button(_("Anchor the kit"), "anchor-kit", hint=hint, refused=spent))
    return found


def buttons(game: Game, token: str) -> list[Button]:
    if gate.cannot_move(game, token):
        return []
    trip = game.trip(token)
    found = [*_belayers_buttons(game, token), *(_climbers_buttons(game, token, trip) if trip else ())]
    if game.action.kind in ("open", "belay") and len(game.action.tokens) == 1:  # These need the neighbours' sheets.
        found += _to_belay(game, token)
    return found


def _say_about(game: Game, token: str, other: str, told: str) -> None:
    hidden = game.token(other).secret
    game.title = game.title or _("Belay")
    game.say(token, _(told, name=game.token(other).name if hidden else game.name(other)), secret=hidden)


def _belay(game: Game, token: str) -> None:
    """A belayer has one rope in hand, so taking another lets go of the first."""
    other = game.action.option
    course = _course_for(game, token, other)
    for before in belays.held_by(game, token):
        belays.stop_belaying(game, token, before)
    belays.give(game, other, token, granted=bool(course and belays.lacks_rope(game, (token, other), course)))
    turns.spend(game, token)
    _say_about(game, token, other, N_("Belays {name}."))


def _stop(game: Game, token: str) -> None:
    _say_about(game, token, game.action.option, N_("Stops belaying {name}."))
    belays.stop_belaying(game, token, game.action.option)


def _pay_out(game: Game, token: str) -> None:
    other = game.action.option
    trip = trips.own_trip(game, other)
    _say_about(game, token, other, N_("Lets {name} down to the ground."))
    turns.spend(game, token)
    coming_off.ease_down(game, other, coming_off.fall_from(game, other, trip, game.at(other)))


def _drive(game: Game, token: str) -> None:
    trip = trips.own_trip(game, token)
    game.title = title_of(trip.course)
    if game.action.kind == "piton" and not pitons.can_clip(game, token, trip):
        game.set_trip(token, replace(trip, clipped=True))
    pitons.drive(game, token, [pitons.piton_at(trip.course, trip.done, kit=game.action.kind == "anchor-kit")])
    turns.spend(game, token)
    game.resting.append(token)


def _use_pitons(game: Game, token: str) -> None:
    game.set_trip(token, replace(trips.own_trip(game, token), driving=True))
    back_to_the_dialog(game, token)


ACTIONS: dict[str, TokenAction] = {
    "belay": _belay,
    "stop-belay": _stop,
    "pay-out": _pay_out,
    "piton": _drive,
    "use-pitons": _use_pitons,
    "anchor-kit": _drive,
}
