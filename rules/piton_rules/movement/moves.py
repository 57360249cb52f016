"""What a token's move comes to: nothing, a stop at an obstacle, or a fall. A fall needs positive evidence."""

from collections.abc import Container, Sequence

from piton_rules.core.action import conditions
from piton_rules.core.action.game import Game, same_place
from piton_rules.core.falling.falls import ask_units, awaited, forget_asked
from piton_rules.core.falling.settling import let_down
from piton_rules.core.travel import carrying, trips
from piton_rules.core.travel.riding import mount_of, move_about
from piton_rules.core.world import ground
from piton_rules.core.world.courses import done_at, on_course
from piton_rules.core.world.fitting import has_room
from piton_rules.core.world.floors import drop_at, ground_at, is_covered
from piton_rules.core.world.footing import footing
from piton_rules.model.forms import Movement
from piton_rules.model.place import Region, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Trip
from piton_rules.movement import fall_detection, gap_detection, obstacle_detection, shoves
from piton_rules.movement.edits import put_on_the_ground
from piton_rules.movement.walks import BY_HAND, PUSHED, REPOSITIONING, Walk
from piton_rules.text.errors import BadInputError, RefusedError, UnknownUnitsError
from piton_rules.text.messages import N_, _, labelled

_REPOSITIONED = {
    "undo": N_("nothing follows from a move by undo."),
    "paste": N_("nothing follows from a move by paste."),
    "config": N_("nothing follows from a move by config."),
}


def _leaving_climb(game: Game, token: str, course: Course, spots: Sequence[Spot]) -> Sequence[Spot]:
    """If a climb ends over a Drop, start the path from outside that Drop, so that stepping into it is detected.

    A sideways climber who is still on the Climb's region keeps their hold.
    """
    under = footing(game, token, spots[0])
    on_a_floor = under.hold == "standing" and drop_at(game, under.ground) and not is_covered(game, under.ground.route)
    drops = ground.drops_at(game, spots[0]) - {course.route}
    if not course.face or not drops or on_a_floor or (course.direction == "across" and course.route in spots[0].cover):
        return spots
    return (ground.without(spots[0], drops), *spots)


def _step(walk: Walk, index: int) -> bool:
    """Judge one step, and say whether the walk ends. A Climb may lead over a Drop, and a passage out of one."""
    obstacle_detection.slope(walk, index)
    obstacle_detection.bank(walk, index)
    walk.look_ahead(index)
    if gap_detection.jumps_gap(walk, index):
        return True
    if obstacle_detection.strip(walk, index) or fall_detection.lowered(walk, index):
        return True
    spot, now = walk.spots[index], walk.footing_at(index)
    # Between two grid spaces a token can fall into a Drop, but a seam between two floors is no gap.
    settled = spot.snapped or spot.turn or drop_at(walk.game, now.ground)
    before = walk.under
    if settled and fall_detection.lost_footing(walk, index, now):
        return True
    if obstacle_detection.passage(walk, index):
        return True
    if walk.under is before and settled:
        if now.hold == "buried" and index + 1 not in walk.steep:
            return obstacle_detection.rock(walk, index, now)
        walk.under = now
    return False


def walk(game: Game, token: str, spots: Sequence[Spot], method: str, reached: int, last: Trip | None = None) -> None:
    """Follow a path up to the first thing that happens. If a region cannot be read, the move goes through."""
    one = Walk(game, token, _leaving_climb(game, token, last.course, spots) if last else spots, method, reached, last)
    step = fall_detection.lowered if one.overtaken() else _step
    try:
        if obstacle_detection.swim(one) or any(step(one, index) for index in one.steps()):
            gap_detection.aim_from_rim(one)
            if one.clinging and game.trip(token) and not footing(game, token, game.at(token)).held_up:
                game.set_left_aloft(token, True)
            return
    except UnknownUnitsError:
        ask_units(game, token)
    except BadInputError as error:
        game.say(token, _("Piton let this move pass. {problem}.", problem=error), "note", secret=True)
    one.carry_on()
    game.set_left_aloft(token, one.clinging and not one.under.held_up)


def _at_solid_side(game: Game, trip: Trip) -> bool:
    return game.situation.regions.get(trip.course.route, Region()).solid


def _moved_on_trip(game: Game, move: Movement, trip: Trip) -> bool:
    """Follow a token that was moved by hand during a trip. False means that the trip is over."""
    token, course, here = move.token, trip.course, game.at(move.token)
    hanging = trip.on_face
    in_the_rock = _at_solid_side(game, trip) and ground_at(game, token, here).elevation > here.elevation + ground.SLACK
    on_creature = mount_of(game, token) in game.situation.tokens
    if on_creature and move_about(game, token):
        return True
    let_go = on_creature and not game.action.gm and move.method not in REPOSITIONING
    # A change of size is reported as a move from the token's sheet.
    stays = hanging or (move.method == "config" and (trips.under_way(game, token) or same_place(here, move.spots[0])))
    if let_go or in_the_rock or not on_course(game, trip, here) or (move.method in REPOSITIONING and not stays):
        if hanging and not game.action.gm and move.method not in REPOSITIONING:
            game.move(token, move.spots[0], "climb")
            game.skip(token, _("kept on its climb, as there is nothing to hold beyond it."))
            game.tell_mover(token, _("There is nothing to hold there. Use the Climb button to go on or let go."))
            return True
        trips.lapse(game, token, _("was moved off its route."))
        return False
    if hanging:
        if course.direction != "across" and any(
            ground.level_with(here.elevation, end.elevation) for end in (course.back, course.end)
        ):
            trips.lapse(game, token, _("was moved to the end of its climb."))
            return True
        x, y = here.x - move.spots[0].x, here.y - move.spots[0].y
        if course.direction != "across":
            back, end = (replace(spot, x=spot.x + x, y=spot.y + y) for spot in (course.back, course.end))
            course = replace(course, back=back, end=end, path=(here,), onward=() if x or y else course.onward)
            game.set_trip(token, replace(trip, course=course, done=done_at(course, here.elevation)))
    return True


