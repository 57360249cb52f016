"""A character's facts in words."""

from piton_engine.sheets.overrides import FACTS, SIZES
from piton_rules.model.character import STATS, Character
from piton_rules.model.forms import Line
from piton_rules.text.lengths import show_number

_LISTED_GEAR = 12


def in_words(character: Character) -> dict[str, str]:
    """Each value that can be overridden, by its name."""
    facts = {name: getattr(character, name) for name in FACTS}
    return {
        **{stat: f"{character.scores[stat]}{' (assumed)' * (stat in character.assumed)}" for stat in STATS},
        **{f"{stat}_bonus": f"{character.bonuses.get(stat, 0):+}" for stat in STATS},
        **{name: "no" if not fact else "yes" if fact is True else f"yes ({fact})" for name, fact in facts.items()},
        "skill": f"{character.skill:+}",
        "speed": "not known" if character.speed is None else f"{show_number(character.speed)} ft",
        "size": SIZES[character.size],
    }


def summary(character: Character) -> tuple[Line, ...]:
    """What Piton sees, a line to a subject."""
    if not character.creature:
        return (Line("Not a creature, so it neither climbs nor falls.", "Kind", "note"),)
    words = in_words(character)
    true = [
        label + words[name].removeprefix("yes")
        for name, label in FACTS.items()
        if getattr(character, name) and name != "creature"
    ]
    gear = [item.name for item in character.gear]
    more = f" and {len(gear) - _LISTED_GEAR} more" if len(gear) > _LISTED_GEAR else ""
    scores = {stat: f"{stat.upper()} {score}" for stat, score in character.scores.items()}
    assumed = ", ".join(scores.pop(stat) for stat in character.assumed)
    return (
        Line(", ".join(scores.values()) or "none on the sheet", "Scores"),
        *([Line(assumed, "Assumed", "note")] if assumed else []),
        Line(f"STR {words['str_bonus']}, DEX {words['dex_bonus']}, climbing {words['skill']}", "Bonuses"),
        Line("not found, so damage cannot be applied", "Hit points", "bad")
        if character.hp is None
        else Line(str(character.hp), "Hit points"),
        Line(words["speed"] + " a round" * (character.speed is not None), "Speed"),
        Line(words["size"], "Size"),
        Line("; ".join(true) or "nothing that changes a climb or a fall", "Notes"),
        Line("; ".join(gear[:_LISTED_GEAR]) + more or "nothing that could be lost", "Gear"),
    )
