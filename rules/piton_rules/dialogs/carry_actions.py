"""The buttons for carrying and riding. Anybody who is targeted can be carried or ridden, whatever their size."""

from piton_rules.core.action.game import Game
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.travel import carrying, gate
from piton_rules.core.world import secrets
from piton_rules.core.world.footing import footing
from piton_rules.core.world.ground import by_distance
from piton_rules.model.forms import Button
from piton_rules.text.messages import _

MOST_OFFERED = 4


def _to_take_up(game: Game, token: str) -> list[Button]:
    """Only the GM may take up somebody from another side who could resist."""
    mine, asked = game.token(token), (*game.situation.targets, game.action.option)
    near = [other for _away, other in by_distance(game, token, game.at(token))[:20] if secrets.may_offer(game, other)]
    near = [one for one in near if carrying.can_take_up(game, token, one) or carrying.can_take_up(game, one, token)]
    near = sorted(near, key=lambda other: other not in asked)[:MOST_OFFERED]
    game.need(near)
    buttons = []
    for other in near:
        theirs, name, limp = game.token(other), secrets.offered_name(game, other), gate.senseless(game.character(other))
        friend = theirs.disposition == mine.disposition
        suits = theirs.width <= mine.width and (limp or (friend and theirs.width < mine.width))
        if (other in asked or suits) and carrying.can_take_up(game, token, other):
            buttons.append(Button(_("Carry {name}", name=name), "carry", other, gm=not (friend or limp)))
        suits = friend and theirs.width > mine.width
        if (other in asked or suits) and not limp and carrying.can_take_up(game, other, token):
            buttons.append(Button(_("Ride {name}", name=name), "ride", other, gm=not friend))
    return buttons


def buttons(game: Game, token: str) -> list[Button]:
    found, free = [], not gate.cannot_move(game, token)
    if game.climber(token).carrier and free:
        found.append(Button(_("Get down"), "get-down"))
    for load in carrying.loads_of(game, token) if not gate.paused(game) else ():
        name, standing = game.name(load), footing(game, token, game.at(token)).hold not in ("hanging", "flying")
        found.append(
            Button(_("Set {name} down", name=name) if standing else _("Drop {name}", name=name), "set-down", load)
        )
    if free and game.action.kind in ("open", "carry", "ride"):  # These need the neighbours' sheets.
        found += _to_take_up(game, token)
    return found


def _carry(game: Game, token: str) -> None:
    game.title = _("Carrying")
    game.say(token, _("Picks up {name}.", name=game.name(game.action.option)))
    carrying.take_up(game, token, game.action.option)


def _ride(game: Game, token: str) -> None:
    game.title = _("Carrying")
    game.say(token, _("Gets onto {name}.", name=game.name(game.action.option)))
    carrying.take_up(game, game.action.option, token)


def _set_down(game: Game, token: str) -> None:
    game.title = _("Carrying")
    game.say(token, _("Lets go of {name}.", name=game.name(game.action.option)))
    carrying.drop(game, game.action.option)


def _get_down(game: Game, token: str) -> None:
    game.title = _("Carrying")
    game.say(token, _("Gets down."))
    carrying.drop(game, token)


ACTIONS: dict[str, TokenAction] = {"carry": _carry, "ride": _ride, "set-down": _set_down, "get-down": _get_down}