def _still_carried(game: Game, move: Movement) -> bool:
    """A token that is moved out of its carrier's space has got down. A player cannot so drop it from a height."""
    token, carrier = move.token, game.climber(move.token).carrier
    if carrier in game.situation.tokens and ground.gap(game, token, game.at(token), carrier) < 0.5:
        heights = (move.spots[0].elevation, game.at(carrier).elevation)
        by_a_person = move.method in (*BY_HAND, "keyboard", "config")
        if by_a_person and not any(ground.level_with(game.at(token).elevation, height) for height in heights):
            game.title = game.title or _("Carrying")
            told = _("Stays level with {name}, who carries them. To get down, press Climb.", name=game.name(carrier))
            game.say(token, told, "note")
        elif by_a_person:
            game.tell_mover(token, _("Is being carried, and must get down first."))
        return True
    hold = footing(game, carrier, game.at(carrier)).hold if carrier in game.situation.tokens else "unknown"
    aloft = hold in ("hanging", "flying", "unsupported") or bool(awaited(game, carrier) and hold != "standing")
    aloft = aloft or bool(mount_of(game, carrier))
    if aloft and not game.action.gm:
        game.title = game.title or _("Carrying")
        game.say(token, _("Is being carried, and must get down first."))
        return True
    if hold == "standing" and not has_room(game, token, move.spots[0]):  # No path can start from inside the rock.
        carrying.let_down(game, token)
        return True
    game.set_carrier(token, "")
    overhangs = hold == "standing" and not footing(game, token, move.spots[0]).held_up
    game.set_left_aloft(token, aloft or overhangs)
    return False


def _is_carried_along(game: Game, token: str, moved: Container[str]) -> bool:
    """Whether a token's own move counts for nothing, as whoever it is on has moved too."""
    mount, trip = mount_of(game, token), game.trip(token)
    if trip and trip.anchor and mount in game.situation.tokens and not same_place(trip.anchor, game.at(mount)):
        return True
    return (mount or game.climber(token).carrier) in moved


def _ask_if_in_the_air(game: Game, token: str, end: Spot) -> None:
    """The GM has dragged a climber off their route, and may or may not mean them to fall."""
    if trips.under_way(game, token) or awaited(game, token) or end.teleport or game.situation.settings.falls == "off":
        return
    here = replace(game.at(token), action=end.action)
    now = footing(game, token, here)
    if not now.held_up and now.ground.elevation < here.elevation - ground.SLACK:
        let_down(game, token, now.ground, ask=True)


def _judge(game: Game, move: Movement) -> None:
    token, method = move.token, move.method
    reached = len(move.spots) - 1 if move.reached is None else min(move.reached, len(move.spots) - 1)
    if not game.action.gm and method not in REPOSITIONING and (why := conditions.pinned(game, token)):
        raise RefusedError(labelled(game.token(token).name, why))
    changed_height = not ground.level_with(game.at(token).elevation, move.spots[0].elevation)
    if method == "undo" or changed_height or game.climber(token).left_aloft:
        forget_asked(game, token)
    game.set_aim(token, None)
    if (carried := game.climber(token).carrier) and _still_carried(game, move):
        return
    hung = bool((trip := game.trip(token)) and (trip.on_face or awaited(game, token)))
    hung = hung or bool(carried and game.climber(token).left_aloft)
    if method == PUSHED and game.action.gm:
        move = shoves.as_pushed(move)
        if shoves.push_climber(game, move):
            return
    trip, halted = game.trip(token), reached < len(move.spots) - 1
    if trip and not trip.under_way and (_at_solid_side(game, trip) or (trip.course.face and halted and not hung)):
        trips.lapse(game, token, _("was moved off its route."))  # It stands on the ground, so it walks like anybody.
    elif trip:
        if _moved_on_trip(game, move, trip):
            return
        if trip.course.face and method in BY_HAND and (hung or changed_height):
            method = "api"  # Taking a climber off by hand is no evidence of a fall. One who only waited walks on.
    if method in REPOSITIONING:
        game.skip(token, _(_REPOSITIONED[method]))
        game.set_left_aloft(token, False)
        put_on_the_ground(game, token)
    elif any(spot.action == "fall" for spot in move.spots[1:]):
        game.skip(token, _("the game system made this fall, and charges it."))
        Walk(game, token, move.spots, method, reached).carry_on()
    elif not game.character(token).creature:
        game.skip(token, _("it is not a creature."))
        Walk(game, token, move.spots, method, reached).carry_on()
    else:
        walk(game, token, move.spots, method, reached)
        if hung and not changed_height:
            _ask_if_in_the_air(game, token, move.spots[-1])


def moved(game: Game) -> None:
    """Judge the moves that were made together. Whoever had least far to go arrives first."""
    paths: dict[str, list[Movement]] = {}
    for move in game.action.moves:
        if move.token in game.situation.tokens:
            paths.setdefault(move.token, []).append(move)
    own = {token: moves for token, moves in paths.items() if not _is_carried_along(game, token, paths)}
    game.need(own)
    for token in sorted(own, key=lambda token: own[token][0].reached or len(own[token][0].spots)):
        start = game.at(token)
        for move in own[token]:
            _judge(game, move)
            if game.at(token) is not start or token in game.arrived:
                break  # It fell or was stopped, so its later moves were never open to it.
