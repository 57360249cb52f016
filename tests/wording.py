"""What must never be on a player's screen, for the tests of cards and dialogs."""

import re

from piton_engine.packs import core_pack

PACK = core_pack()
IDS = [*PACK.conditions, *PACK.climb.modifiers, *PACK.cave.modifiers, *PACK.progress.powers, *PACK.progress.traits]
# These are English as well as ids.
HYPHENATED = sorted({name for name in IDS if "-" in name} - {"one-handed", "wall-run"})
NEVER = {
    "an id or a field path": r"\b[a-z_]{2,}\.[a-z_]+\b|\b[a-z]+_[a-z]+\b|\b[a-z]+:[a-z0-9]+\b",
    "the id of an entry in the pack": rf"\b(?:{'|'.join(HYPHENATED)})\b",
    "a plural of one": r"(?<![\d.,+-])1 (?:round|check|minute|second|helper|piton|rope|line|point)s\b",
    "a chance beyond the die": r"(?:-\d+|\b0|\b[7-9]|\d\d) in 6|-\d+%|Chances in 6:.* (?:-\d|0\b)",
    "a formula as a program writes it": r"\dd\d+\*\d",
    "a value as a program writes it": r"[{}]|\*\*|\b(?:None\.|True|False|null|undefined|NaN|inf)\b|PITON\.",
}
WORKING = re.compile(r"d\d+[^:.]{0,12}: \d")
"""Dice as they fell, such as "2d6: 3 + 4". They belong in a fold."""


def faults(text, *, folded=False):
    """What is wrong with some text, each with the words round it."""
    patterns = NEVER if folded else {**NEVER, "raw working": WORKING}
    return [
        f"{what}: {text[max(0, found.start() - 40) : found.end() + 40]!r}"
        for what, pattern in patterns.items()
        if (found := re.search(pattern, text))
    ]
