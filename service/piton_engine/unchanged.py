"""Spares a press the second drawing of its offer, when it comes with the very facts that the offer was drawn from.

An offer's digest gets a second half: a hash of the situation and the form, and one of each sheet. An action that
matches those cannot come out otherwise than it was shown. Any other is left to the rules, which compare by effect.
"""

from collections.abc import Mapping
from hashlib import blake2s

from pydantic import TypeAdapter

from piton_engine.protocol.rpc import Session
from piton_engine.sheets.model import Sheet
from piton_rules.model.forms import Action
from piton_rules.model.situation import Situation

MOST_SHEETS = 8
_FACTS = TypeAdapter(tuple[str, Situation, tuple[str, ...], dict[str, object], bool]).serializer
_SHEET = TypeAdapter(tuple[str, Sheet]).serializer


def hashed(data: bytes) -> str:
    return blake2s(data, digest_size=6).hexdigest()


def hashes(session: Session, situation: Situation, action: Action, sheets: Mapping[str, Sheet]) -> list[str]:
    facts = _FACTS.to_json((session.chosen, situation, action.tokens, action.form, action.gm))
    return [hashed(facts), *[hashed(_SHEET.to_json(entry)) for entry in sheets.items()]]


def with_hashes(digest: str, shown: list[str]) -> str:
    return "~".join([digest, *shown[: 1 + MOST_SHEETS]]) if digest else ""


def are_in(digest: str, pressed: list[str]) -> bool:
    return set(pressed) <= set(digest.split("~"))
