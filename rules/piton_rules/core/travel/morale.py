"""Morale: one press by the GM rolls it for every NPC that heard a scream, and says who breaks."""

from collections.abc import Iterable
from fractions import Fraction

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.rolls.chances import percent
from piton_rules.core.rolls.dice import Formula, working
from piton_rules.core.rolls.distribution import distribution
from piton_rules.core.travel import gate
from piton_rules.core.world.ground import by_distance
from piton_rules.model.character import Morale
from piton_rules.model.forms import Button, Field
from piton_rules.model.outcome import Result
from piton_rules.model.record import replace
from piton_rules.model.state import Question
from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import N_, _, stressed, with_note

KIND = "morale"
MOST_ASKED = 20


def _dice(morale: Morale) -> Formula:
    return Formula(((morale.count, morale.faces),), morale.bonus)


def _holds(morale: Morale, total: int) -> bool:
    return total <= morale.number if morale.under else total >= morale.number


def chance_to_break(morale: Morale) -> Fraction:
    rolled = distribution(_dice(morale))
    return Fraction(sum([weight for total, weight in rolled.items() if not _holds(morale, total)]), rolled.ways)


def _needs(morale: Morale) -> str:
    text = N_("holds on {number} or less") if morale.under else N_("holds on {number} or more")
    return _(text, number=morale.number)


def _able(game: Game, npcs: Iterable[str]) -> dict[str, Morale]:
    """Those who are still there, are awake, and have morale to check."""
    present = [npc for npc in npcs if npc in game.situation.tokens]
    game.need(present)
    sheets = {npc: game.character(npc) for npc in present}
    return {npc: sheet.morale for npc, sheet in sheets.items() if sheet.morale and not gate.senseless(sheet)}


def _tick(game: Game, npc: str, morale: Morale) -> Field:
    odds = _("{chance} to break", chance=percent(chance_to_break(morale)))
    return Field(npc, game.token(npc).name, "check", True, with_note(odds, f"{_dice(morale)}, {_needs(morale)}"))


def ask(game: Game, token: str, npcs: Iterable[str]) -> bool:
    """Offer the roll for those who heard a token, in place of any earlier offer. Returns whether any can roll."""
    ticks = [_tick(game, npc, morale) for npc, morale in _able(game, npcs).items()]
    if ticks:
        roll = Button(_("Roll morale"), "answer", "roll", gm=True)
        question = game.question(KIND, token, _("Does their nerve hold?"), [roll], ticks)
        game.close_aside(token, KIND)
        game.ask(replace(question, who="", secret=True, aside=True))
    return bool(ticks)


def asked_round(game: Game, token: str) -> list[str]:
    """The GM's open offer for those who heard a token. Its dialog has that too, should the chat be cleared."""
    return [key for key, one in game.questions.items() if game.action.gm and (one.kind, one.token) == (KIND, token)]


def call_for(game: Game) -> None:
    """The GM calls for morale round a token, whatever the cause."""
    token, reach = game.actor(), game.pack.in_six.earshot / game.unit_feet
    near = [token, *[other for away, other in by_distance(game, token, game.at(token)) if away <= reach]]
    game.title = _("Morale")
    if not ask(game, token, [one for one in near if game.token(one).npc][:MOST_ASKED]):
        raise RefusedError(_("No NPC within earshot has a morale score."))


def answer(game: Game, question: Question, form: Form) -> None:
    shown = {tick.name: tick.hint for tick in question.fields if form.check(tick.name, tick.label, True)}
    able = _able(game, shown)
    game.title = game.title or _("Morale")
    if any(_tick(game, npc, morale).hint != shown[npc] for npc, morale in able.items()):
        game.say(question.token, _("A morale score has changed, so nothing is rolled."), "note", secret=True)
        ask(game, question.token, able)
        return
    if not able:
        game.say(question.token, _("Nobody is left to check morale."), "note", secret=True)
    for npc, morale in able.items():
        roll = game.roll(npc, _dice(morale), N_("Morale"), secret=True)
        holds, rolled = _holds(morale, roll.total), with_note(working(roll), _needs(morale))
        game.say(
            npc,
            _("Stands firm.") if holds else stressed(_("**Breaks.**")),
            "plain" if holds else "bad",
            rolled,
            secret=True,
        )
        game.to_do[npc] = "" if holds else _("Have it flee or surrender.")
        game.results.append(Result(npc, KIND, {"total": roll.total, "against": morale.number, "success": holds}))
