"""What one stretch may do to a member or a party, by the rules that play it at the table.

Every stretch here is `as_played`: its rule set is named.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import inf

from piton_engine.planner.plan import PlanStretch
from piton_rules import solo
from piton_rules.core.action import conditions
from piton_rules.core.action.game import Game
from piton_rules.core.climber import reading
from piton_rules.core.climber.grip import too_steep_for_paws
from piton_rules.core.climber.softening import softening_of
from piton_rules.core.falling.falls import LANDINGS
from piton_rules.core.jump import jumps
from piton_rules.core.odds import landing_odds
from piton_rules.core.odds.fall_risk import peril_of
from piton_rules.core.odds.forecast import ANY_PACE, Forecast, Outlook, drop_forecast, either
from piton_rules.core.odds.rope_odds import Protection
from piton_rules.core.party.breath_odds import with_breath
from piton_rules.core.party.haul_odds import haul_forecast
from piton_rules.core.party.parties import leader
from piton_rules.core.rolls.chances import percent
from piton_rules.core.rolls.dice import Dice
from piton_rules.core.rolls.distribution import check_odds_feet
from piton_rules.core.rope import belays, pitons
from piton_rules.core.rope.ropes import ends_of
from piton_rules.core.rule_set import Party
from piton_rules.model.character import Character
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.pack import ModifierRule, Pack
from piton_rules.model.place import Face, Passage
from piton_rules.model.progress import Trait
from piton_rules.model.situation import Situation
from piton_rules.model.state import Climber, Course, LeftItem, Route, State, Trip
from piton_rules.play import RULE_SETS
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet, show_in, unit_in
from piton_rules.text.messages import M_, N_, _, listed, mid_sentence
from piton_rules.text.names import split_list

LEVEL = "0"
"""The angle that a ladder is played at."""
STAND_IN = "belayer"
"""Somebody with average scores, who belays a member who is alone."""
UNITS = ("ft", "m", "yd")


class _Rehearsal(Game):
    """It is laid out in feet, and speaks in the unit that its stretch was typed in."""

    unit = "ft"

    def show(self, feet: float) -> str:
        return show_in(self.unit, feet)


def unit_of(stretch: PlanStretch) -> str:
    """The unit of a stretch's main length, if it is one that maps are drawn in."""
    unit = unit_in(stretch.length if stretch.kind in ("passage", "gap") else stretch.height)
    return unit if unit in UNITS else ""


def feet_of(text: str, field: str) -> float:
    """A typed length, within the limit for exact odds."""
    if not text.strip():
        raise BadInputError(field, _("give a length, such as 30 ft or 9 m"))
    feet = parse_feet(text, field)
    check_odds_feet(feet, field)
    return feet


def face_of(stretch: PlanStretch) -> Face:
    """A climb's surface, in feet."""
    length = feet_of(stretch.length, N_("Length")) if stretch.length.strip() else None
    return Face(
        rules=stretch.rules,
        angle=stretch.angle,
        traits=stretch.traits,
        modifiers=stretch.modifiers,
        top=feet_of(stretch.height, N_("Height")),
        length=length,
        opposed=stretch.opposed,
        base=stretch.base,
        overhang=stretch.overhang,
        dc=stretch.dc,
    )


def _situation(stretch: PlanStretch) -> Situation:
    if stretch.kind != "passage":
        return solo.at_face("", face_of(stretch), down=stretch.descending or stretch.kind == "gap")
    measured = any(letter.isdigit() for letter in stretch.size)
    passage = Passage(
        stretch.size, stretch.size * measured, stretch.scaled, stretch.modifiers, stretch.dc, stretch.flooded
    )
    return solo.at_passage("", passage, parse_feet(stretch.length, N_("Length")) if stretch.length.strip() else 0)


def _roped(state: State, stretch: PlanStretch, course: Course) -> State:
    """With a rope on the stretch: one of the length that the plan gives, or else one that reaches all the way."""
    if not course.face or not stretch.rope.strip():
        return replace(state, routes={solo.ROUTE: Route(rope=True)})
    (top, foot), feet = ends_of(course), feet_of(stretch.rope, N_("Length of rope"))
    return replace(state, items={"rope": LeftItem("", "", "", foot, top, solo.ROUTE, feet)})


