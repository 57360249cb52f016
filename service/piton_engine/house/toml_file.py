"""House rules as a TOML file."""

import re
import tomllib

import tomli_w

from piton_engine.house.accept import Accepted, accept, check_format
from piton_engine.house.mistakes import PackError, too_deep
from piton_engine.house.model import HouseRules
from piton_engine.house.overlay import Data
from piton_engine.house.tidy import check_size
from piton_engine.house.toml_keys import line_of, with_quoted_keys
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _
from piton_rules.text.names import slug

_ADVICE = {
    "[=[,] *[\u201c\u201d\u201e\u2018\u2019\u00ab]": N_('use straight quotes (") rather than curly ones'),
    r"= *[-+]?[0-9]+,[0-9]+\s*(#|$)": N_("write a decimal with a point, as 0.5, and a list in [square brackets]"),
    "= *(\u2212|\u2013)": N_("write a minus as a plain hyphen (-)"),
    "= *(?!true|false)(?i:true|false)": N_("write true and false in lower case"),
    r"= *(?!true|false)[0-9]* ?[^\W\d]": N_('put words, dice and lengths in quotes, as "1d6"'),
    r"\r(?!$)": N_("save the file with Windows (CRLF) or Unix (LF) line ends"),
    "^```": N_("leave out the lines of backticks"),
    r"^[^=[]*:": N_("write key = value"),
}


def read_text(text: str, source: str) -> Accepted:
    """Check a file's text. Bytes that were not UTF-8 come as replacement characters, here as from a browser."""
    if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
        raise BadInputError(source, _("is not UTF-8 text. In Notepad, choose File, Save As, and set Encoding to UTF-8"))
    try:
        overlay = _parsed(text, source)
        if not overlay:
            raise BadInputError(source, _("is empty: it holds no house rules"))
        for key in [key for key in overlay if slug(key) == "format"]:
            check_format(overlay.pop(key))
        return accept(overlay)
    except PackError as error:
        line = error.place and line_of(text, error.place)
        raise BadInputError(_at(source, line) if line else source, str(error)) from None


def write_text(house: HouseRules) -> str:
    """A file that gives the same house rules again. They are not checked, so that broken ones can be mended."""
    heading = _("House rules for Piton. Whatever is not listed here is as in the core rules.")
    check_size(house.overlay)
    try:
        return f"# {heading}\n" + tomli_w.dumps({"format": house.format} | house.overlay)
    except TypeError:
        raise PackError((), _("they hold a null, which TOML cannot write")) from None


def _at(source: str, line: object) -> str:
    return _("{file}, line {line}", file=source, line=line)


def _parsed(text: str, source: str) -> Data:
    try:
        return tomllib.loads(with_quoted_keys(text))
    except RecursionError:
        raise too_deep() from None
    except tomllib.TOMLDecodeError as error:
        cause, _at_word, where = str(error).rpartition(" (at ")
    except ValueError:
        cause, where = _("A number is far too long"), ""
    lines = text.rstrip().split("\n")
    number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", where)) else len(lines)
    line = lines[number - 1].strip()[:200]
    problem = _("{cause} in {text!r}", cause=cause[:200], text=line)
    if advice := next((advice for sign, advice in _ADVICE.items() if re.search(sign, line)), ""):
        problem = _("{problem}; {advice}", problem=problem, advice=_(advice))
    raise BadInputError(_at(source, number), problem)
