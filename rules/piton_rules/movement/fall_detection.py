"""Where a fall is detected. Three kinds of move are one: being lowered, entering a Drop, and stepping off a floor.

Each test takes a walk and the index of the spot that it is stepping to, and returns whether the walk ends there.
"""

from dataclasses import replace

from piton_rules.core import ground
from piton_rules.core.courses import aimed, climb_course, last_on_grid, split
from piton_rules.core.dice import Formula
from piton_rules.core.falls import fall_to
from piton_rules.core.game import Game
from piton_rules.model.place import Spot
from piton_rules.movement.walks import BY_HAND, ON_FOOT, Walk
from piton_rules.text.errors import UnknownUnitsError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _

D100 = Formula(((1, 100),))


def _too_little(game: Game, height: float) -> bool:
    """With an unknown unit, nothing is too little to ask about."""
    try:
        return height * game.unit_feet < game.pack.falling.step - EPSILON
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
    if any(top.elevation <= surface + ground.SLACK for surface in ground.waters_at(game, top)):
        return _("no fall, as it was already in the water.")
    into_pit = ground.drop_under(game, token, foot, inside=True) not in (
        "",
        ground.drop_under(game, token, top, inside=True),
    )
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
    floor = max([foot.elevation, *(surface for surface in ground.waters_at(game, foot) if surface < top.elevation)])
    fall = fall_to(game, walk.token, top.elevation, ground.at_height(game, foot, floor))
    game.owner_undo = fall.to.elevation >= foot.elevation - ground.SLACK
    walks_away = all(
        spot.cover == foot.cover and ground.level_with(spot.elevation, fall.to.elevation) for spot in spots[index:]
    )
    if not walks_away:
        return walk.fall(index, fall)
    walk.carry_on()
    here = game.at(walk.token)
    return walk.fall(None, replace(fall, to=ground.at_height(game, here, here.elevation)))


def _entered(walk: Walk, index: int) -> str:
    """The Drop that a step leads into: over its rim, or off the floor of a shallower one."""
    game, token, before, spot = walk.game, walk.token, walk.spots[index - 1], walk.spots[index]
    deeper = ground.level_with(before.elevation, spot.elevation) and ground.pit_floor(game, token, before)
    route = ground.drop_under(game, token, spot, inside=bool(deeper))
    face = ground.face_of(game, route) if route else None
    if not face or ground.level_with(face.bottom, spot.elevation):
        return ""
    return "" if route == ground.drop_under(game, token, before, inside=True) else route


def _passed_over(walk: Walk, index: int) -> None:
    """Tell the log why a Drop that the token has come over does nothing."""
    game, spot = walk.game, walk.spots[index]
    for key, region in ground.regions_at(game, spot):
        if region.drop and region.drop.depth and key not in walk.spots[index - 1].cover:
            rim = ground.rim_of(game, region, region.drop)
            at_rim = ground.level_with(rim, spot.elevation)
            why = N_("no fall into {name}, as it is not at the rim's elevation, {rim:g}.")
            why = N_("no fall into {name}, as enough of it is supported.") if at_rim else why
            walk.skip(_(why, name=region.name, rim=rim))


def _springs(walk: Walk, route: str, chance: int) -> bool:
    """Whether a Drop gives way. Once it has, it stays open, and players know of it."""
    game = walk.game
    if game.route(route).sprung:
        return True
    if chance < 100 and (d100 := game.dice.roll(D100, walk.token, "Trigger", private=True).total) > chance:
        name = game.situation.regions[route].name
        walk.skip(_("{name} held: {roll} against {chance}%.", name=name, roll=d100, chance=chance))
        return False
    if chance < 100 or not game.token(walk.token).hidden:
        game.set_route(route, replace(game.route(route), sprung=True))
    return True


def _tread_on(walk: Walk, index: int, route: str) -> None:
    """A cover that holds is floor until the token steps off it."""
    for later, spot in enumerate(walk.spots[index:], index):
        if route not in spot.cover:
            return
        walk.spots[later] = ground.without(spot, {route})


def into_drop(walk: Walk, index: int) -> bool:
    game, token, spots = walk.game, walk.token, walk.spots
    spot, route = spots[index], _entered(walk, index)
    region, face = game.situation.regions.get(route), ground.face_of(game, route) if route else None
    if not region or not region.drop or not face:
        _passed_over(walk, index)
        return False
    if index + 1 in walk.steep and walk.method in BY_HAND:
        return False  # It is still on its way down, and `lowered` takes the whole descent.
    if ground.is_safe(game, spot) and region.drop.landing != "water":
        walk.skip(_("no fall, as it came in by a safe descent."))
        return False
    back, path = split(spots, index, lambda one: ground.drop_under(game, token, one, inside=True) == route)[:2]
    careful = spot.action == "climb" or (region.drop.found and spot.action != "jump")
    if careful and walk.method in ON_FOOT and not spot.teleport and not walk.aloft(spot):
        face = replace(face, top=spot.elevation)
        return walk.stop(index, aimed(game, climb_course(game, route, face, back, path[:1], ()), face, "down"))
    if walk.excused(spot):
        return False
    if not _springs(walk, route, region.drop.chance):
        _tread_on(walk, index, route)
        return into_drop(walk, index)
    return walk.fall(spots.index(path[0], index), fall_to(game, token, spot.elevation, path[0]))


def off_a_floor(walk: Walk, index: int) -> bool:
    """It stood on a known floor, steps off, and a known floor lies below. A seam between two floors is no gap."""
    game, token, spots = walk.game, walk.token, walk.spots
    spot = spots[index]
    if spot.teleport or not (spot.snapped or spot.turn):
        return False
    before = last_on_grid(spots, index)
    if before.cover == spot.cover or not ground.level_with(before.elevation, spot.elevation):
        return False
    stood = ground.stands_on(game, token, before)
    if not stood or (stood.levels and before.level not in stood.levels) or ground.stands_on(game, token, spot):
        return False
    under = ground.surface_under(game, token, spot)
    if under is None or under.floor is None:
        walk.skip(_("no fall, as no floor is known below it."))
        return False
    if ground.is_safe(game, spot) or ground.climbs_at(game, spot):
        walk.skip(_("no fall, as it stepped onto a safe descent or a climb."))
        return False
    if walk.excused(spot):
        return False
    fall = fall_to(game, token, spot.elevation, ground.at_height(game, spot, under.floor, under.levels))
    if not _too_little(game, fall.height):
        return walk.fall(index, fall)
    walk.go_to(index)
    game.move(token, fall.to)
    walk.skip(_("stepped down, too little to be hurt."))
    rest = (replace(one, elevation=fall.to.elevation, level=fall.to.level) for one in spots[index + 1 :])
    game.walks.append((token, (fall.to, *rest), None))
    return True
