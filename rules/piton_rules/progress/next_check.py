"""What counts for a token's check at the table, and the part of the dialog that says so."""

from dataclasses import replace

from piton_rules.core import conditions
from piton_rules.core.courses import face_on
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.core.ground import by_distance, level_with
from piton_rules.model.pack import ConditionRule
from piton_rules.model.place import Face
from piton_rules.model.progress import MAX_HELPERS, ProgressTrip
from piton_rules.model.state import Condition, Trip
from piton_rules.progress import route_history
from piton_rules.progress.check import Check, brought_by, check_for
from piton_rules.progress.climber import linked_skill, powers_of, tools_of
from piton_rules.progress.surface import as_ruled, parse_traits
from piton_rules.text.errors import BadInputError

MOST_LISTED = 20


def on_face(game: Game, face: Face | None) -> bool:
    """Whether a face is climbed under the progress rules. Caving never is."""
    return face is not None and (face.rules or game.situation.settings.rules) == "progress"


def applies(game: Game, trip: Trip) -> bool:
    """A climb that has begun keeps its rule set, whatever becomes of the world's."""
    return on_face(game, trip.course.face) if trip.stage == "waiting" else trip.progress is not None


def powers(game: Game, token: str) -> set[str]:
    return powers_of(game.pack.progress, game.character(token))


def state_of(trip: Trip) -> ProgressTrip:
    return trip.progress or ProgressTrip()


def is_help(_condition: Condition, rule: ConditionRule) -> bool:
    return rule.counts_as == "helped"


def helping(game: Game, token: str) -> list[str]:
    """Those who are helping with a token's next roll."""
    return [one.source for one in game.conditions(token) if is_help(one, conditions.rule_of(game, one))]


def _tools(game: Game, token: str, trip: Trip) -> dict[str, str]:
    """The tools within a token's reach, each with why."""
    rules = game.pack.progress
    found = {} if conditions.no_gear(game, token) else tools_of(rules, game.character(token))
    return found | ({"rope": "A rope is fixed"} if game.route(trip.course.route).rope else {})


def _circumstances(game: Game, token: str, trip: Trip) -> dict[str, str]:
    """The traits that the scene brings on this climber, each with why."""
    course = trip.course
    afloat = course.landing == "water" and level_with(course.back.elevation, face_on(trip).bottom)
    facts = {"dark": "No light here"} if game.token(token).dark else {}
    facts |= {"wet": "Starts in water"} if afloat or course.back.action == "swim" else {}
    return {name: facts[game.pack.progress.traits[name].fact] for name in brought_by(game.pack.progress, facts)}


def helpers_of(game: Game, token: str, trip: Trip, *, helped: bool = True) -> int:
    """Somebody who both helps and has shown the path counts once."""
    aiding = {*route_history.guides(game, token, trip), *(helping(game, token) if helped else ())}
    return len(aiding) + state_of(trip).helpers


def _face(game: Game, trip: Trip) -> Face:
    """Only a region that is still to be climbed is refused for its traits, since its form can mend them."""
    fresh = trip.stage == "waiting" and trip.course.route in game.situation.regions
    return face_on(trip) if fresh else as_ruled(game.pack.progress, face_on(trip))


def check_on(game: Game, token: str, trip: Trip, *, helped: bool = True) -> Check:
    """A token's next check. Without `helped`, it is as it will be once the help at hand is used up."""
    rules, found, brought = game.pack.progress, _tools(game, token, trip), _circumstances(game, token, trip)
    tools = [name for name in rules.tools if trip.chosen.get(f"tool.{name}", name in found)]
    if conditions.no_gear(game, token):
        tools = [name for name in tools if name in found]
    own = [name for name in rules.traits if trip.chosen.get(f"trait.{name}", name in brought)]
    helpers = helpers_of(game, token, trip, helped=helped)
    return check_for(rules, _face(game, trip), game.character(token), trip.course.direction, tools, helpers, own)


def _ticks(game: Game, form: Form, token: str, trip: Trip) -> dict[str, bool]:
    """Offer the tools and the personal traits, and return where the form differs from what was found."""
    rules, on_surface = game.pack.progress, parse_traits(game.pack.progress, _face(game, trip).traits)
    found, brought = _tools(game, token, trip), _circumstances(game, token, trip)
    ticks = [
        (f"tool.{name}", f"{tool.label} d{tool.die} (TDC {tool.tdc})", found.get(name, ""), True)
        for name, tool in rules.tools.items()
        if tool.barred_by not in on_surface and (name in found or not conditions.no_gear(game, token))
    ]
    ticks += [
        (f"trait.{name}", trait.label, brought.get(name, ""), False)
        for name, trait in rules.traits.items()
        if trait.personal and name not in on_surface
    ]
    chosen = {}
    for key, label, why, helps in ticks:
        before = trip.chosen.get(key, bool(why))
        ticked = form.check(f"mod.{token}.{key}", label, before, why, token)
        if ticked != bool(why):
            chosen[key] = ticked
            if ticked == helps and ticked != before:
                form.approvals.append(f"{game.token(token).name}: {label if ticked else f'without {label}'}")
    return chosen


def _left_out(game: Game, form: Form, token: str, before: str) -> str:
    near = [other for _, other in by_distance(game, token, game.at(token)) if not game.token(other).hidden]
    names = {other: game.token(other).name for other in near[:MOST_LISTED]}
    if before:
        names[before] = game.name(before) if before in game.situation.tokens else "Somebody who has gone"
    return form.select(f"left_out.{token}", "Trickpath leaves out", {"": "Nobody", **names}, before, token)


def read(game: Game, form: Form, token: str, trip: Trip) -> Trip:
    """Offer all that a climber has a say in, and keep the answers on the trip."""
    own, before, character = powers(game, token), state_of(trip), game.character(token)
    chosen = _ticks(game, form, token, trip)
    hint = "Those with no token"
    helpers = form.whole_number(f"helpers.{token}", "Other helpers", before.helpers, hint, token, MAX_HELPERS) or 0
    if helpers < 0:
        raise BadInputError("Other helpers", "cannot be negative")
    if helpers > before.helpers:
        form.approvals.append(f"{game.token(token).name}: {helpers} more helping")
    total = form.whole_number(f"total.{token}", "Total rolled elsewhere", None, "Leave empty to roll here", token)
    if total is not None:
        form.approvals.append(f"{game.token(token).name}: a total of {total}, rolled elsewhere")
    run_up = 0
    if "wall-run" in own and not route_history.has_tried(game, token, trip.course.route):
        linked = game.pack.progress.powers["wall-run"].linked
        run_up = form.whole_number(f"run_up.{token}", linked, linked_skill(character, linked), "Wall run", token) or 0
    left_out = _left_out(game, form, token, before.left_out) if "trickpath" in own else ""
    combat = game.situation.combat
    state = replace(before, helpers=helpers, total=total, run_up=run_up, left_out=left_out)
    if trip.stage == "waiting":
        anchor = game.at(trip.course.route) if trip.course.route in game.situation.tokens else None
        state = replace(state, combat=combat.id if combat and game.fighting(token) else "", anchor=anchor)
    return replace(trip, chosen=chosen, progress=state)
