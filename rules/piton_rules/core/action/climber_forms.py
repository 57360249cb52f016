"""A climber's form is the player's to write. What in it is better than the sheet or the GM gives is a claim."""

from piton_rules.model.character import Character
from piton_rules.model.progress import ClimberForm, ProgressRules
from piton_rules.model.record import replace
from piton_rules.text.names import slug


def _at_most(claimed: int | None, approved: int | None, on_sheet: int | None) -> int | None:
    """A skill as claimed if that is no better than the approved one or the sheet's, and otherwise as approved."""
    given = [value for value in (approved, on_sheet) if value is not None]
    return claimed if claimed is None or (given and claimed <= max(given)) else approved


def without_claims(rules: ProgressRules, character: Character) -> ClimberForm:
    """The part of a character's form that needs nobody's approval."""
    form, approved = character.form, character.approved
    if approved is None:
        return form
    on_sheet = {slug(rules.catch_skill): character.bonuses.get("dex", 0)}
    return replace(
        form,
        skill=form.skill if character.skill_fixed else _at_most(form.skill, approved.skill, character.skill),
        tier=min(form.tier, approved.tier),
        powers=tuple([name for name in form.powers if name in approved.powers]),
        outside=tuple([name for name in form.outside if name in approved.outside]),
        tools=tuple([name for name in form.tools if name in approved.tools]),
        linked={
            name: _at_most(value, approved.linked.get(name), on_sheet.get(name)) for name, value in form.linked.items()
        },
    )
