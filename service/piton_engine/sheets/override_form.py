"""The form in which a GM overrides what Piton reads from one actor."""

from dataclasses import field, replace

from piton_engine.protocol.rpc import Session
from piton_engine.sheets.describe import in_words
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.overrides import AMOUNTS, FACTS, SIZES, sound
from piton_engine.sheets.reader import character
from piton_rules.model.forms import Button, Choice, Field, Group, Line, Offer, Value
from piton_rules.model.record import Record, record
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet, parse_number

_ANSWERS = {"yes": True, "no": False}


@record
class OverrideForm(Record):
    """An actor, and what has been typed so far."""

    name: str
    sheet: Sheet
    values: dict[str, Value] = field(default_factory=dict)


@record
class OverrideDraft(Record):
    """The form to draw, and what saving it would store. Nothing can be stored while a value is wrong."""

    offer: Offer
    overrides: dict[str, Value] | None


def _typed(value: Value | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.10g}" if isinstance(value, int | float) else value or ""


def _amount(name: str, text: str) -> float:
    label, low, high = AMOUNTS[name]
    amount = parse_feet(text, label) if name == "speed" else parse_number(text[:100], label)
    if not low <= amount <= high or (name != "speed" and not amount.is_integer()):
        raise BadInputError(label, f"it must be a whole number from {low:,} to {high:,}")
    return amount


def _field(name: str, text: str, on_sheet: str) -> Field:
    label, hint = FACTS.get(name) or AMOUNTS[name].label, f"Sheet: {on_sheet}"
    if name not in FACTS and name != "size":
        return Field(name, label, "text", text, hint, group="numbers")
    options = {answer: answer.title() for answer in _ANSWERS} if name in FACTS else SIZES
    choices = (Choice("", "As on sheet"), *(Choice(str(value), shown) for value, shown in options.items()))
    return Field(name, label, "select", text, hint, choices, "facts")


def override_form(session: Session, form: OverrideForm) -> OverrideDraft:
    """Describe the form that overrides one actor's values, and read what has been typed into it."""
    on_sheet = in_words(character(session.profile, replace(form.sheet, overrides={})))
    values = sound(form.sheet.overrides) | form.values
    texts = {name: _typed(values.get(name)) for name in (*AMOUNTS, *FACTS)}
    overrides: dict[str, Value] = {name: _ANSWERS[texts[name]] for name in FACTS if texts[name] in _ANSWERS}
    problems = []
    for name in AMOUNTS:
        try:
            overrides |= {name: _amount(name, texts[name])} if texts[name].strip() else {}
        except BadInputError as error:
            problems.append(Line(str(error), tone="bad"))
    offer = Offer(
        f"What Piton sees in {form.name}",
        (*problems, Line("Whatever you leave empty is read from the sheet. The sheet itself is not changed.")),
        (Group("numbers", "Numbers"), Group("facts", "Facts")),
        tuple(_field(name, text, on_sheet[name]) for name, text in texts.items()),
        (Button("Save", "save", default=True, gm=True), Button("Use the sheet for everything", "clear", gm=True)),
    )
    return OverrideDraft(offer, None if problems else overrides)
