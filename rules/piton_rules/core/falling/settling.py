"""Puts a token back on the ground when the map has changed under it, or under the place that it has gone back to."""

from piton_rules.core.action.game import Game
from piton_rules.core.falling import falls
from piton_rules.core.world.floors import Ground, ground_at, lowest_base, open_air, rest_on
from piton_rules.core.world.footing import footing
from piton_rules.core.world.ground import SLACK
from piton_rules.model.forms import Button
from piton_rules.model.record import replace
from piton_rules.text.messages import _, pgettext


def lift(game: Game, token: str, ground: Ground) -> None:
    """Lift a token out of the rock. It comes to no harm."""
    here = game.at(token)
    game.move(token, rest_on(game, here, open_air(game, token, here, ground)), "displace")
    game.skip(token, _("was lifted out of the ground."))


def let_down(game: Game, token: str, ground: Ground, *, ask: bool) -> None:
    """Bring a token down to some ground. If that could hurt, it is a fall, or with `ask` a question for the GM."""
    here = game.at(token)
    fall = falls.fall_to(game, token, here.elevation, rest_on(game, here, ground))
    if fall.height * game.unit_feet < game.pack.falling.least and not fall.extra:
        game.move(token, fall.to)
    elif not ask or game.token(token).idle:
        falls.start_fall(game, fall)
    else:
        game.title = game.title or _("Fall")
        game.set_left_aloft(token, True)
        buttons = [
            Button(pgettext("to do", "Fall"), "answer", "fall", gm=True),
            Button(_("Leave them"), "answer", "no", gm=True),
        ]
        text = _(
            "Nothing holds them up any more, {distance} above the ground.",
            distance=game.show(fall.height * game.unit_feet),
        )
        game.ask(replace(game.question("fall", token, text, buttons), falls=(fall,), secret=True))


def settle(game: Game, token: str, *, was_ground: bool = False) -> bool:
    """See to a token that has come to the start or the end of its course, and say whether that had no footing.

    `was_ground` says that there was known ground there when it set out, so that knowing of none means it has gone.
    """
    here = game.at(token)
    now = footing(game, token, here)
    if now.held_up and (now.ground.sure or not was_ground):
        return False
    gone, base = was_ground and not now.ground.sure, lowest_base(game)
    if now.hold == "buried":
        lift(game, token, now.ground)
    elif gone and not now.ground.route and here.elevation < base - SLACK:
        lift(game, token, ground_at(game, token, replace(here, elevation=base)))
    elif (now.hold == "unsupported" or (gone and not now.held_up)) and game.situation.settings.falls != "off":
        let_down(game, token, now.ground, ask=True)
    else:
        return False
    return True
