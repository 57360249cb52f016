"""The progress rules' part of the Climb dialog: the DC or dice, each way of going on, and the odds."""

from collections.abc import Mapping

from piton_rules.core import trips
from piton_rules.core.courses import face_on
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.model.forms import Button, Chance, Group, Line
from piton_rules.model.state import Trip
from piton_rules.progress import next_check, power_actions, surface_form
from piton_rules.progress.approaches import (
    CHECK,
    GUARANTEE,
    KEEP,
    READ,
    SWING,
    WALL_RUN,
    feet_left,
    needs_no_roll,
    sure_feet,
    swing_feet,
    ways_for,
)
from piton_rules.progress.check import Check
from piton_rules.progress.climber import refusals
from piton_rules.progress.odds import check_chances, race_chances, race_for
from piton_rules.progress.race import Race
from piton_rules.text.errors import BadInputError


def _first(game: Game, token: str, trip: Trip, way: str) -> Check:
    check = next_check.check_on(game, token, trip)
    return check._replace(skill=next_check.state_of(trip).run_up) if way == WALL_RUN else check


def _race(game: Game, token: str, trip: Trip, way: str) -> Race:
    """Help lasts for one press: every check of Keep climbing, and otherwise only the first."""
    if needs_no_roll(game, token, trip):
        return Race(1.0, 1.0, [])
    later = next_check.check_on(game, token, trip, helped=way == KEEP)
    return race_for(later, feet_left(trip), _first(game, token, trip, way))


def _odds(game: Game, party: Mapping[str, Trip], way: str) -> tuple[Chance, ...]:
    """Nothing is shown for a climb past the limit of exact odds, or for a total that is already known."""
    if any(next_check.state_of(trip).total is not None for trip in party.values()):
        return ()
    (token, lead), *others = party.items()
    single = () if others or way == KEEP else check_chances(_first(game, token, lead, way))
    if way == CHECK and single and not game.fighting(token):
        return single
    try:
        return (*single, *race_chances([_race(game, token, trip, way) for token, trip in party.items()]))
    except BadInputError:
        return single


def _way_buttons(game: Game, party: Mapping[str, Trip]) -> list[Button]:
    (token, lead), *others = party.items()
    if all(needs_no_roll(game, member, trip) for member, trip in party.items()):
        return [Button("Go", "go", CHECK, "No roll is needed", main=True, default=True)]
    ways = set.intersection(*[set(ways_for(game, member, trip)) for member, trip in party.items()])
    typed = next_check.state_of(lead).total

    def rolled(way: str) -> str:
        return "" if others else str(_first(game, token, lead, way).formula) if typed is None else f"Total {typed}"

    def label(power: str) -> str:
        return game.pack.progress.powers[power].label

    def free(way: str, title: str, feet: float) -> Button:
        return Button(title, "go", way, "No roll" if others else f"{game.show(feet)}, no roll", main=True)

    buttons = [Button("One check", "go", CHECK, rolled(CHECK), _odds(game, party, CHECK), True, KEEP not in ways)]
    if KEEP in ways:
        buttons.append(Button("Keep climbing", "go", KEEP, "Until a decision", _odds(game, party, KEEP), True, True))
    if WALL_RUN in ways:
        buttons.append(Button(label("wall-run"), "go", WALL_RUN, rolled(WALL_RUN), _odds(game, party, WALL_RUN), True))
    if GUARANTEE in ways:
        buttons.append(free(GUARANTEE, label("guarantee"), sure_feet(next_check.check_on(game, token, lead))))
    if SWING in ways:
        buttons.append(free(SWING, "Swing", swing_feet(game, token)))
    return [*buttons, Button("Read the surface", "go", READ, "It risks and gains nothing")]


def offer_ways(game: Game, form: Form, party: Mapping[str, Trip], ready: Mapping[str, Trip]) -> None:
    """Add each member's dice, and a button for each way in which those who are ready can go on."""
    token, lead = next(iter(party.items()))
    form.lines.insert(
        1, Line(f"{surface_form.in_words(game, face_on(lead), next_check.check_on(game, token, lead).surface)}.")
    )
    if ready:
        form.buttons += _way_buttons(game, ready)
    describing = any(group.open for group in form.groups)
    for token, trip in party.items():
        name, check = game.token(token).name, next_check.check_on(game, token, trip)
        if len(party) == 1:
            form.groups.append(
                Group(token, "Your check", check.parts().capitalize(), open=bool(ready) and not describing)
            )
        else:
            odds = _odds(game, {token: trip}, CHECK if game.fighting(token) else KEEP)
            shown = [f"{one.shown} {one.label}" for one in odds if one.key in ("top", "rounds")]
            form.groups.append(Group(token, name, " · ".join([str(check.formula), *shown]), open=False))
        for why in refusals(game.pack.progress, game.character(token).form):
            form.lines.append(Line(f"{why} It does not count.", name, "bad"))
    token = next(iter(party))
    if len(party) == 1 and trips.under_way(game, token):
        quiet = "quiet-climber" in next_check.powers(game, token)
        but = f", except {', '.join(game.pack.progress.quiet_skills)}" if quiet else ""
        form.lines.append(Line(f"While climbing, no other check that needs hands is allowed{but}.", tone="note"))


def offer_extras(game: Game, form: Form, token: str, *, in_use: bool) -> None:
    """Add the bonus that some feats ask for and, where the progress rules are `in_use`, the way to the form."""
    if any(button.kind in power_actions.NEED_A_BONUS for button in form.buttons):
        try:
            power_actions.read_bonus(form)
        except BadInputError as error:
            form.lines.append(Line(str(error), tone="bad"))
    if in_use and game.token(token).actor:
        form.buttons.append(Button("Skill and powers", "climber-form"))
