"""What was shown is what is rolled: a digest of what a form's buttons rest on.

It is taken from what the form comes to, and not from the facts that went in. So no fact that matters can be missed,
and a change that makes no difference to these tokens spoils nothing.
"""

import re
from hashlib import blake2s

from piton_rules.core.form import Form
from piton_rules.core.game import Game

_FIGURE = re.compile(r"[-+]?[0-9]+")


def _figures(text: str) -> list[str]:
    """The numbers in a text. The words are left out, so that a referee with another language gets the same digest."""
    return sorted(_FIGURE.findall(text))


def _hashed(facts: object) -> str:
    return blake2s(repr(facts).encode(), digest_size=6).hexdigest()


def _place(game: Game, token: str) -> object:
    """A token on a trip is placed by its course, since it may still be on its way to where Piton last sent it."""
    if trip := game.trip(token):
        return trip.course.route, trip.course.direction
    at = game.at(token)
    return round(at.x), round(at.y), round(at.elevation * 1000), at.level


def places(game: Game) -> str:
    """The first part of a digest: where the action's tokens are."""
    return _hashed([_place(game, token) for token in game.action.tokens if token in game.situation.tokens])


def digest_of(game: Game, form: Form) -> str:
    """Buttons that name a neighbour are left out: they come and go as others move, and are checked when pressed."""
    buttons = [
        (one.kind, one.option, _figures(f"{one.label} {one.hint}"), [(chance.key, chance.exact) for chance in one.odds])
        for one in form.buttons
        if one.option not in game.situation.tokens
    ]
    texts = [*[group.summary for group in form.groups], *form.approvals]
    return f"{places(game)}-{_hashed((form.rests_on, [_figures(text) for text in texts], buttons))}"
