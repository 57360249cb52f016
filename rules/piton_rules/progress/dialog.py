"""The progress rules' part of the Climb dialog: the DC or dice, each approach, and the odds."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber import reading
from piton_rules.core.odds.race_odds import race_chances
from piton_rules.core.odds.rope_odds import Protection
from piton_rules.core.party.parties import in_file, leader, read_choices
from piton_rules.core.rolls.chances import chance
from piton_rules.core.rolls.race import Race
from piton_rules.core.rule_set import Party
from piton_rules.core.travel import trips
from piton_rules.core.world.courses import face_on
from piton_rules.model.forms import Button, Chance, Group, Line
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.progress import form_claims, next_check, power_actions, surface_form
from piton_rules.progress.approaches import (
    CHECK,
    GUARANTEE,
    KEEP,
    READ,
    SWING,
    WALL_RUN,
    feet_left,
    needs_no_roll,
    open_approaches,
    sure_feet,
    swing_feet,
)
from piton_rules.progress.check import Check
from piton_rules.progress.climb import reading_check
from piton_rules.progress.climber import ignored_powers
from piton_rules.progress.odds import chance_to_read, check_chances, race_for, race_with
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, as_sentence, listed


def _first(game: Game, token: str, trip: Trip, approach: str) -> Check:
    check = next_check.check_on(game, token, trip)
    return check._replace(skill=next_check.state_of(trip).run_up) if approach == WALL_RUN else check


def _checks(game: Game, token: str, approach: str, trip: Trip) -> list[Check]:
    """The first check, the rest of that press's, and those after it."""
    later = [next_check.check_on(game, token, trip, helped=helped) for helped in (approach == KEEP, False)]
    return [_first(game, token, trip, approach), *[check._replace(studied=False) for check in later]]


def race_of(game: Game, token: str, trip: Trip, approach: str) -> Race:
    """Help lasts for one press: every check of Keep climbing, and otherwise only the first."""
    if needs_no_roll(game, token, trip):
        return Race(1.0, 1.0, [])
    if protection := Protection(game, token, trip):
        return race_with(protection, partial(_checks, game, token, approach))
    later = next_check.check_on(game, token, trip, helped=approach == KEEP)._replace(studied=False)
    far = next_check.past_the_rope(game, token, trip, helped=approach == KEEP)
    return race_for(later, feet_left(trip), _first(game, token, trip, approach), far)


def _odds(game: Game, party: Mapping[str, Trip], approach: str) -> tuple[Chance, ...]:
    """Nothing is shown for a climb past the limit of exact odds, or for a total that is already known."""
    if any(next_check.state_of(trip).total is not None for trip in party.values()):
        return ()
    (token, lead), *others = party.items()
    single = () if others or approach == KEEP else check_chances(_first(game, token, lead, approach))
    if approach == CHECK and single and not game.fighting(token):
        return single
    try:
        races = [race_of(game, token, trip, approach) for token, trip in party.items()]
        return (*single, *race_chances(races, in_one_press=approach == KEEP))
    except BadInputError:
        return single


def reading_chance(game: Game, token: str, trip: Trip) -> Fraction:
    return chance_to_read(reading_check(game, token, trip))


def _main_buttons(game: Game, party: Mapping[str, Trip]) -> list[Button]:
    (token, lead), *others = party.items()
    if all(needs_no_roll(game, member, trip) for member, trip in party.items()):
        return [Button(_("Go"), "go", CHECK, _("No roll is needed"), main=True, default=True)]
    approaches = set.intersection(*[set(open_approaches(game, member, trip)) for member, trip in party.items()])
    typed = next_check.state_of(lead).total

    def rolled(approach: str, title: str, *, default: bool = False) -> Button:
        dice = str(_first(game, token, lead, approach).formula) if typed is None else _("Total {total}", total=typed)
        hint = _("Until a decision") if approach == KEEP else "" if others else dice
        return Button(title, "go", approach, hint, _odds(game, party, approach), main=True, default=default)

    def free(approach: str, title: str, feet: float) -> Button:
        hint = _("No roll") if others else _("{distance}, no roll", distance=game.show(min(feet, feet_left(lead))))
        return Button(title, "go", approach, hint, main=True)

    buttons, powers = [rolled(CHECK, _("One check"), default=KEEP not in approaches)], game.pack.progress.powers
    if KEEP in approaches:
        buttons.append(rolled(KEEP, _("Keep climbing"), default=True))
    if WALL_RUN in approaches:
        buttons.append(rolled(WALL_RUN, _(powers["wall-run"].label)))
    if GUARANTEE in approaches:
        buttons.append(free(GUARANTEE, _(powers["guarantee"].label), sure_feet(next_check.check_on(game, token, lead))))
    if SWING in approaches:
        buttons.append(free(SWING, _("Swing"), swing_feet(game, token)))
    if not all(reading.has_tried(game, member, lead.course.route) for member in party):
        known = others or typed is not None
        odds = () if known else (chance("read", _("to pass"), reading_chance(game, token, lead), "good"),)
        buttons.append(Button(_("Read the surface"), "go", READ, _("One try. A success aids the next roll"), odds))
    return buttons


def draw(game: Game, form: Form, party: Party, ready: list[str]) -> None:
    """Add each member's dice, and a button for each approach that is open to those who are ready."""
    party = in_file(game, read_choices(game, form, party), "tool.rope")
    first, lead = leader(party)
    surface = next_check.check_on(game, first, lead).surface
    form.lines.insert(1, Line(as_sentence(surface_form.in_words(game, face_on(lead), surface))))
    form.rests_on.append(surface.against)
    if ready:
        form.buttons += _main_buttons(game, {token: party[token] for token in ready})
    unfolded = bool(ready) and not any(group.open for group in form.groups)
    for token, trip in party.items():
        name, check = game.token(token).name, next_check.check_on(game, token, trip)
        if len(party) == 1:
            form.groups.append(Group(token, _("Your check"), check.parts(heading=True), open=unfolded))
        else:
            odds = _odds(game, {token: trip}, CHECK if game.fighting(token) else KEEP)
            shown = [f"{one.shown} {one.label}" for one in odds if one.key in ("top", "rounds")]
            form.groups.append(Group(token, name, " · ".join([str(check.formula), *shown]), open=False))
        form.lines += [Line(why, name, "bad") for why in ignored_powers(game.pack.progress, game.character(token).form)]
    if len(party) == 1 and trips.under_way(game, first):
        text = N_("While climbing, no other check that needs hands is allowed.")
        if "quiet-climber" in next_check.powers(game, first):
            text = N_("While climbing, no other check that needs hands is allowed, except {skills}.")
        form.lines.append(Line(_(text, skills=listed(map(_, game.pack.progress.quiet_skills))), tone="note"))


def draw_last(game: Game, form: Form, token: str, *, in_use: bool) -> None:
    """Add the bonus that some powers ask for, and the button that opens the climber's form."""
    if any(button.kind in power_actions.NEED_A_BONUS for button in form.buttons):
        power_actions.read_bonus(form)
    if any(button.kind == form_claims.KIND for button in form.buttons):
        form.rests_on.append(replace(game.as_written(token).form, momentum=0))
    if in_use and game.token(token).actor:
        form.buttons.append(Button(_("Skill and powers"), "climber-form"))
