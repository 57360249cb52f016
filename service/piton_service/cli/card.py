"""Cards, odds and questions at a terminal. All text goes in as Text, so that names are never read as markup."""

from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.prompt import Prompt
from rich.table import Table
from rich.text import Text

from piton_rules.model.forms import Button, Chance, Field, Line, Tone, Value
from piton_rules.model.outcome import Outcome
from piton_rules.model.state import Question
from piton_rules.text.messages import _

WIDTH = 100
_STYLES: dict[Tone, str] = {"plain": "", "good": "green", "bad": "red", "note": "yellow"}
console = Console(highlight=False)


def _panel(title: str, body: RenderableType) -> None:
    console.print(Panel(body, title=Text(title, "bold"), title_align="left", expand=False, width=WIDTH))


def _texts(lines: Iterable[Line]) -> Iterable[Text]:
    for line in lines:
        yield Text.assemble(
            (line.who and _("{label}: {text}", label=line.who, text=""), "bold"), (line.text, _STYLES[line.tone])
        )
        if line.working:
            yield Text(f"  {line.working}", "dim")


def show_outcome(outcome: Outcome) -> None:
    """Print an outcome's cards as one."""
    texts = [text for card in outcome.cards for text in _texts(card.lines)]
    texts += [Text(meter.label) for card in outcome.cards for meter in card.meters]
    if texts:
        _panel(outcome.cards[0].title, Text("\n").join(texts))


def show_odds(title: str, odds: Iterable[Chance]) -> None:
    """Print each chance that has a label, rounded and exact."""
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", no_wrap=True)
    table.add_column(no_wrap=True)
    for chance in odds:
        if chance.label:
            exact = chance.exact if len(chance.exact) < 12 and chance.exact != chance.shown else ""
            table.add_row(Text(chance.shown, _STYLES[chance.tone]), Text(exact, "dim"), Text(chance.label))
    _panel(title, table)


def show_note(text: str) -> None:
    """Print something beside the card."""
    console.print(Text(text, "dim"))


def show_question(question: Question) -> None:
    """Print a question, with its answers numbered."""
    console.print(Text(question.text, "bold"))
    _show_numbered(button.label for button in question.buttons)


def _show_numbered(labels: Iterable[str]) -> None:
    for number, label in enumerate(labels, 1):
        console.print(Text(f"  {number}. {label}"))


def _pick(prompt: str, count: int, default: str) -> str:
    choices = [str(number) for number in range(1, count + 1)]
    return Prompt.ask(Text(prompt), console=console, choices=choices, default=default, show_default=bool(default))


def ask(question: Question) -> tuple[Button, dict[str, Value]] | None:
    """Get an answer, and values for the question's fields. An empty line leaves it unanswered."""
    show_question(question)
    picked = _pick(_("Answer, or Enter to stop"), len(question.buttons), "")
    if not picked:
        return None
    return question.buttons[int(picked) - 1], {field.name: _fill(field) for field in question.fields}


def _fill(field: Field) -> Value:
    if field.type == "select":
        _show_numbered(choice.label for choice in field.choices)
        return field.choices[int(_pick(field.label, len(field.choices), "1")) - 1].value
    if field.type == "check":
        return Prompt.ask(Text(field.label), choices=["y", "n"], default="y" if field.value else "n") == "y"
    prompt = Text(_("{label} ({hint})", label=field.label, hint=field.hint) if field.hint else field.label)
    return Prompt.ask(prompt, default=str(field.value), show_default=bool(field.value))
