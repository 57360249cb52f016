"""What one try at a whole climb or passage may do to a character, for the planner."""

from fractions import Fraction
from functools import partial

from piton_rules.core.action.game import Game
from piton_rules.core.odds.forecast import ANY_PACE, Forecast, Outlook
from piton_rules.core.odds.race_odds import race_forecast
from piton_rules.core.odds.rope_odds import Protection
from piton_rules.model.state import Trip
from piton_rules.skill.dialog import tasks_of
from piton_rules.skill.odds import passage_ends, passage_rounds, point_feet, race_for, race_with
from piton_rules.skill.task import KEEP, past_the_rope, task_for, terrain_of
from piton_rules.text.messages import _


def forecast(game: Game, token: str, trip: Trip) -> Forecast:
    if terrain_of(game, token, trip) is None:
        return Forecast(_("Too big to fit through."), {})
    task, feet = task_for(game, token, trip), trip.course.feet
    if task.hopeless:
        return Forecast(_("{check}: no check can gain anything", check=str(task)), {})
    actions = task.rules.climb.checks_a_round
    far = past_the_rope(game, token, trip)
    if trip.course.face and (task.dc or far):
        checked = far[1] if far and not task.dc else task
        if protection := Protection(game, token, trip):
            race = race_with(protection, partial(tasks_of, game, token, KEEP))
        else:
            race = race_for(task, feet, far=far)
        return race_forecast(game, token, trip, race, str(checked), point_feet(checked), actions)
    through, stuck = passage_ends(task)
    rounds = feet / task.feet / actions if trip.course.face else passage_rounds(task, feet)
    seconds = rounds * game.round_seconds if rounds else None
    # Being stuck is only a setback where another check gets one out.
    grief = Fraction(0) if task.rules.squeeze.retry else stuck
    roll = _("DC {dc}", dc=task.dc) if task.dc else ""
    return Forecast(str(task), {ANY_PACE: Outlook(through, grief, {}, seconds, (), roll)})
