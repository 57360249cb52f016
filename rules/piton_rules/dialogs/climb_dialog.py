"""The Climb dialog, and the action that its main buttons send. Both read the same form, so they cannot disagree."""

from piton_rules.core.action import claims, conditions
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber.grip import too_steep_for_paws
from piton_rules.core.falling import reactions
from piton_rules.core.party import breath_odds
from piton_rules.core.party.parties import able, hindrance, leader, obstruction, read_choices, set_out
from piton_rules.core.rolls.chances import percent
from piton_rules.core.rope import belays, ropes
from piton_rules.core.rule_set import Party
from piton_rules.core.travel import morale, trips
from piton_rules.core.world.courses import title_of
from piton_rules.dialogs import belay_actions, body_actions, fall_warnings, haul_actions, jump_dialog, obstacle_picker
from piton_rules.dialogs.marching_order import gather
from piton_rules.dialogs.other_actions import FOR_ALL, FOR_ONE, OF_A_ROUTE, buttons_for
from piton_rules.model.forms import Button, Line, Tone
from piton_rules.model.record import replace
from piton_rules.model.state import Condition, Trip
from piton_rules.side_view.routes import for_dialog
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, as_sentence, labelled, listed, ngettext

_TO_GO = {"up": N_("{distance} to climb"), "down": N_("{distance} to climb down"), "across": N_("{distance} to cross")}
_OF_FALLING = ("fall", "may_fall", "slip", "grief")
"""The keys of the odds that show that a climb may end in a fall."""
_FOR_NEIGHBOURS = ("help", "belay", "carry", "ride")
MOST_UNFOLDED = 3


def _way(game: Game, trip: Trip, *, after_terrain: bool) -> str:
    course = trip.course
    distances = obstacle_picker.DISTANCES if after_terrain else _TO_GO
    return _(distances[course.direction] if course.face else N_("{distance} long"), distance=game.show(course.feet))


def _covered(game: Game, trip: Trip) -> str:
    units = int(round(trip.done / game.unit_feet, 1))
    covered = ngettext("{distance} covered", "{distance} covered", units, distance=game.show(trip.done))
    return covered if trip.done else ""


def _where(game: Game, party: Party) -> str:
    """The heading: what is true of the whole party, and then, by name, what is true of only some."""
    first, lead = leader(party)
    terrain = game.rules(lead).terrain_label(game, first, lead)
    facts = {
        token: (_way(game, trip, after_terrain=bool(terrain)), _covered(game, trip)) for token, trip in party.items()
    }
    shared = [fact for fact in facts[first] if all(fact in own for own in facts.values())]
    names: dict[str, list[str]] = {}
    for token, own in facts.items():
        if rest := listed([fact for fact in own if fact not in shared]):
            names.setdefault(rest, []).append(game.token(token).name)
    phrases = [listed([terrain, *shared]), *[labelled(listed(who), rest) for rest, who in names.items()]]
    return " ".join([as_sentence(phrase) for phrase in phrases if phrase])


def _with_claims(game: Game, form: Form, party: Party) -> Party:
    for token, trip in party.items():
        game.rules(trip).read_sheet(game, form, token)
    return party


def _ready(game: Game, form: Form, party: Party) -> list[str]:
    """The members who can go on. The form says what is in anybody's way."""
    ready = []
    for token, trip in party.items():
        why = hindrance(game, token, trip) or obstruction(game, token, trip)
        if not why:
            ready.append(token)
            other = trips.blocker(game, token, trip)
            why = _("Must wait behind {name}.", name=game.name(other)) if other else ""
        if why and why != conditions.pinned(game, token):
            form.lines.append(Line(why, game.token(token).name, "bad"))
    return ready


def _note_reactions(game: Game, form: Form, party: Party) -> None:
    """Say that the odds of a climb leave out a reaction, where somebody may fall and there is one."""
    odds = [one for button in form.buttons for one in button.odds if one.label]
    risky = any(one.key in _OF_FALLING or (one.key == "top" and one.shown != percent(1.0)) for one in odds)
    if risky and any(trip.course.face and reactions.at_hand(game, token) for token, trip in party.items()):
        note = f"{form.lines[0].working} {_(reactions.LEFT_OUT)}"
        form.lines[0] = replace(form.lines[0], working=note.strip())


