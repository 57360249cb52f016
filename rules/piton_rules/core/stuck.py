"""Getting unstuck: the player proposes, and the GM frees."""

from dataclasses import replace

from piton_rules.core import conditions, trips
from piton_rules.core.dice import parse_formula, working
from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.model.forms import Button, Choice, Field
from piton_rules.model.outcome import Damage, Signal
from piton_rules.model.state import Question
from piton_rules.text.errors import RefusedError

QUESTIONS = ("escape", "free")


def ask_escape(game: Game, token: str) -> None:
    """Ask a stuck character's player for an idea, unless that is already in hand."""
    if not conditions.is_stuck(game, token):
        raise RefusedError(f"{game.token(token).name} is not stuck.")
    if any(question.kind in QUESTIONS for question in game.asked(token).values()):
        return
    ideas = tuple(Choice(idea, idea) for idea in game.pack.in_six.escapes)
    fields = [Field("idea", "Idea", "select", ideas[0].value, choices=ideas)] if ideas else []
    fields.append(Field("own", "Or your own", "text", ""))
    game.ask(game.question("escape", token, "How will you get out?", [Button("Propose", "answer", "propose")], fields))


def answer_escape(game: Game, question: Question, form: Form) -> None:
    listed = {choice.value: choice.label for field in question.fields for choice in field.choices}
    idea = form.text("own", "Your own idea") or (form.select("idea", "Idea", listed) if listed else "Wriggle")
    game.thread, game.title = game.action.id, "Stuck"
    game.say(question.token, f"Proposes: {idea}")
    buttons = [Button("Free them", "answer", "free", gm=True), Button("Not enough", "answer", "no", gm=True)]
    damage = Field("damage", "Damage", "text", "", "Optional, such as 1d6")
    game.ask(game.question("free", question.token, "Does that get them out?", buttons, [damage]))


def answer_free(game: Game, question: Question, form: Form) -> None:
    token = question.token
    if game.action.option != "free":
        game.say(token, "It is not enough.", "bad")
        ask_escape(game, token)
        return
    roll = game.roll(token, parse_formula(form.text("damage", "Damage"), "Damage"), "Getting free")
    free(game, token)
    if roll.total > 0:
        game.damage.append(Damage(token, roll.total, game.pack.falling.damage_type))
        game.say(token, f"Takes {roll.total} damage.", "bad", working(roll) if roll.terms else "")
        game.stress(f"{roll.total} damage")


def free(game: Game, token: str) -> None:
    """End being stuck, and all that goes with it. The player then chooses to go on or back."""
    conditions.end(game, token, lambda _, rule: rule.ends == "freed" or rule.stuck)
    for key, question in game.asked(token).items():
        if question.kind in (*QUESTIONS, "save"):
            game.close(key)
    game.say(token, "Is free.", "good")
    game.signals.append(Signal("freed", token))
    if trip := trips.under_way(game, token):
        game.set_trip(token, replace(trip, stage="paused"))
        out = {"out", "dead"} & set(game.character(token).postures.values())
        if trip.course.face and (out or any(rule.limp for rule in conditions.rules_on(game, token))):
            trips.come_off(game, token)
