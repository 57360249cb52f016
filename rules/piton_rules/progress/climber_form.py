"""Filling in a climber's form: in its own window, or from names typed on a command line."""

from piton_rules.core.action.form import Form
from piton_rules.model.character import Character
from piton_rules.model.forms import Button, Group, Line
from piton_rules.model.progress import MAX_MOMENTUM, ClimberForm, Power, ProgressRules
from piton_rules.model.record import replace
from piton_rules.progress.climber import linked_skill, refusals, tier_of, tool_label, tools_on_sheet
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _, listed, pgettext
from piton_rules.text.names import known, slug, split_list


def _outside(rules: ProgressRules) -> dict[str, str]:
    """The powers of other skills that some climbing power needs."""
    return {slug(power.outside): power.outside for power in rules.powers.values() if power.outside}


def _about(rules: ProgressRules, power: Power) -> str:
    needed = rules.powers.get(power.needs)
    needs = needed.label if needed else power.outside
    notes = [
        needs and _("Needs {power}.", power=_(needs)),
        power.linked and _("Linked: {skill}.", skill=_(power.linked)),
    ]
    return " ".join([_(power.text), *filter(None, notes)])


def _powers(rules: ProgressRules, form: Form, before: ClimberForm, tier: int) -> ClimberForm:
    powers, outside = [], []
    for level in sorted({power.tier for power in rules.powers.values()}):
        group, on_tier = f"tier{level}", {name: power for name, power in rules.powers.items() if power.tier == level}
        ticked = [
            name
            for name, power in on_tier.items()
            if form.check(f"power.{name}", _(power.label), name in before.powers, _about(rules, power), group)
        ]
        summary = listed([_(on_tier[name].label) for name in ticked])
        form.groups.append(Group(group, _("Tier {tier} powers", tier=level), summary, open=level == max(tier, 1)))
        powers += ticked
    for name, label in _outside(rules).items():
        if form.check(f"outside.{name}", _(label), name in before.outside, _("A power of another skill"), "linked"):
            outside.append(name)
    return ClimberForm(tier=tier, powers=tuple(powers), outside=tuple(outside))


def _tools(rules: ProgressRules, form: Form, character: Character) -> tuple[str, ...]:
    found = tools_on_sheet(rules, character)
    tools = []
    for name, tool in rules.tools.items():
        hint = _("On the sheet already: {item}", item=found[name]) if name in found else ""
        if form.check(f"tool.{name}", tool_label(tool), name in character.form.tools, hint, "tools"):
            tools.append(name)
    summary = listed([_(tool.label) for name, tool in rules.tools.items() if name in tools or name in found])
    form.groups.append(Group("tools", _("Tools"), summary, open=False))
    return tuple(tools)


def fill_in(rules: ProgressRules, form: Form, character: Character) -> ClimberForm | None:
    """Draw the form, and return what saving it would store. Nothing can be stored while a value is refused."""
    before, number = character.form, form.whole_number
    hint = _("Leave empty for the sheet's {skill:+}", skill=character.skill)
    if character.skill_fixed:
        hint = _("The GM has set {skill:+}, which counts instead", skill=character.skill)
    skill = number("skill", _("Climbing skill"), before.skill, hint)
    tiers = {str(tier): str(tier) for tier in range(rules.top_tier + 1)}
    tier = int(form.select("tier", _("Tier"), tiers, str(tier_of(rules, before))))
    momentum = number("momentum", _("Momentum"), before.momentum, most=MAX_MOMENTUM) or 0
    filled = replace(_powers(rules, form, before, tier), skill=skill, tools=_tools(rules, form, character))
    skills = dict.fromkeys([rules.catch_skill, *[power.linked for power in rules.powers.values() if power.linked]])
    linked = {
        slug(name): number(f"linked.{slug(name)}", _(name), linked_skill(character, name), "", "linked")
        for name in skills
    }
    summary = listed([f"{_(name)} {value:+}" for name in skills if (value := linked[slug(name)]) is not None])
    form.groups.append(Group("linked", _("Linked skills"), summary, open=False))
    problems = refusals(rules, filled)
    form.lines += [Line(problem, tone="bad") for problem in problems]
    if problems or form.unreadable:
        return None
    form.buttons.append(Button(pgettext("to keep what was entered", "Save"), "save", default=True))
    return replace(filled, linked=linked, momentum=momentum)


def typed_over(
    rules: ProgressRules, before: ClimberForm, skill: int | None, tier: int | None, powers: str, tools: str
) -> ClimberForm:
    """A form with typed values and lists laid over it. An unmet tier or prerequisite is refused."""
    if tier is not None and tier > rules.top_tier:
        raise BadInputError("tier", _("{tier} is past the highest tier, {most}", tier=tier, most=rules.top_tier))
    named = [known(name, [*rules.powers, *_outside(rules)], "power") for name in split_list(powers)]
    filled = replace(
        before,
        skill=before.skill if skill is None else skill,
        tier=before.tier if tier is None else tier,
        powers=(*before.powers, *[name for name in named if name in rules.powers]),
        outside=(*before.outside, *[name for name in named if name not in rules.powers]),
        tools=(*before.tools, *[known(name, rules.tools, "tool") for name in split_list(tools)]),
    )
    if refused := refusals(rules, filled):
        raise BadInputError("power", " ".join(dict.fromkeys(refused)))
    return filled