def _note_short_rope(game: Game, form: Form, trip: Trip) -> None:
    course, feet = trip.course, ropes.hanging_feet(game, trip.course)
    if feet and not ropes.reaches_all(game, course):
        short = ropes.feet_down(game, course, ropes.ends_of(course)[1].elevation) - feet
        form.lines.append(Line(_(game.rules(trip).short_rope, distance=game.show(short)), tone="note"))


def _once_each(buttons: list[Button]) -> list[Button]:
    """Of the things that one member does for a party, the button of the first who may, or else of the first."""
    found: dict[tuple[str, str], Button] = {}
    for button in sorted([one for one in buttons if one.kind in FOR_ONE], key=lambda one: bool(one.refused)):
        found.setdefault((button.kind, button.option), button)
    return list(found.values())


def _buttons_on(game: Game, token: str, route: str) -> list[Button]:
    """A token's buttons, less those of other routes, which would look the same. A macro may still press those."""
    return [one for one in buttons_for(game, token) if one.kind not in OF_A_ROUTE or one.option in ("", route)]


def _fold_crowd(game: Game, form: Form) -> None:
    """Among friends there is a button or two for each of them, which would bury those for the climb itself."""
    crowd = [one for one in form.buttons if one.kind in _FOR_NEIGHBOURS and one.option not in game.situation.targets]
    if len(crowd) > MOST_UNFOLDED:
        title = _("Help, belay or carry somebody")
        form.buttons[:] = [replace(one, fold=title) if one in crowd else one for one in form.buttons]


def _state_line(game: Game, condition: Condition, who: str) -> Line:
    rule = conditions.rule_of(game, condition)
    tone: Tone = "note" if rule.bars == "nothing" else "bad"
    return Line(conditions.explained(conditions.describe(game, condition), rule), who, tone)


def _draw_states(game: Game, form: Form, token: str, who: str) -> None:
    for condition in [one for one in game.conditions(token) if not (who and one.id == belays.BELAYED and one.team)]:
        form.lines.append(_state_line(game, condition, who))
    form.questions += [*game.asked(token), *morale.asked_round(game, token)]
    if (trip := game.trip(token)) and trip.stage == "waiting" and not game.asked(token):
        form.on_close = "cancel"


def _draw_ropework(game: Game, form: Form) -> None:
    """For those who are stopped before a jump: who belays them, and what they can do for somebody on a rope."""
    tokens = [token for token in dict.fromkeys(game.action.tokens) if token in game.situation.tokens]
    found = [one for token in tokens for part in (belay_actions, haul_actions) for one in part.buttons(game, token)]
    found = [one for one in found if one.kind != "use-pitons"]
    form.buttons += found if len(tokens) == 1 else _once_each(found)
    _fold_crowd(game, form)
    haul_actions.draw_weights(game, form)
    if len(tokens) == 1 and (belay := belays.belay_on(game, tokens[0])):
        form.lines.append(_state_line(game, belay, ""))


