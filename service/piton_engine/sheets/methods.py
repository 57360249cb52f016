"""The socket methods of the forms about character sheets. The world stores the results."""

from piton_engine.protocol.rpc import Method
from piton_engine.sheets.actor_forms import ActorForm, ClimberDraft, OverrideDraft, climber_form, override_form
from piton_engine.sheets.mapping_form import MappingDraft, MappingForm, Survey, mapping_form
from piton_engine.sheets.model import Sheet
from piton_rules.model.forms import Choice

_SHEET = Sheet("character", {"str": 14, "hp": 9})
_CLIMBER = ActorForm("Ada", Sheet("character"), {"skill": "5", "tier": "1", "power.rappel-line": True})
_SURVEY = Survey("ada", (Choice("ada", "Ada"),), ("character",), stored={"system.health.value": "9"})

METHODS = (
    Method(
        "sheet.mapping",
        MappingForm,
        MappingDraft,
        mapping_form,
        MappingForm(_SURVEY, values={"hp": "system.health.value"}, sheet=_SHEET),
    ),
    Method("sheet.overrides", ActorForm, OverrideDraft, override_form, ActorForm("Ada", _SHEET, {"str": "16"})),
    Method("climber.form", ActorForm, ClimberDraft, climber_form, _CLIMBER, for_players=True),
)
