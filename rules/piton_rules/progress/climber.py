"""What a character brings to a climb: skill, powers and tools."""

from piton_rules.core.climber.equipment import carried
from piton_rules.limits import MAX_SCORE
from piton_rules.model.character import Character
from piton_rules.model.progress import ClimberForm, Power, ProgressRules, Tool
from piton_rules.text.messages import N_, _
from piton_rules.text.names import slug


def skill_of(character: Character) -> int:
    return character.skill if character.skill_fixed or character.form.skill is None else character.form.skill


def linked_skill(character: Character, name: str) -> int | None:
    """A value past the limit can only have been written straight into the flag, and is taken as not given."""
    skill = character.form.linked.get(slug(name))
    return skill if skill is not None and abs(skill) <= MAX_SCORE else None


def tier_of(rules: ProgressRules, form: ClimberForm) -> int:
    return min(form.tier, rules.top_tier)


def _unmet(rules: ProgressRules, form: ClimberForm, power: Power) -> str:
    tier, needed = tier_of(rules, form), rules.powers.get(power.needs)
    if power.tier > tier:
        problem = N_("{power} needs tier {needed}, and this climber is tier {tier}.")
        return _(problem, power=_(power.label), needed=power.tier, tier=tier)
    if needed and (power.needs not in form.powers or needed.tier > tier):
        return _("{power} needs {other}.", power=_(power.label), other=_(needed.label))
    if power.outside and slug(power.outside) not in form.outside:
        return _("{power} needs {other}.", power=_(power.label), other=_(power.outside))
    return ""


def refusals(rules: ProgressRules, form: ClimberForm) -> list[str]:
    """Why each power that a form claims and may not have is refused."""
    return [why for name in form.powers if name in rules.powers and (why := _unmet(rules, form, rules.powers[name]))]


def ignored_powers(rules: ProgressRules, form: ClimberForm) -> list[str]:
    """The same, for somebody who is setting out all the same."""
    return [_("{refusal} It does not count.", refusal=why) for why in refusals(rules, form)]


def tool_label(tool: Tool) -> str:
    return _("{tool} d{die} (TDC {tdc})", tool=_(tool.label), die=tool.die, tdc=tool.tdc)


def powers_of(rules: ProgressRules, character: Character) -> set[str]:
    """The powers that count. A player can write the form's flag directly, so it is judged at each use."""
    form = character.form
    return {name for name in form.powers if name in rules.powers and not _unmet(rules, form, rules.powers[name])}


def tools_on_sheet(rules: ProgressRules, character: Character) -> dict[str, str]:
    """The tools among a character's gear, each with the item that shows it."""
    found = {name: carried(character, (tool.label, *tool.keywords)) for name, tool in rules.tools.items()}
    return {name: item for name, item in found.items() if item}


def tools_of(rules: ProgressRules, character: Character) -> dict[str, str]:
    """Every tool that a character has, each with where it was found."""
    listed = {name: _("On the climber's form") for name in character.form.tools if name in rules.tools}
    return listed | tools_on_sheet(rules, character)
