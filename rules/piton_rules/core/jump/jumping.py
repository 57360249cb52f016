"""Plays a jump across a gap: the roll, the landing, and the catch or the fall after a miss."""

from piton_rules.core.action import clock, turns
from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import make_save
from piton_rules.core.falling import edges, falls
from piton_rules.core.jump import roped_jumps
from piton_rules.core.jump.gaps import Gap, as_seen, touchdown
from piton_rules.core.jump.jumps import catch_of, has_run
from piton_rules.core.odds.fall_risk import Peril, peril_from
from piton_rules.core.rope import belays
from piton_rules.core.travel import trips
from piton_rules.core.world.floors import ground_at, is_covered, rest_on
from piton_rules.core.world.free_space import step_aside
from piton_rules.core.world.ground import drops_at, level_with, without
from piton_rules.model.outcome import Result
from piton_rules.model.record import replace
from piton_rules.model.state import Fall
from piton_rules.text.messages import _


def _fall_short(game: Game, gap: Gap) -> Fall:
    return falls.fall_to(game, gap.jump.token, gap.brink.elevation, rest_on(game, gap.brink, gap.floor))


def peril_below(game: Game, gap: Gap) -> Peril:
    """What falling short would do, as far as the jumper can tell."""
    return peril_from(game, _fall_short(as_seen(game, aimed=True), gap))


def spend_movement(game: Game, gap: Gap) -> None:
    """In combat a jump uses its own length of the round's movement, and its run-up."""
    jump = gap.jump
    speed = game.character(jump.token).speed or game.pack.in_six.normal_speed
    turns.forget_ended_combat(game)
    turns.spend(game, jump.token, (jump.feet + game.pack.jumping.run * has_run(game, jump)) / speed)


def _leave_edge(game: Game, token: str) -> None:
    if game.trip(token):
        trips.leave(game, token)
    game.set_aim(token, None)


def land_across(game: Game, gap: Gap) -> None:
    """Come down on the far side, and go on with any move that was stopped. A trap there is met as by a walker."""
    token, down = gap.jump.token, touchdown(game, gap)
    spend_movement(game, gap)
    _leave_edge(game, token)
    belays.end(game, token)
    over = max(down, gap.landing, key=lambda spot: spot.elevation)
    game.move(token, over, "jump")
    drop = replace(falls.fall_to(game, token, over.elevation, down), jumped=True)
    if drop.height * game.unit_feet >= game.pack.falling.least:
        falls.start_fall(game, drop)
        return
    game.move(token, down, "jump")
    # The floor of an open Drop, as in a cave at the foot of a shaft, is no trap, and its sides still stop the walk.
    on_floor = level_with(ground_at(game, token, down).elevation, down.elevation)
    drops = drops_at(game, down)
    traps = {route for route in drops if is_covered(game, route) or not (on_floor or route == gap.floor.route)}
    onward = [replace(spot, elevation=down.elevation, level=down.level) for spot in gap.onward]
    if not onward and not traps:
        step_aside(game, token, down)
    else:
        game.walks.append((token, (without(down, traps), replace(down, action="walk"), *onward), None))


def _miss(game: Game, gap: Gap) -> None:
    token, fall = gap.jump.token, _fall_short(game, gap)
    save = catch_of(game, token)
    saved = make_save(game, save) if save else None
    turns.spend(game, token)
    _leave_edge(game, token)
    roped_jumps.pay_out(game, token)
    if saved and saved.passed:
        game.add(token, _("Catches the far edge."), saved.working, "note")
        game.move(token, gap.brink, "jump")
        edges.hang(game, edges.at_edge(game, fall, touchdown(game, gap)))
        return
    game.add(token, _("Misses the far edge.") if saved else "", saved.working if saved else "")
    if roped_jumps.swing(game, gap):
        return
    if not falls.must_ask(game, fall):
        game.move(token, gap.brink, "jump")
    falls.start_fall(game, fall)


def jump_across(game: Game, gap: Gap) -> None:
    """Roll for a token that stands at the take-off."""
    jump, distance = gap.jump, game.show(gap.jump.feet)
    stretch = f"jump:{gap.floor.route}:{round(gap.bearing / 90) % 4}"
    in_turn = roped_jumps.are_tied(game, [gap])  # A roped party jumps one at a time.
    clock.spend_rounds(game, jump.token, 1, f"{stretch}:{jump.token}" if in_turn else stretch)
    cleared, working = game.rules_for(jump.sides).roll_jump(game, jump)
    game.results.append(Result(jump.token, "jump", {"feet": jump.feet, "run": jump.run, "success": cleared}))
    if cleared:
        game.say(jump.token, _("Jumps {distance} across.", distance=distance), "good", working)
        land_across(game, gap)
    else:
        game.say(jump.token, _("Comes up short on a jump of {distance}.", distance=distance), "bad", working)
        _miss(game, gap)
