"""The grammar of a row's steps. It has no jumps, calls or loops, so every row ends."""

from collections.abc import Iterator
from typing import NamedTuple

from piton_engine.house.mistakes import MAX_ROW_DICE, MAX_ROW_NESTING, MAX_ROW_STEPS, errors_at, one_of, require
from piton_engine.house.overlay import Data, KeyPath
from piton_rules.core.rolls.dice import parse_formula
from piton_rules.limits import MAX_FEET
from piton_rules.model.pack import Pack, StepKind
from piton_rules.text.messages import _, listed


class Grammar(NamedTuple):
    """What a verb does, the keys that it needs, and those that it may have."""

    meaning: str
    needs: tuple[str, ...] = ()
    allows: tuple[str, ...] = ()


VERBS: dict[StepKind, Grammar] = {
    "say": Grammar("a line on the card", ("text",)),
    "apply": Grammar(
        "a condition starts, for a time if there is an amount; one of the notes is rolled",
        ("condition",),
        ("amount", "unit", "notes"),
    ),
    "toggle": Grammar("a condition starts, or ends if it was there", ("condition",)),
    "damage": Grammar("hit points are lost", ("amount",)),
    "lose": Grammar("a random item is lost; if stowed, none in hand", (), ("stowed",)),
    "fall": Grammar("the climber falls"),
    "slide": Grammar("a slide of so many feet, or to the bottom", (), ("amount",)),
    "slow": Grammar(
        "a slowing condition starts; at the slowest pace, the steps run instead",
        ("condition",),
        ("amount", "unit", "steps"),
    ),
    "mark": Grammar("the route is left `tighter` or `blocked`", ("mark",)),
    "alert": Grammar("the GM is told which NPCs hear it", ("text",), ("morale",)),
    "fail": Grammar("inside `each`: that person resolves a failure"),
    "swap": Grammar("the character tries to pass the one ahead"),
    "die": Grammar("the GM is asked to confirm a death"),
    "choose": Grammar("the player picks one of the options in its steps", ("steps",)),
    "option": Grammar("inside `choose`: a button, and what it does", ("text",), ("steps",)),
    "save": Grammar("the steps run if a d20 under the stat fails", ("stat", "text", "steps")),
    "each": Grammar("the steps run for other people", ("who", "steps"), ("amount",)),
    "stop": Grammar("no later step or row runs"),
}


def check_steps(pack: Pack, steps: list[Data], place: KeyPath) -> None:
    """Refuse a row's steps unless the interpreter can run them. They come as data, which shows the keys given."""
    dice = 0
    for count, (step, where, inside) in enumerate(_walk(steps, place, ()), 1):
        require(count <= MAX_ROW_STEPS, place, _("a row may have at most {limit} steps", limit=MAX_ROW_STEPS))
        _check_keys(step, where)
        _check_position(step["do"], inside, where)
        if "condition" in step:
            one_of(step["condition"], pack.conditions, (*where, "condition"))
        if step["do"] == "slow":
            require(pack.conditions[step["condition"]].slows, (*where, "condition"), _("must be one with slows = true"))
        dice += _dice_in(step.get("amount", ""), (*where, "amount"))
        require(dice <= MAX_ROW_DICE, (*where, "amount"), _("a row may roll at most {limit} dice", limit=MAX_ROW_DICE))


def _walk(
    steps: list[Data], place: KeyPath, inside: tuple[StepKind, ...]
) -> Iterator[tuple[Data, KeyPath, tuple[StepKind, ...]]]:
    for index, step in enumerate(steps):
        yield step, (*place, index), inside
        yield from _walk(step.get("steps", []), (*place, index, "steps"), (*inside, step["do"]))


def _check_keys(step: Data, place: KeyPath) -> None:
    verb = step["do"]
    _meaning, needs, allows = VERBS[verb]
    takes = listed(needs + allows) or _("nothing more")
    for key in step:
        problem = _("{verb} has no use for {key}; it takes {keys}", verb=verb, key=key, keys=takes)
        require(key in ("do", *needs, *allows), (*place, key), problem)
    for key in needs:
        require(step.get(key), place, _("{verb} needs {key}", verb=verb, key=key))
    require(step.get("amount") or "unit" not in step, (*place, "unit"), _("needs an amount"))


def _check_position(verb: StepKind, inside: tuple[StepKind, ...], place: KeyPath) -> None:
    require(len(inside) < MAX_ROW_NESTING, place, _("steps may be nested at most {limit} deep", limit=MAX_ROW_NESTING))
    if inside[-1:] == ("choose",):
        require(
            verb == "option", place, _("choose holds only options; put this {verb} in an option's steps", verb=verb)
        )
    else:
        require(verb != "option", place, _("option belongs directly inside a choose"))
    require(verb != "fail" or "each" in inside, place, _("fail passes the failure on, so it belongs inside an each"))
    require(verb != "each" or "each" not in inside, place, _("each cannot be inside another each"))


def _dice_in(amount: str, place: KeyPath) -> int:
    with errors_at(place):
        pools, bonus, times, _divisor = parse_formula(amount)
    dice = sum(count for count, _faces in pools)
    most = (sum(count * faces for count, faces in pools) + bonus) * times
    require(dice + bonus >= 0, place, _('"{amount}" can come to less than 0', amount=amount))
    problem = _('the most that "{amount}" gives must be 1 to {limit:,}', amount=amount, limit=MAX_FEET)
    require(not amount or 0 < most <= MAX_FEET, place, problem)
    return dice
