"""Who can react to a fall, and the question that asks them.

A fall that waits is held by one question at a time. It goes from one who can react to the next, until it can no longer
hurt or nobody is left, and then its damage lands.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from piton_rules.core.action import turns
from piton_rules.core.action.checks import Degree, best_of, chances_for
from piton_rules.core.action.game import Game, same_place
from piton_rules.core.climber.grip import as_held, free_hands
from piton_rules.core.climber.saves import can_react
from piton_rules.core.climber.softening import features_of, softening_of
from piton_rules.core.falling.catchers import catchers_of, would_help
from piton_rules.core.falling.fall_damage import deal_damage, would_hurt
from piton_rules.core.rolls.chances import percent
from piton_rules.core.world.courses import ON_THE_SPOT
from piton_rules.model.features import Feature, Owned
from piton_rules.model.forms import Button, Field
from piton_rules.model.outcome import CheckNeed
from piton_rules.model.record import replace
from piton_rules.model.skill import Degrees
from piton_rules.model.state import Fall, Question
from piton_rules.text.messages import N_, _, listed, pgettext

KIND = "reaction"
USE = "use:"
"""Comes before a feature's key in an answer's option."""
LEFT_OUT = N_("Reactions to a fall are not in the odds.")


def _waiting(game: Game) -> list[Fall]:
    """Every fall whose damage has not landed yet."""
    return [*game.falling, *[fall for one in game.questions.values() if one.kind == KIND for fall in one.falls]]


def timed(game: Game, fall: Fall) -> Fall:
    """A fall with its moment: the turn of a combat, or else the action. Nobody falls twice in one moment."""
    if fall.moment:
        return fall
    combat = game.situation.combat
    turn = f"{combat.id}:{combat.round}:{combat.token}" if combat and game.fighting(fall.token) else ""
    again = any((one.token, one.moment) == (fall.token, turn) for one in _waiting(game))
    return replace(fall, moment=turn if turn and not again else game.action.id)


def begun(game: Game, fall: Fall) -> Fall:
    """A fall with its moment, and with those who are placed to catch it."""
    return replace(timed(game, fall), catchers=catchers_of(game, fall)) if would_hurt(game, fall) else fall


def _edge_is_there(game: Game, fall: Fall) -> bool:
    """It is too late for somebody who has moved on, and a carrier has their hands full."""
    if not fall.edge or game.trip(fall.token) or not same_place(game.at(fall.token), fall.to):
        return False
    route = fall.edge.trip.course.route
    laden = any(game.climber(other).carrier == fall.token for other in game.state.climbers)
    return not laden and (route in game.situation.regions or route.startswith(ON_THE_SPOT))


def as_owned(game: Game, token: str, key: str) -> Feature:
    """One of a token's features, with the reach and targets that it has for them."""
    return game.pack.features[key].as_owned(game.character(token).features[key])


def check_for(game: Game, token: str, key: str, fall: Fall) -> CheckNeed | None:
    """The check on which a reaction depends, if it has one."""
    feature = game.pack.features[key]
    dc = (feature.needs == "edge" and fall.edge and fall.edge.dc) or feature.dc
    name = best_of(game.character(token), "acrobatics", "dex")
    return CheckNeed(token, feature.label, name, dc, key) if feature.dc else None


def degrees_of(feature: Feature) -> Degrees:
    return Degrees(feature.critical_by, feature.critical_by, naturals=bool(feature.critical_by))


def degree_needed(game: Game, feature: Feature, fall: Fall) -> Degree:
    """Only a critical success holds on with no free hand. What was put away for a climb is not in hand."""
    if feature.needs != "edge" or not fall.edge or free_hands(game, fall.token):
        return Degree.SUCCESS
    if any(game.pack.features[key].grips for key in features_of(game.pack, as_held(game, fall.token), "passive")):
        return Degree.SUCCESS
    return Degree.SUCCESS if game.rules(fall.edge.trip).has_stowed(fall.edge.trip) else Degree.CRITICAL


def _chance(game: Game, token: str, key: str, fall: Fall) -> Fraction:
    """That a reaction works, by the bonus on the sheet."""
    feature, need = game.pack.features[key], check_for(game, token, key, fall)
    if not need:
        return Fraction(1)
    chances = chances_for(game.character(token), need.name, degrees_of(feature), need.dc)
    return sum([chances[degree] for degree in Degree if degree >= degree_needed(game, feature, fall)], Fraction(0))


def _does_anything(game: Game, token: str, key: str, owned: Owned, fall: Fall) -> bool:
    feature, faller = game.pack.features[key], as_held(game, fall.token)
    if (feature.given_to == "heroes" and game.token(token).npc) or not _chance(game, token, key, fall):
        return False
    if feature.needs == "edge":
        return token == fall.token and _edge_is_there(game, fall)
    near = token == fall.token or key in fall.catchers.get(token, ())
    with_it = softening_of(game.pack, faller, fall.used | {key: owned})
    return near and with_it != softening_of(game.pack, faller, fall.used)


def usable(game: Game, token: str, fall: Fall) -> dict[str, Owned]:
    """The reactions that a token could use on a fall just now."""
    owned = features_of(game.pack, as_held(game, token), "reaction")
    if not owned or not game.character(token).creature or not can_react(game, token) or turns.has_reacted(game, token):
        return {}
    return {key: one for key, one in owned.items() if not one.spent and _does_anything(game, token, key, one, fall)}


