"""Conditions: giving and ending them, their countdowns, and the moves that they bar."""

from collections.abc import Callable, Iterable

from piton_rules.core.action import gists
from piton_rules.core.action.game import Game
from piton_rules.model.pack import ConditionRule
from piton_rules.model.record import replace
from piton_rules.model.state import Bar, Condition, Timer
from piton_rules.text.lengths import show_seconds
from piton_rules.text.messages import _, as_sentence, listed, mid_sentence, with_note

SLUNG = "slung"


def rule_named(game: Game, name: str) -> ConditionRule:
    """A condition outlives a house rule that defined it, as a plain label."""
    return game.pack.conditions.get(name) or ConditionRule(name)


def rule_of(game: Game, condition: Condition) -> ConditionRule:
    return rule_named(game, condition.id)


def rules_on(game: Game, token: str) -> list[ConditionRule]:
    return [rule_of(game, condition) for condition in game.conditions(token)]


def is_stuck(game: Game, token: str) -> bool:
    return any(rule.stuck for rule in rules_on(game, token))


def is_slung(game: Game, token: str) -> bool:
    """Whether a token hangs as a load, so that it cannot lose its hold."""
    return any(condition.id == SLUNG for condition in game.conditions(token))


def needs_no_grip(game: Game, token: str) -> bool:
    return is_stuck(game, token) or is_slung(game, token)


def unsling(game: Game, token: str) -> None:
    end(game, token, lambda one, _rule: one.id == SLUNG)


def no_gear(game: Game, token: str) -> bool:
    return any(rule.no_gear for rule in rules_on(game, token))


def timer_for(game: Game, seconds: float) -> Timer:
    combat = game.situation.combat
    return Timer(min(seconds, 1e9), game.situation.time, combat.id if combat else "", combat.round if combat else 0)


def seconds_left(game: Game, timer: Timer) -> float:
    """Rounds count even in a world whose clock does not move, and are not counted twice where it does."""
    combat = game.situation.combat
    rounds = combat.round - timer.round if combat and combat.id == timer.combat else 0
    return timer.seconds - max(0, game.situation.time - timer.time, rounds * game.round_seconds)


def describe(game: Game, condition: Condition) -> str:
    timer = condition.timer
    left = _("{time} left", time=show_seconds(max(0, seconds_left(game, timer)))) if timer else ""
    return with_note(condition.label, listed([condition.note, left]))


def explained(name: str, rule: ConditionRule) -> str:
    """A condition's name as a sentence, and then what it means."""
    return f"{as_sentence(name)} {_(rule.text)}".strip()


def give(
    game: Game,
    token: str,
    name: str,
    seconds: float | None = None,
    note: str = "",
    source: str = "",
    *,
    from_afar: bool = False,
    feature: str = "",
) -> None:
    """Put a token in a condition. One that does not stack replaces its earlier self."""
    rule = rule_named(game, name)
    game.applied.add((token, name))
    others = [one for one in game.conditions(token) if rule.stacks or one.id != name]
    timer = None if seconds is None else timer_for(game, seconds)
    given = Condition(name, _(rule.label), note, source, timer, from_afar, feature=feature)
    game.set_conditions(token, [*others, given] if rule.kept else others)


def end(game: Game, token: str, ending: Callable[[Condition, ConditionRule], bool]) -> list[Condition]:
    """End the conditions that a test picks out, and return them."""
    conditions = game.conditions(token)
    ended = [condition for condition in conditions if ending(condition, rule_of(game, condition))]
    if ended:
        game.set_conditions(token, [condition for condition in conditions if condition not in ended])
    return ended


def say_ended(game: Game, token: str, condition: Condition) -> None:
    game.say(token, _("Ended: {condition}.", condition=condition.label), "good")


def say_now(game: Game, token: str, label: str) -> None:
    gist = gists.Gist(gists.Rank.HARM, as_sentence(_(label)))
    game.say(token, _("Is now {condition}.", condition=mid_sentence(label)), "bad", gist=gist)


def run_out(game: Game, token: str, condition: Condition) -> None:
    """A countdown reaches its end."""
    end(game, token, lambda one, _rule: one == condition)
    after = game.pack.conditions.get(then := rule_of(game, condition).then)
    if after:
        give(game, token, then)
        say_now(game, token, after.label)
    else:
        say_ended(game, token, condition)


def _brought_up(game: Game, timer: Timer) -> Timer:
    """A timer as of this round. It keeps the latest round and time that it has counted, should combat be rewound."""
    combat = game.situation.combat
    if not combat or (combat.id == timer.combat and combat.round <= timer.round):
        return timer
    now = timer_for(game, seconds_left(game, timer))
    return replace(now, time=max(now.time, timer.time)) if combat.id == timer.combat else now


def count_down(game: Game, token: str) -> None:
    """Bring a token's countdowns up to now. Rounds are written down as they pass, since a combat may be deleted."""
    for condition in dict.fromkeys(game.conditions(token)):
        at_once = rule_of(game, condition).harmless and not game.fighting(token)
        if condition.timer and (at_once or seconds_left(game, condition.timer) <= 0):
            run_out(game, token, condition)
    conditions = game.conditions(token)
    counted = tuple([replace(one, timer=_brought_up(game, one.timer)) if one.timer else one for one in conditions])
    if counted != conditions:
        game.set_conditions(token, counted)


def bar_from(game: Game, conditions: Iterable[Condition]) -> Bar | None:
    """The strongest bar among some conditions."""
    bar = None
    for rule in sorted([rule_of(game, condition) for condition in conditions], key=lambda rule: not rule.stuck):
        if rule.bars == "all":
            return Bar(explained(_(rule.label), rule), firm=True)
        if rule.bars == "sideways":
            bar = Bar(explained(_(rule.label), rule), vertical=False, firm=True)
    return bar


def pinned(game: Game, token: str) -> str:
    """Why a token cannot move at all, if it cannot."""
    bar = bar_from(game, game.conditions(token))
    return bar.reason if bar and bar.vertical else ""
