"""What the pack's JSON Schema allows at each place."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from piton_engine.house.overlay import Data, KeyPath
from piton_engine.packs import PACK
from piton_rules.text.lengths import show_number
from piton_rules.text.messages import N_, _


@cache
def pack_schema() -> Data:
    """The JSON Schema of a whole pack."""
    return PACK.json_schema()


@dataclass(frozen=True)
class SchemaNode:
    """One node of the schema."""

    node: Data

    @classmethod
    def of(cls, node: Data) -> "SchemaNode":
        return cls(pack_schema()["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node)

    @classmethod
    def at(cls, place: KeyPath) -> "SchemaNode":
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

    def child(self, key: str | int) -> "SchemaNode":
        if "properties" in self.node:
            return SchemaNode.of(self.node["properties"][key])
        return SchemaNode.of(self.node.get("items") or self.node["additionalProperties"])

    def requirement(self) -> str:
        """What a value must be, in words."""
        match self.node:
            case {"type": "integer", "minimum": least, "maximum": most}:
                return _("must be a whole number from {min} to {max}", min=show_number(least), max=show_number(most))
            case {"minimum": least, "maximum": most}:
                return _("must be a number from {min} to {max}", min=show_number(least), max=show_number(most))
            case {"maxItems": most}:
                least = self.node.get("minItems", 0)
                return _("must be a list in [square brackets] of {min} to {max} entries", min=least, max=most)
            case {"type": "string", "maxLength": most}:
                return _("must be text in quotes of at most {max:,} characters", max=most)
        return _(_REQUIREMENTS[self.type])


_REQUIREMENTS = {
    "integer": N_("must be a whole number"),
    "number": N_("must be a number"),
    "boolean": N_("must be true or false"),
    "string": N_("must be text in quotes"),
    "array": N_("must be a list in [square brackets]"),
    "object": N_("must be a table of keys and values"),
}
