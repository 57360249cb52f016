"""The buttons at the top of a climb that fix, lengthen, pull up and cut a rope."""

from math import inf

from piton_rules.core.action import conditions, turns
from piton_rules.core.action.game import Game
from piton_rules.core.climber import left_items
from piton_rules.core.climber.equipment import Coil
from piton_rules.core.party import hauling
from piton_rules.core.party.parties import back_to_the_dialog
from piton_rules.core.rolls.chances import risk
from piton_rules.core.rope import belays, rigging, ropes, shafts
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.travel import gate, holding_on, trips
from piton_rules.core.travel.helping import courses_at_hand
from piton_rules.core.world import secrets
from piton_rules.core.world.courses import title_of
from piton_rules.core.world.ground import level_with
from piton_rules.model.forms import Button, Chance
from piton_rules.model.record import replace
from piton_rules.model.state import Course
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _, listed, with_note

KINDS = ("rope", "tie-on", "cut-rope")


def _tops(game: Game, token: str) -> list[Course]:
    """The climbs at whose top a token stands."""
    here = game.at(token).elevation
    return [
        course
        for course in courses_at_hand(game, token)
        if course.face and course.face.top > course.face.bottom and level_with(here, course.face.top)
    ]


def _depth(game: Game, token: str, course: Course) -> float:
    """The rope that it takes to reach the bottom, past any ledge that a load would swing past."""
    shaft = shafts.shaft_of(game, token, course)
    past = ropes.feet_down(game, course, shaft.landings[-1].spot.elevation) if shaft else 0
    return max(past, rigging.depth_below(game, token, course))


def _coils(game: Game, token: str, course: Course, depth: float) -> list[Coil]:
    return rigging.coils_for(game, token, rigging.standing_by(game, token), rigging.missing_feet(game, course, depth))


def _no_time(game: Game, token: str) -> str:
    return turns.why_spent(game, token) if game.pack.equipment.rope_round else ""


def _tie_button(game: Game, token: str, course: Course, depth: float, hanging: float) -> Button:
    coils = _coils(game, token, course, depth)
    label, kind = (_("Tie on more rope"), "tie-on") if hanging else (_("Fix a rope"), "rope")
    if not coils:
        label = with_note(label, _("has none"))
        return Button(label, kind, course.route, gm=bool(hanging), refused=_("Has no rope."), brief=True)
    if (feet := hanging + rigging.length_of(coils)) < depth - EPSILON:
        label = with_note(label, _("{done} of {whole}", done=game.show(feet), whole=game.show(depth)))
    hint = _(
        "Takes {ropes}, and reaches {distance} down",
        ropes=rigging.named(game, token, coils),
        distance=game.show(min(feet, depth)),
    )
    return Button(label, kind, course.route, hint, refused=_no_time(game, token), digest="own")


def _climbers_on(game: Game, course: Course, rope: ropes.Rope) -> list[str]:
    """Those who hang on a rope, highest first."""
    found = []
    for other, trip in game.trips().items():
        theirs = ropes.rope_on(game, trip.course) if holding_on.is_climbing(game, other) else None
        same = theirs and (theirs.keys == rope.keys if rope.keys else trip.course.route == course.route)
        if same and (ropes.reaches_climber(game, other) or conditions.is_slung(game, other)):
            found.append(other)
    return sorted(found, key=lambda other: -game.at(other).elevation)


def _on_held_ropes(game: Game, token: str, course: Course) -> list[str]:
    """Those whose rope runs over the top where a token stands, though it is not fixed: loads, and belayed foes."""
    found, own = [], game.token(token)
    for other, trip in game.trips().items():
        if not (holding_on.is_climbing(game, other) and secrets.may_offer(game, other)):
            continue
        belayer, foe = belays.belayer_of(game, other), own.disposition * game.token(other).disposition == -1
        from_here = belayer in game.situation.tokens and level_with(game.at(belayer).elevation, own.at.elevation)
        if (conditions.is_slung(game, other) or (foe and from_here)) and ropes.same_stretch(game, course, trip.course):
            found.append(other)
    return found


def _held_rope_button(game: Game, course: Course, held: list[str]) -> Button:
    odds = _falling_odds(game, [other for other in held if conditions.is_slung(game, other)])
    names = listed([secrets.offered_name(game, other) for other in held])
    return Button(_("Cut the rope"), "cut-rope", course.route, _("It holds {names}", names=names), odds, digest="own")


def _falling_odds(game: Game, climbers: list[str]) -> tuple[Chance, ...]:
    """A player is told that an NPC hangs there, but not its chance, which would give its score away."""
    shown = [other for other in climbers if secrets.may_offer(game, other)]
    game.need(shown)
    odds = []
    for other in shown:
        name, key = secrets.offered_name(game, other), f"fall.{other}"
        if game.token(other).npc and not game.action.gm:
            odds.append(Chance(key, _("{name} may fall", name=name), "", "", "bad"))
        else:
            lost = (1 - holding_on.chance_to_hold(game, other)) * (not holding_on.takes_wing(game, other))
            odds.append(risk(key, _("{name} falls", name=name), lost))
    return tuple(odds)


