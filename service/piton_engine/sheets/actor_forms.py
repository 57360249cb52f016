"""The two forms about one actor: the GM's overrides, and the climber's form. The actor stores the results."""

from dataclasses import field, replace
from functools import partial

from piton_engine.protocol.rpc import Session
from piton_engine.sheets.describe import in_words
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.overrides import AMOUNTS, FACTS, SIZES, sound
from piton_engine.sheets.reader import character
from piton_rules.core.action.form import Form
from piton_rules.model.forms import Button, Line, Offer, Value
from piton_rules.model.progress import ClimberForm
from piton_rules.model.record import Record, record
from piton_rules.progress.climber_form import fill_in
from piton_rules.text.messages import _, pgettext


@record
class ActorForm(Record):
    """An actor, and what has been entered so far."""

    name: str
    sheet: Sheet
    values: dict[str, Value] = field(default_factory=dict)


@record
class OverrideDraft(Record):
    """The form to draw, and what saving it would store. Nothing can be stored while a value is wrong."""

    offer: Offer
    overrides: dict[str, Value] | None


@record
class ClimberDraft(Record):
    """The form to draw, and what saving it would store in the actor's flag `piton.form`: null while it is refused."""

    offer: Offer
    form: ClimberForm | None


def _typed(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.10g}" if isinstance(value, int | float) else value


def override_form(session: Session, request: ActorForm) -> OverrideDraft:
    """Describe the form that overrides one actor's values, and read what has been typed into it."""
    on_sheet = in_words(character(session.profile, replace(request.sheet, overrides={})))
    hints = {name: _("Sheet: {value}", value=value) for name, value in on_sheet.items()}
    form = Form({name: _typed(value) for name, value in (sound(request.sheet.overrides) | request.values).items()})
    form.title = _("What Piton sees in {name}", name=request.name)
    numbers, facts = form.group("fold", _("Numbers"), id="numbers"), form.group("fold", _("Facts"), id="facts")

    def choose(name: str, label: str, choices: dict[str, str]) -> str:
        return form.select(name, _(label), {"": _("As on sheet")} | choices, "", facts, hints[name])

    overrides: dict[str, Value] = {}
    sizes = {str(size): _(label) for size, label in SIZES.items()}
    for name, (label, *_bounds) in AMOUNTS.items():
        typed = choose(name, label, sizes) if name == "size" else form.text(name, _(label), "", hints[name], numbers)
        if typed and (amount := form.attempt(partial(AMOUNTS[name].read, typed))) is not None:
            overrides[name] = amount
    for name, label in FACTS.items():
        if answer := choose(name, label, {"yes": _("Yes"), "no": _("No")}):
            overrides[name] = answer == "yes"
    form.lines.append(Line(_("Whatever you leave empty is read from the sheet. The sheet itself is not changed.")))
    form.buttons.append(Button(pgettext("to keep what was entered", "Save"), "save", default=True, gm=True))
    form.buttons.append(Button(_("Use the sheet for everything"), "clear", gm=True))
    return OverrideDraft(form.offer(gm=True), None if form.unreadable else overrides)


def climber_form(session: Session, request: ActorForm) -> ClimberDraft:
    """Describe a climber's skill, tier, powers, tools, linked skills and momentum, and read what has been filled in."""
    form = Form(request.values)
    form.title = _("Skill and powers: {name}", name=request.name)
    filled = fill_in(session.pack.progress, form, character(session.profile, request.sheet))
    return ClimberDraft(form.offer(gm=False), filled)
