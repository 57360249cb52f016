"""What one stretch may do to one member, by the rules that play it at the table."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from piton_engine.planner.plan import PlanStretch
from piton_rules import solo
from piton_rules.core import trips
from piton_rules.core.chances import pace_chances
from piton_rules.core.dice import Dice
from piton_rules.core.distribution import bounds, check_odds_feet
from piton_rules.core.fall_risk import Peril, pace_odds, peril_of, peril_on
from piton_rules.core.falls import LANDINGS
from piton_rules.core.game import Game
from piton_rules.in_six.attempt import prospect, show_modifiers, terrain_for
from piton_rules.in_six.odds import Amounts, Wounds
from piton_rules.in_six.roll import CHANCE_DIE
from piton_rules.model.character import Character
from piton_rules.model.forms import Action, Chance
from piton_rules.model.outcome import DiceSource
from piton_rules.model.pack import Pack
from piton_rules.model.place import Face, Passage
from piton_rules.model.situation import Situation
from piton_rules.model.state import Route
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet, show_number

ANY_PACE = ""
DETAILS = ("stuck", "fall", "may_fall")


class Way(NamedTuple):
    """One way of going, over a stretch or a whole route."""

    clean: Fraction
    grief: Fraction
    wounds: Wounds | None
    seconds: float | None
    """None where the length is not given."""
    details: tuple[Chance, ...] = ()
    chance: str = ""
    death: Fraction = Fraction(0)


class Leg(NamedTuple):
    """One member on one stretch."""

    note: str
    ways: dict[str, Way]
    """Keyed by pace, or by ANY_PACE where there is no pace. Empty when the member cannot pass."""
    falls: Wounds | None = None
    """The damage of a fall, given that there is one."""
    fall: str = ""
    """That fall in words."""

    def way(self, pace: str) -> Way | None:
        return self.ways.get(pace) or self.ways.get(ANY_PACE)


def feet_of(text: str, field: str) -> float:
    """A typed length, within the limit for exact odds."""
    if not text.strip():
        raise BadInputError(field, "give a length, such as 30 ft or 9 m")
    feet = parse_feet(text, field)
    check_odds_feet(feet, field)
    return feet


def show_feet(feet: float) -> str:
    return f"{show_number(feet)} ft"


def amounts_of(peril: Peril) -> Amounts:
    """The rolls of a fall that can do any damage."""
    return tuple(formula for formula in (peril.formula, peril.extra) if formula and bounds(formula)[1] > 0)


def _told(peril: Peril) -> str:
    return f"A fall of {show_feet(peril.feet)}: {' + '.join(map(str, amounts_of(peril))) or 'no'} damage."


def face_of(stretch: PlanStretch) -> Face:
    """A climb's surface, in feet."""
    length = feet_of(stretch.length, "Length") if stretch.length.strip() else None
    return Face(
        rules="progress" if stretch.kind == "progress" else "in-six",
        angle=stretch.angle,
        traits=stretch.traits,
        modifiers=stretch.modifiers,
        top=feet_of(stretch.height, "Height"),
        length=length,
        opposed=stretch.opposed,
        base=stretch.base,
        overhang=stretch.overhang,
    )


def game_of(pack: Pack, situation: Situation, character: Character, rope: bool) -> Game:
    """The moment before a lone member sets out."""
    situation = replace(situation, state=replace(situation.state, routes={solo.ROUTE: Route(rope=rope)}))
    return Game(pack, situation, {solo.TOKEN: character}, Action("open", tokens=(solo.TOKEN,)), Dice(DiceSource()))


def _in_six(game: Game, stretch: PlanStretch) -> Leg:
    trip = trips.own_trip(game, solo.TOKEN)
    course = replace(trip.course, landing=stretch.landing, extra=stretch.extra)
    trip = replace(trip, course=course)
    terrain = terrain_for(game, solo.TOKEN, trip)
    if terrain is None:
        return Leg("Too big to fit", {})
    peril = peril_on(game, solo.TOKEN, trip, terrain)
    ways, note, can_fall = {}, "No roll is needed", False
    for pace in trips.paces(game.pack):
        chance = None
        if terrain:
            chance, modifiers, _ = prospect(game, solo.TOKEN, trip, terrain, pace)
            label = game.pack.table(course.kind).terrains[terrain].label
            note = ", ".join(filter(None, (label, show_modifiers([replace(one, source="") for one in modifiers]))))
        odds = pace_odds(game, solo.TOKEN, terrain, pace, chance, peril)
        can_fall = can_fall or bool(odds.fall or odds.may_fall)
        speed = trips.feet_a_round(game.pack, game.character(solo.TOKEN), pace)
        seconds = trips.rounds_for(course.feet, speed) * game.round_seconds if course.feet else None
        details = tuple(shown for shown in pace_chances([odds]) if shown.key in DETAILS)
        in_six = "" if chance is None else f"{chance} in {CHANCE_DIE}"
        ways[pace] = Way(odds.clean, odds.grief, odds.wounds, seconds, details, in_six, odds.death)
    return Leg(note, ways, {amounts_of(peril): Fraction(1)}, _told(peril)) if can_fall else Leg(note, ways)


def passage_leg(pack: Pack, stretch: PlanStretch, character: Character, rope: bool) -> Leg:
    measured = any(letter.isdigit() for letter in stretch.size)
    passage = Passage(stretch.size, stretch.size * measured, stretch.scaled, stretch.modifiers)
    feet = parse_feet(stretch.length, "Length") if stretch.length.strip() else 0
    return _in_six(game_of(pack, solo.at_passage("", passage, feet), character, rope), stretch)


def climb_leg(pack: Pack, stretch: PlanStretch, character: Character, rope: bool) -> Leg:
    situation = solo.at_face("", face_of(stretch), down=stretch.descending)
    return _in_six(game_of(pack, situation, character, rope), stretch)


def drop_leg(pack: Pack, stretch: PlanStretch, character: Character, _rope: bool) -> Leg:
    peril = peril_of(pack, character, feet_of(stretch.height, "Depth"), stretch.landing, stretch.extra)
    sprung, amounts = Fraction(stretch.chance, 100), amounts_of(peril)
    way = Way(1 - sprung, sprung * bool(amounts), {amounts: sprung}, 0)
    return Leg("Feather fall" * character.feather_fall, {ANY_PACE: way}, {amounts: Fraction(1)}, _told(peril))


def summary_of(stretch: PlanStretch) -> str:
    """A stretch in a few words."""
    way = f"{stretch.height} {'down' if stretch.descending else 'up'}"
    length = stretch.length.strip() and f"{stretch.length} long"
    parts = {
        "passage": (stretch.size, length, stretch.modifiers),
        "climb": (stretch.angle, way, length, stretch.modifiers),
        "progress": (way, length, stretch.traits),
        "drop": (
            f"{stretch.height} deep",
            LANDINGS[stretch.landing].lower(),
            stretch.extra.strip() and f"{stretch.extra} more damage",
            f"{stretch.chance}% to trigger" * (stretch.chance < 100),
        ),
    }[stretch.kind]
    text = " · ".join(filter(str.strip, parts))
    return text[:1].upper() + text[1:]
