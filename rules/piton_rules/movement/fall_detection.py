"""Where a fall is detected: a token is lowered by hand, or a step takes its footing away.

Each test takes a walk and the index of the spot that it is stepping to, and returns whether the walk ends there.
"""

from functools import partial

from piton_rules.core.action.game import Game
from piton_rules.core.falling.falls import ask_about_height, fall_to
from piton_rules.core.party import hauling
from piton_rules.core.rolls.dice import Formula
from piton_rules.core.world import ground, secrets
from piton_rules.core.world.courses import last_on_grid, side_course, split
from piton_rules.core.world.floors import drop_at, ground_at, is_covered, rest_on, rim_of, water_over
from piton_rules.core.world.footing import Footing, kept_aloft
from piton_rules.core.world.stairs import heights_passed, steps_of
from piton_rules.core.world.top_side import centre_of, learn, slope_of
from piton_rules.model.place import Drop, Region, Spot
from piton_rules.model.record import replace
from piton_rules.movement.obstacle_detection import course_over, meet_face, onto_strip
from piton_rules.movement.walks import BY_HAND, ON_FOOT, Walk
from piton_rules.text.errors import UnknownUnitsError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _

D100 = Formula(((1, 100),))


def _too_little(game: Game, height: float) -> bool:
    """With an unknown unit, nothing is too little to ask about."""
    try:
        return round(height, 2) * game.unit_feet < game.pack.falling.least - EPSILON
    except UnknownUnitsError:
        return False


def _not_dropped(walk: Walk, top: Spot, foot: Spot) -> str:
    """Why a steep descent is no fall, if it is none."""
    game, token = walk.game, walk.token
    if walk.method not in BY_HAND:
        return _("no fall, as it was not lowered with the HUD or a drag.")
    if top.level != foot.level:
        return _("no fall, as it was moved to another level.")
    if ground.is_safe(game, top) or ground.is_safe(game, replace(foot, elevation=top.elevation)):
        return _("no fall, as it was lowered on a safe descent.")
    if game.character(token).climb and ground.climbs_at(game, top):
        return _("no fall, as it has a climb speed, and was on a climb.")
    if walk.under.hold == "swimming" or any(
        top.elevation <= surface + ground.SLACK for surface in water_over(game, top)
    ):
        return _("no fall, as it was already in the water.")
    floor = ground_at(game, token, foot, falling=True)
    into_pit = drop_at(game, floor) and foot.elevation < rim_of(game, floor.route, foot.elevation).elevation
    into_pit = into_pit and top.elevation >= rim_of(game, floor.route, foot.elevation).elevation - ground.SLACK
    if _too_little(game, top.elevation - foot.elevation) and not into_pit:
        return _("no fall, as it was lowered too little to be hurt.")
    return ""


def lowered(walk: Walk, index: int) -> bool:
    """A person lowered the token steeply. The whole descent is one fall, and deep water ends it at the surface."""
    game, spots = walk.game, walk.spots
    foot = spots[index]
    if index not in walk.steep or index + 1 in walk.steep:
        if foot.turn and index not in walk.steep and foot.elevation < spots[index - 1].elevation - ground.SLACK:
            gently = _("no fall, as it went down a gentle slope.")
            walk.skip(_("no fall, as it was teleported.") if foot.teleport else gently)
        return False
    top = next(spots[earlier] for earlier in range(index, -1, -1) if earlier not in walk.steep)
    if why := _not_dropped(walk, top, foot):
        walk.skip(why)
    if why or walk.excused(foot):
        return False
    floor = max([foot.elevation, *(surface for surface in water_over(game, foot) if surface < top.elevation)])
    fall = fall_to(game, walk.token, top.elevation, ground.at_height(game, foot, floor))
    if not fall.height:
        walk.skip(_("no fall, as it was standing on the ground."))
        walk.go_to(index)
        game.move(walk.token, fall.to)
        return True
    game.owner_undo = fall.to.elevation >= foot.elevation - ground.SLACK
    walks_away = all(
        spot.cover == foot.cover and ground.level_with(spot.elevation, fall.to.elevation) for spot in spots[index:]
    )
    if not walks_away:
        return walk.fall(index, fall)
    walk.carry_on()
    here = game.at(walk.token)
    return walk.fall(None, replace(fall, to=ground.at_height(game, here, here.elevation)))


