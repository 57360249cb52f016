"""What the pack's JSON Schema allows at each place."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from piton_engine.house.overlay import Data, Place
from piton_engine.packs import PACK
from piton_rules.text.lengths import show_number


@cache
def pack_schema() -> Data:
    """The JSON Schema of a whole pack."""
    return PACK.json_schema()


@dataclass(frozen=True)
class Shape:
    """One node of the schema."""

    node: Data

    @classmethod
    def of(cls, node: Data) -> "Shape":
        return cls(pack_schema()["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node)

    @classmethod
    def at(cls, place: Place) -> "Shape":
        shape = cls(pack_schema())
        for key in place:
            shape = shape.child(key)
        return shape

    @property
    def type(self) -> str:
        return "string" if self.choices else str(self.node["type"])

    @property
    def choices(self) -> list[str]:
        """The words that it may be, where they are fixed."""
        options = self.node.get("anyOf", [self.node])
        return [word for node in options for word in ([node["const"]] if "const" in node else node.get("enum", []))]

    @property
    def keys(self) -> list[str]:
        """A table's keys. One whose entries the author names has none."""
        return list(self.node.get("properties") or self.node.get("propertyNames", {}).get("enum", []))

    @property
    def required(self) -> list[str]:
        return list(self.node.get("required", []))

    @property
    def default(self) -> Any:
        return self.node.get("default")

    def child(self, key: str | int) -> "Shape":
        if "properties" in self.node:
            return Shape.of(self.node["properties"][key])
        return Shape.of(self.node.get("items") or self.node["additionalProperties"])

    def described(self) -> str:
        """What a value must be, in words."""
        node = self.node
        if "minimum" in node and "maximum" in node:
            span = f" from {show_number(node['minimum'])} to {show_number(node['maximum'])}"
        elif "maxItems" in node:
            span = f" of {node.get('minItems', 0)} to {node['maxItems']} entries"
        elif "maxLength" in node:
            span = f" of at most {node['maxLength']:,} characters"
        else:
            span = ""
        return _KINDS[self.type] + span


_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text in quotes",
    "array": "a list in [square brackets]",
    "object": "a table of keys and values",
}
