"""What a progress climb may do to one member."""

from collections import defaultdict
from fractions import Fraction

from piton_engine.planner.legs import ANY_PACE, Leg, Way, amounts_of, face_of, show_feet
from piton_engine.planner.plan import PlanStretch
from piton_rules.core.fall_risk import peril_of
from piton_rules.in_six.odds import Amounts
from piton_rules.model.character import Character
from piton_rules.model.pack import Pack
from piton_rules.progress.check import barred, check_for
from piton_rules.progress.climber import tools_of
from piton_rules.progress.odds import climb_race, needs_no_check

POWERS = ("rappel-line", "underpass", "free-climbing", "seafarers-grip", "spelunking")
"""The powers that change the odds without being chosen during the climb."""
NEGLIGIBLE = 1e-15
"""Falls from so far along that they are this share of all falls are counted together, as the furthest."""


def _falls(pack: Pack, stretch: PlanStretch, character: Character, chances: list[float]) -> dict[Amounts, Fraction]:
    """The damage rolls of a fall, given that there is one, from the chance of falling at each point of progress."""
    face, total = face_of(stretch), sum(chances)
    furthest = max(point for point, chance in enumerate(chances) if chance)
    points: defaultdict[int, float] = defaultdict(float)
    tail = 0.0
    for point in range(furthest, -1, -1):
        tail += chances[point]
        points[furthest if tail < NEGLIGIBLE * total else point] += chances[point]
    falls: defaultdict[Amounts, float] = defaultdict(float)
    for point, chance in points.items():
        risen = face.top * point * pack.progress.point_feet / (face.length or face.top)
        height = face.top - risen if stretch.descending else risen
        # One who slips while still on the ground does not land on anything.
        amounts = amounts_of(peril_of(pack, character, height, stretch.landing, stretch.extra)) if height else ()
        falls[amounts] += chance
    whole = sum(map(Fraction, falls.values()))
    return {amounts: Fraction(chance) / whole for amounts, chance in falls.items()}


def progress_leg(pack: Pack, stretch: PlanStretch, character: Character, rope: bool) -> Leg:
    """One try at the climb, which ends at the top or with the first fall."""
    rules, face = pack.progress, face_of(stretch)
    direction = "down" if stretch.descending else "up"
    tools = {*tools_of(rules, character), *["rope"] * rope}
    check = check_for(rules, face, character, direction, tools)
    if why := barred(rules, face, character):
        return Leg(why, {})
    race = climb_race(pack, face, character, face.length or face.top, direction, tools)
    note = "No roll is needed" if needs_no_check(check, character) else f"{check.surface}; {check.parts()}"
    if not race.top and not any(race.falls):
        return Leg(f"{note}: no check can gain anything", {})
    top = Fraction(race.top)
    seconds = None if race.rounds is None else race.rounds / rules.checks_a_round * pack.in_six.round_seconds
    checks = "" if race.rounds is None else f"{race.rounds:.1f} checks"
    if not any(race.falls):
        return Leg(note, {ANY_PACE: Way(top, Fraction(0), {}, seconds, (), checks)})
    falls = _falls(pack, stretch, character, race.falls)
    wounds = {amounts: share * (1 - top) for amounts, share in falls.items() if amounts}
    way = Way(top, sum(wounds.values(), Fraction(0)), wounds, seconds, (), checks)
    return Leg(note, {ANY_PACE: way}, falls, f"A fall from wherever they have got to, of up to {show_feet(face.top)}.")