def _in_file(pack: Pack, stretch: PlanStretch, characters: Sequence[Character], rope: bool) -> tuple[Game, Party]:
    """Set some members before a stretch, in marching order."""
    alone = _situation(stretch)
    token, trip = alone.tokens[solo.TOKEN], alone.state.climbers[solo.TOKEN].trip
    assert trip
    course = replace(trip.course, landing=stretch.landing, extra=stretch.extra)
    party = {str(place): replace(trip, course=course, order=place) for place in range(1, len(characters) + 1)}
    if stretch.pitons and course.face:
        party = {key: replace(own, clipped=True) for key, own in party.items()}
    climbers = {key: Climber(own) for key, own in party.items()}
    sheets = dict(zip(party, characters, strict=True))
    if stretch.belayed and len(party) == 1:
        sheets[STAND_IN] = Character()
    situation = replace(
        alone,
        tokens={key: replace(token, actor=key) for key in sheets},
        state=replace(_roped(alone.state, stretch, course) if rope else alone.state, climbers=climbers),
        settings=replace(alone.settings, rules=stretch.rules, game_saves=stretch.game_saves),
    )
    game = _Rehearsal(RULE_SETS, pack, situation, sheets, Action("open", tokens=tuple(party)), Dice(DiceSource()))
    game.unit = unit_of(stretch) or "ft"
    if stretch.belayed and course.face:
        belays.rope_together(game, list(sheets), course)
    if stretch.pitons and course.face:
        game.set_route(solo.ROUTE, replace(game.route(solo.ROUTE), pitons=tuple(pitons.all_the_way(game, trip))))
    return game, party


def flies_past(stretch: PlanStretch, character: Character) -> bool:
    """As at the table, only a passage is in a flier's way."""
    return character.fly and stretch.kind != "passage"


def party_grief(
    pack: Pack, stretch: PlanStretch, characters: Sequence[Character], rope: bool, pace: str
) -> Fraction | None:
    """The chance of grief for anyone, if what one member does on this stretch can harm another."""
    characters = [character for character in characters if not flies_past(stretch, character)]
    if stretch.kind in ("drop", "gap") or not characters:
        return None
    game, party = _in_file(pack, stretch, characters, rope)
    read = {token: _reading_chance(game, token, trip, stretch) for token, trip in party.items()}
    return RULE_SETS[stretch.rules].party_grief(game, party, pace, read)


def _reading_chance(game: Game, token: str, trip: Trip, stretch: PlanStretch) -> Fraction:
    reads = stretch.read and trip.course.face
    return game.rules(trip).reading_chance(game, token, trip) if reads else Fraction(0)


def _forecast(game: Game, token: str, trip: Trip, stretch: PlanStretch) -> Forecast:
    """The rule set's own, as far as possible with the aid of having read the surface."""
    rules = game.rules(trip)
    plain = rules.forecast(game, token, trip)
    if not stretch.read or not trip.course.face or not plain.outlooks:
        return plain
    if not (read := _reading_chance(game, token, trip, stretch)):
        return plain._replace(note=listed([plain.note, _("gains nothing by reading the surface")]))
    conditions.give(game, token, reading.STUDIED)
    note = listed([plain.note, _("{chance} to read the surface", chance=percent(read))])
    return either(read, rules.forecast(game, token, trip), plain._replace(note=note))


def landed_on(
    pack: Pack, stretch: PlanStretch, faller: Character, other: Character, leg: Forecast
) -> landing_odds.Shared:
    """A member's leg, with another member underneath."""
    game, party = _in_file(pack, stretch, [faller, other], False)
    (token, trip), (under, _trip) = party.items()
    return landing_odds.shared(game, token, under, trip.course, leg)


