"""What one token faces on its next check, and the ticks by which its player has a say. Rolls and odds both read it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.action import conditions
from piton_rules.core.action.checks import SKILLS, Degree, bonus_for, chances_for, has_check, target_in_words
from piton_rules.core.action.claims import Tick, read_ticks
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.action.terrain import angle_for, size_of, tightened
from piton_rules.core.climber.grip import clings, free_hands, in_hand
from piton_rules.core.climber.senses import cannot_see, sees_anyway
from piton_rules.core.rolls.typed_modifiers import parse_modifiers
from piton_rules.core.rope import ropes
from piton_rules.core.rope.circumstances import fixed_rope, helpers
from piton_rules.core.travel.carrying import burden
from piton_rules.model.character import Character, CheckName
from piton_rules.model.place import Face, Passage
from piton_rules.model.record import replace
from piton_rules.model.skill import GameRules, SkillTrip
from piton_rules.model.state import Trip
from piton_rules.skill.difficulty import (
    FEATURES,
    Difficulty,
    angle_dcs,
    features_of,
    passage_difficulty,
    surface_difficulty,
)
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import M_, N_, _, mid_sentence, ngettext

INVERTED = "inverted"
CHECK, KEEP = "check", "keep"
"""The main buttons, which a trip keeps in place of a pace: one check, or as many as it takes or the turn allows."""


class Task(NamedTuple):
    """A check to be made, or with a DC of 0 none, and the feet that come of it."""

    rules: GameRules
    name: CheckName
    character: Character
    difficulty: Difficulty
    feet: float
    """On a climb, what one success covers. In a passage, what each round covers after one."""
    critical_feet: float

    @property
    def dc(self) -> int:
        return self.difficulty.dc

    @property
    def label(self) -> str:
        """Untranslated."""
        return SKILLS.get(self.name) or self.name.upper()

    @property
    def chances(self) -> dict[Degree, Fraction]:
        return chances_for(self.character, self.name, self.rules.degrees, self.dc)

    @property
    def hopeless(self) -> bool:
        return bool(self.dc) and not (self.chances[Degree.SUCCESS] or self.chances[Degree.CRITICAL])

    def feet_for(self, degree: Degree) -> float:
        return {Degree.SUCCESS: self.feet, Degree.CRITICAL: self.critical_feet}.get(degree, 0)

    def __str__(self) -> str:
        if not self.dc:
            return str(self.difficulty)
        if target := self.character.targets.get(self.name):
            return target_in_words(target)
        bonus = bonus_for(self.character, self.name)
        return _("{check} {bonus:+} against {dc}", check=_(self.label), bonus=bonus, dc=str(self.difficulty))


def state_of(trip: Trip) -> SkillTrip:
    return trip.skill or SkillTrip()


def feet_left(trip: Trip) -> float:
    left = trip.course.feet - trip.done
    return left if left > EPSILON else 0


def speed_of(game: Game, token: str) -> float:
    return game.character(token).speed or game.pack.skill.played.speed


def passage_of(game: Game, trip: Trip) -> Passage | None:
    region = game.situation.regions.get(trip.course.route)
    return region.passage if region else None


def terrain_of(game: Game, token: str, trip: Trip) -> str | None:
    """The angle, or the size of the passage to this token. It is empty for a walk, and None if it does not fit."""
    if trip.course.face:
        return angle_for(game.pack, trip.course.face.angle)
    if passage := passage_of(game, trip):
        return tightened(game.pack, size_of(game.pack, passage), game.character(token).size if passage.scaled else 0)
    return ""


def climbs_by_nature(game: Game, token: str, face: Face) -> bool:
    """Whether a creature's climb speed is enough for a surface."""
    dcs = angle_dcs(game.pack, face)
    return clings(game.character(token), underside=bool(dcs and not dcs.climb_speed))


def _hands_needed(game: Game, token: str) -> int:
    hands = game.pack.skill.played.climb.hands
    return min(hands, 1) if game.character(token).one_handed else hands


def _lacks_hands(game: Game, token: str) -> bool:
    character = game.character(token)
    return free_hands(game, token) < _hands_needed(game, token) and not (character.climb or character.handless)


def _found(game: Game, token: str, trip: Trip) -> dict[str, str]:
    """The ticks that the region, the route, the light and other people call for, each with why."""
    course, place = trip.course, trip.course.name or _("The place")
    obstacle = course.face or passage_of(game, trip)
    standing = parse_modifiers(game.pack, course.kind, obstacle.modifiers, stored=True) if obstacle else ()
    found = {one.id: place for one in standing if one.id in ("darkness", "helped")}
    if course.face:
        found |= dict.fromkeys(features_of(game.pack, course.face), place)
        found |= {"rope": rope} if (rope := fixed_rope(game, course, trip.done)) else {}
        has_time = not game.fighting(token) and not conditions.no_gear(game, token)
        if _lacks_hands(game, token) and (has_time or state_of(trip).stowed):
            found["stowed"] = ""
    if dark := cannot_see(game, token):
        found["darkness"] = dark
    elif sees_anyway(game, token):
        found.pop("darkness", None)
    return found


def _counted(game: Game, token: str, trip: Trip) -> set[str]:
    return {name for name, ticked in (dict.fromkeys(_found(game, token, trip), True) | trip.chosen).items() if ticked}


def hands_wanted(game: Game, token: str, trip: Trip) -> str:
    """Why a climber must put something away first, if they must."""
    if not trip.course.face or not _lacks_hands(game, token) or "stowed" in _counted(game, token, trip):
        return ""
    if not task_for(game, token, trip).dc:
        return ""
    return ngettext(
        "Needs {count} free hand to climb.", "Needs {count} free hands to climb.", _hands_needed(game, token)
    )


