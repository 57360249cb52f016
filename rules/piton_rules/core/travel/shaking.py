"""A creature that is being climbed tries to shake its climbers off, and is reminded on its turn that it can."""

from fractions import Fraction

from piton_rules.core.action import turns
from piton_rules.core.action.checks import DIE
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.core.falling import falls
from piton_rules.core.rolls.chances import chance
from piton_rules.core.rolls.dice import Formula, working
from piton_rules.core.travel import gate, holding_on, riding, trips
from piton_rules.model.forms import Button, Chance
from piton_rules.model.record import replace
from piton_rules.model.state import Question
from piton_rules.text.errors import RefusedError
from piton_rules.text.messages import N_, _

KIND = "shake-off"
LABEL = N_("Shake them off")
_OFFERED = "shake-offered"


def climbers_of(game: Game, creature: str) -> list[str]:
    return [token for token in riding.climbers_on(game, creature) if not falls.awaited(game, token)]


def _contest(game: Game, creature: str, climber: str) -> tuple[int, int]:
    return game.rules(trips.own_trip(game, climber)).shake(game, creature)


def chance_off(game: Game, creature: str, token: str) -> Fraction:
    """The chance that `shake` loosens one of a creature's climbers."""
    bonus, par = _contest(game, creature, climbers_of(game, creature)[0])
    held = [holding_on.chance_to_hold(game, token, die + bonus - par) for die in range(1, DIE + 1)]
    return 1 - sum(held, Fraction(0)) / DIE


def odds(game: Game, creature: str, *, for_gm: bool) -> tuple[Chance, ...]:
    """Each climber's chance of coming off. A player learns nothing of an NPC's, which would give its numbers away."""
    known = [
        one for one in climbers_of(game, creature) if for_gm or not (game.token(one).npc or game.token(one).secret)
    ]
    game.need([creature, *known])
    return tuple(
        chance(f"off.{one}", _("{name} comes off", name=game.token(one).name), chance_off(game, creature, one))
        for one in known
    )


def why_not(game: Game, creature: str) -> str:
    combat = game.situation.combat
    if why := gate.cannot_move(game, creature):
        return why
    if not combat or not game.fighting(creature):
        return ""
    if combat.token != creature:
        return _("Can only do this on its own turn.")
    return _("Has tried this turn already.") if turns.last_done(game, creature, KIND) >= combat.round else ""


def shake(game: Game, creature: str) -> None:
    """The creature rolls once, and each climber holds on against that."""
    climbers = climbers_of(game, creature)
    game.need([creature, *climbers])
    game.title = _("Shaking off")
    turns.note_done(game, creature, KIND)
    bonus, par = _contest(game, creature, climbers[0])
    roll = game.roll(creature, Formula(((1, DIE),), bonus), N_("Shaking off"))
    game.say(creature, _("Tries to shake off whoever is on it."), working=working(roll))
    for token in climbers:
        holding_on.hold_on(game, token, "", roll.total - par)


def _question(game: Game, creature: str) -> Question:
    question = game.question(KIND, creature, _("Is being climbed."), ())
    shown = odds(game, creature, for_gm=question.secret)
    return replace(question, buttons=(Button(_(LABEL), "answer", "shake", odds=shown),))


def remind(game: Game, creature: str) -> None:
    """Put the offer on a card as a creature's turn begins. After one is passed over, there is none until it shakes."""
    if not climbers_of(game, creature) or why_not(game, creature):
        return
    if turns.last_done(game, creature, KIND) >= turns.last_done(game, creature, _OFFERED):
        game.title = _("Shaking off")
        turns.note_done(game, creature, _OFFERED)
        game.ask(_question(game, creature))


def answer_reminder(game: Game, question: Question, _form: Form) -> None:
    """If the odds are no longer those on the card, the new ones are shown and nothing is rolled."""
    creature = question.token
    if why := why_not(game, creature) if climbers_of(game, creature) else _("Nobody is on it any more."):
        raise RefusedError(why)
    now = _question(game, creature)
    shown, current = ([(one.key, one.exact) for one in asked.buttons[0].odds] for asked in (question, now))
    if shown == current:
        shake(game, creature)
    else:
        game.title = _("Shaking off")
        game.ask(replace(now, text=_("The odds have changed.")))


def close_reminders(game: Game) -> None:
    """A reminder lasts for one turn, while there is still somebody to shake off and a try left."""
    combat = game.situation.combat
    for key, question in list(game.questions.items()):
        if question.kind == KIND:
            creature = question.token
            due = combat and combat.token == creature and turns.last_done(game, creature, KIND) < combat.round
            if not (due and climbers_of(game, creature)):
                game.close(key)
