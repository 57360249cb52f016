"""One character alone before one obstacle, for the command line and the planner."""

from collections.abc import Mapping
from typing import TypeVar

from piton_rules.model.outcome import Outcome
from piton_rules.model.place import Face, Passage, Region, Spot
from piton_rules.model.record import replace
from piton_rules.model.situation import Settings, Situation, Token
from piton_rules.model.state import Climber, Course, State, Trip

TOKEN = "climber"
ROUTE = "route"
T = TypeVar("T")


def _alone(name: str, course: Course | None, region: Region) -> Situation:
    climbers = {TOKEN: Climber(Trip(course))} if course else {}
    return Situation(
        tokens={TOKEN: Token(name, course.back if course else Spot(0, 0), actor=TOKEN)},
        regions={ROUTE: region},
        state=State(climbers=climbers),
        settings=Settings(approval=False, forgiving=False),
    )


def at_passage(name: str, passage: Passage, feet: float) -> Situation:
    """At the mouth of a passage. Offer `open`, or act `go` with a pace as the option."""
    inside = Spot(100, 0, cover={ROUTE: (0,)})
    course = Course("cave", ROUTE, "", Spot(0, 0), (inside,), inside, feet, (Spot(200, 0),))
    return _alone(name, course, Region(passage=passage))


def at_face(name: str, face: Face, *, down: bool = False) -> Situation:
    """At the foot, or the top, of a face whose heights are in feet. It is played as a passage is."""
    start, end = (face.top, face.bottom) if down else (face.bottom, face.top)
    back, finish = (Spot(0, 0, elevation, cover={ROUTE: (0,)}) for elevation in (start, end))
    feet = face.length or face.top - face.bottom
    course = Course("climb", ROUTE, "", back, (back,), finish, feet, face=face, direction="down" if down else "up")
    return _alone(name, course, Region(climb=face))


def in_the_open(name: str) -> Situation:
    """With nothing near. As the GM, offer or act `fall` with `distance` in the form."""
    return _alone(name, None, Region())


def _merged(table: Mapping[str, T], changes: Mapping[str, T | None]) -> dict[str, T]:
    return {key: value for key, value in {**table, **changes}.items() if value is not None}


def after(situation: Situation, outcome: Outcome) -> Situation:
    """The situation once an outcome's moves and changes are applied, ready for the next action."""
    state, changes, tokens = situation.state, outcome.changes, dict(situation.tokens)
    for move in outcome.moves:
        to, token = move.waypoints[-1], tokens[move.token]
        tokens[move.token] = replace(token, at=Spot(to.x, to.y, to.elevation, to.level, cover={ROUTE: (0,)}))
    state = State(
        state.format,
        state.revision + 1,
        _merged(state.climbers, changes.climbers),
        _merged(state.routes, changes.routes),
        _merged(state.questions, changes.questions),
        _merged(state.paces, changes.paces),
        _merged(state.units, changes.units),
        _merged(state.harm, changes.harm),
        _merged(state.turns, changes.turns),
        items=_merged(state.items, changes.items),
        laps=_merged(state.laps, changes.laps),
        weights=_merged(state.weights, changes.weights),
    )
    return replace(situation, tokens=tokens, state=state, time=situation.time + outcome.seconds)
