"""Two things that tomllib lacks: keys typed with spaces or accents, and the line of a key."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress

from piton_engine.house.mistakes import MAX_VALUES, too_deep, too_many
from piton_engine.house.overlay import KeyPath
from piton_engine.house.tidy import name_for
from piton_rules.limits import MAX_DEPTH

_MAX_WORDS = 12 * MAX_VALUES
# Closing quotes are optional, so that no text is ever scanned twice.
_QUOTED = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?"
)
_BARE = r"[^][{},=.\n#\"']++"
_WORD = re.compile(rf"{_QUOTED}|(?P<bare>{_BARE})", re.DOTALL)
# Comments, a comma or brace, a key or a value. What is round it shows whether it is a key.
_PHRASE = re.compile(
    rf"#[^\n]*+(?:\s++#[^\n]*+)*+|[,{{}}]|(?P<open>^[^\S\n]*+\[++)?(?:{_QUOTED}|{_BARE}|\.)++(?P<close>=|\]*+)",
    re.DOTALL | re.MULTILINE,
)
_LINE_TAG = "\0"


def with_quoted_keys(text: str, *, tag_lines: bool = False) -> str:
    """The text with every key in quotes. It refuses a text that tomllib would take long over.

    With `tag_lines`, each key and heading also gains a key below it that holds the number of its line.
    """
    words, braces, line, counted_to = 0, 0, 1, 0

    def rewritten(phrase: re.Match[str]) -> str:
        nonlocal words, braces, line, counted_to
        if phrase[0].startswith("#"):
            return phrase[0]
        is_key = phrase["close"] == "=" or bool(phrase["open"] and phrase["close"])
        parts = len(_WORD.findall(phrase[0]))
        braces += (phrase[0] == "{") - (phrase[0] == "}")
        if braces > MAX_DEPTH or (is_key and parts > MAX_DEPTH + 1):
            raise too_deep()
        if (words := words + max(parts, 1)) > _MAX_WORDS:
            raise too_many()
        quoted = _WORD.sub(lambda word: _spelt(word, is_key), phrase[0])
        if not (is_key and tag_lines):
            return quoted
        line, counted_to = line + text.count("\n", counted_to, phrase.start()), phrase.start()
        tag = json.dumps(f"{_LINE_TAG}{line}")
        return f"{quoted[:-1]}.{tag} =" if phrase["close"] == "=" else f"{quoted}\n{tag} = 0"

    return _PHRASE.sub(rewritten, text)


def _spelt(word: re.Match[str], is_key: bool) -> str:
    bare = (word["bare"] or "").replace("\N{NO-BREAK SPACE}", " ")
    return json.dumps(bare.strip(), ensure_ascii=False) if is_key and bare.strip() else bare or word[0]


def line_of(text: str, place: KeyPath) -> str:
    """The line of a place, or else of the nearest thing that holds it. It is empty where the text has neither."""
    wanted, lines = _folded(place), dict[int, str]()
    with suppress(ValueError, RecursionError):
        for keys, line in _tagged_lines(tomllib.loads(with_quoted_keys(text, tag_lines=True)), ()):
            for length in range(1, len(wanted) + 1):
                if keys[:length] == wanted[:length]:
                    lines.setdefault(length, line)
    return lines[max(lines)] if lines else ""


def _tagged_lines(value: object, keys: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    entries = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, entry in entries:
        if is_tag := str(key).startswith(_LINE_TAG):
            yield keys, str(key).removeprefix(_LINE_TAG)
        yield from _tagged_lines(entry, keys if is_tag else keys + _folded((key,)))


def _folded(place: KeyPath) -> KeyPath:
    """The same for every spelling of a place."""
    return tuple(name_for(part) for key in place for part in str(key).split("."))
