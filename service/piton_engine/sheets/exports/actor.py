"""Recognises an exported actor and its game system, and reads it."""

import json
from typing import NamedTuple

from piton_engine.sheets.catalog import GENERIC, profile_name, specs
from piton_engine.sheets.exports import dnd5e, pf2e
from piton_engine.sheets.exports.effects import active_effects, apply_effects
from piton_engine.sheets.exports.snapshot import Document, at, first, records, snapshot
from piton_engine.sheets.gear import with_gear_listed
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.profile import Profile
from piton_engine.sheets.reader import character
from piton_rules.model.character import Character
from piton_rules.model.pack import Pack
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, listed
from piton_rules.text.names import known

# What a game system works out as it loads an actor.
_BEFORE_EFFECTS = {"dnd5e": dnd5e.before_effects, "pf2e": pf2e.before_effects}
_AFTER_EFFECTS = {"dnd5e": dnd5e.after_effects, "pf2e": pf2e.after_effects}


class Export(NamedTuple):
    """An exported actor, as it is stored and as it is once its effects apply."""

    name: str
    profile: Profile
    stored: Sheet
    in_play: Sheet

    def character(self) -> Character:
        """The actor's facts, with its effects applied."""
        return with_gear_listed(character(self.profile, self.in_play))


def _modern(document: Document) -> Document:
    """Before Foundry v10, `system` was called `data`."""
    return document | {"system": document.get("system", document.get("data"))}


def _with_advice(problem: str) -> str:
    return _("{problem}; in Foundry, right-click the actor in the Actors tab and choose Export Data", problem=problem)


def _actor(data: object, source: str) -> Document:
    if isinstance(data, list):
        raise BadInputError(source, _with_advice(_("this is a list, not one actor")))
    actor = _modern(data) if isinstance(data, dict) else {}
    belongings = isinstance(actor.get("items"), list) or "prototypeToken" in actor
    if not (isinstance(actor.get("system"), dict) and isinstance(actor.get("type"), str)) or not (
        belongings or _systems_by_shape(actor)
    ):
        raise BadInputError(source, _with_advice(_("this is not an actor")))
    return actor | {"items": [_modern(item) for item in records(actor.get("items"))]}


def _systems_by_shape(actor: Document) -> list[str]:
    return [
        name
        for name, spec in specs().items()
        if any(all(at(actor, path) is not None for path in shape) for shape in spec.shapes)
    ]


def _system(actor: Document, asked: str | None, source: str) -> str:
    named = first(actor, ("_stats.exportSource.systemId", "flags.exportSource.system", "_stats.systemId"))
    found = ([str(named)] if named else []) + _systems_by_shape(actor)
    if asked is None:
        if not found:
            raise BadInputError(source, _("its game system cannot be told; name one of {names}", names=listed(specs())))
        return found[0]
    ids = [name for system, spec in specs().items() for name in (system, *spec.aliases)]
    system = known(asked, dict.fromkeys(ids + found), N_("system"))
    if found and profile_name(system) not in (GENERIC, *map(profile_name, found)):
        raise BadInputError(source, _("this actor is from {found}, not {asked}", found=found[0], asked=system))
    return system


def read_export(data: object, system: str | None = None, source: str = N_("actor"), pack: Pack | None = None) -> Export:
    """Read an actor's parsed JSON. The game system is told from the actor unless it is given."""
    try:
        actor = _actor(json.loads(json.dumps(data)), source)
    except RecursionError:
        raise BadInputError(source, _("it is nested too deeply to be an actor")) from None
    system = _system(actor, system, source)
    kind = profile_name(system)
    profile = Profile(system, specs()[kind], pack.features if pack else None)
    if kind in _BEFORE_EFFECTS:
        _BEFORE_EFFECTS[kind](actor)
    stored = snapshot(actor, [], profile.reading)
    effects = active_effects(actor)
    apply_effects(actor, effects)
    if kind in _AFTER_EFFECTS:
        _AFTER_EFFECTS[kind](actor)
    name = str(first(actor, ("name",)) or _("Actor"))
    return Export(name, profile, stored, snapshot(actor, effects, profile.reading))


def parse_export(content: bytes, system: str | None, source: str, pack: Pack | None = None) -> Export:
    """Read the content of an actor's file."""
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        problem = _("this is not an actor, as it is not JSON ({cause})", cause=error)
        raise BadInputError(source, _with_advice(problem)) from None
    return read_export(data, system, source, pack)


def actor_from_json(data: object, system: str | None = None) -> tuple[str, Character]:
    """The name and facts of an exported actor, already parsed, with its effects applied."""
    export = read_export(data, system)
    return export.name, export.character()
