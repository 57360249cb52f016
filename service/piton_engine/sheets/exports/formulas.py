"""Works out the formulas on a sheet that have no dice in them, such as "max(20, @actor.level * 5)"."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from piton_engine.sheets.clues import number
from piton_engine.sheets.exports.snapshot import Document, first

_LONGEST = 400
_LARGEST = 1e9
_REFERENCE = re.compile(r"@([\w.]+(?:-[a-zA-Z][\w.]*)*)")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
COMPARISONS: dict[str, Callable[..., Any]] = {
    "eq": operator.eq,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = COMPARISONS | {
    "floor": math.floor,
    "ceil": math.ceil,
    "max": max,
    "min": min,
    "clamp": lambda value, least, most: min(max(value, least), most),
    "btwn": lambda value, least, most: least <= value <= most,
    "ternary": lambda test, then, otherwise: then if test else otherwise,
    "when": lambda test, then: then if test else None,
    "match": lambda *cases: next((case for case in cases if case is not None), 0),
}


def amount(document: Document, *paths: str) -> float:
    """The number at the first of some paths that holds anything, or 0."""
    return number(first(document, paths)) or 0


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() as value):
            return float(value)
        case ast.UnaryOp(op=op, operand=operand):
            return _OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left=left, op=op, right=right):
            return _OPERATORS[type(op)](_value(left), _value(right))
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError(node)


def worked_out(formula: object, data: Document) -> float | None:
    """A formula's value, with each @path read from `data`. None if it has dice in it, or anything else unknown."""
    text = str(formula).strip()
    if len(text) > _LONGEST:
        return None
    text = _REFERENCE.sub(lambda found: f"({number(first(data, (found[1],)))})", text)
    # Python would warn about a die such as "1d4" before it refused it.
    if re.search(r"[0-9.][a-zA-Z]|[^\w\s.,()*/+-]", text):
        return None
    try:
        value = float(_value(ast.parse(text, mode="eval").body))
    except (SyntaxError, ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        return None
    return value if abs(value) < _LARGEST else None
