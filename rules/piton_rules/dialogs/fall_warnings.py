"""A button that drops somebody says first what the fall would do."""

from collections.abc import Sequence
from fractions import Fraction

from piton_rules.core.action.game import Game
from piton_rules.core.odds.fall_risk import Peril, fall_warning, peril_from
from piton_rules.core.rope import rope_falls
from piton_rules.core.travel import trips
from piton_rules.core.travel.coming_off import fall_from
from piton_rules.core.world import secrets
from piton_rules.core.world.courses import over_the_top
from piton_rules.dialogs.other_actions import course_for
from piton_rules.model.forms import Button
from piton_rules.model.record import replace
from piton_rules.model.state import Trip

KINDS = ("jump", "plunge", "let-go")


def _peril(game: Game, token: str, button: Button) -> Peril | None:
    """None where a rope may stop the fall, which the side view and the main buttons show."""
    if button.kind == "let-go":
        trip, spot = trips.own_trip(game, token), game.at(token)
    else:
        trip = Trip(course_for(game, token, button.option))
        spot = over_the_top(trip.course)
    known = secrets.without_traps(game, trip.course.route)
    fall = replace(fall_from(known, token, trip, spot), jumped=button.kind == "jump")
    untied = trip.dangling and not button.option
    return peril_from(game, fall) if untied or not any(rope_falls.stops_now(game, trip, fall)) else None


def warned(game: Game, button: Button, tokens: Sequence[str], before: Sequence[Button]) -> Button:
    """A button that these tokens all have. One that drops them gets the worst damage, and the chance of 0 HP.

    To save a row, Fall does not repeat the figures of a Jump down that stands just before it.
    """
    perils = {token: _peril(game, token, button) for token in tokens} if button.kind in KINDS else {}
    amounts = {token: peril.amounts for token, peril in perils.items() if peril and peril.formula is not None}
    if not amounts or len(amounts) < len(perils):
        return button
    wounds = {token: {own: Fraction(1)} if own else {} for token, own in amounts.items()}
    odds = fall_warning(game, wounds)
    repeated = any((one.kind, one.option, one.odds) == ("jump", button.option, odds) for one in before[-1:])
    return button if repeated else replace(button, odds=odds)
