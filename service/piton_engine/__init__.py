"""The engine: the rules, sheets, house rules and planner behind one call. It has no socket, thread or key."""

from typing import TYPE_CHECKING

__all__ = ["Engine"]

if TYPE_CHECKING:
    from piton_engine.engine import Engine
else:

    def __getattr__(name):
        """Load `Engine` on first use. It builds the parser of every method, which most commands never need."""
        if name != "Engine":
            raise AttributeError(name)
        from piton_engine.engine import Engine

        return Engine
