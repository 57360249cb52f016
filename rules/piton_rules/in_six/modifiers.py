"""Which in-six modifiers count for a token, and why."""

from collections.abc import Iterable, Iterator

from piton_rules.core.action.claims import Tick, claim, read_ticks, without
from piton_rules.core.action.conditions import no_gear, rule_of, rules_on
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber.grip import in_hand, needs_one_hand
from piton_rules.core.climber.senses import cannot_see, sees_anyway
from piton_rules.core.rolls.typed_modifiers import check_modifier_count, parse_modifiers
from piton_rules.core.rope.circumstances import fixed_rope
from piton_rules.core.travel.carrying import burden
from piton_rules.model.pack import ModifierRule
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Modifier, Trip
from piton_rules.text.messages import _, listed, mid_sentence, stat_name, with_note


def _found(game: Game, token: str, course: Course, rule: ModifierRule) -> str:
    """What calls for a modifier, if anything does."""
    if rule.stat:
        bonus = game.character(token).bonuses.get(rule.stat)
        enough = bonus is not None and bonus >= rule.at_least
        return _("{stat} bonus {bonus:+}", stat=stat_name(rule.stat), bonus=bonus) if enough else ""
    if rule.fact == "dark":
        return cannot_see(game, token)
    if rule.fact == "rope":
        return fixed_rope(game, course)
    if rule.fact == "holding":
        return in_hand(game, token, climbing=course.kind == "climb") or burden(game, token)
    on_sheet = str(getattr(game.character(token), rule.fact)) if rule.fact else ""
    return on_sheet or (burden(game, token) if rule.fact == "heavy_armor" else "")


def _spared(game: Game, token: str, course: Course, name: str) -> str:
    """What on a token's sheet spares it a modifier that others would have."""
    rule = game.pack.table(course.kind).modifiers.get(name)
    if rule and rule.fact == "holding" and course.kind == "climb":
        return needs_one_hand(game, token)
    return sees_anyway(game, token) if rule and rule.fact == "dark" else ""


def suggested(game: Game, token: str, trip: Trip) -> dict[str, Modifier]:
    """The modifiers that the region, the route, the light and the sheet call for."""
    course = trip.course
    found = {
        name: Modifier(name, rule.label, rule.value, why)
        for name, rule in game.pack.table(course.kind).modifiers.items()
        if (why := _found(game, token, course, rule))
    }
    region = game.situation.regions.get(course.route)
    terrain = course.face or (region.passage if region else None)
    if terrain and terrain.modifiers:
        source, begun = course.name or _("The place"), trip.stage != "waiting"
        for modifier in parse_modifiers(game.pack, course.kind, terrain.modifiers, source, stored=begun):
            if not _spared(game, token, course, modifier.id):
                found[modifier.id] = modifier
    return found


def _source_of(modifier: Modifier) -> str:
    """Why a modifier counts, unless that only repeats its name."""
    return "" if modifier.source.casefold() == _(modifier.label).casefold() else modifier.source


def show_modifiers(modifiers: Iterable[Modifier]) -> str:
    return listed([with_note(f"{one.value:+} {mid_sentence(one.label)}", _source_of(one)) for one in modifiers])


def _is_gear(game: Game, trip: Trip, name: str) -> bool:
    """Whether a modifier is for something that can be put aside."""
    rule = game.pack.table(trip.course.kind).modifiers.get(name)
    return bool(rule and rule.aside)


def _ticks(game: Game, token: str, trip: Trip) -> Iterator[Tick]:
    """None is a claim by itself: `_claim_gains` judges them together with what is typed."""
    rules, found = game.pack.table(trip.course.kind).modifiers, suggested(game, token, trip)
    out_of_reach = no_gear(game, token)
    for name in {**rules, **found}:
        one = found.get(name) or Modifier(name, rules[name].label, rules[name].value)
        locked = out_of_reach and _is_gear(game, trip, name)
        why = _source_of(one) if name in found else _spared(game, token, trip.course, name)
        hint = listed([why, _("Gear out of reach") if locked else ""])
        yield Tick(name, f"{_(one.label)} {one.value:+}", name in found, hint, None, locked)


def _claim_gains(game: Game, form: Form, token: str, trip: Trip, read: Trip) -> None:
    """Claim each modifier that is worth more than it was, however that was ticked or typed."""
    before, after = steady_modifiers(game, token, trip), steady_modifiers(game, token, read)
    for name, one in (before | after).items():
        was, now = (side[name].value if name in side else 0 for side in (before, after))
        put_aside = now <= 0 and _is_gear(game, trip, name) and not no_gear(game, token)
        if now > was and not put_aside:
            label = f"{_(one.label)} {one.value:+}"
            claim(game, form, token, label if name in after else without(label))


def _tick_imposed(game: Game, form: Form, token: str) -> None:
    """A penalty that a condition brings counts whatever is ticked, so it is shown as ticked and locked."""
    rules = game.pack.climb.modifiers | game.pack.cave.modifiers
    counted = [rule.counts_as for rule in rules_on(game, token) if rule.counts_as in rules]
    imposed = {f"mod.{token}.{name}" for name in counted if rules[name].value < 0 and not rules[name].fact}
    form.fields[:] = [replace(one, value=True, locked=True) if one.name in imposed else one for one in form.fields]


def read_modifiers(game: Game, form: Form, token: str, trip: Trip) -> Trip:
    """Offer every modifier as a tick, and keep on the trip where the form differs from what is suggested."""
    if not form.drawn and not form.values:
        return trip
    chosen = read_ticks(game, form, token, trip, _ticks(game, token, trip))
    _tick_imposed(game, form, token)
    custom = form.text(f"custom.{token}", _("Anything else"), trip.custom, _("Such as: chalk +1, high wind -1"), token)
    if custom != trip.custom and form.attempt(lambda: parse_modifiers(game.pack, trip.course.kind, custom)) is None:
        custom = trip.custom
    if (chosen, custom) == (trip.chosen, trip.custom):
        return trip
    read = replace(trip, chosen=chosen, custom=custom)
    _claim_gains(game, form, token, trip, read)
    return read


def steady_modifiers(game: Game, token: str, trip: Trip) -> dict[str, Modifier]:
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


def signature_parts(modifiers: Iterable[Modifier]) -> list[str]:
    """Modifiers as parts of a roll's signature."""
    return sorted([f"{one.id}{one.value:+}" for one in modifiers])


def excuse(game: Game, token: str, item: str) -> None:
    """An item is lost. The modifier that it gave may go with it, and that calls for no new roll."""
    if (trip := game.trip(token)) and trip.rolled:
        gone = signature_parts([one for one in steady_modifiers(game, token, trip).values() if one.source == item])
        game.set_trip(token, replace(trip, excused=tuple(dict.fromkeys([*trip.excused, *gone]))))


def with_conditions(game: Game, token: str, trip: Trip, steady: dict[str, Modifier]) -> list[Modifier]:
    """All that count on a roll made now: the steady modifiers, and those that conditions bring."""
    kind = trip.course.kind
    rules = game.pack.table(kind).modifiers
    named, penalties = dict(steady), []
    for condition in game.conditions(token):
        rule = rule_of(game, condition)
        if counted := rules.get(rule.counts_as):
            source = condition.note or _(rule.label)
            named[rule.counts_as] = Modifier(rule.counts_as, counted.label, counted.value, source)
        if rule.changes == kind and rule.by:
            penalties.append(Modifier(condition.id, rule.label, rule.by))
    check_modifier_count(len(named))
    return [*named.values(), *penalties]
