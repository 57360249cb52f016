"""Picking up what lies on the ground: a button in the dialog, and a question for whoever comes upon it."""

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game, same_place
from piton_rules.core.climber import left_items
from piton_rules.core.rule_set import TokenAction
from piton_rules.core.travel import gate, trips
from piton_rules.core.travel.helping import courses_at_hand
from piton_rules.model.forms import Button
from piton_rules.model.state import LeftItem, Question
from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import _, labelled, listed, ngettext

KIND = "pick-up"


def _is_loose(game: Game, token: str, rope: LeftItem) -> bool:
    """Whether a token has come to a rope whose climb has been deleted, or moved away from it."""
    here, tied = game.at(token), rope.tied
    if not tied or not left_items.is_beside(game, token, here, tied):
        return False
    if any(trip.course.route == rope.route for trip in game.trips().values()):
        return False
    gone = rope.route not in game.situation.regions and not game.route(rope.route).face
    return (gone or same_place(here, tied)) and all(one.route != rope.route for one in courses_at_hand(game, token))


def _in_reach(game: Game, token: str) -> list[str]:
    loose = [key for key, one in game.items().items() if _is_loose(game, token, one)]
    return [*left_items.lying_by(game, token, game.at(token)), *loose]


def _names(game: Game, keys: list[str]) -> str:
    items = game.items()
    return listed([items[key].name for key in keys])


def _hindrance(game: Game, token: str) -> str:
    trip = trips.under_way(game, token)
    return gate.cannot_move(game, token) or (_("Is climbing.") if trip and trip.course.face else "")


def buttons(game: Game, token: str) -> list[Button]:
    keys = _in_reach(game, token) if game.state.items and game.token(token).actor else []
    if not keys or _hindrance(game, token):
        return []
    names = _names(game, keys)
    several = ngettext("Pick up {count} thing", "Pick up {count} things", len(keys))
    return [Button(several if len(keys) > 1 else _("Pick up {item}", item=names), KIND, hint=names, digest="own")]


def _pick_up(game: Game, token: str) -> None:
    keys = _in_reach(game, token)
    game.title = _("Gear")
    game.say(token, _("Picks up {items}.", items=_names(game, keys)), "good")
    for key in keys:
        left_items.hand_over(game, key, token)
    if (trip := game.trip(token)) and trip.stage == "waiting":
        game.prompts += game.action.tokens


def answer(game: Game, question: Question, _form: Form) -> None:
    token = question.token
    if game.action.option != "yes":
        return
    why = _hindrance(game, token) if _in_reach(game, token) else _("There is nothing within reach.")
    if why:
        raise RefusedError(labelled(question.who, why))
    _pick_up(game, token)


def _lying_here(game: Game, keys: list[str]) -> str:
    return _("Lying here: {items}.", items=_names(game, keys))


def _ask(game: Game, token: str, keys: list[str]) -> None:
    game.title = game.title or _("Gear")
    choices = [Button(_("Pick up"), "answer", "yes"), Button(_("Leave it"), "answer", "no")]
    game.ask(game.question(KIND, token, _lying_here(game, keys), choices))


def offer_what_is_found(game: Game) -> None:
    """Ask a player's token that has just come to something whether to pick it up. One of a party is asked, and the
    owner if they are there. The question goes when they do, and follows what lies there."""
    tokens, spoken_for = game.situation.tokens, set()
    for key, question in list(game.questions.items()):
        if question.kind == KIND:
            keys = left_items.lying_by(game, question.token, game.at(question.token))
            spoken_for.update(keys)
            if not keys or question.text != _lying_here(game, keys):
                game.close(key)
            if keys and key not in game.questions:
                _ask(game, question.token, keys)
    if not game.state.items:
        return
    starts = {move.token: tokens[move.token].at for move in game.moves if move.token in tokens}
    starts |= {move.token: move.spots[0] for move in game.action.moves if move.token in tokens}
    owners = {one.owner for one in game.state.items.values()}
    for token in sorted(starts, key=lambda token: token not in owners):
        if tokens[token].npc or not tokens[token].actor or game.trip(token) or game.asked(token):
            continue
        keys = left_items.lying_by(game, token, game.at(token))
        found = set(keys) - spoken_for - {*game.changes.items, *left_items.lying_by(game, token, starts[token])}
        if found and not _hindrance(game, token):
            spoken_for.update(keys)
            _ask(game, token, keys)


ACTIONS: dict[str, TokenAction] = {KIND: _pick_up}
