"""The forecast for a plan: each stretch, and the whole route."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from piton_engine.planner.cost import products
from piton_engine.planner.harm import MAX_PRODUCTS, TOO_MUCH, Spreads, fall_chart
from piton_engine.planner.legs import ANY_PACE, Leg, climb_leg, drop_leg, face_of, passage_leg, summary_of
from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_engine.planner.progress import progress_leg
from piton_engine.planner.results import PlanForecast, PlanTable, PlanView
from piton_engine.planner.tables import Line, Risk, any_of, table
from piton_rules.core.distribution import check_odds_feet
from piton_rules.core.trips import paces
from piton_rules.limits import MAX_COORDINATE, MAX_SCORE
from piton_rules.model.character import STATS, Character
from piton_rules.model.pack import Pack
from piton_rules.text.errors import BadInputError, PitonError
from piton_rules.text.names import known

LEGS = {"passage": passage_leg, "climb": climb_leg, "progress": progress_leg, "drop": drop_leg}
IN_SIX = ("passage", "climb")
MIN_SPEED = 0.01
AS_PLANNED = "As planned"
WHOLE = "Whole route"
ROUTE = (
    "Everyone takes every stretch, and damage adds up with no healing. Times leave out delays."
    " What one failure does to a later roll, or to somebody else, is not counted."
)


class Kit(NamedTuple):
    """Something that a party might do differently."""

    label: str
    rope: bool = False
    pack: bool = True
    hands: bool = True

    def on(self, character: Character) -> Character:
        return replace(character, backpack=character.backpack * self.pack, holding=character.holding * self.hands)


KITS = (
    Kit(AS_PLANNED),
    Kit("With a rope", rope=True),
    Kit("Pack dropped", pack=False),
    Kit("Hands free", hands=False),
    Kit("All three", rope=True, pack=False, hands=False),
)


class Survey(NamedTuple):
    """One stretch, worked out for each member with each kit."""

    pace: str
    legs: list[list[Leg]]


def _check(name: str, character: Character) -> None:
    """A plan's characters come from the page, and not through a profile."""
    if missing := [stat.upper() for stat in STATS if stat not in character.scores]:
        raise BadInputError(name, f"has no score for {', '.join(missing)}")
    if any(abs(number) > MAX_SCORE for number in (*character.scores.values(), character.skill)):
        raise BadInputError(name, f"has a score or skill past the limit of ±{MAX_SCORE:,}")
    if abs(character.hp or 0) > MAX_COORDINATE:
        raise BadInputError(name, f"has hit points past the limit of {MAX_COORDINATE:,.0f}")
    if character.speed and character.speed < MIN_SPEED:
        raise BadInputError(name, f"has a speed under {MIN_SPEED} ft a round")


