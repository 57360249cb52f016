"""The button that jumps a gap, the dialog of a jump that was stopped for it, and the action that it sends."""

from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game, same_place
from piton_rules.core.falling import falls
from piton_rules.core.jump import roped_jumps
from piton_rules.core.jump.gaps import Gap, angle_between, bearing, first_gap, too_high
from piton_rules.core.jump.jumping import jump_across, land_across, peril_below
from piton_rules.core.jump.jumps import JumpOdds, odds_of, prospect_of, too_far
from piton_rules.core.odds.rope_odds import Ending
from piton_rules.core.rolls.chances import all_of, any_of, chance, risk, worst_damage
from piton_rules.core.rope import belays
from piton_rules.core.travel import gate, trips
from piton_rules.core.world import secrets
from piton_rules.core.world.border import up_to_border
from piton_rules.core.world.courses import within_reach
from piton_rules.core.world.footing import kept_aloft
from piton_rules.model.forms import Button, Chance, Line
from piton_rules.model.record import replace
from piton_rules.movement.moves import walk
from piton_rules.side_view.gaps import of_gap, with_jump
from piton_rules.side_view.routes import viewer_for
from piton_rules.text.errors import RefusedError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _, as_sentence, labelled, listed

KIND, STAY = "jump-across", "jump-not"
WAYS = {
    "north": N_("Jump {distance} north"), "north-east": N_("Jump {distance} north-east"),
    "east": N_("Jump {distance} east"), "south-east": N_("Jump {distance} south-east"),
    "south": N_("Jump {distance} south"), "south-west": N_("Jump {distance} south-west"),
    "west": N_("Jump {distance} west"), "north-west": N_("Jump {distance} north-west"),
}  # fmt: skip
# Lines that are fewer degrees apart than this, as neighbours on any grid are, cross the same gap.
SAME_WAY = 70


class Jumper(NamedTuple):
    """One token's part in a jump."""

    gap: Gap
    odds: JumpOdds
    working: str
    refused: str


def _has_aim(game: Game, token: str) -> bool:
    aim, trip = game.climber(token).aim, game.trip(token)
    return bool(aim and same_place(aim.corners[0], trip.course.back if trip else game.at(token)))


def _cuts_a_corner(game: Game, gap: Gap, others: list[Gap]) -> bool:
    """On squares, a diagonal crosses a gap only if the straight lines on both sides of it do too."""
    diagonal = game.situation.scene.grid == "square" and 20 < gap.bearing % 90 < 70
    return diagonal and sum([20 < angle_between(gap.bearing, other.bearing) < SAME_WAY for other in others]) < 2


def _gaps(game: Game, token: str) -> list[Gap]:
    """The gap that a token was moved towards or else, narrowest first, those that lie straight ahead of it."""
    trip, runways, aim = game.trip(token), game.token(token).runways, game.climber(token).aim
    if not runways or game.climber(token).carrier or not game.character(token).creature:
        return []
    if trip and (trips.under_way(game, token) or not trip.course.face or trip.course.direction != "down"):
        return []
    if kept_aloft(game, token, replace(game.at(token), action="walk")):
        return []
    for one in runways if aim and _has_aim(game, token) else ():
        if aim and one.aimed and (gap := first_gap(game, token, one.ahead, one.behind, aimed=True)):
            return [gap._replace(jump=gap.jump._replace(run=max(gap.jump.run, aim.run)))]
    straight = [(up_to_border(game, token, one.ahead), one.behind) for one in runways if not one.aimed]
    lines = [first_gap(game, token, ahead, behind, aimed=False) for ahead, behind in straight if ahead]
    found = [gap._replace(onward=()) for gap in lines if gap]
    found = [gap for gap in found if not _cuts_a_corner(game, gap, found)]
    if trip:
        facing = bearing(trip.course.back, trip.course.end)
        found = [gap for gap in found if angle_between(gap.bearing, facing) < SAME_WAY]
    return sorted(found, key=lambda gap: (gap.jump.feet, len(gap.approach)))


def _jumper(game: Game, gap: Gap) -> Jumper:
    token, prospect = gap.jump.token, prospect_of(game, gap.jump)
    why = gate.cannot_go(game, token) or too_high(game, gap) or too_far(game, gap.jump, prospect)
    why = why or roped_jumps.holding(game, token)
    return Jumper(gap, odds_of(game, token, prospect), prospect.working, why)


