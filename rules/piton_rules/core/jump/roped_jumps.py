"""A jumper on a rope. One who misses the far edge swings to the belayer's side, and comes off it as a climber would.

So does anybody else who goes over an edge while belayed.
"""

from collections.abc import Sequence

from piton_rules.core.action.game import Game
from piton_rules.core.falling import edges, falls
from piton_rules.core.jump.gaps import Gap, as_seen, touchdown
from piton_rules.core.odds.rope_odds import Ending, Protection
from piton_rules.core.rope import belays
from piton_rules.core.travel import coming_off, trips
from piton_rules.core.world.floors import ground_at, rest_on
from piton_rules.core.world.ground import at_height, level_with, spaces_between
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Fall, Trip
from piton_rules.text.messages import _


def _line(game: Game, gaps: Sequence[Gap]) -> list[str]:
    return [gap.jump.token for gap in gaps if belays.can_hold(game, gap.jump.token)]


def _span(gaps: Sequence[Gap]) -> Course:
    """A course that is as long as the rope must be."""
    at = gaps[0].takeoff
    return Course("climb", "", "", at, (at,), at, max([gap.jump.feet for gap in gaps]), direction="down")


def may_rope_together(game: Game, gaps: Sequence[Gap]) -> bool:
    """Two of the jumpers can hold a rope, those who can have one that spans the gap, and there is time."""
    line = _line(game, gaps)
    if len(line) < 2 or any(game.fighting(gap.jump.token) for gap in gaps):
        return False
    return not belays.lacks_rope(game, line, _span(gaps))


def are_tied(game: Game, gaps: Sequence[Gap]) -> bool:
    """Whether any of the jumpers is on a party's rope already."""
    return any((belay := belays.belay_on(game, gap.jump.token)) and belay.team for gap in gaps)


def is_wanted(game: Game, gaps: Sequence[Gap]) -> bool:
    """What the tick for roping together says."""
    came_roped = any((trip := game.trip(gap.jump.token)) and trip.roped for gap in gaps)
    return game.action.form.get("roped", are_tied(game, gaps) or came_roped) is True


def rope_up(game: Game, gaps: Sequence[Gap]) -> None:
    """Have each jumper belayed by the next, and the last by the one before, if the party has said so.

    Those who are left of a roped party stay on its rope, though they could not rope together by themselves.
    """
    if not is_wanted(game, gaps):
        belays.untie_party(game, [gap.jump.token for gap in gaps])
    elif may_rope_together(game, gaps):
        belays.rope_together(game, _line(game, gaps), _span(gaps))


def holding(game: Game, token: str) -> str:
    """Why a belayer cannot jump, if somebody is out on their rope."""
    out = [one for one in belays.held_by(game, token) if trips.under_way(game, one) and not game.token(one).secret]
    return _("{name} is on the rope.", name=game.name(out[0])) if out else ""


def _side_below(game: Game, fall: Fall, top: Spot) -> Trip | None:
    edge = edges.at_edge(game, fall, top).edge
    return replace(trips.reversed_trip(edge.trip), done=0, thread=game.thread) if edge else None


def _way_down(game: Game, gap: Gap) -> Trip | None:
    """The side of the gap that a belayed jumper would swing to, from its top."""
    token = gap.jump.token
    if not (belayer := belays.belayer_of(game, token)):
        return None
    sides = (gap.takeoff, gap.verge), (touchdown(game, gap), gap.brink)
    top, over = min(sides, key=lambda side: spaces_between(game, game.at(belayer), side[0]))
    floor = rest_on(game, over, ground_at(game, token, over, falling=True))
    return _side_below(game, falls.fall_to(game, token, top.elevation, floor), top)


def endings(game: Game, gap: Gap) -> list[Ending]:
    """How it may end to miss the far edge. There are none for a jumper with no belay."""
    seen = as_seen(game, aimed=True)
    if not (trip := _way_down(seen, gap)):
        return []
    course = trip.course
    return Protection(seen, gap.jump.token, trip).endings(0, at_height(game, course.path[0], course.back.elevation))


def pay_out(game: Game, token: str) -> None:
    """A jumper's rope follows them over the gap, however far that takes them from the belayer."""
    if belay := belays.belay_on(game, token):
        belays.give(game, token, belay.source, belay.team, granted=belay.granted, from_afar=True)


def swing(game: Game, gap: Gap) -> bool:
    """Play the fall of a jumper who has missed the far edge, if they are belayed."""
    return _come_off(game, gap.jump.token, _way_down(game, gap))


def over_the_edge(game: Game, fall: Fall, stood: Spot) -> bool:
    """Likewise for somebody who has stepped, or been pushed, from where they stood."""
    stepped = level_with(stood.elevation, fall.to.elevation + fall.height) and spaces_between(game, stood, fall.to)
    if fall.jumped or not stepped:
        return False
    belays.review(game, fall.token)
    return bool(belays.belay_on(game, fall.token)) and _come_off(game, fall.token, _side_below(game, fall, stood))


def _come_off(game: Game, token: str, trip: Trip | None) -> bool:
    """Whoever is held faces up."""
    if not trip:
        return False
    game.set_trip(token, trip)
    game.move(token, at_height(game, trip.course.path[0], trip.course.back.elevation), "jump")
    coming_off.come_off(game, token)
    if hanging := trips.under_way(game, token):
        game.set_trip(token, trips.reversed_trip(hanging))
    return True