def buttons(game: Game, token: str) -> list[Button]:
    """They need the neighbours' sheets, so each has a digest of its own, and no other press waits for them."""
    if game.action.kind not in ("open", *KINDS) or trips.under_way(game, token):
        return []
    tops, found = _tops(game, token), []
    if not tops or gate.cannot_move(game, token) or conditions.no_gear(game, token):
        return []
    for course in tops:
        rope, depth = rigging.own_rope(game, course), _depth(game, token, course)
        if ropes.hanging_feet(game, course) < depth - EPSILON:
            found.append(_tie_button(game, token, course, depth, rope.feet if rope else 0))
        if rope:
            odds = _falling_odds(game, _climbers_on(game, course, rope))
            hint = "" if rope.feet == inf else _("{distance} of rope", distance=game.show(rope.feet))
            pull = Button(_("Pull up the rope"), "rope", course.route, hint, odds, digest="own")
            found.append(replace(pull, refused=_no_time(game, token)))
            found.append(replace(pull, label=_("Cut the rope"), kind="cut-rope", hint=_("It falls to the foot")))
        elif held := _on_held_ropes(game, token, course):
            found.append(_held_rope_button(game, course, held))
    return found


def _course(game: Game, token: str) -> Course:
    course = next(course for course in _tops(game, token) if course.route == game.action.option)
    game.title = title_of(course)
    return course


def _tie_on(game: Game, token: str) -> None:
    course = _course(game, token)
    depth = _depth(game, token, course)
    rigging.tie(game, token, course, _coils(game, token, course, depth), depth)
    turns.spend(game, token, game.pack.equipment.rope_round)
    back_to_the_dialog(game, token)


def _untie(game: Game, course: Course, rope: ropes.Rope) -> list[str]:
    """Take away the GM's rope, if it is that. Returns those who were on it."""
    climbers = _climbers_on(game, course, rope)
    game.need(climbers)
    if game.route(course.route).rope:
        game.set_route(course.route, replace(game.route(course.route), rope=False))
    return climbers


def _pull_up(game: Game, token: str, course: Course, rope: ropes.Rope) -> None:
    climbers, friends, returned = _untie(game, course, rope), rigging.standing_by(game, token), []
    for key in rope.keys:
        left = game.items()[key]
        taker = left.owner if left.owner in friends else token
        returned += [with_note(left.name, "" if taker == token else game.name(taker))] if left.item else []
        left_items.hand_over(game, key, taker)
    game.say(token, _("Pulls up the rope."))
    game.add(token, _("Back in the pack: {ropes}.", ropes=listed(returned)) if returned else "")
    turns.spend(game, token, game.pack.equipment.rope_round)
    rigging.take_time(game, token)
    for climber in climbers:
        conditions.unsling(game, climber)
        holding_on.hold_on(game, climber, _("The rope is pulled away."))


def _fix_or_pull_up(game: Game, token: str) -> None:
    course = _course(game, token)
    if rope := rigging.own_rope(game, course):
        _pull_up(game, token, course, rope)
        back_to_the_dialog(game, token)
    else:
        _tie_on(game, token)


def _drop_held_rope(game: Game, other: str, course: Course) -> None:
    """Drop the ropes from people's packs that hold a load, or else a climber's belay, beyond any that is fixed."""
    own, belay = trips.own_trip(game, other).course, belays.belay_on(game, other)
    if conditions.is_slung(game, other):
        holders, feet = hauling.hangs_from(game, other), ropes.feet_down(game, course, game.at(other).elevation)
    else:
        holders, feet = [belay.source, other, *belay.team] if belay and not belay.granted else [], own.feet
    rigging.drop_held(game, holders, own, feet - ropes.hanging_feet(game, course))


def _say_cut(game: Game, token: str, *, lying: bool) -> None:
    game.say(token, _("Cuts the rope."), "bad")
    game.add(token, _("It lies at the foot.") if lying or game.losses else "")
    left_items.clear_away(game, token)


def _cut_held_ropes(game: Game, token: str, course: Course) -> None:
    """A load drops unless it can take hold. Somebody on belay was holding on already, and loses only the belay."""
    held = _on_held_ropes(game, token, course)
    game.need(held)
    for other in held:
        _drop_held_rope(game, other, course)
    _say_cut(game, token, lying=False)
    for other in held:
        belayed = belays.belay_on(game, other)
        belays.end(game, other)
        if conditions.is_slung(game, other):
            conditions.unsling(game, other)
            holding_on.hold_on(game, other, _("The rope is cut."))
        elif belayed:
            game.say(other, _("Is no longer belayed."), "bad")


def _cut(game: Game, token: str) -> None:
    course = _course(game, token)
    rope = rigging.own_rope(game, course)
    if not rope:
        _cut_held_ropes(game, token, course)
        back_to_the_dialog(game, token)
        return
    for load in [one for one in _climbers_on(game, course, rope) if conditions.is_slung(game, one)]:
        _drop_held_rope(game, load, course)
    climbers, items = _untie(game, course, rope), game.items()
    for key in rope.keys:
        game.changes.items[key] = replace(items[key], tied=None, route="") if items[key].item else None
    _say_cut(game, token, lying=any(items[key].item for key in rope.keys))
    for climber in climbers:
        conditions.unsling(game, climber)
        holding_on.hold_on(game, climber, _("The rope is cut."))
    back_to_the_dialog(game, token)


ACTIONS: dict[str, TokenAction] = {"rope": _fix_or_pull_up, "tie-on": _tie_on, "cut-rope": _cut}
