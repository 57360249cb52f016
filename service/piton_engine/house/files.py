"""House rules as a TOML file."""

import re
import tomllib

import tomli_w

from piton_engine.house.accept import Accepted, accept
from piton_engine.house.mistakes import PackError
from piton_engine.house.model import FORMAT, HouseRules
from piton_engine.house.outline import outline
from piton_engine.house.overlay import Data
from piton_engine.house.tidy import check_size
from piton_rules.text.errors import BadInputError
from piton_rules.text.names import slug

_NOT_UTF8 = "is not UTF-8 text. In Notepad, choose File, Save As, and set Encoding to UTF-8"
_ADVICE = {
    "[=[,] *[\u201c\u201d\u201e\u2018\u2019\u00ab]": 'use straight quotes (") rather than curly ones',
    r"= *[-+]?[0-9]+,[0-9]+\s*(#|$)": "write a decimal with a point, as 0.5, and a list in [square brackets]",
    "= *(\u2212|\u2013)": "write a minus as a plain hyphen (-)",
    "= *(?!true|false)(?i:true|false)": "write true and false in lower case",
    r"= *(?!true|false)[0-9]* ?[^\W\d]": 'put words, dice and lengths in quotes, as "1d6"',
    r"\r(?!$)": "save the file with Windows (CRLF) or Unix (LF) line ends",
    "^```": "leave out the lines of backticks",
    r"^[^=[]*:": "write key = value",
}


def read_text(text: str, source: str) -> Accepted:
    """Check a file's text. Bytes that were not UTF-8 come as replacement characters, here as from a browser."""
    if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
        raise BadInputError(source, _NOT_UTF8)
    try:
        keys = outline(text)
        overlay = _parsed(keys.text, text)
    except BadInputError as error:
        raise BadInputError(f"{source}, {error.field}", error.problem) from None
    if not overlay:
        raise BadInputError(source, "is empty: it holds no house rules")
    try:
        for key in [key for key in overlay if slug(key) == "format"]:
            check_format(overlay.pop(key))
        return accept(overlay)
    except PackError as error:
        line = keys.line_of(error.place)
        raise BadInputError(f"{source}, line {line}" if line else source, str(error)) from None


def check_format(version: object) -> None:
    """Refuse house rules that another version of Piton wrote in its own way."""
    if version not in (FORMAT, str(FORMAT)):
        raise PackError(("format",), f"this Piton reads only format {FORMAT}; update Piton to read newer house rules")


def write_text(house: HouseRules) -> str:
    """A file that gives the same house rules again. They are not checked, so that broken ones can be mended."""
    heading = "# House rules for Piton. Whatever is not listed here is as in the core rules.\n"
    check_size(house.overlay)
    try:
        return heading + tomli_w.dumps({"format": house.format} | house.overlay)
    except TypeError:
        raise PackError((), "they hold a null, which TOML cannot write") from None


def _parsed(text: str, as_typed: str) -> Data:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        cause, _, where = str(error).rpartition(" (at ") if isinstance(error, tomllib.TOMLDecodeError) else ("", "", "")
        lines = as_typed.rstrip().split("\n")
        number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", where)) else len(lines)
        line = lines[number - 1].strip()[:200]
        advice = next((f"; {advice}" for sign, advice in _ADVICE.items() if re.search(sign, line)), "")
        problem = f"{cause[:200] or 'A number is far too long'} in {line!r}{advice}"
        raise BadInputError(f"line {number}", problem) from None
