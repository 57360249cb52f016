"""`piton` as a real process. `make test-wheel` runs these against a wheel installed outside the checkout."""

import json
import os
import re
import signal
import stat
import subprocess
from io import BytesIO
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from websockets.exceptions import ConnectionClosed

from piton_service import bundle
from tests import workload
from tests.client import connected, frame
from tests.process import KEY, PITON, Service


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return response.read()


def test_a_climb_is_played_over_the_socket(service):
    with connected(service.url) as client:
        outcome = client.call("act", workload.cliff())
        refusal = client.send_broken(json.dumps(frame("act")))
    assert outcome["results"][0]["values"]["success"] is True
    assert outcome["moves"][-1]["waypoints"][-1]["elevation"] == 30
    assert refusal["error"]["message"] == "params.situation: is missing"


@pytest.mark.parametrize("page", ["", "practice/"])
def test_a_page_and_all_that_it_names_are_served(service, page):
    named = re.findall(r'(?:src|href)="(?!data:|https?:|#)([^"]+)"', fetch(service.url + page).decode())
    assert any(name.endswith(".mjs") for name in named)
    for name in named:
        assert fetch(urljoin(service.url + page, name))


def test_the_zip_holds_all_that_its_manifest_names_and_no_developers_files(service):
    archive = ZipFile(BytesIO(fetch(json.loads(fetch(service.url + "module.json"))["download"])))
    manifest = json.loads(archive.read("module.json"))
    styles = [style if isinstance(style, str) else style["src"] for style in manifest["styles"]]
    for name in [*manifest["esmodules"], *styles, *(language["path"] for language in manifest["languages"])]:
        assert archive.read(name) == fetch(f"{service.url}modules/piton/{name}")
    assert not [name for name in archive.namelist() if name.endswith(".ts") or "tsconfig" in name]


def test_it_installs_the_same_module_as_the_checkout_with_its_engine_and_licence(tmp_path):
    (tmp_path / "Data").mkdir()
    done = subprocess.run([PITON, "install", "--data-path", tmp_path], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert ("needs the service" in done.stdout) == bool(bundle.why_no_engine())
    installed, wanted = tmp_path / "Data/modules/piton", bundle.files()
    assert {path.relative_to(installed).as_posix() for path in installed.rglob("*") if path.is_file()} == set(wanted)
    assert [name for name, content in wanted.items() if (installed / name).read_bytes() != content] == []


def test_it_carries_its_translations(tmp_path):
    command, german = [PITON, "fall", "4,5m", "--seed", "1"], os.environ | {"LANGUAGE": "de", "PYTHONUTF8": "1"}
    assert "Schaden" in subprocess.run(command, cwd=tmp_path, env=german, capture_output=True).stdout.decode()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_closes_it_cleanly(tmp_path, stop):
    with Service(tmp_path) as service, connected(service.url) as client:
        service.process.send_signal(stop)
        with pytest.raises(ConnectionClosed) as closed:
            client.receive()
        assert closed.value.rcvd.code == 1001
        assert service.process.wait(30) == 0
    printed = service.log.read_text()
    assert re.findall(r"http\S+", printed) == [service.link, f"{service.url}practice/#key={KEY}"]
    assert "Traceback" not in printed


def test_a_port_in_use_gets_a_plain_message(service):
    second = Service(service.home, options=["--port", str(service.port)])
    with pytest.raises(RuntimeError, match=f"start:\nError: Port {service.port} is already in use. [^\n]*\n$"):
        second.start()


def test_the_first_run_makes_a_private_key_that_later_runs_keep(tmp_path):
    with Service(tmp_path, key="") as service:
        key = (tmp_path / "key").read_text().strip()
        service.restart()
        with connected(service.url, key) as client:
            assert client.call("ping") == {}
    assert len(key) >= 32
    assert stat.S_IMODE((tmp_path / "key").stat().st_mode) == 0o600


def test_a_fall_needs_no_service(tmp_path):
    done = subprocess.run([PITON, "fall", "40", "--dice", "9,4", "--json"], cwd=tmp_path, capture_output=True)
    assert json.loads(done.stdout)["damage"] == 13
