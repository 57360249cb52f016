"""Where a move meets a gap: a drag with the Jump action, or a walk that is stopped at a rim."""

from collections.abc import Sequence

from piton_rules.core.action.game import Game, same_place
from piton_rules.core.jump.gaps import Gap, first_gap, run_up, too_high, touchdown
from piton_rules.core.jump.jumping import spend_movement
from piton_rules.core.jump.jumps import prospect_of
from piton_rules.core.jump.roped_jumps import holding
from piton_rules.core.travel import gate
from piton_rules.core.world.footing import kept_aloft
from piton_rules.core.world.ground import level_with
from piton_rules.model.jumping import Aim
from piton_rules.model.place import Spot
from piton_rules.movement.walks import ON_FOOT, Walk
from piton_rules.text.messages import _


def _gap_on(walk: Walk, line: Sequence[Spot], walked: Sequence[Spot]) -> Gap | None:
    """The run-up is the way that the token came or, if that is longer, the room behind where it began."""
    game, token = walk.game, walk.token
    gap = first_gap(game, token, line, walked[::-1], aimed=True)
    if gap and walk.room_behind:
        back = (*gap.approach[-2::-1], *walked[::-1], *walk.room_behind)
        run = max(gap.jump.run, run_up(game, token, gap.takeoff, gap.landing, back))
        return gap._replace(jump=gap.jump._replace(run=run))
    return gap


def _index_of(place: Spot, path: Sequence[Spot]) -> int | None:
    return next((index for index, spot in enumerate(path) if (spot.x, spot.y) == (place.x, place.y)), None)


def _aim(game: Game, gap: Gap, start: Spot, path: Sequence[Spot]) -> None:
    """Remember the rest of a path, from a spot on it."""
    first = _index_of(start, path) or 0
    corners = [start, *[spot for spot in path[first + 1 : -1] if spot.turn], path[-1]]
    flat = [Spot(spot.x, spot.y, start.elevation, start.level, spot.action) for spot in corners]
    game.set_aim(gap.jump.token, Aim(tuple(flat), gap.jump.run))


def _halt(walk: Walk, index: int, gap: Gap) -> None:
    """Wait for the dialog at the take-off or, if somebody is there already, in line behind them."""
    game, token = walk.game, walk.token
    places = [spot for spot in gap.approach[::-1] if spot.snapped]
    others = [game.at(other) for other in game.situation.tokens if other != token and not game.token(other).secret]
    place = next((spot for spot in places if not any(same_place(spot, one) for one in others)), gap.takeoff)
    if walk.reached < index - 1:
        walk.go_to(index - 1)
    game.move(token, place, "displace")
    _aim(game, gap, place, walk.path_from(index - 1))
    game.prompts.append(token)


def jumps_gap(walk: Walk, index: int) -> bool:
    """The step is a jump over one or more gaps. It goes on by itself only over those that it cannot fail to clear."""
    game, token, line = walk.game, walk.token, walk.stepped(index)
    if len(line) < 3 or walk.method not in ON_FOOT or game.situation.settings.falls == "off":
        return False
    if kept_aloft(game, token, line[-1]):
        return False
    walked = walk.path_to(index - 1)
    while gap := _gap_on(walk, line, walked):
        hindered = too_high(game, gap) or gate.cannot_go(game, token) or holding(game, token)
        if hindered or prospect_of(game, gap.jump).chance < 1:
            _halt(walk, index, gap)
            return True
        walk.skip(_("needs no roll to jump {distance}.", distance=game.show(gap.jump.feet)))
        spend_movement(game, gap)
        if not level_with(touchdown(game, gap).elevation, gap.landing.elevation):
            break
        line, walked = [gap.landing, *gap.onward], [gap.brink]
    return False


def aim_from_rim(walk: Walk) -> None:
    """A walker who has been stopped at the top of a climb may have meant to get to the other side."""
    game, trip, path = walk.game, walk.game.trip(walk.token), walk.path_from(0)
    if not trip or trip.stage != "waiting" or not trip.course.face or trip.course.direction != "down":
        return
    back = trip.course.back
    start = _index_of(back, path)
    if start is not None and (gap := _gap_on(walk, [back, *path[start + 1 :]], path[:start])):
        _aim(game, gap, back, path)
