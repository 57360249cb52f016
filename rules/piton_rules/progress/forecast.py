"""What one try at a whole climb may do to a climber. It ends at the far end, or with the first fall."""

from piton_rules.core.action.game import Game
from piton_rules.core.odds.forecast import Forecast
from piton_rules.core.odds.race_odds import race_forecast
from piton_rules.core.world.courses import face_on
from piton_rules.model.state import Trip
from piton_rules.progress.approaches import KEEP
from piton_rules.progress.check import barred
from piton_rules.progress.dialog import race_of
from piton_rules.progress.next_check import check_on
from piton_rules.progress.odds import needs_no_check
from piton_rules.text.messages import _


def forecast(game: Game, token: str, trip: Trip) -> Forecast:
    rules, face, character = game.pack.progress, face_on(trip), game.character(token)
    check = check_on(game, token, trip)
    if why := barred(rules, face, character):
        return Forecast(why, {})
    sure, race = needs_no_check(check, character), race_of(game, token, trip, KEEP)
    note = _("No roll is needed") if sure else f"{check.surface}; {check.parts()}"
    return race_forecast(game, token, trip, race, note, rules.point_feet, rules.checks_a_round)
