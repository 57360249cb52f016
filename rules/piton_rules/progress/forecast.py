"""What one try at a whole climb may do to a climber. It ends at the far end, or with the first fall."""

from piton_rules.core.courses import face_on
from piton_rules.core.forecast import Forecast
from piton_rules.core.game import Game
from piton_rules.core.race import Race
from piton_rules.core.race_odds import race_forecast
from piton_rules.core.rope_odds import Protection
from piton_rules.model.state import Trip
from piton_rules.progress.check import barred
from piton_rules.progress.next_check import check_on, past_the_rope
from piton_rules.progress.odds import needs_no_check, race_for, race_with
from piton_rules.text.messages import _


def forecast(game: Game, token: str, trip: Trip) -> Forecast:
    rules, face, character = game.pack.progress, face_on(trip), game.character(token)
    check = check_on(game, token, trip)
    if why := barred(rules, face, character):
        return Forecast(why, {})
    sure = needs_no_check(check, character)
    if protection := not sure and Protection(game, token, trip):
        race = race_with(protection, lambda there: [check_on(game, token, there)] * 3)
    else:
        race = Race(1.0, 1.0, []) if sure else race_for(check, trip.course.feet, far=past_the_rope(game, token, trip))
    note = _("No roll is needed") if sure else f"{check.surface}; {check.parts()}"
    return race_forecast(game, token, trip, race, note, rules.point_feet, rules.checks_a_round)
