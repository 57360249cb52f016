"""The catalogues of translated messages: one .po file for each language, read when it is first asked for."""

import logging
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from piton_rules.text.messages import ENGLISH

if TYPE_CHECKING:
    from polib import POEntry

LOCALE = Path(__file__).with_name("locale")


@lru_cache(maxsize=32)
def catalogue(tag: str) -> NullTranslations:
    """The catalogue for a tag such as `pt-BR`: its own, or else its language's, or else English."""
    fitting = [file for file in LOCALE.glob("*.po") if _subtags(tag).startswith(_subtags(file.stem))]
    return _read(max(fitting, key=lambda file: len(file.stem))) if fitting else ENGLISH


def _subtags(tag: str) -> str:
    return tag.strip().lower().replace("_", "-") + "-"


@cache
def _read(file: Path) -> NullTranslations:
    import polib  # Here, so that English play never loads it.

    try:
        entries = polib.pofile(str(file), encoding="utf-8")
        entries[:] = filter(_can_be_filled, entries.translated_entries())
        entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        return GNUTranslations(BytesIO(entries.to_binary()))
    except (OSError, ValueError, IndexError) as error:  # gettext raises the last two for a bad Plural-Forms.
        logging.getLogger(__name__).warning("%s cannot be read, so English is used: %s", file.name, error)
        return ENGLISH


def _can_be_filled(entry: "POEntry") -> bool:
    """Whether the translation asks only for values that the English is given, in the same format or in none."""
    given = _placeholders(entry.msgid) | _placeholders(entry.msgid_plural and entry.msgid_plural + "{count}")
    given |= {(name, "", None) for name, _format, _conversion in given if name}
    return all(_placeholders(text) <= given for text in (entry.msgstr, *entry.msgstr_plural.values()))


def _placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    """Each placeholder's name, format and conversion. A stray brace counts as one with no name."""
    try:
        return {(name, spec, how) for _text, name, spec, how in Formatter().parse(text) if name is not None}
    except ValueError:
        return {("", "", None)}
