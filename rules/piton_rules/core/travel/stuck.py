"""Getting unstuck: the player proposes, and the GM frees."""

from piton_rules.core.action import conditions, gists
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.rolls.dice import parse_formula, working
from piton_rules.core.travel import coming_off, trips
from piton_rules.model.forms import Button, Choice, Field
from piton_rules.model.outcome import Signal
from piton_rules.model.record import replace
from piton_rules.model.state import Question
from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import N_, _, as_sentence, show_damage

QUESTIONS = ("escape", "free")


def ask_escape(game: Game, token: str) -> None:
    """Ask a stuck character's player for an idea, unless that is already in hand."""
    if not conditions.is_stuck(game, token):
        raise RefusedError(_("{name} is not stuck.", name=game.token(token).name))
    if any(question.kind in QUESTIONS for question in game.asked(token).values()):
        return
    ideas = tuple(Choice(idea, _(idea)) for idea in game.pack.in_six.escapes)
    fields = [Field("idea", _("Idea"), "select", ideas[0].value, choices=ideas)] if ideas else []
    fields.append(Field("own", _("Or your own"), "text", ""))
    buttons = [Button(_("Propose"), "answer", "propose")]
    game.ask(game.question("escape", token, _("How will you get out?"), buttons, fields))


def answer_escape(game: Game, question: Question, form: Form) -> None:
    ideas = {choice.value: choice.label for field in question.fields for choice in field.choices}
    idea = form.text("own", _("Or your own")) or (
        ideas[form.select("idea", _("Idea"), ideas)] if ideas else _("Wriggle")
    )
    game.thread, game.title, game.answer = game.action.id, _("Stuck"), idea
    told = _("Proposes: {idea}", idea=idea)
    game.say(question.token, told if idea.rstrip("\"'”»)").endswith((".", "!", "?", "…")) else as_sentence(told))
    buttons = [Button(_("Free them"), "answer", "free", gm=True), Button(_("Not enough"), "answer", "no", gm=True)]
    damage = Field("damage", _("Damage"), "text", "", _("Optional, such as 1d6"))
    game.ask(game.question("free", question.token, _("Does that get them out?"), buttons, [damage]))


def answer_free(game: Game, question: Question, form: Form) -> None:
    token = question.token
    if game.action.option != "free":
        game.say(token, _("It is not enough."), "bad")
        ask_escape(game, token)
        return
    roll = game.roll(token, parse_formula(form.text("damage", _("Damage")), N_("Damage")), N_("Getting free"))
    free(game, token)
    game.hurt(token, roll.total)
    if roll.total > 0:
        told = _("Takes **{damage}**.", damage=show_damage(roll.total))
        game.say(token, told, "bad", working(roll) if roll.terms else "", gist=gists.GRAVE)


def free(game: Game, token: str) -> None:
    """End being stuck, and all that goes with it. The player then chooses to go on or back."""
    conditions.end(game, token, lambda _one, rule: rule.ends == "freed" or rule.stuck)
    for key, question in game.asked(token).items():
        if question.kind in (*QUESTIONS, "save"):
            game.close(key)
    game.say(token, _("Is free."), "good")
    game.signals.append(Signal("freed", token))
    if trip := trips.under_way(game, token):
        game.set_trip(token, replace(trip, stage="paused"))
        out = {"out", "dead"} & set(game.character(token).postures.values())
        limp = out or any(rule.limp for rule in conditions.rules_on(game, token))
        if trip.course.face and limp and not conditions.is_slung(game, token):
            coming_off.come_off(game, token)
