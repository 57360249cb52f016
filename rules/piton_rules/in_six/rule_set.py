"""The in-six rules, as the rest of Piton sees them."""

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber import standing_modifiers
from piton_rules.core.party.parties import set_out_together
from piton_rules.core.rule_set import Party, RuleSet
from piton_rules.core.travel import trips
from piton_rules.in_six import attempt, dialog, jumps, modifiers, prospects, saves, surface_form
from piton_rules.in_six.paces import NAME, feet_a_round, normal_pace, paces
from piton_rules.in_six.rows import runner
from piton_rules.in_six.rows.answers import ANSWERS
from piton_rules.in_six.rows.endings import has_a_fall
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.text.messages import N_, _
from piton_rules.text.names import known


class InSix(RuleSet):
    name = NAME
    has_passages = True
    whole_rounds = True
    short_rope = N_("The rope ends {distance} short of the foot, so it adds nothing to the roll.")
    face_fields = ("angle", "modifiers")
    answers = ANSWERS

    unasked = staticmethod(attempt.unasked)
    describe_face = staticmethod(surface_form.describe_face)
    describe_creature = staticmethod(surface_form.describe_creature)
    bad_settings = staticmethod(standing_modifiers.bad_settings)
    describe_region = staticmethod(surface_form.describe_region)
    terrain_label = staticmethod(prospects.terrain_label)
    read_party = staticmethod(dialog.read_mishap_height)
    draw = staticmethod(dialog.draw)
    has_worsened = staticmethod(attempt.has_worsened)
    roll = staticmethod(attempt.attempt)
    after_fall = staticmethod(runner.after_fall)
    save_chance = staticmethod(saves.save_chance)
    jump_prospect = staticmethod(jumps.prospect)
    roll_jump = staticmethod(jumps.roll)
    roll_save = staticmethod(saves.roll_save)
    forecast = staticmethod(prospects.forecast)
    party_grief = staticmethod(dialog.party_grief)

    def began(self, trip: Trip) -> bool:
        """As the default, it is asked last, and has every trip that no other rule set began."""
        return True

    def obstruction(self, game: Game, token: str, trip: Trip) -> str:
        return _("Too big to fit through.") if attempt.terrain_for(game, token, trip) is None else ""

    def hindrance(self, game: Game, token: str, trip: Trip) -> str:
        return trips.perched(trip) if trip.anchor else ""

    def read_member(self, game: Game, form: Form, token: str, trip: Trip) -> Trip:
        if trip.stage == "waiting" and trip.course.route in game.situation.tokens:
            trip = trip.anchored(game.at(trip.course.route))
        return modifiers.read_modifiers(game, form, token, trip)

    def can_come_off(self, game: Game, token: str, trip: Trip) -> bool:
        return has_a_fall(game.pack, attempt.terrain_for(game, token, trip) or "")

    def is_trivial(self, game: Game, token: str, trip: Trip) -> bool:
        """In combat a climb takes its rounds, even with no roll."""
        return not (trip.course.face and game.fighting(token)) and not attempt.terrain_for(game, token, trip)

    def feet_a_round(self, game: Game, token: str, trip: Trip) -> float:
        """With no roll to make, there is no pace to choose."""
        free = not trip.course.face and attempt.terrain_for(game, token, trip) == ""
        return feet_a_round(game, token, normal_pace(game.pack) if free else trip.pace)

    def choice(self, game: Game, party: Party) -> str:
        return game.action.option and known(game.action.option, game.pack.in_six.paces, N_("pace"))

    def go(self, game: Game, party: Party, choice: str) -> None:
        paced = {token: replace(trip, pace=choice or trip.pace or paces(game.pack)[0]) for token, trip in party.items()}
        for token, trip in paced.items():
            if trip.course.kind == "cave" and game.state.paces.get(token) != trip.pace:
                game.changes.paces[token] = trip.pace
        agreed = {token: replace(trip, agreed=attempt.own_chance(game, token, trip)) for token, trip in paced.items()}
        set_out_together(game, agreed)
