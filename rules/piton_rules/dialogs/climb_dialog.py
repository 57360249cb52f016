"""The Climb dialog: where a token or party stands, each pace with its odds, and whatever else is legal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from piton_rules.core import conditions, trips
from piton_rules.core.chances import pace_chances, percent
from piton_rules.core.fall_risk import pace_odds, peril_on
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.dialogs.other_actions import SHARED, deeds_for
from piton_rules.dialogs.party import Party, gather, hindrance, read_party, title_of
from piton_rules.in_six.attempt import obstruction, prospect, rubble_for, show_modifiers, terrain_for
from piton_rules.in_six.odds import AttemptOdds
from piton_rules.in_six.roll import CHANCE_DIE
from piton_rules.model.forms import Button, Group, Line, Tone
from piton_rules.model.state import Trip
from piton_rules.progress import dialog as progress
from piton_rules.progress.next_check import applies
from piton_rules.text.errors import BadInputError
from piton_rules.text.lengths import show_seconds

_TO_CLIMB = {"up": "to climb", "down": "to climb down", "across": "to cross"}


class Prospect(NamedTuple):
    """What one member faces at one pace. There is no chance where there is no roll to make."""

    chance: int | None
    odds: AttemptOdds


def _prospects(game: Game, party: Party) -> dict[str, dict[str, Prospect]]:
    """Each member's prospects at each pace, as the route will be once those ahead have used it."""
    found: dict[str, dict[str, Prospect]] = {}
    key = next(iter(party.values())).course.route
    as_it_is = game.route(key)
    for token, trip in party.items():
        terrain = terrain_for(game, token, trip) or ""
        peril, found[token] = peril_on(game, token, trip, terrain), {}
        for pace in trips.paces(game.pack):
            chance = prospect(game, token, trip, terrain, pace)[0] if terrain else None
            found[token][pace] = Prospect(chance, pace_odds(game, token, terrain, pace, chance, peril))
        route = game.route(key)
        rope = route.rope or (trip.fix_rope and not game.fighting(token))
        game.set_route(key, replace(route, rope=rope, tighter=route.tighter - rubble_for(game, trip)))
    game.set_route(key, as_it_is)
    return found


def _pace_button(game: Game, party: Party, pace: str, each: Sequence[Prospect]) -> Button:
    token, lead = next(iter(party.items()))
    remembered = game.state.paces.get(token, "") if lead.course.kind == "cave" else ""
    usual = pace == (game.action.option or lead.pace or remembered)
    paces, odds = game.pack.in_six.paces, pace_chances([one.odds for one in each])
    label, hints = paces[pace].label, [_time(game, party, pace)]
    if all(one.chance is None for one in each):
        label, hints, odds = "Continue", [f"{label} · {hints[0]}", "No new roll"], ()
    elif len(party) == 1:
        hints[0] = f"{each[0].chance} in {CHANCE_DIE} · {hints[0]}"
    if len(party) == 1 and (made := trips.slowed(game, token, pace)) != pace:
        hints.append(f"Slowed to {paces[made].label.lower()}")
    return Button(label, "go", pace, "\n".join(hints), odds, main=True, default=usual)


def _pace_buttons(game: Game, form: Form, party: Party) -> dict[str, str]:
    """Add a button for each pace. Returns each member's chance of a clean run at each, for their summary."""
    needed = any(terrain_for(game, token, trip) for token, trip in party.items())
    prospects, paces = _prospects(game, party), trips.paces(game.pack)
    if not needed:
        odds = pace_chances([next(iter(prospects.values()))[paces[0]].odds])
        form.buttons.append(Button("Go", "go", hint="No roll is needed", odds=odds, main=True, default=True))
        return {}
    form.buttons += [_pace_button(game, party, pace, [own[pace] for own in prospects.values()]) for pace in paces]
    return {
        token: " · ".join([f"{game.pack.in_six.paces[pace].label} {percent(own[pace].odds.clean)}" for pace in paces])
        for token, own in prospects.items()
    }


def _time(game: Game, party: Party, pace: str) -> str:
    rounds = max(
        trips.rounds_for(
            trip.course.feet - trip.done,
            trips.feet_a_round(game.pack, game.character(token), trips.slowed(game, token, pace)),
        )
        for token, trip in party.items()
    )
    return trips.show_rounds(rounds) if game.fighting(next(iter(party))) else show_seconds(rounds * game.round_seconds)


