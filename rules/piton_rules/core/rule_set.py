"""What a rule set must provide. Each has a folder of its own, and `play.RULE_SETS` lists them."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Protocol

from piton_rules.core.action.bad_settings import BadSetting
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber import reading
from piton_rules.core.climber.saves import Save, Saved
from piton_rules.core.jump.jumps import Jump, Prospect
from piton_rules.core.odds.forecast import Forecast
from piton_rules.model.flooding import Breath
from piton_rules.model.forms import Button
from piton_rules.model.pack import Pack
from piton_rules.model.place import Face, Passage, Region
from piton_rules.model.state import Question, Trip
from piton_rules.text.messages import N_

Party = dict[str, Trip]
"""Tokens that face one obstacle together, in marching order."""
Answer = Callable[[Game, Question, Form], None]
TokenAction = Callable[[Game, str], None]


class RuleSet(Protocol):
    """One way of playing an obstacle. A rule set subclasses this, and so may leave out the methods that have a body."""

    name: str
    has_passages: bool = False
    """Otherwise the default rule set plays them."""
    whole_rounds: bool = False
    """Whether its times are rounded up to whole rounds outside combat too."""
    short_rope: str = N_("The rope ends {distance} short of the foot, and counts only for checks that are made on it.")
    """What the dialog says of a rope that does not reach all the way."""
    one_card: bool = False
    """A whole trip is told on one card, with a progress bar."""
    own_catch: bool = False
    """A climber who slips gets a chance to catch hold, and so no reaction to grab an edge as well."""
    own_reading: bool = False
    """It has its own check for reading a surface, so the save for that is not offered."""
    face_fields: tuple[str, ...] = ()
    """The fields of a Climb that it reads, besides the heights and length."""
    passage_fields: tuple[str, ...] = ()
    """The fields of a Passage that no other rule set reads."""
    actions: Mapping[str, TokenAction] = {}
    """What each of its `buttons` does, by kind."""
    answers: Mapping[str, Answer] = {}
    """What follows from an answer to each kind of question that it asks."""

    def began(self, trip: Trip) -> bool:
        """Whether a trip that is no longer waiting set out under these rules."""

    def is_chosen_by(self, pack: Pack) -> bool:
        """Whether house rules call for these rules, as a game's preset does."""
        return False

    def obstruction(self, game: Game, token: str, trip: Trip) -> str:
        """Why a token cannot use the route at all."""
        return ""

    def hindrance(self, game: Game, token: str, trip: Trip) -> str:
        """Why a token cannot go on at this moment."""
        return ""

    def unasked(self, game: Game, token: str, trip: Trip) -> Trip | None:
        """The trip with its pace chosen, if the token cannot fail and so needs no dialog."""

    def is_trivial(self, game: Game, token: str, trip: Trip) -> bool:
        """Whether there is nothing to roll or to time, so that the token simply passes."""

    def describe_face(self, game: Game, form: Form, face: Face) -> tuple[Face, str]:
        """Let the dialog describe a surface that has no region. Returns the surface, and the same in words."""

    def describe_creature(self, game: Game, form: Form, known: Face | None, height: float) -> tuple[Face, str] | None:
        """Likewise for a creature, with no words if it is as `known`. None leaves it to the next rule set."""
        return None

    def describe_region(self, game: Game, form: Form, region: Region, as_typed: Face | Passage, /) -> None:
        """Add to the form of a Passage or a Climb how it plays. The region comes without its bad settings."""

    def bad_settings(self, pack: Pack, obstacle: Face | Passage) -> Iterable[BadSetting]:
        """Those of the fields that it reads which cannot be read."""
        return ()

    def climb_dc(self, game: Game, token: str, trip: Trip) -> int:
        """The DC of the surface, for somebody who grabs at it. With 0, the reaction's own is used."""
        return 0

    def ladder_dc(self, game: Game) -> int:
        """As `climb_dc`, for Stairs that are a ladder."""
        return 0

    def can_come_off(self, game: Game, token: str, trip: Trip) -> bool:
        """Whether a roll on a climb can end in a fall."""
        return True

    def has_stowed(self, trip: Trip) -> bool:
        """Whether a climber has put away what the sheet says is in hand."""
        return trip.chosen.get("holding") is False

    def terrain_label(self, game: Game, token: str, trip: Trip) -> str:
        """What the dialog's first line calls the obstacle."""
        return ""

    def read_sheet(self, game: Game, form: Form, token: str) -> None:
        """Claim whatever these rules read from a member's actor that its player has written there."""
        return

    def read_member(self, game: Game, form: Form, token: str, trip: Trip) -> Trip:
        """Offer all that one member has a say in, and keep the answers on the trip."""

    def read_party(self, game: Game, form: Form, party: Party) -> Party:
        """Likewise for what is said once for the whole party."""
        return party

    def draw(self, game: Game, form: Form, party: Party, ready: list[str]) -> None:
        """Add the party's part of the dialog, and the main buttons, with their odds, for the members who are ready."""

    def buttons(self, game: Game, token: str) -> list[Button]:
        """Its own actions that are legal now. Every rule set is asked, whichever the token is playing by."""
        return []

    def draw_last(self, game: Game, form: Form, token: str, *, in_use: bool) -> None:
        """Add to the end of one token's dialog. Every rule set is asked; one `in_use` is the world's or the trip's."""
        return

    def choice(self, game: Game, party: Party) -> str:
        """The main button that the action's option names. It is refused unless it is open to the whole party."""

    def go(self, game: Game, party: Party, choice: str) -> None:
        """Do what a main button says, once the GM has approved any claims."""

    def has_worsened(self, game: Game, token: str, trip: Trip) -> bool:
        """Whether a token that has waited in line would now roll at worse odds than its button showed."""
        return False

    def roll(self, game: Game, token: str) -> None:
        """Play the next part of a trip whose way is clear."""

    def save_chance(self, game: Game, save: Save) -> Fraction:
        """The chance that `roll_save` passes."""

    def roll_save(self, game: Game, save: Save) -> Saved:
        """Roll a save for somebody who is able to make one."""

    def falls_when_prone(self, game: Game) -> bool:
        """Whether a climber who is knocked prone falls with no save."""
        return False

    def shake(self, game: Game, creature: str) -> tuple[int, int]:
        """What a creature adds to its d20 to shake climbers off, and the total that makes theirs an ordinary save."""
        return game.character(creature).bonuses.get("str", 0), game.pack.bodies.shake_par

    def jump_prospect(self, game: Game, jump: Jump) -> Prospect:
        """The chance that `roll_jump` clears a gap. A rule set with no jumps of its own uses the default's."""
        return next(iter(game.rule_sets.values())).jump_prospect(game, jump)

    def roll_jump(self, game: Game, jump: Jump) -> Saved:
        """Roll for a gap that is not too far."""
        return next(iter(game.rule_sets.values())).roll_jump(game, jump)

    def feet_a_round(self, game: Game, token: str, trip: Trip) -> float:
        """How far a token gets in a round in which it rolls nothing."""
        return game.character(token).speed or game.pack.in_six.normal_speed

    def breath(self, pack: Pack) -> Breath:
        """How long somebody lasts in a flooded passage."""
        return pack.flooding.usual

    def after_fall(self, game: Game, question: Question) -> None:
        """Go on with whatever waited for the GM to confirm a fall. Every rule set is asked."""
        return

    def forecast(self, game: Game, token: str, trip: Trip) -> Forecast:
        """The odds of a whole trip, for the planner."""

    def reading_chance(self, game: Game, token: str, trip: Trip) -> Fraction:
        """The chance that reading a surface aids the next roll, for the planner."""
        return reading.chance_by_save(game, token, trip)

    def party_grief(self, game: Game, party: Party, pace: str, read: Mapping[str, Fraction]) -> Fraction | None:
        """The chance that anyone comes to grief, for the planner. None if the members cannot affect each other.

        `read` has the `reading_chance` of those who read the surface first.
        """
        return None

    def forget(self, game: Game, token: str) -> None:
        """Remove whatever it has stored about a token that was deleted."""
        return
