"""The buttons at the top of a climb that fix, lengthen, pull up and cut a rope."""

from fractions import Fraction
from math import inf

from piton_rules.core.action import conditions, turns
from piton_rules.core.action.game import Game
from piton_rules.core.climber.equipment import Coil
from piton_rules.core.odds.fall_risk import fall_warning
from piton_rules.core.odds.rope_odds import Protection
from piton_rules.core.party import unrigging
from piton_rules.core.party.parties import back_to_the_dialog
from piton_rules.core.rolls.chances import risk
from piton_rules.core.rope import rigging, ropes, shafts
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


def fall_odds(game: Game, climbers: list[str]) -> tuple[Chance, ...]:
    """That each falls, and the worst of it. A player is not told an NPC's odds, which would give its sheet away."""
    shown = [other for other in climbers if secrets.may_offer(game, other)]
    game.need(shown)
    odds, wounds = [], {}
    for other in shown:
        name, key = secrets.offered_name(game, other), f"fall.{other}"
        if game.token(other).npc and not game.action.gm:
            odds.append(Chance(key, _("{name} may fall", name=name), "", "", "bad"))
            continue
        lost = (1 - holding_on.chance_to_hold(game, other)) * (not holding_on.takes_wing(game, other))
        trip = trips.own_trip(game, other)
        endings = Protection(game, other, trip).endings(trip.done, game.at(other)) if lost else []
        unstopped = sum([one.share for one in endings if not one.stop], Fraction(0))
        odds.append(risk(key, _("{name} falls", name=name), lost * unstopped))
        if game.character(other).creature:
            wounds[other] = {one.amounts: lost * one.share for one in endings if one.amounts}
    return (*odds, *fall_warning(game, wounds))


def _odds_of(game: Game, token: str, course: Course, removal: unrigging.Removal) -> tuple[Chance, ...]:
    """They are those that are left once the rope has gone, and with it any belay that it served."""
    if not any(trip.on_face for trip in game.trips().values()):
        return ()
    after = game.trial()
    return fall_odds(after, unrigging.take_away(after, token, course, removal))


def _cut_button(game: Game, token: str, course: Course, hint: str) -> Button:
    odds = _odds_of(game, token, course, unrigging.cut)
    return Button(_("Cut the rope"), "cut-rope", course.route, hint, odds, digest="own")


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
            odds = _odds_of(game, token, course, unrigging.pull_up)
            hint = "" if rope.feet == inf else _("{distance} of rope", distance=game.show(rope.feet))
            pull = Button(_("Pull up the rope"), "rope", course.route, hint, odds, digest="own")
            found.append(replace(pull, refused=_no_time(game, token)))
            found.append(_cut_button(game, token, course, _("It falls to the foot")))
        elif held := unrigging.on_held_ropes(game, token, course):
            names = listed([secrets.offered_name(game, other) for other in held])
            found.append(_cut_button(game, token, course, _("It holds {names}", names=names)))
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


def _take_away(game: Game, token: str, removal: unrigging.Removal, cause: str) -> None:
    for climber in unrigging.take_away(game, token, _course(game, token), removal):
        holding_on.hold_on(game, climber, cause)
    back_to_the_dialog(game, token)


def _fix_or_pull_up(game: Game, token: str) -> None:
    if rigging.own_rope(game, _course(game, token)):
        _take_away(game, token, unrigging.pull_up, _("The rope is pulled away."))
    else:
        _tie_on(game, token)


def _cut(game: Game, token: str) -> None:
    _take_away(game, token, unrigging.cut, _("The rope is cut."))


ACTIONS: dict[str, TokenAction] = {"rope": _fix_or_pull_up, "tie-on": _tie_on, "cut-rope": _cut}
