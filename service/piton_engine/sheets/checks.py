"""The game's own skills and saves: what is read for them, how they are called, and their numbers on a sheet."""

import re

from piton_engine.sheets.clues import Clues, number
from piton_engine.sheets.model import Paths, RollCall, Sheet
from piton_engine.sheets.spec import Check, Clue, Spec
from piton_rules.limits import MAX_SCORE
from piton_rules.model.character import CheckName, Target
from piton_rules.model.forms import Value
from piton_rules.model.record import replace

_ONE_DIE = re.compile(r"1?d([1-9][0-9]{1,2}|[2-9])", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9]+ ?%?")
_HIGHEST_TARGET = 1000


def _with_key(paths: Paths, check: Check) -> Paths:
    return tuple(path.replace("$key", check.key) for path in paths)


def _plain_number(value: Value | None) -> float | None:
    """A formula such as "79 + @lvl" is not the number that it starts with."""
    return number(value) if not isinstance(value, str) or _NUMBER.fullmatch(value) else None


class Checks:
    """One profile's checks."""

    def __init__(self, spec: Spec) -> None:
        self._checks = spec.checks
        self._needs = {
            name: Clues([Clue(where=check.needs, label=name)], spec.words)
            for name, check in spec.checks.items()
            if check.needs
        }
        self.fields: dict[str, Paths] = {}
        self.calls: dict[CheckName, RollCall] = {}
        for name, check in spec.checks.items():
            self.fields[f"{name}_check"] = _with_key(check.bonus or check.target, check)
            self.fields |= {f"{name}_plus{n}": (path,) for n, path in enumerate(_with_key(check.plus, check))}
            if check.formula:
                self.fields[f"{name}_die"] = _with_key(check.formula, check)
            if check.roll:
                call = spec.rolls[check.roll]
                arguments = call.arguments.replace("$key", check.key)
                self.calls[name] = replace(call, method=_with_key(call.method, check), arguments=arguments)

    def read(self, sheet: Sheet) -> tuple[dict[CheckName, int], dict[CheckName, Target]]:
        """The bonuses and the targets. A number that makes no sense is left out."""
        bonuses: dict[CheckName, int] = {}
        targets: dict[CheckName, Target] = {}
        for name, check in self._checks.items():
            amount = _plain_number(sheet.values.get(f"{name}_check"))
            if amount is None or (name in self._needs and not self._needs[name].name(sheet)):
                continue
            if check.bonus:
                amount += sum([number(sheet.values.get(f"{name}_plus{n}")) or 0 for n in range(len(check.plus))])
                if abs(amount) <= MAX_SCORE:
                    bonuses[name] = int(amount)
            elif 1 <= amount <= _HIGHEST_TARGET and (faces := _faces(check, sheet.values.get(f"{name}_die"))):
                targets[name] = Target(check.label, int(amount), faces, check.under, bool(check.roll))
        return bonuses, targets


def _faces(check: Check, formula: object) -> int | None:
    if not check.formula:
        return check.faces
    die = _ONE_DIE.fullmatch(str(formula).replace(" ", ""))
    return int(die[1]) if die else None
