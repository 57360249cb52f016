"""The forecast for a plan: each stretch, and the whole route."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import compress, pairwise
from math import fsum
from typing import NamedTuple

from piton_engine.planner.chart import fall_chart
from piton_engine.planner.cost import products
from piton_engine.planner.legs import (
    face_of,
    flies_past,
    hauled_leg,
    is_hauled,
    landed_on,
    leg_of,
    party_grief,
    summary_of,
)
from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_engine.planner.results import PlanForecast, PlanTable, PlanView
from piton_engine.planner.rule_sets import as_played, has_checks, has_paces
from piton_engine.planner.tables import Line, table
from piton_rules.core.odds.damage_spread import MAX_PRODUCTS, TOO_MUCH, Spreads
from piton_rules.core.odds.forecast import ANY_PACE, Forecast, Risk, party_risk, route_risk
from piton_rules.core.rolls.chances import any_of
from piton_rules.core.rolls.distribution import check_odds_feet
from piton_rules.in_six.paces import paces
from piton_rules.in_six.party_odds import MOST_SHARING
from piton_rules.limits import MAX_COORDINATE, MAX_SCORE
from piton_rules.model.character import STATS, Character
from piton_rules.model.pack import Pack
from piton_rules.text.errors import BadInputError, PitonError
from piton_rules.text.messages import N_, _, labelled, listed, stat_name
from piton_rules.text.names import known

KINDS = {
    "passage": N_("Passage"),
    "climb": N_("Climb"),
    "progress": N_("Progress"),
    "drop": N_("Drop"),
    "gap": N_("Gap"),
}
PROTECTED = ("climb", "progress", "gap")
MIN_SPEED = 0.01
AS_PLANNED = N_("As planned")
IN_FILE = N_("Clean for all; grief for anyone, from their own failure or another's")
IN_A_LONG_FILE = N_("Clean for all; grief for anyone, shared failures aside")
ROUTE = N_(
    "Everyone takes every stretch, and damage adds up with no healing. Times leave out delays."
    " Only the party's grief counts what one member's failure does to the others."
)


class Kit(NamedTuple):
    """Something that a party might do differently."""

    label: str
    rope: bool = False
    pack: bool = True
    hands: bool = True
    protection: tuple[bool, bool] | None = None
    """Whether there is a belay, and whether there are pitons. None leaves those as planned."""

    def over(self, stretch: PlanStretch) -> PlanStretch:
        if self.protection is None or stretch.kind not in PROTECTED:
            return stretch
        return replace(stretch, belayed=self.protection[0], pitons=self.protection[1] and stretch.kind != "gap")

    def on(self, character: Character) -> Character:
        character = replace(character, backpack=character.backpack * self.pack)
        return character if self.hands or not character.holding else replace(character, holding="", free_hands=2)


KITS = (
    Kit(AS_PLANNED),
    Kit(N_("With a rope"), rope=True),
    Kit(N_("Pack dropped"), pack=False),
    Kit(N_("Hands free"), hands=False),
    Kit(N_("All three"), rope=True, pack=False, hands=False),
)
PROTECTIONS = (
    Kit(N_("Neither"), protection=(False, False)),
    Kit(N_("Roped together"), protection=(True, False)),
    Kit(N_("Pitons"), protection=(False, True)),
    Kit(N_("Both"), protection=(True, True)),
)
ALL_KITS = KITS + PROTECTIONS
MOST_COMPARED_FEET = 1_000
"""The feet of a plan's climbs by checks, times its members, up to which belays and pitons are compared."""


class Survey(NamedTuple):
    """One stretch, worked out for each member with each kit."""

    pace: str
    legs: list[list[Forecast]]
    stretch: PlanStretch
    griefs: dict[tuple[tuple[int, ...], str], Fraction]
    """The party's, for each set of legs and pace that has been asked for."""


def _check(name: str, character: Character) -> None:
    """A plan's characters come from the page, and not through a profile."""
    if missing := [stat_name(stat) for stat in STATS if stat not in character.scores]:
        raise BadInputError(name, _("has no score for {stats}", stats=listed(missing)))
    if any(abs(number) > MAX_SCORE for number in (*character.scores.values(), character.skill)):
        raise BadInputError(name, _("has a score or skill past the limit of ±{most:,}", most=MAX_SCORE))
    if abs(character.hp or 0) > MAX_COORDINATE:
        raise BadInputError(name, _("has hit points past the limit of {most:,.0f}", most=MAX_COORDINATE))
    if character.speed and character.speed < MIN_SPEED:
        raise BadInputError(name, _("has a speed under {least} ft a round", least=MIN_SPEED))


