"""What counts for a token's next check, and the part of the dialog that says so."""

from piton_rules.core.action import conditions
from piton_rules.core.action.claims import Tick, claim, read_ticks
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber import reading
from piton_rules.core.climber.senses import cannot_see, sees_anyway
from piton_rules.core.rope import ropes
from piton_rules.core.rope.circumstances import fixed_rope, helpers
from piton_rules.core.world import secrets
from piton_rules.core.world.courses import face_on
from piton_rules.core.world.ground import by_distance, level_with
from piton_rules.model.place import Face
from piton_rules.model.progress import MAX_HELPERS, ProgressTrip
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.progress import route_history
from piton_rules.progress.check import Check, brought_by, check_for
from piton_rules.progress.climber import linked_skill, powers_of, tool_label, tools_of
from piton_rules.progress.surface import as_ruled, parse_traits
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _, ngettext

MOST_LISTED = 20


def powers(game: Game, token: str) -> set[str]:
    return powers_of(game.pack.progress, game.character(token))


def state_of(trip: Trip) -> ProgressTrip:
    return trip.progress or ProgressTrip()


def _tools(game: Game, token: str, trip: Trip) -> dict[str, str]:
    """The tools within a token's reach, each with why."""
    rules = game.pack.progress
    found = {} if conditions.no_gear(game, token) else tools_of(rules, game.character(token))
    return found | ({"rope": rope} if (rope := fixed_rope(game, trip.course, trip.done)) else {})


def _circumstances(game: Game, token: str, trip: Trip) -> dict[str, str]:
    """The traits that the scene brings on this climber, each with why."""
    course = trip.course
    afloat = course.landing == "water" and level_with(course.back.elevation, face_on(trip).bottom)
    facts = {"dark": dark} if (dark := cannot_see(game, token)) else {}
    facts |= {"wet": _("Starts in water")} if afloat or course.back.action == "swim" else {}
    return {name: facts[game.pack.progress.traits[name].fact] for name in brought_by(game.pack.progress, facts)}


def helpers_of(game: Game, token: str, trip: Trip, *, helped: bool = True) -> int:
    """Somebody who both helps and has shown the path counts once. Having read the surface is nobody's help."""
    aiding = {*route_history.guides(game, token, trip), *helpers(game, token, helped=helped)}
    return len(aiding - {""}) + state_of(trip).helpers


def _face(game: Game, trip: Trip) -> Face:
    """A trip's surface outlives the house rules that it was described under."""
    face = face_on(trip)
    return as_ruled(game.pack.progress, face) if game.situation.settings.forgiving else face


def check_on(game: Game, token: str, trip: Trip, *, helped: bool = True) -> Check:
    """A token's next check. Without `helped`, it is as it will be once the help at hand is used up."""
    rules, found, brought = game.pack.progress, _tools(game, token, trip), _circumstances(game, token, trip)
    tools = [name for name in rules.tools if trip.chosen.get(f"tool.{name}", name in found)]
    if conditions.no_gear(game, token):
        tools = [name for name in tools if name in found]
    own = [name for name in rules.traits if trip.chosen.get(f"trait.{name}", name in brought)]
    aiding = helpers_of(game, token, trip, helped=helped)
    check = check_for(rules, _face(game, trip), game.character(token), trip.course.direction, tools, aiding, own)
    return check._replace(studied=True) if helped and reading.has_aid(game, token) else check


def past_the_rope(game: Game, token: str, trip: Trip, *, helped: bool = True) -> tuple[float, Check] | None:
    """The feet to where a short rope begins or ends, if that is ahead, and the check from there on."""
    change = ropes.change_at(game, trip.course, trip.done)
    if change is None:
        return None
    return change - trip.done, check_on(game, token, replace(trip, done=change), helped=helped)._replace(studied=False)


def _ticks(game: Game, token: str, trip: Trip) -> list[Tick]:
    """The tools, and the traits that can be true of one climber alone."""
    rules, on_surface = game.pack.progress, parse_traits(game.pack.progress, _face(game, trip).traits)
    found, brought = _tools(game, token, trip), _circumstances(game, token, trip)
    tools = [
        Tick(f"tool.{name}", tool_label(tool), name in found, found.get(name, ""), gain=True)
        for name, tool in rules.tools.items()
        if tool.barred_by not in on_surface and (name in found or not conditions.no_gear(game, token))
    ]
    spared = dict.fromkeys(brought_by(rules, ("dark",)), sees_anyway(game, token))
    plain = trip.stage == "waiting" and not (face_on(trip).overhang or trip.course.route in game.situation.tokens)
    return tools + [
        Tick(f"trait.{name}", _(trait.label), name in brought, (spared | brought).get(name, ""), gain=False)
        for name, trait in rules.traits.items()
        if trait.personal and name not in on_surface
        if not (trait.aloft and plain and name not in brought and f"mod.{token}.trait.{name}" not in game.action.form)
    ]


def _left_out(game: Game, form: Form, token: str, before: str) -> str:
    near = [other for _away, other in by_distance(game, token, game.at(token)) if secrets.may_offer(game, other)]
    names = {"": _("Nobody")} | {other: secrets.offered_name(game, other) for other in near[:MOST_LISTED]}
    if before:
        names[before] = (
            secrets.offered_name(game, before) if before in game.situation.tokens else _("Somebody who has gone")
        )
    return form.select(f"left_out.{token}", _("Trickpath leaves out"), names, before, token)


def read_member(game: Game, form: Form, token: str, trip: Trip) -> Trip:
    own, before, character = powers(game, token), state_of(trip), game.character(token)
    chosen = read_ticks(game, form, token, trip, _ticks(game, token, trip))
    label, hint = _("Other helpers"), _("Those with no token")
    others = form.whole_number(f"helpers.{token}", label, before.helpers, hint, token, MAX_HELPERS) or 0
    if others < 0:
        raise BadInputError(label, _("cannot be negative"))
    if others > before.helpers:
        claim(game, form, token, ngettext("{count} more helping", "{count} more helping", others))
    total = form.whole_number(f"total.{token}", _("Total rolled elsewhere"), None, _("Leave empty to roll here"), token)
    if total is not None:
        claim(game, form, token, _("A total of {total}, rolled elsewhere", total=total))
    run_up = 0
    if "wall-run" in own and not route_history.has_tried(game, token, trip.course.route):
        power = game.pack.progress.powers["wall-run"]
        usual = linked_skill(character, power.linked)
        run_up = form.whole_number(f"run_up.{token}", _(power.linked), usual, _(power.label), token) or 0
        if run_up > (usual or 0):
            claim(game, form, token, f"{_(power.linked)} {run_up:+}")
    left_out = _left_out(game, form, token, before.left_out) if "trickpath" in own else ""
    combat = game.situation.combat
    state = replace(before, helpers=others, total=total, run_up=run_up, left_out=left_out)
    if trip.stage == "waiting":
        anchor = game.at(trip.course.route) if trip.course.route in game.situation.tokens else None
        state = replace(state, combat=combat.id if combat and game.fighting(token) else "", anchor=anchor)
    return replace(trip, chosen=chosen, progress=state)
