"""What a row's steps do, in words. The editor and the manual both show it."""

from typing import assert_never

from piton_rules.core.dice import parse_formula
from piton_rules.model.pack import Pack, Step

_WHO = {"below": "below", "allies": "among their allies, picked by the player", "anyone": "picked by the player"}


def told(pack: Pack, steps: tuple[Step, ...]) -> str:
    """A row's steps as sentences."""
    return " ".join(f"{words[0].upper()}{words[1:]}." for step in steps if (words := _step(pack, step).rstrip(".")))


def _clause(pack: Pack, steps: tuple[Step, ...]) -> str:
    return ", ".join(_step(pack, step) for step in steps) or "nothing"


def _step(pack: Pack, step: Step) -> str:
    amount = str(parse_formula(step.amount)).replace("*", " \N{MULTIPLICATION SIGN} ")
    state = f"\u201c{pack.conditions[step.condition].label}\u201d" if step.condition else ""
    lasting = f"{state} for {amount} {step.unit}" if amount else state
    match step.do:
        case "say":
            return f"the card adds \u201c{step.text}\u201d"
        case "apply":
            return lasting + (f" (one of: {', '.join(step.notes)})" if step.notes else "")
        case "toggle":
            return f"{state} starts or ends"
        case "damage":
            return f"{amount} damage"
        case "lose":
            return "a random item is lost" + (", but nothing in hand" if step.stowed else "")
        case "fall":
            return "falls"
        case "slide":
            return f"slides {amount} ft down" if amount else "slides to the bottom"
        case "slow":
            instead = f"; at the slowest pace, instead: {_clause(pack, step.steps)}" if step.steps else ""
            return f"one pace slower ({lasting}){instead}"
        case "mark":
            return "the way is " + ("a size tighter for the next" if step.mark == "tighter" else "closed to others")
        case "alert":
            return "the GM learns who hears it" + (", and NPCs check morale" if step.morale else "")
        case "fail":
            return "a failure of their own"
        case "swap":
            return "tries to pass whoever is ahead"
        case "die":
            return "dies, if the GM confirms it"
        case "choose":
            return "a choice: " + "; or ".join(_step(pack, option) for option in step.steps)
        case "option":
            return _clause(pack, step.steps)
        case "save":
            return f"{step.stat.upper()} save against {step.text}, or else: {_clause(pack, step.steps)}"
        case "each":
            people = {"": "everybody", "1": "one person"}.get(amount, f"{amount} people")
            return f"{people} {_WHO[step.who]}: {_clause(pack, step.steps)}"
        case "stop":
            return "no further rows"
        case _:
            assert_never(step.do)
