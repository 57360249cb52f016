"""What follows from any action: moves go on, arrivals are met, and queues move up."""

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.climber.grip import too_steep_for_paws
from piton_rules.core.falling import reactions
from piton_rules.core.party import hauling
from piton_rules.core.party.parties import obstruction, set_out
from piton_rules.core.rope import belays
from piton_rules.core.travel import carrying, coming_off, flooding, gate, riding, shaking, trips
from piton_rules.core.world.courses import title_of
from piton_rules.model.forms import Button
from piton_rules.model.record import replace
from piton_rules.model.state import Question, Trip
from piton_rules.movement import shoves, waiting
from piton_rules.movement.moves import walk
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _, pgettext


def _open(game: Game, token: str, trip: Trip) -> bool:
    """A passage that is wide enough to walk through is no obstacle, even to a body that is dragged along it."""
    return not trip.course.face and game.rules(trip).is_trivial(game, token, trip)


def _refusal(game: Game, token: str, trip: Trip) -> str:
    why = gate.cannot_move(game, token)
    return why if why and not _open(game, token, trip) else ""


def _has_a_way(game: Game, token: str, come: dict[str, Trip]) -> bool:
    """Whether a beast that cannot climb has something to choose from: a gap to jump, or friends who could haul it."""
    trip = come[token]
    if not too_steep_for_paws(game, token, trip) or gate.cannot_move(game, token):
        return False
    return bool(game.climber(token).aim) or any(not obstruction(game, *other) for other in come.items())


def _meet(game: Game, party: dict[str, Trip]) -> None:
    """Meet those who have come to one obstacle together. No dialog opens for a roll that nobody can fail."""
    come = dict(party)
    for token, trip in come.items():
        belays.review(game, token)
        if hauling.awaits_lowering(game, token, trip.course) or _has_a_way(game, token, come):
            del party[token]  # Its dialog opens, and offers that.
        elif why := obstruction(game, token, trip) or _refusal(game, token, trip):
            game.title = game.title or title_of(trip.course)
            buttons = [Button(_("Wave through"), "answer", "wave", gm=True), Button(_("Step back"), "answer", "back")]
            if game.route(trip.course.route).blocked_by:
                buttons.insert(0, Button(_("Repair the route"), "answer", "repair", gm=True))
            if trip.course.face and trip.course.direction == "down":
                buttons.insert(1, Button(pgettext("to do", "Fall"), "answer", "push", gm=True))
            game.ask(game.question("wave", token, why, buttons))
            del party[token]
    free = {token: trip for token, trip in party.items() if _open(game, token, trip) or not gate.cannot_go(game, token)}
    # Whoever could swim a flooded passage is shown their breath first.
    free = {
        token: trip
        for token, trip in free.items()
        if not flooding.is_flooded(game, trip.course) or gate.cannot_move(game, token)
    }
    sure = {token: paced for token, trip in free.items() if (paced := game.rules(trip).unasked(game, token, trip))}
    for token, trip in sure.items() if len(sure) == len(party) else ():
        if game.rules(trip).is_trivial(game, token, trip) and not trips.blocker(game, token, trip):
            game.skip(token, _("needs no roll for {name}.", name=trip.course.name))
            trips.finish(game, token)
        else:
            game.title = game.title or title_of(trip.course)
            game.set_trip(token, replace(trip, stage="queued"))
            set_out(game, token)


def answer_wave(game: Game, question: Question, _form: Form) -> None:
    token, trip = question.token, trips.own_trip(game, question.token)
    if game.action.option == "repair":
        game.set_route(trip.course.route, game.route(trip.course.route).repaired())
        game.arrived.append(token)
        game.say(token, _("Finds the route repaired."))
    elif game.action.option == "push":
        shoves.push_over(game, token, trip.course)
    elif game.action.option == "wave":
        trips.finish(game, token)
        game.say(token, _("Is waved through."))
    else:
        trips.turn_back(game, token)
        game.say(token, _("Steps back. {reason}", reason=question.text))


def _move_up(game: Game, token: str) -> None:
    """Send off the next in line, unless their odds have got worse since the action that put them there."""
    trip = trips.own_trip(game, token)
    game.title = game.title or title_of(trip.course)
    pressed_now = game.action.kind == "go" and token in game.action.tokens
    if not pressed_now and game.rules(trip).has_worsened(game, token, trip):
        game.say(token, _("The way is clear, but the odds have changed. Choose a pace again."))
        waiting.ask_again(game, token, trip)
    else:
        set_out(game, token)


def follow_on(game: Game) -> None:
    while True:
        if game.walks:
            token, spots, last = game.walks.pop(0)
            walk(game, token, spots, "onward", 0, last)
        elif token := waiting.next_in_queue(game):
            _move_up(game, token)
        elif game.arrived:
            come = {token: trip for token in game.arrived if (trip := game.trip(token)) and trip.stage == "waiting"}
            game.arrived.clear()
            for route in dict.fromkeys(trip.course.route for trip in come.values()):
                party = {token: trip for token, trip in come.items() if trip.course.route == route}
                try:
                    _meet(game, party)
                except BadInputError as error:
                    _let_pass(game, party, error)
        else:
            coming_off.drop_the_unheld(game)
            hauling.tie_off_loads(game)
            riding.follow(game)
            carrying.follow(game)
            reactions.settle(game)
            shaking.close_reminders(game)
            waiting.drop_missed_turns(game)
            waiting.ask_those_let_through(game)
            waiting.tell_who_waits(game)
            return


def _let_pass(game: Game, party: dict[str, Trip], error: BadInputError) -> None:
    """A region that cannot be read stops nobody. The GM is told what is wrong with it."""
    for token, trip in party.items():
        told = _("Piton cannot read {name}. {problem}.", name=trip.course.name, problem=error)
        game.say(token, told, "note", secret=True)
        if game.trip(token) is trip:
            (trips.turn_back if trip.course.face else trips.finish)(game, token)
