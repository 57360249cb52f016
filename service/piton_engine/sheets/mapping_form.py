"""The form in which a GM maps a sheet's fields, and sees the result on a chosen actor."""

import re
from dataclasses import field
from typing import Any, get_args

from piton_engine.protocol.rpc import Session
from piton_engine.sheets.api import Profile, character, profile_for
from piton_engine.sheets.describe import summary
from piton_engine.sheets.mapped import MAPPABLE, MAX_TYPES, PATH
from piton_engine.sheets.model import Abilities, Counting, Mapping, Reading, Sheet
from piton_rules.model.character import STATS
from piton_rules.model.forms import Button, Choice, Field, Group, Line, Offer, Value
from piton_rules.model.record import Record, at_most, record
from piton_rules.text.errors import BadInputError

MAX_LISTED = 300

_ABILITIES = ("Scores, such as 14", "Modifiers: +2 is a score of 14", "Bonuses: +2 is a score of 12")
_COUNTING = ("Count down to 0", "Count down past 0", "Count wounds upwards")
_WRITTEN = ("hp", "temp")
_HEALTH = "hp|health|hit_?points"
_LIKELY = {
    "con": "con|constitution",
    "str": "str|strength",
    "dex": "dex|dexterity",
    "int": "int|intelligence",
    "wis": "wis|wisdom",
    "cha": "cha|charisma",
    "hp": _HEALTH,
    "hp_max": rf"({_HEALTH})\.max",
    "temp": rf"({_HEALTH})\.temp",
    "walk": "speed|movement|move|walk",
    "quantity": "quantity|qty",
}


@record
class Survey(Record):
    """What the module found in the world, and on the chosen actor."""

    actor: str = ""
    actors: tuple[Choice, ...] = field(default=(), metadata=at_most(MAX_LISTED))
    actor_types: tuple[str, ...] = field(default=(), metadata=at_most(MAX_TYPES))
    item_types: tuple[str, ...] = field(default=(), metadata=at_most(MAX_TYPES))
    stored: dict[str, str] = field(default_factory=dict, metadata=at_most(MAX_LISTED))
    """Each number that the actor stores, by its path."""
    derived: dict[str, str] = field(default_factory=dict, metadata=at_most(MAX_LISTED))
    """Each number that only the live actor has."""
    of_items: dict[str, str] = field(default_factory=dict, metadata=at_most(MAX_LISTED))


@record
class MappingForm(Record):
    """The stored mapping, and what has been chosen so far."""

    survey: Survey
    mapping: Mapping | None = None
    values: dict[str, Value] = field(default_factory=dict)
    sheet: Sheet | None = None
    """The chosen actor, read by the Reading of an earlier answer to the same values."""


@record
class MappingDraft(Record):
    """The form to draw, what saving it would store, and how to read an actor for its preview."""

    offer: Offer
    mapping: Mapping
    reading: Reading


def _found(survey: Survey, name: str) -> dict[str, str]:
    numbers = survey.of_items if name == "quantity" else survey.stored | ({} if name in _WRITTEN else survey.derived)
    return {path: shown for path, shown in numbers.items() if PATH.fullmatch(path)}


def _first_guess(survey: Survey) -> Mapping:
    """The fields whose names give them away."""
    paths = {}
    for name, words in _LIKELY.items():
        likely = re.compile(rf"\.({words})(\.value|\.score)?$", re.IGNORECASE)
        if path := next(filter(likely.search, _found(survey, name)), None):
            paths[name] = path
    return Mapping(paths=paths)


def _draft(start: Mapping, values: dict[str, Value]) -> Mapping:
    def ticked(prefix: str, before: tuple[str, ...]) -> tuple[str, ...]:
        boxes = {name.removeprefix(prefix): value for name, value in values.items() if name.startswith(prefix)}
        return tuple(kind for kind, value in (dict.fromkeys(before, True) | boxes).items() if value)

    def chosen(name: str, options: Any) -> Any:
        return values[name] if values.get(name) in get_args(options) else getattr(start, name)

    paths = {name: str(path) for name in MAPPABLE if (path := values.get(name, start.paths.get(name)))}
    return Mapping(
        paths=paths,
        abilities=chosen("abilities", Abilities),
        counting=chosen("counting", Counting),
        gear=ticked("gear:", start.gear),
        objects=ticked("object:", start.objects),
    )


def _fields(survey: Survey, mapping: Mapping, unmapped: str) -> tuple[Field, ...]:
    def path_field(name: str, group: str) -> Field:
        path = mapping.paths.get(name, "")
        found = _found(survey, name)
        found |= {path: "not on this actor"} if path and path not in found else {}
        choices = (Choice(path, f"{path.removeprefix('system.')} ({shown})") for path, shown in sorted(found.items()))
        return Field(name, MAPPABLE[name], "select", path, choices=(Choice("", unmapped), *choices), group=group)

    def options(name: str, label: str, kinds: Any, labels: tuple[str, ...], group: str) -> Field:
        choices = tuple(map(Choice, get_args(kinds), labels))
        return Field(name, label, "select", getattr(mapping, name), choices=choices, group=group)

    def boxes(prefix: str, kinds: tuple[str, ...], ticked: tuple[str, ...]) -> list[Field]:
        return [Field(f"{prefix}:{kind}", kind, "check", kind in ticked, group=prefix) for kind in {*kinds, *ticked}]

    ticks = boxes("gear", survey.item_types, mapping.gear) + boxes("object", survey.actor_types, mapping.objects)
    return (
        Field("actor", "Try it on", "select", survey.actor, choices=survey.actors),
        *(path_field(name, "health") for name in ("hp", "hp_max", "temp")),
        options("counting", "With damage, they", Counting, _COUNTING, "health"),
        *(path_field(stat, "scores") for stat in STATS),
        options("abilities", "These are", Abilities, _ABILITIES, "scores"),
        *(path_field(name, "moving") for name in ("walk", "climb", "fly", "skill")),
        *sorted(ticks, key=lambda box: box.name),
        path_field("quantity", "gear"),
    )


def _preview(profile: Profile, sheet: Sheet | None) -> tuple[Line, ...]:
    if sheet is None:
        return (Line("Make an actor first: Piton lists the numbers that it finds on one.", tone="note"),)
    try:
        return summary(character(profile, sheet))
    except BadInputError as error:
        return (Line(str(error), tone="bad"),)


def mapping_form(session: Session, form: MappingForm) -> MappingDraft:
    """Describe the form that maps a game system's sheets, with what Piton would then see in one actor."""
    system = session.profile.reading.system
    own = profile_for(system).spec
    mapping = _draft(form.mapping or (Mapping() if own.pools else _first_guess(form.survey)), form.values)
    profile = profile_for(system, mapping)
    known = Line(f"Piton already knows {own.title}. Map only what it reads wrongly.", tone="note")
    offer = Offer(
        "How Piton reads character sheets",
        (*([known] if own.pools else []), *_preview(profile, form.sheet)),
        (
            Group("health", "Hit points"),
            Group("scores", "Abilities"),
            Group("moving", "Speeds and skill", open=False),
            Group("gear", "Types of item that are carried gear", open=False),
            Group("object", "Types of actor that are not creatures", open=False),
        ),
        _fields(form.survey, mapping, "As Piton reads it" if own.pools else "Not on the sheet"),
        (Button("Save", "save", default=True, gm=True), Button("Forget this mapping", "clear", gm=True)),
    )
    return MappingDraft(offer, mapping, profile.reading)
