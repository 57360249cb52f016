"""A character's facts in words."""

from piton_engine.sheets.overrides import FACTS, SIZES
from piton_rules.model.character import STATS, Character
from piton_rules.model.features import FEATHER
from piton_rules.model.forms import Line
from piton_rules.text.lengths import show_number
from piton_rules.text.messages import _, listed, ngettext, stat_name

_LISTED_GEAR = 12


def _with_evidence(text: str, fact: str | bool) -> str:
    return _("{label} ({hint})", label=text, hint=fact) if isinstance(fact, str) else text


def _facts(character: Character) -> dict[str, str | bool]:
    """Each fact that can be overridden: its evidence, or else whether it is true."""
    return {name: (fact := getattr(character, name)) and character.evidence.get(name, fact) for name in FACTS}


def in_words(character: Character) -> dict[str, str]:
    """Each value that can be overridden, by its name."""
    facts = _facts(character)
    return {
        **{stat: str(character.scores[stat]) for stat in STATS},
        **{stat: _("{score} (assumed)", score=character.scores[stat]) for stat in character.assumed},
        **{f"{stat}_bonus": f"{character.bonuses.get(stat, 0):+}" for stat in STATS},
        **{name: _with_evidence(_("yes"), fact) if fact else _("no") for name, fact in facts.items()},
        "skill": f"{character.skill:+}",
        "speed": _("not known") if character.speed is None else _("{number} ft", number=show_number(character.speed)),
        "free_hands": str(character.free_hands),
        "size": _(SIZES[character.size]),
    }


def summary(character: Character) -> tuple[Line, ...]:
    """What Piton sees, a line to a subject."""
    if not character.creature:
        return (Line(_("Not a creature, so it neither climbs nor falls."), _("Kind"), "note"),)
    words = in_words(character)
    facts = {FACTS[name]: fact for name, fact in _facts(character).items() if name != "creature"}
    notes = "; ".join(_with_evidence(_(label), fact) for label, fact in facts.items() if fact)
    features = listed(one.label for key, one in character.features.items() if key != FEATHER)
    gear = "; ".join(item.name for item in character.gear[:_LISTED_GEAR])
    if (more := len(character.gear) - _LISTED_GEAR) > 0:
        gear = ngettext("{gear} and {count} more", "{gear} and {count} more", more, gear=gear)
    scores = {stat: f"{stat_name(stat)} {score}" for stat, score in character.scores.items()}
    assumed = listed(scores.pop(stat) for stat in character.assumed)
    return (
        Line(listed(scores.values()) or _("none on the sheet"), _("Scores")),
        *([Line(assumed, _("Assumed"), "note")] if assumed else []),
        Line(_("STR {str_bonus}, DEX {dex_bonus}, climbing {skill}", **words), _("Bonuses")),
        Line(_("not found, so damage cannot be applied"), _("Hit points"), "bad")
        if character.hp is None
        else Line(str(character.hp), _("Hit points")),
        Line(words["speed"] if character.speed is None else _("{speed} a round", **words), _("Speed")),
        Line(words["size"], _("Size")),
        Line(notes or _("nothing that changes a climb or a fall"), _("Notes")),
        *([Line(features, _("Features"))] if features else []),
        Line(gear or _("nothing that could be lost"), _("Gear")),
    )
