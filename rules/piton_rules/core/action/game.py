"""One action being played: the facts, a working copy of the state, and the outcome so far."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, TypeVar

from piton_rules.core.action.climber_forms import without_claims
from piton_rules.core.action.gists import AS_SAID, Gist, Rank
from piton_rules.core.rolls.dice import Dice, Formula
from piton_rules.model.character import Character
from piton_rules.model.forms import Action, Button, Field, Line, Tone
from piton_rules.model.jumping import Aim
from piton_rules.model.outcome import (
    Damage,
    DiceSource,
    Dousing,
    Gain,
    Loss,
    Meter,
    Move,
    Result,
    Roll,
    Signal,
    Tally,
    Use,
    Waypoint,
)
from piton_rules.model.pack import Pack
from piton_rules.model.place import Face, Spot
from piton_rules.model.protection import Piton
from piton_rules.model.record import replace
from piton_rules.model.situation import Earlier, Situation, Token
from piton_rules.model.state import Changes, Climber, Condition, Fall, Harm, LeftItem, Question, Route, Trip
from piton_rules.text.errors import NeedSheetsError, RefusedError, UnknownUnitsError
from piton_rules.text.lengths import parse_feet, show_number, unit_named
from piton_rules.text.messages import _, labelled, stress_in
from piton_rules.text.names import known

if TYPE_CHECKING:
    from piton_rules.core.jump.gaps import Gap
    from piton_rules.core.rule_set import RuleSet

T = TypeVar("T")
NO_CLIMBER = Climber()
NO_HARM = Harm()
NO_ROUTE = Route()


class Game:
    """Reads see this action's own changes. The situation itself is never touched."""

    def __init__(
        self,
        rule_sets: Mapping[str, "RuleSet"],
        pack: Pack,
        situation: Situation,
        characters: Mapping[str, Character],
        action: Action,
        dice: Dice,
    ) -> None:
        self.rule_sets = rule_sets
        """By name. The first is the default."""
        self.pack = pack
        self.situation = situation
        self.action = action
        self.dice = dice
        self.state = situation.state
        self.thread = action.id
        self.title = ""
        self.gm_title = ""  # The title with a name that it keeps from the players, if there is one.
        self.minor_title = ""  # For a card on which nothing that has a title of its own happens.
        self.changes = Changes()
        self.questions = dict(self.state.questions)
        self.lines: list[tuple[str, bool, Line]] = []
        self.gists: list[list[Gist]] = []
        """What each of those lines gives to its token's lead."""
        self.to_do: dict[str, str] = {}
        """What a token's lead says that it must do now, where the state does not tell."""
        self.answer = ""
        """The answer to a question, as its card will show it."""
        self.open_workings: list[Line] = []
        """Lines whose working says nothing of a sheet, so that players may read an NPC's."""
        self.rolls: list[tuple[bool, Roll]] = []
        self.meters: list[Meter] = []
        self.moves: list[Move] = []
        self.damage: list[Damage] = []
        self.losses: list[Loss] = []
        self.gains: list[Gain] = []
        self.tallies: list[Tally] = []
        self.signals: list[Signal] = []
        self.results: list[Result] = []
        self.uses: list[Use] = []
        self.landed: list[Fall] = []
        self.falling: list[Fall] = []
        """Falls whose damage waits until it is known who can react."""
        self.prompts: list[str] = []
        self.keeping_on: list[str] = []
        """Tokens that are to go on by themselves, once this outcome has been shown."""
        self.reasons: list[str] = []
        self.notices: list[str] = []
        self.approved_forms: list[str] = []
        self.owner_undo = False
        self.approving = False
        """The action is a player's, which the GM has just approved."""
        self.applied: set[tuple[str, str]] = set()
        """Conditions given in this action, as (token, condition)."""
        self.lifted: set[tuple[str, str]] = set()
        """Conditions that only the sheet keeps, such as prone, which this action ends."""
        self.delays: dict[str, float] = {}
        """Seconds that passed at once, for the card's account of the time taken."""
        self.dousings: list[Dousing] = []
        self.finished: list[tuple[str, Trip]] = []
        """The trips that have come to their ends."""
        self.travelled: dict[str, Trip] = {}
        """The latest trip on which each token has been more than waiting in this action, though it may be over."""
        self.leaps: list[Gap] = []
        """The gaps that have been jumped, or tried."""
        self.spent: list[tuple[str, float, str, str]] = []
        """Time that was taken outside combat, as (token, seconds, stretch, way)."""
        self.seconds = 0
        """How far that moves the world's clock."""
        self.passed: dict[str, str] = {}
        """The last token to come out of each route."""
        self.chains: dict[str, tuple[str, ...]] = {}
        """Who has had a failure passed to them, for each original failure."""
        self.walks: list[tuple[str, tuple[Spot, ...], Trip | None]] = []
        """Moves still to go on with, beyond the trips that they came out of."""
        self.arrived: list[str] = []
        """Tokens that have just come to an obstacle."""
        self.resting: list[str] = []
        """Tokens that were left part of the way over, whose players may now go on."""
        self.caught: set[str] = set()
        """Tokens whose latest fall a rope has stopped."""
        self.foreseen: dict[str, tuple[Piton, ...]] = {}
        """For the odds of each follower, the pitons that the first of the party will have driven."""
        self._characters = characters
        self._read: dict[str, Character] = {}
        self._at: dict[str, Spot] = {}

    def token(self, token: str) -> Token:
        found = self.situation.tokens.get(token)
        if found is None:
            raise RefusedError(_("That token is no longer on the scene."))
        return found

    def actor(self) -> str:
        """The one token that the action is about."""
        if not self.action.tokens:
            raise RefusedError(_("Select a token first."))
        self.token(self.action.tokens[0])
        return self.action.tokens[0]

    def name(self, token: str) -> str:
        """A token's name, for a line that players may read."""
        found = self.token(token)
        if found.secret:
            return _("somebody unseen")
        return _("a creature") if found.nameless else found.name

    def need(self, tokens: Iterable[str]) -> None:
        """Ask for every missing sheet at once."""
        missing = tuple([token for token in tokens if self.token(token).actor and token not in self._characters])
        if missing:
            raise NeedSheetsError(missing)

    def has_sheet(self, token: str) -> bool:
        return token in self._characters

    def as_written(self, token: str) -> Character:
        """A character with all that its player has claimed."""
        self.need((token,))
        return self._characters[token] if self.token(token).actor else Character(creature=False)

    def character(self, token: str) -> Character:
        """A character with only what the sheet and the GM give, unless its claims are before the GM in this action."""
        if token not in self._read:
            read = self.as_written(token)
            if read.approved is not None and self.situation.settings.approval:
                read = replace(read, form=without_claims(self.pack.progress, read))
            self._read[token] = read
        return self._read[token]

    def take_as_written(self, token: str) -> None:
        """Count a character's claims. The action must then go through `claims.approved` before it rolls."""
        self._read[token] = self.as_written(token)
        self.approved_forms += [token] if self.approving else []

    def afresh(self, action: Action) -> "Game":
        """Another game on the same facts, with none of this one's changes."""
        return Game(self.rule_sets, self.pack, self.situation, self._characters, action, Dice(DiceSource()))

    def trial(self) -> "Game":
        """A copy with this one's state so far, on which something that needs no dice can be tried out."""
        trial = self.afresh(self.action)
        trial.changes, trial.questions, trial._at = deepcopy(self.changes), dict(self.questions), dict(self._at)
        return trial

    def at(self, token: str) -> Spot:
        return self._at.get(token) or self.token(token).at

    def fighting(self, token: str) -> bool:
        return self.situation.combat is not None and self.token(token).fighting

    @property
    def round_seconds(self) -> float:
        return self.situation.round_seconds or self.pack.in_six.round_seconds

    @property
    def unit_feet(self) -> float:
        """The feet in one of the scene's units."""
        label = self.situation.scene.units
        typed = self.changes.units.get(label) or self.state.units.get(label)
        if typed and (feet := parse_feet(typed, "unit")):
            return feet
        if unit := unit_named(label):
            return unit.feet
        problem = _('Piton does not know how long this scene\'s unit "{unit}" is. The GM can tell it.', unit=label)
        raise UnknownUnitsError(problem)

    def show(self, feet: float) -> str:
        """A distance in the scene's own units."""
        return f"{show_number(feet / self.unit_feet)} {self.situation.scene.units}".strip()

    def rules_for(self, face: Face | None) -> "RuleSet":
        """The rule set of a surface or, with None, of passages."""
        chosen = self.rule_sets[known((face and face.rules) or self.situation.settings.rules, self.rule_sets, "rules")]
        return chosen if face or chosen.has_passages else next(iter(self.rule_sets.values()))

    def rules(self, trip: Trip) -> "RuleSet":
        """A trip that has begun keeps its rule set, whatever becomes of the world's."""
        if trip.stage == "waiting":
            return self.rules_for(trip.course.face)
        return next(rules for rules in reversed([*self.rule_sets.values()]) if rules.began(trip))

    def as_it_was(self) -> "Game":
        """The same action, in the world from before an edit."""
        earlier = self.situation.earlier or Earlier()
        situation = replace(self.situation, tokens=self.situation.tokens | earlier.tokens, regions=earlier.regions)
        was = Game(self.rule_sets, self.pack, situation, self._characters, self.action, self.dice)
        was._read = {token: self._characters[key] for token, key in earlier.sheets.items() if key in self._characters}
        return was

    def climber(self, token: str) -> Climber:
        return self.changes.climbers.get(token, self.state.climbers.get(token)) or NO_CLIMBER

    def trip(self, token: str) -> Trip | None:
        return self.climber(token).trip

    def trips(self) -> dict[str, Trip]:
        """Every trip on the scene, in marching order."""
        climbers = {**self.state.climbers, **self.changes.climbers}
        trips = [(token, one.trip) for token, one in climbers.items() if one and one.trip]
        return dict(sorted(trips, key=lambda entry: entry[1].order))

    def set_trip(self, token: str, trip: Trip | None) -> None:
        self.changes.climbers[token] = replace(self.climber(token), trip=trip, bar=None)
        if trip and trip.stage != "waiting":
            self.travelled[token] = trip
        if not trip or trip.stage != "waiting":
            self.set_aim(token, None)

    def set_aim(self, token: str, aim: Aim | None) -> None:
        if self.climber(token).aim != aim:
            self.changes.climbers[token] = replace(self.climber(token), aim=aim)

    def set_left_aloft(self, token: str, aloft: bool) -> None:
        if self.climber(token).left_aloft != aloft:
            self.changes.climbers[token] = replace(self.climber(token), left_aloft=aloft, lost_hold=None)

    def set_carrier(self, token: str, carrier: str) -> None:
        if self.climber(token).carrier != carrier:
            self.changes.climbers[token] = replace(self.climber(token), carrier=carrier)

    def harm(self, token: str) -> Harm:
        actor = self.token(token).actor
        return self.changes.harm.get(actor, self.state.harm.get(actor)) or NO_HARM

    def conditions(self, token: str) -> tuple[Condition, ...]:
        return self.climber(token).conditions + self.harm(token).conditions

    def set_conditions(self, token: str, conditions: Iterable[Condition]) -> None:
        actor, rules = self.token(token).actor, self.pack.conditions
        own: list[Condition] = []
        lasting: list[Condition] = []
        for condition in conditions:
            follows = actor and condition.id in rules and rules[condition.id].lasting
            (lasting if follows else own).append(condition)
        self.changes.climbers[token] = replace(self.climber(token), conditions=tuple(own), bar=None)
        if tuple(lasting) != self.harm(token).conditions:
            self.changes.harm[actor] = Harm(tuple(lasting))

    def needs_approval(self) -> bool:
        """Whether what the acting user claims must go to the GM."""
        return self.situation.settings.approval and not (self.action.gm or self.approving)

    def route(self, route: str) -> Route:
        return self.changes.routes.get(route, self.state.routes.get(route)) or NO_ROUTE

    def set_route(self, route: str, value: Route) -> None:
        self.changes.routes[route] = None if value == NO_ROUTE else value

    def items(self) -> dict[str, LeftItem]:
        """All that lies about or hangs on the scene, oldest first."""
        return {key: one for key, one in {**self.state.items, **self.changes.items}.items() if one}

    def question(
        self, kind: str, token: str, text: str, buttons: Iterable[Button], fields: Iterable[Field] = ()
    ) -> Question:
        """A question about a token, on this action's card. Add what it carries, then `ask` it."""
        about = self.token(token)
        for_gm = about.secret or about.npc
        return Question(kind, token, about.name, text, tuple(buttons), tuple(fields), self.thread, for_gm)

    def ask(self, question: Question, key: str = "") -> None:
        key = key or f"{self.action.id}-{len(self.changes.questions)}"
        if question.mishap and question.mishap.chain in self.chains:
            question = replace(question, mishap=replace(question.mishap, visited=self.chains[question.mishap.chain]))
        self.questions[key] = self.changes.questions[key] = question

    def close(self, key: str) -> None:
        del self.questions[key]
        self.changes.questions[key] = None

    def asked(self, token: str) -> dict[str, Question]:
        """The open questions about a token, except those that are asked aside."""
        return {key: one for key, one in self.questions.items() if one.token == token and not one.aside}

    def close_aside(self, token: str, kind: str) -> None:
        for key in [key for key, one in self.questions.items() if (one.token, one.kind) == (token, kind)]:
            self.close(key)

    def say(
        self,
        token: str,
        text: str,
        tone: Tone = "plain",
        working: str = "",
        *,
        secret: bool = False,
        gist: Gist = AS_SAID,
    ) -> None:
        """Add a line to the card. `cards.cards` decides how much of it players read."""
        about = self.token(token)
        line = Line(str(text), about.name, tone, working, stress_in(text), token)
        self.lines.append((token, secret or about.secret, line))
        self.gists.append(_gists(text, tone, gist._replace(rank=Rank.NOTICE) if secret and tone == "note" else gist))

    def add(self, token: str, text: str, working: str = "", tone: Tone | None = None, *, gist: Gist = AS_SAID) -> None:
        """Go on with the token's last line if that was the card's last, and otherwise start one."""
        if self.lines and self.lines[-1][:2] == (token, self.token(token).secret):
            secret, line = self.lines[-1][1:]
            self.gists[-1] += _gists(text, tone, gist)
            stress = line.stress + stress_in(text)
            text, working = f"{line.text} {text}".strip(), " · ".join(filter(None, (line.working, working)))
            self.lines[-1] = (token, secret, Line(text, line.who, tone or line.tone, working, stress, token, line.key))
        elif text:
            self.say(token, text, tone or "plain", working, gist=gist)

    def say_so_far(self, token: str, text: str, tone: Tone, working: str, since: str) -> None:
        """Add a line that sums up all that a token has done since an action, in place of the last such line."""
        self.say(token, text, tone, working)
        self.lines[-1] = (*self.lines[-1][:2], replace(self.lines[-1][2], key=f"{since} {token}"))

    def say_openly(self, token: str, text: str, tone: Tone, working: str, *, gist: Gist = AS_SAID) -> None:
        """Add a line whose working comes from the map alone."""
        self.say(token, text, tone, working, gist=gist)
        self.open_workings.append(self.lines[-1][2])

    def hurt(self, token: str, amount: int, *, fall: bool = False, type: str = "", under: str = "") -> None:
        if amount > 0:
            self.damage.append(Damage(token, amount, type or self.pack.falling.damage_type, fall, under=under))

    def skip(self, token: str, why: str) -> None:
        """Note for the GM's log why nothing happened."""
        self.reasons.append(labelled(self.token(token).name, why))

    def tell_mover(self, token: str, why: str) -> None:
        """Say why a token is not where it was dragged, where no dialog or card does."""
        self.notices.append(labelled(self.token(token).name, why))

    def roll(self, token: str, formula: Formula, label: str, *, secret: bool = False, for_gm: bool = False) -> Roll:
        """The label is untranslated. Dice that are `secret`, or rolled `for_gm`, are never asked of a player."""
        roll = self.dice.roll(formula, token, label, private=secret or for_gm)
        if formula.pools:
            self.rolls.append((secret or self.token(token).secret, roll))
        return roll

    def pick(self, token: str, among: Sequence[T], label: str) -> T:
        """One of a list at random. It is kept with the rolls, so that a redo picks the same."""
        roll = self.dice.pick(len(among), token, label)
        self.rolls.append((self.token(token).secret, roll))
        return among[roll.total - 1]

    def move(self, token: str, spot: Spot, action: str = "", *, walls: bool = False) -> None:
        """Move a token on to a spot, with the spot's own movement action unless another is given."""
        here = self.at(token)
        over_an_edge = (here.x, here.y) != (spot.x, spot.y) and here.cover.keys() != spot.cover.keys()
        if same_place(here, spot) and not over_an_edge:
            return
        self._at[token] = spot
        waypoint = Waypoint(spot.x, spot.y, spot.elevation, spot.level, action or spot.action)
        last = self.moves[-1] if self.moves else None
        if last and last.token == token and last.walls == walls:
            self.moves[-1] = replace(last, waypoints=(*last.waypoints, waypoint))
        else:
            self.moves.append(Move(token, (waypoint,), walls))


def _gists(text: str, tone: Tone | None, gist: Gist) -> list[Gist]:
    """A sentence's gist with its blanks filled in, unless nothing was said."""
    usual = Rank.HARM if stress_in(text) else Rank.SETBACK if tone == "bad" else Rank.PLAIN
    return [gist._replace(text=gist.text or text, rank=usual if gist.rank is None else gist.rank)] if text else []


def same_place(one: Spot, other: Spot) -> bool:
    """Foundry stores whole pixels, so a position may come back up to one away."""
    return (
        abs(one.x - other.x) <= 1
        and abs(one.y - other.y) <= 1
        and abs(one.elevation - other.elevation) < 1e-3
        and one.level == other.level
    )
