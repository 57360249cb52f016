"""What a character brings to a climb: skill, powers and tools."""

import re
from functools import lru_cache

from piton_rules.limits import MAX_SCORE
from piton_rules.model.character import Character
from piton_rules.model.progress import ClimberForm, Power, ProgressRules
from piton_rules.text.names import slug


def skill_of(character: Character) -> int:
    return character.skill if character.form.skill is None else character.form.skill


def linked_skill(character: Character, name: str) -> int | None:
    """A value past the limit can only have been written straight into the flag, and is taken as not given."""
    skill = character.form.linked.get(slug(name))
    return skill if skill is not None and abs(skill) <= MAX_SCORE else None


def tier_of(rules: ProgressRules, form: ClimberForm) -> int:
    return min(form.tier, rules.top_tier)


def _unmet(rules: ProgressRules, form: ClimberForm, power: Power) -> str:
    if power.tier > tier_of(rules, form):
        return f"{power.label} needs tier {power.tier}, and this climber is tier {tier_of(rules, form)}."
    needed = rules.powers.get(power.needs)
    if needed and (power.needs not in form.powers or needed.tier > tier_of(rules, form)):
        return f"{power.label} needs {needed.label}."
    if power.outside and slug(power.outside) not in form.outside:
        return f"{power.label} needs {power.outside}."
    return ""


def refusals(rules: ProgressRules, form: ClimberForm) -> list[str]:
    """Why each power that a form claims and may not have is refused."""
    return [why for name in form.powers if name in rules.powers and (why := _unmet(rules, form, rules.powers[name]))]


def powers_of(rules: ProgressRules, character: Character) -> set[str]:
    """The powers that count. A player can write the form's flag directly, so it is judged at each use."""
    form = character.form
    return {name for name in form.powers if name in rules.powers and not _unmet(rules, form, rules.powers[name])}


@lru_cache(maxsize=64)
def _pattern(keywords: tuple[str, ...]) -> re.Pattern[str]:
    """Matches any of the keywords as whole words, in any case and spacing, plural or with an apostrophe."""
    phrases = [
        r"[\s_-]+".join(["['\u2019]?".join(map(re.escape, word)) for word in slug(keyword).split("-")])
        for keyword in keywords
        if slug(keyword).strip("-")
    ]
    return re.compile(rf"\b(?:{'|'.join(phrases) or '(?!)'})s?\b", re.IGNORECASE)


def carried(character: Character, keywords: tuple[str, ...]) -> str:
    """The name of the first item that has one of the keywords in it."""
    search = _pattern(keywords).search
    return next((item.name for item in character.gear if search(item.name)), "")


def tools_on_sheet(rules: ProgressRules, character: Character) -> dict[str, str]:
    """The tools among a character's gear, each with the item that shows it."""
    found = {name: carried(character, (tool.label, *tool.keywords)) for name, tool in rules.tools.items()}
    return {name: item for name, item in found.items() if item}


def tools_of(rules: ProgressRules, character: Character) -> dict[str, str]:
    """Every tool that a character has, each with where it was found."""
    listed = {name: "On the climber's form" for name in character.form.tools if name in rules.tools}
    return listed | tools_on_sheet(rules, character)
