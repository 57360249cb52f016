"""The planner's form for one member of the party. What is typed counts as it would on a sheet."""

from dataclasses import replace

from piton_engine.planner.example import new_member
from piton_engine.planner.inputs import Inputs
from piton_engine.planner.plan import PlanMember
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.abilities import recorded
from piton_engine.sheets.overrides import AMOUNTS, SIZES, Amount
from piton_rules.core.action.checks import bonus_for
from piton_rules.limits import MAX_COORDINATE
from piton_rules.model.character import STATS, Character, CheckName, Stat
from piton_rules.model.progress import ProgressRules
from piton_rules.progress.climber import skill_of, tools_of, tools_on_sheet
from piton_rules.text.lengths import feet_in, with_unit
from piton_rules.text.messages import N_, _, stat_name

POWERS = ("rappel-line", "underpass", "free-climbing", "seafarers-grip", "spelunking")
"""The powers that change the odds without being chosen during the climb."""
SHEET_ORDER: tuple[Stat, ...] = ("str", "dex", "con", "int", "wis", "cha")
NAMED_FACTS = {
    "backpack": N_("Backpack"),
    "heavy_armor": N_("Heavy armour"),
    "holding": N_("Something in hand"),
    "trained": N_("Trained"),
}
SKILLS: dict[CheckName, tuple[str, Stat]] = {
    "athletics": (N_("Athletics"), "str"),
    "acrobatics": (N_("Acrobatics"), "dex"),
}
PLAIN_FACTS = {
    "climb": N_("Climb speed"),
    "ceilings": N_("Walks on ceilings"),
    "fly": N_("Fly speed"),
    "darkvision": N_("Sees in the dark"),
    "feather_fall": N_("Feather fall"),
    "handless": N_("Beast with no hands"),
}


def _abilities(session: Session, inputs: Inputs, old: Character) -> Character:
    """A new score brings the game system's bonus, and a skill that was only the STR bonus follows it."""
    inputs.row()
    for stat in SHEET_ORDER:
        inputs.number(stat, AMOUNTS[stat], old.scores.get(stat))
    scores = {stat: inputs.changes[stat] for stat in STATS if stat in inputs.changes}
    bonuses = old.bonuses | recorded(session.profile.spec, {str(stat): scores[stat] for stat in scores})[1]
    counted = {rule.stat for table in (session.pack.cave, session.pack.climb) for rule in table.modifiers.values()}
    inputs.row()
    for stat in [stat for stat in SHEET_ORDER if stat in counted]:
        inputs.number(f"{stat}_bonus", Amount(_("{stat} bonus", stat=stat_name(stat))), bonuses.get(stat, 0))
    bonuses |= {stat: inputs.changes[f"{stat}_bonus"] for stat in STATS if f"{stat}_bonus" in inputs.changes}
    skill = bonuses.get("str", 0) if old.skill == old.bonuses.get("str", 0) else old.skill
    return replace(old, scores=old.scores | scores, bonuses=bonuses, skill=skill)


def _skills(inputs: Inputs, old: Character, new: Character) -> Character:
    """A skill moves with the bonus of its score, unless it is typed as well."""
    inputs.row(_("For the game's own rules"))
    checks = dict(old.checks)
    for name, (label, stat) in SKILLS.items():
        if name in checks:
            checks[name] += new.bonuses.get(stat, 0) - old.bonuses.get(stat, 0)
        inputs.number(name, Amount(label), bonus_for(replace(new, checks=checks), name))
        if name in inputs.changes:
            checks[name] = inputs.changes[name]
    return replace(new, checks=checks)


def _ticked(inputs: Inputs, kind: str, labels: dict[str, str], old: tuple[str, ...]) -> tuple[str, ...]:
    for name, label in labels.items():
        inputs.check(f"{kind}.{name}", label, name in old)
    return tuple(name for name in dict.fromkeys([*old, *labels]) if inputs.changes.get(f"{kind}.{name}", name in old))


def _progress(rules: ProgressRules, inputs: Inputs, old: Character) -> Character:
    """A tool that was found among an actor's gear is ticked, and unticking it leaves that gear behind."""
    inputs.row(_("For progress climbs"))
    inputs.number("skill", AMOUNTS["skill"], skill_of(old))
    inputs.number("tier", Amount(N_("Tier"), 0, 20), old.form.tier)
    inputs.row()
    labels = {name: _("{tool} d{die}", tool=_(tool.label), die=tool.die) for name, tool in rules.tools.items()}
    tools = _ticked(inputs, "tool", labels, had := tuple(tools_of(rules, old)))
    labels = {
        name: _("{power}, tier {tier}", power=_(power.label), tier=power.tier)
        for name, power in rules.powers.items()
        if name in POWERS
    }
    powers = _ticked(inputs, "power", labels, old.form.powers)
    typed = {name: inputs.changes[name] for name in ("skill", "tier") if name in inputs.changes}
    form = replace(old.form, powers=powers, tools=old.form.tools if tools == had else tools, **typed)
    gear = [item for item in old.gear if set(tools_on_sheet(rules, replace(old, gear=(item,)))) <= set(tools)]
    return replace(old, form=form, gear=tuple(gear))


def read_member(session: Session, inputs: Inputs, member: PlanMember) -> PlanMember:
    """Draw a member's fields, and return them with what was entered there."""
    old, changes = member.character, inputs.changes
    inputs.row()
    inputs.text("name", _("Name"), member.name, "")
    inputs.number("hp", Amount(N_("Hit points"), 0, int(MAX_COORDINATE)), old.hp, _("unknown"))
    new = _abilities(session, inputs, old)
    inputs.row()
    speed = AMOUNTS["speed"]._replace(label=N_("Speed, {unit} a round"))
    if_empty = old.speed and new_member(session.profile, ()).character.speed
    usual = (if_empty or session.pack.in_six.normal_speed) / feet_in(inputs.unit)
    inputs.number("speed", speed, old.speed, f"{usual:g}")
    changes["speed"] = changes.get("speed", old.speed) or if_empty
    inputs.select("size", _("Size"), str(old.size), {str(size): _(label) for size, label in SIZES.items()})
    inputs.row()
    for name, label in (NAMED_FACTS | PLAIN_FACTS).items():
        inputs.check(name, _(label), bool(getattr(old, name)))
    facts = {name: changes[name] for name in ("hp", "speed", *PLAIN_FACTS) if name in changes}
    for name in changes.keys() & NAMED_FACTS:
        facts[name] = (getattr(old, name) or _(NAMED_FACTS[name])) if changes[name] else ""
    new = replace(new, size=int(changes.get("size", old.size)), **facts)
    new = _progress(session.pack.progress, inputs, _skills(inputs, old, new))
    accepted = changes.keys() - inputs.form.problems.keys() - {"name"}
    typed = {name: value for name, value in inputs.form.values.items() if name in accepted}
    if "speed" in typed and inputs.unit != "ft":  # It is read again on maps with other units.
        typed["speed"] = with_unit(str(typed["speed"]), inputs.unit)
    typed = member.typed | typed if member.actor else {}
    return replace(member, name=changes.get("name", member.name), character=new, typed=typed)
