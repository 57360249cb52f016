"""House rules as a world stores them."""

from dataclasses import field
from typing import Any

from piton_rules.model.record import Record, record

FORMAT = 1


@record
class HouseRules(Record):
    """A small overlay on the core pack."""

    format: int = FORMAT
    overlay: dict[str, Any] = field(default_factory=dict)
