"""What a token faces at each pace, before it rolls. The dialog and the planner both show this."""

from fractions import Fraction
from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.core.odds.fall_risk import Peril, peril_at
from piton_rules.core.odds.forecast import Forecast, Outlook
from piton_rules.core.odds.rope_odds import Protection
from piton_rules.in_six.attempt import next_roll, terrain_for
from piton_rules.in_six.modifiers import show_modifiers
from piton_rules.in_six.odds import NO_CATCH, AttemptOdds, Catch, attempt_odds, pace_chances
from piton_rules.in_six.own_rolls import own_saves, skill_chance
from piton_rules.in_six.paces import paces, rounds_for, slowed
from piton_rules.in_six.roll import CHANCE_DIE, show_chance
from piton_rules.in_six.rows.mishaps import mishap_on
from piton_rules.model.record import replace
from piton_rules.model.state import Mishap, Modifier, Trip
from piton_rules.text.messages import _, listed


class Prospect(NamedTuple):
    """One token at one pace. There is no chance where there is no roll to make."""

    chance: int | None
    modifiers: list[Modifier]
    odds: AttemptOdds
    peril: Peril
    catch: Catch
    driving: float
    """The rounds that it will spend on pitons."""

    @property
    def roll(self) -> str:
        """A d6 that must fail does not make the way impossible: a failure may come to nothing."""
        if self.chance is None:
            return ""
        return show_chance(self.chance) if self.chance > 0 else _("d6 must fail")


def _catch(protection: Protection, mishap: Mishap) -> Catch:
    endings = protection.endings(mishap.done, mishap.at)
    jolts = [one for one in endings if one.stop and one.amounts]
    unhurt = sum([one.share for one in endings if one.stop and not one.amounts], Fraction(0))
    pulls = max([one.pulls for one in endings])
    return Catch(unhurt, jolts[0].share, jolts[0].amounts, pulls) if jolts else Catch(unhurt, pulls=pulls)


def prospects(game: Game, token: str, trip: Trip) -> dict[str, Prospect]:
    """A token's prospect at each pace, slowest first."""
    terrain, peril, found = terrain_for(game, token, trip) or "", Peril(0, None, None), {}
    catch, driving = NO_CATCH, 0.0
    if trip.course.face and terrain:
        rolling = Trip(trip.course, done=trip.done, terrain=terrain, trouble=trip.trouble)
        mishap = mishap_on(game, token, rolling)
        peril = peril_at(game, token, rolling, mishap.at)
        if protection := Protection(game, token, trip):
            catch, driving = _catch(protection, mishap), protection.rounds_driving
    names, character = paces(game.pack), game.character(token)
    saves, skill = own_saves(game, token), skill_chance(game, token, terrain)
    for pace in names:
        chance, modifiers = next_roll(game, token, trip, terrain, pace)[:2] if terrain else (None, [])
        in_six, slowest = CHANCE_DIE if chance is None else chance, slowed(game, token, pace) == names[0]
        odds = attempt_odds(
            game.pack,
            terrain,
            in_six,
            character,
            peril.formula,
            extra=peril.extra,
            slowest=slowest,
            saves=saves,
            skill=skill,
            catch=catch,
        )
        found[pace] = Prospect(chance, modifiers, odds, peril, catch, driving)
    return found


def terrain_label(game: Game, token: str, trip: Trip) -> str:
    terrain = game.pack.table(trip.course.kind).terrains.get(terrain_for(game, token, trip) or "")
    return _(terrain.label) if terrain else ""


def forecast(game: Game, token: str, trip: Trip) -> Forecast:
    if terrain_for(game, token, trip) is None:
        return Forecast(_("Too big to fit"), {})
    found, feet, outlooks = prospects(game, token, trip), trip.course.feet, {}
    for pace, one in found.items():
        seconds = rounds_for(game, token, pace, feet) * game.round_seconds if feet else None
        details = tuple(
            shown for shown in pace_chances([one.odds]) if shown.key in ("stuck", "fall", "may_fall", "held")
        )
        odds = one.odds
        outlooks[pace] = Outlook(odds.clean, odds.grief, odds.wounds, seconds, details, one.roll, odds.death)
    counted = show_modifiers([replace(modifier, source="") for modifier in one.modifiers])
    whole = Forecast(listed([terrain_label(game, token, trip), counted]) or _("No roll is needed"), outlooks)
    may_fall = any(one.odds.fall or one.odds.may_fall for one in found.values())
    return whole.with_fall(one.peril, game.show) if may_fall else whole
