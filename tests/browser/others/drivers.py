"""Starts Firefox or WebKit with a new profile. Both have `open`, `run`, `perform` and `screenshot`."""

import json
import os
import shutil
import signal
import subprocess
from base64 import b64decode
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tests.process import free_port, wait_for_port

PATIENCE_SECONDS = 120
WIDTH, HEIGHT = 1600, 900
# Whatever Firefox would fetch by itself, and its automation mode does not switch off. Only 127.0.0.1
# is reached without the proxy.
FIREFOX_PREFERENCES = {
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.proxy.allow_hijacking_localhost": True,
    "network.proxy.no_proxies_on": "127.0.0.1",
    "dom.push.connection.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


def program(*names):
    """The first of these that is installed. Only on Debian can `make test-tools` be sure to have installed it."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    release = Path("/etc/os-release")
    on_debian = release.exists() and "ID=debian" in release.read_text().splitlines()
    return (pytest.fail if on_debian else pytest.skip)(f"{names[0]} is not installed. See tools/test-tools.sh.")


@contextmanager
def _listening(command, port, home, **environment):
    """Runs a program in a process group of its own, which is ended whole, and waits for its port."""
    log = home / "browser.log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"} | environment
    with log.open("wb") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        assert wait_for_port(process, port, PATIENCE_SECONDS), f"{command[0]} did not start:\n{log.read_text()}"
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE_SECONDS)


class Firefox:
    """Over WebDriver BiDi, which Firefox speaks with no driver between."""

    def __init__(self, socket):
        self._socket = socket
        self._ids = count(1)
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._tab, viewport={"width": WIDTH, "height": HEIGHT})

    @classmethod
    @contextmanager
    def start(cls, home, proxy_port):
        port, profile = free_port(), home / "profile"
        proxy = {"type": 1, "http": "127.0.0.1", "http_port": proxy_port, "ssl": "127.0.0.1", "ssl_port": proxy_port}
        preferences = FIREFOX_PREFERENCES | {f"network.proxy.{name}": value for name, value in proxy.items()}
        profile.mkdir()
        (profile / "user.js").write_text(
            "".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
        )
        command = [program("firefox-esr"), "--headless", "--profile", profile, f"--remote-debugging-port={port}"]
        with (
            _listening([*command, "about:blank"], port, home, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1"),
            connect(
                f"ws://127.0.0.1:{port}/session",
                proxy=None,
                max_size=None,
                open_timeout=PATIENCE_SECONDS,
                ping_interval=None,
            ) as socket,
        ):
            yield cls(socket)

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(PATIENCE_SECONDS))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, expression):
        """The value of a JavaScript expression, awaited, by way of JSON."""
        target = {"context": self._tab}
        reply = self._send("script.evaluate", expression=_as_json(expression), target=target, awaitPromise=True)
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def perform(self, source):
        """Use the mouse or keyboard, as one of WebDriver's input sources describes."""
        self._send("input.performActions", context=self._tab, actions=[source])

    def screenshot(self):
        return b64decode(self._send("browsingContext.captureScreenshot", context=self._tab)["data"])


class WebKit:
    """Over classic WebDriver. WebKitGTK has no headless mode, so it gets a display of its own."""

    def __init__(self, port, proxy_port):
        self._port = port
        self._path = "/session"
        address = f"127.0.0.1:{proxy_port}"
        wanted = {
            "proxy": {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]},
            "timeouts": dict.fromkeys(("script", "pageLoad"), PATIENCE_SECONDS * 1000),
        }
        self._path += "/" + self._send("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self._send("/window/rect", width=WIDTH, height=HEIGHT)

    @classmethod
    @contextmanager
    def start(cls, home, proxy_port):
        port = free_port()
        display = [program("xvfb-run"), "--auto-servernum", f"--server-args=-screen 0 {WIDTH}x{HEIGHT}x24"]
        command = [*display, program("WebKitWebDriver"), f"--port={port}"]
        with _listening(command, port, home, NO_AT_BRIDGE="1"):
            yield cls(port, proxy_port)

    def _send(self, path, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, self._path + path, json.dumps(body) if body else None)
            response = connection.getresponse()
            value = json.loads(response.read())["value"]
        finally:
            connection.close()
        assert response.status == 200, value
        return value

    def open(self, url):
        self._send("/url", url=url)

    def run(self, expression):
        return json.loads(self._send("/execute/sync", script=f"return {_as_json(expression)}", args=[]))

    def perform(self, source):
        self._send("/actions", actions=[source])

    def screenshot(self):
        return b64decode(self._send("/screenshot", "GET"))


def _as_json(expression):
    return f"(async () => JSON.stringify(await ({expression})) ?? 'null')()"