def _party_seconds(surveys: Sequence[Survey], kit: int, pace: str) -> float:
    """The slowest member's time, but that a roped party goes one at a time."""
    together, in_turn = [], []
    for survey in surveys:
        outlooks = [legs[kit].at_pace(pace or survey.pace) for legs in survey.legs]
        times = [(one and one.seconds) or 0.0 for one in outlooks]
        if survey.stretch.kind in PROTECTED and ALL_KITS[kit].over(survey.stretch).belayed:
            in_turn += times
        else:
            together.append(times)
    return max(map(fsum, zip(*together, strict=True)), default=0) + fsum(in_turn)


class Forecaster:
    """Works out one plan."""

    def __init__(self, pack: Pack, party: Sequence[PlanMember]) -> None:
        self.pack = pack
        self.names = [one.name.strip() or _("Member {number}", number=number) for number, one in enumerate(party, 1)]
        self.characters = [member.character for member in party]
        for name, character in zip(self.names, self.characters, strict=True):
            _check(name, character)
        self.spreads = Spreads()
        self._compared = Spreads()
        """Comparing belays and pitons has a limit of its own, so that it is never what puts a plan past the limit."""
        self._checked_feet = 0.0
        self._downs: dict[tuple[int, ...], Fraction | None] = {}
        """For each member and set of outlooks, which many columns share. The surveys keep those alive."""

    def survey(self, stretch: PlanStretch) -> Survey:
        if has_checks(stretch):
            face = face_of(stretch)
            self._checked_feet += max(face.top, face.length or 0)
            check_odds_feet(self._checked_feet, N_("The plan's climbs by checks together"))
        affordable = not has_checks(stretch) or self._checked_feet * len(self.characters) <= MOST_COMPARED_FEET
        members, legs = range(len(self.names)), []
        with suppress(BadInputError):  # What is wrong with the stretch itself is raised again below.
            legs = [self._legs(stretch, member, ALL_KITS) for member in members] if affordable else []
        legs = legs or [self._legs(stretch, member, KITS) for member in members]
        if stretch.underneath and stretch.kind in ("climb", "progress"):
            self._land_on(stretch, legs)
        pace = known(stretch.pace, self.pack.in_six.paces, N_("Pace")) if has_paces(stretch) else ANY_PACE
        return Survey(pace, legs, stretch, {})

    def _legs(self, stretch: PlanStretch, member: int, kits: Sequence[Kit]) -> list[Forecast]:
        """A leg for each kit. Kits that make no difference to this member share one."""
        character, climbs = self.characters[member], [not is_hauled(self.pack, stretch, one) for one in self.characters]
        if not climbs[member]:
            return [hauled_leg(self.pack, stretch, self.names[member], character, self.characters)] * len(kits)
        ahead, behind = slice(member), slice(member + 1, None)
        others = [list(compress(self.characters[some], climbs[some])) for some in (ahead, behind)]
        cases = [
            (kit.over(stretch), kit.on(character), kit.rope and stretch.kind not in ("drop", "gap")) for kit in kits
        ]
        if stretch.kind in ("progress", "drop"):
            cases = [(played, character, rope) for played, _character, rope in cases]
        legs: list[Forecast] = []
        for case in cases:
            first = cases.index(case)
            legs.append(legs[first] if first < len(legs) else leg_of(self.pack, *case, *others))
        return legs

    def _land_on(self, stretch: PlanStretch, legs: list[list[Forecast]]) -> None:
        """Put under each climber the next to go up, or the last to have come down. Pitons keep a faller off them."""
        climbers = [
            member
            for member, one in enumerate(self.characters)
            if not (is_hauled(self.pack, stretch, one) or flies_past(stretch, one))
        ]
        for faller, under in pairwise(climbers[::-1] if stretch.descending else climbers):
            pair = self.characters[faller], self.characters[under]
            as_alone = list(zip(legs[faller], legs[under], strict=True))
            done: dict[tuple[int, int], tuple[Forecast, Forecast]] = {}
            for kit, (above, below) in enumerate(as_alone):
                if ALL_KITS[kit].over(stretch).pitons:
                    continue
                if (key := (id(above), id(below))) not in done:
                    own, struck = landed_on(self.pack, stretch, *pair, above)
                    outlooks = {pace: one._replace(struck=struck.get(pace)) for pace, one in below.outlooks.items()}
                    done[key] = own, below._replace(outlooks=outlooks)
                legs[faller][kit], legs[under][kit] = done[key]

    def _risk(self, surveys: Sequence[Survey], member: int, kit: int, pace: str) -> Risk | None:
        found = [survey.legs[member][kit].at_pace(pace or survey.pace) for survey in surveys]
        outlooks = [outlook for outlook in found if outlook]
        if len(outlooks) < len(found):
            return None
        key = member, *map(id, outlooks)
        if key not in self._downs:
            spreads = self.spreads if kit < len(KITS) else self._compared
            wounds = [one.wounds for one in outlooks] + [one.struck for one in outlooks if one.struck]
            self._downs[key] = spreads.route_down(wounds, self.characters[member].hp)
        return route_risk(outlooks, self._downs[key])

    def _grief(self, survey: Survey, kit: int, pace: str) -> Fraction:
        """For anyone on one stretch, as the Climb dialog gives it."""
        legs, pace = [each[kit] for each in survey.legs], survey.pace and (pace or survey.pace)
        key = tuple(map(id, legs)), pace
        if key not in survey.griefs:
            hauled = [is_hauled(self.pack, survey.stretch, character) for character in self.characters]
            party = [ALL_KITS[kit].on(one) for one, load in zip(self.characters, hauled, strict=True) if not load]
            grief = party_grief(self.pack, ALL_KITS[kit].over(survey.stretch), party, ALL_KITS[kit].rope, pace)
            alone = [outlook.grief for leg in legs if (outlook := leg.at_pace(pace))]
            loads = [one.grief for leg in compress(legs, hauled) if (one := leg.at_pace(pace))]
            survey.griefs[key] = any_of(alone if grief is None or 1 in alone else [grief, *loads])
        return survey.griefs[key]

    def _together(self, surveys: Sequence[Survey], risks: Sequence[Risk | None], kit: int, pace: str) -> Risk | None:
        each = [risk for risk in risks if risk]
        if len(each) < len(risks):
            return None
        risk = party_risk(each, any_of([self._grief(survey, kit, pace) for survey in surveys]))
        return risk._replace(seconds=_party_seconds(surveys, kit, pace))

    def _lines(self, surveys: Sequence[Survey], notes: Sequence[str], cases: Sequence[tuple[int, str]]) -> list[Line]:
        """A line for each member and then, if there are several, one for the party."""
        lines = [
            Line(name, notes[member], [self._risk(surveys, member, *case) for case in cases])
            for member, name in enumerate(self.names)
        ]
        if len(lines) == 1:
            return lines
        together = [self._together(surveys, [one.risks[at] for one in lines], *case) for at, case in enumerate(cases)]
        note = _("Clean for all; grief for anyone")
        if any(survey.pace for survey in surveys):
            note = _(IN_FILE if len(lines) <= MOST_SHARING else IN_A_LONG_FILE)
        return [*lines, Line(_("The party"), note, together)]

    def _tables(self, surveys: Sequence[Survey], notes: Sequence[str]) -> tuple[PlanTable, ...]:
        planned = {survey.pace for survey in surveys} - {ANY_PACE}
        columns = {} if len(planned) == 1 else {ANY_PACE: _(AS_PLANNED)}
        columns |= {pace: _(self.pack.in_six.paces[pace].label) for pace in paces(self.pack) if planned}
        chosen = list(columns).index(planned.pop() if len(planned) == 1 else ANY_PACE)
        lines = self._lines(surveys, notes, [(0, pace) for pace in columns])
        title = _("Risk and time at each pace") if len(columns) > 1 else _("Risk and time")
        by_pace = table(title, list(columns.values()), lines, chosen, compare=False)
        lines = self._lines(surveys, [""] * len(notes), [(kit, ANY_PACE) for kit in range(len(KITS))])
        title = _("What a rope or a dropped pack would change")
        by_kit = table(title, [_(kit.label) for kit in KITS], lines, 0, compare=True)
        differs = any(len(set(line.risks)) > 1 for line in lines)
        return (by_pace, *([by_kit] if differs else []), *self._by_protection(surveys))

    def _by_protection(self, surveys: Sequence[Survey]) -> list[PlanTable]:
        """What a belay and pitons are worth, if they change any risk."""
        climbs = [survey for survey in surveys if survey.stretch.kind in PROTECTED]
        if not climbs or any(len(survey.legs[0]) < len(ALL_KITS) for survey in climbs):
            return []
        note = _("Belayed by somebody with average scores") if len(self.names) == 1 else ""
        only_gaps = all(survey.stretch.kind == "gap" for survey in climbs)
        kits = PROTECTIONS[:2] if only_gaps else PROTECTIONS
        cases = [(ALL_KITS.index(kit), ANY_PACE) for kit in kits]
        try:
            lines = self._lines(surveys, [note] * len(self.names), cases)
        except PitonError:
            return []
        if all(len({risk and risk._replace(seconds=0) for risk in line.risks}) == 1 for line in lines):
            return []
        planned = {(survey.stretch.belayed, survey.stretch.pitons) for survey in climbs}
        chosen = [kit.protection for kit in PROTECTIONS].index(planned.pop()) if len(planned) == 1 else 0
        columns = [_(kit.label) for kit in kits]
        title = _("What a belay is worth") if only_gaps else _("What a belay and pitons are worth")
        return [table(title, columns, lines, chosen, compare=True)]

    def stretch(self, title: str, stretch: PlanStretch, survey: Survey) -> PlanView:
        legs = [each[0] for each in survey.legs]
        if not legs:
            return PlanView(title, summary_of(self.pack, stretch))
        fallers = [
            (name, character.hp, self.spreads.of(leg.falls))
            for name, character, leg in zip(self.names, self.characters, legs, strict=True)
            if leg.falls
        ]
        told = " ".join(dict.fromkeys(leg.fall for leg in legs if leg.fall))
        hurts = any(len(faller[2]) > 1 for faller in fallers)
        return PlanView(
            title,
            summary_of(self.pack, stretch),
            tables=self._tables([survey], [leg.note for leg in legs]),
            fall=fall_chart(told, fallers) if hurts else None,
            note="" if hurts else told or _("Nothing here makes anybody fall.") * (stretch.kind != "passage"),
        )

    def route(self, surveys: Sequence[Survey]) -> tuple[PlanTable, ...]:
        return self._tables(surveys, ["" if one.hp is None else _("{hp} HP", hp=one.hp) for one in self.characters])


