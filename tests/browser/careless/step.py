"""What the steps tell the checks."""

from dataclasses import dataclass, field


@dataclass
class Step:
    """What a step was, as far as the checks need to know."""

    kind: str
    tokens: list = field(default_factory=list)
    action: str = ""
    """The movement action of a drag."""
    button: dict = field(default_factory=dict)
    recast: bool = False
    """A token came or went, with all that it carried."""
