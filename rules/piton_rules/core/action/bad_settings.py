"""A bad setting never switches the rules off: a region plays without what cannot be read, and the GM is told."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from piton_rules.core.action.game import NO_CLIMBER, Game
from piton_rules.core.rolls.extra_damage import dice_in, parse_extra
from piton_rules.model.pack import Pack
from piton_rules.model.place import Drop, Face, Region, Stairs
from piton_rules.model.record import replace
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known

if TYPE_CHECKING:
    from piton_rules.core.rule_set import RuleSet


class BadSetting(NamedTuple):
    """A field of a region's behaviour that cannot be read, and the value that it is played with."""

    field: str
    instead: object
    problem: str


def checked(field: str, read: Callable[[], object], instead: Callable[[], object]) -> Iterator[BadSetting]:
    """A field's bad setting, if reading it fails."""
    try:
        read()
    except BadInputError as error:
        yield BadSetting(field, instead(), str(error))


def _of_face(rule_sets: Mapping[str, "RuleSet"], pack: Pack, usual: "RuleSet", face: Face) -> Iterator[BadSetting]:
    unknown = list(checked("rules", lambda: known(face.rules or usual.name, rule_sets, N_("rules")), str))
    yield from unknown
    rules = usual if unknown or not face.rules else rule_sets[known(face.rules, rule_sets, "rules")]
    yield from rules.bad_settings(pack, face)


def _of_heights(ends: Face | Stairs) -> Iterator[BadSetting]:
    if ends.top < ends.bottom:
        problem = str(BadInputError(N_("Top"), _("is below the bottom")))
        yield from (BadSetting("top", ends.bottom, problem), BadSetting("bottom", ends.top, problem))


def _of_drop(pack: Pack, drop: Drop) -> Iterator[BadSetting]:
    if drop.extra:
        yield from checked("extra", lambda: parse_extra(pack, drop.extra), lambda: dice_in(drop.extra))


def mend(rule_sets: Mapping[str, "RuleSet"], pack: Pack, rules: str, region: Region) -> tuple[Region, list[BadSetting]]:
    """A region as it is played under a world's `rules`, and what is wrong with it."""
    default = next(iter(rule_sets.values()))
    usual = rule_sets.get(rules, default)
    found: dict[str, list[BadSetting]] = {}
    if region.passage:
        found["passage"] = [*(usual if usual.has_passages else default).bad_settings(pack, region.passage)]
    if region.climb:
        found["climb"] = [*_of_face(rule_sets, pack, usual, region.climb), *_of_heights(region.climb)]
    if region.high_ground:
        found["high_ground"] = [*_of_face(rule_sets, pack, usual, region.high_ground)]
    if region.stairs:
        found["stairs"] = [*_of_heights(region.stairs)]
    if region.drop:
        found["drop"] = [*_of_drop(pack, region.drop), *_of_face(rule_sets, pack, usual, region.drop.sides(0))]
    mended: dict[str, Any] = {
        kind: replace(getattr(region, kind), **{one.field: one.instead for one in bad})
        for kind, bad in found.items()
        if bad
    }
    return replace(region, **mended) if mended else region, [one for bad in found.values() for one in bad]


def mend_regions(game: Game) -> dict[str, list[str]]:
    """Give a game its regions as they are played. Returns the GM's notes on each that needed mending."""
    situation, regions, notes = game.situation, {}, {}
    for key, region in situation.regions.items() if situation.settings.forgiving else ():
        played, bad = mend(game.rule_sets, game.pack, situation.settings.rules, region)
        if bad:
            told = N_("{name} is played without a setting that Piton cannot read. {problem}")
            regions[key] = played
            notes[key] = [*dict.fromkeys(_(told, name=region.name, problem=one.problem) for one in bad)]
    if regions:
        game.situation = replace(situation, regions={**situation.regions, **regions})
    return notes


def tell_gm(game: Game, notes: Mapping[str, list[str]]) -> None:
    """Note a region's bad settings as somebody comes to it, crosses it or falls into it."""
    for route, lines in notes.items():
        for token in game.action.tokens:
            before = game.state.climbers.get(token, NO_CLIMBER).trip
            if token not in game.situation.tokens or (before and before.course.route == route):
                continue
            trip, rolled = game.trip(token), any(result.token == token for result in game.results)
            on_it = (trip and trip.course.route == route) or (rolled and route in game.at(token).cover)
            if on_it or game.passed.get(route) == token:
                for line in lines:
                    game.say(token, line, "note", secret=True)
                break
