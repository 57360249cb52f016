"""A token that is carried, or rides, moves with its carrier and falls with it."""

from piton_rules.core.action.game import Game, same_place
from piton_rules.core.falling import falls
from piton_rules.core.falling.settling import settle
from piton_rules.core.travel import coming_off, trips
from piton_rules.core.world.fitting import fitted
from piton_rules.core.world.floors import rest_on
from piton_rules.core.world.footing import footing, kept_aloft
from piton_rules.core.world.free_space import step_aside
from piton_rules.core.world.ground import SLACK, gap, level_with
from piton_rules.model.place import Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Fall
from piton_rules.text.messages import _

# A token in another's space, and no further above it than this for each space of its width, is sitting on it.
SADDLE_FEET = 5


def loads_of(game: Game, carrier: str) -> list[str]:
    known = dict.fromkeys([*game.state.climbers, *game.changes.climbers])
    return [token for token in known if game.climber(token).carrier == carrier and token in game.situation.tokens]


def burden(game: Game, token: str) -> str:
    """Why a token is as hampered as if it wore heavy armour and had something in its hands, if it is."""
    loads = loads_of(game, token)
    return _("Carrying {name}", name=game.name(loads[0])) if loads else ""


def seat(game: Game, token: str, carrier: str) -> Spot:
    """Where a carried token belongs: in the middle of its carrier."""
    at, mine, theirs = game.at(carrier), game.token(token), game.token(carrier)
    x, y = round(at.x + (theirs.width - mine.width) / 2), round(at.y + (theirs.height - mine.height) / 2)
    points = {key: tuple(range(mine.points)) for key, under in at.cover.items() if 2 * len(under) >= theirs.points}
    return replace(at, x=x, y=y, cover=points)


def _way_with(game: Game, token: str, carrier: str, rise: float = 0) -> list[Spot]:
    """The last place at which a carrier is sure to be, and then those that a wall may keep it from, for a rider."""
    at, end = game.at(carrier), seat(game, token, carrier)
    way = [game.token(carrier).at]
    for move in [move for move in game.moves if move.token == carrier]:
        spots = [Spot(one.x, one.y, one.elevation, one.level, one.action) for one in move.waypoints]
        way = [*way, *spots] if move.walls else spots[-1:]
    x, y = end.x - at.x, end.y - at.y
    return [replace(one, x=one.x + x, y=one.y + y, elevation=one.elevation + rise, cover=end.cover) for one in way]


def _walk_with(game: Game, token: str, way: list[Spot]) -> None:
    """Whatever wall stops a carrier stops its rider too."""
    for spot in way:
        game.move(token, spot, walls=True)


def can_take_up(game: Game, carrier: str, token: str) -> bool:
    """Both are side by side and on no route, and nobody is carried by somebody who is carried."""
    here = game.at(token)
    busy = [(game.trip(one) and trips.under_way(game, one)) or game.climber(one).carrier for one in (carrier, token)]
    close = gap(game, token, here, carrier) <= 1.55 and level_with(here.elevation, game.at(carrier).elevation)
    return close and not any(busy) and not loads_of(game, token)


def take_up(game: Game, carrier: str, token: str) -> None:
    if game.trip(token):
        trips.leave(game, token)
    game.set_carrier(token, carrier)
    game.move(token, seat(game, token, carrier), "displace")


def let_down(game: Game, token: str) -> None:
    """A token is carried no longer. It stands beside its carrier, or falls if that is off the ground."""
    carrier = game.climber(token).carrier
    game.set_carrier(token, "")
    under = footing(game, carrier, game.at(carrier)) if carrier in game.situation.tokens else None
    if under and under.hold == "standing":
        trip, at = game.trip(carrier), game.at(carrier)
        if trip and trip.course.kind == "cave" and not trip.under_way and at.cover.get(trip.course.route):
            at = trip.course.back  # It only waits at the mouth, so its load has not gone in.
        game.move(token, fitted(game, token, carrier, at), "displace")
    here = game.at(token)
    now = footing(game, token, here)
    if now.held_up or now.ground.elevation >= here.elevation:
        step_aside(game, token, here)
        settle(game, token, was_ground=bool(under and under.hold == "standing" and under.ground.sure))
    else:
        falls.start_fall(game, falls.fall_to(game, token, here.elevation, rest_on(game, here, now.ground)))


def drop(game: Game, token: str) -> None:
    """Whoever is dropped by a climber falls to the foot of the climb."""
    carrier = game.climber(token).carrier
    trip = trips.under_way(game, carrier) if carrier in game.situation.tokens else None
    if not trip or not trip.course.face or kept_aloft(game, token, replace(game.at(token), action="walk")):
        let_down(game, token)
        return
    game.set_carrier(token, "")
    fall = coming_off.fall_from(game, carrier, trip, game.at(carrier))
    falls.start_fall(game, replace(fall, token=token, to=fitted(game, token, carrier, fall.to)))


def _sitting_on(game: Game, fall: Fall) -> dict[str, float]:
    """Those whom something else keeps on a faller's back, such as a module for mounts, with their height above it."""
    mount, size = fall.token, game.situation.scene.grid_size
    starts = [move.spots[0] for move in game.action.moves if move.token == mount]
    highest = SADDLE_FEET * max(1, game.token(mount).width / size) / game.unit_feet + SLACK
    found = {}
    for token, one in game.situation.tokens.items():
        for was in (*starts, game.token(mount).at) if one.actor and one.width <= game.token(mount).width else ():
            rise = one.at.elevation - was.elevation
            state = game.climber(token)
            own_way_down = state.trip or state.carrier or state.left_aloft or falls.awaited(game, token)
            if SLACK < rise <= highest and gap(game, mount, was, token) < 0.5 and not own_way_down:
                found[token] = rise
    return found


def _fall_with(game: Game, fall: Fall) -> None:
    riders = _sitting_on(game, fall) | dict.fromkeys(loads_of(game, fall.token), 0.0)
    riders = {token: rise for token, rise in riders.items() if all(one.token != token for one in game.landed)}
    game.need(riders)
    for token, rise in riders.items():
        if kept_aloft(game, token, game.at(token)) or (rise and footing(game, token, game.at(token)).held_up):
            game.set_carrier(token, "")
        elif game.character(token).creature:
            to, *aside = _way_with(game, token, fall.token, rise)
            falls.land(game, replace(fall, token=token, jumped=False, to=to, edge=None), from_above=False)
            _walk_with(game, token, aside)


def follow(game: Game) -> None:
    """Bring everybody who is carried along to where their carrier now is."""
    for fall in game.landed:
        _fall_with(game, fall)
    for token in dict.fromkeys([*game.state.climbers, *game.changes.climbers]):
        carrier = game.climber(token).carrier
        if carrier and token in game.situation.tokens:
            if carrier not in game.situation.tokens:
                let_down(game, token)
            elif not same_place(game.at(token), seat(game, token, carrier)):
                sure, *onward = _way_with(game, token, carrier)
                game.move(token, sure, "displace")
                _walk_with(game, token, onward)
