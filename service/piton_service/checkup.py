"""Finds out why Foundry cannot reach the service, and names the cure."""

import json
import ssl
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from ipaddress import ip_address
from typing import Literal, NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from piton_engine.version import PROTOCOL, VERSION

WAIT_SECONDS = 4


class Finding(NamedTuple):
    """One check's verdict."""

    mark: Literal["ok", "note", "problem"]
    text: str


def check_service(url: str, key: str) -> Iterator[Finding]:
    """Go the way that the module does, as far as the first problem."""
    health = _check_health(url)
    yield health
    if health.mark == "ok":
        yield _check_socket(url, key)


def _check_health(url: str) -> Finding:
    stranger = Finding("problem", f"Something other than Piton answers at {url}. Check the link's port and path.")
    try:
        with build_opener(ProxyHandler({})).open(f"{url}health", timeout=WAIT_SECONDS) as response:
            health = json.loads(response.read(2**16))
    except HTTPError as error:
        error.close()
        if error.code == 403:
            name = urlsplit(url).hostname
            return Finding("problem", f"The service refuses this host name. Start it with --allow-host {name}.")
        if error.code in (502, 503, 504):
            return Finding("problem", "The proxy answers, but Piton is not running behind it. Start piton serve.")
        return stranger
    except URLError as error:
        if isinstance(error.reason, ssl.SSLCertVerificationError):
            return Finding("problem", f"The certificate is not trusted ({error.reason.verify_message}). Replace it.")
        if isinstance(error.reason, ssl.SSLError):
            return Finding("problem", f"{url} does not speak TLS. Use http, or start the service with --tls-cert.")
        return Finding("problem", f"Piton is not running at {url}. Start it with piton serve, and leave it open.")
    except (OSError, HTTPException, ValueError):
        return stranger
    match health:
        case {"name": "piton", "version": version, "protocol": int(protocol)} if protocol != PROTOCOL:
            behind = "this installation and its module" if protocol > PROTOCOL else "the service"
            return Finding("problem", f"The service is version {version}, and this is {VERSION}. Update {behind}.")
        case {"name": "piton", "version": version}:
            return Finding("ok", f"Piton {version} is running at {url}")
    return stranger


def _check_socket(url: str, key: str) -> Finding:
    if not key:
        return Finding("problem", "The link has no key. Copy the whole link that piton serve printed, with its #key=.")
    hello = {"jsonrpc": "2.0", "id": 1, "method": "hello", "params": {"protocol": PROTOCOL, "key": key}}
    try:
        with connect(f"ws{url.removeprefix('http')}ws", open_timeout=WAIT_SECONDS, proxy=None) as socket:
            socket.send(json.dumps(hello))
            answer = json.loads(socket.recv(WAIT_SECONDS))
    except (OSError, WebSocketException, ValueError) as error:
        return Finding(
            "problem", f"The websocket fails ({error}). A proxy must pass on Upgrade and Connection headers."
        )
    if "error" in answer:
        return Finding("problem", answer["error"]["message"])
    return Finding("ok", "The websocket opens, and the key and the version are right.")


def _reach(url: str) -> Literal["loopback", "lan", "public"]:
    name = urlsplit(url).hostname or ""
    with suppress(ValueError):
        address = ip_address(name)
        return "loopback" if address.is_loopback else "public" if address.is_global else "lan"
    if name.rpartition(".")[2] == "localhost":
        return "loopback"
    return "lan" if "." not in name or name.endswith((".local", ".lan")) else "public"


def check_browser(url: str, foundry: str, safari: bool) -> Finding:
    """What a browser will put between a Foundry page and the service."""
    if not foundry:
        return Finding(
            "note", "A browser can still be in the way. Add --foundry with the address of your game to check."
        )
    page, service = _reach(foundry), _reach(url)
    secure_page = foundry.startswith("https")
    if secure_page and not url.startswith("https"):
        if service != "loopback":
            return Finding("problem", "An https page cannot reach plain http on another machine. Serve Piton over TLS.")
        if safari:
            return Finding(
                "problem", "Safari keeps https pages from reaching this computer. Use Chrome, Edge or Firefox."
            )
    if page == "public" and service != "public" and not safari:
        if not secure_page:
            return Finding(
                "problem",
                "Chrome and Edge silently keep a public plain-http page from reaching this computer. "
                "Open Foundry over https, or at localhost on the computer that runs it.",
            )
        return Finding(
            "note",
            "The browser will ask to let Foundry reach your local network. Allow it. "
            "If it was once blocked, change that in the site's settings, beside the address bar.",
        )
    if page == "lan" and service == "loopback":
        return Finding("note", "The browser may ask for local network access. Allow it, or open Foundry at localhost.")
    return Finding("ok", "Browsers let that page reach the service.")
