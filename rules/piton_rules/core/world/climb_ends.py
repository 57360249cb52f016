"""Which ways one can go on a Climb's strip, and where each ends. None ends in the air or in the rock."""

from piton_rules.core.action.game import Game
from piton_rules.core.world.courses import ON_THE_SPOT, aimed, directions
from piton_rules.core.world.floors import drop_at, ground_at, rim_of
from piton_rules.core.world.ground import at_height, level_with, strip_of
from piton_rules.core.world.top_side import centre_of, slope_of, slope_shown_by, top_is_drawn
from piton_rules.model.place import Region
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Direction


def _may_be_a_ledge(game: Game, token: str, course: Course) -> bool:
    """Whether the unmarked ground at which a climb across ends may be as high as its start."""
    region, end = game.situation.regions[course.route], centre_of(game, token, course.end)
    start, face = ground_at(game, token, course.back), course.face
    if (face and face.length) or level_with(course.end.elevation, 0):
        return True
    if top_is_drawn(game, course.route) or (start.sure and start.route != course.route):
        return False
    at_top = bool(face and level_with(face.top, course.back.elevation))
    slope = slope_of(game, course.route) or slope_shown_by(
        game, course.route, centre_of(game, token, course.back), top=at_top
    )
    # A strip that is followed from end to end is a traverse, whichever side a token has seemed to show.
    traverse = slope and not region.top_side and slope.reach >= slope.breadth
    return bool(not slope or traverse or slope.side(end) in (0, at_top))


def _ends_on_footing(game: Game, token: str, course: Course) -> bool:
    end, route = course.end, course.route
    floor = ground_at(game, token, end)
    if floor.sure:
        if (drop := drop_at(game, floor)) and not drop.found and floor.elevation < end.elevation:
            # Whoever comes out at the rim of a Drop that they do not know of falls in, as any walker would.
            return level_with(rim_of(game, floor.route, end.elevation).elevation, end.elevation)
        return level_with(floor.elevation, end.elevation)
    if course.direction == "across":
        return _may_be_a_ledge(game, token, course)
    if top_is_drawn(game, route):
        return course.direction == "down"
    slope, point = slope_of(game, route), centre_of(game, token, end)
    if not slope:
        return True
    side = slope.side(point)
    return side <= 0 if course.direction == "down" else side > 0 or (not side and slope.faces(point))


def ways_open(game: Game, token: str, course: Course) -> list[Direction]:
    """The directions in which a course can be taken. Those that lead to where the move was going come first."""
    face, region = course.face, game.situation.regions.get(course.route, Region())
    if not face or region.solid:
        return [course.direction]
    ways = directions(face, course.back.elevation)
    upright = course.route.startswith(ON_THE_SPOT) or (course.end.x, course.end.y) == (course.back.x, course.back.y)
    if len(ways) > 1 and upright:
        ways.remove("across")
    if len(ways) == 1 or not strip_of(game, region):
        return ways
    sound = [way for way in ways if _ends_on_footing(game, token, aimed(game, course, face, way))]
    return [*sound, *[way for way in ways if way not in sound and way != "across"]]


def heading(game: Game, token: str, course: Course, direction: Direction | None = None) -> Course:
    """A course in a direction, or else in the likeliest. If that would end off the ground, it ends on the strip."""
    if not course.face:
        return course
    course = aimed(game, course, course.face, direction or ways_open(game, token, course)[0])
    on_strip = strip_of(game, game.situation.regions.get(course.route, Region()))
    if not on_strip or course.direction == "across" or _ends_on_footing(game, token, course):
        return course
    ends = [replace(course, end=at_height(game, spot, course.end.elevation), onward=()) for spot in course.path]
    # A large token may have its feet on the strip, and most of itself in a hill.
    last = next((n for n in reversed(range(len(ends))) if _ends_on_footing(game, token, ends[n])), len(ends) - 1)
    return replace(ends[last], path=course.path[: last + 1])
