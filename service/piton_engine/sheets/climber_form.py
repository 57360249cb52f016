"""The socket method behind the climber's form. The actor stores the result."""

from dataclasses import field

from piton_engine.protocol.rpc import Method, Session
from piton_engine.sheets.api import character
from piton_engine.sheets.model import Sheet
from piton_rules.core.form import Form
from piton_rules.model.forms import Offer, Value
from piton_rules.model.progress import ClimberForm
from piton_rules.model.record import Record, record
from piton_rules.progress.climber_form import fill_in


@record
class ClimberEntry(Record):
    """An actor, and what has been filled in so far."""

    name: str
    sheet: Sheet
    values: dict[str, Value] = field(default_factory=dict)


@record
class ClimberDraft(Record):
    """The form to draw, and what saving it would store in the actor's flag `piton.form`: null while it is refused."""

    offer: Offer
    form: ClimberForm | None


def climber_form(session: Session, entry: ClimberEntry) -> ClimberDraft:
    """Describe a climber's skill, tier, powers, tools, linked skills and momentum, and read what has been filled in."""
    form = Form(entry.values)
    form.title = f"Skill and powers: {entry.name}"
    filled = fill_in(session.pack.progress, form, character(session.profile, entry.sheet))
    return ClimberDraft(form.offer(gm=False), filled)


_EXAMPLE = ClimberEntry("Ada", Sheet("character"), {"skill": "5", "tier": "1", "power.rappel-line": True})
METHODS = (Method("climber.form", ClimberEntry, ClimberDraft, climber_form, _EXAMPLE, for_players=True),)
