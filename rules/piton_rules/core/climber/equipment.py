"""The ropes, pitons and other gear that somebody carries, told by the names of their items."""

import re
from functools import lru_cache
from typing import NamedTuple

from piton_rules.core.action import conditions
from piton_rules.core.action.game import Game
from piton_rules.model.character import Character, Gear
from piton_rules.text.lengths import feet_in_name
from piton_rules.text.names import slug

MOST_OF_A_STACK = 20


class Coil(NamedTuple):
    """One rope in somebody's pack."""

    token: str
    item: Gear
    feet: float


@lru_cache(maxsize=64)
def _pattern(keywords: tuple[str, ...]) -> re.Pattern[str]:
    """Matches any of the keywords as whole words, in any case and spacing, plural or with an apostrophe."""
    phrases = [
        r"[\s_-]+".join(["['\u2019]?".join(map(re.escape, word)) for word in slug(keyword).split("-")])
        for keyword in keywords
        if slug(keyword).strip("-")
    ]
    return re.compile(rf"\b(?:{'|'.join(phrases) or '(?!)'})s?\b", re.IGNORECASE)


def items_named(character: Character, keywords: tuple[str, ...]) -> list[Gear]:
    """The items that have one of the keywords in their names."""
    search = _pattern(keywords).search
    return [item for item in character.gear if search(item.name)]


def carried(character: Character, keywords: tuple[str, ...]) -> str:
    """The name of the first such item."""
    return next((item.name for item in items_named(character, keywords)), "")


def has_gained(game: Game, token: str, keywords: tuple[str, ...]) -> bool:
    """Whether this action gives a token such an item, which its sheet does not show yet."""
    return any(gain.token == token and _pattern(keywords).search(gain.name) for gain in game.gains)


def within_reach(game: Game, token: str, keywords: tuple[str, ...], *, in_use: bool = False) -> list[Gear]:
    """Such items as a token can use now, once for each unit that this action has not already taken.

    What is `in_use` needs no reaching for.
    """
    if conditions.no_gear(game, token) and not in_use:
        return []
    taken = [loss.item for loss in game.losses if loss.token == token]
    found = items_named(game.character(token), keywords)
    return [item for item in found for _unit in range(min(item.count - taken.count(item.id), MOST_OF_A_STACK))]


def coils_of(game: Game, token: str, *, in_use: bool = False) -> list[Coil]:
    rules = game.pack.equipment
    ropes = within_reach(game, token, rules.rope_words, in_use=in_use)
    return [Coil(token, item, feet_in_name(item.name) or rules.rope_feet) for item in ropes]
