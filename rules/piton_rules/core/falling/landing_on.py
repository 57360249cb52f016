"""Whoever is under a falling creature gets clear, or takes some of the damage off it."""

from collections.abc import Container
from math import floor
from typing import NamedTuple

from piton_rules.core.action import gists
from piton_rules.core.action.game import Game
from piton_rules.core.climber.saves import Save, Saved, make_save
from piton_rules.core.world.free_space import step_aside
from piton_rules.core.world.ground import creatures, gap, level_with
from piton_rules.model.outcome import Result
from piton_rules.model.record import replace
from piton_rules.model.state import Fall
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _, show_damage

# Two tokens whose gap is no more than this overlap by half a space.
OVERLAP = 0.5
TINY = -1


class Underneath(NamedTuple):
    """Somebody who was under a fall, and how that went."""

    token: str
    saved: Saved
    damage: int


def dodge(token: str) -> Save:
    return Save(token, "dex", N_("Getting clear"))


def _size(game: Game, token: str) -> int:
    """By the sheet or, since many give no size, by the token."""
    spaces = game.token(token).width / game.situation.scene.grid_size
    return game.character(token).size or max(TINY, round(spaces) - 1)


def _dwarfs(game: Game, token: str, other: str) -> bool:
    return _size(game, token) - _size(game, other) >= game.pack.bodies.size_gap


def _is_in_the_way(game: Game, fall: Fall, other: str) -> bool:
    """A hidden token may be only the GM's preparation. Somebody who jumps keeps clear of all but their foes."""
    theirs, climber = game.token(other), game.climber(other)
    if other in (fall.token, fall.off) or not theirs.actor or theirs.hidden or theirs.idle or climber.carrier:
        return False
    if fall.jumped and theirs.disposition * game.token(fall.token).disposition != -1:
        return False
    hanging = climber.trip and climber.trip.course.face and climber.trip.done
    there = level_with(game.at(other).elevation, fall.to.elevation)
    return there and not hanging and gap(game, fall.token, fall.to, other) <= OVERLAP + EPSILON


def counts(game: Game, fall: Fall) -> bool:
    """Whether a fall is one that can come down on anybody."""
    return bool(game.pack.bodies.landed_on and fall.landing != "water" and fall.height)


def share_of(game: Game, damage: int) -> int:
    return floor(damage * game.pack.bodies.landed_on + EPSILON)


def breaks_fall(game: Game, faller: str, other: str) -> bool:
    """Somebody far smaller breaks nobody's fall."""
    return not _dwarfs(game, faller, other)


def under(game: Game, fall: Fall, fellows: Container[str]) -> tuple[str, ...]:
    """The living creatures on whose spaces a fall comes down, leaving out those who fall along with it."""
    if not counts(game, fall) or game.token(fall.token).hidden:
        return ()
    near = [other for other in game.situation.tokens if other not in fellows and _is_in_the_way(game, fall, other)]
    return tuple(creatures(game, near))


def at_risk(game: Game, fall: Fall) -> list[str]:
    """Those underneath whom the faller is big enough to hurt."""
    present = [other for other in fall.onto if other in game.situation.tokens]
    game.need(present)
    if not present or _size(game, fall.token) <= TINY:
        return []
    return [other for other in present if not _dwarfs(game, other, fall.token)]


def come_down(game: Game, fall: Fall, fellows: Container[str]) -> Fall:
    """Note who is under a token that has just come down, and roll it out of their space."""
    onto = under(game, fall, fellows)
    if not onto and fall.off not in game.situation.tokens:
        return fall
    step_aside(game, fall.token, fall.to)
    return replace(fall, onto=onto, to=game.at(fall.token))


def strike(game: Game, fall: Fall, damage: int) -> list[Underneath]:
    """Everybody underneath saves. Those who fail split one share of the damage."""
    share = share_of(game, damage)
    saves = {other: make_save(game, dodge(other)) for other in (at_risk(game, fall) if share > 0 else ())}
    hit = [other for other, saved in saves.items() if not saved.passed]
    return [Underneath(other, saved, 0 if saved.passed else share // len(hit)) for other, saved in saves.items()]


def spared(game: Game, fall: Fall, struck: list[Underneath]) -> int:
    """The damage that is taken off the faller."""
    return sum([one.damage for one in struck if breaks_fall(game, fall.token, one.token)])


def hurt_those_under(game: Game, fall: Fall, struck: list[Underneath]) -> None:
    name = game.name(fall.token)
    for token, saved, damage in struck:
        if saved.passed:
            game.say(token, _("Gets out from under {name}.", name=name), "good", saved.working)
            continue
        told = _("Is landed on by {name}, and takes **{damage}**.", name=name, damage=show_damage(damage))
        game.say(
            token,
            told if damage else _("Is landed on by {name}, unhurt.", name=name),
            "bad",
            saved.working,
            gist=gists.GRAVE,
        )
        game.hurt(token, damage, under=fall.token)
        game.results.append(Result(token, "landed-on", {"damage": damage}))
