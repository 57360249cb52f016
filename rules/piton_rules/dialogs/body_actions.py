"""The GM's call to hold on, and a climbed creature's try at shaking its climbers off."""

from piton_rules.core.action import conditions
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.falling import falls
from piton_rules.core.rolls.chances import chance
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.travel import holding_on, shaking
from piton_rules.core.travel.helping import courses_at_hand
from piton_rules.model.forms import Button, Line
from piton_rules.model.record import replace
from piton_rules.text.messages import _


def _can_be_called(game: Game, token: str) -> bool:
    climbing = token in game.situation.tokens and holding_on.is_climbing(game, token)
    return climbing and not (conditions.is_stuck(game, token) or falls.awaited(game, token))


def _hold_button(game: Game) -> Button:
    """One button serves all who are selected."""
    called = [token for token in dict.fromkeys(game.action.tokens) if _can_be_called(game, token)]
    labels = {one: _("{name} holds", name=game.token(one).name) if called[1:] else _("holds") for one in called}
    odds = [chance(f"holds.{one}", label, holding_on.chance_to_hold(game, one)) for one, label in labels.items()]
    hint = _("A STR save, or they fall: for a push, a gust or a tremor")
    return Button(_("Hold on!"), "hold-on", hint=hint, odds=tuple(odds), gm=True)


def draw_climbed(game: Game, form: Form) -> bool:
    """Begin the dialog of a creature that is being climbed, and say whether that is all of it.

    It is there to shake them off, so a climb of its own is described only if it asks.
    """
    token, *others = dict.fromkeys(game.action.tokens)
    if others or game.trip(token) or not shaking.climbers_of(game, token):
        return False
    form.lines.append(Line(_("Is being climbed."), game.token(token).name))
    return not form.check("own_climb", _("Make a climb of its own"), bool(courses_at_hand(game, token)))


def shaking_first(buttons: list[Button]) -> list[Button]:
    return [
        replace(one, main=True, default=True) if one.kind == shaking.KIND and not one.refused else one
        for one in buttons
    ]


def buttons(game: Game, token: str) -> list[Button]:
    found = [_hold_button(game)] if game.action.gm and _can_be_called(game, token) else []
    if shaking.climbers_of(game, token):
        odds, hint = shaking.odds(game, token, for_gm=game.action.gm), _("Each must hold on against its roll")
        found.append(Button(_(shaking.LABEL), shaking.KIND, hint=hint, odds=odds, refused=shaking.why_not(game, token)))
    return found


def _hold_on(game: Game, token: str) -> None:
    holding_on.hold_on(game, token, "")


ACTIONS: dict[str, TokenAction] = {"hold-on": _hold_on, shaking.KIND: shaking.shake}