class Forecaster:
    """Works out one plan."""

    def __init__(self, pack: Pack, party: Sequence[PlanMember]) -> None:
        self.pack = pack
        self.names = [member.name.strip() or f"Member {number}" for number, member in enumerate(party, 1)]
        self.characters = [member.character for member in party]
        for name, character in zip(self.names, self.characters, strict=True):
            _check(name, character)
        self.spreads = Spreads()
        self._progress_feet = 0.0
        self._downs: dict[tuple[int, ...], Fraction | None] = {}
        """For each member and set of ways, which many columns share. The surveys keep those ways alive."""

    def survey(self, stretch: PlanStretch) -> Survey:
        if stretch.kind == "progress":
            face = face_of(stretch)
            self._progress_feet += max(face.top, face.length or 0)
            check_odds_feet(self._progress_feet, "The plan's progress climbs together")
        legs = [self._legs(stretch, character) for character in self.characters]
        paced = stretch.kind in IN_SIX
        return Survey(known(stretch.pace, self.pack.in_six.paces, "Pace") if paced else ANY_PACE, legs)

    def _legs(self, stretch: PlanStretch, character: Character) -> list[Leg]:
        roped = stretch.kind != "drop"
        cases = [(kit.on(character) if stretch.kind in IN_SIX else character, kit.rope and roped) for kit in KITS]
        legs: list[Leg] = []
        for case in cases:
            first = cases.index(case)
            legs.append(legs[first] if first < len(legs) else LEGS[stretch.kind](self.pack, stretch, *case))
        return legs

    def _risk(self, surveys: Sequence[Survey], member: int, kit: int, pace: str) -> Risk | None:
        found = [survey.legs[member][kit].way(pace or survey.pace) for survey in surveys]
        ways = [way for way in found if way]
        if len(ways) < len(found):
            return None
        key = member, *map(id, ways)
        if key not in self._downs:
            self._downs[key] = self.spreads.route_down([way.wounds for way in ways], self.characters[member].hp)
        risk = Risk(
            Fraction(prod(way.clean for way in ways)),
            any_of([way.grief for way in ways]),
            any_of([way.death for way in ways]),
            self._downs[key],
            sum(way.seconds or 0 for way in ways),
            all(way.seconds is not None for way in ways),
        )
        return risk._replace(details=ways[0].details, chance=ways[0].chance) if len(ways) == 1 else risk

    def _lines(self, surveys: Sequence[Survey], notes: Sequence[str], cases: Sequence[tuple[int, str]]) -> list[Line]:
        return [
            Line(name, notes[member], [self._risk(surveys, member, *case) for case in cases])
            for member, name in enumerate(self.names)
        ]

    def _tables(self, surveys: Sequence[Survey], notes: Sequence[str]) -> tuple[PlanTable, ...]:
        planned = {survey.pace for survey in surveys} - {ANY_PACE}
        columns = {} if len(planned) == 1 else {ANY_PACE: AS_PLANNED}
        columns |= {pace: self.pack.in_six.paces[pace].label for pace in paces(self.pack) if planned}
        chosen = list(columns).index(planned.pop() if len(planned) == 1 else ANY_PACE)
        lines = self._lines(surveys, notes, [(0, pace) for pace in columns])
        title = "Risk and time at each pace" if len(columns) > 1 else "Risk and time"
        by_pace = table(title, list(columns.values()), lines, chosen, compare=False)
        lines = self._lines(surveys, [""] * len(notes), [(kit, ANY_PACE) for kit in range(len(KITS))])
        by_kit = table(
            "What a rope or a dropped pack would change", [kit.label for kit in KITS], lines, 0, compare=True
        )
        if all(len(set(line.risks)) == 1 for line in lines):
            return (by_pace,)
        return (by_pace, by_kit)

    def stretch(self, title: str, stretch: PlanStretch, survey: Survey) -> PlanView:
        legs = [each[0] for each in survey.legs]
        if not legs:
            return PlanView(title, summary_of(stretch))
        fallers = [
            (name, character.hp, self.spreads.of(leg.falls))
            for name, character, leg in zip(self.names, self.characters, legs, strict=True)
            if leg.falls
        ]
        told = " ".join(dict.fromkeys(leg.fall for leg in legs if leg.fall))
        hurts = any(len(spread) > 1 for _, _, spread in fallers)
        return PlanView(
            title,
            summary_of(stretch),
            tables=self._tables([survey], [leg.note for leg in legs]),
            fall=fall_chart(told, fallers) if hurts else None,
            note="" if hurts else told or "Nothing here makes anybody fall." * (stretch.kind != "passage"),
        )

    def route(self, surveys: Sequence[Survey]) -> tuple[PlanTable, ...]:
        return self._tables(surveys, ["" if one.hp is None else f"{one.hp} HP" for one in self.characters])


def forecast(pack: Pack, plan: Plan) -> PlanForecast:
    """A stretch that cannot be worked out says why, and leaves the others as they are."""
    forecaster = Forecaster(pack, plan.party)
    titled = [
        (f"{number}. {one.name.strip() or one.kind.capitalize()}", one) for number, one in enumerate(plan.stretches, 1)
    ]
    if products(pack, plan) > MAX_PRODUCTS:
        refused = [PlanView(title, summary_of(stretch), problem=TOO_MUCH) for title, stretch in titled]
        return PlanForecast(PlanView(WHOLE, problem=TOO_MUCH), tuple(refused))
    surveys, views = [], []
    for title, stretch in titled:
        try:
            surveys.append(forecaster.survey(stretch))
            views.append(forecaster.stretch(title, stretch, surveys[-1]))
        except PitonError as error:
            views.append(PlanView(title, problem=str(error)))
    route = PlanView(WHOLE, "Add a stretch and a member to see the odds.")
    if wrong := next((view for view in views if view.problem), None):
        route = PlanView(WHOLE, problem=f"{wrong.title}: {wrong.problem}")
    elif plan.stretches and plan.party:
        try:
            route = PlanView(WHOLE, ROUTE, tables=forecaster.route(surveys))
        except PitonError as error:
            route = PlanView(WHOLE, problem=str(error))
    return PlanForecast(route, tuple(views))
