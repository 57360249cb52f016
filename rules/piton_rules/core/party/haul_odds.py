"""What being hauled over a whole climb may do to a beast, for the planner."""

from piton_rules.core.action.game import Game
from piton_rules.core.falling.edges import is_wall
from piton_rules.core.odds.fall_risk import peril_of
from piton_rules.core.odds.forecast import ANY_PACE, Forecast, Outlook
from piton_rules.core.party import hauling
from piton_rules.core.rope.ropes import ends_of
from piton_rules.core.rope.shafts import Landing, Shaft
from piton_rules.model.state import Trip
from piton_rules.text.messages import _


def haul_forecast(game: Game, load: str, trip: Trip, haulers: tuple[str, ...]) -> Forecast:
    """There is taken to be enough rope."""
    course, (top, foot) = trip.course, ends_of(trip.course)
    shaft = Shaft(load, course, top, (Landing(foot, course.route),))
    haul = hauling.Haul(shaft, load, course.end, hauling.weight_of(game, load), haulers)
    weights = hauling.weights_told(game, haul)
    if hauling.too_heavy(game, haul):
        return Forecast(_("Cannot climb, and is too heavy to haul. {weights}", weights=weights), {})
    held, halfway = hauling.chance_of(game, haul), (top.elevation - foot.elevation) * game.unit_feet / 2
    peril = peril_of(
        game.pack, game.character(load), halfway, course.landing, course.extra, by_wall=is_wall(game, course)
    )
    wounds, seconds = {peril.amounts: 1 - held}, hauling.rounds_for(game, haul) * game.round_seconds
    outlook = Outlook(held, (1 - held) * bool(peril.amounts), wounds, seconds)
    forecast = Forecast(_("Is hauled on a rope. {weights}", weights=weights), {ANY_PACE: outlook})
    return forecast if held == 1 else forecast.with_fall(peril, game.show)
