"""A quick pass over TOML text before it is parsed: it finds each key's line, and bounds the parser's work."""

import json
import re
from dataclasses import dataclass, field

from piton_engine.house.mistakes import MAX_VALUES, TOO_DEEP, TOO_MANY
from piton_engine.house.overlay import Place
from piton_engine.house.tidy import name_for
from piton_rules.limits import MAX_DEPTH
from piton_rules.text.errors import BadInputError

_MAX_TOKENS = 12 * MAX_VALUES
# Closing quotes are optional, so that no text is ever scanned twice.
_TOKEN = re.compile(
    r"(?P<end>(?:\n|#[^\n]*+)(?:\s|#[^\n]*+)*+)"
    r'|(?P<quoted>"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?)"
    r"|(?P<mark>[][{},=.])"
    r"|(?P<bare>[^][{},=.\n#\"']++)",
    re.DOTALL,
)


def _folded(place: Place) -> Place:
    """The same for every spelling of a place."""
    return tuple(part for key in place for part in (map(name_for, key.split(".")) if isinstance(key, str) else [key]))


@dataclass
class Outline:
    """The keys of a TOML text."""

    text: str = ""
    """The text with its keys in quotes, since TOML takes no bare key with a space or an accent."""
    lines: dict[Place, int] = field(default_factory=dict)

    def line_of(self, place: Place) -> int | None:
        """The line of a place, or else of the nearest thing that holds it."""
        folded = _folded(place)
        return next((self.lines[folded[:n]] for n in range(len(folded), 0, -1) if folded[:n] in self.lines), None)


class _Reader:
    """Follows the nesting of the tokens. Judging the syntax is left to the parser."""

    def __init__(self) -> None:
        self.lines: dict[Place, int] = {}
        self.line = 1
        self.table: Place = ()
        self.place: Place = ()
        self.open: list[tuple[str, Place]] = []
        self.last_entry: dict[Place, int] = {}
        self.in_key = True
        self.header = 0

    def enter(self, place: Place) -> None:
        if len(place) > MAX_DEPTH or len(self.open) > MAX_DEPTH:
            raise BadInputError(f"line {self.line}", TOO_DEEP)
        self.place = place

    def note(self) -> None:
        self.lines.setdefault(self.place, self.line)

    def key(self, name: str) -> None:
        if self.place in self.last_entry and self.header:
            self.place += (self.last_entry[self.place],)
        for part in _folded((name,)):
            self.enter((*self.place, part))
            self.note()

    def end_line(self) -> None:
        if not self.open:
            self.place, self.in_key, self.header = self.table, True, 0

    def mark(self, mark: str) -> None:
        if mark == "=":
            self.in_key = False
        elif mark == "[" and self.in_key:
            self.place, self.header = (), self.header + 1
        elif mark == "]" and self.header:
            if self.header > 1:
                self.last_entry[self.place] = self.last_entry.get(self.place, -1) + 1
                self.enter((*self.place, self.last_entry[self.place]))
                self.note()
            self.table, self.header = self.place, 0
        elif mark in "[{":
            self.note()
            self.open.append((mark, self.place))
            self.next_entry()
        elif mark == "," and self.open:
            self.next_entry()
        elif mark in "]}" and self.open:
            self.place, self.in_key = self.open.pop()[1], False

    def next_entry(self) -> None:
        bracket, holder = self.open[-1]
        self.in_key = bracket == "{"
        if not self.in_key:
            self.last_entry[holder] = self.last_entry.get(holder, -1) + 1
        self.enter(holder if self.in_key else (*holder, self.last_entry[holder]))


def outline(text: str) -> Outline:
    """Outline a text, refusing one that is too deep or too long to be house rules."""
    reader = _Reader()
    pieces = []
    for count, token in enumerate(_TOKEN.finditer(text)):
        if count > _MAX_TOKENS:
            raise BadInputError(f"line {reader.line}", TOO_MANY)
        piece = token[0].replace("\N{NO-BREAK SPACE}", " ") if token.lastgroup == "bare" else token[0]
        if token.lastgroup == "end":
            reader.end_line()
        elif token.lastgroup == "mark":
            reader.mark(piece)
        elif (word := piece.strip()) and not reader.in_key:
            reader.note()
        elif word:
            reader.key(word.strip("\"'"))
            piece = json.dumps(word, ensure_ascii=False) if token.lastgroup == "bare" else piece
        reader.line += piece.count("\n")
        pieces.append(piece)
    return Outline("".join(pieces), reader.lines)
