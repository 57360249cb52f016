"""The command line speaks the environment's language."""

import pytest

from piton_engine import languages

CATALOGUE = """
msgid "Roll the damage of a fall."
msgstr "Rola o dano de uma queda."

msgid "Give the exact odds, and roll nothing."
msgstr "Só as chances."

msgid "A TOML file of house rules, or a preset's name."
msgstr "Um arquivo TOML."

msgid "Error: {reason}"
msgstr "Erro: {reason}"

msgid "must be more than 0"
msgstr "deve ser maior que 0"
"""
NO_HEIGHT = ("climb", "--angle", "wall", "--height", "0", "--pace", "half")


@pytest.fixture(autouse=True)
def brazilian(monkeypatch, tmp_path):
    (tmp_path / "pt_BR.po").write_text(CATALOGUE, "utf-8")
    monkeypatch.setattr(languages, "LOCALE", tmp_path)
    monkeypatch.setattr("piton_service.cli.catalogue", languages.catalogue.__wrapped__)
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("environment", "translated"),
    [
        ({"LANG": "pt_BR.UTF-8"}, True),
        ({"LANGUAGE": "pt_BR:en", "LANG": "en_GB.UTF-8"}, True),
        ({"LANGUAGE": "", "LC_MESSAGES": "pt_BR"}, True),
        ({"LC_ALL": "C", "LANG": "pt_BR.UTF-8"}, False),
        ({"LANG": "fi_FI@euro"}, False),
        ({}, False),
    ],
)
def test_the_first_variable_that_is_set_names_the_language(piton, monkeypatch, environment, translated):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    expected = "Erro: --height: deve ser maior que 0\n" if translated else "Error: --height: must be more than 0\n"
    assert piton(*NO_HEIGHT) == (2, "", expected)


@pytest.mark.parametrize(
    ("command", "words"),
    [((), "Rola o dano"), (("fall",), "Só as chances."), (("pack", "check"), "Um arquivo TOML.")],
)
def test_help_is_translated(piton, monkeypatch, command, words):
    monkeypatch.setenv("LANG", "pt_BR.UTF-8")
    assert words in piton(*command, "--help")[1]
