"""Who can react to a fall, and the question that asks them.

A fall that waits is held by one question at a time. It goes from one who can react to the next, until it can no longer
hurt or nobody is left, and then its damage lands.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import hypot

from piton_rules.core import turns
from piton_rules.core.chances import percent
from piton_rules.core.checks import Degree, best_of, chances_for
from piton_rules.core.fall_damage import can_react, deal_damage, would_hurt
from piton_rules.core.game import Game, same_place
from piton_rules.core.ground import gap
from piton_rules.core.softening import features_of, softening_of
from piton_rules.model.features import Feature, Owned
from piton_rules.model.forms import Button, Field
from piton_rules.model.outcome import CheckNeed
from piton_rules.model.pack import Pack
from piton_rules.model.record import replace
from piton_rules.model.situation import Token
from piton_rules.model.skill import Degrees
from piton_rules.model.state import Fall
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _, listed, pgettext

KIND = "reaction"
USE = "use:"
"""Comes before a feature's key in an answer's option."""


def _would_help(helper: Token, faller: Token) -> bool:
    """Nobody is asked about an enemy, nor in a way that would show the players a token that they do not know of."""
    if helper.idle or helper.secret != faller.secret:
        return False
    if not helper.npc:
        return not faller.npc or faller.disposition >= 0
    return helper.disposition == (faller.disposition if faller.npc else 1)


def _feet_from(game: Game, token: str, fall: Fall) -> float:
    """How near a fall passes to a token."""
    across = gap(game, fall.token, fall.to, token) * game.situation.scene.grid_distance
    rise = game.at(token).elevation - fall.to.elevation
    return hypot(across, max(0, -rise, rise - fall.height)) * game.unit_feet


def _edge_is_there(game: Game, fall: Fall) -> bool:
    """It is too late for somebody who has moved on, and a carrier has their hands full."""
    if not fall.edge or game.trip(fall.token) or not same_place(game.at(fall.token), fall.to):
        return False
    route = fall.edge.trip.course.route
    laden = any(game.climber(other).carrier == fall.token for other in game.state.climbers)
    return not laden and bool(route in game.situation.regions or game.route(route).face)


def check_for(game: Game, token: str, key: str, fall: Fall) -> CheckNeed | None:
    """The check on which a reaction depends, if it has one."""
    feature = game.pack.features[key]
    dc = (feature.needs == "edge" and fall.edge and fall.edge.dc) or feature.dc
    name = best_of(game.character(token), "acrobatics", "dex")
    return CheckNeed(token, feature.label, name, dc, key) if feature.dc else None


def degrees_of(feature: Feature) -> Degrees:
    return Degrees(feature.critical_by, feature.critical_by, naturals=bool(feature.critical_by))


def degree_needed(game: Game, token: str, feature: Feature) -> Degree:
    """Only a critical success holds on with no free hand."""
    return Degree.CRITICAL if feature.needs == "edge" and not game.character(token).free_hands else Degree.SUCCESS


def _chance(game: Game, token: str, key: str, fall: Fall) -> Fraction:
    """That a reaction works, by the bonus on the sheet."""
    feature, need = game.pack.features[key], check_for(game, token, key, fall)
    if not need:
        return Fraction(1)
    chances = chances_for(game.character(token), need.name, degrees_of(feature), need.dc)
    return sum([chances[degree] for degree in Degree if degree >= degree_needed(game, token, feature)], Fraction(0))


def _does_anything(game: Game, token: str, key: str, owned: Owned, fall: Fall) -> bool:
    feature, faller = game.pack.features[key], game.character(fall.token)
    if (feature.given_to == "heroes" and game.token(token).npc) or not _chance(game, token, key, fall):
        return False
    if feature.needs == "edge":
        return token == fall.token and _edge_is_there(game, fall)
    near = token == fall.token or 0 < feature.reach >= _feet_from(game, token, fall) - EPSILON
    with_it = softening_of(game.pack, faller, fall.used | {key: owned})
    return near and with_it != softening_of(game.pack, faller, fall.used)


def usable(game: Game, token: str, fall: Fall) -> dict[str, Owned]:
    """The reactions that a token could use on a fall just now."""
    owned = features_of(game.pack, game.character(token), "reaction")
    if not owned or not game.character(token).creature or not can_react(game, token) or turns.has_reacted(game, token):
        return {}
    return {key: one for key, one in owned.items() if not one.spent and _does_anything(game, token, key, one, fall)}


def _longest_reach(pack: Pack) -> float:
    return max([one.reach for one in pack.features.values() if one.use == "reaction"], default=0)


def next_to_ask(game: Game, fall: Fall) -> str:
    """Whoever can catch several comes first, then the faller, whose own reactions cost least, then anybody else."""
    if not would_hurt(game, fall):
        return ""
    faller, reach = game.token(fall.token), _longest_reach(game.pack) + EPSILON
    others = [
        token
        for token, one in game.situation.tokens.items()
        if (one.reacts or game.has_sheet(token))
        and token != fall.token
        and _would_help(one, faller)
        and _feet_from(game, token, fall) <= reach
    ]
    game.need(others)
    places = [
        (all(game.pack.features[key].targets == 1 for key in keys), token != fall.token, game.token(token).npc, token)
        for token in (fall.token, *others)
        if token not in fall.asked and (keys := usable(game, token, fall))
    ]
    # Those who fall together must come to the same caster, even if one of them is a caster too.
    return min(places, key=lambda place: place if place[0] else (False, False, *place[2:]))[-1] if places else ""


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
    most = min([game.pack.features[key].targets for key in offered if game.pack.features[key].reach], default=0)
    ticks = [Field(one, name, "check", place < most) for place, (one, name) in enumerate(names.items())]
    if list(names) == [token]:
        text = _("Use a reaction before the damage?")
    else:
        text = _("Use a reaction for {names}?", names=listed(names.values()))
    question = game.question(KIND, token, text, buttons, ticks if 0 < most < len(names) else ())
    game.ask(replace(question, falls=tuple(falls)))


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


def settle(game: Game) -> None:
    """Put each waiting fall to the next who can react, in one question with any that they have been asked about
    already. Deal the damage of the rest."""
    _after_deletions(game)
    waiting: dict[str, list[Fall]] = {}
    while game.falling:
        fall = game.falling.pop(0)
        game.title = game.title or _("Fall")
        if token := next_to_ask(game, fall):
            earlier = [key for key, question in game.asked(token).items() if question.kind == KIND]
            game.falling[:0] = [one for key in earlier for one in _take_back(game, key)]
            waiting.setdefault(token, []).append(fall)
        else:
            deal_damage(game, fall)
    for token, falls in waiting.items():
        _ask(game, token, falls)
