"""The socket methods of the two forms about character sheets. The world stores the results."""

from piton_engine.protocol.rpc import Method
from piton_engine.sheets.mapping_form import MappingDraft, MappingForm, Survey, mapping_form
from piton_engine.sheets.model import Sheet
from piton_engine.sheets.override_form import OverrideDraft, OverrideForm, override_form
from piton_rules.model.forms import Choice

_SHEET = Sheet("character", {"str": 14, "hp": 9})
_SURVEY = Survey("ada", (Choice("ada", "Ada"),), ("character",), stored={"system.health.value": "9"})

METHODS = (
    Method(
        "sheet.mapping",
        MappingForm,
        MappingDraft,
        mapping_form,
        MappingForm(_SURVEY, values={"hp": "system.health.value"}, sheet=_SHEET),
    ),
    Method("sheet.overrides", OverrideForm, OverrideDraft, override_form, OverrideForm("Ada", _SHEET, {"str": "16"})),
)
