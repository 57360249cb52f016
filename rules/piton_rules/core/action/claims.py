"""The one gate for claims. What a player supplies is compared, by its effect, with what they had without it.

Anything better is noted with `claim`, and `approved` then puts it to the GM before anything is rolled.
"""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.model.forms import Button
from piton_rules.model.record import replace
from piton_rules.model.state import Question, Trip
from piton_rules.text.messages import _, pgettext


class Tick(NamedTuple):
    """Something that may count for one climber, and that they can tick or untick in the dialog."""

    key: str
    label: str
    found: bool
    """The sheet or the scene calls for it."""
    hint: str
    gain: bool | None
    """Whether it is ticking or unticking it that needs approval. None means neither."""
    locked: bool = False
    """A player cannot change it now."""


def claim(game: Game, form: Form, token: str, what: str) -> None:
    """Note something for the GM to approve."""
    alone = len(game.action.tokens) == 1
    form.approvals.append(what if alone else _("{claim} for {name}", claim=what, name=game.token(token).name))


def claim_about(game: Game, form: Form, token: str, name: str, worded: Callable[[str], str]) -> None:
    """Note something for the GM to approve, about a token that players know by another `name`, or by its own."""
    form.approvals.append(worded(name))
    if name != game.token(token).name:
        form.as_gm_reads[worded(name)] = worded(game.token(token).name)


def without(what: str) -> str:
    return _("Without {modifier}", modifier=what)


def read_ticks(game: Game, form: Form, token: str, trip: Trip, ticks: Iterable[Tick]) -> dict[str, bool]:
    """Offer some ticks, and return those in which the form differs from what was found."""
    chosen = {}
    for key, label, found, hint, gain, locked in ticks:
        before = trip.chosen.get(key, found)
        read = form.locked if locked and not game.action.gm else form.check
        ticked = read(f"mod.{token}.{key}", label, before, hint, token)
        if ticked != found:
            chosen[key] = ticked
        if ticked == gain and ticked != before:
            claim(game, form, token, label if ticked else without(label))
    return chosen


def claims_on(form: Form, *, for_gm: bool = False) -> str:
    claims = [form.as_gm_reads.get(one, one) for one in form.approvals] if for_gm else form.approvals
    return pgettext("between the entries of a list that have commas in them", "; ").join(claims)


def approval_question(game: Game, kind: str, token: str, claims: str) -> Question:
    buttons = [Button(_("Approve"), "answer", "yes", gm=True), Button(_("Decline"), "answer", "no", gm=True)]
    return game.question(kind, token, _("Needs approval: {claims}.", claims=claims), buttons)


def approved(game: Game, form: Form, party: Collection[str], route: str = "") -> bool:
    """Send a player's own claims to the GM, in place of any that they sent before."""
    for key, question in list(game.questions.items()):
        if question.kind == "approve" and question.token in party:
            game.close(key)
    if not form.approvals or not game.needs_approval():
        return True
    question = approval_question(game, "approve", next(iter(party)), claims_on(form))
    if form.as_gm_reads:
        named = approval_question(game, "approve", question.token, claims_on(form, for_gm=True))
        question = replace(question, gm_text=named.text)
    claimed = dict(game.action.form)
    if route in game.situation.tokens:
        claimed["route"] = route
    secret = any(game.token(token).secret for token in party)
    game.ask(replace(question, action=replace(game.action, form=claimed, digest=""), secret=secret))
    return False


def decline(game: Game, question: Question) -> None:
    game.say(question.token, _("The GM declines."))
    game.prompts += question.action.tokens if question.action else ()
