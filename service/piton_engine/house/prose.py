"""What a row's steps do, in words. The editor and the manual both show it."""

from collections.abc import Callable
from typing import assert_never

from piton_rules.core.rolls.dice import parse_formula
from piton_rules.model.pack import Pack, Step
from piton_rules.text.messages import M_, N_, _, as_sentence, listed, mid_sentence, ngettext, pgettext, stat_name

# Each of these is said of everybody, of one person, or of several.
_EACH = {
    "below": (M_("Everybody below: {steps}"), M_("One person below: {steps}"), N_("{amount} people below: {steps}")),
    "allies": (
        M_("Everybody among their allies, picked by the player: {steps}"),
        M_("One person among their allies, picked by the player: {steps}"),
        N_("{amount} people among their allies, picked by the player: {steps}"),
    ),
    "anyone": (
        M_("Everybody picked by the player: {steps}"),
        M_("One person picked by the player: {steps}"),
        N_("{amount} people picked by the player: {steps}"),
    ),
}
_MANY = 10
"""The count by which a dice formula chooses its plural form."""


def told(pack: Pack, steps: tuple[Step, ...]) -> str:
    """A row's steps as sentences."""
    return " ".join(as_sentence(_step(pack, step, _)) for step in steps)


def _step(pack: Pack, step: Step, translate: Callable[[str], str] = mid_sentence) -> str:
    amount = str(parse_formula(step.amount)).replace("*", " \N{MULTIPLICATION SIGN} ")
    state = _("\u201c{label}\u201d", label=_(pack.conditions[step.condition].label)) if step.condition else ""
    inner = [_step(pack, one) for one in step.steps]
    joined = pgettext("between the entries of a list", "; or ").join if step.do == "choose" else listed
    return translate(_message(step, amount)).format(
        amount=amount,
        damage=ngettext("{amount} damage", "{amount} damage", _count(amount), amount=amount),
        state=state,
        lasting=_lasting(state, amount, step.unit) if amount else state,
        steps=joined(inner) or _("nothing"),
        text=_(step.text),
        stat=stat_name(step.stat),
        notes=listed(map(_, step.notes)),
    )


def _count(amount: str) -> int:
    return int(amount) if amount.isdecimal() else _MANY


def _lasting(state: str, amount: str, unit: str) -> str:
    count, values = _count(amount), {"state": state, "amount": amount}
    return {
        "seconds": ngettext("{state} for {amount} second", "{state} for {amount} seconds", count, **values),
        "rounds": ngettext("{state} for {amount} round", "{state} for {amount} rounds", count, **values),
        "minutes": ngettext("{state} for {amount} minute", "{state} for {amount} minutes", count, **values),
    }[unit]


def _message(step: Step, amount: str) -> str:
    match step.do:
        case "say":
            return M_("The card adds \u201c{text}\u201d")
        case "apply":
            return N_("{lasting} (one of: {notes})") if step.notes else "{lasting}"
        case "toggle":
            return N_("{state} starts or ends")
        case "damage":
            return "{damage}"
        case "lose":
            return M_("A random item is lost, but nothing in hand" if step.stowed else "A random item is lost")
        case "fall":
            return M_("Falls")
        case "slide":
            return M_("Slides {amount} ft down" if amount else "Slides to the bottom")
        case "slow" if step.steps:
            return M_("One pace slower ({lasting}); at the slowest pace, instead: {steps}")
        case "slow":
            return M_("One pace slower ({lasting})")
        case "mark" if step.mark == "tighter":
            return M_("The way is a size tighter for the next")
        case "mark":
            return M_("The way is closed to others")
        case "alert" if step.morale:
            return M_("The GM learns who hears it, and NPCs check morale")
        case "alert":
            return M_("The GM learns who hears it")
        case "fail":
            return M_("A failure of their own")
        case "swap":
            return M_("Tries to pass whoever is ahead")
        case "die":
            return M_("Dies, if the GM confirms it")
        case "choose":
            return M_("A choice: {steps}")
        case "option":
            return "{steps}"
        case "save":
            return N_("{stat} save against {text}, or else: {steps}")
        case "each":
            return _EACH[step.who][{"": 0, "1": 1}.get(amount, 2)]
        case "stop":
            return M_("No further rows")
        case _:
            assert_never(step.do)
