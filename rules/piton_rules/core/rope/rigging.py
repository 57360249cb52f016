"""Tying ropes from people's packs to the top of a climb."""

from collections.abc import Iterable, Sequence
from math import fsum

from piton_rules.core.action import clock
from piton_rules.core.action.game import Game
from piton_rules.core.climber import left_items
from piton_rules.core.climber.equipment import Coil, coils_of
from piton_rules.core.rope import ropes
from piton_rules.core.world import secrets
from piton_rules.core.world.floors import face_of, ground_at
from piton_rules.core.world.ground import at_height, by_distance, drops_at, level_with, spaces_between
from piton_rules.model.record import replace
from piton_rules.model.state import Course, LeftItem
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _, listed, ngettext, with_note

MOST_FRIENDS = 8


def standing_by(game: Game, token: str) -> list[str]:
    """The friends who are on a token's ground, and near it or in line with it, nearest first."""
    mine, here, trip = game.token(token), game.at(token), game.trip(token)
    found = []
    for away, other in by_distance(game, token, here)[:20]:
        theirs = game.trip(other)
        in_line = other in game.action.tokens or (trip and theirs and theirs.course.route == trip.course.route)
        near = in_line or away * game.unit_feet <= game.pack.equipment.rope_sway + EPSILON
        friend = game.token(other).disposition == mine.disposition and game.token(other).secret <= mine.secret
        stands = level_with(game.at(other).elevation, here.elevation) and game.at(other).level == here.level
        if near and friend and stands and not (theirs and theirs.under_way):
            found.append(other)
    return [other for other in found if secrets.may_offer(game, other)][:MOST_FRIENDS]


def depth_below(game: Game, token: str, course: Course) -> float:
    """The rope that it takes to reach the bottom from a token at the top. In a Drop, that is past any ledge."""
    face, here, region = course.face, game.at(token), game.situation.regions.get(course.route)
    if face is None:
        return 0
    floors = [face.bottom]
    if region and region.drop:
        floors.append((face_of(game, course.route, face.top) or face).bottom)
        spaces = game.pack.equipment.rope_sway / game.unit_feet / game.situation.scene.grid_distance
        for spot in [spot for spots in game.token(token).crossings.values() for spot in spots]:
            drops = drops_at(game, spot)
            inner = course.route in drops and len(drops) > 1 and spaces_between(game, here, spot) <= spaces
            if inner and all(secrets.drop_is_known(game, drop) for drop in drops - {course.route}):
                floors.append(ground_at(game, token, spot, falling=True).elevation)
    return ropes.feet_down(game, course, min(floors))


def length_of(coils: Iterable[Coil]) -> float:
    return fsum([coil.feet for coil in coils])


def coils_for(game: Game, token: str, friends: Sequence[str], feet: float, *, in_use: bool = False) -> list[Coil]:
    """The fewest ropes that make up a length, or else all that there are. Friends lend only what the token lacks."""
    spare = coils_of(game, token, in_use=in_use)
    if length_of(spare) < feet - EPSILON:
        game.need(friends)
        spare += [coil for friend in friends for coil in coils_of(game, friend, in_use=in_use)]
    chosen: list[Coil] = []
    while spare and (missing := feet - length_of(chosen)) > EPSILON:
        enough = [coil for coil in spare if coil.feet >= missing - EPSILON]
        chosen.append(min(enough, key=lambda coil: coil.feet) if enough else max(spare, key=lambda coil: coil.feet))
        spare.remove(chosen[-1])
    return chosen


def own_rope(game: Game, course: Course) -> ropes.Rope | None:
    """The rope that is tied at the top of a course, and does not merely hang past it."""
    return ropes.rope_on(game, course, from_above=False)


def missing_feet(game: Game, course: Course, depth: float) -> float:
    rope = own_rope(game, course)
    return max(0, depth - (rope.feet if rope else 0))


def named(game: Game, token: str, coils: Iterable[Coil]) -> str:
    """Some ropes, each with whose it is if it is borrowed."""
    return listed([with_note(one.item.name, "" if one.token == token else game.name(one.token)) for one in coils])


def take_time(game: Game, token: str) -> None:
    """Count the fixing or pulling up of a rope on the clock. Nobody climbs it meanwhile, so it overlaps nothing."""
    clock.spend_rounds(game, token, game.pack.equipment.rope_round, f"rope:{game.action.id}")


def tie(game: Game, token: str, course: Course, coils: Sequence[Coil], depth: float) -> None:
    """Hang ropes from the top of a course, below any that is tied there already. With none, the GM gives one."""
    take_time(game, token)
    if not coils or not course.face:
        game.set_route(course.route, replace(game.route(course.route), rope=True))
        game.add(token, _("Fixes a rope."))
        return
    rope, (top, foot) = own_rope(game, course), ropes.ends_of(course)
    tied, foot = left_items.bare(top), left_items.bare(at_height(game, foot, course.face.bottom))
    if rope and rope.keys:
        upper = game.items()[rope.keys[0]]
        tied, foot = upper.tied or tied, upper.at
    for coil in coils:
        left_items.keep(game, LeftItem(coil.item.name, coil.token, coil.item.id, foot, tied, course.route, coil.feet))
    count, names = len(coils), named(game, token, coils)
    if rope:
        game.add(token, _("Ties on more rope: {ropes}.", ropes=names))
    else:
        game.add(token, ngettext("Fixes a rope: {ropes}.", "Joins ropes and fixes them: {ropes}.", count, ropes=names))
    if (short := missing_feet(game, course, depth)) > EPSILON:
        game.add(token, _("It ends **{distance} short** of the bottom.", distance=game.show(short)))


def drop_held(game: Game, holders: Sequence[str], course: Course, feet: float) -> None:
    """Some feet of rope that were only held have been cut. They leave their owners' packs, and lie at the foot."""
    present = [one for one in dict.fromkeys(holders) if one in game.situation.tokens]
    if not present or not course.face:
        return
    foot = left_items.bare(at_height(game, ropes.ends_of(course)[1], course.face.bottom))
    for coil in coils_for(game, present[0], present[1:], feet, in_use=True):
        left_items.keep(game, LeftItem(coil.item.name, coil.token, coil.item.id, foot))


def fix_for_the_rest(game: Game, token: str, course: Course, *, given: bool) -> None:
    """The first up fixes the rope that the party has sent up with them, or one that the GM has given."""
    rest = [other for other, trip in game.trips().items() if trip.fix_rope and trip.course.route == course.route]
    depth = ropes.feet_down(game, course, course.back.elevation)
    coils = coils_for(game, token, [other for other in rest if other != token], missing_feet(game, course, depth))
    if given or coils:
        tie(game, token, course, () if given else coils, depth)
    else:
        game.add(token, _("Has no rope to fix."))
