"""What was shown is what is rolled: a digest of what a form's buttons rest on.

It is taken from what the form comes to, and not from the facts that went in. So no fact that matters can be missed,
and a change that makes no difference to these tokens spoils nothing.
"""

import re
from hashlib import blake2s

from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.model.forms import Action, Button, Offer
from piton_rules.model.record import replace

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


def _shown(button: Button) -> object:
    odds = [(chance.key, chance.exact) for chance in button.odds]
    return button.kind, button.option, _figures(f"{button.label} {button.hint}"), odds


def _stands_alone(button: Button) -> bool:
    return not button.main and bool(button.odds or button.refused or button.digest)


def _digest_of(game: Game, form: Form) -> str:
    """Buttons that name a neighbour are left out: they come and go as others move, and are checked when pressed."""
    buttons = [
        _shown(one) for one in form.buttons if one.option not in game.situation.tokens and not _stands_alone(one)
    ]
    texts = [*[group.summary for group in form.groups], *form.approvals]
    return _hashed((form.rests_on, [_figures(text) for text in texts], buttons))


def stamped(game: Game, form: Form, offer: Offer) -> Offer:
    """The offer with its digest, and with one on each button that rests on facts of its own."""
    where = places(game)
    buttons = [
        replace(one, digest=f"{where}-{_hashed((_shown(one), bool(one.refused)))}") if _stands_alone(one) else one
        for one in offer.buttons
    ]
    return replace(offer, buttons=tuple(buttons), digest=f"{where}-{_digest_of(game, form)}")


def for_press(offer: Offer, action: Action) -> str:
    pressed = (one.digest for one in offer.buttons if (one.kind, one.option) == (action.kind, action.option))
    return next(pressed, "") or offer.digest