def leg_of(
    pack: Pack,
    stretch: PlanStretch,
    character: Character,
    rope: bool,
    ahead: Sequence[Character] = (),
    behind: Sequence[Character] = (),
) -> Forecast:
    """Set a member before a stretch, and ask its rule set. The others matter only for belays and pitons."""
    if flies_past(stretch, character):
        return Forecast(_("Flies, and needs no roll"), {ANY_PACE: Outlook(Fraction(1), Fraction(0), {}, 0)})
    if stretch.kind == "drop":
        feet = feet_of(stretch.height, N_("Depth"))
        peril = peril_of(pack, character, feet, stretch.landing, stretch.extra, by_wall=True)
        note = listed(softening_of(pack, character, by_wall=True).labels) or _("Feather fall") * character.feather_fall
        return drop_forecast(peril, stretch.chance, note, partial(show_in, unit_of(stretch) or "ft"))
    protected = (stretch.belayed or stretch.pitons) and stretch.kind != "passage"
    ahead, behind = ([one for one in some if protected and not flies_past(stretch, one)] for some in (ahead, behind))
    game, party = _in_file(pack, stretch, [*ahead, character, *behind], rope)
    token, trip = list(party.items())[len(ahead)]
    if stretch.kind == "gap":
        jump = jumps.Jump(token, feet_of(stretch.length, N_("Width")), 0 if stretch.standing else inf, face_of(stretch))
        peril = peril_of(pack, character, jump.sides.top, stretch.landing, stretch.extra)
        endings = Protection(game, token, trip).endings(0, trip.course.back) if stretch.belayed else []
        return jumps.forecast(game, jump, peril, sum([one.share for one in endings if one.stop], Fraction(0)))
    leg = with_breath(game, token, trip, _forecast(game, token, trip, stretch))
    driving = 0 if ahead else len(game.route(solo.ROUTE).pitons) * pack.pitons.rounds * game.round_seconds
    if not driving:
        return leg
    slower = {pace: one._replace(seconds=one.seconds and one.seconds + driving) for pace, one in leg.outlooks.items()}
    return leg._replace(outlooks=slower)


def is_hauled(pack: Pack, stretch: PlanStretch, character: Character) -> bool:
    """Whether a member is a beast that can get over a stretch only on a rope."""
    if not character.handless or character.fly or stretch.kind not in ("climb", "progress"):
        return False
    game, party = _in_file(pack, stretch, [character], False)
    return too_steep_for_paws(game, *leader(party))


def hauled_leg(pack: Pack, stretch: PlanStretch, name: str, load: Character, members: Sequence[Character]) -> Forecast:
    """Set a beast before a stretch, for all the members who have hands to haul."""
    game, party = _in_file(pack, stretch, [load, *[one for one in members if not one.handless]], False)
    token, trip = leader(party)
    tokens = game.situation.tokens
    game.situation = replace(game.situation, tokens=tokens | {token: replace(tokens[token], name=name)})
    return haul_forecast(game, token, trip, tuple(party)[1:])


def _labels(typed: str, entries: Mapping[str, ModifierRule | Trait]) -> str:
    """A typed list, with each name that the pack knows shown by its label."""
    return listed(mid_sentence(entries[name].label) if name in entries else name for name in split_list(typed))


def summary_of(pack: Pack, stretch: PlanStretch) -> str:
    """A stretch in a few words."""
    way = _(N_("{distance} down") if stretch.descending else N_("{distance} up"), distance=stretch.height)
    length = stretch.length.strip() and _("{distance} long", distance=stretch.length)
    table, shape = (pack.cave, stretch.size) if stretch.kind == "passage" else (pack.climb, stretch.angle)
    terrain = _(table.terrains[shape].label) if shape in table.terrains else shape
    terrain = _("No roll is needed") if stretch.kind == "climb" and shape == LEVEL else terrain
    rope = stretch.rope.strip() and _("{distance} of rope", distance=stretch.rope)
    parts = {
        "passage": (terrain, length, _("flooded") * stretch.flooded, _labels(stretch.modifiers, table.modifiers)),
        "climb": (terrain, way, length, rope, _labels(stretch.modifiers, table.modifiers)),
        "progress": (way, length, rope, _labels(stretch.traits, pack.progress.traits)),
        "gap": (
            _("{distance} across", distance=stretch.length),
            _("{distance} deep", distance=stretch.height),
            mid_sentence(M_("No run-up")) * stretch.standing,
            _("roped together") * stretch.belayed,
            _labels(stretch.modifiers, table.modifiers),
        ),
        "drop": (
            _("{distance} deep", distance=stretch.height),
            mid_sentence(LANDINGS[stretch.landing]),
            stretch.extra.strip() and _("{dice} more damage", dice=stretch.extra),
            _("{chance}% to trigger", chance=stretch.chance) * (stretch.chance < 100),
        ),
    }
    climbs = stretch.kind in ("climb", "progress")
    ways = [_("roped together") * stretch.belayed, _("pitons") * stretch.pitons, _("read first") * stretch.read]
    protection = listed([*ways, _("the next stands underneath") * stretch.underneath]) * climbs
    return " · ".join(filter(str.strip, (*parts[stretch.kind], protection)))