def _passed_over(walk: Walk, index: int) -> None:
    """Tell the log why a Drop that the token has come over does nothing."""
    game, spot = walk.game, walk.spots[index]
    for key, region in ground.regions_at(game, spot):
        if region.drop and region.drop.depth and key not in walk.spots[index - 1].cover:
            rim = rim_of(game, key, spot.elevation).elevation
            at_rim = ground.level_with(rim, spot.elevation)
            why = N_("no fall into {name}, as it is not at the rim's elevation, {rim:g}.")
            why = N_("no fall into {name}, as enough of it is supported.") if at_rim else why
            walk.skip(_(why, name=region.name, rim=rim))


def _springs(walk: Walk, route: str, chance: int) -> bool:
    """Whether a Drop gives way. Once it has, it stays open."""
    game = walk.game
    covered = chance < 100 and not game.route(route).sprung
    if covered and (d100 := game.dice.roll(D100, walk.token, "Trigger", private=True).total) > chance:
        name = game.situation.regions[route].name
        walk.skip(_("{name} held: {roll} against {chance}%.", name=name, roll=d100, chance=chance))
        return False
    secrets.spring(game, route, walk.token)
    return True


def _into_drop(walk: Walk, index: int, now: Footing, drop: Drop) -> bool:
    game, token, spots, route = walk.game, walk.token, walk.spots, now.ground.route
    spot, rim = spots[index], rim_of(game, route, spots[index].elevation)
    if index + 1 in walk.steep and walk.method in BY_HAND:
        return False  # It is still on its way down, and `lowered` takes the whole descent.
    if ground.is_safe(game, spot) and drop.landing != "water":
        walk.skip(_("no fall, as it came in by a safe descent."))
        return False
    beside = game.situation.regions.get(rim.route)
    if beside and (cliff := ground.strip_of(game, beside)) and not slope_of(game, rim.route):
        learn(game, rim.route, centre_of(game, token, spot), top=rim.elevation == cliff.top)
    first = split(spots, index, lambda one: ground_at(game, token, one, falling=True).route == route)[1][0]
    climbs_in = spot.action == "climb" and not secrets.looks_solid(game, route)
    way_down = partial(side_course, game, token, route, last_on_grid(spots, index), (first,), "down")
    may_be_roped = (game.route(route).rope or game.items()) and not secrets.looks_solid(game, route)
    seen = drop.found or (may_be_roped and hauling.awaits_lowering(game, token, way_down()))
    careful = (climbs_in or (seen and spot.action != "jump")) and walk.under.ground.route != route
    careful = careful and not (walk.last and index == 1 and route in walk.last.course.end.cover)  # It has no edge.
    if careful and walk.method in ON_FOOT and not spot.teleport and not kept_aloft(game, token, spot):
        return walk.stop(index, way_down())
    if walk.excused(spot) or not _springs(walk, route, drop.chance):
        return False
    # A move that ends between two spaces, as when another region stops it on the edge, lands in the one ahead.
    ahead = walk.space_ahead if first is spots[-1] else None
    space = ahead if ahead and ground_at(game, token, ahead, falling=True).route == route else first
    brink = ground.at_height(game, space, min(first.elevation, rim.elevation))
    return walk.fall(spots.index(first, index), fall_to(game, token, spot.elevation, brink))


def _left_the_top(walk: Walk, index: int, now: Footing) -> bool:
    """Somebody at the height of a Climb's top has come round to its low side, by a way that is not marked."""
    game, token, route = walk.game, walk.token, now.ground.route
    slope, name = slope_of(game, route), game.situation.regions[route].public_name
    if not slope or not any(slope.faces(centre_of(game, token, spot)) for spot in walk.spots[index:]):
        walk.carry_on()
        ask_about_height(game, token, now.ground.elevation, name)
        return True
    walk.follow_ground(index, now.ground)
    game.title = game.title or name
    game.say(token, _("Comes down from the top by another way, unhurt."))
    return False


def _raised(region: Region) -> bool:
    return bool(region.high_ground or region.steps)


