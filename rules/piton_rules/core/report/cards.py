"""An action's cards, with what is secret kept to the GM's."""

from piton_rules.core.action.game import Game
from piton_rules.core.report.leads import leads
from piton_rules.core.world.secrets import players_see
from piton_rules.model.forms import Line
from piton_rules.model.outcome import Card, Damage, Roll
from piton_rules.model.record import replace
from piton_rules.text.messages import _, labelled


def _all_private(game: Game) -> bool:
    """Whether the GM rolls in private, and the action is about NPCs alone."""
    if not game.situation.private_rolls:
        return False
    asked = [one.token for one in game.changes.questions.values() if one]
    about = {*[token for token, _secret, _line in game.lines], *[meter.token for meter in game.meters], *asked}
    return all(game.token(token).npc for token in about if token in game.situation.tokens)


def _hides_numbers(game: Game, token: str, line: Line) -> bool:
    return game.token(token).npc and bool(line.working) and line not in game.open_workings


def _has_bonus(roll: Roll) -> bool:
    """Whether a roll's dice and its total, taken together, would give a number away."""
    return roll.total != sum(sum(term.values) for term in roll.terms)


def _for_players(game: Game, token: str, line: Line) -> Line:
    about = game.token(token)
    working = "" if _hides_numbers(game, token, line) else line.working
    return replace(line, who=_("A creature") if about.nameless else about.name, working=working)


def _title_for_players(game: Game) -> str:
    """What the GM has somebody do at the edge of a secret Drop does not give its name away."""
    for route, region in game.situation.regions.items():
        if region.drop and game.title == labelled(_("Climb"), region.name) and not players_see(game, route):
            return _("Climb")
    return game.title


def cards(game: Game) -> tuple[Card, ...]:
    """One card for everybody and one for GMs only, each if it has anything on it.

    A line that loses its working on the players' card is repeated whole on the GM's.
    """
    private = _all_private(game)
    lines: dict[bool, dict[int, Line]] = {False: {}, True: {}}
    for place, (token, secret, line) in enumerate(game.lines):
        if secret or private or _hides_numbers(game, token, line):
            lines[True][place] = line
        if not (secret or private):
            lines[False][place] = _for_players(game, token, line)
    opened = [one for key, one in game.changes.questions.items() if one and key not in game.state.questions]
    withheld = {token for token, _secret, line in game.lines if _hides_numbers(game, token, line)}
    dice = [(secret or (roll.token in withheld and _has_bonus(roll)), roll) for secret, roll in game.rolls]
    drawn = []
    for for_gm, told in lines.items():
        meters = [meter for meter in game.meters if (private or game.token(meter.token).secret) == for_gm]
        asked = [question for question in opened if question.secret == for_gm]
        if told or meters or asked:
            rolls = [roll for secret, roll in dice if (private or secret) == for_gm]
            title = (game.title if for_gm else _title_for_players(game)) or game.minor_title or "Piton"
            leading = leads(game, title, told, asked, for_gm=for_gm)
            drawn.append(Card(title, for_gm, tuple(told.values()), tuple(rolls), tuple(meters), leading, game.gm_title))
    return tuple(drawn)


def damage(game: Game) -> tuple[Damage, ...]:
    """The action's damage, marked where a game system's own message about it would say more than the card does."""
    private = _all_private(game)
    return tuple(
        replace(one, secret=True) if private or game.token(one.token).secret or game.token(one.token).nameless else one
        for one in game.damage
    )