def _where(game: Game, token: str, trip: Trip) -> str:
    course = trip.course
    column = "" if applies(game, trip) else terrain_for(game, token, trip) or ""
    terrain = game.pack.table(course.kind).terrains.get(column)
    way = (course.direction if terrain else _TO_CLIMB[course.direction]) if course.face else "long"
    covered = f", {game.show(trip.done)} covered" if trip.done else ""
    return f"{terrain.label + ', ' if terrain else ''}{game.show(course.feet)} {way}{covered}."


def _in_six(game: Game, form: Form, party: Party, ready: Sequence[str]) -> None:
    terrains = {token: terrain_for(game, token, trip) for token, trip in party.items()}
    token, lead = next(iter(party.items()))
    terrain = terrains[token]
    counted = show_modifiers(prospect(game, token, lead, terrain, trips.paces(game.pack)[0])[1]) if terrain else ""
    summaries = _pace_buttons(game, form, {member: party[member] for member in ready}) if ready else {}
    if len(party) == 1:
        fresh = bool(terrain) and (not lead.rolled or bool(game.action.form))
        form.groups.append(Group(token, "Modifiers", counted or "None", open=fresh))
    else:
        if summaries:
            form.lines[0] = replace(form.lines[0], working="The marching order, with each one's chance of a clean run")
        columns = game.pack.table(lead.course.kind).terrains
        for place, (member, own) in enumerate(terrains.items(), 1):
            differs = f" ({columns[own].label.lower()})" if own and own != terrain else ""
            title = f"{place}. {game.token(member).name}{differs}"
            form.groups.append(Group(member, title, summaries.get(member, ""), open=False))
    if any(field.group == "gm" for field in form.fields):
        form.groups.append(Group("gm", "For the GM", open=False))


def offer_dialog(game: Game, form: Form) -> None:
    """Fill in the dialog for the action's tokens. A value that cannot be read leaves the form up, with the cause."""
    tokens = [game.actor()]
    form.title = "Climb"
    by_progress = game.situation.settings.rules == "progress"
    try:
        party = gather(game, form)
        tokens = list(party)
        lead = party[tokens[0]]
        form.title = title_of(lead.course)
        form.lines.append(Line(_where(game, tokens[0], lead), game.token(tokens[0]).name if len(party) == 1 else ""))
        ready = []
        for token, trip in party.items():
            why = hindrance(game, token, trip) or obstruction(game, token, trip)
            if not why:
                ready.append(token)
                other = trips.blocker(game, token, trip)
                why = f"Must wait behind {game.name(other)}." if other else ""
            if why and not conditions.pinned(game, token):
                form.lines.append(Line(why, game.token(token).name, "bad"))
        by_progress = by_progress or applies(game, lead)
        if applies(game, lead):
            party = read_party(game, form, party)
            progress.offer_ways(game, form, party, {token: party[token] for token in ready})
        elif ready or len(party) > 1:
            _in_six(game, form, read_party(game, form, party), ready)
    except BadInputError as error:
        form.lines.append(Line(str(error), tone="bad"))
    deeds = [
        button for token in tokens for button in deeds_for(game, token) if len(tokens) == 1 or button.kind in SHARED
    ]
    form.buttons += dict.fromkeys(deeds)
    if form.approvals and game.needs_approval():
        form.lines.append(Line(f"The GM will be asked to approve: {'; '.join(form.approvals)}.", tone="note"))
    for token in tokens:
        for condition in game.conditions(token):
            rule, who = conditions.rule_of(game, condition), game.token(token).name * (len(tokens) > 1)
            tone: Tone = "note" if rule.bars == "nothing" else "bad"
            form.lines.append(Line(f"{conditions.describe(game, condition)}. {rule.text}".strip(), who, tone))
        form.questions += game.asked(token)
        if (trip_now := game.trip(token)) and trip_now.stage == "waiting" and not game.asked(token):
            form.on_close = "cancel"
    if len(tokens) == 1:
        progress.offer_extras(game, form, tokens[0], in_use=by_progress)


def offer_states(game: Game, form: Form) -> None:
    """One line for each of a token's conditions, in order, with any time that it has left."""
    form.lines += [Line(conditions.describe(game, one)) for one in game.conditions(game.actor())]
