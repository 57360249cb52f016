"""The skill rules, as the rest of Piton sees them."""

from piton_rules.core.action.checks import SKILLS, bonus_for
from piton_rules.core.action.game import Game
from piton_rules.core.party.parties import leader, set_out_together
from piton_rules.core.rule_set import Party, RuleSet
from piton_rules.core.travel import trips
from piton_rules.model.flooding import Breath
from piton_rules.model.pack import Pack
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.skill import dialog, jumps, saves, squeeze, surface_form, task
from piton_rules.skill.climb import climb, lies_prone
from piton_rules.skill.forecast import forecast
from piton_rules.skill.task import CHECK, KEEP
from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import N_, _, labelled
from piton_rules.text.names import known


class Skill(RuleSet):
    name = surface_form.NAME
    has_passages = True
    one_card = True
    face_fields = ("angle", "modifiers", "dc")
    passage_fields = ("dc",)
    actions = squeeze.ACTIONS

    describe_face = staticmethod(surface_form.describe_face)
    describe_creature = staticmethod(surface_form.describe_creature)
    bad_settings = staticmethod(surface_form.bad_settings)
    describe_region = staticmethod(surface_form.describe_region)
    read_member = staticmethod(task.read_member)
    draw = staticmethod(dialog.draw)
    buttons = staticmethod(squeeze.retry_button)
    save_chance = staticmethod(saves.save_chance)
    jump_prospect = staticmethod(jumps.prospect)
    roll_jump = staticmethod(jumps.roll)
    roll_save = staticmethod(saves.roll_save)
    forecast = staticmethod(forecast)

    def began(self, trip: Trip) -> bool:
        return trip.skill is not None

    def is_chosen_by(self, pack: Pack) -> bool:
        return bool(pack.skill.game)

    def breath(self, pack: Pack) -> Breath:
        return pack.flooding.pf2e if pack.skill.game == "pf2e" else pack.flooding.dnd5e

    def obstruction(self, game: Game, token: str, trip: Trip) -> str:
        return _("Too big to fit through.") if task.terrain_of(game, token, trip) is None else ""

    def climb_dc(self, game: Game, token: str, trip: Trip) -> int:
        """Somebody who has climbed up to a short rope still has the wall below it behind them."""
        at_the_start = replace(trip, done=0)
        return (
            task.task_for(game, token, trip, helped=False).dc
            or task.task_for(game, token, at_the_start, helped=False).dc
        )

    def ladder_dc(self, game: Game) -> int:
        ladder = game.pack.skill.played.climb.surfaces.get("ladder")
        return ladder.dc if ladder else 0

    def falls_when_prone(self, game: Game) -> bool:
        return game.pack.skill.played.prone_falls

    def shake(self, game: Game, creature: str) -> tuple[int, int]:
        """Its total is the DC. In a game whose climbers hold on by a skill, it shakes them by the same."""
        rules, character = game.pack.skill.played, game.character(creature)
        bonus = bonus_for(character, rules.strength) if rules.strength in SKILLS else character.bonuses.get("str", 0)
        return bonus, rules.save_dc

    def has_stowed(self, trip: Trip) -> bool:
        return task.state_of(trip).stowed

    def hindrance(self, game: Game, token: str, trip: Trip) -> str:
        if trip.course.face and game.fighting(token) and lies_prone(game, token):
            return _("Is prone, and must stand up first.")
        return trips.perched(trip) if trip.anchor else ""

    def terrain_label(self, game: Game, token: str, trip: Trip) -> str:
        terrain = task.terrain_of(game, token, trip)
        return _(game.pack.table(trip.course.kind).terrains[terrain].label) if terrain else ""

    def is_trivial(self, game: Game, token: str, trip: Trip) -> bool:
        """In combat a climb takes its rounds, even with no check."""
        face, walks = trip.course.face, not task.terrain_of(game, token, trip)
        if not face:
            return walks
        free = (walks or task.climbs_by_nature(game, token, face)) and not task.needs_check(game, token, trip)
        return free and not game.fighting(token)

    def unasked(self, game: Game, token: str, trip: Trip) -> Trip | None:
        if task.needs_check(game, token, trip) or task.checks_later(game, token, trip):
            return None
        return replace(trip, pace=CHECK if game.fighting(token) else KEEP, skill=task.state_of(trip))

    def choice(self, game: Game, party: Party) -> str:
        if all(task.hands_wanted(game, token, trip) for token, trip in party.items()):
            token, trip = leader(party)
            raise RefusedError(labelled(game.token(token).name, task.hands_wanted(game, token, trip)))
        return known(game.action.option or CHECK, (CHECK, KEEP), N_("way"))

    def go(self, game: Game, party: Party, choice: str) -> None:
        able = {token: trip for token, trip in party.items() if not task.hands_wanted(game, token, trip)}
        set_out_together(game, {token: replace(trip, pace=choice) for token, trip in able.items()})

    def roll(self, game: Game, token: str) -> None:
        (climb if trips.own_trip(game, token).course.face else squeeze.squeeze)(game, token)

    def feet_a_round(self, game: Game, token: str, trip: Trip) -> float:
        next_task = task.task_for(game, token, trip)
        if trip.course.face:
            return next_task.feet * next_task.rules.climb.checks_a_round
        return squeeze.feet_a_round(next_task, trip)
