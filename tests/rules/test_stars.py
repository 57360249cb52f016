"""Stars in a message mark what to read first, and are never shown."""

import ast
from pathlib import Path

import piton_rules


def calls(tree, name):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name]


def test_a_message_with_stars_and_no_values_is_stressed():
    bare = []
    for path in Path(piton_rules.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_bytes())
        wrapped = [inner for outer in calls(tree, "stressed") for inner in calls(outer, "_")]
        plain = [call for call in calls(tree, "_") if not call.keywords and call not in wrapped]
        bare += [f"{path.name}:{call.lineno}" for call in plain if "**" in ast.unparse(call)]
    assert not bare