def _ways(game: Game) -> dict[str, list[Jumper]]:
    """Each way in which one of the action's tokens is at a gap, with all who would jump it, the nearest first."""
    found = {token: _gaps(game, token) for token in game.action.tokens if token in game.situation.tokens}
    leads: list[Gap] = []
    for token, gaps in found.items():
        for gap in gaps:
            at_edge = _has_aim(game, token) or within_reach(game, gap.approach[0], gap.takeoff)
            if at_edge and all(angle_between(gap.bearing, other.bearing) >= SAME_WAY for other in leads):
                leads.append(gap)
    ways = {}
    for lead in leads:
        alike = [[gap for gap in own if angle_between(gap.bearing, lead.bearing) < SAME_WAY] for own in found.values()]
        gaps = sorted([own[0] for own in alike if own], key=lambda gap: len(gap.approach))
        jumpers = [_jumper(game, gap) for gap in gaps]
        meant = _has_aim(game, lead.jump.token) and not game.trip(lead.jump.token)
        plausible = lead.jump.feet <= game.pack.jumping.offered + EPSILON or meant
        if plausible or any(one.odds.clear for one in jumpers):
            ways[list(WAYS)[round(lead.bearing / 45) % len(WAYS)]] = jumpers
    return ways


def _misses(game: Game, jumper: Jumper) -> list[Ending]:
    """The ways in which missing the far edge can end, each with its share of all jumps."""
    if not jumper.odds.fall:
        return []
    ways = roped_jumps.endings(game, jumper.gap) or [Ending(Fraction(1), peril_below(game, jumper.gap).amounts)]
    return [one._replace(share=one.share * jumper.odds.fall) for one in ways]


def _rope_up(game: Game, jumpers: list[Jumper]) -> None:
    if able := [one.gap for one in jumpers if not one.refused]:
        roped_jumps.rope_up(game, able)


def _chances(game: Game, jumpers: list[Jumper]) -> tuple[Chance, ...]:
    """That all clear it, that anybody hangs or falls, and the worst of those falls."""
    alone, misses = len(jumpers) == 1, [_misses(game, one) for one in jumpers]
    held = any_of([sum([one.share for one in own if one.stop], Fraction(0)) for own in misses])
    short = any_of([sum([one.share for one in own if not one.stop], Fraction(0)) for own in misses])
    pulled = any_of([sum([one.share * one.pulls for one in own], Fraction(0)) for own in misses])
    shown = [
        chance("clear", _("clear") if alone else _("all clear"), all_of([one.odds.clear for one in jumpers]), "good"),
        risk("hang", _("hang") if alone else _("somebody hangs"), any_of([one.odds.hang for one in jumpers]), "note"),
        risk("short", _("fall") if alone else _("somebody falls"), short),
        *([risk("held", _("held by the rope"), held, "note")] if held else ()),
        *([risk("pulled", _("belayer falls"), pulled)] if pulled else ()),
    ]
    return (*shown, *worst_damage([one.amounts for own in misses for one in own]))


def _name(game: Game, jumper: Jumper) -> str:
    return game.token(jumper.gap.jump.token).name


def _button(game: Game, way: str, jumpers: list[Jumper], *, named: bool) -> Button:
    able, alone = [one for one in jumpers if not one.refused], len(game.action.tokens) == 1
    distance = game.show(max([one.gap.jump.feet for one in able or jumpers]))
    label = _(WAYS[way] if named else N_("Jump {distance} across"), distance=distance)
    if named and len(jumpers) < len(game.action.tokens):
        label = labelled(listed([_name(game, one) for one in jumpers]), label)
    if not able:
        why = jumpers[0].refused
        return Button(label, KIND, way, refused=why if alone else labelled(_name(game, jumpers[0]), why))
    each = [labelled(_name(game, one), one.refused or one.working) for one in jumpers]
    return Button(label, KIND, way, able[0].working if alone else "\n".join(each), _chances(game, able))


def draw_buttons(game: Game, form: Form) -> None:
    """Add to the Climb dialog a button for each gap, and say who of a party would be left behind."""
    ways, picture = _ways(game), form.side_view
    if ways and picture:
        form.side_view = lambda: with_jump(game, picture(), [jumpers[0].gap for jumpers in ways.values()])
    for way, jumpers in ways.items():
        _rope_up(game, jumpers)
        form.buttons.append(_button(game, way, jumpers, named=len(ways) > 1))
        left = [one for one in jumpers if one.refused and not gate.cannot_go(game, one.gap.jump.token)]
        form.lines += [Line(one.refused, _name(game, one), "note") for one in left if not form.buttons[-1].refused]


