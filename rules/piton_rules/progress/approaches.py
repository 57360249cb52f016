"""The approaches by which a climber can go on, such as one check or a run of them. They stand in for a pace."""

from collections.abc import Mapping

from piton_rules.core.action import conditions
from piton_rules.core.action.game import Game
from piton_rules.core.rope.circumstances import is_help
from piton_rules.core.travel import gate, trips
from piton_rules.model.state import Trip
from piton_rules.progress import next_check, route_history
from piton_rules.progress.check import Check
from piton_rules.progress.climber import tier_of
from piton_rules.progress.odds import needs_no_check
from piton_rules.text.errors import RefusedError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known

CHECK, KEEP, READ, GUARANTEE, WALL_RUN, SWING = APPROACHES = "check", "keep", "read", "guarantee", "wall-run", "swing"


def feet_left(trip: Trip) -> float:
    left = trip.course.feet - trip.done
    return left if left > EPSILON else 0


def needs_no_roll(game: Game, token: str, trip: Trip) -> bool:
    return needs_no_check(next_check.check_on(game, token, trip), game.character(token))


def open_approaches(game: Game, token: str, trip: Trip) -> list[str]:
    """The approaches by which a token may go on, which are the options of `go`."""
    check, own = next_check.check_on(game, token, trip), next_check.powers(game, token)
    legal = {
        CHECK: True,
        KEEP: not game.fighting(token),
        READ: True,
        GUARANTEE: "guarantee" in own and check.sure,
        WALL_RUN: "wall-run" in own and not route_history.has_tried(game, token, trip.course.route),
        SWING: "brachiation" in own and "tree" in check.surface.traits,
    }
    return [approach for approach in APPROACHES if legal[approach]]


def chosen_approach(game: Game, party: Mapping[str, Trip]) -> str:
    """The approach that the action's option names. It is refused unless it is open to the whole party."""
    approach = known(game.action.option or CHECK, APPROACHES, N_("way"))
    for token, trip in party.items():
        if approach not in open_approaches(game, token, trip):
            raise RefusedError(_("{name} cannot do that now.", name=game.token(token).name))
    return approach


def swing_feet(game: Game, token: str) -> float:
    """How far one move through a tree goes."""
    rules, character = game.pack.progress, game.character(token)
    spaces = rules.swing_spaces * tier_of(rules, character.form)
    feet = spaces * game.situation.scene.grid_distance * game.unit_feet
    speed = character.speed or game.pack.in_six.normal_speed
    return max(feet, speed) if "swing-speed" in next_check.powers(game, token) else feet


def sure_feet(check: Check) -> float:
    return check.rules.sure_progress * check.times * check.rules.point_feet


def pause(game: Game, token: str, approach: str) -> None:
    """Offer what is left to do. A run of checks keeps its help until it is over."""
    if token in game.keeping_on:
        return
    trip = game.trip(token)
    if approach == KEEP and not trips.halted(game, token):
        conditions.end(game, token, is_help)
    if trip and feet_left(trip) and not gate.cannot_go(game, token):
        game.prompts.append(token)
