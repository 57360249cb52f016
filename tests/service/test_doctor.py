"""`piton doctor` names each obstacle, with its cure."""

import pytest

from piton_service.cli import doctor
from tests.process import KEY, free_port


@pytest.mark.parametrize("form", ["{url}#key={key}", " '{url}practice/#key={key}'\n", "{bare}#key={key}"])
def test_a_sound_link_however_it_is_pasted(piton, service, form):
    code, output, _ = piton("doctor", form.format(url=service.url, bare=service.url[7:-1], key=KEY))
    assert (code, output.count("ok  ")) == (0, 2)
    assert KEY not in output


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("{url}#key=stale", "not this service's key"),
        ("{url}", "has no key"),
        ("{url}elsewhere/#key=a", "Something other than Piton"),
        ("https{tail}#key=a", "does not speak TLS"),
        ("http://127.0.0.1:{closed}/#key=a", "not running"),
    ],
)
def test_a_problem_with_the_service(piton, service, form, words):
    code, output, _ = piton("doctor", form.format(url=service.url, tail=service.url[4:], closed=free_port()))
    assert (code, words in output) == (1, True), output


def test_another_version(piton, service, monkeypatch):
    monkeypatch.setattr(doctor, "PROTOCOL", 2)
    assert "Update the service" in piton("doctor", service.link)[1]


def test_what_is_no_link_is_refused_without_its_key(piton):
    code, _, error = piton("doctor", "ftp://127.0.0.1/#key=secret")
    assert (code, "not a web address" in error, "secret" in error) == (2, True, False)


def test_the_browser_is_left_to_the_connection_window(piton, service):
    code, output, _ = piton("doctor", service.link, "--foundry", "https://game.example/", "--safari")
    assert (code, "connection window" in output) == (0, True)