def stows(game: Game, token: str, trip: Trip) -> bool:
    """Whether a climber's hands are free only because they put something away."""
    return bool(trip.course.face) and _lacks_hands(game, token) and "stowed" in _counted(game, token, trip)


def _upside_down(game: Game, trip: Trip) -> int:
    """What the tick for being upside down adds to a DC. There is no tick where the surface says so for everybody."""
    face, rule = trip.course.face, game.pack.climb.modifiers.get(INVERTED)
    if not face or not rule:
        return 0
    standing = any(one.id == INVERTED for one in parse_modifiers(game.pack, "climb", face.modifiers, stored=True))
    return 0 if standing else -rule.value * game.pack.skill.played.point


def _ticks(game: Game, token: str, trip: Trip) -> Iterator[Tick]:
    found = _found(game, token, trip)
    labels = {**(FEATURES if trip.course.face else {}), "darkness": N_("Darkness"), "helped": N_("Helped")}
    for name, label in labels.items():
        if name == "helped" and helpers(game, token):
            continue
        why = found.get(name) or (sees_anyway(game, token) if name == "darkness" else "")
        yield Tick(name, _(label), name in found, why, gain=name not in ("slick", "darkness"))
    if harder := _upside_down(game, trip):
        yield Tick(INVERTED, _("Upside down"), False, "", gain=harder < 0)
    if trip.course.face and _lacks_hands(game, token):
        held, locked = in_hand(game, token, climbing=True), conditions.no_gear(game, token)
        yield Tick("stowed", _("Puts away what is in hand"), "stowed" in found, held, None, locked)


def read_member(game: Game, form: Form, token: str, trip: Trip) -> Trip:
    if trip.stage == "waiting" and trip.course.route in game.situation.tokens:
        trip = trip.anchored(game.at(trip.course.route))
    return replace(trip, chosen=read_ticks(game, form, token, trip, _ticks(game, token, trip)), skill=state_of(trip))


def _climbing(game: Game, token: str, face: Face, counted: set[str]) -> tuple[Difficulty, float, float]:
    rules, speed = game.pack.skill.played.climb, speed_of(game, token)
    if climbs_by_nature(game, token, face):
        return Difficulty(0, (mid_sentence(M_("Climb speed")),)), speed, speed
    difficulty = surface_difficulty(game.pack, face, counted)
    if not difficulty.dc and not angle_dcs(game.pack, face):
        return difficulty, speed, speed
    more = speed * rules.speed_share + rules.fast_feet * max(0, (speed - rules.fast_above + EPSILON) // rules.fast_step)
    feet = max(speed, rules.feet + more) if game.character(token).climb and rules.speed_share else rules.feet + more
    return difficulty, feet, max(feet, rules.critical_feet + more)


def _squeezing(game: Game, token: str, trip: Trip) -> tuple[Difficulty, float, float]:
    rules, speed = game.pack.skill.played.squeeze, speed_of(game, token)
    size = terrain_of(game, token, trip) or ""
    difficulty = passage_difficulty(game.pack, passage_of(game, trip) or Passage(), size)
    if not difficulty.dc:
        feet = speed * (rules.crawl_share if size else 1)
        return difficulty, feet, feet
    share, minutes = speed * rules.speed_share, game.round_seconds / 60
    feet = rules.feet_a_minute * minutes + share
    return difficulty, feet, max(feet, rules.critical_feet_a_minute * minutes + share)


def task_for(game: Game, token: str, trip: Trip, *, helped: bool = True) -> Task:
    """A token's next check. Without `helped`, it is as it will be once the help at hand is used up."""
    rules, face, counted = game.pack.skill.played, trip.course.face, _counted(game, token, trip)
    difficulty, feet, critical = _climbing(game, token, face, counted) if face else _squeezing(game, token, trip)
    aided = "helped" in counted or bool(helpers(game, token, helped=helped))
    difficulty = difficulty.changed([
        (mid_sentence(M_("Darkness")), rules.darkness * ("darkness" in counted)),
        (mid_sentence(M_("Helped")), rules.helped * aided),
        (mid_sentence(M_("Upside down")), _upside_down(game, trip) if INVERTED in counted else 0),
        (mid_sentence(M_("Carrying somebody")), rules.carrying * bool(burden(game, token))),
    ])  # fmt: skip
    character, name = game.character(token), rules.climb.check if face else rules.squeeze.check
    name = "climbing" if face and has_check(character, "climbing") else name
    return Task(rules, name, character, difficulty, feet, critical)


def past_the_rope(game: Game, token: str, trip: Trip, *, helped: bool = True) -> tuple[float, Task] | None:
    """The feet to where a short rope begins or ends, and the check from there on, if that is ahead and differs."""
    change = ropes.change_at(game, trip.course, trip.done)
    if change is None:
        return None
    far = task_for(game, token, replace(trip, done=change), helped=helped)
    return None if far.dc == task_for(game, token, trip, helped=helped).dc else (change - trip.done, far)


def checks_later(game: Game, token: str, trip: Trip) -> bool:
    """Whether there will be checks past the end of a short rope."""
    far = past_the_rope(game, token, trip)
    return bool(far and far[1].dc)


def is_covered(game: Game, token: str, trip: Trip) -> bool:
    """Whether a success in a passage still stands: the passage has got no harder since."""
    return 0 < task_for(game, token, trip, helped=False).dc <= state_of(trip).beaten


def needs_check(game: Game, token: str, trip: Trip) -> bool:
    return bool(task_for(game, token, trip).dc) and not is_covered(game, token, trip)
