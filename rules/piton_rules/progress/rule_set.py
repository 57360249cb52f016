"""The progress rules, as the rest of Piton sees them."""

from piton_rules.core.action.game import Game
from piton_rules.core.party.parties import set_out_together
from piton_rules.core.rule_set import Party, RuleSet
from piton_rules.core.travel import trips
from piton_rules.core.world.courses import face_on
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.progress import (
    approaches,
    climb,
    dialog,
    form_claims,
    jumps,
    next_check,
    power_actions,
    route_history,
    saves,
    slips,
    surface_form,
)
from piton_rules.progress.check import barred
from piton_rules.progress.forecast import forecast


class Progress(RuleSet):
    name = surface_form.NAME
    one_card = True
    own_catch = True
    own_reading = True
    face_fields = ("traits", "opposed", "base", "overhang", "rigging")
    actions = power_actions.ACTIONS
    answers = slips.ANSWERS | {"leap": climb.answer_leap}

    describe_face = staticmethod(surface_form.describe_face)
    describe_creature = staticmethod(surface_form.describe_creature)
    bad_settings = staticmethod(surface_form.bad_settings)
    describe_region = staticmethod(surface_form.describe_region)
    read_sheet = staticmethod(form_claims.read_sheet)
    read_member = staticmethod(next_check.read_member)
    draw = staticmethod(dialog.draw)
    buttons = staticmethod(power_actions.buttons_for)
    draw_last = staticmethod(dialog.draw_last)
    choice = staticmethod(approaches.chosen_approach)
    roll = staticmethod(climb.make_checks)
    save_chance = staticmethod(saves.save_chance)
    jump_prospect = staticmethod(jumps.prospect)
    roll_jump = staticmethod(jumps.roll)
    roll_save = staticmethod(saves.roll_save)
    forecast = staticmethod(forecast)
    reading_chance = staticmethod(dialog.reading_chance)
    forget = staticmethod(route_history.forget)

    def began(self, trip: Trip) -> bool:
        """A trip on a creature keeps its anchor in the same record, whatever its rules."""
        return trip.progress is not None and (not trip.anchor or face_on(trip).rules in ("", self.name))

    def obstruction(self, game: Game, token: str, trip: Trip) -> str:
        return barred(game.pack.progress, face_on(trip), game.character(token)) if trip.course.face else ""

    def hindrance(self, game: Game, token: str, trip: Trip) -> str:
        return trips.perched(trip) if trip.anchor else ""

    def is_trivial(self, game: Game, token: str, trip: Trip) -> bool:
        """In combat a climb takes its rounds, even with no check."""
        return not game.fighting(token) and approaches.needs_no_roll(game, token, trip)

    def unasked(self, game: Game, token: str, trip: Trip) -> Trip | None:
        sure = approaches.needs_no_roll(game, token, trip)
        return replace(trip, pace=approaches.CHECK, progress=next_check.state_of(trip)) if sure else None

    def go(self, game: Game, party: Party, choice: str) -> None:
        if choice != approaches.READ:
            set_out_together(game, {token: replace(trip, pace=choice) for token, trip in party.items()})
            return
        for token, trip in party.items():
            climb.read_surface(game, token, trip)
