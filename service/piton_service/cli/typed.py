"""Reads the characters and dice that are typed on the command line."""

import re
import secrets
from dataclasses import replace
from pathlib import Path

from piton_rules.limits import MAX_DICE, MAX_SCORE
from piton_rules.model.character import STATS, Character
from piton_rules.model.outcome import DiceSource
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import parse_feet
from piton_rules.text.names import known

_LONG_NAMES = ("constitution", "strength", "dexterity", "intelligence", "wisdom", "charisma")
_STAT = re.compile(r"([a-z]+)\s*[=:]?\s*([-+]?[0-9]{1,18})(?=$|[\s,;])[\s,;]*")


def _stats(text: str) -> dict[str, int]:
    rest, found = text.lower().replace("\N{MINUS SIGN}", "-").strip(), dict[str, int]()
    while rest:
        entry = _STAT.match(rest)
        if not entry:
            raise BadInputError("--stats", f'"{rest[:40]}" is not a name and a whole number, such as con=12')
        name = entry[1][:3] if entry[1] in _LONG_NAMES else known(entry[1], (*STATS, "hp"), "--stats")
        if name in found:
            raise BadInputError("--stats", f"{name} is given twice")
        if abs(int(entry[2])) > MAX_SCORE:
            raise BadInputError("--stats", f"{name}={entry[2]} is past the limit of ±{MAX_SCORE:,}")
        found[name], rest = int(entry[2]), rest[entry.end() :]
    return found


def read_character(stats: list[str] | None, actor: Path | None, system: str | None) -> tuple[str, Character]:
    """The name and facts of whoever rolls: the actor, if there is one, with any typed scores over its own."""
    name, character = "", Character()
    if actor:
        from piton_service.cli.files import load_actor

        export = load_actor(actor, system)
        name, character = export.name, export.character()
    elif system:
        raise BadInputError("--system", "it names the game system of an --actor, and there is none")
    typed = _stats(" ".join(stats or ()))
    return name, replace(
        character,
        scores={stat: typed.get(stat, score) for stat, score in character.scores.items()},
        assumed=tuple(stat for stat in character.assumed if stat not in typed),
        hp=typed.get("hp", character.hp),
    )


def read_dice(seed: int | None, typed: list[str] | None) -> DiceSource:
    """The typed values, then the seed's."""
    values = " ".join(typed or ()).replace(",", " ").replace(";", " ").split()
    if len(values) > MAX_DICE:
        raise BadInputError("--dice", f"{len(values):,} values is past the limit of {MAX_DICE:,}")
    for value in values:
        if not re.fullmatch(r"[0-9]{1,4}", value) or not int(value):
            raise BadInputError("--dice", f'"{value[:40]}" is not the face of a die')
    return DiceSource(secrets.randbits(53) if seed is None else seed, tuple(map(int, values)))


def read_height(text: str, option: str) -> float:
    """How far a climb is, in feet."""
    feet = parse_feet(text, option)
    if not feet:
        raise BadInputError(option, "must be more than 0")
    return feet
