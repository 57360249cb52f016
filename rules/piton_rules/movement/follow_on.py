"""What follows from any action: moves go on, arrivals are met, and queues move up."""

from dataclasses import replace

from piton_rules.core import conditions, riding, trips
from piton_rules.core.form import Form
from piton_rules.core.game import NO_CLIMBER, Game
from piton_rules.dialogs.other_actions import repair
from piton_rules.dialogs.party import title_of
from piton_rules.in_six.attempt import needs_roll, obstruction, prospect, set_out, terrain_for
from piton_rules.in_six.roll import settled
from piton_rules.model.forms import Button
from piton_rules.model.state import Question, Trip
from piton_rules.movement.moves import walk
from piton_rules.progress import approaches, next_check
from piton_rules.text.errors import BadInputError


def _sure_pace(game: Game, token: str, trip: Trip) -> str:
    """The pace at which a token would go without being asked, if it cannot fail there."""
    if next_check.applies(game, trip):
        return "" if needs_roll(game, token, trip) else approaches.CHECK
    terrain, fastest = terrain_for(game, token, trip), trips.paces(game.pack)[-1]
    if not terrain:
        return fastest
    last = game.changes.paces.get(token) or game.state.paces.get(token, "")
    pace = (
        last if trip.course.kind == "cave" and last in game.pack.in_six.paces and not game.fighting(token) else fastest
    )
    return pace if settled(prospect(game, token, trip, terrain, pace)[0] or 0) else ""


def _meet(game: Game, party: dict[str, Trip]) -> None:
    """Meet those who have come to one obstacle together. No dialog opens for a roll that nobody can fail."""
    for token, trip in list(party.items()):
        if why := obstruction(game, token, trip):
            game.title = game.title or title_of(trip.course)
            buttons = [Button("Wave through", "answer", "wave", gm=True), Button("Step back", "answer", "back")]
            if game.route(trip.course.route).blocked_by:
                buttons.insert(0, Button("Repair the route", "answer", "repair", gm=True))
            game.ask(game.question("wave", token, why, buttons))
            del party[token]
    sure = {token: _sure_pace(game, token, trip) for token, trip in party.items()}
    if not all(sure.values()):
        return
    for token, trip in party.items():
        takes_rounds = trip.course.face and game.fighting(token) and not next_check.applies(game, trip)
        if takes_rounds or needs_roll(game, token, trip) or trips.blocker(game, token, trip):
            game.title = game.title or title_of(trip.course)
            progress = next_check.state_of(trip) if next_check.applies(game, trip) else None
            game.set_trip(token, replace(trip, stage="queued", pace=sure[token], progress=progress))
            set_out(game, token)
        else:
            game.skip(token, f"needs no roll for {trip.course.name}.")
            trips.finish(game, token)


def answer_wave(game: Game, question: Question, _form: Form) -> None:
    token, trip = question.token, trips.own_trip(game, question.token)
    if game.action.option == "repair":
        repair(game, trip.course.route)
        game.arrived.append(token)
        game.say(token, "Finds the route repaired.")
    elif game.action.option == "wave":
        trips.finish(game, token)
        game.say(token, "Is waved through.")
    else:
        trips.turn_back(game, token)
        game.say(token, f"Steps back. {question.text}")


def _next_in_queue(game: Game) -> str:
    """Somebody who set out behind a token that this action touched, and whose way is now clear."""
    before = [game.state.climbers.get(token, NO_CLIMBER).trip for token in game.changes.climbers]
    asked = game.state.questions.get(game.action.question)
    routes = {trip.course.route for trip in (*before, asked and game.trip(asked.token)) if trip}
    for token, trip in game.trips().items() if routes else ():
        waits = trip.stage == "queued" and trip.course.route in routes and not game.fighting(token)
        if waits and not trips.blocker(game, token, trip) and not conditions.pinned(game, token):
            return token
    return ""


def settle(game: Game) -> None:
    while True:
        if game.walks:
            token, spots, last = game.walks.pop(0)
            walk(game, token, spots, "onward", 0, last)
        elif token := _next_in_queue(game):
            game.title = game.title or title_of(trips.own_trip(game, token).course)
            set_out(game, token)
        elif game.arrived:
            waiting = {token: trip for token in game.arrived if (trip := game.trip(token)) and trip.stage == "waiting"}
            game.arrived.clear()
            for route in dict.fromkeys(trip.course.route for trip in waiting.values()):
                party = {token: trip for token, trip in waiting.items() if trip.course.route == route}
                try:
                    _meet(game, party)
                except BadInputError as error:
                    _let_pass(game, party, error)
        else:
            riding.follow(game)
            return


def _let_pass(game: Game, party: dict[str, Trip], error: BadInputError) -> None:
    """A region that cannot be read stops nobody. The GM is told what is wrong with it."""
    for token, trip in party.items():
        game.say(token, f"Piton cannot read {trip.course.name}. {error}.", "note", secret=True)
        if game.trip(token) is trip:
            (trips.turn_back if trip.course.face else trips.finish)(game, token)
