"""Who holds whose rope. A belay is a condition on the climber, and lasts while somebody is able to give it."""

from collections.abc import Iterable, Sequence
from math import fsum

from piton_rules.core.action import conditions
from piton_rules.core.action.game import NO_CLIMBER, Game
from piton_rules.core.climber.equipment import carried, coils_of, has_gained
from piton_rules.core.climber.saves import Save, can_react
from piton_rules.core.rope import ropes
from piton_rules.core.world.courses import STRIP
from piton_rules.core.world.footing import footing
from piton_rules.core.world.ground import SLACK, gap, level_with, spans
from piton_rules.model.place import Face
from piton_rules.model.record import replace
from piton_rules.model.state import Condition, Course, Trip
from piton_rules.text.errors import BadInputError, UnknownUnitsError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _

BELAYED = "belayed"


def belay_on(game: Game, token: str) -> Condition | None:
    return next((one for one in game.climber(token).conditions if one.id == BELAYED), None)


def belayer_of(game: Game, token: str) -> str:
    belay = belay_on(game, token)
    return belay.source if belay else ""


def all_belayed(game: Game) -> list[str]:
    known = dict.fromkeys([*game.state.climbers, *game.changes.climbers])
    return [token for token in known if token in game.situation.tokens and belay_on(game, token)]


def held_by(game: Game, belayer: str) -> list[str]:
    return [token for token in all_belayed(game) if belayer_of(game, token) == belayer]


def takes_a_rope(game: Game, course: Course) -> bool:
    """A passage needs none, and a creature gives nothing to run one over."""
    return course.face is not None and course.route not in game.situation.tokens


def way_over(game: Game, token: str) -> Course | None:
    """For somebody who is stopped before a jump, a course that stands for it. Any rope is long enough for that."""
    if not game.climber(token).aim:
        return None
    at = game.at(token)
    face = Face(bottom=at.elevation - game.pack.falling.least / game.unit_feet, top=at.elevation)
    return Course("climb", "", "", at, (at,), at, 0, face=face, direction="down")


def _on_a_face(trip: Trip | None) -> bool:
    return bool(trip and trip.on_face)


def can_hold(game: Game, token: str) -> bool:
    """Whether a token has the hands and the wits to hold a rope, wherever it is."""
    character = game.character(token)
    postures = {one for status, one in character.postures.items() if status != "prone"}
    fit = character.creature and not character.handless and not postures & {"held", "stunned"}
    return fit and can_react(game, token) and not conditions.pinned(game, token)


def has_footing(game: Game, token: str) -> bool:
    trip = game.trip(token)
    if game.climber(token).carrier or _on_a_face(trip):
        return False
    return bool(trip) or footing(game, token, game.at(token)).hold in ("standing", "unknown")


def in_place(game: Game, belayer: str, token: str, course: Course | None) -> bool:
    """Whether a belayer is at either end of a course, or on a ledge beside it. With none, they are near the climber."""
    spaces = game.pack.belay.reach / (game.situation.scene.grid_distance * game.unit_feet) + 0.55
    if not course or not course.face:
        aim = game.climber(token).aim
        across = aim is not None and gap(game, token, aim.corners[-1], belayer) <= spaces
        return across or gap(game, belayer, game.at(belayer), token) <= max(spaces, STRIP + 1)
    if (own := game.trip(belayer)) and own.course.route == course.route:
        return True
    spots = (course.back, course.end, *course.path)
    near = any(gap(game, token, spot, belayer) <= spaces for spot in spots)
    return near and spans(course.face, game.at(belayer).elevation)


def has_rope(game: Game, tokens: Iterable[str], course: Course) -> bool:
    """A rope that is in use needs no reaching for, so gear that is out of reach counts. So does one just pulled up."""
    words = game.pack.equipment.rope_words
    held = (coils_of(game, one, in_use=True) or has_gained(game, one, words) for one in tokens)
    return bool(ropes.hanging_feet(game, course)) or any(held)


def lacks_rope(game: Game, tokens: Iterable[str], course: Course, *, in_use: bool = False) -> str:
    """Why the ropes that some people have, with any that hangs there, are not enough for a belay."""
    coils = [coil for token in tokens for coil in coils_of(game, token, in_use=in_use)]
    feet = fsum([coil.feet for coil in coils]) + ropes.hanging_feet(game, course)
    if not feet:
        return _("A belay needs a rope.")
    if feet < course.feet - EPSILON:
        told = N_("There is {rope} of rope, and the climb is {distance}.")
        return _(told, rope=game.show(feet), distance=game.show(course.feet))
    return ""


def end(game: Game, token: str) -> None:
    conditions.end(game, token, lambda one, _rule: one.id == BELAYED)


def give(
    game: Game, token: str, belayer: str, team: Sequence[str] = (), *, granted: bool = False, from_afar: bool = False
) -> None:
    """Put a climber on belay, in place of any other. One `from_afar` holds at any distance, until either moves."""
    label = _(conditions.rule_named(game, BELAYED).label)
    belay = Condition(
        BELAYED, label, game.name(belayer), belayer, from_afar=from_afar, team=tuple(team), granted=granted
    )
    if belay != belay_on(game, token):
        game.set_conditions(token, [*[one for one in game.conditions(token) if one.id != BELAYED], belay])