def draw_stopped(game: Game, form: Form) -> bool:
    """Fill in the dialog if its tokens were stopped in a move with the Jump action, and say whether they were."""
    stopped = any(_has_aim(game, token) and not game.trip(token) for token in game.action.tokens)
    ways = _ways(game) if stopped else {}
    gaps = [one.gap for jumpers in list(ways.values())[:1] for one in jumpers if not one.refused]
    if roped_jumps.are_tied(game, gaps) or roped_jumps.may_rope_together(game, gaps):
        form.check("roped", _("Rope together"), roped_jumps.is_wanted(game, gaps), _("Each belays the next"))
    for way, jumpers in ways.items():
        _rope_up(game, jumpers)
        for one in jumpers:
            odds = [f"{part.shown} {part.label}" for part in _chances(game, [one]) if part.label]
            width = _("A gap of {distance}.", distance=game.show(one.gap.jump.feet))
            told = width if len(game.action.tokens) == 1 else one.refused or as_sentence(" · ".join(odds))
            working = "" if one.refused else one.working
            form.lines.append(Line(told, _name(game, one), "bad" if told == one.refused else "plain", working))
        button = _button(game, way, jumpers, named=len(ways) > 1)
        form.buttons.append(button if button.refused else replace(button, main=True, default=True, hint=""))
    if ways:
        form.title, form.on_close = _("Jump"), STAY
        gaps = [one.gap for one in next(iter(ways.values()))]
        form.side_view = lambda: of_gap(game, viewer_for(game, gm=game.action.gm), gaps, jumped=False)
        form.buttons.append(Button(_("Stay here"), STAY))
    return bool(ways)


def _run_up(game: Game, gap: Gap) -> bool:
    """Bring a token to the take-off, and say whether it got there. One that waits in line has come that way already."""
    token = gap.jump.token
    if game.trip(token):
        game.move(token, gap.takeoff, "walk")
    elif len(gap.approach) > 1:
        walk(game, token, [replace(spot, action="walk") for spot in gap.approach], "onward", 0)
    return same_place(game.at(token), gap.takeoff)


def _held_up(game: Game, token: str) -> str:
    """Why a jumper's turn in this press does not come: their rope has somebody on it, or has pulled them in."""
    if any(fall.token == token for fall in game.landed) or falls.awaited(game, token):
        return _("Has gone over the edge.")
    belay = belays.belay_on(game, token)
    tied = [*belays.held_by(game, token), *(belay.team if belay else ())]
    hanging = [other for other in tied if other in game.action.tokens and trips.under_way(game, other)]
    return _("{name} is on the rope.", name=game.name(hanging[0])) if hanging else ""


def press(game: Game) -> None:
    """All who can jump do so. If nobody can, the GM may overrule that, and they are across with no roll."""
    action, name = game.action, game.token(game.actor()).name
    game.need(action.tokens)
    ways = _ways(game)
    jumpers = ways.get(action.option or next(iter(ways), ""))
    if not jumpers:
        raise RefusedError(_("{name} is not at a gap that has footing beyond it.", name=name))
    able = [one for one in jumpers if not one.refused]
    if not able and not (action.gm and action.form.get("overrule") is True):
        raise RefusedError(labelled(_name(game, jumpers[0]), jumpers[0].refused))
    game.title = _("Jump")
    _rope_up(game, jumpers)
    for one in jumpers:
        token = one.gap.jump.token
        if able and (why := one.refused or _held_up(game, token)):
            game.say(token, _("Stays behind. {reason}", reason=why), "note")
        elif not _run_up(game, one.gap):
            continue
        elif able:
            game.leaps.append(one.gap)
            jump_across(game, one.gap)
        else:
            game.say(token, _("Jumps {distance} across.", distance=game.show(one.gap.jump.feet)), "good")
            secrets.say_overruled(game, token)
            game.leaps.append(one.gap)
            land_across(game, one.gap)


def stay(game: Game) -> None:
    """Give up a jump that was stopped at the edge."""
    for token in game.action.tokens:
        game.set_aim(token, None)
