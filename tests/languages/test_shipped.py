"""The translations that Piton ships. They are complete, and every entry works. See docs/translating.md."""

import json
import re
from string import Formatter

import polib
import pytest

from piton_engine.languages import LOCALE, catalogue
from piton_engine.packs import core_pack
from piton_rules.core.rolls.dice import parse_formula
from piton_rules.core.rolls.extra_damage import parse_extra
from piton_rules.text.lengths import parse_feet, show_in
from piton_rules.text.messages import translated_by
from piton_service.paths import MODULE

LISTED = {one["lang"]: one["path"] for one in json.loads((MODULE / "module.json").read_bytes())["languages"]}
SHIPPED = sorted(LISTED.keys() - {"en"})
PLURAL_FORM = re.compile(r"\.(zero|one|two|few|many)$")

each_language = pytest.mark.parametrize("language", SHIPPED)


def markup(text):
    """What a translation must keep. A number may lose its thousands separator."""
    fields = {(name, spec.strip(","), how) for _, name, spec, how in Formatter().parse(text) if name is not None}
    return fields, text.count("**"), text.count("["), text.count("]")


def strings(node, path=""):
    if isinstance(node, str):
        return {path: node}
    return {key: text for name, inner in node.items() for key, text in strings(inner, f"{path}.{name}").items()}


def module_strings(language):
    return strings(json.loads((MODULE / LISTED[language]).read_bytes()))


def named(entries):
    return {(entry.msgctxt or "", entry.msgid, entry.msgid_plural) for entry in entries}


def fail_on(**problems):
    """Fail with every entry on a line of its own, which an assertion would cut short."""
    if lines := [f"{problem}: {entry}" for problem, entries in problems.items() for entry in sorted(entries)]:
        pytest.fail("\n".join(lines), pytrace=False)


@each_language
def test_the_catalogue_has_every_message_and_no_other(language):
    wanted = named(polib.pofile(str(LOCALE / "piton.pot")))
    file = polib.pofile(str(LOCALE / f"{language}.po"))
    forms = int(re.search(r"nplurals=(\d+)", file.metadata["Plural-Forms"])[1])
    fail_on(
        untranslated=wanted - named(file.translated_entries()),
        obsolete=(named(file) - wanted) | named(file.obsolete_entries()),
        wrong_number_of_forms=named(one for one in file if one.msgid_plural and len(one.msgstr_plural) != forms),
    )


@each_language
def test_the_modules_strings_have_every_key_and_no_other(language):
    """A language may have plural forms that English does without."""
    english, translated = module_strings("en"), module_strings(language)
    fail_on(
        untranslated=[f"{key[1:]} = {text}" for key, text in english.items() if not translated.get(key)],
        obsolete=[key[1:] for key in translated if not {key, PLURAL_FORM.sub(".other", key)} & english.keys()],
    )


def test_each_language_has_both_of_its_files_and_is_in_the_manifest():
    assert sorted(file.stem for file in LOCALE.glob("*.po")) == SHIPPED
    assert sorted(LISTED.values()) == sorted(f"lang/{file.name}" for file in MODULE.glob("lang/*.json"))


@each_language
def test_the_catalogue_keeps_placeholders_stars_and_brackets_and_all_of_it_is_used(language):
    file, read = polib.pofile(str(LOCALE / f"{language}.po")), catalogue(language)
    assert file.translated_entries()
    for entry in file.translated_entries():
        if entry.msgid_plural:
            forms = entry.msgstr_plural.values()
            assert all(markup(form) in (markup(entry.msgid), markup(entry.msgid_plural)) for form in forms), entry.msgid
            assert read.ngettext(entry.msgid, entry.msgid_plural, 5) in forms
        else:
            assert markup(entry.msgstr) == markup(entry.msgid), entry.msgid
            found = read.pgettext(entry.msgctxt, entry.msgid) if entry.msgctxt else read.gettext(entry.msgid)
            assert found == entry.msgstr


@each_language
def test_the_modules_strings_keep_placeholders_stars_and_brackets(language):
    english, translated = module_strings("en"), module_strings(language)
    sources = {key: english.get(key) or english.get(PLURAL_FORM.sub(".other", key)) for key in translated}
    assert any(sources.values())
    assert [key for key, source in sources.items() if source and markup(translated[key]) != markup(source)] == []


@pytest.mark.parametrize("language", ["de", "fr"])
@pytest.mark.parametrize(
    ("unit", "feet", "shown"), [("m", 15, "4,5 m"), ("m", 5000, "1 500 m"), ("ft", 1002.5, "1 002,5")]
)
def test_a_length_has_a_decimal_comma_and_can_be_typed_as_it_is_shown(language, unit, feet, shown):
    with translated_by(catalogue(language)):
        text = show_in(unit, feet)
        assert " ".join(text.split()).startswith(shown)
        assert parse_feet(text, "length") == pytest.approx(feet)


def test_german_dice_and_damage_can_be_typed_as_the_hints_write_them():
    with translated_by(catalogue("de")):
        assert parse_formula("1W8+2") == parse_formula("1d8+2")
        assert parse_extra(core_pack(), "2W6 Stich") == parse_extra(core_pack(), "2d6 piercing")


def test_french_damage_can_be_typed_as_the_hints_write_it():
    with translated_by(catalogue("fr")):
        assert parse_extra(core_pack(), "2d6 perforant") == parse_extra(core_pack(), "2d6 piercing")