def _in_turn(line: Sequence[str], place: int, course: Course) -> list[str]:
    """Who would belay one of a line, likeliest first: those at the top, and then those at the foot, nearest first."""
    ahead, behind = list(line[:place])[::-1], list(line[place + 1 :])
    return ahead + behind if course.direction == "up" else behind + ahead


def rope_together(game: Game, line: Sequence[str], course: Course, *, granted: bool = False) -> None:
    """Have each of a party, in marching order, belayed by the next one who can."""
    for place, token in enumerate(line):
        team = _in_turn(line, place, course)
        if belayer := next((one for one in team if can_hold(game, one)), ""):
            give(game, token, belayer, team, granted=granted)


def _will_have_footing(game: Game, belayer: str, token: str) -> bool:
    """Outside combat a roped party climbs one at a time, so whoever is on the route now will be off it first."""
    mine, theirs = game.trip(token), game.trip(belayer)
    if mine and theirs and mine.roped and not _on_a_face(mine) and not game.fighting(token) and _on_a_face(theirs):
        return theirs.roped and theirs.course.route == mine.course.route and theirs.order < mine.order
    return has_footing(game, belayer)


def _lost_footing(game: Game, belayer: str, token: str, belay: Condition) -> bool:
    """Whether this action took a belayer off the ground with somebody out on the rope, though they stand again by now.

    A roped party's members climb past one who waits.
    """
    if belayer != belay.source or not _on_a_face(game.state.climbers.get(token, NO_CLIMBER).trip):
        return False
    climbed = not belay.team and any(one == belayer and trip.course.face for one, trip in game.finished)
    return climbed or any(fall.token == belayer for fall in game.landed)


def _has_left(game: Game, belayer: str, token: str, belay: Condition) -> bool:
    """The rest of the move that brought a roped party to its climb takes nobody off the rope. A new move may."""
    if _lost_footing(game, belayer, token, belay):
        return True
    if (belay.team or belay.from_afar) and not any(move.token in (token, belayer) for move in game.action.moves):
        return False
    trip = game.trip(token)
    if not trip and any(move.token == belayer for move in game.action.moves):
        return True
    try:
        return not in_place(game, belayer, token, trip.course if trip else None)
    except (BadInputError, UnknownUnitsError):
        return False


def review(game: Game, token: str) -> None:
    """Hand a climber's belay to the first who can give it now, or end it."""
    if not (belay := belay_on(game, token)):
        return
    trip = game.trip(token)
    near = [one for one in belay.team or (belay.source,) if one in game.situation.tokens]
    near = [one for one in near if not _has_left(game, one, token, belay)]
    game.need([token, *near])
    able = (one for one in near if can_hold(game, one) and _will_have_footing(game, one, token))
    course = trip.course if trip else way_over(game, token)
    roped = not course or (takes_a_rope(game, course) and (belay.granted or has_rope(game, [token, *near], course)))
    if belayer := next(able, "") if roped else "":
        give(game, token, belayer, near if belay.team else (), granted=belay.granted, from_afar=belay.from_afar)
    else:
        end(game, token)
        game.minor_title = game.minor_title or _("Belay")
        holds = any(_on_a_face(game.trip(other)) for other in held_by(game, token))
        game.say(token, _("Has no belayer of their own now.") if holds else _("Is no longer belayed."), "note")


def review_all(game: Game) -> None:
    """Review each belay that this action may have touched."""
    touched = {*game.action.tokens, *game.changes.climbers, *[move.token for move in game.moves]}
    rigged = game.changes.routes or game.changes.items
    for token in all_belayed(game):
        if belay := belay_on(game, token):
            gone = belay.source not in game.situation.tokens
            if gone or rigged or touched & {token, belay.source, *belay.team}:
                review(game, token)


def hold_save(game: Game, belayer: str) -> Save:
    return Save(belayer, "str", N_("Holding the rope"), -game.pack.belay.hold_bonus)


def let_go_save(game: Game, belayer: str) -> Save:
    return Save(belayer, "dex", N_("Letting go in time"), -game.pack.belay.let_go_bonus)


def may_be_pulled_off(game: Game, belayer: str, course: Course, elevation: float, *, in_team: bool = False) -> bool:
    """Whether a fall from an elevation could take the belayer too: they are above it, and not tied to anything.

    A roped party ties its belayers in. So does a rope that hangs there, or a climber's kit.
    """
    height, face = game.at(belayer).elevation, course.face
    if in_team or not face or height < elevation - SLACK or level_with(height, face.bottom):
        return False
    return not (ropes.hanging_feet(game, course) or carried(game.character(belayer), game.pack.equipment.kit_words))


def untie_party(game: Game, tokens: Iterable[str]) -> None:
    for token in tokens:
        if (belay := belay_on(game, token)) and belay.team:
            end(game, token)


def stop_belaying(game: Game, belayer: str, token: str) -> None:
    """In a roped party, the next one takes over."""
    belay = belay_on(game, token)
    team = tuple([one for one in belay.team if one != belayer]) if belay else ()
    if belay and team:
        game.set_conditions(token, [replace(one, team=team) if one is belay else one for one in game.conditions(token)])
        review(game, token)
    else:
        end(game, token)