def at_hand(game: Game, token: str) -> bool:
    """Whether a token has a reaction to a fall, or a friend about who has one for others."""
    own, faller = features_of(game.pack, as_held(game, token), "reaction"), game.token(token)
    ready = [game.pack.features[key] for key, one in own.items() if not one.spent]
    if any(not (faller.npc and feature.given_to == "heroes") for feature in ready):
        return True
    return any(one.reacts and would_help(one, faller) for one in game.situation.tokens.values())


def next_to_ask(game: Game, fall: Fall, *, together: bool = False) -> str:
    """The faller, whose own reactions cost least, then anybody else.

    For those who fall `together`, whoever can catch several comes first.
    """
    if not would_hurt(game, fall):
        return ""
    others = [token for token in fall.catchers if token in game.situation.tokens]
    game.need(others)
    places = []
    for token in (fall.token, *others):
        if token not in fall.asked and (keys := usable(game, token, fall)):
            for_all = together and any(as_owned(game, token, key).targets > 1 for key in keys)
            # They must all come to the same caster, even if one of them is a caster too.
            places.append((not for_all, not for_all and token != fall.token, game.token(token).npc, token))
    return min(places)[-1] if places else ""


def waiting_fall(game: Game, token: str) -> Fall | None:
    """A token's latest fall whose damage waits for somebody's answer."""
    return next((fall for fall in reversed(_waiting(game)) if fall.token == token), None)


def is_falling(game: Game, token: str) -> bool:
    """Whether the damage of a token's fall waits for somebody's answer."""
    return waiting_fall(game, token) is not None


def name_for(game: Game, reader: str, token: str) -> str:
    """What the question of one token calls another."""
    return game.token(token).name if game.token(reader).npc or game.token(reader).secret else game.name(token)


def _button(game: Game, token: str, key: str, fall: Fall) -> Button:
    label = _(game.pack.features[key].label)
    if need := check_for(game, token, key, fall):
        works = _chance(game, token, key, fall)
        with_odds = _("{feature} (DC {dc}, {chance})", feature=label, dc=need.dc, chance=percent(works))
        return Button(with_odds, "answer", USE + key, _("The chance goes by the bonus on the sheet"))
    return Button(label, "answer", USE + key)


def _ask(game: Game, token: str, falls: Sequence[Fall]) -> None:
    offered = {key: fall for fall in falls for key in usable(game, token, fall)}
    buttons = [
        *[_button(game, token, key, fall) for key, fall in offered.items()],
        Button(_("No reaction"), "answer", "no"),
        Button(pgettext("reactions", "Skip"), "answer", "skip", _("Ask nobody else, and deal the damage"), gm=True),
        Button(_("Not a fall"), "answer", "spare", gm=True),
    ]
    names = {fall.token: name_for(game, token, fall.token) for fall in falls}
    most = min([as_owned(game, token, key).targets for key in offered if game.pack.features[key].reach], default=0)
    ticks = [Field(one, name, "check", place < most) for place, (one, name) in enumerate(names.items())]
    if list(names) == [token]:
        text = _("Use a reaction before the damage?")
    else:
        text = _("Use a reaction for {names}?", names=listed(names.values()))
    question = game.question(KIND, token, text, buttons, ticks if 0 < most < len(names) else ())
    game.ask(replace(question, falls=tuple(falls)))


def is_about(question: Question, moment: str) -> bool:
    """Whether a question asks for a reaction to the falls of a moment."""
    return question.kind == KIND and any(fall.moment == moment for fall in question.falls)


def _take_back(game: Game, key: str) -> list[Fall]:
    """Close a question, and give those of its falls whose tokens are still there."""
    question = game.questions.get(key) or game.state.questions[key]
    if key in game.questions:
        game.close(key)
    return [fall for fall in question.falls if fall.token in game.situation.tokens]


def _after_deletions(game: Game) -> None:
    """The falls of a question go on without any token that has been deleted."""
    tokens = game.situation.tokens
    for key, question in game.state.questions.items():
        lost_a_faller = key in game.questions and any(fall.token not in tokens for fall in question.falls)
        if question.kind == KIND and (question.token not in tokens or lost_a_faller):
            game.falling += _take_back(game, key)
            game.thread = question.thread if game.action.kind == "gone" else game.thread


def _after_moves(game: Game) -> None:
    """Somebody who has moved on from under an edge is no longer offered it. Their fall goes on without it."""
    moved = {move.token for move in game.action.moves}
    for key, question in game.state.questions.items() if moved else ():
        if key not in game.questions or question.kind != KIND or question.token not in moved:
            continue
        offered = [game.pack.features.get(button.option.removeprefix(USE)) for button in question.buttons]
        in_reach = any(fall.token == question.token and _edge_is_there(game, fall) for fall in question.falls)
        if not in_reach and any(feature and feature.needs == "edge" for feature in offered):
            game.falling += _take_back(game, key)


def settle(game: Game) -> None:
    """Put each waiting fall to the next who can react, in one question with any others of its moment. Deal the damage
    of the rest."""
    _after_deletions(game)
    _after_moves(game)
    if not game.falling:
        return
    crowds = Counter([fall.moment for fall in _waiting(game)])
    waiting: dict[tuple[str, str], list[Fall]] = {}
    while game.falling:
        fall = game.falling.pop(0)
        game.title = game.title or _("Fall")
        if token := next_to_ask(game, fall, together=crowds[fall.moment] > 1):
            earlier = [key for key, one in game.asked(token).items() if is_about(one, fall.moment)]
            game.falling[:0] = [one for key in earlier for one in _take_back(game, key)]
            waiting.setdefault((token, fall.moment), []).append(fall)
        else:
            deal_damage(game, fall)
    for (token, _moment), falls in waiting.items():
        _ask(game, token, falls)
