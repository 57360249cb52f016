"""The skill rules' part of the Climb dialog: each member's check, and the main buttons with their odds."""

from functools import partial

from piton_rules.core.action import turns
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.odds.race_odds import race_chances
from piton_rules.core.odds.rope_odds import Protection
from piton_rules.core.party.parties import in_file, leader, read_choices
from piton_rules.core.rolls.chances import all_of, any_of, chance, risk
from piton_rules.core.rule_set import Party
from piton_rules.model.forms import Button, Chance, Group, Line
from piton_rules.model.record import replace
from piton_rules.model.state import Trip
from piton_rules.skill.odds import check_chances, passage_ends, race_for, race_with
from piton_rules.skill.task import (
    CHECK,
    KEEP,
    Task,
    checks_later,
    feet_left,
    hands_wanted,
    needs_check,
    past_the_rope,
    task_for,
)
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import N_, _, ngettext


def tasks_of(game: Game, token: str, choice: str, trip: Trip) -> list[Task]:
    """The first check, the rest of that press's, and those after it."""
    return [task_for(game, token, trip, helped=helped) for helped in (True, choice == KEEP, False)]


def _climb_odds(game: Game, party: Party, choice: str) -> tuple[Chance, ...]:
    """Help lasts for one press: every check of a run, and otherwise only the first."""
    per_round = game.pack.skill.played.climb.checks_a_round
    races = []
    for token, trip in party.items():
        task, far = (
            task_for(game, token, trip, helped=choice == KEEP),
            past_the_rope(game, token, trip, helped=choice == KEEP),
        )
        if protection := (task.dc or far) and Protection(game, token, trip):
            race = race_with(protection, partial(tasks_of, game, token, choice))
        else:
            race = race_for(task, feet_left(trip), task_for(game, token, trip), far)
        races.append(race if race.rounds is None else race._replace(rounds=race.rounds / per_round))
    return race_chances(races, in_one_press=choice == KEEP)


def _passage_odds(game: Game, party: Party) -> tuple[Chance, ...]:
    tasks = [task_for(game, token, trip) for token, trip in party.items() if needs_check(game, token, trip)]
    through, stuck = [passage_ends(task)[0] for task in tasks], [passage_ends(task)[1] for task in tasks]
    alone = len(party) == 1
    return (
        chance("top", _("get through") if alone else _("all get through"), all_of(through), "good"),
        risk("stuck", _("stuck") if alone else _("anyone gets stuck"), any_of(stuck)),
    )


def _whole_odds(game: Game, party: Party, choice: str) -> tuple[Chance, ...]:
    """Nothing is shown for a climb past the limit of exact odds."""
    try:
        return _climb_odds(game, party, choice) if leader(party)[1].course.face else _passage_odds(game, party)
    except BadInputError:
        return ()


def _checks_left(game: Game, token: str) -> int:
    return int(turns.share_left(game, token) * game.pack.skill.played.climb.checks_a_round + EPSILON)


def _free_buttons(game: Game, party: Party, task: Task) -> list[Button]:
    token, lead = leader(party)
    hint = _("No new roll") if task.dc else _("No roll is needed")
    if not game.fighting(token) and any(checks_later(game, member, trip) for member, trip in party.items()):
        whole = _whole_odds(game, party, KEEP)
        return [
            Button(_("To the rope's end"), "go", CHECK, hint, main=True),
            Button(_("Keep climbing"), "go", KEEP, _("Until the end, or a slip"), whole, main=True, default=True),
        ]
    if not (lead.course.face and game.fighting(token) and _checks_left(game, token) > 1):
        return [Button(_("Continue") if lead.done else _("Go"), "go", KEEP, hint, main=True, default=True)]
    return [
        Button(_("One action"), "go", CHECK, hint, main=True, default=True),
        Button(_("The rest of the turn"), "go", KEEP, hint, main=True),
    ]


def _main_buttons(game: Game, party: Party) -> list[Button]:
    token, lead = leader(party)
    task, climbing, alone = task_for(game, token, lead), bool(lead.course.face), len(party) == 1
    if not any(needs_check(game, member, trip) for member, trip in party.items()):
        return _free_buttons(game, party, task)
    fighting = game.fighting(token)
    odds = check_chances(task, climbing=climbing) if alone else ()
    if climbing and fighting:
        odds += _whole_odds(game, party, CHECK)
    hint = (
        _("{distance} on a success", distance=game.show(min(task.feet, feet_left(lead)))) if climbing and alone else ""
    )
    one = Button(
        _("One check"), "go", CHECK, hint if alone else _("For each of them"), odds, main=True, default=fighting
    )
    if not fighting:
        label = N_("Keep climbing") if climbing else N_("Keep trying")
        until = N_("Until the end, or a slip") if climbing else N_("Until through, or stuck")
        whole = _whole_odds(game, in_file(game, party, "rope"), KEEP)
        return [one, Button(_(label), "go", KEEP, _(until), whole, main=True, default=True)]
    if climbing and (left := _checks_left(game, token)) > 1:
        hint = ngettext("Up to {count} check", "Up to {count} checks", left)
        return [one, Button(_("The rest of the turn"), "go", KEEP, hint, main=True)]
    return [one]


def draw(game: Game, form: Form, party: Party, ready: list[str]) -> None:
    """Add each member's check, and the buttons for those who are ready."""
    party = read_choices(game, form, party)
    going = {}
    for token in ready:
        if why := hands_wanted(game, token, party[token]):
            form.lines.append(Line(why, game.token(token).name, "bad"))
        else:
            going[token] = party[token]
    form.buttons += _main_buttons(game, going) if going else []
    for place, (token, trip) in enumerate(in_file(game, party, "rope").items(), 1):
        summary, short_handed = str(task_for(game, token, trip)), token in ready and token not in going
        if len(party) == 1:
            form.groups.append(Group(token, _("Your check"), summary, open=short_handed or bool(game.action.form)))
        else:
            odds = [f"{one.shown} {one.label}" for one in _whole_odds(game, {token: trip}, KEEP)[:1]]
            title = f"{place}. {game.token(token).name}"
            form.groups.append(Group(token, title, " · ".join([summary, *odds]), open=short_handed))
    if any(button.odds for button in form.buttons):
        note = _("The odds use the bonus on the sheet. Advantage, rerolls and the like are left out.")
        form.lines[0] = replace(form.lines[0], working=note)
