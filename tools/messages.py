"""Writes piton.pot, from which a translation starts, and the list of Piton's own labels.

With --check it fails if either is out of date.
"""

import ast
import sys
import tomllib
from collections.abc import Collection, Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from piton_engine.house.presets import presets
from piton_engine.house.wording import TEXT_KEYS
from piton_engine.languages import LOCALE
from piton_rules.text.messages import MID_SENTENCE, TO_DO, lowered

ROOT = Path(__file__).parents[1]
TEMPLATE = LOCALE / "piton.pot"
OWN_LABELS = ROOT / "rules/piton_rules/text/own_labels.py"
OWN_LABELS_SOURCE = '''"""The labels that `mid_sentence` may lower. `make messages` writes this file."""

_LINES = """
{lines}
"""
OWN_LABELS = frozenset(_LINES.strip().splitlines())
'''
PACKAGES = ("rules/piton_rules", "service/piton_engine", "service/piton_service")
HEADER = b"""# Piton's messages. `make messages` writes this file, and docs/translating.md says how to use it.
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

"""
SHOWN_KEYS = {
    "rules/piton_rules/packs/*.toml": " ".join(TEXT_KEYS),
    "service/piton_engine/house/wording.toml": "label hint choices",
    "service/piton_engine/sheets/systems/*.toml": "label title",
}
"""The TOML files that hold text for people, and the keys that it is under."""
OPTIONAL = "Optional: how this reads inside a sentence. Left empty, the form with a capital letter is used."


def literals(node: ast.expr) -> list[str]:
    """The strings that an argument can be, where they are written in place."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def python_messages(source: bytes) -> Iterator[tuple[str | tuple[str, str], str | None]]:
    """Each message with its context. Babel's own reader would miss those that are nested in another's values."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.func, [literals(argument) for argument in call.args]:
            case ast.Name("_" | "N_"), [messages]:
                yield from ((message, None) for message in messages)
            case ast.Name("M_"), [messages]:
                for message in messages:
                    yield from ((message, None), (lowered(message), MID_SENTENCE))
            case ast.Name("pgettext"), [[context], messages]:
                yield from ((message, context) for message in messages)
            case ast.Name("ngettext"), [singulars, plurals, _]:
                yield from ((forms, None) for forms in zip(singulars, plurals, strict=True))


def toml_texts(
    node: object, keys: Collection[str], path: tuple[str, ...] = ()
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each text that lies under one of these keys, with its path. A step adds its verb to the path."""
    if isinstance(node, dict):
        verb = (node["do"],) if "do" in node else ()
        for key, value in node.items():
            yield from toml_texts(value, keys, (*path, *verb, key))
    elif isinstance(node, list):
        for value in node:
            yield from toml_texts(value, keys, path)
    elif isinstance(node, str) and node and any(key in keys for key in path):
        yield node, path


def is_used_mid_sentence(path: tuple[str, ...]) -> bool:
    """Whether the pack's text at this path is also shown inside sentences."""
    return path[-1] == "label" or (path[-1] == "text" and (path[0] == "conditions" or path[-2] == "option"))


def extracted() -> Catalog:
    """Every message of the Python and the TOML."""
    catalog = Catalog()

    def add(message: str | tuple[str, str], file: Path, context: str | None = None) -> None:
        place, notes = (file.relative_to(ROOT).as_posix(), 0), [OPTIONAL] * (context == MID_SENTENCE)
        catalog.add(message, locations=[place], context=context, auto_comments=notes)

    for package in PACKAGES:
        for file in sorted((ROOT / package).rglob("*.py"), key=Path.as_posix):
            for message, context in python_messages(file.read_bytes()):
                add(message, file, context)
    for pattern, keys in SHOWN_KEYS.items():
        for file in sorted(ROOT.glob(pattern)):
            for text, path in toml_texts(tomllib.loads(file.read_text("utf-8")), keys.split()):
                add(text, file)
                if path[-2:] == ("option", "text"):
                    add(text, file, TO_DO)
                if file.parent.name == "packs" and is_used_mid_sentence(path):
                    add(lowered(text), file, MID_SENTENCE)
    for preset in presets().values():
        for text in (preset.title, preset.summary):
            add(text, preset.path)
    for entry in catalog:
        entry.flags.discard("python-format")  # Babel takes the "% f" of "50% fall" for a placeholder.
    return catalog


def own_labels(catalog: Catalog) -> str:
    """A module that lists the messages which have a form for inside a sentence."""
    texts = [entry.id for entry in catalog if isinstance(entry.id, str) and entry.id and not entry.context]
    labels = [text for text in texts if catalog.get(lowered(text), MID_SENTENCE)]
    return OWN_LABELS_SOURCE.format(lines="\n".join(sorted(labels)))


def main() -> None:
    entries, catalog = BytesIO(), extracted()
    write_po(entries, catalog, width=120, omit_header=True, include_lineno=False)
    files = {TEMPLATE: HEADER + entries.getvalue().rstrip() + b"\n", OWN_LABELS: own_labels(catalog).encode()}
    for file, content in files.items():
        if "--check" not in sys.argv:
            file.write_bytes(content)
        elif file.read_bytes().splitlines() != content.splitlines():
            sys.exit(f"Out of date; run `make messages`: {file.name}")


if __name__ == "__main__":
    main()
