"""What makes a climber hold on with nobody asking for it: a heavy blow, or being knocked prone."""

from piton_rules.core.action import conditions
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import is_ladder
from piton_rules.core.falling import falls
from piton_rules.core.travel import coming_off, gate, holding_on, trips
from piton_rules.core.world.ground import level_with
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _

PRONE = "prone"


def _why_unmoved(game: Game, token: str) -> str:
    """Why nothing can knock a token off, as a line for the log."""
    trip = trips.under_way(game, token)
    if not trip or not trip.course.face or falls.awaited(game, token):
        return _("need not hold on, as it is not climbing.")
    if game.situation.settings.falls == "off":
        return _("no fall, as automatic falls are off.")
    if conditions.is_stuck(game, token):
        return _("need not hold on, as it is stuck.")
    if conditions.is_slung(game, token):
        return _("need not hold on, as it is tied to a rope.")
    if coming_off.hangs_on_rope(game, token):
        return _("need not hold on, as it hangs on a rope.")
    here = game.at(token)
    walks = not holding_on.terrain_of(game, trip.course.face) and not is_ladder(game.situation, trip.course.route)
    if walks or level_with(coming_off.fall_from(game, token, trip, here).to.elevation, here.elevation):
        return _("need not hold on, as it is on its feet.")
    return ""


def _is_heavy_blow(game: Game, token: str) -> bool:
    """A sheet that has no maximum goes by the hit points that it had."""
    form, share, hp = Form(game.action.form, drawn=False), game.pack.bodies.wound, game.character(token).hp
    lost = form.number("lost", _("Hit points lost"))
    most = form.number("most", _("Maximum hit points")) or lost + (hp or 0)
    return lost > 0 and share > 0 and lost >= most * share - EPSILON


def _knocked_prone(game: Game, token: str) -> None:
    if game.rules(trips.own_trip(game, token)).falls_when_prone(game):
        game.say(token, _("Is knocked prone, and loses hold."), "bad")
        holding_on.lose_hold(game, token)
    else:
        holding_on.hold_on(game, token, _("Is knocked prone."))


def jolted(game: Game) -> None:
    """A climber has just been knocked prone, if that is the option, or else has `lost` some of their `most` hit points.

    Unlike `changed`, this tells of an event and not of a sheet, so it is sent once and never to catch up.
    """
    token = game.actor()
    if why := _why_unmoved(game, token):
        game.skip(token, why)
        return
    game.minor_title = _(holding_on.LABEL)
    if gate.senseless(game.character(token)):  # On a Resolve card, this action stands for `changed` as well.
        game.say(token, _("Is knocked out, and loses hold."), "bad")
        coming_off.come_off(game, token)
    elif game.action.option == PRONE:
        _knocked_prone(game, token)
    elif _is_heavy_blow(game, token):
        holding_on.hold_on(game, token, _("Takes a heavy blow."))
