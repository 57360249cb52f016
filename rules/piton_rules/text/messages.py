"""Every sentence goes through here, so that Babel can extract it and a catalogue can translate it.

A message is a whole sentence or label with named placeholders. The pack's text stays in English, and is translated
where it is shown: `_(rule.label)`. Text that no catalogue has, such as a GM's own, comes back as it is.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

from piton_rules.text.own_labels import OWN_LABELS

ENGLISH = NullTranslations()
MID_SENTENCE = "mid-sentence"
"""The gettext context of a label as it reads inside a sentence."""
TO_DO = "to do"
"""The gettext context of a choice on a button, where "Fall" is a verb."""

_catalogue = ContextVar("catalogue", default=ENGLISH)


class Stressed(str):
    """A message whose source had **stars** round the words to read first."""

    stress: tuple[str, ...]


@contextmanager
def translated_by(catalogue: NullTranslations) -> Iterator[None]:
    """Word every message from a catalogue, in this thread or task alone."""
    before = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(before)


def with_local_marks(number: str) -> str:
    """A number that is written the English way, with the language's own decimal mark and thousands separator."""
    if _catalogue.get() is ENGLISH:
        return number
    marks = {".": pgettext("the decimal mark", "."), ",": pgettext("between the thousands of a number", ",")}
    return "".join([marks.get(character, character) for character in number])


class _LocalNumber:
    """A number that fills a placeholder in the format that is asked for, with the language's marks."""

    def __init__(self, number: float) -> None:
        self._number = number

    def __format__(self, spec: str) -> str:
        return with_local_marks(format(self._number, spec))


def _filled(message: str, values: dict[str, object]) -> str:
    if _catalogue.get() is not ENGLISH:
        values = {name: _LocalNumber(one) if isinstance(one, int | float) else one for name, one in values.items()}
    if "**" not in message:
        return message.format_map(values)
    parts = [part.format_map(values) for part in message.split("**")]
    text = Stressed("".join(parts))
    text.stress = tuple(parts[1::2])
    return text


def _(message: str, /, **values: object) -> str:
    """A translated message. Only one that is given values is read for placeholders and stars."""
    text = _catalogue.get().gettext(message) if message else ""
    return _filled(text, values) if values else text


def stressed(message: str) -> str:
    """A translated message that has stars and no placeholders."""
    return _filled(message, {})


def stress_in(text: str) -> tuple[str, ...]:
    return text.stress if isinstance(text, Stressed) else ()


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """A translated message in the form that suits its `{count}`."""
    return _filled(_catalogue.get().ngettext(singular, plural, abs(count)), {"count": count, **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """A translated message whose English has another meaning elsewhere."""
    text = _catalogue.get().pgettext(context, message)
    return _filled(text, values) if values else text


def N_(message: str) -> str:
    """Mark a message for extraction where it is defined. It is translated where it is shown."""
    return message


def M_(message: str) -> str:
    """As `N_`, for a message that is also shown through `mid_sentence`."""
    return message


def lowered(label: str) -> str:
    """An English label inside a sentence."""
    return label[:1].lower() + label[1:]


def mid_sentence(label: str) -> str:
    """A label inside a sentence. English lowers one of Piton's own. Another language keeps it, unless it has a form.

    What a user has typed may begin with a name, and stays as it is.
    """
    if label not in OWN_LABELS:
        return _(label)
    catalogue, english = _catalogue.get(), lowered(label)
    form = catalogue.pgettext(MID_SENTENCE, english)
    # A catalogue that lacks the form hands back the very same string. One that has it may spell it as English does.
    return form if catalogue is ENGLISH or form is not english else _(label)


def listed(entries: Iterable[str]) -> str:
    """Names or phrases that each stand alone, as a list. Empty ones are left out."""
    return pgettext("between the entries of a list", ", ").join(filter(None, entries))


def as_sentence(phrase: str) -> str:
    """A label or a list, standing as a sentence."""
    return _("{phrase}.", phrase=phrase)


def labelled(label: str, text: str) -> str:
    """Some text, led by whom or what it is about."""
    return _("{label}: {text}", label=label, text=text)


def with_note(label: str, note: str) -> str:
    return _("{label} ({note})", label=label, note=note) if note else label


def show_rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count)


def show_damage(count: int) -> str:
    return ngettext("{count} damage", "{count} damage", count)


def stat_name(stat: str) -> str:
    """An ability's abbreviation."""
    names = {"con": N_("CON"), "str": N_("STR"), "dex": N_("DEX"), "int": N_("INT"), "wis": N_("WIS"), "cha": N_("CHA")}
    return _(names[stat])
