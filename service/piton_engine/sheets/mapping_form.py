"""The form in which a GM maps a sheet's fields, and sees the result on a chosen actor."""

import re
from dataclasses import field
from typing import Any

from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for
from piton_engine.sheets.describe import summary
from piton_engine.sheets.mapping import MAPPABLE, MAPPED_FACTS, MAX_TYPES, PATH
from piton_engine.sheets.model import Mapping, Reading, Sheet
from piton_engine.sheets.profile import Profile
from piton_engine.sheets.reader import character
from piton_rules.core.action.form import Form
from piton_rules.model.character import STATS
from piton_rules.model.forms import Button, Choice, Field, Line, Offer, Value
from piton_rules.model.record import Record, at_most, record
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, pgettext, with_note

MAX_LISTED = 300

_ABILITIES = {
    "scores": N_("Scores, such as 14"),
    "modifiers": N_("Modifiers: +2 is a score of 14"),
    "bonuses": N_("Bonuses: +2 is a score of 12"),
}
_COUNTING = {"down": N_("Count down to 0"), "below-zero": N_("Count down past 0"), "up": N_("Count wounds upwards")}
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
    "darkvision": "dark_?vision|infra_?vision",
    "blindsight": "blind_?sight",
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
    ticks: dict[str, bool] = field(default_factory=dict, metadata=at_most(MAX_LISTED))
    """Each of the actor's values that is true or false."""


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
    if name in MAPPED_FACTS:
        numbers |= {path: _("yes") if ticked else _("no") for path, ticked in survey.ticks.items()}
    return {path: shown for path, shown in numbers.items() if PATH.fullmatch(path)}


def _first_guess(survey: Survey) -> Mapping:
    """The fields whose names give them away."""
    paths = {}
    for name, words in _LIKELY.items():
        likely = re.compile(rf"\.({words})(\.value|\.score)?$", re.IGNORECASE)
        if path := next(filter(likely.search, _found(survey, name)), None):
            paths[name] = path
    return Mapping(paths=paths)


def _fill_in(form: Form, survey: Survey, before: Mapping, unmapped: str) -> Mapping:
    """Describe the form's fields, and return the mapping that they hold."""
    paths: dict[str, str] = {}

    def choose_paths(group: str, *names: str) -> None:
        for name in names:
            path = str(form.values.get(name, before.paths.get(name)) or "")
            found = ({path: _("not on this actor")} if path else {}) | _found(survey, name)
            choices = {one: with_note(one.removeprefix("system."), shown) for one, shown in sorted(found.items())}
            if chosen := form.select(name, _(MAPPABLE[name]), {"": unmapped} | choices, path, group):
                paths[name] = chosen

    def choose(name: str, label: str, choices: dict[str, str], group: str) -> Any:
        return form.select(name, label, {key: _(text) for key, text in choices.items()}, getattr(before, name), group)

    def tick(group: str, title: str, kinds: tuple[str, ...], ticked: tuple[str, ...]) -> tuple[str, ...]:
        form.group("fold", title, id=group, open=False)
        listed = sorted({*kinds, *ticked})
        return tuple(kind for kind in listed if form.check(f"{group}:{kind}", kind, kind in ticked, group=group))

    form.fields.append(Field("actor", _("Try it on"), "select", survey.actor, choices=survey.actors))
    choose_paths(form.group("fold", _("Hit points"), id="health"), "hp", "hp_max", "temp")
    counting = choose("counting", _("With damage, they"), _COUNTING, "health")
    choose_paths(form.group("fold", _("Abilities"), id="scores"), *STATS)
    abilities = choose("abilities", _("These are"), _ABILITIES, "scores")
    choose_paths(form.group("fold", _("Speeds and skill"), id="moving", open=False), "walk", "climb", "fly", "skill")
    choose_paths(form.group("fold", _("Senses and grip"), id="senses", open=False), *MAPPED_FACTS, "free_hands")
    gear = tick("gear", _("Types of item that are carried gear"), survey.item_types, before.gear)
    objects = tick("object", _("Types of actor that are not creatures"), survey.actor_types, before.objects)
    choose_paths("gear", "quantity")
    return Mapping(paths=paths, abilities=abilities, counting=counting, gear=gear, objects=objects)


def _preview(profile: Profile, sheet: Sheet | None) -> tuple[Line, ...]:
    if sheet is None:
        return (Line(_("Make an actor first: Piton lists the numbers that it finds on one."), tone="note"),)
    try:
        return summary(character(profile, sheet))
    except BadInputError as error:
        return (Line(str(error), tone="bad"),)


def mapping_form(session: Session, request: MappingForm) -> MappingDraft:
    """Describe the form that maps a game system's sheets, with what Piton would then see in one actor."""
    system = session.profile.reading.system
    own = profile_for(system).spec
    form = Form(request.values)
    form.title = _("How Piton reads character sheets")
    before = request.mapping or (Mapping() if own.pools else _first_guess(request.survey))
    mapping = _fill_in(form, request.survey, before, _("As Piton reads it" if own.pools else "Not on the sheet"))
    profile = profile_for(system, mapping)
    if own.pools:
        known = _("Piton already knows {system}. Map only what it reads wrongly.", system=_(own.title))
        form.lines.append(Line(known, tone="note"))
    form.lines += _preview(profile, request.sheet)
    form.buttons.append(Button(pgettext("to keep what was entered", "Save"), "save", default=True, gm=True))
    form.buttons.append(Button(_("Forget this mapping"), "clear", gm=True))
    return MappingDraft(form.offer(gm=True), mapping, profile.reading)
