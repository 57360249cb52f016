"""The base of every wire type."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

T = TypeVar("T")


class Record:
    """Tells the service's parser to be strict, without the rules importing it."""

    __slots__ = ()
    __pydantic_config__: ClassVar[dict[str, object]] = {"extra": "forbid", "strict": True, "allow_inf_nan": False}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Make a class a dataclass that the type checker holds frozen. Freezing it at run time would slow every action."""
    return dataclass(slots=True, unsafe_hash=True)(cls)


def within(low: float, high: float) -> dict[str, float]:
    """Field metadata for a number's bounds."""
    return {"ge": low, "le": high}


def at_most(count: int) -> dict[str, int]:
    """Field metadata for the length of a text or list."""
    return {"max_length": count}


@cache
def _values_of(cls: Any) -> Callable[[Any], tuple[Any, ...]]:
    names = [one.name for one in fields(cls)]
    return attrgetter(*names) if len(names) > 1 else lambda one: (getattr(one, names[0]),)


if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(old, /, **changes):
        """`dataclasses.replace` in a third of the time, since an action makes many copies."""
        new = type(old)(*_values_of(type(old))(old))
        for name, value in changes.items():
            setattr(new, name, value)
        return new
