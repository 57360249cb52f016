"""Choosing and reading a catalogue."""

import subprocess
import sys

import pytest

from piton_engine import languages
from piton_rules.text.lengths import show_number
from piton_rules.text.messages import ENGLISH, _, mid_sentence, ngettext, pgettext, translated_by

POLISH = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n<5 ? 1 : 2;\\n"\n\n'


@pytest.fixture
def locale(tmp_path, monkeypatch):
    """Writes a catalogue where the engine looks for them."""
    (folder := tmp_path / "locale").mkdir()
    monkeypatch.setattr(languages, "LOCALE", folder)
    languages.catalogue.cache_clear()
    yield lambda name, text: (folder / f"{name}.po").write_text(text, "utf-8")
    languages.catalogue.cache_clear()


def entry(english, translated):
    return f'msgid "{english}"\nmsgstr "{translated}"\n\n'


@pytest.mark.parametrize(
    ("tag", "word"),
    [("de", "Seil"), ("DE", "Seil"), ("de-AT", "Seil"), (" pt_br ", "Corda, BR"), ("pt-PT", "Corda"), ("pt", "Corda")],
)
def test_a_tag_finds_its_own_catalogue_or_its_languages(locale, tag, word):
    for name, rope in {"de": "Seil", "pt": "Corda", "pt-BR": "Corda, BR"}.items():
        locale(name, entry("Rope", rope))
    assert languages.catalogue(tag).gettext("Rope") == word


@pytest.mark.parametrize("tag", ["en", "en-GB", "", "fr", "den", "d", "*", "../outside", "de.po", "\0", "x" * 10_000])
def test_any_other_tag_is_english(locale, tag):
    locale("de", entry("Rope", "Seil"))
    locale("../outside", entry("Rope", "Seil"))
    assert languages.catalogue(tag) is ENGLISH


def test_plurals_contexts_and_accents_are_read(locale):
    forms = 'msgstr[0] "{count} rzut"\nmsgstr[1] "{count} rzuty"\nmsgstr[2] "{count} rzutów"\n\n'
    plural = f'msgid "one roll"\nmsgid_plural "several rolls"\n{forms}'
    locale("pl", POLISH + plural + 'msgctxt "verb"\n' + entry("Climb", "Wejdź"))
    with translated_by(languages.catalogue("pl")):
        assert [ngettext("one roll", "several rolls", count) for count in (1, 3, 7)] == [
            "1 rzut",
            "3 rzuty",
            "7 rzutów",
        ]
        assert (pgettext("verb", "Climb"), _("Climb")) == ("Wejdź", "Climb")


@pytest.mark.parametrize(
    "slip", ["{nome} fällt", "{name fällt", "name} fällt", "{} fällt", "{name.x} fällt", "{name:d} fällt", "{name!z}"]
)
def test_an_entry_that_cannot_be_filled_is_left_out(locale, slip):
    locale("de", entry("{name} falls", slip) + entry("{name} climbs {far}", "{name} klettert"))
    with translated_by(languages.catalogue("de")):
        assert _("{name} falls", name="Ada") == "Ada falls"
        assert _("{name} climbs {far}", name="Ada", far=3) == "Ada klettert"


def test_a_translation_may_drop_the_english_thousands_separator(locale):
    locale("de", entry("at most {most:,}", "höchstens {most}"))
    with translated_by(languages.catalogue("de")):
        assert _("at most {most:,}", most=2000) == "höchstens 2000"


def test_every_number_takes_the_languages_marks_and_text_does_not(locale):
    decimal = 'msgctxt "the decimal mark"\n' + entry(".", ",")
    locale("de", decimal + 'msgctxt "between the thousands of a number"\n' + entry(",", "."))
    with translated_by(languages.catalogue("de")):
        assert show_number(1234.5) == "1.234,5"
        assert _("{a:,}; {b:.1f}; {c:+}; {d}", a=2000, b=4.26, c=3, d="v1.2, too") == "2.000; 4,3; +3; v1.2, too"
    assert show_number(1234.5) == "1,234.5"


def test_a_label_inside_a_sentence_takes_its_form_even_where_that_is_spelt_as_in_english(locale):
    form = 'msgctxt "mid-sentence"\n' + entry("pitons", "pitons")
    locale("fr", entry("Pitons", "Pitons") + form + entry("Rope", "Corde"))
    with translated_by(languages.catalogue("fr")):
        assert [mid_sentence("Pitons"), mid_sentence("Rope")] == ["pitons", "Corde"]


def test_fuzzy_and_unfinished_entries_are_left_out(locale):
    half = 'msgid "a roll"\nmsgid_plural "{count} rolls"\nmsgstr[0] "ein Wurf"\nmsgstr[1] ""\n\n'
    locale("de", "#, fuzzy\n" + entry("Rope", "Seife") + entry("Pace", "") + half + entry("Fall", "Sturz"))
    with translated_by(languages.catalogue("de")):
        assert [_("Rope"), _("Pace"), ngettext("a roll", "{count} rolls", 2)] == ["Rope", "Pace", "2 rolls"]
        assert _("Fall") == "Sturz"


@pytest.mark.parametrize("text", ["Rope = Seil", POLISH.replace("n==1", "EXPRESSION"), POLISH.replace("; plural", "")])
def test_a_broken_file_is_named_and_play_goes_on_in_english(locale, caplog, text):
    locale("de", text)
    assert languages.catalogue("de") is ENGLISH
    assert "de.po cannot be read" in caplog.text


def test_english_does_not_load_the_reader():
    script = "import sys, piton_engine.languages as it; it.catalogue('en'); sys.exit('polib' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
