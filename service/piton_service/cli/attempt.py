"""An in-six attempt from the command line, in a cave or on a climb."""

from dataclasses import replace

from piton_rules import solo
from piton_rules.in_six.roll import parse_modifiers
from piton_rules.model.forms import Action, Chance, Value
from piton_rules.model.pack import Kind
from piton_rules.text.names import known
from piton_service.cli import card
from piton_service.cli.rolling import Solo, exact_odds, print_json

_ROW = "row:"


def attempt(lone: Solo, kind: Kind, pace: str, mods: list[str], *, odds: bool, as_json: bool) -> None:
    """Roll, or give the odds. Only the named modifiers count, whatever the sheet suggests."""
    pace = known(pace, lone.pack.in_six.paces, "--pace")
    rules = lone.pack.table(kind).modifiers
    typed = ", ".join(mods)
    named = {modifier.id for modifier in parse_modifiers(lone.pack, kind, typed)}
    form: dict[str, Value] = {f"mod.{solo.TOKEN}.{name}": False for name in rules} | {f"custom.{solo.TOKEN}": typed}
    if odds:
        button = lone.button(Action("open", form=form), pace)
        if as_json:
            figures = exact_odds(button.odds)
            rows = {key.removeprefix(_ROW): figures.pop(key) for key in list(figures) if key.startswith(_ROW)}
            print_json(figures | {"rows": rows})
        else:
            card.show_odds(f"{button.label}: {button.hint}", [_labelled(lone, chance) for chance in button.odds])
    else:
        lone.roll(Action("go", option=pace, form=form), as_json)
    facts = {name: getattr(lone.character, rule.fact, "") for name, rule in rules.items() if name not in named}
    if any(facts.values()) and not as_json:
        unused = ", ".join(f"--mod {name} ({evidence})" for name, evidence in facts.items() if evidence)
        card.show_note(f"Not counted, though the sheet suggests it: {unused}")


def _labelled(lone: Solo, chance: Chance) -> Chance:
    """A terminal has room for the chances that a button leaves out."""
    name = chance.key.removeprefix(_ROW)
    if row := lone.pack.rows.get(name):
        return replace(chance, label=f"{name}: {row.text}")
    return replace(chance, label="success") if chance.key == "success" else chance