def forecast(pack: Pack, plan: Plan) -> PlanForecast:
    """A stretch that cannot be worked out says why, and leaves the others as they are."""
    played = [replace(as_played(stretch, plan.rules), game_saves=plan.game_saves) for stretch in plan.stretches]
    plan = replace(plan, stretches=tuple(played))
    forecaster, whole = Forecaster(pack, plan.party), _("Whole route")
    titled = [
        (f"{number}. {one.name.strip() or _(KINDS[one.kind])}", one) for number, one in enumerate(plan.stretches, 1)
    ]
    if products(pack, plan) > MAX_PRODUCTS:
        refused = [PlanView(title, summary_of(pack, stretch), problem=_(TOO_MUCH)) for title, stretch in titled]
        return PlanForecast(PlanView(whole, problem=_(TOO_MUCH)), tuple(refused))
    surveys, views = [], []
    for title, stretch in titled:
        try:
            surveys.append(forecaster.survey(stretch))
            views.append(forecaster.stretch(title, stretch, surveys[-1]))
        except PitonError as error:
            views.append(PlanView(title, problem=str(error)))
    route = PlanView(whole, _("Add a stretch and a member to see the odds."))
    if wrong := next((view for view in views if view.problem), None):
        route = PlanView(whole, problem=labelled(wrong.title, wrong.problem))
    elif plan.stretches and plan.party:
        try:
            route = PlanView(whole, _(ROUTE), tables=forecaster.route(surveys))
        except PitonError as error:
            route = PlanView(whole, problem=str(error))
    return PlanForecast(route, tuple(views))
