"""Plays one character's action through the same two calls as the socket, and prints what came of it."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from random import Random
from typing import Any

from piton_rules import play, solo
from piton_rules.model.character import Character
from piton_rules.model.forms import Action, Button, Chance, Offer
from piton_rules.model.outcome import DiceSource, Outcome
from piton_rules.model.pack import Pack
from piton_rules.model.situation import Situation
from piton_rules.text.errors import BadInputError, RefusedError
from piton_service.cli import card


def _first_result(outcome: Outcome) -> dict[str, Any]:
    return outcome.results[0].values


@dataclass
class Solo:
    """A lone character, for whom the person at the terminal is both player and GM."""

    pack: Pack
    situation: Situation
    character: Character
    dice: DiceSource
    others: dict[str, Character] = field(default_factory=dict)
    """The sheets of any other tokens."""

    @property
    def _sheets(self) -> dict[str, Character]:
        return {solo.TOKEN: self.character, **self.others}

    def offer(self, action: Action) -> Offer:
        return play.offer(self.pack, self.situation, self._sheets, self._as_gm(action))

    def button(self, action: Action, option: str = "") -> Button:
        """The main button, of those offered, that has an option. A form with none has said why."""
        offer = self.offer(action)
        for button in offer.buttons:
            if button.main and button.option in (option, ""):
                return button
        raise RefusedError(" ".join(line.text for line in offer.lines if line.tone == "bad"))

    def act(self, action: Action) -> Outcome:
        """Play an action, and move on to the situation and the dice that it leaves."""
        outcome = play.act(self.pack, self.situation, self._sheets, self._as_gm(action), self.dice)
        self.situation = solo.after(self.situation, outcome)
        self.dice = DiceSource(Random(f"after {self.dice.seed}").getrandbits(53), self.dice.values[outcome.dice_used :])
        return outcome

    def roll(self, action: Action, as_json: bool, figures: Callable[[Outcome], dict[str, Any]] = _first_result) -> None:
        """Play an action, and print its figures as JSON, or else its card and then any questions."""
        outcome = self.act(action)
        lines = [line for one in outcome.cards for line in one.lines]
        if not outcome.results:
            raise RefusedError(" ".join([line.text for line in lines] or outcome.reasons))
        if as_json:
            print_json({
                "damage": sum(damage.amount for damage in outcome.damage),
                **figures(outcome),
                "rolls": [asdict(roll) for one in outcome.cards for roll in one.rolls],
                "lines": [line.text for line in lines],
                "questions": [question.text for question in self.situation.state.questions.values()],
            })  # fmt: skip
            return
        card.show_outcome(outcome)
        if sys.stdin.isatty():
            with suppress(EOFError):
                self._ask_questions()
        else:
            for question in self.situation.state.questions.values():
                card.show_question(question)

    def _ask_questions(self) -> None:
        while questions := self.situation.state.questions:
            key, question = next(iter(questions.items()))
            answer = card.ask(question)
            if not answer:
                return
            button, form = answer
            try:
                card.show_outcome(self.act(Action(button.kind, option=button.option, question=key, form=form)))
            except BadInputError as error:
                card.show_note(str(error))

    def _as_gm(self, action: Action) -> Action:
        return replace(action, id=f"action{self.situation.state.revision}", tokens=(solo.TOKEN,), gm=True)


def print_json(figures: dict[str, Any]) -> None:
    """Print a command's one object."""
    print(json.dumps(figures))


def exact_odds(odds: Iterable[Chance]) -> dict[str, Any]:
    """Odds by their keys: a fraction as text such as "13/20", and anything else as a number."""
    return {chance.key: chance.exact if "/" in chance.exact else json.loads(chance.exact) for chance in odds}
