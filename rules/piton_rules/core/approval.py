"""What a player claims for themselves goes to the GM first."""

from collections.abc import Mapping
from dataclasses import replace

from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.model.forms import Button
from piton_rules.model.state import Question, Trip
from piton_rules.text.messages import _


def approve_or_decline() -> list[Button]:
    return [Button(_("Approve"), "answer", "yes", gm=True), Button(_("Decline"), "answer", "no", gm=True)]


def approved(game: Game, form: Form, party: Mapping[str, Trip]) -> bool:
    """Send a player's own claims to the GM, in place of any that they sent before."""
    for key, question in list(game.questions.items()):
        if question.kind == "approve" and question.token in party:
            game.close(key)
    if not form.approvals or not game.needs_approval():
        return True
    text = f"Needs approval. {'; '.join(form.approvals)}."
    question = game.question("approve", next(iter(party)), text, approve_or_decline())
    claimed = {name: value for name, value in game.action.form.items() if name != "trouble"}
    if (route := next(iter(party.values())).course.route) in game.situation.tokens:
        claimed["route"] = route
    hidden = any(game.token(token).hidden for token in party)
    game.ask(replace(question, action=replace(game.action, form=claimed), secret=hidden))
    return False


def decline(game: Game, question: Question) -> None:
    game.say(question.token, "The GM declines.")
    game.prompts += question.action.tokens if question.action else ()
