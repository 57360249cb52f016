"""The options that the rolling commands share, and how what is typed for them is read."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from piton_rules.limits import MAX_DICE, MAX_SCORE
from piton_rules.model.character import STATS, Character
from piton_rules.model.outcome import DiceSource
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known
from piton_service.cli.files import load_actor, load_pack

_LONG_NAMES = ("constitution", "strength", "dexterity", "intelligence", "wisdom", "charisma")
_STAT = re.compile(r"([a-z]+)\s*[=:]?\s*([-+]?[0-9]{1,18})(?=$|[\s,;])[\s,;]*")
Repeated = list[str] | None
Stats = Annotated[Repeated, Option(metavar="con=12,str=10", help=N_("Scores and hp. A score left out is 10."))]


@dataclass
class RollOptions:
    """What every rolling command takes."""

    actor: Annotated[Path | None, Option(metavar="FILE", help=N_("An actor exported from Foundry."))] = None
    system: Annotated[
        str | None, Option(metavar="ID", help=N_("The actor's game system, if its file does not show it."))
    ] = None
    pack: Annotated[str | None, Option(metavar="FILE", help=N_("A file of house rules, or a preset's name."))] = None
    seed: Annotated[int | None, Option(metavar="N", min=0, help=N_("The same seed gives the same dice."))] = None
    dice: Annotated[
        Repeated, Option(metavar="4,12", help=N_("Dice that you rolled, in order. The rest are random."))
    ] = None
    odds: Annotated[bool, Option("--odds", help=N_("Give the exact odds, and roll nothing."))] = False
    as_json: Annotated[bool, Option("--json", help=N_("Print one JSON object, and ask nothing."))] = False

    def character(self, stats: Repeated = None) -> tuple[str, Character]:
        """The name and facts of whoever rolls: the actor, if there is one, with any typed scores over its own."""
        name, character = "", Character()
        if self.actor:
            export = load_actor(self.actor, self.system, load_pack(self.pack))
            name, character = export.name, export.character()
        elif self.system:
            raise BadInputError("--system", _("it names the game system of an --actor, and there is none"))
        typed = _read_stats(" ".join(stats or ()))
        return name, replace(
            character,
            scores={stat: typed.get(stat, score) for stat, score in character.scores.items()},
            assumed=tuple(stat for stat in character.assumed if stat not in typed),
            hp=typed.get("hp", character.hp),
        )

    def dice_source(self) -> DiceSource:
        """The typed values, then the seed's."""
        values = " ".join(self.dice or ()).replace(",", " ").replace(";", " ").split()
        if len(values) > MAX_DICE:
            problem = _("{number:,} values is past the limit of {limit:,}", number=len(values), limit=MAX_DICE)
            raise BadInputError("--dice", problem)
        for value in values:
            if not re.fullmatch(r"[0-9]{1,4}", value) or not int(value):
                raise BadInputError("--dice", _('"{text}" is not the face of a die', text=value[:40]))
        return DiceSource(secrets.randbits(53) if self.seed is None else self.seed, tuple(map(int, values)))


def with_roll_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of `RollOptions` in place of a command's first parameter, which then receives them."""
    shared = signature(RollOptions).parameters
    _options, *own = signature(command).parameters.values()

    @wraps(command)
    def run(**given: Any) -> None:
        command(RollOptions(**{name: given.pop(name) for name in shared}), **given)

    run.__signature__ = signature(command).replace(parameters=[*own, *shared.values()])  # type: ignore[attr-defined]
    return run


def _read_stats(text: str) -> dict[str, int]:
    rest, found = text.lower().replace("\N{MINUS SIGN}", "-").strip(), dict[str, int]()
    while rest:
        entry = _STAT.match(rest)
        if not entry:
            problem = _('"{text}" is not a name and a whole number, such as con=12', text=rest[:40])
            raise BadInputError("--stats", problem)
        name = entry[1][:3] if entry[1] in _LONG_NAMES else known(entry[1], (*STATS, "hp"), "--stats")
        if name in found:
            raise BadInputError("--stats", _("{name} is given twice", name=name))
        if name != "hp" and entry[2][0] in "+-":
            problem = _("{text} looks like a bonus; give the score itself, such as str=14", text=f"{name}={entry[2]}")
            raise BadInputError("--stats", problem)
        if abs(int(entry[2])) > MAX_SCORE:
            problem = _("{value} is past the limit of ±{limit:,}", value=f"{name}={entry[2]}", limit=MAX_SCORE)
            raise BadInputError("--stats", problem)
        found[name], rest = int(entry[2]), rest[entry.end() :]
    return found
