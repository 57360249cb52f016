"""Turns pack data into a pack."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from piton_rules.model.pack import Pack
from piton_rules.packs import core_data

PACK = TypeAdapter(Pack)


def build_pack(data: Mapping[str, Any]) -> Pack:
    """A pack from plain data. It goes by way of JSON, in which a strict parser takes a table for a record."""
    return PACK.validate_json(json.dumps(data))


@cache
def core_pack() -> Pack:
    """The rules as published, with our rulings."""
    return build_pack(core_data())
