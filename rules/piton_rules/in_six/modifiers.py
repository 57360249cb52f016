"""Which in-six modifiers count for a token, and why."""

from collections.abc import Iterable
from dataclasses import replace

from piton_rules.core.conditions import rule_of
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.core.ground import face_of
from piton_rules.in_six.roll import check_modifier_count, parse_modifiers
from piton_rules.model.pack import ModifierRule
from piton_rules.model.place import Face
from piton_rules.model.state import Course, Modifier, Trip


def in_the_dark(game: Game, token: str) -> bool:
    """The light is read only for the tokens that act. One that was waiting in line has it as it was."""
    trip = game.trip(token)
    return trip.dark if trip and token not in game.action.tokens else game.token(token).dark


def _evidence(game: Game, token: str, course: Course, rule: ModifierRule) -> str:
    if rule.stat:
        bonus = game.character(token).bonuses.get(rule.stat)
        return f"{rule.stat.upper()} bonus {bonus:+}" if bonus is not None and bonus >= rule.at_least else ""
    if rule.fact == "dark":
        return "No light here" if in_the_dark(game, token) else ""
    if rule.fact == "rope":
        return "A rope is fixed" if game.route(course.route).rope else ""
    return str(getattr(game.character(token), rule.fact)) if rule.fact else ""


def face_now(game: Game, course: Course) -> Face | None:
    """A climb's surface as its region has it now, since the GM may change that in mid-climb."""
    return (course.route in game.situation.regions and face_of(game, course.route)) or course.face


def suggested(game: Game, token: str, trip: Trip) -> dict[str, Modifier]:
    """The modifiers that the region, the route, the light and the sheet call for."""
    course = trip.course
    found = {
        name: Modifier(name, rule.label, rule.value, why)
        for name, rule in game.pack.table(course.kind).modifiers.items()
        if (why := _evidence(game, token, course, rule))
    }
    region = game.situation.regions.get(course.route)
    terrain = face_now(game, course) or (region.passage if region else None)
    if terrain and terrain.modifiers:
        source, begun = course.name or "The place", trip.stage != "waiting"
        for modifier in parse_modifiers(game.pack, course.kind, terrain.modifiers, source, stored=begun):
            found[modifier.id] = modifier
    return found


def source_of(modifier: Modifier) -> str:
    """Why a modifier counts, unless that only repeats its name."""
    return "" if modifier.source.lower() == modifier.label.lower() else modifier.source


def _claim(game: Game, token: str, what: str) -> str:
    return what if len(game.action.tokens) == 1 else f"{what} for {game.token(token).name}"


def read_modifiers(game: Game, form: Form, token: str, trip: Trip, group: str = "") -> Trip:
    """Offer every modifier as a tick, and keep on the trip where the form differs from what is suggested."""
    rules = game.pack.table(trip.course.kind).modifiers
    if in_the_dark(game, token) != trip.dark:
        trip = replace(trip, dark=not trip.dark)
    if not form.drawn and not form.values:
        return trip
    found = suggested(game, token, trip)
    chosen = {}
    for name in {**rules, **found}:
        modifier = found.get(name) or Modifier(name, rules[name].label, rules[name].value)
        before = trip.chosen.get(name, name in found)
        label = f"{modifier.label} {modifier.value:+}"
        ticked = form.check(f"mod.{token}.{name}", label, before, source_of(modifier), group)
        if ticked != (name in found):
            chosen[name] = ticked
            gains = modifier.value > 0 if ticked else modifier.value < 0 and not (name in rules and rules[name].aside)
            if gains and ticked != before:
                form.approvals.append(_claim(game, token, label if ticked else f"Without {label}"))
    custom = form.text(f"custom.{token}", "Anything else", trip.custom, "Such as: chalk +1, high wind -1", group)
    if custom != trip.custom:
        added = form.attempt(lambda: parse_modifiers(game.pack, trip.course.kind, custom))
        if added is None:
            custom = trip.custom
        elif trip.custom or any(modifier.value > 0 for modifier in added):
            form.approvals.append(_claim(game, token, custom or f"Without {trip.custom}"))
    return trip if (chosen, custom) == (trip.chosen, trip.custom) else replace(trip, chosen=chosen, custom=custom)


def standing_modifiers(game: Game, token: str, trip: Trip) -> dict[str, Modifier]:
    """The modifiers whose change calls for a new roll."""
    kind = trip.course.kind
    rules = game.pack.table(kind).modifiers
    found = suggested(game, token, trip)
    for name, ticked in trip.chosen.items():
        if not ticked:
            found.pop(name, None)
        elif name in rules and name not in found:
            found[name] = Modifier(name, rules[name].label, rules[name].value)
    if trip.custom:
        found |= {one.id: one for one in parse_modifiers(game.pack, kind, trip.custom, stored=True)}
    return found


def marks_of(modifiers: Iterable[Modifier]) -> list[str]:
    """Modifiers as parts of a roll's signature."""
    return sorted([f"{one.id}{one.value:+}" for one in modifiers])


def excuse(game: Game, token: str, item: str) -> None:
    """An item is lost. The modifier that it gave may go with it, and that calls for no new roll."""
    if (trip := game.trip(token)) and trip.rolled:
        gone = marks_of([one for one in standing_modifiers(game, token, trip).values() if one.source == item])
        game.set_trip(token, replace(trip, excused=tuple(dict.fromkeys([*trip.excused, *gone]))))


def with_conditions(game: Game, token: str, trip: Trip, standing: dict[str, Modifier]) -> list[Modifier]:
    """All that count on a roll made now: the standing modifiers, and those that conditions bring."""
    kind = trip.course.kind
    rules = game.pack.table(kind).modifiers
    named, penalties = dict(standing), []
    for condition in game.conditions(token):
        rule = rule_of(game, condition)
        if counted := rules.get(rule.counts_as):
            named[rule.counts_as] = Modifier(rule.counts_as, counted.label, counted.value, condition.note or rule.label)
        if rule.changes == kind and rule.by:
            penalties.append(Modifier(condition.id, rule.label, rule.by))
    check_modifier_count(len(named))
    return [*named.values(), *penalties]