def _off_an_edge(walk: Walk, index: int, now: Footing) -> bool:
    game, token, spot, was = walk.game, walk.token, walk.spots[index], walk.under.ground
    region = game.situation.regions.get(was.route, Region())
    strip, on_foot = ground.strip_of(game, region), walk.method in ON_FOOT and spot.action != "jump"
    if ground.is_safe(game, spot):
        walk.skip(_("no fall, as it came in by a safe descent."))
        return False
    below = game.situation.regions.get(now.ground.route, Region())
    if (face := ground.strip_of(game, below)) and now.ground.route in ground.climbs_at(game, spot):
        return onto_strip(walk, index, now.ground.route, face)
    if region.floor is not None and region.levels and spot.level not in region.levels:
        return False  # The roof of the level below says nothing about where this level's floor ends.
    if strip and not was.sure and walk.under.hold == "standing" and not walk.crosses(index, was.route):
        return _left_the_top(walk, index, now)
    small = _too_little(game, was.elevation - now.ground.elevation)
    edge = now.ground.route if below.steps and not region.high_ground else was.route
    if on_foot and not small and walk.under.hold == "standing" and (strip or below.steps or _raised(region)):
        return meet_face(walk, index, course_over(walk, index, edge, "down"))
    if walk.excused(spot):
        return False
    fall = fall_to(game, token, spot.elevation, rest_on(game, spot, now.ground))
    if _too_little(game, fall.height):
        walk.skip(_("stepped down, too little to be hurt."))
    elif on_foot and game.character(token).climb:
        walk.skip(_("climbed down, as it has a climb speed."))
    else:
        return walk.fall(index, replace(fall, jumped=spot.action == "jump"))
    walk.follow_ground(index, now.ground)
    return False


def _on_stairs(walk: Walk, index: int, now: Footing) -> bool:
    """Whether the step is along Stairs, or onto or off them where they meet the ground. Elsewhere they have sides."""
    game, token, spot, was = walk.game, walk.token, walk.spots[index], walk.under
    onto, stepping = steps_of(game, now.ground.route), was.hold == "standing" and not spot.teleport
    if spot.action == "fly" or (now.hold == "flying" and was.hold != "standing"):
        return False
    if onto and (not stepping or was.ground.route == now.ground.route):
        return spot.elevation <= onto.top + ground.SLACK and not walk.sets_out_aloft(index)
    if not stepping or not (onto or steps_of(game, was.ground.route)):
        return False
    before = last_on_grid(walk.spots, index)
    behind = heights_passed(game, token, was.ground.route, before, spot) or [was.ground.elevation]
    ahead = heights_passed(game, token, now.ground.route, spot, before) or [now.ground.elevation]
    gap = max(min(ahead) - max(behind), min(behind) - max(ahead))
    return gap <= ground.SLACK or gap * game.unit_feet <= game.pack.falling.stride


def lost_footing(walk: Walk, index: int, now: Footing) -> bool:
    """A fall is a change from held up to unsupported. A token that somebody merely raised was never held up."""
    game, spot, was = walk.game, walk.spots[index], walk.under
    if not ground.level_with(spot.elevation, now.ground.elevation) and _on_stairs(walk, index, now):
        walk.follow_ground(index, now.ground)
        trap = drop_at(game, now.ground)
        return bool(trap and is_covered(game, now.ground.route) and _into_drop(walk, index, now, trap))
    level = ground.level_with(walk.spots[index - 1].elevation, spot.elevation) and not spot.teleport
    aloft = walk.sets_out_aloft(index)
    stood = level and (was.hold == "standing" or aloft)
    if (drop := drop_at(game, now.ground)) and now.hold != "swimming":
        route = now.ground.route
        at_rim = ground.level_with(rim_of(game, route, spot.elevation).elevation, spot.elevation)
        rims = [rim_of(game, key, spot.elevation) for key, one in ground.regions_at(game, spot) if one.drop]
        over_it = any(ground.level_with(rim.elevation, spot.elevation) for rim in rims)  # It may lie in another.
        enters = drop.depth and (at_rim or (over_it and stood)) and was.ground.route != route
        if stood and not at_rim and _raised(game.situation.regions.get(was.ground.route, Region())):
            return now.hold == "unsupported" and _off_an_edge(walk, index, now)
        steps_off = stood and (was.ground.sure or aloft) and now.ground.elevation < spot.elevation - ground.SLACK
        if steps_off or (enters and (now.hold != "standing" or is_covered(game, route))):
            return _into_drop(walk, index, now, drop)
    _passed_over(walk, index)
    unsupported = now.hold == "unsupported" or (now.hold == "unknown" and aloft)
    return stood and unsupported and not drop and _off_an_edge(walk, index, now)
