"""Dice formulas, and the dice that an action was given."""

import re
from collections import defaultdict, deque
from collections.abc import Callable
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from piton_rules.limits import MAX_DICE, MAX_FACES, MAX_SHOWN_DICE
from piton_rules.model.outcome import CheckNeed, DiceSource, DieNeed, GameRoll, Roll, Term
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, labelled, with_note

_TERM = re.compile(r"([+-])(?:([0-9]{0,9})d([0-9]{1,9})|([0-9]{1,6}))")
_TIMES = re.compile(r"[*x\N{MULTIPLICATION SIGN}]([0-9]{1,4})$")


class Formula(NamedTuple):
    """Pools of (count, faces), plus a constant, all multiplied by `times`, or divided and rounded down."""

    pools: tuple[tuple[int, int], ...] = ()
    bonus: int = 0
    times: int = 1
    divisor: int = 1

    def __str__(self) -> str:
        text = "+".join([f"{count}d{faces}" for count, faces in self.pools])
        if self.bonus:
            text += f"{self.bonus:+}" if text else str(self.bonus)
        if self.divisor > 1:
            return f"({text})/{self.divisor}"
        return text if self.times == 1 else f"{text}*{self.times}"


@lru_cache(maxsize=256)
def parse_formula(text: str, field: str = N_("formula")) -> Formula:
    """Read a formula such as "2d6 + 1" or "1d6 x 10". Empty text is no dice."""
    unreadable = BadInputError(field, _('"{typed}" is not a dice formula such as 2d6, 1d8+2 or 1d6*10', typed=text))
    if re.search(r"[0-9]\s+[0-9]", text):
        raise unreadable
    rest = "".join(text.lower().split()).replace("w", "d")  # German dice are written 2W6.
    times = _TIMES.search(rest)
    if times:
        rest = rest[: times.start()]
    if rest and rest[0] not in "+-":
        rest = "+" + rest
    terms = _TERM.findall(rest)
    if _TERM.sub("", rest) or (times and len(terms) != 1) or any(sign == "-" and faces for sign, _, faces, _ in terms):
        raise unreadable
    pools = tuple((int(count or 1), int(faces)) for _, count, faces, _ in terms if faces)
    if sum(count for count, _ in pools) > MAX_DICE:
        raise BadInputError(field, _("a formula may have at most {most:,} dice", most=MAX_DICE))
    if any(not 1 <= faces <= MAX_FACES for _, faces in pools):
        raise BadInputError(field, _("a die has from 1 to {most:,} faces", most=MAX_FACES))
    bonus = sum(int(sign + number) for sign, _, _, number in terms if number)
    return Formula(tuple(pool for pool in pools if pool[0]), bonus, int(times[1]) if times else 1)


def working(roll: Roll) -> str:
    """A roll with each of its dice, as "1d20+1d6+2: 14 + 3 + 2"."""
    if roll.formula == str(roll.total):
        return roll.formula
    values = [value for term in roll.terms for value in term.values]
    formula, multiplied, times = roll.formula.partition("*")
    if not {"*", "/"} & set(roll.formula) and (rest := roll.total - sum(values)):
        values.append(rest)
    dice = " + ".join(map(str, values)).replace("+ -", "- ")
    by = f" \N{MULTIPLICATION SIGN} {times}" if multiplied else ""
    dice = f"({dice})" if multiplied and len(values) > 1 else dice
    return labelled(formula + by, dice + by if dice else str(roll.total))


class NeedDiceError(Exception):
    """The table or the game system must roll before the action can go on."""

    def __init__(self, need: DieNeed | CheckNeed) -> None:
        self.need = need


class Dice:
    """Hands out an action's dice: earlier rolls first, then the given values, then the seed's."""

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self._again: defaultdict[tuple[str, str, int], deque[int]] = defaultdict(deque)
        self._whole: defaultdict[tuple[str, str, str], deque[int]] = defaultdict(deque)
        self._game_rolls = [*[roll.check for roll in source.again if roll.check], *source.game_rolls]
        self.used = 0
        for roll in source.again:
            if not roll.terms:
                self._whole[roll.token, roll.label, roll.formula].append(roll.total)
            for term in roll.terms:
                self._again[roll.token, roll.label, term.faces].extend(term.values)

    @cached_property
    def _random(self) -> Callable[[], float]:
        """Seeding is slow, and many actions roll nothing."""
        return Random(self._source.seed).random

    @property
    def by_hand(self) -> bool:
        """Whether the table is asked for each die."""
        return self._source.ask

    @property
    def by_the_game(self) -> bool:
        """Whether the game system is asked for each check."""
        return self._source.ask_game

    def roll(self, formula: Formula, token: str = "", label: str = "", *, private: bool = False) -> Roll:
        """Roll a formula. Private dice, and more than can be shown, are never asked of the table."""
        shown = sum([count for count, _ in formula.pools]) <= MAX_SHOWN_DICE
        if not shown and (earlier := self._whole.get((token, label, str(formula)))):
            return Roll(token, label, str(formula), earlier.popleft())
        source, public = self._source, shown and not private
        given = public or not (source.ask or source.table)
        terms = []
        total = formula.bonus
        for count, faces in formula.pools:
            values = self._given(count, faces, token, label, fresh=given) if source.values or self._again else []
            if missing := count - len(values):
                if source.ask and public:
                    raise NeedDiceError(DieNeed(token, _(label), missing, faces))
                random = self._random
                values += [int(random() * faces) + 1 for _ in range(missing)]
            total += sum(values)
            terms.append(Term(faces, tuple(values)))
        return Roll(token, label, str(formula), total * formula.times // formula.divisor, tuple(terms) if shown else ())

    def game_roll(self, need: CheckNeed) -> GameRoll | None:
        """The game system's roll of a check, or None if Piton is to roll it."""
        for index, rolled in enumerate(self._game_rolls):
            if (rolled.token, rolled.name) == (need.token, need.name):
                return self._game_rolls.pop(index)
        if self._source.ask_game:
            raise NeedDiceError(need)
        return None

    def has_check_for(self, token: str) -> bool:
        """Whether a token's next check has been rolled already, as when an action is played again."""
        by_hand = any(left for (one, _label, faces), left in self._again.items() if (one, faces) == (token, 20))
        return by_hand or any(rolled.token == token for rolled in self._game_rolls)

    def pick(self, count: int, token: str, label: str) -> Roll:
        """A random place in a list, from 1. It is no die, so it takes none of the given values."""
        earlier = self._whole.get((token, label, formula := f"1d{count}"))
        place = earlier.popleft() if earlier else int(self._random() * count) + 1
        return Roll(token, label, formula, (place - 1) % count + 1)

    def _given(self, count: int, faces: int, token: str, label: str, *, fresh: bool) -> list[int]:
        earlier = self._again.get((token, label, faces), deque())
        values = [earlier.popleft() for _ in range(min(count, len(earlier)))]
        more = self._source.values[self.used : self.used + count - len(values)] if fresh else ()
        self.used += len(more)
        values += more
        for value in values:
            if not 1 <= value <= faces:
                problem = _("{value} is not a face of a d{faces}", value=value, faces=faces)
                raise BadInputError(N_("dice"), with_note(problem, _(label)))
        return values
