"""Busy hands: a climber, or somebody whose gear is out of reach, needs leave to use an item.

The module stops the use of an item only for a token that is stored with `hands_busy`, and then sends `use-item`.
"""

from piton_rules.core.action import conditions
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.travel import trips
from piton_rules.core.world.courses import title_of
from piton_rules.model.forms import Button
from piton_rules.model.outcome import Result
from piton_rules.model.record import replace
from piton_rules.model.state import Question
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _

KIND = "use-item"
LEAVE = "may-use"
"""The condition of one who has leave. Its note names the item, and is empty for any item."""
LONGEST_NAME = 100


def are_busy(game: Game, token: str) -> bool:
    trip = trips.under_way(game, token)
    return bool(trip and trip.course.face) or conditions.no_gear(game, token)


def _may_use(game: Game, token: str, item: str) -> bool:
    """Whoever walks on ceilings climbs with no hands."""
    if not are_busy(game, token) or any(one.id == LEAVE and one.note in ("", item) for one in game.conditions(token)):
        return True
    return game.character(token).ceilings and not conditions.no_gear(game, token)


def use_item(game: Game) -> None:
    """The action's option names the item. The result says whether it may be used at once."""
    token, item = game.actor(), game.action.option.strip()[:LONGEST_NAME]
    if not item:
        raise BadInputError("action.option", _("must name the item"))
    allowed = _may_use(game, token, item)
    game.results.append(Result(token, KIND, {"item": item, "success": allowed}))
    if allowed:
        return
    trip, for_gm = game.trip(token), game.situation.settings.approval
    game.title = title_of(trip.course) if trip else _("Hands busy")
    buttons = [
        Button(_("Allow it"), "answer", "item", _("This item, until the far end"), gm=for_gm),
        Button(_("Allow anything"), "answer", "any", _("Every item, until the far end"), gm=for_gm),
        Button(_("Leave it"), "answer", "no"),
    ]
    out_of_reach = N_("Wants to use {item}, but their gear is out of reach.")
    text = (
        out_of_reach if conditions.no_gear(game, token) else N_("Wants to use {item}, but needs both hands to climb.")
    )
    game.close_aside(token, KIND)
    game.ask(replace(game.question(KIND, token, _(text, item=item), buttons), other=item, aside=True))


def answer(game: Game, question: Question, _form: Form) -> None:
    token, item, option = question.token, question.other, game.action.option
    if option == "no":
        game.say(token, _("Does not use {item}.", item=item), secret=question.secret)
        return
    if are_busy(game, token):
        conditions.give(game, token, LEAVE, note=item if option == "item" else "")
    told = N_("May use {item} until the far end.") if option == "item" else N_("May use any item until the far end.")
    game.say(token, _(told, item=item), "good", secret=question.secret)


def settle(game: Game, token: str) -> bool:
    """Whether a token's hands are busy as an action ends. If they are not, its leave and any request for it lapse."""
    busy = are_busy(game, token)
    if not busy:
        game.close_aside(token, KIND)
        conditions.end(game, token, lambda one, _rule: one.id == LEAVE)
    return busy
