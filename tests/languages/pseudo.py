"""A made-up language: English with every letter changed. A plain letter on screen was therefore never translated."""

import json
import re
from functools import cache
from io import BytesIO
from string import ascii_letters

from babel.messages.pofile import write_po

from tools.messages import extracted

TAG = "qps"
"""One of the tags that are kept for private use."""
SMALL = "áƀçďéƒĝĥíĵķĺḿñóṕɋŕšťúṽŵẋýž"
CHANGED = str.maketrans(ascii_letters, SMALL + SMALL.upper())
CHANGED_BACK = {new: old for old, new in CHANGED.items()}
PLACEHOLDER = re.compile(r"(\{[^{}]*\})")
SAME_IN_ANY_LANGUAGE = r"\d*d\d+|ft|cm|m|Piton"
"""Dice notation, units and the product's name."""


def pseudo(english):
    """A message in the made-up language, with its placeholders and stars kept."""
    parts = PLACEHOLDER.split(english)
    return "".join(part if index % 2 else part.translate(CHANGED) for index, part in enumerate(parts))


def in_english(text):
    return text.translate(CHANGED_BACK)


def with_english(texts, allowed):
    """The texts that have a plain letter left, outside the `allowed` words and what is the same in any language."""
    words = "|".join([*map(re.escape, sorted(allowed, key=len, reverse=True)), SAME_IN_ANY_LANGUAGE])
    excused = re.compile(rf"(?<![A-Za-z])(?:{words})(?![A-Za-z])")
    return sorted(text for text in texts if re.search("[A-Za-z]", excused.sub("", text)))


@cache
def _po_file():
    catalog, file = extracted(), BytesIO()
    for entry in list(catalog)[1:]:  # The first is the header.
        entry.string = tuple(map(pseudo, entry.id)) if entry.pluralizable else pseudo(entry.id)
    write_po(file, catalog)
    return file.getvalue()


def write_catalogue(folder):
    """Translate all that `make messages` extracts."""
    (folder / f"{TAG}.po").write_bytes(_po_file())


def add_to_module(module):
    """Give a copy of the module the language, as a translator would."""

    def translated(node):
        return {key: translated(value) for key, value in node.items()} if isinstance(node, dict) else pseudo(node)

    manifest = json.loads((module / "module.json").read_bytes())
    manifest["languages"].append({"lang": TAG, "name": pseudo("Pseudo"), "path": f"lang/{TAG}.json"})
    (module / "module.json").write_text(json.dumps(manifest))
    (module / f"lang/{TAG}.json").write_text(json.dumps(translated(json.loads((module / "lang/en.json").read_bytes()))))