def offer_dialog(game: Game, form: Form) -> None:
    """Fill in the dialog for the action's tokens. A value that cannot be read leaves the form up, with the cause."""
    tokens, in_use = [game.actor()], {game.situation.settings.rules}
    if jump_dialog.draw_stopped(game, form):
        _draw_ropework(game, form)
        return
    if body_actions.draw_climbed(game, form):
        form.title = _("Shaking off")
        form.buttons += body_actions.shaking_first(buttons_for(game, tokens[0]))
        _draw_states(game, form, tokens[0], "")
        return
    form.title = _("Climb")
    others: dict[str, list[Button]] = {}
    try:
        party = gather(game, form)
        tokens, (first, lead) = list(party), leader(party)
        form.title = title_of(lead.course)
        form.side_view = lambda: for_dialog(game, party | form.party)
        form.lines.insert(0, Line(_where(game, party), game.token(first).name if len(party) == 1 else ""))
        form.rests_on += [(one.course.route, round(one.course.feet - one.done, 3)) for one in party.values()]
        form.rests_on.append(ropes.hanging_feet(game, lead.course))
        others = {token: _buttons_on(game, token, lead.course.route) for token in tokens}  # As approved so far.
        ready, rules = _ready(game, form, _with_claims(game, form, party)), game.rules(lead)
        in_use.add(rules.name)
        rolling = [token for token in ready if not trips.only_steps_off(party[token])]
        if ready and not rolling:
            form.buttons.append(Button(_("Continue"), "go", "", _("No roll is needed"), main=True, default=True))
        rules.draw(game, form, party, rolling)
        breath_odds.draw(game, form, {token: party[token] for token in ready})
        _note_reactions(game, form, party)
        _note_short_rope(game, form, lead)
    except BadInputError as error:
        form.lines.append(Line(str(error), tone="bad"))
    others = others or {token: buttons_for(game, token) for token in tokens}
    buttons = [button for own in others.values() for button in own]
    jump_dialog.draw_buttons(game, form)
    for button in dict.fromkeys([button for button in buttons if len(tokens) == 1 or button.kind in FOR_ALL]):
        sharing = [one for one in tokens if button in others[one]]
        form.buttons.append(fall_warnings.warned(game, button, sharing, form.buttons))
    form.buttons += _once_each(buttons) if len(tokens) > 1 else []
    form.buttons += [one for one in others[tokens[0]] if one.kind == "use-pitons"] if len(tokens) > 1 else []
    _fold_crowd(game, form)
    haul_actions.draw_weights(game, form)
    if form.approvals and game.needs_approval():
        asked = _("The GM will be asked to approve: {claims}.", claims=claims.claims_on(form))
        form.lines.append(Line(asked, tone="note"))
    for token in tokens:
        _draw_states(game, form, token, game.token(token).name if len(tokens) > 1 else "")
    for rules in game.rule_sets.values() if len(tokens) == 1 else ():
        rules.draw_last(game, form, tokens[0], in_use=rules.name in in_use)


def _leave_beasts(game: Game, first: str, lead: Trip) -> None:
    """Those that came with the party and cannot climb wait no longer, and are free to be moved or hauled."""
    for token, trip in game.trips().items():
        waits = token in game.action.tokens and trip.stage == "waiting" and trip.course.route == lead.course.route
        if waits and too_steep_for_paws(game, token, trip) and not too_steep_for_paws(game, first, lead):
            trips.turn_back(game, token)
            game.say(token, _("Cannot climb, and stays unless it is hauled."), "note")


def go(game: Game) -> None:
    """Set out, or go on, by the main button that the action's option names."""
    if game.action.goes_on and not any(game.trip(token) for token in game.action.tokens):
        for token in game.action.tokens:
            game.skip(token, _("is no longer on its route."))
        return
    form = Form(game.action.form, drawn=False)
    party = able(game, read_choices(game, form, _with_claims(game, form, gather(game, form))))
    lead = leader(party)[1]
    rules, rolling = game.rules(lead), {token: trip for token, trip in party.items() if not trips.only_steps_off(trip)}
    choice = rules.choice(game, rolling) if rolling else ""
    game.title = title_of(lead.course)
    if (creature := game.situation.tokens.get(lead.course.route)) and creature.name != lead.course.name:
        game.gm_title = title_of(replace(lead.course, name=creature.name))
    if trips.has_own_card(game, lead):
        game.thread = lead.thread
    if claims.approved(game, form, party, lead.course.route):
        obstacle_picker.remember(game, leader(party)[0], lead.course)
        _leave_beasts(game, *leader(party))
        for token in [token for token in party if token not in rolling]:
            set_out(game, token)
        if rolling:
            rules.go(game, rolling, choice)


def offer_states(game: Game, form: Form) -> None:
    """One line for each of a token's conditions, in order, with any time that it has left."""
    form.lines += [Line(conditions.describe(game, one)) for one in game.conditions(game.actor())]
